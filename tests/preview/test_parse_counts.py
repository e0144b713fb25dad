"""An edit parses the file that it changes once, reads it back once, and parses no other file."""

from collections import Counter

import pytest

import deckgen
from deckgen.edit import change, csv_editor, yaml_editor
from deckgen.read.spreadsheet import delimited
from deckgen.read.yaml import loader
from tests.helpers import write
from tests.preview.client import LISTED, QUIZ

STEPS = {
    "locate YAML": (yaml_editor, "_read_spans"),
    "read YAML": (loader, "_parse"),
    "locate CSV": (csv_editor.CsvEditor, "_find_records"),
    "read CSV": (delimited, "_separator"),
    "check deck": (change, "read_deck"),
}
IN_YAML = {"locate YAML": 1, "read YAML": 1, "check deck": 1}
IN_CSV = {"locate CSV": 1, "read CSV": 1, "check deck": 1}
LISTS = {"a.csv": "Name,Text\nParse,First\nCount,Second\n", "a.yaml": "- {name: Parse}\n- {name: Count}\n"}


@pytest.mark.parametrize(
    ("deck", "path", "body", "wanted"),
    [
        (QUIZ, "/cards/0/field", {"field": "text", "text": "New"}, IN_YAML),
        (QUIZ, "/cards/add", {}, IN_YAML),
        (QUIZ, "/cards/0/remove", {}, IN_YAML),
        (QUIZ, "/settings/title", {"text": "New"}, IN_YAML),
        (LISTED.format("a.yaml"), "/cards/0/field", {"field": "text", "text": "New"}, IN_YAML),
        (LISTED.format("a.csv"), "/cards/0/field", {"field": "text", "text": "New"}, IN_CSV),
        (LISTED.format("a.csv"), "/cards/add", {}, IN_CSV),
        (LISTED.format("a.csv"), "/cards/0/remove", {}, IN_CSV),
    ],
)
def test_an_edit_parses_once_and_reads_back_once(preview, monkeypatch, deck, path, body, wanted, prompt_checks):
    client, calls = preview(deck, LISTS), Counter()
    client.state(until=lambda state: not state["checking"])
    path = path.replace("/cards/0", client.card_path(0))

    def count(step, owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: calls.update([step]) or real(*arguments))

    for step, (owner, name) in STEPS.items():
        count(step, owner, name)
    assert client.post(path, body).status == 200
    assert calls == wanted


def test_reading_a_deck_leaves_its_cached_parse_as_it_was(tmp_path):
    write(tmp_path / "a.csv", LISTS["a.csv"])
    deck = write(tmp_path / "deck.yaml", "titel: A slip\n" + LISTED.format("a.csv") + "  - {name: A, name: B}\n")
    first, second = (deckgen.check(deck).to_json() for _ in range(2))
    assert {problem["code"] for problem in first["problems"]} >= {"unknown-key", "duplicate-key"}
    assert second == first
