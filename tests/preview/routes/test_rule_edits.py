"""Changing the players and wrinkles through a running preview."""

import pytest

from tests.preview.client import GAME, text_of

WRINKLES = "wrinkles:\n  - steal      # a favourite\n"


def test_the_deal_and_the_validator_answer_a_change_of_players(preview):
    client = preview(GAME)
    client.post("/settings/players.fewest", {"text": "6"})
    game = client.post("/settings/players.most", {"text": "7"}).json["state"]["deck"]["game"]
    assert text_of(client.deck) == GAME.replace("3-4", "6-7")
    assert [(row["players"], row["playable"]) for row in game["deal"]] == [(6, True), (7, False)]
    assert "error" in [finding["severity"] for finding in game["findings"]]
    assert client.post("/settings/players.most", {"text": "5-"}).refusal["code"] == "bad-number"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (WRINKLES, "wrinkles:\n  # a favourite\n  - camel\n"),
        ("wrinkles: [Steal]  # why\n", "wrinkles: [camel]  # why\n"),
        ("wrinkles: steal, teams\n", "wrinkles: [teams, camel]\n"),
        ("wrinkles: none\n", "wrinkles: [camel]\n"),
        ("wrinkles:\n- none\n", "wrinkles:\n  [camel]\n"),
        ("wrinkles:\n  steal: yes  # why\n", "wrinkles:\n  steal: no  # why\n  camel: yes\n"),
        ("wrinkles:\n  - steal\n  - camel: no\n", "wrinkles:\n  - camel\n"),
        ("wrinkles:\n  # none yet\n", "wrinkles: [camel]\n  # none yet\n"),
        ("", "wrinkles:\n  - camel\n"),
    ],
)
def test_wrinkles_are_switched_however_they_are_written(preview, before, after):
    client = preview(GAME.replace(WRINKLES, before))
    assert client.post("/wrinkles/camel", {"on": True}).status == 200
    assert client.post("/wrinkles/steal", {"on": False}).status == 200
    assert text_of(client.deck) == GAME.replace(WRINKLES, after)


def test_options_of_every_shape(preview):
    client = preview(GAME)
    client.post("/wrinkles/steal/self_llama", {"value": "fewest-cards"})
    client.post("/wrinkles/safety-steve/protects_from", {"value": ["llama", "blot-lord"]})
    client.post("/wrinkles/special-cards/per_player", {"value": 2})
    client.post("/wrinkles/special-cards/deal", {"value": "random"})
    client.post("/wrinkles/personalities/colours", {"value": {"green": "miss-turn"}})
    expected = """wrinkles:
  - steal: {self_llama: fewest-cards}      # a favourite
  - safety-steve: {protects_from: [llama, blot-lord]}
  - special-cards: {per_player: 2, deal: random}
  - personalities: {colours: {green: miss-turn}}
"""
    assert text_of(client.deck) == GAME.replace(WRINKLES, expected)
    for option, value in [("steal/self_llama", "nonsense"), ("steal/nothing", "x"), ("safety-steve/protects_from", [])]:
        assert client.post(f"/wrinkles/{option}", {"value": value}).status == 409
    assert text_of(client.deck) == GAME.replace(WRINKLES, expected)


def test_inherited_rules_are_overridden_in_the_deck_that_was_opened(preview):
    base = GAME.replace("- steal", "- camel: {reward: steal}")
    client = preview("based_on: base.yaml\n", {"base.yaml": base})
    client.post("/wrinkles/teams", {"on": True})
    client.post("/settings/players.fewest", {"text": "4"})
    assert text_of(client.deck) == "based_on: base.yaml\nplayers: 4\nwrinkles:\n  - camel: {reward: steal}\n  - teams\n"
    assert client.deck.with_name("base.yaml").read_bytes() == base.encode()
