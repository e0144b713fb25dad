"""Rules of thumb that play Danger Llamas."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import sqrt
from random import Random

from deckgen.games.danger_llamas.kinds import BLOT_LORD, LLAMA
from deckgen.games.danger_llamas.play.gauntlet import Progress
from deckgen.games.danger_llamas.play.view import Bot, Seat, Spot
from deckgen.games.danger_llamas.supply import Piece


@dataclass(slots=True)
class SensibleBot:
    random: Random
    mischief: float  # how much more often than by chance it starts a round with a llama or a lesser trap
    bluffs: float  # how often it bids low over its own llama
    odds: float  # the least chance of success that it will bid on, at the start of a four-player game

    def lay(self, seat: Seat) -> Piece:
        """The first card settles whether this round is for trapping others or for running."""
        house = seat.table.house
        llamas: list[Piece] = []
        nuisances: list[Piece] = []
        plain: list[Piece] = []
        helpers: list[Piece] = []
        for card in seat.hand:
            if card.kind in house.deadly:
                llamas.append(card)
            elif card.kind not in house.specials:
                plain.append(card)
            else:
                (nuisances if card.kind == BLOT_LORD or card.kind in house.neutral else helpers).append(card)
        if seat.pile:
            first = seat.pile[0].kind
            trapping = (
                first in house.deadly or first in house.neutral or (first == BLOT_LORD and first in house.specials)
            )
        else:
            trapping = self.random.random() < self._appetite(seat, len(llamas) + len(nuisances))
        # Only a llama stops a wild bidder.
        traps = llamas if llamas and seat.table.last_auction_jumped else llamas + nuisances
        preferred = (traps, plain, helpers) if trapping else (helpers, plain, nuisances, llamas)
        cards = next(filter(None, preferred))
        return cards[int(self.random.random() * len(cards))]

    def lay_or_open(self, seat: Seat) -> Piece | int:
        reach = self._reach(seat, self.odds)
        eagerness = 0.5 if reach else self.bluffs
        if seat.hand and self.random.random() >= eagerness:
            card = self.lay(seat)
            if not (reach and card.kind in seat.table.house.deadly):
                return card
        return reach if reach and seat.table.last_auction_jumped else 1 + int(self.random.random() * reach)

    def raise_or_pass(self, seat: Seat) -> int | None:
        table = seat.table
        holder = table.bidders[-1]
        if not table.are_rivals(seat.number, holder):
            return None
        about_to_win = table.points[holder % table.sides] + 1 == table.house.points_to_win
        reach = self._reach(seat, self.odds * 0.7 if about_to_win or table.last_auction_jumped else self.odds)
        if reach > table.bid:
            return table.bid + 1
        # A bluff needs a bid still low enough to tempt, and two players left to be tempted.
        tempting = not reach and table.bid < 2 and len(table.playing) - table.passed > 2
        return table.bid + 1 if tempting and self.random.random() < self.bluffs else None

    def pick(self, seat: Seat) -> Spot:
        """Its own safe cards after taking over a run; then those of players who bid, and so seem to have no llama."""
        table = seat.table
        own = [spot for spot in table.face_down if spot[0] == seat.number]
        known = [spot for spot in own if seat.pile[spot[1]].kind not in (*table.house.deadly, BLOT_LORD)]
        others = [spot for spot in table.face_down if spot[0] != seat.number]
        spots = known or [spot for spot in others if spot[0] in table.bidders] or others or own
        return spots[int(self.random.random() * len(spots))]

    def rob(self, seat: Seat, rivals: list[int]) -> int:
        self.random.shuffle(rivals)
        return max(rivals, key=lambda rival: seat.table.points[rival % seat.table.sides])

    def _appetite(self, seat: Seat, traps: int) -> float:
        """The chance of starting a round with a trap: high when others bid wildly or are about to win."""
        table = seat.table
        threatened = table.points[seat.number % table.sides] < max(table.points) == table.house.points_to_win - 1
        usual = self.mischief * traps / len(seat.hand)
        appetite = 0.5 if table.last_auction_jumped else min(usual * (1.5 if threatened else 1), 0.9)
        # A partner would have to turn this pile too.
        return appetite if table.partner(seat.number) is None else appetite / 2

    def _reach(self, seat: Seat, odds: float) -> int:
        """The highest bid that has these odds; 0 when there is none."""
        table, house = seat.table, seat.table.house
        own = Progress()
        for card in reversed(seat.pile):
            if not own.survives(card.kind, house):
                return 0 if house.whole_own_pile else own.count
        # A bigger table takes more risk to outbid, and a lost card hurts more as the hand shrinks.
        cards_left = (len(seat.hand) + len(seat.pile)) / house.hand_size
        odds = min(odds * sqrt(4 / len(table.playing)) / cards_left, 0.7)
        if own.blot_lords:
            odds += (1 - odds) / 2
        llamas = house.llamas + (len(house.deadly) - len(house.danger_kinds)) * house.specials_each / (
            len(house.specials) or 1
        )
        risk = min(1.1 * llamas / house.hand_size, 1)  # llamas get laid a little more than their share
        shielded = own.steves > 0 and LLAMA in house.steve_blocks
        partner = table.partner(seat.number)
        friendly = 0 if partner is None else sum(spot[0] == partner for spot in table.face_down)
        odds /= (1 - risk / 2) ** friendly
        if odds > 1:
            return 0
        unseen, available = 0, len(table.face_down) - len(seat.pile) - friendly
        if house.neutral:
            available -= round(available * len(house.neutral) / house.hand_size)
        # A blocked llama does not count, so a Steve is no use without a card to spare.
        while unseen < available and _chance(unseen + 1, risk, shielded and unseen + 1 < available) >= odds:
            unseen += 1
        return own.count + friendly + unseen


def _chance(cards: int, risk: float, shielded: bool) -> float:
    """The chance of finding so many safe cards before a llama, or before a second llama when shielded."""
    return (1 - risk) ** cards * (1 + shielded * cards * risk)


STYLES: dict[str, Callable[[Random], Bot]] = {
    "cautious": partial(SensibleBot, mischief=1.1, bluffs=0, odds=0.45),
    "bluffing": partial(SensibleBot, mischief=1.3, bluffs=0.35, odds=0.42),
}
