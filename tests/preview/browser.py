"""Finding things on the page, and doing to it what a mouse and a file manager do."""

from playwright.sync_api import expect

_DROP = """(target, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) {
        dataTransfer.items.add(new File([Uint8Array.from(text, (letter) => letter.charCodeAt(0))], name));
    }
    target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
# The colour a third of the way down a card, once its picture has arrived.
_COLOUR = """async (image) => {
    await image.decode();
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(image, image.naturalWidth / 2, image.naturalHeight / 3, 1, 1, 0, 0, 1, 1);
    const [red, , blue] = context.getImageData(0, 0, 1, 1).data;
    return red > 240 && blue < 20 ? "red" : blue > 240 && red < 20 ? "blue" : "neither";
}"""
# Lets `settled` end the pause after typing, which the page times at 600 ms.
TRACK_PAUSES = """{
    const pauses = new Map(), [start, cancel] = [setTimeout, clearTimeout];
    window.clearTimeout = (timer) => (pauses.delete(timer), cancel(timer));
    window.setTimeout = (act, ms, ...rest) => {
        if (ms !== 600) return start(act, ms, ...rest);
        const end = () => (clearTimeout(timer), act()), timer = start(end, ms);
        pauses.set(timer, end);
        return timer;
    };
    window.endPauses = () => pauses.forEach((end) => end());
}"""


def tile(page, name):
    return page.locator("#cards").get_by_role("button", name=name)


def button(page, name):
    within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
    return within.get_by_role("button", name=name, exact=True)


def after_new_picture(image, act):
    before = image.get_attribute("src")
    act()
    expect(image).not_to_have_attribute("src", before)
    return image.evaluate(_COLOUR)


def drop(target, files):
    target.evaluate(_DROP, {name: content.decode("latin-1") for name, content in files.items()})


def box(page, label):
    within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
    return within.get_by_label(label, exact=True)


def panel(page, name):
    page.get_by_role("heading", name=name, exact=True).click()


def settled(page):
    """Waits until the editor has nothing left to save."""
    page.evaluate("endPauses()")
    expect(page.locator("#editor-saving")).to_have_text("Changes save as you go")


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_bytes()
