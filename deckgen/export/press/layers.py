"""A drawing as a stack of text and art, each layer knowing where it lies on the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.drawing import IDENTITY, Box, Group, Item, Matrix, Picture, Shape, Text, outline_bounds
from deckgen.geometry import common, extent


class Layer(NamedTuple):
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


class Contents(NamedTuple):
    has_text: bool
    is_see_through: bool


class Survey:
    """Looks inside groups, each keyed one only once."""

    def __init__(self) -> None:
        self._contents: dict[str, Contents] = {}

    def contents(self, item: Item) -> Contents:
        if isinstance(item, Shape):
            faint = (item.fill and item.fill_opacity < 1) or (item.stroke and item.stroke_opacity < 1)
            return Contents(False, bool(faint))
        if isinstance(item, Text):
            return Contents(True, False)
        if isinstance(item, Picture):
            return Contents(False, bool(item.pixels().alpha))
        if item.opacity < 1:  # any text in it is part of the art
            return Contents(False, True)
        if item.key in self._contents:
            return self._contents[item.key]
        inner = [self.contents(child) for child in item.items]
        found = Contents(any(one.has_text for one in inner), any(one.is_see_through for one in inner))
        if item.key:
            self._contents[item.key] = found
        return found

    def layers(
        self, items: Sequence[Item], window: Box, groups: tuple[Group, ...] = (), matrix: Matrix = IDENTITY
    ) -> Iterator[Layer]:
        """What shows in `window`, from the bottom up."""
        for item in items:
            if isinstance(item, Group) and item.opacity == 1 and (item.key is None or self.contents(item).has_text):
                inner = item.matrix.then(matrix)
                if shown := common(window, inner.bounds(outline_bounds(item.clip))) if item.clip else window:
                    yield from self.layers(item.items, shown, (item, *groups), inner)
            elif (box := extent(item)) and (shown := common(window, matrix.bounds(box) if groups else box)):
                yield Layer(item, groups, matrix, shown)

    def sifted(self, item: Item, see_through: bool) -> Item | None:
        """Only the see-through marks in `item`, or only the others."""
        if not self.contents(item).is_see_through:
            return None if see_through else item
        if not isinstance(item, Group) or item.opacity < 1:
            return item if see_through else None
        kept = [inner for child in item.items if (inner := self.sifted(child, see_through))]
        return Group(kept, item.matrix, item.clip, item.key and f"{item.key} {see_through}") if kept else None


def paint_key(item: Item) -> str:
    """Equal for art that paints the same."""
    if isinstance(item, Picture):
        return f"{item.key}{item.box}"
    if isinstance(item, Group):
        return f"{item.matrix}{item.clip}{item.opacity}[{item.key or ''.join(map(paint_key, item.items))}]"
    if isinstance(item, Text):
        words = [(word.font.key, word.clusters) for word in item.words]
        return repr((item.x, item.y, words, item.size, item.colour, item.slanted, item.thickened))
    return repr(item)
