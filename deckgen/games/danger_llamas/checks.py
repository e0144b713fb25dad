"""Everything that the rules have to say about a Danger Llamas deck."""

from deckgen.games.danger_llamas.cautions import (
    deal_cautions,
    duplicate_characters,
    hand_cautions,
    idle_personalities,
    nonstandard_deck,
)
from deckgen.games.danger_llamas.deal import deals
from deckgen.games.danger_llamas.errors import colour_errors, seating_errors, shortage_errors
from deckgen.games.danger_llamas.own_cards import own_card_findings
from deckgen.games.danger_llamas.supply import supply_of
from deckgen.games.findings import Finding
from deckgen.model import Deck


def findings(deck: Deck) -> list[Finding]:
    own = list(own_card_findings(deck))
    if not deck.whole or any(finding.severity == "error" for finding in own):
        return [*own, *duplicate_characters(deck)]
    supply, planned = supply_of(deck), deals(deck)
    return [
        *own,
        *seating_errors(deck),
        *shortage_errors(deck, supply, planned),
        *colour_errors(deck, supply),
        *duplicate_characters(deck),
        *hand_cautions(deck, supply),
        *idle_personalities(deck),
        *deal_cautions(deck, supply, planned),
        *nonstandard_deck(deck, supply),
    ]
