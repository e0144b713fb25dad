"""The page does one thing for one gesture, and what it says is so."""

import re

from playwright.sync_api import expect

from tests.helpers import run
from tests.preview.browser import box, button, drop, panel, tile
from tests.preview.client import GAME, QUIZ, photo, text_of

JOKE = "She once froze a whole building, and denies it. " * 12


def test_a_double_click_never_lands_on_what_its_first_click_brought_up(visit):
    page, deck = visit(QUIZ)
    tile(page, "One").click()
    spot = button(page, "Remove card").bounding_box()
    page.keyboard.press("Escape")
    tile(page, "One").click()
    page.mouse.move(spot["x"] + 9, spot["y"] + 9)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    box(page, "Name").dblclick(position={"x": 20, "y": 15})
    page.keyboard.type("Uno")
    expect(page.locator("#editor-title")).to_have_text("Uno")
    assert text_of(deck) == QUIZ.replace("One", "Uno")

    button(page, "Remove card").dblclick()
    expect(page.locator(".tile .name")).to_have_text(["Two"])
    expect(page.locator("dialog[open]")).to_have_count(0)
    button(page, "Undo").click()
    expect(page.locator(".tile .name")).to_have_text(["Uno", "Two"])


def test_a_logo_dropped_on_its_control_is_the_logo_and_search_ignores_strokes(visit):
    page, deck = visit(QUIZ.replace("Two", "Ewa Łęcka"))
    panel(page, "The deck")
    drop(page.get_by_role("group", name="Logo"), {"logo.jpg": photo()})
    expect(page.get_by_role("group", name="Logo")).to_contain_text("logo.jpg")
    assert "logo: " in text_of(deck)
    expect(page.locator(".tile")).to_have_count(2)
    page.get_by_label("Find a card").fill("lecka")
    expect(page.locator(".tile .name")).to_have_text(["Ewa Łęcka"])


def test_the_room_left_is_true_and_the_photo_controls_stay_in_view(visit):
    page, _ = visit(QUIZ.replace("First", "First, picture: a.jpg"), {"a.jpg": photo(size=(90, 150))})
    page.set_viewport_size({"width": 1366, "height": 650})
    tile(page, "One").click()
    room, problems = page.locator("[data-name=text] .room"), page.locator("#editor-problems")
    expect(room).to_contain_text("Room for about")
    box(page, "Text").fill(JOKE * 3)
    expect(problems).to_contain_text("Shorten it")
    expect(room).to_contain_text("too many")
    for control in (button(page, "Choose a photo…"), box(page, "Zoom in"), box(page, "Brightness")):
        expect(control).to_be_in_viewport(ratio=1)
    most = int(re.search(r"about (\d+) characters", problems.inner_text())[1])
    box(page, "Text").fill((JOKE * 3)[:most])
    expect(problems).not_to_contain_text("does not fit")
    expect(room).to_have_text(re.compile(r"Room for about \d more"))


def test_an_error_mended_in_the_order_dialog_goes_and_the_focus_stays(visit):
    page, _ = visit(QUIZ.replace("Two", "IMG_0042"))
    button(page, "Print and order").click()
    button(page, "Make the files").click()
    button(page, "Print it as it is").click()
    expect(page.locator("#files-body")).to_have_text("The deck has changed: try again")
    expect(page.locator("#files-body:focus-within")).to_be_visible()


def test_an_image_shops_box_and_booklet_are_shown(preview):
    client = preview(GAME + "print: {shop: thegamecrafter, shop_extras: yes}\n")
    documents = {one["name"]: one for one in client.get("/documents/press").json}
    assert list(documents) == ["images/fronts", "images/backs", "images/booklet", "images/box"]
    assert client.get(f"/documents/press/{documents['images/box']['key']}/0?width=90").content[1:4] == b"PNG"


def test_no_sets_typed_just_before_making_the_files_makes_none(visit):
    page, deck = visit(QUIZ)
    button(page, "Print and order").click()
    box(page, "Number of sets").fill("0")
    button(page, "Make the files").click()
    expect(page.locator("#files-body")).to_contain_text("Nothing was made")
    expect(page.locator("#verdict")).to_have_text("Not all saved")
    assert not (deck.parent.parent / "output").exists()


def test_the_rules_panel_check_and_the_playtest_follow_a_renamed_steve(visit):
    page, deck = visit(GAME + "  - {kind: safety-steve, count: 4}\n")
    tile(page, "Safety Steve").click()
    box(page, "Name").fill("Gudrun")
    page.keyboard.press("Escape")
    expect(page.get_by_role("switch", name="Gudrun")).to_be_visible()
    expect(page.locator("#game")).not_to_contain_text("Steve")
    page.get_by_role("switch", name="Gudrun").check()
    expect(button(page, "Undo")).to_have_attribute("title", "Undo switching Gudrun on")
    for result in (run("check", deck), run("playtest", deck, "--games", "5")):
        assert "Gudrun" in result.output and "Steve" not in result.output


def test_an_edit_that_changes_a_second_value_says_so(visit):
    page, _ = visit(GAME + "    colour: red\ngroups: {Lab: purple}\n")
    box(page, "Fewest players").fill("5")
    page.keyboard.press("Enter")
    expect(notice := page.locator("#notices")).to_have_text("That also changed “Most players”.")
    tile(page, "Ada Example").click()
    box(page, "Group").select_option("Lab")
    expect(notice).to_contain_text('That also changed the colour of "Ada Example"')


def test_the_last_files_cannot_be_recorded_as_ordered_while_others_are_being_made(visit):
    page, _ = visit(QUIZ)
    button(page, "Print and order").click()
    button(page, "Make the files").click()
    expect(ordered := page.get_by_role("button", name="I have ordered this")).to_be_visible()
    page.reload()
    button(page, "Print and order").click()
    expect(ordered).to_be_visible()
    page.route("**/build", lambda route: None)
    button(page, "Make the files").click()
    expect(ordered).to_have_count(0)
