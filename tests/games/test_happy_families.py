"""Happy families, read back from the press file."""

import re
from collections import Counter

import deckgen
from tests.helpers import ROOT, build, page_texts, problems_in, write

STARTER = (ROOT / "templates/games/happy-families/starter.yaml").read_text("utf-8")


def deck_of(folder, rows):
    write(folder / "people.csv", "\n".join(["Name,Group,Count,Set name", *rows]))
    return write(folder / "d.yaml", STARTER + "  - {spreadsheet: people.csv, kind: person}\nback: none\n")


def test_each_card_names_its_family_and_the_other_three(tmp_path):
    rows = [*(f"Sam{number},Sales,1" for number in range(5)), "Al,,1,The Smiths", "Bo,,1", "Cy,,1"]
    press = build(deck_of(tmp_path, rows), "press", "--strict") / "d-press.pdf"
    cards = [text.splitlines() for text in page_texts(press)]
    assert all(name == at_edge for _, name, *_, at_edge in cards)
    families = Counter((family, frozenset([name, *others])) for _, name, family, *others, _ in cards)
    assert set(families.values()) == {4} and {len(members) for _, members in families} == {4}
    names = [name for name, _ in families]
    assert len(set(names)) == 8 and names[:5] == ["Sales", "Sales 2", "The Smiths", "The Gardeners", "The Sailors"]
    assert {name for _, name, *_ in cards} == {row.split(",")[0] for row in rows}


def test_every_family_of_a_large_cast_has_a_name_of_its_own(tmp_path):
    press = build(deck_of(tmp_path, [f"Sam{number},,1" for number in range(68)]), "press", "--strict") / "d-press.pdf"
    families = Counter(text.splitlines()[2] for text in page_texts(press))
    assert set(families.values()) == {4} and list(families)[-2:] == ["The Spies", "Family 17"]


def test_a_family_of_five_cards_is_an_error(tmp_path):
    assert problems_in(deck_of(tmp_path, ["Ann,,2", "Bob,,1"]), "press", "check-failed")


def test_a_card_is_known_by_its_person_and_the_other_three(tmp_path):
    card = next(
        card for card in deckgen.load(deck_of(tmp_path, [f"{name},,1" for name in "ABCD"])).cards if card.people
    )
    assert sorted(re.findall("[A-D]", card.full_name)) == list("ABCD")
