"""One part of a layout: its properties checked, and laid over the part it inherits."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace

from deckgen.colours import OwnColours
from deckgen.conditions import Condition
from deckgen.layout import ACROSS, CENTRED, DOWN, KINDS, PROPERTIES, Case, Part, fields_in, parse_turn
from deckgen.problems import BadInput, Problems, Value, listed, shortened, suggest
from deckgen.read.conditions import CONDITIONS
from deckgen.read.yaml import forms
from deckgen.read.yaml.forms import SCALAR, VALUE, VALUES, Form, Key, read_keys, table_schema
from deckgen.read.yaml.nodes import Items, Node, as_section, as_value, is_blank
from deckgen.resources import is_bundled
from deckgen.units import CARD_SIZES, normal_key, parse_yes_no

_CONDITION_KEYS = {
    "only_if": Key(
        forms.unread(CONDITIONS.schema), "Fields or values that the card must all have, as in {race: [Elf, Dwarf]}."
    ),
    "unless": Key(
        forms.unread(CONDITIONS.schema), "Fields or values that the card must have none of, as in {cost: 0}."
    ),
}


class LayoutKeys:
    """The key tables of a layout file. They depend on the deck, which may have its own names for colours."""

    def __init__(self, colours: OwnColours) -> None:
        self.properties = {
            name: Key(_property(name, colours), f"For {listed(known.parts)} parts, as in {name}: {known.example}")
            for name, known in PROPERTIES.items()
        }
        self.part = {
            **self.properties,
            **_CONDITION_KEYS,
            "low_ink": Key(forms.unread(table_schema(self.properties)), "Properties for low-ink sheets: {fill: none}."),
            "like": Key(forms.unread(SCALAR), "Another part, whose properties this one shares, as in like: name."),
        }
        case = Form(_read_case, table_schema(_CONDITION_KEYS, VALUES.schema))
        parts = forms.section({}, "name: {text: $name}", table_schema(self.part))
        self.layout = {
            "format": Key(forms.FORMAT_NUMBER, "The version of the layout file format."),
            "based_on": Key(VALUE, "Another layout, whose parts this one changes."),
            "background": Key(
                _property("fill", colours), "The colour behind everything, or a list of them for a gradient."
            ),
            "turn": Key(
                forms.scalar(parse_turn, {"enum": [0, 90, 180, 270]}), "Turns a landscape design to fit the card."
            ),
            "designed_for": Key(forms.size(CARD_SIZES), "The card size at which fixed lengths are true."),
            "defaults": Key(forms.named(_JOINED, "{colour: blue}"), "Values for fields that a card leaves empty."),
            "cases": Key(forms.several(case, "[{unless: role, gap: 0mm}]"), "Other defaults, for some cards."),
            "parts": Key(parts, "What is drawn."),
        }


def _join(node: Node, key: str) -> Value:
    """A gradient's list of colours becomes one value, so that it can hold fields as any other does."""
    if isinstance(node, Items):
        return Value(", ".join(value.text for value in VALUES.read(node, key)), node.place)
    return as_value(node, key)


_JOINED = Form(_join, VALUES.schema)


def _property(name: str, colours: OwnColours) -> Form:
    """Its value stays text. One that holds `$fields` can be checked only when a card is drawn."""
    text = _JOINED if name == "fill" else VALUE

    def read(node: Node, key: str) -> Value:
        value: Value = text.read(node, key)
        if is_blank(value):
            return value._replace(text="")
        if not fields_in(value.text):
            PROPERTIES[name].read(value.text, colours)
        return value

    return Form(read, text.schema)


def _read_case(node: Node, key: str) -> Case:
    nodes = as_section(node, "a case", "{unless: role, name_size: 20pt}").nodes
    only_if, unless = (CONDITIONS.read(nodes[name], name) if name in nodes else () for name in _CONDITION_KEYS)
    defaults = {name: _join(value, name) for name, value in nodes.items() if name not in _CONDITION_KEYS}
    return Case(only_if, unless, defaults, node.place)


@dataclass
class PartDraft:
    """A part while `based_on` and `like` are still being applied."""

    name: Value
    properties: dict[str, Value] = field(default_factory=dict)
    low_ink: dict[str, Value] = field(default_factory=dict)
    conditions: dict[str, tuple[Condition, ...]] = field(default_factory=dict)
    broken: bool = False
    like: Value | None = None
    built_in_content: str = ""  # its text, picture or link in the built-in layout that it comes from
    stands_for: str = ""

    @property
    def content(self) -> Value | None:
        return next((self.properties[kind] for kind in ("text", "picture", "qr") if kind in self.properties), None)

    def tested(self, key: str) -> set[str]:
        """The fields that a built-in layout has in its `only_if` or `unless`."""
        return {test.field.text for test in self.conditions.get(key, ()) if is_bundled(test.field.place.file)}


def read_part(name: Value, node: Node, base: PartDraft | None, keys: LayoutKeys, problems: Problems) -> PartDraft:
    """The part laid over the inherited one, `base`. A blank value removes an inherited one."""
    base = base or PartDraft(name)
    part = replace(base, name=name, low_ink=dict(base.low_ink), conditions=dict(base.conditions))
    own = Problems()
    try:
        section = as_section(node, f'the part "{name.text}"', "{text: $name, left: 6mm, ...}")
        values = read_keys(section, keys.part, "a part", own, "property", blanks=True)
        part.properties = _laid_over(base.properties, {key: values[key] for key in values if key in PROPERTIES})
        part.conditions |= {key: CONDITIONS.read(values[key], key) for key in _CONDITION_KEYS if key in values}
        if "like" in values:
            part.like = as_value(values["like"], "like")
        if "low_ink" in values:
            low_ink = as_section(values["low_ink"], '"low_ink"', "{fill: none}")
            part.low_ink |= read_keys(low_ink, keys.properties, "a part", own, "property", blanks=True)
    except BadInput as bad:
        own.add(bad.at(name.place))
    if part.content and is_bundled(part.content.place.file):
        part.built_in_content = part.content.text
    part.broken |= own.fail()
    problems.extend(own)
    return part


def follow_new_content(parts: Mapping[str, PartDraft], defaulted: Container[str]) -> None:
    """Keeps a built-in layout working when the user gives a part new content, or gives its field a default.

    Such a layout makes room for `$text` by testing for that field, and may have a twin part for cards with no picture.
    """
    for name, part in parts.items():
        content, fields = part.content, fields_in(part.built_in_content)
        if not content or not fields or _is_text_moved(part):
            continue
        shown = next((one for one in fields if one in part.tested("only_if")), fields[0])
        is_new = content.text != part.built_in_content
        if is_new or shown in defaulted:
            part.stands_for = shown
        if is_new and name == shown and "text" in part.properties:
            for twin in parts.values():
                is_unchanged = twin.content and twin.content.text == twin.built_in_content == part.built_in_content
                if is_unchanged and twin.tested("unless") & part.tested("only_if"):
                    twin.properties["text"] = content


def _is_text_moved(part: PartDraft) -> bool:
    starts = [part.properties[key] for key in ("top", "below") if key in part.properties]
    return "text" in part.properties and not all(is_bundled(start.place.file) for start in starts)


def with_like(
    part: PartDraft, parts: Mapping[str, PartDraft], problems: Problems, seen: tuple[str, ...] = ()
) -> PartDraft:
    """The part laid over the one that it is `like`."""
    if part.like is None or is_blank(part.like):
        return part
    name = normal_key(part.like.text)
    if name not in parts or name in seen:
        fault = f'leads back to "{part.name.text}"' if name in parts else "is not a part of this layout"
        problems.error("bad-part", f'"{shortened(part.like.text)}" {fault}', part.like.place, suggest(name, parts))
        return replace(part, broken=True)
    model = with_like(parts[name], parts, problems, (*seen, name))
    shared = {key: value for key, value in model.properties.items() if key != "hide"}
    properties = _laid_over(shared, part.properties)
    kinds = properties.keys() & set(KINDS)
    low_ink = {key: value for key, value in model.low_ink.items() if kinds & set(PROPERTIES[key].parts)} | part.low_ink
    conditions, broken = model.conditions | part.conditions, part.broken or model.broken
    return replace(part, properties=properties, low_ink=low_ink, conditions=conditions, broken=broken)


def finish_parts(drafts: Mapping[str, PartDraft], problems: Problems) -> dict[str, Part]:
    """The parts to draw: those that are neither wrong nor hidden. A hidden one stays if another is `below` it."""
    below = {name: draft.properties["below"] for name, draft in drafts.items() if "below" in draft.properties}
    anchors = {normal_key(anchor.text) for anchor in below.values()}
    parts: dict[str, Part] = {}
    for index, (name, draft) in enumerate(drafts.items()):
        anchor = normal_key(below[name].text) if name in below else ""
        if anchor and anchor not in parts:
            earlier = list(drafts)[:index]
            if anchor not in earlier:  # an earlier part that is missing has had its own error
                message = f'"{draft.name.text}" is below "{shortened(below[name].text)}", which is not an earlier part'
                hint = suggest(anchor, earlier) if earlier else "use top"
                problems.error("bad-part", message, below[name].place, hint)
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
    only_if, unless = (draft.conditions.get(key, ()) for key in _CONDITION_KEYS)
    return Part(draft.name.text, kinds[0], place, properties, only_if, unless, low_ink, draft.stands_for)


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
