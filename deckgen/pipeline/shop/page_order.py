"""Fronts and backs in the order that a shop pairs them."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.draw.faces.artist import Face
from deckgen.drawing import Drawing
from deckgen.settings import PageOrder


class Paging(NamedTuple):
    pages: list[Drawing]
    described: str
    backs: Sequence[Drawing] = ()  # for a second PDF
    is_one_sided: bool = False
    blank_backs: int = 0


def paged(faces: Sequence[Face], order: PageOrder, blank: Drawing) -> Paging:
    """Every copy has its pages. A missing back is a blank page, since one page short would shift all the rest."""
    cards = [face for face in faces for _ in range(face.card.count)]
    fronts, backs = [face.front for face in cards], [face.back or blank for face in cards]
    missing = sum(face.back is None for face in cards)
    # A shop that takes the back first goes by position alone, so it needs even a whole deck's blanks.
    if missing == len(cards) and order != "back-front":
        return Paging(fronts, "fronts only, one page for each card", is_one_sided=True)
    if order == "fronts-then-back":
        if len({back.key for back in backs}) == 1:
            return Paging([*fronts, backs[0]], "all the fronts, then the back that they share as the last page")
        described = "the fronts in one file and their backs in another, in the same order"
        return Paging(fronts, described, backs, blank_backs=missing)
    pairs = zip(fronts, backs, strict=True) if order == "front-back" else zip(backs, fronts, strict=True)
    sides = order.replace("-", ", ")
    described = f"{sides}, {sides} and so on, two pages for each card"
    return Paging([side for pair in pairs for side in pair], described, blank_backs=missing)
