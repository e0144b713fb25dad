from pathlib import Path

import pytest

from deckgen.base.files import DECKS, Files
from deckgen.base.problems import Problems
from deckgen.base.units import CARD_SIZES
from deckgen.read.deck.reader import read_deck

CARD = "cards: [{name: A}]\n"
GAME = "title: T\ngame: danger-llamas\ncards:\n"


@pytest.mark.parametrize(("name", "cards", "tokens"), [("lab2024", 54, 0), ("llama", 56, 70)])
def test_the_shipped_decks_read_without_a_word(name, cards, tokens):
    problems = Problems()
    deck = read_deck(DECKS / f"{name}.yaml", Files(), problems)
    assert list(problems) == []
    assert (deck.card_count, sum(token.count for token in deck.tokens), deck.is_complete) == (cards, tokens, True)


def test_values_stay_as_typed_and_keys_are_forgiving(read):
    result = read("Title: No\nCARDS:\n  - {Name: 007, Color: red, text: 1:30, role: 1.10, count: 2.0}").clean
    assert result.deck.title == "No"
    assert result.cards == [({"name": "007", "colour": "red", "text": "1:30", "role": "1.10"}, 2)]


def test_one_run_reports_every_problem_and_keeps_what_it_can(read):
    result = read("""\
        title: T
        subtitel: S
        size: pokr
        print: {sides: double, paper: letter}
        cards:
          - {name: A, cuont: 6}
          - {name: B, count: two}
        """)
    hints = {problem.line: problem.hint for problem in result.faults}
    assert sorted(hints) == [2, 3, 4, 6, 7]
    assert ("subtitle" in hints[2], "poker" in hints[3], "count" in hints[6]) == (True, True, True)
    assert (result.names, result.deck.size, result.deck.is_complete) == (["A", "B"], CARD_SIZES["poker"], False)
    assert result.deck.place_of("print.paper").line == 4


@pytest.mark.parametrize(
    ("deck", "line", "words"),
    [
        (CARD, 1, "no title"),
        ("title: T", 1, "no cards"),
        ("title: T\ncards: [{name: A, count: 0}]", 2, "count above 0"),
        ("title: T\ncrads: [{name: A}]", 2, 'did you mean "cards"'),
        ("title: T\npaper: letter\n" + CARD, 2, 'belongs under "print:"'),
        ("format: 2\nnew_key: 1\n" + CARD, 1, "newer deckgen"),
        ("title: T\ncards:\n  - Just a name", 3, "keys and values"),
        ("title: T\ncards: [{name: A, count: 99999999999999999999999}]", 2, "limit of 100,000"),
        ("title: T\ncards:\n" + "  - {name: A, count: 60000}\n" * 3, 4, "limit of 100,000"),
        ("title: T\ncards:\n" + "  - spreadsheet: a.csv\n" * 101, 2, "limit of 100"),
        ("".join(f"key{number}: 1\n" for number in range(1001)), 1001, "limit of 1,000"),
        ("title: T\ncards:\n  - name: " + "x" * 10_001, 3, "limit of 10,000"),
        ("title: T\ntokens: [{value: 1, count: 10001}]\n" + CARD, 2, "limit of 10,000"),
        ("title: T\ngame: danger-lamas\nwrinkles: [steal]\n" + CARD, 2, 'did you mean "danger-llamas"'),
        ("title: T\nprint: {shop: longpak}\n" + CARD, 2, 'did you mean "longpack"'),
        ("title: T\nprint: {back_offset: [1mm]}\n" + CARD, 2, "needs 2 values"),
        ("title: T\nprint: {bleed: 3}\n" + CARD, 2, "no unit"),
        ("title: T\nprint: {icc_profile: gone.icc}\n" + CARD, 2, "cannot find"),
        ("based_on: gone.yaml", 1, "cannot find"),
        ("", 1, "empty"),
        ("- a\n- b", 1, "not a deck"),
        (GAME + "  - {name: Ana}", 4, "kind: character"),
        (GAME + "  - {kind: lama}", 4, 'did you mean "llama"'),
        (GAME + "  - {kind: number}", 4, "a kind of card in L.L.A.M.A."),
        (GAME + "  - {kind: character}", 4, "no name"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_gets_one_message(read, deck, line, words):
    read(deck).fault("error", line, words)


def test_a_missing_deck_is_reported(tmp_path):
    problems = Problems()
    assert read_deck(tmp_path / "gone.yaml", Files(), problems) is None
    assert [problem.code for problem in problems] == ["missing-file"]


def test_a_game_fills_in_what_the_user_leaves_out(read):
    deck = read(GAME + '  - {kind: Blot Lord}\n  - {kind: llama, name: Dolly, text: ""}').deck
    lord, llama = deck.cards
    assert (lord.kind, lord.name, bool(lord.get("text"))) == ("blot-lord", "Blot Lord", True)
    assert (llama.name, llama.get("text"), llama.get("picture")) == ("Dolly", "", "art/llama.svg")


def test_paths_start_from_their_own_file_but_the_games_art_from_the_deck(read, tmp_path):
    rows = "kind,name,photo\nllama,,\ncharacter,Ana,ana.jpg\n"
    llama, ana = read(GAME + "  - spreadsheet: team\\list.csv", {"team/list.csv": rows}).clean.deck.cards
    assert llama.values["picture"].place.file.parent == tmp_path
    assert ana.values["picture"].place.file.parent == tmp_path / "team"


def test_identities_are_unique(read):
    result = read("title: T\ncards:\n- {name: A}\n- {name: A}\n- {name: A#2}\n- {name: B, id: 7}\n- {name: C, id: 7}")
    assert [card.identity for card in result.deck.cards] == ["A", "A#2", "A#2#2", "7", "7#2"]
    result.fault("warning", 7, "already used")


def test_based_on_merges_sections_and_replaces_lists(read, tmp_path):
    base = "title: Base\nprint: {paper: letter, sides: fold}\ncards: [{name: A}, {name: B}]"
    result = read("based_on: old/base\nprint: {sides: single}\ncards: [{name: C}]", {"old/base.yaml": base}).clean
    assert (result.deck.title, result.names) == ("Base", ["C"])
    assert (result.deck.print.sides, round(result.deck.print.paper.width)) == ("single", 216)
    assert tmp_path / "old" / "base.yaml" in result.files.used


def test_based_on_finds_a_shipped_deck(read):
    assert read("based_on: lab2024.yaml\nsubtitle: Ours").clean.deck.card_count == 54


def test_based_on_cannot_go_round_or_on_for_ever(read):
    read("based_on: b.yaml", {"b.yaml": "based_on: deck.yaml"}).fault("error", 1, "deck.yaml -> b.yaml -> deck.yaml")
    chain = {f"{number}.yaml": f"based_on: {number + 1}.yaml" for number in range(15)}
    read("based_on: 0.yaml", chain).fault("error", 1, "limit of 10")


def test_print_keys_beat_the_shops_preset(read):
    keys = "shop: DriveThru Cards, bleed: 2mm, icc_profile: p.icc, back_offset: 1mm -2mm, image_size: 800 x 1100"
    settings = read(f"title: T\nprint: {{{keys}}}\n{CARD}", {"p.icc": b""}).clean.deck.print
    shop = settings.shop
    assert (shop.name, shop.bleed, shop.ink_limit, shop.rich_black) == ("drivethrucards", 2, 240, (60, 40, 40, 100))
    assert (shop.icc_profile.name, shop.image_size, settings.back_offset) == ("p.icc", (800, 1100), (1, -2))


def test_tokens_fonts_and_icons(read):
    deck = read("title: T\nfonts: a.ttf\nicons: {Gold Coin: c.svg}\ntokens: [{value: 5, count: 3}]\n" + CARD).clean.deck
    assert [(token.count, token.pile.size.width, token.layout.name) for token in deck.tokens] == [(3, 19, "token")]
    assert ([font.text for font in deck.fonts], deck.icons["gold_coin"].text) == (["a.ttf"], "c.svg")


def test_a_deck_is_found_from_another_folder(read, tmp_path, monkeypatch):
    read("title: T\ncards: [{spreadsheet: LIST.CSV}]", {"list.csv": "name\nA"})
    monkeypatch.chdir(tmp_path.parent)
    assert read_deck(Path(tmp_path.name), Files(), Problems()).card_count == 1
