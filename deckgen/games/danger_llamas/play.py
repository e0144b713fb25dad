"""The game engine: laying cards, bidding, running the gauntlet, and settling each round."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import Protocol

from deckgen.games.danger_llamas.deal import DealtCards, GameCard
from deckgen.games.danger_llamas.rules import BLOT_LORD, CAMEL, CHARACTER, LLAMA, STEVE, HouseRules
from deckgen.games.game import ROUND_CAP, IllegalMove, Outcome

Position = tuple[int, int]  # a seat, and an index in its pile from the bottom


@dataclass(slots=True)
class Table:
    """The public state of a game."""

    house: HouseRules
    sides: int  # a seat's side is its number modulo this, which puts partners opposite
    points: list[int]  # by side
    playing: list[int] = field(default_factory=list)  # the seats in this round, from its leader
    face_down: list[Position] = field(default_factory=list)
    bid: int = 0
    bidders: list[int] = field(default_factory=list)  # in order, so the last holds the bid
    passed: int = 0
    last_auction_jumped: bool = False  # somebody raised by more than one

    def partner(self, seat: int) -> int | None:
        """Only a partner who is in this round."""
        if not self.house.teams:
            return None
        opposite = (seat + self.sides) % (2 * self.sides)
        return opposite if opposite in self.playing else None

    def are_rivals(self, seat: int, other: int) -> bool:
        return (seat - other) % self.sides != 0


@dataclass(slots=True)
class Seat:
    """What one player can see. Bots get only this, so they cannot read other players' cards."""

    number: int
    table: Table
    hand: list[GameCard]
    pile: list[GameCard] = field(default_factory=list)  # from the bottom


class Bot(Protocol):
    def lay(self, seat: Seat) -> GameCard:
        """The first card of a round."""

    def lay_or_open(self, seat: Seat) -> GameCard | int:
        """Another card, or the opening bid."""

    def raise_or_pass(self, seat: Seat) -> int | None:
        """A higher bid, or None."""

    def pick(self, seat: Seat) -> Position:
        """The next card to turn."""

    def rob(self, seat: Seat, rivals: list[int]) -> int:
        """Who pays for the runner's camel."""


@dataclass(slots=True)
class Match:
    """The whole state of one game, hidden cards included."""

    table: Table
    seats: list[Seat]
    bots: Sequence[Bot]
    random: Random
    unused: list[GameCard]
    plays_as: list[str]
    discards: list[GameCard] = field(default_factory=list)
    sitting_out: set[int] = field(default_factory=set)  # of the next round
    leader: int = 0
    turns: int = 0


def start_match(house: HouseRules, dealt: DealtCards, bots: Sequence[Bot], random: Random) -> Match:
    sides = len(dealt.hands) // 2 if house.teams else len(dealt.hands)
    table = Table(house, sides, [0] * sides)
    seats = [Seat(number, table, hand) for number, hand in enumerate(dealt.hands)]
    return Match(table, seats, bots, random, dealt.unused, dealt.plays_as)


def lay_and_bid(match: Match) -> int:
    """Play until the bid is settled, and return the runner."""
    table, seats, bots = match.table, match.seats, match.bots
    table.face_down, table.bid, table.bidders, table.passed = [], 0, [], 0
    for number in table.playing:
        _lay(seats[number], bots[number].lay(seats[number]))
    match.turns += len(table.playing)

    for number in cycle(table.playing):
        match.turns += 1
        move = bots[number].lay_or_open(seats[number])
        if not isinstance(move, GameCard):
            _bid(table, number, move)
            break
        _lay(seats[number], move)

    opener = table.playing.index(number)
    waiting = table.playing[opener + 1 :] + table.playing[:opener]
    jumped = False
    while waiting and table.bid < len(table.face_down):
        match.turns += 1
        number = waiting.pop(0)
        raised = bots[number].raise_or_pass(seats[number])
        if raised is None:
            table.passed += 1
        else:
            waiting.append(table.bidders[-1])
            standing = table.bid
            _bid(table, number, raised)
            jumped = jumped or raised > standing + 1
    table.last_auction_jumped = jumped
    return table.bidders[-1]


def _lay(seat: Seat, card: GameCard) -> None:
    if card not in seat.hand:
        raise IllegalMove(f"seat {seat.number} laid {card}, which it does not hold")
    seat.hand.remove(card)
    seat.table.face_down.append((seat.number, len(seat.pile)))
    seat.pile.append(card)


def _bid(table: Table, number: int, bid: int) -> None:
    if type(bid) is not int or not table.bid < bid <= len(table.face_down):
        raise IllegalMove(f"seat {number} bid {bid}, outside {table.bid + 1} to {len(table.face_down)}")
    table.bid = bid
    table.bidders.append(number)


@dataclass(slots=True)
class RunCount:
    """The count, the Steves not yet spent, and the Blot Lords to be paid for."""

    count: int = 0
    steves: int = 0
    blot_lords: int = 0

    def survives(self, kind: str, house: HouseRules) -> bool:
        """Turn a card of this kind."""
        if kind == CHARACTER:
            self.count += 1
        elif kind in house.deadly:
            return self._blocks(LLAMA, house)
        elif kind not in house.neutral:
            self.count += 1
            if kind == STEVE and house.steve_blocks:
                self.steves += 1
            elif kind == BLOT_LORD and kind in house.specials and not self._blocks(BLOT_LORD, house):
                self.blot_lords += 1
        return True

    def _blocks(self, threat: str, house: HouseRules) -> bool:
        if not self.steves or threat not in house.steve_blocks:
            return False
        self.steves -= 1
        return True


@dataclass(slots=True)
class Run:
    runner: int
    progress: RunCount = field(default_factory=RunCount)
    succeeded: bool = False
    llama_owner: int | None = None
    self_llama: bool = False
    camel_owners: list[int] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)  # from colours, for the runner


def run_gauntlet(match: Match, runner: int) -> Run:
    table, house = match.table, match.table.house
    run = Run(runner)
    partner = table.partner(runner)
    compulsory = _pile(match, runner) if partner is None else _pile(match, partner) + _pile(match, runner)
    picker = runner
    while run.progress.count < table.bid or (compulsory and house.whole_own_pile):
        if compulsory:
            position = compulsory.pop()
        elif table.face_down:
            position = match.bots[picker].pick(match.seats[picker])
            if position not in table.face_down:
                raise IllegalMove(f"seat {picker} picked {position}, where no card lies face down")
            partner = table.partner(picker)
            picker = picker if partner is None else partner
        else:
            return run
        table.face_down.remove(position)
        owner, index = position
        card = match.seats[owner].pile[index]
        if not run.progress.survives(card.kind, house):
            run.llama_owner, run.self_llama = owner, not table.are_rivals(owner, run.runner)
            return run
        if card.kind == CAMEL:
            run.camel_owners.append(owner)
        elif card.kind == CHARACTER and (house.own_pile_triggers or owner != run.runner):
            successor = _personality_acts(match, run, card)
            if successor is not None and successor != run.runner:
                run.runner = picker = successor
                compulsory = []
    run.succeeded = True
    return run


def _pile(match: Match, seat: int) -> list[Position]:
    return [(seat, index) for index in range(len(match.seats[seat].pile))]


def _personality_acts(match: Match, run: Run, card: GameCard) -> int | None:
    """Returns the player who must take over the run, if there is one."""
    house = match.table.house
    if card.colour in house.colour_actions:
        run.actions.append(house.colour_actions[card.colour])
    if card.name in match.plays_as and (player := match.plays_as.index(card.name)) in match.table.playing:
        if house.assigned == "finish-run":
            return player
        if house.assigned == "sit-out":
            match.sitting_out.add(player)
    return None


def settle(match: Match, run: Run) -> None:
    """After a run, the runner collects any rewards and then pays any penalties."""
    table, runner = match.table, match.seats[run.runner]
    laid_camel = GameCard(CAMEL) in runner.pile
    for seat in match.seats:
        seat.hand += seat.pile
        seat.pile.clear()

    if run.succeeded:
        table.points[run.runner % table.sides] += 1
        if table.house.camel_reward:
            _collect_for_camels(match, run, laid_camel)
    for action in run.actions:
        if action == "miss-turn":
            match.sitting_out.add(run.runner)
        else:
            _move_card(match.discards if action == "draw-discard" else match.unused, runner.hand, match.random)

    if not run.succeeded:
        destination = _destination(match, run)
        _move_card(runner.hand, destination, match.random)
        if table.house.both_partners_pay and (partner := table.partner(run.runner)) is not None:
            _move_card(match.seats[partner].hand, destination, match.random)
    for _ in range(run.progress.blot_lords):
        _move_card(runner.hand, match.discards, match.random)


def _collect_for_camels(match: Match, run: Run, laid_camel: bool) -> None:
    runner = match.seats[run.runner]
    for owner in run.camel_owners:
        match.seats[owner].hand.remove(GameCard(CAMEL))
        runner.hand.append(GameCard(CAMEL))
    if laid_camel and match.table.house.camel_reward == "bonus":
        _move_card(match.unused, runner.hand, match.random)
    elif laid_camel and (rivals := _rivals(match, run.runner)):
        victim = match.bots[run.runner].rob(runner, list(rivals))
        if victim not in rivals:
            raise IllegalMove(f"seat {run.runner} robbed seat {victim}, which is not a rival with cards")
        _move_card(match.seats[victim].hand, runner.hand, match.random)


def _destination(match: Match, run: Run) -> list[GameCard]:
    """Where a failed run's card goes."""
    table, house = match.table, match.table.house
    if not house.steal or run.llama_owner is None:
        return match.discards
    if not run.self_llama:
        return match.seats[run.llama_owner].hand
    if house.self_llama == "discard":
        return match.discards
    wealth = {
        rival: len(match.seats[rival].hand) if house.self_llama == "fewest-cards" else table.points[rival % table.sides]
        for rival in _rivals(match, run.runner)
    }
    poorest = [rival for rival in wealth if wealth[rival] == min(wealth.values())]
    return match.seats[match.random.choice(poorest)].hand


def _rivals(match: Match, number: int) -> list[int]:
    return [seat.number for seat in match.seats if seat.hand and match.table.are_rivals(number, seat.number)]


def _move_card(source: list[GameCard], destination: list[GameCard], random: Random) -> None:
    if source:
        destination.append(source.pop(random.randrange(len(source))))


def play_game(match: Match) -> Outcome:
    rounds = successes = self_llamas = bids = knocked_out = 0
    winners: list[int] = []
    while not winners and rounds < ROUND_CAP:
        rounds += 1
        knocked_out = sum(not seat.hand for seat in match.seats)  # counted first, to leave out the last round
        run = play_round(match)
        successes += run.succeeded
        self_llamas += run.self_llama
        bids += match.table.bid
        winners = find_winners(match, run.runner)
    tallies = {"rounds": rounds, "turns": match.turns, "successes": successes, "self_llamas": self_llamas}
    return Outcome(winners, tallies | {"bids": bids, "knocked_out": knocked_out})


def play_round(match: Match) -> Run:
    table = match.table
    still_in = [seat.number for seat in match.seats[match.leader :] + match.seats[: match.leader] if seat.hand]
    table.playing = [number for number in still_in if number not in match.sitting_out]
    if match.sitting_out and len({number % table.sides for number in table.playing}) < 2:
        table.playing = still_in
    match.sitting_out.clear()

    run = run_gauntlet(match, lay_and_bid(match))
    settle(match, run)
    if table.house.deal == "each-round":
        _deal_again(match)
    match.leader = (run.runner + 1) % len(match.seats)
    return run


def find_winners(match: Match, runner: int) -> list[int]:
    """The seats of the winning side; none while the game goes on."""
    table = match.table
    side = runner % table.sides
    if table.points[side] < table.house.points_to_win:
        standing = {seat.number % table.sides for seat in match.seats if seat.hand}
        if len(standing) > 1:
            return []
        side = min(standing, default=side)
    return list(range(side, len(match.seats), table.sides))


def _deal_again(match: Match) -> None:
    house = match.table.house
    pool, sizes = [], [len(seat.hand) for seat in match.seats]
    for seat in match.seats:
        pool += [card for card in seat.hand if house.shuffle_llamas or card.kind in house.specials]
        seat.hand = [] if house.shuffle_llamas else [card for card in seat.hand if card.kind not in house.specials]
    match.random.shuffle(pool)
    for seat, size in zip(match.seats, sizes, strict=True):
        seat.hand += [pool.pop() for _ in range(size - len(seat.hand))]
