"""The deck's own settings, a layout's own fields, and the buttons that mend problems, through a running preview."""

import json
import re

import pytest

from tests.helpers import DECKS, report
from tests.preview.client import GAME, LISTED, QUIZ, photo, save, text_of

LAB = (DECKS / "lab2024.yaml").read_text("utf-8")
LLAMA = (DECKS / "llama.yaml").read_text("utf-8")


def problem(client, code):
    state = client.state(until=lambda state: not state["checking"])
    return next((one for one in state["problems"] if one["code"] == code), None)


def test_each_setting_is_written_where_it_belongs(preview):
    client = preview(GAME)
    wanted = {"title": "Q: A", "subtitle": "2026", "size": "tarot", "print.paper": "letter", "print.shop": "longpack"}
    wanted |= {"print.sets": "20", "print.shop_extras": "yes", "hand.others": "2", "points_to_win": "3", "blurb": "Hi"}
    for name, text in wanted.items():
        assert client.post(f"/settings/{name}", {"text": text}).status == 200
    assert client.state()["deck"]["settings"].items() >= wanted.items()
    assert "print: {paper: letter, shop: longpack, sets: 20, shop_extras: yes}\n" in text_of(client.deck)
    assert text_of(client.deck).startswith('# Our present\ntitle: "Q: A"\n')


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("title", ""),
        ("print.sets", "0"),
        ("print.shop", "nobody"),
        ("hand.llamas", "x"),
        ("logo", "../private.png"),
        ("rulebook", "a.md"),
        ("groups", "{"),
        ("groups", '[["PI", "nope"]]'),
    ],
)
def test_a_bad_setting_is_not_saved(preview, name, text):
    client = preview(GAME)
    assert client.post(f"/settings/{name}", {"text": text}).refusal["hint"] and text_of(client.deck) == GAME


def test_a_setting_is_not_saved_over_another_programs_change(preview):
    client = preview(QUIZ)
    save(client.deck, theirs := QUIZ.replace("Quiz", "Theirs"))
    (held,) = client.post("/settings/title", {"text": "Mine", "base": "Quiz"}).json["state"]["lost"]
    assert (held["mine"], held["theirs"]) == ("Mine", "Theirs")
    assert text_of(client.deck) == theirs


def test_groups_take_over_from_peoples_own_colours_in_one_step(preview):
    rows = "Name,Role,Colour\nAna,PI,green\nBo,Student,blue\n"
    client = preview(LISTED.format("a.csv"), {"a.csv": rows})
    client.post("/settings/groups", {"text": json.dumps([["PI", "purple"]])})
    assert [card["fields"]["colour"] for card in client.state()["deck"]["cards"]] == ["purple", "blue"]
    client.set(1, "group", "PI")
    assert client.card("Bo")["fields"]["colour"] == "purple"
    client.post("/undo"), client.post("/undo")
    assert (text_of(client.deck), client.deck.with_name("a.csv").read_text("utf-8")) == (LISTED.format("a.csv"), rows)


def test_every_field_that_an_own_layout_prints_can_be_changed(preview):
    layout = """parts:
  name: {text: "$name costs $cost", left: 5mm, right: 5mm, top: 5mm, height: 10mm}
  art: {picture: $photo, left: 5mm, right: 5mm, top: 20mm, height: 30mm}
  badge: {picture: $badge, only_if: rare, left: 5mm, width: 9mm, top: 60mm, height: 9mm}
"""
    client = preview(
        "layout: own.yaml\n" + LISTED.format("a.csv"), {"own.yaml": layout, "a.csv": "Name,Cost,Photo\nAna,1,\n"}
    )
    assert set(client.card("Ana")["fields"]) == {"name", "cost", "rare", "photo", "badge", "count"}
    client.set(0, "cost", "3")
    assert "cannot be changed here" in client.set(0, "badge", "../private.png").refusal["message"]
    for field in ("photo", "badge"):
        assert client.post(f"{client.card_path(0)}/photo?name={field}.jpg&field={field}", photo()).status == 200
    assert (
        client.deck.with_name("a.csv").read_text("utf-8")
        == "Name,Cost,Photo,Badge\nAna,3,photos/photo.jpg,photos/badge.jpg\n"
    )


def test_a_card_with_no_copies_can_be_brought_back(preview):
    client = preview(QUIZ)
    client.set(0, "count", "0")
    assert (client.card("One")["front"], client.state()["deck"]["card_count"]) == (None, 1)
    client.set(0, "count", "4")
    assert client.state()["deck"]["card_count"] == 5


@pytest.mark.parametrize(
    ("deck", "code", "count"),
    [
        (LAB.replace("3-6", "3-7"), "not-enough-special", 3),
        (LAB.replace("3-6", "2-6"), "players-range", 1),
        (GAME.replace("3-4", "3-7"), "not-enough-plain", 3),
        (GAME.replace("- steal", "- camel"), "not-enough-special", 3),
        (GAME.replace("- steal", "- personalities: {colours: {pink: miss-turn}}"), "unknown-colour", 1),
        (LAB.replace("- steal", "- personalities"), "idle-personalities", 1),
        (GAME.replace("count: 6}", "count: 6, text: Boo}"), "reminder-overridden", 1),
        (GAME + "print: {paper: a5, margin: 40mm}\n", "card-too-large", 1),
        (QUIZ + "logo: gone.png\n", "missing-file", 1),
        (re.sub(".*value: 3.*\n", "", LLAMA), "missing-rank", 1),
        (LLAMA.replace("3, count: 8", "3, count: 9"), "uneven-ranks", 1),
        (LLAMA.partition("# Penalty")[0], "token-values", 1),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_each_fix_is_in_the_pages_words_and_mends_its_problem(preview, deck, code, count, prompt_checks):
    client = preview(deck)
    found = problem(client, code)
    assert 1 <= len(found["fixes"]) <= count
    for fix in found["fixes"]:
        assert not re.search(r'[`"]|\w: |--|deckgen', fix["label"] + found["hint"].replace("{reminder}", ""))
        assert client.post(f"/fixes/{fix['id']}").status == 200
        assert found["message"] not in [one["message"] for one in report("check", client.deck)["problems"]]
        client.post("/undo")
        assert text_of(client.deck) == deck and problem(client, code)
    assert client.post("/fixes/0123").refusal["code"] == "fix-gone"


def test_the_boxs_small_print_is_asked_for_by_a_shop_that_needs_it(preview):
    client = preview(QUIZ + "print: {shop_extras: yes, colour: rgb}\n")
    assert "print.box_markings" not in client.state()["deck"]["settings"]
    for name, text in (("print.shop", "longpack"), ("print.box_markings", "Made in China,\nfor us")):
        assert client.post(f"/settings/{name}", {"text": text}).status == 200
    assert client.state()["deck"]["settings"]["print.box_markings"] == text and not problem(client, "no-box-markings")
    assert client.post("/settings/print.box_markings", {"text": ""}).status == 200 and problem(
        client, "no-box-markings"
    )
