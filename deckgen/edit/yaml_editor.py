"""Editing a YAML file in place. An edit is returned only once the deck reader has read it back as meant."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from deckgen.edit.saved_text import SavedText, cannot_edit
from deckgen.edit.yaml_spans import Span, read_spans
from deckgen.edit.yaml_spelling import Data
from deckgen.edit.yaml_splices import Splicer
from deckgen.layout import normal_key
from deckgen.problems import BadInput, Problems, Value
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Items, Node

Route = tuple[str | int, ...]  # normalised keys and list positions, from the top of the file


class YamlEditor:
    """Each method returns the file's new bytes."""

    def __init__(self, data: bytes, path: Path, encoding: str | None = None) -> None:
        self._saved, self._path = SavedText(data, path, encoding), path
        self._problems = Problems()
        self.top = parse_yaml(self._saved.text, path, self._problems)
        self._splicer = Splicer(self._saved.text)
        try:
            self._spans = read_spans(self._saved.text)
        except yaml.YAMLError:
            raise cannot_edit(path) from None

    def set(self, route: Route, value: Data) -> bytes:
        """A key that is missing, or only inherited through `<<`, is added."""
        *parents, last = route
        holder = self._span(tuple(parents))
        if old := holder.child(last):
            texts = self._splicer.replace(old, value)
        elif isinstance(last, str) and holder.kind in ("mapping", "alias"):
            texts = self._splicer.add_key(holder, last, value)
        else:
            raise cannot_edit(self._path)

        def change(tree: Any, edited: Any) -> None:
            found = _follow(edited, route)
            # Text under | or > ends with a line break, which is not printed.
            _follow(tree, tuple(parents))[last] = found if found == f"{value}\n" else _normalised(value)

        return self._first_faithful(texts, change, route)

    def insert(self, route: Route, index: int, value: Data) -> bytes:
        def change(tree: Any, edited: Any) -> None:
            _follow(tree, route).insert(index, _normalised(value))

        return self._first_faithful(self._splicer.insert_item(self._list(route), index, value), change, route)

    def remove(self, route: Route, index: int) -> bytes:
        def change(tree: Any, edited: Any) -> None:
            del _follow(tree, route)[index]
            if route and _follow(edited, route) == "" and not _follow(tree, route):  # a key with no items left
                _follow(tree, route[:-1])[route[-1]] = ""

        return self._first_faithful(self._splicer.remove_item(self._list(route), index), change, (*route, index))

    def _span(self, route: Route) -> Span:
        span: Span | None = self._spans
        for step in route:
            span = span and span.child(step)
        if span is None:
            raise cannot_edit(self._path)
        return span

    def _list(self, route: Route) -> Span:
        if (span := self._span(route)).kind != "list":
            raise cannot_edit(self._path)
        return span

    def _first_faithful(self, texts: Iterable[str], change: Callable[[Any, Any], None], route: Route) -> bytes:
        """The first text that reads as the old one with `change` made; if it can be, with no new warning."""
        warned = None
        for text in texts:
            problems = Problems()
            try:
                data = self._saved.encoded(text)
                expected, edited = _plain(self.top), _plain(parse_yaml(text, self._path, problems))
                change(expected, edited)
            except (BadInput, LookupError, TypeError):
                continue
            if edited == expected and not problems.fail():
                if len(problems) <= len(self._problems):
                    return data
                warned = warned or data
        if warned is None:
            raise self._refusal(route)
        return warned

    def _refusal(self, route: Route) -> BadInput:
        span: Span | None = self._spans
        for step in route:
            if (span := span and span.child(step)) and span.anchor:
                message = f'other parts of {self._path.name} copy this one through "&{span.anchor}", so it was left'
                return BadInput("shared-value", message, "change it in a text editor, where you can see what shares it")
        return cannot_edit(self._path)


def _plain(node: Node | None) -> Any:
    """Dictionaries, lists and text, with every alias a copy of its own."""
    if node is None or isinstance(node, Value):
        return node and node.text
    if isinstance(node, Items):
        return [_plain(item) for item in node.nodes]
    return {name: _plain(item) for name, item in node.nodes.items()}


def _normalised(value: Data) -> Any:
    if isinstance(value, Mapping):
        return {normal_key(key): _normalised(item) for key, item in value.items()}
    return value if isinstance(value, str) else [_normalised(item) for item in value]


def _follow(tree: Any, route: Route) -> Any:
    for step in route:
        tree = tree[step]
    return tree
