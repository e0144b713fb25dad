"""YAML text to nodes that keep their place and their spelling.

Built from the parser's events, because libyaml's own composer overflows the stack on deep nesting.
"""

from pathlib import Path
from typing import Any

import yaml

from deckgen import limits
from deckgen.layout import normal_key
from deckgen.problems import BadInput, Place, Problems, Value
from deckgen.read.nodes import Items, Node, Section
from deckgen.resources import Files

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def load_yaml(path: Path, files: Files, problems: Problems, named_at: Place) -> Node | None:
    try:
        parser: Any = _LOADER(files.read(path, limits.TEXT_FILE_BYTES).decode("utf-8-sig"))

        def build(event: Any) -> Node:
            place = Place(path, event.start_mark.line + 1, event.start_mark.column + 1)
            if isinstance(event, yaml.ScalarEvent):
                return Value(event.value, place)
            if isinstance(event, yaml.SequenceStartEvent):
                items = Items(place)
                while not isinstance(event := parser.get_event(), yaml.SequenceEndEvent):
                    items.nodes.append(build(event))
                return items
            section = Section(place)
            while not isinstance(event := parser.get_event(), yaml.MappingEndEvent):
                key = build(event)
                assert isinstance(key, Value)
                section.put(normal_key(key.text), key, build(parser.get_event()))
            return section

        parser.get_event(), parser.get_event()
        return build(parser.get_event())
    except BadInput as bad:
        problems.extend([bad.at(named_at)])
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problems.error("bad-yaml", str(error.problem), Place(path, line), "check the quotes and the indent")
    return None
