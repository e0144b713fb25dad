from pathlib import Path

import pytest

from deckgen.base.files import GAME_TEMPLATES, Files
from deckgen.base.problems import Problems
from deckgen.read.layouts import Layouts, builtin_names

DECK = "title: T\nlayout: mine\ncards: [{name: A}]"
BOX = "left: 1mm, right: 1mm, top: 1mm, height: 9mm"
BASE = f"parts:\n  one: {{text: $name, size: 9pt, {BOX}}}\n  two: {{shape: circle, {BOX}}}\n"


def builtin_layout(name):
    problems = Problems()
    layout = Layouts(Path("deck.yaml"), [GAME_TEMPLATES / "default"], Files(), problems, {}).built_in(name)
    assert not list(problems)
    return layout


def parts(result):
    layout = result.clean.deck.cards[0].layout
    return {part.name: {name: value.text for name, value in part.properties.items()} for part in layout.parts}


@pytest.mark.parametrize("name", builtin_names())
def test_built_in_layouts_are_valid(name):
    assert builtin_layout(name).parts


def test_based_on_merges_parts_in_order(read):
    mine = f"based_on: base\nparts:\n  new: {{shape: circle, {BOX}}}\n  two: {{fill: red}}\n  one: {{size: 12pt}}"
    found = parts(read(DECK, {"base.yaml": BASE, "mine.yaml": mine}))
    assert list(found) == ["one", "two", "new"]
    assert (found["one"]["text"], found["one"]["size"], found["two"]["fill"]) == ("$name", "12pt", "red")


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ("width: 5mm", {"left", "width", "top", "height"}),
        ("right: 2mm, width: 5mm", {"right", "width", "top", "height"}),
        ("bottom: 2mm", {"left", "right", "bottom", "height"}),
    ],
)
def test_a_third_placement_displaces_an_inherited_one(read, change, kept):
    found = parts(read(DECK, {"base.yaml": BASE, "mine.yaml": f"based_on: base\nparts: {{two: {{{change}}}}}"}))
    assert set(found["two"]) == {"shape", *kept}


def test_a_part_can_be_hidden_or_become_another_kind(read):
    mine = "based_on: base\nparts: {two: {hide: yes}, one: {picture: a.png}}"
    found = parts(read(DECK, {"base.yaml": BASE, "mine.yaml": mine}))
    assert {name: set(part) for name, part in found.items()} == {"one": {"picture", "left", "right", "top", "height"}}


def test_switches_take_a_field_or_a_list(read):
    mine = f"parts:\n  a: {{text: $name, only_if: [Name, $role], unless: text, {BOX}}}"
    deck = read(DECK.replace("A}", "A, role: R, text: T}"), {"mine.yaml": mine}).clean.deck
    (part,) = deck.cards[0].layout.parts
    assert [[test.field.text for test in tests] for tests in (part.only_if, part.unless)] == [
        ["name", "role"],
        ["text"],
    ]


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (f"text: a, sise: 9pt, {BOX}", 'did you mean "size"'),
        (f"text: a, size: 9, {BOX}", "no unit"),
        (f"text: a, colour: gren, {BOX}", 'did you mean "green"'),
        (f"shape: circle, colour: red, {BOX}", 'use "fill"'),
        (f"shape: circle, low_ink: {{fill: nothing}}, {BOX}", "no colour"),
        (f"text: a, shape: circle, {BOX}", "just one of"),
        (f"text: a, width: 1mm, {BOX}", "exactly two of left, right and width"),
        ("text: a, left: 0, right: 0, top: 0", "exactly two of top, bottom and height"),
        ("text: a, left: center, right: 0, top: 0, bottom: 0", "needs a width"),
    ],
)
def test_a_bad_part_is_explained(read, part, words):
    assert read(DECK, {"mine.yaml": f"parts:\n  a: {{{part}}}"}).fault("error", 2, words).place.file.name == "mine.yaml"


def test_other_layout_mistakes(read):
    read(DECK.replace("mine", "charcter")).fault("error", 2, 'did you mean "character"')
    read(DECK, {"base.yaml": BASE, "mine.yaml": "based_on: base\nparts: {onee: {size: 9pt}}"}).fault(
        "error", 2, '"one"'
    )
    read(DECK, {"mine.yaml": "based_on: b", "b.yaml": "based_on: mine"}).fault("error", 1, "circle")
    read(DECK, {"mine.yaml": BASE.replace("$name", "$nmae")}).fault("warning", 2, 'did you mean "name"')
    read(DECK, {"mine.yaml": "format: 1"}).fault("error", 1, "nothing to draw")
    many = "parts:\n" + "".join(f"  p{number}: {{text: a, {BOX}}}\n" for number in range(201))
    read(DECK, {"mine.yaml": many}).fault("error", 1, "limit of 200")


def test_a_card_beats_the_deck_which_beats_the_game(read):
    deck = "title: T\ngame: llama\ncards:\n  - {kind: llama}\n  - {kind: llama, layout: general, back: b.PNG}\n"
    first, second = read(deck).clean.deck.cards
    assert (first.layout.name, first.back.name) == ("party-llama", "llama-back")
    assert (second.layout.name, second.back.name, second.get("back")) == ("general", "picture-back", "b.PNG")
    first, second = read(deck + "layout: mine.yaml\nback: none", {"mine.yaml": BASE}).clean.deck.cards
    assert (first.layout.name, first.back, second.layout.name) == ("mine", None, "general")


def test_a_file_beside_the_deck_replaces_a_built_in_layout_and_can_build_on_it(read):
    own = f"based_on: general\nparts: {{stamp: {{shape: circle, {BOX}}}}}"
    result = read("title: T\ncards: [{name: A}]", {"general.yaml": own})
    assert list(parts(result)) == [*(part.name for part in builtin_layout("general").parts), "stamp"]
    assert "in place of the built-in" in result.said


@pytest.mark.parametrize("other", ["- name: A", "title: T\ncards: []"])
def test_a_file_that_only_shares_a_layouts_name_is_left_alone(read, other):
    assert parts(read("title: T\ncards: [{name: A}]", {"general.yaml": other}))
