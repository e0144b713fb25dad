"""A drawing with no transparency left in it, as PDF/X-1a demands.

See-through art gives way to an opaque patch of all the art up to it. Only faded text is ever part of a patch: text
that lay under one is set again on top, its letters filled with how they looked through the art.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import IO, NamedTuple

from deckgen.base.colours import WHITE, Colour
from deckgen.base.threads import thread_pool
from deckgen.export.pdf.painter import PressText
from deckgen.export.press.cmyk import SOLID, Cmyk, is_near_black
from deckgen.export.press.patches import Patches
from deckgen.model.drawing import (
    IDENTITY,
    Box,
    Drawing,
    Group,
    Item,
    Matrix,
    Picture,
    Shape,
    Text,
    outline_bounds,
    walk,
)
from deckgen.model.geometry import Interior, common, extent, meet

_MARGIN = 0.1  # round a patch, so that its edge lies on plain ground
_PALE = SOLID // 4  # a white rim would not show on less ink than this


class _Layer(NamedTuple):
    mark: Item  # a run of text, a shape, a picture, a faded group, or a keyed group with no text in it
    groups: tuple[Group, ...]  # that it is inside, innermost first
    matrix: Matrix  # theirs, together
    bounds: Box

    def holding(self, mark: Item) -> Item:
        """`mark`, placed and clipped as this layer's own is."""
        for group in self.groups:
            mark = Group([mark], group.matrix, group.clip)
        return mark

    @property
    def item(self) -> Item:
        return self.holding(self.mark)


class _Contents(NamedTuple):
    has_text: bool
    is_see_through: bool


class _Inspector:
    """Looks inside groups, each keyed one only once."""

    def __init__(self) -> None:
        self._contents: dict[str, _Contents] = {}

    def contents(self, item: Item) -> _Contents:
        if isinstance(item, Shape):
            faint = (item.fill and item.fill_opacity < 1) or (item.stroke and item.stroke_opacity < 1)
            return _Contents(False, bool(faint))
        if isinstance(item, Text):
            return _Contents(True, False)
        if isinstance(item, Picture):
            return _Contents(False, bool(item.pixels().alpha))
        if item.opacity < 1:  # any text in it is part of the art
            return _Contents(False, True)
        if item.key in self._contents:
            return self._contents[item.key]
        inner = [self.contents(child) for child in item.items]
        found = _Contents(any(one.has_text for one in inner), any(one.is_see_through for one in inner))
        if item.key:
            self._contents[item.key] = found
        return found

    def layers(
        self, items: Sequence[Item], window: Box, groups: tuple[Group, ...] = (), matrix: Matrix = IDENTITY
    ) -> Iterator[_Layer]:
        """What shows in `window`, from the bottom up."""
        for item in items:
            if isinstance(item, Group) and item.opacity == 1 and (item.key is None or self.contents(item).has_text):
                inner = item.matrix.then(matrix)
                if shown := common(window, inner.bounds(outline_bounds(item.clip))) if item.clip else window:
                    yield from self.layers(item.items, shown, (item, *groups), inner)
            elif (box := extent(item)) and (shown := common(window, matrix.bounds(box) if groups else box)):
                yield _Layer(item, groups, matrix, shown)

    def filtered(self, item: Item, see_through: bool) -> Item | None:
        """Only the see-through marks in `item`, or only the others."""
        if not self.contents(item).is_see_through:
            return None if see_through else item
        if not isinstance(item, Group) or item.opacity < 1:
            return item if see_through else None
        kept = [inner for child in item.items if (inner := self.filtered(child, see_through))]
        return Group(kept, item.matrix, item.clip, item.key and f"{item.key} {see_through}") if kept else None


class Flattener:
    def __init__(self, inks: Cmyk, bleed: float, store: IO[bytes]) -> None:
        self._inks, self._bleed = inks, bleed
        self._inspector = _Inspector()
        self._patches = Patches(inks, store)

    def flattened(self, pages: Sequence[Drawing]) -> Generator[Drawing, None, None]:
        """Each different page is flattened once, several at a time, and ahead of whoever paints them."""
        different = {page.key or page: page for page in pages}
        pool = thread_pool()
        try:
            items = {key: pool.submit(self._items, page) for key, page in different.items()}
            yield from (replace(page, items=items[page.key or page].result()) for page in pages)
        finally:
            pool.shutdown(cancel_futures=True)

    def _items(self, page: Drawing) -> list[Item]:
        window = Box(0, 0, *page.size).grown(self._bleed + _MARGIN)
        layers: list[_Layer] = []
        for layer in self._inspector.layers(page.items, window):
            layers += _as_tints(layer, layers) or [layer]
        stack: list[list[Item]] = [[] for _ in layers]
        covers: list[tuple[int, Box]] = []  # where patches and raised text lie, and at what height
        for index, layer in enumerate(layers):
            if isinstance(layer.mark, Text):
                continue
            if opaque := self._inspector.filtered(layer.mark, see_through=False):
                stack[index].append(layer.holding(opaque))
            faint = self._inspector.filtered(layer.mark, see_through=True)
            if faint and (box := _patch_box(layer, faint, window)):
                patch = self._patches.over(_art(layers[: index + 1], box), layer.holding(faint), box)
                if patch:
                    stack[index].append(patch)
                covers.append((index, box))

        for index, layer in enumerate(layers):
            if isinstance(layer.mark, Text):
                height = max([index, *(height for height, box in covers if common(box, layer.bounds))])
                if height > index:
                    covers.append((height, layer.bounds))
                stack[height].append(layer.holding(self._text(layer.mark, layers, index, height)))
        return [item for items in stack for item in items]

    def _text(self, text: Text, layers: Sequence[_Layer], index: int, height: int) -> Text:
        """The text of the layer at `index`, to be painted at `height`."""
        layer = layers[index]
        above = _art(layers[index + 1 : height + 1], layer.bounds)
        if above and (filling := self._patches.seen_through(above, text.colour, layer.bounds)):
            return PressText.of(text, filling=[Group([filling], layer.matrix.inverse())])
        return PressText.of(text, overprints=True) if _should_overprint(layers, index, self._inks) else text


def _patch_box(layer: _Layer, faint: Item, window: Box) -> Box | None:
    own = extent(faint, tight=True)
    shown = common(layer.matrix.bounds(own), layer.bounds) if own else None
    return common(shown.grown(_MARGIN), window) if shown else None


def _art(layers: Sequence[_Layer], box: Box) -> list[Item]:
    return [layer.item for layer in layers if not isinstance(layer.mark, Text) and common(layer.bounds, box)]


def _as_tints(layer: _Layer, below: Sequence[_Layer]) -> list[_Layer]:
    """Faded text on one flat colour prints as a tint, and so stays sharp type. Empty for any other layer."""
    group = layer.mark
    if not isinstance(group, Group) or group.opacity >= 1:
        return []
    marks = list(walk([group]))
    texts = [(mark, matrix) for mark, matrix in marks if isinstance(mark, Text)]
    if len(texts) < len(marks) or not (ground := _flat_colour(layer.bounds, below)):
        return []
    tints = []
    for text, matrix in texts:
        tint = replace(text, colour=ground.mixed(text.colour, group.opacity))
        tints.append(_Layer(tint, (Group([], matrix), *layer.groups), matrix.then(layer.matrix), layer.bounds))
    return tints


def _flat_colour(box: Box, below: Sequence[_Layer]) -> Colour | None:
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


def _should_overprint(layers: Sequence[_Layer], index: int, inks: Cmyk) -> bool:
    """Whether black text is printed on top of its ground, rather than into a hole cut in it.

    A hole shows as a white rim when the plates slip. But overprinting adds the ground's ink to the text's and lets a
    pattern show through, so it is kept for one flat colour that leaves room under the ink limit.
    """
    text, bounds = layers[index].mark, layers[index].bounds
    if not (isinstance(text, Text) and is_near_black(text.colour)):
        return False
    for under in reversed(layers[:index]):
        mark = under.mark
        if (isinstance(mark, Text) and is_near_black(mark.colour)) or not common(under.bounds, bounds):
            continue
        if not isinstance(mark, Shape) or any(group.clip for group in under.groups):
            return False
        if mark.fill is None and Interior.of(mark, under.matrix).holds(bounds):
            continue
        ground = sum(inks.inks(mark.fill)[:3]) if isinstance(mark.fill, Colour) and mark.fill_opacity == 1 else 0
        return _PALE < ground <= inks.limit - SOLID and Interior.of(mark, under.matrix).holds(bounds)
    return False
