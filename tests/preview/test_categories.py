"""Naming a game's categories, and typing its figures, on the page."""

from playwright.sync_api import expect

from tests.preview.browser import box, button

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
    page.keyboard.type("Naps\t")
    box(page, "Which figure wins").last.select_option("lower")
    box(page, "Naps of Ben").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#problems")).to_contain_text('"Ana" has no figure for "Naps"')
    assert deck.with_name("people.csv").read_text("utf-8") == 'Name,Steps,Naps\nAna,"1,200",\nBen,,2\n'
    assert "categories: {Steps: higher, Naps: lower}" in deck.read_text("utf-8")
    for _ in range(4):
        button(page, "Undo").first.click()
    expect(box(page, "Dance moves of Ana")).to_have_value("1,200")
