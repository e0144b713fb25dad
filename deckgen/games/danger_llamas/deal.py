"""Who is dealt what. The checks, the rulebook and the simulator all start from `plan_deal`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from deckgen.base import limits
from deckgen.base.problems import listed, plural
from deckgen.games.danger_llamas.rules import (
    ALPACA,
    BLOT_LORD,
    CAMEL,
    CHARACTER,
    KINDS,
    LLAMA,
    STEVE,
    HouseRules,
    colour_name,
    house_rules,
    kind_of,
    noun,
)
from deckgen.games.game import DealRow, DealTable
from deckgen.model.deck import Card, Deck, Rules


class GameCard(NamedTuple):
    """One physical card. Only characters have a colour and a name."""

    kind: str
    colour: str = ""
    name: str = ""


@dataclass(frozen=True)
class Inventory:
    """The cards that a deck holds, counted by kind."""

    counts: Mapping[str, int]  # of every kind
    characters: tuple[GameCard, ...]  # one for each copy
    different_characters: int
    own_names: Mapping[str, str] = field(default_factory=dict)

    def noun(self, kind: str) -> str:
        return noun(kind, self.own_names)

    def any(self, kind: str) -> str:
        """With an article, for a kind whose usual noun takes "a"."""
        return f"{'one' if kind in self.own_names else 'a'} {self.noun(kind)}"

    def counted(self, count: int, kind: str) -> str:
        """Such as "2 Safety Steves"."""
        return plural(count, self.noun(kind))

    @property
    def colours(self) -> Counter[str]:
        return Counter(card.colour for card in self.characters)


def character_name(card: Card) -> str:
    """Equal for two cards that players would take for the same character."""
    return " ".join(card.name.casefold().split()) or card.identity


def inventory_of(deck: Deck) -> Inventory:
    counts = dict.fromkeys([*KINDS, *deck.rules.own_cards], 0)
    characters: list[GameCard] = []
    for card in deck.cards:
        if kind_of(card) in counts:
            counts[kind_of(card)] += card.count
        if card.kind == CHARACTER:
            characters += [GameCard(CHARACTER, colour_name(card.get("colour")), character_name(card))] * card.count
    return Inventory(counts, tuple(characters), len({card.name for card in characters}), deck.own_names)


FEWEST_PLAYERS = 3
FEWEST_IN_TEAMS = 4
# What a shortage can be of, besides one special kind.
DANGER, PLAIN, POOL, PERSONALITIES, SLOTS = "danger", "plain", "pool", "personalities", "slots"


class Shortage(NamedTuple):
    of: str
    needed: int
    held: int


@dataclass(frozen=True)
class Deal:
    """The set-up for one number of players. Mappings are from kind to copies, and leave out zeros."""

    players: int
    house: HouseRules  # has the hand: `llamas`, `plain_each`, `specials_each` and `hand_size`
    danger: Mapping[str, int]  # dealt as llamas, over all hands
    plain: Mapping[str, int]  # dealt as safe cards, over all hands: characters before any others
    one_each: tuple[str, ...]  # special kinds of which everybody gets one
    pool: Mapping[str, int]  # special cards shuffled together for a blind deal
    from_pool: int  # how many of them each player gets
    unused: Mapping[str, int]  # plain cards left over: the pile that camels and colour actions draw on
    box: Mapping[str, int]  # every card that is neither dealt nor pooled, `unused` included
    shortages: tuple[Shortage, ...]  # if there are any, the other fields are not a valid deal

    @property
    def alpacas_standing_in(self) -> int:
        return self.danger.get(ALPACA, 0)

    @property
    def pool_size(self) -> int:
        return sum(self.pool.values())

    @property
    def pool_left(self) -> int:
        """How many pooled cards go back in the box unseen."""
        return self.pool_size - self.players * self.from_pool


class DealtCards(NamedTuple):
    hands: list[list[GameCard]]  # by seat
    unused: list[GameCard]  # shuffled
    plays_as: list[str]  # each seat's character, when personalities are assigned


def table_sizes(rules: Rules) -> list[int]:
    """The player counts in the deck's range that the game can seat."""
    if "teams" in rules.wrinkles:
        return [players for players in rules.players if players >= FEWEST_IN_TEAMS and players % 2 == 0]
    return [players for players in rules.players if players >= FEWEST_PLAYERS]


def deals(deck: Deck) -> list[Deal]:
    """The set-up for each of the deck's table sizes."""
    inventory, house = inventory_of(deck), house_rules(deck.rules)
    return [plan_deal(inventory, house, players) for players in table_sizes(deck.rules)]


def plan_deal(inventory: Inventory, house: HouseRules, players: int) -> Deal:
    held = inventory.counts
    plain_kinds = [kind for kind in (CHARACTER, STEVE, CAMEL, BLOT_LORD) if kind not in house.specials]
    one_each = () if house.blind_specials else house.specials
    pool = {kind: held[kind] for kind in house.specials if house.blind_specials}
    if BLOT_LORD in pool and house.limit_blot_lords:
        pool[BLOT_LORD] = min(pool[BLOT_LORD], players)
    from_pool = house.per_player if house.blind_specials else 0

    demands = [
        Shortage(DANGER, players * house.llamas, sum(held[kind] for kind in house.danger_kinds)),
        Shortage(SLOTS, house.specials_each if house.replace else 0, house.others),
        Shortage(PLAIN, players * house.plain_each, sum(held[kind] for kind in plain_kinds)),
        *(Shortage(kind, players if one_each else 1, held[kind]) for kind in house.specials),
        Shortage(POOL, players * from_pool, sum(pool.values())),
        Shortage(PERSONALITIES, players if house.assigned else 0, inventory.different_characters),
    ]
    danger = _take(players * house.llamas, house.danger_kinds, held)
    plain = _take(players * house.plain_each, plain_kinds, held)
    taken = danger | plain | pool | dict.fromkeys(one_each, players)
    box = {kind: left for kind in held if (left := held[kind] - taken.get(kind, 0)) > 0}
    return Deal(
        players=players,
        house=house,
        danger=danger,
        plain=plain,
        one_each=one_each,
        pool={kind: count for kind, count in pool.items() if count},
        from_pool=from_pool,
        unused={kind: box[kind] for kind in plain_kinds if kind in box},
        box=box,
        shortages=tuple(demand for demand in demands if demand.needed > demand.held),
    )


def deal_hands(deal: Deal, inventory: Inventory, random: Random) -> DealtCards:
    """Shuffle and deal real cards as `deal` says."""
    if deal.shortages:
        raise ValueError(f"this deck cannot be dealt to {deal.players} players: {deal.shortages}")
    players, house = deal.players, deal.house
    characters = list(inventory.characters)
    random.shuffle(characters)
    plays_as = []
    if house.assigned:
        chosen = list({card.name: card for card in characters}.values())[:players]
        for card in chosen:
            characters.remove(card)
        characters[:0] = chosen
        plays_as = [card.name for card in chosen]

    dealt_characters = deal.plain.get(CHARACTER, 0)
    danger, pool = _game_cards(deal.danger), _game_cards(deal.pool)
    plain = characters[:dealt_characters] + _game_cards(deal.plain)
    unused = characters[dealt_characters:] + _game_cards(deal.unused)
    for cards in (danger, pool, plain, unused):
        random.shuffle(cards)
    # Each group is a whole number of rounds of the table, so dealing in rotation gives everybody their share of it.
    cards = danger + plain + pool[: players * deal.from_pool]
    if house.shuffle_llamas:
        random.shuffle(cards)
    specials = [GameCard(kind) for kind in deal.one_each]
    return DealtCards([cards[seat::players] + specials for seat in range(players)], unused, plays_as)


def _take(wanted: int, kinds: Iterable[str], held: Mapping[str, int]) -> dict[str, int]:
    taken = {}
    for kind in kinds:
        if (count := min(wanted, held[kind])) > 0:
            taken[kind] = count
            wanted -= count
    return taken


def _game_cards(counts: Mapping[str, int]) -> list[GameCard]:
    """The cards of every kind but the characters, which differ from one another."""
    return [card for kind, count in counts.items() if kind != CHARACTER for card in [GameCard(kind)] * count]


_SHORTAGE_NOUNS = {
    PLAIN: "plain card",
    POOL: "special card",
    PERSONALITIES: "different character",
    SLOTS: "card to replace",
}


def shortage_noun(of: str, inventory: Inventory) -> str:
    return _SHORTAGE_NOUNS.get(of) or inventory.noun(LLAMA if of == DANGER else of)


def deal_table(deck: Deck) -> DealTable:
    inventory = inventory_of(deck)
    return DealTable(tuple(_row(deal, inventory) for deal in deals(deck)), most_players(inventory, deck.rules))


def most_players(inventory: Inventory, rules: Rules) -> int | None:
    house, most = house_rules(rules), None
    for players in table_sizes(replace(rules, players=range(limits.PLAYERS + 1))):
        if plan_deal(inventory, house, players).shortages:
            break
        most = players
    return most


def never_dealt(deck: Deck) -> str:
    """The cards that stay in the box at every table. Any character may be dealt, so those are not among them."""
    inventory, planned, house = inventory_of(deck), deals(deck), house_rules(deck.rules)
    if not planned or any(deal.shortages for deal in planned):
        return ""
    draws_unused = house.camel_reward == "bonus" or "draw-unused" in house.colour_actions.values()
    spare = {
        kind: min(0 if draws_unused and kind in deal.unused else deal.box.get(kind, 0) for deal in planned)
        for kind in inventory.counts
        if kind != CHARACTER
    }
    return listed(
        f"the {inventory.counted(count, kind)}"
        if count == inventory.counts[kind]
        else f"{count} of the {inventory.counted(inventory.counts[kind], kind)}"
        for kind, count in spare.items()
        if count
    )


def hand_in_words(deal: Deal, inventory: Inventory) -> str:
    house = deal.house
    shuffled = [inventory.counted(house.llamas, LLAMA)]
    if house.plain_each > 0:
        shuffled.append(plural(house.plain_each, "character" if set(deal.plain) == {CHARACTER} else "plain card"))
    if deal.from_pool:
        shuffled.append(plural(deal.from_pool, "random special card"))
    if house.shuffle_llamas:
        shuffled = [f"{house.hand_size - len(deal.one_each)} dealt blind (on average {listed(shuffled)})"]
    words = ", ".join([*shuffled, *(inventory.counted(1, kind) for kind in deal.one_each)])
    if spares := deal.alpacas_standing_in:
        stand = f"stands in as {inventory.any(LLAMA)}" if spares == 1 else f"stand in as {inventory.noun(LLAMA)}s"
        words += f"; {inventory.counted(spares, ALPACA)} {stand}"
    return words


def cards_in_words(counts: Mapping[str, int], inventory: Inventory) -> str:
    return listed(inventory.counted(count, kind) for kind, count in counts.items())


def _row(deal: Deal, inventory: Inventory) -> DealRow:
    if deal.shortages:
        short = [
            "more special cards than places for them"
            if of == SLOTS
            else f"{plural(needed - held, shortage_noun(of, inventory))} short"
            for of, needed, held in deal.shortages
        ]
        return DealRow(deal.players, hand_in_words(deal, inventory), ", ".join(short), playable=False)
    box = [inventory.counted(count, kind) for kind, count in deal.box.items()]
    if deal.pool_left:
        box.append(plural(deal.pool_left, "undealt special card"))
    return DealRow(deal.players, hand_in_words(deal, inventory), ", ".join(box) or "nothing", playable=True)
