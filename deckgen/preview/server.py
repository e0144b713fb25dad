"""Starting and stopping the preview."""

import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server

from deckgen.preview.builds import Builder
from deckgen.preview.guards import guard
from deckgen.preview.live import LiveDeck
from deckgen.preview.reading_routes import deck_routes, page_routes
from deckgen.preview.view import Json, refusal_json
from deckgen.preview.watching import watch
from deckgen.preview.writing_routes import build_routes, edit_routes
from deckgen.problems import BadInput, DeckError, OptionError, Place
from deckgen.resources import Files

DEFAULT_PORT = 8324
_LOOPBACK = "127.0.0.1"


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        pass


@contextmanager
def serving(deck: Path, port: int | None = None, output: Path | None = None) -> Iterator[str]:
    """Serves until the block ends, and gives the page's address. The deck may be broken, but it must exist."""
    deck = _deck_file(deck)
    with _listen(port) as listener, closing(LiveDeck(deck)) as live:
        port = int(listener.getsockname()[1])
        app = _make_app(live, port, output)
        server = make_server(_LOOPBACK, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno())
        stop = threading.Event()
        threads = [
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True),
            threading.Thread(target=watch, args=(live, stop), daemon=True),
        ]
        for thread in threads:
            thread.start()
        try:
            yield f"http://{_LOOPBACK}:{port}/"
        finally:
            stop.set()
            server.shutdown()
            for thread in threads:
                thread.join()


def _deck_file(path: Path) -> Path:
    path = path / "deck.yaml" if path.is_dir() else path
    if not path.is_file():
        try:
            Files().read(path, 0)
        except BadInput as error:  # which suggests the nearest name
            raise DeckError([error.at(Place(path))]) from None
    return path


def _listen(port: int | None) -> socket.socket:
    """Bound here, because Werkzeug would print and exit if the port were taken."""
    try:
        return socket.create_server((_LOOPBACK, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise OptionError(f"port {port} is in use or not allowed; leave --port out to have one found") from error


def _make_app(live: LiveDeck, port: int, output: Path | None) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    token, run = secrets.token_urlsafe(32), secrets.token_hex(4)
    guard(app, port, token)
    builder = Builder(live, output)
    for routes in (page_routes(token, run), deck_routes(live, run), edit_routes(live), build_routes(builder)):
        app.register_blueprint(routes)

    @app.errorhandler(BadInput)
    def refused(error: BadInput) -> tuple[Json, int]:
        return {"refusal": refusal_json(error)}, 409

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Json, int]:
        return {"refusal": {"code": "http", "message": error.description, "hint": ""}}, error.code or 500

    return app
