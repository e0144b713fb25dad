"""One deck file with several piles, through the outputs that tie them together."""

import json
import shutil

import pytest
from PIL import Image

from tests.helpers import DECKS, all_text, build, problems, report, run, write

DECK = """
title: Heist
back: none
piles:
  items: {size: mini, layout: wide.yaml}
  rooms: {shape: hexagon, size: 50mm}
  board: {size: 400mm x 300mm}
cards:
  - {name: Thief, count: 4}
  - {name: Rope, pile: items, count: 2}
  - {name: Vault, pile: rooms}
  - {name: Hall, pile: rooms}
  - {name: Bank, pile: board}
tokens:
  - {value: 1, count: 5}
  - {value: 5, count: 2, shape: hexagon, back: spent.yaml}
print: {shop: generic, colour: rgb}
"""


@pytest.fixture
def deck(tmp_path):
    write(
        tmp_path / "wide.yaml",
        "turn: 90\nparts: {name: {text: $name, left: 20%, right: 20%, top: 30%, bottom: 30%, align: centre}}",
    )
    write(tmp_path / "spent.yaml", "background: red\nparts: {}")
    return write(tmp_path / "d.yaml", DECK)


def change(deck, old, new):
    assert old in deck.read_text("utf-8")
    write(deck, deck.read_text("utf-8").replace(old, new))


def reprint(deck, only="share,tokens"):
    earlier = shutil.copy(deck.parent / "out/manifest.json", deck.parent / "earlier.json")
    return report("build", deck, "-o", deck.parent / "out", "--changed-since", earlier, "--only", only)


def test_a_reprint_holds_the_changed_tiles_and_tokens(deck):
    out = build(deck, "tokens")
    assert problems(reprint(deck), "nothing-changed")
    change(deck, "name: Hall", "name: Attic")
    change(deck, "count: 5", "count: 8")
    write(deck.parent / "spent.yaml", "background: blue\nparts: {}")
    found = reprint(deck)
    assert "Hall in rooms" in problems(found, "cards-replaced")[0]["message"]
    assert '2 tokens showing "5"' in problems(found, "tokens-replaced")[0]["message"]
    saved = json.loads((out / "reprint/manifest.json").read_text("utf-8"))
    assert [(card["name"], card["pile"]) for card in saved["cards"]] == [("Attic", "rooms")]
    assert [[token["count"] for token in held["tokens"]] for held in (saved, saved["whole_deck"])] == [[3, 2], [8, 2]]
    with Image.open(out / "reprint/share/attic.png") as image:
        assert image.width / image.height == pytest.approx(1.155, abs=0.01)
        assert [image.getpixel((20, y))[3] for y in (20, image.height // 2)] == [0, 255]


def test_a_reprints_order_names_the_old_tokens_and_does_not_forget_the_sets(deck):
    assert report("build", deck, "-o", deck.parent / "out", "--only", "tokens", "--sets", "20")["ok"]
    change(deck, "value: 1,", "value: 2,")
    (warning,) = problems(reprint(deck, "press"), "sets-differ")
    assert "--sets 20" in warning["hint"]
    assert '- 5 tokens showing "1"' in (deck.parent / "out/reprint/d-reprint-order.txt").read_text("utf-8")


def test_a_record_without_the_tokens_names_still_counts_them(deck):
    path = build(deck, "tokens") / "manifest.json"
    saved = json.loads(path.read_text("utf-8"))
    assert [token.pop("name") for token in saved["tokens"]] == ["1", "5"]
    write(path, json.dumps(saved))
    named = report("build", deck, "-o", deck.parent / "out", "--only", "share", "--cards", "Thief")
    assert problems(named, "extras-changed") == []
    change(deck, "value: 1,", "value: 2,")
    assert "5 old or surplus tokens" in problems(reprint(deck), "tokens-replaced")[0]["message"]


def test_named_cards_must_match_only_their_own_pile(deck):
    build(deck, "tokens")
    change(deck, "shape: hexagon, size: 50mm", "shape: circle, size: 50mm")
    flags = ("build", deck, "-o", deck.parent / "out", "--only", "share", "--cards")
    assert problems(report(*flags, "Thief")) == []
    assert [one["code"] for one in problems(report(*flags, "Vault"))] == ["size-changed"]


def test_the_box_holds_what_fits_and_says_what_does_not(deck):
    change(deck, "size: mini", "size: tarot")
    found = report("build", deck, "-o", deck.parent / "out", "--only", "box")
    assert "no room for board (400 x 300 mm)" in problems(found, "box-leaves-out")[0]["message"]
    text = all_text(deck.parent / "out/d-box.pdf").replace("\xa0", " ")
    assert all(words in text for words in ("4 cards", "2 × items", "2 × rooms", "71.3 x 122.2"))
    assert "board" not in text


def test_a_pile_of_one_is_not_spoken_of_as_many(deck):
    change(deck, "pile: items, count: 2", "pile: items")
    out = build(deck, "box,press")
    assert "4 cards, items, 2 × rooms" in " ".join(all_text(out / "d-box.pdf").split())
    assert "1 piece, as a rectangle of 400 x 300 mm" in (out / "d-order.txt").read_text("utf-8")


def test_tabletop_simulator_has_each_pile_with_its_shape_turn_and_size(deck):
    saved = json.loads((build(deck, "tts") / "tts/d.json").read_text("utf-8"))
    own, items, rooms, board, coins, gems = saved["ObjectStates"]
    assert [one["Nickname"] for one in (own, items, rooms, board)] == ["Heist", "items", "rooms", "Bank"]
    assert [[*one["CustomDeck"]] for one in (own, items, rooms)] == [["1"], ["2"], ["3"]]
    assert (rooms["CustomDeck"]["3"]["Type"], items["SidewaysCard"], "SidewaysCard" in own) == (3, True, False)
    assert items["Transform"]["scaleX"] == pytest.approx(63.5 / 88.9, abs=0.001)
    tiles = [one["CustomImage"] for one in (board, coins["ContainedObjects"][0], gems["ContainedObjects"][0])]
    assert [tile["CustomTile"]["Type"] for tile in tiles] == [0, 2, 1]
    assert [tile["ImageURL"] == tile["ImageSecondaryURL"] for tile in tiles] == [False, True, False]


def test_a_games_board_is_not_dealt(tmp_path):
    text = (DECKS / "llama.yaml").read_text("utf-8").replace("\ncards:\n", "\ncards:\n  - {name: Mat, pile: mat}\n")
    deck = write(tmp_path / "d.yaml", text + "piles: {mat: {size: 150mm x 150mm, back: none}}\n")
    assert "Mat" in deck.read_text("utf-8")
    assert problems(report("build", deck, "-o", tmp_path / "out", "--only", "tokens")) == []


def test_checks_and_rulebooks_know_the_piles(deck):
    lines = "{% for pile in piles %}[{{ pile.name }} {{ pile.count }} {{ pile.size }}]{% endfor %}\n\n![](pile:rooms)"
    write(deck.parent / "rules.md", lines)
    change(deck, "back: none", "back: none\nrulebook: rules.md")
    assert "[rooms 2 50 mm]" in all_text(build(deck, "rulebook") / "d-rulebook.pdf")
    change(deck, "back: none", "back: none\nplayers: 2\nchecks: [{where: {pile: rooms}, exactly: 3}, {per_player: 3}]")
    found = report("build", deck, "-o", deck.parent / "out", "--only", "tokens")
    rooms, deal = (one["message"] for one in problems(found, "check-failed"))
    assert '2 cards with pile "rooms"' in rooms and "has 4 cards, but needs 6" in deal


def test_a_deck_of_only_tokens_is_built(tmp_path):
    deck = write(tmp_path / "d.yaml", "title: Coins\ntokens: [{value: 1, count: 3}]\nprint: {colour: rgb}")
    assert run("build", deck, "-o", tmp_path / "out", "--strict").exit_code == 0
    made = {path.name.removeprefix("d-") for path in (tmp_path / "out").iterdir()}
    assert {"tokens.pdf", "tokens-press.pdf", "box.pdf", "proof.png"} <= made and "sheets.pdf" not in made
