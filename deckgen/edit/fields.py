"""Which of a card's fields can be edited, and what each shows."""

from contextlib import suppress
from functools import lru_cache
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from deckgen.base import limits
from deckgen.base.files import Files, is_bundled
from deckgen.base.problems import BadInput
from deckgen.draw.pictures.pdf import is_pdf
from deckgen.draw.pictures.photos import is_svg
from deckgen.games import GAMES
from deckgen.model.cast import COSTUME, HEADS, SEAT_FIELDS, SET_NAME, split_person_field
from deckgen.model.deck import Card, Deck
from deckgen.model.layout import DERIVED_FIELDS, Layout, fields_in
from deckgen.model.portrait import PHOTO_CHECK
from deckgen.read.deck.defaults import written_fields
from deckgen.read.deck.field_use import person_fields
from deckgen.read.deck.portraits import portrait_fields_of, shows_portrait

REMINDER = "{reminder}"
_USUAL = ("name", "role", "text", "power", "colour")
_NOT_CONTENT = DERIVED_FIELDS | {"kind", "id", "count", "layout", "back", "focus"}


class Editable(NamedTuple):
    typed: tuple[str, ...]
    pictures: tuple[str, ...]  # set only by sending a file, so that the page can never name a file to read


def editable_fields(deck: Deck, card: Card) -> Editable:
    """Those that its layouts show, and those that the game asks of it."""
    typed, pictures = _layout_fields(card.layout, card.back)
    if card.pile.is_tokens:
        value = ("value",) if "value" in card.layout.fields else ()
        return Editable(tuple(dict.fromkeys((*value, *typed, "size", "count"))), pictures)
    game = GAMES.get(deck.game or "")
    if game and card.kind == game.own_kind:
        typed += ("power", *game.choices)
    typed += tuple(category.field for category in deck.categories if category.field in card.layout.fields)
    if deck.rules.groups and (game is None or card.kind == game.people):
        typed += ("group",)
    if game is None and "value" in card.layout.fields:
        typed += ("value",)
    if len(deck.piles) > 1 and not (game and card.kind) and not card.seat:
        typed += ("pile",)
    if deck.cast:
        typed, pictures = (tuple(filterfalse(split_person_field, names)) for names in (typed, pictures))
    if deck.cast and card.seat:
        typed += (*person_fields(deck.cards), *(["group"] if deck.cast.sets_of else []))
        typed += (COSTUME,) if deck.cast.costumes else ()
        typed += (SET_NAME,) if card.get(HEADS) or card.get(SET_NAME) else ()
        of_set = ("colour",) if deck.cast.sets_of and not card.written.get("colour") else ()
        ours = (*SEAT_FIELDS, *(game.derived_fields if game else ()))
        typed = tuple(name for name in typed if name not in (*_NOT_CONTENT, *ours, *of_set, *pictures))
    return Editable(tuple(dict.fromkeys((*typed, "count") if card.count or not card.seat else typed)), pictures)


def framing_fields(card: Card) -> list[str]:
    return ["focus", PHOTO_CHECK, *portrait_fields_of(card)]


def framing_text(card: Card) -> str:
    """Its photo and all of its framing, which are edited as one value."""
    return "\n".join(card.get(field) for field in ("picture", *framing_fields(card)))


def shown_text(deck: Deck, card: Card, field: str) -> str:
    """What the editor holds. A game's rule shows as `{reminder}`, so that typing round it keeps it up to date."""
    if field == "count":
        return str(card.count)
    if field == "size" and card.pile.is_tokens:
        return card.written[field].text.strip() if field in card.written else ""
    if field == "text" and has_reminder(deck, card):
        return card.written["text"].text.strip() if "text" in card.written else REMINDER
    return card.get(field).strip()


def has_reminder(deck: Deck, card: Card) -> bool:
    game = GAMES.get(deck.game or "")
    if game is None or card.pile.is_tokens or card.kind in ("", game.people):
        return False
    (defaults,) = game.card_defaults(deck.rules, deck.words, deck.theme, [written_fields(card.written, card.count)])
    return bool(defaults.get("text"))


@lru_cache(maxsize=64)
def _layout_fields(front: Layout, back: Layout | None) -> Editable:
    """The fields that the layouts use. A built-in layout offers only the usual ones, as its others are internal."""
    typed = [field for field in _USUAL if field in front.fields]
    pictures = ["picture"] if "picture" in front.fields else []
    for layout in filter(None, (front, back)):
        looked_up = {name for case in layout.cases for name in case.defaults}
        for part in layout.parts:
            for key, value in part.properties.items():
                names = [name for name in fields_in(value.text) if name not in looked_up]
                if key != "font" and not is_bundled(value.place.file):
                    (pictures if key == "picture" else typed).extend(names)
        tested = {field.text for field, _ in layout.conditions if not is_bundled(field.place.file)}
        typed += sorted((layout.fields & tested) - looked_up)
        if layout.background and not is_bundled(layout.background.place.file):
            typed += [name for name in fields_in(layout.background.text) if name not in looked_up]
    # A field that is printed and also picks a file, as `art/$suit.svg` does, is typed.
    files = [name for name in pictures if name == "picture" or name not in typed]
    return Editable(
        tuple(name for name in dict.fromkeys(typed) if name not in _NOT_CONTENT and name not in files),
        tuple(name for name in dict.fromkeys(files) if name not in _NOT_CONTENT),
    )


def own_picture(card: Card) -> Path | None:
    with suppress(BadInput):  # `check` reports it
        if (typed := card.written.get("picture")) and typed.text:
            path = Files().find(typed.text, typed.place.file.parent)
            return None if is_bundled(path) else path
    return None


def own_photo(card: Card) -> Path | None:
    """Its own picture, if that is a photo in a frame that a face could be fitted to. Raises BadInput."""
    path = own_picture(card) if shows_portrait(card) else None
    return None if path is None or is_drawing(Files().read(path, limits.PICTURE_BYTES)) else path


def is_drawing(data: bytes) -> bool:
    return is_svg(data) or is_pdf(data)
