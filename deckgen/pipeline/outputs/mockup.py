"""A picture of the boxed game."""

from deckgen.draw.box import sizes
from deckgen.draw.box.art import panel_art
from deckgen.draw.faces.panels import varied_fronts
from deckgen.export.mockup import mockup
from deckgen.export.raster import png_bytes
from deckgen.pipeline.boxes import card_box
from deckgen.pipeline.job import Job, PlannedFile

_CARDS = 5


def plan(job: Job) -> list[PlannedFile]:
    deck = job.deck
    inside = sizes.for_cards(deck.size, job.card_count * deck.print.card_thickness)
    art = panel_art(card_box(job, "", False), inside)
    box, cards = (art["front"], art["right"], art["lid"]), varied_fronts(job.faces, _CARDS)
    tokens = [face.drawing for face in job.tokens]
    about = "the box and some cards, as on a table"
    return [PlannedFile(f"{job.stem}-mockup.png", about, lambda: png_bytes(mockup(*box, cards, tokens)))]
