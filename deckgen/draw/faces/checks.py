"""Checks of a drawn face, such as for unreadable text, and the line that each problem is reported at."""

import math
from collections.abc import Iterator, Sequence

from deckgen.base.colours import UNREADABLE_CONTRAST, Blend, Colour, contrast, luminance
from deckgen.base.files import is_bundled
from deckgen.base.problems import Cause, Problems, Value
from deckgen.draw.context import Origin
from deckgen.draw.faces.parts import Component, DrawnPart, PartPlan, ResolvedPart
from deckgen.draw.text.typesetter import SMALLEST_LIGHT_TYPE, SMALLEST_TYPE, Fitted, Inks, Style
from deckgen.model.deck import Card
from deckgen.model.drawing import IDENTITY, Item, Matrix, Shape, Text, rectangle, walk
from deckgen.model.geometry import text_outline
from deckgen.model.layout import DERIVED_FIELDS

_FEW_CARDS = 3
_MOST_CUT_OFF = 0.25
_QR_MARGIN = 0.15  # of its width, across a corner
_FIELDS_OF_A_BLANK = {"count", "id", "kind", "layout", "back", "colour"}  # of a card meant to be written on by hand
_INVISIBLE_CONTRAST = 1.2
_UNDER_LETTERS = (0.25, 0.5, 0.75)  # of the way along a plate's gradient


def origin_of(plan: PartPlan, component: Component) -> Origin:
    """The value that a part shows; or the part itself, if it shows no field."""
    names = [name for name in plan.content_fields if name in component.values]
    if not names:
        return Origin(f'the part "{plan.part.name}"', (plan.content or plan.part).place)
    longest = max(names, key=lambda name: len(component.values[name].text))
    if found := component.person_of(longest):
        return person_origin(*found)
    place = component.values[longest].place
    if all(name in ("deck_title", "deck_subtitle", "deck_logo") for name in names):
        return Origin("the deck's " + names[0].removeprefix("deck_"), place)
    what = "the back" if names == ["back"] else f"the {' and '.join(names).replace('_', ' ')} of {component.label}"
    return Origin(what, place, component.identity, longest)


def person_origin(person: Card, field: str) -> Origin:
    """The same on every card that shows them, so that a problem is reported once."""
    place = person.values[field].place if field in person.values else person.place
    return Origin(f"the {field.replace('_', ' ')} of {person.label}", place, person.identity, field)


def warn_if_cropped(parts: Sequence[DrawnPart], back: Value | None, problems: Problems) -> None:
    """A picture that is not the shape of a card, such as a logo, loses much of itself when it fills a back."""
    if back is None:
        return
    for drawn in parts:
        placed = drawn.placed
        if placed is None or is_bundled(placed.source.path) or placed.look.corners:  # a token's disc is meant to crop
            continue
        shown = placed.shown if placed.own_bleed else placed.inside
        lost = 1 - shown.width * shown.height / (placed.uncropped.width * placed.uncropped.height)
        if lost > _MOST_CUT_OFF:
            name = placed.source.path.name
            message = f"{name} is not the shape of a card, so {lost:.0%} of it is cut off the back"
            hint = f'for a logo, write "logo: {back.text}" in place of this; or crop it to the shape of the card'
            problems.warning("back-cropped", message, back.place, hint, subject=name)


def warn_if_blank(card: Card, plans: Sequence[PartPlan], problems: Problems) -> None:
    """When the layout asks for fields, and neither the card nor the layout's defaults give any."""
    if any(name in card.values for plan in plans for name in plan.content_fields):
        return
    wanted = [name for plan in plans for name in plan.content_fields if name not in DERIVED_FIELDS]
    defaults = [card.layout.defaults, *(case.defaults for case in card.layout.cases)]
    if wanted and not any(given.keys() & wanted for given in defaults):
        message = f"{card.label} would be blank: it has no {' or '.join([*dict.fromkeys(wanted)][:6])}"
        hint = "fill that in, or give it a count of 0 to leave it out"
        filled = {name for name, value in card.written.items() if value.text}
        is_meant = filled <= _FIELDS_OF_A_BLANK
        problems.warning("blank-card", message, card.place, hint, card.identity, misprint=None if is_meant else "")


def warn_of_hidden_text(text: PartPlan, later: PartPlan, component: Component, how: str) -> None:
    name = later.part.name
    hint = f'in the layout, move "{name}" or "{text.part.name}"; parts are drawn in the order listed'
    cause = layout_cause(text if is_bundled(later.part.place.file) else later, about=text.part.name)
    fault, parts = f'{how} the part "{name}"', f"{text.part.name}, {name}"
    problem = origin_of(text, component).problem("warning", "text-hidden", fault, hint, cause, misprint=parts)
    text.surface.context.problems.add(problem)


def layout_cause(plan: PartPlan, key: str = "", about: str = "", setting: str = "size") -> Cause | None:
    """The line of the user's layout that sets `key` for this part. For a built-in layout, the deck's `setting`."""
    deck, subject = plan.surface.context.deck, f"{plan.part.name} {about}"
    for place in (plan.properties[key].place if key in plan.properties else plan.part.place, plan.part.place):
        if not is_bundled(place.file):
            return Cause(place, subject)
    if setting != "size" and setting in deck.places:
        return Cause(deck.places[setting], "")
    return Cause(plan.surface.pile.place, subject) if plan.surface.scale < 1 else None


def content_cause(plan: PartPlan, key: str = "") -> Cause | None:
    """For a problem that a card's own words can cause. The layout is blamed only when most cards have it."""
    if plan.cards_shown is None:
        cards = (card for card in plan.surface.context.deck.cards if card.count and plan.part in card.layout.parts)
        plan.cards_shown = sum(any(name in card.values for name in plan.part.fields) for card in cards)
    cause = layout_cause(plan, key)
    return cause and cause._replace(least=max(plan.cards_shown // 2 + 1, _FEW_CARDS + 1))


def check_placement_and_size(
    plan: PartPlan, part: ResolvedPart, fitted: Fitted, style: Style, inks: Inks, origin: Origin
) -> None:
    """Reports text that is too near the edge, too small, or split inside a word."""
    surface, found = plan.surface, []
    page, safe = surface.page, surface.safe_margin
    room = min([page.depth(x, y) for x, y in part.on_card(fitted.ink).corners])
    if room < safe and page.shape != "rectangle":  # the corners of its box may well be empty
        room = min((page.depth(x, y) for x, y in _ink_points(fitted.items, part.turn or IDENTITY)), default=safe)
    if room < -0.01:
        fault, hint = "runs off the edge, so it would be cut", "move its part inwards in the layout"
        if page.shape != "rectangle" and is_bundled(plan.part.place.file):
            hint = f"this built-in layout does not suit a {page.shape}: set `shape: rectangle`, or use another layout"
        found.append(origin.problem("error", "text-off-card", fault, hint, layout_cause(plan)))
    elif room < safe - 0.01:
        fault = f"is {max(room, 0):.1f} mm from the edge, where a drifting cut could clip it"
        hint, cause = f"keep text {safe:.3g} mm inside the edge", layout_cause(plan, setting="print.safe_margin")
        found.append(origin.problem("warning", "outside-safe-area", fault, hint, cause))

    if fitted.size < SMALLEST_LIGHT_TYPE - 0.01:
        is_light = any(luminance(ink) > luminance(background) for ink, background in inks)
        smallest = SMALLEST_LIGHT_TYPE if is_light else SMALLEST_TYPE
        if fitted.size < smallest - 0.01:
            fault = f"is set at {fitted.size:g} pt, too small to print clearly"
            hint = f"{'light text on a dark ground' if is_light else 'text'} needs {smallest:g} pt"
            cause = layout_cause(plan, "size") if style.size < smallest else content_cause(plan, "shrink_to")
            found.append(origin.problem("warning", "small-type", fault, f"{hint}: shorten it or raise its size", cause))

    if fitted.split_word:
        fault, hint = "has a word too long for one line, so it is split", "add a space or hyphen where it should break"
        found.append(origin.problem("note", "word-split", fault, hint, content_cause(plan)))
    surface.context.problems.extend(found)


def warn_if_cut(plan: PartPlan, drawn: DrawnPart, origin: Origin) -> None:
    """Of a picture or QR code that the rectangle round a circle or hexagon has room for, but the shape has not."""
    page, box = plan.surface.page, drawn.bounds
    if not drawn.items or (cause := layout_cause(plan)) is None:
        return
    hint = "move its part inwards in the layout, or make it smaller"
    if plan.part.kind == "qr":
        room = min(page.depth(*corner) for corner in box.corners)
        if room >= plan.surface.safe_margin:
            return
        # A corner may be only its white margin.
        is_lost = room < -_QR_MARGIN * box.width and not plan.surface.pile.is_tokens
        fault = f"is a QR code too near the edge of the {page.shape} to be sure to scan"
        misprint = "" if is_lost else None
    else:
        if "clip" in plan.properties or is_bundled(plan.part.place.file) or page.run_on(box) != box:  # meant to be cut
            return
        # The oval inside it, since a picture's corners are often empty.
        (x, y), angles = box.centre, (step * math.tau / 24 for step in range(24))
        points = ((x + box.width / 2 * math.cos(one), y + box.height / 2 * math.sin(one)) for one in angles)
        if min(page.depth(*point) for point in points) > -0.01:
            return
        fault, misprint = f"runs off the edge of the {page.shape}, so part of it would be cut", None
        hint += "; if that is meant, give it a `clip`"
    plan.surface.context.problems.add(origin.problem("warning", "picture-cut", fault, hint, cause, misprint))


def _ink_points(items: Sequence[Item], turn: Matrix) -> Iterator[tuple[float, float]]:
    """Points along the edges of the letters and icons."""
    for item, matrix in walk(items, turn):
        if isinstance(item, Text):
            outline = text_outline(item)
        else:
            outline = item.outline if isinstance(item, Shape) else rectangle(item.box)
        yield from (matrix.apply(*segment[-2:]) for segment in outline if len(segment) > 1)


def as_printed(part: ResolvedPart, inks: Inks, behind: Colour | None) -> Inks:
    """The inks and backgrounds as they print, with the part's own gradient and opacity."""
    if isinstance(blend := part.get("fill"), Blend) and not part.saves_ink:
        inks = [(ink, blend.at(share)) for ink, _ in inks for share in _UNDER_LETTERS]
    if part.opacity < 1:
        shown = part.opacity
        inks = [((behind or under).mixed(ink, shown), (behind or under).mixed(under, shown)) for ink, under in inks]
    return inks


def check_contrast(plan: PartPlan, inks: Inks, is_minor: bool, origin: Origin) -> None:
    """Reports the first line that is too faint; only as a note if `is_minor`, when one narrow letter is lost."""
    for ink, background in inks:
        if contrast(ink, background) < UNREADABLE_CONTRAST:
            hint = "set its part's `colour` to `auto` in the layout"
            if plan.properties.get("colour", Value("auto", plan.part.place)).text.strip().lower() == "auto":
                hint = "no one ink suits all that lies under it: move it, or put a shape behind it in the layout"
            if "opacity" in plan.properties:
                hint = "raise its part's `opacity` in the layout, or give it a stronger `colour`"
            fault = f"can hardly be seen: it is {ink} on {background}"
            if is_minor:
                fault = f"has one narrow letter that {fault}"
            cause = layout_cause(plan, "colour", about="one letter" if is_minor else "")
            # Faint text may be a watermark. This cannot be seen at all.
            is_invisible = contrast(ink, background) < _INVISIBLE_CONTRAST and "opacity" not in plan.properties
            misprint = plan.part.name if is_invisible and not is_minor else None
            problem = origin.problem("note" if is_minor else "warning", "low-contrast", fault, hint, cause, misprint)
            plan.surface.context.problems.add(problem)
            break
