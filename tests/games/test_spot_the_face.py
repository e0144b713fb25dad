"""Any two cards share one face, as the finished PDF shows them."""

import shutil
from collections import Counter
from itertools import combinations
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image

import deckgen
from deckgen.base.hashes import digest
from deckgen.base.units import Size
from deckgen.draw.faces.packing import Room, packed
from deckgen.games.spot_the_face import plane
from tests.helpers import build, page_image, problems_in, write

COLOURS = ["red", "lime", "blue", "cyan", "magenta", "black", "orange"]
DECK = "title: T\ngame: spot-the-face\nback: none\n%s\ncards: [{spreadsheet: people.csv, kind: person}, {kind: card%s}]"
ROUND = "shape: circle\nsize: 80mm"
SEVEN = "people: {fill_up_to: 7}"
SMALL = f"{ROUND}\n{SEVEN}"


def deck_of(folder, rows, settings=ROUND, card=""):
    for colour in COLOURS:
        Image.new("RGB", (640, 640), colour).save(folder / f"{colour}.png")
    write(folder / "people.csv", "\n".join(["Name,Picture,Crop", *rows]) + "\n")
    return write(folder / "deck.yaml", DECK % (settings, card))


def people(count):
    return [f"{colour.title()},{colour}.png," for colour in COLOURS[:count]]


@pytest.mark.parametrize("faces", [7, 13, 21, 31, 57, 73, 91])
def test_each_size_is_a_plane_in_which_everybody_takes_every_size_and_a_few_people_are_on_every_card(faces):
    cards = plane(faces)
    assert len(cards) == faces and all(len({*one} & {*other}) == 1 for one, other in combinations(cards, 2))
    assert all(sorted(position) == [*range(faces)] for position in zip(*cards, strict=True))
    assert all(min(card) < len(card) for card in cards)


@pytest.mark.parametrize(
    "settings", [ROUND, "shape: hexagon\nsize: 70mm", "size: 70mm x 70mm"], ids=["circle", "hexagon", "square"]
)
def test_printed_faces_match_once_and_are_apart_large_and_inside_the_cut(tmp_path, settings):
    write(tmp_path / "bare.yaml", "based_on: crowd\nbackground: white\nparts: {confetti: {hide: yes}}")
    settings = f"{settings}\n{SEVEN}\nprint: {{shop: drivethrucards, colour: rgb}}"
    deck = deck_of(tmp_path, people(7), settings, ", layout: bare.yaml")
    (press,) = build(deck, "press").glob("*-press.pdf")
    cards = []
    for page in range(1, 14, 2):  # this shop takes each back first
        image = np.asarray(page_image(press, page, dpi=127))  # five pixels to the millimetre
        _, _, blots, middles = cv2.connectedComponentsWithStats((image.min(axis=2) < 250).astype(np.uint8))
        is_face = blots[:, cv2.CC_STAT_WIDTH] < 300  # rather than the paper, or the line to cut on
        widths, middles = blots[is_face, cv2.CC_STAT_WIDTH] / 5, middles[is_face]
        assert len(widths) == 3 and min(widths) >= 12 and max(widths) > 1.1 * min(widths)
        offsets = (middles + 0.5 - np.array(image.shape[1::-1]) / 2) / 5
        if "circle" in settings:
            assert max(np.hypot(*offsets.T) + widths / 2) < 36.4  # 4 mm inside the cut, to two pixels
        else:
            walls = np.radians(range(30, 390, 60) if "hexagon" in settings else range(0, 360, 90))
            assert ((offsets @ [np.cos(walls), np.sin(walls)]).max(axis=1) + widths / 2).max() < 31.4
        cards.append({tuple(image[round(y), round(x)] // 64) for x, y in middles})
    assert all(len(one & other) == 1 for one, other in combinations(cards, 2))
    assert [*Counter(face for card in cards for face in card).values()] == [3] * 7


def test_people_are_larger_than_the_animals_and_share_one_colour(tmp_path):
    write(tmp_path / "bare.yaml", "based_on: crowd\nbackground: white\nparts: {confetti: {hide: yes}}")
    settings = f"{SMALL}\nprint: {{shop: drivethrucards, colour: rgb}}"
    (press,) = build(deck_of(tmp_path, ["A,,", "B,,", "C,,"], settings, ", layout: bare.yaml"), "press").glob("*.pdf")
    for page in range(3, 14, 2):  # all but the first card, which has no animal
        image = np.asarray(page_image(press, page, dpi=127))
        _, labels, blots, _ = cv2.connectedComponentsWithStats((image.min(axis=2) < 250).astype(np.uint8))
        widths = np.where(blots[:, cv2.CC_STAT_WIDTH] < 300, blots[:, cv2.CC_STAT_WIDTH], 0)
        second, largest = widths.argsort()[-2:]
        assert widths[largest] > 1.25 * widths[second]
        assert tuple(np.median(image[labels == largest], axis=0)) == (0x35, 0xC2, 0xC9)


@pytest.mark.parametrize(("count", "cards"), [(4, 21), (7, 21), (8, 31), (31, 31), (32, 57)])
def test_few_people_still_get_a_full_pack(tmp_path, count, cards):
    deck = deckgen.load(deck_of(tmp_path, [f"P{number},," for number in range(count)]))
    assert sum(card.count for card in deck.cards) == cards


def test_packing_is_the_same_to_the_last_bit_on_every_computer():
    """If this changes, so does every card of a deck that has been printed."""
    rooms = [Room(shape, Size(90, 80)) for shape in ("circle", "hexagon", "rectangle")]
    discs = [packed((1, 1, 1.1, 1.7, 2, 2.2), room, 13, "1 2 4") for room in rooms]
    assert digest(repr(discs)) == "68cd93ea218671c78a5c1632779bd78e"


def test_a_newcomer_or_a_new_crop_changes_only_that_persons_cards(tmp_path):
    first = shutil.copy(build(deck_of(tmp_path, people(5), SMALL), "press") / "manifest.json", tmp_path / "first.json")
    for rows in (people(6), ["Red,red.png,10% 10% 80% 80%", *people(5)[1:]]):
        out = build(deck_of(tmp_path, rows, SMALL), "press", "--changed-since", first)
        assert "3 cards" in next(out.glob("reprint/*order.txt")).read_text("utf-8")


def test_people_who_look_the_same_are_found_but_two_in_one_photo_are_not(tmp_path):
    photo = Image.frombytes("RGB", (6, 3), Random(1).randbytes(54)).resize((1600, 800))
    photo.save(tmp_path / "two.jpg")
    photo.resize((1400, 700)).save(tmp_path / "again.jpg", quality=60)
    shutil.copy(tmp_path / "two.jpg", tmp_path / "copy.jpg")
    left, right = "0% 0% 50% 100%", "50% 0% 50% 100%"
    rows = [f"A,two.jpg,{left}", f"B,two.jpg,{right}", "C,copy.jpg,2% 5% 45% 90%", f"D,again.jpg,{right}", "E,,", "E,,"]
    found = problems_in(deck_of(tmp_path, rows, SMALL), "proof", "same-face")
    assert sorted((one.line, one.severity) for one in found) == [(4, "error"), (5, "warning"), (7, "error")]


@pytest.mark.parametrize(
    ("count", "settings", "card", "code"),
    [
        (4, SMALL, ", count: 2", "no-match"),
        (4, SMALL, ", layout: general", "no-match"),
        (4, f"{ROUND}\npeople: {{fill_up_to: 10}}", "", "no-match"),
        (4, SMALL, ", smallest_face: 40mm", "faces-too-small"),
        (92, ROUND, "", "too-many-people"),
    ],
)
def test_a_pack_that_would_not_play_is_refused_once(tmp_path, count, settings, card, code):
    deck = deck_of(tmp_path, [f"P{number},," for number in range(count)], settings, card)
    assert [one.severity for one in problems_in(deck, "proof", code)] == ["error"]
