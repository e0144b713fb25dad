"""Routes that the page reads: the state, and pictures of cards and pages, rendered from the PDFs that print them."""

import math
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

from flask import Blueprint, Response, abort, request

from deckgen.base import limits
from deckgen.base.files import Files
from deckgen.base.problems import Problems
from deckgen.base.version import __version__
from deckgen.draw.pictures import recipes
from deckgen.draw.pictures.sources import Source
from deckgen.edit.fields import shown_text
from deckgen.edit.history import deck_id
from deckgen.export.pdf.writer import Press, write_pdf
from deckgen.export.raster import page_png, png_bytes
from deckgen.model.drawing import Box, Drawing
from deckgen.outputs.job import Job
from deckgen.preview.live import LiveDeck
from deckgen.preview.room import PRINTED_SETTINGS, room_in_setting, room_on_card
from deckgen.preview.snapshot import Document, Snapshot
from deckgen.preview.view import DOCUMENTS, Json, photo_of, state_json

Made = TypeVar("Made")

_WAIT_SECONDS = 25
_MOST_PIXELS = 16_000_000
_PHOTO_SIDE = 720


def deck_routes(live: LiveDeck, token: str) -> Blueprint:
    routes = Blueprint("deck", __name__)

    def from_shown(make: Callable[[Snapshot], Made]) -> Made:
        """Retries on the newer snapshot when a reload cancels the photos that this one was preparing."""
        while True:
            shown = live.now.shown
            try:
                made = make(shown)
                if not shown.closed.is_set() or made:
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
        after = request.args.get("after", 0, int)
        now = live.wait(after, _WAIT_SECONDS)
        # With these, a page that was left open goes on in a new run, if it is of the same deck and release.
        run = {"token": token, "deck_id": deck_id(now.latest.path), "release": __version__}
        return run | ({"version": after} if now.version == after else state_json(live, now))

    @routes.get("/room")
    def room() -> Json:
        """About how many characters a text box can hold. With no card's key, it is that of a setting."""
        now, name, key = live.now, request.args.get("name", ""), request.args.get("key", type=int)
        index = None if key is None else now.position_of(key)

        def most(job: Job) -> int | None:
            if index is not None:
                card = job.deck.as_written.pieces[index]
                typed, left = shown_text(job.deck, card, name), room_on_card(job, card, name)
            elif name in PRINTED_SETTINGS:
                typed, left = getattr(job.deck, name), room_in_setting(job, name)
            else:
                return None
            return None if left is None else len(typed) + left

        return {"most": now.shown.measured(most)}

    @routes.get("/faces/<key>")
    def face(key: str) -> Response:
        def render(shown: Snapshot) -> bytes:
            if shown.job is None or key not in shown.drawings:
                abort(404)
            return _face_png(shown.drawings[key], shown.job.deck.print.shop.bleed)

        return _cached_response(from_shown(render))

    def photo_at(index: int, key: str) -> Source:
        job = live.now.shown.job
        cards = job.deck.as_written.pieces if job else ()
        source = photo_of(job, cards[index]) if job and index < len(cards) else None
        if not (source and source.key == key):
            abort(404)
        return source

    @routes.get("/photos/<int:index>/<key>")
    def photo(index: int, key: str) -> Response:
        return _cached_response(*_photo_thumbnail(photo_at(index, key)))

    @routes.get("/photos/<int:index>/<key>/faces")
    def faces(index: int, key: str) -> list[Json]:
        from deckgen.edit.vision.models import installed
        from deckgen.edit.vision.portraits import faces_in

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
        width, height, _ = document.pages[index]
        return _cached_response(_png(document.pdf, index, height / width))

    return routes


def _cached_response(image: bytes, media_type: str = "image/png") -> Response:
    """Its address holds a hash of its content, so the browser need never ask twice."""
    return Response(image, mimetype=media_type, headers={"Cache-Control": "private, max-age=86400, immutable"})


def _face_png(face: Drawing, bleed: float) -> bytes:
    """With its bleed, as on the print shop's page."""
    pdf = write_pdf([face], "", press=Press(bleed))
    return _png(pdf, 0, (face.size.height + 2 * bleed) / (face.size.width + 2 * bleed))


def _photo_thumbnail(source: Source) -> tuple[bytes, str]:
    """Upright, small and without its metadata; and its media type."""
    scale = min(_PHOTO_SIDE / max(source.size), 1)
    width, height = (math.ceil(side * scale) for side in source.size)
    recipe = recipes.Recipe(Box(0, 0, *source.size), width, height)
    pixels = recipes.prepare(Files().read(source.path, limits.PICTURE_BYTES), source.path, recipe)
    if pixels.is_jpeg and not pixels.alpha:
        return pixels.colour, "image/jpeg"
    return png_bytes(pixels.image()), "image/png"


def _png(pdf: bytes, index: int, height_ratio: float) -> bytes:
    """As wide as the request asks, within limits."""
    width = max(min(request.args.get("width", 480, int), int(math.sqrt(_MOST_PIXELS / height_ratio))), 16)
    return page_png(pdf, index, width, max(round(width * height_ratio), 1))
