import pytest

from deckgen.base import limits

TOP = "title: T\ncards:\n  - name: A\n"
NEXT = '\n  - name: B\n    text: "Bye"\n'


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("colour: #ff8800", ["comment", '"#ff8800"']),
        ("text: Our #1 llama", ['only "Our"', '"Our #1 llama"']),
        ("text: Note: this", ["colon", '"Note: this"']),
        ("text: Ends with:", ["colon"]),
        ("text: {coin} now", ["{", '"{coin} now"']),
        ("text: {coin}", ["quotes"]),
        ("text: [draft]", ["quotes"]),
        ("text: *bold*", ['"*bold*"']),
        ("text: **bold** move", ['"**bold** move"']),
        ("text: *very much* so", ['"*very much* so"']),
        ("text: *nix", ["starts with *"]),
        ("text: !important", ["starts with !"]),
        ("text: @home", ['"@home"']),
        ("text: > 5 cards", ['"> 5 cards"']),
        ("text: - first", ['"- first"']),
        ('picture: "C:\\Users\\a.png"', ["backslash", "'C:\\Users\\a.png'"]),
        ('text: "Hi" she said', ["ends it early"]),
        ("text: 'It's here'", ["ends it early", '"It\'s here"']),
        ('text: "Never closed', ["never closed"]),
        ('text: "Half curly”', ["curly"]),
        ("text: “Note: this”", ["curly", '"Note: this"']),
        ("count:2", ["space", '"count: 2"']),
        ("count = 2", ["colon", '"count: 2"']),
        ("just some words", ["no colon"]),
        ("name: again", ["twice", "line 3"]),
        ("Name: again", ["twice"]),
        ("  role: too deep", ["indent"]),
        ("text: a\x07b", ["control character"]),
    ],
)
def test_a_slip_in_a_card_names_its_cause(read, line, words):
    read(f"{TOP}    {line}{NEXT}").fault("error", 4, *words)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("\trole: R", ["tab"]),
        ("   role: R", ["indent"]),
        ("  -name: C", ["indent"]),
        ("  – name: C", ["plain hyphen"]),
        ("  - {name: C, text: Hello, world}", ["comma", 'text: "Hello, world"']),
        ("  - {name: C, text: Pay 1,000, count: 2}", ['text: "Pay 1,000"']),
        ("  - {name: C, count:2}", ['"count: 2"']),
        ("  - {name: C, colour: #ff8800}", ["comment"]),
        ("  - {name: C, text: Fears {llama}.}", ['"Fears {llama}."']),
        ("  - {name: C, text: Note: this}", ['"Note: this"']),
        ("  - {name: C, count: 2", ["brackets"]),
    ],
)
def test_a_slip_between_cards_names_its_cause(read, line, words):
    read(f"{TOP}{line}{NEXT}").fault("error", 4, *words)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("text: So #blessed", "comment"),
        ("text: &more words", "label"),
        ("text: “Hi”", "curly"),
        ("role: Null", "quotes"),
        ("  count:2", "joined on"),
        ("  - one", "joined on"),
    ],
)
def test_a_doubtful_line_is_a_warning(read, line, words):
    read(f"{TOP}    {line}").fault("warning", 4, words)


@pytest.mark.parametrize("key", ["subtitle", "dedication", "blurb"])
def test_a_hashtag_is_not_dropped_silently_from_the_decks_own_words(read, key):
    read(f"{key}: Thanks #blessed\n{TOP}").fault("warning", 1, 'only "Thanks"')


def test_several_syntax_errors_come_in_one_run(read):
    result = read(f"title:T\ncards:\n  - name: A: B\n    text: *x*\n    cuont: 2{NEXT}")
    assert sorted(problem.line for problem in result.faults) == [1, 3, 4, 5]
    assert result.names == ["A: B", "B"]


def test_a_quote_that_swallows_the_next_card_is_caught(read):
    read(f'{TOP}    text: "Hi\n  - name: B\n    text: Bye"').fault("error", 4, "not closed until line 6")


def test_a_second_document_is_not_ignored(read):
    read(f"---\n{TOP}---\ncards: []").fault("error", 6, "second")


@pytest.mark.parametrize(
    ("line", "field", "text"),
    [
        ("text: Hi  # a comment", "text", "Hi"),
        ("text: C# and F#", "text", "C# and F#"),
        ("text: |\n      Our #1\n      Note: this", "text", "Our #1\nNote: this"),
        ('text: "a\\nb.txt"', "text", "a\nb.txt"),
        ('text: "\\ud83e\\udd99"', "text", "🦙"),
        ('picture: "photos\\tom.jpg"', "picture", "photos\\tom.jpg"),
        ("role: null", "role", ""),
        ("count: 6 #six", "name", "A"),
        ("<<: &shared {role: R, name: Z}", "role", "R"),
    ],
)
def test_good_yaml_is_left_alone(read, line, field, text):
    assert read(f"{TOP}    {line}").clean.deck.cards[0].get(field) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_deck_saved_on_another_system(read, encoding, newline):
    assert read(TOP.replace("A", "Zoë").replace("\n", newline).encode(encoding)).clean.names == ["Zoë"]


def test_a_deck_in_windows_1252_is_read_and_any_other_guess_is_a_question(read):
    assert read(TOP.replace("A", "Conceição").encode("cp1252")).clean.names == ["Conceição"]
    read(TOP.replace("A", "Ольга").encode("cp1251")).fault("warning", 1, "guessed", "Ольга", "UTF-8")


def test_non_breaking_spaces_indent_like_spaces(read):
    result = read(TOP.replace(" ", "\xa0").encode() + "\xa0 \xa0 text: 5\xa0kg".encode())
    result.fault("warning", 1, "non-breaking")
    assert result.cards == [({"name": "A", "text": "5\xa0kg"}, 1)]


def test_a_deck_copied_with_its_code_fence(read):
    assert read(f"```yaml\n{TOP}```\n").clean.names == ["A"]


def test_rich_text_says_how_to_save_it(read):
    read(b"{\\rtf1\\ansi title: T}").fault("error", 1, "RTF", "Make Plain Text")


def test_deep_nesting_is_refused(read):
    read("title: " + "[" * 200_000).fault("error", 1, f"limit of {limits.YAML_DEPTH}")
    chain = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} {{k: *a{n}}}\n" for n in range(100))
    assert f"limit of {limits.YAML_DEPTH}" in read(chain).said


def test_aliases_cannot_multiply_without_bound(read):
    levels = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12))
    assert "limit of 1,000,000" in read("a0: &a0 x\n" + levels).said
    assert "none above" in read("title: T\ncards: &self [*self]").said


def test_a_non_breaking_space_inside_braces_is_named(read):
    read("title: T\ncards:\n  - {name: A,\xa0count:\xa02}\n".encode()).fault("error", 3, "non-breaking", '"count: 2"')


@pytest.mark.parametrize(
    ("line", "words"),
    [("hand: llamas: 1", "to the next line"), ("subtitle: part: two", "put the whole text in quotes")],
)
def test_a_second_colon_is_either_a_nested_key_or_text(read, line, words):
    read(f"title: T\n{line}\ncards: [{{name: A}}]").fault("error", 2, words)
