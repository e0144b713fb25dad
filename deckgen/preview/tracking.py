"""Knowing which card is which from one reading to the next, however the files were changed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, takewhile

Fields = Mapping[str, str]

# What tells one person from another, and how surely. A shared role or colour says nothing.
_EVIDENCE = {"id": 8, "name": 2, "value": 2, "picture": 2, "text": 1, "power": 1}
_MOST_STATES, _MOST_VERSIONS = 100, 20


class CardKeys:
    """Gives each card a number that follows it through renaming and sorting. When in doubt, a card is a new one."""

    def __init__(self) -> None:
        self._numbers = count()
        self._keys: tuple[int, ...] = ()
        # Every card's versions, the latest first. Another program may bring back an old one, or a card that has gone.
        self._versions: dict[int, list[Fields]] = {}
        self._states: dict[str, tuple[int, ...]] = {}

    def follow(self, cards: Sequence[Fields], state: str, in_place: bool = False) -> tuple[int, ...]:
        """`state` is equal for equal files. With `in_place`, the cards are known not to have moved."""
        if in_place and len(cards) == len(self._keys):
            keys = self._keys
        elif len(known := self._states.get(state, ())) == len(cards):
            keys = known
        else:
            found: dict[int, int] = {}
            for pool in takewhile(lambda _: len(found) < len(cards), self._pools()):
                _match(pool, cards, found)
            keys = tuple(found[at] if at in found else next(self._numbers) for at in range(len(cards)))
        self._keys = keys
        for key, card in zip(keys, cards, strict=True):
            versions = [card, *(one for one in self._versions.get(key, ()) if one != card)]
            self._versions[key] = versions[:_MOST_VERSIONS] + versions[_MOST_VERSIONS:][-1:]  # the first is kept too
        self._states = dict(list(self._states.items())[-_MOST_STATES:]) | {state: keys}
        return keys

    def _pools(self) -> Iterator[dict[int, Fields]]:
        """The cards as they just were; then all that there have been, at earlier and earlier versions."""
        yield {key: self._versions[key][0] for key in self._keys}
        for age in range(max(map(len, self._versions.values()), default=0)):
            yield {key: versions[min(age, len(versions) - 1)] for key, versions in self._versions.items()}


def _match(old: Mapping[int, Fields], new: Sequence[Fields], found: dict[int, int]) -> None:
    """Adds to `found` the key for each further position in `new` that is surely one of the `old`."""
    twins: dict[frozenset[tuple[str, str]], list[int]] = {}
    taken = set(found.values())
    for key in (key for key in reversed(list(old)) if key not in taken):
        twins.setdefault(frozenset(old[key].items()), []).append(key)
    for at, card in enumerate(new):
        if at not in found and (same := twins.get(frozenset(card.items()))):
            found[at] = same.pop()

    taken = set(found.values())
    before, after = _marks(old.items()), _marks(enumerate(new))
    votes: Counter[tuple[int, int]] = Counter()
    for mark in before.keys() & after.keys():
        if before[mark] not in taken and after[mark] not in found:
            votes[before[mark], after[mark]] += _EVIDENCE.get(mark[1], 1)
    by_key: dict[int, list[int]] = {}
    by_position: dict[int, list[int]] = {}
    for (key, at), weight in votes.items():
        by_key.setdefault(key, []).append(weight)
        by_position.setdefault(at, []).append(weight)
    for (key, at), weight in votes.items():
        if sum(other >= weight for other in (*by_key[key], *by_position[at])) == 2:  # itself, in each list
            found[at] = key


def _marks(cards: Iterable[tuple[int, Fields]]) -> dict[tuple[str, str, str], int]:
    """The values that only one card has, with that card. A card with no name goes by its kind."""
    holders: dict[tuple[str, str, str], list[int]] = {}
    for number, card in cards:
        kind = card.get("kind", "")
        for field in _EVIDENCE if card.get("name") or card.get("value") else (*_EVIDENCE, "kind"):
            if card.get(field):
                holders.setdefault((kind, field, card[field]), []).append(number)
    return {mark: numbers[0] for mark, numbers in holders.items() if len(numbers) == 1}
