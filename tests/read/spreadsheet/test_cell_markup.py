import pytest

from deckgen.read.spreadsheet.delimited import csv_text
from tests.draw.cards import characters, press_of
from tests.helpers import workbook, write


def listed(cell):
    return csv_text([["Name", "Text"], ["A", cell]])


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (r"Swim twice.\nThen rest.", "Swim twice.\nThen rest."),
        (r"One\r\n\r\n2", "One\n\n2"),
        ("Wade once.%nThen fish.", "Wade once.\nThen fish."),
        ("<b>Cost: </b>2, <EM>once</EM>", "**Cost:** 2, *once*"),
        ("Salt &amp; pepper &mdash; caf&#233; &#x2665;", "Salt & pepper — café ♥"),
        ("&lt;b&gt;plain&lt;/b&gt; &#92;nu", r"<b>plain</b> \nu"),
    ],
)
def test_markup_is_understood(read_list, cell, text):
    assert read_list(listed(cell)).clean.deck.cards[0].get("text") == text


@pytest.mark.parametrize(
    "cell", ["R&D <5", "a < b > c", "<your name>", "x?a=1&copy=2", "Q&A; &notes;", "5% now", r"photos\nina.jpg"]
)
def test_other_text_stays_as_typed(read_list, cell):
    assert read_list(listed(cell)).clean.deck.cards[0].get("text") == cell


@pytest.mark.parametrize(
    ("cell", "mark"),
    [(r"one\ntwo", r"\n"), ("100%natural", "%n"), ("<b>open", "<b>"), ('<span color="red">x</span>', "<span color")],
)
def test_doubtful_markup_is_kept_with_a_warning(read_list, cell, mark):
    result = read_list(listed(cell))
    result.fault("warning", 2, mark, "printed as typed")
    assert result.deck.cards[0].get("text") == cell


def test_markup_in_a_column_that_is_not_printed_does_not_matter(read_list):
    assert read_list("Name,Notes\nA,<u>x</u>").clean.names == ["A"]


def test_workbooks_and_yaml_lists_are_read_alike(read_list):
    book = workbook([["Name"], ["<b>A</b> &amp; B"]])
    assert read_list(book, name="list.xlsx").clean.names == ["**A** & B"]
    assert read_list("- name: <b>A</b> &amp; B", name="list.yaml").clean.names == ["**A** & B"]
    read_list("- name: <u>A</u>", name="list.yaml").fault("warning", 1, "<u>")


def test_tags_print_in_their_styles_even_inside_a_word(tmp_path):
    write(tmp_path / "list.csv", "Text\na<i>b</i>c<b>d<i>e</i></b><i>f</i>\n")
    layout = "parts: {a: {text: $text, left: 6mm, right: 6mm, top: 6mm, height: 20mm}}"
    letters = characters(press_of(tmp_path, [{"spreadsheet": "list.csv"}], layout))
    styles = {one["text"]: one["fontname"].rpartition("-")[2] for one in letters if one["text"].isalpha()}
    assert styles == dict(zip("abcdef", ["Regular", "Italic", "Regular", "Bold", "BoldItalic", "Italic"], strict=True))
