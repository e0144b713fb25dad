"""Checks of the deck as a whole: its game's rules, its own `checks`, its backs, its cover and its words."""

import operator
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, islice, product
from typing import NamedTuple

from PIL import ImageChops, ImageStat

from deckgen.base.problems import Fix, Problem, Value, listed, player_counts, plural, removal, shortened, suggest
from deckgen.draw.faces.artist import Face
from deckgen.draw.faces.crowd import unmatched
from deckgen.draw.faces.fields import FieldValues
from deckgen.games import GAMES
from deckgen.model.cast import PERSON, SEAT, split_person_field
from deckgen.model.conditions import comparable
from deckgen.model.deck import Card, Check, Deck
from deckgen.model.drawing import Drawing
from deckgen.model.layout import fields_in
from deckgen.model.portrait import NO_PHOTO, PHOTO_CHECK, SEVERAL_FACES
from deckgen.outputs.job import Job, backs_differ, home_faces
from deckgen.read.deck.field_use import person_fields
from deckgen.read.deck.people import cast_summary
from deckgen.read.encoding import report_garbled

# The names that the preview gives to new cards.
_NEW_KINDS = [
    "card",
    PERSON,
    *(game.people for game in GAMES.values() if game.people),
    *(f"{game.own_kind} card" for game in GAMES.values() if game.own_kind),
]
_PLACEHOLDER = re.compile(rf"New (?:{'|'.join(_NEW_KINDS)})(?: \d+)?")
_MOST_NAMED = 6  # cards in one message
_MOST_REPORTED = 10  # failures of one check
_MOST_ROWS = 20
_SAME_LENGTH = 0.05  # mm
_CLEAR_MARK, _CLEAR_TINT = 40, 3  # levels out of 255: in any one patch of a back, and on average

Table = list[tuple[str, ...]]  # headings first


def check_deck(job: Job) -> None:
    deck = job.deck
    if deck.is_complete:
        job.problems.extend(_own_checks(deck))
        _check_people(job)
    if game := GAMES.get(deck.game or ""):
        faces = [face for face in job.faces if face.card.kind]  # the others are no part of the game
        if deck.is_complete:
            job.problems.extend(game.check(deck))
        if deck.is_complete and game.faces_in_common:
            job.problems.extend(unmatched({face.card: face.front for face in faces}, game.faces_in_common))
        _check_backs(job, faces)
        if deck.is_complete and game.matching:
            _check_matches(job, faces, game.matching)
            _check_turned_backs(job)
    if "cover" in deck.places and deck.is_complete and not (deck.game or deck.rulebook):
        message, hint = "`cover` does nothing, because this deck has no rulebook", "add a `rulebook`, or remove it"
        job.problems.warning("unused-setting", message, deck.place_of("cover"), hint)
    _check_placeholders(job)
    _check_photos(job)
    _check_letters(job)


def _check_backs(job: Job, faces: Sequence[Face]) -> None:
    if faces and backs_differ(job, faces):
        usual = Counter(job.fingerprint(face.back) for face in faces).most_common(1)[0][0]
        first, *others = (face.card for face in faces if job.fingerprint(face.back) != usual)
        named = f"{first.label} and {plural(len(others), 'other')}" if others else first.label
        message = f"the back of {named} differs from the rest, so it can be told apart face down"
        hint = "give the whole deck one `back`, which shows nothing from the card's own fields"
        job.problems.error("backs-differ", message, first.place, hint, first.identity)


def _check_people(job: Job) -> None:
    """That everybody is on a card, in a part of its layout that is switched on."""
    deck = job.deck
    values = {pile: FieldValues(deck, pile) for pile in deck.piles}
    shown = {card.identity for card in deck.people if card.count}
    for card in (card for card in deck.cards if card.people):
        for layout in filter(None, (card.layout, card.back)):
            parts = list(compress(layout.parts, values[card.pile].of(layout, card.values)[1]))
            contents = (part.properties[part.kind].text for part in parts)
            fields = {split_person_field(name) for content in contents for name in fields_in(content)}
            has_crowd = any(part.kind == "people" for part in parts)
            for position, person in enumerate(card.people):
                is_named = any((position, name) in fields and person.get(name) for name in ("name", "picture"))
                if has_crowd or is_named or (position, "initials") in fields:
                    shown.add(person.identity)
    if missing := [person for person in deck.people if person.identity not in shown]:
        message = f"no card shows {_named(missing)}"
        hint = 'add cards for "always_on" or "then_on" to pick, whose layout has $person_name or $person_picture'
        job.problems.error("left-out", message, missing[0].place, hint, missing[0].identity)
    elif summary := cast_summary(deck):
        job.problems.note("people-filled", summary, deck.place_of("people", "cards"))
    unseated = [person for person in deck.people if person.address.card_list and SEAT not in person.address.fields]
    if unseated and any(card.people for card in deck.cards):
        message = f"there is no seat for {_named(unseated)}, so other changes to the list may move them"
        hint = "before you order, number them in a Seat column, or let `deckgen add` do it"
        job.problems.note("no-seat", message, unseated[0].place, hint)


def _check_matches(job: Job, faces: Sequence[Face], wanted: int) -> None:
    """Counts the fronts as they are drawn, since two people may have the same name and no photo."""
    alike: dict[str | None, list[Card]] = {}
    for face in faces:
        alike.setdefault(job.fingerprint(face.front), []).append(face.card)
    for cards in alike.values():
        if (copies := sum(card.count for card in cards)) != wanted:
            first = cards[0]
            message = f"the face of {first.label} is on {plural(copies, 'tile')}, and must be on exactly {wanted}"
            hint = "give each person a name or photo of their own" if len(cards) > 1 else f"make its count {wanted}"
            job.problems.error("unmatched-face", message, cards[-1].place, hint, cards[-1].identity)


def _check_turned_backs(job: Job) -> None:
    """Tiles lie any way up, so a back that shows which way is a mark to remember it by."""
    deck, faces = job.deck, (*job.faces, *(home_faces(job) if job.deck.print.low_ink else ()))
    for back, card in {face.back_key: (face.back, face.card) for face in faces if face.card.kind}.values():
        if abs(card.pile.size.width - card.pile.size.height) > _SAME_LENGTH:
            message = "the tiles are not the same at each quarter turn, so they can be told apart face down"
            hint = 'write "size: square", or another square size such as 60mm x 60mm'
            job.problems.warning("back-turns", message, card.pile.place, hint, misprint="size")
        elif back and _shows_turning(job, back):
            message = "the back is not the same at each quarter turn, so tiles can be told apart face down"
            hint = 'make your picture the "logo" instead, which goes on the back once each way up'
            fixes = [Fix(label="use the game's own back", settings={"back": ""})] if "back" in deck.places else []
            place = deck.place_of("back", "logo")
            job.problems.warning("back-turns", message, place, hint, fixes=fixes, misprint=card.get("back") or "back")


def _shows_turning(job: Job, back: Drawing) -> bool:
    """Compares patches of about a millimetre, which evens out how edges fall on pixels."""
    upright = job.context.render(back, 640, 640, False).reduce(10)
    difference = ImageChops.difference(upright, upright.rotate(90))
    return max(difference.tobytes()) > _CLEAR_MARK or max(ImageStat.Stat(difference).mean) > _CLEAR_TINT


def _check_placeholders(job: Job) -> None:
    for card in job.deck.cards:
        if card.is_in_play and _PLACEHOLDER.fullmatch(card.name):
            message, hint = f"a card is still called {card.label}", "give it its real name, or remove it"
            place, fixes = card.values["name"].place, [removal(card.identity)]
            job.problems.warning(
                "placeholder-name", message, place, hint, card.identity, fixes=fixes, misprint=card.name
            )


def _check_photos(job: Job) -> None:
    """What an import left to be settled. A card that was simply written with no picture is as its author meant."""
    marked = [card for card in job.deck.as_written.cards if card.is_in_play and card.get(PHOTO_CHECK)]
    settled, how = {PHOTO_CHECK: ""}, f"clear its {PHOTO_CHECK.replace('_', ' ').capitalize()}"
    bare = [card for card in marked if card.get(PHOTO_CHECK) == NO_PHOTO and not card.get("picture")]
    for card in bare:
        fixes = [Fix(f"{how} to print it with none", "print it with no photo", fields=settled, is_last_resort=True)]
        if card is bare[0] and len(bare) > 1:
            others = tuple(other.identity for other in bare[1:])
            fixes.append(Fix(label=f"print all {len(bare)} with no photo", fields=settled, also=others))
        message, hint = f"{card.label} has no photo yet", "add one with `deckgen add --photos`"
        job.problems.warning("no-photo", message, card.place, hint, card.identity, subject="picture", fixes=fixes)
    for card in marked:
        if card.get(PHOTO_CHECK) == SEVERAL_FACES and card.get("picture"):
            message = f"the photo of {card.label} has several faces, so the card may show somebody else"
            hint = "choose the face in `deckgen preview`"
            fixes = [
                Fix(f"{how} if it is the right one", "this is the right face", fields=settled, is_last_resort=True)
            ]
            job.problems.warning(
                "several-faces", message, card.place, hint, card.identity, subject="picture", fixes=fixes
            )


def _check_letters(job: Job) -> None:
    """Looks for garbled letters in all that the user wrote and something prints."""
    deck = job.deck
    layouts, of_people = dict.fromkeys(deck.panels.values()), person_fields(deck.cards)
    for card in (card for card in (*deck.cards, *deck.tokens) if card.is_in_play):
        faces = [face for face in (card.layout, card.back) if face]
        layouts |= dict.fromkeys(faces)
        for name, value in card.values.items():
            is_shown = any(name in face.fields for face in faces) or (card.seat and name in of_people)
            is_own = not (card.people and split_person_field(name))
            if (name in ("name", "power") and not card.pile.is_tokens) or (is_shown and is_own):
                identity = None if card.pile.is_tokens else card.identity
                report_garbled(value, job.problems, identity, is_name=name == "name")
    values = [Value(getattr(deck, key), deck.place_of(key)) for key in ("title", "subtitle", "dedication", "blurb")]
    values += [Value(group, deck.place_of("groups")) for group in deck.rules.groups]
    values += [part.properties["text"] for layout in layouts for part in layout.parts if "text" in part.properties]
    values += [value for layout in layouts for value in layout.defaults.values()]
    for value in (*values, *deck.words.texts.values()):
        report_garbled(value, job.problems)


class _Tally(NamedTuple):
    """The cards that are counted together."""

    about: list[str]  # such as: suit "hearts"
    cards: Sequence[Card]

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def qualifier(self) -> str:
        return f" with {listed(self.about)}" if self.about else ""

    @property
    def found(self) -> str:
        return f"the deck has {plural(self.copies, 'card')}{self.qualifier}"


def _named(cards: Sequence[Card]) -> str:
    names = [f"{card.label} x {card.count}" if card.count > 1 else card.label for card in cards[:_MOST_NAMED]]
    others = len(cards) - len(names)
    return listed([*names, plural(others, "other")] if others else names)


def _own_checks(deck: Deck) -> Iterator[Problem]:
    """What fails of the deck's `checks`."""
    if deck.rules.players and not deck.game and all(check.per_player is None for check in deck.checks):
        message = "`players` is not checked, because this deck has no game and no check that deals to them"
        hint = 'say how many cards each needs, as in "checks: [{per_player: 5}]"'
        yield Problem("note", "players-unchecked", message, deck.place_of("players"), hint)
    for check in deck.checks:
        yield from _unknown_fields(check, deck)
        failures = _failures(check, deck)
        found = list(islice(failures, _MOST_REPORTED))
        if next(failures, None):
            found[-1] = f"{found[-1][0]}; more fail in the same way", found[-1][1]
        yield from (Problem("error", "check-failed", message, check.place, hint) for message, hint in found)


def _unknown_fields(check: Check, deck: Deck) -> Iterator[Problem]:
    """A misspelt field would let a check pass with nothing counted."""
    for field in dict.fromkeys((*check.counted_fields, *check.unique)):
        if not any(field in card.values for card in deck.cards):
            message = f'this check is about the field "{shortened(field)}", which no card has'
            hint = suggest(field, sorted({name for card in deck.cards for name in card.values}))
            if field in (*check.each, *check.unique):
                yield Problem("error", "check-failed", message, check.place, hint)
            else:
                yield Problem("warning", "unknown-field", message, check.place, hint)


def _failures(check: Check, deck: Deck) -> Iterator[tuple[str, str]]:
    """A message and a hint for each."""
    chosen = _chosen(check, deck)
    for field in check.unique:
        for cards in _by_value(chosen.cards, field).values():
            if len(cards) > 1:
                message = f"{len(cards):,} cards have the {_described(field, [cards[0].get(field)])}"
                places = listed(dict.fromkeys(card.place for card in cards[:_MOST_NAMED]))
                yield f"{message}, and it must be unique: {_named(cards)}", f"change all but one, at {places}"
    if check.each and not chosen.cards and (check.exactly or check.at_least or check.per_player):
        yield f"{chosen.found}, so there are none to count by {listed(check.each)}", "add some, or change the check"
    for tally in _tallies(chosen, check.each):
        cards_concerned = f": {_named(tally.cards)}" if tally.about and tally.cards else ""
        for wanted, hint in _shortfalls(check, tally.copies, deck.rules.players):
            yield f"{tally.found}, {wanted}{cards_concerned}", hint


def _shortfalls(check: Check, copies: int, players: range) -> Iterator[tuple[str, str]]:
    for words, number, fails in (
        ("exactly", check.exactly, operator.ne),
        ("at least", check.at_least, operator.lt),
        ("at most", check.at_most, operator.gt),
    ):
        if number is not None and fails(copies, number):
            change = f"{'add' if copies < number else 'remove'} {plural(abs(number - copies), 'card')}"
            yield f"but must have {words} {number:,}", f"{change}, or change the check"
    if check.per_player is not None and (short := [count for count in players if _needed(check, count) > copies]):
        most = _needed(check, short[-1])
        deal = f"{check.per_player} each and {check.plus} more" if check.plus else f"{check.per_player} each"
        needs = f"{_needed(check, short[0]):,} to {most:,}" if len(short) > 1 else f"{most:,}"
        hint = f"add {plural(most - copies, 'card')}"
        if short[0] > players[0]:
            fewest, enough_for = players[0], short[0] - 1
            counts = f"{fewest}-{enough_for}" if enough_for > fewest else str(fewest)
            hint += f', or set "players: {counts}"'
        yield f"but needs {needs} for {player_counts(short)} ({deal})", hint


def _needed(check: Check, players: int) -> int:
    return (check.per_player or 0) * players + check.plus


def _chosen(check: Check, deck: Deck) -> _Tally:
    cards = [card for card in deck.cards if card.count and all(test.holds(card.values) for test in check.where)]
    if check.per_player is not None and not check.where and not check.each:  # nobody is dealt the board
        cards = [card for card in cards if card.pile == deck.main_pile]
    wanted = ((test.field.text, [value.text for value in (test.wanted or {}).values()]) for test in check.where)
    return _Tally([_described(field, values) for field, values in wanted], cards)


def _tallies(chosen: _Tally, fields: Sequence[str]) -> Iterator[_Tally]:
    """One for every combination of these fields' values, so that a missing one is a tally of none."""
    groups = [_by_value(chosen.cards, field) for field in fields]
    tallies: dict[tuple[str, ...], list[Card]] = {}
    for card in chosen.cards:
        tallies.setdefault(tuple(comparable(card.get(field)) for field in fields), []).append(card)
    for values in islice(product(*groups), len(chosen.cards) + _MOST_REPORTED + 1):
        typed = (group[value][0].get(field) for field, group, value in zip(fields, groups, values, strict=True))
        about = [_described(field, [text]) for field, text in zip(fields, typed, strict=True)]
        yield _Tally([*chosen.about, *about], tallies.pop(values, []))
    # The combinations can far outnumber the cards, so only enough of the empty ones to report are made.
    for values, cards in tallies.items():
        if all(values):
            yield _Tally([*chosen.about, *(_described(field, [cards[0].get(field)]) for field in fields)], cards)


def _by_value(cards: Sequence[Card], field: str) -> dict[str, list[Card]]:
    found: dict[str, list[Card]] = {}
    for card in cards:
        if text := card.get(field):
            found.setdefault(comparable(text), []).append(card)
    return found


def _described(field: str, values: Sequence[str]) -> str:
    quoted = listed((f'"{shortened(value)}"' for value in values), "or")
    return f"{field.replace('_', ' ')} {quoted}".strip()


def tables(deck: Deck) -> Iterator[Table]:
    """For `deckgen check`: the deck by pile and by each field that its checks count, and what `per_player` deals."""
    cards = [card for card in deck.cards if card.count]
    fields = dict.fromkeys(field for check in deck.checks for field in check.counted_fields)
    if len(deck.piles) > 1:
        fields.pop("pile", None)
        held = {pile: sum(card.count for card in cards if card.pile == pile) for pile in deck.piles}
        piles = [(pile.name or "(none)", pile.shape, pile.measure, f"{held[pile]:,}") for pile in held if held[pile]]
        yield [("Pile", "Shape", "Size", "Cards"), *piles]
    for field in fields:
        rows = [(shortened(own[0].get(field)), _Tally([], own).copies) for own in _by_value(cards, field).values()]
        if rest := rows[_MOST_ROWS:]:
            rows[_MOST_ROWS:] = [(f"({plural(len(rest), 'other')})", sum(copies for _, copies in rest))]
        if without := deck.card_count - sum(copies for _, copies in rows):
            rows.append(("(none)", without))
        yield [(field.replace("_", " ").capitalize(), "Cards"), *((value, f"{copies:,}") for value, copies in rows)]
    for check in deck.checks:
        if check.per_player is not None and not check.each:
            tally = _chosen(check, deck)
            table: Table = [("Players", f"Cards needed{tally.qualifier}", "Left over")]
            for players in deck.rules.players[:_MOST_ROWS]:
                needed = _needed(check, players)
                spare = tally.copies - needed
                table.append((str(players), str(needed), str(spare) if spare >= 0 else f"{-spare} short"))
            yield table
