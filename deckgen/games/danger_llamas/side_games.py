"""Which other games a Danger Llamas deck can play."""

from collections.abc import Mapping
from dataclasses import dataclass

from deckgen.games.danger_llamas.kinds import ALPACA, CAMEL, CHARACTER, LLAMA
from deckgen.games.danger_llamas.supply import supply_of
from deckgen.model import Deck

RUMMY_HAND = 7


@dataclass(frozen=True)
class SideGames:
    kinds: Mapping[str, int]  # cards match by kind, except for characters
    colours: Mapping[str, int]  # characters match by colour
    chase: bool
    rummy: bool
    rummy_players: int  # the most that can be dealt in, with a stock left over
    snap: bool


def side_games(deck: Deck) -> SideGames:
    supply = supply_of(deck)
    kinds = {kind: count for kind, count in supply.counts.items() if count and kind != CHARACTER}
    colours = dict(supply.colours)
    groups = [*kinds.values(), *colours.values()]
    rummy_players = max(sum(groups) // RUMMY_HAND - 1, 0)
    # Every set that rummy's rules name can be made.
    sets = all(kind in kinds for kind in (LLAMA, ALPACA, CAMEL)) and len(colours) >= 4 and max(colours.values()) >= 4
    return SideGames(
        kinds,
        colours,
        chase=LLAMA in kinds and len(groups) > 1 and all(count % 2 == 0 for count in groups),
        rummy=sets and rummy_players >= 2,
        rummy_players=rummy_players,
        snap=sum(count > 1 for count in groups) >= 3,
    )
