"""The page of a deck that puts people on its cards."""

import pytest
from playwright.sync_api import expect

from tests.preview.browser import box, button, settled, tile
from tests.preview.client import text_of
from tests.preview.test_types import checked
from tests.read.deck.test_people import COURTS, LAYOUT, OWN_CARDS

FILES = {"court.yaml": LAYOUT, "people.csv": "Name,Seat\nAna,1\nBen,2\nCleo,3\nDev,4\n"}


def test_a_click_edits_the_person_who_can_be_chosen_and_taken_to_another_game(
    preview, open_page, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    client = preview(COURTS, FILES)
    page = open_page(client.address)
    tile(page, "Kh: Ben").click()
    box(page, "Name").fill("Benedict")
    settled(page)
    expect(page.locator(".tile", has_text="Benedict")).to_have_count(2)
    page.get_by_label("Who is on this card").select_option(label="Dev")
    expect(page.locator("#editor-title")).to_have_text("Dev")
    assert text_of(client.deck.parent / "people.csv").split()[2:] == ["Benedict,2,", "Cleo,3,", "Dev,4,Kh"]

    page.keyboard.press("Escape")
    page.get_by_text("Another game").click()
    page.get_by_text("Just cards").click()
    page.get_by_text("Make the deck").click()
    expect(tile(page, "Benedict")).to_be_visible()


def test_a_new_person_takes_a_figures_place_and_undo_gives_it_back(preview):
    client = preview(OWN_CARDS % "fill_up_to: 5", FILES)

    def names(state):
        return [card["name"] for card in state["deck"]["printed"]]

    before = names(checked(client, "state?after=0"))
    assert names(checked(client, "cards/add", {"kind": "person"})["state"]) == [*before[:4], "New person"]
    assert names(checked(client, "undo", {})["state"]) == before


@pytest.mark.parametrize("rows", ["Ana\n", ""])
def test_newcomers_go_in_the_list_though_the_last_person_is_in_the_deck_file(visit, rows):
    entries = "  - {spreadsheet: a.csv, kind: person}\n  - {kind: person, name: Guest}\n"
    page, deck = visit(f"title: T\ngame: pairs\ncards:\n{entries}", {"a.csv": f"Name\n{rows}"})
    button(page, "Add a person").click()
    expect(page.locator("#editor-title")).to_have_text("New person")
    assert "New person" in text_of(deck.with_name("a.csv")) and "New person" not in text_of(deck)
