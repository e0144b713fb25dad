"""What programs that import deckgen rely on."""

import inspect

import pytest

import deckgen
from tests.helpers import DECKS

ARGUMENTS = {
    "load": "path players wrinkles",
    "check": "deck players wrinkles strict",
    "build": "deck output only players wrinkles strict paper sides shop cards changed_since guides sets reprint",
    "ordered": "deck output",
}


def test_the_public_names_and_their_arguments():
    assert sorted(deckgen.__all__) == ["DeckError", "__version__", "build", "check", "load", "ordered"]
    for name, arguments in ARGUMENTS.items():
        assert list(inspect.signature(getattr(deckgen, name)).parameters)[: len(arguments.split())] == arguments.split()


def test_python_callers_get_what_the_command_line_does(tmp_path):
    deck = deckgen.load(DECKS / "lab2024.yaml", players=9, wrinkles=["camel"])
    assert (deck.title, deck.subtitle, deck.game, deck.card_count) == ("Danger Llamas", "Lab 2024", "danger-llamas", 54)
    card = deck.cards[5]
    assert (card.name, card.kind, card.count, card.fields["role"]) == (
        "The Funding Magician",
        "character",
        1,
        "Professor",
    )
    result = deckgen.check(deck)
    (problem,) = (problem for problem in result.problems if problem.severity == "error")
    assert not result.ok and problem.code == "not-enough-special" and result.to_json()["card_count"] == 54
    assert problem.file.endswith("lab2024.yaml") and problem.line and "9" in problem.message and problem.hint
    with pytest.raises(deckgen.DeckError) as raised:
        deckgen.build(deck, tmp_path)
    assert problem in raised.value.problems
    built = deckgen.build(str(DECKS / "llama.yaml"), tmp_path, only=["tokens"])
    assert built.ok and built.files == (tmp_path / "llama-tokens.pdf", tmp_path / "manifest.json")
    assert built.deck.game == "llama"
    assert built.to_json().keys() >= {"ok", "card_count", "cards", "problems", "files"}
    assert built.to_json()["cards"][0].keys() >= {"name", "kind", "text", "count"}
    keys = {"severity", "code", "message", "hint", "file", "line", "column", "sheet", "card", "subject"}
    assert result.to_json()["problems"][0].keys() >= keys
