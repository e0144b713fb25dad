"""A deck's `people`: seating them, filling up with drawn figures, and putting them on the cards that show them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

from deckgen.base import limits
from deckgen.base.files import Files
from deckgen.base.problems import BadInput, Place, Problems, Value, listed, plural, shortened, suggest
from deckgen.base.units import normal_key, parse_whole
from deckgen.games import GAMES, Game
from deckgen.model.cast import (
    CHOICE,
    COSTUME,
    EDITION,
    HEADS,
    PERSON,
    SEAT,
    SET_NAME,
    Cast,
    Claim,
    Room,
    person_field,
    share_out,
    split_person_field,
)
from deckgen.model.conditions import comparable
from deckgen.model.deck import Card, Deck, EmptyList
from deckgen.read.deck.cards import CardContext, make_cards
from deckgen.read.entries import Batch, Entry
from deckgen.read.game_files import layers
from deckgen.read.keys import PEOPLE_KEYS
from deckgen.read.value_types import read_keys
from deckgen.read.yaml.nodes import Section

CHOSEN_BY = ("value", "name", "id")  # the fields by which a person can name a card; the last wins
# How far along the list of costumes each edition starts, so that few people wear the same.
_EDITION_COSTUMES = (1 / 2, 1 / 4, 3 / 4)


def read_cast(
    own: Section | None, game: Game | None, folders: Sequence[Path], files: Files, problems: Problems
) -> Cast | None:
    """The deck's `own` keys over its game's people.yaml. None unless one of the two asks for people."""
    if own is None and not (game and game.people == PERSON):
        return None
    keys: dict[str, Any] = {}
    for section in (*layers("people.yaml", folders, files, problems), *([own] if own else [])):
        keys |= read_keys(section, PEOPLE_KEYS, '"people"', problems)
    return Cast(**keys)


def empty_list(batches: Sequence[Batch]) -> EmptyList | None:
    position = 0
    for batch in batches:
        table, heading = batch.card_list, next(iter(batch.columns.values()), None)
        if table and table.header_row and heading and not batch.entries and table.fixed_fields.get("kind") == PERSON:
            return EmptyList(heading.place.file, table, position)
        position += len(batch.entries)
    return None


def with_people(cards: Sequence[Card], context: CardContext, place: Place, problems: Problems) -> tuple[Card, ...]:
    """The cards as they are printed. Raises BadInput."""
    assert context.cast
    cast = context.cast
    rows = [card for card in cards if card.kind == PERSON and card.count]
    _check_costumes(rows, cast, problems)
    seating = cast.seating([_claim(row, problems) for row in rows])
    figures = _figures(seating.figures, context, place, problems)
    everybody = sorted(zip([*seating.people, *seating.figures], [*rows, *figures], strict=True))  # no two share a seat
    seated = {card: _seated(card, seat, cast) for seat, card in everybody}
    people = list(seated.values())
    if cast.prints_rows or (context.game and context.game.seating):
        _warn_of_unused(rows, CHOICE, "this game has no cards to choose from", problems)
    made: dict[Card, list[Card]] = {}
    in_sets: list[Card] = []
    if not cast.prints_rows:
        made = _shared(cards, people, context, problems)
    elif cast.sets_of:
        seated, in_sets = _in_sets(dict(everybody), seating.repeats, cast, problems)
    printed = [one for card in (*cards, *figures) for one in made.get(card) or [seated.get(card, card)]] + in_sets
    if cast.prints_rows and not cast.sets_of:
        printed = sorted([*printed, *_editions(people, cast)], key=lambda card: card.is_figure)
    if sum(card.count for card in printed) > limits.CARDS:
        raise BadInput("too-large", f"these people make over the limit of {limits.CARDS:,} cards", "split the deck")
    return tuple(printed)


def _editions(people: Sequence[Card], cast: Cast) -> list[Card]:
    """Everybody gets an edition or nobody does, so none is favoured, and a newcomer changes no other card."""
    cards: list[Card] = []
    for number, edition in enumerate(cast.editions, 1):
        if len(people) + len(cards) >= cast.editions_under:
            break
        for person in (person for person in people if not person.is_figure):
            identity, values = f"{person.identity}#{edition.text}", {**person.values, EDITION: edition}
            if cast.costumes:
                further = int(len(cast.costumes) * _EDITION_COSTUMES[(number - 1) % len(_EDITION_COSTUMES)])
                values[COSTUME] = cast.costumes[(person.seat - 1 + further) % len(cast.costumes)]
            cards.append(replace(person, identity=identity, values=values, seat=0, made_from=person))
    return cards


def cast_summary(deck: Deck) -> str:
    """What was done to make the number of people suit the game, if anything was."""
    figures = sum(person.is_figure for person in deck.people)
    people = plural(len(deck.people) - figures, "person", "people")
    editions = {card.get(EDITION) for card in deck.cards if card.made_from} - {""}
    if editions and deck.cast and deck.cast.editions:
        added = f"the game has {people}, so each is printed in {len(editions) + 1} editions"
        return f"{added}, beside {plural(figures, 'drawn figure')}" if figures else added
    in_sets = bool(deck.cast and deck.cast.sets_of)
    if figures:
        places = sum(bool(card.people) for card in deck.cards) if in_sets else len(deck.people)
        return f"the game has {plural(places, 'place')} and {people}, so drawn figures take {figures}"
    shown = (card.people[:1] if in_sets else card.people for card in deck.cards if card.made_from)
    shares = Counter(person.identity for own in shown for person in own)
    if not shares or max(shares.values()) == 1 or (deck.game and GAMES[deck.game].seating):
        return ""
    each = listed(sorted(set(shares.values())), "or")
    return f"{plural(shares.total(), 'card')} show {people}, so each is on {each}"


def _claim(row: Card, problems: Problems) -> Claim:
    seat = 0
    if typed := row.values.get(SEAT):
        try:
            seat = parse_whole(comparable(typed.text), 1, limits.CARDS)
        except BadInput as bad:
            hint = f'clear it; to choose their card, name that under "{CHOICE.title()}"'
            problems.error(bad.code, f"the seat of {row.label}: {bad.message}", typed.place, hint, row.identity)
    return Claim(seat, row.get("group"))


def _chosen_costume(row: Card, cast: Cast) -> Value | None:
    return next((one for one in cast.costumes if normal_key(one.text) == normal_key(row.get(COSTUME))), None)


def _check_costumes(rows: Sequence[Card], cast: Cast, problems: Problems) -> None:
    for row in rows:
        if cast.costumes and (typed := row.values.get(COSTUME)) and not _chosen_costume(row, cast):
            message = f'{row.label} is to wear "{shortened(typed.text)}", which is not one of the costumes'
            hint = suggest(typed.text, [one.text for one in cast.costumes])
            problems.error("bad-choice", message, typed.place, hint, row.identity, subject=COSTUME)


def _figures(seats: Sequence[int], context: CardContext, place: Place, problems: Problems) -> list[Card]:
    """One for each seat. A seat keeps its figure when an earlier one is taken or left."""
    assert context.cast
    figures = context.cast.figures
    if (short := len(seats) - len(figures)) > 0:
        message = f"filling the empty seats takes {plural(len(seats), 'drawn figure')}, and there are {len(figures)}"
        raise BadInput("too-few-people", message, f"add {plural(short, 'more person', 'more people')}")
    keys: dict[int, str] = {}
    for seat in sorted(seats, reverse=True):
        keys[seat] = next(key for key in islice(cycle(figures), seat - 1, None) if key not in keys.values())
    entries = []
    for key in map(keys.__getitem__, seats):
        fields = {"kind": PERSON, "id": f"figure:{key}", "figure": key}
        fields["name"] = context.words.get(f"figures.{key}", key.replace("_", " ").capitalize())
        entries.append(Entry(place, {name: Value(text, place) for name, text in fields.items()} | {**figures[key]}))
    (cards,) = make_cards([Batch(entries)], [()], replace(context, rules=replace(context.rules, groups={})), problems)
    return [replace(card, is_figure=True) for card in cards]


def _seated(card: Card, seat: int, cast: Cast) -> Card:
    """With the fields that follow from its seat."""
    number, numbers = cast.set_of(seat), {SEAT: seat}
    values = dict(card.values)
    if cast.colours and not (card.written.get("colour") and card.written["colour"].text):
        values["colour"] = cast.colours[number % len(cast.colours)]
    if cast.costumes:
        values[COSTUME] = _chosen_costume(card, cast) or cast.costumes[number % len(cast.costumes)]
    if cast.sets_of:
        numbers |= {"set": number + 1, "set_seat": seat - number * cast.sets_of}
    values |= {name: Value(str(value), card.place) for name, value in numbers.items()}
    if not cast.prints_rows:
        return replace(card, values=values, seat=seat, count=0)
    return replace(card, values=values, seat=seat, count=card.count if "count" in card.address.fields else cast.copies)


def _in_sets(
    own: Mapping[int, Card], repeats: Mapping[int, int], cast: Cast, problems: Problems
) -> tuple[dict[Card, Card], list[Card]]:
    """Each row as a person, and the cards set by set. A card shows one member, and then the others."""
    rows = {**own, **{seat: own[home] for seat, home in repeats.items()}}
    groups = {cast.set_of(seat): row.values["group"] for seat, row in own.items() if row.get("group")}
    sets: dict[int, list[Card]] = {}
    headed: dict[Card, dict[str, Value]] = {}
    names: Counter[str] = Counter()
    for first in sorted(filter(cast.is_head, rows)):
        number, head = cast.set_of(first), rows[first]
        naming: dict[str, Value] = {}
        if number in groups:
            naming = {"group": groups[number], "set_title": groups[number]}
        elif head not in headed:
            headed[head] = {HEADS: Value(str(number + 1), head.place)}
            if head.get(SET_NAME):
                naming = {"set_title": head.values[SET_NAME]}
        if naming:
            name = comparable(naming["set_title"].text)
            names[name] += 1
            if names[name] > 1:
                naming["set_part"] = Value(str(names[name]), head.place)
        members = (_seated(rows[seat], seat, cast) for seat in range(first, first + cast.sets_of))
        sets[number] = [replace(one, values={**one.values, **naming}) for one in members]
    followers = [row for row in own.values() if row not in headed]
    _warn_of_unused(followers, SET_NAME, "only the first member of a set with no group names it", problems)

    people, printed = {}, []
    for seat, row in own.items():
        person = _seated(row, seat, cast)
        people[row] = replace(person, count=0, values={**person.values, **headed.get(row, {})})
    for seat, row in sorted(rows.items()):
        one, *others = sorted(sets[cast.set_of(seat)], key=lambda member: member.seat != seat)
        identity = f"{row.identity}#{one.get('set')}"
        printed.append(replace(_showing(one, [one, *others]), identity=identity, seat=0, made_from=people[row]))
    return people, printed


def _warn_of_unused(people: Sequence[Card], field: str, reason: str, problems: Problems) -> None:
    for person in (person for person in people if person.get(field)):
        message = f"the {field.replace('_', ' ')} of {person.label} changes nothing: {reason}"
        problems.warning("unused-field", message, person.values[field].place, "clear it", person.identity)


def _showing(card: Card, people: Sequence[Card]) -> Card:
    theirs = {person_field(at, name): value for at, one in enumerate(people) for name, value in one.values.items()}
    return replace(card, values={**card.values, **theirs}, people=tuple(people))


def _shared(
    cards: Sequence[Card], people: Sequence[Card], context: CardContext, problems: Problems
) -> dict[Card, list[Card]]:
    """What is printed in place of each card that shows people."""
    cast, seating = context.cast, context.game and context.game.seating
    assert cast
    honours = {card: cast.honour(card.values) for card in cards if card.count and card.kind != PERSON}
    ranked = {card: honour for card, honour in honours.items() if honour is not None}
    takers = sorted(ranked, key=ranked.__getitem__)
    if not (takers and people):
        return {}
    taken = {card.identity for card in cards}
    if seating:
        hands = [[people[index] for index in own] for own in seating(len(people))]
        return {card: list(_versions(card, hands, [card.count] * len(hands), taken)) for card in takers}

    by_seat, made = {person.seat: person for person in people}, {}
    rooms = [Room(card.count, _places_on(card)) for card in takers]
    always = sum(honour < len(cast.always_on) for honour in ranked.values())
    shares = share_out([*by_seat], rooms, always, _choices(people, takers, problems))
    for card, seats in zip(takers, shares, strict=True):
        if versions := min(len(seats), card.count):
            hands = [[by_seat[seat] for seat in seats[start::versions]] for start in range(versions)]
            copies = Counter(copy % versions for copy in range(card.count))
            made[card] = list(_versions(card, hands, [*copies.values()], taken))
    return made


def _versions(card: Card, hands: Sequence[Sequence[Card]], copies: Sequence[int], taken: set[str]) -> Iterator[Card]:
    """The card with each hand of people on it. All but the first get a new identity, which is added to `taken`."""
    identities = (name for number in count(2) if (name := f"{card.identity}#{number}") not in taken)
    for index, (hand, own) in enumerate(zip(hands, copies, strict=True)):
        identity = next(identities) if index else card.identity
        taken.add(identity)
        yield replace(_showing(card, hand), identity=identity, count=own, made_from=card)


def _places_on(card: Card) -> int:
    """How many people its layout has fields for."""
    return max((found[0] + 1 for found in map(split_person_field, card.layout.fields) if found), default=1)


def chosen_names(text: str) -> list[str]:
    """The cards that a person's `card` field names."""
    return [name.strip() for name in re.split(r"[,;\n]", text) if name.strip()]


def _choices(people: Sequence[Card], cards: Sequence[Card], problems: Problems) -> dict[int, list[int]]:
    """The seats that have chosen each of these cards, by its position."""
    known: dict[str, int] = {}
    for field in CHOSEN_BY:
        known |= {comparable(card.get(field)): at for at, card in reversed(list(enumerate(cards))) if card.get(field)}
    known |= {comparable(card.identity): at for at, card in enumerate(cards)}
    chosen: dict[int, list[int]] = {}
    for person in people:
        for name in chosen_names(person.get(CHOICE)):
            if (at := known.get(comparable(name))) is None:
                message = f'{person.label} is to be on "{shortened(name)}", which is no card that takes people'
                hint = suggest(name, [card.name for card in cards], otherwise=f"name a card, such as {cards[0].label}")
                place = person.values[CHOICE].place
                problems.error("no-such-card", message, place, hint, person.identity, subject=CHOICE)
            elif person.seat not in chosen.setdefault(at, []):
                chosen[at].append(person.seat)
    return chosen
