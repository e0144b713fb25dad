"""Making the change that a problem's `Fix` describes."""

from collections.abc import Callable, Iterator
from functools import partial

from deckgen.base.files import absolute
from deckgen.base.problems import Acceptance, Fix, Value
from deckgen.edit import cards, settings
from deckgen.edit.change import Change, Draft
from deckgen.edit.files import cannot_edit
from deckgen.edit.yaml_editor import YamlEditor
from deckgen.games import GAMES
from deckgen.read.yaml.nodes import Section, as_list, list_paths


def apply_fix(draft: Draft, fix: Fix, card: str | None) -> Change:
    """`card` is the identity of the card that the problem is about."""
    return draft.in_turn(_steps(draft, fix, card), f"“{fix.label}”")


def _steps(draft: Draft, fix: Fix, card: str | None) -> Iterator[Callable[[Draft], Change]]:
    positions = {one.identity: index for index, one in enumerate(draft.deck.cards)}
    for name, text in fix.settings.items():
        yield partial(settings.set_setting, name=name, typed=text)
    for name, text in fix.fields.items():
        yield partial(cards.set_field, index=positions[card or ""], field=name, typed=text)
    if fix.also:
        yield partial(cards.set_fields, by_card={positions[identity]: fix.fields for identity in fix.also}, label="")
    if fix.remove:
        yield partial(cards.remove_cards, indices=[positions[identity] for identity in fix.remove])
    if fix.follow_groups:
        yield partial(settings.follow_groups, label="")
    if fix.players:
        yield partial(settings.set_players, typed=f"{fix.players[0]}-{fix.players[-1]}")
    for option, value in fix.options.items():
        if value != draft.deck.rules.options[option]:
            name = next(one.name for one in GAMES[draft.deck.game or ""].settings if one.option == option)
            yield partial(settings.set_key, name=name, value=str(value), label="")
    for name, options in fix.wrinkles.items():
        yield partial(settings.switch_wrinkle, name=name, on=options is not None, options=options)
    for key, by in fix.cards.items():
        if by:
            yield partial(_change_count, key=key, by=by)
    if fix.tokens:
        tokens = [
            {"value": str(value), "colour": "white" if value == min(fix.tokens) else "black", "count": str(count)}
            for value, count in fix.tokens.items()
        ]
        yield partial(settings.set_key, name="tokens", value=tokens, label="")
    if fix.list_file:
        yield partial(_name_list, other=fix.list_file)
    if fix.accept:
        yield partial(_accept, entry=fix.accept)


def _name_list(draft: Draft, other: Value) -> Change:
    file = other.place.file
    before = draft.editable(file)
    editor = YamlEditor(before, file)
    for key in ("cards", "tokens"):
        if isinstance(editor.top, Section) and (entries := editor.top.nodes.get(key)):
            for path, entry in zip(list_paths(entries, (key,)), as_list(entries), strict=True):
                named = entry.nodes.get("spreadsheet") if isinstance(entry, Section) else None
                if named and named.place == other.place:
                    change = Change({absolute(file): (before, editor.set((*path, "spreadsheet"), other.text))}, "")
                    draft.deck_after(change)
                    return change
    raise cannot_edit(file)


def _accept(draft: Draft, entry: Acceptance) -> Change:
    deck = draft.deck
    if not (deck.accepted and deck.places["accept"].file == deck.path):
        # The deck's own list replaces that of a deck that it is based on, so it repeats those entries.
        return settings.set_key(draft, "accept", [one.written for one in (*deck.accepted, entry)], "")
    return draft.change_to(draft.editor().insert(("accept",), len(deck.accepted), entry.written), "")


def _change_count(draft: Draft, key: str, by: int) -> Change:
    game = GAMES[draft.deck.game or ""]
    if key == game.people:
        return cards.add_cards(draft, key, by)
    held = {index: card.count for index, card in enumerate(draft.deck.cards) if game.counted_as(card) == key}
    if not held:
        fields = game.new_card(key) | {"count": str(by)}
        return cards.add_written(draft, fields.pop("kind"), [fields], "")
    counts = {}
    for index, count in reversed(held.items()):
        if step := max(by, -count):
            counts[index], by = {"count": str(count + step)}, by - step
    return cards.set_fields(draft, counts, "")
