"""The whole state of one game, hidden cards included."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from deckgen.games.danger_llamas.deal import Dealt
from deckgen.games.danger_llamas.house_rules import HouseRules
from deckgen.games.danger_llamas.play.view import Bot, Seat, Table
from deckgen.games.danger_llamas.supply import Piece


@dataclass(slots=True)
class Match:
    table: Table
    seats: list[Seat]
    bots: Sequence[Bot]
    random: Random
    unused: list[Piece]
    plays_as: list[str]
    discards: list[Piece] = field(default_factory=list)
    sitting_out: set[int] = field(default_factory=set)  # of the next round
    leader: int = 0
    turns: int = 0


def start_match(house: HouseRules, dealt: Dealt, bots: Sequence[Bot], random: Random) -> Match:
    sides = len(dealt.hands) // 2 if house.teams else len(dealt.hands)
    table = Table(house, sides, [0] * sides)
    seats = [Seat(number, table, hand) for number, hand in enumerate(dealt.hands)]
    return Match(table, seats, bots, random, dealt.unused, dealt.plays_as)
