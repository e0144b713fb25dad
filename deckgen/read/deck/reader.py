"""Reads a deck file, and the files that it names, into a Deck."""

import contextlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckgen.base.colours import Colour, colour_key, parse_colour
from deckgen.base.files import DECKS, Files, absolute
from deckgen.base.problems import BadInput, Place, Problems, Value, nearest, shortened, shown_path, suggest
from deckgen.games import GAMES
from deckgen.model.cast import SET_NAME
from deckgen.model.categories import UNUSED
from deckgen.model.deck import Card, Check, Deck, Pile, Rules
from deckgen.model.layout import DERIVED_FIELDS, FRAMED, NUMBERING_FIELDS, PANEL_FIELDS, Layout
from deckgen.model.settings import Overrides
from deckgen.read.catalogues import DECK_TEXTS, read_catalogue, translate_cards, translated_title
from deckgen.read.deck.cards import CardContext, make_cards, read_batches, read_tokens
from deckgen.read.deck.categories import read_categories
from deckgen.read.deck.defaults import read_groups
from deckgen.read.deck.field_use import (
    person_fields,
    report_missing_fields,
    report_misspelt_values,
    report_unused_fields,
    warn_of_unknown_fields,
)
from deckgen.read.deck.people import empty_list, read_cast, with_people
from deckgen.read.deck.piles import read_piles
from deckgen.read.deck.printing import read_print, read_print_flags
from deckgen.read.deck.rules import read_rules
from deckgen.read.game_files import read_theme, read_words, report_unused_templates, template_folders, theme_keys
from deckgen.read.keys import BOX_KEYS, CARD_KEYS, CHECK_KEYS, DECK_KEYS, GAME_KEYS, LIST_KEYS, PRINT_KEYS, setting_keys
from deckgen.read.layouts import YAML_ENDINGS, Layouts, check_ancestry
from deckgen.read.value_types import FORMAT_NUMBER, read_keys
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Node, Section, as_section, as_value, is_blank, list_paths, merged

_NO_OVERRIDES = Overrides()
# If one of these cannot be read, counting the cards would mislead.
_COUNTED = {"based_on", "game", "players", "wrinkles", "cards", "tokens", "piles", "people", *GAME_KEYS}
_GAME_SECTIONS = {name: setting_keys(game, name) for game in GAMES.values() for name in setting_keys(game)}
_NESTED = {"print": PRINT_KEYS, **_GAME_SECTIONS, "cards": CARD_KEYS | LIST_KEYS}
_TAKEN_AS_READ = ("subtitle", "link", "logo", "dedication", "blurb", "fonts", "icons", "rulebook")
_RESERVED_COLOURS = ("none", "auto")
_CHECK_AMOUNTS = ("exactly", "at_least", "at_most", "per_player")
_COVERS = ("cover", "back-cover", "leaflet-cover")


def read_deck(path: Path, files: Files, problems: Problems, overrides: Overrides = _NO_OVERRIDES) -> Deck | None:
    """As much of the deck as can be read, with everything wrong added to `problems`."""
    print_flags = read_print_flags(overrides, files, problems)
    if os.path.isfile(path / "deck.yaml"):
        path = path / "deck.yaml"
    losses = Problems()  # errors that may lose cards, tokens or rules
    top = _read_with_bases(path, Place(path), (), files, losses)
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
    colours = _read_colours(values["colours"], problems) if "colours" in values else {}
    if "groups" in values:
        rules = replace(rules, groups=read_groups(values["groups"], colours, losses))
    has_players = bool(rules.players or unread & {"game", "players"})
    checks = _read_checks(values.get("checks", []), has_players, problems)
    checked = frozenset(name for check in checks for name in (*check.counted_fields, *check.unique))
    deck_files = [path, *(key.place.file for name, key in top.keys.items() if name in ("game", "cards"))]
    folders = template_folders(game.name if game else None, deck_files)
    words, theme = read_words(folders, files, problems), read_theme(folders, files, problems, colours)
    if "language" in values:
        place = top.nodes["language"].place
        words = replace(words, catalogue=read_catalogue(values["language"], place, [path, place.file], files, problems))
    values |= {name: translated_title(values[name], game, words) for name in DECK_TEXTS if name in values}
    cards_place = top.keys["cards"].place if "cards" in top.keys else Place(path, 1)
    batches = []
    with losses.catching(cards_place):
        batches = read_batches(values.get("cards", []), files, problems)
    designs = read_piles(top, values, problems)
    cast = read_cast(values.get("people"), game, folders, files, losses)
    translate_cards((entry.values for batch in batches for entry in batch.entries), game, words.catalogue)
    has_categories = "categories" in values or (game and game.has_categories)
    named = read_categories(values.get("categories"), batches, problems) if has_categories else ()
    categories = tuple(one for one in named if one.wins != UNUSED)
    checked |= {one.field for one in named}
    layouts = Layouts(path, folders, files, problems, colours, categories)
    context = CardContext(path, game, rules, words, theme, designs, layouts, checked, cast)
    paths = list_paths(top.nodes["cards"], ("cards",)) if batches else []
    by_batch = make_cards(batches, paths, context, problems)
    cards = tuple(card for own in by_batch for card in own)
    if cast:
        with losses.catching(cards_place):
            cards = with_people(cards, context, cards_place, problems)
    paths = list_paths(top.nodes["tokens"], ("tokens",)) if values.get("tokens") else []
    tokens = read_tokens(values.get("tokens", []), paths, cards, context, files, losses)
    problems.extend(losses)
    is_complete = not (losses.fail() or unread & _COUNTED) and all(batch.complete for batch in batches)

    if is_game_known:
        needed = {*(game.fields if game else ()), *checked}
        if rules.groups:
            needed.add("group")
        if cast and cast.sets_of:
            needed |= {"group", SET_NAME}
        if cast:
            needed.update(one.field.text for test in (*cast.always_on, *cast.then_on) for one in test)
        if "piles" in values or "piles" in unread:
            needed.add("pile")
        report_unused_fields(batches, by_batch, needed, layouts, problems, person_fields(cards) if cast else None)
    if is_complete:
        derived = game.derived_fields if game else ()
        report_missing_fields(batches, [*cards, *tokens], derived, layouts, problems, bool(cast))
        report_misspelt_values([*cards, *tokens], problems)
        _warn_of_empty_piles([design.pile for design in designs.values()], cards, problems)
    if "title" not in values and not unread & {"title", "based_on"}:
        problems.error("missing-key", "the deck has no title", Place(path, 1), 'add a line such as "title: Pub quiz"')
    if is_complete and not any(card.count for card in (*cards, *tokens)):
        hint = "give at least one a count above 0" if cards else 'under "cards:", add a line like "- {name: Round one}"'
        problems.error("no-cards", "the deck has no cards to print", cards_place, hint)
        is_complete = False

    deck = Deck(
        path=path,
        title=values.get("title", path.stem),
        cards=cards,
        game=game.name if game else None,
        rules=rules,
        piles=tuple(design.pile for design in designs.values()),
        tokens=tokens,
        template_folders=folders,
        colours=colours,
        checks=checks,
        categories=categories,
        unused_categories=tuple(one for one in named if one.wins == UNUSED),
        cast=cast,
        empty_list=empty_list(batches) if cast else None,
        words=words,
        theme=theme,
        panels=_read_panels(values, layouts, problems),
        print=read_print(values.get("print"), print_flags, files, problems),
        places=_places(top),
        accepted=values.get("accept", ()),
        is_complete=is_complete,
        **{name: values[name] for name in _TAKEN_AS_READ if name in values},
    )
    if is_complete:
        report_unused_templates(deck, files, problems)
    return game.after_reading(deck) if game else deck


def _warn_of_empty_piles(piles: Sequence[Pile], cards: Sequence[Card], problems: Problems) -> None:
    used = {card.pile for card in cards}
    for pile in piles:
        if pile.name and pile not in used:
            message = f'no card is in the pile "{pile.name}"'
            hint = f'add "pile: {pile.name}" to its cards, or remove it'
            problems.warning("unused-setting", message, pile.place, hint)


def _report_unknown_keys(top: Section, problems: Problems) -> set[str]:
    """Returns the real keys that they may have been meant as."""
    meant: set[str] = set()
    for name in [name for name in top.nodes if name not in DECK_KEYS]:
        key, hint = top.keys[name], suggest(name, DECK_KEYS)
        if holder := next((holder for holder, table in _NESTED.items() if name in table), None):
            hint = f'it belongs under "{holder}:", indented'
        if known := holder or nearest(name, DECK_KEYS):
            meant.add(known)
        message = f'a deck has no key called "{shortened(key.text)}"'
        problems.error("unknown-key", message, key.place, hint)
    return meant


def _places(top: Section) -> dict[str, Place]:
    places = {name: top.keys[name].place for name in top.nodes}
    for name, node in top.nodes.items():
        if isinstance(node, Section):
            places |= {f"{name}.{inner}": key.place for inner, key in node.keys.items()}
    return places


def _read_with_bases(
    path: Path, named_at: Place, children: tuple[Path, ...], files: Files, problems: Problems
) -> Section | None:
    """A deck's keys over those of its `based_on` chain. `children` led here; a missing file is blamed on `named_at`."""
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        hint = f'make a deck file that has a title and, under "cards:", the line "- spreadsheet: {path.name}"'
        problems.error("wrong-shape", f"{shown_path(path)} is a spreadsheet, not a deck file", named_at, hint)
        return None
    top = load_yaml(path, files, problems, named_at)
    if top is None:
        return None
    if not isinstance(top, Section):
        message = "this file is empty" if is_blank(top) else "this file is not a deck"
        problems.error("wrong-shape", message, top.place, 'a deck has a "title:" line, then "cards:" and its cards')
        return None
    if not is_blank(top.nodes.get("format")):
        try:
            FORMAT_NUMBER.read(top.nodes["format"], "format")
        except BadInput as bad:
            problems.add(bad.at(top.nodes["format"].place))
            if bad.code == "newer-format":
                return None
    base = top.nodes.get("based_on")
    if base is None or is_blank(base):
        return top
    with problems.catching(base.place):
        parent = _find_base(as_value(base, "based_on"), files)
        check_ancestry(parent, (*children, path))
        if under := _read_with_bases(parent, base.place, (*children, path), files, problems):
            return merged(under, top)
    return top


def _find_base(name: Value, files: Files) -> Path:
    typed = name.text.strip()
    if not typed.lower().endswith(YAML_ENDINGS):
        typed += ".yaml"
    shipped = None
    if not {"/", "\\"} & set(typed):
        with contextlib.suppress(BadInput):
            shipped = files.find(typed, DECKS)
    try:
        found = files.find(typed, name.place.file.parent)
    except BadInput:
        if shipped:
            return shipped
        raise
    return shipped if shipped and found == absolute(name.place.file) else found


def _read_colours(section: Section, problems: Problems) -> dict[str, Colour]:
    """The deck's own names for colours. One may be defined by an earlier name."""
    colours: dict[str, Colour] = {}
    for name, node in section.nodes.items():
        typed = section.keys[name].text
        try:
            if name in _RESERVED_COLOURS:
                raise BadInput("bad-colour", f'"{typed}" already means something in a layout', "choose another name")
            colours[colour_key(typed)] = parse_colour(as_value(node, typed).text, colours)
        except BadInput as bad:
            problems.add(bad.at(node.place))
            if name not in _RESERVED_COLOURS:  # so that each use of the name is not a second error
                colours[colour_key(typed)] = Colour(128, 128, 128)
    return colours


def _read_checks(nodes: list[Node], has_players: bool, problems: Problems) -> tuple[Check, ...]:
    checks = []
    for node in nodes:
        own = Problems()
        with own.catching(node.place):
            section = as_section(node, "this check", "- {each: suit, exactly: 13}")
            values = read_keys(section, CHECK_KEYS, "a check", own)
            if not own.fail():
                checks.append(_validated_check(Check(node.place, **values), has_players))
        problems.extend(own)
    return tuple(checks)


def _validated_check(check: Check, has_players: bool) -> Check:
    """Raises BadInput for a check that could never fail, or never pass."""
    amounts = [name for name in _CHECK_AMOUNTS if getattr(check, name) is not None]
    if not amounts and (check.each or not check.unique):
        hint = f"add one of {', '.join(_CHECK_AMOUNTS)}, as in {{each: suit, exactly: 13}}"
        raise BadInput("bad-check", "this check does not say how many cards are wanted", hint)
    if check.exactly is not None and len(amounts) > 1:
        raise BadInput("bad-check", f"this check has both exactly and {amounts[1]}", "keep one, or make two checks")
    if check.at_most is not None and (check.at_least or 0) > check.at_most:
        raise BadInput("bad-check", "this check's at_least is more than its at_most", "swap them")
    if check.plus and check.per_player is None:
        raise BadInput("bad-check", '"plus" is for the cards beside those dealt', "add per_player, or use at_least")
    if check.per_player is not None and not has_players:
        hint = 'add a line such as "players: 2-6" to the deck'
        raise BadInput("bad-check", '"per_player" needs to know how many players there are', hint)
    return check


def _read_panels(values: Mapping[str, Any], layouts: Layouts, problems: Problems) -> Mapping[str, Layout]:
    """The layouts of the box and covers, by built-in name. A token box's are always built in, and start `tokens-`."""
    box = read_keys(values["box"], BOX_KEYS, '"box"', problems) if "box" in values else {}
    named = {f"box-{side}": name for side, name in box.items()}
    if "cover" in values:
        named["cover"] = values["cover"]
    built_in = {name: layouts.built_in(name) for name in (*(f"box-{side}" for side in BOX_KEYS), *_COVERS)}
    panels = built_in | {name: layouts.named(typed) for name, typed in named.items()}
    known = {*DERIVED_FIELDS, *PANEL_FIELDS, *theme_keys()} - {"initials", FRAMED, "cards", "asides", *NUMBERING_FIELDS}
    for layout in dict.fromkeys(panels.values()):
        warn_of_unknown_fields(layout, layouts.own_fields.get(layout, []), known, "no box or cover has", problems)
    return panels | {f"tokens-{name}": layout for name, layout in built_in.items() if name not in _COVERS}
