"""Which files and cards deckgen may change."""

import os
from pathlib import Path

from deckgen.model import Card
from deckgen.problems import BadInput
from deckgen.resources import DECKS, is_bundled

# In a checkout, the user's own decks may sit beside these.
SHIPPED_DECKS = ("lab2024.yaml", "llama.yaml", "pub-night.yaml")


def why_read_only(path: Path, deck: Path, data: bytes) -> BadInput | None:
    """`path` holds `data`, and is part of the `deck` that the user opened."""
    real = path.resolve()
    is_shipped = real in [(DECKS / name).resolve() for name in SHIPPED_DECKS] or is_bundled(real)
    if is_shipped and real != deck.resolve():
        message = f"these cards come from deckgen's own {path.name}, which other decks rely on"
        return BadInput("bundled", message, "to get a copy that you can edit, run: deckgen new my-deck")
    if data.startswith(b"PK\x03\x04"):
        message = f"this card is a row of {path.name}, and saving a workbook here could lose its formulas or styles"
        hint = 'edit it in Excel, and this page will follow; or save it as "CSV UTF-8" and name that file in the deck'
        return BadInput("workbook", message, hint)
    if real.exists() and not os.access(real, os.W_OK):
        return BadInput("read-only", f"{path.name} is read-only", "unlock it, or work on a copy of its folder")
    return None


def made_by_for_each(card: Card) -> BadInput:
    where = f"line {card.place.line} of {card.place.file.name}"
    message = f'the "for_each" at {where} makes this card, so it cannot be changed by itself'
    return BadInput("for-each", message, "change that entry in a text editor, or move this card to an entry of its own")
