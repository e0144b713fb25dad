"""Who is who: tying the deck's cards, a list's answers and a folder's photos to the same people.

Everything is compared as the deck's memory hashes it, so that somebody who came earlier is found just as one who
comes now.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import unquote

from deckgen.base import limits
from deckgen.base.files import Files, folded_name
from deckgen.base.problems import BadInput, Problems
from deckgen.edit.fields import own_picture
from deckgen.edit.starter.answers import Answer
from deckgen.edit.starter.memory import TAG, Known, Memory, Spelling, remember
from deckgen.edit.starter.photos import person_name, personal_words, photo_error, split_sender, without_copy_mark
from deckgen.edit.starter.questions import is_before
from deckgen.model.deck import Card
from deckgen.read.words import name_words, plain, spellings

_SURE, _NAMED, _PARTLY, _DOUBTFUL = range(4)  # how well a photo is matched
_RESPONSE_ID = re.compile(r"^R_[A-Za-z0-9]{15}[_~]")  # Qualtrics puts it before an upload's name
_OWN_JOKE = 4  # characters; several people may give a shorter one, such as "None"


@dataclass(eq=False)
class Match:
    """One person, with all that the deck and the sources have of them."""

    key: str
    known: Known
    card: Card | None = None
    answer: Answer | None = None  # their latest in the list
    answered: Known = field(default_factory=Known)  # that answer, as it would be remembered
    row: int = 0  # of their first answer, which is their place among new cards
    is_adopted: bool = False  # they have a card, and the memory has yet to hear of it
    is_unsure: bool = False  # their card's photo may be a namesake's
    photos: dict[Path, int] = field(default_factory=dict)  # each with how well it is matched

    @property
    def has_answered(self) -> bool:
        return bool(self.answer or self.known.answers)

    @property
    def picture(self) -> Path | None:
        return own_picture(self.card) if self.card else None


class Matcher:
    """Takes the cards, then the answers, then the photos."""

    def __init__(self, memory: Memory, cards: Sequence[Card], problems: Problems) -> None:
        self.memory, self._problems = memory, problems
        self.people = [Match(f"known {number}", known) for number, known in enumerate(memory.people)]
        self.doubts: dict[Path, list[Match]] = {}
        self.marks = cache(self._marks)
        self._take_cards(cards)

    def _marks(self, photo: Path) -> tuple[str, str]:
        """The hash of its bytes, and of those with its name: one group photo may be saved for several people."""
        data = b""
        with suppress(BadInput):  # `check` reports it
            data = Files().read(photo, limits.PICTURE_BYTES)
        content = self.memory.hash(data or str(photo))
        return content, self.memory.hash(content, personal_words(photo.stem))

    def known_by_photo(self, photo: Path) -> Known:
        names = self.memory.spelled(spellings(personal_words(person_name(photo.stem))))
        return Known(names=names, uploads=[self._file(photo.name)])

    def _file(self, name: str) -> str:
        return self.memory.hash(folded_name(_RESPONSE_ID.sub("", name.strip())))

    def _take_cards(self, cards: Sequence[Card]) -> None:
        by_tag = {person.known.tag: person for person in self.people if person.known.tag}
        named = {card: self.memory.spelled(spellings(card.name)) for card in cards}
        # A row that was copied to start another person has the first one's tag.
        for is_strict in (True, False):
            for card in list(named):
                person = by_tag.get(card.get(TAG))
                if person and not person.card and (not is_strict or _same(named[card], person.known.names)):
                    person.card = card
                    remember(person.known.names, named.pop(card))
        adopted = []
        for card, names in named.items():
            picture = own_picture(card)
            known = self.known_by_photo(picture) if picture else Known()
            known.photos = list(self.marks(picture)) if picture else []
            known.fields = {"text": self.memory.hash(card.get("text"))} if len(card.get("text")) > _OWN_JOKE else {}
            known.aliases, known.names = known.names, names
            adopted.append(Match(f"card {card.identity}", known, card, is_adopted=True))
        # A workbook's rows have no tags, and a user may delete them.
        for test in (_same_names, _same_photo, _same_joke):
            for person, found in _pairs([one for one in self.people if not one.card], adopted, test):
                person.card = found.card
                remember(person.known.names, found.known.names)
                adopted.remove(found)
        self.people += adopted

    def take_answers(self, answers: Sequence[Answer]) -> None:
        arrivals = self._without_repeats(answers)

        def join(person: Match, arrival: Match) -> None:
            """What they said is remembered only once it is applied."""
            known, new = person.known, arrival.known
            person.key, person.row, person.answer, person.answered = arrival.key, arrival.row, arrival.answer, new
            remember(known.names, new.names)
            remember(known.aliases, new.aliases)
            known.address, known.uploads = new.address or known.address, new.uploads or known.uploads
            arrivals.remove(arrival)

        def waiting() -> list[Match]:
            """Those who came as photos, or were typed in."""
            return [person for person in self.people if not person.has_answered]

        earlier = [person for person in self.people if person.known.answers]
        for test in (_same_answer, _same_sender, _same_unless_addresses_differ, _same_response):
            for arrival in list(arrivals):
                if person := next((one for one in earlier if not one.answer and test(one.known, arrival.known)), None):
                    join(person, arrival)
        for test in (_same_names, _same_upload, _same_alias, _same_joke):
            for person, arrival in _pairs(waiting(), arrivals, test):
                join(person, arrival)
        for person in waiting():  # namesakes take the cards of their name in turn, so that none is left over
            if namesakes := [arrival for arrival in arrivals if _same_names(person.known, arrival.known)]:
                if len(namesakes) > 1 and person.picture and not person.is_adopted:
                    self.doubts[person.picture] = [person, *namesakes[1:]]
                    person.is_unsure, person.known.photos = True, []
                join(person, namesakes[0])
        for person, other in _pairs(waiting(), [*arrivals, *(set(self.people) - set(waiting()))], _part_of_name):
            if other in arrivals and not (person.card and person.card.get("text")):
                join(person, other)
        for arrival in arrivals:
            new = arrival.known
            arrival.answered = new
            arrival.known = Known(names=new.names, aliases=new.aliases, address=new.address, uploads=new.uploads)
        self.people += arrivals

    def _without_repeats(self, answers: Sequence[Answer]) -> list[Match]:
        kept: list[Match] = []
        for answer in answers:
            known = self._known_by_answer(answer)
            first = next((person for person in kept if _is_repeat(person.known, known)), None)
            if first is None or first.answer is None:
                kept.append(Match(f"row {answer.place.line}", known, answer=answer, row=answer.place.line or 0))
                continue
            (old, replaced), (new, latest) = (first.answer, first.known), (answer, known)
            if _outranks(old, new):
                (old, replaced), (new, latest) = (new, latest), (old, replaced)
            latest.answers[:0] = replaced.answers
            latest.address = latest.address or replaced.address
            remember(latest.names, replaced.names)
            remember(latest.aliases, replaced.aliases)
            first.answer, first.known = new, latest
            if not (old.reason or new.reason):
                name = new.fields["name"]
                message = f"{name} answered twice: the card is from row {new.place.line}, the later answer"
                if old.email and new.email and name_words(old.fields["name"]) == name_words(name):
                    self._problems.note("answered-twice", message, old.place)
                else:
                    hint = "if they are two people, give each an address of their own in the list"
                    self._problems.warning("answered-twice", message, old.place, hint)
        return kept

    def _known_by_answer(self, answer: Answer) -> Known:
        hashed, spelled, name = self.memory.hash, self.memory.spelled, answer.fields["name"]
        mailbox = " ".join(re.findall(r"[^\W\d_]+", answer.email.partition("@")[0].partition("+")[0]))
        # Microsoft Forms gives an address that ends in the file's name.
        pieces = [*re.split(r"[/\\]", answer.upload)[-1:], *map(unquote, re.split(r"[/?&=;]", answer.upload))]
        given = {field: hashed(text) for field, text in (answer.fields | {"picture": answer.upload}).items() if text}
        words = name_words(name)
        return Known(
            names=spelled(spellings(name)),
            aliases=spelled(spellings(answer.account) | spellings(mailbox)),
            address=answer.email and hashed(answer.email),
            short_name=hashed(words[0][:3], *words[1:]) if len(words) > 1 else "",
            answers=[hashed(answer.email, answer.reason or "", *sorted(given.values()))],
            time=answer.time,
            fields=given,
            uploads=sorted({self._file(piece) for piece in pieces if re.search(r"\.\w{3,4}$", piece.strip())}),
        )

    def take_photos(self, photos: Sequence[Path], listed: Path | None) -> list[Path]:
        """Returns those that match nobody."""
        owners = {photo: self._owners(photo) for photo in photos}
        # Saving a second image.jpg makes image (1).jpg, and nothing says which came first.
        for copy in (photo for photo in photos if owners[photo][0] != _SURE):
            name = self._file(without_copy_mark(copy.stem) + copy.suffix)
            for first in (one for one in photos if one != copy and self._file(one.name) == name):
                if senders := [person for person in self.people if person.answer and name in person.known.uploads]:
                    owners[copy] = _DOUBTFUL, senders
                    if not self._seen_for(first):
                        owners[first] = _DOUBTFUL, senders
        for photo, (rank, people) in owners.items():
            if people and (rank == _DOUBTFUL or (len(people) > 1 and not self._seen_for(photo))):
                self.doubts[photo] = people
            else:
                for person in people:
                    person.photos[photo] = rank
        if listed:
            self._take_paths(listed.parent)
        return [photo for photo in photos if not owners[photo][1]]

    def _seen_for(self, photo: Path) -> list[Match]:
        return [person for person in self.people if self.marks(photo)[1] in person.known.photos]

    def _owners(self, photo: Path) -> tuple[int, list[Match]]:
        """The people that it could be of, by the best evidence that there is."""

        def those(test: Callable[[Known], object], among: Iterable[Match] = self.people) -> list[Match]:
            return [person for person in among if test(person.known)]

        file = self._file(photo.name)
        answered = [person for person in self.people if person.has_answered]
        if sure := self._seen_for(photo) or those(lambda known: file in known.uploads, answered):
            return _SURE, sure
        own, sender = split_sender(photo.stem)
        whole = self._spelled(photo.stem) + self.memory.spelled(spellings(without_copy_mark(photo.stem)))
        senders = self._spelled(sender)
        if named := those(lambda known: _same(whole, known.names)):
            return _NAMED, named
        by_account = those(lambda known: _same(senders or whole, known.names + known.aliases), answered)
        if by_account and " " in personal_words(sender or photo.stem):  # ana@ is not the only Ana
            return _NAMED, by_account
        if named := those(lambda known: _same(senders, known.names)):
            return _NAMED, named
        # Among photos alone, "Ana" and "Ana Ruiz" are two people.
        content = self.marks(photo)[0]
        open_to = [
            one for one in self.people if one.has_answered or not one.known.photos or content in one.known.photos
        ]
        words = self.memory.spelled(spellings(personal_words(sender or photo.stem)))
        if partly := those(lambda known: _within(words, known.names), open_to) or by_account:
            return _PARTLY, partly
        if partly := those(lambda known: _within(known.names, words), open_to):
            # One word among several, as in "Tom at Sam's", says little.
            is_plain = len(name_words(without_copy_mark(sender or photo.stem))) < 3 or any(
                len(_words(name)) > 1 and _within([name], words) for name in partly[0].known.names
            )
            return _PARTLY if is_plain else _DOUBTFUL, partly
        if not sender:
            return _DOUBTFUL, those(lambda known: content in known.photos and not words)
        # "Tom Baker - Lab Manager" may have no sender at all.
        titled = those(lambda known: _same(self._spelled(own), known.names)) if " " in personal_words(own) else []
        lacking = [person for person in answered if not person.known.photos]
        return _DOUBTFUL, [*dict.fromkeys(those(lambda known: _overlap(words, known.names), lacking) + titled)]

    def _spelled(self, name: str) -> list[Spelling]:
        words = personal_words(name).split()
        initialled = {(words[0][0] + words[-1],)} if len(words) > 1 else set()  # as in kjones@
        return self.memory.spelled(spellings(" ".join(words)) | spellings(plain(name) if words else "") | initialled)

    def _take_paths(self, folder: Path) -> None:
        """A list made by hand may give paths. An answer from a form must not reach out of the list's folder."""
        doubted = {person for people in self.doubts.values() for person in people}
        paths = {
            person: folder / person.answer.upload.replace("\\", "/")
            for person in self.people
            if person.answer and person.answer.upload and not person.photos and person not in doubted
        }
        counts = Counter(paths.values())
        for person, path in paths.items():
            if os.path.isfile(path) and path.resolve().is_relative_to(folder.resolve()) and not photo_error(path):
                if counts[path] > 1 and not personal_words(path.stem):
                    self.doubts.setdefault(path, []).append(person)
                else:
                    person.photos[path] = _SURE


Test = Callable[[Known, Known], object]


def _pairs(some: Sequence[Match], others: Sequence[Match], test: Test) -> list[tuple[Match, Match]]:
    """Those who pass the test with each other, and with nobody else. A joke in common settles a tie."""
    pairs = [(one, other) for one in some for other in others if test(one.known, other.known)]
    best = [(one, other) for one, other in pairs if _same_joke(one.known, other.known)]
    taken = {person for pair in best for person in pair}
    pairs = best + [pair for pair in pairs if taken.isdisjoint(pair)]
    counts = Counter(person for pair in pairs for person in pair)
    return [(one, other) for one, other in pairs if counts[one] == counts[other] == 1]


def _is_repeat(one: Known, other: Known) -> bool:
    """Two rows of one list. With no addresses to go by, namesakes are told apart by their roles."""
    if one.address and other.address:
        return _same_sender(one, other)
    roles = {one.fields.get("role"), other.fields.get("role")} - {None}
    return _same_names(one, other) and len(roles) < 2


def _outranks(first: Answer, second: Answer) -> bool:
    """The later answer counts, which is the lower row unless the times say otherwise. A hidden one does not."""
    if (first.reason == "hidden") != (second.reason == "hidden"):
        return second.reason == "hidden"
    return is_before(second.time, first.time)


def _same_answer(one: Known, other: Known) -> bool:
    return not set(one.answers).isdisjoint(other.answers)


def _same_sender(one: Known, other: Known) -> bool:
    """One address may answer for several people, so the names must be alike too. A refusal may give none."""
    if not one.address or one.address != other.address:
        return False
    if not (one.names and other.names) or _part_of_name(one, other):
        return True
    return _overlap(one.names, other.names) and (one.short_name == other.short_name or _same_joke(one, other))


def _same_unless_addresses_differ(one: Known, other: Known) -> bool:
    return not (one.address and other.address) and _same_names(one, other)


def _same_response(one: Known, other: Known) -> bool:
    """An answer whose name was changed where it stands."""
    signs = [bool(one.address), any(one.time) and one.time == other.time, _same_joke(one, other)]
    return one.address == other.address and sum(signs) > 1


def _same_names(one: Known, other: Known) -> bool:
    return _same(one.names, other.names)


def _same_alias(one: Known, other: Known) -> bool:
    return _same(one.names + one.aliases, other.names + other.aliases)


def _part_of_name(one: Known, other: Known) -> bool:
    return _within(one.names, other.names) or _within(other.names, one.names)


def _same_joke(one: Known, other: Known) -> bool:
    return "text" in one.fields and one.fields["text"] == other.fields.get("text")


def _same_upload(one: Known, other: Known) -> bool:
    return not set(one.uploads).isdisjoint(other.uploads)


def _same_photo(one: Known, other: Known) -> bool:
    return bool(other.photos) and other.photos[-1] in one.photos


@lru_cache(maxsize=16384)
def _words(name: Spelling) -> frozenset[str]:
    return frozenset(name.split())


def _same(some: Sequence[Spelling], others: Sequence[Spelling]) -> bool:
    return any(name in others for name in some)


def _within(parts: Sequence[Spelling], wholes: Sequence[Spelling]) -> bool:
    return any(_words(part) <= _words(whole) for part in parts for whole in wholes)


def _overlap(some: Sequence[Spelling], others: Sequence[Spelling]) -> bool:
    return any(_words(one) & _words(other) for one in some for other in others)
