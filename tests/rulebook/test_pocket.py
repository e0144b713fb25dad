"""The card-size rule booklet."""

import math
import re

import pypdfium2
import pytest

from deckgen.base.colours import PALETTE
from tests.helpers import MM, all_text, build, open_text, page_image, problems, report, write
from tests.outputs.shop.decks import game, order_in
from tests.rulebook.reading import job_of, pdf_of

EXTRAS = "shop_extras: yes, colour: rgb"
EVERYTHING = (
    "players: 4-6\nwrinkles: [steal, teams, alpaca, {safety-steve: {protects_from: [llama, blot-lord]}}, blot-lord,"
    " camel, {special-cards: {deal: random}}, personalities]"
)
LINK = "\nlink: example.org"
LANDSCAPE = "size: 120.65mm x 69.85mm"


@pytest.fixture
def ordered(shared_build):
    """The shop's files for a shipped deck with these further lines."""
    return lambda based_on, more, *flags: shared_build(
        f"based_on: {based_on}.yaml\nprint: {{{EXTRAS}}}\n{more}\n", "--only", "press", *flags
    )


def own(folder, rules, more=""):
    write(folder / "rules.md", rules)
    return write(
        folder / "game.yaml", f"title: Quiz\nrulebook: rules.md\ncards: [{{name: A}}]\nprint: {{{EXTRAS}}}\n{more}"
    )


def assert_fit_to_print(path, size=(63.5, 88.9)):
    with open_text(path) as pdf:
        assert len(pdf.pages) in (4, 8, 12, 16, 20)
        for page in pdf.pages:
            assert (page.width / MM - 6, page.height / MM - 6) == pytest.approx(size)
            for char in (char for char in page.chars if char["text"].strip()):
                x, y = char["matrix"][4] / MM - 3, char["matrix"][5] / MM - 3
                assert 3 <= x <= size[0] - 3 and 3 <= y <= size[1] - 3
                assert char["size"] >= 6.99 and math.hypot(*char["matrix"][:2]) == pytest.approx(1, abs=0.01)


def words_of(text):
    return set(re.findall(r"[a-z’]{4,}", text.lower()))


@pytest.mark.parametrize("more", ["", EVERYTHING + LINK])
def test_it_has_every_rule_that_the_a5_book_has(ordered, more):
    out = ordered("lab2024", more, "--strict")
    assert_fit_to_print(out / "d-pocket-press.pdf")
    book, pocket = all_text(out / "d-rulebook-press.pdf"), all_text(out / "d-pocket-press.pdf")
    assert "in your row of the table" in book and "in your column of the table" in pocket
    base_game = book[book.index("1. Lay") : book.index("A round, blow by blow")]
    house_rules = book[book.index("House rules Add") : book.index("is discarded.", book.index("Running out"))]
    on_cards = words_of(all_text(out / "d-press.pdf")) | {"danger", "llamas"}
    assert len(house_rules) > 1000 and words_of(base_game + house_rules) - words_of(pocket) - on_cards == set()
    assert page_image(out / "d-pocket-press.pdf", 3, 50).getpixel((0, 0)) != (255, 255, 255)


def test_its_back_says_what_the_special_cards_do(ordered):
    with open_text(ordered("lab2024", "", "--strict") / "d-pocket-press.pdf") as pdf:
        back = " ".join(pdf.pages[-1].extract_text().split())
    assert "Safety Steve. Counts, and blocks the next" in back and "Blot Lord. Counts, but the runner" in back


@pytest.mark.parametrize(("more", "page"), [("size: poker", (63.5, 88.9)), (LANDSCAPE + LINK, (69.85, 120.65))])
def test_llama_has_one_too(ordered, more, page):
    path = ordered("llama", more) / "d-pocket-press.pdf"
    assert_fit_to_print(path, page)
    assert "Players who tie share the win" in all_text(path)


def cover_of(folder, more):
    """The build's report, and the letters on the booklet's cover."""
    deck = own(folder, "::: cover\nPlay\n:::\n\nAnswer.\n", more)
    found = report("build", deck, "--only", "press", "-o", folder)
    with pypdfium2.PdfDocument(folder / "game-pocket-press.pdf") as pdf:
        text = pdf[0].get_textpage()
        sizes = [pypdfium2.raw.FPDFText_GetFontSize(text, index) for index in range(text.count_chars())]
        return found, [
            (letter, size) for letter, size in zip(text.get_text_range(), sizes, strict=True) if letter.strip()
        ]


def test_a_long_subtitle_stays_on_the_cover_at_7_pt(tmp_path):
    subtitle = "Molecular Ecology and Genomics Lab, 2026"
    found, letters = cover_of(tmp_path, f"subtitle: {subtitle}")
    assert subtitle.replace(" ", "") in "".join(letter for letter, _ in letters) and not problems(found)
    assert min(size for _, size in letters) == pytest.approx(7)


def test_a_users_cover_keeps_to_7_pt_and_what_is_left_off_is_said(tmp_path):
    tiny = "size: 5pt, left: 9mm, right: 9mm, height: 3mm"
    write(
        tmp_path / "games/default/leaflet-cover.yaml",
        f"""
        parts:
          title: {{text: $deck_title, top: 9mm, {tiny}}}
          subtitle: {{text: $deck_subtitle, optional: yes, top: 20mm, {tiny}}}
        """,
    )
    found, letters = cover_of(tmp_path, "subtitle: Molecular Ecology and Genomics Lab, 2026")
    assert letters == [(letter, pytest.approx(7)) for letter in "Quiz"]
    assert [note["line"] for note in problems(found, "text-left-out")] == [5]


def test_a_users_rulebook_flows_in_with_its_wide_table_stacked(tmp_path):
    heads = ["Question", "Difficulty", "Category", "Questioner", "Penalties"]
    table = f"|{'|'.join(heads)}|\n{'|---' * 5}|\n" + "|Camelids|Fiendish|Zoology|Gudrun|Washing|\n" * 3
    rules = "# Play\n\n" + "".join(f"Rule{number} is that you answer.\n\n" for number in range(40)) + table
    rules += "\n{% if not pocket %}\nAn essay.\n{% endif %}\n::: back\n" + "A long last word. " * 60 + "\n:::\n"
    path = build(own(tmp_path, rules), "press", "--strict") / "game-pocket-press.pdf"
    assert_fit_to_print(path)
    text = all_text(path)
    assert all(f"Rule{number} " in text for number in range(40)) and text.count("Questioner: Gudrun") == 3
    assert text.count("last") == 60 and "essay" not in text


def test_a_block_of_the_users_is_never_left_out(tmp_path):
    write(tmp_path / "rules.md", '{% extends "danger-llamas.md" %}{% block other_games %}Tea is at four.{% endblock %}')
    with job_of(game(tmp_path, EXTRAS, more="rulebook: rules.md")) as job:
        assert "Tea is at four." in all_text(pdf_of(job, "pocket-press", "press"))


def test_rules_that_cannot_fit_say_why_and_the_a5_book_is_ordered(tmp_path):
    found = report("build", own(tmp_path, "Answer the question.\n\n" * 500), "--only", "press", "-o", tmp_path)
    (warning,) = problems(found)
    assert warning["code"] == "no-pocket-booklet" and re.search(r"need \d\d pages even at 7 pt", warning["message"])
    assert not (tmp_path / "game-pocket-press.pdf").exists() and "game-rulebook-press.pdf" in order_in(tmp_path)
    assert "booklet" not in all_text(tmp_path / "game-box-press.pdf")


def cast_of(folder, people, steve="Safety Steve", more=""):
    kinds = "".join(f"  - {{kind: {kind}, count: 6}}\n" for kind in ("llama", "alpaca", "camel", "blot-lord"))
    cast = "".join(f"  - {{kind: character, name: Person {number}}}\n" for number in range(people))
    cards = f"cards:\n{kinds}  - {{kind: safety-steve, name: {steve}, count: 6}}\n{cast}"
    top = f"title: Test\ngame: danger-llamas\nwrinkles: [steal, safety-steve, blot-lord]\nprint: {{{EXTRAS}}}\n"
    return write(folder / "game.yaml", top + more + cards)


def test_one_long_name_costs_the_booklet_nothing(tmp_path):
    found = report("build", cast_of(tmp_path, 50, "Sicherheitsbeauftragte"), "--only", "press", "-o", tmp_path)
    with open_text(tmp_path / "game-pocket-press.pdf") as pdf:
        assert "Danger Llama Alpaca Sicherheits-" in pdf.pages[1].extract_text()
    pocket, book = all_text(tmp_path / "game-pocket-press.pdf"), all_text(tmp_path / "game-rulebook-press.pdf")
    assert "The usual suspects" in pocket and "blow by blow" in pocket and "Signed by" not in pocket
    assert all(f"Person {number} " in book[book.index("The usual suspects") :] for number in range(50))
    (note,) = problems(found, "rules-shortened")
    assert "Other games, same deck" in note["message"] and "Other games" not in pocket


def test_the_leaflet_says_what_it_has_no_room_for(tmp_path):
    found = report("build", cast_of(tmp_path, 24, more="size: 40mm x 55mm\n"), "--only", "rulebook", "-o", tmp_path)
    (note,) = problems(found, "rules-shortened")
    assert '"Tips"' in note["message"] and "Tips" not in all_text(tmp_path / "game-leaflet.pdf")


@pytest.mark.parametrize("deck", [("lab2024", EVERYTHING + LINK, "--strict"), ("llama", LANDSCAPE + LINK)])
def test_the_link_is_spelt_out(ordered, deck):
    assert "Find us online: example.org" in all_text(ordered(*deck) / "d-pocket-press.pdf")


def test_losing_text_that_has_no_heading_gets_a_note(tmp_path):
    essay = "{% if built_in.room >= 4 and pocket %}\n" + "A long digression.\n\n" * 500 + "{% endif %}\n"
    write(tmp_path / "rules.md", f"# Play\n\nAnswer.\n\n{essay}")
    found = report("build", game(tmp_path, EXTRAS, "llama", "rulebook: rules.md"), "--only", "press", "-o", tmp_path)
    (note,) = problems(found, "rules-shortened")
    assert "no heading" in note["message"] and "digression" not in all_text(tmp_path / "game-pocket-press.pdf")


def test_a_picture_of_a_card_keeps_its_faded_text_faded(tmp_path):
    part = "{text: M, size: 150pt, colour: black, opacity: 50%, left: 3mm, right: 3mm, top: 3mm, bottom: 3mm}"
    write(tmp_path / "faded.yaml", f"background: red\nparts: {{mark: {part}}}")
    with job_of(own(tmp_path, '![](card:A "40mm")', "layout: faded.yaml")) as job:
        booklet = pdf_of(job, "pocket-press", "press")
    with pypdfium2.PdfDocument(booklet) as pdf:
        pages = [page.render(scale=2).to_pil().convert("RGB") for page in pdf]
    half_red = tuple(level / 2 for level in PALETTE["red"][:3])
    areas = [area for page in pages for area, colour in page.getcolors(1 << 20) if math.dist(colour, half_red) < 4]
    assert sum(areas) > 2000
