"""The fields that a card gets when the user gave none: its game's defaults, and its group's colour."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from deckgen.base import limits
from deckgen.base.colours import OwnColours, parse_colour
from deckgen.base.problems import BadInput, Fix, Place, Problems, Value, suggest
from deckgen.base.units import normal_key
from deckgen.games import GAMES, Game
from deckgen.model.deck import Card, Deck
from deckgen.read.entries import Entry
from deckgen.read.yaml.nodes import Section, as_value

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


def read_groups(section: Section, own: OwnColours, problems: Problems) -> dict[str, str]:
    """`groups`: each name as typed, with the colour that its members get."""
    groups: dict[str, str] = {}
    for key, node in section.nodes.items():
        with problems.catching(node.place):
            colour = as_value(node, key).text.strip().lower()
            parse_colour(colour, own)
            if len({*groups.values(), colour}) > limits.GROUPS:
                message = f"there are symbols for only {limits.GROUPS} groups"
                raise BadInput("too-large", message, "let some share a colour")
            groups[section.keys[key].text.strip()] = colour
    return groups


def group_named(text: str, groups: Collection[str]) -> str | None:
    """The group called `text`, or the only one that `text` mentions: "PhD student" is in Students."""
    exact = [name for name in groups if normal_key(name) == normal_key(text)]
    found = exact or [name for name in groups if _stems(name) and _stems(name) in _stems(text)]
    return found[0] if len(found) == 1 else None


def _stems(text: str) -> str:
    return "".join(f" {word.removesuffix('s')} " for word in re.findall(r"\w+", text.casefold().replace("-", "")))


def colour_by_group(entries: Sequence[Entry], groups: Mapping[str, str], game: Game | None, problems: Problems) -> None:
    for entry in entries:
        kind, group, own = entry.filled("kind"), entry.filled("group"), entry.values.get("colour")
        if game and not (kind and kind.text == game.people):
            continue
        typed = group or entry.filled("role")
        name = group_named(typed.text, groups) if typed else None
        who = f'"{entry.values["name"].text}"' if "name" in entry.values else "this card"
        has_colour = own and own.text
        if typed and name and not has_colour:
            entry.values["colour"] = Value(groups[name], typed.place)
        elif name and own and own.text.strip().lower() != groups[name]:
            message = f"{who} has the colour {own.text}, but the group {name} is {groups[name]}"
            hint = "clear the colour, and the group will choose it"
            fixes = [
                Fix(label=f"make this card {groups[name]}", fields={"colour": ""}),
                Fix(label="give everybody their group's colour", follow_groups=True),
            ]
            problems.warning("group-colour", message, own.place, hint, subject="colour", fixes=fixes)
        elif not name:
            # The rulebook and the symbol go by colour, so they would put this person in that group.
            taken = [name for name, colour in groups.items() if game and own and own.text.strip().lower() == colour]
            if taken or group or (game and not has_colour):
                message = f"{who} is in none of the groups"
                if taken or (game and not has_colour):
                    message += f", but has the colour of {taken[0] if taken else 'one'}"
                hint = f"give a `group`: {suggest(typed.text if typed else '', groups)}"
                problems.warning("unknown-group", message, entry.place, hint, misprint=group.text if group else None)
