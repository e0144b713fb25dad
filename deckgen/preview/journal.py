"""The edits made on the page, kept so that they can be offered back when another program saves an older copy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from deckgen.edit import cards, settings
from deckgen.edit.change import Change, Draft
from deckgen.preview.tracking import Fields

DECK = -1  # the key of the deck's own settings
_THERE = ""  # in place of a field's name: whether the card is in the deck

Contents = Mapping[int, Fields]  # by key


class Lost(NamedTuple):
    key: int
    field: str
    text: str  # for `_THERE`, empty when the card was removed


@dataclass
class _Entry:
    latest: str
    earlier: set[str] = field(default_factory=set)


class Journal:
    def __init__(self) -> None:
        self._entries: dict[tuple[int, str], _Entry] = {}
        self._cards: dict[int, Fields] = {}  # each edited card, as the page left it

    def record(self, before: Contents, after: Contents) -> None:
        for key in (key for key in {**before, **after} if before.get(key) != after.get(key)):
            self._cards[key] = after.get(key) or before[key]
            names = {**before[key], **after[key]} if key in before and key in after else (_THERE,)
            for name in names:
                if (old := _value(before, key, name)) != (new := _value(after, key, name)):
                    entry = self._entries.setdefault((key, name), _Entry(new))
                    entry.latest, entry.earlier = new, entry.earlier - {new} | {old}

    def lost(self, now: Contents) -> list[Lost]:
        """Those that have gone back to what they were. Any other value is somebody's new choice."""
        return [
            Lost(key, name, entry.latest)
            for (key, name), entry in self._entries.items()
            if (key in now or name == _THERE) and _value(now, key, name) in entry.earlier
        ]

    def forget(self, lost: Sequence[Lost]) -> None:
        for key, name, _ in lost:
            del self._entries[key, name]

    def described(self, one: Lost, labels: Mapping[str, str]) -> str:
        name = self._cards[one.key].get("name") or self._cards[one.key].get("kind") or "a card"
        if one.field == _THERE:
            return f"{'Adding' if one.text else 'Removing'} {name}"
        what = labels.get(one.field, one.field) if one.key == DECK else f"The {one.field.replace('_', ' ')} of {name}"
        return f"{what}: {one.text}" if one.text else f"{what}, cleared"

    def restored(self, draft: Draft, keys: Sequence[int], lost: Sequence[Lost]) -> Change:
        fields: dict[int, dict[str, str]] = {}
        later: list[Callable[[Draft], Change]] = []
        removed = []
        for key, name, text in lost:
            if key == DECK and name in settings.PICTURES:
                later.append(partial(settings.set_key, name=name, value=text, label=""))
            elif key == DECK:
                later.append(partial(settings.set_setting, name=name, typed=text))
            elif name != _THERE:
                fields.setdefault(keys.index(key), {})[name] = text
            elif text:
                card = dict(self._cards[key])
                later.append(partial(cards.add_written, kind=card.pop("kind", ""), cards=[card], label=""))
            else:
                removed.append(keys.index(key))
        steps = [partial(cards.set_fields, by_card=fields, label="")]
        steps += [partial(cards.remove_cards, indices=removed)] if removed else []
        return draft.in_turn([*steps, *later], "putting your edits back")


def _value(contents: Contents, key: int, name: str) -> str:
    return "yes" * (key in contents) if name == _THERE else contents[key].get(name, "")
