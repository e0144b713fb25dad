"""A deck's own `checks`."""

import pytest

from tests.helpers import problems, report, run, write

CARDS = """
cards:
  - {name: Imp, suit: red, type: minion, count: 3}
  - {name: Ogre, suit: Red, type: boss}
  - {name: Bat, suit: blue, type: minion, count: 2}
  - {name: imp, suit: blue, type: minion}
  - {name: Joker}
  - {name: Imp, suit: green, type: boss, count: 0}
checks:
  - {each: [suit], at_most: 9, where: type}
"""


def deck(folder, check, top="players: 2-4"):
    return write(folder / "deck.yaml", f"title: T\n{top}{CARDS}  - {check}\n")


@pytest.mark.parametrize(
    "check",
    [
        "{exactly: 8}",
        "{each: suit, at_least: 3, at_most: 4}",
        "{where: {type: BOSS}, exactly: 1}",
        "{per_player: 2}",
        "{where: {suit: red}, unique: name}",
    ],
)
def test_a_deck_that_holds_what_is_asked_passes(tmp_path, check):
    assert problems(report("check", deck(tmp_path, check))) == []


@pytest.mark.parametrize(
    ("check", "message", "hint"),
    [
        ("{at_most: 6}", "the deck has 8 cards, but must have at most 6", "remove 2 cards"),
        (
            "{each: suit, exactly: 4}",
            'the deck has 3 cards with suit "blue", but must have exactly 4: "Bat" x 2 and "imp"',
            "add 1 card",
        ),
        ("{where: {type: [boss, king]}, at_least: 2}", '1 card with type "boss" or "king"', "add 1 card"),
        ("{each: [suit, type], at_least: 1}", '0 cards with suit "blue" and type "boss"', "add 1 card"),
        ("{where: {type: king}, each: suit, at_least: 1}", '0 cards with type "king"', "add some"),
        ("{per_player: 2, plus: 1}", "8 cards, but needs 9 for 4 players", 'add 1 card, or set "players: 2-3"'),
        ("{per_player: 5}", "needs 10 to 20 for 2 to 4 players", "add 12 cards"),
        ("{unique: name}", '2 cards have the name "Imp"', "deck.yaml:7"),
        ("{each: siut, exactly: 4}", 'the field "siut", which no card has', 'did you mean "suit"?'),
    ],
)
def test_a_failure_gives_the_line_the_counts_and_the_cards(tmp_path, check, message, hint):
    (problem,) = problems(report("check", deck(tmp_path, check)))
    assert (problem["severity"], problem["code"], problem["line"]) == ("error", "check-failed", 12)
    assert message in problem["message"] and hint in problem["hint"]


def test_a_failure_stops_the_build(tmp_path):
    assert run("build", deck(tmp_path, "{exactly: 52}"), "-o", tmp_path / "out").exit_code == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("check", "said"),
    [
        ("{each: suit}", "does not say how many"),
        ("{exactly: 8, at_least: 1}", "both exactly and at_least"),
        ("{at_least: 9, at_most: 1}", "more than"),
        ("{at_least: 1, plus: 1}", "add per_player"),
        ("{per_player: 1}", "players: 2-6"),
        ("{each: suit, exacty: 4}", 'did you mean "exactly"'),
        ("{where: {tpye: boss}, at_most: 1}", 'did you mean "type"'),
        ("four of each", "{each: suit, exactly: 13}"),
    ],
)
def test_a_check_that_makes_no_sense_is_reported(tmp_path, check, said):
    (problem,) = problems(report("check", deck(tmp_path, check, "subtitle: S")))
    assert problem["line"] == 12 and said in problem["message"] + problem["hint"]


def test_check_shows_the_deck_by_the_fields_that_the_checks_name(tmp_path):
    shown = " ".join(run("check", deck(tmp_path, "{per_player: 2, plus: 1}")).stdout.split())
    assert "Suit Cards red 4 blue 3 (none) 1 Type Cards minion 6 boss 1 (none) 1" in shown
    assert "Players Cards needed Left over 2 5 3 3 7 1 4 9 1 short" in shown


def test_players_with_nothing_to_check_it_against_is_a_note(tmp_path):
    (note,) = problems(report("check", deck(tmp_path, "{exactly: 8}")), "players-unchecked")
    assert (note["severity"], note["line"]) == ("note", 2)
    assert problems(report("check", deck(tmp_path, "{per_player: 1}")), "players-unchecked") == []


def test_checks_use_a_lists_own_headers_and_a_games_defaults(tmp_path):
    write(tmp_path / "list.csv", "Title,Cost\nA,1\nA,2\n")
    own = "title: T\ncards: [{spreadsheet: list.csv}]\nchecks: [{unique: title}, {each: cost, exactly: 1}]"
    assert ['title "A"' in one["message"] for one in problems(report("check", write(tmp_path / "a.yaml", own)))] == [
        True
    ]
    lab = "based_on: lab2024.yaml\nchecks: [{where: {kind: character}, each: colour, exactly: 7}]"
    assert len(problems(report("check", write(tmp_path / "b.yaml", lab)), "check-failed")) == 4


def test_many_failures_of_one_check_are_cut_short(tmp_path):
    text = f"title: T\ncards: [{{for_each: {{name: {[*range(30)]}}}}}]\nchecks: [{{each: name, exactly: 2}}]"
    found = problems(report("check", write(tmp_path / "deck.yaml", text)))
    assert len(found) == 10 and found[-1]["message"].endswith("more fail in the same way")
