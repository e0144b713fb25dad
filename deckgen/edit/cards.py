"""Changing, adding and removing cards."""

import os
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from itertools import count, islice
from pathlib import Path

from deckgen.base import limits
from deckgen.base.colours import parse_colour
from deckgen.base.problems import BadInput, plural
from deckgen.edit.bulk import TOKENS, BulkEdit, list_name
from deckgen.edit.change import Change, Draft
from deckgen.edit.fields import REMINDER, editable_fields, framing_fields, has_reminder
from deckgen.games import GAMES
from deckgen.model.cast import CHOICE, PERSON, SEAT
from deckgen.model.conditions import comparable
from deckgen.model.deck import Card, Deck
from deckgen.model.layout import parse_focus
from deckgen.model.portrait import WITH_CROP
from deckgen.read.deck.people import CHOSEN_BY, chosen_names
from deckgen.read.deck.portraits import PARSERS
from deckgen.read.spreadsheet.card_list import cell_text

_FRAMING: dict[str, Callable[[str], object]] = PARSERS | {"focus": parse_focus}


def addable_kind(deck: Deck) -> str | None:
    """The kind of card that people are added as: "" for any, and None where the game fixes its cards."""
    if deck.game is None:
        return PERSON if deck.cast else ""
    return GAMES[deck.game].people or None


def addable_kinds(deck: Deck) -> dict[str, str]:
    """Each kind that may be added and removed, with what a new one is called."""
    game = GAMES.get(deck.game or "")
    if game is None:
        return {PERSON: PERSON, "": "card"} if deck.cast else {"": "card"}
    return {kind: noun for kind, noun in ((game.people, game.people), (game.own_kind, f"{game.own_kind} card")) if kind}


def set_field(draft: Draft, index: int, field: str, typed: str) -> Change:
    card, text = draft.deck.pieces[index], cleaned(typed)
    fields = {field: text}
    if field in framing_fields(card):
        fields = _framing(card, field, text)
    elif field not in editable_fields(draft.deck, card).typed:
        raise BadInput("bad-request", f'"{field}" cannot be changed here', "change it in the file")
    elif field == "colour" and text:
        parse_colour(text, draft.deck.colours)
    elif field == "group" and text:
        fields["colour"] = ""  # so that the group's colour applies
    elif field == "text" and text in ("", REMINDER) and has_reminder(draft.deck, card):
        fields = {"text": REMINDER} if "text" in card.written else {}
    what = {"focus": "crop", "count": "number of copies"}.get(field, field.replace("_", " "))
    return set_fields(draft, {index: fields}, f"the new {what} of {card.label}")


def _framing(card: Card, field: str, text: str) -> dict[str, str]:
    if text and field in _FRAMING:
        _FRAMING[field](text)
    # A crop overrides the focus.
    if field == "focus" and text and card.portrait:
        return {field: text} | dict.fromkeys(("crop", "cutout", *WITH_CROP), "")
    return {field: text}


def takes_choice(deck: Deck, card: Card) -> bool:
    """Whether the user may say who is on this card."""
    if not (deck.cast and deck.people) or card.seat or (deck.game and GAMES[deck.game].seating):
        return False
    return deck.cast.honour(card.values) is not None


def put_on_card(draft: Draft, card: Card, index: int) -> Change:
    """Puts the person at `index` on this printed card, in place of the first whom it shows."""
    people, written = draft.deck.cards, card.made_from or card
    person, label = people[index], f"putting {people[index].label} on {card.label}"
    if not person.seat:
        raise BadInput("bad-request", f"{person.label} is not one of the deck's people", "choose somebody else")
    shown = [at for at, one in enumerate(people) if card.people and one.identity == card.people[0].identity]
    if shown and (card.count < written.count or len(card.people) > 1):  # a name would not say which of its places
        other = people[shown[0]]
        swapped = {index: other, shown[0]: person}
        return set_fields(
            draft, {at: {SEAT: str(one.seat), CHOICE: one.get(CHOICE)} for at, one in swapped.items()}, label
        )
    is_plain = chosen_names(written.name) == [written.name] and [one.name for one in people].count(written.name) == 1
    own_names = {comparable(name) for name in (written.identity, *map(written.get, CHOSEN_BY))}
    fields = {}
    for at, one in enumerate(people):
        if one.seat and (at == index or one.get(CHOICE)):
            names = [name for name in chosen_names(one.get(CHOICE)) if comparable(name) not in own_names]
            names += [written.name if is_plain else written.identity] if at == index else []
            fields[at] = {CHOICE: ", ".join(names)}
    return set_fields(draft, fields, label)


def path_from(folder: Path, picture: Path) -> str:
    try:
        return Path(os.path.relpath(picture, folder)).as_posix()
    except ValueError:  # on another drive
        return picture.absolute().as_posix()


def set_fields(draft: Draft, by_card: Mapping[int, Mapping[str, str]], label: str) -> Change:
    edit = BulkEdit(draft)
    for index, fields in by_card.items():
        edit.set(index, fields)
    return edit.change(label)


def add_cards(draft: Draft, kind: str | None = None, number: int = 1, pile: str = "") -> Change:
    """Each gets a placeholder name, such as "New card 2"."""
    deck, nouns = draft.deck, addable_kinds(draft.deck)
    if kind is None:
        kind = addable_kind(deck)
    if kind is None or kind not in nouns:
        raise BadInput("bad-request", "this game's cards are fixed", "open one to change its number of copies")
    if pile not in (known.name for known in deck.piles):
        raise BadInput("bad-request", "the deck has no such pile", "reload this page")
    taken = {card.name for card in deck.cards}
    names = (f"New {nouns[kind]} {each}".removesuffix(" 1") for each in count(1))
    # Each player is dealt one of a made-up card.
    copies = {"count": str(deck.rules.players[-1])} if kind not in ("", addable_kind(deck)) else {}
    shared = copies | ({"pile": pile} if pile else {})
    cards = [{"name": name, **shared} for name in islice((name for name in names if name not in taken), number)]
    label = f'adding "{cards[0]["name"]}"' if number == 1 else f"adding {plural(number, nouns[kind])}"
    return add_written(draft, kind, cards, label)


def add_token(draft: Draft, like: int) -> Change:
    """One that is cut and drawn as the token at this position is, to be given its own value."""
    token, edit = draft.deck.pieces[like], BulkEdit(draft)
    if not token.pile.is_tokens:
        raise BadInput("bad-request", f"{token.label} is not a token", "reload this page")
    fields = {name: text for name, text in token.address.fields.items() if name not in ("id", "count")}
    position = edit.insert(TOKENS if draft.why_locked(token) else list_name(token), like, fields)
    return edit.change("adding a token")._replace(card=position)


def add_written(draft: Draft, kind: str, cards: Sequence[Mapping[str, str]], label: str) -> Change:
    edit = BulkEdit(draft)
    position = edit.add(kind, cards)
    return edit.change(label)._replace(card=position)


def remove_cards(draft: Draft, indices: Sequence[int]) -> Change:
    edit = BulkEdit(draft)
    edit.seat_people(leaving=indices)
    edit.remove(indices)
    what = plural(len(indices), "card") if len(indices) > 1 else draft.deck.pieces[indices[0]].label
    return edit.change(f"removing {what}")


def cleaned(typed: str) -> str:
    if len(typed) > limits.FIELD_CHARACTERS:
        raise BadInput("too-large", f"this text is over {limits.FIELD_CHARACTERS:,} characters long", "shorten it")
    text = cell_text(typed.replace("\t", " ")).strip()
    for letter in text:
        if letter != "\n" and unicodedata.category(letter) in ("Cc", "Cs"):
            raise BadInput("bad-text", f"this text has an invisible character (U+{ord(letter):04X})", "type it again")
    return text
