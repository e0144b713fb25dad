"""An edit to a CSV file changes one cell. Python's csv module is the judge."""

import codecs
import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.base.problems import BadInput
from deckgen.edit.csv_editor import CsvEditor
from deckgen.read.encoding import decode

AWKWARD = ["plain", "a, b", "a;b", "a|b", 'say "hi"', "two\nlines", "Zoë", "007", "it's"]
CELLS = st.sampled_from(["", *AWKWARD])
ROWS = st.lists(st.tuples(st.sampled_from(AWKWARD), CELLS, CELLS), min_size=1, max_size=4)
LETTERS = st.characters(max_codepoint=0x2FF, exclude_categories=["Cc", "Zs"])
TYPED = st.sampled_from([*AWKWARD, "Łukasz", "🦙", "=1+1", "-2", "'=x"]) | st.text(LETTERS, min_size=1)
ENCODINGS = [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "windows-1252")]


def editor(data):
    return CsvEditor(data, Path("team.csv"))


@settings(max_examples=300)
@given(
    rows=ROWS,
    text=TYPED,
    delimiter=st.sampled_from(",;\t|"),
    newline=st.sampled_from(["\n", "\r\n"]),
    saved_as=st.sampled_from(ENCODINGS),
    choices=st.data(),
)
def test_an_edit_changes_nothing_else(rows, text, delimiter, newline, saved_as, choices):
    bom, encoding = saved_as
    table = [["Name", "Rôle", "Text"], *map(list, rows)]
    row, column = choices.draw(st.integers(1, len(rows))), choices.draw(st.integers(0, 2))
    quotes_all, last_newline = choices.draw(st.booleans()), choices.draw(st.sampled_from(["", newline]))

    def written(cell):
        return '"' + cell.replace('"', '""') + '"' if quotes_all or set(cell) & {delimiter, '"', "\n"} else cell

    cells = [[written(cell) for cell in line] for line in table]
    cells[row][column] = f"§{cells[row][column]}§"
    head, old, tail = (newline.join(map(delimiter.join, cells)) + last_newline).split("§")

    try:
        data = editor(bom + (head + old + tail).encode(encoding)).set(row + 1, {column: text})
    except BadInput as refusal:
        assert refusal.code == "cannot-encode" and decode(bom + (head + old + tail).encode(encoding)).guessed
        return
    if encoding == "windows-1252" and data.startswith(codecs.BOM_UTF8):
        bom, encoding = codecs.BOM_UTF8, "utf-8"

    assert data.startswith(bom + head.encode(encoding))
    assert data.endswith(tail.encode(encoding))
    table[row][column] = "'" + text if text.lstrip("'").startswith(tuple("=+-@")) else text
    assert list(csv.reader(io.StringIO(data[len(bom) :].decode(encoding), newline=""), delimiter=delimiter)) == table


def test_a_letter_that_the_encoding_lacks_makes_the_file_utf_8_unless_the_deck_names_its_encoding():
    data = "Name\r\nZoë\r\nBo\r\n".encode("windows-1252")
    assert editor(data).set(3, {0: "Łukasz"}) == "Name\r\nZoë\r\nŁukasz\r\n".encode("utf-8-sig")
    with pytest.raises(BadInput, match='windows-1252, which cannot hold "Ł"') as refusal:
        CsvEditor(data, Path("a.csv"), "windows-1252").set(3, {0: "Łukasz"})
    assert "CSV UTF-8" in refusal.value.hint


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    before = b'sep=;\r\nName;Text\r\n\r\nAna;"a\nb"\r\nBo; 5" tall\r\n'
    assert editor(before).set(4, {0: "Cy"}) == before.replace(b"Bo", b"Cy")
    assert editor(before).remove_row(3) == b'sep=;\r\nName;Text\r\n\r\nBo; 5" tall\r\n'


def test_a_new_column_goes_beyond_every_cell():
    before = b"Our team\nName,Role\nAna,Boss,stray\nBo\n"
    assert editor(before).add_columns(2, ["Power"]) == b"Our team\nName,Role,,Power\nAna,Boss,stray,\nBo,,,\n"


def test_a_new_row_follows_a_last_line_with_no_ending():
    assert editor(b"Name\tRole\r\nAna\tBoss").insert_row(2, {0: "=Bo"}) == b"Name\tRole\r\nAna\tBoss\r\n'=Bo\t"


def test_several_cells_and_columns_change_in_one_edit():
    before = b"Name,Role\nAna,Boss\nBo\n"
    assert editor(before).add_columns(1, ["Crop", "Cutout"]) == b"Name,Role,Crop,Cutout\nAna,Boss,,\nBo,,,\n"
    assert editor(before).set(3, {4: "a,b", 0: "Cy", 2: "x"}) == b'Name,Role\nAna,Boss\nCy,,x,,"a,b"\n'
