"""The back of a token that names a picture for it: its front's design, with that picture and no words."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from deckgen.base.problems import Value
from deckgen.model.layout import Layout, Part, fields_in

_SHARED = {"colour", "card_shape"}  # any other field could give away what is on the front


def picture_side(front: Layout, values: Mapping[str, Value]) -> Layout | None:
    """None if the front has no place for a picture. One that only some tokens have counts if this is one of them."""
    places = [part for part in front.parts if _shows_picture(part)]
    if any("picture" in values or not (part.only_if or part.unless) for part in places):
        return _turned_over(front)
    return None


@lru_cache(maxsize=100)
def _turned_over(front: Layout) -> Layout:
    def changed(part: Part) -> Part:
        if _shows_picture(part):
            return replace(part, properties={**part.properties, "picture": Value("$back", part.place)})
        if part.kind in ("shape", "picture") and _SHARED.issuperset(part.fields):
            return part
        # Hidden rather than removed, since another part may be `below` it.
        return replace(part, properties={**part.properties, "hide": Value("yes", part.place)})

    return replace(front, parts=tuple(map(changed, front.parts)))


def _shows_picture(part: Part) -> bool:
    content = part.properties.get("picture")
    return bool(content and "picture" in fields_in(content.text) and "hide" not in part.properties)
