"""Whatever order answers and photos come in, each person has one card, and the user's edits stand."""

import csv
import json
import tempfile
import zipfile
from itertools import count
from pathlib import Path

import openpyxl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import deckgen
from deckgen.base import limits
from deckgen.cli import editing
from deckgen.edit.starter.add_people import open_deck
from deckgen.edit.starter.matching import propose
from deckgen.edit.starter.proposal import Choices, Sources
from tests.helpers import run, write
from tests.portraits import files_in

HEADER = ["Timestamp", "Email Address", "Your name", "Your role", "Your joke", "Do you consent to being on a card?"]


def answer(day, email, name, role="", joke="", consent="Yes"):
    return [f"2026/11/{day:02} 9:00:00", f"{email}@example.org", name, role, joke, consent]


TOM = answer(1, "tb", "Tom Baker", "PI", "Lives on toast")
LI = answer(2, "li.wei", "Li Wei", "Postdoc", "Counts sheep")
BEN = answer(3, "ben", "Ben Cohen", "Student", "Hums")
KATE = answer(4, "katherine.jones", "Kate Jones", "", "Juggles")


def drawing(label):
    """It stands for a photo, and takes no time to frame."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><title>{label}</title></svg>'


class Lab:
    def __init__(self, folder):
        self.folder, self.home, self._drops = folder, folder / "lab", count()
        self.deck, self.card_list = self.home / "deck.yaml", self.home / "cards.csv"

    def sources(self, rows=(), photos=(), header=HEADER):
        """Each photo is a name, or a name and what it shows."""
        drop = self.folder / f"drop {next(self._drops)}"
        drop.mkdir()
        for name, label in ((one, one) if isinstance(one, str) else one for one in photos):
            write(drop / "photos" / f"{name}.svg", drawing(label))
        with (drop / "form.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return Sources(drop / "photos" if photos else None, drop / "form.csv" if rows else None)

    def drop(self, rows=(), photos=(), *flags, header=HEADER):
        sources = self.sources(rows, photos, header)
        flags += (*(["--photos", sources.photos] if photos else []), *(["--list", sources.listed] if rows else []))
        result = run(*(["add", self.deck] if self.deck.exists() else ["new", self.home, "--from", "blank"]), *flags)
        assert result.exit_code == 0, result.output
        return result

    def cards(self):
        """Each one's name, role, text, and what its photo shows."""

        def shown(picture):
            return picture and (self.home / picture).read_text("utf-8").split("title>")[1][:-2]

        cards = deckgen.load(self.deck).cards
        return sorted((one.name, one.get("role"), one.get("text"), shown(one.get("picture"))) for one in cards)

    def edit(self, changes):
        """As in Excel, where the rows are sorted too. None deletes a row."""
        with self.card_list.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        kept = [row | own for row in rows if (own := changes.get(row["Name"], {})) is not None]
        with self.card_list.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(sorted(kept, key=lambda row: row["Name"]))

    def everything(self):
        return b"".join(name.encode() + data for name, data in files_in(self.home).items()).lower()


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


ROWS = [
    TOM,
    answer(9, "tb", "Tom Baker", "PI", "Off toast"),
    LI,
    answer(5, "lw2", "Li Wei", "Student", "Another Li"),
    BEN,
    answer(8, "ben", "Ben Cohen", consent="No"),
    KATE,
    answer(6, "ks", "Kenji Sato"),
]
PHOTOS = ["Baker Tom", "ben_cohen", "me and Tom - Katherine Jones", "kenji"]


@settings(max_examples=12, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.permutations(ROWS), st.permutations(PHOTOS), st.lists(st.integers(0, 3), min_size=12, max_size=12))
def test_any_order_and_any_split_make_one_deck_and_twice_is_once(rows, photos, turns):
    """Photos come apart from answers here, since one that comes with a list that lacks its owner is not kept."""
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder))
        lab.drop([answer(7, "zoe", "Zoe Abbot")])
        for turn in range(4):
            if some := [row for row, own in zip(rows, turns, strict=False) if own == turn]:
                lab.drop(some)
            if some := [photo for photo, own in zip(photos, turns[8:], strict=True) if own == turn]:
                lab.drop(photos=some)
        assert lab.cards() == [
            ("Kate Jones", "", "Juggles", "me and Tom - Katherine Jones"),
            ("Kenji Sato", "", "", "kenji"),
            ("Li Wei", "Postdoc", "Counts sheep", ""),
            ("Li Wei", "Student", "Another Li", ""),
            ("Tom Baker", "PI", "Off toast", "Baker Tom"),
            ("Zoe Abbot", "", "", ""),
        ]
        assert b"cohen" not in lab.everything() and b"@example" not in lab.everything()
        before = files_in(lab.home)
        lab.drop(rows, photos)
        assert files_in(lab.home) == before


def test_edits_stand_and_a_changed_answer_changes_only_that(lab):
    lab.drop([TOM, LI, BEN], ["Ben Cohen"])
    lab.edit({"Tom Baker": {"Name": "The Boss", "Text": "Ours"}, "Li Wei": {"Text": ""}, "Ben Cohen": None})
    edited = [("Kate Jones", "", "Juggles", ""), ("Li Wei", "Postdoc", "", ""), ("The Boss", "PI", "Ours", "")]
    assert "Ben Cohen was left out or removed" in lab.drop([TOM, LI, BEN, KATE], ["Ben Cohen"]).stdout
    assert lab.cards() == edited

    later = [answer(9, "tb", "Tom Baker", "Dean", "New"), answer(9, "li.wei", "Li Wei", "Fellow", "Counts sheep")]
    said = lab.drop([TOM, LI, BEN, *later], ["tom"], "--include", "ben cohen").stderr
    assert "keeps the text" in said and 'type in "New"' in said
    assert lab.cards()[0] == ("Ben Cohen", "Student", "Hums", "")
    assert lab.cards()[2:] == [("Li Wei", "Fellow", "", ""), ("The Boss", "Dean", "Ours", "tom")]


def test_a_later_refusal_is_told_and_takes_only_their_photo_with_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab = Lab(Path())
    lab.drop([TOM, BEN], [("Ben Cohen", "both"), ("Tom Baker", "both")])
    result = lab.drop([TOM, BEN, answer(9, "ben", "", consent="No, thanks")])
    assert "Ben Cohen now says no" in result.stderr and result.stderr.count("warning") == 1
    assert b"cohen" not in lab.everything() and lab.cards() == [("Tom Baker", "PI", "Lives on toast", "both")]


def test_photos_go_to_their_senders_or_to_nobody(lab):
    rows = [TOM, answer(2, "robert.smith", "Bob Smith"), answer(3, "x1", "Kate Jones"), answer(4, "x2", "Ana Ruiz")]
    photos = ["headshot - Robert Smith", "me and Tom - Katherine Jones", "IMG_1 - ana@example.org Ana Ruiz"]
    assert "Katherine Jones.svg: warning: this could be Kate Jones" in lab.drop(rows, photos).stderr
    assert [card[3] for card in lab.cards()] == [photos[2], photos[0], "", ""]
    assert "Ana Ruiz.svg" in {path.name for path in (lab.home / "photos").iterdir()}


def test_what_a_form_adds_to_an_upload_is_no_part_of_its_name(lab):
    lab.drop(photos=["DSC0001_Lee, Chris 1"])
    lab.drop([["Ana", "cactus.svg"]], [("R_1abcDEFghi45678_cactus", "cactus")], header=["Name", "Photo"])
    assert lab.cards() == [("Ana", "", "", "cactus"), ("Chris Lee", "", "", "DSC0001_Lee, Chris 1")]


def test_two_uploads_of_one_name_are_asked_about(lab, monkeypatch):
    drop = [["Ana", "image.svg"], ["Ben", "image.svg"]], ["image", "image (1)"]
    assert lab.drop(*drop, header=["Name", "Photo"]).stderr.count("could be Ana or Ben") == 2
    assert [card[3] for card in lab.cards()] == ["", ""]
    monkeypatch.setattr(editing, "_is_terminal", lambda: True)
    monkeypatch.setattr(editing, "_offer_models", lambda: None)
    monkeypatch.setattr(editing.click, "prompt", lambda *_, **__: 1)
    lab.drop(*drop, header=["Name", "Photo"])
    assert [card[3] for card in lab.cards()] == ["image (1)", "image"]


def test_one_photo_saved_for_two_people_gives_two_cards(lab):
    lab.drop(photos=[("Ana Ruiz", "both")])
    lab.drop(photos=[("Bob Stone", "both"), ("IMG_7", "both")])
    assert lab.cards() == [("Ana Ruiz", "", "", "both"), ("Bob Stone", "", "", "both")]


def test_a_deck_with_no_memory_gains_one_and_no_card_changes(lab):
    write(lab.home / "photos/Tom Baker.svg", drawing("Tom Baker"))
    write(lab.card_list, "Name,Role,Text,Picture\nThe Boss,PI,,photos/Tom Baker.svg\nLi Wei,Postdoc,Counts sheep,\n")
    write(lab.deck, "title: T\ncards: [{spreadsheet: cards.csv}]\n")

    def printed():
        assert run("build", lab.deck, "-o", lab.folder / "out", "--only", "images").exit_code == 0
        return json.loads((lab.folder / "out/manifest.json").read_bytes())["cards"]

    before = printed()
    lab.drop([TOM, LI], ["Tom Baker"])
    assert printed() == before
    lab.edit({"Li Wei": {"Name": "Wei", "Text": ""}})
    lab.drop([TOM, LI])
    assert [card[:3] for card in lab.cards()] == [("The Boss", "PI", ""), ("Wei", "Postdoc", "")]


def test_a_proposal_follows_the_choices_and_writes_nothing(lab):
    lab.drop([TOM, LI])
    sources, before = lab.sources([TOM, LI, BEN, KATE], ["IMG_1"]), files_in(lab.folder)
    choices = Choices({}, {"row 3": "IMG_1.svg"}, {"row 4": False}, {"row 5": "Kat"})
    people = propose(open_deck(lab.deck).deck, sources, choices).people
    assert [(one.name, one.status, one.photo and one.photo.name) for one in people] == [
        ("Tom Baker", "unchanged", None),
        ("Li Wei", "changed", "IMG_1.svg"),
        ("Ben Cohen", "left-out", None),
        ("Kat", "new", None),
    ]
    assert files_in(lab.folder) == before


def test_what_is_hidden_stays_out_of_the_folder(lab):
    book = openpyxl.Workbook()
    for row in (["Name", "Joke", "Quote"], ["Ana", "Secret", "Public"], ["Hidden Person", "Secret", "Secret"]):
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = book.active.row_dimensions[3].hidden = True
    book.save(lab.folder / "form.xlsx")
    result = lab.drop((), ["Hidden Person"], "--list", lab.folder / "form.xlsx")
    assert lab.cards() == [("Ana", "", "Public", "")] and "Row 3 is in a hidden row" in result.stdout
    assert b"secret" not in lab.everything() and b"hidden person" not in lab.everything()


def test_a_zip_gives_its_photos_and_nothing_else(lab, monkeypatch):
    with zipfile.ZipFile(packed := lab.folder / "photos.zip", "w") as archive:
        for name in ("Party/Ana.svg", "../../Ben.svg", "__MACOSX/Party/._Ana.svg", "Party/Ana.AAE", "Party/Ana.MOV"):
            archive.writestr(name, drawing(name))
    assert "Ana.AAE and Ana.MOV" in lab.drop((), (), "--photos", packed).stderr
    assert [card[0] for card in lab.cards()] == ["Ana", "Ben"] and len(list(lab.folder.parent.glob("Ben.svg"))) == 0
    monkeypatch.setattr(limits, "ZIP_FILES", 1)
    assert "more than the limit" in run("add", lab.deck, "--photos", packed).stderr
    assert "not a zip" in run("add", lab.deck, "--photos", lab.card_list).stderr
