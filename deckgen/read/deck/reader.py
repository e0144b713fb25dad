"""A deck file, and all that it names, to a Deck."""

import os
from dataclasses import replace
from pathlib import Path

from deckgen.games import GAMES
from deckgen.model import Deck, Rules
from deckgen.problems import BadInput, Place, Problems, shortened, suggest
from deckgen.read.deck.bases import read_with_bases
from deckgen.read.deck.batches import read_batches
from deckgen.read.deck.cards import CardContext, make_cards
from deckgen.read.deck.checks import read_checks
from deckgen.read.deck.colours import read_colours
from deckgen.read.deck.field_use import report_missing_fields, report_misspelt_values, report_unused_fields
from deckgen.read.deck.groups import read_groups
from deckgen.read.deck.panels import read_panels
from deckgen.read.deck.printing import read_print, read_print_flags
from deckgen.read.deck.rules import read_rules
from deckgen.read.deck.tokens import read_tokens
from deckgen.read.game_files import read_theme, read_words, template_folders
from deckgen.read.keys import CARD_KEYS, DECK_KEYS, GAME_KEYS, LIST_KEYS, PRINT_KEYS, setting_keys
from deckgen.read.layouts.finder import Layouts
from deckgen.read.overrides import Overrides
from deckgen.read.yaml.forms import read_keys
from deckgen.read.yaml.nodes import Section, is_blank
from deckgen.resources import Files
from deckgen.units import CARD_SIZES

_NO_OVERRIDES = Overrides()
# If one of these cannot be read, counting the cards would mislead.
_COUNTED = {"based_on", "game", "players", "wrinkles", "cards", "tokens", *GAME_KEYS}
_GAME_SECTIONS = {name: setting_keys(game, name) for game in GAMES.values() for name in setting_keys(game)}
_NESTED = {"print": PRINT_KEYS, **_GAME_SECTIONS, "cards": CARD_KEYS | LIST_KEYS}


def read_deck(path: Path, files: Files, problems: Problems, overrides: Overrides = _NO_OVERRIDES) -> Deck | None:
    """As much of the deck as can be read, with everything wrong added to `problems`."""
    print_flags = read_print_flags(overrides, files, problems)
    if os.path.isfile(path / "deck.yaml"):
        path = path / "deck.yaml"
    losses = Problems()  # errors that may lose cards, tokens or rules
    top = read_with_bases(path, Place(path), (), files, losses)
    if top is None:
        problems.extend(losses)
        return None
    # Keys that the user may well have given, though they could not be read. Their absence is not a second mistake.
    unread = set(DECK_KEYS) - top.nodes.keys() if "based_on" in top.nodes and losses.fail() else set()
    unread |= _report_unknown_keys(top, problems)
    top = top.only(DECK_KEYS)
    general = top.only(DECK_KEYS.keys() - GAME_KEYS.keys())
    values = read_keys(general, DECK_KEYS, "a deck", problems)
    unread |= {name for name, node in general.nodes.items() if name not in values and not is_blank(node)}

    game = GAMES.get(values.get("game", ""))
    is_game_known = "game" not in unread
    rules = read_rules(values, top, game, overrides, losses) if is_game_known else Rules(range(0))
    colours = read_colours(values["colours"], problems) if "colours" in values else {}
    rules = replace(rules, groups=read_groups(values.get("groups"), colours, losses))
    has_players = bool(rules.players or unread & {"game", "players"})
    checks = read_checks(values.get("checks", []), has_players, problems)
    checked = frozenset(name for check in checks for name in (*check.counted_fields, *check.unique))
    deck_files = [path, *(key.place.file for name, key in top.keys.items() if name in ("game", "cards"))]
    folders = template_folders(game.name if game else None, deck_files, files, problems)
    words, theme = read_words(folders, files, problems), read_theme(folders, files, problems, colours)
    layouts = Layouts(folders, files, problems, colours)
    try:
        batches = read_batches(values.get("cards", []), files, problems)
    except BadInput as bad:
        batches = []
        losses.extend([bad.at(top.keys["cards"].place)])
    context = CardContext(path, game, rules, words, theme, values.get("layout"), values.get("back"), layouts, checked)
    by_batch = make_cards(batches, context, problems)
    cards = tuple(card for own in by_batch for card in own)
    tokens = read_tokens(values.get("tokens", []), path, layouts, files, losses)
    problems.extend(losses)
    whole = not (losses.fail() or unread & _COUNTED)
    whole = whole and all(batch.whole for batch in batches)

    if is_game_known:
        needed = {*(game.fields if game else ()), *["group"] * bool(rules.groups), *checked}
        report_unused_fields(batches, by_batch, needed, layouts, problems)
    if whole:
        report_missing_fields(batches, [*cards, *tokens], layouts, problems)
        report_misspelt_values([*cards, *tokens], problems)
    if "title" not in values and not unread & {"title", "based_on"}:
        problems.error("missing-key", "the deck has no title", Place(path, 1), 'add a line such as "title: Pub quiz"')
    if whole and not any(card.count for card in cards):
        hint = "give at least one a count above 0" if cards else 'under "cards:", add a line like "- {name: Round one}"'
        place = top.keys["cards"].place if "cards" in top.keys else Place(path, 1)
        problems.error("no-cards", "the deck has no cards to print", place, hint)
        whole = False

    deck = Deck(
        path=path,
        title=values.get("title", path.stem),
        cards=cards,
        subtitle=values.get("subtitle", ""),
        link=values.get("link", ""),
        logo=values.get("logo"),
        dedication=values.get("dedication", ""),
        blurb=values.get("blurb", ""),
        game=game.name if game else None,
        rules=rules,
        size=values.get("size", CARD_SIZES["poker"]),
        tokens=tokens,
        fonts=values.get("fonts", ()),
        icons=values.get("icons", {}),
        rulebook=values.get("rulebook"),
        template_folders=folders,
        colours=colours,
        checks=checks,
        words=words,
        theme=theme,
        panels=read_panels(values, layouts, problems),
        print=read_print(values.get("print"), print_flags, files, problems),
        places=_places(top),
        whole=whole,
    )
    return game.completed(deck) if game else deck


def _report_unknown_keys(top: Section, problems: Problems) -> set[str]:
    """Returns the real keys that they may have been meant as."""
    meant: set[str] = set()
    for name in [name for name in top.nodes if name not in DECK_KEYS]:
        key, hint = top.keys[name], suggest(name, DECK_KEYS)
        if holder := next((holder for holder, table in _NESTED.items() if name in table), None):
            hint = f'it belongs under "{holder}:", indented'
        meant.update(known for known in DECK_KEYS if f'"{known}' in hint)
        message = f'a deck has no key called "{shortened(key.text)}"'
        problems.error("unknown-key", message, key.place, hint)
    return meant


def _places(top: Section) -> dict[str, Place]:
    places = {name: top.keys[name].place for name in top.nodes}
    for name, node in top.nodes.items():
        if isinstance(node, Section):
            places |= {f"{name}.{inner}": key.place for inner, key in node.keys.items()}
    return places
