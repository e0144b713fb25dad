"""Changing, adding and removing cards."""

import os
import unicodedata
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from deckgen import limits
from deckgen.colours import parse_colour
from deckgen.edit.change import Change, Draft
from deckgen.edit.saved_text import cannot_edit
from deckgen.edit.sources import CsvRow, WrittenCards, YamlEntry
from deckgen.games import GAMES
from deckgen.layout import Layout, parse_focus
from deckgen.model import Deck
from deckgen.portrait import parse_crop
from deckgen.problems import BadInput
from deckgen.read.deck.portraits import PARSERS, portrait_fields
from deckgen.read.spreadsheet.cards import cell_text

# `picture` is not among them: it is set only by sending a photo, so the page can never name a file to read.
TYPED_FIELDS = ("name", "role", "text", "power", "colour", "focus")
_PARSERS: dict[str, Callable[[str], object]] = PARSERS | {"colour": parse_colour, "focus": parse_focus}


def editable_fields(layout: Layout) -> list[str]:
    """Those that the layout shows."""
    return [field for field in (*TYPED_FIELDS, "picture") if field in layout.fields]


def addable_kind(deck: Deck) -> str | None:
    """The kind of card that may be added and removed: "" for any, and None where the game fixes its cards."""
    if deck.game is None:
        return ""
    return GAMES[deck.game].people or None


def set_field(draft: Draft, index: int, field: str, typed: str) -> Change:
    card = draft.deck.cards[index]
    if field not in (*TYPED_FIELDS, *portrait_fields(card.layout, card.back)):
        raise BadInput("bad-request", f'"{field}" cannot be changed here', "change it in the file")
    text = _cleaned(typed)
    if text and (parse := _PARSERS.get(field)):
        parse(text)
    # A crop would hold the photo where it is, and a cut-out has only the person who was in it.
    undone = {"crop": "", "cutout": "", "cutout_margin": ""} if field == "focus" and text and card.portrait else {}
    if (
        field == "crop"
        and text
        and (old := card.portrait and card.portrait.crop)
        and not parse_crop(text).holds(*old.centre)
    ):
        undone = {"cutout": "", "cutout_margin": ""}
    return _set_fields(draft, index, {field: text, **undone}, "crop" if field == "focus" else field)


def set_picture(draft: Draft, index: int, picture: Path, framing: Mapping[str, str]) -> Change:
    """The old photo's framing would not suit the new one, so it goes."""
    card = draft.deck.cards[index]
    try:
        typed = Path(os.path.relpath(picture, card.place.file.absolute().parent)).as_posix()
    except ValueError:  # on another drive
        typed = picture.as_posix()
    old = dict.fromkeys(("focus", *portrait_fields(card.layout, card.back)), "")
    return _set_fields(draft, index, {"picture": typed, **old, **framing}, "photo")


class AddingPlace(NamedTuple):
    source: YamlEntry | CsvRow  # new cards follow this
    shared: Mapping[str, str]  # what its list gives them
    start: Mapping[str, str]  # what they must say for themselves
    position: int


def adding_place(draft: Draft, written: WrittenCards, kind: str) -> AddingPlace:
    """After the last of its kind, in the same list; in the deck file if that list is read-only."""
    cards = draft.deck.cards
    last = max((index for index, card in enumerate(cards) if card.kind == kind), default=len(cards) - 1)
    if draft.why_read_only(cards[last].place.file):
        return AddingPlace(written.in_deck_file(last), {}, {"kind": kind} if kind else {}, written.end_of_list(last))
    shared = written.shared(last)
    return AddingPlace(
        written.source(last), shared, {"kind": kind} if kind not in ("", shared.get("kind")) else {}, last + 1
    )


def add_card(draft: Draft) -> Change:
    if (kind := addable_kind(draft.deck)) is None:
        raise BadInput("bad-request", "this game's cards are fixed", "change their counts in the deck file")
    written, taken = _written(draft), {card.name for card in draft.deck.cards}
    names = (f"New {kind or 'card'} {number}".removesuffix(" 1") for number in count(1))
    name = next(name for name in names if name not in taken)
    source, _, start, _ = adding_place(draft, written, kind)
    fields = {**start, "name": name}

    before = draft.editable(source.path)
    change = Change(source.path, before, source.add_after(before, fields), f'adding "{name}"')
    draft.deck_after(change)
    found = _written(draft, change).fields
    at = next((index for index, card in enumerate(found) if card.get("name") == name), 0)
    _require(change, found[:at] + found[at + 1 :] == written.fields)
    return change._replace(card=at)


def remove_card(draft: Draft, index: int) -> Change:
    card, written = draft.deck.cards[index], _written(draft)
    before = draft.editable(card.place.file)
    change = Change(card.place.file, before, written.source(index).remove(before), f"removing {card.label}")
    draft.deck_after(change)
    _require(change, _written(draft, change).fields == written.fields[:index] + written.fields[index + 1 :])
    return change


def _set_fields(draft: Draft, index: int, fields: Mapping[str, str], what: str) -> Change:
    card, written = draft.deck.cards[index], _written(draft)
    before = after = draft.editable(card.place.file)
    source, expected = written.source(index), dict(written.fields[index])
    for field, text in fields.items():
        if text != expected.get(field, card.get(field)):
            after = source.set(after, field, text)
            expected[field] = text or written.shared(index).get(field, "")
    change = Change(card.place.file, before, after, f"the new {what} of {card.label}")
    draft.deck_after(change)
    wanted = [*written.fields]
    wanted[index] = {field: text for field, text in expected.items() if text}
    _require(change, _written(draft, change).fields == wanted)
    return change


def _written(draft: Draft, change: Change | None = None) -> WrittenCards:
    return WrittenCards(draft.deck.place_of("cards").file, draft.files(change))


def _require(change: Change, is_as_meant: bool) -> None:
    if not is_as_meant:
        raise cannot_edit(change.path)


def _cleaned(typed: str) -> str:
    if len(typed) > limits.FIELD_CHARACTERS:
        raise BadInput("too-large", f"this text is over {limits.FIELD_CHARACTERS:,} characters long", "shorten it")
    text = cell_text(typed.replace("\t", " ")).strip()
    if odd := next((letter for letter in text if letter != "\n" and unicodedata.category(letter) in ("Cc", "Cs")), ""):
        raise BadInput("bad-text", f"this text has an invisible character (U+{ord(odd):04X})", "type it again")
    return text
