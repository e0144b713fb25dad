"""What a check or a build found and made."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckgen.draw.context import icon_paths
from deckgen.draw.text.markup import without_markup
from deckgen.model import Deck
from deckgen.problems import Problem, shown_path


@dataclass(frozen=True)
class Result:
    ok: bool
    deck: Deck | None  # None when nothing could be read
    problems: tuple[Problem, ...]
    files: tuple[Path, ...] = ()

    @property
    def title(self) -> str:
        """The deck's, without its markup."""
        return without_markup(self.deck.title, icon_paths(self.deck)) if self.deck else ""

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        cards = self.deck.cards if self.deck else ()
        return {
            "ok": self.ok,
            "card_count": sum(card.count for card in cards),
            "cards": [
                {"name": "", "kind": card.kind, "text": "", **card.fields, "count": card.count} for card in cards
            ],
            "problems": [problem_json(problem) for problem in self.problems],
            "files": [Path(shown_path(path)).as_posix() for path in self.files],
        }


def problem_json(problem: Problem) -> dict[str, Any]:
    keys = ("severity", "code", "message", "hint", "file", "line")
    where = {"column": problem.place.column, "sheet": problem.place.sheet or None, "card": problem.card}
    return {key: getattr(problem, key) for key in keys} | where | {"subject": problem.subject or None}
