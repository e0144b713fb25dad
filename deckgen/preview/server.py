"""Starting and stopping the preview."""

import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from werkzeug.serving import WSGIRequestHandler, make_server

from deckgen.preview.site import Site
from deckgen.problems import BadInput, DeckError, OptionError, Place
from deckgen.resources import Files

DEFAULT_PORT = 8324
_LOOPBACK = "127.0.0.1"


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        pass


@contextmanager
def serving(
    deck: Path | None, port: int | None = None, output: Path | None = None, folder: Path = Path()
) -> Iterator[str]:
    """Serves until the block ends, and gives the page's address. The deck may be broken, but it must exist.

    With no deck, the page starts one in `folder` or opens one from there.
    """
    deck = deck and _deck_file(deck)
    with _listen(port) as listener, closing(Site(int(listener.getsockname()[1]), output)) as site:
        app = site.deck_app(deck) if deck else site.start_app(folder)
        server = make_server(
            _LOOPBACK, site.port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )
        (thread := threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True)).start()
        try:
            yield f"http://{_LOOPBACK}:{site.port}/"
        finally:
            server.shutdown()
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
