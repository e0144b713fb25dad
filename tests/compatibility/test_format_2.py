"""Decks saved with the format-2 manifests of their builds. Add to tests/data/format-2; never change what is there."""

import json
import shutil

import pytest

import deckgen
from deckgen.model import layout
from tests.helpers import ROOT, all_text, page_texts, write

FROZEN = ROOT / "tests/data/format-2"


def manifest(path):
    return json.loads(path.read_text("utf-8"))


def built(name, folder):
    """Builds a frozen deck, which must give the same cards, tokens and file names as when it was saved."""
    deckgen.build(FROZEN / f"{name}.yaml", folder, strict=True)
    then, now = manifest(FROZEN / f"{name}-manifest.json"), manifest(folder / "manifest.json")
    for key in ("card_count", "cards", "backs"):
        assert now[key] == then[key]
    assert [{"count": token["count"], "hash": token["hash"]} for token in now["tokens"]] == then["tokens"]
    assert now["files"].keys() >= then["files"].keys()
    return [" ".join(text.split()) for text in page_texts(folder / f"{name}-press.pdf")[::2]]


def test_a_boxed_game_opens_whole(tmp_path):
    fronts = built("lab", tmp_path)
    assert "Reviewer Two" in fronts[3] and "Turn one more card." in fronts[3]
    assert fronts[6:10] == ["Cropped PI", "Cut Out", "S Single Postdoc Brings the cake.", "Lossless PhD student"]
    rules = all_text(tmp_path / "lab-rulebook.pdf")
    for words in (
        "Covered in frost",
        "For the freezer. Bluff the bench. danger-llamas has 15 cards, for 3, to 2 points.",
        "3 of Reviewer Two: Turn one more card.",
        "Tokens: 1 of 1; 1 of 5; 3 hold 1 llama, 3 characters, 1 Reviewer Two card, leaving nothing.",
        "This is the large book.",
    ):
        assert words in rules
    assert "This is the pocket book." in all_text(tmp_path / "lab-pocket-press.pdf")
    assert "Boxed Frozen Lab" in all_text(tmp_path / "lab-box-press.pdf")
    order = (tmp_path / "lab-order.txt").read_text("utf-8")
    assert "Number of sets: 12" in order and "Tuck box 60" in order


def test_a_deck_with_its_own_layouts_opens_whole(tmp_path):
    fronts = built("market", tmp_path)
    assert fronts[:4] == ["wood 0 1 of 6", "wood 2 Costs 2 2 of 6", "stone 0 3 of 6", "stone 2 Costs 2 4 of 6"]
    assert fronts[4] == fronts[5] == "Fair Event Costs 3 - Draw two cards. - Pay one . 5 of 6"


def test_its_checks_still_apply():
    (problem,) = deckgen.check(FROZEN / "market.yaml", players=3).problems
    assert (problem.code, problem.line) == ("check-failed", 14)


def reprint(deck, output):
    since = deck.with_name(f"{deck.stem}-manifest.json")
    return deckgen.build(deck, output, only=["sheets"], changed_since=since, strict=True)


@pytest.mark.parametrize("name", ["lab", "market"])
def test_nothing_is_reprinted_when_nothing_was_edited(tmp_path, name):
    result = reprint(FROZEN / f"{name}.yaml", tmp_path)
    assert "nothing-changed" in [problem.code for problem in result.problems]
    assert list(tmp_path.rglob("*.pdf")) == []


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "wanted"),
    [
        ("lab", "lab.yaml", "Brings the cake", "Eats the cake", "Single"),
        ("lab", "lab.yaml", "crop: 20% 12%", "crop: 24% 12%", "Lossless"),
        ("lab", "lab.yaml", "brighten: 30%", "brighten: 10%", "Cut Out"),
        ("market", "wide.yaml", "turn: 90", "turn: 270", "Wide"),
    ],
)
def test_one_edit_reprints_one_card(tmp_path, name, file, old, new, wanted):
    copy = shutil.copytree(FROZEN, tmp_path / "copy")
    write(copy / file, (copy / file).read_text("utf-8").replace(old, new))
    reprint(copy / f"{name}.yaml", tmp_path)
    cards = manifest(tmp_path / "reprint/manifest.json")["cards"]
    assert [(card["name"], card["count"]) for card in cards] == [(wanted, 1)]


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("shape", "rectangle ellipse circle diamond ribbon polygon star"),
        ("gradient", "down across diagonal radial"),
        ("fit", "auto fill contain"),
        ("align", "left centre right"),
        ("valign", "top middle bottom"),
        ("show", "fan faces"),
        ("turn", "90 180 270"),
    ],
)
def test_stored_layouts_may_use_any_choice_of_a_property(name, choices):
    assert [str(layout.PROPERTIES[name].parse(choice)) for choice in choices.split()] == choices.split()


def test_stored_rulebook_templates_may_use_any_variable(tmp_path):
    names = "blurb card_count cards deals dedication game link players pocket points subtitle title tokens wrinkles"
    write(tmp_path / "rules.md", "# Rules\n\n" + " ".join(f"{{{{ {name}|string|length }}}}" for name in names.split()))
    deck = write(tmp_path / "deck.yaml", "based_on: llama\nrulebook: rules.md\n")
    assert deckgen.check(deck).ok
