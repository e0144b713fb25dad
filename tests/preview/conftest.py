from contextlib import ExitStack

import pytest

from deckgen.preview import live
from deckgen.preview.server import serving
from tests.preview.client import Client


@pytest.fixture(autouse=True)
def late_checks(request, monkeypatch):
    """Laying out the box and the rules after an edit costs several times the edit, and few tests look at them."""
    if "prompt_checks" not in request.fixturenames:
        monkeypatch.setattr(live, "_CHECK_DELAY_SECONDS", 5)


@pytest.fixture
def prompt_checks():
    """The outputs are checked as soon as they are for a user. A test that waits for their problems needs it."""


@pytest.fixture
def preview(tmp_path):
    """Starts a preview of this deck text, with these other files beside it."""
    with ExitStack() as running:

        def start(deck, files=None):
            for name, content in {"deck.yaml": deck, **(files or {})}.items():
                path = tmp_path / "lab" / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
            path = tmp_path / "lab" / "deck.yaml"
            return Client(running.enter_context(serving(path, 0, tmp_path / "output")), path)

        yield start


@pytest.fixture
def visit(preview, open_page):
    """Opens a preview of this deck text in the browser."""

    def opened(deck, files=None):
        client = preview(deck, files)
        return open_page(client.address), client.deck

    return opened


@pytest.fixture
def start_page(tmp_path, monkeypatch):
    """The address of a preview that was started with no deck, in an empty folder."""
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    with serving(None, 0) as address:
        yield address
