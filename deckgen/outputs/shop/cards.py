"""The cards that a shop is to print, their page order, and how they fit the deck sizes that it sells."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckgen.base.problems import NO_RULES_CARD, POKER_CARDS, Fix, plural
from deckgen.base.units import CARD_SIZES
from deckgen.draw.faces.artist import Face
from deckgen.games import GAMES
from deckgen.model.deck import Deck
from deckgen.model.drawing import Drawing
from deckgen.model.settings import PageOrder, Shop
from deckgen.outputs.job import Job

_FEW = 6  # with up to this many cards over a deck size, the hint suggests dropping them


def shop_faces(job: Job) -> list[Face]:
    """The deck and any rules card, with what the shop's rules mean for them reported."""
    faces = list(job.faces)
    if job.has_rules_card:
        from deckgen.outputs.rulebook import rulebooks_of

        faces.append(rulebooks_of(job).rules_card())
    elif job.deck.print.rules_card and not job.is_reprint and job.deck.is_complete:
        message = "this deck has no game, so there are no rules to put on a rules card and none is added"
        hint = "remove `rules_card`, and write your own as one of the `cards`"
        place = job.deck.place_of("print.rules_card")
        job.problems.warning("no-rules-card", message, place, hint, fixes=[NO_RULES_CARD])
    if job.deck.is_complete:
        _report_slots(job, copies(faces))
    _check_size(job)
    return faces


def copies(faces: Sequence[Face]) -> int:
    return sum(face.card.count for face in faces)


def blank_back(job: Job) -> Drawing:
    return Drawing(job.deck.size, [], job.faces[0].front.bleed, "blank")


def shop_name(shop: Shop) -> str:
    return "the shop" if shop.name == Shop.name else shop.title


def same_size(one: Iterable[float], other: Iterable[float]) -> bool:
    """Allowing for a size in inches that was written in rounded millimetres."""
    return math.dist(one, other) < 0.1


def size_sold(deck: Deck, count: int) -> int | None:
    """The smallest deck that the shop sells which holds this many cards; None if we know of none."""
    shop = deck.print.shop
    is_known = not shop.deck_step_for or any(same_size(one, sorted(deck.size)) for one in shop.deck_step_for)
    listed = min((size for size in shop.deck_sizes if size >= count), default=None)
    return listed or (math.ceil(count / shop.deck_step) * shop.deck_step if shop.deck_step and is_known else None)


def _report_slots(job: Job, count: int) -> None:
    shop, place = job.deck.print.shop, job.deck.place_of("print.deck_sizes", "print.shop", "cards")
    sold = size_sold(job.deck, count)
    if sold is None and shop.deck_sizes:
        message = f"the largest deck that {shop_name(shop)} sells has {max(shop.deck_sizes):,} cards, not {count:,}"
        job.problems.note("over-deck-size", message, place, "order it as several decks, or ask for a quote")
    if sold is None or sold == count:
        return
    spare = f"{plural(sold - count, 'slot is', 'slots are')} spare"
    message = f"with {plural(count, 'card')} you pay {shop_name(shop)} for {sold:,}, so {spare}"
    ways, fixes = [], []
    if job.is_reprint:
        fixes.append(Fix("name more cards with --cards to get spares of them"))
    elif job.deck.game and not job.has_rules_card:
        text = "`rules_card: yes` under `print` fills one with the rules in brief"
        fixes.append(Fix(text, "fill one with a rules card", {"print.rules_card": "yes"}))
    else:
        ways.append("add cards or spare copies to fill up the deck")
    fewer = range(count - 1, max(count - _FEW - 1, 0), -1)
    if smaller := next((size for size in fewer if size_sold(job.deck, size) == size), None):
        ways.append(f"{plural(count - smaller, 'card')} fewer would fit a deck of {smaller:,}")
        if job.deck.game and not job.is_reprint and (spares := GAMES[job.deck.game].never_dealt(job.deck)):
            ways[-1] += f", and the chosen rules never deal {spares}"
        if job.has_rules_card and count - smaller == 1:
            fixes.append(replace(NO_RULES_CARD, text="set `rules_card: no` to lose one", is_last_resort=True))
    job.problems.note("spare-slots", message, place, "; ".join(ways), fixes=fixes)


def _check_size(job: Job) -> None:
    deck, shop = job.deck, job.deck.print.shop
    for name, own in shop.own_sizes.items():
        if name in CARD_SIZES and same_size(CARD_SIZES[name], sorted(deck.size)):
            message = (
                f"these cards are {deck.size}, but the {name} card of {shop_name(shop)} was {own} when last reported"
            )
            hint = f"check the shop's current template; if it still is, set `size: {own.width:g}mm x {own.height:g}mm`"
            job.problems.warning("size-differs", message, deck.place_of("size"), hint, fixes=[POKER_CARDS])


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
