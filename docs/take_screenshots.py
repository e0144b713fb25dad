"""Makes the manual's pictures of the games and the page: python docs/take_screenshots.py

The "photos" are our own drawn characters, under invented names.
"""

import contextlib
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Page, expect, sync_playwright

import deckgen
from deckgen.base.files import DECKS, TEMPLATES
from deckgen.preview.server import serving

IMAGES = Path(__file__).resolve().parent / "images"
GAMES = {
    "lab2024": "Danger Llamas",
    "spot-the-face": "Spot the Face",
    "trumps": "Trumps",
    "pairs": "Pairs",
    "playing-cards": "Playing cards",
    "happy-families": "Happy families",
    "llama": "L.L.A.M.A.",
}
NAMES = "Ana Ben Cleo Dev Eli Fay Gus Hana Ivo Jo Kit Lea Max Nia Oli Pia Quin Rui Sam Tess Uma Vic Wen Zoe"
TILE, COLUMNS = (560, 356), 3
PATIENCE_MS = 180_000


def start_deck(game: str) -> Path:
    """A new deck of that game, whose people are the characters."""
    command = ["new", game, "--from", game, "--title", GAMES[game]]
    subprocess.run([sys.executable, "-m", "deckgen", *command], check=True, capture_output=True)
    if game != "lab2024":
        columns = ["Dance moves", "Snacks a day", "Minutes late", "Bad jokes known", "Alarms to wake up"]
        columns = columns if game == "trumps" else []
        dice, rows = random.Random(1), [["Name", "Picture", *columns]]
        for name, art in zip(NAMES.split(), sorted(TEMPLATES.glob("art/characters/*.svg")), strict=True):
            rows.append([name, f"art/characters/{art.name}", *(str(dice.randint(1, 30)) for _ in columns)])
        Path(game, "people.csv").write_text("".join(",".join(row) + "\n" for row in rows), encoding="utf-8")
    return Path(game, "deck.yaml")


def games_picture(decks: dict[str, Path]) -> None:
    """Each deck's box and cards, over its caption."""
    (width, height), rows = TILE, -(-len(decks) // COLUMNS)
    sheet = Image.new("RGB", (width * COLUMNS, height * rows), "white")
    font = ImageFont.truetype(TEMPLATES.parent / "fonts/Baloo2-ExtraBold.ttf", 34)
    for index, (caption, deck) in enumerate(decks.items()):
        files = deckgen.build(deck, f"output/{index}", only=["mockup"]).files
        mockup = Image.open(next(path for path in files if path.suffix == ".png")).convert("RGBA")
        mockup.thumbnail((width - 12, height - 56), Image.Resampling.LANCZOS)
        row, column = divmod(index, COLUMNS)
        middle, top = column * width + width // 2, row * height
        sheet.paste(mockup, (middle - mockup.width // 2, top), mockup)
        ImageDraw.Draw(sheet).text((middle, top + mockup.height + 26), caption, "#2a1b33", font, "mm")
    sheet.save(IMAGES / "games.jpg", quality=80, optimize=True)


def screenshot(page: Page, name: str, height: int) -> None:
    page.set_viewport_size({"width": 1280, "height": height})
    in_view = "[...document.images].filter((one) => one.offsetParent && one.getBoundingClientRect().top < innerHeight)"
    page.wait_for_function(f"() => {in_view}.every((one) => one.complete && one.naturalWidth)")
    page.screenshot(path=name, animations="disabled")
    Image.open(name).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


def page_pictures(deck: Path) -> None:
    Path("empty").mkdir()
    with sync_playwright() as playwright, serving(deck, 0) as address, serving(None, 0, folder=Path("empty")) as start:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell"),
            args=["--disable-background-networking"],
        )
        page = browser.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.goto(address)
        expect(page.locator("#verdict")).to_have_text("Ready to print", timeout=PATIENCE_MS)
        screenshot(page, "preview.png", 880)
        page.goto(start)
        page.locator("#games img").first.wait_for()
        screenshot(page, "start.png", 770)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["DECKGEN_STATE_DIR"] = str(Path(folder, "state"))
        decks = {title: start_deck(game) for game, title in GAMES.items()}
        own = {"Your own cards": DECKS / "planets/deck.yaml", "Your own game": DECKS / "island/deck.yaml"}
        games_picture(decks | own)
        page_pictures(decks["Danger Llamas"])
