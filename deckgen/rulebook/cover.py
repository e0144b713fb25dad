"""The front cover, at any size."""

from collections.abc import Sequence

from deckgen.colours import CREAM, INK, PALETTE
from deckgen.draw.faces import LEAST_BLEED, Face
from deckgen.draw.markup import Span, parse_markup
from deckgen.draw.pictures import Look
from deckgen.draw.studio import Blame
from deckgen.draw.text import SMALLEST_TYPE, Style
from deckgen.drawing import Box, Group, Item, Shape, rectangle, turned
from deckgen.problems import Place, Value
from deckgen.rulebook.card_pictures import fan
from deckgen.rulebook.document import Prose
from deckgen.rulebook.folders import BUILT_IN
from deckgen.rulebook.pen import Pen
from deckgen.rulebook.theme import sunburst, trimming
from deckgen.units import Size

# Each figure's picture, its middle across the page, and its height; both as shares of the stage's height.
_CASTS = {
    "danger-llamas": (("safety-steve", -0.52, 0.68), ("blot-lord", 0.52, 0.68), ("llama", 0.06, 1.0)),
    "llama": (("numbers/1", -0.52, 0.66), ("numbers/6", 0.52, 0.66), ("numbers/llama", 0.0, 1.0)),
}
_FANNED = 7


def cover(pen: Pen, size: Size, lines: Sequence[Prose], bleed: float = LEAST_BLEED) -> list[Item]:
    """The title on a sign, the game's stars on a stage, and under it a hand of cards and the `lines`."""
    theme, (width, height) = pen.desk.theme, size
    unit = min(width / 148, height / 210)
    whole = Box(0, 0, width, height).grown(bleed)
    floor = height * (0.74 if pen.compact else 0.675)
    stage = Box(0, height * 0.265, width, floor - height * 0.265)
    items = sunburst(theme, whole._replace(height=floor + 1 - whole.y), (width / 2, stage.centre[1]))
    faces = _varied(list(pen.desk.faces.values()))
    if theme.game:
        items += [Group(_cast(pen, stage), clip=rectangle(whole))]
    else:
        items += [Group(fan(faces[:5], width / 2, stage.y + 12 * unit, 44 * unit, 3.6), clip=rectangle(whole))]
    items.append(Shape(rectangle(Box(whole.x, floor, whole.width, whole.bottom - floor)), theme.ground(theme.dark)))
    items += trimming(theme, Box(whole.x, floor - 0.3, whole.width, 6 * unit), 11 * unit)
    top = floor + 10 * unit
    if theme.game and not pen.compact:
        items += fan(faces, width / 2, floor + 9.5 * unit, 21.5 * unit, 6.4)
        top = height - 21 * unit
    foot = Box(9 * unit, top, width - 18 * unit, height - top - 8 * unit)
    return [*items, *_sign(pen, size, unit), *_strapline(pen, lines, foot)]


def house_art(pen: Pen, name: str, frame: Box) -> list[Item]:
    """One of the bundled figures, standing on the foot of `frame`."""
    studio = pen.desk.studio
    look = Look("contain", valign="bottom", lighten=0.6 if pen.desk.theme.low_ink else 0)
    blame = Blame("the rulebook's art", studio.deck.place_of("game"))
    placed = studio.picture(Value(f"art/{name}.svg", Place(BUILT_IN)), frame, look, blame)
    return placed.items if placed else []


def _cast(pen: Pen, stage: Box) -> list[Item]:
    items: list[Item] = []
    tall = min(stage.height, stage.width * 0.58)
    for name, across, share in _CASTS[pen.desk.theme.game]:
        side = tall * share
        items += house_art(pen, name, Box(stage.centre[0] + across * tall - side / 2, stage.bottom - side, side, side))
    return items


def _sign(pen: Pen, size: Size, unit: float) -> list[Item]:
    deck, theme = pen.desk.studio.deck, pen.desk.theme
    sign = Box(11 * unit, size.height * 0.058, size.width - 22 * unit, size.height * 0.165)
    shadow = sign._replace(x=sign.x + 1.4 * unit, y=sign.y + 2 * unit)
    items: list[Item] = [] if theme.low_ink else [Shape(rectangle(shadow, 6 * unit), theme.dark)]
    items.append(Shape(rectangle(sign, 6 * unit), theme.ground(CREAM), INK, 1.1 * unit))
    style = Style(62 * unit, "display", colour=INK, align="centre", line_height=0.95)
    room = sign.grown(-4.5 * unit)
    one_line = pen.widths(Prose([Span(deck.title)], deck.place_of()), style)[1]
    style = style._replace(size=round(style.size * min(max(room.width / one_line, 0.55), 1), 1) - 0.1)
    items += _fitted(pen, deck.title, room, style, "title")
    if deck.subtitle:
        style = Style(max(17 * unit, 8), "display", align="centre", line_height=1)
        wanted = pen.widths(Prose([Span(deck.subtitle)], deck.place_of()), style)[1] + 12 * unit
        wide, tall = min(wanted, sign.width - 8 * unit), 10 * unit
        ribbon = Box(size.width / 2 - wide / 2, sign.bottom - tall * 0.38, wide, tall)
        items.append(Shape(rectangle(ribbon, tall), theme.ground(PALETTE["yellow"]), INK, 0.8 * unit))
        room = Box(ribbon.x + 4 * unit, ribbon.y + 0.6 * unit, wide - 8 * unit, tall - 1.2 * unit)
        items += _fitted(pen, deck.subtitle, room, style, "subtitle")
    return [Group(items, turned(-2, *sign.centre))]


def _fitted(pen: Pen, text: str, box: Box, style: Style, key: str) -> list[Item]:
    studio = pen.desk.studio
    fitted = studio.typesetter.fit(parse_markup(text, studio.icons), style, box, floor=2 if pen.compact else 6)
    pen.report_missing(fitted.missing, studio.deck.place_of(key))
    if not fitted.fits:
        blame = Blame(f"the deck's {key}, on the rulebook's cover,", studio.deck.place_of(key))
        studio.report_overflow(6, blame, "shorten it")
    elif fitted.size < SMALLEST_TYPE:
        message = f"the deck's {key} is set at {fitted.size:g} pt on the leaflet, too small to print clearly"
        studio.problems.warning("small-type", message, studio.deck.place_of(key), "shorten it")
    return fitted.items


def _strapline(pen: Pen, lines: Sequence[Prose], box: Box) -> list[Item]:
    if not lines:
        return []
    spans = [span for line in lines for span in (Span("\n"), *line.spans)][1:]
    style = Style(
        9.5 if pen.compact else 13, "display", colour=pen.desk.theme.on_dark, align="centre", line_height=1.15
    )
    fitted = pen.desk.studio.typesetter.fit(spans, style, box, floor=4 if pen.compact else 8)
    pen.report_missing(fitted.missing, lines[0].place)
    if not fitted.fits:
        blame = pen.blame("the text on the cover", lines[0].place)
        pen.desk.studio.report_overflow(fitted.size, blame, "shorten it to two or three lines")
    return fitted.items


def _varied(faces: Sequence[Face]) -> list[Face]:
    """A card of each colour, the characters first since the others are on the stage already."""
    ordered = sorted(faces, key=lambda face: face.card.kind != "character")
    by_colour: dict[str, list[Face]] = {}
    for face in ordered:
        by_colour.setdefault(face.card.get("colour"), []).append(face)
    groups = [own for own in by_colour.values() if own[0].card.kind == ordered[0].card.kind]
    groups = groups if ordered and ordered[0].card.kind == "character" else list(by_colour.values())
    picked = [own[turn] for turn in range(_FANNED) for own in groups if turn < len(own)]
    return list({face.card.identity: face for face in [*picked, *ordered[:_FANNED]]}.values())[:_FANNED]
