"""Problems as the user gets them: in order, and each mistake once."""

from collections.abc import Iterable
from dataclasses import replace

from deckgen.model import Card, Deck
from deckgen.problems import Place, Problem, plural

_MOST_NAMED = 3


def in_order(problems: Iterable[Problem], deck: Deck | None = None) -> tuple[Problem, ...]:
    """By file, as first met, then by line. Given the deck, a line that is at fault for many cards is named once."""
    found = _merged(list(problems), deck) if deck else list(problems)
    files = {file: index for index, file in enumerate(dict.fromkeys(problem.file for problem in found))}
    return tuple(sorted(found, key=lambda problem: (files[problem.file], problem.place.sheet, problem.line or 0)))


def _merged(problems: list[Problem], deck: Deck) -> list[Problem]:
    if not any(problem.card for problem in problems):
        return problems
    cards = {card.identity: card for card in deck.cards}
    by_cause: dict[object, list[Problem]] = {}
    for problem in problems:
        cause = problem.cause if problem.card in cards else None
        by_cause.setdefault((problem.code, cause) if cause else problem, []).append(problem)
    left: list[Problem] = []
    for group in by_cause.values():
        cause = group[0].cause
        left += (
            [_for_all(group, cause.place, cards)]
            if cause and len({one.card for one in group}) >= cause.least
            else group
        )

    # Cards also share a value that is written once, for a whole list or as a layout's default.
    by_place: dict[object, list[Problem]] = {}
    for problem in left:
        card = cards.get(problem.card or "")
        key = (problem.code, problem.place, problem.message.replace(card.label, "")) if card else problem
        by_place.setdefault(key, []).append(problem)
    return [
        _for_all(group, group[0].place, cards) if len({one.card for one in group}) > 1 else group[0]
        for group in by_place.values()
    ]


def _for_all(group: list[Problem], place: Place, cards: dict[str, Card]) -> Problem:
    first = group[0]
    affected = [cards[identity] for identity in dict.fromkeys(problem.card or "" for problem in group)]
    counted = plural(sum(card.count for card in affected), "card")
    named = ", ".join(card.label for card in affected[:_MOST_NAMED]) + " and others" * (len(affected) > _MOST_NAMED)
    if affected[0].label in first.message:
        message = f"{first.message.replace(affected[0].label, counted, 1)} ({named})"
    else:
        message = f"{first.message} ({counted}: {named})"
    return replace(first, message=message, place=place, card=None, cause=None)
