"""What every output is given, and what it gives back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from deckgen.base.files import Files
from deckgen.base.problems import BadInput, Problems
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import Face, by_pile, draw_faces
from deckgen.draw.sheets.imposition import facing, papers, plan_grid
from deckgen.export.pdf.writer import write_pdf
from deckgen.export.raster import render
from deckgen.games import GAMES
from deckgen.model.deck import Deck, Pile
from deckgen.model.drawing import Drawing
from deckgen.model.fingerprint import Fingerprints, hash_of
from deckgen.model.order import Order
from deckgen.model.settings import PrintSettings

Made = TypeVar("Made")


class PlannedFile(NamedTuple):
    """A file that has been checked but not yet made. `render` may run on any thread."""

    name: str  # inside the output folder, with forward slashes
    about: str  # for the summary; files in one folder with the same `about` share a line
    render: Callable[[], bytes]
    for_shop: bool = False
    is_slow: bool = False  # so it is started first, and no core is left idle at the end
    drawing: Drawing | None = None  # of an image for a shop, so that the preview can show it
    order: Order | None = None  # that it is the text of


@dataclass(frozen=True, eq=False)
class Job:
    """A deck with its cards and tokens drawn."""

    deck: Deck
    files: Files
    problems: Problems
    context: DrawContext
    # In full colour. A reprint has only those wanted, with the counts wanted. Either may be empty.
    faces: list[Face]
    token_faces: list[Face]
    guides: bool  # trim and safe lines on the proof
    progress: Callable[[str], None]
    is_reprint: bool = False
    surplus: Sequence[str] = ()  # in a reprint: the names of the old cards to take out
    fingerprints: Fingerprints = field(default_factory=Fingerprints)
    cache: dict[object, Any] = field(default_factory=dict, init=False)  # for `per_job`

    @property
    def stem(self) -> str:
        return self.deck.stem + ("-reprint" if self.is_reprint else "")

    @property
    def is_empty(self) -> bool:
        return not (self.faces or self.token_faces)

    @cached_property
    def piles(self) -> dict[Pile, list[Face]]:
        """Those that have cards, in the deck's order."""
        found = by_pile(self.faces)
        return {pile: found[pile] for pile in self.deck.piles if pile in found}

    @cached_property
    def token_piles(self) -> dict[Pile, list[Face]]:
        return by_pile(self.token_faces)

    @property
    def card_count(self) -> int:
        return copies(self.faces)

    @property
    def language(self) -> str:
        return self.deck.words.catalogue.tag

    @property
    def title(self) -> str:
        """Without its markup, for where there is only plain text."""
        return self.context.plain(self.deck.title)

    def template(self, name: str) -> Path | None:
        """One of the game's templates, or the user's in its place."""
        return next(iter(self.files.in_folders(name, self.deck.template_folders) if self.deck.game else ()), None)

    @property
    def has_rules_card(self) -> bool:
        return bool(self.deck.print.rules_card and not self.is_reprint and self.template("rules-card.md"))

    @property
    def table_sizes(self) -> list[int]:
        """The numbers of players that the rules can seat."""
        rows = GAMES[self.deck.game].deal_table(self.deck).rows if self.deck.game else ()
        return [row.players for row in rows] or list(self.deck.rules.players)

    def fingerprint(self, drawing: Drawing | None) -> str:
        """Equal for drawings that would print the same."""
        try:
            return self.fingerprints.of(drawing) if drawing else "none"
        except BadInput:  # a photo that cannot be read, which is reported when they are finished
            return "unreadable"

    def card_hash(self, face: Face) -> str:
        """Equal for cards that would look the same once they are cut."""
        card, front, back = face
        if card.pile.is_tokens and front.shape == "circle" and back is front:
            return self.fingerprint(front)
        shape = [] if front.shape == "rectangle" else [front.shape]
        return hash_of([self.fingerprint(front), self.fingerprint(back), *shape])


@contextmanager
def drawn_job(
    deck: Deck,
    files: Files,
    problems: Problems,
    guides: bool = False,
    progress: Callable[[str], None] = lambda doing: None,
) -> Iterator[Job]:
    """Draws the cards and tokens. Their pictures can be used until the block ends."""
    context = DrawContext(deck, files, problems, render)
    with closing(context.pictures):
        faces = draw_faces(context, deck.cards, progress=progress)
        yield Job(deck, files, problems, context, faces, draw_faces(context, deck.tokens), guides, progress)


def per_job(make: Callable[[Job], Made]) -> Callable[[Job], Made]:
    """Caches slow work that several outputs need."""

    def cached(job: Job) -> Made:
        if make not in job.cache:
            job.cache[make] = make(job)
        made: Made = job.cache[make]
        return made

    return cached


def copies(faces: Sequence[Face]) -> int:
    return sum(face.card.count for face in faces)


def backs_differ(job: Job, faces: Sequence[Face] | None = None) -> bool:
    """Among these faces, or else those of the main pile."""
    backs = {face.back_key: face.back for face in faces or job.piles.get(job.deck.main_pile, ())}
    return len(backs) > 1 and len(set(map(job.fingerprint, backs.values()))) > 1


@per_job
def home_faces(job: Job) -> list[Face]:
    """The faces for a home printer, which alone follow `low_ink` and `sheet_bleed`."""
    low_ink, bleed = job.deck.print.low_ink, job.deck.print.sheet_bleed or 0
    if not low_ink and all(bleed <= face.front.bleed for face in job.faces[:1]):
        return job.faces
    return draw_faces(job.context, [face.card for face in job.faces], low_ink, bleed)


@per_job
def home_token_faces(job: Job) -> list[Face]:
    if not job.deck.print.low_ink:
        return job.token_faces
    return draw_faces(job.context, [face.card for face in job.token_faces], low_ink=True)


def two_sided_paper(pile: Pile, settings: PrintSettings, has_mixed_backs: bool) -> Size:
    """The way round that suits this pile's sheets. Raises BadInput."""
    duplex = replace(settings, sides="duplex")
    try:
        return plan_grid(pile.size, duplex, True, has_mixed_backs, pile.shape, may_turn=bool(pile.name)).paper
    except BadInput:
        if pile.name:  # a board, which is printed in parts
            return papers(duplex)[0]
        raise


def home_settings(job: Job) -> PrintSettings:
    """With `orientation: auto` settled by the main pile, since `back_offset` holds for one way round."""
    settings = job.deck.print
    try:
        return facing(settings, two_sided_paper(job.deck.main_pile, settings, backs_differ(job)))
    except BadInput:  # the sheets report it
        return settings


def home_file(job: Job, name: str, about: str, pages: Sequence[Drawing], two_sided: bool = False) -> PlannedFile:
    """A PDF for a home printer. If the printer is to turn the paper, the PDF tells the print dialog how."""
    settings = job.deck.print
    duplex = settings.flip if two_sided and settings.sides == "duplex" else None
    return PlannedFile(
        f"{job.stem}-{name}.pdf", about, lambda: write_pdf(pages, job.title, job.language, duplex=duplex)
    )
