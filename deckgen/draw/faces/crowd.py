"""A `people` part: a card's people scattered over it, and the check of how many faces two cards share."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from random import Random

from deckgen.base.cache import cached
from deckgen.base.colours import INK, WHITE, parse_colour, readable_ink
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Problem, plural
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.checks import person_origin
from deckgen.draw.faces.fields import initials
from deckgen.draw.faces.packing import Room, packed
from deckgen.draw.faces.parts import NOTHING, Component, DrawnPart, PartPlan, ResolvedPart
from deckgen.draw.pictures.library import Look, Placed
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import Style
from deckgen.model.deck import Card
from deckgen.model.drawing import Box, Drawing, Group, Item, Picture, Shape, ellipse, moved, turned
from deckgen.model.layout import fields_in, parse_focus

_LEAST, _SPACING = 12, 1  # mm, unless the part says
_FIGURE_SIZES, _PERSON_SIZES = (1, 1.1), (1.65, 2.2)  # the least and most, in proportion
_LARGEST = 1.2  # about the most that a face is across, as a share of the side of its own share of the part
_LARGEST_NAME, _SMALLEST_NAME = 0.85, 0.45  # points, for each mm across the disc
_SAME_HEAD = 0.25  # of a disc: crops of one photo whose middles are nearer than this show one person
_THUMBNAIL = 16  # pixels across
_ALIKE = 7  # levels of 255, on average, between the thumbnails of a photo and of a copy that was saved again


@dataclass(slots=True, eq=False, kw_only=True)
class Head(Group):
    """A person, as one card shows them."""

    person: Card
    disc: DrawnPart


def draw_crowd(plan: PartPlan, part: ResolvedPart, component: Component) -> DrawnPart:
    """The places depend on the seats and on which are figures', so a change to a person alters only their cards."""
    if not component.people:
        return NOTHING
    people, size = component.people, Size(part.box.width, part.box.height)
    least, spacing = part.length("shrink_to", _LEAST), part.length("spacing", _SPACING)
    seed = " ".join(str(person.seat) for person in people)
    room = Room(part.surface.page.shape, Size(size.width + spacing, size.height + spacing))
    sizes = []
    for index, person in enumerate(people):
        low, high = _FIGURE_SIZES if person.is_figure else _PERSON_SIZES
        sizes.append(low + (high - low) * index / max(len(people) - 1, 1))
    spots = packed(tuple(sizes), room, least + spacing, seed)
    if 2 * min(spot.radius for spot in spots) < least + spacing:
        message = f"a card of this size has no room for {plural(len(people), 'face')} of {least:g} mm across"
        fields = fields_in(plan.properties["shrink_to"].text) if "shrink_to" in plan.properties else []
        hint = f"use a larger `size`, or a smaller `{fields[0] if fields else 'shrink_to'}`"
        place = component.card.pile.place if component.card else component.place
        part.surface.context.problems.error("faces-too-small", message, place, hint)

    # Each person is drawn once, at about their largest, so that a PDF holds their photo once.
    side = min(_LARGEST * math.sqrt(size.width * size.height / len(people)), *size)
    chance = Random(seed)
    start, order = chance.random(), sorted(range(len(people)), key=lambda _: chance.random())
    heads: list[Head] = []
    for person, spot, step in zip(people, spots, order, strict=True):
        if (person, part, side) not in plan.drawn:
            plan.drawn[person, part, side] = person_disc(part.surface.context, person, side, part.surface.low_ink)
        disc, radius = plan.drawn[person, part, side], max(spot.radius - spacing / 2, 0.1)
        x, y = part.box.centre[0] + spot.x, part.box.centre[1] + spot.y
        turn = turned(round(360 * (start + step / len(people))), x, y)
        matrix = moved(x - radius, y - radius, 2 * radius / side).then(turn)
        heads.append(Head(disc.items, matrix, key=disc.key, person=person, disc=disc))
    shown = [head.disc.key for head in heads]
    return part.drawn(heads, digest(seed, room.shape, *shown), part.box)


def person_disc(context: DrawContext, person: Card, side: float, low_ink: bool) -> DrawnPart:
    """Their picture on their colour; or, without one, their name."""
    frame, colour, focus = Box(0, 0, side, side), WHITE, None
    try:
        colour = parse_colour(person.get("colour") or "yellow", context.deck.colours)
        focus = parse_focus(person.get("focus")) if person.get("focus") else None
    except BadInput as error:
        context.report(error, person_origin(person, "focus" if error.code == "bad-focus" else "colour"))
    colour = colour.mixed(WHITE, 0.7) if low_ink else colour
    if picture := person.values.get("picture"):
        look = Look(focus=focus, portrait=person.portrait, badge=colour)
        placed = context.picture(picture, frame, look, person_origin(person, "picture"))
        return DrawnPart(placed.items if placed else (), placed.key if placed else "", None, frame, placed=placed)

    name, box, floor = context.plain(person.name), frame.grown(-0.14 * frame.width), _SMALLEST_NAME * frame.width
    style = Style(_LARGEST_NAME * frame.width, "display", colour=readable_ink(colour), align="centre", line_height=0.95)
    fitted = context.typesetter.fit([Span(name)], style, box, floor)
    if fitted.split_word or not fitted.fits:
        name, style = initials(name), style._replace(size=2 * style.size)
    letters = context.text(name, box, style, person_origin(person, "name"), floor)
    items = [Shape(ellipse(frame.grown(-0.014 * frame.width)), colour, INK, 0.028 * frame.width), *letters]
    key = digest(repr((name, colour, frame)), context.fonts.key, context.fonts.region)
    return DrawnPart(items, key, None, frame, spans=[Span(name)])


def unmatched(fronts: Mapping[Card, Drawing], wanted: int) -> Iterator[Problem]:
    """Proves that any two cards, as they are drawn, have just this many faces in common."""
    heads = {card: list(heads_in(front.items)) for card, front in fronts.items()}
    yield from _doubles({head.person: head.disc for own in heads.values() for head in own})
    shown = [(card, {head.person for head in own}) for card, own in heads.items() for _ in range(min(card.count, 2))]
    for (one, own), (other, theirs) in combinations(shown, 2):
        if (shared := len(own & theirs)) != wanted:
            which = f"the copies of {one.label}" if one is other else f"the cards {one.identity} and {other.identity}"
            message = f"{which} have {plural(shared, 'face')} in common, and any two must have {wanted}"
            hint = "keep one card, with no `count`, and a layout that has a `people` part; for more sets, use `sets`"
            yield Problem("error", "no-match", message, other.place, hint, other.identity)
            return


def heads_in(items: Iterable[Item]) -> Iterator[Head]:
    for item in items:
        if isinstance(item, Head):
            yield item
        elif isinstance(item, Group):
            yield from heads_in(item.items)


def _doubles(discs: Mapping[Card, DrawnPart]) -> Iterator[Problem]:
    """People whom a player would take for one another, so that some cards would seem to match twice."""
    people = sorted(discs, key=lambda person: (not person.is_figure, person.seat))
    thumbnails = {person: _thumbnail(placed.photo) for person in people if (placed := discs[person].placed)}
    for index, person in enumerate(people):
        for other in people[:index]:
            is_same = _is_same(discs[person], discs[other])
            if is_same or _are_alike(thumbnails.get(person, b""), thumbnails.get(other, b"")):
                field = "picture" if discs[person].placed else "name"
                likeness = "is the same as" if is_same else "looks like"
                fault = f"{likeness} that of {other.label}, so some cards would match twice"
                hint = "give each their own photo, or their own part of it; if they are one person, remove one"
                misprint = other.name if is_same else None
                yield person_origin(person, field).problem("warning", "same-face", fault, hint, misprint=misprint)
                break


def _is_same(one: DrawnPart, other: DrawnPart) -> bool:
    """Whether they show the same words, or the same part of one file."""
    if not (one.placed and other.placed):
        return bool(one.spans) and one.spans == other.spans
    if one.placed.source.key != other.placed.source.key:
        return False
    reach = max(
        disc.bounds.width / placed.uncropped.width for disc, placed in ((one, one.placed), (other, other.placed))
    )
    return math.dist(_middle(one.placed), _middle(other.placed)) < _SAME_HEAD * reach


def _middle(placed: Placed) -> tuple[float, float]:
    """The point of the picture that is in the middle of its disc, in widths of the picture."""
    (x, y), whole = placed.shown.centre, placed.uncropped
    return (x - whole.x) / whole.width, (y - whole.y) / whole.width


def _thumbnail(photo: Picture | None) -> bytes:
    def make() -> bytes:
        assert photo
        return photo.pixels().image().resize((_THUMBNAIL, _THUMBNAIL)).convert("RGB").tobytes()

    with suppress(BadInput):  # reported when the photos are finished
        return cached("thumbnails", photo.key, make) if photo else b""
    return b""


def _are_alike(one: Sequence[int], other: Sequence[int]) -> bool:
    return bool(one and other) and math.dist(one, other) < _ALIKE * math.sqrt(len(one))
