"""A drawing with no transparency left in it, as PDF/X-1a demands.

See-through art gives way to an opaque patch of all the art up to it. Only faded text is ever part of a patch: text
that lay under one is set again on top, its letters filled with how they looked through the art.
"""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.drawing import Box, Drawing, Group, Item, Text
from deckgen.export.pdf.painter import PressText
from deckgen.export.press.cmyk import Cmyk
from deckgen.export.press.faded_text import with_tints
from deckgen.export.press.layers import Layer, Survey
from deckgen.export.press.overprint import should_overprint
from deckgen.export.press.patches import Patches
from deckgen.geometry import common, extent

_MARGIN = 0.1  # round a patch, so that its edge lies on plain ground


class Flattener:
    def __init__(self, inks: Cmyk, bleed: float) -> None:
        self._inks, self._bleed = inks, bleed
        self._survey = Survey()
        self._patches = Patches(inks)
        self._done: dict[str, Drawing] = {}

    def flattened(self, page: Drawing) -> Drawing:
        if page.key in self._done:
            return self._done[page.key]
        flat = replace(page, items=self._items(page))
        if page.key:
            self._done[page.key] = flat
        return flat

    def _items(self, page: Drawing) -> list[Item]:
        window = Box(0, 0, *page.size).grown(self._bleed + _MARGIN)
        layers = with_tints(self._survey.layers(page.items, window))
        stack: list[list[Item]] = [[] for _ in layers]
        covers: list[tuple[int, Box]] = []  # where patches and raised text lie, and at what height
        for index, layer in enumerate(layers):
            if isinstance(layer.mark, Text):
                continue
            if opaque := self._survey.sifted(layer.mark, see_through=False):
                stack[index].append(layer.holding(opaque))
            if (faint := self._survey.sifted(layer.mark, see_through=True)) and (box := _place(layer, faint, window)):
                patch = self._patches.over(_art(layers[: index + 1], box), layer.holding(faint), box)
                stack[index] += [patch] if patch else []
                covers.append((index, box))

        for index, layer in enumerate(layers):
            if isinstance(layer.mark, Text):
                height = max([index, *(height for height, box in covers if common(box, layer.bounds))])
                if height > index:
                    covers.append((height, layer.bounds))
                stack[height].append(layer.holding(self._text(layer.mark, layers, index, height)))
        return [item for items in stack for item in items]

    def _text(self, text: Text, layers: Sequence[Layer], index: int, height: int) -> Text:
        """The text of the layer at `index`, to be painted at `height`."""
        layer = layers[index]
        above = _art(layers[index + 1 : height + 1], layer.bounds)
        if above and (filling := self._patches.seen_through(above, text.colour, layer.bounds)):
            return PressText.of(text, filling=[Group([filling], layer.matrix.inverse())])
        return PressText.of(text, overprints=True) if should_overprint(layers, index, self._inks) else text


def _place(layer: Layer, faint: Item, window: Box) -> Box | None:
    own = extent(faint, tight=True)
    shown = common(layer.matrix.bounds(own), layer.bounds) if own else None
    return common(shown.grown(_MARGIN), window) if shown else None


def _art(layers: Sequence[Layer], box: Box) -> list[Item]:
    return [layer.item for layer in layers if not isinstance(layer.mark, Text) and common(layer.bounds, box)]
