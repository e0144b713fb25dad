"""Reads the size and shape of the deck's own pile, of its named `piles` and of its tokens."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from deckgen.base import limits
from deckgen.base.problems import BadInput, Place, Problems, Value, shortened
from deckgen.base.units import CARD_SIZES, Size, normal_key
from deckgen.model.deck import Pile
from deckgen.model.drawing import HEXAGON_WIDTH
from deckgen.read.keys import PILE_KEYS
from deckgen.read.value_types import read_keys
from deckgen.read.yaml.nodes import Section, as_section, is_blank

# The other files and folders for a shop have these names.
_TAKEN = ("backs", "booklet", "box", "fronts", "pocket", "rulebook", "token-box")
_EXAMPLE = "{size: mini, back: item-back.yaml}"


class PileDesign(NamedTuple):
    """A pile, with what its cards have unless they name their own."""

    pile: Pile
    layout: Value | None
    back: Value | None


def read_piles(top: Section, values: Mapping[str, Any], problems: Problems) -> dict[str, PileDesign]:
    """By normalised name. The deck's own comes first, and has the name ""."""
    own = _design(PileDesign(Pile(place=Place(top.place.file, 1)), None, None), top, values, problems)
    designs = {"": own}
    section = values.get("piles") or Section(top.place)
    taken = {*_TAKEN, *(["tokens"] if values.get("tokens") else [])}
    for key, node in section.nodes.items():
        name = section.keys[key]
        if len(designs) > limits.PILES:
            message = f"the deck has more piles than the limit of {limits.PILES}"
            problems.error("too-large", message, name.place, "cards of one size and shape can share a pile")
            break
        pile = replace(own.pile, name=name.text.strip(), place=name.place)
        slugs = {pile.slug, f"{pile.slug}-backs"}
        if slugs & taken or not any(map(str.isalnum, pile.name)):
            message = f'a pile cannot be called "{shortened(pile.name)}": its files need a name of their own'
            problems.error("bad-pile", message, name.place, "choose another name, here and on its cards")
        taken |= slugs
        keys = Section(node.place)
        with problems.catching(node.place):
            keys = keys if is_blank(node) else as_section(node, f'the pile "{shortened(pile.name)}"', _EXAMPLE)
        given = read_keys(keys, PILE_KEYS, "a pile", problems)
        designs.setdefault(normal_key(pile.name), _design(own._replace(pile=pile), keys, given, problems))
    return designs


def _design(base: PileDesign, keys: Section, values: Mapping[str, Any], problems: Problems) -> PileDesign:
    pile = base.pile
    if place := next((keys.nodes[name].place for name in ("size", "shape") if name in values), None):
        with problems.catching(place):
            pile = replace(shaped(pile, values.get("size"), values.get("shape")), place=place)
    return PileDesign(pile, values.get("layout", base.layout), values.get("back", base.back))


def shaped(base: Pile, size: Size | float | None, shape: str | None) -> Pile:
    """`base` with whichever of these are given. A circle or hexagon is as large across as a card's shorter side."""
    if not isinstance(size, Size | None) and not shape and base.shape == "rectangle":
        hint = f"give both, as in {size:g}mm x {size:g}mm; or add `shape: circle` or `shape: hexagon`"
        raise BadInput("bad-size", "this size has only one side", hint)
    shape, sides = shape or base.shape, size or base.size
    across = min(sides) if isinstance(sides, Size) else sides
    box = Size(across * HEXAGON_WIDTH if shape == "hexagon" else across, across)
    if shape == "rectangle":
        has_sides = size is not None or base.shape == "rectangle"
        return replace(base, size=sides if isinstance(sides, Size) and has_sides else box, shape=shape)
    is_uneven = isinstance(size, Size) and size.width != size.height and math.dist(sorted(size), sorted(box)) > 1
    if is_uneven and size not in CARD_SIZES.values():
        measure = "across the flats" if shape == "hexagon" else "across"
        raise BadInput("bad-size", f"a {shape} cannot be {size}", f"give one length {measure}, as in {across:g}mm")
    return replace(base, size=box, shape=shape)
