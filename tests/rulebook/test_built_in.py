"""What the games' own rulebooks say, and how their pages fall."""

import re

import pikepdf
import pypdfium2
import pytest
import zxingcpp

from deckgen.model.drawing import Text, walk
from deckgen.outputs.rulebook import rulebooks_of
from tests.helpers import DECKS, MM, page_image, problems, report, write
from tests.rulebook.reading import faults_in, job_of, pages_of, pdf_of, words_of

EVERYTHING = """
players: 4
own_pile: to-bid
wrinkles:
  - steal: {self_llama: fewest-points}
  - teams: {penalty: both, confer: yes}
  - alpaca
  - safety-steve: {protects_from: [blot-lord]}
  - blot-lord
  - camel: {reward: steal}
  - special-cards: {deal: each-round, per_player: 2, shuffle_llamas: yes}
  - personalities: {assigned: finish-run, colours: {green: miss-turn, blue: draw-unused}}
"""


@pytest.fixture
def shipped(shipped_build, shared_build):
    """The path of a shipped deck's rulebook, built strictly."""

    def shipped(name, form="rulebook"):
        if name == "pub-night":
            return shared_build(DECKS / "pub-night.yaml", "--only", "rulebook", "--strict") / f"{name}-{form}.pdf"
        return shipped_build(name) / f"{name}-{form}.pdf"

    return shipped


@pytest.mark.parametrize(("name", "count"), [("lab2024", 12), ("pub-night", 12), ("llama", 8)])
def test_shipped_books_are_a5_with_bookmarks_and_page_numbers(shipped, name, count):
    pages = pages_of(shipped(name))
    with pikepdf.open(shipped(name)) as pdf, pdf.open_outline() as outline:
        assert [round(float(side) / MM) for side in list(pdf.pages[0].MediaBox)[2:]] == [148, 210]
        targets = {item.title: pdf.pages.index(pikepdf.Page(item.destination[0])) for item in outline.root}
    assert len(pages) == count
    assert targets["Quick reference"] == count - 1
    assert all(title in pages[page] for title, page in targets.items())
    assert all(str(number) in pages[number - 1].split()[-3:] for number in range(2, count))
    for text in (*pages, *pages_of(shipped(name, "leaflet"))):
        assert not re.search(r"\*\*|:::|[{}|]|!\[", text)


def test_an_eight_player_team_game_can_be_set_up(shipped):
    base_game, _, set_up = " ".join(pages_of(shipped("pub-night"))).partition("Setting up the house rules")
    assert "To set up, give everybody 1 llama and 3 plain cards" in base_game
    assert "directly opposite your partner" in set_up
    assert " 8 6 2 16 6 6 18 " in set_up  # llamas, alpacas, characters, Steves, camels, left over
    assert "deal 2 each" in set_up
    assert "holds 4 cards" in set_up


def test_a_run_with_a_steve_and_a_blot_lord_can_be_settled(shipped):
    text = " ".join(pages_of(shipped("lab2024")))
    assert "blocks the next llama or Blot Lord" in text
    assert "A blocked Blot Lord still counts, and costs nothing" in text
    assert "still 2" in text
    assert "loses two cards" in text
    assert "LaNts and Laminins" in text


def test_llama_scores_are_computed_and_black_is_ten(shipped):
    text = " ".join(pages_of(shipped("llama")))
    assert "2 + 5 7" in text
    assert "1 + 3 + 6 + 10 20" in text
    assert "black is 10" in text
    assert "Reiner Knizia" in text


def test_the_wording_follows_the_options(game):
    text = words_of(game(EVERYTHING))
    for wanted in (
        "goes to the rival with the fewest points",
        "the runner and their partner each lose a card",
        "may talk tactics",
        "Stop as soon as you reach your bid",
        "It is no help against llamas",
        "a random card from any rival",
        "pool everybody’s whole hand",
        "you take over the run",
        "Green character: after the run, the runner misses the next round",
    ):
        assert wanted in text
    assert "even past" not in text


def test_without_wrinkles_they_are_all_offered(game):
    text = words_of(game())
    assert "House rules" not in text
    assert all(name in text for name in ("Stealing", "Teams", "Camels", "Chase the Llama", "Llama Rummy", "Super Snap"))


def test_a_side_game_is_left_out_when_the_deck_cannot_play_it(game):
    text = words_of(game(characters=["{kind: character, name: Odd one, colour: green}"]))
    assert "Chase the Llama" not in text
    assert "55 cards" in text


def test_every_power_is_listed_as_typed_across_pages(game):
    powers = [f"{{kind: character, name: 'Guest {n}', power: 'Peek **{n}** | # R&D <b>'}}" for n in range(22)]
    with job_of(game(characters=powers)) as job:
        pages = pages_of(pdf_of(job, "rulebook"))
    listed = [page for page in pages if "Card Name Power" in page]
    assert len(listed) > 1
    assert all(f"Guest {n} Peek {n} | # R&D <b>" in " ".join(listed) for n in range(22))


def test_the_link_is_a_qr_code_on_the_back(game):
    with job_of(game("link: https://example.org/rules?a=1&b=2")) as job:
        pdf = pdf_of(job, "rulebook")
    codes = zxingcpp.read_barcodes(page_image(pdf, len(pypdfium2.PdfDocument(pdf)) - 1, dpi=150))
    assert [code.text for code in codes] == ["https://example.org/rules?a=1&b=2"]


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "players: 3-12\npoints_to_win: 5",
        "players: 4-12\nwrinkles: [teams]",
        "wrinkles: [alpaca, camel, {special-cards: {slots: replace}}]",
        "players: 4\nwrinkles: [{personalities: {assigned: sit-out}}, safety-steve]",
        EVERYTHING,
    ],
)
def test_no_heading_is_stranded_and_no_page_is_half_empty(game, rules):
    with job_of(game(rules)) as job:
        pages = rulebooks_of(job).book(low_ink=False).pages
        assert not job.problems.fail()
    assert len(pages) % 4 == 0
    for page in pages[1:-1]:
        marks = [(item, matrix.apply(item.x, item.y)[1]) for item, matrix in walk(page.items) if isinstance(item, Text)]
        last, lowest = max((mark for mark in marks if mark[1] < 197), key=lambda mark: mark[1])
        is_for_notes = any(word.text in ("own", "Signed") for item, _ in marks if item.size > 19 for word in item.words)
        assert is_for_notes or (lowest > 130 and last.size < 12)


def test_a_deck_with_hardly_any_kinds_still_gets_a_book(tmp_path):
    cards = "[{kind: alpaca, count: 3}, {kind: camel, count: 9}]"
    deck = write(tmp_path / "few.yaml", f"title: Few\ngame: danger-llamas\nplayers: 3\ncards: {cards}")
    assert "12 cards" in words_of(deck)


@pytest.mark.parametrize("fault", ["players: 13", "players: 5\nwrinkles: [teams]", "wrinkles: [blot-lrod]"])
def test_a_fault_in_the_rules_brings_no_rulebook_errors(game, fault):
    found = problems(report("check", game(fault)))
    assert found
    assert not [problem for problem in found if "rulebook" in problem["message"] or problem["file"].endswith(".md")]


def test_a_character_that_no_font_has_is_reported_once_where_it_was_typed(game):
    (fault,) = [
        fault for fault in faults_in(game('subtitle: "Lab \\U0010FFF0"\ntitle: T')) if fault.severity == "error"
    ]
    assert (fault.code, fault.line) == ("missing-glyph", 3)


def test_the_same_deck_gives_the_same_bytes(shipped, tmp_path):
    report("build", DECKS / "llama.yaml", "-o", tmp_path, "--only", "rulebook")
    for form in ("rulebook", "booklet", "leaflet"):
        assert shipped("llama", form).read_bytes() == (tmp_path / f"llama-{form}.pdf").read_bytes()
