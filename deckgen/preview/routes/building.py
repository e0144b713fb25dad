"""Routes that build the same files as `deckgen build`, offer them while they match the deck, and record their order."""

import tempfile
import threading
import zipfile
from collections.abc import Iterable
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, abort, request, send_file
from werkzeug.utils import secure_filename

from deckgen.base.files import absolute
from deckgen.base.problems import UPLOADS, BadInput, shown_path
from deckgen.outputs.shop.cards import shop_name
from deckgen.pipeline import manifest
from deckgen.pipeline.orders import Record, builds_of, orders_of
from deckgen.pipeline.run import Request, record_order, run
from deckgen.preview.live import LiveDeck
from deckgen.preview.snapshot import Stamp, Stamper
from deckgen.preview.view import Json, shown_problem

_ORDER_NOTES = {
    *("spare-slots", "cards-replaced", "all-changed", "nothing-changed", "colours-kept", "version-differs"),
    "file-kept",
}


class _Built(NamedTuple):
    edition: int
    folder: Path
    stamps: dict[str, Stamp]  # by name inside the folder
    zips: dict[str, list[str]]


class _Builder:
    def __init__(self, live: LiveDeck, output: Path | None = None) -> None:
        self._live, self._output = live, output
        self._building = threading.Lock()
        self._built: _Built | None = None

    def records(self) -> Json:
        """What a reprint can start from, the likeliest first; and the last build, if it has not been ordered."""
        job = self._live.refresh().shown.job
        if job is None:
            return {"starts": [], "unordered": None}
        deck = job.deck
        ordered, built = orders_of(deck), builds_of(deck, Request(deck, output=self._output).folder(deck))
        sent = [order.manifest.shop_files for order in ordered]
        others = [one for one in built if one.manifest.shop_files not in sent]
        return {
            "starts": [_record_json(one) for one in (*ordered, *others) if not one.manifest.is_partial],
            "unordered": _record_json(built[0]) if others and others[0] is built[0] else None,
        }

    def record_order(self) -> Json:
        with self._building:
            result = record_order(Request(self._live.refresh().latest.path, output=self._output))
        return {"ok": result.ok, "problems": [shown_problem(one) for one in result.problems]}

    def reprint(self, start: str) -> Json:
        """Builds only what has changed since one of the `records`."""
        if start not in [one["path"] for one in self.records()["starts"]]:
            raise BadInput("no-order", "that record is no longer there", "choose another")
        return self.build(Path(start))

    def reprint_from_upload(self, earlier: bytes, name: str) -> Json:
        with tempfile.TemporaryDirectory(prefix=UPLOADS) as folder:
            path = Path(folder, secure_filename(name)[-100:] or manifest.NAME)
            path.write_bytes(earlier)
            return self.build(path)

    def build(self, since: Path | None = None) -> Json:
        with self._building:
            now = self._live.refresh()
            result, written, folder, record = run(
                Request(now.latest.path, output=self._output, changed_since=since), write=True
            )
            self._live.build_problems = result.problems
            found = [one for one in result.problems if one.severity != "note" or one.code in _ORDER_NOTES]
            answer = {"ok": result.ok, "problems": [shown_problem(one, result.deck) for one in found], "files": []}
            if not (result.ok and result.deck and written):
                return answer
            made, names = manifest.read_manifest(record), [*(file.name for file in written), record.name]
            stem = made.stem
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
            (order,) = [name for name in names if name.endswith("-order.txt")]
            self._built = _Built(now.edition, absolute(folder), _stamps(folder, names), zips)
            reprinted = made.contents.cards if since else ()
            return answer | {
                "edition": now.edition,
                "folder": shown_path(folder),
                "shop": shop_name(shop),
                "takes_uploads": shop.delivers == "images",
                "reprinted": [card.name or card.identity for card in reprinted],
                "zip": f"{stem}.zip",
                "shop_zip": shop_zip,
                "order": (folder / order).read_text(encoding="utf-8"),
                "files": [row for row in rows.values() if row["name"] != order],
            }

    def check(self) -> _Built:
        """Raises BadInput unless the last build's files are unchanged, and still match the deck."""
        built = self._built
        is_intact = built and _stamps(built.folder, built.stamps) == built.stamps
        if not (built and is_intact and self._live.refresh().edition == built.edition):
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
        packed = BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for file in built.zips[name]:
                archive.write(built.folder / file, file)
        return packed.getvalue()


def _stamps(folder: Path, names: Iterable[str]) -> dict[str, Stamp]:
    stamper = Stamper()
    return {name: stamper.stamp(folder / name) for name in names}


def _record_json(record: Record) -> Json:
    manifest = record.manifest
    when = str(record.date) if manifest.order else datetime.fromtimestamp(record.saved).isoformat(timespec="seconds")
    return {"path": str(record.path), "ordered": bool(manifest.order), "when": when, "summary": manifest.summary}


def build_routes(live: LiveDeck, output: Path | None) -> Blueprint:
    builder = _Builder(live, output)
    routes = Blueprint("builds", __name__)

    @routes.post("/build")
    def build() -> Json:
        return builder.build()

    @routes.post("/reprint")
    def reprint() -> Json:
        if "start" in request.args:
            return builder.reprint(request.args["start"])
        return builder.reprint_from_upload(request.get_data(), request.args.get("name", ""))

    @routes.get("/orders")
    def orders() -> Json:
        return builder.records()

    @routes.post("/orders")
    def record_order() -> Json:
        return builder.record_order()

    @routes.get("/downloads")
    def check() -> Json:
        return {"edition": builder.check().edition}

    @routes.get("/downloads/<path:name>")
    def download(name: str) -> Response:
        content = builder.download(name)
        if content is None:
            abort(404)
        return send_file(BytesIO(content), as_attachment=True, download_name=name.rpartition("/")[2])

    return routes
