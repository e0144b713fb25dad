"""Everything that the rules have to say about a L.L.A.M.A. deck."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from deckgen.base.problems import Fix, Problem, listed, player_counts, plural
from deckgen.games.game import play_with_at_most, set_players
from deckgen.games.llama.rules import (
    BLACK,
    COPIES,
    LLAMA,
    PLAYERS,
    RANKS,
    STANDARD_TOKENS,
    WHITE,
    most_players,
    rank_counts,
    rank_of,
    stock_left,
    token_counts,
)
from deckgen.model.deck import Deck

_NOUNS = dict(zip(RANKS, ("one", "two", "three", "four", "five", "six", "llama"), strict=True))
_STANDARD_TOKENS_FIX = Fix(
    'under "tokens", list "{value: 1, colour: white, count: 50}" and "{value: 10, colour: black, count: 20}"',
    tokens=STANDARD_TOKENS,
)


def check(deck: Deck) -> list[Problem]:
    values = list(_bad_values(deck))
    if not deck.is_complete:
        return values
    counts = rank_counts(deck)
    # A card without a rank would make every count wrong.
    cards = values or [*_missing_ranks(deck, counts), *_too_few_cards(deck, counts), *_uneven_ranks(deck, counts)]
    tokens = list(_token_values(deck))
    return [*_players_range(deck), *cards, *tokens, *_nonstandard(deck, cards_fine=not cards, tokens_fine=not tokens)]


def _counted(count: int, rank: int) -> str:
    return plural(count, _NOUNS[rank], "sixes" if rank == 6 else None)


def _change(changes: Mapping[int, int]) -> Fix:
    added = listed(_counted(count, rank) for rank, count in changes.items() if count > 0)
    removed = listed(_counted(-count, rank) for rank, count in changes.items() if count < 0)
    text = " and ".join(filter(None, [added and f"add {added}", removed and f"remove {removed}"]))
    return Fix(text, text, cards={str(rank): count for rank, count in changes.items() if count})


def _bad_values(deck: Deck) -> Iterator[Problem]:
    for card in deck.cards:
        value = card.values.get("value")
        if card.kind == "number" and rank_of(card.kind, card.get("value")) is None:
            message = (
                f'a number card cannot have the value "{value.text}"' if value else "this number card has no value"
            )
            advice = 'give it a value from 1 to 6, such as "value: 3"; for a llama, write "kind: llama"'
        elif card.kind == "llama" and value and value.text.strip() != str(LLAMA):
            message = f'a llama always costs {LLAMA} points, but this one would be printed with "{value.text}"'
            advice = "take its value out"
        else:
            continue
        yield Problem("error", "bad-rank", message, value.place if value else card.place, advice, card.identity)


def _players_range(deck: Deck) -> Iterator[Problem]:
    asked = deck.rules.players
    if outside := [players for players in asked if players not in PLAYERS]:
        fewest, most = (min(max(players, PLAYERS[0]), PLAYERS[-1]) for players in (asked[0], asked[-1]))
        message = f"L.L.A.M.A. is for {player_counts(PLAYERS)}, so it cannot be played with {player_counts(outside)}"
        fix = set_players(range(fewest, most + 1))
        yield Problem("error", "players-range", message, deck.place_of("players"), fixes=[fix])


def _missing_ranks(deck: Deck, counts: Mapping[int, int]) -> Iterator[Problem]:
    if missing := [rank for rank in RANKS if not counts[rank]]:
        names = listed((_NOUNS[rank] + ("es" if rank == 6 else "s") for rank in missing), "or")
        message = f"the deck has no {names}, so play cannot go round from 1 to 6, to llama and back to 1"
        fix = _change(dict.fromkeys(missing, _usual_count(counts)))
        yield Problem("error", "missing-rank", message, deck.place_of("cards"), fixes=[fix])


def _too_few_cards(deck: Deck, counts: Mapping[int, int]) -> Iterator[Problem]:
    held = sum(counts.values())
    if failing := [players for players in deck.rules.players if players in PLAYERS and stock_left(held, players) < 0]:
        needed = held - stock_left(held, failing[-1])
        who = "they" if len(failing) == 1 else f"{failing[-1]} players"
        message = f"not enough cards for {player_counts(failing)}: {who} need {needed}, and the deck has {held}"
        each = math.ceil(needed / len(RANKS))
        topped_up = {str(rank): each - count for rank, count in counts.items() if count < each}
        text = f"add at least {plural(needed - held, 'card')} ({each} of each rank is enough)"
        fixes = [Fix(text, text, cards=topped_up)]
        if most := most_players(counts):
            fixes.append(play_with_at_most(most, deck.rules.players))
        yield Problem("error", "not-enough-cards", message, deck.place_of("players", "cards"), fixes=fixes)


def _uneven_ranks(deck: Deck, counts: Mapping[int, int]) -> Iterator[Problem]:
    if len(set(counts.values()) - {0}) > 1:
        usual = _usual_count(counts)
        odd = [rank for rank in RANKS if counts[rank] != usual]
        message = f"the ranks are uneven: the deck has {listed(_counted(counts[rank], rank) for rank in odd)}"
        message += f", and {usual} of each other rank"
        places = [card.place for card in deck.cards if rank_of(card.kind, card.get("value")) in odd]
        fix = _change({rank: usual - counts[rank] for rank in odd})
        yield Problem("warning", "uneven-ranks", message, places[0], fixes=[fix])


def _usual_count(counts: Mapping[int, int]) -> int:
    votes = Counter(count for count in counts.values() if count)
    return max(votes, key=lambda count: (votes[count], count), default=COPIES)


def _token_values(deck: Deck) -> Iterator[Problem]:
    values = sorted(token_counts(deck))
    if values != [WHITE, BLACK]:
        worth = listed(value or "no number" for value in values)
        held = f"this deck's are worth {worth}" if values else "this deck has none"
        message = f"points are kept with tokens worth {WHITE} and {BLACK}, but {held}"
        odd = [token for token in deck.tokens if token_counts(replace(deck, tokens=(token,))).keys() - {WHITE, BLACK}]
        place = odd[0].place if odd else deck.place_of("tokens", "game")
        yield Problem("warning", "token-values", message, place, fixes=[_STANDARD_TOKENS_FIX])


def _nonstandard(deck: Deck, cards_fine: bool, tokens_fine: bool) -> Iterator[Problem]:
    """Whatever differs from the published game and has not been reported already."""
    counts, tokens = rank_counts(deck), token_counts(deck)
    differences, fixes, advice, place = [], [], "", deck.place_of("cards")
    if tokens_fine and tokens != STANDARD_TOKENS:
        differences.append(f"{tokens[WHITE]} tokens worth 1 and {tokens[BLACK]} worth 10 (usually 50 and 20)")
        # No fix, since it would replace tokens that work, along with their design.
        advice, place = "for the standard game, have 50 and 20 tokens", deck.place_of("tokens")
    if cards_fine and counts[LLAMA] != COPIES:
        differences.append(f"{sum(counts.values())} cards (usually {COPIES * len(RANKS)})")
        label, place = f"have {COPIES} cards of each rank", deck.place_of("cards")
        if advice:
            advice += f", and {label}"
        else:
            cards = {str(rank): COPIES - count for rank, count in counts.items()}
            fixes = [Fix(f"for the standard game, {label}", label, cards=cards)]
    if differences:
        message = f"this is not the standard set: it has {listed(differences)}"
        yield Problem("note", "nonstandard-deck", message, place, advice, fixes=fixes)
