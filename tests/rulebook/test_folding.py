"""The booklet, the leaflet, and what goes to a shop."""

import pypdfium2
import pytest
from PIL import ImageChops, ImageStat

from deckgen.base.units import CARD_SIZES
from deckgen.model.drawing import Box, Text, walk
from deckgen.outputs.rulebook import rulebooks_of
from tests.helpers import MM, build, open_text, page_image
from tests.rulebook.reading import faults_in, job_of, pages_of, pdf_of
from tests.rulebook.test_built_in import EVERYTHING

SIX_PAGES = """
    ::: cover
    P1
    :::
    {% for number in range(2, 6) %}
    P{{ number }}
    ::: page
    {% endfor %}
    ::: back
    P8
    :::
"""


def sides_of(path):
    """For each side: its marked pages from left to right, and whether they are upside down."""
    with open_text(path) as pdf:
        for page in pdf.pages:
            found = [
                (letter["x0"], int(digit["text"]), letter["matrix"][0] < 0)
                for letter, digit in zip(page.chars, page.chars[1:], strict=False)
                if letter["text"] == "P" and digit["text"].isdigit()
            ]
            yield [number for _, number, _ in sorted(found)], found[0][2]


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ("flip: short-edge", [([8, 1], False), ([2], False), ([3], False), ([4, 5], False)]),
        ("flip: long-edge", [([8, 1], False), ([2], True), ([3], False), ([5, 4], True)]),
        ("sides: manual", [([8, 1], False), ([3], False), ([2], True), ([5, 4], True)]),
        ("sides: single", [([8, 1], False), ([2], False), ([3], False), ([4, 5], False)]),
    ],
)
def test_the_booklet_folds_into_order_with_the_back_cover_last(own, settings, wanted):
    folder = build(own(SIX_PAGES, f"title: Quiz\ncards: [{{name: A}}]\nprint: {{{settings}}}"), "rulebook")
    assert list(sides_of(folder / "quiz-booklet.pdf")) == wanted
    assert ["Notes" in page for page in pages_of(folder / "quiz-rulebook.pdf")[4:]] == [False, True, True, False]


def test_a_book_with_no_back_is_padded_only_for_folding(own):
    folder = build(own("Just this."), "rulebook")
    assert len(pages_of(folder / "quiz-rulebook.pdf")) == 1
    assert len(pages_of(folder / "quiz-booklet.pdf")) == 2
    assert not (folder / "quiz-leaflet.pdf").exists()


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_nothing_is_in_the_printers_margin(game, paper):
    folder = build(game(f"print: {{paper: {paper}, margin: 7mm, back_offset: [1mm, -1mm]}}"), "rulebook")
    for name, index in (("booklet", 0), ("booklet", 1), ("leaflet", 0)):
        image = page_image(folder / f"game-{name}.pdf", index, dpi=127)  # five pixels to the millimetre
        left, top, right, bottom = ImageChops.invert(image).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 7 * 5 - 1


@pytest.mark.parametrize("size", CARD_SIZES)
def test_the_leaflet_and_the_rules_card_hold_every_wrinkle_at_every_size(game, size):
    deck = game(f"size: {size}\nprint: {{paper: letter}}{EVERYTHING}")
    card = CARD_SIZES[size]
    with job_of(deck) as job:
        leaflet, face = pdf_of(job, "leaflet"), rulebooks_of(job).rules_card()
        assert not job.problems.fail()
    with pypdfium2.PdfDocument(leaflet) as pdf:
        bounds = [[side / MM for side in mark.get_bounds()] for mark in pdf[0].get_objects(max_depth=1)]
    across = sorted((x0 + x1) / 2 for x0, y0, x1, y1 in bounds if x1 - x0 < 1 and y1 - y0 > card.height)
    down = sorted((y0 + y1) / 2 for x0, y0, x1, y1 in bounds if y1 - y0 < 1 and x1 - x0 > card.width)
    assert (across[1] - across[0], down[1] - down[0]) == pytest.approx(card, abs=0.05)
    assert (len(across) - 1) * (len(down) - 1) <= 8
    words = pages_of(leaflet)[0]
    assert all(word in words for word in ("Set up", "Camel", "take over the run"))

    assert (face.card.identity, face.card.name, face.card.count) == ("rules-card", "Rules", 1)
    assert face.front.key != face.back.key
    for side in (face.front, face.back):
        texts = [(item, matrix.bounds(item.bounds)) for item, matrix in walk(side.items) if isinstance(item, Text)]
        safe = Box(0, 0, *card).grown(-4)
        assert texts
        assert all(item.size >= 6 and safe.holds(*box[:2]) and safe.holds(box.right, box.bottom) for item, box in texts)


def test_cards_too_small_for_a_leaflet_get_a_warning(game):
    assert "no-leaflet" in [fault.code for fault in faults_in(game("size: 20mm x 25mm"))]


def test_low_ink_saves_ink_at_home_but_not_at_the_shop(game):
    def ink(job):
        return 255 - ImageStat.Stat(page_image(pdf_of(job, "booklet"), dpi=30).convert("L")).mean[0]

    with job_of(game()) as job:
        usual = ink(job)
    with job_of(game("print: {low_ink: yes}")) as job:
        assert ink(job) < usual / 3
        pages = rulebooks_of(job).book(low_ink=False).pages
        assert rulebooks_of(job).book(low_ink=False).pages is pages
    ground, _ = next(walk(pages[0].items))
    assert ground.fill != (255, 255, 255)
    assert ground.outline[0] == ("m", -4, -4)
