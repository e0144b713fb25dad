"""Changing the players and the wrinkles. These go into the deck that was opened, even where it inherits them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from deckgen.edit.change import Change, Draft
from deckgen.edit.saved_text import cannot_edit
from deckgen.edit.yaml_editor import YamlData, YamlEditor
from deckgen.games import GAMES, WrinkleSpec
from deckgen.layout import normal_key
from deckgen.model import Deck, OptionValue
from deckgen.problems import BadInput, Value
from deckgen.read.keys import parse_players
from deckgen.read.yaml.nodes import Items, Node, Section

Chosen = dict[str, Mapping[str, OptionValue]]  # the wrinkles that are on, with all their options


def set_players(draft: Draft, typed: str) -> Change:
    players, path = parse_players(typed), draft.deck.path
    text = f"{players[0]}-{players[-1]}" if len(players) > 1 else str(players[0])
    before = draft.editable(path)
    change = Change.of(path, before, YamlEditor(before, path).set(("players",), text), "the change of players")
    if draft.deck_after(change).rules.players != players:
        raise cannot_edit(path)
    return change


def switch_wrinkle(draft: Draft, name: str, on: bool, options: Mapping[str, OptionValue] | None = None) -> Change:
    """Without `options`, it comes on with its defaults."""
    spec, wanted = _spec(draft.deck, name), _chosen(draft.deck)
    if on:
        wanted[name] = options or wanted.get(name, spec.defaults)
    else:
        wanted.pop(name, None)
    return _set_wrinkles(draft, spec, wanted, f"switching {spec.title} {'on' if on else 'off'}")


def set_option(
    draft: Draft, name: str, option: str, value: Any, others: Mapping[str, OptionValue] | None = None
) -> Change:
    """`value` is as JSON gave it. The deck reader validates it, when the edit is read back.

    A wrinkle that is off comes on, with the `others` or else its defaults.
    """
    spec, wanted = _spec(draft.deck, name), _chosen(draft.deck)
    parts = []
    if isinstance(value, list):
        parts, value = value, tuple(value)
    elif isinstance(value, dict):
        parts = [*value, *value.values()]
    is_right_shape = option in spec.defaults and type(value) is type(spec.defaults[option])
    if not is_right_shape or not all(isinstance(part, str) for part in parts):
        raise BadInput("bad-request", f'that is not a choice for "{option}"', "reload this page")
    wanted[name] = {**wanted.get(name, others or spec.defaults), option: value}
    return _set_wrinkles(draft, spec, wanted, f"the change to {spec.title}", option)


def _set_wrinkles(draft: Draft, spec: WrinkleSpec, wanted: Chosen, label: str, option: str = "") -> Change:
    path = draft.deck.path
    before = draft.editable(path)
    if wanted == _chosen(draft.deck):
        return Change.of(path, before, before, label)
    editor = YamlEditor(before, path)
    with suppress(BadInput):
        change = Change.of(path, before, _edit_entry(editor, spec, wanted, option) or before, label)
        if _chosen(draft.deck_after(change)) == wanted:
            return change
    # The list is inherited, or written in some way that has no entry to edit.
    entries = [_entry(_spec(draft.deck, name), options) for name, options in wanted.items()]
    change = Change.of(path, before, editor.set(("wrinkles",), entries), label)
    if _chosen(draft.deck_after(change)) != wanted:
        raise cannot_edit(path)
    return change


def _edit_entry(editor: YamlEditor, spec: WrinkleSpec, wanted: Chosen, option: str) -> bytes | None:
    listed = editor.top.nodes.get("wrinkles") if isinstance(editor.top, Section) else None
    key, options = normal_key(spec.name), wanted.get(spec.name)
    if isinstance(listed, Section):
        if options and option and isinstance(listed.nodes.get(key), Section):
            return editor.set(("wrinkles", key, option), _data(options[option]))
        return editor.set(("wrinkles", key), "no" if options is None else _non_default(spec, options) or "yes")
    if not isinstance(listed, Items):
        return None
    at = next((index for index, node in enumerate(listed.nodes) if _names(node) == [key]), None)
    if options is None:
        return None if at is None else editor.remove(("wrinkles",), at)
    if at is None:
        return editor.insert(("wrinkles",), len(listed.nodes), _entry(spec, options))
    if option and isinstance(entry := listed.nodes[at], Section) and isinstance(entry.nodes[key], Section):
        return editor.set(("wrinkles", at, key, option), _data(options[option]))
    return editor.set(("wrinkles", at), _entry(spec, options))


def _spec(deck: Deck, name: str) -> WrinkleSpec:
    if deck.game is None or name not in GAMES[deck.game].wrinkles:
        raise BadInput("unknown-wrinkle", f'this deck has no wrinkle called "{name}"', "reload this page")
    return GAMES[deck.game].wrinkles[name]


def _chosen(deck: Deck) -> Chosen:
    return {name: wrinkle.options for name, wrinkle in deck.rules.wrinkles.items()}


def _names(node: Node) -> list[str]:
    if isinstance(node, Value):
        return [normal_key(node.text)]
    return list(node.nodes) if isinstance(node, Section) else []


def _entry(spec: WrinkleSpec, options: Mapping[str, OptionValue]) -> YamlData:
    non_default = _non_default(spec, options)
    return {spec.name: non_default} if non_default else spec.name


def _non_default(spec: WrinkleSpec, options: Mapping[str, OptionValue]) -> dict[str, YamlData]:
    return {name: _data(value) for name, value in options.items() if value != spec.defaults[name]}


def _data(value: OptionValue) -> YamlData:
    return str(value) if isinstance(value, int) else value
