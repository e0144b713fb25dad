"""Editing cards through a running preview: what lands in the user's files, and what is refused."""

import os
import sys
import tomllib
from io import BytesIO

import openpyxl
import pytest

from deckgen.edit.change import SHIPPED_DECKS
from tests.helpers import DECKS, ROOT
from tests.portraits import headshot, needs_models
from tests.preview.client import GAME, LISTED, QUIZ, photo, save, text_of


def test_a_decks_own_colour_and_a_tested_field_can_be_set(preview):
    layout = "based_on: general\nparts: {stud: {only_if: {race: Elf}}}"
    deck = 'title: T\nlayout: own.yaml\ncolours: {boss: "#ca422d"}\ncards: [{name: A, race: Orc}]\n'
    client = preview(deck, {"own.yaml": layout})
    client.set(0, "colour", "boss")
    client.set(0, "race", "Elf")
    assert "{name: A, race: Elf, colour: boss}" in text_of(client.deck)


def test_a_card_in_the_deck_file(preview):
    client = preview(GAME)
    client.set(2, "name", "Zoë #1")
    client.set(2, "colour", "#ff8800")
    client.set(0, "text", "{reminder} Ptooey.")
    expected = GAME.replace("Ada Example", '"Zoë #1"').replace("count: 6}", 'count: 6, text: "{reminder} Ptooey."}')
    assert text_of(client.deck) == expected + '    colour: "#ff8800"\n'
    assert client.names()[2] == "Zoë #1"


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.csv", "Full name;Note\nAna;x\nBo;y\n", "Full name;Note;Text\nAna;x;\nCy;y;'=1\nNew card;;\n"),
        ("a.tsv", "name\tid\nAna\t1\nBo\t2\n", "name\tid\ttext\nAna\t1\t\nCy\t2\t'=1\nNew card\t\t\n"),
        ("a.yaml", "- title: Ana\n- title: Bo # x\n", "- title: Ana\n- title: Cy # x\n  text: =1\n- title: New card\n"),
        ("a.yml", "us: [{name: Ana}, {name: Bo}]", "us: [{name: Ana}, {name: Cy, text: =1}, {name: New card}]"),
    ],
)
def test_a_card_in_a_list(preview, name, before, after):
    client = preview(LISTED.format(name), {name: before})
    client.set(1, "name", "Cy")
    client.set(1, "text", "=1")
    assert client.post("/cards/add").json["card"] == 2
    assert text_of(client.deck.with_name(name)) == after
    assert client.card("Cy")["fields"]["text"] == "=1"
    client.remove(0)
    assert client.names() == ["Cy", "New card"]

    for _ in range(4):
        client.post("/undo")
    assert text_of(client.deck.with_name(name)) == before
    assert text_of(client.deck) == LISTED.format(name)


def test_a_new_character_takes_its_kind_from_its_list(preview):
    client = preview(GAME + "  - {spreadsheet: team.csv, kind: character}\n", {"team.csv": "Name\nBo\n"})
    client.post("/cards/add")
    client.post("/cards/add")
    assert text_of(client.deck.with_name("team.csv")) == "Name\nBo\nNew character\nNew character 2\n"


@pytest.mark.parametrize(
    ("field", "text", "complaint"),
    [
        ("name", " ", "this character has no name"),
        ("colour", "gren", 'no colour called "gren"'),
        ("focus", "left", "not a point to focus on"),
        ("text", "bell\a", "invisible character"),
        ("text", "x" * 10_001, "characters long"),
        ("picture", "../private.jpg", "cannot be changed here"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_values_are_not_saved(preview, field, text, complaint):
    client = preview(GAME)
    assert complaint in client.set(2, field, text).refusal["message"]
    assert text_of(client.deck) == GAME


def test_an_edit_that_would_turn_a_row_into_a_note_is_not_saved(preview):
    client = preview(LISTED.format("a.csv"), {"a.csv": "Name,Count\nAna,1\nBo,2\n"})
    assert client.set(1, "name", "Total").refusal["code"] == "cannot-edit"


def test_a_list_with_no_header_gains_no_column(preview):
    deck = LISTED.format("a.csv") + "    header: no\n    columns: {name: 2}\n"
    client = preview(deck, {"a.csv": "x,Ana\n"})
    assert "columns:" in client.set(0, "text", "Hello").refusal["hint"]
    client.set(0, "name", "Bo")
    assert text_of(client.deck.with_name("a.csv")) == "x,Bo\n"


def test_workbook_rows_are_read_only_and_say_why(preview):
    book = openpyxl.Workbook()
    book.active.append(["Name"])
    book.active.append(["Ana"])
    book.create_sheet("Notes")
    book.save(saved := BytesIO())
    client = preview(LISTED.format("team.xlsx"), {"team.xlsx": saved.getvalue()})
    assert client.card("Ana")["where"] == "team.xlsx, sheet “Sheet”, row 2"
    assert "Excel" in client.card("Ana")["read_only"]["hint"]
    for answer in (client.set(0, "name", "Bo"), client.remove(0), client.drop(0, "a.jpg", photo())):
        assert answer.refusal["code"] == "workbook"
    client.post("/cards/add")
    assert text_of(client.deck).endswith("  - name: New card\n")
    assert client.deck.with_name("team.xlsx").read_bytes() == saved.getvalue()


def test_inherited_cards_are_edited_where_they_are_written(preview):
    client = preview("based_on: old/base.yaml\n", {"old/base.yaml": QUIZ})
    client.drop(0, "one.jpg", photo())
    assert "text: First, picture: ../photos/one.jpg," in text_of(client.deck.parent / "old/base.yaml")


def test_decks_that_ship_with_deckgen_are_never_written_to(preview):
    shipped = (DECKS / "lab2024.yaml").read_bytes()
    client = preview("based_on: lab2024\n")
    assert "deckgen new" in client.state()["deck"]["cards"][6]["read_only"]["hint"]
    # Asked only once the page shows them locked, so that a fault here cannot spoil the repository's deck.
    for answer in (client.set(6, "name", "Bo"), client.post("/cards/add"), client.remove(6)):
        assert answer.refusal["code"] == "bundled"
    assert (DECKS / "lab2024.yaml").read_bytes() == shipped


def test_every_packaged_deck_is_protected():
    packaged = tomllib.loads(text_of(ROOT / "pyproject.toml"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert {f"decks/{name}" for name in SHIPPED_DECKS} == {one for one in packaged["only-include"] if "decks/" in one}


def test_a_file_that_changed_meanwhile_is_not_overwritten(preview):
    client = preview(QUIZ)
    one, two = (f"/cards/{card['key']}/field" for card in client.state()["deck"]["cards"])
    save(client.deck, theirs := "title: Quiz\ncards:\n  - {name: Two, text: Theirs}\n")
    assert client.post(one, {"field": "name", "text": "Mine", "base": "One"}).refusal["code"] == "card-gone"
    (held,) = client.post(two, {"field": "text", "text": "Mine", "base": "Second"}).json["state"]["lost"]
    assert (held["mine"], held["theirs"]) == ("Mine", "Theirs")
    assert text_of(client.deck) == theirs
    client.post(two, {"field": "name", "text": "Mine", "base": "Two"})
    assert text_of(client.deck) == theirs.replace("Two", "Mine")


def test_undo_keeps_later_changes_too(preview):
    client = preview(QUIZ)
    client.set(0, "name", "Mine")
    save(client.deck, text_of(client.deck) + "# theirs\n")
    client.post("/undo")
    assert text_of(client.deck) == QUIZ + "# theirs\n"


def test_typing_in_one_box_is_undone_at_once(preview):
    client = preview(QUIZ)
    for typed in ("A", "An", "Ana"):
        client.set(0, "name", typed, undo_group="one")
    assert client.post("/undo").json["undone"] == "the change to the name of One"
    assert text_of(client.deck) == QUIZ
    assert client.post("/undo").refusal["code"] == "nothing-to-undo"


def test_a_failed_save_leaves_the_folder_as_it_was(preview, monkeypatch):
    def locked(*paths):
        raise PermissionError(13, "Permission denied")

    client = preview(QUIZ)
    monkeypatch.setattr(os, "replace", locked)
    assert "Excel" in client.drop(0, "a.jpg", photo()).refusal["hint"]
    assert os.listdir(client.deck.parent) == ["deck.yaml"]
    assert text_of(client.deck) == QUIZ


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are Unix's")
def test_links_and_permissions_survive(preview, tmp_path):
    (real := tmp_path / "real.csv").write_bytes(b"Name\nAna\n")
    real.chmod(0o664)
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab" / "a.csv").symlink_to(real)
    preview(LISTED.format("a.csv")).set(0, "name", "Bo")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"Name\nBo\n", 0o664)


def test_photos_get_safe_names_and_never_overwrite(preview):
    client = preview(QUIZ, {"photos/Zoe.JPG": b"precious"})
    for name, content, saved_as in [
        ("Zoë.jpeg", photo(), "zoe-2.jpg"),
        ("Zoë.jpeg", photo("green"), "zoe-3.jpg"),
        ("Zoë.jpeg", photo(), "zoe-2.jpg"),
        ("../..\\deck.yaml", photo(kind="PNG"), "deck.png"),
        ("CON.jpg", photo(), "photo-con.jpg"),
        ("李.webp", photo(kind="WEBP"), "photo.webp"),
    ]:
        client.drop(0, name, content)
        assert client.card("One")["fields"]["picture"] == f"photos/{saved_as}"
        assert (client.deck.parent / "photos" / saved_as).read_bytes() == content
    assert (client.deck.parent / "photos/Zoe.JPG").read_bytes() == b"precious"


def test_a_new_photo_does_not_keep_the_old_crop(preview):
    client = preview(QUIZ.replace("First", "First, picture: a.jpg, focus: 50% 100%"), {"a.jpg": photo()})
    crop = client.card("One")["crop"]
    assert crop["top"] + crop["height"] == pytest.approx(1)
    (problem,) = client.drop(0, "b.jpg", photo("green")).json["problems"]
    crop = client.card("One")["crop"]
    assert problem["code"] == "no-face" and (crop["top"], crop["height"]) == pytest.approx((0.037, 0.75), abs=0.002)
    client.set(0, "focus", "50% 100%")
    assert client.card("One")["crop"]["top"] > 0.1


@needs_models
def test_a_dropped_photo_is_cut_out_and_can_be_put_back(preview, tmp_path, models):
    client = preview(GAME)
    assert client.drop(2, "ada.jpg", headshot(tmp_path / "snaps/ada.jpg").read_bytes()).json["problems"] == []
    lifted = client.card("Ada Example")
    assert lifted["crop"]["treatment"] == "yes" and "    cutout: yes\n" in client.deck.read_text("utf-8")
    client.set(2, "cutout", "no")
    framed = client.card("Ada Example")
    assert framed["crop"]["treatment"] == "no" and framed["front"] != lifted["front"]


def test_only_whole_pictures_are_accepted(preview):
    client = preview(QUIZ)
    for content in (b"", b"hello", b"<html><p>hello</p></html>", photo()[:2000]):
        assert client.drop(0, "a.jpg", content).refusal["code"] == "bad-picture"
    assert os.listdir(client.deck.parent) == ["deck.yaml"]


def test_cards_from_for_each_are_locked_and_say_why(preview):
    deck = QUIZ + "  - {for_each: {suit: [Hearts, Spades]}, name: $suit}\n"
    client = preview(deck)
    assert '"for_each" at line 5 of deck.yaml' in client.card("Hearts")["read_only"]["message"]
    for answer in (client.set(2, "name", "Bo"), client.remove(3), client.drop(2, "a.jpg", photo())):
        assert answer.refusal["code"] == "for-each"
    assert os.listdir(client.deck.parent) == ["deck.yaml"] and text_of(client.deck) == deck
    client.set(1, "name", "Bo")
    client.post("/cards/add")
    assert client.names() == ["One", "Bo", "Hearts", "Spades", "New card"]


def test_a_pdf_or_a_part_of_an_svg_is_not_framed_and_can_be_swapped(preview):
    icons = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle id="dot" cx="4" cy="4" r="3"/></svg>'
    deck = QUIZ.replace("First", "First, picture: art.pdf").replace("Second", 'Second, picture: "icons.svg#dot"')
    client = preview(deck, {"art.pdf": photo(kind="PDF"), "icons.svg": icons})
    for index, card in enumerate(client.state()["deck"]["cards"]):
        assert card["crop"] is None and client.get(f"/faces/{card['front']}").status == 200
        assert client.post(f"{client.card_path(index)}/face", {"x": 0.5, "y": 0.5}).refusal["code"] == "no-photo"
    assert "damaged PDF" in client.drop(1, "Logo.pdf", photo(kind="PDF")[:300]).refusal["message"]
    assert client.drop(1, "Logo.pdf", photo("green", kind="PDF")).json["problems"] == []
    assert 'text: Second, picture: "photos/logo.pdf"}' in text_of(client.deck)
    client.post("/settings/logo/picture?name=lab.pdf", photo(kind="PDF"))
    assert client.state()["deck"]["settings"]["logo"] == "photos/lab.pdf"


def test_a_new_count_leaves_a_column_that_the_layout_prints_as_its_own_field(preview):
    layout = "parts:\n  amount: {text: $anzahl, left: 6mm, right: 6mm, top: 6mm, height: 20mm}\n"
    deck = "layout: own.yaml\n" + LISTED.format("list.csv")
    client = preview(deck, {"own.yaml": layout, "list.csv": "Name,Anzahl\nHolz,7\n"})
    assert client.set(0, "count", "2").status == client.set(0, "anzahl", "8").status == 200
    assert text_of(client.deck.with_name("list.csv")) == "Name,Anzahl,Count\nHolz,8,2\n"


def test_framing_a_photo_twice_in_a_rush_is_no_conflict_with_having_dropped_it(preview):
    client = preview(GAME)
    client.drop(2, "ada.jpg", photo())
    base = {"base": client.card("Ada Example")["crop"]["base"]}
    card = client.card_path(2)
    client.post(f"{card}/framing", base | {"field": "crop", "text": "10% 10% 50% 40%", "treatment": "round"})
    assert client.post(f"{card}/treatment", base | {"treatment": "no"}).json["state"]["lost"] == []
    assert "cutout: no" in text_of(client.deck)
