"""The parts of a layout that are not text: shapes, pictures, fans of cards and QR codes."""

from contextlib import suppress

from deckgen.colours import CREAM, INK, WHITE, Blend, Colour, luminance
from deckgen.draw.context import Origin
from deckgen.draw.faces import plates, repeats
from deckgen.draw.faces.parts import NOTHING, Drawn, Resolved
from deckgen.draw.faces.shapes import shape_outline, spread
from deckgen.draw.pictures.framing import contained
from deckgen.draw.pictures.library import Look
from deckgen.draw.pictures.qr import qr_code
from deckgen.drawing import IDENTITY, Group, Shape, rectangle
from deckgen.geometry import Interior, extent, union
from deckgen.portrait import Portrait
from deckgen.problems import BadInput, Value
from deckgen.units import Size


def draw_shape(part: Resolved) -> Drawn:
    if not (part.box.width and part.box.height):
        return NOTHING
    kind, outline, page = part.get("shape"), part.get("outline"), part.surface.page
    stroke = outline if isinstance(outline, Colour) else None
    fill = part.fill(None if stroke else INK)
    if part.saves_ink and fill:
        darkest = min(fill.colours, key=luminance) if isinstance(fill, Blend) else fill
        fill, stroke = WHITE, stroke or (darkest if luminance(darkest) < 0.8 else None)
    width, boxes = part.length("outline_width", 0.3), part.places(1)
    runs_on = kind in ("rectangle", "ribbon") and not part.get("repeat")
    box = page.run_on(part.box, part.turn) if runs_on else boxes[0]
    path = shape_outline(kind, box, part.length("corners"), part.get("sides"))
    # A gradient spans the part as it was asked for, however far that runs into the bleed.
    paint = spread(fill, rectangle(part.box) if runs_on else path, part.get("gradient", "down"))
    shape = Shape(path, paint, stroke if width else None, width, join=1)
    items = repeats.copies([shape], boxes)
    bounds = part.on_card(union(map(extent, items)) or box)
    if isinstance(fill, Blend) or part.opacity < 1 or len(items) > 1:  # no one colour lies under text here
        return Drawn(part.finished(items), part.key, part, bounds)
    return Drawn(part.finished(items), part.key, part, bounds, Interior.of(shape, part.turn or IDENTITY), fill)


def draw_picture(
    part: Resolved, path: Value, focus: tuple[float, float] | None, portrait: Portrait | None, origin: Origin
) -> Drawn:
    tint, own_bleed, outline = part.get("tint"), part.get("own_bleed"), part.get("outline")
    rim = part.get("rim", CREAM if portrait and portrait.cutout else "none")
    look = Look(
        fit=part.get("fit", "auto"),
        focus=focus,
        align=part.get("align", "centre"),
        valign=part.get("valign", "middle"),
        corners=part.length("corners"),
        tint=tint if isinstance(tint, Colour) else None,
        lighten=part.get("lighten", 0),
        darken=part.get("darken", 0),
        own_bleed=None if own_bleed == "auto" else own_bleed,
        tile=part.surface.mm(tile, part.box.height) if (tile := part.get("tile")) else 0,
        portrait=portrait,
        rim=(WHITE if part.surface.low_ink else rim) if portrait and isinstance(rim, Colour) else None,
        is_ornament=part.surface.is_panel,
    )
    context, page = part.surface.context, part.surface.page
    boxes = part.places(_aspect(part, path) if part.get("repeat") else 1)
    margin = plates.MARGIN * min(boxes[0][2:]) if part.get("plate") else 0
    frame = boxes[0].grown(-margin) if margin else boxes[0]
    turn = None if part.degrees % 180 == 0 and page.is_filled_by(part.box) else part.turn
    if (placed := context.picture(path, frame, look, origin, None if part.get("repeat") else page, turn)) is None:
        return NOTHING
    items = [plates.plate_for(placed, margin, context.render), *placed.items] if margin else [*placed.items]
    if isinstance(outline, Colour):
        items.append(Shape(rectangle(placed.shown, look.corners), None, outline, part.length("outline_width", 0.3)))
    items = repeats.copies(items, boxes)
    bounds = part.on_card(union(map(extent, items)) or part.box)
    return Drawn(part.finished(items), part.key + placed.key, part, bounds, placed=placed)


def draw_cards(part: Resolved) -> Drawn:
    """Raises BadInput on a card."""
    if part.surface.fan is None:
        raise BadInput("bad-part", f'the part "{part.name}" shows cards, which only a box or cover can', "remove it")
    items = part.surface.fan(part)
    shown = "".join(item.key for item in items if isinstance(item, Group) and item.key)
    return Drawn(part.finished(items), part.key + shown, part, part.on_card(part.box))


def draw_code(part: Resolved, link: str) -> Drawn:
    """Raises BadInput when the link is too long to scan."""
    box = contained(Size(1, 1), part.box, "centre", "middle")
    return Drawn(part.finished(qr_code(link, box)), part.key + link, part, part.on_card(box))


def _aspect(part: Resolved, path: Value) -> float:
    """Of one copy of a repeated picture."""
    with suppress(BadInput):  # reported when it is placed
        width, height = part.surface.context.pictures.open(path.text, path.place.file.parent).size
        return 1 if part.get("fit") == "fill" else width / height
    return 1
