"""However a file is damaged, reading it gives problems and never a traceback."""

import contextlib
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.base.problems import OptionError
from deckgen.read.spreadsheet.cell_format import UnknownFormat, shown
from tests.helpers import workbook

DECK = """\
format: 1
title: T
game: danger-llamas
players: 3-6
hand: {llamas: 1}
wrinkles:
  - steal
  - safety-steve: {protects_from: [llama]}
  - personalities: {colours: {green: miss-turn}}
size: 70mm x 120mm
icons: {coin: coin.svg}
print: {back_offset: [1mm, 0], shop: longpack, ink_limit: 280}
tokens:
  - {value: 1, count: 5, size: 19mm}
cards:
  - &first {kind: llama, count: 6, back: none}
  - kind: character
    name: "Ana"
    layout: mine.yaml
  - spreadsheet: list.csv
    kind: character
    encoding: utf-8
    columns: {text: Motto}
"""
LAYOUT = """\
based_on: token
background: $colour
designed_for: poker
defaults: {colour: red}
cases: [{unless: [role], colour: blue}]
parts:
  a: {text: $name, only_if: [name], left: centre, width: 50%, top: 1mm, height: 9mm, hide: no}
  b: {shape: circle, left: 0, right: 0, top: 0, bottom: 0, low_ink: {fill: none}}
"""
LIST = 'Our team\nName,Motto,Qty,Kind\nAna,"Hi, there",2,\n,,6,llama\nBo,Bye,,\n\nTotal,,9,\n'
PIECES = [
    *"{}[]:,-#&*!|>'\"\\%@?;\t\n\r\0 ~$.",
    *[
        "",
        ": ",
        "- ",
        "\n  ",
        "[]",
        "{}",
        "[[a]]",
        "{a: b}",
        "*first",
        "<<",
        "---\n",
        "null",
        "yes",
        "-1",
        "0",
        "²",
        "٣",
    ],
    *["9" * 5000, "1e999", "\xa0", "“", "\u2028", "🦙", "..", "/", "deck.yaml", "list.csv", "name", "cards", "rot13"],
]
EDITS = st.lists(st.tuples(st.integers(0, 400), st.sampled_from(PIECES), st.booleans()), min_size=1, max_size=3)


def mutated(text, edits):
    words = re.findall(r"[\w.$-]+|\W", text)
    for position, piece, replace in edits:
        index = position % len(words)
        words[index] = piece if replace else words[index] + piece
    return "".join(words).encode("utf-8")


def assert_explained(result):
    errors = [problem for problem in result.problems if problem.severity == "error"]
    assert (result.deck and result.deck.is_complete) or errors
    assert all(problem.line and problem.message and problem.hint for problem in result.faults)
    if result.deck:
        assert len({card.identity for card in result.deck.cards}) == len(result.deck.cards)
        assert all(value.text for card in result.deck.cards for value in card.values.values())


def test_the_samples_are_sound(read):
    assert read(DECK, {"mine.yaml": LAYOUT, "list.csv": LIST}).deck.is_complete


@given(EDITS)
def test_a_damaged_deck(read, edits):
    assert_explained(read(mutated(DECK, edits), {"mine.yaml": LAYOUT, "list.csv": LIST}))


@given(EDITS)
def test_a_damaged_layout(read, edits):
    deck = "title: T\nback: mine\ncards: [{name: A, layout: mine}]"
    assert_explained(read(deck, {"mine.yaml": mutated(LAYOUT, edits)}))


@given(EDITS, st.binary(max_size=3))
def test_a_damaged_list(read_list, edits, tail):
    assert_explained(read_list(mutated(LIST, edits) + tail))


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from([None, "Name", "Qty", "=A1", " ", 2, 1e300, True]), max_size=4), max_size=4))
def test_an_odd_workbook(read_list, rows):
    assert_explained(read_list(workbook(rows), name="list.xlsx"))


@given(st.floats() | st.integers() | st.datetimes() | st.times(), st.text('0#?.,%;"\\[]$-E+/ _ymdhs', max_size=12))
def test_an_odd_number_format(value, code):
    with contextlib.suppress(UnknownFormat):
        assert isinstance(shown(value, code), str)


@given(EDITS)
def test_a_damaged_wrinkle_flag(read, edits):
    flag = mutated("personalities:colours={green:miss-turn},triggers=anyone", edits).decode("utf-8")
    with contextlib.suppress(OptionError):
        assert_explained(read("title: T\ngame: danger-llamas\ncards: [{kind: llama}]", wrinkles=(flag,)))
