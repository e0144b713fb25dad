"""The preview's web server: starting and stopping it, its own files, and keeping other web pages out."""

import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from flask import Blueprint, Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import WSGIRequestHandler, make_server

from deckgen.base.files import FONTS, TEMPLATES, Files
from deckgen.base.limits import UPLOAD_BYTES
from deckgen.base.problems import BadInput, DeckError, OptionError, Place
from deckgen.edit.history import deck_id, state_folder
from deckgen.games import STARTERS
from deckgen.preview.inbox import Inbox
from deckgen.preview.live import LiveDeck, watch
from deckgen.preview.routes.building import build_routes
from deckgen.preview.routes.editing import edit_routes
from deckgen.preview.routes.people import inbox_routes, people_routes
from deckgen.preview.routes.reading import deck_routes
from deckgen.preview.routes.starting import start_routes
from deckgen.preview.view import Json, refusal_json

DEFAULT_PORT = 8324
_LOOPBACK = "127.0.0.1"
_STATIC = Path(__file__).parent / "static"
_FONTS = (FONTS / "Baloo2-ExtraBold.ttf", FONTS / "NotoSans-Regular.ttf", FONTS / "NotoSans-Bold.ttf")
# Windows takes media types from its registry, where scripts are often listed as plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf", ".svg": "image/svg+xml"}
_TOKEN_HEADER = "X-Deckgen-Token"
_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        pass


@contextmanager
def serving(
    deck: Path | None, port: int | None = None, output: Path | None = None, folder: Path = Path()
) -> Iterator[str]:
    """Serves until the block ends, and gives the page's address. The deck may be broken, but it must exist.

    The start page makes decks in `folder`, and opens those there. Given a deck, it is at /start/.
    """
    deck = _deck_file(deck) if deck else None
    with _listen(port) as listener, closing(_Site(int(listener.getsockname()[1]), output)) as site:
        app = site.start_app(folder, deck)
        if deck:
            app = DispatcherMiddleware(site.deck_app(deck), {"/start": app})
        server = make_server(
            _LOOPBACK, site.port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )
        thread = threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True)
        thread.start()
        try:
            yield f"http://{_LOOPBACK}:{site.port}/"
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def serving_once(port: int | None = None) -> Iterator[tuple[str, bool]]:
    """The start page's address, and whether this process serves it. It does unless another has got there first."""
    folder = state_folder()
    with ExitStack() as running:
        with FileLock(folder / "starting.lock"):  # so that no address is read before it is written
            try:
                running.enter_context(FileLock(folder / "running.lock", blocking=False))
                is_ours = True
            except Timeout:
                is_ours = False
            if is_ours:
                (folder / "address").write_text(running.enter_context(serving(None, port)), encoding="utf-8")
            address = (folder / "address").read_text(encoding="utf-8")
        yield address, is_ours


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


class _Site:
    """The web applications of one run: a deck's, or a start page with each opened deck at its own address."""

    def __init__(self, port: int, output: Path | None) -> None:
        self.port, self._output = port, output
        self._token = secrets.token_urlsafe(32)
        self._open, self._opening = ExitStack(), threading.Lock()
        self._decks: dict[str, Flask] = {}
        self._inbox = self._open.enter_context(closing(Inbox()))

    def close(self) -> None:
        self._open.close()

    def deck_app(self, deck: Path) -> Flask:
        """One for each deck, since two would take each other's saves for another program's."""
        with self._opening:
            if (name := deck_id(deck)) not in self._decks:
                self._decks[name] = self._opened(deck)
            return self._decks[name]

    def _opened(self, deck: Path) -> Flask:
        live, stop = self._open.enter_context(closing(LiveDeck(deck))), threading.Event()
        watcher = threading.Thread(target=watch, args=(live, stop), daemon=True)
        watcher.start()
        self._open.callback(watcher.join)
        self._open.callback(stop.set)
        routes = deck_routes(live, self._token), edit_routes(live), build_routes(live, self._output)
        return self._app("index.html", *routes, people_routes(live, self._inbox))

    def start_app(self, folder: Path, shown: Path | None) -> DispatcherMiddleware:
        def open_deck(name: str, deck: Path) -> None:
            site.mounts[f"/decks/{name}"] = self.deck_app(deck)

        site = DispatcherMiddleware(self._app("start.html", start_routes(folder, self._inbox, open_deck, shown)))
        return site

    def _app(self, html: str, *blueprints: Blueprint) -> Flask:
        app = Flask(__name__, static_folder=None)
        app.json.sort_keys = False  # type: ignore[attr-defined]
        _guard(app, self.port, self._token)
        for routes in (_page_routes(html, self._token), inbox_routes(self._inbox), *blueprints):
            app.register_blueprint(routes)

        @app.errorhandler(BadInput)
        def refused(error: BadInput) -> tuple[Json, int]:
            return {"refusal": refusal_json(error)}, 409

        @app.errorhandler(HTTPException)
        def failed(error: HTTPException) -> tuple[Json, int]:
            return {"refusal": {"code": "http", "message": error.description, "hint": ""}}, error.code or 500

        return app


def _page_routes(html: str, token: str) -> Blueprint:
    routes = Blueprint("page", __name__)
    assets = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*") if path.suffix in _MEDIA_TYPES}
    assets |= {path.name: path for path in _FONTS}
    assets |= {f"starters/{name}.svg": TEMPLATES / starter.picture for name, starter in STARTERS.items()}

    @routes.get("/")
    def page() -> str:
        return (_STATIC / html).read_text(encoding="utf-8").replace("$token", token)

    @routes.get("/static/<path:name>")
    def asset(name: str) -> Response:
        if name not in assets:
            abort(404)
        return Response(assets[name].read_bytes(), mimetype=_MEDIA_TYPES[assets[name].suffix])

    return routes


def _guard(app: Flask, port: int, token: str) -> None:
    """Refuses requests from other pages, since any site that the user visits can send them to this port."""
    # Any other host name means DNS rebinding.
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
    app.config["MAX_CONTENT_LENGTH"] = UPLOAD_BYTES

    @app.before_request
    def check() -> None:
        headers = request.headers
        if (host := headers.get("Host", "").lower()) not in hosts:
            abort(403, "the preview answers only to 127.0.0.1 and localhost")
        is_foreign = headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
        is_followed_link = request.path.endswith("/") and headers.get("Sec-Fetch-Dest") == "document"
        if headers.get("Origin", f"http://{host}") != f"http://{host}" or (is_foreign and not is_followed_link):
            abort(403, "the preview answers only its own page")
        is_writing = request.method not in ("GET", "HEAD")
        if is_writing and not secrets.compare_digest(headers.get(_TOKEN_HEADER, "").encode(), token.encode()):
            abort(403, "this page is from an earlier run of the preview: reload it")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_SECURITY_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
