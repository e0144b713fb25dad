import re

from hypothesis import given
from hypothesis import strategies as st

from deckgen.base.files import TEMPLATES
from deckgen.games import GAMES
from deckgen.games.danger_llamas.rules import KINDS
from tests.games.decks import any_rules, rules, shipped


def defaults_of(name):
    deck = shipped(name)
    return lambda chosen, cards: GAMES[deck.game].card_defaults(chosen, deck.words, deck.theme, cards)


danger_defaults, llama_defaults = defaults_of("lab2024"), defaults_of("llama")


def text(kind, wrinkles=()):
    return danger_defaults(rules(4, wrinkles), [{"kind": kind}])[0]["text"]


def test_reminders_follow_the_wrinkles():
    assert "count as a llama" in text("alpaca")
    assert "Not a llama" in text("alpaca", ["alpaca"])
    assert all(text(kind).startswith("**Safe.**") for kind in ("camel", "blot-lord", "safety-steve"))
    assert "cost you a card" in text("blot-lord", ["blot-lord"])
    assert "unused" in text("camel", ["camel"])
    assert "Steal" in text("camel", {"camel": {"reward": "steal"}})
    assert "both partners" in text("llama", {"teams": {"penalty": "both"}})
    assert "rival laid me" in text("llama", ["steal"])


def test_steve_and_his_threats_agree():
    for threats in (("llama",), ("blot-lord",), ("llama", "blot-lord")):
        wrinkles = {"safety-steve": {"protects_from": threats}, "blot-lord": {}}
        for threat in ("llama", "blot-lord"):
            assert (f"{{{threat}}}" in text("safety-steve", wrinkles)) == (threat in threats)
            assert ("{safety-steve}" in text(threat, wrinkles)) == (threat in threats)


@given(any_rules(st.just(4)))
def test_reminders_stay_short(chosen):
    for card in danger_defaults(chosen, [{"kind": kind} for kind in KINDS]):
        assert len(re.sub(r"\{.*?\}", "XX", card.get("text", "")).replace("*", "")) <= 95
        assert len(card.get("action", "")) <= 72


def test_characters_without_a_colour_even_out_the_colours():
    given_colours = [{"kind": "character", "colour": "GREEN", "count": "2"}, {"kind": "character", "colour": "teal"}]
    cards = danger_defaults(rules(), [{"kind": "character"}] * 7 + given_colours)
    assert [card["colour"] for card in cards[:7]] == ["yellow", "orange", "blue"] * 2 + ["green"]
    assert [card["icon"] for card in cards[7:]] == ["icons/green.svg", "icons/flask.svg"]


def test_only_characters_that_act_say_so():
    chosen = rules(4, {"personalities": {"colours": {"green": "miss-turn"}}})
    green, blue = danger_defaults(chosen, [{"kind": "character", "colour": name} for name in ("Green", "blue")])
    assert green["action"] == "In another's pile: runner misses next round."
    assert "action" not in blue


def test_a_users_picture_is_marked():
    three, llama = llama_defaults(rules(), [{"kind": "number", "value": "3"}, {"kind": "llama", "picture": "me.jpg"}])
    assert (three["name"], three["colour"], "own_picture" in three) == ("Three", "red", False)
    assert (llama["value"], llama["own_picture"]) == ("10", "yes")


def test_every_default_file_is_bundled():
    numbers = [{"kind": "number", "value": str(value)} for value in range(1, 7)]
    cards = danger_defaults(rules(), [{"kind": kind} for kind in KINDS] * 4)
    for card in cards + llama_defaults(rules(), [*numbers, {"kind": "llama"}]):
        assert all((TEMPLATES / card[key]).is_file() for key in ("picture", "icon", "pattern") if key in card)
        assert list(TEMPLATES.rglob(f"{card['layout']}.yaml"))
