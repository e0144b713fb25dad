"""The table that shows an import before it is written, in a real browser."""

import re
import zipfile
from io import BytesIO
from pathlib import Path

from playwright.sync_api import expect

import deckgen
from tests.portraits import files_in, photo, rows_of
from tests.preview import client
from tests.preview.browser import box, button, drop, tile

FORM = """\
Timestamp,Email Address,Your name,Mobile number (we will text you),Your joke,Do you consent to being on a card?,Photo
1/12/2026 10:00,katherine.jones@example.org,Kate Jones,07700 900123,Owns nine kettles,Yes,
1/12/2026 10:01,tom@example.org,Tom Hale,07700 900124,Hums,Yes,
1/12/2026 10:02,li@example.org,Li Wei,07700 900125,Never late,Yes,image.jpg
1/12/2026 10:03,ben@example.org,Ben Cohen,07700 900126,Knits,Yes,image.jpg
1/12/2026 10:04,sam@example.org,Sam Shy,07700 900127,No thanks,No,
"""
LATE = "2/12/2026 09:00,max@example.org,Max Weber,07700 900128,Came late,Yes,\n"
DECK = client.GAME.replace("  - {kind: character, name: Extra, count: 18}\n", "")


def small(colour):
    return client.photo(colour, (60, 90))


def zipped(files):
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def row(page, name):
    return page.get_by_role("listitem").filter(has=page.get_by_label(f"Name of {name}", exact=True))


def portrait(page, name, file=""):
    return page.get_by_role("button", name=f"Photo of {name}: {file}")


def test_a_form_and_a_zip_are_shown_and_mended_before_a_deck_is_made(start_page, open_page):
    page = open_page(start_page)
    photos = {"me and Tom - Katherine Jones.jpg": "red", "image.jpg": "teal", "image (1).jpg": "pink", "x1.jpg": "tan"}
    archive = zipped({f"uploads/{name}": small(colour) for name, colour in photos.items()} | {"IMG_1.MOV": b"film"})
    drop(page.locator("#well"), {"uploads.zip": archive, "form.csv": FORM.encode()})
    expect(box(page, "Your joke")).to_have_value("text")
    expect(box(page, "Mobile number (we will text you)")).to_have_value("")
    expect(row(page, "Sam Shy")).to_contain_text("Said no")
    expect(box(page, "A card for Sam Shy")).to_be_disabled()
    expect(portrait(page, "Kate Jones", "me and Tom")).to_be_visible()

    page.get_by_role("group", name="Who is in image (1).jpg?").get_by_role("button", name="Ben Cohen").click()
    expect(portrait(page, "Ben Cohen", "image (1).jpg")).to_be_visible()
    page.locator(".spare li", has_text="x1.jpg").locator("img").drag_to(row(page, "Li Wei"))
    portrait(page, "Li Wei", "x1.jpg").locator("img").drag_to(row(page, "Tom Hale"))
    expect(portrait(page, "Tom Hale", "x1.jpg")).to_be_visible()
    portrait(page, "Li Wei", "none").press("Enter")
    page.locator(".picker").get_by_role("button", name="image.jpg").press("Enter")
    expect(portrait(page, "Li Wei", "image.jpg")).to_be_focused()
    box(page, "Name of Tom Hale").fill("Tommy Hale")
    button(page, "Use these people").click()
    expect(page.locator("#chosen")).to_contain_text("4 new, 1 left out")
    assert not files_in(Path())

    page.get_by_label("A family").check()
    button(page, "Make the deck").click()
    expect(page.locator("#subtitle")).to_contain_text("Family")
    expect(page.locator("#subtitle")).to_contain_text("54 cards")
    rows = rows_of(next(Path().glob("*/characters.csv")))
    assert {name: (Path(own["Picture"]).name, own["Text"]) for name, own in rows.items()} == {
        "Kate Jones": ("me and Tom - Katherine Jones.jpg", "Owns nine kettles"),
        "Tommy Hale": ("x1.jpg", "Hums"),
        "Li Wei": ("image.jpg", "Never late"),
        "Ben Cohen": ("image (1).jpg", "Knits"),
    }
    written = b"".join(files_in(Path()).values())
    assert not any(secret in written for secret in (b"07700", b"Sam Shy", b"@example"))


def test_photos_dropped_before_the_start_page_has_loaded_are_taken(start_page, open_page):
    page, waiting = open_page(start_page), []
    page.route("**/decks", lambda route: waiting.append(route))
    with page.expect_request("**/decks"):
        page.reload()
    drop(page.locator("#well"), {"Ana Ruiz.jpg": small("red")})
    waiting[0].continue_()
    expect(row(page, "Ana Ruiz")).to_be_visible()


def test_a_second_export_changes_only_what_is_new_and_one_undo_takes_it_back(visit):
    page, deck = visit(DECK)
    before = files_in(deck.parent)
    drop(page.locator("main"), {"form.csv": FORM.encode()})
    expect(row(page, "Tom Hale")).to_contain_text("new")
    button(page, "Cancel").click()
    assert files_in(deck.parent) == before

    drop(page.locator("main"), {"form.csv": FORM.encode()})
    box(page, "A card for Ben Cohen").uncheck()
    button(page, "Save to the deck").click()
    expect(page.locator(".proposal")).to_have_count(0)
    expect(tile(page, "Tom Hale")).to_be_visible()
    client.save(deck, deck.read_text("utf-8").replace("Tom Hale", "Big Tom").replace("Never late", '""'))
    expect(tile(page, "Big Tom")).to_be_visible()
    edited = deck.read_bytes()

    later = FORM.replace("10:01", "11:01").replace("Tom Hale", "Thomas Hale") + LATE
    drop(page.locator("main"), {"form.csv": later.encode(), "selfie - Kate Jones.jpg": small("red")})
    expect(page.locator(".doubts strong")).to_have_text(re.compile('^"Big Tom" has a different answer'))
    expect(page.locator(".proposal header")).to_contain_text("1 new, 1 changed, 2 left out, 2 unchanged")
    button(page, "Save to the deck").click()
    expect(page.locator(".proposal")).to_have_count(0)
    expect(tile(page, "Max Weber")).to_be_visible()
    cards = {card.name: card for card in deckgen.check(deck).deck.cards if card.kind == "character"}
    assert list(cards) == ["Ada Example", "Kate Jones", "Big Tom", "Li Wei", "Max Weber"]
    assert cards["Kate Jones"].get("picture") and not cards["Li Wei"].get("text")
    button(page, "Undo").click()
    expect(tile(page, "Max Weber")).to_have_count(0)
    assert deck.read_bytes() == edited
    drop(page.locator("main"), {"form.csv": (FORM + LATE).encode()})
    expect(row(page, "Max Weber")).to_contain_text("new")


def test_a_doubtful_question_is_asked_and_doubts_about_photos_stay_listed(visit, tmp_path):
    page, _ = visit(DECK)
    form = b"Nimesi,Vitsi\nAino Koski,Juo kahvia aina\nEero Laine,On aina ajoissa\nIida Salo,Laulaa usein\n"
    pair = photo(tmp_path / "pair.jpg", (200, 250, 0.6, 0), (600, 250, 0.8, 0), size=(850, 600))
    drop(page.locator("main"), {"form.csv": form, "Iida Salo.jpg": pair.read_bytes()})
    asked = page.get_by_role("group", name="Which question gives the name?")
    expect(asked).to_be_visible()
    expect(button(page, "Save to the deck")).to_be_disabled()
    asked.get_by_role("button", name="Nimesi").click()
    expect(row(page, "Aino Koski")).to_be_visible()
    box(page, "Vitsi").select_option("text")
    expect(row(page, "Aino Koski")).to_contain_text("Juo kahvia aina")
    button(page, "Save to the deck").click()
    expect(page.locator(".proposal")).to_have_count(0)
    expect(tile(page, "Eero Laine")).to_be_visible()

    page.reload()
    expect(tile(page, "Iida Salo")).to_contain_text("has several faces")
    tile(page, "Aino Koski").click()
    expect(page.locator("#editor-problems")).to_contain_text("has no photo yet")
    button(page, "Print all 2 with no photo").click()
    expect(page.locator("#editor-problems")).not_to_contain_text("has no photo yet")
    expect(page.locator("#problems")).not_to_contain_text("has no photo yet")


def test_newcomers_replace_invented_characters_within_the_same_undo(start_page, open_page):
    page = open_page(start_page)
    button(page, "Make the deck").click()
    expect(tile(page, "Reviewer Two")).to_be_visible()
    rows = next(Path().glob("*/characters.csv"))
    before = rows.read_bytes()
    drop(page.locator("main"), {"form.csv": FORM.encode()})
    expect(page.get_by_label("Take out 4 invented characters")).to_be_checked()
    button(page, "Save to the deck").click()
    expect(page.locator(".proposal")).to_have_count(0)
    expect(tile(page, "Kate Jones")).to_be_visible()
    assert len(rows_of(rows)) == 24
    button(page, "Undo").click()
    expect(tile(page, "Kate Jones")).to_have_count(0)
    assert rows.read_bytes() == before
