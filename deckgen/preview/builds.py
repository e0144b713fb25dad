"""The Build button: the same files as `deckgen build`, on offer for as long as they match the deck."""

import threading
import zipfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from deckgen.edit.change import absolute
from deckgen.pipeline.run import Request, run
from deckgen.preview.files import Stamp, Stamper
from deckgen.preview.live import LiveDeck
from deckgen.preview.view import Json, shown_problem
from deckgen.problems import BadInput, shown_path


class _Built(NamedTuple):
    edition: int
    folder: Path
    stamps: dict[str, Stamp]  # by name inside the folder
    zip_name: str


class Builder:
    def __init__(self, live: LiveDeck, output: Path | None = None) -> None:
        self._live, self._output = live, output
        self._building = threading.Lock()
        self._built: _Built | None = None

    def build(self) -> Json:
        with self._building:
            now = self._live.refresh()
            result, written, folder = run(Request(now.latest.path, output=self._output), write=True)
            problems = [shown_problem(problem) for problem in result.problems if problem.severity != "note"]
            if not (result.ok and result.deck and written):
                return {"ok": False, "problems": problems}
            stamps = {file.name: Stamper().stamp(folder / file.name) for file in written}
            self._built = _Built(now.edition, absolute(folder), stamps, f"{result.deck.stem}.zip")
            return {
                "ok": True,
                "problems": problems,
                "edition": now.edition,
                "folder": shown_path(folder),
                "zip": self._built.zip_name,
                "files": [
                    {"name": file.name, "about": file.about, "for_shop": file.for_shop}
                    for file in written
                    if "/" not in file.name
                ],
            }

    def download(self, name: str) -> bytes | None:
        """None unless the last build made it. Raises BadInput rather than hand over a file that is out of date."""
        built = self._built
        if built is None or name not in (*built.stamps, built.zip_name):
            return None
        is_touched = any(Stamper().stamp(built.folder / file) != stamp for file, stamp in built.stamps.items())
        if is_touched or self._live.refresh().edition != built.edition:
            raise BadInput("stale-file", "the deck or its files have changed since they were built", "build again")
        if name != built.zip_name:
            return (built.folder / name).read_bytes()
        with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
            for file in built.stamps:
                archive.write(built.folder / file, file)
        return packed.getvalue()
