"""What the page can fetch. Everything is looked up by a key of ours."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

from flask import Blueprint, Response, abort, request

from deckgen.draw.pictures.sources import Source
from deckgen.preview import images
from deckgen.preview.live import LiveDeck
from deckgen.preview.snapshot import Document, Snapshot
from deckgen.preview.view import DOCUMENTS, Json, state_json
from deckgen.problems import Problems

Made = TypeVar("Made")

_WAIT_SECONDS = 25


def deck_routes(live: LiveDeck, run: str) -> Blueprint:
    routes = Blueprint("deck", __name__)

    def from_shown(make: Callable[[Snapshot], Made]) -> Made:
        """A newer reading cancels the photos that the last was still preparing, and prepares them itself."""
        while True:
            shown = live.now.shown
            try:
                made = make(shown)
                if not shown.retired.is_set() or made:
                    return made
            except CancelledError:
                pass
            if shown is live.now.shown:
                abort(503)

    def documents_of(output: str) -> list[Document]:
        if output not in DOCUMENTS or output not in live.now.shown.outputs:
            abort(404)
        return from_shown(lambda shown: shown.documents(output))

    @routes.get("/state")
    def state() -> Json:
        after = request.args.get("after", 0, int) if request.args.get("run", run) == run else 0
        now = live.wait(after, _WAIT_SECONDS)
        return {"run": run} | ({"version": after} if now.version == after else state_json(live, now))

    @routes.get("/faces/<key>")
    def face(key: str) -> Response:
        def render(shown: Snapshot) -> bytes:
            if shown.job is None or key not in shown.drawings:
                abort(404)
            return images.face_png(shown.drawings[key], shown.job.deck.print.shop.bleed, _width())

        return _lasting(from_shown(render))

    def photo_at(index: int, key: str) -> Source:
        job = live.now.shown.job
        source = images.photo_of(job, job.deck.cards[index]) if job and index < len(job.deck.cards) else None
        if not (source and source.key == key):
            abort(404)
        return source

    @routes.get("/photos/<int:index>/<key>")
    def photo(index: int, key: str) -> Response:
        return _lasting(*images.whole_photo(photo_at(index, key)))

    @routes.get("/photos/<int:index>/<key>/faces")
    def faces(index: int, key: str) -> list[Json]:
        from deckgen.vision.models import installed
        from deckgen.vision.portraits import faces_in

        return [box._asdict() for box in faces_in(photo_at(index, key).path, installed(Problems()))]

    @routes.get("/documents/<output>")
    def documents(output: str) -> list[Json]:
        made = documents_of(output)
        return [{"name": one.name, "about": one.about, "key": one.key, "pages": one.pages} for one in made]

    @routes.get("/documents/<output>/<key>/<int:index>")
    def document_page(output: str, key: str, index: int) -> Response:
        document = next((one for one in documents_of(output) if one.key == key), None)
        if document is None or index >= len(document.pages):
            abort(404)
        return _lasting(images.page_png(document, index, _width()))

    return routes


def _width() -> int:
    return request.args.get("width", 480, int)


def _lasting(image: bytes, media_type: str = "image/png") -> Response:
    """Its address holds a hash of its content, so the browser need never ask twice."""
    return Response(image, mimetype=media_type, headers={"Cache-Control": "private, max-age=86400, immutable"})
