"""The box by geometry: folded up, it is closed, holds the deck, and reads the right way."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import deckgen
from deckgen.base.files import Files
from deckgen.base.problems import Problems, Value
from deckgen.base.units import CARD_SIZES, PAPER_SIZES, Size
from deckgen.draw.box import sizes
from deckgen.draw.box.net import NOTCH_DEPTH, one_piece, two_pieces
from deckgen.draw.box.pages import box_pages, plan_cutting
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import Face
from deckgen.draw.faces.panels import PanelArtist
from deckgen.export.raster import render
from deckgen.model.deck import Card, Pile
from deckgen.model.drawing import Box, Drawing, Text, walk
from deckgen.model.settings import PrintSettings
from tests.draw.box.folding import extent, fold
from tests.helpers import DECKS

cards = st.sampled_from(list(CARD_SIZES.values())) | st.builds(Size, st.floats(10, 130), st.floats(10, 130))
RIGHT, DOWN, AWAY = np.eye(3)
# Which way the words run, and which way their feet point, on the standing box.
READING = {
    "front": (RIGHT, DOWN),
    "back": (-RIGHT, DOWN),
    "lid": (RIGHT, -AWAY),
    "left": (DOWN, AWAY),
    "right": (DOWN, -AWAY),
}


@settings(max_examples=60)
@given(cards, st.integers(1, 400), st.floats(0.05, 1), st.booleans(), st.sampled_from([one_piece, two_pieces]))
def test_the_panels_meet_and_the_deck_fits(card, count, thickness, has_leaflet, net):
    folded = fold(net(sizes.for_cards(card, count * thickness + sizes.LEAFLET * has_leaflet)))
    spans = [(panel.role, *extent(panel, placing)) for piece in folded for panel, placing in piece.items()]
    far = np.max([high for _, _, high in spans], axis=0)
    assert np.allclose(np.min([low for _, low, _ in spans], axis=0), 0, atol=1e-5)

    def plane(axis, end):
        low, high = np.zeros(3), far.copy()
        low[axis] = high[axis] = far[axis] * end
        return low, high

    faces = {"left": (0, 0), "right": (0, 1), "lid": (1, 0), "bottom": (1, 1), "front": (2, 0), "back": (2, 1)}
    for role, where in faces.items():
        (span,) = (span for own, *span in spans if own == role)
        assert np.allclose(span, plane(*where), atol=1e-5), role
    # Every flap lies flat against a face, where it cannot block the cards; tabs have a face to be glued to.
    behind = {"dust": ["lid", "bottom"], "tuck": ["back"], "seam": ["back", "front"], "seal": ["back", "front"]}
    for role, low, high in spans:
        if role in behind:
            planes = [plane(*faces[face]) for face in behind[role]]
            assert any((low > start - 1e-5).all() and (high < end + 1e-5).all() for start, end in planes), role
        if role == "tuck":
            assert high[1] > NOTCH_DEPTH + 5
    assert (far - 1 >= [min(card), max(card), count * thickness + has_leaflet * 8 * 0.12]).all()
    assert far[2] >= 7


@given(cards, st.integers(1, 400), st.sampled_from([one_piece, two_pieces]))
def test_no_two_panels_are_cut_from_the_same_card(card, count, net):
    for piece in net(sizes.for_cards(card, count * 0.38 + sizes.LEAFLET)):
        for one, other in itertools.combinations([panel.box.grown(-1e-4) for panel in piece.panels], 2):
            assert one.right < other.x or other.right < one.x or one.bottom < other.y or other.bottom < one.y


@pytest.fixture(scope="module")
def context():
    deck = replace(deckgen.load(DECKS / "lab2024.yaml"), link="https://example.org")
    return DrawContext(deck, Files(), Problems(), render)


@settings(max_examples=25)
@given(card=cards, count=st.integers(1, 250))
def test_the_words_stay_on_their_panels_and_read_upright_on_the_standing_box(context, card, count):
    cutting = plan_cutting(sizes.for_cards(card, count * 0.38 + sizes.LEAFLET), PrintSettings())
    if cutting is None:
        return
    texts = {"badge_figure": "3–6", "badge_word": "players", "contents": "54 cards", "contents_heading": "Contents:"}
    values = {name: Value(text, context.deck.place_of()) for name, text in texts.items()}
    faces = [Face(context.deck.cards[0], Drawing(card, []), None)]
    pages = box_pages(PanelArtist(context, "the box", faces, False, values), cutting)
    seen = set()
    for page, piece in zip(pages, fold(cutting.pieces), strict=False):
        for text, matrix in walk(page.items[0].items):
            if isinstance(text, Text):
                ink = matrix.bounds(text.bounds).grown(1)
                (panel,) = (panel for panel in piece if panel.box.holds(*ink.centre))
                if panel.role in READING:
                    assert panel.box.holds(ink.x, ink.y) and panel.box.holds(ink.right, ink.bottom)
                    turn, (runs, feet) = piece[panel][:3, :2], READING[panel.role]
                    assert turn @ matrix[0:2] @ runs > 0.99 and turn @ matrix[2:4] @ feet > 0.99, panel.role
                    seen.add(panel.role)
    assert seen == set(READING)
    assert all(problem.severity == "note" for problem in context.problems)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("size", CARD_SIZES)
def test_every_named_size_has_a_box(size, paper):
    for count in (1, 54, 56, 108):
        inside = sizes.for_cards(CARD_SIZES[size], count * 0.38 + sizes.LEAFLET)
        assert plan_cutting(inside, PrintSettings(paper=PAPER_SIZES[paper]))


@given(cards, st.lists(st.tuples(st.integers(1, 120), st.floats(8, 80)), min_size=1, max_size=4))
def test_tokens_can_be_packed_one_by_one(card, kinds):
    tokens = [Card("", "", count, {}, None, None, None, pile=Pile(size=Size(side, side))) for count, side in kinds]
    inside = sizes.for_tokens(card, tokens)
    floor, height = Box(0, 0, inside.width + 1e-6, inside.height + 1e-6), 0
    for count, diameter in kinds:
        x = y = 0
        height += sizes.TOKEN_THICKNESS
        for _ in range(count):
            if x + diameter > floor.right:
                x, y = 0, y + diameter
            if y + diameter > floor.bottom:
                y, height = 0, height + sizes.TOKEN_THICKNESS
            assert floor.holds(x + diameter, y + diameter)
            x += diameter
    assert height < inside.depth
