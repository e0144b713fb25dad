"""A lab's own names, pictures, groups and special cards, wherever they should appear."""

import json
import re

import numpy as np
import pytest
from PIL import Image

import deckgen
from deckgen.base.files import TEMPLATES
from deckgen.games.danger_llamas.play import RunCount
from deckgen.games.danger_llamas.rules import house_rules
from tests.helpers import DECKS, all_text, build, page_image, problems, report, run, write

NAMES = {"llama": "Dean", "alpaca": "Imposter", "camel": "Ice Machine", "blot-lord": "Autoclave"}
NAMES["safety-steve"] = "Safety Gudrun"
REVIEWER = {"kind": "special", "name": "Reviewer Two", "count": 6, "power": "Turn one more."}
EVERY_WRINKLE = """[steal, teams, alpaca, camel, blot-lord, {safety-steve: {protects_from: [llama, blot-lord]}},
  {special-cards: {deal: random, shuffle_llamas: yes}}]"""


def deck_of(folder, more="", kinds=None, extra=(), roles=("R",)):
    cards = [{"kind": kind, "count": 6, **(kinds or {}).get(kind, {})} for kind in NAMES]
    cards += [{"kind": "character", "name": f"P{n}", "role": roles[n % len(roles)]} for n in range(24)]
    listed = "".join(f"  - {json.dumps(card)}\n" for card in (*cards, *extra))
    return write(folder / "d.yaml", f"title: Ours\ngame: danger-llamas\ncards:\n{listed}{more}\n")


def magenta_in(path, page=0):
    return np.count_nonzero(np.abs(np.asarray(page_image(path, page), int) - (255, 0, 255)).max(axis=2) < 9)


@pytest.mark.parametrize("wrinkles", ["[]", "[safety-steve, camel]\nhand: {llamas: 1, others: 2}", EVERY_WRINKLE])
def test_new_names_leave_none_of_the_old(tmp_path, wrinkles):
    more = (
        f"wrinkles: {wrinkles}\nprint: {{rules_card: yes}}\nblurb: Ours.\nplayers: {'4-8' if wrinkles == '[]' else 4}"
    )
    deck = deck_of(tmp_path, more, {kind: {"name": name} for kind, name in NAMES.items()})
    out = build(deck, "press,rulebook,box")
    for path in out.glob("*.pdf"):
        text = all_text(path).replace("We owe Danger Llamas", "")
        assert not re.search("steve|llama|alpaca|camel|blot", text, re.I), path
        assert not re.search(rf"\b[Aa]n? ({'|'.join(NAMES.values())})|Gudruns|Deans|\bHe\b|\bhim\b", text), path
    assert "Safety Gudrun" in all_text(out / "d-leaflet.pdf") or wrinkles == "[]"
    said = run("check", deck).output
    assert "Dean card" in said and not re.search("Steve|Blot Lord|[0-9] llama", said)


@pytest.mark.parametrize("name", ["Mohammed", "Professor Featherstonehaugh"])
@pytest.mark.parametrize("wrinkles", ["[]", "[alpaca, camel, blot-lord, {safety-steve: {protects_from: blot-lord}}]"])
def test_reminders_with_new_names_fit_the_smallest_cards(tmp_path, name, wrinkles):
    deck = deck_of(tmp_path, f"size: mini\nwrinkles: {wrinkles}", {kind: {"name": name} for kind in NAMES})
    assert problems(report("check", deck)) == []


def test_a_kind_with_several_names_lists_them(tmp_path):
    extra = [{"kind": "safety-steve", "name": "Ana", "count": 1}]
    deck = deck_of(tmp_path, "wrinkles: [safety-steve]", {"safety-steve": {"name": "Gudrun"}}, extra)
    text = all_text(build(deck, "rulebook") / "d-rulebook.pdf")
    assert "The Safety cards are Gudrun and Ana." in text and "Steve" not in text


def test_a_new_picture_reaches_the_icons_the_box_and_the_covers(tmp_path):
    Image.new("RGB", (1200, 1200), (255, 0, 255)).save(tmp_path / "dean.png")
    deck = deck_of(tmp_path, "print: {colour: rgb}", {"llama": {"picture": "dean.png"}})
    out = build(deck, "press,rulebook,box", "--strict")
    assert all(magenta_in(out / f"d-{name}.pdf") > 2000 for name in ("box", "rulebook", "leaflet"))
    assert magenta_in(out / "d-press.pdf", 12) > 20  # in the alpaca's reminder


def test_groups_pick_colours_and_symbols_and_name_the_actions(tmp_path):
    groups = 'groups: {PI: purple, Postdocs: teal, Student: red, Staff: "#336699"}\n'
    deck = deck_of(
        tmp_path,
        groups + "wrinkles: [{personalities: {colours: {pi: miss-turn}}}]",
        roles=("pi", "Post-doc", "PhD student", "Staff"),
    )
    people = [card.fields for card in deckgen.load(deck).cards if card.kind == "character"][:4]
    assert [card["colour"] for card in people] == ["purple", "teal", "red", "#336699"]
    assert len({(TEMPLATES / card["icon"]).read_bytes() for card in people}) == 4
    assert ["action" in card for card in people] == [True, False, False, False]
    text = all_text(build(deck, "rulebook", "--strict") / "d-rulebook.pdf")
    assert "PI (purple) character: after the run" in text and "Postdocs" in text


@pytest.mark.parametrize(
    ("card", "code", "said"),
    [
        ({"kind": "character", "name": "X", "group": "Studnet"}, "unknown-group", "Student"),
        ({"kind": "character", "name": "X", "role": "Cook"}, "unknown-group", "group"),
        ({"kind": "character", "name": "X", "role": "Cook", "colour": "red"}, "unknown-group", "Student"),
        ({"kind": "character", "name": "X", "role": "R", "colour": "blue"}, "group-colour", "clear"),
        (REVIEWER | {"count": 5}, "not-enough-special", "add 1 Reviewer Two card"),
        (REVIEWER | {"counts_as": "nuetral"}, "bad-choice", "neutral"),
        (REVIEWER | {"name": ""}, "missing-name", "give it one"),
        ({"kind": "camel", "counts_as": "llama"}, "unused-field", "kind: special"),
    ],
)
def test_mistakes_are_reported_at_the_card(tmp_path, card, code, said):
    (found,) = problems(report("check", deck_of(tmp_path, "groups: {R: green, Student: red}", extra=[card])))
    assert (found["code"], found["line"]) == (code, 33) and said in found["hint"]


def test_a_special_card_is_dealt_explained_and_played(tmp_path):
    made = {}
    for counts_as in ("safe", "neutral", "llama"):
        deck = deck_of(tmp_path, "players: 4", extra=[REVIEWER | {"counts_as": counts_as}])
        played = report("playtest", deck, "--games", 300)
        made[counts_as] = played["results"][0]["mean_bid"]
        progress, house = RunCount(), house_rules(deckgen.load(deck).rules)
        assert (progress.survives(house.specials[0], house), progress.count) == (
            counts_as != "llama",
            counts_as == "safe",
        )
    assert made["llama"] < made["neutral"] < made["safe"]
    assert "power" in played["not_simulated"][0]
    assert "1 llama, 3 characters, 1 Reviewer Two card" in run("check", deck).output
    text = all_text(build(deck, "rulebook", "--strict") / "d-rulebook.pdf")
    assert (
        "Give everybody 1 Reviewer Two card" in text and "This card ends the run" in text and "Turn one more." in text
    )


def test_only_build_is_quiet_about_steve(tmp_path):
    deck, flags = DECKS / "lab2024.yaml", ("-o", tmp_path, "--only", "press")
    assert run("build", deck, *flags).stderr == "" and "to cancel every llama" in run("check", deck).output
    assert problems(report("build", deck, *flags), "steve-cancels-llamas")


@pytest.mark.parametrize("base", ["lab2024", "llama"])
def test_no_two_spare_pages_are_the_same(tmp_path, base):
    template = "danger-llamas" if base == "lab2024" else base
    for pages in range(4):
        extra = "::: page\nMore.\n" * pages
        write(tmp_path / "r.md", f'{{% extends "{template}.md" %}}{{% block extra %}}\n{extra}{{% endblock %}}')
        out = build(write(tmp_path / "d.yaml", f"based_on: {base}.yaml\nrulebook: r.md\n"), "rulebook")
        text = all_text(out / "d-rulebook.pdf")
        assert all(text.count(title) <= 1 for title in ("Score sheet", "Your own house rules", "Signed by"))
