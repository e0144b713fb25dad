"""The checks that a text part can be read once it is printed and cut."""

from deckgen.colours import UNREADABLE_CONTRAST, Blend, Colour, contrast, luminance
from deckgen.draw.context import Origin
from deckgen.draw.faces.parts import Plan, Resolved
from deckgen.draw.faces.problems import content_cause, layout_cause
from deckgen.draw.text.typesetter import SMALLEST_LIGHT_TYPE, SMALLEST_TYPE, Fitted, Inks, Style
from deckgen.drawing import Box
from deckgen.problems import Value

_INVISIBLE_CONTRAST = 1.2
_UNDER_LETTERS = (0.25, 0.5, 0.75)  # of the way along a plate's gradient


def preflight(plan: Plan, bounds: Box, fitted: Fitted, style: Style, inks: Inks, origin: Origin) -> None:
    """Reports text that is too near the edge, too small, or split inside a word."""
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


def as_printed(part: Resolved, inks: Inks, behind: Colour | None) -> Inks:
    """The inks and backgrounds as they print, with the part's own gradient and opacity."""
    if isinstance(blend := part.get("fill"), Blend) and not part.saves_ink:
        inks = [(ink, blend.at(share)) for ink, _ in inks for share in _UNDER_LETTERS]
    if part.opacity < 1:
        shown = part.opacity
        inks = [((behind or under).mixed(ink, shown), (behind or under).mixed(under, shown)) for ink, under in inks]
    return inks


def check_contrast(plan: Plan, inks: Inks, is_slight: bool, origin: Origin) -> None:
    """Reports the first line that is too faint; only as a note if `is_slight`, when one narrow letter is lost."""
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
            # Faint text may be a watermark. This cannot be seen at all.
            is_invisible = contrast(ink, background) < _INVISIBLE_CONTRAST and "opacity" not in plan.properties
            misprint = plan.part.name if is_invisible and not is_slight else None
            problem = origin.problem("note" if is_slight else "warning", "low-contrast", fault, hint, cause, misprint)
            plan.surface.context.problems.add(problem)
            break
