"""Spot the Face. Its faces are the points of a projective plane and its cards the lines, so any two share one face."""

from dataclasses import replace
from itertools import combinations

from deckgen.base.problems import BadInput, listed
from deckgen.games.game import Game
from deckgen.model.deck import Deck

# Singer's difference sets, for the planes of order 2, 3, 4, 5, 7, 8 and 9, by their number of points.
# Counting round a circle of that many, every distance occurs between just one pair of a set.
_DIFFERENCE_SETS = {
    7: (0, 1, 3),
    13: (0, 1, 3, 9),
    21: (0, 1, 4, 14, 16),
    31: (0, 1, 3, 8, 12, 18),
    57: (0, 1, 3, 13, 32, 36, 43, 52),
    73: (0, 1, 3, 7, 15, 31, 36, 54, 63),
    91: (0, 1, 3, 9, 27, 49, 56, 61, 77, 81),
}


def plane(faces: int) -> list[list[int]]:
    """The faces on each card. Each takes each position once.

    The first faces are those of the first card, which every other meets. So that many people are enough for all cards.
    """
    if faces > (most := max(_DIFFERENCE_SETS)):
        message = f"this game holds at most {most} people, and the deck has {faces}"
        raise BadInput("too-many-people", message, "share them between two decks")
    if faces not in _DIFFERENCE_SETS:
        hint = f"set `fill_up_to` to {listed(_DIFFERENCE_SETS, 'or')}"
        raise BadInput("no-match", f"no pack of {faces} faces has just one on every two cards", hint)
    steps = _DIFFERENCE_SETS[faces]
    points = sorted(range(faces), key=lambda point: point not in steps)
    return [[points.index((card + step) % faces) for step in steps] for card in range(faces)]


def facts(deck: Deck) -> dict[str, tuple[str, str, str]]:
    """For the rules' example: the first two cards that share a real person, if any do, and that person's name."""
    pairs = combinations((card for card in deck.cards if card.people), 2)
    matches = ((one, other, person) for one, other in pairs for person in one.people if person in other.people)
    if match := min(matches, key=lambda match: match[2].is_figure, default=None):
        return {"example": (match[0].identity, match[1].identity, match[2].name)}
    return {"example": ("back", "back", "")}


def with_rules(game: Game) -> Game:
    return replace(game, seating=plane, facts=facts)
