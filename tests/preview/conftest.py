import os
import shutil
from contextlib import ExitStack

import pytest

from deckgen.preview.server import serving
from tests.preview.client import Client

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # or it would emulate one
_PATIENCE_MS = 60_000  # only a failing test waits this long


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


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        stop = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        stop("the browser tests need `chromium` on PATH; on Debian: apt-get install chromium")

    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*_OFFLINE, *_NO_GPU])
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser):
    """Opens an address in the browser. A script error, or anything fetched from elsewhere, fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    context.set_default_timeout(_PATIENCE_MS)
    faults = []

    def opened(address):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.on("response", lambda answer: answer.status == 500 and faults.append(answer.url))
        page.goto(address)
        return page

    yield opened
    context.close()
    assert faults == []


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
