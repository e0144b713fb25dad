"""The page, in a real browser."""

import re

import pypdfium2
from playwright.sync_api import expect

from tests.preview.client import GAME, LISTED, QUIZ, photo, save

DROP = """(target, [name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
# The colour a third of the way down a card, once its picture has arrived.
COLOUR = """async (image) => {
    await image.decode();
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(image, image.naturalWidth / 2, image.naturalHeight / 3, 1, 1, 0, 0, 1, 1);
    const [red, , blue] = context.getImageData(0, 0, 1, 1).data;
    return red > 240 && blue < 20 ? "red" : blue > 240 && red < 20 ? "blue" : "neither";
}"""


def tile(page, name):
    return page.locator("#cards").get_by_role("button", name=name)


def button(page, name):
    within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
    return within.get_by_role("button", name=name, exact=True)


def text_of(path):
    return path.read_text(encoding="utf-8")


def after_new_picture(image, act):
    before = image.get_attribute("src")
    act()
    expect(image).not_to_have_attribute("src", before)
    return image.evaluate(COLOUR)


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

    button(page, "Build files").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="lab-press.pdf").click()
    with pypdfium2.PdfDocument(download.value.path().read_bytes()) as pdf:
        printed = pdf[len(pdf) - 2].get_textpage().get_text_bounded()
    assert "Bea Sample" in printed and "Ada" not in printed

    save(deck, GAME)
    expect(page.get_by_role("heading", name="The deck has changed")).to_be_visible()
    expect(page.get_by_role("link", name="lab-press.pdf")).to_have_count(0)


def test_a_dropped_photo_is_cropped_by_mouse_and_by_keyboard(visit):
    page, deck = visit(GAME)
    card, content = tile(page, "Ada Example"), photo(size=(700, 2000))
    assert after_new_picture(card.locator("img"), lambda: card.evaluate(DROP, ["Ada.JPG", list(content)])) == "red"
    assert (deck.parent / "photos/ada.jpg").read_bytes() == content
    assert text_of(deck) == GAME + "    picture: photos/ada.jpg\n    crop: 0% 0% 100% 100%\n"
    expect(page.locator("#notices")).to_contain_text("No face was found")

    card.click()
    frame, large = page.get_by_role("slider", name="Crop"), page.locator("#editor-face img")
    after_new_picture(large, lambda: page.get_by_label("Zoom in").fill("40"))
    assert "crop: 34.9% 34.9% 30.2% 30.2%" in text_of(deck)

    def drag_down():
        frame.hover()
        box = frame.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"], box["y"] + 200, steps=3)
        page.mouse.up()

    assert after_new_picture(large, drag_down) == "blue"
    assert re.search(r"crop: [\d.]+% 69.8% 30.2%", text_of(deck))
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


def test_typing_is_kept_when_the_file_changes_under_it(visit):
    page, deck = visit(QUIZ)
    tile(page, "One").click()
    colour = page.get_by_label("Colour", exact=True)
    colour.fill("teal")
    save(deck, theirs := QUIZ.replace("First", "Theirs"))
    expect(page.get_by_label("Text", exact=True)).to_have_value("Theirs")
    colour.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("changed on disk")
    assert text_of(deck) == theirs

    button(page, "Save mine").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert text_of(deck) == theirs.replace("Theirs", "Theirs, colour: teal")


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


def test_a_big_deck_is_paged_and_searchable(visit):
    page, _ = visit(LISTED.format("a.csv"), {"a.csv": "Name\n" + "".join(f"Question {n}\n" for n in range(1, 301))})
    expect(page.get_by_text("1 to 120 of 300 cards")).to_be_visible()
    page.get_by_label("Find a card").fill("question 299")
    expect(page.locator(".tile")).to_have_text(["Question 299"])


def test_sheets_zoom_and_cut_lines(visit):
    page, _ = visit(QUIZ)
    page.get_by_role("switch", name="Cut lines").check()
    expect(tile(page, "One").locator(".safe-area")).to_be_visible()
    page.get_by_role("link", name="Backs").click()
    expect(page.get_by_alt_text("The back of One")).to_be_visible()
    page.get_by_role("link", name="Sheets").click()
    sheet = page.get_by_alt_text("Page 1 of lab-sheets.pdf")
    sheet.evaluate("image => image.decode()")
    width = sheet.bounding_box()["width"]
    page.get_by_label("Zoom").fill("2")
    assert sheet.bounding_box()["width"] > 1.5 * width
