"""`deckgen add` changes only what it must."""

from contextlib import closing
from io import BytesIO

import openpyxl
from PIL import Image

import deckgen
from deckgen.edit.starter.matching import propose
from deckgen.edit.starter.new_deck import Style, new_deck
from deckgen.edit.starter.proposal import Choices
from deckgen.preview.inbox import Inbox
from deckgen.preview.routes.starting import free_folder
from tests.helpers import DECKS, run, write
from tests.portraits import files_in, headshot, photo, rows_of


def cards_of(deck):
    return {card.name: card.fields for card in deckgen.load(deck).cards}


def test_people_are_added_once_and_the_rest_stays(tmp_path):
    headshot(tmp_path / "first/Ana.jpg")
    run("new", tmp_path / "lab", "--photos", tmp_path / "first", "--title", 'Our "lab": #1')
    deck, before = tmp_path / "lab/deck.yaml", files_in(tmp_path / "lab")
    assert deckgen.load(deck).title == 'Our "lab": #1'
    photo(tmp_path / "second/Ana.jpg", (900, 700, 2, 0))
    photo(tmp_path / "second/IMG_7 - Ben Adler.jpg", (500, 700, 1.5, 0))
    listed = write(tmp_path / "form.csv", "Your name,Your role\nana,PI\nBen Adler,Student\nChi,\n")
    command = "add", deck, "--photos", tmp_path / "second", "--list", listed
    result = run(*command)
    assert "Added 2 cards; the deck has 56" in result.stdout and result.stdout.endswith("No photo for:\n  Chi\n")
    assert "keeps its photo" in result.stderr

    after, rows = files_in(tmp_path / "lab"), rows_of(tmp_path / "lab/characters.csv")
    assert {name for name in after if after[name] != before.get(name)} == {
        "characters.csv",
        "deck.people.json",
        "photos/IMG_7 - Ben Adler.jpg",
    }
    lines = after["characters.csv"].replace(b"Ana,PI,", b"Ana,,").splitlines()
    assert all(map(bytes.startswith, lines, before["characters.csv"].splitlines()))  # a column was added
    assert [rows[name]["Colour"] for name in ("Ben Adler", "Chi")] == ["green", "yellow"] and rows["Ben Adler"]["Crop"]
    assert "Added no cards" in run(*command).stdout and files_in(tmp_path / "lab") == after


def test_photos_with_no_crop_are_framed_in_yaml_and_colours_do_not_shift(tmp_path):
    photo(tmp_path / "lab/pair.jpg", (400, 700, 1.1, 0), (1300, 700, 1.6, 0))
    headshot(tmp_path / "new/Pair.JPG")
    text = """
        based_on: lab2024.yaml
        cards:   # ours
          - {kind: llama, count: 6}
          - kind: character
            name: Ana   # the one on the left
            picture: pair.jpg
            focus: 20% 45%
          - {kind: character, name: Ben, picture: pair.jpg, crop: 1% 2% 30% 40%}
    """
    deck = write(tmp_path / "lab/deck.yaml", text)
    before = cards_of(deck)
    assert run("add", deck, "--photos", tmp_path / "new").exit_code == 0
    after = cards_of(deck)
    assert all(after[name].items() >= before[name].items() for name in before) and after["Ben"] == before["Ben"]
    assert float(after["Ana"]["crop"].split("%")[0]) < 20 and after["Pair"]["colour"] == "orange"
    assert "# the one on the left" in deck.read_text("utf-8") and "# ours" in deck.read_text("utf-8")


def test_a_workbook_is_left_alone(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Picture"], ["Ana", headshot(tmp_path / "ana.jpg").name]):
        book.active.append(row)
    book.save(tmp_path / "team.xlsx")
    saved, deck = (
        (tmp_path / "team.xlsx").read_bytes(),
        write(tmp_path / "d.yaml", "title: T\ncards:\n  - spreadsheet: team.xlsx\n"),
    )
    result = run("add", deck, "--list", write(tmp_path / "more.csv", "Name\nBen\n"))
    assert "was not framed" in result.stderr and list(cards_of(deck)) == ["Ana", "Ben"]
    assert (tmp_path / "team.xlsx").read_bytes() == saved


def test_a_chosen_colour_is_kept_beside_cards_that_cannot_be_changed(tmp_path):
    text = "based_on: lab2024.yaml\ncards: [{for_each: {name: [Ana, Ben]}, kind: character}]\n"
    deck = write(tmp_path / "d.yaml", text)
    run("add", deck, "--list", write(tmp_path / "more.csv", "Name,Colour\nChi,green\nDee,\n"))
    assert cards_of(deck)["Chi"]["colour"] == "green"


def test_whole_card_artwork_is_not_framed(tmp_path):
    headshot(tmp_path / "art.jpg")
    deck = write(tmp_path / "d.yaml", "title: T\nlayout: full-picture\ncards: [{picture: art.jpg}]\n")
    before = files_in(tmp_path)
    assert run("add", deck).exit_code == 0 and files_in(tmp_path) == before


def test_a_pdf_is_not_framed(tmp_path):
    Image.new("RGB", (90, 60), "red").save(tmp_path / "art.pdf")
    result = run("add", write(tmp_path / "d.yaml", "title: T\ncards: [{name: A, picture: art.pdf}]\n"))
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_refusal_leaves_every_file_as_it_was(tmp_path):
    headshot(tmp_path / "new/Łukasz.jpg")
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab/team.csv").write_bytes("Name\nZoë\n".encode("cp1252"))
    old = write(tmp_path / "lab/d.yaml", "title: T\ncards: [{spreadsheet: team.csv, encoding: windows-1252}]\n")
    borrowed = write(tmp_path / "lab/e.yaml", "based_on: lab2024.yaml\n")
    before, shipped = files_in(tmp_path), (DECKS / "lab2024.yaml").read_bytes()
    for deck, said in ((old, "UTF-8"), (borrowed, "deckgen new")):
        result = run("add", deck, "--photos", tmp_path / "new")
        assert result.exit_code == 1 and said in result.stderr
    assert files_in(tmp_path) == before and (DECKS / "lab2024.yaml").read_bytes() == shipped


def test_copies_get_names_that_windows_allows(tmp_path):
    inbox = Inbox()
    for name in ("Con.jpg", "Who?.jpg"):
        inbox.put("a", name, BytesIO(headshot(tmp_path / "snap.jpg").read_bytes()))
    with closing(inbox), inbox.sources("a") as sources:
        made = new_deck(free_folder(tmp_path, "COM1"), "blank", propose(None, sources, Choices()), Style())
    assert made.deck.parent.name == "com1-2"
    assert {name: card["picture"] for name, card in cards_of(made.deck).items()} == {
        "Con": "photos/Con_.jpg",
        "Who": "photos/Who_.jpg",
    }


def test_people_go_after_a_for_each_whose_cards_are_left_alone(tmp_path):
    headshot(tmp_path / "Ana.jpg")
    text = """
        based_on: lab2024.yaml
        cards:
          - {kind: llama, count: 6}
          - {for_each: {name: [Ana, Ben]}, kind: character, picture: Ana.jpg}
    """
    deck = write(tmp_path / "d.yaml", text)
    before = cards_of(deck)
    result = run("add", deck, "--list", write(tmp_path / "more.csv", "Name,Role\nBen,PI\nChi,Student\n"))
    assert '"Ana" is made by "for_each", which deckgen may not change, so its photo was not framed' in result.stderr
    assert '"Ben" is made by "for_each", which deckgen may not change, so its new answers' in result.stderr
    after = cards_of(deck)
    assert after.pop("Chi")["role"] == "Student" and after == before


def test_a_newcomer_in_no_group_gets_no_groups_colour(tmp_path):
    run("new", tmp_path / "lab")
    deck = tmp_path / "lab/deck.yaml"
    deck.write_text(deck.read_text("utf-8") + "groups: {Pilot: purple}\n", "utf-8")
    run("add", deck, "--list", write(tmp_path / "form.csv", "Your name,Your role\nAna,Pilot\nBen,Cook\n"))
    cards = cards_of(deck)
    assert cards["Ana"]["colour"] == "purple" != cards["Ben"]["colour"]
