"""Rules of thumb that play L.L.A.M.A."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from deckgen.games.llama.play import Bot, Move, View
from deckgen.games.llama.rules import score


@dataclass(slots=True)
class SensibleBot:
    random: Random
    settles_for: int  # quits, rather than draw, on about this many points
    wary_of: int  # and also once a rival is down to this many cards

    def __call__(self, view: View) -> Move:
        if view.playable:
            # Only the last copy of a rank takes its points out of the hand.
            return max(view.playable, key=lambda rank: rank / view.hand.count(rank))
        content = score(view.hand) <= self.settles_for + 4 * self.random.random() - 2
        return "quit" if content or not view.may_draw or view.shortest_rival_hand <= self.wary_of else "draw"


STYLES: dict[str, Callable[[Random], Bot]] = {
    "cautious": partial(SensibleBot, settles_for=11, wary_of=1),
    "daring": partial(SensibleBot, settles_for=4, wary_of=0),
}
