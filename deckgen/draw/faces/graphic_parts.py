"""The parts of a layout that are not text: shapes, pictures, fans of cards and QR codes."""

import math
from contextlib import suppress

from PIL import Image, ImageChops, ImageFilter, ImageStat

from deckgen.base.colours import CREAM, INK, UNREADABLE_CONTRAST, WHITE, Blend, Colour, Sampled, contrast, luminance
from deckgen.base.problems import BadInput, Value
from deckgen.base.units import Size
from deckgen.draw.context import Origin
from deckgen.draw.faces.parts import NOTHING, DrawnPart, ResolvedPart, repeated
from deckgen.draw.pictures.framing import contained
from deckgen.draw.pictures.library import Look, Placed
from deckgen.draw.pictures.qr import qr_code
from deckgen.draw.pictures.sources import DRAWING_NAME
from deckgen.model.deck import Card
from deckgen.model.drawing import (
    IDENTITY,
    Box,
    Drawing,
    Gradient,
    Group,
    Matrix,
    Outline,
    Renderer,
    Shape,
    ellipse,
    moved,
    outline_bounds,
    polygon,
    rectangle,
)
from deckgen.model.geometry import Interior, common, extent, union
from deckgen.model.portrait import Portrait

_USUAL_SIDES = {"polygon": 6, "star": 5}
_PLATE_MARGIN = 0.11  # of the part's shorter side
_PLATE_COLOURS = (WHITE, INK, Colour(128, 122, 140))  # the last is for a logo with both black and white in it
_HEADROOM = 0.02  # of the card's shorter side
_LOGO_PIXELS = 240
_MOST_LOST = 0.06  # of a logo's edge, against its plate


def draw_shape(part: ResolvedPart) -> DrawnPart:
    if not (part.box.width and part.box.height):
        return NOTHING
    kind, stroke = part.get("shape"), part.colour("outline")
    fill = part.fill(None if stroke else INK)
    if part.saves_ink and fill:
        darkest = min(fill.colours, key=luminance) if isinstance(fill, Blend) else fill
        fill, stroke = WHITE, stroke or (darkest if luminance(darkest) < 0.8 else None)
    width, boxes = part.length("outline_width", 0.3), part.boxes(1)
    page, has_bleed = part.surface.page, kind in ("rectangle", "ribbon") and not part.get("repeat")
    box = page.run_on(part.box, part.turn) if has_bleed else boxes[0]
    path = _shape_outline(kind, box, part.length("corners"), part.get("sides"))
    # A round token's own circle is left where its layout put it, as the token's rim.
    is_trim = kind in ("circle", "ellipse") and page.shape == "circle" and not part.surface.pile.is_tokens
    if (kind == "card" or is_trim) and page.is_filled_by(box):
        path = page.outline(box, page.bleed)
    elif kind == "card" and page.shape != "rectangle":
        path = page.outline(contained(page.size, box, "centre", "middle"))
    # A gradient spans the part as it was asked for, however far that runs into the bleed.
    paint = with_gradient(fill, rectangle(part.box) if has_bleed else path, part.get("gradient", "down"))
    shape = Shape(path, paint, stroke if width else None, width, join=1)
    items = repeated([shape], boxes)
    bounds = union(map(extent, items)) or box
    if isinstance(fill, Blend) or part.opacity < 1 or len(items) > 1:  # no one colour lies under text here
        return part.drawn(items, "", bounds)
    return part.drawn(items, "", bounds, interior=Interior.of(shape, part.turn or IDENTITY), fill=fill)


def draw_picture(
    part: ResolvedPart, path: Value, focus: tuple[float, float] | None, portrait: Portrait | None, origin: Origin
) -> DrawnPart:
    own_bleed, tile = part.get("own_bleed"), part.get("tile")
    is_head, is_sticker = part.get("show") == "head", portrait and (portrait.cutout or portrait.oval)
    rim = part.get("rim", CREAM if is_head or is_sticker else "none")
    look = Look(
        fit=part.get("fit", "auto"),
        focus=focus,
        align=part.get("align", "centre"),
        valign=part.get("valign", "middle"),
        corners=part.length("corners"),
        tint=part.colour("tint"),
        lighten=part.get("lighten", 0),
        darken=part.get("darken", 0),
        own_bleed=None if own_bleed == "auto" else own_bleed,
        tile=part.surface.mm(tile, part.box.height) if tile else 0,
        portrait=portrait,
        rim=(WHITE if part.surface.low_ink else rim) if (portrait or is_head) and isinstance(rim, Colour) else None,
        is_ornament=part.surface.is_panel,
    )
    context, page = part.surface.context, part.surface.page
    boxes = part.boxes(_aspect(part, path) if part.get("repeat") else 1)
    margin = _PLATE_MARGIN * min(boxes[0][2:]) if part.get("plate") else 0
    frame = boxes[0].grown(-margin) if margin else boxes[0]
    is_backdrop = look.fit == "fill" or tile or page.is_filled_by(frame)
    if part.get("clip") and (is_sticker or (DRAWING_NAME.search(path.text) and not is_backdrop)):
        # A figure starts under the clip, which would slice its head.
        top = part.length("clip") + (_HEADROOM * min(page.size) if is_sticker else 0)
        frame = common(frame, Box(frame.x, top, frame.width, page.size.height)) or frame
    turn = None if part.degrees % 180 == 0 and page.is_filled_by(part.box) else part.turn
    placed = context.picture(path, frame, look, origin, None if part.get("repeat") else page, turn, is_head=is_head)
    if placed is None:
        return NOTHING
    items = [_plate(placed, margin, context.render), *placed.items] if margin else [*placed.items]
    if outline := part.colour("outline"):
        items.append(Shape(rectangle(placed.shown, look.corners), None, outline, part.length("outline_width", 0.3)))
    items = repeated(items, boxes)
    return part.drawn(items, placed.key, union(map(extent, items)) or part.box, placed=placed)


def draw_medallion(part: ResolvedPart, card: Card, origin: Origin) -> DrawnPart:
    """The face on this card, in a disc."""
    look = Look(lighten=part.get("lighten", 0))
    placed = part.surface.context.medallion(card, part.box, look, origin=origin, ring=part.colour("rim"))
    return part.drawn(placed.items, placed.key, placed.shown, placed=placed) if placed else NOTHING


def draw_cards(part: ResolvedPart) -> DrawnPart:
    """A fan of the deck's cards. Raises BadInput unless the part is on a box or a cover."""
    if part.surface.fan is None:
        raise BadInput("bad-part", f'the part "{part.name}" shows cards, which only a box or cover can', "remove it")
    items = part.surface.fan(part)
    shown = "".join(item.key for item in items if isinstance(item, Group) and item.key)
    return part.drawn(items, shown, part.box)


def draw_qr_code(part: ResolvedPart, link: str) -> DrawnPart:
    """Raises BadInput when the link is too long to scan."""
    box = contained(Size(1, 1), part.box, "centre", "middle")
    return part.drawn(qr_code(link, box), link, box)


def _aspect(part: ResolvedPart, path: Value) -> float:
    """Of one copy of a repeated picture."""
    with suppress(BadInput):  # reported when it is placed
        width, height = part.surface.context.pictures.open(path.text, path.place.file.parent).size
        return 1 if part.get("fit") == "fill" else width / height
    return 1


def _shape_outline(kind: str, box: Box, corners: float, sides: int | None) -> Outline:
    x, y = box.centre
    if kind == "circle":
        return ellipse(Box(x, y, 0, 0).grown(min(box.width, box.height) / 2))
    if kind == "ellipse":
        return ellipse(box)
    if kind == "diamond":
        return polygon((x, box.y), (box.right, y), (x, box.bottom), (box.x, y))
    if kind == "ribbon":
        notch = min(box.height, box.width) / 4
        top_left, top_right, bottom_right, bottom_left = box.corners
        return polygon(top_left, top_right, (box.right - notch, y), bottom_right, bottom_left, (box.x + notch, y))
    if kind in _USUAL_SIDES:
        return _regular_polygon(box, sides or _USUAL_SIDES[kind], kind == "star")
    return rectangle(box, corners)


def _regular_polygon(box: Box, sides: int, is_star: bool) -> Outline:
    """With a point at the top, and as large as fits."""
    # The more points a star has, the shallower they are, so that a badge has room for words.
    radii = [1, min(0.22 + 0.05 * sides, 0.8)] * sides if is_star else [1] * sides
    step = 2 * math.pi / len(radii)
    points = [(radius * math.sin(n * step), -radius * math.cos(n * step)) for n, radius in enumerate(radii)]
    bounds = Box.around(points)
    scale = min(box.width / bounds.width, box.height / bounds.height)
    (x, y), (own_x, own_y) = box.centre, bounds.centre
    return polygon(*((x + (across - own_x) * scale, y + (down - own_y) * scale) for across, down in points))


def with_gradient(paint: Colour | Blend | None, over: Outline, way: str = "down") -> Colour | Gradient | None:
    """A blend as a gradient from one side of `over` to the other. Any other paint is returned as it is."""
    if not isinstance(paint, Blend):
        return paint
    box, last = outline_bounds(over), len(paint.colours) - 1
    stops = tuple((index / last, colour) for index, colour in enumerate(paint.colours))
    ends = {
        "down": (0, 0, 0, 1),
        "across": (0, 0, 1, 0),
        "diagonal": (0, 0, 1, 1),
        "radial": (0.5, 0.5, 0, 0.5, 0.5, 0.5),
    }
    return Gradient(ends[way], stops, Matrix(box.width, 0, 0, box.height, box.x, box.y))


def _plate(placed: Placed, margin: float, render: Renderer) -> Shape:
    """A plate behind a logo, in whichever colour shows it best."""
    box = placed.shown.grown(margin)
    return Shape(rectangle(box, margin * 1.3), _plate_colour(placed, render), INK, margin / 4, join=1)


def _plate_colour(placed: Placed, render: Renderer) -> Colour:
    """Only the edges of the logo's shapes meet the plate. An opaque logo gives the plate its own background."""
    box = placed.shown
    width, height = (max(round(side * _LOGO_PIXELS / max(box[2:])), 8) for side in box[2:])
    try:
        image = render(Drawing(Size(*box[2:]), [Group(placed.items, moved(-box.x, -box.y))]), width, height, True)
    except BadInput:  # reported when the photos are finished
        return WHITE
    solid = image.getchannel("A").point(lambda alpha: 255 if alpha > 127 else 0)
    if solid.histogram()[255] > 0.985 * width * height:
        border = Image.new("L", image.size, 255)
        border.paste(0, (2, 2, width - 2, height - 2))
        return Sampled(*ImageStat.Stat(image, border).median[:3])
    image.putalpha(ImageChops.subtract(solid, solid.filter(ImageFilter.MinFilter(5))))
    counted = image.point(lambda level: level // 16 * 17).getcolors(width * height) or []
    edge = [(count, Colour(*pixel[:3])) for count, pixel in counted if isinstance(pixel, tuple) and pixel[3]]

    def lost(plate: Colour) -> float:
        faint = sum(count for count, colour in edge if contrast(colour, plate) < UNREADABLE_CONTRAST)
        return max(faint / max(sum(count for count, _ in edge), 1), _MOST_LOST)

    return min(_PLATE_COLOURS, key=lost)
