"""Every key of a deck file. These tables drive both the reader and the JSON Schema."""

import re
from dataclasses import fields
from typing import get_args

from deckgen.base import limits
from deckgen.base.problems import Acceptance, BadInput
from deckgen.base.units import (
    CARD_SIZES,
    INCH,
    PAPER_SIZES,
    parse_choice,
    parse_count,
    parse_length,
    parse_number,
    parse_whole,
)
from deckgen.games import GAMES, Game
from deckgen.model.categories import HIGHER, LOWER, UNUSED
from deckgen.model.drawing import SHAPES
from deckgen.model.settings import Flip, Orientation, PageOrder, Sides, Website
from deckgen.read import value_types as types
from deckgen.read.catalogues import parse_language, shipped_languages
from deckgen.read.value_types import CONDITIONS, FIELD_NAMES, SCALAR, TEXT, VALUE, VALUES, YES_NO, Key, ValueType
from deckgen.read.yaml.nodes import Node, as_list, as_section, as_value, items_of


def parse_players(text: str) -> range:
    match = re.fullmatch(r"(\d{1,9})(?:\s*(?:[-‐‑–—−]|to|\.\.)\s*(\d{1,9}))?(?:\s*players?)?", text.strip().lower())
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        hint = "write one number, or the fewest and the most, such as 3-6"
        raise BadInput("bad-players", f'"{text}" is not a number of players', hint)
    if int(match[2] or match[1]) > limits.PLAYERS:
        raise BadInput("too-large", f'"{text}" is over the limit of {limits.PLAYERS} players', "write a range like 3-6")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def _read_players(node: Node, key: str) -> range:
    return parse_players("-".join(as_value(item, key).text for item in items_of(node)))


def _parse_measure(text: str) -> float:
    """Shops give their templates in pixels, at 300 to the inch."""
    is_pixels = text.lower().endswith("px")
    millimetres = parse_number(text, "px", 0, 20_000) * INCH / 300 if is_pixels else parse_length(text)
    if millimetres < 0:
        raise BadInput("bad-length", f'"{text}" will not do here', "measure from the template's top left corner")
    return millimetres


def parse_shape(text: str) -> str:
    other_words = {"square": "rectangle", "round": "circle", "hex": "hexagon"}
    return other_words.get(text.lower()) or parse_choice(text, SHAPES)


_SHAPE = types.scalar(parse_shape, {"enum": list(SHAPES)})
_MEASURE = types.scalar(_parse_measure)
_PANEL = types.several(_MEASURE, "[10mm, 40mm, 64mm, 90mm]", 4)
_PIXELS = types.several(types.whole_number(16, 10_000), "[825, 1125]", 2)
_COUNT = {"type": ["integer", "null"], "minimum": 0}

BOX_PANELS = ("front", "back", "left", "right", "lid", "bottom", "second_bottom")
BOX_TEMPLATE_KEYS = {
    "title": Key(TEXT, "What the shop calls this box."),
    "holds": Key(types.whole_number(1, limits.CARDS), "How many cards it holds."),
    "sheet": Key(types.several(_MEASURE, "[2325px, 1950px]", 2), "The width and height of the whole template."),
    **{name: Key(_PANEL, "This panel's left, top, width and height on the template.") for name in BOX_PANELS},
    "upside_down": Key(types.several(types.choice(*BOX_PANELS), "[lid]"), "The panels that are printed upside down."),
    "safe_margin": Key(_MEASURE, "How far inside each fold text must stay."),
    "crease": Key(_MEASURE, "How far below its top the front is creased."),
    "notch": Key(_MEASURE, "How deep the thumb notch in the back is."),
}
SHOP_KEYS = {
    "delivers": Key(types.choice("pdf", "images"), "What the shop takes: a PDF, or an image of each face."),
    "bleed": Key(types.length(0, 20), "How far the art runs past the cut in the shop's files."),
    "safe_margin": Key(types.length(0, 20), "How far inside the cut text must stay."),
    "colour": Key(types.choice("cmyk", "rgb"), "The colour model of the press PDF."),
    "ink_limit": Key(types.per_cent(100, 400), "The most ink on any spot, in per cent."),
    "rich_black": Key(types.several(types.per_cent(0, 100), "[60, 40, 40, 100]", 4), "C, M, Y and K for black areas."),
    "icc_profile": Key(VALUE, "The shop's CMYK profile file."),
    "page_order": Key(types.choice(*get_args(PageOrder)), "The order of fronts and backs in the press PDF."),
    "crop_marks": Key(YES_NO, "Whether the press PDF has crop marks."),
    "dpi": Key(types.whole_number(72, 1200), "The resolution of images and photos."),
    "image_size": Key(_PIXELS, "The width and height of each image in pixels, bleed included."),
    "deck_sizes": Key(
        types.several(types.whole_number(1, limits.CARDS), "[18, 36, 55]"), "The card counts the shop sells."
    ),
    "cuts_to_order": Key(YES_NO, "Whether the shop cuts boxes and tokens to the lines in the files."),
    "box_templates": Key(types.list_of(types.table_schema(BOX_TEMPLATE_KEYS)), "The tuck boxes that the shop sells."),
    "token_sizes": Key(types.several(types.length(5, 150), "[0.75in, 1in]"), "The token diameters the shop sells."),
}
PRODUCT_KEYS = {
    "name": Key(TEXT, "What the shop calls it."),
    "kind": Key(types.choice("cards", "tiles", "tokens", "booklet"), "Tiles, boards and tokens are on thick board."),
    "shape": Key(types.choice(*SHAPES), "The shape that it is cut to."),
    "size": Key(types.size(CARD_SIZES), "The size of a rectangle."),
    "across": Key(types.length(5, 1000), "The size of a circle, or of a hexagon between its flats."),
    "pixels": Key(_PIXELS, "The size of each image at 300 dpi, bleed included."),
    "counts": SHOP_KEYS["deck_sizes"],
    "step": Key(types.whole_number(1, 1000), "The shop charges in multiples of this many."),
    "most": Key(types.whole_number(1, limits.CARDS), "How many cards its largest deck has."),
    "one_sided": Key(YES_NO, "Whether only its front is printed."),
    "autofill": Key(YES_NO, "Whether mpc-autofill can order it."),
}
WEBSITE_KEYS = {step.name: Key(TEXT, "Words for the order's steps.") for step in fields(Website)}
PRESET_KEYS = {
    **SHOP_KEYS,
    "title": Key(TEXT, "The shop's name."),
    "source": Key(TEXT, "Where the figures come from."),
    "products": Key(types.list_of(types.table_schema(PRODUCT_KEYS)), "What it sells in fixed sizes."),
    "website": Key(types.section(WEBSITE_KEYS, "{front: Face}"), "How to order, if it takes uploads."),
    "box_must_bear": Key(TEXT, "The markings that it requires on a box."),
    "own_sizes": Key(types.named(types.size({}), "mini: 41mm x 63mm"), "Its sizes that differ from ours."),
    "sheet": Key(types.size(PAPER_SIZES), "The paper that it prints imposed cards on."),
}
PRINT_KEYS = {
    "paper": Key(types.size(PAPER_SIZES), "The home printer's paper: a name, or 210mm x 297mm."),
    "sides": Key(types.choice(*get_args(Sides)), "How home sheets get their backs."),
    "flip": Key(types.choice(*get_args(Flip)), "The edge that the printer turns the paper on."),
    "orientation": Key(types.choice(*get_args(Orientation)), "Which way up the home sheets are."),
    "back_offset": Key(types.several(types.length(-20, 20), "[1mm, -0.5mm]", 2), "Moves the backs right and down."),
    "low_ink": Key(YES_NO, "Pale home sheets that save ink."),
    "margin": Key(types.length(0, 100), "The edge of the paper that the home printer cannot reach."),
    "gap": Key(types.length(0, 100), "Blank paper between cards on home sheets."),
    "sheet_bleed": Key(types.length(0, 20), "Bleed round each card on home sheets."),
    "card_thickness": Key(types.length(0.05, 5), "The thickness of one card, which sizes the box."),
    "rules_card": Key(YES_NO, "Add a card with the rules in brief."),
    "shop_extras": Key(YES_NO, "Also make the box, rule booklet and tokens for the shop."),
    "box_markings": Key(TEXT, "Small print for the bottom of the shop's box, such as where it was made."),
    "sets": Key(types.whole_number(1, 100_000), "How many sets to order."),
    "tts_url": Key(TEXT, "The web address where the Tabletop Simulator sheets will be."),
    "shop": Key(VALUE, "The print shop whose rules the press files follow."),
    **SHOP_KEYS,
}

_KINDS = dict.fromkeys(kind for game in GAMES.values() for kind in game.kinds)
# A card may have any other field too, for its layout.
CARD_KEYS = {
    "kind": Key(ValueType(as_value, types.offering(*_KINDS)), "What the card is in the game."),
    "name": Key(VALUE, "The card's name."),
    "count": Key(ValueType(as_value, _COUNT), "How many copies; 0 leaves the card out."),
    "id": Key(VALUE, "A label that keeps the card's identity when its name changes."),
    "role": Key(VALUE, "A short line under the name."),
    "text": Key(VALUE, "The card's text, with **bold**, *italic* and {icons}."),
    "power": Key(VALUE, "A rule of this card's own, printed on the card and in the rulebook."),
    "value": Key(VALUE, "The number on a number card."),
    "colour": Key(VALUE, 'A colour name, or a code in quotes such as "#ff8800".'),
    "picture": Key(VALUE, "A photo or drawing."),
    "focus": Key(VALUE, "The point of the picture that cropping keeps in view, such as 50% 30%."),
    "layout": Key(VALUE, "This card's layout: built in, or a file."),
    "back": Key(VALUE, "This card's back: a picture, a layout or none."),
}
_FOR_EACH = Key(
    ValueType(as_value, {"anyOf": [{"type": "object", "additionalProperties": VALUES.schema}, SCALAR]}),
    "One for every combination of these values, as in {suit: [hearts, spades], rank: [A, 2, 3]}.",
)
_CHOICE_KEYS = {
    name: Key(ValueType(as_value, types.offering(*choices)), f"How a {game.own_kind} card of your own plays.")
    for game in GAMES.values()
    for name, choices in game.choices.items()
}
# Separate from CARD_KEYS, because a column's header is never guessed to mean one of these.
EXACT_CARD_KEYS = {
    "for_each": _FOR_EACH,
    "pile": Key(VALUE, "Which of the deck's piles the card is in."),
    "group": Key(VALUE, "One of the deck's groups, which picks the card's colour."),
    **_CHOICE_KEYS,
    "crop": Key(VALUE, "The region of the picture that stays in view: left, top, width and height, in per cent."),
    "cutout": Key(VALUE, "yes removes the photo's background; round shows the oval that fills the crop."),
    "brighten": Key(VALUE, "Lifts a dark photo, from 0% to 100%."),
    "cutout_margin": Key(VALUE, "Room round the crop of a cut-out: left, top, right and bottom, in per cent."),
    "face_in_crop": Key(VALUE, "Where the face is, for a costume: its middle and width, in per cent of the crop."),
    "seat": Key(VALUE, "A person's number, which keeps them on the same cards. deckgen writes it."),
    "card": Key(VALUE, "The cards that a person is to be on, by name, with commas between."),
    "import_id": Key(VALUE, "Written by an import, so that a later one knows whose card this is."),
    "photo_check": Key(VALUE, "Warns until it is cleared: missing, of no photo; or faces, of several in the photo."),
}
# Any card field beside these is for the rows that do not say.
LIST_KEYS = {
    "spreadsheet": Key(VALUE, "A .csv, .tsv, .txt, .xlsx or YAML file with a card in each row."),
    "columns": Key(types.named(VALUE, "{name: Full name}"), "Which column holds each field, where it is not obvious."),
    "sheet": Key(VALUE, "The workbook's sheet, by name or number; the first unless given."),
    "encoding": Key(types.scalar(str), "The text encoding, such as utf-8 or windows-1252; detected unless given."),
    "header": Key(YES_NO, "Whether there is a row of column names. Without one, columns go by number."),
}
TOKEN_KEYS = {
    "value": Key(VALUE, "What is printed on the token."),
    "colour": CARD_KEYS["colour"],
    "count": Key(types.scalar(lambda text: parse_count(text, limits.TOKENS), _COUNT), "How many to print."),
    "size": Key(types.size_or_length(5, 150), "The length across the token, or two sides such as 20mm x 30mm."),
    "shape": Key(_SHAPE._replace(schema=types.offering(*SHAPES)), "What the token is cut to."),
    "layout": Key(VALUE, "The token's layout: built in, or a file."),
    "back": Key(VALUE, "The token's back: a picture, a layout or none. Without one, both sides are the same."),
}
PILE_KEYS = {
    "size": Key(
        types.size_or_length(10, limits.LENGTH_MM),
        "The card size: a name, or 70mm x 120mm; or one length across a circle, or a hexagon's flats.",
    ),
    "shape": Key(_SHAPE, "What the cards are cut to."),
    "layout": Key(VALUE, "The layout of every card: built in, or a file."),
    "back": Key(VALUE, "The back of every card: a picture, a layout or none."),
}
_PILES = ValueType(
    lambda node, key: as_section(node, '"piles"', "{items: {size: mini}}"),
    {"type": ["object", "null"], "additionalProperties": types.table_schema(PILE_KEYS)},
)

_NUMBER_OF_CARDS = types.whole_number(0, limits.CARDS)
CHECK_KEYS = {
    "where": Key(CONDITIONS, "Counts only these cards, as in {type: boss}."),
    "each": Key(FIELD_NAMES, "Counts the cards of each value of this field apart, as in each: suit."),
    "exactly": Key(_NUMBER_OF_CARDS, "How many cards there must be, copies included."),
    "at_least": Key(_NUMBER_OF_CARDS, "The fewest cards that there may be."),
    "at_most": Key(_NUMBER_OF_CARDS, "The most cards that there may be."),
    "per_player": Key(_NUMBER_OF_CARDS, "How many cards each player needs, at every count in players."),
    "plus": Key(_NUMBER_OF_CARDS, "Cards that are needed besides those per player."),
    "unique": Key(FIELD_NAMES, "A field in which no two different cards may agree, as in unique: name."),
}


def _parse_filling(text: str) -> tuple[int, int]:
    """A number of seats, and the most people that it is used for: "21 for 7", or just "21"."""
    first, _, second = text.partition(" for ")
    seats = parse_whole(first, 1, limits.CARDS)
    return seats, parse_whole(second or first, 1, seats)


_TESTS = ValueType(
    lambda node, key: tuple(CONDITIONS.read(item, key) for item in as_list(node)),
    {"anyOf": [CONDITIONS.schema, {"type": "array", "items": CONDITIONS.schema}]},
)
_FIGURES = types.named(types.named(VALUE, "{picture: fox.svg}"), "{fox: {picture: fox.svg}}")
PEOPLE_KEYS = {
    "always_on": Key(_TESTS, "The cards that always show somebody, in order of honour: [{rank: K}, {rank: Q}]."),
    "then_on": Key(_TESTS, "The cards that show somebody only when there are that many people."),
    "copies": Key(types.whole_number(1, 100), "How many cards each person has, if no other cards show them."),
    "fill_up_to": Key(
        types.several(types.scalar(_parse_filling), "[7, 13]"), "Drawn figures make up the first that fits."
    ),
    "editions": Key(VALUES, "Further cards that everybody can have, in another look: [gold, silver]."),
    "editions_under": Key(
        types.whole_number(0, limits.CARDS), "Editions are added while there are fewer different cards than this."
    ),
    "sets_of": Key(types.whole_number(2, 100), "Seats people in sets, by their group; each card can show the others."),
    "colours": Key(VALUES, "Colours that go round the seats, or the sets."),
    "costumes": Key(VALUES, "Names that go round in the same way, as each person's $costume."),
    "figures": Key(_FIGURES, "The drawn figures, each with a picture and any other fields."),
}

ACCEPT_KEYS = {
    "problem": Key(TEXT, "The problem's code."),
    "card": Key(TEXT, "The one card that it is meant on."),
    "file": Key(TEXT, "The one file that it is meant in, if it is not about a card."),
    "text": Key(TEXT, "The words at fault, as the error's hint gives them."),
}


def _read_acceptance(node: Node) -> Acceptance:
    entry = as_section(node, 'an entry of "accept"', "- {problem: camera-name, card: IMG_9921}")
    given = {name: TEXT.read(value, name) for name, value in entry.nodes.items()}
    if given.keys() - {"text"} not in ({"problem", "card"}, {"problem", "file"}):
        message = 'each entry of "accept" names a "problem" and one "card" or "file", and may have a "text"'
        raise BadInput("wrong-shape", message, "copy the entry from the hint of the error that you mean to accept")
    return Acceptance(**given)


_ACCEPT = ValueType(
    lambda node, key: tuple(map(_read_acceptance, as_list(node))),
    {"type": ["array", "null"], "items": types.table_schema(ACCEPT_KEYS)},
)

BOX_KEYS = {name: Key(VALUE, f"The layout of the box's {name}.") for name in ("front", "back", "side", "lid", "bottom")}


def setting_keys(game: Game, holder: str = "") -> dict[str, Key]:
    """The game's own keys: at the top of the deck, or inside the key `holder`."""
    keys = {}
    for setting in game.settings:
        outer, _, name = setting.name.rpartition(".")
        if outer == holder:
            allowed = setting.allowed
            form = types.whole_number(allowed[0], allowed[-1]) if isinstance(allowed, range) else types.choice(*allowed)
            keys[name] = Key(form, f"{game.title}: {setting.about}")
        elif not holder:
            inner = setting_keys(game, outer)
            example = f"{{{name}: {setting.default}}}"
            keys[outer] = Key(types.section(inner, example), f"{game.title}: {' and '.join(inner)}.")
    return keys


_GROUPS = ValueType(
    lambda node, key: as_section(node, '"groups"', "{PI: green, Student: blue}"), {"type": ["object", "null"]}
)
_COLOURS = ValueType(
    lambda node, key: as_section(node, '"colours"', '{boss: "#ca422d"}'),
    {"type": ["object", "null"], "additionalProperties": SCALAR},
)
GAME_KEYS = {name: key for game in GAMES.values() for name, key in setting_keys(game).items()}
DECK_KEYS = {
    "format": Key(types.FORMAT_NUMBER, "The version of the deck file format."),
    "based_on": Key(VALUE, "Another deck file, whose keys this one changes."),
    "title": Key(TEXT, "The deck's name."),
    "subtitle": Key(TEXT, "A second line for the box and the rulebook."),
    "link": Key(TEXT, "A web address, printed as a QR code on the box and the rulebook."),
    "logo": Key(VALUE, "A picture for the backs, the box and the rulebook's cover. It is never cropped."),
    "dedication": Key(TEXT, "A line for the start of the rulebook, and the bottom of the box."),
    "blurb": Key(TEXT, "The words on the back of the box."),
    "language": Key(
        types.scalar(parse_language, types.offering(*shipped_languages())), "The language of all that players read."
    ),
    "groups": Key(_GROUPS, "Names for the colours. A card's group or role then picks its colour."),
    "colours": Key(_COLOURS, 'Your own names for colours, for cards and layouts, as in {boss: "#ca422d"}.'),
    "categories": Key(
        types.section({}, "{Age: higher, Minutes late: lower}", {"enum": [HIGHER, LOWER, UNUSED, False, None]}),
        "For each column of numbers, whether higher or lower wins; or no, to leave it out.",
    ),
    "checks": Key(
        types.list_of(types.table_schema(CHECK_KEYS)), "What the deck must hold, as in [{each: suit, exactly: 13}]."
    ),
    "game": Key(types.choice(*GAMES), "The game whose rules the deck must fit. Leave it out to only print cards."),
    "players": Key(
        ValueType(_read_players, {"type": ["string", "integer", "array"]}), "One number, or a range like 3-6."
    ),
    **GAME_KEYS,
    "wrinkles": Key(types.list_of(SCALAR), "Optional rules; `deckgen wrinkles` explains them."),
    **PILE_KEYS,
    "piles": Key(_PILES, "Other piles, by name, each with its own size, shape, layout or back."),
    "fonts": Key(VALUES, "Font files for layouts, also tried first for characters that other fonts lack."),
    "icons": Key(types.named(VALUE, "{coin: art/coin.svg}"), "Pictures that card text can show as {name}."),
    "cards": Key(
        types.list_of(types.table_schema(CARD_KEYS | EXACT_CARD_KEYS | LIST_KEYS, SCALAR)), "Cards, and lists of cards."
    ),
    "people": Key(types.section(PEOPLE_KEYS, "{copies: 2}"), "How the cards of kind person are printed."),
    "tokens": Key(
        types.list_of(types.table_schema(TOKEN_KEYS | LIST_KEYS | {"for_each": _FOR_EACH}, SCALAR)),
        "Tokens to cut out, and lists of them.",
    ),
    "rulebook": Key(VALUE, "Your own rulebook, as a Markdown template."),
    "box": Key(types.section(BOX_KEYS, "{front: my-front.yaml}"), "Your own layouts for the box."),
    "cover": Key(VALUE, "Your own layout for the rulebook's cover."),
    "print": Key(types.section(PRINT_KEYS, "{paper: a4}"), "How the deck is printed, at home and at a shop."),
    "accept": Key(_ACCEPT, "Things that look like misprints but are meant. Each error's hint gives its entry."),
}
