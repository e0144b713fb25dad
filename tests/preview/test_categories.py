"""Naming a game's categories, and typing its figures, on the page."""

from playwright.sync_api import expect

from tests.preview.browser import box, button, settled, tile

DECK = """\
title: T
game: trumps
players: 2
people: {fill_up_to: 4}
categories: {Dance moves: higher}
cards: [{spreadsheet: people.csv, kind: person}]
"""


def test_categories_are_named_and_figures_typed_in_the_table(visit):
    page, deck = visit(DECK, {"people.csv": "Name,Dance moves\nAna,\nBen,\n"})
    box(page, "Dance moves of Ana").fill("1,200")
    box(page, "Category’s name").fill("Steps")
    page.keyboard.press("Tab")
    expect(box(page, "Steps of Ana")).to_have_value("1,200")
    button(page, "Add a category").click()
    page.keyboard.type("Naps")
    page.keyboard.press("Tab")
    box(page, "Which figure wins").last.select_option("lower")
    box(page, "Naps of Ben").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#problems")).to_contain_text('"Ana" has no figure for "Naps"')
    assert "people.csv" not in page.locator("#problems").inner_text()
    assert deck.with_name("people.csv").read_text("utf-8") == 'Name,Steps,Naps\nAna,"1,200",\nBen,,2\n'
    assert "categories: {Steps: higher, Naps: lower}" in deck.read_text("utf-8")
    for _ in range(4):
        button(page, "Undo").first.click()
    expect(page.locator("#verdict")).not_to_have_text("Saving…")  # or a state on the way might pass for the last
    assert deck.read_text("utf-8") == DECK
    assert deck.with_name("people.csv").read_text("utf-8") == 'Name,Dance moves\nAna,"1,200"\nBen,\n'
    expect(box(page, "Dance moves of Ana")).to_have_value("1,200")


def test_each_choice_is_one_undo_however_slowly_the_one_before_is_saved(visit):
    page, deck = visit(DECK, {"people.csv": "Name,Dance moves\nAna,\nBen,\n"})
    waiting = []
    page.route("**/settings/categories", lambda route: waiting.append(route), times=1)
    box(page, "Category’s name").fill("Steps")
    button(page, "Add a category").click()
    page.keyboard.type("Naps")
    page.keyboard.press("Tab")
    box(page, "Which figure wins").last.select_option("lower")
    waiting[0].continue_()
    expect(box(page, "Naps of Ben")).to_be_visible()
    button(page, "Undo").first.click()
    expect(page.locator("#notices")).to_contain_text("Undid")
    assert "categories: {Steps: higher, Naps: higher}" in deck.read_text("utf-8")


def test_a_person_in_several_editions_is_spoken_of_once_and_by_the_categorys_own_name(visit):
    rows = "Name,Tassen pro Tag,Photo check\nAna,,missing\nBen,,\n"
    page, _ = visit(DECK.replace("Dance moves", "Tassen pro Tag"), {"people.csv": rows})
    expect(problems := page.locator("#problems")).to_contain_text("Tassen pro Tag")
    assert "deck.yaml" not in problems.inner_text() and " cards: " not in problems.inner_text()
    button(page, "Print it with no photo").click()
    expect(problems).not_to_contain_text("no photo")
    tile(page, "Ana").first.click()
    expect(page.locator("#editor-place")).to_have_text(f"On {tile(page, 'Ana').count()} cards")
    box(page, "Tassen pro Tag").fill("3")
    expect(button(page, "Undo")).to_have_attribute("title", "Undo the change to the “Tassen pro Tag” of Ana")


def test_figures_are_drawn_by_lot_and_a_costume_chosen_on_the_page(visit):
    page, deck = visit(DECK, {"people.csv": "Name,Dance moves\nAna,\nBen,\n"})
    button(page, "Make them up").click()
    expect(page.locator("#problems")).not_to_contain_text("no figures yet")
    assert "missing_figures: make-up" in deck.read_text("utf-8")
    tile(page, "Ana").first.click()
    box(page, "Costume").select_option("viking")
    settled(page)
    assert deck.with_name("people.csv").read_text("utf-8") == "Name,Dance moves,Costume\nAna,,viking\nBen,,\n"
