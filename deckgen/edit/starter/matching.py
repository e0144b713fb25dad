"""Working out a proposal: what the sources would change in the deck, given what it has seen and what the user chose."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from deckgen.base.files import absolute
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, DeckError, OptionError, Place, Problems, listed, plural, shown_path, suggest
from deckgen.edit.cards import addable_kind, cleaned
from deckgen.edit.fields import editable_fields, own_picture
from deckgen.edit.files import PHOTO_FOLDER
from deckgen.edit.starter.answers import Form, read_form
from deckgen.edit.starter.identity import Match, Matcher
from deckgen.edit.starter.memory import TAG, Memory, memory_path, read_memory, remember
from deckgen.edit.starter.photos import find_photos, is_camera_name, person_name
from deckgen.edit.starter.proposal import REASONS, Choices, Proposal, Proposed, Reason, Sources, Status, photo_key
from deckgen.edit.starter.questions import NAMES, PRINTED, UNPRINTED, is_before
from deckgen.games import GAMES, Starter
from deckgen.model.categories import MOST_CATEGORIES
from deckgen.model.deck import Card, Deck
from deckgen.read.words import plain, spellings

_USUAL_FIELDS = (*NAMES, *PRINTED, *UNPRINTED)
_NOT_ASKED = ("count", "focus")


def propose(deck: Deck | None, sources: Sources, choices: Choices, starter: Starter | None = None) -> Proposal:
    """For a deck, or for a new one from `starter`. Writes nothing. Raises DeckError and OptionError."""
    deck = deck and deck.as_written
    problems, cards = Problems(), _cards_for_people(deck, sources) if deck else []
    own_fields = starter.columns if starter else ()
    if deck and cards:
        own_fields = editable_fields(deck, cards[-1]).typed
    own_fields = [name for name in own_fields if name not in (*_USUAL_FIELDS, *_NOT_ASKED)]
    fields = (*_USUAL_FIELDS, *own_fields)
    game = starter.game if starter else GAMES.get(deck.game or "") if deck else None
    takes_figures = bool(game and game.has_categories)
    if not (takes_figures and sources.listed):  # else the list may add fields
        _check_fields(choices, fields)
    if not (sources.photos or sources.listed):
        return Proposal(sources, fields)

    place = Place(memory_path(deck.path) if deck else Path())
    try:
        memory, form, photos = read_memory(deck.path) if deck else Memory(), Form(), []
        if sources.photos:
            place = Place(sources.photos)
            photos = _photos_in(sources.photos, sources.listed, problems)
        if sources.listed:
            place = Place(sources.listed)
            form = read_form(sources.listed, choices.columns, memory.field_of, own_fields, problems, takes_figures)
            fields = tuple(dict.fromkeys((*fields, *form.categories)))
            _check_fields(choices, fields)
            if extra := [f'"{heading}"' for heading in form.categories.values()][MOST_CATEGORIES:]:
                message = f"a card has room for {MOST_CATEGORIES} categories, so these are not printed: {listed(extra)}"
                problems.warning("too-many-categories", message, place, "to swap one in, change the deck's categories")
        memory.columns |= {memory.hash(plain(heading)): name for heading, name in form.settled.items()}
        proposal = Proposal(
            sources, fields, form.questions, form.open_questions, form.categories, photos=photos, memory=memory
        )
        if "name" not in form.open_questions:
            matcher = Matcher(memory, cards, problems)
            matcher.take_answers(form.answers)
            proposal = _Planner(deck, matcher, choices, problems).completed(proposal)
    except BadInput as error:
        raise DeckError([*problems, error.at(place)]) from error
    return replace(proposal, problems=tuple(problems))


def _check_fields(choices: Choices, fields: Sequence[str]) -> None:
    for name in choices.columns:
        if name not in fields:
            raise OptionError(f'--column: there is no field "{name}"; {suggest(name, fields)}')


def _cards_for_people(deck: Deck, sources: Sources) -> list[Card]:
    kind = addable_kind(deck)
    if deck.game and kind is None and (sources.photos or sources.listed):
        raise OptionError(f"{GAMES[deck.game].title} has no cards to put people on")
    return [card for card in deck.cards if kind in ("", card.kind)]


def _photos_in(folder: Path, skipped: Path | None, problems: Problems) -> list[Path]:
    try:
        photos = find_photos(folder, skipped, problems)
    except OSError as error:
        raise BadInput("unreadable-file", f"cannot read this folder: {error.strerror}", "check its name") from error
    if not photos:
        hint = "put a JPEG, PNG, WebP, HEIC or SVG file in it for each person, named after them"
        raise BadInput("no-photos", "there are no photos in this folder", hint)
    return photos


class _Planner:
    """Decides what becomes of each person, and brings the memory up to date with that."""

    def __init__(self, deck: Deck | None, matcher: Matcher, choices: Choices, problems: Problems) -> None:
        self._deck, self._matcher, self._choices, self._problems = deck, matcher, choices, problems
        self._memory = matcher.memory
        self._positions = {card: index for index, card in enumerate(deck.cards if deck else ())}
        self._tags = {known.tag for known in self._memory.people}
        self._chosen: dict[str, Path | None] = {}  # by key

    def completed(self, proposal: Proposal) -> Proposal:
        matcher, sources = self._matcher, proposal.sources
        photos = [*proposal.photos, *matcher.doubts]
        by_name = {photo.name: photo for photo in [*filter(None, (one.picture for one in matcher.people)), *photos]}
        self._chosen = {key: by_name.get(name) for key, name in self._choices.photos.items()}
        own_cards = [photo for photo in proposal.photos if self._choices.included.get(photo_key(photo))]
        taken = {*self._chosen.values(), *own_cards}
        unmatched = matcher.take_photos([photo for photo in proposal.photos if photo not in taken], sources.listed)
        has_form = any(person.has_answered for person in matcher.people)
        spare = []
        for photo in (photo for photo in proposal.photos if photo in own_cards or photo in unmatched):
            name = person_name(photo.stem)
            is_wanted = photo in own_cards or photo_key(photo) in self._choices.names
            if not is_wanted and (sources.listed or (has_form and is_camera_name(name))):
                spare.append(Proposed(photo_key(photo), name, "left-out", "not-listed", photo))
            else:
                matcher.people.append(Match(photo_key(photo), matcher.known_by_photo(photo), photos={photo: 0}))

        doubted = {person for people in matcher.doubts.values() for person in people}
        involved = [one for one in matcher.people if one.answer or one.photos or one.key in self._chosen]
        involved.sort(key=lambda person: (not person.answer, person.row))
        outcomes = {person: self._outcome(person) for person in involved}
        for person in matcher.people:
            if person not in outcomes and (person in doubted or (person.card and person.known.tag)):
                outcomes[person] = self._as_it_is(person)
        self._memory.people = [one.known for one in matcher.people if one in involved or not one.is_adopted]

        doubtful = {}
        for photo, candidates in matcher.doubts.items():
            keys = [one.key for one in candidates if outcomes[one].status != "left-out" and one.key not in self._chosen]
            if keys and photo not in taken:
                doubtful[photo] = keys
                self._warn_of_doubt(photo, [outcomes[person] for person in candidates])
        people = [*(one for one in outcomes.values() if one.name or one.key.startswith("row")), *spare]
        self._warn_of_names(people, Place(sources.listed or sources.photos or Path()))
        refusers = [person for person, outcome in outcomes.items() if outcome.reason == "refused"]
        erased = list(self._photos_to_erase(refusers))
        return replace(proposal, people=people, photos=list(dict.fromkeys(photos)), doubtful=doubtful, erased=erased)

    def _as_it_is(self, person: Match) -> Proposed:
        if person.card is None:
            return Proposed(person.key, "", "left-out", "removed")
        position = self._positions[person.card]
        return Proposed(person.key, person.card.name, "unchanged", photo=person.picture, card=position)

    def _outcome(self, person: Match) -> Proposed:
        known, card, answer = person.known, person.card, person.answer
        was_left_out = bool(known.tag or known.answers) and not card
        is_first_answer, is_fresh = not known.answers, self._take_answer(person)
        if person.is_adopted:
            known.fields = {}
        given = dict(answer.fields) if answer else {}
        if not (answer or card):
            given["name"] = person_name(next(iter(person.photos), Path()).stem)
        corrected = cleaned(self._choices.names.get(person.key, ""))
        name = corrected or (card.name if card else given["name"])
        position = self._positions[card] if card else None

        if reason := self._why_left_out(person, bool(name), is_fresh, was_left_out):
            remember(known.photos, (mark for photo in person.photos for mark in self._matcher.marks(photo)))
            if reason == "chosen":
                known.tag = known.tag or self._new_tag(name)
            elif reason == "refused":
                known.tag, known.fields = "", {}
            self._warn_of_absence(person, name, reason)
            photo = None if reason in ("refused", "hidden") else next(iter(person.photos), None)
            return Proposed(person.key, name, "left-out", reason, photo, {}, position)

        if card and answer and answer.reason and not self._choices.included.get(person.key):
            if answer.reason in ("refused", "no-consent"):
                message = f"{name} has a card, but in this list {REASONS[answer.reason]}"
                self._problems.warning("no-consent", message, answer.place, "ask them, or remove the card")
            is_fresh = False
        upload = person.answered.fields.get("picture")
        is_new_upload = is_fresh and not is_first_answer and upload not in (None, known.fields.get("picture"))
        if card is None:
            changes = {field: text for field, text in given.items() if text}
        else:
            changes = self._changes(person, card, given, is_first_answer) if is_fresh else {}
        if is_fresh or card is None:
            if answer and answer.upload:
                given["picture"] = answer.upload
            known.fields |= {field: self._memory.hash(text) for field, text in given.items() if text}
            known.fields = {field: seen for field, seen in known.fields.items() if given.get(field) != ""}
        if corrected and not (card and corrected == card.name):
            changes["name"] = corrected
            remember(known.names, self._memory.spelled(spellings(corrected)))
        photo = self._photo(person, is_new_upload)
        if photo != person.picture:
            changes["picture"] = photo.name if photo else ""
        if card and not known.tag and card.get(TAG) not in self._tags:
            known.tag = card.get(TAG)
            self._tags.add(known.tag)
        known.tag = known.tag or self._new_tag(name)
        status: Status = "new" if card is None else "changed" if changes else "unchanged"
        return Proposed(person.key, changes.get("name", name), status, None, photo, changes, position, known.tag)

    def _take_answer(self, person: Match) -> bool:
        """Whether their answer is now the one in force. An older export undoes nothing."""
        known, new = person.known, person.answered
        if person.answer is None:
            return False
        latest = new.answers[-1]
        if is_before(new.time, known.time):
            is_fresh = False
        elif latest in known.answers[-1:]:
            is_fresh = bool(self._choices.columns)
        else:
            is_later = is_before(known.time, new.time) or person.answer.reason == "refused"
            is_fresh = latest not in known.answers or is_later or bool(self._choices.columns)
            if not is_fresh and person.card:
                message = f"{person.card.name} has answered differently since this answer came in, so it is not used"
                self._problems.note("answered-twice", message, person.answer.place, "to go back to it, edit the card")
        last = latest if is_fresh else known.answers[-1]
        known.answers = [*sorted({*known.answers, *new.answers} - {last}), last]
        known.time = new.time if is_fresh and any(new.time) else known.time
        return is_fresh

    def _why_left_out(self, person: Match, has_name: bool, is_fresh: bool, was_left_out: bool) -> Reason | None:
        stated, is_included = person.answer.reason if person.answer else None, self._choices.included.get(person.key)
        if stated == "refused" and is_fresh:
            return stated
        if is_included is False:
            return stated if stated in ("refused", "hidden") and not person.card else "chosen"
        if person.card:
            return None
        if stated in ("refused", "hidden") or (stated == "no-consent" and not is_included):
            return stated
        if not has_name:
            return "no-name" if person.answer else "removed"
        is_wanted = is_included or (stated == "no-name" and person.key in self._choices.names)
        return "removed" if was_left_out and not is_wanted and (person.known.tag or not is_fresh) else None

    def _changes(self, person: Match, card: Card, given: dict[str, str], is_first_answer: bool) -> dict[str, str]:
        """Only what they changed, and nothing that the user has typed."""
        seen, hashed, typed = person.known.fields, self._memory.hash, card.address.fields
        # A card from before the deck had a memory, which has some of this answer, was made from it.
        others = (field for field in given if field not in ("name", "colour"))
        was_edited = is_first_answer and not seen and any(given[field] == typed.get(field) for field in others)
        changes, kept = {}, []
        for field, text in given.items():
            now = typed.get(field, "")
            if text == now or (hashed(text) if text else None) == seen.get(field) or (field == "colour" and not text):
                continue
            if field == "name" and text == now.lower():
                continue
            is_ours = hashed(now) == seen.get(field) or (field == "colour" and bool(seen) and field not in seen)
            if is_ours or not (now or was_edited):
                changes[field] = text
            elif text and (field != "name" or not is_first_answer):
                kept.append(field)
        if kept:
            message = f"{card.label} has a different answer in the list, but keeps the {listed(kept)} that the deck has"
            answers = listed([f'"{given[field]}"' for field in kept])
            self._problems.warning("already-added", message, card.place, f"to use the new answer, type in {answers}")
        return changes

    def _photo(self, person: Match, is_new_upload: bool) -> Path | None:
        """The one that their card is to show. Any rival to it becomes doubtful."""
        marks, seen = self._matcher.marks, person.known.photos
        current = None if person.is_unsure else person.picture
        offered = {marks(photo)[0]: photo for photo in sorted(person.photos, key=person.photos.__getitem__)[::-1]}
        unseen = [photo for content, photo in offered.items() if not (person.card and content in seen)][::-1]
        best = [photo for photo in unseen if person.photos[photo] == min(map(person.photos.__getitem__, unseen))]
        photo = current
        if person.key in self._chosen:
            photo, unseen = self._chosen[person.key], []
        elif len(best) == 1 and (not current or (is_new_upload and marks(current)[0] in seen)):
            photo = best[0]
        for other in unseen:
            if other != photo:
                self._matcher.doubts.setdefault(other, []).append(person)
        settled = [one for one in person.photos if one not in self._matcher.doubts]
        if photo and (photo != current or person.key in self._chosen):
            settled.append(photo)
        remember(seen, (mark for one in settled for mark in marks(one)))
        return current if photo and current and marks(photo)[0] == marks(current)[0] else photo

    def _new_tag(self, name: str) -> str:
        """Not salted, so that the same people make the same list. The letter stops Excel from reading a number."""
        tags = (f"p{digest(f'{plain(name)} {number}'.encode(errors='replace'))[:6]}" for number in count())
        tag = next(tag for tag in tags if tag not in self._tags)
        self._tags.add(tag)
        return tag

    def _photos_to_erase(self, refusers: Sequence[Match]) -> Iterator[Path]:
        """Only copies that deckgen made. The user is told of any other."""
        if self._deck is None or not refusers:
            return
        theirs = {mark for person in refusers for mark in person.known.photos}
        leaving = {person.card for person in refusers}
        in_use = {absolute(path) for card in self._deck.cards if card not in leaving and (path := own_picture(card))}
        pictures = {absolute(person.picture) for person in refusers if person.picture}
        for photo in sorted({*absolute(self._deck.path.parent / PHOTO_FOLDER).glob("*"), *pictures} - in_use):
            if photo in pictures or self._matcher.marks(photo)[0] in theirs:
                if self._memory.hash(photo.name) in self._memory.copies:
                    yield photo
                else:
                    message = f"{shown_path(photo)} is of somebody who said no, and may be your only copy"
                    self._problems.warning("no-consent", message, Place(photo), "delete it, and any cut-out of it")

    def _warn_of_absence(self, person: Match, name: str, reason: Reason) -> None:
        if person.answer is None:
            return
        place = person.answer.place
        if reason == "no-name":
            self._problems.warning("missing-name", "this answer has no name, so it has no card", place, "add it there")
        elif reason == "refused" and person.card:
            message = f"{name} now says no to being on a card, so theirs is removed"
            self._problems.warning("no-consent", message, place, "make the files again before you order")

    def _warn_of_doubt(self, photo: Path, candidates: Sequence[Proposed]) -> None:
        names = [person.name or "somebody who was left out" for person in candidates[:5]]
        message = f"this could be {' or '.join(names)}, so it is not used"
        if len(candidates) == 1 and candidates[0].photo:
            message = f"this could be {names[0]}, whose card keeps its photo"
        hint = "to use it, drop it on their card in `deckgen preview`"
        self._problems.warning("ambiguous-photo", message, Place(photo), hint)

    def _warn_of_names(self, people: Sequence[Proposed], place: Place) -> None:
        new = [person for person in people if person.status == "new"]
        counts = Counter(person.name for person in people if person.status != "left-out")
        for name in dict.fromkeys(person.name for person in new if counts[person.name] > 1):
            message = f'{counts[name]} cards have the name "{name}"'
            self._problems.warning("same-name", message, place, "if they are one person, remove a card")
        if unnamed := [person.photo for person in new if person.photo and is_camera_name(person.name)]:
            message = f'no person\'s name for {plural(len(unnamed), "photo")}, so a card will say "{unnamed[0].stem}"'
            self._problems.warning("camera-name", message, Place(unnamed[0]), "type the names into the spreadsheet")
