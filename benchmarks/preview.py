"""How long from saving a file until Chromium has the new card: python benchmarks/preview.py

The deck is the lab's, with a twelve-megapixel photo on each of its 24 characters.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright
from workloads import PHOTO_COUNT, write_photo

DECKGEN = [sys.executable, "-m", "deckgen"]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Leaves a promise of the time at which the first character's next picture is ready to paint.
WATCH_CARD = """() => {
    const image = document.querySelectorAll(".tile img")[5];
    window.arrived = new Promise((done) => {
        image.addEventListener("load", () => image.decode().then(() => done(Date.now() / 1000)), {once: true});
    });
}"""


def make_deck(folder: Path) -> Path:
    (photos := folder / "people").mkdir()
    for number in range(PHOTO_COUNT):
        write_photo(photos / f"person-{chr(ord('a') + number)}.jpg", number, sideways=number % 4 == 0)
    subprocess.run([*DECKGEN, "new", folder / "lab", "--photos", photos], check=True, capture_output=True)
    return folder / "lab"


@contextmanager
def previewed(deck: Path, cache: Path) -> Iterator[Page]:
    command = [*DECKGEN, "preview", str(deck), "--port", "0", "--no-open"]
    environment = os.environ | {"DECKGEN_CACHE_DIR": str(cache)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as server:
        try:
            with sync_playwright() as playwright:
                chromium = shutil.which("chromium") or shutil.which("chromium-headless-shell")
                browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                page.goto(re.search(r"http://\S+", server.stdout.readline())[0], timeout=120_000)
                yield page
        finally:
            server.terminate()


def measure(page: Page, save: Callable[[int], None], saves: int, pause: float | None) -> list[float]:
    """With no `pause`, each save waits for the slower checks of the one before."""
    seconds = []
    for number in range(saves):
        if pause is None:
            expect(page.locator("#verdict")).to_have_text("Ready to print", timeout=120_000)
            page.wait_for_function("() => [...document.images].slice(0, 12).every((image) => image.complete)")
        time.sleep(pause or 0.2)
        page.evaluate(WATCH_CARD)
        start = time.time()
        save(number)
        seconds.append(page.evaluate("window.arrived") - start)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--saves", type=int, default=9, help="how many times to make each change")
    saves = parser.parse_args().saves
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        deck = make_deck(folder)
        characters, photo = deck / "characters.csv", deck / "photos" / "person-a.jpg"
        rows, pixels = characters.read_bytes(), photo.read_bytes()

        def change_row(old: str, new: str) -> Callable[[int], None]:
            return lambda number: characters.write_bytes(rows.replace(old.encode(), new.format(number).encode(), 1))

        changes = {
            "a name": (change_row("Person A", "Renamed {}"), None),
            "a name, while the last save is being checked": (change_row("Person A", "Hurried {}"), 0.5),
            "a crop": (change_row("person-a.jpg,", "person-a.jpg,50% 5{}%"), None),
            # Bytes after a JPEG's end make it a photo that the cache has never seen.
            "a photo": (lambda number: photo.write_bytes(pixels + bytes(number + 1)), None),
        }
        with previewed(deck, folder / "cache") as page:
            print("| Saving | Median | Slowest |\n|---|---|---|")
            for what, (save, pause) in changes.items():
                seconds = measure(page, save, saves, pause)
                print(f"| {what} | {statistics.median(seconds):.2f} s | {max(seconds):.2f} s |", flush=True)


if __name__ == "__main__":
    main()
