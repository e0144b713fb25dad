"""Bots that make any legal move: a yardstick for the real ones, and a way to reach odd positions."""

from dataclasses import dataclass
from random import Random


@dataclass(slots=True)
class RandomDangerBot:
    random: Random

    def lay(self, seat):
        return self.random.choice(seat.hand)

    def lay_or_open(self, seat):
        if seat.hand and self.random.random() < 0.5:
            return self.lay(seat)
        return self.random.randint(1, len(seat.table.face_down))

    def raise_or_pass(self, seat):
        if self.random.random() < 0.5:
            return None
        return self.random.randint(seat.table.bid + 1, len(seat.table.face_down))

    def pick(self, seat):
        return self.random.choice(seat.table.face_down)

    def rob(self, seat, rivals):
        return self.random.choice(rivals)


@dataclass(slots=True)
class RandomLlamaBot:
    random: Random

    def __call__(self, view):
        return self.random.choice([*view.playable, "quit", *["draw"] * view.may_draw])
