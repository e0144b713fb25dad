"""Typing on the page while other programs change the same files, in a real browser."""

from playwright.sync_api import expect

from tests.preview.browser import box, button, settled, tile
from tests.preview.client import GAME, LISTED, QUIZ, save, text_of

PEOPLE = "Name,Role,Text\nAna,Chemist,Likes tea\nBo,Chemist,Likes coffee\nCy,Chemist,Likes rain\n"


def opened(visit, name):
    page, deck = visit(LISTED.format("a.csv"), {"a.csv": PEOPLE})
    tile(page, name).click()
    return page, deck.with_name("a.csv")


def hold(page):
    """Stops the pause after typing from ending, so that a test decides what happens first."""
    page.evaluate("() => { const real = setTimeout; window.setTimeout = (act, ms) => ms === 600 ? 0 : real(act, ms) }")


def test_a_change_to_another_row_is_no_conflict(visit):
    page, rows = opened(visit, "Ana")
    hold(page)
    box(page, "Text").fill("My joke")
    save(rows, theirs := PEOPLE.replace("Bo,", "Bob,"))
    expect(tile(page, "Bob")).to_be_attached()
    button(page, "Done").click()
    expect(page.locator("#cards")).to_be_visible()
    tile(page, "Ana").click()
    settled(page)
    assert text_of(rows) == theirs.replace("Likes tea", "My joke")


def test_a_conflict_shows_their_value_and_waits_for_a_choice(visit):
    page, rows = opened(visit, "Ana")
    hold(page)
    box(page, "Text").fill("Mine")
    save(rows, theirs := PEOPLE.replace("Likes tea", "Their joke"))
    expect(page.get_by_role("alert")).to_contain_text("Their joke")
    page.keyboard.type("!")
    button(page, "Done").click()
    unsaved = page.get_by_role("region", name="Not saved yet")
    expect(unsaved).to_contain_text("Mine!")
    assert text_of(rows) == theirs

    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    expect(unsaved).to_contain_text("Their joke")
    button(page, "Use mine").click()
    expect(unsaved).to_have_count(0)
    expect(button(page, "Undo")).to_be_enabled()
    assert text_of(rows) == PEOPLE.replace("Likes tea", "Mine!")


def test_the_editor_follows_a_person_who_is_renamed_and_sorted(visit):
    page, rows = opened(visit, "Ana")
    hold(page)
    box(page, "Role").fill("Bo")
    save(rows, theirs := "Name,Role,Text\nBo,Chemist,Likes coffee\nCy,Chemist,Likes rain\nZoe,Chemist,Likes tea\n")
    expect(page.locator("#editor-title")).to_have_text("Zoe")
    page.keyboard.type("ss\n")
    settled(page)
    assert text_of(rows) == theirs.replace("Zoe,Chemist", "Zoe,Boss")


def test_a_person_who_cannot_be_recognised_is_never_taken_for_a_colleague(visit):
    page, deck = visit(LISTED.format("a.csv"), {"a.csv": "Name\nAna\nBo\n"})
    tile(page, "Ana").click()
    hold(page)
    box(page, "Role").fill("Bo")
    save(deck.with_name("a.csv"), "Name\nBo\nZoe\n")
    expect(page.locator("#editor-lock")).to_contain_text("no longer in the deck")
    page.keyboard.type("ss\n")
    expect(page.locator("#editor-saving")).to_have_text("Not saved")
    expect(box(page, "Role")).to_have_value("Boss")
    assert text_of(deck.with_name("a.csv")) == "Name\nBo\nZoe\n"


def test_typing_goes_on_while_the_file_is_rewritten_in_place(visit):
    page, rows = opened(visit, "Cy")
    box(page, "Role").select_text()
    hold(page)
    page.keyboard.type("Head ")
    for part, shown in (("", "cannot be read"), (PEOPLE[:37], "no longer in the deck")):
        save(rows, part)
        expect(page.locator("#editor-lock")).to_contain_text(shown)
        page.keyboard.type("of " if part else "chef \n")
    save(rows, PEOPLE)
    expect(page.locator("#editor-lock")).to_be_empty()
    page.keyboard.type("all\n")
    settled(page)
    assert text_of(rows) == PEOPLE.replace("Cy,Chemist", "Cy,Head chef of all")


def test_edits_that_an_older_copy_undoes_are_offered_back(visit):
    page, rows = opened(visit, "Ana")
    box(page, "Name").fill("Anna")
    box(page, "Text").fill("My joke")
    settled(page)
    button(page, "Next card").click()
    button(page, "Remove card").click()
    button(page, "Add a card").click()
    box(page, "Name").fill("Di")
    settled(page)
    button(page, "Done").click()
    mine = text_of(rows)

    save(rows, PEOPLE.replace("rain", "snow"))
    expect(page.get_by_role("alert").get_by_role("listitem")).to_have_text(
        ["The name of Anna: Anna", "The text of Anna: My joke", "Removing Bo", "Adding Di"]
    )
    button(page, "Put them back").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert text_of(rows) == mine.replace("rain", "snow")


def test_undoing_a_name_that_was_in_use_stays_on_the_same_person(visit):
    page, rows = opened(visit, "Cy")
    box(page, "Name").fill("Ana")
    expect(page.locator("#editor-title")).to_have_text("Ana")
    button(page, "Undo").click()
    expect(page.locator("#editor-title")).to_have_text("Cy")
    expect(box(page, "Text")).to_have_value("Likes rain")
    assert text_of(rows) == PEOPLE


def test_both_ends_of_the_players_can_be_typed_in_a_row(visit):
    page, deck = visit(GAME.replace("3-4", "3-8"))
    box(page, "Fewest players").select_text()
    page.keyboard.type("4")
    page.keyboard.press("Tab")
    page.keyboard.type("6")
    expect(page.get_by_role("table").get_by_role("rowheader").first).to_have_text("4")
    page.keyboard.press("Tab")
    expect(page.get_by_role("table").get_by_role("rowheader")).to_have_text(["4", "5", "6"])
    assert text_of(deck) == GAME.replace("3-4", "4-6")


def test_clicking_the_colour_that_is_showing_keeps_it(visit):
    page, deck = visit(GAME)
    tile(page, "Ada Example").click()
    shown = box(page, "Colour").input_value()
    button(page, shown).click()
    expect(button(page, "Undo")).to_be_enabled()
    assert text_of(deck) == GAME + f"    colour: {shown}\n"


def test_clearing_a_special_cards_text_brings_its_rule_back(visit):
    page, _ = visit(GAME)
    before = tile(page, "Danger Llama").locator("img").get_attribute("src")
    tile(page, "Danger Llama").click()
    expect(box(page, "Text")).to_have_value("{reminder}")
    box(page, "Text").fill("Only a joke")
    expect(button(page, "Put the rule back")).to_be_visible()
    box(page, "Text").fill("")
    page.keyboard.press("Tab")
    expect(box(page, "Text")).to_have_value("{reminder}")
    expect(tile(page, "Danger Llama").locator("img")).to_have_attribute("src", before)


def test_a_wrinkle_switched_off_and_on_keeps_its_options(visit):
    page, deck = visit(GAME.replace("- steal      # a favourite", "- steal: {self_llama: fewest-cards}\n  - teams"))
    page.get_by_role("switch", name="Stealing").uncheck()
    page.get_by_role("switch", name="Stealing").check()
    expect(button(page, "Undo")).to_have_attribute("title", "Undo switching Stealing on")
    assert "- steal: {self_llama: fewest-cards}" in text_of(deck)


def test_a_moved_file_or_a_stopped_server_is_said_and_typing_is_kept(visit, tmp_path):
    page, deck = visit(QUIZ)
    button(page, "Print and order").click()
    button(page, "Make the files").click()
    expect(link := page.get_by_role("link", name="lab-press.pdf")).to_be_visible()
    (tmp_path / "output/lab-press.pdf").rename(tmp_path / "moved.pdf")
    link.click()
    expect(page.locator("#files-body")).to_contain_text("they have been moved")
    button(page, "Make the files").click()
    expect(link).to_be_visible()

    page.route("**/*", lambda route: route.abort())  # as the page sees a server that has stopped
    save(deck, QUIZ + "# ends the request that is waiting\n")
    expect(page.locator("#verdict")).to_have_text("Stopped")
    expect(link).to_have_count(0)
    button(page, "Close").click()
    tile(page, "One").click()
    box(page, "Text").fill("Typed meanwhile")
    expect(page.locator("#editor-saving")).to_have_text("Not saved")
    page.unroute("**/*")
    settled(page)
    assert "Typed meanwhile" in text_of(deck)
