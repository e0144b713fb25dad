"""L.L.A.M.A., the shedding game by Reiner Knizia."""

from dataclasses import replace

from deckgen.games.game import Game, Setting
from deckgen.games.llama.checks import check
from deckgen.games.llama.play import SIMULATOR
from deckgen.games.llama.rules import LLAMA, card_defaults, cycle, deal_table, facts, rank_of


def with_rules(game: Game) -> Game:
    return replace(
        game,
        check=check,
        deal_table=deal_table,
        simulator=SIMULATOR,
        settings=(
            Setting("points_to_end", "the score that ends the game.", 40, range(1, 1001), "Points that end the game"),
        ),
        points="points_to_end",
        fields=("name", "value"),
        counted_as=lambda card: str(rank_of(card.kind, card.get("value"))),
        new_card=lambda rank: {"kind": "llama"} if rank == str(LLAMA) else {"kind": "number", "value": rank},
        card_defaults=card_defaults,
        facts=facts,
        figures={"cycle": cycle},
    )
