"""The page speaks of cards, people and buttons, by the names that the deck gives them."""

import json
import re

from tests.preview.client import GAME, QUIZ, save, text_of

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


def test_only_what_must_be_mended_in_a_file_names_a_file_or_a_key(preview):
    deck = GAME.replace("3-4", "3-9") + "    text: \U0010fffd\n    colour: grean\n    jokke: Ha\n"
    client = preview(deck + "size: 70mm x 70mm\nprint: {shop: thegamecrafter, shop_extras: yes}\n")
    problems = client.state(until=lambda state: not state["checking"])["problems"]
    in_file = [one for one in problems if one["where"]]
    assert [(one["code"], one["where"]) for one in in_file] == [("unused-field", "deck.yaml, line 15")]
    assert {"missing-glyph", "bad-colour", "not-enough-llamas", "no-box-fits"} <= {one["code"] for one in problems}
    assert not TERMINAL_WORDS.findall(words_of(one for one in problems if one not in in_file))
    assert not TERMINAL_WORDS.findall(client.set(2, "colour", "blew").refusal["hint"])


def test_a_reprint_names_people_and_shops_and_another_shop_leaves_no_stale_files(preview):
    deck = QUIZ.replace("name:", "kind: character, name:") + "print: {shop: thegamecrafter}\n"
    client = preview(deck)
    assert client.post("/build").json["ok"] and client.post("/orders").json["ok"]
    save(client.deck, deck.replace("First", "Other").replace("thegamecrafter", "drivethrucards"))
    start = client.get("/orders").json["starts"][0]["path"]
    said = words_of(client.post(f"/reprint?start={start}").json["problems"])
    assert "made for The Game Crafter" in said and "out of the deck: One" in said
    assert not TERMINAL_WORDS.findall(said)
    assert [one for one in client.post("/build").json["problems"] if one["severity"] != "note"] == []


def test_a_role_that_passes_through_a_groups_name_keeps_the_colour(preview):
    client = preview(GROUPED)
    for field, text in (("colour", "pink"), ("role", "Student"), ("role", "Studentship officer")):
        client.set(2, field, text)
    assert client.card("Ada Example")["fields"]["colour"] == "pink"


def test_a_renamed_group_keeps_its_members_and_its_action(preview):
    client = preview(GROUPED.replace("  - steal ", "  - personalities: {colours: {student: miss-turn}} "))
    client.set(2, "group", "Student")
    client.post("/settings/groups", {"text": json.dumps([["Juniors", "orange"], ["PI", "green"]])})
    fields = client.card("Ada Example")["fields"]
    assert (fields["group"], fields["colour"]) == ("Juniors", "orange")
    assert "juniors: miss-turn" in text_of(client.deck)
