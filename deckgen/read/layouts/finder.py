"""Finding layout files, and merging each with the ones it is based on."""

import contextlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deckgen import limits
from deckgen.colours import NO_COLOURS, OwnColours
from deckgen.layout import ACROSS, DOWN, KINDS, Case, Layout, fields_in
from deckgen.problems import BadInput, Place, Problems, Value, shown_path, suggest
from deckgen.read.layouts.parts import LayoutKeys, PartDraft, finish_parts, follow_new_content, read_part, with_like
from deckgen.read.yaml.forms import read_keys
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Section
from deckgen.resources import GAME_TEMPLATES, TEMPLATES, Files, absolute, is_bundled
from deckgen.units import Size, normal_key

_GENERAL = TEMPLATES / "layouts"
_NOT_LAYOUTS = ("game", "starter", "theme", "words")
YAML_ENDINGS = (".yaml", ".yml")


@dataclass
class _Draft:
    parts: dict[str, PartDraft] = field(default_factory=dict)
    background: Value | None = None
    designed_for: Size | None = None
    defaults: dict[str, Value] = field(default_factory=dict)
    cases: tuple[Case, ...] = ()
    turn: int = 0


def builtin_names() -> list[str]:
    paths = (*_GENERAL.glob("*.yaml"), *GAME_TEMPLATES.glob("*/*.yaml"))
    return sorted({path.stem for path in paths}.difference(_NOT_LAYOUTS))


class Layouts:
    """The layouts of one deck, each read once."""

    def __init__(
        self, game_folders: Sequence[Path], files: Files, problems: Problems, colours: OwnColours = NO_COLOURS
    ) -> None:
        self._files, self._problems = files, problems
        self._keys = LayoutKeys(colours)
        # Any deck may name the layouts of any game.
        self._folders = list(dict.fromkeys([*game_folders, _GENERAL, *sorted(GAME_TEMPLATES.iterdir())]))
        self._by_name: dict[tuple[str, Path], Layout] = {}
        self._by_path: dict[Path, Layout] = {}
        self._defaults: dict[tuple[str, Path], Layout] = {}
        self.broken: set[Layout] = set()  # these lost parts, so their fields are not all known
        self.own_fields: dict[Layout, list[Value]] = {}  # the fields that the user's own files ask for

    def named(self, name: Value) -> Layout:
        """The layout that the user named, or an empty one if it cannot be read."""
        key = (name.text, name.place.file)
        if key not in self._by_name:
            try:
                self._by_name[key] = self._load(self._find(name), name.place)
            except BadInput as bad:
                self._problems.extend([bad.at(name.place)])
                self._by_name[key] = Layout(name.text, name.place, ())
                self.broken.add(self._by_name[key])
        return self._by_name[key]

    def built_in(self, name: str) -> Layout:
        path = self._built_in(name)[0]
        return self._load(path, Place(path))

    def default(self, name: str, deck: Path) -> Layout:
        """A default layout. A file of that name beside the deck replaces it, if that file is a layout."""
        if (name, deck) not in self._defaults:
            place = Place(deck, 1)
            path = self._find(Value(name, place))
            if path.parent not in self._folders:
                top = load_yaml(path, self._files, Problems(), place)
                if top is None or (isinstance(top, Section) and not {"cards", "title"} & top.nodes.keys()):
                    message = f'{shown_path(path)} is used in place of the built-in "{name}" layout'
                    self._problems.note("own-layout", message, Place(path, 1), "rename it to use the built-in one")
                else:
                    path = self._built_in(name)[0]
            self._defaults[name, deck] = self._load(path, place)
        return self._defaults[name, deck]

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
        raise BadInput(
            "missing-file", f'there is no layout called "{typed}"', suggest(typed, [*builtin_names(), *beside[:20]])
        )

    def _load(self, path: Path, named_at: Place) -> Layout:
        if path not in self._by_path:
            problems = Problems()
            draft = self._read(path, named_at, (), problems)
            if len(draft.parts) > limits.LAYOUT_PARTS:
                message = f"this layout has {len(draft.parts):,} parts, over the limit of {limits.LAYOUT_PARTS}"
                problems.error("too-large", message, Place(path, 1), "draw the fixed parts as one SVG picture")
                draft.parts.clear()
            if not (draft.parts or draft.background or problems.fail()):
                problems.error("bad-part", "this layout has nothing to draw", Place(path, 1), 'give it some "parts:"')
            defaulted = set(draft.defaults).union(*(case.defaults for case in draft.cases))
            follow_new_content(draft.parts, defaulted)
            drafts = {name: with_like(part, draft.parts, problems) for name, part in draft.parts.items()}
            finished = finish_parts(drafts, problems)
            parts = tuple(finished.values())
            layout = Layout(
                path.stem,
                Place(path, 1),
                parts,
                draft.background,
                draft.designed_for,
                draft.defaults,
                draft.cases,
                draft.turn,
            )
            self._by_path[path] = layout
            self.own_fields[layout] = _own_fields(draft, [drafts[name] for name in finished])
            self._problems.extend(problems)
            if problems.fail():
                self.broken.add(layout)
        return self._by_path[path]

    def _read(self, path: Path, named_at: Place, children: tuple[Path, ...], problems: Problems) -> _Draft:
        top = load_yaml(path, self._files, problems, named_at)
        if top is None:
            return _Draft()
        if not isinstance(top, Section) or "cards" in top.nodes:
            problems.error("wrong-shape", f"{shown_path(path)} is not a layout", named_at, 'a layout has "parts:"')
            return _Draft()
        values = read_keys(top, self._keys.layout, "a layout", problems)
        draft, lost_base = _Draft(), False
        if base := values.get("based_on"):
            try:
                parent = self._find(base)
                check_ancestry(parent, (*children, path))
                draft = self._read(parent, base.place, (*children, path), problems)
            except BadInput as bad:
                problems.extend([bad.at(base.place)])
            lost_base = not draft.parts and problems.fail()
        draft.background = values.get("background", draft.background)
        draft.designed_for = values.get("designed_for", draft.designed_for)
        draft.turn = values.get("turn", draft.turn)
        draft.defaults |= values.get("defaults", {})
        placed = _placed_by_cases(draft)
        parts = values.get("parts") or Section(top.place)
        inherited = [part.name.text for part in draft.parts.values()]
        for name, node in parts.nodes.items():
            is_new = name not in draft.parts
            part = draft.parts[name] = read_part(parts.keys[name], node, draft.parts.get(name), self._keys, problems)
            part.broken |= lost_base
            if is_new and inherited and not part.broken and not (part.like or part.properties.keys() & set(KINDS)):
                message = f'the layout "{base.text if base else ""}" has no part called "{part.name.text}" to change'
                problems.error("bad-part", message, part.name.place, suggest(name, inherited))
                part.broken = True
        # The inherited cases would move other parts round one that now stays where the user put it.
        if not placed <= _placed_by_cases(draft):
            draft.cases = ()
        draft.cases += tuple(values.get("cases", ()))
        return draft


def _placed_by_cases(draft: _Draft) -> set[tuple[str, str]]:
    varying = {name for case in draft.cases for name in case.defaults}
    return {
        (name, key)
        for name, part in draft.parts.items()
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


def _own_fields(draft: _Draft, parts: list[PartDraft]) -> list[Value]:
    values = [draft.background] if draft.background else []
    values += [value for part in parts for value in (*part.properties.values(), *part.low_ink.values())]
    fields = [Value(name, value.place) for value in values for name in fields_in(value.text)]
    fields += [condition.field for part in parts for group in part.conditions.values() for condition in group]
    fields += [condition.field for case in draft.cases for condition in (*case.only_if, *case.unless)]
    return [value for value in fields if not is_bundled(value.place.file)]
