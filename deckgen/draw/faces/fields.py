"""The fields that a layout sees, and filling its `$fields` from them.

A card's own fields win over those of the layout's cases, then the deck's, then the layout's defaults.
"""

import re
from collections.abc import Container, Mapping, Sequence
from functools import cache, lru_cache

from deckgen.base.files import is_bundled
from deckgen.base.languages import pieces_in_capitals
from deckgen.base.problems import Value
from deckgen.base.units import normal_key
from deckgen.draw.text.markup import Span, parse_markup
from deckgen.draw.text.shaping import graphemes
from deckgen.model.cast import person_field
from deckgen.model.conditions import Condition
from deckgen.model.deck import Card, Deck, Pile
from deckgen.model.layout import FIELD, FRAMED, NUMBERING_FIELDS, Case, Layout, Part, fields_in

_SKIPPED_WORDS = {"the", "a", "dr", "prof", "professor", "mr", "mrs", "ms", "mx", "sir", "dame"}


class FieldValues:
    def __init__(self, deck: Deck, pile: Pile) -> None:
        self._deck, self._pile = deck, pile
        own = {"deck_title": Value(deck.title, deck.place_of("title"))}
        own["deck_subtitle"] = Value(deck.subtitle, deck.place_of("subtitle"))
        if deck.logo:
            own["deck_logo"] = deck.logo
        self._deck_values = {name: value for name, value in own.items() if value.text}
        self._is_users = cache(self._is_written)
        self._by_tests: dict[tuple[object, ...], tuple[dict[str, Value], list[bool]]] = {}

    def of(self, layout: Layout, own: Mapping[str, Value]) -> tuple[dict[str, Value], list[bool]]:
        """The fields, and whether each part passes its tests. Cards that the tests cannot tell apart share the work."""
        key = (layout, *[name in own and (not by_value or own[name].text) for name, by_value in layout.tested_fields])
        if (found := self._by_tests.get(key)) is None:
            found = self._evaluate(layout, own, ())
            values = _with_defaults(found[0], own, layout)
            if replaced := {part.stands_for for part in layout.parts if _shows_new_content(part, values, layout)}:
                found = self._evaluate(layout, own, replaced)
            self._by_tests[key] = found
        return _with_defaults(found[0], own, layout), found[1]

    def _evaluate(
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
        if "card_shape" in layout.fields and (is_bundled(layout.place.file) or not self._is_users("card_shape")):
            defaults.setdefault("card_shape", Value(self._pile.shape, self._pile.place))
        for case in layout.cases:
            # A case's test for a field sees only the card's own. Its test of a value also sees the defaults so far.
            if passes(case, own, defaults | dict(own)):
                defaults.update(case.defaults)
        values = _with_defaults(defaults, own, layout)
        return defaults, [passes(part, values, values) for part in layout.parts]

    def of_card(self, card: Card, layout: Layout) -> Mapping[str, Value]:
        """The card's fields, with its framing, people's initials, number and total if the layout asks for them."""
        values = card.values
        if FRAMED in layout.fields and (portrait := card.portrait) and portrait.shows_face:
            values = {FRAMED: Value("cutout" if portrait.cutout else "photo", card.place), **values}
        for position, person in enumerate(card.people):
            if (name := person_field(position, "initials")) in layout.fields and (letters := initials(person.name)):
                values = {name: Value(letters, person.place), **values}
        if NUMBERING_FIELDS.isdisjoint(layout.fields) or card.pile.is_tokens:
            return values
        numbers = self._deck.card_numbers[card.pile]
        ours = {"card_number": numbers.get(card.identity, 0), "card_total": len(numbers)}
        taken = set(filter(self._is_users, ours)).union(layout.defaults, *(case.defaults for case in layout.cases))
        numbering = {name: Value(str(number), card.place) for name, number in ours.items() if name not in taken}
        return {**numbering, **values}

    def _is_written(self, name: str) -> bool:
        """Whether the user fills in this field of ours themselves. A card that they leave without it gets none."""
        return any(name in card.written for card in (self._deck.tokens if self._pile.is_tokens else self._deck.cards))


def _with_defaults(defaults: Mapping[str, Value], own: Mapping[str, Value], layout: Layout) -> dict[str, Value]:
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


@lru_cache(maxsize=1024)
def _split(template: str) -> tuple[tuple[str, bool], ...]:
    """Literal text and field names in turn, each with whether it is a field."""
    pieces, position = [], 0
    for match in FIELD.finditer(template):
        pieces.append((template[position : match.start()], False))
        pieces.append(("$", False) if match[0] == "$$" else (normal_key(match[1] or match[2]), True))
        position = match.end()
    return tuple(piece for piece in (*pieces, (template[position:], False)) if piece[0])


def filled(template: str, values: Mapping[str, Value]) -> str:
    return "".join(
        [(values[text].text if text in values else "") if field else text for text, field in _split(template)]
    )


def filled_spans(
    template: str, values: Mapping[str, Value], icons: Container[str], styled: Mapping[str, Sequence[Span]]
) -> list[Span]:
    """The template's markup and each value's are read apart, so a stray star in one cannot pair with the other.

    A line whose fields are all empty is left out.
    """
    spans: list[Span] = []
    for line, names in _lines(template):
        if names and not any(name in values for name in names):
            continue
        if spans:
            spans.append(Span("\n"))
        for span in parse_markup(line, icons):
            if span.is_icon:
                spans.append(span)
                continue
            for text, is_field in _split(span.text.replace("\0", "{").replace("\1", "}")):
                if not is_field:
                    spans.append(span._replace(text=text))
                elif text in styled:
                    spans += styled[text]
                elif text in values:
                    spans += parse_markup(values[text].text.strip(), icons, span.bold, span.italic)
    return spans


@lru_cache(maxsize=1024)
def _lines(template: str) -> tuple[tuple[str, list[str]], ...]:
    # The braces of `${field}` are hidden from the markup, which would take them for an icon's.
    hidden = FIELD.sub(lambda match: f"$\0{match[2]}\1" if match[2] else match[0], template.strip("\n"))
    return tuple(zip(hidden.split("\n"), map(fields_in, template.strip("\n").split("\n")), strict=True))


def initials(name: str) -> str:
    """One or two letters for a monogram."""
    words = [word for word in (re.sub(r"\{.*?\}|^\W+", "", word) for word in name.split()) if word]
    words = [word for word in words if word.lower().rstrip(".") not in _SKIPPED_WORDS] or words
    # Only alphabets with capitals make a pair of initials.
    is_pair = len(words) > 1 and words[0][0].lower() != words[0][0].upper()
    # Each word is raised with the rest of the name, which shows the language.
    raised = pieces_in_capitals([piece for word in words for piece in _first_and_rest(f"{word} ")])[::2]
    return "".join([raised[0], raised[-1]] if is_pair else raised[:1])


def _first_and_rest(word: str) -> tuple[str, str]:
    first = word[0] if word.isascii() else graphemes(word)[0]
    return first, word[len(first) :]
