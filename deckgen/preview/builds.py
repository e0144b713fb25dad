"""The same files as `deckgen build`, on offer for as long as they match the deck."""

import tempfile
import threading
import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from deckgen.pipeline import manifest
from deckgen.pipeline.run import Request, run
from deckgen.pipeline.shop.cards import shop_name
from deckgen.preview.advice import Adviser
from deckgen.preview.live import LiveDeck
from deckgen.preview.snapshot import Stamp, Stamper
from deckgen.preview.view import Json, shown_problem
from deckgen.problems import BadInput, Place, Problem, shown_path
from deckgen.resources import absolute

_ORDER_NOTES = ("spare-slots", "cards-replaced", "nothing-changed", "colours-kept", "version-differs")


class _Built(NamedTuple):
    edition: int
    folder: Path
    stamps: dict[str, Stamp]  # by name inside the folder
    zips: dict[str, list[str]]


class Builder:
    def __init__(self, live: LiveDeck, output: Path | None = None) -> None:
        self._live, self._output = live, output
        self._building = threading.Lock()
        self._built: _Built | None = None

    def reprint(self, earlier: bytes, name: str) -> Json:
        """Builds only what has changed since the run whose manifest is `earlier`."""
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, manifest.NAME)).write_bytes(earlier)
            return self.build(path, name)

    def build(self, since: Path | None = None, shown_as: str = "") -> Json:
        def renamed(problem: Problem) -> Problem:
            if since is None or problem.place.file != since:
                return problem
            return replace(
                problem, message=problem.message.replace(shown_path(since), shown_as), place=Place(Path(shown_as))
            )

        with self._building:
            now = self._live.refresh()
            result, written, folder = run(
                Request(now.latest.path, output=self._output, changed_since=since), write=True
            )
            adviser = Adviser(result.deck)
            found = [one for one in result.problems if one.severity != "note" or one.code in _ORDER_NOTES]
            answer = {"ok": result.ok, "problems": [shown_problem(renamed(one), adviser) for one in found], "files": []}
            if not (result.ok and result.deck and written):
                return answer
            stem, names = result.deck.stem + "-reprint" * bool(since), [*(file.name for file in written), manifest.NAME]
            shop = result.deck.print.shop
            shop_zip = f"{stem}-for-{shop_name(shop).lower().replace(' ', '-')}.zip"
            zips = {f"{stem}.zip": names, shop_zip: [file.name for file in written if file.for_shop]}
            rows: dict[tuple[str, bool], Json] = {}
            for file in written:
                top = file.name.rpartition("/")[0] if file.name.endswith(".png") and "/" in file.name else file.name
                row = rows.setdefault(
                    (top, file.for_shop), {"name": top, "about": file.about, "for_shop": file.for_shop, "count": 0}
                )
                row["count"] += 1
            stamper, (order,) = Stamper(), [name for name in names if name.endswith("-order.txt")]
            self._built = _Built(
                now.edition, absolute(folder), {name: stamper.stamp(folder / name) for name in names}, zips
            )
            reprinted = manifest.read_manifest(folder / manifest.NAME).contents.cards if since else ()
            return answer | {
                "edition": now.edition,
                "folder": shown_path(folder),
                "shop": shop_name(shop),
                "takes_uploads": shop.delivers == "images",
                "reprinted": [card.name or card.identity for card in reprinted],
                "zip": f"{stem}.zip",
                "shop_zip": shop_zip,
                "order": (folder / order).read_text(encoding="utf-8"),
                "manifest": manifest.NAME,
                "files": [row for row in rows.values() if row["name"] != order],
            }

    def check(self) -> _Built:
        """Raises BadInput unless the last build's files are there still, and match the deck."""
        built, stamper = self._built, Stamper()
        is_touched = not built or any(
            stamper.stamp(built.folder / file) != stamp for file, stamp in built.stamps.items()
        )
        if built is None or is_touched or self._live.refresh().edition != built.edition:
            message = "the deck has changed since these files were made, or they have been moved"
            raise BadInput("stale-file", message, "make them again")
        return built

    def download(self, name: str) -> bytes | None:
        """None unless the last build made it. Raises BadInput rather than hand over a file that is out of date."""
        if self._built is None or name not in (*self._built.stamps, *self._built.zips):
            return None
        built = self.check()
        if name not in built.zips:
            return (built.folder / name).read_bytes()
        with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
            for file in built.zips[name]:
                archive.write(built.folder / file, file)
        return packed.getvalue()
