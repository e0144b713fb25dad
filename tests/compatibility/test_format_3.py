"""A deck saved with three format-3 orders. Add to tests/data/format-3; never change what is there."""

import pytest

import deckgen
from tests.helpers import ROOT, page_texts

FROZEN = ROOT / "tests/data/format-3"


@pytest.mark.parametrize(
    ("start", "wanted"),
    [
        ({"reprint": True}, ["Elder"]),
        ({"changed_since": FROZEN / "orders/2026-12-31-quiz-reprint.json"}, ["Date", "Elder"]),
        ({"changed_since": FROZEN / "orders/2026-12-31-quiz.json"}, ["Cherry", "Date", "Elder"]),
    ],
)
def test_a_reprint_holds_what_the_orders_lack(tmp_path, start, wanted):
    deckgen.build(FROZEN / "quiz.yaml", tmp_path, only=["press"], strict=True, **start)
    assert page_texts(tmp_path / "reprint/quiz-reprint-press.pdf") == wanted
