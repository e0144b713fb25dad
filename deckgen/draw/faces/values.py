"""The fields that a layout sees: a card's own, over those of the layout's cases, the deck and the layout's defaults."""

from collections.abc import Container, Mapping
from functools import cached_property

from deckgen.conditions import Condition
from deckgen.draw.faces.fields import initials
from deckgen.layout import NUMBERING_FIELDS, Case, Layout, Part, fields_in
from deckgen.model import Card, Deck
from deckgen.problems import Value
from deckgen.resources import is_bundled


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
            settled = self._settle(layout, own, ())
            values = _joined(settled[0], own, layout)
            if replaced := {part.stands_for for part in layout.parts if _shows_new_content(part, values, layout)}:
                settled = self._settle(layout, own, replaced)
            self._settled[key] = settled
        return _joined(settled[0], own, layout), settled[1]

    def _settle(
        self, layout: Layout, own: Mapping[str, Value], replaced: Container[str]
    ) -> tuple[dict[str, Value], list[bool]]:
        """Built-in tests take the card to have the `replaced` fields, since something is printed in their place."""

        def passes(tests: Part | Case, present: Mapping[str, Value], values: Mapping[str, Value]) -> bool:
            def holds(test: Condition) -> bool:
                if test.wanted is not None:
                    return test.holds(values)
                is_replaced = test.field.text in replaced and is_bundled(test.field.place.file)
                return is_replaced or test.holds(present, layout.printed_fields)

            return all(map(holds, tests.only_if)) and not any(map(holds, tests.unless))

        defaults = {**layout.defaults, **self._deck_values}
        for case in layout.cases:
            # A case's test for a field sees only the card's own. Its test of a value also sees the defaults so far.
            if passes(case, own, defaults | dict(own)):
                defaults.update(case.defaults)
        values = _joined(defaults, own, layout)
        return defaults, [passes(part, values, values) for part in layout.parts]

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


def _shows_new_content(part: Part, values: Mapping[str, Value], layout: Layout) -> bool:
    """Whether a part that stands for a field has something to print, and passes the user's own tests."""
    if not part.stands_for:
        return False
    for tests, wanted in ((part.only_if, True), (part.unless, False)):
        for test in tests:
            if not is_bundled(test.field.place.file) and test.holds(values, layout.printed_fields) != wanted:
                return False
    content = part.properties[part.kind].text
    fields = fields_in(content)
    return any(name in values for name in fields) if fields else bool(content.strip())
