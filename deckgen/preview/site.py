"""The web applications of one run: a deck's, or a start page with each opened deck at an address of its own."""

import secrets
import threading
from contextlib import ExitStack, closing
from pathlib import Path

from flask import Blueprint, Flask
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from deckgen.preview.builds import Builder
from deckgen.preview.guards import guard
from deckgen.preview.inbox import Inbox
from deckgen.preview.live import LiveDeck
from deckgen.preview.routes.building import build_routes
from deckgen.preview.routes.editing import edit_routes
from deckgen.preview.routes.page import page_routes
from deckgen.preview.routes.photos import photo_routes
from deckgen.preview.routes.reading import deck_routes
from deckgen.preview.routes.starting import start_routes
from deckgen.preview.view import Json, refusal_json
from deckgen.preview.watching import watch
from deckgen.problems import BadInput


class Site:
    def __init__(self, port: int, output: Path | None) -> None:
        self.port, self._output = port, output
        self._token, self._run = secrets.token_urlsafe(32), secrets.token_hex(4)
        self._open, self._opening = ExitStack(), threading.Lock()
        self._inbox = self._open.enter_context(closing(Inbox()))

    def close(self) -> None:
        self._open.close()

    def deck_app(self, deck: Path) -> Flask:
        live, stop = self._open.enter_context(closing(LiveDeck(deck))), threading.Event()
        (watcher := threading.Thread(target=watch, args=(live, stop), daemon=True)).start()
        self._open.callback(watcher.join)
        self._open.callback(stop.set)
        routes = deck_routes(live, self._run), edit_routes(live, self._inbox), build_routes(Builder(live, self._output))
        return self._app("index.html", *routes)

    def start_app(self, folder: Path) -> DispatcherMiddleware:
        def open_deck(name: str, deck: Path) -> None:
            with self._opening:
                if f"/decks/{name}" not in site.mounts:
                    site.mounts[f"/decks/{name}"] = self.deck_app(deck)

        site = DispatcherMiddleware(self._app("start.html", start_routes(folder, self._inbox, open_deck)))
        return site

    def _app(self, html: str, *blueprints: Blueprint) -> Flask:
        app = Flask(__name__, static_folder=None)
        app.json.sort_keys = False  # type: ignore[attr-defined]
        guard(app, self.port, self._token)
        for routes in (page_routes(html, self._token, self._run), photo_routes(self._inbox), *blueprints):
            app.register_blueprint(routes)

        @app.errorhandler(BadInput)
        def refused(error: BadInput) -> tuple[Json, int]:
            return {"refusal": refusal_json(error)}, 409

        @app.errorhandler(HTTPException)
        def failed(error: HTTPException) -> tuple[Json, int]:
            return {"refusal": {"code": "http", "message": error.description, "hint": ""}}, error.code or 500

        return app
