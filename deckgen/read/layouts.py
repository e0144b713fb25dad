"""Finds layout files, validates them, and merges each with the ones that it is based on."""

import contextlib
import os
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from deckgen.base import limits
from deckgen.base.colours import Colour, OwnColours
from deckgen.base.files import GAME_TEMPLATES, TEMPLATES, Files, absolute, is_bundled
from deckgen.base.problems import BadInput, Place, Problem, Problems, Value, listed, shortened, shown_path, suggest
from deckgen.base.units import CARD_SIZES, normal_key, parse_yes_no
from deckgen.model.categories import Category
from deckgen.model.conditions import Condition
from deckgen.model.deck import Pile
from deckgen.model.layout import (
    ACROSS,
    CENTRED,
    DOWN,
    FIELD,
    KINDS,
    PROPERTIES,
    Case,
    Layout,
    Part,
    fields_in,
    parse_turn,
)
from deckgen.read import value_types as types
from deckgen.read.value_types import CONDITIONS, SCALAR, VALUE, VALUES, Key, ValueType, read_keys, table_schema
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Items, Node, Section, as_section, as_value, is_blank

_GENERAL = TEMPLATES / "layouts"
_NOT_LAYOUTS = ("game", "people", "starter", "theme", "words")
_SMALL, _BOARD = 40, 150  # mm across: below the one is a counter, and from the other a board
_ROW_FIELDS = ("row_heading", "row_value", "row_wins")
YAML_ENDINGS = (".yaml", ".yml")

_CONDITIONS = types.unread(CONDITIONS.schema)
_CONDITION_KEYS = {
    "only_if": Key(_CONDITIONS, "Fields or values that the card must all have, as in {race: [Elf, Dwarf]}."),
    "unless": Key(_CONDITIONS, "Fields or values that the card must have none of, as in {cost: 0}."),
}


@dataclass
class _PartDraft:
    """A part while `based_on` and `like` are still being applied."""

    name: Value
    properties: dict[str, Value] = field(default_factory=dict)
    low_ink: dict[str, Value] = field(default_factory=dict)
    conditions: dict[str, tuple[Condition, ...]] = field(default_factory=dict)
    broken: bool = False
    like: Value | None = None
    built_in_content: str = ""  # its text, picture or link in the built-in layout that it comes from
    stands_for: str = ""

    @property
    def content(self) -> Value | None:
        return next((self.properties[kind] for kind in ("text", "picture", "qr") if kind in self.properties), None)

    def tested(self, key: str) -> set[str]:
        """The fields that a built-in layout has in its `only_if` or `unless`."""
        return {test.field.text for test in self.conditions.get(key, ()) if is_bundled(test.field.place.file)}


_Parts = dict[str, _PartDraft]


class LayoutKeys:
    """The key tables of a layout file. They depend on the deck, which may have its own names for colours."""

    def __init__(self, colours: OwnColours) -> None:
        self.properties = {
            name: Key(_property(name, colours), f"For {listed(known.parts)} parts, as in {name}: {known.example}")
            for name, known in PROPERTIES.items()
        }
        self.part = {
            **self.properties,
            **_CONDITION_KEYS,
            "low_ink": Key(types.unread(table_schema(self.properties)), "Properties for low-ink sheets: {fill: none}."),
            "like": Key(types.unread(SCALAR), "Another part, whose properties this one shares, as in like: name."),
        }
        case = ValueType(_read_case, table_schema(_CONDITION_KEYS, VALUES.schema))
        parts = types.section({}, "name: {text: $name}", table_schema(self.part))
        fill = self.properties["fill"].type
        turn = types.scalar(parse_turn, {"enum": [0, 90, 180, 270]})
        self.layout = {
            "format": Key(types.FORMAT_NUMBER, "The version of the layout file format."),
            "based_on": Key(VALUE, "Another layout, whose parts this one changes."),
            "background": Key(fill, "The colour behind everything, or a list of them for a gradient."),
            "turn": Key(turn, "Turns a landscape design to fit the card."),
            "designed_for": Key(types.size(CARD_SIZES), "The card size at which fixed lengths are true."),
            "defaults": Key(types.named(_JOINED, "{colour: blue}"), "Values for fields that a card leaves empty."),
            "cases": Key(types.several(case, "[{unless: role, gap: 0mm}]"), "Other defaults, for some cards."),
            "parts": Key(parts, "What is drawn."),
        }


def fields_of(*layouts: Layout | None) -> frozenset[str]:
    return frozenset[str]().union(*(layout.fields for layout in layouts if layout))


def builtin_names() -> list[str]:
    paths = (*_GENERAL.glob("*.yaml"), *GAME_TEMPLATES.glob("*/*.yaml"))
    return sorted({path.stem for path in paths}.difference(_NOT_LAYOUTS))


class Layouts:
    """The layouts of one deck, each read once."""

    def __init__(
        self,
        deck: Path,
        game_folders: Sequence[Path],
        files: Files,
        problems: Problems,
        colours: OwnColours,
        categories: tuple[Category, ...] = (),
    ) -> None:
        self._deck, self._files, self._problems = deck, files, problems
        self._colours, self._categories = tuple(colours.items()), categories
        # Any deck may name the layouts of any game.
        self._folders = list(dict.fromkeys([*game_folders, _GENERAL, *sorted(GAME_TEMPLATES.iterdir())]))
        self._by_name: dict[tuple[str, Path], Layout] = {}
        self._by_path: dict[tuple[Path, tuple[str, ...]], Layout] = {}
        self._defaults: dict[str, Layout] = {}
        self.broken: set[Layout] = set()  # these lost parts, so their fields are not all known
        self.own_fields: dict[Layout, list[Value]] = {}  # the fields that the user's own files ask for

    def named(self, name: Value) -> Layout:
        """The layout that the user named, or an empty one if it cannot be read."""
        key = (name.text, name.place.file)
        if key not in self._by_name:
            try:
                self._by_name[key] = self._load(self._find(name), name.place)
            except BadInput as bad:
                self._problems.add(bad.at(name.place))
                self._by_name[key] = Layout(name.text, name.place, ())
                self.broken.add(self._by_name[key])
        return self._by_name[key]

    def named_or_default(self, name: Value | None, default: str) -> Layout:
        return self.named(name) if name else self.default(default)

    def built_in(self, name: str) -> Layout:
        path = self._built_in(name)[0]
        return self._load(path, Place(path))

    def default(self, name: str) -> Layout:
        """A default layout. A file of that name beside the deck replaces it, if that file is a layout."""
        if name not in self._defaults:
            place = Place(self._deck, 1)
            path = self._find(Value(name, place))
            if path.parent not in self._folders:
                top = load_yaml(path, self._files, Problems(), place)
                if top is None or (isinstance(top, Section) and not {"cards", "title"} & top.nodes.keys()):
                    message = f'{shown_path(path)} is used in place of the built-in "{name}" layout'
                    self._problems.note("own-layout", message, Place(path, 1), "rename it to use the built-in one")
                else:
                    path = self._built_in(name)[0]
            self._defaults[name] = self._load(path, place)
        return self._defaults[name]

    def for_pile(self, layout: Layout, pile: Pile) -> Layout:
        """With each built-in layout that it is, or is based on, in the version made for this shape and size."""
        versions: tuple[str, ...] = () if pile.shape == "rectangle" else ("tile",)
        if (pile.name or versions) and min(pile.size) < _SMALL:
            versions = ("small", "tile")
        elif pile.name and min(pile.size) >= _BOARD:
            versions = versions or ("board",)
        if pile.is_tokens:
            versions = ("token", *versions)
        was_found = layout in self.own_fields
        return self._load(layout.place.file, layout.place, versions) if versions and was_found else layout

    def _built_in(self, name: str) -> list[Path]:
        """The files of this layout in the games' folders, the one that wins first."""
        is_plain = re.fullmatch(r"[\w-]{1,100}", name) and name not in _NOT_LAYOUTS
        return self._files.in_folders(f"{name}.yaml", self._folders) if is_plain else []

    def _find(self, name: Value) -> Path:
        typed, holder = name.text.strip(), absolute(name.place.file)
        has_ending = typed.lower().endswith(YAML_ENDINGS)
        stem = normal_key(typed.rpartition(".")[0] if has_ending else typed).replace("_", "-")
        built_in = self._built_in(stem)
        # A layout may be based on the built-in one that it replaces.
        built_in = built_in[built_in.index(holder) + 1 :] if holder in built_in else built_in
        if built_in and holder.parent in self._folders:
            return built_in[0]
        for spelling in [typed] if has_ending else [typed + ending for ending in YAML_ENDINGS]:
            with contextlib.suppress(BadInput):
                found = self._files.find(spelling, holder.parent)
                if found != holder and (found.parent in self._folders or not is_bundled(found)):
                    return found
        if built_in:
            return built_in[0]
        if has_ending and self._files.find(typed, holder.parent) == holder:
            raise BadInput("based-on-loop", f"{holder.name} names itself as a layout", "give another layout's name")
        beside = [path.name for path in holder.parent.glob("*.y*ml") if path != holder and not is_bundled(path)]
        hint = suggest(typed, [*builtin_names(), *beside[:20]])
        raise BadInput("missing-file", f'there is no layout called "{typed}"', hint)

    def _load(self, path: Path, named_at: Place, versions: tuple[str, ...] = ()) -> Layout:
        if (path, versions) not in self._by_path:
            problems = Problems()
            layers = self._layers(path, named_at, (), problems, versions)
            usual = self._layers(path, named_at, (), Problems(), ()) if versions else layers
            absent = _built_in_parts(usual) - _built_in_parts(layers)
            layout, own_fields, found = _layout_from(
                path, layers, absent, tuple(problems), self._colours, self._categories
            )
            self._by_path[path, versions], self.own_fields[layout] = layout, own_fields
            if not versions or self._by_path.get((path, ())) not in self.broken:  # or its errors would come twice
                self._problems.extend(found)
            if found.fail():
                self.broken.add(layout)
        return self._by_path[path, versions]

    def _layers(
        self, path: Path, named_at: Place, chain: tuple[Path, ...], problems: Problems, versions: tuple[str, ...]
    ) -> tuple[Section, ...]:
        """The files that this one is based on, then itself. `chain` is the files whose `based_on` led here."""
        path = _version_of(path, versions, chain)
        top = load_yaml(path, self._files, problems, named_at)
        if top is None:
            return ()
        if not isinstance(top, Section) or "cards" in top.nodes:
            problems.error("wrong-shape", f"{shown_path(path)} is not a layout", named_at, 'a layout has "parts:"')
            return ()
        base = top.nodes.get("based_on")
        if isinstance(base, Value) and not is_blank(base):
            with problems.catching(base.place):
                parent = self._find(base)
                check_ancestry(_version_of(parent, versions, (*chain, path)), (*chain, path))
                return *self._layers(parent, base.place, (*chain, path), problems, versions), top
        return (top,)


def _version_of(path: Path, versions: Sequence[str], chain: Container[Path]) -> Path:
    """A built-in layout's versions are in folders beside it. Each may be based on the next, or on the layout."""
    others = (path.parent / version / path.name for version in versions if is_bundled(path))
    return next((other for other in others if other not in chain and other.is_file()), path)


def _built_in_parts(layers: Sequence[Section]) -> frozenset[str]:
    sections = (top.nodes.get("parts") for top in layers if is_bundled(top.place.file))
    return frozenset(name for parts in sections if isinstance(parts, Section) for name in parts.nodes)


@lru_cache(maxsize=100)
def _layout_from(
    path: Path,
    layers: tuple[Section, ...],
    absent: frozenset[str],  # the parts that this version of a built-in layout does without
    so_far: tuple[Problem, ...],
    colours: tuple[tuple[str, Colour], ...],
    categories: tuple[Category, ...],
) -> tuple[Layout, list[Value], Problems]:
    """With the fields that the user's files ask for. An unchanged file gives the same Section, so is merged once."""
    keys, problems = LayoutKeys(dict(colours)), Problems()
    problems.extend(so_far)
    layout = Layout(path.stem, Place(path, 1), ())
    drafts: _Parts = {}
    for top in layers:
        layout = _add_layer(layout, drafts, top, absent, keys, problems)
    if len(drafts) > limits.LAYOUT_PARTS:
        message = f"this layout has {len(drafts):,} parts, over the limit of {limits.LAYOUT_PARTS}"
        problems.error("too-large", message, layout.place, "draw the fixed parts as one SVG picture")
        drafts.clear()
    if not (drafts or layout.background or problems.fail()):
        problems.error("bad-part", "this layout has nothing to draw", layout.place, 'give it some "parts:"')
    _follow_new_content(drafts, set(layout.defaults).union(*(case.defaults for case in layout.cases)))
    drafts = {name: _with_like(part, drafts, problems) for name, part in drafts.items()}
    parts = _finish_parts(drafts, problems)
    anchors = replace(layout, parts=tuple(parts.values())).anchors
    layout = replace(layout, parts=tuple(row for part in parts.values() for row in _in_rows(part, categories, anchors)))
    if len(layout.parts) > limits.LAYOUT_PARTS:
        message = f"its rows give this layout {len(layout.parts):,} parts, over the limit of {limits.LAYOUT_PARTS}"
        problems.error("too-large", message, layout.place, "use fewer rows")
        layout = replace(layout, parts=())
    return layout, _own_fields(layout, [drafts[name] for name in parts]), problems


def _in_rows(part: Part, categories: Sequence[Category], anchors: Container[str]) -> Iterator[Part]:
    """A copy of the part for each of its `rows`, or else the part itself."""
    if (rows := part.properties.get("rows")) is None:
        yield part
        return
    if normal_key(rows.text) != "categories":
        categories = [Category(normal_key(heading.text), heading) for heading in _headings(rows)]
    for number, category in enumerate(categories, 1):
        properties = {key: _for_row(value, category) for key, value in part.properties.items() if key != "rows"}
        properties["row"] = rows._replace(text=f"{number} of {len(categories)}")
        low_ink = {key: _for_row(value, category) for key, value in part.low_ink.items()}
        # Messages name the row, unless a later part finds this one by its name.
        name = part.name if normal_key(part.name) in anchors else f"{part.name}: {shortened(category.heading.text)}"
        yield replace(part, name=name, properties=properties, low_ink=low_ink)


def _headings(rows: Value) -> list[Value]:
    return [rows._replace(text=heading.strip()) for heading in rows.text.split(",") if heading.strip()]


def _for_row(value: Value, category: Category) -> Value:
    heading = category.heading._replace(text=category.heading.text.replace("$", "$$"))
    if value.text == "$row_heading":
        return heading  # with its own place, where one that is too long is reported
    texts = dict(zip(_ROW_FIELDS, (heading.text, f"${{{category.field}}}", category.wins), strict=True))
    return value._replace(text=FIELD.sub(lambda match: texts.get(match[1] or match[2], match[0]), value.text))


def _add_layer(
    layout: Layout, drafts: _Parts, top: Section, absent: Container[str], keys: LayoutKeys, problems: Problems
) -> Layout:
    """The layout with one more file's settings. That file's parts go into `drafts`."""
    values = read_keys(top, keys.layout, "a layout", problems)
    base = values.get("based_on")
    lost_base = base is not None and not drafts and problems.fail()
    placed = _placed_by_cases(drafts, layout.cases)
    parts = values.get("parts") or Section(top.place)
    inherited = [part.name.text for part in drafts.values()]
    for name, node in parts.nodes.items():
        is_new = name not in drafts
        part = drafts[name] = _read_part(parts.keys[name], node, drafts.get(name), keys, problems)
        part.broken |= lost_base
        if is_new and name in absent and not (part.like or _is_whole(part)):
            part.broken = True
            if "hide" not in part.properties:
                message = f'the layout has no "{part.name.text}" in this shape and size, so this change does not show'
                hint = "remove it, or give the part all that it needs: what it shows, and where"
                problems.warning("unused-setting", message, part.name.place, hint)
        if is_new and inherited and not part.broken and not (part.like or part.properties.keys() & set(KINDS)):
            message = f'the layout "{base.text if base else ""}" has no part called "{part.name.text}" to change'
            problems.error("bad-part", message, part.name.place, suggest(name, inherited))
            part.broken = True
    # The inherited cases would move other parts round one that now stays where the user put it.
    cases = layout.cases if placed <= _placed_by_cases(drafts, layout.cases) else ()
    defaults = {**layout.defaults, **values.get("defaults", {})}
    changes = {key: values[key] for key in ("background", "designed_for", "turn") if key in values}
    return replace(layout, defaults=defaults, cases=cases + values.get("cases", ()), **changes)


def _is_whole(part: _PartDraft) -> bool:
    given = part.properties.keys()
    return bool(given & set(KINDS)) and all(len(given & set(axis)) == 2 for axis in (ACROSS, _down(part.properties)))


def _placed_by_cases(drafts: _Parts, cases: Sequence[Case]) -> set[tuple[str, str]]:
    varying = {name for case in cases for name in case.defaults}
    return {
        (name, key)
        for name, part in drafts.items()
        for key in (*ACROSS, *DOWN)
        if key in part.properties and varying.intersection(fields_in(part.properties[key].text))
    }


def check_ancestry(parent: Path, chain: tuple[Path, ...]) -> None:
    """Refuse a `based_on` that goes round in a circle, or on too long."""
    if os.path.realpath(parent) in map(os.path.realpath, chain):
        circle = " -> ".join(path.name for path in (*chain, parent))
        raise BadInput("based-on-loop", f'"based_on" goes round in a circle: {circle}', "remove it from one file")
    if len(chain) > limits.BASED_ON_DEPTH:
        message = f'"based_on" goes through more than the limit of {limits.BASED_ON_DEPTH} files'
        raise BadInput("too-large", message, "copy the keys of some of them into one file")


def _own_fields(layout: Layout, parts: list[_PartDraft]) -> list[Value]:
    values = [layout.background] if layout.background else []
    values += [value for part in parts for value in (*part.properties.values(), *part.low_ink.values())]
    fields = [Value(name, value.place) for value in values for name in fields_in(value.text)]
    if rows := [part.properties["rows"] for part in parts if "rows" in part.properties]:
        fields += [one._replace(text=normal_key(one.text)) for value in rows for one in _headings(value)]
        fields = [value for value in fields if value.text not in (*_ROW_FIELDS, "categories")]
    fields += [condition.field for part in parts for group in part.conditions.values() for condition in group]
    fields += [condition.field for case in layout.cases for condition in (*case.only_if, *case.unless)]
    return [value for value in fields if not is_bundled(value.place.file)]


def _join(node: Node, key: str) -> Value:
    """A gradient's list of colours becomes one value, so that it can hold fields as any other does."""
    if isinstance(node, Items):
        return Value(", ".join(value.text for value in VALUES.read(node, key)), node.place)
    return as_value(node, key)


_JOINED = ValueType(_join, VALUES.schema)


def _property(name: str, colours: OwnColours) -> ValueType:
    """Its value stays text. One that holds `$fields` can be checked only when a card is drawn."""
    text = _JOINED if name in ("fill", "rows") else VALUE

    def read(node: Node, key: str) -> Value:
        value: Value = text.read(node, key)
        if is_blank(value):
            return value._replace(text="")
        if not fields_in(value.text):
            PROPERTIES[name].read(value.text, colours)
        return value

    return ValueType(read, text.schema)


def _read_case(node: Node, key: str) -> Case:
    nodes = as_section(node, "a case", "{unless: role, name_size: 20pt}").nodes
    only_if, unless = (CONDITIONS.read(nodes[name], name) if name in nodes else () for name in _CONDITION_KEYS)
    defaults = {name: _join(value, name) for name, value in nodes.items() if name not in _CONDITION_KEYS}
    return Case(only_if, unless, defaults, node.place)


def _read_part(name: Value, node: Node, base: _PartDraft | None, keys: LayoutKeys, problems: Problems) -> _PartDraft:
    """The part laid over the inherited one, `base`. A blank value removes an inherited one."""
    base = base or _PartDraft(name)
    part = replace(base, name=name, low_ink=dict(base.low_ink), conditions=dict(base.conditions))
    own = Problems()
    with own.catching(name.place):
        section = as_section(node, f'the part "{name.text}"', "{text: $name, left: 6mm, ...}")
        values = read_keys(section, keys.part, "a part", own, "property", blanks=True)
        part.properties = _laid_over(base.properties, {key: values[key] for key in values if key in PROPERTIES})
        part.conditions |= {key: CONDITIONS.read(values[key], key) for key in _CONDITION_KEYS if key in values}
        if "like" in values:
            part.like = as_value(values["like"], "like")
        if "low_ink" in values:
            low_ink = as_section(values["low_ink"], '"low_ink"', "{fill: none}")
            part.low_ink |= read_keys(low_ink, keys.properties, "a part", own, "property", blanks=True)
    if part.content and is_bundled(part.content.place.file):
        part.built_in_content = part.content.text
    part.broken |= own.fail()
    problems.extend(own)
    return part


def _follow_new_content(parts: _Parts, defaulted: Container[str]) -> None:
    """Keeps a built-in layout working when the user gives a part new content, or gives its field a default.

    Such a layout makes room for `$text` by testing for that field, and may have a twin part for cards with no picture.
    """
    for name, part in parts.items():
        content, fields = part.content, fields_in(part.built_in_content)
        if not content or not fields or _is_text_moved(part):
            continue
        shown = next((one for one in fields if one in part.tested("only_if")), fields[0])
        is_new = content.text != part.built_in_content
        if is_new or shown in defaulted:
            part.stands_for = shown
        if is_new and name == shown and "text" in part.properties:
            for twin in parts.values():
                is_unchanged = twin.content and twin.content.text == twin.built_in_content == part.built_in_content
                if is_unchanged and twin.tested("unless") & part.tested("only_if"):
                    twin.properties["text"] = content


def _is_text_moved(part: _PartDraft) -> bool:
    starts = [part.properties[key] for key in ("top", "below") if key in part.properties]
    return "text" in part.properties and not all(is_bundled(start.place.file) for start in starts)


def _with_like(part: _PartDraft, parts: _Parts, problems: Problems, seen: tuple[str, ...] = ()) -> _PartDraft:
    """The part laid over the one that it is `like`."""
    if part.like is None or is_blank(part.like):
        return part
    name = normal_key(part.like.text)
    if name not in parts or name in seen:
        fault = f'leads back to "{part.name.text}"' if name in parts else "is not a part of this layout"
        problems.error("bad-part", f'"{shortened(part.like.text)}" {fault}', part.like.place, suggest(name, parts))
        return replace(part, broken=True)
    model = _with_like(parts[name], parts, problems, (*seen, name))
    shared = {key: value for key, value in model.properties.items() if key != "hide"}
    properties = _laid_over(shared, part.properties)
    kinds = properties.keys() & set(KINDS)
    low_ink = {key: value for key, value in model.low_ink.items() if kinds & set(PROPERTIES[key].parts)} | part.low_ink
    conditions, broken = model.conditions | part.conditions, part.broken or model.broken
    return replace(part, properties=properties, low_ink=low_ink, conditions=conditions, broken=broken)


def _finish_parts(drafts: _Parts, problems: Problems) -> dict[str, Part]:
    """The parts to draw: those that are neither wrong nor hidden. A hidden one stays if another is `below` it."""
    below = {name: draft.properties["below"] for name, draft in drafts.items() if "below" in draft.properties}
    anchors = {normal_key(anchor.text) for anchor in below.values()}
    parts: dict[str, Part] = {}
    for index, (name, draft) in enumerate(drafts.items()):
        anchor = normal_key(below[name].text) if name in below else ""
        if anchor and anchor not in parts:
            earlier = list(drafts)[:index]
            if anchor not in earlier:  # an earlier part that is missing has had its own error
                message = f'"{draft.name.text}" is below "{shortened(below[name].text)}", which is not an earlier part'
                hint = suggest(anchor, earlier) if earlier else "use top"
                problems.error("bad-part", message, below[name].place, hint)
        elif part := _finished(draft, name in anchors, problems):
            parts[name] = part
    return parts


def _finished(draft: _PartDraft, is_anchor: bool, problems: Problems) -> Part | None:
    properties = {name: value for name, value in draft.properties.items() if value.text or name == "text"}
    hide = properties.get("hide")
    if draft.broken or (hide and not is_anchor and "$" not in hide.text and parse_yes_no(hide.text)):
        return None
    label, place = f'the part "{draft.name.text}"', draft.name.place
    kinds = [kind for kind in KINDS if kind in properties]
    if len(kinds) != 1:
        message = f"{label} has {' and '.join(kinds) or 'nothing to draw'}"
        hint = "give it just one of text, picture, shape, people, cards and qr"
        problems.error("bad-part", message, place, f"{hint}; to change an inherited part, use that part's name")
        return None

    own = Problems()
    low_ink = {name: value for name, value in draft.low_ink.items() if value.text}
    for name, value in (*properties.items(), *low_ink.items()):
        if kinds[0] not in PROPERTIES[name].parts:
            takes = [other for other, known in PROPERTIES.items() if kinds[0] in known.parts]
            ink = {"shape": "fill", "picture": "tint", "text": "colour"}.get(kinds[0])
            hint = f'use "{ink}"' if ink and name in ("fill", "tint", "colour") else f"it takes {', '.join(takes)}"
            own.error("bad-part", f'"{name}" does nothing to a {kinds[0]} part', value.place, hint)
    if "repeat" in properties and "tile" in properties:
        own.error("bad-part", f"{label} has both repeat and tile", place, "use repeat for a row, or tile for a pattern")
    for placed in (properties, properties | low_ink):
        if "below" in placed and "top" in placed:
            own.error("bad-part", f"{label} has both below and top", place, "remove top; use gap for the space between")
        for start, end, extent in (ACROSS, _down(placed)):
            given = [name for name in (start, end, extent) if name in placed]
            if len(given) != 2:
                message = f"{label} needs exactly two of {start}, {end} and {extent}"
                own.error("bad-part", message, place, f"it has {' and '.join(given) or 'none of them'}")
            elif extent not in placed and placed[start].text.strip().lower() in CENTRED:
                own.error("bad-part", f"{label} is centred, so it needs a {extent}", place, f"give it instead of {end}")
    problems.extend(own)
    if own.fail():
        return None
    only_if, unless = (draft.conditions.get(key, ()) for key in _CONDITION_KEYS)
    return Part(draft.name.text, kinds[0], place, properties, only_if, unless, low_ink, draft.stands_for)


def _laid_over(inherited: dict[str, Value], changes: dict[str, Value]) -> dict[str, Value]:
    result = inherited | changes
    for start, other in (("top", "below"), ("below", "top")):
        if start in changes and other not in changes:
            result.pop(other, None)
    for start, end, extent in (ACROSS, _down(result)):
        # Naming the other edge moves the part and keeps its size; naming a size keeps its first edge.
        spare = [name for name in (end, start, extent) if name not in changes]
        if spare and all(name in result and result[name].text for name in (start, end, extent)):
            del result[spare[0]]
    if any(kind in changes and kind not in inherited for kind in KINDS):
        kinds = {kind for kind in KINDS if kind in changes}
        return {key: value for key, value in result.items() if key in changes or kinds & set(PROPERTIES[key].parts)}
    return result


def _down(properties: Mapping[str, Value]) -> tuple[str, str, str]:
    """`below` stands in for `top`."""
    return ("below", *DOWN[1:]) if "below" in properties and properties["below"].text else DOWN
