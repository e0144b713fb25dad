"""The page speaks of cards, people and buttons, by the names that the deck gives them."""

import json
import os
import re

from playwright.sync_api import expect

import deckgen
from tests.helpers import run, workbook
from tests.preview.browser import box, button, drop, panel, settled, tile
from tests.preview.client import GAME, LISTED, QUIZ, photo, save, text_of

TERMINAL_WORDS = re.compile(r"`|--\w|deckgen \w+ -|\w_\w|character:|\.yaml|in quotes|/tmp")
AUDITED = GAME.replace("  - steal ", "  - safety-steve ").replace(
    "cards:\n", "cards:\n  - {kind: safety-steve, name: The Auditor, count: 2}\n"
)
GROUPED = GAME + "groups: {Student: orange, PI: green}\n"


def words_of(problems):
    return " ".join(
        " ".join([one["message"], one["hint"], one["where"], *(fix["label"] for fix in one["fixes"])])
        for one in problems
    )


def test_a_renamed_steve_has_his_name_in_the_rules_the_problems_and_undo(preview):
    client = preview(AUDITED)
    state = client.state()
    read = json.dumps(state["deck"]["game"]["wrinkles"], ensure_ascii=False) + words_of(state["problems"])
    assert "Steve" not in read and "The Auditor card" not in read
    assert "What any Auditor card can block" in read and "switch off “The Auditor”" in read
    refusal = client.post("/wrinkles/safety-steve/protects_from", {"value": []}).refusal
    assert refusal["message"] == "“What any Auditor card can block” needs at least one tick"
    assert "The Auditor" in client.post("/wrinkles/safety-steve", {"on": False}).json["state"]["undo"]


def test_only_what_must_be_mended_in_a_file_names_a_file_or_a_key(preview, prompt_checks):
    deck = GAME.replace("3-4", "3-9") + "    text: \U0010fffd\n    colour: grean\n    jokke: Ha\n"
    client = preview(deck + "size: 70mm x 70mm\nprint: {shop: thegamecrafter, shop_extras: yes}\n")
    problems = client.state(until=lambda state: not state["checking"])["problems"]
    in_file = [one for one in problems if one["where"]]
    assert [(one["code"], one["where"]) for one in in_file] == [("unused-field", "deck.yaml, line 15")]
    assert {"missing-glyph", "bad-colour", "not-enough-llamas", "no-box-fits"} <= {one["code"] for one in problems}
    assert not TERMINAL_WORDS.findall(words_of(one for one in problems if one not in in_file))
    assert not TERMINAL_WORDS.findall(client.set(2, "colour", "blew").refusal["hint"])


def test_a_reprint_names_people_and_shops_and_another_shop_leaves_no_stale_files(visit):
    text = QUIZ.replace("name:", "kind: character, name:") + "print: {shop: thegamecrafter}\n"
    page, deck = visit(text)
    button(page, "Print and order").click()
    button(page, "Make the files").click()
    button(page, "I have ordered this").click()
    expect(files := page.locator("#files-body")).to_contain_text("Recorded")
    save(deck, text.replace("First", "Other").replace("thegamecrafter", "drivethrucards"))
    expect(files).to_contain_text("no longer on offer")
    button(page, "Reprint what has changed").click()
    expect(files).to_contain_text("made for The Game Crafter")
    expect(files).to_contain_text("out of the deck: One")
    assert not TERMINAL_WORDS.findall(files.locator(".problems").inner_text())
    button(page, "Make the files").click()
    expect(page.get_by_role("heading", name="Ready to order")).to_be_visible()


def test_a_reprint_is_offered_no_rules_card(visit, prompt_checks):
    page, deck = visit(GAME + "print: {shop: thegamecrafter}\n")
    deckgen.build(deck, deck.parent.parent / "output", only=["press"])
    save(deck, text_of(deck).replace("Ada Example", "Ada Other"))
    expect(tile(page, "Ada Other")).to_be_visible()
    expect(page.locator("#problems")).to_contain_text("Fill one with a rules card")
    button(page, "Print and order").click()
    button(page, "Reprint what has changed").click()
    expect(files := page.locator("#files-body")).to_contain_text("only these:Ada Other: 1 copy")
    expect(files).not_to_contain_text("rules card")


def test_a_chosen_colour_outlasts_a_role_and_a_group_keeps_its_members_when_renamed(visit):
    page, deck = visit(GROUPED.replace("  - steal ", "  - personalities: {colours: {student: miss-turn}} "))
    tile(page, "Ada Example").click()
    button(page, "pink").click()
    for role in ("Student", "Studentship officer"):
        box(page, "Role").fill(role)
        settled(page)
    expect(box(page, "Colour")).to_have_value("pink")

    box(page, "Group").select_option("Student")
    expect(box(page, "Colour")).to_have_value("orange")
    button(page, "Done").click()
    panel(page, "The deck")
    box(page, "Group’s name").first.fill("Juniors")
    tile(page, "Ada Example").click()
    expect(box(page, "Group")).to_have_value("Juniors")
    expect(box(page, "Colour")).to_have_value("orange")
    assert "juniors: miss-turn" in text_of(deck)


def test_a_missing_photo_has_no_path_and_one_deleted_for_a_refusal_is_explained(visit):
    page, deck = visit(GAME + "    picture: gone.jpg\n")
    expect(problems := page.locator("#problems")).to_contain_text('cannot find "gone.jpg"')
    expect(problems).not_to_contain_text(re.compile("tried|says no"))
    assert f"tried {deck.with_name('gone.jpg')}" in run("check", deck).stderr

    form = "Timestamp,Name,Do you consent to being on a card?\n1/12/2026 10:00,Bo Lind,Yes\n"
    agreed = {"form.csv": form.encode(), "Bo Lind.jpg": photo(size=(90, 150))}
    refused = {"form.csv": (form + "2/12/2026 10:00,Bo Lind,No\n").encode()}
    for files, cards in ((agreed, 1), (refused, 0)):
        older = deck.read_bytes()
        drop(page.locator("main"), files)
        button(page, "Save to the deck").click()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(tile(page, "Bo Lind")).to_have_count(cards)
    button(page, "Undo").click()
    expect(problems).to_contain_text("says no on the form, their photo is deleted")
    button(page, "Remove this card").click()
    expect(tile(page, "Bo Lind")).to_have_count(0)
    assert not list(deck.parent.rglob("*.jpg"))

    save(deck, older)
    expect(page.locator("#lost")).to_contain_text("Bo Lind said no to being on a card")
    button(page, "Remove it again").click()
    expect(tile(page, "Bo Lind")).to_have_count(0)


def test_an_edit_cannot_hide_that_a_workbook_is_newer_than_the_list(preview):
    client = preview(LISTED.format("a.csv"), {"a.csv": "Name\nAna\n", "a.xlsx": workbook([["Name"], ["Bo"]])})
    os.utime(client.deck.with_name("a.csv"), (1e9, 1e9))
    (problem,) = client.state(until=lambda state: state["problems"])["problems"]
    assert client.set(0, "name", "Cy").refusal["code"] == "newer-copy"
    client.post(f"/fixes/{problem['fixes'][-1]['id']}")
    client.set(0, "name", "Cy")
    assert client.names() == ["Cy"]


def test_a_button_switches_to_a_newer_workbook_and_what_it_lacks_is_listed_to_be_copied(visit):
    listed = LISTED.format("lists/a.csv") + "    encoding: utf-8\n"
    page, deck = visit(listed, {"lists/a.csv": "Name,Text\nAna,Tea\nBo,Rain\n"})
    rows, newer = deck.parent / "lists/a.csv", deck.parent / "lists/a.xlsx"
    tile(page, "Ana").click()
    box(page, "Text").fill("Mine")
    settled(page)
    button(page, "Done").click()
    os.utime(rows, (1e9, 1e9))
    save(newer, workbook([["Name", "Text"], ["Ana", "Theirs"], ["Bob", "Rain"]]))
    button(page, "Use a.xlsx from now on").click()
    expect(lost := page.locator("#lost")).to_contain_text("a.xlsx lacks 1 edit of yours")
    expect(lost.get_by_role("listitem")).to_have_text(["Text of Ana: Mine"])
    expect(lost.get_by_role("button")).to_have_text(["Let it go"])
    assert text_of(deck) == listed.replace(".csv", ".xlsx")

    save(newer, workbook([["Name", "Text"], ["Ana", "Mine"], ["Robert", "Rain"]]))
    expect(tile(page, "Robert")).to_be_visible()
    expect(lost).to_be_empty()
    button(page, "Undo").click()
    expect(button(page, "Use a.xlsx from now on")).to_be_visible()
    expect(lost).to_be_empty()


def test_a_workbooks_row_is_offered_no_button_that_would_change_it(preview):
    client = preview(LISTED.format("a.xlsx"), {"a.xlsx": workbook([["Name"], ["New card"]])})
    (problem,) = client.state()["problems"]
    assert [fix["label"] for fix in problem["fixes"]] == ["print it as it is"]


def test_an_edited_card_that_vanishes_from_the_deck_file_can_be_put_back(preview):
    client = preview(QUIZ)
    client.set(0, "text", "Mine")
    save(client.deck, "title: Quiz\ncards:\n  - {name: Two, text: Second}\n")
    (lost,) = client.state(until=lambda state: state["lost"])["lost"]
    client.post("/lost/restore", {"ids": [lost["id"]]})
    assert lost["file"] == "deck.yaml" and client.card("One")["fields"]["text"] == "Mine"
