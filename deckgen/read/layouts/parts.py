"""One part of a layout: its properties checked, and laid over the part it inherits."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from deckgen.colours import OwnColours
from deckgen.conditions import Condition
from deckgen.layout import ACROSS, CENTRED, DOWN, FIELD, KINDS, PROPERTIES, Part, normal_key, parse_yes_no
from deckgen.problems import BadInput, Problems, Value, shortened, suggest
from deckgen.read.conditions import read_conditions
from deckgen.read.yaml.forms import VALUES
from deckgen.read.yaml.nodes import Items, Node, Section, as_section, as_value, is_blank

_SWITCHES = ("only_if", "unless")


@dataclass
class PartDraft:
    """A part that a layout based on its own may still change."""

    name: Value
    properties: dict[str, Value] = field(default_factory=dict)
    low_ink: dict[str, Value] = field(default_factory=dict)
    switches: dict[str, tuple[Condition, ...]] = field(default_factory=dict)
    broken: bool = False
    like: Value | None = None


def read_part(name: Value, node: Node, base: PartDraft | None, colours: OwnColours, problems: Problems) -> PartDraft:
    base = base or PartDraft(name)
    part = PartDraft(name, dict(base.properties), dict(base.low_ink), dict(base.switches), base.broken, base.like)
    own = Problems()
    try:
        section = as_section(node, f'the part "{name.text}"', "{text: $name, left: 6mm, ...}")
        changes = _read_properties(section, (*_SWITCHES, "low_ink", "like"), colours, own)
        part.properties = _laid_over(part.properties, changes)
        for switch in _SWITCHES:
            if switch in section.nodes:
                part.switches[switch] = read_conditions(section.nodes[switch], switch)
        if "like" in section.nodes:
            part.like = as_value(section.nodes["like"], "like")
        if "low_ink" in section.nodes:
            low_ink = as_section(section.nodes["low_ink"], '"low_ink"', "{fill: none}")
            part.low_ink |= _read_properties(low_ink, (), colours, own)
    except BadInput as bad:
        own.extend([bad.at(name.place)])
    part.broken |= own.fail()
    problems.extend(own)
    return part


def read_fill(node: Node, key: str) -> Value:
    """A gradient's list of colours becomes one value, so that it can hold fields as any other does."""
    if isinstance(node, Items):
        return Value(", ".join(value.text for value in VALUES.read(node, key)), node.place)
    return as_value(node, key)


def with_model(
    part: PartDraft, parts: Mapping[str, PartDraft], problems: Problems, seen: tuple[str, ...] = ()
) -> PartDraft:
    """The part laid over the one that it is `like`."""
    if part.like is None or not (name := normal_key(part.like.text)):
        return part
    if name not in parts or name in seen:
        fault = f'leads back to "{part.name.text}"' if name in parts else "is not a part of this layout"
        problems.error("bad-part", f'"{shortened(part.like.text)}" {fault}', part.like.place, suggest(name, parts))
        return replace(part, broken=True)
    model = with_model(parts[name], parts, problems, (*seen, name))
    shared = {key: value for key, value in model.properties.items() if key != "hide"}
    properties = _laid_over(shared, part.properties)
    kinds = properties.keys() & set(KINDS)
    low_ink = {key: value for key, value in model.low_ink.items() if kinds & set(PROPERTIES[key].parts)} | part.low_ink
    return PartDraft(part.name, properties, low_ink, model.switches | part.switches, part.broken or model.broken)


def finish_parts(drafts: Mapping[str, PartDraft], problems: Problems) -> dict[str, Part]:
    """The parts to draw: those that are neither wrong nor hidden. A hidden one stays if another is `below` it."""
    below = {name: draft.properties["below"] for name, draft in drafts.items() if "below" in draft.properties}
    anchors = {normal_key(anchor.text) for anchor in below.values()}
    parts: dict[str, Part] = {}
    for index, (name, draft) in enumerate(drafts.items()):
        if name in below and (anchor := normal_key(below[name].text)) and anchor not in parts:
            if anchor not in (earlier := list(drafts)[:index]):
                message = f'"{draft.name.text}" is below "{shortened(below[name].text)}", which is not an earlier part'
                problems.error(
                    "bad-part", message, below[name].place, suggest(anchor, earlier) if earlier else "use top"
                )
        elif part := _finished(draft, name in anchors, problems):
            parts[name] = part
    return parts


def _finished(draft: PartDraft, is_anchor: bool, problems: Problems) -> Part | None:
    properties = {name: value for name, value in draft.properties.items() if value.text or name == "text"}
    hide = properties.get("hide")
    if draft.broken or (hide and not is_anchor and "$" not in hide.text and parse_yes_no(hide.text)):
        return None
    label, place = f'the part "{draft.name.text}"', draft.name.place
    kinds = [kind for kind in KINDS if kind in properties]
    if len(kinds) != 1:
        message = f"{label} has {' and '.join(kinds) or 'nothing to draw'}"
        hint = (
            "give it just one of text, picture, shape, cards and qr; to change an inherited part, use that part's name"
        )
        problems.error("bad-part", message, place, hint)
        return None

    own = Problems()
    low_ink = {name: value for name, value in draft.low_ink.items() if value.text}
    for name, value in (*properties.items(), *low_ink.items()):
        if kinds[0] not in PROPERTIES[name].parts:
            takes = [other for other, known in PROPERTIES.items() if kinds[0] in known.parts]
            ink = {"shape": "fill", "picture": "tint", "text": "colour"}.get(kinds[0])
            hint = f'use "{ink}"' if ink and name in ("fill", "tint", "colour") else f"it takes {', '.join(takes)}"
            own.error("bad-part", f'"{name}" does nothing to a {kinds[0]} part', value.place, hint)
    if "repeat" in properties and "tile" in properties:
        own.error("bad-part", f"{label} has both repeat and tile", place, "use repeat for a row, or tile for a pattern")
    for placed in (properties, properties | low_ink):
        if "below" in placed and "top" in placed:
            own.error("bad-part", f"{label} has both below and top", place, "remove top; use gap for the space between")
        for start, end, extent in (ACROSS, _down(placed)):
            given = [name for name in (start, end, extent) if name in placed]
            if len(given) != 2:
                message = f"{label} needs exactly two of {start}, {end} and {extent}"
                own.error("bad-part", message, place, f"it has {' and '.join(given) or 'none of them'}")
            elif _is_centred(placed.get(start)) and extent not in placed:
                own.error("bad-part", f"{label} is centred, so it needs a {extent}", place, f"give it instead of {end}")
    problems.extend(own)
    if own.fail():
        return None
    only_if, unless = (draft.switches.get(switch, ()) for switch in _SWITCHES)
    return Part(draft.name.text, kinds[0], place, properties, only_if, unless, low_ink)


def _read_properties(
    section: Section, also: tuple[str, ...], colours: OwnColours, problems: Problems
) -> dict[str, Value]:
    """An empty value is kept, since it takes away an inherited one."""
    found = {}
    for name, node in section.nodes.items():
        key = section.keys[name]
        if name in PROPERTIES:
            try:
                value = (read_fill if name == "fill" else as_value)(node, key.text)
                if not is_blank(value) and all(match[0] == "$$" for match in FIELD.finditer(value.text)):
                    PROPERTIES[name].read(value.text, colours)
                found[name] = value._replace(text="") if is_blank(value) else value
            except BadInput as bad:
                problems.extend([bad.at(node.place)])
        elif name not in also:
            message = f'a part has no property called "{shortened(key.text)}"'
            problems.error("unknown-key", message, key.place, suggest(name, [*PROPERTIES, *also]))
    return found


def _laid_over(inherited: dict[str, Value], changes: dict[str, Value]) -> dict[str, Value]:
    result = inherited | changes
    for start, other in (("top", "below"), ("below", "top")):
        if start in changes and other not in changes:
            result.pop(other, None)
    for start, end, extent in (ACROSS, _down(result)):
        if all(name in result and result[name].text for name in (start, end, extent)):
            # Naming the other edge moves the part and keeps its size; naming a size keeps its first edge.
            order = (end, start, extent)
            if spare := next((name for name in order if name not in changes), None):
                del result[spare]
    if any(kind in changes and kind not in inherited for kind in KINDS):
        kinds = {kind for kind in KINDS if kind in changes}
        result = {
            name: value for name, value in result.items() if name in changes or kinds & set(PROPERTIES[name].parts)
        }
    return result


def _down(properties: Mapping[str, Value]) -> tuple[str, str, str]:
    """`below` stands in for `top`."""
    return ("below", *DOWN[1:]) if "below" in properties and properties["below"].text else DOWN


def _is_centred(value: Value | None) -> bool:
    return value is not None and value.text.strip().lower() in CENTRED
