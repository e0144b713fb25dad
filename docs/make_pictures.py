"""Draws the README's picture from the shipped decks: python docs/make_pictures.py"""

from pathlib import Path

from deckgen.draw.sheets.proof import TABLE, lying_card
from deckgen.drawing import Box, Drawing, Group, Item, Shape, rectangle, turned
from deckgen.export.raster import render
from deckgen.pipeline.run import Request, started
from deckgen.problems import Problems
from deckgen.resources import DECKS, Files
from deckgen.units import Size

SIZE = Size(484, 156)
PIXELS_PER_MM = 4.6
FAN_RADIUS = 520.0
FAN_STEP = 6.45  # degrees
HAND = [
    ("llama", "Two"),
    ("lab2024", "The Pipette Thief"),
    ("lab2024", "Blot Lord"),
    ("lab2024", "Danger Llama"),
    ("lab2024", "The Funding Magician"),
    ("lab2024", "Alpaca"),
    ("llama", "Llama"),
]


def fronts(deck: str) -> dict[str, Drawing]:
    with started(Request(DECKS / f"{deck}.yaml"), Files(), Problems()) as job:
        assert job
        return {face.card.name: face.front for face in job.faces}


def fanned_hand() -> Drawing:
    decks = {deck: fronts(deck) for deck in dict(HAND)}
    items: list[Item] = [Shape(rectangle(Box(0, 0, *SIZE)), TABLE)]
    middle = len(HAND) // 2
    # From the outside in, so that the middle card lies on top.
    for index in sorted(range(len(HAND)), key=lambda index: -abs(index - middle)):
        deck, name = HAND[index]
        card = decks[deck][name]
        upright = Box((SIZE.width - card.size.width) / 2, 14, *card.size)
        fan = turned((index - middle) * FAN_STEP, SIZE.width / 2, upright.bottom + FAN_RADIUS)
        items.append(Group(lying_card(card, upright), fan))
    return Drawing(SIZE, items)


if __name__ == "__main__":
    picture = render(fanned_hand(), *(round(side * PIXELS_PER_MM) for side in SIZE))
    picture.save(Path(__file__).parent / "images" / "cards.png", optimize=True)
