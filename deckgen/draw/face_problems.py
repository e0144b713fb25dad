"""Whom to blame for what is wrong with a face, and the faults that only a whole face shows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckgen.draw.parts import Plan
from deckgen.draw.studio import Blame
from deckgen.layout import DERIVED_FIELDS
from deckgen.model import Card
from deckgen.problems import Place, Problems, Value


class Subject(NamedTuple):
    """Whatever a face is of."""

    label: str
    values: Mapping[str, Value]
    place: Place
    identity: str | None = None


def blame_for(plan: Plan, subject: Subject) -> Blame:
    names = [name for name in plan.content_fields if name in subject.values]
    if not names:
        return Blame(f'the part "{plan.part.name}"', (plan.content or plan.part).place)
    place = max((subject.values[name] for name in names), key=lambda value: len(value.text)).place
    if all(name in ("deck_title", "deck_subtitle") for name in names):
        return Blame("the deck's " + names[0].removeprefix("deck_"), place)
    what = "the back" if names == ["back"] else f"the {' and '.join(names)} of {subject.label}"
    return Blame(what, place, subject.identity)


def warn_if_blank(card: Card, plans: Sequence[Plan], problems: Problems) -> None:
    """When the layout asks for fields, and neither the card nor the layout's defaults give any."""
    if any(name in card.values for plan in plans for name in plan.content_fields):
        return
    wanted = [name for plan in plans for name in plan.content_fields if name not in DERIVED_FIELDS]
    defaults = [card.layout.defaults, *(case.defaults for case in card.layout.cases)]
    if wanted and not any(given.keys() & wanted for given in defaults):
        message = f"{card.label} would be blank: it has no {' or '.join([*dict.fromkeys(wanted)][:6])}"
        hint = "fill that in, or give it a count of 0 to leave it out"
        problems.warning("blank-card", message, card.place, hint, card.identity)


def warn_of_hidden_text(text: Plan, later: str, subject: Subject, how: str, problems: Problems) -> None:
    blame = blame_for(text, subject)
    hint = f'in the layout, move "{later}" or "{text.part.name}"; parts are drawn in the order listed'
    problems.warning("text-hidden", f'{blame.what} {how} the part "{later}"', blame.place, hint, blame.card)
