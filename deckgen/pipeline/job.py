"""What every output is given, and what it gives back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import Face, FaceArtist
from deckgen.draw.sheets.imposition import plan_grid
from deckgen.draw.sheets.tokens import TokenFace, token_faces
from deckgen.drawing import Drawing
from deckgen.export.raster import render
from deckgen.fingerprint import Fingerprints, hash_of
from deckgen.games import GAMES
from deckgen.model import Deck
from deckgen.problems import BadInput, Problems
from deckgen.resources import Files
from deckgen.settings import PrintSettings

Made = TypeVar("Made")


class PlannedFile(NamedTuple):
    """A file that has been checked but not yet made. `render` may run on any thread."""

    name: str  # inside the output folder, with forward slashes
    about: str  # for the summary; files in one folder with the same `about` share a line
    render: Callable[[], bytes]
    for_shop: bool = False
    is_slow: bool = False  # so it is started first, and no core is left idle at the end


@dataclass
class Job:
    deck: Deck
    files: Files
    problems: Problems
    context: DrawContext
    faces: list[Face]  # in full colour; in a reprint, only the cards wanted, with the counts wanted
    is_reprint: bool = False
    fingerprints: Fingerprints = field(default_factory=Fingerprints)
    guides: bool = False  # trim and safe lines on the proof
    progress: Callable[[str], None] = field(default=lambda doing: None)
    shared: dict[object, Any] = field(default_factory=dict, init=False)  # the results of `once`

    @property
    def stem(self) -> str:
        return self.deck.stem + ("-reprint" if self.is_reprint else "")

    @property
    def card_count(self) -> int:
        return sum(face.card.count for face in self.faces)

    @cached_property
    def home_faces(self) -> list[Face]:
        """The faces for a home printer, which alone follow `low_ink` and `sheet_bleed`."""
        low_ink, bleed = self.deck.print.low_ink, self.deck.print.sheet_bleed or 0
        if not low_ink and all(bleed <= face.front.bleed for face in self.faces[:1]):
            return self.faces
        return FaceArtist(self.context, self.deck.size, low_ink, bleed=bleed).faces(face.card for face in self.faces)

    @cached_property
    def backs_differ(self) -> bool:
        backs = {face.back_key: face.back for face in self.faces}
        return len(backs) > 1 and len(set(map(self.look, backs.values()))) > 1

    @cached_property
    def home_settings(self) -> PrintSettings:
        """With `orientation: auto` settled as the card sheets have it, since `back_offset` holds for one way round."""
        settings = self.deck.print
        try:
            paper = plan_grid(self.deck.size, replace(settings, sides="duplex"), True, self.backs_differ).paper
        except BadInput:  # the sheets report it
            return settings
        return replace(settings, orientation="landscape" if paper.width > paper.height else "portrait")

    @cached_property
    def tokens(self) -> list[TokenFace]:
        return [] if self.is_reprint else token_faces(self.context)

    @cached_property
    def home_tokens(self) -> list[TokenFace]:
        return token_faces(self.context, low_ink=True) if self.tokens and self.deck.print.low_ink else self.tokens

    @cached_property
    def title(self) -> str:
        """Without its markup, for where there is only plain text."""
        return self.context.plain(self.deck.title)

    @cached_property
    def table_sizes(self) -> list[int]:
        """The numbers of players that the rules can seat."""
        deck = self.deck
        rows = GAMES[deck.game].deal_table(deck).rows if deck.game else ()
        return [row.players for row in rows] or list(deck.rules.players)

    def template(self, name: str) -> Path | None:
        """One of the game's templates, or the user's in its place."""
        return next(iter(self.files.in_folders(name, self.deck.template_folders) if self.deck.game else ()), None)

    @property
    def has_rules_card(self) -> bool:
        return bool(self.deck.print.rules_card and not self.is_reprint and self.template("rules-card.md"))

    def look(self, drawing: Drawing | None) -> str:
        """Equal for drawings that would print the same."""
        try:
            return self.fingerprints.of(drawing) if drawing else "none"
        except BadInput:  # a photo that cannot be read, which is reported when they are finished
            return "unreadable"

    def card_hash(self, front: Drawing, back: Drawing | None) -> str:
        return hash_of([self.look(front), self.look(back)])


def once(make: Callable[[Job], Made], job: Job) -> Made:
    """`make(job)`, remembered, for slow work that several outputs need."""
    if make not in job.shared:
        job.shared[make] = make(job)
    made: Made = job.shared[make]
    return made


@contextmanager
def quiet_job(deck: Deck, files: Files) -> Iterator[Job]:
    """The deck drawn only to be compared with a manifest, so its problems go unreported."""
    context = DrawContext(deck, files, Problems(), render)
    try:
        yield Job(deck, files, context.problems, context, FaceArtist(context, deck.size).faces(deck.cards))
    finally:
        context.pictures.close()
