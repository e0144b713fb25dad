"""Who is dealt what. The validator, the rulebook and the simulator all start from `plan_deal`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from deckgen.games.danger_llamas.house_rules import HouseRules, house_rules
from deckgen.games.danger_llamas.kinds import ALPACA, BLOT_LORD, CAMEL, CHARACTER, STEVE
from deckgen.games.danger_llamas.supply import Piece, Supply, supply_of
from deckgen.model import Deck, Rules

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
    shortages: tuple[Shortage, ...]  # with any, the other figures describe no real deal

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


class Dealt(NamedTuple):
    hands: list[list[Piece]]  # by seat
    unused: list[Piece]  # shuffled
    plays_as: list[str]  # each seat's character, when personalities are assigned


def table_sizes(rules: Rules) -> list[int]:
    """The player counts in the deck's range that the game can seat."""
    if "teams" in rules.wrinkles:
        return [players for players in rules.players if players >= FEWEST_IN_TEAMS and players % 2 == 0]
    return [players for players in rules.players if players >= FEWEST_PLAYERS]


def deals(deck: Deck) -> list[Deal]:
    """The set-up for each of the deck's table sizes."""
    supply, house = supply_of(deck), house_rules(deck.rules)
    return [plan_deal(supply, house, players) for players in table_sizes(deck.rules)]


def plan_deal(supply: Supply, house: HouseRules, players: int) -> Deal:
    held = supply.counts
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
        Shortage(PERSONALITIES, players if house.assigned else 0, supply.different_characters),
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


def deal_hands(deal: Deal, supply: Supply, random: Random) -> Dealt:
    """Shuffle and deal real cards as `deal` says."""
    if deal.shortages:
        raise ValueError(f"this deck cannot be dealt to {deal.players} players: {deal.shortages}")
    players, house = deal.players, deal.house
    characters = list(supply.characters)
    random.shuffle(characters)
    plays_as = []
    if house.assigned:
        chosen = list({piece.name: piece for piece in characters}.values())[:players]
        for piece in chosen:
            characters.remove(piece)
        characters[:0] = chosen
        plays_as = [piece.name for piece in chosen]

    dealt_characters = deal.plain.get(CHARACTER, 0)
    danger, pool = _pieces(deal.danger), _pieces(deal.pool)
    plain = characters[:dealt_characters] + _pieces(deal.plain)
    unused = characters[dealt_characters:] + _pieces(deal.unused)
    for cards in (danger, pool, plain, unused):
        random.shuffle(cards)
    # Each group is a whole number of rounds of the table, so dealing in rotation gives everybody their share of it.
    cards = danger + plain + pool[: players * deal.from_pool]
    if house.shuffle_llamas:
        random.shuffle(cards)
    specials = [Piece(kind) for kind in deal.one_each]
    return Dealt([cards[seat::players] + specials for seat in range(players)], unused, plays_as)


def _take(wanted: int, kinds: Iterable[str], held: Mapping[str, int]) -> dict[str, int]:
    taken = {}
    for kind in kinds:
        if (count := min(wanted, held[kind])) > 0:
            taken[kind] = count
            wanted -= count
    return taken


def _pieces(counts: Mapping[str, int]) -> list[Piece]:
    """The cards of every kind but the characters, which differ from one another."""
    return [piece for kind, count in counts.items() if kind != CHARACTER for piece in [Piece(kind)] * count]
