"""Danger Llamas rounds in which every move is written down."""

from dataclasses import dataclass, field
from random import Random

from deckgen.games.danger_llamas.deal import DealtCards, GameCard
from deckgen.games.danger_llamas.play import play_round, start_match
from deckgen.games.danger_llamas.rules import house_rules
from tests.games.decks import rules

PIECES = {
    "L": GameCard("llama"),
    "A": GameCard("alpaca"),
    "C": GameCard("camel"),
    "B": GameCard("blot-lord"),
    "S": GameCard("safety-steve"),
    "p": GameCard("character", "blue", "plain"),
    "g": GameCard("character", "green", "professor"),
    **{str(seat): GameCard("character", "blue", f"player {seat}") for seat in range(4)},
}


def pieces(letters):
    return [PIECES[letter] for letter in letters]


@dataclass
class Script:
    """Plays the listed moves, and passes when it has none left."""

    moves: list = field(default_factory=list)

    def lay(self, seat):
        move = self.moves.pop(0)
        return PIECES.get(move, move)

    lay_or_open = pick = lay

    def raise_or_pass(self, seat):
        return self.moves.pop(0) if self.moves and not isinstance(self.moves[0], tuple) else None

    def rob(self, seat, rivals):
        return self.moves.pop(0)


def match_of(hands, wrinkles=(), unused="", seed=0, **settings):
    house = house_rules(rules(len(hands), wrinkles, **settings))
    plays_as = [f"player {seat}" for seat in range(len(hands))] if house.assigned else []
    dealt = DealtCards([pieces(hand) for hand in hands], pieces(unused), plays_as)
    return start_match(house, dealt, [Script() for _ in hands], Random(seed))


def play(match, *moves):
    """One round from each seat's moves: letters lay, numbers bid, None passes and (seat, position) picks."""
    for bot, own in zip(match.bots, moves, strict=True):
        bot.moves = list(own)
    run = play_round(match)
    assert not any(bot.moves for bot in match.bots), "the round ended before the script did"
    return run


def sizes(match):
    return [len(seat.hand) for seat in match.seats]


def letters(cards):
    return "".join(sorted(letter for card in cards for letter, known in PIECES.items() if known == card))
