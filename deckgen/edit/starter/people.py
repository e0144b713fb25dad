"""Making cards of a proposal's people: their colours, and their photos' copies, framing and cut-outs."""

import os
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from deckgen.base import limits
from deckgen.base.files import Files, absolute, portable_name
from deckgen.base.problems import BadInput, Problems
from deckgen.edit.cards import path_from
from deckgen.edit.files import NewFiles, PhotoFolder
from deckgen.edit.starter.memory import TAG
from deckgen.edit.starter.proposal import Proposal
from deckgen.games import GAMES
from deckgen.model.deck import Deck
from deckgen.model.portrait import NO_PHOTO, PHOTO_CHECK
from deckgen.read.deck.defaults import group_named

Fields = dict[str, str]


def give_colours(people: Sequence[Fields], deck: Deck, kind: str, keeping: Sequence[Fields] = ()) -> None:
    """Gives each the colour that the game would assign, in a deck that also has the cards in `keeping`."""
    groups = deck.rules.groups
    # The game shares out the groups' colours, which would put an outsider in a group. Other outsiders' are better.
    outsiders = Counter(card.get("colour", "").lower() for card in keeping if groups and card.get("kind") == kind)
    free = [colour for colour in outsiders if colour and colour not in groups.values()]
    for person in people:
        if name := group_named(person.get("group") or person.get("role", ""), groups):
            person.setdefault("colour", groups[name])
        elif free:
            outsiders[person.setdefault("colour", min(free, key=outsiders.__getitem__))] += 1
    cards = [*keeping, *({**person, "kind": kind} for person in people)]
    for person, colour in zip(people, colours_of(deck, cards)[len(keeping) :], strict=True):
        if colour:
            person.setdefault("colour", colour)


def colours_of(deck: Deck, cards: Sequence[Fields]) -> list[str]:
    if deck.game is None:
        return [""] * len(cards)
    return [own.get("colour", "") for own in GAMES[deck.game].card_defaults(deck.rules, deck.words, deck.theme, cards)]


class PhotoToFrame(NamedTuple):
    photo: Path  # where it is now
    picture: Path  # what the deck calls it
    folder: Path  # of the file that names it
    focus: tuple[float, float] | None = None


@dataclass
class PeopleImport:
    """A proposal being applied: the photos and cut-outs to write, and what came of framing them."""

    proposal: Proposal
    problems: Problems = field(default_factory=Problems)  # besides the proposal's
    files: NewFiles = field(default_factory=dict)
    framed: int = 0
    cut_out: int = 0
    lacks_models: bool = False
    _copies: PhotoFolder = field(default_factory=PhotoFolder)

    def __post_init__(self) -> None:
        if self.proposal.open_questions:
            name = next(iter(self.proposal.open_questions))
            raise BadInput("ambiguous-column", f"it is not clear which question gives the {name}", "choose one first")

    def memory(self) -> bytes:
        """What the deck is to remember, once the copies are planned."""
        memory = self.proposal.memory
        copied = {memory.hash(path.name) for path, content in self.files.items() if isinstance(content, Path)}
        erased = {memory.hash(path.name) for path in self.proposal.erased}
        return replace(memory, copies=sorted({*memory.copies, *copied} - erased)).saved()

    def copy(self, photo: Path, name: str, home: Path, folder: Path) -> PhotoToFrame:
        """Plans a copy in the deck's folder `home`, unless it is there already. `folder` holds the card's file."""
        target, stem = photo, name if "@" in photo.stem[1:] else photo.stem  # no address may come in with it
        if not absolute(photo).is_relative_to(absolute(home)) or portable_name(stem + photo.suffix) != photo.name:
            stem, ending = (unicodedata.normalize("NFC", part.strip()) for part in (stem, photo.suffix))
            data = Files().read(photo, limits.PICTURE_BYTES)
            target = self._copies.place_for(data, home, portable_name(stem), portable_name(ending))
            if not os.path.isfile(target):
                self.files[target] = photo
        return PhotoToFrame(photo, Path(path_from(folder, target)), folder)

    def frame(self, photos: Sequence[PhotoToFrame]) -> list[Fields]:
        """The fields that frame each."""
        if not photos:
            return []
        self.proposal.sources.before_framing()

        from deckgen.edit.vision.models import installed
        from deckgen.edit.vision.portraits import find_portraits

        models = installed(self.problems)
        self.lacks_models = not all(models)
        found = find_portraits([(one.photo, one.focus) for one in photos], models, self.proposal.sources.progress)
        for photo, portrait in zip(photos, found, strict=True):
            self.problems.extend(portrait.problems)
            self.files |= portrait.files_for(photo.picture, photo.folder)
            self.framed += bool(portrait.photo_hash)
            self.cut_out += portrait.fields.get("cutout") == "yes"
        return [portrait.fields for portrait in found]

    def new_cards(self, home: Path, folder: Path, kind: str) -> list[Fields]:
        """The fields of each new person, with their picture and its framing."""
        people = [person for person in self.proposal.people if person.status == "new"]
        photos = {one.key: self.copy(one.photo, one.name, home, folder) for one in people if one.photo}
        framings = dict(zip(photos, self.frame(list(photos.values())), strict=True))
        cards = [dict(person.changes) for person in people]
        for person, card in zip(people, cards, strict=True):
            if photo := photos.get(person.key):
                card |= {"picture": photo.picture.as_posix(), **framings[person.key]}
            elif kind or photos:  # a plain list of cards needs no pictures
                card[PHOTO_CHECK] = NO_PHOTO
            card[TAG] = person.tag
        return cards
