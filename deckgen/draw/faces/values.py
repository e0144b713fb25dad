"""The fields that a layout sees: a card's own, over those of the layout's cases, the deck and the layout's defaults."""

from collections.abc import Mapping
from functools import cached_property

from deckgen.conditions import Condition
from deckgen.draw.faces.fields import initials
from deckgen.layout import NUMBERING_FIELDS, Case, Layout, Part
from deckgen.model import Card, Deck
from deckgen.problems import Value


class FieldValues:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        own = {"deck_title": Value(deck.title, deck.place_of("title"))}
        own["deck_subtitle"] = Value(deck.subtitle, deck.place_of("subtitle"))
        own |= {"deck_logo": deck.logo} if deck.logo else {}
        self._deck_values = {name: value for name, value in own.items() if value.text}
        self._settled: dict[tuple[object, ...], tuple[dict[str, Value], list[bool]]] = {}

    def of(self, layout: Layout, own: Mapping[str, Value]) -> tuple[dict[str, Value], list[bool]]:
        """The fields, and whether each part passes its tests. Cards that the tests cannot tell apart share the work."""
        key = (layout, *[name in own and (not by_value or own[name].text) for name, by_value in layout.tested_fields])
        if (settled := self._settled.get(key)) is None:
            defaults = {**layout.defaults, **self._deck_values}
            for case in layout.cases:
                if _applies(case, own, defaults | dict(own), layout):
                    defaults.update(case.defaults)
            values = _joined(defaults, own, layout)
            settled = self._settled[key] = defaults, [_is_on(part, values, layout) for part in layout.parts]
        return _joined(settled[0], own, layout), settled[1]

    def numbered(self, card: Card, layout: Layout) -> Mapping[str, Value]:
        """The card's fields, with its number and the total if the layout asks for them."""
        if NUMBERING_FIELDS.isdisjoint(layout.fields):
            return card.values
        numbers = self._deck.card_numbers
        ours = {"card_number": numbers.get(card.identity, 0), "card_total": len(numbers)}
        taken = self._users_numbering.union(layout.defaults, *(case.defaults for case in layout.cases))
        numbering = {name: Value(str(number), card.place) for name, number in ours.items() if name not in taken}
        return {**numbering, **card.values}

    @cached_property
    def _users_numbering(self) -> frozenset[str]:
        """Where the user numbers the cards, one that they left without a number stays so."""
        return frozenset(name for name in NUMBERING_FIELDS if any(name in card.written for card in self._deck.cards))


def _joined(defaults: Mapping[str, Value], own: Mapping[str, Value], layout: Layout) -> dict[str, Value]:
    values = {**defaults, **own}
    if "initials" in layout.fields and "name" in values and (letters := initials(values["name"].text)):
        values.setdefault("initials", Value(letters, values["name"].place))
    return values


def _is_on(part: Part, values: Mapping[str, Value], layout: Layout) -> bool:
    def holds(condition: Condition) -> bool:
        return condition.holds(values, layout.printed_fields)

    return all(map(holds, part.only_if)) and not any(map(holds, part.unless))


def _applies(case: Case, own: Mapping[str, Value], so_far: Mapping[str, Value], layout: Layout) -> bool:
    """A test for a field sees only the card's own. A test of its value also sees defaults and earlier cases."""
    for conditions, wanted in ((case.only_if, True), (case.unless, False)):
        for condition in conditions:
            if condition.holds(own if condition.wanted is None else so_far, layout.printed_fields) != wanted:
                return False
    return True
