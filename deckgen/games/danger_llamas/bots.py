"""The bots that play Danger Llamas, and what the playtest measures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from random import Random
from typing import Any

from deckgen.games.danger_llamas.deal import GameCard, deal_hands, inventory_of, plan_deal, table_sizes
from deckgen.games.danger_llamas.play import Bot, Position, RunCount, Seat, play_game, start_match
from deckgen.games.danger_llamas.rules import BLOT_LORD, LLAMA, SPECIAL_CARDS, SPECIAL_KINDS, house_rules
from deckgen.games.game import ROUNDS, TURNS, Measure, Play, Simulator
from deckgen.model.deck import Deck, Rules, Wrinkle


@dataclass(slots=True)
class HeuristicBot:
    random: Random
    trap_bias: float  # how much more often than by chance it starts a round with a llama or a lesser trap
    bluffs: float  # how often it bids low over its own llama
    odds: float  # the least chance of success that it will bid on, at the start of a four-player game

    def lay(self, seat: Seat) -> GameCard:
        """The first card decides whether it sets a trap this round or means to run."""
        house = seat.table.house
        llamas: list[GameCard] = []
        lesser_traps: list[GameCard] = []
        plain: list[GameCard] = []
        helpers: list[GameCard] = []
        for card in seat.hand:
            if card.kind in house.deadly:
                llamas.append(card)
            elif card.kind not in house.specials:
                plain.append(card)
            else:
                (lesser_traps if card.kind == BLOT_LORD or card.kind in house.neutral else helpers).append(card)
        if seat.pile:
            first = seat.pile[0].kind
            trapping = (
                first in house.deadly or first in house.neutral or (first == BLOT_LORD and first in house.specials)
            )
        else:
            trapping = self.random.random() < self._trap_chance(seat, len(llamas) + len(lesser_traps))
        # Against a player who jumps the bid, only a llama works.
        traps = llamas if llamas and seat.table.last_auction_jumped else llamas + lesser_traps
        preferred = (traps, plain, helpers) if trapping else (helpers, plain, lesser_traps, llamas)
        cards = next(filter(None, preferred))
        return cards[int(self.random.random() * len(cards))]

    def lay_or_open(self, seat: Seat) -> GameCard | int:
        highest = self._highest_bid(seat, self.odds)
        bid_chance = 0.5 if highest else self.bluffs
        if seat.hand and self.random.random() >= bid_chance:
            card = self.lay(seat)
            if not (highest and card.kind in seat.table.house.deadly):
                return card
        return highest if highest and seat.table.last_auction_jumped else 1 + int(self.random.random() * highest)

    def raise_or_pass(self, seat: Seat) -> int | None:
        table = seat.table
        holder = table.bidders[-1]
        if not table.are_rivals(seat.number, holder):
            return None
        about_to_win = table.points[holder % table.sides] + 1 == table.house.points_to_win
        highest = self._highest_bid(seat, self.odds * 0.7 if about_to_win or table.last_auction_jumped else self.odds)
        if highest > table.bid:
            return table.bid + 1
        # A bluff needs a bid still low enough to tempt, and two players left to be tempted.
        tempting = not highest and table.bid < 2 and len(table.playing) - table.passed > 2
        return table.bid + 1 if tempting and self.random.random() < self.bluffs else None

    def pick(self, seat: Seat) -> Position:
        """Prefers its own safe cards (after taking over a run), then those of bidders, who probably laid no llama."""
        table = seat.table
        own = [position for position in table.face_down if position[0] == seat.number]
        known = [position for position in own if seat.pile[position[1]].kind not in (*table.house.deadly, BLOT_LORD)]
        others = [position for position in table.face_down if position[0] != seat.number]
        positions = known or [position for position in others if position[0] in table.bidders] or others or own
        return positions[int(self.random.random() * len(positions))]

    def rob(self, seat: Seat, rivals: list[int]) -> int:
        self.random.shuffle(rivals)
        return max(rivals, key=lambda rival: seat.table.points[rival % seat.table.sides])

    def _trap_chance(self, seat: Seat, traps: int) -> float:
        """The chance of starting a round with a trap: high when others bid wildly or are about to win."""
        table = seat.table
        threatened = table.points[seat.number % table.sides] < max(table.points) == table.house.points_to_win - 1
        usual = self.trap_bias * traps / len(seat.hand)
        chance = 0.5 if table.last_auction_jumped else min(usual * (1.5 if threatened else 1), 0.9)
        # A partner would have to turn this pile too.
        return chance if table.partner(seat.number) is None else chance / 2

    def _highest_bid(self, seat: Seat, odds: float) -> int:
        """The highest bid that has these odds; 0 when there is none."""
        table, house = seat.table, seat.table.house
        own = RunCount()
        for card in reversed(seat.pile):
            if not own.survives(card.kind, house):
                return 0 if house.whole_own_pile else own.count
        # A bigger table takes more risk to outbid, and a lost card hurts more as the hand shrinks.
        cards_left = (len(seat.hand) + len(seat.pile)) / house.hand_size
        odds = min(odds * sqrt(4 / len(table.playing)) / cards_left, 0.7)
        if own.blot_lords:
            odds += (1 - odds) / 2
        deadly_specials = len(house.deadly) - len(house.danger_kinds)
        llamas = house.llamas + deadly_specials * house.specials_each / (len(house.specials) or 1)
        risk = min(1.1 * llamas / house.hand_size, 1)  # llamas get laid a little more than their share
        shielded = own.steves > 0 and LLAMA in house.steve_blocks
        partner = table.partner(seat.number)
        friendly = 0 if partner is None else sum(position[0] == partner for position in table.face_down)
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
    no_llama = (1 - risk) ** cards
    return no_llama * (1 + cards * risk) if shielded else no_llama


STYLES: dict[str, Callable[[Random], Bot]] = {
    "cautious": partial(HeuristicBot, trap_bias=1.1, bluffs=0, odds=0.45),
    "bluffing": partial(HeuristicBot, trap_bias=1.3, bluffs=0.35, odds=0.42),
}


def measures(own_goal: str = "self-llama", article: str = "a") -> tuple[Measure, ...]:
    return (
        ROUNDS,
        TURNS,
        Measure(
            "runs_succeeded",
            "Runs made",
            "Runs that succeed",
            "successes",
            "round",
            is_share=True,
            rises="more runs succeed",
            falls="fewer runs succeed",
        ),
        Measure(
            "self_llamas",
            f"{own_goal.capitalize()}s",
            f"Runs that end in {article} {own_goal}",
            "self_llamas",
            "round",
            is_share=True,
            rises=f"{own_goal}s get commoner",
            falls=f"{own_goal}s get rarer",
        ),
        Measure(
            "mean_bid", "Top bid", "The winning bid", "bids", "round", rises="bids go higher", falls="bids stay lower"
        ),
        Measure(
            "knocked_out",
            "Out early",
            "Players out before the last round",
            "knocked_out",
            "player",
            is_share=True,
            rises="more players are knocked out",
            falls="fewer players are knocked out",
        ),
    )


def _set_up(deck: Deck, bots: Sequence[Any]) -> Play:
    inventory, house = inventory_of(deck), house_rules(deck.rules)
    deal = plan_deal(inventory, house, len(bots))
    return lambda random: play_game(start_match(house, deal_hands(deal, inventory, random), bots, random))


def _isolated(name: str, rules: Rules) -> dict[str, Wrinkle]:
    """A special card is dealt the way the deck deals it, though shuffling the llamas is a change of its own."""
    house, alone = house_rules(rules), {name: rules.wrinkles[name]}
    if name == "personalities" and not (house.colour_actions or house.assigned in ("finish-run", "sit-out")):
        return {}
    if name in SPECIAL_KINDS and (dealing := rules.wrinkles.get(SPECIAL_CARDS)):
        alone[SPECIAL_CARDS] = replace(dealing, options={**dealing.options, "shuffle_llamas": "no"})
    return alone if name != SPECIAL_CARDS or house.shuffle_llamas else {}


def _not_simulated(deck: Deck) -> list[str]:
    house = house_rules(deck.rules)
    in_use = {"partners conferring": house.confer, "buying the drinks": house.assigned == "buy-drinks"}
    return [rule for rule, is_used in in_use.items() if is_used]


SIMULATOR = Simulator(STYLES, _set_up, measures(), table_sizes, _isolated, _not_simulated)
