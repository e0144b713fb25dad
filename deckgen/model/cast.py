"""Who is on which card. People have numbered seats, and all else follows from those, so a change moves few cards."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from deckgen.base.hashes import digest
from deckgen.base.problems import Value
from deckgen.model.conditions import Condition, comparable

PERSON = "person"  # the kind of card
SEAT, CHOICE = "seat", "card"  # a person's fields: their number, and the cards chosen for them
SET_NAME, HEADS = "set_name", "heads_set"  # what a person calls the set that they are first in, and its number
EDITION = "edition"  # of a further card of theirs
COSTUME = "costume"
# The fields that deckgen fills in.
SEAT_FIELDS = (SEAT, "set", "set_seat", "set_part", "set_title", HEADS, "figure", EDITION)

_PERSON_FIELD = re.compile(r"person_(?:([2-9]|[1-9]\d+)_)?(.+)")

Test = tuple[Condition, ...]


def person_field(position: int, name: str) -> str:
    """What a card calls a field of one of its people, who are counted from 0."""
    return f"person_{position + 1}_{name}" if position else f"person_{name}"


def split_person_field(name: str) -> tuple[int, str] | None:
    """The reverse of `person_field`; None for any other field."""
    match = _PERSON_FIELD.fullmatch(name)
    return (int(match[1] or 1) - 1, match[2]) if match else None


class Claim(NamedTuple):
    """What a person's row says."""

    seat: int = 0  # 0 for none
    group: str = ""


class Seating(NamedTuple):
    people: list[int]  # a seat for each claim
    figures: list[int]  # the seats left for drawn figures
    repeats: Mapping[int, int] = {}  # for each other seat of a set, the own seat of whoever fills it


@dataclass(frozen=True)
class Cast:
    """How a deck puts its people on cards: the keys of its `people`."""

    copies: int = 1
    fill_up_to: tuple[tuple[int, int], ...] = ()  # each size, and the most people that it is used for
    editions: tuple[Value, ...] = ()
    editions_under: int = 0
    sets_of: int = 0
    always_on: tuple[Test, ...] = ()
    then_on: tuple[Test, ...] = ()
    colours: tuple[Value, ...] = ()
    costumes: tuple[Value, ...] = ()
    figures: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)

    @property
    def prints_rows(self) -> bool:
        """Whether each person is a card, rather than being shown on others."""
        return not (self.always_on or self.then_on)

    def honour(self, values: Mapping[str, Value]) -> int | None:
        """The place of a card with these fields in the order that people are given cards; None if it takes nobody."""
        tests = enumerate((*self.always_on, *self.then_on))
        return next((place for place, test in tests if all(one.holds(values) for one in test)), None)

    def set_of(self, seat: int) -> int:
        """From 0. Without sets, each seat is one."""
        return (seat - 1) // (self.sets_of or 1)

    def is_head(self, seat: int) -> bool:
        """Whether it is the first of its set."""
        return (seat - 1) % self.sets_of == 0

    def seating(self, claims: Sequence[Claim]) -> Seating:
        """Everybody keeps the seat that they claim, if they can. The others take the lowest free."""
        first = {claim.seat: index for index, claim in reversed(list(enumerate(claims))) if claim.seat}
        held = {index: seat for seat, index in first.items()}
        order = sorted(range(len(claims)), key=lambda index: held.get(index, math.inf))
        if self.sets_of:
            return self._in_sets([comparable(claim.group) for claim in claims], held, order)
        needed, kept = self._filled(len(claims)), self._filled(max(first, default=0))
        room = max(needed, kept) if kept <= 2 * len(claims) else needed  # they close up when most seats are empty
        held = {index: seat for index, seat in held.items() if seat <= room}
        free = iter(sorted(set(range(1, room + 1)).difference(held.values())))
        held |= {index: next(free) for index in order if index not in held}
        total = room if room in dict(self.fill_up_to) else needed
        return Seating([held[index] for index in range(len(claims))], list(islice(free, total - len(claims))))

    def _filled(self, people: int) -> int:
        return min((size for size, most in self.fill_up_to if most >= people), default=people)

    def _in_sets(self, groups: Sequence[str], held: dict[int, int], order: Sequence[int]) -> Seating:
        """A group gets no more sets than it needs: those in which most of it is seated already."""
        size = self.sets_of
        wanted = Counter({group: math.ceil(members / size) for group, members in Counter(groups).items()})
        total = max(wanted.total(), math.ceil(self._filled(len(groups)) / size))
        allowed = wanted + Counter({"": total - wanted.total()})  # the sets that make up the number
        owners: dict[int, str] = {}
        votes = Counter((self.set_of(held[index]), groups[index]) for index in order if index in held)
        for (number, group), _ in votes.most_common():
            if number not in owners and allowed[group]:
                owners[number] = group
                allowed[group] -= 1
        held = {index: seat for index, seat in held.items() if owners.get(self.set_of(seat)) == groups[index]}

        unowned = (number for number in count() if number not in owners)
        owners |= {next(unowned): group for group in allowed.elements()}

        # The first seat of every set comes before any second, so that people spread over the sets.
        seats = {at * size + place + 1: owners[at] for place in range(size) for at in sorted(owners)}
        free = [seat for seat in seats if seat not in held.values()]
        for index in (index for index in order if index not in held):
            held[index] = next(seat for seat in free if seats[seat] == groups[index])
            free.remove(held[index])
        members = Counter(groups)
        # A group that is just short of a set gets figures, and stays itself. A smaller one has guests.
        short = {group for group in members if group and size / 2 <= members[group] < size}
        pets = [seat for seat in free if seats[seat] in short]
        others = sorted((seat for seat in free if seat not in pets), key=lambda seat: not seats[seat])
        lacking = max(size, total) - len(groups) if len(groups) < size else 0  # too few for even one set
        closed = {seat: group if members[group] >= size else "" for seat, group in seats.items() if seat not in pets}
        repeats = self._repeats(closed, others[lacking:])
        return Seating([held[index] for index in range(len(groups))], pets + others[:lacking], repeats)

    def _repeats(self, groups: Mapping[int, str], empty: Sequence[int]) -> dict[int, int]:
        """Fills the `empty` seats as `_repeat` does cards, with nobody twice in a set or in another group's."""
        places = {seat: [seat] for seat in groups}

        def burden(heir: int, seat: int) -> tuple[int, int, str]:
            heads = [one for one in places[heir] if self.is_head(one) and not groups[one]]
            # Settling ties by lot keeps one change from shifting all the later choices.
            return len(heads) if self.is_head(seat) else 0, len(places[heir]), digest(f"{heir} {seat}".encode())

        for leaver in reversed(empty):
            for seat in places.pop(leaver):
                outside = (one for one, own in places.items() if self.set_of(seat) not in map(self.set_of, own))
                heirs = (one for one in outside if groups[seat] in ("", groups[one]))
                places[min(heirs, key=partial(burden, seat=seat))].append(seat)
        return {seat: own for own, seats in places.items() for seat in seats[1:]}


class Room(NamedTuple):
    """How many people a card can take."""

    copies: int
    on_each: int


def share_out(
    seats: Sequence[int], rooms: Sequence[Room], always: int, chosen: Mapping[int, Sequence[int]]
) -> list[list[int]]:
    """The seats on each card, in order of honour. The first few `always` have one.

    Seats go round the cards, then round their other copies, then round their second places.
    `chosen` has the seats that the user wants on some cards. Whoever loses a card that way gets the emptiest.
    """
    places = (
        (position, copy, card)
        for card, room in enumerate(rooms)
        for position in range(room.on_each)
        for copy in range(room.copies)
    )
    homes = {seat: card for seat, (_, _, card) in enumerate(sorted(places), 1)}
    on_card = [list(chosen.get(card, ())) for card in range(len(rooms))]
    usual = Counter(homes.get(seat) for seat in seats)
    choosers = {seat for own in chosen.values() for seat in own}
    moved: list[int] = []
    for seat in sorted(set(seats) - choosers):
        card = homes.get(seat)
        has_room = card is not None and len(on_card[card]) < max(usual[card], len(chosen.get(card, ())))
        (on_card[homes[seat]] if has_room else moved).append(seat)
    given_up = {homes.get(seat) for seat in choosers}

    def crowding(card: int) -> tuple[bool, bool, float, bool]:
        each = len(on_card[card]) / rooms[card].copies
        return each >= rooms[card].on_each, card in chosen, each, card not in given_up

    for seat in moved:
        on_card[min(range(len(rooms)), key=crowding)].append(seat)
    if seats:
        _repeat(on_card, always)
    return on_card


def _repeat(on_card: list[list[int]], always: int) -> None:
    """Fills the empty cards as if each had had somebody, and those had left one by one, the last first.

    A leaver's cards go to whoever has fewest. So the shares are even, and a newcomer changes only their own cards.
    """
    absent = {-card - 1: [card] for card in range(always) if not on_card[card]}
    shares = Counter(seat for own in on_card for seat in own)
    present: dict[int, list[int]] = {seat: [] for seat in shares}
    while absent:
        _, cards = absent.popitem()
        staying = present | absent
        for card in cards:
            heir = min(staying, key=lambda one: (shares[one] + len(staying[one]), abs(one)))
            staying[heir].append(card)
    for seat, cards in present.items():
        for card in cards:
            on_card[card].append(seat)
