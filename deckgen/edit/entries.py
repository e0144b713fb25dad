"""A deck as plain values: which card is which in two readings, the entries that tell them apart, and writing those."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from deckgen.base.files import absolute
from deckgen.base.problems import BadInput, Problems, Value
from deckgen.edit import cards, settings
from deckgen.edit.bulk import TOKENS, BulkEdit, list_name
from deckgen.edit.change import Change, Draft
from deckgen.games import GAMES
from deckgen.model.deck import Card
from deckgen.read.deck.portraits import parse_brightness
from deckgen.read.encoding import decode
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Items, Node, Section

Values = dict[str, Any]
Contents = dict[int, Values]  # by key: the settings, then the cards in order

DECK = -1  # the key of the settings
WHOLE_CARD = ""  # in place of a field, when a card is added or removed
LIST = "(list)"  # among a card's values: the file that lists it
# Roles and colours pass from one person to another.
_IDENTIFYING = ("name", "value", "picture", "text", "power", "import_id")


class Entry(NamedTuple):
    """One change to one value. None stands for a value, or a card, that is not there."""

    key: int
    field: str
    before: Any
    after: Any
    follows: int = DECK  # for a whole card, the key of the one above it

    @property
    def target(self) -> tuple[int, str]:
        return self.key, self.field

    @property
    def removes_card(self) -> bool:
        return self.field == WHOLE_CARD and self.after is None

    @property
    def loses_letters(self) -> bool:
        """Whether it only puts ? for letters, as saving in an old encoding does."""
        if not (isinstance(self.before, str) and isinstance(self.after, str) and len(self.before) == len(self.after)):
            return False
        pairs = zip(self.before, self.after, strict=True)
        return all(old == new or (new == "?" and not old.isascii()) for old, new in pairs)

    def reversed(self) -> "Entry":
        return self._replace(before=self.after, after=self.before)

    def applies_to(self, contents: Contents) -> bool:
        if self.field == WHOLE_CARD:
            return (self.key in contents) == self.removes_card
        return self.key in contents and contents[self.key].get(self.field) == self.before

    def apply(self, contents: Contents) -> None:
        if self.removes_card:
            contents.pop(self.key, None)
        elif self.field == WHOLE_CARD:
            contents[self.key] = self.after
        elif self.key in contents:
            values = contents[self.key] | {self.field: self.after}
            contents[self.key] = {name: value for name, value in values.items() if value is not None}


def card_keys(contents: Contents) -> list[int]:
    return [key for key in contents if key != DECK]


def list_file(card: Values) -> str:
    """Empty for the deck file."""
    return str(card.get(LIST, "")).removeprefix(TOKENS)


def lists_in(contents: Contents) -> set[str]:
    return {list_file(contents[key]) for key in card_keys(contents)}


def card_values(card: Card) -> Values:
    values = {**card.address.fields, LIST: list_name(card)}
    if "brighten" in values:  # a spreadsheet program saves 15% as 15.00%, or as 0.15
        with suppress(BadInput):
            values["brighten"] = f"{100 * parse_brightness(values['brighten']):g}%"
    return values


def setting_values(draft: Draft) -> Values:
    """What the deck file itself says, as "title" or "print.shop"; and the wrinkles that are on, with their options."""
    deck, values = draft.deck, Values()
    top = parse_yaml(decode(draft.texts[absolute(deck.path)]).text, deck.path, Problems())
    for name, node in top.nodes.items() if isinstance(top, Section) else ():
        if name in ("cards", "tokens", "wrinkles"):
            continue
        if isinstance(node, Section) and name not in ("groups", "categories"):
            values |= {f"{name}.{key}": _as_typed(inner) for key, inner in node.nodes.items()}
        else:
            values[name] = _as_typed(node)
    for name, wrinkle in deck.rules.wrinkles.items():
        values[f"wrinkles.{name}"] = "on"
        for option, value in wrinkle.options.items():
            if value != GAMES[deck.game or ""].wrinkles[name].defaults[option]:
                values[f"wrinkles.{name}.{option}"] = json.loads(json.dumps(value))
    return values


def _as_typed(node: Node) -> Any:
    if isinstance(node, Value):
        return node.text
    if isinstance(node, Items):
        return [_as_typed(item) for item in node.nodes]
    return {node.keys[name].text: _as_typed(inner) for name, inner in node.nodes.items()}


def differences(before: Contents, after: Contents) -> Iterator[Entry]:
    above = {key: previous for contents in (before, after) for previous, key in pairwise(contents)}
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if old is None or new is None:
            yield Entry(key, WHOLE_CARD, old, new, above[key])
        elif old != new:
            yield from (
                Entry(key, name, old.get(name), new.get(name)) for name in old | new if old.get(name) != new.get(name)
            )


def recognise(new: Sequence[Values], versions: Sequence[Contents]) -> dict[int, int]:
    """The key of each card, by position, that equals one in these versions of the deck or clearly resembles one."""
    found: dict[int, int] = {}
    for pairs in (_equal, _alike):
        for version in versions:
            old, taken = {key: card for key, card in version.items() if key != DECK}, set(found.values())
            if len(found) < len(new):
                found |= pairs(old, new, taken, found)
    return found


def _equal(old: Contents, new: Sequence[Values], taken: set[int], found: Mapping[int, int]) -> dict[int, int]:
    keys: dict[frozenset[tuple[str, str]], list[int]] = {}
    for key in reversed(old):
        if key not in taken:
            keys.setdefault(frozenset(old[key].items()), []).append(key)
    unknown = ((at, keys.get(frozenset(card.items()))) for at, card in enumerate(new) if at not in found)
    return {at: same.pop() for at, same in unknown if same}


def _alike(old: Contents, new: Sequence[Values], taken: set[int], found: Mapping[int, int]) -> dict[int, int]:
    """Pairs that share an id, or else more values that no other card has than either shares with another."""
    before, after = _unique_values(old.items()), _unique_values(enumerate(new))
    shared: Counter[tuple[int, int]] = Counter()
    for value in before.keys() & after.keys():
        if before[value] not in taken and after[value] not in found:
            shared[after[value], before[value]] += len(_IDENTIFYING) + 1 if value[1] == "id" else 1
    by_position, by_key = defaultdict(list), defaultdict(list)
    for (at, key), count in shared.items():
        by_position[at].append(count)
        by_key[key].append(count)
    return {
        at: key
        for (at, key), count in shared.items()
        if sum(other >= count for other in by_position[at] + by_key[key]) == 2  # the sole best of both
    }


def _unique_values(numbered: Iterable[tuple[int, Values]]) -> dict[tuple[str, str, str], int]:
    """The values that only one card has, with that card. A card with no name goes by its kind."""
    holders: dict[tuple[str, str, str], list[int]] = {}
    for number, card in numbered:
        for name in ("id", *_IDENTIFYING) if "name" in card or "value" in card else ("id", *_IDENTIFYING, "kind"):
            if name in card:
                holders.setdefault((card.get("kind", ""), name, card[name]), []).append(number)
    return {value: numbers[0] for value, numbers in holders.items() if len(numbers) == 1}


def change_for(draft: Draft, contents: Contents, entries: Sequence[Entry], label: str) -> Change:
    """The change that gives each entry's value its `after`. The draft holds these `contents`."""
    keys = card_keys(contents)
    fields: dict[int, dict[str, str]] = {}
    for entry in entries:
        if entry.key != DECK and entry.field != WHOLE_CARD:
            fields.setdefault(keys.index(entry.key), {})[entry.field] = entry.after or ""

    def insert(entry: Entry, draft: Draft) -> Change:
        edit, values = BulkEdit(draft), dict(entry.after)
        above = keys.index(entry.follows) if entry.follows in keys else -1 if entry.follows == DECK else len(keys) - 1
        keys.insert(edit.insert(values.pop(LIST, ""), above, values), entry.key)
        return edit.change(label)

    def remove(draft: Draft) -> Change:
        return cards.remove_cards(draft, [keys.index(key) for key in removed])

    removed = [entry.key for entry in entries if entry.removes_card]
    steps: list[Callable[[Draft], Change]] = [partial(cards.set_fields, by_card=fields, label=label)]
    steps += [partial(insert, entry) for entry in entries if entry.field == WHOLE_CARD and entry.after]
    steps += [remove] if removed else []
    wanted = {entry.field: entry.after for entry in entries if entry.key == DECK}
    for name in sorted(wanted, key=lambda name: wanted[name] is not None):  # a blank `print:` makes way for its keys
        if name.startswith("wrinkles."):
            steps.append(partial(_set_wrinkle, name.split(".")[1], contents[DECK], wanted))
        elif wanted[name] is None:
            steps.append(partial(_remove_key, name))
        else:
            steps.append(partial(settings.set_key, name=name, value=wanted[name], label=label))
    return draft.in_turn(steps, label)


def _remove_key(name: str, draft: Draft) -> Change:
    section, _, key = name.rpartition(".")
    if section and sum(other.startswith(f"{section}.") for other in setting_values(draft)) == 1:
        section, key = "", section
    return draft.change_to(draft.editor().remove((section,) if section else (), key), "")


def _set_wrinkle(name: str, now: Values, wanted: Values, draft: Draft) -> Change:
    game = GAMES.get(draft.deck.game or "")
    options = dict(game.wrinkles[name].defaults) if game and name in game.wrinkles else {}  # else it is refused below
    for option in options:
        if (value := (now | wanted).get(f"wrinkles.{name}.{option}")) is not None:
            options[option] = tuple(value) if isinstance(value, list) else value
    return settings.switch_wrinkle(draft, name, wanted.get(f"wrinkles.{name}", "on") is not None, options)
