"""The page, in a real browser."""

import re

import pypdfium2
from playwright.sync_api import expect

from tests.preview.browser import after_new_picture, box, button, downloaded, drop, panel, settled, tile
from tests.preview.client import GAME, LISTED, QUIZ, photo, save, text_of

# The choices that are wider than their menu.
CLIPPED_MENUS = """() => [...document.querySelectorAll("select")].flatMap((menu) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.font = getComputedStyle(menu).font;
    const texts = menu.checkVisibility() ? [...menu.options].map((one) => one.text) : [];
    return texts.filter((text) => pen.measureText(text).width > menu.clientWidth - 35);
})"""


def test_a_name_typed_on_the_page_reaches_the_downloaded_pdf(visit):
    page, deck = visit(GAME)
    tile(page, "Ada Example").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("Bea Sample")
    page.keyboard.press("Escape")
    expect(tile(page, "Bea Sample")).to_be_focused()
    assert text_of(deck) == GAME.replace("Ada Example", "Bea Sample")

    button(page, "Print and order").click()
    button(page, "Make the files").click()
    with pypdfium2.PdfDocument(downloaded(page, page.get_by_role("link", name="lab-press.pdf"))) as pdf:
        printed = pdf[len(pdf) - 2].get_textpage().get_text_bounded()
    assert "Bea Sample" in printed and "Ada" not in printed

    save(deck, GAME)
    expect(page.get_by_text("The deck or its settings have changed")).to_be_visible()
    expect(page.get_by_role("link", name="lab-press.pdf")).to_have_count(0)


def test_a_dropped_photo_is_cropped_by_mouse_and_by_keyboard(visit):
    page, deck = visit(GAME)
    card, content = tile(page, "Ada Example"), photo(size=(700, 2000))
    assert after_new_picture(card.locator("img"), lambda: drop(card, {"Ada.JPG": content})) == "red"
    assert (deck.parent / "photos/ada.jpg").read_bytes() == content
    assert text_of(deck) == GAME + "    picture: photos/ada.jpg\n    crop: 0% 8.4% 100% 43.8%\n    cutout: round\n"
    expect(page.locator("#notices")).to_contain_text("No face was found")

    card.click()
    frame, large = page.get_by_role("slider", name="Crop"), page.locator("#editor-face img")
    after_new_picture(large, lambda: page.get_by_label("Zoom in").fill("40"))
    assert "crop: 34.9% 23.7% 30.2% 13.2%" in text_of(deck)

    def drag_down():
        frame.hover()
        box = frame.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"], box["y"] + 200, steps=3)
        page.mouse.up()

    assert after_new_picture(large, drag_down) == "blue"
    assert re.search(r"crop: [\d.]+% 86.8% 30.2%", text_of(deck))
    assert after_new_picture(large, lambda: frame.press("Home")) == "red"
    assert re.search(r"crop: [\d.]+% 0% 30.2%", text_of(deck))


def test_switching_a_wrinkle_changes_the_deal_and_can_be_undone(visit):
    page, deck = visit(GAME.replace("  - {kind: llama", "  - {kind: camel, count: 4}\n  - {kind: llama"))
    before, deal = text_of(deck), page.get_by_role("table")
    page.get_by_role("switch", name="Camels").check()
    expect(deal).to_contain_text(re.compile("Each gets [^:]*1 camel"))
    assert "  - camel\n" in text_of(deck)

    page.get_by_label("Most players").fill("7")
    page.keyboard.press("Tab")
    expect(page.locator(".findings .error").first).to_be_visible()
    expect(page.locator("#verdict")).to_contain_text("error")

    button(page, "Undo").click()
    expect(page.get_by_label("Most players")).to_have_value("4")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.get_by_role("switch", name="Camels")).not_to_be_checked()
    expect(page.get_by_label("Most players")).to_have_value("4")
    assert text_of(deck) == before


def test_breaking_and_mending_the_file(visit):
    page, deck = visit(QUIZ)
    expect(tile(page, "Two")).to_be_visible()
    save(deck, QUIZ.replace("Second}", "Second"))
    expect(page.get_by_role("alert")).to_contain_text("deck.yaml, line 4")
    expect(tile(page, "Two")).to_be_visible()

    save(deck, QUIZ.replace("Two", "Mended").replace("First", "First, picture: gone.jpg"))
    expect(tile(page, "Mended")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(tile(page, "One, 1 error")).to_contain_text('cannot find "gone.jpg"')


def test_the_editor_stays_on_its_card_among_namesakes(visit):
    page, deck = visit(QUIZ.replace("Two", "One"))
    tile(page, "One").first.click()
    page.get_by_label("Name", exact=True).fill("Uno")
    expect(page.locator("#editor-title")).to_have_text("Uno")
    page.get_by_label("Text", exact=True).fill("Primo")
    button(page, "Next card").click()
    expect(page.get_by_label("Text", exact=True)).to_have_value("Second")
    button(page, "Remove card").click()
    expect(tile(page, "One")).to_have_count(0)

    button(page, "Add a card").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("New card")
    assert text_of(deck) == "title: Quiz\ncards:\n  - {name: Uno, text: Primo}\n  - {name: New card}\n"


def test_text_is_shown_as_text_and_fits_a_narrow_window(visit):
    markup = "<img src=x id=planted><b>" + "w" * 40
    page, _ = visit(f"title: {markup}\ncards:\n  - name: {markup}\n    picture: <b id=planted>.jpg\n")
    page.set_viewport_size({"width": 340, "height": 700})
    expect(page.get_by_role("heading", level=1)).to_have_text(markup)
    tile(page, markup).click()
    expect(page.locator("#editor-problems")).to_contain_text("<b id=planted>.jpg")
    expect(page.locator("#planted")).to_have_count(0)
    assert page.evaluate("[document.documentElement, editor].every(box => box.scrollWidth <= box.clientWidth)")


def test_a_big_deck_is_paged_and_search_ignores_accents_markup_and_file_paths(visit):
    cards = "  - {name: Zoë, text: Loves **strong** tea}\n  - {name: Bo, picture: photos/zebra.jpg}\n"
    rows = "Name\n" + "".join(f"Question {n}\n" for n in range(3, 301))
    page, _ = visit(LISTED.format("a.csv") + cards, {"a.csv": rows, "photos/zebra.jpg": photo()})
    expect(page.get_by_text("1 to 120 of 300 cards")).to_be_visible()
    page.get_by_label("Find a card").fill("question 299")
    expect(page.locator(".tile")).to_have_text(["Question 299"])
    for words, found in (("zoe", ["Zoë"]), ("loves strong tea", ["Zoë"]), ("zebra", []), ("BO", ["Bo"])):
        page.get_by_label("Find a card").fill(words)
        expect(page.locator(".tile .name")).to_have_text(found)


def test_a_double_click_adds_one_character_who_is_not_ready_to_print(visit):
    page, deck = visit(GAME.replace("Extra, count: 18", "Extra, count: 1").replace("3-4", "3") + "hand: {others: 0}\n")
    button(page, "Add a character").dblclick()
    expect(box(page, "Name")).to_have_value("New character")
    expect(page.locator("#editor-problems")).to_contain_text('still called "New character"')
    expect(page.locator("#verdict")).to_have_text("1 error")
    assert text_of(deck).count("New character") == 1


def test_cut_lines_backs_and_sheets_are_shown_and_a_photo_dropped_on_a_back_is_refused(visit):
    page, deck = visit(QUIZ)
    page.get_by_role("switch", name="Cut lines").check()
    expect(tile(page, "One").locator(".safe-area")).to_be_visible()

    drop(tile(page, "One"), {"notes.jpg": b"no picture"})
    page.get_by_role("link", name="Backs").click()
    expect(page.get_by_alt_text("The back of One")).to_be_visible()
    drop(tile(page, "One"), {"ana.jpg": photo()})
    expect(page.locator("#notices .refusal")).to_have_count(2)  # they stack until the deck changes
    expect(page.locator("#notices")).to_contain_text("dropped on a back")
    assert text_of(deck) == QUIZ
    save(deck, QUIZ.replace("First", "Other"))
    expect(page.locator("#notices .refusal")).to_have_count(0)

    page.get_by_role("link", name="Sheets").click()
    sheet = page.get_by_alt_text("Page 1 of lab-sheets.pdf")
    sheet.evaluate("image => image.decode()")
    width = sheet.bounding_box()["width"]
    page.get_by_label("Zoom").fill("2")
    assert sheet.bounding_box()["width"] > 1.5 * width


def test_the_rules_panel_always_gives_the_hand_names_an_idle_wrinkle_and_clips_no_choice(visit):
    page, _ = visit(GAME.replace("3-4", "6-7"))
    rows = page.get_by_role("table").get_by_role("row")
    expect(rows.first).to_contain_text("Each gets 1 llama, 3 characters")
    expect(rows.last).to_contain_text(re.compile("Each needs 1 llama, 3 characters.*Cannot be played: 1 llama short"))
    expect(rows.last).not_to_contain_text("Left over")
    page.locator("#problems").get_by_role("button", name="Play with 6 players").first.click()
    expect(rows).to_have_count(1)
    assert page.locator("#problems summary").bounding_box()["y"] < tile(page, "Ada Example").bounding_box()["y"]

    page.get_by_role("switch", name="Personalities").check()
    row = page.locator(".wrinkles > li").last
    expect(row).to_contain_text("does nothing yet")
    panel(page, "Printing")
    for name in ("The deck", "Players and rules", "Printing"):
        panel(page, name)
        assert page.evaluate(CLIPPED_MENUS) == []
    panel(page, "Players and rules")
    row.get_by_label("Buys the drinks").check()
    expect(row).not_to_contain_text("does nothing yet")


def test_on_a_phone_an_error_leaves_its_field_in_view(visit):
    page, _ = visit(QUIZ)
    page.set_viewport_size({"width": 360, "height": 640})
    tile(page, "One").click()
    box(page, "Text").click()
    box(page, "Text").fill("far too long " * 200)
    expect(page.locator("#editor-problems")).to_contain_text("does not fit")
    page.wait_for_function(
        """() => {
            const field = document.activeElement, { x, y, width, height } = field.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) === field;
        }"""
    )
    expect(page.locator("#editor-problems")).to_be_in_viewport()


def test_the_card_can_be_dragged_and_brightened(visit):
    page, deck = visit(
        QUIZ.replace("First", "First, picture: a.jpg, crop: 30% 10% 30% 20%"), {"a.jpg": photo("#400000")}
    )
    tile(page, "One").click()
    large = page.locator("#editor-face img")
    face = large.bounding_box()

    def drag_up():
        page.mouse.move(face["x"] + face["width"] / 2, face["y"] + face["height"] - 40)
        page.mouse.down()
        page.mouse.move(face["x"] + face["width"] / 2, 0)
        page.mouse.up()

    after_new_picture(large, drag_up)
    assert float(re.search(r"crop: 30% ([\d.]+)%", text_of(deck))[1]) > 40
    after_new_picture(large, lambda: box(page, "Brightness").fill("60"))
    settled(page)
    assert "brighten: 60%" in text_of(deck)
