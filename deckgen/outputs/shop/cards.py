"""The piles that a shop is to print: which of its products each is, the slots paid for, and the page order."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckgen.base.problems import NO_RULES_CARD, POKER_CARDS, Fix, listed, plural
from deckgen.base.units import CARD_SIZES, Size
from deckgen.draw.faces.artist import Face, draw_faces
from deckgen.games import GAMES
from deckgen.model.deck import Pile
from deckgen.model.drawing import Drawing
from deckgen.model.settings import PageOrder, Product, Shop
from deckgen.outputs.job import Job, copies, per_job

SAME_PRODUCT = 1.0  # mm; the bleed makes up so small a difference
LARGEST_CARD = 180  # mm; anything longer is a board
_FEW = 6  # with up to this many cards over a deck size, the hint suggests dropping them


class ShopPile(NamedTuple):
    pile: Pile
    faces: list[Face]
    product: Product | None  # None when we know of nothing that the shop can make it as
    has_rules_card: bool = False

    @property
    def heading(self) -> str:
        if self.pile.is_tokens:
            return f"{'Hexagonal tokens' if self.pile.shape == 'hexagon' else 'Tokens'}, {self.pile.measure}"
        return f'Pile "{self.pile.name}"' if self.pile.name else "Cards"

    @property
    def noun(self) -> str:
        if self.pile.is_tokens:
            return "token"
        return "piece" if self.is_board or (self.product and self.product.kind != "cards") else "card"

    @property
    def total(self) -> int:
        return copies(self.faces)

    @property
    def counted(self) -> str:
        """As the order and the proof both say it."""
        rules = f" ({self.total - 1:,} and a rules card)" if self.has_rules_card else ""
        return plural(self.total, self.noun) + rules

    @property
    def form(self) -> str:
        """Such as "hexagons 50 mm across the flats"."""
        return described(self.pile, self.total == 1)

    @property
    def is_board(self) -> bool:
        """So it is thick, and has square corners."""
        return self.pile.is_tokens or max(self.pile.size) > LARGEST_CARD

    @property
    def blank(self) -> Drawing:
        return Drawing(self.pile.size, [], self.faces[0].front.bleed, f"blank {self.pile.size}", shape=self.pile.shape)


@per_job
def shop_piles(job: Job) -> list[ShopPile]:
    """The cards and any tokens, with what the shop's rules mean for them reported."""
    piles = [_matched(job, pile, faces) for pile, faces in job.piles.items()]
    if job.has_rules_card and piles:
        from deckgen.outputs.rulebook import rulebooks_of

        at = list(job.piles).index(job.deck.main_pile)
        piles[at] = piles[at]._replace(faces=[*piles[at].faces, rulebooks_of(job).rules_card()], has_rules_card=True)
    elif job.deck.print.rules_card and not job.is_reprint and job.deck.is_complete:
        message = "this deck has no game, so there are no rules to put on a rules card and none is added"
        hint = "remove `rules_card`, and write your own as one of the `cards`"
        place = job.deck.place_of("print.rules_card")
        job.problems.warning("no-rules-card", message, place, hint, fixes=[NO_RULES_CARD])
    for one in piles:
        _check_own_sizes(job, one.pile)
        if one.product and job.deck.is_complete:
            _report_slots(job, one, one.product)
    if job.deck.print.shop_extras or not piles:
        piles += [_matched_tokens(job, pile, faces) for pile, faces in job.token_piles.items()]
    return piles


def shop_name(shop: Shop) -> str:
    return "the shop" if shop.name == Shop.name else shop.title


def same_size(one: Iterable[float], other: Iterable[float]) -> bool:
    """Allowing for a size in inches that was written in rounded millimetres."""
    return math.dist(one, other) < 0.1


def _difference(pile: Pile, product: Product) -> float:
    """Whichever way up each is. A shape's size is the smaller of its two."""
    sides = [abs(own - sold) for own, sold in zip(sorted(pile.size), sorted(product.size), strict=True)]
    return max(sides) if pile.shape == "rectangle" else sides[0]


def is_turned(pile: Pile, product: Product) -> bool:
    return math.dist(pile.size.turned(), product.size) < math.dist(pile.size, product.size)


def nearest_products(shop: Shop, pile: Pile) -> list[Product]:
    """Those of its shape, the nearest in size first."""
    others = ("booklet", "cards") if pile.is_tokens else ("booklet",)
    found = [product for product in shop.products if product.shape == pile.shape and product.kind not in others]
    return sorted(found, key=lambda product: (round(_difference(pile, product), 1), is_turned(pile, product)))


def fitting_products(shop: Shop, pile: Pile) -> list[Product]:
    return [product for product in nearest_products(shop, pile) if _difference(pile, product) <= SAME_PRODUCT]


def _matched(job: Job, pile: Pile, faces: list[Face]) -> ShopPile:
    shop, is_main = job.deck.print.shop, pile == job.deck.main_pile
    product = next(iter(fitting_products(shop, pile)), None)
    # Of a shop with no list of cards, we take it that it sells the usual ones.
    usual = (*CARD_SIZES.values(), *shop.own_sizes.values())
    is_usual = is_main or any(same_size(size, sorted(pile.size)) for size in usual)
    is_unlisted = not any(one.kind == "cards" for one in shop.products) and pile.shape == "rectangle"
    if is_main and shop.image_size:
        product = replace(product or Product("", pile.size, pile.shape), size=pile.size)
    elif not product and (shop.cuts_our_lines or (is_unlisted and (is_usual or shop.cuts_to_order))):
        product = Product("", pile.size, pile.shape)

    if product is None:
        _report_unsold(job, pile)
    elif is_main and shop.deck_sizes:
        product = replace(product, counts=shop.deck_sizes, step=None)
    if product and product.one_sided and any(face.back for face in faces):
        message = f'{shop_name(shop)} prints only the front of its {product.name}, so "{pile.name}" gets no back'
        job.problems.warning("back-not-printed", message, pile.place, "give that pile `back: none`")
        faces = [face._replace(back=None) for face in faces]
    return ShopPile(pile, faces, product)


def described(pile: Pile, is_one: bool = False) -> str:
    shape = f"a {pile.shape}" if is_one else f"{pile.shape}s"
    flats = " the flats" if pile.shape == "hexagon" else ""  # shops also measure across the points
    return f"{shape} of {pile.measure}" if pile.shape == "rectangle" else f"{shape} {pile.measure}{flats}"


def _size_typed(product: Product) -> str:
    width, height = (f"{round(side, 2):g}mm" for side in product.size)
    return f"{width} x {height}" if product.shape == "rectangle" else height


def _report_unsold(job: Job, pile: Pile) -> None:
    shop = job.deck.print.shop
    what = f'the pile "{pile.name}" is' if pile.name else "the cards are"
    message = f"deckgen has no template from {shop_name(shop)} for {described(pile)}, so {what} not in the order"
    hint = "choose a shop that cuts any shape, or print it at home"
    # A card is no stand-in for a board.
    if nearest := [one for one in nearest_products(shop, pile) if max(one.size) > max(pile.size) / 2]:
        message += f"; the nearest is its {nearest[0].name or 'token'}, of {_size_typed(nearest[0])}"
        hint = f"set `size: {_size_typed(nearest[0])}`, {hint}"
    if not pile.name and shop.delivers == "images":
        hint += "; or set `image_size` from the shop's own template"
    fixes = [POKER_CARDS] if not pile.name and pile.shape == "rectangle" else []
    job.problems.warning("size-not-in-preset", message, pile.place, hint, fixes=fixes)


def _matched_tokens(job: Job, pile: Pile, faces: list[Face]) -> ShopPile:
    """Tokens are redrawn in the size that is sold. A round one takes the nearest, however far off that is."""
    shop, place = job.deck.print.shop, faces[0].card.place
    sold = [one for one in nearest_products(shop, pile) if one.kind == "tokens" and one.shape == "circle"]
    product = next(iter([*fitting_products(shop, pile), *sold]), None)
    if product is None and shop.cuts_our_lines:
        return ShopPile(pile, faces, Product("", pile.size, pile.shape, "tokens"))
    if product is None:
        message = f"deckgen has no token template from {shop_name(shop)} for {described(pile)}"
        hint = "print them at home; or, if the shop sells round tokens, list their `token_sizes` under `print`"
        job.problems.note("no-token-template", f"{message}, so they are not in the order", place, hint)
        return ShopPile(pile, faces, None)
    if _difference(pile, product) > SAME_PRODUCT:
        made, wanted = product.size.width, pile.size.width
        message = f"this token is made {made:g} mm across, the nearest to {wanted:g} mm that {shop_name(shop)} sells"
        sizes = map(_size_typed, sorted(sold, key=lambda one: one.size))
        job.problems.warning("token-resized", message, place, f"set its `size` to {listed(sizes, 'or')}")
    pile = replace(pile, size=Size(*sorted(product.size, reverse=pile.size.width > pile.size.height)))
    return ShopPile(pile, draw_faces(job.context, [replace(face.card, pile=pile) for face in faces]), product)


def size_sold(product: Product, count: int) -> int | None:
    """The smallest deck that the shop sells which holds this many cards; None if we know of none."""
    if product.step:
        return math.ceil(count / product.step) * product.step
    return min((size for size in product.counts if size >= count), default=None)


def largest_deck(product: Product) -> int | None:
    return max(product.counts, default=product.most)


def _report_slots(job: Job, one: ShopPile, product: Product) -> None:
    deck, shop, count = job.deck, job.deck.print.shop, one.total
    place = one.pile.place if one.pile.name else deck.place_of("print.deck_sizes", "print.shop", "cards")
    where = f' in "{one.pile.name}"' if one.pile.name else ""
    if (most := largest_deck(product)) and count > most:
        message = f"the largest deck that {shop_name(shop)} sells has {most:,} cards, not {count:,}{where}"
        job.problems.note("over-deck-size", message, place, "order it as several decks, or ask for a quote")
    sold = size_sold(product, count)
    if sold is None or sold == count:
        return
    spare = f"{plural(sold - count, 'slot is', 'slots are')} spare"
    message = f"with {plural(count, 'card')}{where} you pay {shop_name(shop)} for {sold:,}, so {spare}"
    game = GAMES[deck.game] if deck.game and one.pile == job.deck.main_pile else None
    ways, fixes = [], []
    if job.is_reprint:
        fixes.append(Fix("name more cards with --cards to get spares of them"))
    elif game and not one.has_rules_card:
        text = "`rules_card: yes` under `print` fills one with the rules in brief"
        fixes.append(Fix(text, "fill one with a rules card", {"print.rules_card": "yes"}))
    else:
        ways.append("add cards or spare copies to fill up the deck")
    fewer = range(count - 1, max(count - _FEW - 1, 0), -1)
    if smaller := next((size for size in fewer if size_sold(product, size) == size), None):
        ways.append(f"{plural(count - smaller, 'card')} fewer would fit a deck of {smaller:,}")
        if game and not job.is_reprint and (spares := game.never_dealt(deck)):
            ways[-1] += f", and the chosen rules never deal {spares}"
        if one.has_rules_card and count - smaller == 1:
            fixes.append(replace(NO_RULES_CARD, text="set `rules_card: no` to lose one", is_last_resort=True))
    job.problems.note("spare-slots", message, place, "; ".join(ways), fixes=fixes)


def _check_own_sizes(job: Job, pile: Pile) -> None:
    shop = job.deck.print.shop
    for name, own in shop.own_sizes.items():
        if name in CARD_SIZES and same_size(CARD_SIZES[name], sorted(pile.size)):
            message = (
                f"these cards are {pile.size}, but the {name} card of {shop_name(shop)} was {own} when last reported"
            )
            hint = f"check the shop's current template; if it still is, set `size: {own.width:g}mm x {own.height:g}mm`"
            job.problems.warning("size-differs", message, pile.place, hint, fixes=[] if pile.name else [POKER_CARDS])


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
