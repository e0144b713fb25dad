"""The fields that a game gives its cards where the user gave none."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from deckgen.games import GAMES
from deckgen.model import Card, Deck
from deckgen.problems import Fix, Place, Problems, Value
from deckgen.read.entries import Entry

_REMINDER = re.compile(r"\{reminder\}", re.IGNORECASE)


def written_fields(values: Mapping[str, Value], count: int) -> dict[str, str]:
    """A card as `Game.card_defaults` takes it."""
    return {name: value.text for name, value in values.items() if value.text} | {"count": str(count)}


def with_defaults(entry: Entry, defaults: Mapping[str, str], deck: Path) -> dict[str, Value]:
    values = {name: value for name, value in entry.values.items() if value.text and name != "count"}
    for name, text in defaults.items():
        # `text: ""` is how to have a game's card without its reminder.
        if text and name not in values and name != "layout" and not (name == "text" and name in entry.values):
            # The game's own art is looked for beside the deck, wherever the card is listed.
            is_elsewhere = name in ("picture", "icon", "pattern") and entry.place.file != deck
            values[name] = Value(text, Place(deck, 1) if is_elsewhere else entry.place)
    if (reminder := defaults.get("text")) and (own := values.get("text")):
        values["text"] = own._replace(text=_REMINDER.sub(lambda _: reminder, own.text))
    return values


def check_reminder(card: Card, reminder: str, problems: Problems) -> None:
    """Text typed in place of the game's reminder stays the same when a wrinkle changes the rule."""
    own = card.written.get("text")
    if reminder and own and card.count and "text" in card.layout.fields and reminder not in card.get("text"):
        how = "replaces" if own.text else "clears"
        message = f"the text of {card.label} {how} its rule reminder, so the card may not agree with the rulebook"
        hint = 'write {reminder} where the rule should go, as in text: "{reminder} Your joke here."'
        fix = Fix(label="put the rule back", fields={"text": "{reminder} " + own.text.strip()})
        problems.warning("reminder-overridden", message, own.place, hint, card.identity, subject="text", fixes=[fix])


def colour_choices(deck: Deck, card: Card) -> tuple[str, ...]:
    """The colours that the game may give this card; none if it has its own."""
    has_own = "colour" in card.written and card.written["colour"].text
    return () if has_own or deck.game is None else GAMES[deck.game].shared_colours.get(card.kind, ())


def with_colours(deck: Deck, colours: Mapping[str, str]) -> Deck:
    """The deck with these colours, by identity, for cards that have none. The game shares out the rest afresh."""
    free = {card for card in deck.cards if colour_choices(deck, card)}
    if not (free and deck.game):
        return deck

    def written(card: Card) -> Mapping[str, Value]:
        colour = colours.get(card.identity, "").strip().lower()
        is_kept = colour in colour_choices(deck, card)
        return {**card.written, "colour": Value(colour, card.place)} if is_kept else card.written

    def recoloured(card: Card, default: Mapping[str, str]) -> Card:
        # Which fields the game supplies can depend on the colour, so all are made again.
        values = with_defaults(Entry(card.place, dict(card.written)), default, deck.path)
        aliases = {
            name: value for name, value in card.values.items() if value in card.written.values() or name == "back"
        }
        return replace(card, values={name: values[name] for name in values if name not in ("layout", "back")} | aliases)

    cards = [written_fields(written(card), card.count) for card in deck.cards]
    defaults = GAMES[deck.game].card_defaults(deck.rules, deck.words, deck.theme, cards)
    pairs = zip(deck.cards, defaults, strict=True)
    return replace(deck, cards=tuple(recoloured(card, default) if card in free else card for card, default in pairs))
