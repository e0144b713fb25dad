"""A text part of a layout: its words, style and ink, and the plate, outline or shadow behind it."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from deckgen.base.colours import (
    READABLE_CONTRAST,
    UNREADABLE_CONTRAST,
    WHITE,
    Blend,
    Colour,
    contrast,
    luminance,
    readable_ink,
)
from deckgen.base.files import is_bundled
from deckgen.base.languages import pieces_in_capitals
from deckgen.base.problems import Fix, shortened, suggest
from deckgen.base.units import POINT
from deckgen.draw.context import Origin
from deckgen.draw.faces.backgrounds import Background, Backgrounds, best_ink
from deckgen.draw.faces.checks import (
    as_printed,
    check_contrast,
    check_placement_and_size,
    content_cause,
    layout_cause,
    origin_of,
)
from deckgen.draw.faces.fields import filled, filled_spans
from deckgen.draw.faces.graphic_parts import with_gradient
from deckgen.draw.faces.parts import NOTHING, Component, DrawnPart, PartPlan, ResolvedPart
from deckgen.draw.pictures.svg.picture import recoloured
from deckgen.draw.text.markup import Span, has_unpaired_stars, unknown_icons
from deckgen.draw.text.typesetter import SMALLEST_LIGHT_TYPE, SMALLEST_TYPE, Fitted, Inks, Style
from deckgen.model.drawing import Box, Group, Item, Shape, Text, moved, rectangle, walk
from deckgen.model.geometry import extent, text_outline, union

_MOST_CHARACTERS = 3000  # more than any card has room for
_NARROW_LETTER = 0.35  # ems; wider than a full stop or an l, and narrower than any digit
_OUTLINE, _SHADOW = 0.085, 0.06  # ems


def draw_text(
    plan: PartPlan, part: ResolvedPart, component: Component, below: Sequence[DrawnPart], backgrounds: Backgrounds
) -> DrawnPart:
    """Raises BadInput for an unknown font."""
    assert plan.content
    context, backing = plan.surface.context, _backing_colour(part)
    background = backing or backgrounds.typical(part, below)
    behind = backgrounds.typical(part, below) if backing and part.opacity < 1 else None  # shows through the backing
    key = (part, background, behind, filled(plan.content.text, component.values))
    if (known := plan.drawn.get(key)) and (backing or backgrounds.flat(known.bounds, below)) == background:
        return known

    origin, reported = origin_of(plan, component), len(context.problems)
    if not (spans := _spans(plan, part, component, origin)):
        return NOTHING
    fitted, style = _fitted(plan, part, spans, background)
    inks: Inks = [(style.colour, background)]
    is_on_one_colour = not fitted.fits or (backing or backgrounds.flat(part.on_card(fitted.ink), below)) == background
    lost = math.inf
    if not is_on_one_colour:
        fitted, inks, lost = _refit_to_background(plan, part, spans, fitted, style, below, backgrounds)
    if fitted.missing:
        is_layouts = any(character in plan.content.text for character in fitted.missing)
        context.report_missing(fitted.missing, origin, layout_cause(plan, "text") if is_layouts else None)
    if not fitted.fits and part.get("optional"):
        if plan.surface.is_panel:  # a box or cover is checked less closely than the cards
            words = shortened("".join(span.text for span in spans))
            message = f'{component.label} has no room for "{words}", even at {fitted.size:g} pt'
            if is_bundled(origin.place.file):
                context.problems.note("text-left-out", message, context.deck.place_of("size"), "use larger cards")
            else:
                context.problems.note("text-left-out", message, origin.place, "shorten it")
        return NOTHING
    if not fitted.fits:
        room = _characters_that_fit(plan, part, component, origin.field, style._replace(size=fitted.size))
        hint = f"shorten it to about {room} characters" if room else "shorten it"
        enlarge = Fix(f'give the part "{part.name}" more room in a layout', is_last_resort=True)
        context.report_overflow(fitted.size, origin, hint, content_cause(plan), [enlarge])
        return NOTHING

    check_placement_and_size(plan, part, fitted, style, inks, origin)
    is_minor = lost < _NARROW_LETTER * fitted.size * POINT and part.opacity == 1
    check_contrast(plan, as_printed(part, inks, behind), is_minor, origin)
    icons = [context.icon_key(span.text) for span in spans if span.is_icon]
    shown = f"{[span[:4] for span in spans]}{icons}{'' if is_on_one_colour else inks}"
    under = _decorations(part, fitted, style.colour)
    bounds = (union(map(extent, under)) if backing else None) or fitted.ink
    drawn = part.drawn([*under, *fitted.items], shown, bounds, spans=spans, lines=fitted.lines, type_size=fitted.size)
    # A part with a problem is not cached, so that the problem is reported for each card.
    if is_on_one_colour and (len(context.problems) == reported or not plan.content_fields):
        plan.drawn[key] = drawn
    return drawn


def _spans(plan: PartPlan, part: ResolvedPart, component: Component, origin: Origin) -> list[Span]:
    assert plan.content
    values = component.values
    if component.spans:
        values = {name: value for name, value in values.items() if name not in component.spans}
    icons, problems, template = plan.surface.context.icons, plan.surface.context.problems, plan.content.text
    for name in unknown_icons(filled(template, values), icons):
        hint = suggest(name, [icon.replace("_", "-") for icon in icons])
        cause = layout_cause(plan, "text", about=name) if f"{{{name}}}" in template else None
        fault = f"has {{{name}}}, which is not an icon, so it prints as typed"
        problems.add(origin.problem("warning", "unknown-icon", fault, hint, cause, misprint=name))
    spans = filled_spans(template, component.values, icons, component.spans)
    if not component.spans and (starred := " ".join(span.text for span in spans if has_unpaired_stars(span.text))):
        fault, hint = "has a ** with no partner, so the stars are printed", "bold is written **like this**"
        cause = layout_cause(plan, "text") if template.count("**") % 2 else None
        problems.add(origin.problem("warning", "unpaired-stars", fault, hint, cause, misprint=starred))
    return _in_its_case(part, spans)


def _in_its_case(part: ResolvedPart, spans: list[Span]) -> list[Span]:
    if part.get("capitals"):
        raised = pieces_in_capitals([" " if span.is_icon else span.text for span in spans])
        return [span if span.is_icon else span._replace(text=text) for span, text in zip(spans, raised, strict=True)]
    return spans


def _fitted(
    plan: PartPlan, part: ResolvedPart, spans: list[Span], background: Colour, inks: Inks = ()
) -> tuple[Fitted, Style]:
    if (part, background) not in plan.styles:
        plan.styles[part, background] = _style(part, background)
    style, floor = plan.styles[part, background]
    valign, squeeze_from = part.get("valign", "middle"), plan.surface.smallest_type or SMALLEST_LIGHT_TYPE
    return plan.surface.context.typesetter.fit(spans, style, part.box, floor, valign, inks, squeeze_from), style


def _refit_to_background(
    plan: PartPlan,
    part: ResolvedPart,
    spans: list[Span],
    fitted: Fitted,
    style: Style,
    below: Sequence[DrawnPart],
    backgrounds: Backgrounds,
) -> tuple[Fitted, Inks, float]:
    """Sets the text again, in inks that suit what is under each line.

    Also returns each line's ink and weakest background, and the width of the letters that still cannot be read.
    """
    found = backgrounds.under(part, fitted.lines, below)
    inks, fitted_for = [style.colour] * len(found), backgrounds.typical(part, below)
    if found and (part.paint("colour") is None or part.saves_ink):
        is_flat = all(one.view is None and one.colour == found[0].colour for one in found)
        ink = _style(part, found[0].colour)[0].colour if is_flat else best_ink(found, style.colour)
        if ink != style.colour:  # light type may not shrink as far as dark, so it is fitted again
            fitted_for = max((one.colour for one in found), key=lambda colour: contrast(ink, colour))
            fitted, style = _fitted(plan, part, spans, fitted_for)
            found = backgrounds.under(part, fitted.lines, below)
        inks = [best_ink([one], ink) for one in found]
    typical: Inks = [(ink, one.colour) for ink, one in zip(inks, found, strict=True)]
    if fitted.fits and (set(inks) - {style.colour} or any(span.is_icon for span in spans)):
        fitted, _ = _fitted(plan, part, spans, fitted_for, typical)
    pairs = list(zip(inks, found, strict=True))
    return fitted, [(ink, _weakest(one, ink)) for ink, one in pairs], sum(one.lost_width(ink) for ink, one in pairs)


def _weakest(background: Background, ink: Colour) -> Colour:
    """The colour that makes `ink` hardest to read, or else the line's average."""
    lost = background.lost_letters(ink)
    worst = min(lost, key=lambda colour: contrast(ink, colour), default=background.colour)
    # A letter can be lost on fine stripes although their average would do.
    return ink if lost and contrast(ink, worst) >= UNREADABLE_CONTRAST else worst


def _style(part: ResolvedPart, background: Colour) -> tuple[Style, float]:
    """The style of a text part on this background, and the size it may shrink to."""
    colour = part.paint("colour")
    if colour is None or (part.saves_ink and contrast(colour, background) < READABLE_CONTRAST):
        colour = readable_ink(background)
    readable = SMALLEST_LIGHT_TYPE if luminance(colour) > luminance(background) else SMALLEST_TYPE
    size = part.length("size", 9 * POINT) / POINT
    floor = part.length("shrink_to") / POINT if part.get("shrink_to") else readable
    if part.surface.scale < 1:  # a smaller card shrinks its type, but only so far
        size, floor = max(size, readable), max(floor * part.surface.scale, readable)
    size, floor = max(size, part.surface.smallest_type), max(floor, part.surface.smallest_type)
    family = part.get("font", "text")
    style = Style(
        max(round(size, 2), 1),
        family,
        part.get("bold", False),
        part.get("italic", False),
        colour,
        part.get("align", "left" if part.get("hang") else "centre"),
        part.get("line_height", 1.0 if family == "display" else 1.25),
        background,
        part.get("hang", False),
    )
    return style, max(round(floor, 2), 1)


def _characters_that_fit(plan: PartPlan, part: ResolvedPart, component: Component, field: str, style: Style) -> int:
    """How much of the field's text fits at the style's size, beside whatever else the part shows."""
    assert plan.content
    context, template, value = plan.surface.context, plan.content.text, component.values.get(field)
    if value is None or field in component.spans:
        return 0

    def overflows(length: int) -> bool:
        values = {**component.values, field: value._replace(text=value.text[:length])}
        spans = _in_its_case(part, filled_spans(template, values, context.icons, component.spans))
        return not context.typesetter.fit(spans, style, part.box, style.size).fits

    most = bisect_left(range(1, min(len(value.text), _MOST_CHARACTERS)), True, key=overflows)
    return most // 5 * 5 or most


def _backing_colour(part: ResolvedPart) -> Colour | None:
    """What the letters lie on, when the part itself provides it."""
    plate = part.get("fill")
    if isinstance(plate, Colour | Blend):
        if part.saves_ink:
            return WHITE
        return plate.at(0.5) if isinstance(plate, Blend) else plate
    return part.colour("outline")


def _decorations(part: ResolvedPart, fitted: Fitted, ink: Colour) -> list[Item]:
    backing, shadow, em = _backing_colour(part), part.colour("shadow"), fitted.size * POINT
    items: Sequence[Item] = []
    if isinstance(part.get("fill"), Colour | Blend):
        items = [_plate(part, fitted.ink, em)]
    elif backing:
        width = part.length("outline_width") if part.get("outline_width") else _OUTLINE * em
        items = _letter_shapes(fitted, backing, width)
    if shadow is None or part.saves_ink:
        return [*items]
    shadow_items = recoloured(items or _letter_shapes(fitted, ink, 0), lambda _: shadow)
    return [Group(shadow_items, moved(_SHADOW * em / 2, _SHADOW * em)), *items]


def _plate(part: ResolvedPart, ink: Box, em: float) -> Shape:
    # At least as tall as letters with ascenders and descenders, so that plates of one size match.
    height = max(ink.height, 0.85 * em) + 0.65 * em
    box = Box(ink.x - 0.75 * em, ink.centre[1] - height / 2, ink.width + 1.5 * em, height)
    path = rectangle(box, part.length("corners"))
    paint = WHITE if part.saves_ink else with_gradient(part.get("fill"), path, part.get("gradient", "down"))
    return Shape(path, paint, part.colour("outline"), part.length("outline_width", 0.3), join=1)


def _letter_shapes(fitted: Fitted, colour: Colour, outline_width: float) -> list[Item]:
    """As paths, so that the words are in the PDF only once."""
    texts = ((text, matrix) for text, matrix in walk(fitted.items) if isinstance(text, Text))
    stroke = colour if outline_width else None
    return [
        Group([Shape(text_outline(text), colour, stroke, 2 * outline_width, join=1)], matrix) for text, matrix in texts
    ]
