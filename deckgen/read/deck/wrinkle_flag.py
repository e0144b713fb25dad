"""`--wrinkle NAME:key=value,...` as the nodes that the same wrinkle would have in a deck file."""

import re

from deckgen.layout import normal_key
from deckgen.problems import OptionError, Place, Value
from deckgen.read.yaml.nodes import Items, Node, Section

# A comma starts a new option only outside brackets and before `key=`.
_NEXT_OPTION = re.compile(r",(?![^\[{]*[\]}])(?=[^,=]*=)")
_PAIR = re.compile(r"([^:=]+)[:=](.*)", re.DOTALL)


def parse_wrinkle_flag(flag: str, place: Place) -> Node:
    name, _, rest = flag.partition(":")
    options = _section(_NEXT_OPTION.split(rest) if rest.strip() else [], flag, place)
    for key, node in options.nodes.items():
        assert isinstance(node, Value)
        words = [word.strip() for word in re.split(r"[+,]", node.text.strip("[]{}")) if word.strip()]
        if any(_PAIR.match(word) for word in words) or node.text.startswith("{"):
            options.nodes[key] = _section(words, flag, place)
        elif len(words) == 1:
            options.nodes[key] = Value(words[0], place)
        else:
            options.nodes[key] = Items(place, [Value(word, place) for word in words])
    return Section(place, {normal_key(name): options}, {normal_key(name): Value(name.strip(), place)})


def _section(pairs: list[str], flag: str, place: Place) -> Section:
    section = Section(place)
    for pair in pairs:
        match = _PAIR.fullmatch(pair)
        if not match or not match[2].strip():
            example = "special-cards:deal=random,per_player=2"
            raise OptionError(f'--wrinkle {flag}: "{pair}" needs a name and a value, as in {example}')
        if normal_key(match[1]) in section.nodes:
            raise OptionError(f'--wrinkle {flag}: "{match[1].strip()}" is given twice')
        section.put(normal_key(match[1]), Value(match[1].strip(), place), Value(match[2].strip(), place))
    return section
