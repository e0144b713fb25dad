"""The rulebook, its booklet and the leaflet."""

from deckgen.draw.faces import LEAST_BLEED, Face
from deckgen.draw.studio import Blame
from deckgen.draw.text import Style
from deckgen.drawing import Box, Drawing
from deckgen.export.pdf import write_pdf
from deckgen.layout import Layout
from deckgen.model import Card
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.problems import Value
from deckgen.units import PAPER_SIZES, Size


def plan(job: Job) -> list[PlannedFile]:
    pages = rulebook_pages(job)
    return [PlannedFile(f"{job.stem}-rulebook.pdf", "the rules, on A5", lambda: write_pdf(pages, job.deck.title))]


def rulebook_pages(job: Job) -> list[Drawing]:
    """The A5 pages in full colour, with bleed."""
    return [_titled(job, PAPER_SIZES["a5"])]


def rules_card(job: Job) -> Face:
    """The rules in brief, on both sides of one card."""
    place, side = job.deck.place_of("game"), _titled(job, job.deck.size)
    layout: Layout = job.deck.cards[0].layout
    return Face(Card("rules-card", "", 1, {"name": Value("Rules", place)}, place, layout, None), side, side)


def _titled(job: Job, size: Size) -> Drawing:
    blame = Blame("the heading", job.deck.place_of("title"))
    items = job.studio.text("Rules", Box(0, 0, *size).grown(-4), Style(20, "display", align="centre"), blame)
    return Drawing(size, items, LEAST_BLEED, f"rules {size}")
