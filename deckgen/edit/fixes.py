"""Making the change that one of a game's findings offers."""

from collections.abc import Callable, Iterator
from functools import partial

from deckgen.edit import cards, rules, settings
from deckgen.edit.change import Change, Draft
from deckgen.games import GAMES, Fix
from deckgen.model import Rules

Step = Callable[[Draft], Change]


def apply_fix(draft: Draft, fix: Fix, label: str) -> Change:
    steps = [*_rule_steps(draft, fix.rules)] if fix.rules else []
    steps += [partial(_change_count, key=key, by=by) for key, by in fix.cards.items() if by]
    if fix.tokens:
        tokens = [
            {"value": str(value), "colour": "white" if value == min(fix.tokens) else "black", "count": str(count)}
            for value, count in fix.tokens.items()
        ]
        steps.append(partial(settings.set_key, name="tokens", value=tokens, label=label))
    return draft.in_turn(steps, label)


def _rule_steps(draft: Draft, wanted: Rules) -> Iterator[Step]:
    now = draft.deck.rules
    if wanted.players != now.players:
        yield partial(rules.set_players, typed=f"{wanted.players[0]}-{wanted.players[-1]}")
    for setting in GAMES[draft.deck.game or ""].settings:
        if (value := wanted.options[setting.option]) != now.options[setting.option]:
            yield partial(settings.set_key, name=setting.name, value=str(value), label="")
    for name in {**now.wrinkles, **wanted.wrinkles}:
        before, after = (one.wrinkles[name].options if name in one.wrinkles else None for one in (now, wanted))
        if before != after:
            yield partial(rules.switch_wrinkle, name=name, on=after is not None, options=after)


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
