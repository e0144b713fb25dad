"""Which line a face's problem is reported at, and the faults that only a whole face shows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckgen.draw.context import Origin
from deckgen.draw.faces.parts import Drawn, Plan
from deckgen.draw.text.markup import Span
from deckgen.layout import DERIVED_FIELDS
from deckgen.model import Card
from deckgen.portrait import Portrait
from deckgen.problems import Cause, Place, Problems, Value
from deckgen.resources import is_bundled

_FEW_CARDS = 3
_MOST_CUT_OFF = 0.25


class Subject(NamedTuple):
    """Whatever a face is of."""

    label: str
    values: Mapping[str, Value]
    place: Place
    identity: str | None = None
    spans: Mapping[str, Sequence[Span]] = {}  # of values that are styled already
    portrait: Portrait | None = None


def origin_of(plan: Plan, subject: Subject) -> Origin:
    names = [name for name in plan.content_fields if name in subject.values]
    if not names:
        return Origin(f'the part "{plan.part.name}"', (plan.content or plan.part).place)
    place = max((subject.values[name] for name in names), key=lambda value: len(value.text)).place
    if all(name in ("deck_title", "deck_subtitle", "deck_logo") for name in names):
        return Origin("the deck's " + names[0].removeprefix("deck_"), place)
    what = "the back" if names == ["back"] else f"the {' and '.join(names).replace('_', ' ')} of {subject.label}"
    return Origin(what, place, subject.identity)


def warn_if_cropped(parts: Sequence[Drawn], back: Value | None, problems: Problems) -> None:
    """A picture that is not the shape of a card, such as a logo, loses much of itself when it fills a back."""
    for placed in (
        drawn.placed for drawn in parts if back and drawn.placed and not is_bundled(drawn.placed.source.path)
    ):
        shown = placed.shown if placed.own_bleed else placed.inside
        lost = 1 - shown.width * shown.height / (placed.uncropped.width * placed.uncropped.height)
        if back and lost > _MOST_CUT_OFF:
            message = f"{placed.source.path.name} is not the shape of a card, so {lost:.0%} of it is cut off the back"
            hint = f'for a logo, write "logo: {back.text}" in place of this; or crop it to the shape of the card'
            problems.warning("back-cropped", message, back.place, hint)


def warn_if_blank(card: Card, plans: Sequence[Plan], problems: Problems) -> None:
    """When the layout asks for fields, and neither the card nor the layout's defaults give any."""
    if any(name in card.values for plan in plans for name in plan.content_fields):
        return
    wanted = [name for plan in plans for name in plan.content_fields if name not in DERIVED_FIELDS]
    defaults = [card.layout.defaults, *(case.defaults for case in card.layout.cases)]
    if wanted and not any(given.keys() & wanted for given in defaults):
        message = f"{card.label} would be blank: it has no {' or '.join([*dict.fromkeys(wanted)][:6])}"
        hint = "fill that in, or give it a count of 0 to leave it out"
        is_meant = card.written.keys() <= {
            "count",
            "id",
            "kind",
            "layout",
            "back",
            "colour",
        }  # to be written on by hand
        problems.warning("blank-card", message, card.place, hint, card.identity, misprint=None if is_meant else "")


def warn_of_hidden_text(text: Plan, later: Plan, subject: Subject, how: str) -> None:
    name = later.part.name
    hint = f'in the layout, move "{name}" or "{text.part.name}"; parts are drawn in the order listed'
    cause = layout_cause(text if is_bundled(later.part.place.file) else later, about=text.part.name)
    fault, parts = f'{how} the part "{name}"', f"{text.part.name}, {name}"
    problem = origin_of(text, subject).problem("warning", "text-hidden", fault, hint, cause, misprint=parts)
    text.surface.context.problems.add(problem)


def layout_cause(plan: Plan, key: str = "", about: str = "", setting: str = "size") -> Cause | None:
    """The user's line for this property of the part. A built-in layout goes wrong only by a `setting` of the deck."""
    deck, subject = plan.surface.context.deck, f"{plan.part.name} {about}"
    for place in (plan.properties[key].place if key in plan.properties else plan.part.place, plan.part.place):
        if not is_bundled(place.file):
            return Cause(place, subject)
    if setting != "size" and setting in deck.places:
        return Cause(deck.places[setting], "")
    return Cause(deck.place_of("size"), subject) if plan.surface.scale < 1 else None


def content_cause(plan: Plan, key: str = "") -> Cause | None:
    """For a fault that a card's own words can cause: it is the layout's only when most cards have it."""
    if plan.cards_shown is None:
        cards = (card for card in plan.surface.context.deck.cards if card.count and plan.part in card.layout.parts)
        plan.cards_shown = sum(any(name in card.values for name in plan.part.fields) for card in cards)
    cause = layout_cause(plan, key)
    return cause and cause._replace(least=max(plan.cards_shown // 2 + 1, _FEW_CARDS + 1))
