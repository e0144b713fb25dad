"""Sign-up forms' exports, and matching photos to the people in them."""

import re
import zipfile
from datetime import datetime

import openpyxl
import pytest
from openpyxl.styles import Font
from PIL import Image

from deckgen.base import limits
from tests.helpers import run, write
from tests.portraits import files_in, rows_of

GOOGLE = """
    Timestamp,Email Address,What is your name?,What is your role in the lab?,"A joke or fun fact, for under your name",Upload a photo,Any allergies?
    2026/12/01 9:00:00 AM GMT,ana@example.org,Ana Ruiz,PI,First try,https://drive.example/open?id=1,nuts
    2026/12/03 1:00:00 PM GMT,zoe@example.org,Zoë Müller,Postdoc,Later joke,,
    2026/12/03 9:00:00 AM GMT,zoe@example.org,zoe muller,Postdoc,Earlier joke,,
    2026/12/04 9:00:00 AM GMT,al@example.org,Ana Lopez,Student,=1+1,,
    2026/12/05 9:00:00 AM GMT,ana@example.org,Ana Ruiz ,PI,Second try,,
    2026/12/06 9:00:00 AM GMT,lw@example.org,Łukasz Wójcik,,,,
"""  # noqa: E501


def new(folder, listed, *photos):
    (folder / "snaps").mkdir(exist_ok=True)
    for number, name in enumerate(photos):
        Image.new("RGB", (60, 80), (number, 0, 0)).save(folder / "snaps" / name)
    result = run("new", folder / "lab", "--list", listed, *(["--photos", folder / "snaps"] if photos else []))
    assert result.exit_code == 0, result.output
    rows = rows_of(folder / "lab/characters.csv")
    return {name: row for name, row in rows.items() if not row["Picture"].startswith("art/")}, result


@pytest.mark.parametrize("zipped", [False, True])
def test_a_google_form(tmp_path, zipped):
    listed = write(tmp_path / "form.csv", GOOGLE)
    if zipped:
        with zipfile.ZipFile(listed := tmp_path / "form.csv.zip", "w") as archive:
            archive.write(tmp_path / "form.csv", "form.csv")
    photos = "IMG_2041 - Ana Ruiz.jpg", "zoe_mueller.png", "ana.jpg", "lukasz.jpg", "Stranger.jpg"
    rows, result = new(tmp_path, listed, *photos)
    assert {name: [row[key] for key in ("Role", "Text", "Colour", "Picture")] for name, row in rows.items()} == {
        "Ana Ruiz": ["PI", "Second try", "green", "photos/IMG_2041 - Ana Ruiz.jpg"],
        "Zoë Müller": ["Postdoc", "Later joke", "yellow", "photos/zoe_mueller.png"],
        "Ana Lopez": ["Student", "'=1+1", "orange", ""],
        "Łukasz Wójcik": ["", "", "blue", "photos/lukasz.jpg"],
    }
    assert result.stdout.endswith("No photo for:\n  Ana Lopez\n\nNo person for:\n  ana.jpg\n  Stranger.jpg\n")
    for said in ("Ana Ruiz answered twice", "could be Ana Ruiz or Ana Lopez"):
        assert said in result.stderr
    assert re.search(r"Any allergies\? +not printed", result.stdout)
    text = b"".join(data for name, data in files_in(tmp_path / "lab").items() if "/" not in name)
    assert not any(private in text for private in (b"@example", b"2026/12", b"drive.", b"nuts"))
    assert run("check", tmp_path / "lab/deck.yaml").exit_code == 0


@pytest.mark.parametrize("header", ["Vorname,Nachname,Beschreibung", "Nombre,Apellidos,Texto", "Prénom,Nom,Texte"])
def test_a_list_in_another_language(tmp_path, header):
    rows, _ = new(tmp_path, write(tmp_path / "form.csv", f"{header}\nAna,Ruiz,Hi\n"))
    assert {name: row["Text"] for name, row in rows.items()} == {"Ana Ruiz": "Hi"}


def test_a_microsoft_form(tmp_path):
    book, when = openpyxl.Workbook(), datetime(2026, 12, 1, 9)
    header = "ID,Start time,Completion time,Email,Name,Last modified time,What name should go on your card?,Your photo"
    book.active.append([*header.split(","), "What is your superpower?"])
    address = "https://example.org/Question/me%20at%20the%20beach_Ben%20Adler.jpg"
    book.active.append([1, when, when, "b@example.org", "Adler, Benjamin", None, "Benny", address, "Naps"])
    book.active.append([2, when, when, "anonymous", None, None, "Chi Eze", None, None])
    book.active.append([3, when, when, "anonymous", "Dara Fox", None, None, None, None])
    book.save(tmp_path / "form.xlsx")
    rows, result = new(tmp_path, tmp_path / "form.xlsx", "me at the beach_Ben Adler.jpg", "IMG_1_Chi Eze.jpg")
    assert [(name, row["Picture"][7:], row["Power"]) for name, row in rows.items()] == [
        ("Benny", "me at the beach_Ben Adler.jpg", "Naps"),
        ("Chi Eze", "IMG_1_Chi Eze.jpg", ""),
        ("Dara Fox", "", ""),
    ]
    assert "left out" not in result.stderr


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("First name;Surname\nAna;Ruiz\n", ["Ana Ruiz"]),
        ("Lab party\nYour first and last name,Your dog's name\nAna Ruiz,Rex\n", ["Ana Ruiz"]),
        ("Email,Name\nboss@example.org,Ana\nboss@example.org,Ben\n", ["Ana", "Ben"]),
    ],
)
def test_names_are_found(tmp_path, text, names):
    assert list(new(tmp_path, write(tmp_path / "list.csv", text))[0]) == names


def test_two_people_of_one_name_get_two_cards_and_no_guess(tmp_path):
    listed = write(tmp_path / "list.csv", "Email,Name\na@example.org,Wei Li\nb@example.org,Wei Li\n")
    _, result = new(tmp_path, listed, "Wei Li.jpg")
    assert '2 cards have the name "Wei Li"' in result.stderr and result.stdout.endswith(
        "No person for:\n  Wei Li.jpg\n"
    )
    checked = run("check", tmp_path / "lab/deck.yaml")
    assert checked.exit_code == 0 and "meant to be different" not in checked.stderr


@pytest.mark.parametrize(("text", "said"), [("Who,What\nAna,PI\n", "asks for a name"), ("Name,Role\n", "nobody")])
def test_a_list_of_nobody_writes_nothing(tmp_path, text, said):
    result = run("new", tmp_path / "lab", "--list", write(tmp_path / "list.csv", text))
    assert result.exit_code == 1 and said in result.output and not (tmp_path / "lab").exists()


def test_unticked_boxes_get_one_note_and_struck_out_words_a_warning(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Name", "Joke", "Paid"], ["Ana", "Naps", True], *[[None, None, False]] * 5]:
        book.active.append(row)
    book.active["B2"].font = Font(strike=True)
    book.save(tmp_path / "form.xlsx")
    rows, result = new(tmp_path, tmp_path / "form.xlsx")
    assert {name: row["Text"] for name, row in rows.items()} == {"Ana": ""}
    assert result.stderr.count("unticked box") == 1 and "no name" not in result.stderr
    assert 'left out "Naps", which is struck out' in result.stderr


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"Name\nAna\nBen\nChi\n", "more rows than the limit"),
        (b"Name,Joke\nAna,H\0i\0 \0y\0o\0u\0\nBen,Hums all day long\n", "line 2 has a zero byte"),
    ],
)
def test_a_list_is_refused_with_its_real_fault(tmp_path, monkeypatch, data, said):
    monkeypatch.setattr(limits, "CARDS", 2)
    (tmp_path / "form.csv").write_bytes(data)
    result = run("new", tmp_path / "lab", "--from", "blank", "--list", tmp_path / "form.csv")
    assert result.exit_code == 1 and said in result.stderr and not (tmp_path / "lab").exists()
