"""Layouts that react to a card's values, and to its place in the deck."""

import pytest

from tests.draw.cards import checked, press_of
from tests.helpers import build, page_texts, problems, write

BOX = "left: 6mm, right: 6mm, top: 6mm, height: 20mm"
LOWER = "left: 6mm, right: 6mm, top: 40mm, height: 20mm"


def shown_on(folder, test, cards):
    layout = f"parts:\n  a: {{text: Card, {BOX}}}\n  b: {{text: MARK, {test}, {LOWER}}}\n"
    return ["MARK" in text for text in page_texts(press_of(folder, cards, layout))]


@pytest.mark.parametrize(
    ("test", "shown"),
    [
        ("only_if: {race: [Elf, Dwarf]}", [True, True, False, False]),
        ("unless: {cost: 0}", [False, True, False, True]),
        ("only_if: {race: [elf, orc], cost: 0}", [True, False, True, False]),
        ("unless: {race: Elf, cost: 2}", [False, False, True, True]),
        ("only_if: [race, {rare: yes}]", [False, True, False, False]),
        ('only_if: {race: ""}', [False, False, False, True]),
    ],
)
def test_a_part_can_test_values(tmp_path, test, shown):
    cards = [{"race": "Elf", "cost": "0"}, {"race": "DWARF", "cost": "2", "rare": "TRUE"}]
    assert shown_on(tmp_path, test, [*cards, {"race": "Orc", "cost": "0.0"}, {"rare": "yes"}]) == shown


def test_a_field_that_is_only_tested_is_a_switch(tmp_path):
    cards = [{"rare": value} for value in ("x", "TRUE", "1", "no", "FALSE", "0", "FALSCH", "N")]
    assert shown_on(tmp_path, "only_if: rare, bold: no", cards) == [True] * 3 + [False] * 5
    assert shown_on(tmp_path, "unless: rare", cards) == [False] * 3 + [True] * 5


def test_a_field_that_is_printed_still_prints_no_and_0(tmp_path):
    layout = f"parts:\n  a: {{text: $name, only_if: name, {BOX}}}\n  b: {{text: $cost, only_if: cost, {LOWER}}}\n"
    assert page_texts(press_of(tmp_path, [{"name": "No", "cost": "0"}], layout)) == ["No\n0"]


def test_cases_are_look_up_tables_that_see_defaults_and_each_other(tmp_path):
    layout = f"""
        defaults: {{race: Orc}}
        cases:
          - {{only_if: {{race: [Elf, Ent]}}, home: wood}}
          - {{only_if: {{race: Orc}}, home: cave}}
          - {{only_if: {{home: wood}}, tool: bow}}
        parts:
          a: {{text: $home $tool, {BOX}}}
    """
    cards = [{"race": "Elf"}, {"id": "x"}, {"race": "Ent", "home": "hill"}]
    assert page_texts(press_of(tmp_path, cards, layout)) == ["wood bow", "cave", "hill"]


def test_a_value_that_nearly_matches_a_test_is_a_misprint(tmp_path):
    layout = f"parts:\n  a: {{text: X, only_if: {{race: [Dwarf, Elf]}}, {BOX}}}\n"
    (problem,) = problems(checked(tmp_path, [{"race": "Orc"}, {"race": "Dwarff"}], layout))
    assert (problem["code"], problem["line"], problem["severity"]) == ("unknown-value", 4, "error")
    assert problem["hint"].startswith('did you mean "Dwarf"?') and "accept:" in problem["hint"]


def test_a_comparison_is_refused_with_what_to_write(tmp_path):
    layout = f"parts:\n  a: {{text: X, only_if: {{cost: {{over: 2}}}}, {BOX}}}\n"
    (problem,) = problems(checked(tmp_path, [{"cost": "3"}], layout))
    assert "only_if: {cost: [1, 2, 3]}" in problem["hint"]


NUMBERED = f"parts:\n  a: {{text: $name $card_number of $card_total, {BOX}}}\n"
CARDS = [{"name": "A", "count": 2}, {"name": "Off", "count": 0}, {"name": "B"}]


def test_copies_share_a_number_and_a_reprint_keeps_it(tmp_path):
    assert page_texts(press_of(tmp_path, CARDS, NUMBERED)) == ["A 1 of 2", "A 1 of 2", "B 2 of 2"]
    out = build(tmp_path / "test.yaml", "press", "--cards", "B")
    assert page_texts(out / "reprint/test-reprint-press.pdf") == ["B 2 of 2"]


def test_backs_can_be_numbered(tmp_path):
    write(tmp_path / "rear.yaml", f"parts:\n  a: {{text: Back $card_number, {BOX}}}\n")
    press = press_of(tmp_path, [{"name": name, "back": "rear.yaml"} for name in "AB"])
    assert page_texts(press, [1, 3]) == ["Back 1", "Back 2"]


def test_the_users_own_numbering_wins(tmp_path):
    cards = [{"name": "A", "card_number": "007"}, {"name": "B"}]
    assert page_texts(press_of(tmp_path, cards, NUMBERED)) == ["A 007 of 2", "B of 2"]
    assert page_texts(press_of(tmp_path, cards[1:], "defaults: {card_total: 99}\n" + NUMBERED)) == ["B 1 of 99"]


def test_a_gap_in_the_users_own_card_shape_stays_empty(tmp_path):
    layout = f"parts:\n  a: {{text: $name $card_shape, {BOX}}}\n"
    assert page_texts(press_of(tmp_path, [{"name": "A", "card_shape": "star"}, {"name": "B"}], layout)) == [
        "A star",
        "B",
    ]
    assert page_texts(press_of(tmp_path, [{"name": "B"}], layout)) == ["B rectangle"]


def test_a_back_shows_its_own_cards_people(tmp_path):
    write(tmp_path / "all.yaml", "parts: {all: {people: scattered, left: 5%, right: 5%, top: 5%, bottom: 5%}}")
    people = ", ".join(f"{{kind: person, name: {name}}}" for name in "ABCD")
    text = f"title: T\nlayout: all.yaml\nback: all.yaml\npeople: {{sets_of: 3, fill_up_to: 9}}\ncards: [{people}]"
    pages = [set(page.split()) for page in page_texts(build(write(tmp_path / "d.yaml", text), "press") / "d-press.pdf")]
    assert pages[::2] == pages[1::2] and len(set(map(frozenset, pages))) > 1


def test_the_built_in_token_knows_its_shape_beside_one_with_the_users_own(tmp_path):
    def first_token(name, other):
        deck = f"title: T\nprint: {{delivers: images, token_sizes: [19mm]}}\ntokens: [{{value: 1}}, {other}]"
        return next(build(write(tmp_path / name / "d.yaml", deck), "images").rglob("01-*-face.png")).read_bytes()

    assert first_token("plain", "{value: 2}") == first_token("own", "{value: 2, card_shape: star}")
