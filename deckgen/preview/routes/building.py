"""Routes that build the same files as `deckgen build`, offer them while they match the deck, and record their order."""

import tempfile
import threading
import zipfile
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, abort, request, send_file
from werkzeug.utils import secure_filename

from deckgen.base.files import absolute
from deckgen.base.problems import UPLOADS, BadInput
from deckgen.model.order import Order
from deckgen.outputs.shop.cards import shop_name
from deckgen.pipeline import manifest
from deckgen.pipeline.orders import Record, builds_of, orders_of
from deckgen.pipeline.run import Request, record_order, run
from deckgen.preview.live import LiveDeck
from deckgen.preview.snapshot import Stamp, Stamper
from deckgen.preview.view import Json, shown_problem

_REPRINT_NOTES = ("cards-replaced", "all-changed", "colours-kept", "people-changed", "version-differs")
_UNREADY_NOTES = ("no-box-template", "no-booklet-template", "no-token-template", "no-box-markings")
_ORDER_NOTES = ("spare-slots", "file-kept", *_UNREADY_NOTES, *_REPRINT_NOTES)  # those that are shown with the files


class _Built(NamedTuple):
    edition: int
    folder: Path
    stamps: dict[str, Stamp]  # by name inside the folder
    zips: dict[str, list[str]]


class _Builder:
    """Its public methods answer the requests."""

    def __init__(self, live: LiveDeck, output: Path | None) -> None:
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
        return {"ok": result.ok, "problems": [shown_problem(one, result.deck) for one in result.problems]}

    def reprint(self) -> Json:
        """Builds only what has changed since one of the `records`, or since the manifest that is sent."""
        if (start := request.args.get("start")) is not None:
            if start not in [one["path"] for one in self.records()["starts"]]:
                raise BadInput("no-order", "that record is no longer there", "choose another")
            return self.build(Path(start))
        with tempfile.TemporaryDirectory(prefix=UPLOADS) as folder:
            path = Path(folder, secure_filename(request.args.get("name", ""))[-100:] or manifest.NAME)
            path.write_bytes(request.get_data())
            return self.build(path)

    def build(self, since: Path | None = None) -> Json:
        with self._building:
            now = self._live.refresh()
            wanted = Request(now.latest.path, output=self._output, changed_since=since)
            result, written, folder, record = run(wanted, write=True)
            self._live.build_problems = result.problems
            found = [one for one in result.problems if one.severity != "note" or one.code in _ORDER_NOTES]
            answer = {"ok": result.ok, "problems": [shown_problem(one, result.deck) for one in found], "files": []}
            if not (result.ok and result.deck and written):
                return answer
            stem, names = manifest.read_manifest(record).stem, [*(file.name for file in written), record.name]
            ((order_file, order),) = [(file.name, file.order) for file in written if file.order]
            proof = f"{stem}-proof.png"
            shop = result.deck.print.shop
            shop_zip = f"{stem}-for-{shop_name(shop).lower().replace(' ', '-')}.zip"
            sent = [file.name for file in written if file.for_shop]
            at_home = [name for name in order.at_home if name in names]
            zips = {f"{stem}.zip": names, shop_zip: [order_file, proof, *sent, *at_home]}
            rows: dict[tuple[str, bool], Json] = {}
            for file in written:
                top = file.name.rpartition("/")[0] if file.name.endswith(".png") and "/" in file.name else file.name
                row = {"name": top, "about": file.about, "for_shop": file.for_shop, "count": 0}
                rows.setdefault((top, file.for_shop), row)["count"] += 1
            self._built = _Built(now.edition, absolute(folder), _stamps(folder, names), zips)
            return answer | {
                "edition": now.edition,
                "folder": str(folder.absolute()),
                "shop": shop_name(shop),
                "zip": f"{stem}.zip",
                "shop_zip": shop_zip,
                "order": _order_json(order),
                "proof": proof,
                "files": [row for row in rows.values() if row["name"] not in (order_file, proof)],
            }

    def edition(self) -> Json:
        return {"edition": self._current().edition}

    def download(self, name: str) -> Response:
        if self._built is None or name not in (*self._built.stamps, *self._built.zips):
            abort(404)
        built, content = self._current(), BytesIO()
        if name in built.zips:
            with zipfile.ZipFile(content, "w") as archive:
                for file in built.zips[name]:
                    archive.write(built.folder / file, file)
        else:
            content.write((built.folder / name).read_bytes())
        content.seek(0)
        return send_file(content, as_attachment=True, download_name=name.rpartition("/")[2])

    def _current(self) -> _Built:
        """Raises BadInput unless the last build's files are unchanged, and still match the deck."""
        built = self._built
        is_intact = built and _stamps(built.folder, built.stamps) == built.stamps
        if not (built and is_intact and self._live.refresh().edition == built.edition):
            message = "the deck has changed since these files were made, or they have been moved"
            raise BadInput("stale-file", message, "make them again")
        return built


def _stamps(folder: Path, names: Iterable[str]) -> dict[str, Stamp]:
    stamper = Stamper()
    return {name: stamper.stamp(folder / name) for name in names}


def _order_json(order: Order) -> Json:
    return asdict(order) | {"text": order.text, "body": order.body}


def _record_json(record: Record) -> Json:
    manifest = record.manifest
    when = str(record.date) if manifest.order else datetime.fromtimestamp(record.saved).isoformat(timespec="seconds")
    return {"path": str(record.path), "ordered": bool(manifest.order), "when": when, "summary": manifest.summary}


def build_routes(live: LiveDeck, output: Path | None) -> Blueprint:
    builder = _Builder(live, output)
    routes = Blueprint("builds", __name__)
    routes.post("/build")(builder.build)
    routes.post("/reprint")(builder.reprint)
    routes.get("/orders")(builder.records)
    routes.post("/orders")(builder.record_order)
    routes.get("/downloads")(builder.edition)
    routes.get("/downloads/<path:name>")(builder.download)
    return routes
