"""`colours`: a deck's own names for colours."""

from deckgen.colours import Colour, colour_key, parse_colour
from deckgen.problems import BadInput, Problems
from deckgen.read.yaml.nodes import Section, as_value

_RESERVED = ("none", "auto")


def read_colours(section: Section, problems: Problems) -> dict[str, Colour]:
    """The deck's own names for colours. One may be defined by an earlier name."""
    colours: dict[str, Colour] = {}
    for name, node in section.nodes.items():
        typed = section.keys[name].text
        try:
            if name in _RESERVED:
                raise BadInput("bad-colour", f'"{typed}" already means something in a layout', "choose another name")
            colours[colour_key(typed)] = parse_colour(as_value(node, typed).text, colours)
        except BadInput as bad:
            problems.extend([bad.at(node.place)])
            if name not in _RESERVED:  # so that each use of the name is not a second error
                colours[colour_key(typed)] = Colour(128, 128, 128)
    return colours
