"""The one browser that every test shares."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.preview.browser import TRACK_PAUSES

_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")  # the first has no windows to build
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # or it would emulate one
_PATIENCE_MS = 60_000  # only a failing test waits this long


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if chromium is None:
        stop = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        stop("the browser tests need Chromium on PATH; on Debian: apt-get install chromium-headless-shell")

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
    context.add_init_script(TRACK_PAUSES)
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
