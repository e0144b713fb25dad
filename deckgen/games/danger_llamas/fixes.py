"""The small changes that might cure a problem. Only those that do, and break nothing else, are offered."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from deckgen.games.danger_llamas.deal import DANGER, PERSONALITIES, PLAIN, POOL, SLOTS, Shortage, plan_deal, table_sizes
from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.kinds import ALPACA, BLOT_LORD, CHARACTER, LLAMA
from deckgen.games.danger_llamas.set_up import most_players
from deckgen.games.danger_llamas.supply import Supply
from deckgen.games.danger_llamas.wrinkles import SPECIAL_CARDS, WRINKLES
from deckgen.games.findings import Fix, at_most
from deckgen.model import OptionValue, Rules, Wrinkle
from deckgen.problems import Place

MOST_FIXES = 3


def add_cards(count: int, kind: str, supply: Supply) -> Fix:
    return Fix(f"add {supply.counted(count, kind)}", cards={kind: count})


def set_option(rules: Rules, wrinkle: str, option: str, value: OptionValue) -> Fix:
    shown = f"[{', '.join(value)}]" if isinstance(value, tuple) else value
    if wrinkle in rules.wrinkles:
        before, text = rules.wrinkles[wrinkle], f'set "{option}: {shown}" in the {wrinkle} wrinkle'
    else:
        # A wrinkle is added here only to try out the advice, so its place is never shown.
        before = Wrinkle(wrinkle, WRINKLES[wrinkle].defaults, Place(Path()))
        text = f'add the wrinkle "{wrinkle}: {{{option}: {shown}}}"'
    after = replace(before, options={**before.options, option: value})
    return Fix(text, replace(rules, wrinkles={**rules.wrinkles, wrinkle: after}))


def drop_wrinkle(rules: Rules, wrinkle: str) -> Fix:
    kept = {name: chosen for name, chosen in rules.wrinkles.items() if name != wrinkle}
    return Fix(f"drop the {wrinkle} wrinkle", replace(rules, wrinkles=kept))


def set_hand(rules: Rules, llamas: int, others: int) -> Fix:
    text = f'set "hand: {{llamas: {llamas}, others: {others}}}"'
    return Fix(text, rules.with_options(hand_llamas=llamas, hand_others=others))


def harmless(fixes: Iterable[Fix], supply: Supply, rules: Rules, curing: str = "") -> list[Fix]:
    """Those of `fixes` that bring no new shortage, and end the shortage of `curing`."""
    allowed = _short_of(supply, rules) - {curing}
    return [fix for fix in fixes if _short_of(_enlarged(supply, fix), fix.rules or rules) <= allowed]


def shortage_fixes(shortage: Shortage, supply: Supply, rules: Rules) -> list[Fix]:
    """For the shortage at the largest table. Those that leave the deck playable come before those that only help."""
    fixes = harmless(_candidates(shortage, supply, rules), supply, rules, shortage.of)
    additions = [fix for fix in fixes if fix.cards][:1]
    changes = [fix for fix in fixes if not fix.cards]
    changes.sort(key=lambda fix: len(_short_of(supply, fix.rules or rules)))
    return (additions + changes)[:MOST_FIXES]


def _candidates(shortage: Shortage, supply: Supply, rules: Rules) -> Iterator[Fix]:
    house, missing = house_rules(rules), shortage.needed - shortage.held
    players = table_sizes(rules)[-1]
    if most := most_players(supply, rules):
        yield Fix(f"play with at most {most}", replace(rules, players=at_most(rules.players, most)))

    if shortage.of == DANGER:
        yield add_cards(missing, LLAMA, supply)
        if llamas := shortage.held // players:
            yield set_hand(rules, llamas, house.others)
        if ALPACA in house.specials:
            yield drop_wrinkle(rules, ALPACA)
    elif shortage.of == PLAIN:
        yield add_cards(missing, CHARACTER, supply)
        if house.specials:
            yield set_option(rules, SPECIAL_CARDS, "slots", "replace")
        if (others := house.others - house.plain_each + shortage.held // players) > 0:
            yield set_hand(rules, house.llamas, others)
    elif shortage.of == PERSONALITIES:
        yield Fix(f"add {supply.counted(missing, CHARACTER)} not already in the deck", cards={CHARACTER: missing})
        yield set_option(rules, "personalities", "assigned", "none")
    elif shortage.of == SLOTS:
        yield set_option(rules, SPECIAL_CARDS, "slots", "add")
        yield set_hand(rules, house.llamas, shortage.needed)
        if house.blind_specials:
            yield set_option(rules, SPECIAL_CARDS, "per_player", house.others)
        else:
            yield set_option(rules, SPECIAL_CARDS, "deal", "random")
    elif shortage.of == POOL:
        yield from (add_cards(missing, kind, supply) for kind in house.specials)
        if each := shortage.held // players:
            yield set_option(rules, SPECIAL_CARDS, "per_player", each)
        if BLOT_LORD in house.specials:
            yield (unlimited := set_option(rules, BLOT_LORD, "limit", "none"))
            if (still_missing := shortage.needed - sum(supply.counts[kind] for kind in house.specials)) > 0:
                more = add_cards(still_missing, BLOT_LORD, supply)
                yield Fix(f"{more.text} and {unlimited.text}", unlimited.rules, more.cards)
        yield set_option(rules, SPECIAL_CARDS, "deal", "same")
    else:
        yield add_cards(missing, shortage.of, supply)
        yield set_option(rules, SPECIAL_CARDS, "deal", "random")
        if shortage.of in rules.wrinkles:
            yield drop_wrinkle(rules, shortage.of)


def _short_of(supply: Supply, rules: Rules) -> set[str]:
    """A bigger table never needs fewer cards, so the biggest shows every shortage."""
    house = house_rules(rules)
    return {short.of for players in table_sizes(rules)[-1:] for short in plan_deal(supply, house, players).shortages}


def _enlarged(supply: Supply, fix: Fix) -> Supply:
    counts = {kind: count + fix.cards.get(kind, 0) for kind, count in supply.counts.items()}
    return replace(
        supply, counts=counts, different_characters=supply.different_characters + fix.cards.get(CHARACTER, 0)
    )
