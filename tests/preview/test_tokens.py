"""Editing tokens on the page."""

from contextlib import closing

import pytest
import yaml
from playwright.sync_api import expect

from deckgen.edit import cards
from deckgen.preview.live import LiveDeck
from tests.helpers import all_text
from tests.preview.browser import box, button, drop, settled, tile
from tests.preview.client import QUIZ, photo, save, text_of
from tests.preview.test_types import checked

TOKENS = "tokens:\n  - {value: 1, count: 5}   # small\n  - {value: 10, size: 25mm}\n"


def test_a_token_is_changed_added_and_removed_and_is_printed_so(visit, tmp_path):
    page, deck = visit(QUIZ + TOKENS)
    tile(page, "Token 1").first.click()
    for label, text in {"Value": "7", "Colour": "red", "Size": "huge", "Copies": "2"}.items():
        box(page, label).fill(text)
    expect(page.locator("#editor").get_by_role("alert")).to_contain_text("huge")
    box(page, "Size").fill("13mm")
    settled(page)
    button(page, "Done").click()
    page.get_by_role("button", name="Add a token").last.click()
    box(page, "Value").fill("50")
    settled(page)
    button(page, "Previous card").click()
    button(page, "Remove token").click()
    expect(page.locator("#cards h2").last).to_have_text("Tokens 1 token, 25 mm across")
    edited = TOKENS.replace("1, count: 5", "7, count: 2, colour: red, size: 13mm").replace("10", "50")
    assert text_of(deck) == QUIZ + edited
    button(page, "Print and order").click()
    button(page, "Make the files").click()
    expect(button(page, "I have ordered this")).to_be_visible()
    assert {"7", "50"} <= set(all_text(tmp_path / "output/lab-tokens.pdf").split())


def test_a_listed_token_takes_a_picture_and_an_edit_that_an_older_copy_undoes_is_offered_back(visit):
    page, deck = visit("title: T\ntokens: [{spreadsheet: coins.csv}]\n", {"coins.csv": "Value\n1\n2\n"})
    drop(tile(page, "Token 2"), {"coin.jpg": photo()})
    expect(button(page, "Undo")).to_be_enabled()
    rows, mine = deck.with_name("coins.csv"), "Value,Picture\n1,\n2,photos/coin.jpg\n"
    assert text_of(rows) == mine
    save(rows, "Value\n1\n2\n")
    expect(page.locator("#lost")).to_contain_text("Photo of Token 2: coin.jpg")
    button(page, "Put it back").click()
    expect(page.locator("#lost")).to_be_empty()
    assert text_of(rows) == mine


def test_a_token_is_told_from_a_card_of_that_kind_and_its_problems_are_its_own(preview):
    client = preview("title: T\ncards: [{kind: token, value: 1}]\ntokens:\n  - {value: 1, colour: nonsense}\n")
    state = checked(client, "state?after=0")
    card, token = state["deck"]["cards"]
    assert card["key"] != token["key"] and card["front"] != token["front"]
    assert [(one["card"], one["where"]) for one in state["problems"] if one["code"] == "bad-colour"] == [
        (token["identity"], "")
    ]


@pytest.mark.parametrize("removed", [[1], [2], [3], [2, 3]])
def test_cards_and_tokens_return_to_their_own_lists_after_another_save(tmp_path, removed):
    save(deck := tmp_path / "deck.yaml", QUIZ + TOKENS)
    with closing(LiveDeck(deck)) as live:
        live.edit(lambda draft: cards.remove_cards(draft, removed))
        save(deck, text_of(deck).replace("First", "Theirs"))
        live.take_back("undo")
    wanted = (QUIZ + TOKENS).replace("First", "Theirs")
    assert yaml.load(text_of(deck), yaml.BaseLoader) == yaml.load(wanted, yaml.BaseLoader)
