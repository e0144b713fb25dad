"""Draws the guides' diagrams from the shipped lab deck: python docs/make_pictures.py"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from deckgen.base.colours import INK, WHITE, Colour
from deckgen.base.files import DECKS, Files
from deckgen.base.problems import Problems
from deckgen.base.units import Size
from deckgen.draw.box.art import on_template
from deckgen.draw.context import Origin
from deckgen.draw.sheets.cards import Block, card_sheets
from deckgen.draw.sheets.imposition import plan_grid
from deckgen.draw.sheets.proof import TABLE, card_with_shadow
from deckgen.draw.text.markup import parse_markup
from deckgen.draw.text.typesetter import Style
from deckgen.export.raster import render
from deckgen.model.drawing import Box, Drawing, Item, Shape, ellipse, line, moved, rectangle
from deckgen.model.settings import Overrides
from deckgen.outputs import box
from deckgen.outputs.box import card_box
from deckgen.outputs.job import Job
from deckgen.pipeline.run import Request, started

PIXELS_WIDE = 900
PINK, BLUE = Colour(230, 0, 126), Colour(0, 160, 227)  # as on a proof with --guides


@contextmanager
def lab_deck(overrides: Overrides) -> Iterator[Job]:
    with started(Request(DECKS / "lab2024.yaml", overrides), Files(), Problems()) as job:
        assert job
        yield job


def words(job: Job, text: str, frame: Box, size: float, align: str = "centre") -> list[Item]:
    origin = Origin("a caption", job.deck.place_of())
    return job.context.text(parse_markup(text, ()), frame, Style(size, align=align), origin)


def on_table(size: Size, items: list[Item]) -> Drawing:
    return Drawing(size, [Shape(rectangle(Box(0, 0, *size)), TABLE), *items])


def card_edges() -> Drawing:
    """A card as it is printed, with its bleed, trim and safe line, and as it is cut."""
    with lab_deck(Overrides()) as job:
        shop = job.deck.print.shop
        card = next(face.front for face in job.faces if face.card.name == "The Pipette Thief")
        trim = Box(12, 11, *card.size)
        items: list[Item] = [
            card.placed(moved(trim.x, trim.y), rectangle(Box(0, 0, *card.size).grown(shop.bleed))),
            Shape(rectangle(trim, 3), None, PINK, 0.6),
            Shape(rectangle(trim.grown(-shop.safe_margin)), None, WHITE, 0.6),
            Shape(rectangle(trim.grown(-shop.safe_margin)), None, BLUE, 0.6, dash=(2, 1)),
            *card_with_shadow(card, trim._replace(x=172)),
            *words(job, "**As printed**", Box(trim.x, 105, trim.width, 8), 13),
            *words(job, "**As cut**", Box(172, 105, trim.width, 8), 13),
        ]
        labels = [
            (22, shop.bleed * 0.6, "**Bleed:** spare art, so that a cut that drifts leaves no white edge"),
            (43, 0, "**Trim:** where the shop cuts"),
            (64, -shop.safe_margin, "**Safe margin:** words and faces stay inside this line"),
        ]
        for y, beyond_trim, text in labels:
            x = trim.right + beyond_trim
            items.append(Shape(line(x, y, 85, y), None, INK, 0.4))
            items.append(Shape(ellipse(Box(x, y, 0, 0).grown(0.9)), WHITE, INK, 0.4))
            items += words(job, text, Box(87, y - 8, 78, 16), 12, "left")
        return on_table(Size(246, 117), items)


def home_sheets() -> Drawing:
    """A sheet of fronts, a sheet to fold, and the box."""
    with lab_deck(Overrides()) as job:
        deck, people = job.deck, [face for face in job.faces if face.card.kind == "character"]
        pages: dict[str, Drawing] = {}
        for sides, caption in (("duplex", "Cards, with the backs overleaf"), ("fold", "Cards to fold and glue")):
            job.context.deck = replace(deck, print=replace(deck.print, sides=sides))
            grid = plan_grid(deck.size, job.context.deck.print, True, False)
            pages[caption] = next(iter(card_sheets(job.context, [[Block(grid, people[: grid.capacity])]])))
        job.context.deck = deck
        pages["The box"] = box.boxes_to_cut(job)[0][0]

        items: list[Item] = []
        x = gap = 20.0
        height = max(page.size.height for page in pages.values())
        for caption, page in pages.items():
            paper = Box(x, gap + height - page.size.height, *page.size)
            items += [Shape(rectangle(paper), WHITE), page.placed(moved(paper.x, paper.y))]
            items += words(job, f"**{caption}**", Box(x - gap / 2, paper.bottom + 4, paper.width + gap, 24), 38)
            x = paper.right + gap
        return on_table(Size(x, gap + height + 36), items)


def box_template() -> Drawing:
    """A shop's box, with each panel under the name that `box_templates` gives it."""
    with lab_deck(Overrides(shop="thegamecrafter")) as job:
        shop = job.deck.print.shop
        template = next(one for one in shop.box_templates if one.holds == 72)
        sheet, size = on_template(card_box(job, "booklet", False), template, shop.bleed), Size(380, 181)
        left, top = (size.width - sheet.size.width) / 2, (size.height - sheet.size.height) / 2
        items: list[Item] = [sheet.placed(moved(left, top))]
        for name, panel in template.panels.items():
            panel = Box(left + panel.x, top + panel.y, panel.width, panel.height)
            width = 8 + 2.9 * len(name)
            tag = Box(panel.centre[0] - width / 2, panel.centre[1] - 5, width, 10)
            items += [
                Shape(rectangle(panel), WHITE, WHITE, 0.6, fill_opacity=0.8),
                Shape(rectangle(tag, 2), WHITE, INK),
            ]
            items += words(job, f"**{name}**", tag, 15)
        return on_table(size, items)


if __name__ == "__main__":
    for draw in (card_edges, home_sheets, box_template):
        drawing = draw()
        picture = render(drawing, 2 * PIXELS_WIDE, round(PIXELS_WIDE * drawing.size.height / drawing.size.width) * 2)
        name = draw.__name__.replace("_", "-")
        picture.reduce(2).save(Path(__file__).parent / "images" / f"{name}.jpg", quality=88, subsampling=0)
