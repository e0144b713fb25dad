"""Changing, adding and removing cards."""

import os
import unicodedata
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from deckgen import limits
from deckgen.colours import parse_colour
from deckgen.games import GAMES
from deckgen.layout import Layout, parse_focus
from deckgen.model import Deck
from deckgen.preview.edit.change import Change, Draft
from deckgen.preview.edit.saved_text import cannot_edit
from deckgen.preview.edit.sources import WrittenCards
from deckgen.problems import BadInput
from deckgen.read.spreadsheet.cards import cell_text

# `picture` is not among them: it is set only by sending a photo, so the page can never name a file to read.
TYPED_FIELDS = ("name", "role", "text", "power", "colour", "focus")


def editable_fields(layout: Layout) -> list[str]:
    """Those that the layout shows."""
    return [field for field in (*TYPED_FIELDS, "picture") if field in layout.fields]


def addable_kind(deck: Deck) -> str | None:
    """The kind of card that may be added and removed: "" for any, and None where the game fixes its cards."""
    if deck.game is None:
        return ""
    return GAMES[deck.game].people or None


def set_field(draft: Draft, index: int, field: str, typed: str) -> Change:
    if field not in TYPED_FIELDS:
        raise BadInput("bad-request", f'"{field}" cannot be changed here', "change it in the file")
    text = _cleaned(typed)
    if text and field in ("colour", "focus"):
        (parse_colour if field == "colour" else parse_focus)(text)
    return _set_fields(draft, index, {field: text}, "crop" if field == "focus" else field)


def set_picture(draft: Draft, index: int, picture: Path) -> Change:
    """The old photo's crop would not suit the new one, so it goes."""
    folder = draft.deck.cards[index].place.file.absolute().parent
    try:
        typed = Path(os.path.relpath(picture, folder)).as_posix()
    except ValueError:  # on another drive
        typed = picture.as_posix()
    return _set_fields(draft, index, {"picture": typed, "focus": ""}, "photo")


def add_card(draft: Draft) -> Change:
    """After the last of its kind, in the same list; in the deck file if that list is read-only."""
    cards, kind = draft.deck.cards, addable_kind(draft.deck)
    if kind is None:
        raise BadInput("bad-request", "this game's cards are fixed", "change their counts in the deck file")
    written = _written(draft)
    last = max((index for index, card in enumerate(cards) if card.kind == kind), default=len(cards) - 1)
    taken = {card.name for card in cards}
    names = (f"New {kind or 'card'} {number}".removesuffix(" 1") for number in count(1))
    name = next(name for name in names if name not in taken)
    is_locked = draft.why_read_only(cards[last].place.file) is not None
    source = written.in_deck_file(last) if is_locked else written.source(last)
    shared = {} if is_locked else written.shared(last)
    fields = {"name": name} if not kind or shared.get("kind") == kind else {"kind": kind, "name": name}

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
