"""From an empty folder to the printer's files, in a real browser."""

import json
import re
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect

from deckgen.edit.vision import models as model_files
from tests.helpers import all_text, write
from tests.portraits import MODELS, files_in, headshot, needs_models, photo, rows_of, shares
from tests.preview import client
from tests.preview.browser import box, button, downloaded, drop, panel, settled, tile
from tests.preview.client import text_of

ANSWERS = b"""Timestamp,Your name,Your role,A fun fact
1/12/2026 10:00,Ana Ruiz,PI,Owns nine kettles
1/12/2026 10:05,Bo Lind,Postdoc,Hums
"""


def test_photos_and_a_form_become_an_order_and_then_a_reprint(start_page, open_page):
    page, faces = open_page(start_page), {name: client.photo(name, (1000, 1400)) for name in ("red", "green", "teal")}
    box(page, "Title").fill("Danger Deans")
    drop(page.locator("#well"), {"Ana Ruiz.jpg": faces["red"], "Bo Lind.jpg": faces["green"], "form.csv": ANSWERS})
    expect(box(page, "A fun fact")).to_have_value("text")
    button(page, "Use these people").click()
    expect(page.locator("#chosen")).to_contain_text("2 new")
    page.get_by_label("A lab", exact=True).check()
    button(page, "Make the deck").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Danger Deans")

    panel(page, "The deck")
    box(page, "Dedication").fill("For the freezer")
    button(page, "Add a group").click()
    box(page, "Group’s name").fill("PI")
    box(page, "Group’s colour").select_option("purple")
    tile(page, "Ana Ruiz").click()
    expect(box(page, "Colour")).to_have_value("purple")
    button(page, "Done").click()

    button(page, "Print and order").click()
    box(page, "Number of sets").fill("12")
    button(page, "Make the files").click()
    expect(page.get_by_role("list", name="What to send").get_by_role("link")).to_have_text(["danger-deans-press.pdf"])
    printed = all_text(downloaded(page, page.get_by_role("link", name="danger-deans-press.pdf")))
    assert "Ana Ruiz PI Owns nine kettles" in printed
    expect(box(page, "The order")).to_contain_text("Number of sets: 12")
    assert "For the freezer" in all_text("output/danger-deans/danger-deans-rulebook.pdf")
    button(page, "I have ordered this").click()
    expect(page.locator("#files-body")).to_contain_text("Recorded")
    button(page, "Close").click()

    drop(page.locator("main"), {"Cy Moss.jpg": faces["teal"]})
    expect(page.get_by_label("Take out 1 invented character")).to_be_checked()
    button(page, "Save to the deck").click()
    expect(page.locator(".proposal")).to_have_count(0)
    expect(tile(page, "Cy Moss")).to_be_visible()
    expect(page.locator("#subtitle")).to_contain_text("54 cards")
    button(page, "Print and order").click()
    button(page, "Make the files").click()  # by habit, which must lose nothing
    expect(page.locator("#reprint option")).to_have_text([re.compile("since the order"), re.compile("since the files")])
    button(page, "Reprint what has changed").click()
    reprint = downloaded(page, page.get_by_role("link", name="danger-deans-reprint-press.pdf"))
    assert all_text(reprint).startswith("Cy Moss") and "Ana" not in all_text(reprint)
    expect(page.locator("#files-body")).to_contain_text("out of the deck: The")
    expect(page.locator("#files-body")).to_contain_text('were made without "Cy Moss", and with "The')
    expect(page.locator("#files-body")).to_contain_text("only these:Cy Moss: 1 copy")

    page.reload()  # the order is often placed on another day
    button(page, "Print and order").click()
    expect(page.locator("#orders")).to_contain_text("for a reprint of 1 card")
    button(page, "I have ordered this").click()
    expect(page.locator("#reprint option").first).to_contain_text("a reprint of 1 card")
    button(page, "Reprint what has changed").click()
    expect(page.get_by_role("heading", name="There is nothing to reprint")).to_be_visible()
    page.locator("#reprint select").select_option(index=1)
    button(page, "Reprint what has changed").click()
    expect(page.locator("#files-body")).to_contain_text("only these:Cy Moss: 1 copy")


def test_photos_of_people_who_did_not_answer_the_form_can_still_get_cards(start_page, open_page):
    page = open_page(start_page)
    drop(page.locator("#well"), {"Ana Ruiz.jpg": client.photo(), "Di Vale.jpg": client.photo("teal"), "a.csv": ANSWERS})
    button(page, "Give a card to Di Vale.jpg").click()
    expect(box(page, "A card for Di Vale")).to_be_checked()
    button(page, "Use these people").click()
    expect(page.locator("#chosen")).to_contain_text("3 new")
    button(page, "Make the deck").click()
    expect(tile(page, "Di Vale")).to_be_visible()


def test_the_start_page_lists_decks_and_overwrites_nothing(start_page, open_page):
    write(Path("my-cards/deck.yaml"), client.QUIZ)
    write(Path("other.yaml"), "based_on: llama.yaml\ntitle: Other\n")
    write(Path("my-cards/layout.yaml"), "based_on: general\nparts: {}\n")
    before, page = files_in(Path()), open_page(start_page)
    expect(page.locator("#deck-list b")).to_have_text(["Other", "Quiz"])
    page.get_by_label("Just cards").check()
    drop(page.locator("#well"), {"notes.txt": b"no photo"})
    expect(page.get_by_role("alert")).to_contain_text("None of those files is a photo")
    button(page, "Cancel").click()
    button(page, "Make the deck").click()
    expect(tile(page, "First card")).to_be_visible()
    assert files_in(Path()).items() >= before.items() and Path("my-cards-2/deck.yaml").exists()
    page.get_by_role("link", name="All decks").click()
    page.get_by_role("link", name="Quiz").click()
    expect(tile(page, "Two")).to_be_visible()


def test_the_order_dialog_says_that_the_booklet_is_shortened_before_the_files_are_made(visit, prompt_checks):
    page, _ = visit("based_on: lab2024.yaml\nprint: {shop_extras: yes}\n")
    button(page, "Print and order").click()
    expect(page.get_by_role("dialog")).to_contain_text("rule booklet for the box has no room for")


def test_a_shop_that_takes_images_is_offered_exactly_those(visit, prompt_checks):
    page, _ = visit(client.QUIZ)
    button(page, "Print and order").click()
    box(page, "Print shop").select_option("thegamecrafter")
    box(page, "Box and rule booklet too").check()
    button(page, "Make the files").click()
    expect(page.get_by_role("list", name="What to send")).to_contain_text("images/fronts (2 images)")
    expect(page.get_by_role("list", name="What to send")).not_to_contain_text(".pdf")
    with zipfile.ZipFile(BytesIO(downloaded(page, page.get_by_role("link", name="Download what to send")))) as sent:
        order_file, proof, *images = sent.namelist()
        words = sent.read(order_file).decode()
    wanted = ["fronts/001-one", "fronts/002-two", "backs/001-back", "box/poker-tuck-box-36-cards"]
    assert proof.endswith("-proof.png") and images == [f"images/{name}.png" for name in wanted]
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Copy the order").click()
    expect(button(page, "Copied")).to_be_visible()
    order = page.evaluate("navigator.clipboard.readText()")
    assert order == words and "Poker Tuck Box (36 cards)" in order
    shown = " ".join(box(page, "The order").inner_text().split())
    assert shown == " ".join(re.sub(r"(?m)^ *(-|\d+\.) ", "", order).split())
    page.locator("#unlisted input").set_input_files(
        {"name": "x.json", "mimeType": "text/json", "buffer": json.dumps([]).encode()}
    )
    expect(page.locator("#files-body")).to_contain_text("x.json was not written by deckgen")


def test_a_special_card_and_a_logo_are_added_on_the_page(visit):
    page, deck = visit(client.GAME)
    button(page, "Add a special card").click()
    expect(box(page, "Name")).to_be_focused()
    page.keyboard.type("The Auditor")
    box(page, "Counts as").select_option("neutral")
    box(page, "Copies").fill("5")
    box(page, "Power").fill("Turn one more.")
    settled(page)
    button(page, "Done").click()
    panel(page, "The deck")
    logo = {"name": "Our Logo.png", "mimeType": "image/png", "buffer": client.photo(kind="PNG")}
    page.get_by_role("group", name="Logo").locator("input").set_input_files(logo)
    expect(page.get_by_role("group", name="Logo")).to_contain_text("our-logo.png")
    special = "kind: special\n    name: The Auditor\n    count: 5\n    counts_as: neutral\n    power: Turn one more.\n"
    assert special in text_of(deck) and "logo: photos/our-logo.png" in text_of(deck)


@needs_models
def test_a_face_in_a_group_is_chosen_with_a_click(visit, tmp_path, models):
    group = photo(tmp_path / "group.jpg", (500, 600, 1.5, 0), (1500, 600, 1.2, 0)).read_bytes()
    page, deck = visit(client.LISTED.format("a.csv") + "layout: character\n", {"a.csv": "Name\nAda\n"})
    drop(tile(page, "Ada"), {"group.jpg": group})
    expect(page.locator("#notices")).to_contain_text("2 faces")
    tile(page, "Ada").click()
    for number, middle in ((2, 0.75), (1, 0.25)):
        button(page, f"Choose face {number} from the left").click()
        box(page, "Zoom in").click(position={"x": 40, "y": 8})  # at once, while the choice is being saved
        expect(button(page, f"Choose face {3 - number} from the left")).to_be_visible()
        left, _, width, _ = shares(rows_of(deck.with_name("a.csv"))["Ada"]["Crop"])
        assert left + width / 2 == pytest.approx(middle, abs=0.04)
        box(page, "Cut out").check()
        settled(page)
        expect(page.locator("#editor-problems")).not_to_contain_text("background")
    assert [len(list(deck.with_name(folder).iterdir())) for folder in ("photos", "cutouts")] == [1, 2]


@needs_models
def test_the_models_button_says_what_it_gets_and_then_cuts_people_out(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_MODEL_DIR", str(tmp_path / "models"))
    monkeypatch.setattr(model_files, "_downloaded", lambda model: Path(MODELS, model.name).read_bytes())
    page, deck = visit(client.GAME)
    drop(tile(page, "Ada Example"), {"ada.jpg": headshot(tmp_path / "ada.jpg").read_bytes()})
    expect(page.locator("#notices")).to_contain_text("new photo")
    tile(page, "Ada Example").click()
    expect(page.locator(".models")).to_contain_text("1.3 MB, from Google's MediaPipe")
    button(page, "Get the models").click()
    expect(box(page, "Cut out")).to_be_checked()
    assert "cutout: yes" in text_of(deck) and len(list((deck.parent / "cutouts").iterdir())) == 1


@pytest.mark.parametrize("typed", ["", "Our own"])
def test_a_deck_in_another_language_gets_the_title_that_its_box_showed(start_page, open_page, typed):
    page = open_page(start_page)
    page.locator("[name=source][value=pairs]").check()
    english = box(page, "Title").input_value()
    if typed:
        box(page, "Title").fill(typed)
    page.locator("#language").select_option("de")
    shown = box(page, "Title").input_value()
    button(page, "Make the deck").click()
    expect(page.locator("#side")).to_be_visible()
    assert page.get_by_role("heading", level=1).inner_text() == shown == (typed or shown) != english
