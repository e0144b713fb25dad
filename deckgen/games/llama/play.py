"""The game engine, its bots, and what the playtest measures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Literal, NamedTuple

from deckgen.games.game import ROUND_CAP, ROUNDS, TURNS, IllegalMove, Measure, Outcome, Play, Simulator
from deckgen.games.llama.rules import BLACK, FOLLOWS, WHITE, deal_hands, rank_counts, score, token_counts
from deckgen.model.deck import Deck

Move = int | Literal["draw", "quit"]  # a rank to play, or one of the others


class View(NamedTuple):
    """All that the player whose turn it is can see."""

    hand: tuple[int, ...]
    playable: tuple[int, ...]  # the ranks in hand that may go on the discards, the matching one first
    may_draw: bool
    shortest_rival_hand: int  # among those still in; 0 when there are none


Bot = Callable[[View], Move]


@dataclass(slots=True)
class Round:
    hands: list[list[int]]
    discards: list[int]
    stock: list[int]
    leader: int  # afterwards, who leads the next
    turns: int = 0


def play_game(
    cards: Sequence[int], tokens: Mapping[int, int], points_to_end: int, bots: Sequence[Bot], random: Random
) -> Outcome:
    scores = [0] * len(bots)
    leader = rounds = turns = gone_out = 0
    ran_out = False
    while max(scores) < points_to_end and rounds < ROUND_CAP:
        hands, first, stock = deal_hands(cards, len(bots), random)
        played = Round(hands, [first], stock, leader)
        play_round(played, bots)
        scores = [new_score(points, hand) for points, hand in zip(scores, hands, strict=True)]
        leader = played.leader
        rounds += 1
        turns += played.turns
        gone_out += not all(hands)
        ran_out = ran_out or not tokens_suffice(scores, tokens)
    winners = [seat for seat, points in enumerate(scores) if points == min(scores)]
    tallies = {"rounds": rounds, "turns": turns, "gone_out": gone_out, "tokens_ran_out": ran_out}
    return Outcome(
        winners if max(scores) >= points_to_end else [], tallies | {"scores": sum(scores), "winning_score": min(scores)}
    )


def play_round(played: Round, bots: Sequence[Bot]) -> None:
    hands = played.hands
    waiting = [(played.leader + step) % len(hands) for step in range(len(hands))]
    while waiting:
        seat = waiting.pop(0)
        hand, top = hands[seat], played.discards[-1]
        view = View(
            tuple(hand),
            tuple([rank for rank in (top, FOLLOWS[top]) if rank in hand]),
            bool(waiting and played.stock),
            min([len(hands[rival]) for rival in waiting], default=0),
        )
        move = bots[seat](view)
        played.turns += 1
        if move == "quit":
            continue
        if move == "draw" and view.may_draw:
            hand.append(played.stock.pop())
        elif isinstance(move, int) and move in view.playable:
            hand.remove(move)
            played.discards.append(move)
            played.leader = seat
            if not hand:
                return
        else:
            raise IllegalMove(f"seat {seat} chose {move!r} with {view}")
        waiting.append(seat)


def new_score(points: int, hand: Sequence[int]) -> int:
    """After a round. An empty hand gives back the best token that its holder could have."""
    if hand:
        return points + score(hand)
    return points - (BLACK if points >= BLACK else min(points, WHITE))


def tokens_suffice(scores: Sequence[int], tokens: Mapping[int, int]) -> bool:
    """Whether everybody's score can be paid out, largest tokens first."""
    owed = list(scores)
    for value in sorted(tokens.keys() - {0}, reverse=True):
        left = tokens[value]
        for seat, points in enumerate(owed):
            taken = min(points // value, left)
            owed[seat] -= taken * value
            left -= taken
    return not any(owed)


@dataclass(slots=True)
class HeuristicBot:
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
    "cautious": partial(HeuristicBot, settles_for=11, wary_of=1),
    "daring": partial(HeuristicBot, settles_for=4, wary_of=0),
}


_MEASURES = (
    ROUNDS,
    TURNS,
    Measure("mean_score", "Average score", "The average final score", "scores", "player"),
    Measure("winning_score", "Winning score", "The winner's score", "winning_score", "game"),
    Measure("gone_out", "Hand emptied", "Rounds ended by an empty hand", "gone_out", "round", is_share=True),
    Measure(
        "tokens_ran_out",
        "Tokens run out",
        "Games where the tokens run out",
        "tokens_ran_out",
        "game",
        is_share=True,
        happens="the tokens can run out",
        never_happens="the tokens never ran out",
    ),
)


def _set_up(deck: Deck, bots: Sequence[Any]) -> Play:
    cards = [rank for rank, count in rank_counts(deck).items() for _ in range(count)]
    tokens, points_to_end = token_counts(deck), int(deck.rules.options["points_to_end"])
    return lambda random: play_game(cards, tokens, points_to_end, bots, random)


SIMULATOR = Simulator(STYLES, _set_up, _MEASURES)
