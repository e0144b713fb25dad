"""A public-domain portrait that matplotlib ships, moved about to make harder photos of it."""

import csv
import os
from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image, ImageEnhance

SAMPLE = Path(find_spec("matplotlib").origin).parent / "mpl-data/sample_data/grace_hopper.jpg"
FACE = (265, 230)  # its middle, in the 512 x 600 sample
WALL = (90, 160, 90)
MODELS = os.environ.get("DECKGEN_MODEL_DIR", "")  # read before the tests hide it

needs_models = pytest.mark.skipif(
    not (MODELS and list(Path(MODELS).glob("*.tflite"))), reason="set DECKGEN_MODEL_DIR to the portrait models' folder"
)


def photo(path, *people, size=(2000, 1500), light=1.0):
    """Each person is where their face is, their scale and their tilt."""
    image = Image.new("RGB", size, WALL)
    for x, y, scale, tilt in people:
        with Image.open(SAMPLE) as sample:
            layer = Image.new("RGBA", size)
            scaled = sample.resize((round(512 * scale), round(600 * scale)))
        layer.paste(scaled, (round(x - FACE[0] * scale), round(y - FACE[1] * scale)))
        if tilt:
            layer = layer.rotate(tilt, Image.Resampling.BICUBIC, center=(x, y))
        image.paste(layer, mask=layer)
    path.parent.mkdir(parents=True, exist_ok=True)
    if light != 1:
        image = ImageEnhance.Brightness(image).enhance(light)
    image.save(path, quality=92)
    return path


def headshot(path):
    return photo(path, (530, 560, 2, 0), size=(1024, 1300))


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["Name"]: row for row in csv.DictReader(file)}


def shares(text):
    return [float(share.rstrip("%")) / 100 for share in text.split()]


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
