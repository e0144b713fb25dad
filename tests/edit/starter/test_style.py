"""Whom a new deck is worded for, how it is filled, and what stays to be settled about its photos."""

import re
from collections import Counter

import pytest
from click.testing import CliRunner
from pypdfium2 import PdfDocument

import deckgen
from deckgen.cli.editing import new_command


def made(tmp_path, people, *flags):
    (tmp_path / "list.csv").write_text("Name\n" + "".join(f"Guest {chr(65 + at)}\n" for at in range(people)))
    result = CliRunner().invoke(new_command, [str(tmp_path / "ours"), "--list", str(tmp_path / "list.csv"), *flags])
    assert result.exit_code == 0, result.output
    return tmp_path / "ours/deck.yaml"


def characters(deck):
    return [card for card in deck.cards if card.kind == "character"]


def test_people_are_repeated_evenly_as_they_come_and_go(tmp_path):
    deck = made(tmp_path, 10, "--repeat")
    rows = deck.with_name("characters.csv")
    assert rows.read_text("utf-8-sig").count("Guest A") == 1
    result = deckgen.check(deck)
    assert sorted(card.count for card in characters(result.deck)) == [2] * 6 + [3] * 4
    colours = Counter(card.get("colour") for card in characters(result.deck) for _ in range(card.count))
    assert set(colours.values()) == {6}
    assert {problem.code for problem in result.problems if problem.severity != "note"} == {"no-photo"}
    rows.write_bytes(rows.read_bytes() + b"Late One\r\nLate Two\r\n")
    assert [card.count for card in characters(deckgen.load(deck))] == [2] * 12


@pytest.mark.parametrize("flags", [(), ("--for", "family")])
def test_only_a_lab_is_called_one(tmp_path, flags):
    result = deckgen.build(made(tmp_path, 4, *flags), output=tmp_path / "out", only=["rulebook", "box"])
    pages = [page for path in result.files if path.suffix == ".pdf" for page in PdfDocument(path)]
    printed = " ".join(
        [*(page.get_textpage().get_text_range() for page in pages), *(card.get("role") for card in result.deck.cards)]
    )
    assert not re.findall(r"(?i)\b(?:lab(?!\s+blog)|colleagues)\b", printed)  # but for the credit to its inventors


def test_a_missing_photo_warns_until_it_is_settled(tmp_path):
    deck = made(tmp_path, 3)
    rows = deck.with_name("characters.csv")

    def warned():
        return [problem.card for problem in deckgen.check(deck).problems if problem.code == "no-photo"]

    assert warned() == [f"character:Guest {letter}" for letter in "ABC"]
    rows.write_bytes(rows.read_bytes().replace(b"missing", b"", 1).replace(b"yellow,", b"yellow,art/camel.svg", 1))
    assert warned() == ["character:Guest C"]
