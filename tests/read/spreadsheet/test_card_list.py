from pathlib import Path

import pytest

from deckgen.base import limits
from deckgen.edit.files import SavedText
from deckgen.read.spreadsheet.delimited import csv_for_excel, csv_text, read_delimited
from tests.helpers import workbook

LIST = 'name,text,count\nZoë Müller,"Tea; then, café",2\nJosé,It’s 5 €,1\n'
CARDS = [({"name": "Zoë Müller", "text": "Tea; then, café"}, 2), ({"name": "José", "text": "It’s 5 €"}, 1)]
GAME = "title: T\ngame: danger-llamas\ncards:\n  - spreadsheet: list.csv\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_unicode_encodings_and_line_ends(read_list, encoding, newline):
    assert read_list(LIST.replace("\n", newline).encode(encoding)).clean.cards == CARDS


def with_jokes(names, encoding):
    rows = [f"{name},Always labels the tubes and never the boxes." for name in names]
    return "\n".join(["name,text", *rows]).encode(encoding)


@pytest.mark.parametrize(
    "names",
    [
        ["Zoë Müller", "José", "Søren O’Neil"],
        ["Åsa", "Conceição"],
        ["Sean O’Brien"],
        ["João Guimarães", "Engº Simões", "Cauã", "As irmãs", "Maçãzinha", "Cãibra nº 1"],
    ],
)
def test_what_western_excel_saves_is_read_without_a_question(read_list, names):
    assert read_list(with_jokes(names, "windows-1252")).clean.names == names


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1252", ["Íñigo", "Peña"]),  # guessed wrongly
        ("macroman", ["Müller", "Jürgen"]),
        ("windows-1250", ["Łukasz Wałęsa", "Dvořák", "Małgorzata"]),
        ("windows-1250", ["Mihăiţă"]),  # guessed to be Turkish
        ("windows-1251", ["Иван Петров", "Мария"]),
        ("windows-1253", ["Νίκος", "Μαρία"]),
        ("shift_jis", ["やまだ たろう", "佐藤 花子さん", "カードの名前です"]),
    ],
)
def test_any_other_guess_is_a_question_that_encoding_answers(read_list, encoding, names):
    data = with_jokes(names, encoding)
    problem = read_list(data).fault("warning", 1, f'"encoding: {encoding}"', names[0].split()[0])
    assert problem.code == "guessed-encoding" and problem.misprint
    assert read_list(data, f"encoding: {encoding}").clean.names == names


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("windows-1250", name) for name in ("Tomić", "Răzvan", "Ionică", "Lőrinc", "Kamiński")),
        ("windows-1257", "Poška"),
        ("macroman", "Köster"),
    ],
)
def test_a_name_that_only_looks_like_windows_1252_is_a_question(read_list, encoding, name):
    assert read_list(with_jokes([name], encoding)).fault("warning", 1, f'{encoding} prints "{name}"').misprint


def test_encoding_overrides_the_guess(read_list):
    assert read_list("name\nčas".encode("cp1250"), "encoding: cp1250").clean.names == ["čas"]
    assert read_list("name\nčas".encode("utf-8-sig"), "encoding: cp1250").clean.names == ["čas"]
    read_list(LIST, "encoding: klingon").fault("error", 1, "klingon")
    read_list(LIST.encode("cp1252"), "encoding: utf-8").fault("error", 1, "line 2")


def test_damaged_letters_are_pointed_out(read_list):
    read_list(LIST.encode() + "Renée,,1".encode("cp1252")).fault("error", 1, "line 4")


@pytest.mark.parametrize(
    "text",
    [
        'name;text;count\nZoë Müller;"Tea; then, café";2\nJosé;It’s 5 €;1',
        "name\ttext\tcount\nZoë Müller\tTea; then, café\t2\nJosé\tIt’s 5 €\t1",
        'sep=;\nname;text;count\nZoë Müller;"Tea; then, café";2\nJosé;It’s 5 €;1',
        'name, text, count\nZoë Müller, "Tea; then, café" , 2\nJosé, It’s 5 €, 1',
        "Our cards,,\nMade in May; by us\n\n" + LIST,
        LIST.replace("\nJ", "\n\n,,\nJ") + ",,\n" * 984,
        LIST.replace("\n", "," * 1000 + "\n"),
        f"```csv\n{LIST}```\n",
        "," + LIST.replace("\n", "\n,"),
    ],
    ids=["semicolons", "tabs", "sep", "spaces", "title", "empty-rows", "empty-columns", "fenced", "margin"],
)
@pytest.mark.parametrize("name", ["list.csv", "list.txt"])
def test_other_shapes_of_the_same_list(read_list, text, name):
    assert read_list(text, name=name).clean.cards == CARDS


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("rows", ["A,x\nB,,y\nC,,,z", "A\nB\nC\nD\nE,x,y,z"])
def test_rows_may_stop_short_of_the_header(read_list, separator, rows):
    layout = "parts: {a: {text: $rank $a $b $c, left: 0, right: 0, top: 0, bottom: 0}}"
    cards = read_list(f"rank,a,b,c\n{rows}".replace(",", separator), layout=layout).clean.cards
    assert (cards[0][0]["rank"], cards[-1][0]["c"]) == ("A", "z")


def test_one_column_is_not_split(read_list):
    assert read_list("Name\nSmith, Ana\nJones, Bo\nPower").clean.names == ["Smith, Ana", "Jones, Bo", "Power"]


@pytest.mark.parametrize("header", ["Qty", "Count", "@count", "Copies", " QUANTITY ", "Qty."])
def test_the_count_column_is_found_and_named(read_list, header):
    result = read_list(LIST.replace("count", header)).clean
    assert result.cards == CARDS
    assert (f'"{header.strip()}" as the count' in result.said) == (header != "Count")


def test_obvious_headers_are_understood_and_named(read_list):
    result = read_list("Full name,Photo,Color,Email\nAna,a.jpg,red,a@example.org").clean
    assert result.cards[0][0].items() >= {"name": "Ana", "picture": "a.jpg", "colour": "red"}.items()
    assert '"Full name" as the name, "Photo" as the picture' in result.said
    assert 'nothing prints the column "Email"' in result.said


def test_a_layout_can_use_a_columns_own_header(read_list):
    layout = 'parts: {a: {text: "$title ${Mana cost} $qty", left: 0, right: 0, top: 0, bottom: 0}}'
    result = read_list("Title,Mana cost,Qty\nImp,3,2", layout=layout).clean
    assert result.cards == [({"name": "Imp", "title": "Imp", "mana_cost": "3", "qty": "2"}, 2)]


def test_columns_names_a_count_in_another_language(read_list):
    text = LIST.replace("count", "Antal")
    read_list(text).fault("warning", 1, "columns: {count: Antal}")
    assert read_list(text, "columns: {count: antal}").clean.cards == CARDS
    read_list(text, "columns: {count: Antall}").fault("error", 5, 'did you mean "Antal"')


def test_a_misspelt_list_key_gets_the_nearest_name(read_list):
    read_list(LIST, "colums: {name: text}").fault("error", 5, 'did you mean "columns"')
    read_list(LIST, "encodng: utf-8").fault("warning", 5, 'did you mean "encoding"')


def test_two_candidates_need_a_choice(read_list):
    read_list("name,Qty,Copies\nA,1,2").fault("error", 1, '"Qty"', '"Copies"')
    read_list("name,name\nA,B").fault("error", 1, "name: A")
    assert read_list("name,Count,Copies\nA,1,2", "columns: {count: Copies}").clean.deck.card_count == 2


def test_a_misspelt_header_is_a_warning(read_list):
    read_list(LIST.replace("count", "cuont")).fault("warning", 1, 'did you mean "count"')


@pytest.mark.parametrize("header", ["id", "No."])
def test_a_numbering_column_is_never_a_count(read_list, header):
    cards = read_list(f"{header},name\n500000,A\n007,B").clean.deck.cards
    assert [(card.get(header.lower()), card.count) for card in cards] == [("500000", 1), ("007", 1)]


def test_counts(read_list):
    assert [count for _, count in read_list("name,count\nA,0\nB,\nC,2.0").clean.cards] == [0, 1, 2]
    for bad in ("two", "-1", "−1", "2.5", "1.000"):
        read_list(f'Title row\n\nname,count\n"Two\nlines",1\nB,{bad}').fault("error", 5, bad)


def test_no_header_row(read_list):
    text = LIST.partition("\n")[2]
    assert read_list(text, "header: no", "columns: {name: 1, text: B, count: 3}").clean.cards == CARDS
    read_list(text).fault("error", 1, "header: no")
    read_list(text, "header: no").fault("error", 1, "columns")


@pytest.mark.parametrize(
    ("rows", "line", "words"),
    [
        (",Remember the box,\n,and the bags,", 4, "rows 4 and 5"),
        ("\nNotes: ask about the box", 5, "row 5"),
        ("Total,,3", 4, "totals"),
        (",,3", 4, "totals"),
        ("name,text,count", 4, "header is repeated"),
        (",,,stray", 4, "column D"),
    ],
)
def test_what_is_not_a_card_is_left_out_with_a_warning(read_list, rows, line, words):
    result = read_list(LIST + rows)
    result.fault("warning", line, words)
    assert result.cards == CARDS


def test_a_row_that_may_be_a_card_is_kept_with_a_warning(read_list):
    result = read_list(LIST + "\nAna")
    result.fault("warning", 5, "stands apart")
    assert result.names[-1] == "Ana"


def test_a_header_sorted_into_the_middle_is_noticed(read_list):
    read_list("Ana,Hi\nname,text\nZoe,Bye").fault("warning", 1, "above the header")


def test_line_breaks_and_repeated_names(read_list):
    cards = read_list(b'name,text\r\nA,"one\r\ntwo"\r\nA,one<br>two\r\nA,one<BR />two').clean.cards
    assert cards == [({"name": "A", "text": "one\ntwo"}, 1)] * 3


def test_a_stray_quote_swallows_nothing(read_list):
    result = read_list('name,text\nA,"Never closed\nB,"Hi" she said\nC,"Fine, thanks"')
    assert [(fault.line, fault.misprint) for fault in result.faults] == [(2, '"Never closed'), (3, None)]
    assert [fields["text"] for fields, _ in result.cards] == ['"Never closed', '"Hi" she said', "Fine, thanks"]


def test_a_spreadsheet_error_matters_only_where_it_would_print(read_list):
    read_list("name,text,notes\nA,#NAME?,#N/A").fault("error", 2, "B2", "#NAME?")


def test_the_entry_gives_fields_to_rows_that_do_not_say(read):
    rows = {"list.csv": "Name,Kind\nAna,\n,llama\n"}
    assert [card.kind for card in read(GAME + "    kind: character", rows).clean.deck.cards] == ["character", "llama"]
    read(GAME, rows).fault("error", 2, '"kind: character" under "spreadsheet:"')
    read(GAME + "    kind: character", {"list.csv": "Namn,Role\nA,x\nB,y"}).fault("error", 1, "columns: {name: Namn}")


def test_a_yaml_list(read_list):
    result = read_list("- {Name: A, text: null, Qty: 2}\n- name: B\n  text: ~\n  role:", name="list.yaml")
    assert result.clean.cards == [({"name": "A"}, 2), ({"name": "B"}, 1)]
    read_list("cards:\n- name: A\n- {name: B, cuont: 2}", name="list.yaml").fault("warning", 3, "count")


@pytest.mark.parametrize("content", ["", "name,text\n"])
def test_an_empty_list_is_an_error(read_list, content):
    read_list(content).fault("error", 1, "no cards")


def test_too_many_rows_or_columns(read_list):
    read_list("name\n" + "A\n" * 102_000).fault("error", 1, "limit of 100,000")
    read_list(",".join(["name", *map(str, range(200))]) + "\nA").fault("error", 1, "limit of 200")


def test_a_csv_we_write_holds_no_formulas_and_reads_back_unchanged(read_list):
    names = ["=1+1", "+44", "-ish", "@home", "'=quoted", "'tis", '="007"', 'Łukasz, "Luke"\nII']
    data = csv_for_excel([["Name", "Text"], *([name, "x"] for name in names)])
    assert data.startswith(b"\xef\xbb\xbf")
    assert not any(row.cells[0][0] in "=+-@" for row in read_delimited(data).rows)
    assert read_list(data).clean.names == names
    resaved = workbook([["Name"], ["'- 1/2 a point"], ["'tis"]])
    assert read_list(resaved, name="list.xlsx").clean.names == ["- 1/2 a point", "'tis"]


def test_a_file_can_be_saved_again_as_it_was():
    data = "\ufeffsep=;\rname;text\rZoë;a,b\r".encode("utf-16-be")
    found = read_delimited(data)
    text = found.preamble + csv_text((row.cells for row in found.rows), found.delimiter, found.newline)
    assert SavedText(data, Path("list.csv")).encoded(text) == data


def test_past_the_limit_few_cards_are_left_to_draw(read_list, monkeypatch):
    monkeypatch.setattr(limits, "CARDS", 500)
    for text, name, line, most in [
        ("name\n" + "A\n" * 501, "list.csv", 1, 0),
        ("- name: A\n" * 501, "list.yaml", 501, 0),
        ("name,count\n" + "A,2\n" * 400, "list.csv", 252, 200),
    ]:
        result = read_list(text, name=name)
        result.fault("error", line, "limit of 500 cards")
        assert len(result.deck.cards) == most
    assert read_list("name\n" + "A\n" * 500).clean.deck.card_count == 500
