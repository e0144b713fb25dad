"""Following cards through other programs' changes, and noticing when those undo the page's edits.

`CardKeys` gives each card a lasting key. `Journal` records the page's edits by key, to offer back any that are lost.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import NamedTuple

from deckgen.edit import cards, settings
from deckgen.edit.change import Change, Draft

Fields = Mapping[str, str]

# How strongly an equal value suggests that two cards are the same one. Roles and colours are often shared.
_MATCH_WEIGHTS = {"id": 8, "name": 2, "value": 2, "picture": 2, "text": 1, "power": 1}
_MOST_STATES, _MOST_VERSIONS = 100, 20
DECK = -1  # the key of the deck's own settings
_PRESENT = ""  # in place of a field's name: whether the card is in the deck

Contents = Mapping[int, Fields]  # by key


class CardKeys:
    """Gives each card a key that survives renaming and sorting. A card with no clear match gets a new key."""

    def __init__(self) -> None:
        self._numbers = count()
        self._keys: tuple[int, ...] = ()
        # Every card's versions, the latest first. Another program may bring back an old one, or a card that has gone.
        self._versions: dict[int, list[Fields]] = {}
        self._states: dict[str, tuple[int, ...]] = {}

    def follow(self, cards: Sequence[Fields], state: str, in_place: bool = False) -> tuple[int, ...]:
        """The cards' keys. `state` is a hash of their files. With `in_place`, the cards are known not to have moved."""
        if in_place and len(cards) == len(self._keys):
            keys = self._keys
        elif state in self._states and len(self._states[state]) == len(cards):
            keys = self._states[state]
        else:
            found: dict[int, int] = {}
            for candidates in self._candidates():
                if len(found) == len(cards):
                    break
                _match(candidates, cards, found)
            keys = tuple(found[at] if at in found else next(self._numbers) for at in range(len(cards)))
        self._keys = keys
        for key, card in zip(keys, cards, strict=True):
            versions = [card, *(one for one in self._versions.get(key, ()) if one != card)]
            self._versions[key] = versions[:_MOST_VERSIONS] + versions[_MOST_VERSIONS:][-1:]  # the first is kept too
        self._states = dict(list(self._states.items())[-_MOST_STATES:]) | {state: keys}
        return keys

    def _candidates(self) -> Iterator[dict[int, Fields]]:
        """Sets of cards to match against: the last reading's, then every card seen, at ever older versions."""
        yield {key: self._versions[key][0] for key in self._keys}
        for age in range(max(map(len, self._versions.values()), default=0)):
            yield {key: versions[min(age, len(versions) - 1)] for key, versions in self._versions.items()}


def _match(old: Mapping[int, Fields], new: Sequence[Fields], found: dict[int, int]) -> None:
    """Adds to `found` (position in `new` to key) the cards that equal one in `old`, or clearly resemble one."""
    identical: dict[frozenset[tuple[str, str]], list[int]] = {}
    taken = set(found.values())
    for key in reversed(list(old)):
        if key not in taken:
            identical.setdefault(frozenset(old[key].items()), []).append(key)
    for at, card in enumerate(new):
        if at not in found and (same := identical.get(frozenset(card.items()))):
            found[at] = same.pop()

    taken = set(found.values())
    before, after = _unique_values(old.items()), _unique_values(enumerate(new))
    scores: Counter[tuple[int, int]] = Counter()
    for value in before.keys() & after.keys():
        if before[value] not in taken and after[value] not in found:
            scores[before[value], after[value]] += _MATCH_WEIGHTS.get(value[1], 1)
    by_key: dict[int, list[int]] = {}
    by_position: dict[int, list[int]] = {}
    for (key, at), weight in scores.items():
        by_key.setdefault(key, []).append(weight)
        by_position.setdefault(at, []).append(weight)
    for (key, at), weight in scores.items():
        if sum(other >= weight for other in (*by_key[key], *by_position[at])) == 2:  # the sole best of both
            found[at] = key


def _unique_values(cards: Iterable[tuple[int, Fields]]) -> dict[tuple[str, str, str], int]:
    """The values that only one card has, with that card. A card with no name goes by its kind."""
    holders: dict[tuple[str, str, str], list[int]] = {}
    for number, card in cards:
        kind = card.get("kind", "")
        for name in _MATCH_WEIGHTS if card.get("name") or card.get("value") else (*_MATCH_WEIGHTS, "kind"):
            if card.get(name):
                holders.setdefault((kind, name, card[name]), []).append(number)
    return {value: numbers[0] for value, numbers in holders.items() if len(numbers) == 1}


class LostEdit(NamedTuple):
    key: int
    field: str
    text: str  # for `_PRESENT`, empty when the card was removed


@dataclass
class _FieldHistory:
    latest: str
    earlier: set[str] = field(default_factory=set)


class Journal:
    def __init__(self) -> None:
        self._entries: dict[tuple[int, str], _FieldHistory] = {}
        self._cards: dict[int, Fields] = {}  # each edited card, as the page left it

    def record(self, before: Contents, after: Contents) -> None:
        for key in {**before, **after}:
            if before.get(key) == after.get(key):
                continue
            self._cards[key] = after.get(key) or before[key]
            names = {**before[key], **after[key]} if key in before and key in after else (_PRESENT,)
            for name in names:
                old, new = _value(before, key, name), _value(after, key, name)
                if old != new:
                    entry = self._entries.setdefault((key, name), _FieldHistory(new))
                    entry.latest, entry.earlier = new, entry.earlier - {new} | {old}

    def lost(self, now: Contents) -> list[LostEdit]:
        """The edits whose field has an earlier value again. Any other value is taken as a deliberate change."""
        return [
            LostEdit(key, name, entry.latest)
            for (key, name), entry in self._entries.items()
            if (key in now or name == _PRESENT) and _value(now, key, name) in entry.earlier
        ]

    def forget(self, lost: Sequence[LostEdit]) -> None:
        for key, name, _ in lost:
            del self._entries[key, name]

    def describe(self, one: LostEdit, labels: Mapping[str, str]) -> str:
        name = self._cards[one.key].get("name") or self._cards[one.key].get("kind") or "a card"
        if one.field == _PRESENT:
            return f"{'Adding' if one.text else 'Removing'} {name}"
        what = labels.get(one.field, one.field) if one.key == DECK else f"The {one.field.replace('_', ' ')} of {name}"
        return f"{what}: {one.text}" if one.text else f"{what}, cleared"

    def restore(self, draft: Draft, keys: Sequence[int], lost: Sequence[LostEdit]) -> Change:
        fields: dict[int, dict[str, str]] = {}
        later: list[Callable[[Draft], Change]] = []
        removed = []
        for key, name, text in lost:
            if key == DECK and name in settings.PICTURES:
                later.append(partial(settings.set_key, name=name, value=text, label=""))
            elif key == DECK:
                later.append(partial(settings.set_setting, name=name, typed=text))
            elif name != _PRESENT:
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
    if name == _PRESENT:
        return "yes" if key in contents else ""
    return contents[key].get(name, "")
