"""The people to put on cards, from a folder of photos, a list, or both."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deckgen.games import GAMES
from deckgen.model import Deck
from deckgen.problems import BadInput, DeckError, Place, Problems, plural
from deckgen.read.deck.defaults import written_fields
from deckgen.read.deck.groups import group_named
from deckgen.starter.answers import read_answers
from deckgen.starter.matching import match_photos
from deckgen.starter.names import is_camera_name, person_name
from deckgen.starter.photos import find_photos, is_picture

Fields = dict[str, str]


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


def gather(sources: Sources, problems: Problems) -> tuple[list[Person], list[Path]]:
    """The people, and the photos that are of none of them. Raises DeckError."""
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
    for answer, photo in zip(answers, match_photos(answers, photos, problems), strict=True):
        # A list made by hand may give paths. An answer from a form must not reach out of the list's folder.
        named = sources.listed.parent / answer.upload.replace("\\", "/")
        if not photo and is_picture(named) and named.resolve().is_relative_to(sources.listed.parent.resolve()):
            photo = named
        people.append(Person(answer.fields, photo))
    _warn_of_names(people, sources.listed, problems)
    used = {person.photo for person in people}
    return people, [photo for photo in photos if photo not in used]


def give_colours(people: Sequence[Person], deck: Deck, kind: str, keeping: Sequence[Fields] = ()) -> None:
    """Writes down the colours that the game would give them, beside the cards that the deck is `keeping`."""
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


def as_written(deck: Deck) -> list[Fields]:
    return [written_fields(card.written, card.count) for card in deck.cards]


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
