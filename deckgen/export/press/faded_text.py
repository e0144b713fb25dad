"""Faded text on one flat colour prints as a tint of its own, and so stays sharp type instead of becoming a patch."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from deckgen.colours import WHITE, Colour
from deckgen.drawing import Box, Group, Shape, Text, walk
from deckgen.export.press.layers import Layer
from deckgen.geometry import Interior, meet


def with_tints(layers: Iterable[Layer]) -> list[Layer]:
    done: list[Layer] = []
    for layer in layers:
        group = layer.mark
        marks = list(walk([group])) if isinstance(group, Group) and group.opacity < 1 else []
        texts = [(mark, matrix) for mark, matrix in marks if isinstance(mark, Text)]
        if isinstance(group, Group) and texts and len(texts) == len(marks) and (ground := _flat(layer.bounds, done)):
            for text, matrix in texts:
                tint = replace(text, colour=ground.mixed(text.colour, group.opacity))
                done.append(Layer(tint, (Group([], matrix), *layer.groups), matrix.then(layer.matrix), layer.bounds))
        else:
            done.append(layer)
    return done


def _flat(box: Box, below: Sequence[Layer]) -> Colour | None:
    """The colour of all of `box`, if it has only one."""
    for layer in (layer for layer in reversed(below) if meet(layer.bounds, box)):
        shape = layer.mark
        if not isinstance(shape, Shape) or any(group.clip for group in layer.groups):
            return None
        if not Interior.of(shape, layer.matrix).holds(box):
            return None
        if shape.fill:
            return shape.fill if isinstance(shape.fill, Colour) and shape.fill_opacity == 1 else None
    return WHITE
