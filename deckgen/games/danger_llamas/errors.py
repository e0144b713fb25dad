"""What stops a deck from being played at all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckgen.games.danger_llamas.deal import (
    DANGER,
    FEWEST_IN_TEAMS,
    FEWEST_PLAYERS,
    PERSONALITIES,
    PLAIN,
    POOL,
    SLOTS,
    Deal,
    Shortage,
    table_sizes,
)
from deckgen.games.danger_llamas.fixes import drop_wrinkle, set_option, shortage_fixes
from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.kinds import ALPACA, BLOT_LORD, NOUNS, kind_of
from deckgen.games.danger_llamas.set_up import cards_in_words, shortage_noun
from deckgen.games.danger_llamas.supply import Supply
from deckgen.games.danger_llamas.wrinkles import SPECIAL_CARDS
from deckgen.games.findings import Finding, Fix, players_line
from deckgen.model import Deck
from deckgen.problems import Place, listed, player_counts, plural, suggest

_CODES = {
    DANGER: "not-enough-llamas",
    PLAIN: "not-enough-plain",
    PERSONALITIES: "not-enough-personalities",
    SLOTS: "too-many-replacements",
}


def seating_errors(deck: Deck) -> Iterator[Finding]:
    rules = deck.rules
    if too_few := [players for players in rules.players if players < FEWEST_PLAYERS]:
        players = range(FEWEST_PLAYERS, max(rules.players.stop, FEWEST_PLAYERS + 1))
        message = f"Danger Llamas needs at least {FEWEST_PLAYERS} players, so it cannot be played with "
        fix = Fix(f"write {players_line(players)}", replace(rules, players=players))
        yield Finding("error", "players-range", message + player_counts(too_few), deck.place_of("players"), [fix])

    if "teams" in rules.wrinkles and rules.players and not table_sizes(rules):
        most = rules.players[-1]
        evens = [count for count in (most - 1, most + 1) if count >= FEWEST_IN_TEAMS] or [FEWEST_IN_TEAMS]
        tables = [range(count, count + 1) for count in evens]
        fixes = [Fix(f"write {players_line(table)}", replace(rules, players=table)) for table in tables]
        message = f"teams need an even number of players, {FEWEST_IN_TEAMS} or more, and the deck is for "
        message += player_counts(rules.players)
        place = rules.wrinkles["teams"].place
        yield Finding("error", "teams-uneven", message, place, [*fixes, drop_wrinkle(rules, "teams")])


def shortage_errors(deck: Deck, supply: Supply, deals: Sequence[Deal]) -> Iterator[Finding]:
    for shortage in deals[-1].shortages if deals else ():
        failing = [deal.players for deal in deals if any(short.of == shortage.of for short in deal.shortages)]
        yield Finding(
            "error",
            _CODES.get(shortage.of, "not-enough-special"),
            _shortage_message(shortage, failing, deals[-1], supply),
            _shortage_place(shortage, deck),
            shortage_fixes(shortage, supply, deck.rules),
            subject=shortage.of,
        )


def colour_errors(deck: Deck, supply: Supply) -> Iterator[Finding]:
    actions, colours = house_rules(deck.rules).colour_actions, supply.colours
    for colour in actions:
        if colour not in colours:
            kept = {other: action for other, action in actions.items() if other != colour}
            fix = replace(
                set_option(deck.rules, "personalities", "colours", kept), text=f"take {colour} out of the wrinkle"
            )
            near = suggest(colour, colours)
            message = f'personalities gives an action to the colour "{colour}", but no character has that colour'
            if colours:
                message += f" ({near})" if near.endswith("?") else f" (they are {listed(list(colours)[:8])})"
            place = deck.rules.wrinkles["personalities"].place
            yield Finding("error", "unknown-colour", message, place, [fix], "give a character that colour", colour)


def _shortage_message(shortage: Shortage, failing: Sequence[int], deal: Deal, supply: Supply) -> str:
    of, needed, held = shortage
    house = deal.house
    if of == SLOTS:
        return (
            f"each hand has {plural(held, 'plain card')} to replace, too few for its {needed} special cards "
            f"({player_counts(failing)})"
        )
    if of in NOUNS and house.blind_specials:
        return f"the {of} wrinkle needs at least 1 {supply.noun(of)} for {player_counts(failing)}, and the deck has 0"

    who = "they" if len(failing) == 1 else f"{deal.players} players"
    start = f"not enough {shortage_noun(of, supply)}s for {player_counts(failing)}: {who} need {needed}, and "
    if of == POOL:
        limited = deal.box.get(BLOT_LORD) and BLOT_LORD in deal.pool
        note = f"; {supply.noun(BLOT_LORD)}s are limited to one for each player" if limited else ""
        return start + f"the deck can deal {held}" + (f" ({cards_in_words(deal.pool, supply)}{note})" if held else "")
    message = start + f"the deck has {held}"
    counted_in = {DANGER: deal.danger, PLAIN: deal.plain}.get(of, {})
    if len(counted_in) > 1 or (of == DANGER and ALPACA in counted_in):
        message += f" (counting {cards_in_words(counted_in, supply)})"
    elif of == DANGER and supply.counts[ALPACA]:
        message += f" (with the alpaca wrinkle, {supply.noun(ALPACA)}s cannot stand in)"
    return message


def _shortage_place(shortage: Shortage, deck: Deck) -> Place:
    """The wrinkle that asks for the cards; for the cards of the base game, the number of players."""
    wrinkle = SPECIAL_CARDS if shortage.of in (POOL, SLOTS) else shortage.of
    if wrinkle in deck.rules.wrinkles:
        return deck.rules.wrinkles[wrinkle].place
    own = (card.place for card in deck.cards if kind_of(card) == shortage.of)
    return next(own, deck.place_of("players", "hand", "cards"))
