"""Piles on the page."""

import pytest
from playwright.sync_api import expect

from tests.preview.browser import box, button, settled, tile
from tests.preview.client import text_of

DECK = """title: Heist
back: none
piles:
  rooms: {shape: hexagon, size: 30mm, layout: token}
cards:
  - {name: Thief}
  - {spreadsheet: rooms.csv, pile: rooms}
print: {colour: rgb}
"""


def test_piles_are_shown_to_scale_and_cards_are_added_to_and_moved_between_them(visit):
    page, deck = visit(DECK, {"rooms.csv": "Name,Value\nVault,1\n"})
    thief, vault = (tile(page, name).locator(".picture").bounding_box() for name in ("Thief", "Vault"))
    assert (vault["width"], vault["height"]) == pytest.approx([thief["width"] / 63.5 * mm for mm in (34.64, 30)], abs=1)
    page.get_by_role("button", name="Add a card").last.click()
    button(page, "Done").click()
    page.get_by_role("button", name="Add a card").first.click()
    expect(page.locator("#editor-title")).to_have_text("New card 2")
    assert text_of(deck.parent / "rooms.csv").splitlines()[1:] == ["Vault,1", "New card,"]
    box(page, "Pile").select_option("rooms")
    settled(page)
    assert "{name: New card 2, pile: rooms}" in text_of(deck)
