"""What is printed on each panel of a box."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.colours import CREAM, INK, WHITE, Colour
from deckgen.draw.box import ornaments
from deckgen.draw.box.lettering import outlined
from deckgen.draw.box.net import NOTCH_DEPTH, Role
from deckgen.draw.box.sizes import Inside
from deckgen.draw.box.themes import Theme
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.pictures.library import Look
from deckgen.draw.pictures.qr import qr_code
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import SMALLEST_LIGHT_TYPE, SMALLEST_TYPE, Style
from deckgen.drawing import Box, Drawing, Group, Item, Shape, ellipse, moved, rectangle, turned
from deckgen.problems import BadInput, Value
from deckgen.resources import TEMPLATES
from deckgen.units import Size

BLEED = 2.0
_DESIGNED_FOR = Size(65, 90.4)


class Label(NamedTuple):
    """What one box says and shows, besides the deck's title."""

    subtitle: str
    badge: tuple[str, str]  # a figure and its unit, such as 3–6 and players
    contents: Sequence[str]
    samples: Sequence[Drawing]  # the best first
    blurb: str = ""
    link: str = ""
    holds_tokens: bool = False


class BoxArtist:
    """Draws each panel upright, from its own top left corner."""

    def __init__(self, context: DrawContext, theme: Theme, label: Label, inside: Inside) -> None:
        self._context, self._theme, self._label, self._inside = context, theme, label, inside
        self._title, self._subtitle = (" ".join(text.split()) for text in (context.deck.title, label.subtitle))
        self._unit = min(inside.width / _DESIGNED_FOR.width, inside.height / _DESIGNED_FOR.height)
        self._foot = inside.height - 6 * self._unit  # where the band starts
        self._shadow = None if theme.low_ink else theme.ground.mixed(INK, 0.55)

    def backdrop(self, role: Role) -> list[Item]:
        """The part of a wall's art that runs on into the bleed."""
        theme, (width, height, depth) = self._theme, self._inside
        if role in ("front", "back"):
            items: list[Item] = [Shape(rectangle(Box(0, 0, width, height).grown(BLEED)), theme.ground)]
            if not theme.low_ink:
                focus = height * (0.6 if role == "front" else 0.5)
                items.append(ornaments.rays(width / 2, focus, width + height, theme.ground.mixed(WHITE, 0.11)))
        else:
            width, items = depth, [Shape(rectangle(Box(0, 0, depth, height).grown(BLEED)), theme.dark)]
        return [*items, *ornaments.band(theme, Box(0, self._foot, width, height - self._foot), BLEED)]

    def panel(self, role: Role) -> list[Item]:
        width, _, depth = self._inside
        if role == "front":
            return self._front()
        if role == "back":
            return self._back()
        if role in ("left", "right"):  # like the spine of a book, it reads downwards
            return [Group(self._strip(Size(self._foot, depth)), turned(90, 0, 0).then(moved(depth, 0)))]
        if role == "lid":
            return self._strip(Size(width, depth))
        if role == "bottom":
            style = Style(8, bold=True, colour=INK if self._theme.low_ink else CREAM, align="centre")
            return self._if_it_fits(
                _listed(self._label.contents), Box(4, 1.5, width - 8, depth - 3), style, SMALLEST_LIGHT_TYPE
            )
        return []

    def _front(self) -> list[Item]:
        unit, width = self._unit, self._inside.width
        room = Box(4 * unit, 4.5 * unit, width - 8 * unit, self._inside.height * 0.27)
        style = Style(46 * unit, "display", colour=WHITE if self._theme.low_ink else CREAM, align="centre")
        title = self._context.typesetter.fit([Span(self._title)], style._replace(line_height=0.88), room, 8, "top")
        origin = Origin("the deck's title", self._context.deck.place_of("title"))
        self._context.report_missing(title.missing, origin)
        if not title.fits:
            hint = "shorten it, and put the rest in `subtitle`"
            self._context.report_overflow(title.size, origin._replace(what="the title on the box"), hint)
        strap, below = self._strap(title.ink.bottom + 2.2 * unit)
        stage = Box(2 * unit, below + unit, width - 4 * unit, self._foot - below - unit)
        logo = outlined(title.items)
        return [*self._hero(stage), *strap, Group(logo, turned(-3, *title.ink.centre)), *self._badge()]

    def _strap(self, top: float) -> tuple[list[Item], float]:
        """The subtitle on a lozenge, and how far up the picture can reach."""
        if not self._subtitle:
            return [], top
        unit, typesetter = self._unit, self._context.typesetter
        style = Style(max(11 * unit, 8), "display", align="centre", line_height=1.05)
        for height, floor in ((5 * unit, 8), (13 * unit, SMALLEST_TYPE)):
            room = Box(7 * unit, top + 1.2 * unit, self._inside.width - 14 * unit, height)
            if (fitted := typesetter.fit([Span(self._subtitle)], style, room, floor, "top")).fits:
                break
        origin = Origin("the deck's subtitle", self._context.deck.place_of("subtitle"))
        self._context.report_missing(fitted.missing, origin)
        if not fitted.fits:
            self._context.report_overflow(fitted.size, origin._replace(what="the subtitle on the box"), "shorten it")
        ink = fitted.ink.grown(1.3 * unit)
        lozenge = Box(ink.x - 1.7 * unit, ink.y, ink.width + 3.4 * unit, ink.height)
        shape = Shape(rectangle(lozenge, 3 * unit), self._theme.accent, INK, 0.5 * unit)
        tilt, spare = turned(-3, *lozenge.centre), self._inside.width - lozenge.right - 3.5 * unit
        if lozenge.width + 3.5 * unit <= self._theme.free_corner * self._inside.width and not self._label.holds_tokens:
            return [Group([shape, *fitted.items], tilt.then(moved(spare, -0.5 * unit)))], top - 1.5 * unit
        return [Group([shape, *fitted.items], tilt)], lozenge.bottom

    def _hero(self, stage: Box) -> list[Item]:
        if self._label.holds_tokens or not self._theme.mascot:
            return self._samples(stage._replace(height=stage.height - 7 * self._unit), 3)
        place = self._context.deck.place_of()
        mascot = Value(self._theme.mascot, place._replace(file=TEMPLATES / "art"))
        look = Look("contain", valign="bottom", lighten=0.5 if self._theme.low_ink else 0)
        standing = stage._replace(height=stage.height - 0.2)
        placed = self._context.picture(mascot, standing, look, Origin("the box's picture", place))
        return placed.items if placed else []

    def _badge(self) -> list[Item]:
        unit = max(self._unit, 0.85)  # any smaller and its words could not be read
        side, (figure, word) = 15 * unit, self._label.badge
        disc = Box(self._inside.width - side - 2.8 * unit, self._foot - side - 2 * unit, side, side)
        style = Style(17 * unit, "display", align="centre", line_height=1)
        upper = Box(disc.x + side * 0.14, disc.y + side * 0.18, side * 0.72, side * 0.38)
        lower = Box(disc.x + side * 0.1, upper.bottom, side * 0.8, side * 0.22)
        words = self._if_it_fits(figure, upper, style, SMALLEST_TYPE)
        words += self._if_it_fits(word, lower, style._replace(size=8 * unit), SMALLEST_TYPE)
        return [Shape(ellipse(disc), self._theme.paper, INK, 0.5 * unit), *words]

    def _back(self) -> list[Item]:
        unit, width, label = self._unit, self._inside.width, self._label
        height = max((27 if label.link else 22) * unit, 23 if label.link else 0)
        panel = Box(4 * unit, self._foot - 3 * unit - height, width - 8 * unit, height)
        top = NOTCH_DEPTH + 2 * unit
        items = self._samples(Box(2.5 * unit, top, width - 5 * unit, panel.y - top - 1.5 * unit), 5)
        items.append(Shape(rectangle(panel, 2.5 * unit), self._theme.paper, INK, 0.5 * unit))
        room = panel.grown(-2.2 * unit)
        if label.link:
            side = min(panel.height - 3 * unit, panel.width * 0.44)
            code = Box(panel.right - side - 1.5 * unit, panel.centre[1] - side / 2, side, side)
            room = room._replace(width=code.x - room.x - unit)
            try:
                items += qr_code(label.link, code)
            except BadInput as error:
                self._context.problems.extend([error.at(self._context.deck.place_of("link"))])
        return [*items, *self._small_print(room)]

    def _small_print(self, room: Box) -> list[Item]:
        """The contents, under the blurb if there is room for both."""
        unit, label = self._unit, self._label
        align = "left" if label.link else "centre"
        style = Style(max(8 * unit, 7), align=align, line_height=1.2)
        listed = [Span("Contents: ", bold=True), Span(_listed(label.contents))]
        upper = room._replace(height=room.height * 0.56)
        lower = Box(room.x, upper.bottom + unit, room.width, room.height - upper.height - unit)
        heading = Style(13 * unit, "display", align=align, line_height=1)
        blurb = self._if_it_fits(label.blurb or self._title, upper, heading, 7)
        under = self._context.typesetter.fit(listed, style, lower, SMALLEST_TYPE)
        if blurb and under.fits:
            return [*blurb, *under.items]
        return self._context.text(listed, room, style, Origin("the box's contents", self._context.deck.place_of()), 4)

    def _samples(self, room: Box, most: int) -> list[Item]:
        samples = self._label.samples
        if self._label.holds_tokens:
            return ornaments.heap(samples, room, self._shadow)
        return ornaments.fan(samples[:most], room, self._shadow)

    def _strip(self, size: Size) -> list[Item]:
        """The title along a narrow panel, over the subtitle if there is room for both."""
        unit, plain = self._unit, self._theme.low_ink
        edge = min(size.height * 0.14, 4 * unit)
        room = Box(4 * unit, edge, size.width - 8 * unit, size.height - 2 * edge)
        style = Style(26 * unit, "display", colour=INK if plain else CREAM, align="centre", line_height=0.95)
        if self._subtitle and room.height > 11:
            height = min(room.height, 17 * unit)
            upper = Box(room.x, room.centre[1] - height / 2, room.width, height * 0.64)
            lower = Box(room.x, upper.bottom, room.width, height * 0.36)
            colour: Colour = INK if plain else self._theme.accent
            title = self._if_it_fits(self._title, upper, style, 10)
            subtitle = self._if_it_fits(self._subtitle, lower, style._replace(size=12 * unit, colour=colour), 8)
            if title and subtitle:
                return [*title, *subtitle]
        return self._if_it_fits(self._title, room, style, SMALLEST_LIGHT_TYPE)

    def _if_it_fits(self, text: str, room: Box, style: Style, floor: float) -> list[Item]:
        """For words that are also elsewhere on the box, so that nothing is lost without them."""
        return self._context.typesetter.fit([Span(text)], style, room, floor).items


def _listed(contents: Sequence[str]) -> str:
    """Lines break between the things listed, and not inside one."""
    return ", ".join(thing.replace(" ", "\N{NO-BREAK SPACE}") for thing in contents)
