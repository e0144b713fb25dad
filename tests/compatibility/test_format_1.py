"""Decks, layouts and manifests saved in format 1. Add to tests/data/format-1*; never change what is there."""

import json
import shutil

import pytest
from PIL import Image

import deckgen
from tests.helpers import ROOT, all_text, page_texts, write
from tests.pictures import looks_like, side_by_side, small_page

FROZEN = ROOT / "tests/data/format-1"
GAMES = ROOT / "tests/data/format-1-games"


def test_a_format_1_deck_and_layout_open_whole(tmp_path):
    deckgen.build(FROZEN / "deck.yaml", tmp_path, only=["press", "tokens", "rulebook"], strict=True)
    fronts = page_texts(tmp_path / "format-1-press.pdf")[::2]
    assert len(fronts) == 16
    assert fronts[12:] == [
        "No\n007\nCosts $1.10",
        "Tea Lover\nProfessor\nCosts $2",
        "Row One\nCosts $3",
        "Row Two\nCosts $3",
    ]


def test_a_format_1_manifest_opens_and_unchanged_cards_are_not_reprinted(tmp_path):
    deckgen.build(FROZEN / "deck.yaml", tmp_path, only=["sheets"], cards=["No"], changed_since=FROZEN / "manifest.json")
    reprinted = json.loads((tmp_path / "reprint/manifest.json").read_text("utf-8"))["cards"]
    assert [card["name"] for card in reprinted if card["kind"] == "character"] == ["No"]


@pytest.mark.parametrize("name", ["lab", "numbers", "plain"])
def test_format_1_decks_on_the_built_in_layouts_print_the_same_cards(tmp_path, name):
    deckgen.build(GAMES / f"{name}.yaml", tmp_path, strict=True)
    press, count = tmp_path / f"{name}-press.pdf", deckgen.load(GAMES / f"{name}.yaml").card_count
    pages = [small_page(press, index, 130) for index in (*range(0, 2 * count, 2), 2 * count - 1)]
    if name == "lab":  # the one correction: its two camels have another picture, which is now their icon too
        with Image.open(GAMES / "lab-cards.png") as frozen:
            for index in (6, 7):
                pages[index].paste(frozen.crop((95 * index, 0, 95 * index + 26, 26)))
    assert looks_like(side_by_side(pages), GAMES / f"{name}-cards.png")


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "wanted"),
    [
        ("lab", "people.csv", "Knows where", "Hides where", ["Dromedary", "Dev"]),
        ("numbers", "numbers.yaml", "value: 3, count: 2", "value: 3, count: 2, colour: pink", ["Three"]),
        ("plain", "plain.yaml", "With a role", "With another", ["Pictured"]),
        ("wide-bleed", "plain.yaml", "With a role", "With another", ["Pictured"]),
    ],
)
def test_format_1_manifests_reprint_only_what_was_edited(tmp_path, name, file, old, new, wanted):
    copy = shutil.copytree(GAMES, tmp_path / "copy")
    options = {"only": ["press"], "changed_since": copy / f"{name}-manifest.json", "strict": True}
    unchanged = deckgen.build(copy / f"{name}.yaml", tmp_path, **options)
    assert ("nothing-changed" in [problem.code for problem in unchanged.problems]) == (name != "lab")
    write(copy / file, (copy / file).read_text("utf-8").replace(old, new))
    deckgen.build(copy / f"{name}.yaml", tmp_path, **options)
    reprinted = json.loads((tmp_path / "reprint/manifest.json").read_text("utf-8"))["cards"]
    assert [card["name"] for card in reprinted] == wanted


def test_built_in_files_are_found_under_their_old_names(tmp_path):
    write(tmp_path / "card.yaml", "based_on: layouts/character.yaml\n")
    rules = '{% import "rulebooks/danger-llamas/phrases.md" as say with context %}'
    rules += '{% include "rulebooks/danger-llamas.md" %}'
    write(tmp_path / "rules.md", rules + "\nHold {{ say.hand() }}, always.\n")
    deck = "based_on: lab2024.yaml\nrulebook: rules.md\nback: layouts/llama-back.yaml\n"
    deckgen.build(write(tmp_path / "a.yaml", deck), tmp_path, only=["rulebook"], strict=True)
    assert "1 Blot Lord, always." in all_text(tmp_path / "a-rulebook.pdf")
    cards = "[{name: A, layout: card.yaml}, {name: B, layout: special}, {value: 3, layout: number.yaml}]"
    assert deckgen.check(
        write(tmp_path / "b.yaml", f"title: T\nback: danger-llamas-back\ncards: {cards}\n"), strict=True
    ).ok
