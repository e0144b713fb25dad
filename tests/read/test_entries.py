"""`for_each`, and tokens from a list."""

import json

import pytest


def cards(entry):
    return f"title: T\ncards:\n  - {entry}\n"


def test_for_each_makes_every_combination_in_order(read):
    result = read(cards("{for_each: {suit: [hearts, spades], rank: [A, 2, 007]}, name: $rank of $suit}")).clean
    assert result.names == [f"{rank} of {suit}" for suit in ("hearts", "spades") for rank in ("A", "2", "007")]
    assert result.cards[0] == ({"suit": "hearts", "rank": "A", "name": "A of hearts"}, 1)


def test_any_key_can_use_the_values(read):
    entry = '{for_each: {Name: [A, B], how many: [2]}, count: "${how many}", text: "$$$how_many or $5", role: $NAME}'
    fields, count = read(cards(entry)).clean.cards[1]
    assert (fields["text"], fields["role"], count) == ("$2 or $5", "B", 2)


def test_a_games_cards_get_their_defaults(read):
    result = read("game: llama\n" + cards("{for_each: {value: [1, 2]}, kind: number, count: 8}")).clean
    assert [(card.get("value"), card.count, card.layout.name) for card in result.deck.cards] == [
        ("1", 8, "number"),
        ("2", 8, "number"),
    ]


@pytest.mark.parametrize(
    ("entry", "severity", "words"),
    [
        ("{for_each: {rank: [1, 2]}, name: $rank $rnak}", "error", 'did you mean "rank"'),
        ("{for_each: {rank: [1, 2]}, name: A}", "warning", 'nothing uses this card\'s "rank"'),
        ("{for_each: {name: 1-10}}", "warning", "square brackets"),
        ("{for_each: suit, name: A}", "warning", "for_each: {suit: [hearts, spades]}"),
        ("{for_each: {name: []}}", "error", "no values"),
        ("{for_each: [A, B]}", "error", "for_each: {suit:"),
        ("{for_each: {name: [A]}, spreadsheet: a.csv}", "error", "entry of its own"),
        (json.dumps({"for_each": dict.fromkeys("abcdefghi", tuple(range(10)))}), "error", "1,000,000,000 cards"),
    ],
)
def test_slips_in_for_each(read, entry, severity, words):
    read(cards(entry)).fault(severity, 3, words)


PEOPLE = "Full name,Age,Copies,Photo,Joke\nAna,30,2,ana,\nBo,,,,Costs $age or $$\n"


@pytest.mark.parametrize(
    ("keys", "field", "expected"),
    [
        (["role: Age $age"], "role", ["Age 30", "Age"]),
        (["role: ${Full name} / $name"], "role", ["Ana / Ana", "Bo / Bo"]),
        (["role: $$$age or $5"], "role", ["$30 or $5", "$ or $5"]),
        (["role: $joke"], "role", ["", "Costs $age or $$"]),
        (["text: Age $age"], "text", ["Age 30", "Costs $age or $$"]),
        (["name: Dr $name"], "name", ["Dr Ana", "Dr Bo"]),
        (["picture: art/$photo.jpg"], "picture", ["art/ana.jpg", ""]),
        (["role: Age $age", "age: unknown"], "role", ["Age 30", "Age unknown"]),
        (["role: $team!", "team: Team $name"], "role", ["Team Ana!", "Team Bo!"]),
    ],
)
def test_keys_beside_a_list_are_filled_in_from_each_row(read_list, keys, field, expected):
    assert [card.get(field) for card in read_list(PEOPLE, *keys).clean.deck.cards] == expected


@pytest.mark.parametrize(("name", "rows"), [("l.csv", "Name,N\nA,3\nB,"), ("l.yaml", "[{name: A, n: 3}, {name: B}]")])
def test_a_column_that_only_fills_a_key_is_used(read_list, name, rows):
    result = read_list(rows, "count: $n", name=name).clean
    assert [count for _, count in result.cards] == [3, 1]
    assert "unused" not in " ".join(problem.code for problem in result.problems)


def test_a_bad_cell_that_fills_a_key_is_reported_at_its_row(read_list):
    assert read_list("Name,N\nA,3\nB,many", "count: $n").fault("error", 3, "many").file.endswith("list.csv")
    read_list("Name,Age\nA,#REF!", "text: Age $age").fault("error", 2, "#REF!")


def test_words_left_alone_by_an_empty_cell_are_pointed_out(read_list):
    (note,) = [
        problem for problem in read_list(PEOPLE, "role: $name is $age").problems if problem.code == "empty-field"
    ]
    assert (note.line, note.message) == (3, 'the role of 1 card has no age to fill in: "Bo is"')


def test_a_misspelt_field_beside_a_list_is_an_error(read_list):
    result = read_list(PEOPLE, "role: Age $aeg")
    assert result.fault("error", 5, '"aeg"', 'did you mean "age"', "$$").code == "unknown-field"
    assert not result.cards
    assert "each other" in read_list(PEOPLE, "a: $b", "b: $a").said


def test_a_layouts_own_field_called_for_each_is_left_alone(read):
    layout = {"own.yaml": "parts: {a: {text: $for_each, left: 0, right: 0, top: 0, bottom: 0}}"}
    assert read("layout: own.yaml\n" + cards("{for_each: sheep}"), layout).clean.cards == [({"for_each": "sheep"}, 1)]


def test_keys_where_a_value_belongs_are_not_told_to_take_quotes(read):
    assert "quotes" not in read(cards("{name: A, colour: {front: red}}")).fault("error", 3, '"colour"').hint
    read(cards("{name: A, text: {llama}}")).fault("error", 3, "quotes")


TOKENS = cards("{name: A}") + "tokens:\n  - {spreadsheet: t.csv, colour: red}\n  - {for_each: {value: [7, 8]}}\n"


def test_tokens_come_from_lists_and_for_each(read):
    tokens = read(TOKENS, {"t.csv": "Value;Qty;Size;Color\n1;50;;white\n10;20;25mm;"}).clean.deck.tokens
    found = [
        ({name: value.text for name, value in one.values.items()}, one.count, one.pile.size.width) for one in tokens
    ]
    assert found == [
        ({"value": "1", "colour": "white"}, 50, 19),
        ({"value": "10", "colour": "red"}, 20, 25),
        ({"value": "7"}, 1, 19),
        ({"value": "8"}, 1, 19),
    ]


@pytest.mark.parametrize(
    ("rows", "severity", "line", "words"),
    [
        ("Value,Size\n1,19mm\n2,big", "error", 3, 'no size called "big"'),
        ("Value,Count\n1,6000\n2,6000", "error", 3, "limit of 10,000 tokens"),
        ("Value,Antal\n1,50", "warning", 1, "printed once"),
        ("Name,Count\nWood,5", "warning", 1, "columns: {value: Name}"),
    ],
)
def test_a_token_lists_faults_are_reported_at_their_row(read, rows, severity, line, words):
    assert read(TOKENS, {"t.csv": rows}).fault(severity, line, words).file.endswith("t.csv")
