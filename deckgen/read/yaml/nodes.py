"""What a YAML file holds: text, lists and sections, each with its place."""

from collections.abc import Container
from dataclasses import dataclass, field

from deckgen.base.problems import BadInput, Place, Value, YamlPath, shortened


@dataclass(slots=True, eq=False)
class Items:
    """A YAML list."""

    place: Place
    nodes: list["Node"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Section:
    """A YAML mapping, under normalised keys."""

    place: Place
    nodes: dict[str, "Node"] = field(default_factory=dict)
    keys: dict[str, Value] = field(default_factory=dict)  # each as it was typed

    def put(self, name: str, key: Value, node: "Node") -> None:
        self.keys[name], self.nodes[name] = key, node

    def only(self, names: Container[str]) -> "Section":
        return Section(self.place, {name: node for name, node in self.nodes.items() if name in names}, self.keys)


Node = Value | Items | Section
PROSE = ("name", "title", "subtitle", "role", "text", "power", "dedication", "blurb")  # keys whose text is printed


def is_blank(node: Node | None) -> bool:
    return node is None or (isinstance(node, Value) and not node.text.strip())


def as_value(node: Node, key: str) -> Value:
    if isinstance(node, Value):
        return node
    if isinstance(node, Items):
        hint = 'give one value; text that starts with [ or - needs "quotes" round it'
        raise BadInput("wrong-shape", f'"{key}" holds a list, where one value is needed', hint)
    hint = 'text that starts with { or holds a colon needs "quotes" round it; otherwise check the indent below it'
    # `{coin}` and a sentence under `text:` are text that YAML mistook. `{wood: 2}` was meant as keys.
    if key.lower() not in PROSE and node.nodes and not any(map(is_blank, node.nodes.values())):
        hint = "give it one value; if these are meant as keys beside it, line them up with it, outside any braces"
    raise BadInput("wrong-shape", f'"{key}" holds keys of its own, where one value is needed', hint)


def as_section(node: Node, what: str, example: str) -> Section:
    if isinstance(node, Section):
        return node
    if is_blank(node):
        return Section(node.place)
    found = f'the text "{shortened(node.text)}"' if isinstance(node, Value) else "a list"
    hint = f"write it like {example}, with a space after each colon"
    if isinstance(node, Items):
        hint = f"remove the dashes, and write it like {example}"
    raise BadInput("wrong-shape", f"{what} is {found}, where keys and values are needed", hint)


def items_of(node: Node) -> list[Node]:
    """Anything but a list is a list of one."""
    return node.nodes if isinstance(node, Items) else [node]


def as_list(node: Node) -> list[Node]:
    """The items that are not blank."""
    return [item for item in items_of(node) if not is_blank(item)]


def list_paths(node: Node, path: YamlPath) -> list[YamlPath]:
    """The path of each entry that `as_list` gives, where `path` leads to `node`."""
    if not isinstance(node, Items):
        return [] if is_blank(node) else [path]
    return [(*path, index) for index, item in enumerate(node.nodes) if not is_blank(item)]


def merged(base: Section, over: Section) -> Section:
    """`over` laid on `base`: sections merge, lists and values replace."""
    result = Section(over.place, dict(base.nodes), dict(base.keys))
    for name, node in over.nodes.items():
        under = base.nodes.get(name)
        both = merged(under, node) if isinstance(under, Section) and isinstance(node, Section) else node
        result.put(name, over.keys[name], both)
    return result
