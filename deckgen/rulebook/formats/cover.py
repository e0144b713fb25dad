"""The front cover, at any size."""

from collections.abc import Sequence

from deckgen.colours import CREAM, INK, PALETTE
from deckgen.draw.context import Origin
from deckgen.draw.faces.artist import LEAST_BLEED, Face
from deckgen.draw.pictures.library import Look
from deckgen.draw.text.markup import Span, parse_markup
from deckgen.draw.text.typesetter import SMALLEST_TYPE, Style
from deckgen.drawing import Box, Group, Item, Shape, rectangle, turned
from deckgen.problems import Place, Value
from deckgen.rulebook.layout.card_pictures import fan
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.markdown.document import Prose
from deckgen.rulebook.template.folders import BUILT_IN
from deckgen.rulebook.theme import sunburst, trimming
from deckgen.units import Size

# Each figure's picture, its middle across the page, and its height; both as shares of the stage's height.
_CASTS = {
    "danger-llamas": (("safety-steve", -0.52, 0.68), ("blot-lord", 0.52, 0.68), ("llama", 0.06, 1.0)),
    "llama": (("numbers/1", -0.52, 0.66), ("numbers/6", 0.52, 0.66), ("numbers/llama", 0.0, 1.0)),
}
_FANNED = 7


def cover(formatter: Formatter, size: Size, lines: Sequence[Prose], bleed: float = LEAST_BLEED) -> list[Item]:
    """The title on a sign, the game's stars on a stage, and under it a hand of cards and the `lines`."""
    theme, (width, height) = formatter.theme, size
    unit = min(width / 148, height / 210)
    whole = Box(0, 0, width, height).grown(bleed)
    floor = height * (0.74 if formatter.compact else 0.675)
    stage = Box(0, height * 0.265, width, floor - height * 0.265)
    items = sunburst(theme, whole._replace(height=floor + 1 - whole.y), (width / 2, stage.centre[1]))
    faces = _varied(list(formatter.inputs.faces.values()))
    if theme.game:
        items += [Group(_cast(formatter, stage), clip=rectangle(whole))]
    else:
        items += [Group(fan(faces[:5], width / 2, stage.y + 12 * unit, 44 * unit, 3.6), clip=rectangle(whole))]
    items.append(Shape(rectangle(Box(whole.x, floor, whole.width, whole.bottom - floor)), theme.ground(theme.dark)))
    items += trimming(theme, Box(whole.x, floor - 0.3, whole.width, 6 * unit), 11 * unit)
    top = floor + 10 * unit
    if theme.game and not formatter.compact:
        items += fan(faces, width / 2, floor + 9.5 * unit, 21.5 * unit, 6.4)
        top = height - 21 * unit
    foot = Box(9 * unit, top, width - 18 * unit, height - top - 8 * unit)
    return [*items, *_sign(formatter, size, unit), *_strapline(formatter, lines, foot)]


def house_art(formatter: Formatter, name: str, frame: Box) -> list[Item]:
    """One of the bundled figures, standing on the foot of `frame`."""
    context = formatter.context
    look = Look("contain", valign="bottom", lighten=0.6 if formatter.theme.low_ink else 0)
    origin = Origin("the rulebook's art", context.deck.place_of("game"))
    placed = context.picture(Value(f"art/{name}.svg", Place(BUILT_IN)), frame, look, origin)
    return placed.items if placed else []


def _cast(formatter: Formatter, stage: Box) -> list[Item]:
    items: list[Item] = []
    tall = min(stage.height, stage.width * 0.58)
    for name, across, share in _CASTS[formatter.theme.game]:
        side = tall * share
        items += house_art(
            formatter, name, Box(stage.centre[0] + across * tall - side / 2, stage.bottom - side, side, side)
        )
    return items


def _sign(formatter: Formatter, size: Size, unit: float) -> list[Item]:
    deck, theme = formatter.deck, formatter.theme
    sign = Box(11 * unit, size.height * 0.058, size.width - 22 * unit, size.height * 0.165)
    shadow = sign._replace(x=sign.x + 1.4 * unit, y=sign.y + 2 * unit)
    items: list[Item] = [] if theme.low_ink else [Shape(rectangle(shadow, 6 * unit), theme.dark)]
    items.append(Shape(rectangle(sign, 6 * unit), theme.ground(CREAM), INK, 1.1 * unit))
    style = Style(62 * unit, "display", colour=INK, align="centre", line_height=0.95)
    room = sign.grown(-4.5 * unit)
    one_line = formatter.widths(Prose([Span(deck.title)], deck.place_of()), style)[1]
    style = style._replace(size=round(style.size * min(max(room.width / one_line, 0.55), 1), 1) - 0.1)
    items += _fitted(formatter, deck.title, room, style, "title")
    if deck.subtitle:
        style = Style(max(17 * unit, 8), "display", align="centre", line_height=1)
        wanted = formatter.widths(Prose([Span(deck.subtitle)], deck.place_of()), style)[1] + 12 * unit
        wide, tall = min(wanted, sign.width - 8 * unit), 10 * unit
        ribbon = Box(size.width / 2 - wide / 2, sign.bottom - tall * 0.38, wide, tall)
        items.append(Shape(rectangle(ribbon, tall), theme.ground(PALETTE["yellow"]), INK, 0.8 * unit))
        room = Box(ribbon.x + 4 * unit, ribbon.y + 0.6 * unit, wide - 8 * unit, tall - 1.2 * unit)
        items += _fitted(formatter, deck.subtitle, room, style, "subtitle")
    return [Group(items, turned(-2, *sign.centre))]


def _fitted(formatter: Formatter, text: str, box: Box, style: Style, key: str) -> list[Item]:
    context = formatter.context
    fitted = context.typesetter.fit(parse_markup(text, context.icons), style, box, floor=2 if formatter.compact else 6)
    formatter.report_missing(fitted.missing, context.deck.place_of(key))
    if not fitted.fits:
        origin = Origin(f"the deck's {key}, on the rulebook's cover,", context.deck.place_of(key))
        context.report_overflow(6, origin, "shorten it")
    elif fitted.size < SMALLEST_TYPE:
        message = f"the deck's {key} is set at {fitted.size:g} pt on the leaflet, too small to print clearly"
        context.problems.warning("small-type", message, context.deck.place_of(key), "shorten it")
    return fitted.items


def _strapline(formatter: Formatter, lines: Sequence[Prose], box: Box) -> list[Item]:
    if not lines:
        return []
    spans = [span for line in lines for span in (Span("\n"), *line.spans)][1:]
    style = Style(
        9.5 if formatter.compact else 13, "display", colour=formatter.theme.on_dark, align="centre", line_height=1.15
    )
    fitted = formatter.context.typesetter.fit(spans, style, box, floor=4 if formatter.compact else 8)
    formatter.report_missing(fitted.missing, lines[0].place)
    if not fitted.fits:
        origin = formatter.origin("the text on the cover", lines[0].place)
        formatter.context.report_overflow(fitted.size, origin, "shorten it to two or three lines")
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
