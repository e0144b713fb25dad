"""The Tabletop Simulator files, read as the program's documented format says."""

import json

import pytest
from PIL import Image

from tests.helpers import build, problems, report, write


def deck_file(tmp_path, cards, more="back: flat-back.yaml", name="quiz"):
    write(tmp_path / "flat.yaml", "background: $colour\nparts: {}")
    write(tmp_path / "flat-back.yaml", "background: $rear\ndefaults: {rear: '#000080'}\nparts: {}")
    return write(tmp_path / f"{name}.yaml", f"title: Quiz\nlayout: flat.yaml\ncards: {json.dumps(cards)}\n{more}")


def exported(deck):
    folder = build(deck, "tts") / "tts"
    return folder, json.loads((folder / f"{deck.stem}.json").read_text(encoding="utf-8"))["ObjectStates"]


def shown(folder, card, side, opened):
    """The one colour that fills a card's cell, right to its edges."""
    number, cell = divmod(card["CardID"], 100)
    entry = card["CustomDeck"][str(number)]
    if entry[side] not in opened:
        with Image.open(folder / entry[side]) as image:
            assert image.mode == "RGB" and max(image.size) <= 4096
            opened[entry[side]] = image.copy()
    image, columns, rows = opened[entry[side]], entry["NumWidth"], entry["NumHeight"]
    assert 2 <= columns <= 10 and 2 <= rows <= 7 and cell < columns * rows and entry["BackIsHidden"]
    if side == "FaceURL" or entry["UniqueBack"]:
        assert image.width % columns == image.height % rows == 0
        width, height, (row, column) = image.width // columns, image.height // rows, divmod(cell, columns)
        image = image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
    assert image.width / image.height == pytest.approx(63.5 / 88.9, abs=0.005)
    ((_, colour),) = image.getcolors()
    return "#" + bytes(colour).hex()


def test_a_big_deck_spills_onto_more_sheets_and_every_card_finds_its_own_face_and_back(tmp_path):
    cards = [{"name": f"Card {n}", "colour": f"#{n * 3:02x}8040", "count": 1 + n % 2} for n in range(73)]
    cards[71]["rear"] = "#ff0000"
    folder, (deck,) = exported(deck_file(tmp_path, cards))
    assert deck["Name"] == "DeckCustom" and deck["Nickname"] == "Quiz"
    assert [entry["UniqueBack"] for entry in deck["CustomDeck"].values()] == [False, True]
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    opened = {}
    copies = [card for card in cards for _ in range(card["count"])]
    for card, wanted in zip(deck["ContainedObjects"], copies, strict=True):
        assert card["CustomDeck"].items() <= deck["CustomDeck"].items()
        assert card["Nickname"] == wanted["name"]
        assert shown(folder, card, "FaceURL", opened) == wanted["colour"]
        assert shown(folder, card, "BackURL", opened) == wanted.get("rear", "#000080")
    assert {path.name for path in folder.glob("*.png")} == set(opened)


def test_one_card_is_a_card_and_no_back_is_blank(tmp_path):
    folder, (card,) = exported(deck_file(tmp_path, [{"name": "Only", "colour": "#102030"}], "back: none"))
    assert card["Name"] == "Card" and "Transform" in card
    assert [shown(folder, card, side, {}) for side in ("FaceURL", "BackURL")] == ["#102030", "#ffffff"]


def test_names_stay_text_and_alike_cards_share_a_cell(tmp_path):
    names = ["007", "No", 'A "B" \\ C', "Łucja 王", "1.10"]
    _, (deck,) = exported(deck_file(tmp_path, [{"name": name, "colour": "red"} for name in names], "size: mini"))
    assert [card["Nickname"] for card in deck["ContainedObjects"]] == names
    assert deck["DeckIDs"] == [100] * 5


def test_tokens_are_round_tiles_in_bags(tmp_path):
    more = "size: mini\nback: none\ntokens: [{value: 1, count: 3}, {value: 10, colour: black, count: 2, size: 25mm}]"
    folder, (_, *bags) = exported(deck_file(tmp_path, [{"name": "A", "colour": "red"}], more))
    assert [(bag["Name"], bag["Nickname"], len(bag["ContainedObjects"])) for bag in bags] == [
        ("Bag", "1", 3),
        ("Bag", "10", 2),
    ]
    assert all((folder / bag["ContainedObjects"][0]["CustomImage"]["ImageURL"]).is_file() for bag in bags)


@pytest.mark.parametrize(
    ("address", "wanted"),
    [
        ("https://example.org/our cards", "https://example.org/our%20cards"),
        ("https://example.org/our%20cards/", "https://example.org/our%20cards"),
        ("file:///C:\\My Games\\tts", "file:///C:/My Games/tts"),
    ],
)
def test_the_address_is_the_base_of_every_picture(tmp_path, address, wanted):
    more = f"size: mini\nback: none\nprint: {{tts_url: '{address}'}}"
    folder, (card,) = exported(deck_file(tmp_path, [{"name": "A", "colour": "red"}], more, name="jeu d'été"))
    for side in ("FaceURL", "BackURL"):
        base, _, name = card["CustomDeck"]["1"][side].rpartition("/")
        assert base == wanted and name.isascii() and (folder / name).is_file()


@pytest.mark.parametrize("address", ["example.org/cards", "https://example.org/share?id=1"])
def test_an_address_that_cannot_work_is_an_error(tmp_path, address):
    deck = deck_file(tmp_path, [{"name": "A"}], f"print: {{tts_url: '{address}'}}")
    assert problems(report("build", deck, "--only", "tts", "-o", tmp_path / "out"), "bad-tts-url")[0]["line"] == 4


def test_the_files_are_the_same_anywhere_and_a_changed_picture_gets_a_new_name(tmp_path):
    def files(where, colour):
        folder, _ = exported(deck_file(tmp_path / where, [{"name": "A", "colour": colour}], "size: mini"))
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    first = files("here", "red")
    assert files("there", "red") == first
    changed = files("here", "blue")
    assert len(changed) == len(first) and len(changed.keys() - first.keys()) == 1
