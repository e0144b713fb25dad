"""What every output is given, and what it gives back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from deckgen.base.files import Files
from deckgen.base.problems import BadInput, Problems
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import Face, FaceArtist
from deckgen.draw.sheets.imposition import plan_grid
from deckgen.draw.sheets.tokens import TokenFace, token_faces
from deckgen.export.pdf.writer import write_pdf
from deckgen.export.raster import render
from deckgen.games import GAMES
from deckgen.model.deck import Deck
from deckgen.model.drawing import Drawing
from deckgen.model.fingerprint import Fingerprints, hash_of
from deckgen.model.settings import PrintSettings

Made = TypeVar("Made")
_CARDS_PER_REPORT = 200


class PlannedFile(NamedTuple):
    """A file that has been checked but not yet made. `render` may run on any thread."""

    name: str  # inside the output folder, with forward slashes
    about: str  # for the summary; files in one folder with the same `about` share a line
    render: Callable[[], bytes]
    for_shop: bool = False
    is_slow: bool = False  # so it is started first, and no core is left idle at the end
    drawing: Drawing | None = None  # of an image for a shop, so that the preview can show it


@dataclass(frozen=True, eq=False)
class Job:
    """A deck with its cards and tokens drawn."""

    deck: Deck
    files: Files
    problems: Problems
    context: DrawContext
    faces: list[Face]  # in full colour; in a reprint, only the cards wanted, with the counts wanted
    tokens: list[TokenFace]  # none in a reprint
    guides: bool  # trim and safe lines on the proof
    progress: Callable[[str], None]
    is_reprint: bool = False
    fingerprints: Fingerprints = field(default_factory=Fingerprints)
    cache: dict[object, Any] = field(default_factory=dict, init=False)  # for `per_job`

    @property
    def stem(self) -> str:
        return self.deck.stem + ("-reprint" if self.is_reprint else "")

    @property
    def card_count(self) -> int:
        return sum(face.card.count for face in self.faces)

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

    def card_hash(self, front: Drawing, back: Drawing | None) -> str:
        return hash_of([self.fingerprint(front), self.fingerprint(back)])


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
        artist, faces = FaceArtist(context, deck.size), []
        for start in range(0, len(deck.cards), _CARDS_PER_REPORT):
            progress(f"Drawing card {start + 1:,} of {len(deck.cards):,}")
            faces += artist.faces(deck.cards[start : start + _CARDS_PER_REPORT])
        yield Job(deck, files, problems, context, faces, token_faces(context), guides, progress)


def per_job(make: Callable[[Job], Made]) -> Callable[[Job], Made]:
    """Caches slow work that several outputs need."""

    def cached(job: Job) -> Made:
        if make not in job.cache:
            job.cache[make] = make(job)
        made: Made = job.cache[make]
        return made

    return cached


@per_job
def backs_differ(job: Job) -> bool:
    backs = {face.back_key: face.back for face in job.faces}
    return len(backs) > 1 and len(set(map(job.fingerprint, backs.values()))) > 1


@per_job
def home_faces(job: Job) -> list[Face]:
    """The faces for a home printer, which alone follow `low_ink` and `sheet_bleed`."""
    low_ink, bleed = job.deck.print.low_ink, job.deck.print.sheet_bleed or 0
    if not low_ink and all(bleed <= face.front.bleed for face in job.faces[:1]):
        return job.faces
    return FaceArtist(job.context, job.deck.size, low_ink, bleed=bleed).faces(face.card for face in job.faces)


@per_job
def home_tokens(job: Job) -> list[TokenFace]:
    return token_faces(job.context, low_ink=True) if job.tokens and job.deck.print.low_ink else job.tokens


def home_settings(job: Job) -> PrintSettings:
    """With `orientation: auto` settled as the card sheets have it, since `back_offset` holds for one way round."""
    settings = job.deck.print
    try:
        paper = plan_grid(job.deck.size, replace(settings, sides="duplex"), True, backs_differ(job)).paper
    except BadInput:  # the sheets report it
        return settings
    return replace(settings, orientation="landscape" if paper.width > paper.height else "portrait")


def home_file(job: Job, name: str, about: str, pages: Sequence[Drawing], two_sided: bool = False) -> PlannedFile:
    """A PDF for a home printer. If the printer is to turn the paper, the PDF tells the print dialog how."""
    settings = job.deck.print
    duplex = settings.flip if two_sided and settings.sides == "duplex" else None
    return PlannedFile(f"{job.stem}-{name}.pdf", about, lambda: write_pdf(pages, job.title, duplex=duplex))
