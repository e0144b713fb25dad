"""Parses a YAML file into nodes that keep their position and spelling.

They are built from the parser's events, because libyaml's own composer overflows the stack on deep nesting.
"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from deckgen.base import limits
from deckgen.base.files import Files, is_bundled
from deckgen.base.problems import BadInput, Place, Problems, Value, shortened
from deckgen.base.units import normal_key
from deckgen.read.encoding import decode, report_guessed_encoding
from deckgen.read.yaml.mistakes import LOADER, explain, intended_text, rejoin_cut_value, tidy_lines, too_deep
from deckgen.read.yaml.nodes import PROSE, Items, Node, Section, as_list, is_blank

# Each corrected mistake costs another parse, so a long file gets fewer.
_MOST_CORRECTIONS = 50
_MOST_CHARACTERS_REPARSED = 1_000_000


def load_yaml(path: Path, files: Files, problems: Problems, named_at: Place) -> Node | None:
    """None when the file cannot be understood. `named_at` is where a missing file is reported."""
    place = named_at
    try:
        data = files.read(path, limits.TEXT_FILE_BYTES)
        place = Place(path, 1)
        decoded = decode(data, "utf-8" if is_bundled(path) else None)
    except BadInput as bad:
        problems.add(bad.at(place))
        return None
    report_guessed_encoding(decoded, path, "save it as UTF-8", problems)
    return parse_yaml(decoded.text, path, problems)


def parse_yaml(text: str, path: Path, problems: Problems) -> Node | None:
    """The nodes are cached and shared between callers, so never change them."""
    top, found = _cached_parser(path)(text)
    problems.extend(found)
    return top


@lru_cache(maxsize=100)
def _cached_parser(path: Path) -> Callable[[str], tuple[Node | None, Problems]]:
    """Remembers each file's latest text, so that an edit or a reload parses only what has changed."""

    @lru_cache(maxsize=1)
    def parse(text: str) -> tuple[Node | None, Problems]:
        problems = Problems()
        return _parse(text, path, problems), problems

    return parse


def _parse(text: str, path: Path, problems: Problems) -> Node | None:
    """A mistake whose meaning is clear is reported and corrected in memory, so that one run finds the rest too."""
    lines = tidy_lines(text, path, problems)
    for _ in range(1 + min(_MOST_CORRECTIONS, _MOST_CHARACTERS_REPARSED // (len(text) + 1))):
        builder = _Builder(lines, path)
        try:
            top = builder.document()
        except BadInput as bad:
            problems.add(bad.at(builder.place))
            return None
        except yaml.MarkedYAMLError as error:
            diagnosis = explain(error, lines, builder.last_text_line)
            place = Place(path, diagnosis.line + 1, diagnosis.column + 1)
            problems.extend(cause.at(place) for cause in diagnosis.causes)
            if diagnosis.corrected is None:
                return None
            lines[diagnosis.line] = diagnosis.corrected
        else:
            problems.extend(builder.problems)
            return top
    return None


class _Anchored(NamedTuple):
    node: Node
    size: int
    height: int


class _Builder:
    def __init__(self, lines: list[str], path: Path) -> None:
        self._lines, self._path = lines, path
        self._parser: Any = LOADER("\n".join(lines))
        self._anchors: dict[str, _Anchored] = {}
        self._unused_anchors: dict[str, tuple[Place, str]] = {}  # each with the key that it is under
        self._size = self._deepest = 0
        self.problems = Problems()
        self.place = Place(path, 1)
        self.last_text_line = 0

    def document(self) -> Node:
        top: Node = Value("", self.place)
        while not isinstance(event := self._parser.get_event(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 0, "")
                if is_blank(top):
                    top = node
                elif not is_blank(node):
                    hint = 'remove the "---" or "..." line above, which ends the first one'
                    self.problems.error("bad-yaml", "a second YAML document starts here", node.place, hint)
        for name, (place, key) in self._unused_anchors.items():
            message = f'YAML takes "&{name}" for a label, so it will not be printed'
            hint = 'put "quotes" round text that starts with &'
            self.problems.warning("yaml-slip", message, place, hint, misprint=f"&{name}" if key in PROSE else None)
        return top

    def _node(self, event: Any, depth: int, key: str) -> Node:
        place = self.place = self._place_of(event)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", place, depth)
        size_before, deepest_before, self._deepest = self._size, self._deepest, depth
        self._grow(1, depth)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            message = f'YAML takes "{shortened(event.tag)}" for an instruction, not for text'
            self.problems.error("yaml-slip", message, place, 'put "quotes" round text that starts with !')
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            self.last_text_line = (place.line or 1) - 1
            node = Value(intended_text(event, key, self._lines, place, self.problems), place)
            if event.anchor and node.text:
                self._unused_anchors[event.anchor] = place, key
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Items(place)
            while not isinstance(item := self._parser.get_event(), yaml.SequenceEndEvent):
                node.nodes.append(self._node(item, depth + 1, key))
                if len(node.nodes) > limits.CARDS:
                    message = f"this list has more entries than the limit of {limits.CARDS:,} cards"
                    raise BadInput("too-large", message, "split it into several decks")
        else:
            node = self._section(place, depth, event.flow_style)
            if event.anchor and not node.nodes:
                self._unused_anchors[event.anchor] = place, key
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(node, self._size - size_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _place_of(self, event: Any) -> Place:
        return Place(self._path, event.start_mark.line + 1, event.start_mark.column + 1)

    def _alias(self, name: str, place: Place, depth: int) -> Node:
        if name not in self._anchors:
            message = f'YAML takes "*{name}" for a reference to "&{name}", and there is none above'
            self.problems.error("yaml-slip", message, place, 'put "quotes" round text that starts with *')
            return Value(f"*{name}", place)
        self._unused_anchors.pop(name, None)
        node, size, height = self._anchors[name]
        self._grow(size, depth + height)
        return node

    def _grow(self, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > limits.YAML_DEPTH:
            raise too_deep()
        if self._size > limits.YAML_NODES:
            message = f"this file is over the limit of {limits.YAML_NODES:,} values"
            if self._anchors:
                raise BadInput("too-large", f"with its *aliases filled in, {message}", "use fewer aliases")
            raise BadInput("too-large", message, "split it into several decks, or move the cards to a spreadsheet")

    def _section(self, place: Place, depth: int, in_braces: bool) -> Section:
        section, inherited = Section(place), []
        while not isinstance(event := self._parser.get_event(), yaml.MappingEndEvent):
            if isinstance(event, yaml.ScalarEvent) and not event.anchor:
                self._size += 1
                key: Node = Value(event.value, self._place_of(event))
            else:
                key = self._node(event, depth + 1, "")
            typed = key.text if isinstance(key, Value) else ""
            name = normal_key(typed)
            node = self._node(self._parser.get_event(), depth + 1, name)
            if not isinstance(key, Value):
                hint = 'put "quotes" round text that starts with { or ['
                self.problems.error("yaml-slip", "YAML takes these brackets for the name of a key", key.place, hint)
            elif typed == "<<":
                inherited += as_list(node)
            elif in_braces and is_blank(node) and rejoin_cut_value(section, event, key, self._lines, self.problems):
                continue
            elif name in section.nodes:
                self._report_duplicate(key, section.keys[name], depth)
            else:
                if typed.startswith(("-", "–", "—", "•")):
                    message = f'"{shortened(typed)}" does not start a new entry of a list'
                    hint = f'an entry starts with a plain hyphen and a space: "- {shortened(typed[1:])}:"'
                    self.problems.error("yaml-slip", message, key.place, hint)
                section.put(name, key, node)
                if len(section.nodes) > limits.YAML_KEYS:
                    message = f"there are more keys here than the limit of {limits.YAML_KEYS:,}"
                    raise BadInput("too-large", message, 'list cards under "cards:", each starting with "- "')
        for base in inherited:
            if not isinstance(base, Section):
                self.problems.error("wrong-shape", '"<<" needs keys to copy', base.place, 'write it like "<<: *name"')
                continue
            for name, node in base.nodes.items():
                if name not in section.nodes:
                    section.put(name, base.keys[name], node)
        return section

    def _report_duplicate(self, key: Value, first: Value, depth: int) -> None:
        message = f'"{shortened(key.text)}" is given twice: here, and on line {first.place.line}'
        hint = 'keep one; or, if a new card starts here, put "- " before its first line' if depth else "keep one"
        self.problems.error("duplicate-key", message, key.place, hint)
