"""After a run: the runner collects, and then pays."""

from random import Random

from deckgen.games.danger_llamas.kinds import CAMEL
from deckgen.games.danger_llamas.play.gauntlet import Run
from deckgen.games.danger_llamas.play.match import Match
from deckgen.games.danger_llamas.supply import Piece
from deckgen.games.simulation import IllegalMove


def settle(match: Match, run: Run) -> None:
    table, runner = match.table, match.seats[run.runner]
    laid_camel = Piece(CAMEL) in runner.pile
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
        match.seats[owner].hand.remove(Piece(CAMEL))
        runner.hand.append(Piece(CAMEL))
    if laid_camel and match.table.house.camel_reward == "bonus":
        _move_card(match.unused, runner.hand, match.random)
    elif laid_camel and (rivals := _rivals(match, run.runner)):
        victim = match.bots[run.runner].rob(runner, list(rivals))
        if victim not in rivals:
            raise IllegalMove(f"seat {run.runner} robbed seat {victim}, which is not a rival with cards")
        _move_card(match.seats[victim].hand, runner.hand, match.random)


def _destination(match: Match, run: Run) -> list[Piece]:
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


def _move_card(source: list[Piece], destination: list[Piece], random: Random) -> None:
    if source:
        destination.append(source.pop(random.randrange(len(source))))
