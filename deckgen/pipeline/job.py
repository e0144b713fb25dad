"""One deck on its way to paper: what every output is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from deckgen.draw.faces import Face, FaceArtist
from deckgen.draw.imposition import plan_grid
from deckgen.draw.studio import Studio
from deckgen.draw.token_sheets import TokenFace, token_faces
from deckgen.model import Deck
from deckgen.problems import BadInput, Problems
from deckgen.resources import Files
from deckgen.settings import PrintSettings


class PlannedFile(NamedTuple):
    """A file that has been checked but not yet made. `render` may run on any thread."""

    name: str  # inside the output folder, with forward slashes
    about: str  # for the summary; files in one folder with the same `about` share a line
    render: Callable[[], bytes]
    for_shop: bool = False


@dataclass
class Job:
    deck: Deck
    files: Files
    problems: Problems
    studio: Studio
    faces: list[Face]  # in full colour; in a reprint, only the cards wanted, with the counts wanted
    is_reprint: bool = False
    guides: bool = False  # trim and safe lines on the proof
    progress: Callable[[str], None] = field(default=lambda doing: None)
    kept: dict[str, Any] = field(default_factory=dict)  # work that one output shares with others, by its module's name

    @property
    def stem(self) -> str:
        return self.deck.stem + ("-reprint" if self.is_reprint else "")

    @property
    def card_count(self) -> int:
        return sum(face.card.count for face in self.faces)

    @cached_property
    def home_faces(self) -> list[Face]:
        """The faces for a home printer, which alone follow `low_ink`."""
        if not self.deck.print.low_ink:
            return self.faces
        return FaceArtist(self.studio, self.deck.size, low_ink=True).faces(face.card for face in self.faces)

    @cached_property
    def backs_differ(self) -> bool:
        return len({face.back_key for face in self.faces}) > 1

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
        return [] if self.is_reprint else token_faces(self.studio)

    @cached_property
    def home_tokens(self) -> list[TokenFace]:
        return token_faces(self.studio, low_ink=True) if self.tokens and self.deck.print.low_ink else self.tokens
