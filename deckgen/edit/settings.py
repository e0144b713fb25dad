"""Changing the deck's settings, players and wrinkles. They go into the opened deck, even where it inherits them."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from deckgen.base.colours import parse_colour
from deckgen.base.problems import BadInput, Value
from deckgen.base.units import CARD_SIZES, PAPER_SIZES, Size, normal_key, parse_whole
from deckgen.edit.cards import cleaned, set_fields
from deckgen.edit.change import Change, Draft
from deckgen.edit.files import cannot_edit
from deckgen.edit.yaml_editor import YamlData, YamlEditor
from deckgen.games import GAMES, WrinkleSpec
from deckgen.model.categories import UNUSED, Category
from deckgen.model.deck import Deck, OptionValue
from deckgen.read.deck.defaults import group_named
from deckgen.read.keys import DECK_KEYS, PRINT_KEYS, parse_players
from deckgen.read.yaml.nodes import Items, Node, Section

# What the page calls each. The game adds its own.
LABELS = {
    "title": "Title",
    "subtitle": "Subtitle",
    "logo": "Logo",
    "back": "Picture for the backs",
    "dedication": "Dedication",
    "blurb": "Words on the back of the box",
    "link": "Web address, as a QR code",
    "groups": "Groups",
    "categories": "Categories",
    "players.fewest": "Fewest players",
    "players.most": "Most players",
    "size": "Card size",
    "print.shop": "Print shop",
    "print.sets": "Number of sets",
    "print.shop_extras": "Box and rule booklet too",
    "print.rules_card": "Add a rules card",
    "print.box_markings": "Small print on the box",
    "print.paper": "Paper",
    "print.sides": "Sides",
    "print.flip": "Your printer turns the paper on",
    "print.card_thickness": "Thickness of one card",
    "print.low_ink": "Save ink at home",
}
PICTURES = ("logo", "back")  # set only by sending a file
_Chosen = dict[str, Mapping[str, OptionValue]]  # the wrinkles that are on, with all their options


def labels(deck: Deck) -> dict[str, str]:
    settings = GAMES[deck.game].as_in(deck).settings if deck.game else ()
    return LABELS | {setting.name: setting.label for setting in settings if setting.label}


def setting_texts(deck: Deck) -> dict[str, str]:
    """Each setting that this deck has, as its control holds it."""
    printing, game = deck.print, GAMES.get(deck.game or "")
    texts = {name: getattr(deck, name) for name in ("title", "subtitle", "dedication", "blurb", "link")}
    size = _size_name(deck.size, CARD_SIZES) if deck.pile.shape == "rectangle" else f"{deck.size.height:g}mm"
    texts |= {"logo": deck.logo.text if deck.logo else "", "size": size}
    backs = {card.get("back") for card in deck.cards if card.pile == deck.main_pile}
    texts |= {"back": backs.pop() if len(backs) == 1 and "back" in deck.places else ""}
    texts |= {"print.shop": printing.shop.name, "print.sets": str(printing.sets), "print.sides": printing.sides}
    texts |= {"print.paper": _size_name(printing.paper, PAPER_SIZES), "print.flip": printing.flip}
    texts |= {"print.card_thickness": f"{printing.card_thickness:g}mm"}
    if printing.box_markings or (printing.shop_extras and printing.shop.box_must_bear):
        texts["print.box_markings"] = printing.box_markings
    switches = ["shop_extras", "low_ink"]
    if game or printing.rules_card:
        switches.append("rules_card")
    texts |= {f"print.{name}": "yes" if getattr(printing, name) else "no" for name in switches}
    if game is None or game.people:
        texts["groups"] = json.dumps(list(deck.rules.groups.items()), ensure_ascii=False)
    if "categories" in deck.places or (game and game.has_categories):
        texts["categories"] = json.dumps([(one.heading.text, one.wins) for one in deck.categories], ensure_ascii=False)
    if game:
        players = deck.rules.players or game.players
        texts |= {"players.fewest": str(players[0]), "players.most": str(players[-1])}
        texts |= {one.name: str(deck.rules.options[one.option]) for one in game.settings if one.label}
    return texts


def set_setting(draft: Draft, name: str, typed: str) -> Change:
    deck, text = draft.deck, cleaned(typed)
    now = setting_texts(deck)
    if name not in now or (name in PICTURES and text):
        raise BadInput("bad-request", f'"{name}" cannot be changed here', "reload this page")
    label = f"the change to {labels(deck)[name]}"
    if text == now[name]:
        return Change({}, label)
    if name == "groups":
        return _set_groups(draft, text, label)
    if name.startswith("players."):
        # Pushing one end of the range past the other takes that one along.
        fewest = most = parse_whole(text, 1, 100)
        if name == "players.most":
            fewest = min(most, int(now["players.fewest"]))
        else:
            most = max(fewest, int(now["players.most"]))
        return set_players(draft, f"{fewest}-{most}")
    if not text and name not in ("subtitle", "dedication", "blurb", "link", "print.box_markings", *PICTURES):
        raise BadInput("missing-key", f"{labels(deck)[name]} cannot be empty", "fill it in, or discard this change")
    if text and (key := PRINT_KEYS.get(name.removeprefix("print.")) or DECK_KEYS.get(name)):
        key.type.read(Value(text, deck.place_of()), name)
    return set_key(draft, name, text, label)


def set_key(draft: Draft, name: str, value: YamlData, label: str) -> Change:
    """`name` is a key, or a section and a key with a dot between. Refuses a value that brings a new error."""
    section, _, key = name.rpartition(".")
    editor = draft.editor()
    if not section:
        after = editor.set((key,), value)
    elif isinstance(editor.top, Section) and isinstance(editor.top.nodes.get(section), Section):
        after = editor.set((section, key), value)
    else:
        after = editor.set((section,), {key: value})
    change = draft.change_to(after, label)
    _, later = draft.read(change)
    if later.fail():
        _, earlier = draft.read()
        known = {problem.message for problem in earlier}
        if new := [problem for problem in later if problem.severity == "error" and problem.message not in known]:
            raise BadInput(new[0].code, new[0].message, new[0].advice)
    return change


def _set_groups(draft: Draft, text: str, label: str) -> Change:
    try:
        pairs = [(cleaned(name), cleaned(colour).lower()) for name, colour in json.loads(text)]
    except (ValueError, TypeError, AttributeError):
        raise BadInput("bad-request", "those are not groups", "reload this page") from None
    groups = dict(pairs)
    if len({name.casefold() for name in groups}) < len(pairs):
        raise BadInput("same-name", "two groups have the same name", "rename one, or remove it")
    for colour in groups.values():
        parse_colour(colour, draft.deck.colours)

    def write(draft: Draft) -> Change:
        change = set_key(draft, "groups", groups or "", label)
        if draft.deck_after(change).rules.groups != groups:
            raise cannot_edit(draft.deck.path)
        return change

    # A new name in the place of one that has gone is the same group.
    before = draft.deck.rules.groups
    renamed = {old: new for old, new in zip(before, groups, strict=False) if old not in groups and new not in before}
    colours = {renamed.get(name, name): colour for name, colour in before.items()}
    changed = {name for name, colour in groups.items() if colours.get(name) != colour}
    steps = [write, *_renamings(draft, renamed, label), lambda draft: follow_groups(draft, label, changed)]
    return draft.in_turn(steps, label)


def _renamings(draft: Draft, renamed: Mapping[str, str], label: str) -> Iterator[Callable[[Draft], Change]]:
    """Changes the groups' old names wherever else they are written: on cards, and in wrinkles' options."""
    deck, members = draft.deck, {}
    for index, card in enumerate(deck.cards):
        if (old := group_named(card.get("group"), deck.rules.groups) or "") in renamed and not draft.why_locked(card):
            members[index] = {"group": renamed[old]}
    yield partial(set_fields, by_card=members, label=label)
    new_keys = {normal_key(old): new.lower() for old, new in renamed.items()}
    for name, options in _chosen_wrinkles(deck).items():
        for option, value in options.items():
            if isinstance(value, Mapping) and any(normal_key(key) in new_keys for key in value):
                moved = {new_keys.get(normal_key(key), key): action for key, action in value.items()}
                yield partial(set_option, name=name, option=option, value=moved)


def follow_groups(draft: Draft, label: str, only: set[str] | None = None) -> Change:
    """Clears the colours of the people in these groups, or in any, so that their group's colour applies."""
    groups, game, cleared = draft.deck.rules.groups, GAMES.get(draft.deck.game or ""), {}
    for index, card in enumerate(draft.deck.cards):
        name = group_named(card.get("group") or card.get("role"), groups)
        is_wanted = name and (only is None or name in only) and (game is None or card.kind == game.people)
        if is_wanted and not draft.why_locked(card):
            cleared[index] = {"colour": ""}
    return set_fields(draft, cleared, label)


def write_categories(draft: Draft, wanted: list[Category], label: str) -> Change:
    """Any other column of numbers is marked as unused, or it would be taken for a category again."""
    deck, fields = draft.deck, {one.field for one in wanted}
    wins = {one.heading.text: one.wins for one in wanted}
    for other in (*deck.categories, *deck.unused_categories):
        if other.field not in fields and any(card.get(other.field) for card in deck.cards):
            wins[other.heading.text] = UNUSED
    return draft.change_to(draft.editor().set(("categories",), wins), label)


def _size_name(size: Size, names: Mapping[str, Size]) -> str:
    return next((name for name, known in names.items() if known == size), f"{size.width:g}mm x {size.height:g}mm")


def set_players(draft: Draft, typed: str) -> Change:
    players = parse_players(typed)
    text = f"{players[0]}-{players[-1]}" if len(players) > 1 else str(players[0])
    change = draft.change_to(draft.editor().set(("players",), text), "the change of players")
    if draft.deck_after(change).rules.players != players:
        raise cannot_edit(draft.deck.path)
    return change


def switch_wrinkle(draft: Draft, name: str, on: bool, options: Mapping[str, OptionValue] | None = None) -> Change:
    """Without `options`, it comes on with its defaults."""
    spec, wanted = _wrinkle_spec(draft.deck, name), _chosen_wrinkles(draft.deck)
    if on:
        wanted[name] = options or wanted.get(name, spec.defaults)
    else:
        wanted.pop(name, None)
    return _set_wrinkles(draft, spec, wanted, f"switching {spec.title} {'on' if on else 'off'}")


def set_option(
    draft: Draft, name: str, option: str, value: Any, others: Mapping[str, OptionValue] | None = None
) -> Change:
    """`value` is as JSON gave it. The deck reader validates it, when the edit is read back.

    A wrinkle that is off comes on, with the `others` or else its defaults.
    """
    spec, wanted = _wrinkle_spec(draft.deck, name), _chosen_wrinkles(draft.deck)
    parts = []
    if isinstance(value, list):
        parts, value = value, tuple(value)
    elif isinstance(value, dict):
        parts = [*value, *value.values()]
    is_right_shape = option in spec.defaults and type(value) is type(spec.defaults[option])
    if not is_right_shape or not all(isinstance(part, str) for part in parts):
        raise BadInput("bad-request", f'that is not a choice for "{option}"', "reload this page")
    if value == ():
        about = next(one.about for one in spec.options if one.name == option)
        raise BadInput("bad-choice", f"“{about}” needs at least one tick", f"or switch off “{spec.title}”")
    wanted[name] = {**wanted.get(name, others or spec.defaults), option: value}
    return _set_wrinkles(draft, spec, wanted, f"the change to {spec.title}", option)


def _set_wrinkles(draft: Draft, spec: WrinkleSpec, wanted: _Chosen, label: str, option: str = "") -> Change:
    editor = draft.editor()
    if wanted == _chosen_wrinkles(draft.deck):
        return Change({}, label)
    with suppress(BadInput):
        if edited := _edit_wrinkle_entry(editor, spec, wanted, option):
            change = draft.change_to(edited, label)
            if _chosen_wrinkles(draft.deck_after(change)) == wanted:
                return change
    # The list is inherited, or written in some way that has no entry to edit.
    entries = [_wrinkle_entry(_wrinkle_spec(draft.deck, name), options) for name, options in wanted.items()]
    change = draft.change_to(editor.set(("wrinkles",), entries), label)
    if _chosen_wrinkles(draft.deck_after(change)) != wanted:
        raise cannot_edit(draft.deck.path)
    return change


def _edit_wrinkle_entry(editor: YamlEditor, spec: WrinkleSpec, wanted: _Chosen, option: str) -> bytes | None:
    listed = editor.top.nodes.get("wrinkles") if isinstance(editor.top, Section) else None
    key, options = normal_key(spec.name), wanted.get(spec.name)
    if isinstance(listed, Section):
        if options and option and isinstance(listed.nodes.get(key), Section):
            return editor.set(("wrinkles", key, option), _data(options[option]))
        return editor.set(("wrinkles", key), "no" if options is None else _non_default(spec, options) or "yes")
    if not isinstance(listed, Items):
        return None
    at = next((index for index, node in enumerate(listed.nodes) if _entry_names(node) == [key]), None)
    if options is None:
        return None if at is None else editor.remove(("wrinkles",), at)
    if at is None:
        return editor.insert(("wrinkles",), len(listed.nodes), _wrinkle_entry(spec, options))
    if option and isinstance(entry := listed.nodes[at], Section) and isinstance(entry.nodes[key], Section):
        return editor.set(("wrinkles", at, key, option), _data(options[option]))
    return editor.set(("wrinkles", at), _wrinkle_entry(spec, options))


def _wrinkle_spec(deck: Deck, name: str) -> WrinkleSpec:
    if deck.game is None or name not in GAMES[deck.game].wrinkles:
        raise BadInput("unknown-wrinkle", f'this deck has no wrinkle called "{name}"', "reload this page")
    return GAMES[deck.game].as_in(deck).wrinkles[name]


def _chosen_wrinkles(deck: Deck) -> _Chosen:
    return {name: wrinkle.options for name, wrinkle in deck.rules.wrinkles.items()}


def _entry_names(node: Node) -> list[str]:
    if isinstance(node, Value):
        return [normal_key(node.text)]
    return list(node.nodes) if isinstance(node, Section) else []


def _wrinkle_entry(spec: WrinkleSpec, options: Mapping[str, OptionValue]) -> YamlData:
    non_default = _non_default(spec, options)
    return {spec.name: non_default} if non_default else spec.name


def _non_default(spec: WrinkleSpec, options: Mapping[str, OptionValue]) -> dict[str, YamlData]:
    return {name: _data(value) for name, value in options.items() if value != spec.defaults[name]}


def _data(value: OptionValue) -> YamlData:
    return str(value) if isinstance(value, int) else value
