"""The playing cards, read back from the press file."""

import pikepdf
import pytest

from tests.helpers import DECKS, build, page_texts, problems, report, write

PACK = (DECKS / "playing-cards/deck.yaml").read_text("utf-8").replace("\ncards:", "\nback: none\ncards:")
WITH_PEOPLE = PACK + "  - {spreadsheet: people.csv, kind: person}\n"


def fronts(folder, rows):
    """The words on each card of a pack with these people."""
    write(folder / "people.csv", "\n".join(["Name,Card", *rows]))
    out = build(write(folder / "pack.yaml", WITH_PEOPLE), "press", "--strict")
    return [text.split() for text in page_texts(out / "pack-press.pdf")]


def test_a_pack_with_no_people_has_the_right_pips_on_every_number(tmp_path):
    press = build(write(tmp_path / "pack.yaml", PACK), "press", "--strict") / "pack-press.pdf"
    ranks = [rank for rank in range(10, 1, -1) for _ in range(4)]
    assert [int(text.split()[0]) for text in page_texts(press, range(18, 54))] == ranks
    with pikepdf.open(press) as pdf:
        numbers = [next(iter(page.Resources.XObject.values())) for page in pdf.pages[18:]]
        assert [front.read_bytes().count(b" Do") - 2 for front in numbers] == ranks  # two are in the corners


def test_a_chosen_queen_is_named_at_both_ends_and_the_corners_can_be_translated(tmp_path):
    write(tmp_path / "games/playing-cards/words.yaml", "cards: {queen: {index: D}, jack: {index: B}}")
    cards = fronts(tmp_path, ["Ann,", "Tom,Queen of hearts", "Sue,", "Raj,"])
    assert [words[0] for words in cards[:16]] == [*"KKKKDDDDBBBBAAAA"]
    assert {"Tom", "moT"} <= set(cards[5])
    shown = [sum(name in words for words in cards) for name in ("Ann", "Tom", "Sue", "Raj")]
    assert sorted(shown) == [4, 4, 5, 5]


def test_a_crowd_of_106_are_all_named(tmp_path):
    names = [f"P{number}" for number in range(106)]
    printed = {word for words in fronts(tmp_path, names) for word in words}
    assert [name for name in names if name not in printed and name[::-1] not in printed] == []


@pytest.mark.parametrize("slip", ["[10, 9, 8, 6,", "[10, 9, 8, 8, 6,"])
def test_a_missing_rank_stops_the_pack(tmp_path, slip):
    deck = write(tmp_path / "pack.yaml", PACK.replace("[10, 9, 8, 7, 6,", slip))
    assert problems(report("build", deck, "--only", "press", "-o", tmp_path / "out"), "check-failed")
    assert not (tmp_path / "out/pack-press.pdf").exists()
