"""Photos on their way into a deck: the copies and cut-outs to write, and what to tell the user."""

import os
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from deckgen import limits
from deckgen.edit.new_files import NewFiles
from deckgen.edit.photo_folder import PhotoFolder
from deckgen.file_names import portable_name
from deckgen.problems import Problems
from deckgen.resources import Files, absolute
from deckgen.starter.people import Fields, Person, Sources


class Unframed(NamedTuple):
    photo: Path  # where it is now
    picture: Path  # what the deck calls it
    folder: Path  # of the file that names it
    focus: tuple[float, float] | None = None


@dataclass
class Intake:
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

    def copy(self, photo: Path, home: Path, folder: Path) -> Unframed:
        """Into the deck's `home`, for a card that is written in `folder`. One that is there already stays put."""
        target = photo
        if not absolute(photo).is_relative_to(absolute(home)) or portable_name(photo.name) != photo.name:
            stem, ending = (unicodedata.normalize("NFC", part.strip()) for part in (photo.stem, photo.suffix))
            data = Files().read(photo, limits.PICTURE_BYTES)
            target = self._copies.place_for(data, home, portable_name(stem), portable_name(ending))
            if not os.path.isfile(target):
                self.files[target] = photo
        return Unframed(photo, Path(os.path.relpath(target, folder)), folder)

    def frame(self, photos: Sequence[Unframed]) -> list[Fields]:
        """The fields that frame each."""
        if not photos:
            return []
        self.sources.before_framing()

        from deckgen.vision.models import installed
        from deckgen.vision.portraits import Wanted, find_portraits

        models = installed(self.problems)
        self.lacks_models = not all(models)
        found = find_portraits([Wanted(one.photo, one.focus) for one in photos], models, self.sources.progress)
        for photo, portrait in zip(photos, found, strict=True):
            self.problems.extend(portrait.problems)
            self.files |= portrait.files_for(photo.picture, photo.folder)
            self.framed += portrait.has_face
            self.cut_out += portrait.fields.get("cutout") == "yes"
        return [portrait.fields for portrait in found]

    def take_photos(self, people: Sequence[Person], home: Path, folder: Path) -> None:
        """Gives each new person their picture and its framing."""
        photos = {id(person): self.copy(person.photo, home, folder) for person in people if person.photo}
        framings = dict(zip(photos, self.frame(list(photos.values())), strict=True))
        for person in people:
            if photo := photos.get(id(person)):
                person.fields |= {"picture": photo.picture.as_posix(), **framings[id(person)]}
            else:
                self.without_photo.append(person.name)
        self.people += people
