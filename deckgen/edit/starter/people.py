"""The people to put on cards: reading them from photos and a list, matching the two, and importing the photos."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from deckgen.base import limits
from deckgen.base.files import Files, absolute, folded_name, portable_name
from deckgen.base.problems import BadInput, DeckError, Place, Problems, plural
from deckgen.edit.files import NewFiles, PhotoFolder
from deckgen.edit.starter.answers import Answer, read_answers
from deckgen.edit.starter.photos import find_photos, is_camera_name, is_picture, name_words, person_name
from deckgen.games import GAMES
from deckgen.model.deck import Deck
from deckgen.model.portrait import NO_PHOTO, PHOTO_CHECK
from deckgen.read.deck.defaults import group_named

Fields = dict[str, str]
NameWords = tuple[str, ...]


@dataclass(frozen=True)
class Sources:
    """Where the people come from."""

    photos: Path | None = None
    listed: Path | None = None
    # Called before the first photo is framed, which is the time to get the models.
    before_framing: Callable[[], None] = field(default=lambda: None)
    progress: Callable[[str], None] = field(default=lambda doing: None)


@dataclass
class Person:
    fields: Fields
    photo: Path | None

    @property
    def name(self) -> str:
        return self.fields["name"]


def find_people(sources: Sources, problems: Problems) -> tuple[list[Person], list[Path]]:
    """The people, and the photos that match nobody. Raises DeckError."""
    photos = _photos_in(sources.photos, sources.listed, problems) if sources.photos else []
    if sources.listed is None:
        people = [Person({"name": person_name(photo.stem)}, photo) for photo in photos]
        _warn_of_names(people, sources.photos or Path(), problems)
        return people, []
    try:
        answers = read_answers(sources.listed, problems)
    except BadInput as error:
        raise DeckError([*problems, error.at(Place(sources.listed))]) from error
    people = []
    for answer, photo in zip(answers, _match_photos(answers, photos, problems), strict=True):
        # A list made by hand may give paths. An answer from a form must not reach out of the list's folder.
        named = sources.listed.parent / answer.upload.replace("\\", "/")
        if not photo and is_picture(named) and named.resolve().is_relative_to(sources.listed.parent.resolve()):
            photo = named
        people.append(Person(answer.fields, photo))
    _warn_of_names(people, sources.listed, problems)
    used = {person.photo for person in people}
    return people, [photo for photo in photos if photo not in used]


def give_colours(people: Sequence[Person], deck: Deck, kind: str, keeping: Sequence[Fields] = ()) -> None:
    """Gives each the colour that the game would assign, in a deck that also has the cards in `keeping`."""
    for person in people:
        if name := group_named(person.fields.get("group") or person.fields.get("role", ""), deck.rules.groups):
            person.fields.setdefault("colour", deck.rules.groups[name])
    cards = [*keeping, *({**person.fields, "kind": kind} for person in people)]
    for person, colour in zip(people, colours_of(deck, cards)[len(keeping) :], strict=True):
        if colour:
            person.fields.setdefault("colour", colour)


def colours_of(deck: Deck, cards: Sequence[Fields]) -> list[str]:
    if deck.game is None:
        return [""] * len(cards)
    return [own.get("colour", "") for own in GAMES[deck.game].card_defaults(deck.rules, deck.words, deck.theme, cards)]


def _photos_in(folder: Path, listed: Path | None, problems: Problems) -> list[Path]:
    try:
        photos = find_photos(folder, listed, problems)
    except OSError as error:
        problems.error("unreadable-file", f"cannot read this folder: {error.strerror}", Place(folder), "check its name")
        raise DeckError(problems) from error
    if not photos:
        hint = "put a JPEG, PNG, WebP, HEIC or SVG file in it for each person, named after them"
        problems.error("no-photos", "there are no photos in this folder", Place(folder), hint)
        raise DeckError(problems)
    return photos


def _warn_of_names(people: Sequence[Person], source: Path, problems: Problems) -> None:
    for name, count in Counter(person.name for person in people).items():
        if count > 1:
            photos = ", ".join(person.photo.name for person in people if person.name == name and person.photo)
            message = f'{count} cards have the name "{name}"' + (f": {photos}" if photos else "")
            problems.warning("same-name", message, Place(source), "in the spreadsheet, rename them or delete a row")
    if unnamed := [person.photo for person in people if person.photo and is_camera_name(person.name)]:
        message = f'no person\'s name for {plural(len(unnamed), "photo")}, so a card will say "{unnamed[0].stem}"'
        problems.warning("camera-name", message, Place(unnamed[0]), "type the names into the spreadsheet")


def _match_photos(answers: Sequence[Answer], photos: Sequence[Path], problems: Problems) -> list[Path | None]:
    """Each person's photo: the file that their answer names, or else the only one that matches their name."""
    by_name = {folded_name(photo.name): photo for photo in photos}
    matched = [_uploaded(answer.upload, by_name) for answer in answers]
    spellings = [_spellings(answer.fields["name"]) for answer in answers]
    candidates: dict[int, list[Path]] = {}
    for photo in (photo for photo in photos if photo not in matched):
        people = _people_named(name_words(person_name(photo.stem)), spellings)
        if len(people) > 1:
            names = " or ".join(answers[index].fields["name"] for index in people[:5])
            hint = "rename it with the person's whole name, or write its name in their row"
            problems.warning("ambiguous-photo", f"this could be {names}, so it is not used", Place(photo), hint)
        elif people and not matched[people[0]]:
            candidates.setdefault(people[0], []).append(photo)
    for index, own in candidates.items():
        matched[index] = _chosen(own, answers[index], spellings[index], problems)
    return matched


def _uploaded(cell: str, by_name: dict[str, Path]) -> Path | None:
    """Microsoft Forms gives an address that ends in the file's name."""
    pieces = [cell, *re.split(r"[/\\]", cell)[-1:], *(unquote(piece) for piece in re.split(r"[/?&=;]", cell))]
    return next((by_name[name] for piece in pieces if (name := folded_name(piece.strip())) in by_name), None)


def _spellings(name: str) -> set[NameWords]:
    """Müller is also typed Mueller."""
    spelled_out = folded_name(name).translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"}))
    return {name_words(name), name_words(spelled_out)}


def _is_exactly(words: NameWords, spellings: set[NameWords]) -> bool:
    return any(sorted(words) == sorted(name) or "".join(words) == "".join(name) for name in spellings)


def _people_named(words: NameWords, people: Sequence[set[NameWords]]) -> list[int]:
    """The people with exactly this name; failing that, those whose name contains it or is part of it."""
    if not words:
        return []
    exact = [index for index, names in enumerate(people) if _is_exactly(words, names)]
    return exact or [
        index
        for index, names in enumerate(people)
        if any(name and ({*words} <= {*name} or {*name} <= {*words}) for name in names)
    ]


def _chosen(photos: list[Path], answer: Answer, spellings: set[NameWords], problems: Problems) -> Path | None:
    name = answer.fields["name"]
    exact = [photo for photo in photos if _is_exactly(name_words(person_name(photo.stem)), spellings)]
    if len(photos) == 1 or len(exact) == 1:
        return (exact or photos)[0]
    listed = ", ".join(photo.name for photo in exact or photos)
    if not exact:
        hint = "rename the right one with their whole name"
        problems.warning("ambiguous-photo", f"any of {listed} could be {name}, so none is used", answer.place, hint)
        return None
    newest = max(reversed(exact), key=lambda photo: photo.stat().st_mtime // 60)  # copied together, they tie
    message = f"{name} has several photos ({listed}); the card has {newest.name}"
    problems.warning("same-name", message, answer.place, "for another, drop it on their card in `deckgen preview`")
    return newest


class PhotoToFrame(NamedTuple):
    photo: Path  # where it is now
    picture: Path  # what the deck calls it
    folder: Path  # of the file that names it
    focus: tuple[float, float] | None = None


@dataclass
class PeopleImport:
    """One import of people into a deck: the photos and cut-outs to write, and what to tell the user."""

    sources: Sources
    problems: Problems = field(default_factory=Problems)
    files: NewFiles = field(default_factory=dict)
    people: list[Person] = field(default_factory=list)  # those who get new cards
    without_photo: list[str] = field(default_factory=list)
    spare_photos: list[Path] = field(default_factory=list)  # those that match nobody in the list
    framed: int = 0
    cut_out: int = 0
    lacks_models: bool = False
    _copies: PhotoFolder = field(default_factory=PhotoFolder)

    def copy(self, photo: Path, home: Path, folder: Path) -> PhotoToFrame:
        """Plans a copy in the deck's folder `home`, unless it is there already. `folder` holds the card's file."""
        target = photo
        if not absolute(photo).is_relative_to(absolute(home)) or portable_name(photo.name) != photo.name:
            stem, ending = (unicodedata.normalize("NFC", part.strip()) for part in (photo.stem, photo.suffix))
            data = Files().read(photo, limits.PICTURE_BYTES)
            target = self._copies.place_for(data, home, portable_name(stem), portable_name(ending))
            if not os.path.isfile(target):
                self.files[target] = photo
        return PhotoToFrame(photo, Path(os.path.relpath(target, folder)), folder)

    def frame(self, photos: Sequence[PhotoToFrame]) -> list[Fields]:
        """The fields that frame each."""
        if not photos:
            return []
        self.sources.before_framing()

        from deckgen.edit.vision.models import installed
        from deckgen.edit.vision.portraits import find_portraits

        models = installed(self.problems)
        self.lacks_models = not all(models)
        found = find_portraits([(one.photo, one.focus) for one in photos], models, self.sources.progress)
        for photo, portrait in zip(photos, found, strict=True):
            self.problems.extend(portrait.problems)
            self.files |= portrait.files_for(photo.picture, photo.folder)
            self.framed += bool(portrait.photo_hash)
            self.cut_out += portrait.fields.get("cutout") == "yes"
        return [portrait.fields for portrait in found]

    def take_photos(self, people: Sequence[Person], home: Path, folder: Path, kind: str) -> None:
        """Gives each new person their picture and its framing."""
        photos = {id(person): self.copy(person.photo, home, folder) for person in people if person.photo}
        framings = dict(zip(photos, self.frame(list(photos.values())), strict=True))
        for person in people:
            if photo := photos.get(id(person)):
                person.fields |= {"picture": photo.picture.as_posix(), **framings[id(person)]}
            else:
                self.without_photo.append(person.name)
                if kind or photos:  # a plain list of cards needs no pictures
                    person.fields[PHOTO_CHECK] = NO_PHOTO
        self.people += people
