"""A text part of a layout: its style, its ink, and the checks that it can be read."""

import math
from collections.abc import Sequence

from deckgen.colours import READABLE_CONTRAST, UNREADABLE_CONTRAST, Blend, Colour, contrast, luminance, readable_ink
from deckgen.draw.context import Origin
from deckgen.draw.faces.backgrounds import Background, Backgrounds, best_ink
from deckgen.draw.faces.decorations import backing_colour, decorations
from deckgen.draw.faces.fields import filled, filled_spans
from deckgen.draw.faces.parts import NOTHING, Drawn, Plan, Resolved
from deckgen.draw.faces.problems import Subject, content_cause, layout_cause, origin_of
from deckgen.draw.text.markup import Span, has_unpaired_stars, unknown_icons
from deckgen.draw.text.typesetter import SMALLEST_LIGHT_TYPE, SMALLEST_TYPE, Fitted, Inks, Style
from deckgen.drawing import Box
from deckgen.geometry import extent, union
from deckgen.problems import Value, suggest
from deckgen.units import POINT

_MOST_ON_A_CARD = 3000  # characters
_UNDER_LETTERS = (0.25, 0.5, 0.75)  # of the way along a plate's gradient
_NARROW_LETTER = 0.35  # ems; a stop or an l, and no digit


def draw_text(plan: Plan, part: Resolved, subject: Subject, below: Sequence[Drawn], backgrounds: Backgrounds) -> Drawn:
    """Raises BadInput for an unknown font."""
    assert plan.content
    context, backing = plan.surface.context, backing_colour(part)
    background = backing or backgrounds.typical(part, below)
    behind = backgrounds.typical(part, below) if backing and part.opacity < 1 else None  # shows through the backing
    key = (part, background, behind, filled(plan.content.text, subject.values))
    if (known := plan.drawn.get(key)) and (backing or backgrounds.flat(known.bounds, below)) == background:
        return known

    origin, reported = origin_of(plan, subject), len(context.problems)
    if not (spans := _spans(plan, part, subject, origin)):
        return NOTHING
    fitted, style = _fitted(plan, part, spans, background)
    inks: Inks = [(style.colour, background)]
    is_plain = not fitted.fits or (backing or backgrounds.flat(part.on_card(fitted.ink), below)) == background
    lost = math.inf
    if not is_plain:
        fitted, inks, lost = _for_real_background(plan, part, spans, fitted, style, below, backgrounds)
    if fitted.missing:
        is_layouts = any(character in plan.content.text for character in fitted.missing)
        context.report_missing(fitted.missing, origin, layout_cause(plan, "text") if is_layouts else None)
    if not fitted.fits and part.get("optional"):
        return NOTHING
    if not fitted.fits:
        room = _characters_that_fit(part, spans, style._replace(size=fitted.size))
        hint = f"shorten it to about {room} characters" if room else "shorten it"
        hint += f', or give the part "{part.name}" more room in a layout'
        context.report_overflow(fitted.size, origin, hint, content_cause(plan))
        return NOTHING

    bounds = part.on_card(fitted.ink)
    _preflight(plan, bounds, fitted, style, inks, origin)
    is_slight = lost < _NARROW_LETTER * fitted.size * POINT and part.opacity == 1
    _check_contrast(plan, _as_seen(part, inks, behind), is_slight, origin)
    icons = [context.icon_key(span.text) for span in spans if span.is_icon]
    shown = f"{part.key}{[span[:4] for span in spans]}{icons}{'' if is_plain else inks}"
    under = decorations(part, fitted, style.colour)
    items, bounds = (
        [*under, *fitted.items],
        part.on_card(union(map(extent, under)) or fitted.ink) if backing else bounds,
    )
    drawn = Drawn(part.finished(items), shown, part, bounds, None, None, None, spans, fitted.lines, fitted.size)
    # A faulty part is drawn afresh for each card, so that each is counted.
    if is_plain and (len(context.problems) == reported or not plan.content_fields):
        plan.drawn[key] = drawn
    return drawn


def _spans(plan: Plan, part: Resolved, subject: Subject, origin: Origin) -> list[Span]:
    assert plan.content
    values = (
        {name: value for name, value in subject.values.items() if name not in subject.spans}
        if subject.spans
        else subject.values
    )
    icons, problems, template = plan.surface.context.icons, plan.surface.context.problems, plan.content.text
    for name in unknown_icons(filled(template, values), icons):
        hint = suggest(name, [icon.replace("_", "-") for icon in icons])
        cause = layout_cause(plan, "text", about=name) if f"{{{name}}}" in template else None
        fault = f"has {{{name}}}, which is not an icon, so it prints as typed"
        problems.extend([origin.problem("warning", "unknown-icon", fault, hint, cause)])
    spans = filled_spans(template, subject.values, icons, subject.spans)
    if not subject.spans and any(has_unpaired_stars(span.text) for span in spans):
        fault, hint = "has a ** with no partner, so the stars are printed", "bold is written **like this**"
        cause = layout_cause(plan, "text") if template.count("**") % 2 else None
        problems.extend([origin.problem("note", "unpaired-stars", fault, hint, cause)])
    if part.get("capitals"):
        return [span if span.is_icon else span._replace(text=span.text.upper()) for span in spans]
    return spans


def _fitted(plan: Plan, part: Resolved, spans: list[Span], background: Colour, inks: Inks = ()) -> tuple[Fitted, Style]:
    if (part, background) not in plan.styles:
        plan.styles[part, background] = _style(part, background)
    style, floor = plan.styles[part, background]
    return plan.surface.context.typesetter.fit(spans, style, part.box, floor, part.get("valign", "middle"), inks), style


def _for_real_background(
    plan: Plan,
    part: Resolved,
    spans: list[Span],
    fitted: Fitted,
    style: Style,
    below: Sequence[Drawn],
    backgrounds: Backgrounds,
) -> tuple[Fitted, Inks, float]:
    """The text in the inks that suit what its lines really lie on.

    With it, each line's ink and weakest background, and the width of the letters that still cannot be read.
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


def _style(part: Resolved, background: Colour) -> tuple[Style, float]:
    """The style of a text part on this background, and the size it may shrink to."""
    colour = part.paint("colour")
    if colour is None or (part.saves_ink and contrast(colour, background) < READABLE_CONTRAST):
        colour = readable_ink(background)
    readable = SMALLEST_LIGHT_TYPE if luminance(colour) > luminance(background) else SMALLEST_TYPE
    size = part.length("size", 9 * POINT) / POINT
    floor = part.length("shrink_to") / POINT if part.get("shrink_to") else readable
    if part.surface.scale < 1:  # a smaller card shrinks its type, but only so far
        size, floor = max(size, readable), max(floor * part.surface.scale, readable)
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


def _characters_that_fit(part: Resolved, spans: list[Span], style: Style) -> int:
    opening = [span._replace(text=span.text[:_MOST_ON_A_CARD]) for span in spans]
    lines = part.surface.context.typesetter.lines(opening, style, part.box.width)
    shown = lines[: min(int(part.box.height / (style.size * POINT * style.line_height)), len(lines) - 1)]
    return sum(len(run.span.text) for line in shown for chunk in line.chunks for run in chunk.runs) // 5 * 5


def _preflight(plan: Plan, bounds: Box, fitted: Fitted, style: Style, inks: Inks, origin: Origin) -> None:
    surface, found = plan.surface, []
    (width, height), safe = surface.page.size, surface.safe_margin
    room = min(bounds.x, bounds.y, width - bounds.right, height - bounds.bottom)
    if room < -0.01:
        fault, hint = "runs off the edge, so it would be cut", "move its part inwards in the layout"
        found.append(origin.problem("error", "text-off-card", fault, hint, layout_cause(plan)))
    elif room < safe - 0.01:
        fault = f"is {max(room, 0):.1f} mm from the edge, where a drifting cut could clip it"
        hint, cause = f"keep text {safe:.3g} mm inside the edge", layout_cause(plan, setting="print.safe_margin")
        found.append(origin.problem("warning", "outside-safe-area", fault, hint, cause))

    if fitted.size < SMALLEST_LIGHT_TYPE - 0.01:
        is_light = any(luminance(ink) > luminance(background) for ink, background in inks)
        if fitted.size < (smallest := SMALLEST_LIGHT_TYPE if is_light else SMALLEST_TYPE) - 0.01:
            fault = f"is set at {fitted.size:g} pt, too small to print clearly"
            hint = f"{'light text on a dark ground' if is_light else 'text'} needs {smallest:g} pt"
            cause = layout_cause(plan, "size") if style.size < smallest else content_cause(plan, "shrink_to")
            found.append(origin.problem("warning", "small-type", fault, f"{hint}: shorten it or raise its size", cause))

    if fitted.split_word:
        fault, hint = "has a word too long for one line, so it is split", "add a space or hyphen where it should break"
        found.append(origin.problem("note", "word-split", fault, hint, content_cause(plan)))
    if found:
        surface.context.problems.extend(found)


def _as_seen(part: Resolved, inks: Inks, behind: Colour | None) -> Inks:
    """The inks and backgrounds as they print, with the part's own gradient and opacity."""
    if isinstance(blend := part.get("fill"), Blend) and not part.saves_ink:
        inks = [(ink, blend.at(share)) for ink, _ in inks for share in _UNDER_LETTERS]
    if part.opacity < 1:
        shown = part.opacity
        inks = [((behind or under).mixed(ink, shown), (behind or under).mixed(under, shown)) for ink, under in inks]
    return inks


def _check_contrast(plan: Plan, inks: Inks, is_slight: bool, origin: Origin) -> None:
    for ink, background in inks:
        if contrast(ink, background) < UNREADABLE_CONTRAST:
            hint = "set its part's `colour` to `auto` in the layout"
            if plan.properties.get("colour", Value("auto", plan.part.place)).text.strip().lower() == "auto":
                hint = "no one ink suits all that lies under it: move it, or put a shape behind it in the layout"
            if "opacity" in plan.properties:
                hint = "raise its part's `opacity` in the layout, or give it a stronger `colour`"
            fault = f"can hardly be seen: it is {ink} on {background}"
            if is_slight:
                fault = f"has one narrow letter that {fault}"
            cause = layout_cause(plan, "colour", about="one letter" * is_slight)
            problem = origin.problem("note" if is_slight else "warning", "low-contrast", fault, hint, cause)
            plan.surface.context.problems.extend([problem])
            break
