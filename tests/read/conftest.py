from dataclasses import dataclass
from textwrap import dedent

import pytest

from deckgen.base.files import Files
from deckgen.base.problems import Problem, Problems
from deckgen.model.deck import Deck
from deckgen.model.settings import Overrides
from deckgen.read.deck.reader import read_deck

# Prints the usual fields, so that these tests do not depend on the built-in designs.
PLAIN_LAYOUT = """
background: $colour
defaults: {name: x, role: x, text: x, colour: white, picture: x}
parts:
  words: {text: $name $role $text, left: 0, right: 0, top: 0, bottom: 0}
  art: {picture: $picture, left: 0, right: 0, top: 0, bottom: 0}
"""


@dataclass
class Reading:
    deck: Deck | None
    problems: list[Problem]
    files: Files

    @property
    def faults(self):
        """Errors and warnings."""
        return [problem for problem in self.problems if problem.severity != "note"]

    @property
    def cards(self):
        return [(card.fields, card.count) for card in self.deck.cards]

    @property
    def names(self):
        return [card.name for card in self.deck.cards]

    @property
    def clean(self):
        assert not self.faults, "\n".join(map(str, self.faults))
        return self

    def fault(self, severity, line, *words):
        """Asserts that there is just one fault, and what it says."""
        assert [(each.severity, each.line) for each in self.faults] == [(severity, line)], self.said
        assert self.faults[0].hint
        assert all(word in str(self.faults[0]) for word in words), self.said
        return self.faults[0]

    @property
    def said(self):
        return "\n".join(map(str, self.problems))


@pytest.fixture
def read(tmp_path):
    """Saves a deck and the files beside it, then reads it."""

    def read(deck, files=None, **overrides):
        for name, content in {"deck.yaml": deck, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(dedent(content).encode("utf-8") if isinstance(content, str) else content)
        used, problems = Files(), Problems()
        return Reading(read_deck(tmp_path / "deck.yaml", used, problems, Overrides(**overrides)), list(problems), used)

    return read


@pytest.fixture
def read_list(read):
    """Reads a deck whose line 4 names a card list, with `options` on the lines after it."""

    def read_list(content, *options, name="list.csv", layout=PLAIN_LAYOUT):
        lines = ["title: T", "layout: plain.yaml", "cards:", f"  - spreadsheet: {name}"]
        deck = "\n".join([*lines, *(f"    {option}" for option in options)])
        return read(deck, {name: content, "plain.yaml": layout})

    return read_list
