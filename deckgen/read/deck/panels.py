"""The layouts of a deck's box and covers."""

from collections.abc import Mapping
from typing import Any

from deckgen.layout import DERIVED_FIELDS, NUMBERING_FIELDS, PANEL_FIELDS, Layout
from deckgen.problems import Problems
from deckgen.read.deck.field_use import warn_of_unknown_fields
from deckgen.read.game_files import THEME_KEYS
from deckgen.read.keys import BOX_KEYS
from deckgen.read.layouts.finder import Layouts
from deckgen.read.yaml.forms import read_keys

_COVERS = ("cover", "back-cover", "leaflet-cover")


def read_panels(values: Mapping[str, Any], layouts: Layouts, problems: Problems) -> Mapping[str, Layout]:
    """The layouts of the box and covers, by built-in name. A token box's are always built in, and start `tokens-`."""
    box = read_keys(values["box"], BOX_KEYS, '"box"', problems) if "box" in values else {}
    named = {f"box-{side}": name for side, name in box.items()}
    if "cover" in values:
        named["cover"] = values["cover"]
    built_in = {name: layouts.built_in(name) for name in (*(f"box-{side}" for side in BOX_KEYS), *_COVERS)}
    panels = built_in | {name: layouts.named(typed) for name, typed in named.items()}
    for layout in dict.fromkeys(panels.values()):
        known = {*DERIVED_FIELDS, *PANEL_FIELDS, *THEME_KEYS} - {"initials", "cards", "asides", *NUMBERING_FIELDS}
        warn_of_unknown_fields(layout, layouts.own_fields.get(layout, []), known, "no box or cover has", problems)
    return panels | {f"tokens-{name}": layout for name, layout in built_in.items() if name not in _COVERS}
