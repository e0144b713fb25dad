"""Round after round, until somebody wins."""

from deckgen.games.danger_llamas.play.bidding import lay_and_bid
from deckgen.games.danger_llamas.play.gauntlet import Run, run_gauntlet
from deckgen.games.danger_llamas.play.match import Match
from deckgen.games.danger_llamas.play.settling import settle
from deckgen.games.simulation import ROUND_CAP, Outcome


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
