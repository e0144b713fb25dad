import zipfile
from datetime import datetime, time, timedelta
from io import BytesIO

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from deckgen.base import limits
from deckgen.read.spreadsheet.cell_format import shown
from tests.helpers import workbook

ROWS = [["Name", "Text", "Qty"], ["Ana", "Hi", 2], ["Bo", "Bye", None]]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def read_book(read_list):
    return lambda data, *options: read_list(data, *options, name="list.xlsx")


def edited(data, old, new, part=SHEET):
    """The workbook with a change to the XML of one part or all, for what Excel writes and openpyxl cannot."""
    saved = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as before, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as after:
        assert old in before.read(part or SHEET)
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new) if part in (name, None) else before.read(name))
    return saved.getvalue()


def test_rows_keep_their_numbers(read_book):
    result = read_book(workbook([["Our team"], [], *ROWS, ["Cy", "x", "two"]]))
    result.fault("error", 6, "two")
    assert result.cards[:2] == [({"name": "Ana", "text": "Hi"}, 2), ({"name": "Bo", "text": "Bye"}, 1)]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (3.3333, "0.00", "3.33"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (0.1 + 0.2, "General", "0.3"),
        (2.0, "General", "2"),
        (7, "000", "007"),
        (0.256, "0.0%", "25.6%"),
        (1234567.8, "#,##0", "1,234,568"),
        (0.5, "#.0#", ".5"),
        (-5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "($5.00)"),
        (5, "0.00\\ [$€-407]", "5.00 €"),
        (3, "+0;-0;0", "+3"),
        (0, '0;-0;"none"', "none"),
        (5551234, "000-0000", "555-1234"),
        (4, 'General" kg"', "4 kg"),
        (1.5, "# ?/?", "1 1/2"),
        (12345, "0.00E+00", "1.23E+04"),
        (True, "General", "TRUE"),
        (datetime(2024, 5, 3), "d-mmm", "3-May"),
        (datetime(2024, 5, 3, 14, 7), "dd/mm/yyyy hh:mm", "03/05/2024 14:07"),
        (datetime(2024, 5, 3), "[$-409]dddd\\, mmmm\\ d;@", "Friday, May 3"),
        (time(13, 30), "h:mm AM/PM", "1:30 PM"),
        (time(0, 1, 30), "mm:ss", "01:30"),
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
    ],
)
def test_values_read_as_excel_shows_them(value, code, text):
    assert shown(value, code) == text


def test_a_date_that_depends_on_the_computer_is_a_warning(read_book):
    def formats(sheet):
        sheet["A2"].number_format, sheet["B2"].number_format = "0.00", "mm-dd-yy"

    result = read_book(workbook([["Name", "Text"], [3.3333, datetime(2024, 5, 3)]], formats))
    result.fault("warning", 2, "B2", "2024-05-03")
    assert result.names == ["3.33"]


def test_a_formula_gives_its_saved_result_or_an_error(read_book):
    data = workbook([["Name", "Qty"], ["Ana", "=1+2"]])
    read_book(data).fault("error", 2, "B2", "open it in Excel")
    assert read_book(edited(data, b"</f>", b"</f><v>3</v>")).clean.deck.card_count == 3
    assert read_book(edited(data, b'r="B2"', b'r="B2" t="str"')).clean.deck.card_count == 1
    read_book(edited(data, b"</f>", b"</f><v>0</v>")).fault("error", 2, "not saved")
    assert read_book(workbook([["Name", "Notes"], ["Ana", "=1+2"]])).clean.names == ["Ana"]


@pytest.mark.parametrize("notes", [[], ["Exported from our database", "Ask Ana before printing"]])
def test_a_first_sheet_of_notes_is_passed_over(read_book, notes):
    def add_notes(sheet):
        first = sheet.parent.create_sheet("Read me", 0)
        for line in notes:
            first.append([line])

    result = read_book(workbook(ROWS, add_notes)).clean
    assert result.names == read_book(workbook(ROWS)).names
    assert 'and not "Read me"' in result.said


def test_the_first_sheet_unless_told(read_book):
    def add_sheets(sheet):
        sheet.parent.create_sheet("Lookups", 0).sheet_state = "hidden"
        more = sheet.parent.create_sheet("More")
        more["A1"], more["A2"] = "Name", "Cy"
        sheet.parent.active = more

    data = workbook(ROWS, add_sheets)
    assert read_book(data).clean.names == ["Ana", "Bo"]
    assert 'not "More"' in read_book(data).said
    assert read_book(data, "sheet: more").clean.names == read_book(data, "sheet: 2").clean.names == ["Cy"]
    read_book(data, "sheet: Mor").fault("error", 5, 'did you mean "More"')


def test_messages_name_the_sheet_when_there_are_several(read, read_book):
    rows = [["Name", "Qty"], ["Ana", "two"]]
    data = workbook(rows, lambda sheet: setattr(sheet.parent.copy_worksheet(sheet), "title", "More"))
    lists = "[{spreadsheet: a.xlsx, sheet: 1}, {spreadsheet: a.xlsx, sheet: More}]"
    said = read(f"title: T\ncards: {lists}\n", {"a.xlsx": data}).said
    for name in ("Sheet", "More"):
        assert f'a.xlsx:2: error: "two" is not a number of copies (in the sheet "{name}")' in said
    assert "in the sheet" not in read_book(workbook(rows)).said
    data = workbook(rows, lambda sheet: sheet.parent.create_sheet("Empty"))
    read_book(data, "sheet: Empty").fault("error", 1, 'no cards in it (in the sheet "Empty")')


def test_hidden_rows_are_printed_with_a_warning(read_book):
    result = read_book(workbook(ROWS, lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True)))
    result.fault("warning", 3, "hidden")
    assert result.names == ["Ana", "Bo"]


def test_a_merged_cell_belongs_to_each_of_its_rows(read_book):
    result = read_book(workbook(ROWS, lambda sheet: sheet.merge_cells("B2:B3"))).clean
    assert [fields["text"] for fields, _ in result.cards] == ["Hi", "Hi"]
    assert "B2 to B3 are merged" in result.said
    read_book(workbook(ROWS, lambda sheet: sheet.merge_cells("A2:A3"))).fault("warning", 3, "merged")


def test_pictures_inside_the_workbook_are_reported(read_book):
    from openpyxl.drawing.image import Image as Pasted
    from PIL import Image

    data = workbook([["Name", "Photo"], ["Ana", "#VALUE!"]])
    read_book(edited(data, b'r="B2"', b'r="B2" vm="1"')).fault("error", 2, "B2 holds a picture")
    png = BytesIO()
    Image.new("RGB", (4, 4)).save(png, "PNG")
    read_book(workbook(ROWS, lambda sheet: sheet.add_image(Pasted(png), "D2"))).fault("warning", 1, "pasted")


def test_a_wrong_recorded_size_loses_no_rows(read_book):
    assert read_book(edited(workbook(ROWS), b'ref="A1:C3"', b'ref="A1:A1"')).clean.deck.card_count == 3


@pytest.mark.parametrize("name", ["list.xls", "list.ods", "list.numbers", "list.xlsx"])
def test_other_spreadsheets_say_how_to_save_as_xlsx(read_list, name):
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("content.xml", "<a/>")
    for content in (archive.getvalue(), archive.getvalue()[:30], b"\xd0\xcf\x11\xe0\xa1\xb1"):
        read_list(content, name=name).fault("error", 1, "(.xlsx)")


def test_oversized_workbooks_are_refused(read_book, monkeypatch):
    read_book(workbook(ROWS, lambda sheet: sheet.cell(50_000, 16_000, "x"))).fault("error", 1, "limit")
    huge_merge = b'</sheetData><mergeCells><mergeCell ref="D1:XFD1048576"/></mergeCells>'
    assert read_book(edited(workbook(ROWS), b"</sheetData>", huge_merge)).clean.names == ["Ana", "Bo"]
    monkeypatch.setattr(limits, "WORKBOOK_UNZIPPED_BYTES", limits.MB)
    read_book(edited(workbook(ROWS), b"<sheetData>", b"<sheetData>" + b" " * 2_000_000)).fault("error", 1, "unpacks")


def test_strict_open_xml_reads_the_same(read_book):
    def dated(sheet):
        sheet.parent.iso_dates, sheet["B2"], sheet["B2"].number_format = True, datetime(2024, 5, 3), "d-mmm"

    usual, strict = b"schemas.openxmlformats.org/", b"purl.oclc.org/ooxml/"
    data = edited(workbook(ROWS, dated), usual + b"spreadsheetml/2006", strict + b"spreadsheetml", None)
    for part in ("_rels/.rels", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        data = edited(data, usual + b"officeDocument/2006", strict + b"officeDocument", part)
    assert read_book(data).clean.cards == [({"name": "Ana", "text": "3-May"}, 2), ({"name": "Bo", "text": "Bye"}, 1)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"</fills>", b"<fill/></fills>"),
        (b'<family val="2"', b'<color rgb="red"/><family val="99"'),
        (b'fontId="0"', b'fontId="7" unheard="of"'),
        (b'xfId="0"', b'xfId="40"'),
    ],
)
def test_odd_styles_lose_neither_cards_nor_number_formats(read_book, old, new):
    data = workbook([["Name"], [7]], lambda sheet: setattr(sheet["A2"], "number_format", "000"))
    assert read_book(edited(data, old, new, "xl/styles.xml")).clean.names == ["007"]


@pytest.mark.parametrize(
    "words",
    [
        [
            "This document was exported from Numbers.",
            "Numbers Sheet Name",
            "Numbers Table Name",
            "Excel Worksheet Name",
        ],
        ["この書類はNumbersから書き出されました。", "Numbersシート名", "Numbers表名", "Excelワークシート名"],
    ],
)
def test_the_summary_of_a_numbers_export_is_passed_over(read_book, words):
    def add_summary(sheet):
        summary = sheet.parent.create_sheet("Summary", 0)
        for row in (words[:1], [], words[1:], ["Cards"], [None, "Table 1", sheet.title]):
            summary.append([None, *row])

    data = workbook([["Table 1"], *ROWS], add_summary)
    assert read_book(data).clean.names == read_book(data, "columns: {count: Qty}").clean.names == ["Ana", "Bo"]


UP, DOWN, STRUCK = {"vertAlign": "superscript"}, {"vertAlign": "subscript"}, {"strike": True}


def rich(before, styled, font, after=""):
    return CellRichText(before, TextBlock(InlineFont(**font), styled), after)


def with_font(font, *cells):
    return lambda sheet: [setattr(sheet[cell], "font", Font(**font)) for cell in cells]


def test_raised_lowered_and_struck_out_text(read_book):
    cells = {
        "10⁶ cells": rich("10", "6", UP, " cells"),
        "10⁻³": rich("10", "-3", UP),
        "H₂O": rich("H", "2", DOWN, "O"),
        "Vₘₐₓ": rich("V", "max", DOWN),
        "1ˢᵗ prize": rich("1", "st ", UP, "prize"),
        "Acme®": rich("Acme", "®", UP),
        "Draw three": rich("Draw ", "two", STRUCK, " three"),
        "Draw two": rich("Draw ", "two", {"b": True, "strike": False}),
    }
    result = read_book(workbook([["Name"], [14], *([cell] for cell in cells.values())], with_font(UP, "A2"))).clean
    assert result.names == ["¹⁴", *cells]
    assert 'left out "two", which is struck out in cell A9' in result.said


def test_what_cannot_be_raised_is_a_misprint(read_book):
    result = read_book(workbook([["Name"], [rich("10", "2.5", UP)]]))
    assert result.fault("warning", 2, "A2", "superscript").misprint == "2.5"
    assert result.names == ["10^(2.5)"]


def test_struck_out_cells_and_rows(read_book):
    assert read_book(workbook(ROWS, with_font(STRUCK, "B2"))).clean.cards[0] == ({"name": "Ana"}, 2)
    result = read_book(workbook([ROWS[0], [*ROWS[1], True], ROWS[2]], with_font(STRUCK, "A2", "B2", "C2")))
    result.fault("warning", 2, "left out row 2", "struck out")
    assert result.names == ["Bo"]
    for cell in ("A2", "A3", "C2"):  # is the card meant to go?
        faults = read_book(workbook(ROWS, with_font(STRUCK, cell))).faults
        assert [fault.code for fault in faults if fault.misprint is not None] == ["struck-out"]


def test_rows_of_unticked_boxes_make_no_cards(read_book, read_list):
    rows = [["Done", "Text"], [True, "Who swims?"], [False, "Who wades?"], *[[False]] * 20]
    for result in (read_book(workbook(rows)), read_list("Fertig;Text\nWAHR;Who swims?\nFALSCH;Who wades?\nFALSCH;\n")):
        assert [fields["text"] for fields, _ in result.cards] == ["Who swims?", "Who wades?"]
    assert read_list("Name,Text\nTRUE,Yes\nFALSE,\n").names == ["TRUE", "FALSE"]
    assert read_list("Role\nTRUE\nFALSE\n").deck.card_count == 2
