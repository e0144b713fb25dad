import pytest

from deckgen.base.problems import OptionError

DECK = "title: T\ncards: [{kind: llama}]\ngame: danger-llamas\n"


def options(result):
    return {name: dict(wrinkle.options) for name, wrinkle in result.clean.deck.rules.wrinkles.items()}


def test_rules_are_read_with_their_defaults(read):
    result = read(DECK + "players: 4 to 8\nhand: {llamas: 2}\nwrinkles:\n  - Steal\n  - teams: {confer: true}")
    rules = result.deck.rules
    assert (rules.players, rules.options["hand_llamas"], rules.options["hand_others"]) == (range(4, 9), 2, 3)
    assert options(result) == {"steal": {"self_llama": "discard"}, "teams": {"penalty": "runner", "confer": "yes"}}


@pytest.mark.parametrize("typed", ["steal, camel", "[steal, camel]", "{steal: yes, camel: , teams: no}"])
def test_other_ways_to_list_wrinkles(read, typed):
    assert list(options(read(f"{DECK}wrinkles: {typed}"))) == ["steal", "camel"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("wrinkles: [blot-lrod]", 'did you mean "blot-lord"?'),
        ("wrinkles: [steal, steal]", "twice"),
        ("wrinkles: [{teams: {penalti: both}}]", 'did you mean "penalty"?'),
        ("wrinkles: [{teams: {penalty: all}}]", "runner, both"),
        ("wrinkles: [{teams: , penalty: both}]", 'an option of "teams"'),
        ("wrinkles: [{alpaca: {x: 1}}]", "no options"),
        ("wrinkles: [{safety-steve: {protects_from: []}}]", "at least one"),
        ("points_to_end: 40", "a rule of L.L.A.M.A."),
        ("players: 6-3", "such as 3-6"),
        ("players: 3-99999", "limit"),
    ],
)
def test_a_bad_rule_is_explained_and_stops_the_counting(read, line, words):
    result = read(DECK + line)
    result.fault("error", 4, words)
    assert not result.deck.is_complete


def test_a_wrinkle_of_the_other_game_says_so(read):
    deck = DECK.replace("danger-llamas", "llama")
    read(deck + "wrinkles: [steal]").fault("error", 4, "a wrinkle of Danger Llamas", "L.L.A.M.A. deck")
    assert options(read(deck + "wrinkles: []")) == {}


def test_flags_beat_the_deck(read):
    deck = read(DECK + "wrinkles: [steal]", players="5", wrinkles=("none",), sides="fold", shop="longpack").clean.deck
    assert (deck.rules.players, deck.rules.wrinkles) == (range(5, 6), {})
    assert (deck.print.sides, deck.print.shop.ink_limit) == ("fold", 280)


@pytest.mark.parametrize("typed", ["llama+blot-lord", "[llama,blot-lord]", "llama,blot-lord", "[llama, blot-lord]"])
def test_a_wrinkle_flag_carries_a_list(read, typed):
    found = options(read(DECK, wrinkles=(f"safety-steve:protects_from={typed}",)))
    assert found == {"safety-steve": {"protects_from": ("llama", "blot-lord")}}


@pytest.mark.parametrize(
    "typed",
    ["green:miss-turn+blue:draw-unused", "{green: miss-turn, blue: draw-unused}", "green:miss-turn,blue:draw-unused"],
)
def test_a_wrinkle_flag_carries_colours(read, typed):
    found = options(read(DECK, wrinkles=(f"personalities:colours={typed},triggers=anyone",)))["personalities"]
    assert (found["colours"], found["triggers"]) == ({"green": "miss-turn", "blue": "draw-unused"}, "anyone")


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ({"players": "many"}, "--players"),
        ({"paper": "a44"}, 'did you mean "a4"'),
        ({"sides": "both"}, "duplex"),
        ({"shop": "x"}, "generic"),
        ({"wrinkles": ("stael",)}, 'did you mean "steal"'),
        ({"wrinkles": ("",)}, "choose from steal"),
        ({"wrinkles": ("teams:both",)}, "a name and a value"),
        ({"wrinkles": ("none", "steal")}, "cannot go with others"),
    ],
)
def test_a_bad_flag_is_not_the_decks_fault(read, flag, words):
    with pytest.raises(OptionError, match=words):
        read(DECK, **flag)
