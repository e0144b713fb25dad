"""The layout language: what a layout holds, and the properties its parts can have."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from deckgen.base.colours import NO_COLOURS, Blend, Colour, OwnColours, parse_colour
from deckgen.base.problems import BadInput, Place, Value
from deckgen.base.units import Size, normal_key, parse_choice, parse_length, parse_number, parse_whole, parse_yes_no
from deckgen.model.conditions import Condition

PartKind = Literal["text", "picture", "shape", "cards", "qr", "people"]

# `$name`, `${full name}` or `$$`. A field cannot start with a digit, so `$5` is a price.
FIELD = re.compile(r"\$(?:\$|([^\W\d]\w*)|\{([^{}]+)\})")
# Fields that every card has without saying so.
NUMBERING_FIELDS = frozenset({"card_number", "card_total"})
FRAMED = "picture_framed"  # how, if it is known where the face is
DERIVED_FIELDS = NUMBERING_FIELDS | {"deck_title", "deck_subtitle", "deck_logo", "initials", "card_shape", FRAMED}
# Those that only the box and covers have, besides the theme's.
PANEL_FIELDS = frozenset(
    {"link", "small", "short_subtitle", "long_subtitle", "cover_text", "dedication", "own_mascot"}
    | {"players", "playing_time", "age", "long_blurb", "own_faces", "markings"}
    | {"blurb", "contents", "contents_heading", "badge_figure", "badge_word", "long_badge", "narrow", "tokens"}
)
ACROSS = ("left", "right", "width")
DOWN = ("top", "bottom", "height")
CENTRED = ("centre", "center", "middle")


def fields_in(text: str) -> list[str]:
    return [normal_key(match[1] or match[2]) for match in FIELD.finditer(text) if match[0] != "$$"]


def parse_turn(text: str) -> int:
    return int(parse_choice(text, ("0", "90", "180", "270")))


def parse_focus(text: str) -> tuple[float, float]:
    """Shares of the way across and down a picture."""
    match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*%[\s,;]*(\d+(?:\.\d+)?)\s*%\s*", text)
    if not match or max(float(match[1]), float(match[2])) > 100:
        hint = "give how far across and how far down the picture, such as 50% 30%"
        raise BadInput("bad-focus", f'"{text}" is not a point to focus on', hint)
    return float(match[1]) / 100, float(match[2]) / 100


class Length(NamedTuple):
    """Millimetres plus a share of the card."""

    fixed: float
    share: float


def _length(text: str) -> Length:
    if text.strip().endswith("%"):
        return Length(0, parse_number(text, "%", -1000, 1000) / 100)
    return Length(parse_length(text), 0)


def _extent(text: str) -> Length:
    if min(length := _length(text)) < 0:
        raise BadInput("bad-length", f'"{text}" cannot be negative here', "remove the minus sign")
    return length


def _or(words: tuple[str, ...], parse: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: words[0] if text.strip().lower() in words else parse(text)


def _choice(*choices: str) -> Callable[[str], str]:
    return lambda text: parse_choice(text, choices)


def _share(text: str) -> float:
    return parse_number(text, "%") / 100


def _opacity(text: str) -> float:
    """`60%`, or `0.6` as CSS has it."""
    number = parse_number(text, "%")
    return number if number <= 1 and "%" not in text else number / 100


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    """These are small, so a spreadsheet's "3.000" can only mean 3."""
    return lambda text: parse_whole(re.sub(r"[.,]0+$", "", text.strip()), low, high)


def _row(text: str) -> tuple[int, int]:
    """Which row, of how many."""
    if not (match := re.fullmatch(r"\s*(\d{1,3}) of (\d{1,3})\s*", text)) or not 0 < int(match[1]) <= int(match[2]):
        raise BadInput("bad-part", f'"{text}" is not a row', "write it like 2 of 5")
    return int(match[1]), int(match[2])


def _colour_or(word: str) -> Callable[[str, OwnColours], Colour | str]:
    return lambda text, own: word if text.strip().lower() == word else parse_colour(text, own)


_paint = _colour_or("none")


def parse_fill(text: str, own: OwnColours = NO_COLOURS) -> Colour | Blend | str:
    """A colour, `none`, or several colours with commas between them."""
    if "," not in text:
        return _paint(text, own)
    names = [name for name in re.split(r",(?![^()]*\))", text.strip(" []")) if name.strip()]
    colours = tuple(parse_colour(name.strip(), own) for name in names)
    return Blend(colours) if len(colours) > 1 else colours[0] if colours else "none"


class Property(NamedTuple):
    parts: tuple[PartKind, ...]
    parse: Callable[..., Any]
    example: str
    is_colour: bool = False  # so `parse` takes the deck's own colours too

    def read(self, text: str, own: OwnColours) -> Any:
        """Raises BadInput."""
        return self.parse(text, own) if self.is_colour else self.parse(text)


KINDS: tuple[PartKind, ...] = get_args(PartKind)
_OUTLINED: tuple[PartKind, ...] = ("text", "picture", "shape")
_REPEATED: tuple[PartKind, ...] = ("picture", "shape")
_SHAPES = ("rectangle", "ellipse", "circle", "diamond", "ribbon", "polygon", "star", "card")

# Any value may hold `$fields`, so it is parsed again for each card. `read` makes its table of a part's keys from these.
PROPERTIES: dict[str, Property] = {
    "left": Property(KINDS, _or(CENTRED, _length), "6mm"),
    "right": Property(KINDS, _length, "6mm"),
    "width": Property(KINDS, _extent, "6mm"),
    "top": Property(KINDS, _or(CENTRED, _length), "6mm"),
    "bottom": Property(KINDS, _length, "6mm"),
    "height": Property(KINDS, _extent, "6mm"),
    "below": Property(KINDS, normal_key, "name"),
    "gap": Property(KINDS, _length, "3mm"),
    "rows": Property(KINDS, str, "categories"),
    "row": Property(KINDS, _row, "2 of 5"),
    "row_gap": Property(KINDS, _extent, "1mm"),
    "turn": Property(KINDS, parse_turn, "90"),
    "rotate": Property(KINDS, lambda text: parse_number(text, "deg", -360, 360), "15"),
    "hide": Property(KINDS, parse_yes_no, "yes"),
    "lighten": Property(KINDS, _share, "60%"),
    "darken": Property(KINDS, _share, "60%"),
    "opacity": Property(KINDS, _opacity, "60%"),
    "clip": Property(_REPEATED, _extent, "4mm"),
    "text": Property(("text",), str, "$card_number of $card_total"),
    "font": Property(("text",), str, "display"),
    "size": Property(("text",), _extent, "12pt"),
    "shrink_to": Property(("text", "people"), _extent, "8pt"),
    "colour": Property(("text",), _colour_or("auto"), "hsl(210, 60%, 40%)", True),
    "bold": Property(("text",), parse_yes_no, "yes"),
    "italic": Property(("text",), parse_yes_no, "yes"),
    "capitals": Property(("text",), parse_yes_no, "yes"),
    "line_height": Property(("text",), lambda text: parse_number(text, "", 0.5, 5), "1.2"),
    "hang": Property(("text",), parse_yes_no, "yes"),
    "optional": Property(("text",), parse_yes_no, "yes"),
    "shadow": Property(("text", "cards"), _paint, "hsl(210, 60%, 40%)", True),
    "align": Property(_OUTLINED, _choice("left", "centre", "right"), "left"),
    "valign": Property(_OUTLINED, _or(("middle", "centre", "center"), _choice("top", "middle", "bottom")), "top"),
    "picture": Property(("picture",), str, "icons.svg#wood"),
    "fit": Property(("picture",), _choice("auto", "fill", "contain", "height"), "contain"),
    "focus": Property(("picture",), parse_focus, "50% 30%"),
    "tint": Property(("picture",), _paint, "hsl(210, 60%, 40%)", True),
    "plate": Property(("picture",), parse_yes_no, "yes"),
    "rim": Property(("picture",), _paint, "hsl(210, 60%, 40%)", True),
    "tile": Property(("picture",), _extent, "60%"),
    "own_bleed": Property(("picture",), _or(("auto",), parse_length), "3mm"),
    "shape": Property(("shape",), _choice(*_SHAPES), "star"),
    "sides": Property(("shape",), _whole_number(3, 60), "6"),
    "repeat": Property(_REPEATED, _whole_number(0, 100), "3"),
    "spacing": Property((*_REPEATED, "people"), _extent, "3mm"),
    "fill": Property(("shape", "text"), parse_fill, "[gold, navy]", True),
    "gradient": Property(("shape", "text"), _choice("down", "across", "diagonal", "radial"), "across"),
    "corners": Property(_OUTLINED, _extent, "3mm"),
    "outline": Property(_OUTLINED, _paint, "hsl(210, 60%, 40%)", True),
    "outline_width": Property(_OUTLINED, _extent, "0.3mm"),
    "cards": Property(("cards",), lambda text: round(parse_number(text, "", 1, 24)), "5"),
    "of": Property(("cards",), normal_key, "character"),
    "show": Property(("cards", "picture"), _choice("fan", "faces", "face", "head"), "faces"),
    "spread": Property(("cards",), lambda text: parse_number(text, "deg", 0, 45), "13"),
    "people": Property(("people",), _choice("scattered"), "scattered"),
    "qr": Property(("qr",), str, "$link"),
}


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    kind: PartKind
    place: Place
    properties: Mapping[str, Value]
    only_if: tuple[Condition, ...] = ()  # drawn when the card meets all of these
    unless: tuple[Condition, ...] = ()  # and none of these
    low_ink: Mapping[str, Value] = field(default_factory=dict)
    # Of a built-in part that the user has given new content: the field that the built-in tests know it by.
    stands_for: str = ""

    @property
    def fields(self) -> tuple[str, ...]:
        """The card fields that decide how this part looks."""
        values = [*self.properties.values(), *self.low_ink.values()]
        named = [name for value in values for name in fields_in(value.text)]
        focus = ["focus"] if self.kind == "picture" and "picture" in named else []
        theirs = ["person_name", "person_picture", "person_colour"] if self.kind == "people" else []
        tested = [condition.field.text for condition in (*self.only_if, *self.unless)]
        return tuple(dict.fromkeys([*named, *tested, *focus, *theirs]))


class Case(NamedTuple):
    """Other `defaults`, for cards that meet all of the `only_if` and none of the `unless`."""

    only_if: tuple[Condition, ...]
    unless: tuple[Condition, ...]
    defaults: Mapping[str, Value]
    place: Place


@dataclass(frozen=True, eq=False)
class Layout:
    """A layout with its `based_on` chain already merged."""

    name: str
    place: Place
    parts: tuple[Part, ...]
    background: Value | None = None
    designed_for: Size | None = None  # fixed lengths grow and shrink with the card, from this size
    defaults: Mapping[str, Value] = field(default_factory=dict)  # for fields that a card leaves empty
    cases: tuple[Case, ...] = ()  # later ones win
    turn: int = 0  # degrees clockwise, from the design to the card

    @cached_property
    def anchors(self) -> frozenset[str]:
        """The normalised names of the parts that others are `below`."""
        return frozenset(normal_key(part.properties["below"].text) for part in self.parts if "below" in part.properties)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        holders: tuple[Part | Case, ...] = (*self.parts, *self.cases)
        return tuple(condition for holder in holders for condition in (*holder.only_if, *holder.unless))

    @cached_property
    def tested_fields(self) -> tuple[tuple[str, bool], ...]:
        """The fields that decide its tests, each with whether its value matters or only having it."""
        names = {condition.field.text for condition in self.conditions}
        names |= {name for part in self.parts if part.stands_for for name in part.fields}
        by_value = {one.field.text for one in self.conditions if one.wanted is not None} | (names - self.printed_fields)
        by_value |= {"name"} if "initials" in names else set()
        return tuple((name, name in by_value) for name in names | by_value)

    @cached_property
    def fields(self) -> frozenset[str]:
        background = fields_in(self.background.text) if self.background else []
        tested = [condition.field.text for condition in self.conditions]
        return frozenset([*background, *tested, *(name for part in self.parts for name in part.fields)])

    @cached_property
    def printed_fields(self) -> frozenset[str]:
        """Those whose value shows, so that `no` and `0` are values like any other. The rest are switches."""
        settings = [setting for part in self.parts for setting in (*part.properties.items(), *part.low_ink.items())]
        shown = [value for key, value in settings if key != "repeat" and PROPERTIES[key].parse is not parse_yes_no]
        return frozenset(name for value in (*shown, self.background) if value for name in fields_in(value.text))
