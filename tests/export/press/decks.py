"""Small decks, and the awkward art that users put in them."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tests.helpers import write

# The same places on every card, so that tests can say where to look.
_LAYOUT = """
    background: $colour
    parts:
      photo: {picture: $photo, left: 8mm, top: 8mm, width: 30mm, height: 30mm}
      under: {text: $under, left: 5mm, right: 5mm, top: 20mm, height: 12mm, size: 20pt, colour: $ink}
      art: {picture: $art, left: 20mm, top: 14mm, width: 24mm, height: 24mm, fit: contain}
      over: {text: $over, left: 5mm, right: 5mm, top: 30mm, height: 12mm, size: 20pt, colour: $ink}
      name: {text: $name, left: 5mm, right: 5mm, top: 60mm, height: 16mm, size: 20pt, colour: $ink}
"""
_VEIL = """
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
      <linearGradient id="sky"><stop offset="0" stop-color="#00f"/><stop offset="1" stop-color="#000"/></linearGradient>
      <rect y="70" width="100" height="30" fill="url(#sky)"/>
      <circle cx="50" cy="45" r="35" fill="#0c0" fill-opacity="0.5"/>
    </svg>
"""
AWKWARD_CARDS = [
    "{name: Glow, colour: teal, art: glow.png, under: Underneath, over: Above}",
    "{name: Night, colour: black, photo: night.jpg}",
    "{name: Both, colour: midnight, photo: night.jpg, art: glow.png, under: Underneath}",
    "{name: Veil, colour: white, art: veil.svg, under: Underneath}",
]


def deck(folder, cards, printing="", top=""):
    """Each card's back is its `rear` field, so that a page's text says which page it is."""
    write(folder / "card.yaml", _LAYOUT)
    write(folder / "rear.yaml", "parts:\n  rear: {text: $rear, left: 6mm, right: 6mm, top: 6mm, height: 20mm}")
    listed = "".join(f"\n  - {card}" for card in cards)
    back = "" if "back:" in top else "back: rear.yaml"
    if any(name in listed for name in ("glow.png", "night.jpg", "veil.svg")):
        _write_art(folder)
    text = f"title: Trial\nlayout: card.yaml\n{back}\n{top}\nprint: {{{printing}}}\ncards:{listed}\n"
    return write(folder / "trial.yaml", text)


def _write_art(folder):
    alpha = Image.new("L", (300, 300))
    ImageDraw.Draw(alpha).ellipse((70, 70, 230, 230), fill=128)
    glow = Image.new("RGB", alpha.size, (255, 0, 0))
    glow.putalpha(alpha.filter(ImageFilter.BoxBlur(12)))
    glow.save(folder / "glow.png")

    # Bright scratches on near-black make a JPEG ring just where the ink is heaviest.
    random = np.random.default_rng(1)
    night = Image.fromarray(random.integers(0, 14, (360, 360, 3), dtype=np.uint8))
    for _ in range(20):
        ends = int(random.integers(360)), 0, int(random.integers(360)), 360
        ImageDraw.Draw(night).line(ends, tuple(int(level) for level in random.integers(0, 256, 3)), 2)
    night.save(folder / "night.jpg", quality=95)
    write(folder / "veil.svg", _VEIL)
