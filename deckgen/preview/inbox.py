"""Photos and lists dropped on the page, held in a temporary folder until they go into a deck."""

import re
import shutil
import tempfile
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckgen.base.files import numbered, portable_name, sent_name
from deckgen.base.problems import UPLOADS, BadInput, DeckError, OptionError, listed
from deckgen.edit.starter.people import PeopleImport
from deckgen.edit.starter.proposal import Proposal, Sources
from deckgen.preview.view import Json, shown_problem

_LISTS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers", ".zip")


class Inbox:
    def __init__(self) -> None:
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._lock = threading.Lock()
        self.progress = ""

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def put(self, batch: str, name: str, data: bytes) -> None:
        """Keeps as much of the file's name as it can, since that names the person."""
        own = Path(portable_name(sent_name(name).strip(" .")) or "photo")
        stem, ending = own.stem[:60], own.suffix[:10]
        folder = self._batch(batch) / ("lists" if ending.lower() in _LISTS else "photos")
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / (one + ending) for one in numbered(stem, "{} ({})"))
        try:
            next(path for path in paths if not path.exists()).write_bytes(data)
        except OSError as error:
            hint = "rename it, or free some disk space"
            raise BadInput("cannot-write", f"cannot take {own}: {error.strerror}", hint) from error

    @contextmanager
    def taken(self, batch: str) -> Iterator[Proposal]:
        """The batch is gone afterwards. Whatever stops it from being used is raised as BadInput."""
        folder = self._batch(batch)
        lists = sorted(folder.glob("lists/*"))
        try:
            if len(lists) > 1:
                message = f"there are several lists: {listed(path.name for path in lists)}"
                raise BadInput("several-lists", message, "drop one list of people at a time")
            photos = folder / "photos" if (folder / "photos").is_dir() else None
            yield Proposal(
                Sources(photos, next(iter(lists), None), progress=lambda doing: setattr(self, "progress", doing))
            )
        except DeckError as error:
            first = next(problem for problem in error.problems if problem.severity == "error")
            is_folder = first.code == "no-photos"
            message = "none of those files is a photo" if is_folder else f"{first.place.file.name}: {first.message}"
            hint = "use JPEG, PNG, WebP or HEIC files, each named after its person" if is_folder else first.hint
            raise BadInput(first.code, message, hint) from error
        except OptionError as error:
            raise BadInput("no-people", "this game has no cards for people", "leave out the photos") from error
        finally:
            self.progress = ""
            shutil.rmtree(folder, ignore_errors=True)

    def outcome(self, imported: PeopleImport) -> Json:
        """What became of the photos and the list. Spare photos become a batch, so that they can still be added."""
        spare, proposal = str(uuid.uuid4()), imported.proposal
        photos = [doubt.photo for doubt in proposal.doubtful]
        photos += [person.photo for person in proposal.people if person.photo and person.reason == "not-listed"]
        for photo in photos:
            self.put(spare, photo.name, photo.read_bytes())
        return {
            "added": [person.name for person in proposal.people if person.status == "new"],
            "without_photo": [one.name for one in proposal.people if one.status != "left-out" and not one.photo],
            "spare_photos": [photo.name for photo in photos],
            "spare_batch": spare,
            "problems": [shown_problem(problem) for problem in (*proposal.problems, *imported.problems)],
        }

    def _batch(self, batch: str) -> Path:
        if not re.fullmatch(r"[0-9a-f-]{1,40}", batch):
            raise BadInput("bad-request", "these files were not sent as expected", "reload this page")
        with self._lock:
            self._folder = self._folder or tempfile.TemporaryDirectory(prefix=UPLOADS)
            return Path(self._folder.name, batch)
