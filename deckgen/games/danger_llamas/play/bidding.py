"""The first half of a round: laying cards and bidding."""

from itertools import cycle

from deckgen.games.danger_llamas.play.match import Match
from deckgen.games.danger_llamas.play.view import Seat, Table
from deckgen.games.danger_llamas.supply import Piece
from deckgen.games.simulation import IllegalMove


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
        if not isinstance(move, Piece):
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


def _lay(seat: Seat, card: Piece) -> None:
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
