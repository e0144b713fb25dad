"""What a template can read. Every name here but `built_in` is promised to users, in docs/rulebooks.md."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from deckgen.base.units import normal_key
from deckgen.games import GAMES, Game
from deckgen.model.catalogue import English
from deckgen.model.deck import Deck, Pile
from deckgen.rulebook.source import without_marks

MOST_ROOM = 4  # with less `built_in.room`, the built-in rulebooks leave out more of what is not a rule
_USUAL_POINTS = 2  # for a deck with no game
_USUAL_FIELDS = ("name", "role", "colour", "text", "power", "value", "pile")

_Fields = dict[str, str | int]


class Record:
    """A card, token or pile. A field that only others have is empty; one that none has is a mistake."""

    def __init__(self, fields: Mapping[str, str | int], names: Collection[str]) -> None:
        self._fields, self.names = fields, names

    def __repr__(self) -> str:
        return "(a whole card or token: ask for one field, such as .name)"

    def get(self, name: str) -> str | int | None:
        key = normal_key(name)
        value = self._fields.get(key, "" if key in self.names else None)
        return without_marks(value) if isinstance(value, str) else value


def template_variables(deck: Deck, players: Sequence[int], playable: bool) -> dict[str, Any]:
    cards: list[_Fields] = [
        {"edition": "", **card.fields, "id": card.identity, "kind": card.kind, "count": card.count}
        for card in deck.cards
        if card.count
    ]
    tokens: list[_Fields] = [{**token.fields, "count": token.count} for token in deck.tokens if token.count]
    piles: list[_Fields] = [
        {"name": pile.name, "shape": pile.shape, "size": _size(pile), "count": count}
        for pile in deck.piles
        if (count := sum(card.count for card in deck.cards if card.pile == pile))
    ]
    people: list[_Fields] = [{**person.fields, "seat": person.seat} for person in deck.people]
    rules, game = deck.rules, GAMES.get(deck.game or "")
    rows = game.deal_table(deck).rows if game else ()
    plain = {
        "title": deck.title,
        "subtitle": deck.subtitle,
        "link": deck.link,
        "dedication": deck.dedication,
        "blurb": deck.blurb,
        "game": deck.game or "",
        "players": list(players),
        "points": rules.options.get(game.points, _USUAL_POINTS) if game else _USUAL_POINTS,
        "wrinkles": {name: wrinkle.options for name, wrinkle in rules.wrinkles.items()},
        "deals": [{"players": row.players, "hand": English(row.hand), "box": English(row.box)} for row in rows],
        "pocket": False,
        "card_count": deck.card_count - sum(card.count for card in deck.cards if game and not card.kind),
        "built_in": _built_in(deck, game, players) if game and playable else {},
    }
    listed = {"cards": cards, "tokens": tokens, "piles": piles, "people": people}
    return {**_cleaned(plain), **{name: _records(things) for name, things in listed.items()}}


def _built_in(deck: Deck, game: Game, players: Sequence[int]) -> dict[str, Any]:
    seats = deck.words.players(players)
    return {"seats": seats, "room": MOST_ROOM, "people": _example_players(deck, game), **game.facts(deck)}


def _example_players(deck: Deck, game: Game) -> list[str]:
    """Four names for a worked example: the user's own people before invented ones, and short names before long."""
    people = [*deck.people] or [card for card in deck.cards if card.count and card.kind == game.people]
    people.sort(key=lambda card: (card.get("picture").startswith("art/"), len(card.name)))
    spare = (name.strip() for name in deck.words("rulebook.people").split(","))
    return [*dict.fromkeys([*(" ".join(card.name.split()) for card in people if card.name), *spare]), *"ABCD"][:4]


def _size(pile: Pile) -> str:
    """With no words, since the rules may be in any language."""
    return str(pile.size) if pile.shape == "rectangle" else f"{round(pile.size.height, 2):g} mm"


def _records(things: list[_Fields]) -> list[Record]:
    names = dict.fromkeys([*_USUAL_FIELDS, *(name for fields in things for name in fields)])
    return [Record(fields, names) for fields in things]


def _cleaned(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {_cleaned(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(item) for item in value]
    if isinstance(value, English):
        return English(without_marks(value))
    return without_marks(value) if isinstance(value, str) else value
