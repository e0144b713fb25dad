"""Reads a deck's players, wrinkles and game settings, from its file and from the command line."""

import re
from collections.abc import Mapping
from typing import Any

from deckgen.base.problems import BadInput, OptionError, Place, Problems, Value, shortened, suggest
from deckgen.base.units import normal_key, parse_choice
from deckgen.games import GAMES, Game, Option, WrinkleSpec
from deckgen.model.deck import OptionValue, Rules, Wrinkle
from deckgen.model.settings import Overrides
from deckgen.read import value_types as types
from deckgen.read.keys import GAME_KEYS, parse_players, setting_keys
from deckgen.read.value_types import YES_NO, Key, Schema, ValueType, read_keys, table_schema
from deckgen.read.yaml.nodes import Items, Node, Section, as_list, as_section, as_value, is_blank

_YES_NO_SYNONYMS = {"true": "yes", "on": "yes", "false": "no", "off": "no"}

# A comma starts a new option only outside brackets and before `key=`.
_NEXT_OPTION = re.compile(r",(?![^\[{]*[\]}])(?=[^,=]*=)")
_PAIR = re.compile(r"([^:=]+)[:=](.*)", re.DOTALL)


def read_rules(
    values: Mapping[str, Any], top: Section, game: Game | None, overrides: Overrides, problems: Problems
) -> Rules:
    """`values` are the keys of `top`, as read."""
    options = game.default_options if game else {}
    own = setting_keys(game) if game else {}
    for name in GAME_KEYS:
        if name not in own and not is_blank(top.nodes.get(name)):
            owner = next(other for other in GAMES.values() if name in setting_keys(other))
            problems.add(_other_game(f'"{top.keys[name].text}" is a rule', owner, game).at(top.keys[name].place))
    for name, value in read_keys(top.only(own), own, "a deck", problems).items():
        if game and isinstance(value, Section):
            inner = read_keys(value, setting_keys(game, name), f'"{name}"', problems)
            options |= {f"{name}_{key}": setting for key, setting in inner.items()}
        else:
            options[name] = value

    players = values.get("players", game.players if game else range(0))
    if overrides.players is not None:
        try:
            players = parse_players(overrides.players)
        except BadInput as bad:
            raise OptionError(f"--players: {bad.message}; {bad.hint}") from None

    wrinkles = _read_wrinkles(values.get("wrinkles", []), game, problems)
    if overrides.wrinkles is not None:
        wrinkles = _flag_wrinkles(overrides.wrinkles, game, Place(top.place.file, 1))
    return Rules(players, wrinkles, options)


def _other_game(subject: str, owner: Game, game: Game | None) -> BadInput:
    this = f"this is a {game.title} deck" if game else "this deck has no game"
    return BadInput("wrong-game", f"{subject} of {owner.title}, but {this}", f'remove it, or set "game: {owner.name}"')


def _flag_wrinkles(flags: tuple[str, ...], game: Game | None, place: Place) -> dict[str, Wrinkle]:
    if len(flags) > 1 and any(normal_key(flag) == "none" for flag in flags):
        raise OptionError("--wrinkle none means no wrinkles, so it cannot go with others")
    problems = Problems()
    wrinkles = _read_wrinkles([_parse_wrinkle_flag(flag, place) for flag in flags], game, problems)
    if problems.fail():
        raise OptionError("\n".join(f"--wrinkle: {problem.message}; {problem.hint}" for problem in problems))
    return wrinkles


def _read_wrinkles(entries: list[Node], game: Game | None, problems: Problems) -> dict[str, Wrinkle]:
    listed: list[tuple[Value, Node | None]] = []
    for entry in entries:
        if isinstance(entry, Section):
            listed += [(entry.keys[name], node) for name, node in entry.nodes.items()]
        elif isinstance(entry, Value):
            listed += [(entry._replace(text=word.strip()), None) for word in entry.text.split(",") if word.strip()]
        else:
            hint = "write each on a line of its own, after a dash"
            problems.error("wrong-shape", "a wrinkle cannot be a list", entry.place, hint)
    if len(listed) == 1 and normal_key(listed[0][0].text) == "none":
        return {}

    wrinkles: dict[str, Wrinkle] = {}
    for name, options in listed:
        with problems.catching(name.place):
            spec = _find_wrinkle(name.text, game)
            typed = options.text.lower() if isinstance(options, Value) else ""
            switch = _YES_NO_SYNONYMS.get(typed, typed)
            if spec.name in wrinkles:
                raise BadInput("duplicate-key", f'the wrinkle "{spec.name}" is listed twice', "keep one of them")
            if switch == "no":
                continue
            given = None if switch == "yes" else options
            wrinkles[spec.name] = Wrinkle(spec.name, _read_options(spec, given, problems), name.place)
    return wrinkles


def _find_wrinkle(text: str, game: Game | None) -> WrinkleSpec:
    key = normal_key(text)
    for owner in ([game] if game else []) + list(GAMES.values()):
        for spec in owner.wrinkles.values():
            if normal_key(spec.name) == key:
                if owner is not game:
                    raise _other_game(f'"{spec.name}" is a wrinkle', owner, game)
                return spec

    specs = game.wrinkles.values() if game else ()
    if holder := next((spec for spec in specs if key in spec.defaults), None):
        hint = f'it is an option of "{holder.name}": write "- {holder.name}: {{{key}: ...}}"'
    elif ":" in text and game and game.wrinkles:
        hint = f"write it with no quotes round it, and a space after each colon: - {shortened(text, 80)}"
    elif game and game.wrinkles:
        hint = suggest(text, game.wrinkles)
    else:
        hint = f"{game.title if game else 'a deck with no game'} has no wrinkles: remove it"
    raise BadInput("unknown-wrinkle", f'there is no wrinkle called "{shortened(text)}"', hint)


def _read_options(spec: WrinkleSpec, node: Node | None, problems: Problems) -> dict[str, OptionValue]:
    values, options = spec.defaults, {normal_key(option.name): option for option in spec.options}
    if node is None or is_blank(node):
        return values
    if not options and not (isinstance(node, Section) and not node.nodes):
        raise BadInput("unknown-key", f'the wrinkle "{spec.name}" has no options', f'write just "{spec.name}"')
    given = as_section(node, f'what follows "{spec.name}"', f"{spec.name}: {{{next(iter(options), '')}: ...}}")
    table = {normal_key(name): key for name, key in _option_keys(spec).items()}
    found = read_keys(given, table, f'the wrinkle "{spec.name}"', problems, "option")
    return values | {options[name].name: value for name, value in found.items()}


def wrinkles_schema() -> Schema:
    specs = [spec for game in GAMES.values() for spec in game.wrinkles.values()]
    names = [{"const": spec.name, "description": spec.about} for spec in specs]
    with_options = {
        spec.name: Key(types.unread({"anyOf": [table_schema(_option_keys(spec)), YES_NO.schema]}), spec.about)
        for spec in specs
    }
    return {"type": ["array", "null"], "items": {"anyOf": [*names, table_schema(with_options)]}}


def _option_keys(spec: WrinkleSpec) -> dict[str, Key]:
    return {option.name: Key(_option_type(option), option.about) for option in spec.options}


def _option_type(option: Option) -> ValueType:
    first = next(iter(option.choices), "")

    def read_choice(node: Node, key: str) -> str:
        text = as_value(node, key).text
        try:
            return parse_choice(_YES_NO_SYNONYMS.get(text.lower(), text), option.choices)
        except BadInput as bad:
            raise BadInput(bad.code, f'"{shortened(text)}" is not a choice for "{key}"', bad.hint) from None

    def read_colours(node: Node, key: str) -> dict[str, str]:
        actions = as_section(node, f'"{key}"', f"{{green: {first}}}")
        return {actions.keys[name].text.strip().lower(): read_choice(item, key) for name, item in actions.nodes.items()}

    def read_list(node: Node, key: str) -> tuple[str, ...]:
        items = as_list(node)
        if isinstance(node, Value):
            items = [node._replace(text=word) for word in node.text.split(",")]
        if not items:
            raise BadInput("bad-choice", f'"{key}" needs at least one choice', f"write it like [{first}]")
        return tuple(dict.fromkeys(read_choice(item, key) for item in items))

    one = YES_NO.schema if set(option.choices) == {"yes", "no"} else {"enum": list(option.choices)}
    return {
        "number": types.whole_number(1, 100),
        "choice": ValueType(read_choice, one),
        "colours": ValueType(read_colours, {"type": "object", "additionalProperties": one}),
        "list": ValueType(read_list, {"anyOf": [{"type": "array", "items": one, "minItems": 1}, one]}),
    }[option.shape]


def _parse_wrinkle_flag(flag: str, place: Place) -> Node:
    """`--wrinkle NAME:key=value,...` as the nodes that the same wrinkle would have in a deck file."""
    name, _, rest = flag.partition(":")
    options = _flag_options(_NEXT_OPTION.split(rest) if rest.strip() else [], flag, place)
    for key, node in options.nodes.items():
        assert isinstance(node, Value)
        words = [word.strip() for word in re.split(r"[+,]", node.text.strip("[]{}")) if word.strip()]
        if any(_PAIR.match(word) for word in words) or node.text.startswith("{"):
            options.nodes[key] = _flag_options(words, flag, place)
        elif len(words) == 1:
            options.nodes[key] = Value(words[0], place)
        else:
            options.nodes[key] = Items(place, [Value(word, place) for word in words])
    return Section(place, {normal_key(name): options}, {normal_key(name): Value(name.strip(), place)})


def _flag_options(pairs: list[str], flag: str, place: Place) -> Section:
    section = Section(place)
    for pair in pairs:
        match = _PAIR.fullmatch(pair)
        if not match or not match[2].strip():
            example = "wrinkle:option=value,other=2"
            raise OptionError(f'--wrinkle {flag}: "{pair}" needs a name and a value, as in {example}')
        if normal_key(match[1]) in section.nodes:
            raise OptionError(f'--wrinkle {flag}: "{match[1].strip()}" is given twice')
        section.put(normal_key(match[1]), Value(match[1].strip(), place), Value(match[2].strip(), place))
    return section
