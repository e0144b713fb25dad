"""A card's `crop`, `cutout` and `brighten`."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from deckgen.base.problems import BadInput, Problems, Value
from deckgen.base.units import parse_number
from deckgen.model.deck import Card
from deckgen.model.layout import ACROSS, DOWN, Layout, Part
from deckgen.model.portrait import (
    FIELDS,
    RECTANGLE,
    ROUND,
    Portrait,
    parse_crop,
    parse_face,
    parse_margin,
    parse_treatment,
)
from deckgen.read.layouts import fields_of


def parse_brightness(text: str) -> float:
    """As a share. A spreadsheet's cell that has lost its format holds 20% as 0.2."""
    number = parse_number(text, "%")
    return number if 0 < number < 1 and "%" not in text else number / 100


PARSERS: dict[str, Callable[[str], Any]] = {
    "crop": parse_crop,
    "cutout": parse_treatment,
    "brighten": parse_brightness,
    "cutout_margin": parse_margin,
    "face_in_crop": parse_face,
}
_PHOTOS = {"picture", "person_picture"}


def portrait_fields(*layouts: Layout | None) -> list[str]:
    """The framing fields of a card with these layouts. One that a layout uses itself, as `$crop`, is not among them."""
    used = fields_of(*layouts)
    return [name for name in FIELDS if name not in used] if used & _PHOTOS else []


def portrait_fields_of(card: Card) -> list[str]:
    """A token has none: its picture takes only a focus."""
    return [] if card.pile.is_tokens else portrait_fields(card.layout, card.back)


def shows_portrait(card: Card) -> bool:
    """Whether its picture is in a frame that a face could be fitted to. One that is the whole card is artwork."""

    def fills_card(part: Part) -> bool:
        sides = [part.properties[side].text for side in (*ACROSS, *DOWN) if side in part.properties]
        return all(re.fullmatch(r"(?:0|-[\d.]+) *(?:[a-z]+|%)|100 *%", side.strip()) for side in sides)

    frames = [part for part in card.layout.parts if part.kind == "picture" and _PHOTOS.intersection(part.fields)]
    return len(portrait_fields_of(card)) == len(FIELDS) and not all(map(fills_card, frames))


def read_portrait(
    values: Mapping[str, Value], layout: Layout, back: Layout | None, problems: Problems
) -> Portrait | None:
    """A bad value is only a warning, since an older deck may use the same field name for something else."""
    if values.keys().isdisjoint(FIELDS):
        return None
    found = {}
    for name in portrait_fields(layout, back):
        if value := values.get(name):
            try:
                found[name] = PARSERS[name](value.text)
            except BadInput as error:
                problems.warning(error.code, f"the {name} is not used: {error.message}", value.place, error.hint)
    treatment = found.pop("cutout", RECTANGLE)
    if treatment == ROUND and "crop" not in found:
        treatment, hint = RECTANGLE, "run `deckgen add` on this deck to frame the photo"
        if "picture" in values:
            problems.warning("bad-crop", "the cutout is not used: round needs a crop", values["cutout"].place, hint)
    portrait = Portrait(treatment=treatment, **found)
    return portrait if "picture" in values and (portrait.crop or portrait.cutout or portrait.brighten) else None
