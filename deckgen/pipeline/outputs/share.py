"""Each different card as it will look in the hand, to send to the person on it."""

from collections import Counter
from functools import partial

from deckgen.drawing import Drawing
from deckgen.export.raster import cut_out, png_bytes
from deckgen.file_names import is_device_name
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.shop.parts import plain_name
from deckgen.units import INCH

_DPI = 300
_MOST_PIXELS = 3000  # along the longer side


def plan(job: Job) -> list[PlannedFile]:
    per_mm = min(_DPI / INCH, _MOST_PIXELS / max(job.deck.size))
    different = {face.front.key: face for face in reversed(job.faces)}
    files: dict[str, PlannedFile] = {}
    uses: Counter[str] = Counter()
    for card, front, _ in (face for face in job.faces if different[face.front.key] is face):
        name = stem = plain_name(job.context.plain(card.name) or card.identity)
        while name in files or is_device_name(name):
            uses[stem] += 1
            name = f"{stem}-{uses[stem] + 1}"
        about = "each card trimmed and rounded, to send to the person on it"
        files[name] = PlannedFile(f"share/{name}.png", about, partial(_png, front, per_mm))
    return list(files.values())


def _png(front: Drawing, per_mm: float) -> bytes:
    return png_bytes(cut_out(front, per_mm), per_mm * INCH)
