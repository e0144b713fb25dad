"""The deck's tokens."""

from pathlib import Path

from deckgen import limits
from deckgen.model import Token
from deckgen.problems import BadInput, Problems
from deckgen.read.deck.field_use import warn_of_unused
from deckgen.read.entries import read_fields
from deckgen.read.keys import TOKEN_KEYS
from deckgen.read.layouts.finder import Layouts
from deckgen.read.yaml.forms import read_keys
from deckgen.read.yaml.nodes import Node, as_section

_USUAL_DIAMETER = 19.0
_SETTINGS = ("count", "size", "layout")


def read_tokens(nodes: list[Node], deck: Path, layouts: Layouts, problems: Problems) -> tuple[Token, ...]:
    tokens, total = [], 0
    for node in nodes:
        try:
            section = as_section(node, "this token", "- {value: 1, colour: white, count: 50}")
        except BadInput as bad:
            problems.extend([bad.at(node.place)])
            continue
        settings = read_keys(section.only(_SETTINGS), TOKEN_KEYS, "a token", problems)
        values = {name: value for name, value in read_fields(section, problems, _SETTINGS).items() if value.text}
        layout = layouts.named(settings["layout"]) if "layout" in settings else layouts.default("token", deck)
        if layout not in layouts.broken:
            warn_of_unused(section.keys.items(), {*layout.fields, *TOKEN_KEYS, "name"}, "token", problems)
        count = settings.get("count", 1)
        total += count
        if total > limits.TOKENS:
            message = f"with this token the deck passes the limit of {limits.TOKENS:,} tokens"
            problems.error("too-large", message, section.place, "check the counts")
            break
        tokens.append(Token(count, settings.get("size", _USUAL_DIAMETER), values, section.place, layout))
    return tuple(tokens)
