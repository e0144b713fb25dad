"""The ink that a PDF puts on paper, as Ghostscript sees it."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

_GHOSTSCRIPT = next(filter(None, map(shutil.which, ("gs", "gswin64c", "gswin32c"))), None)
needs_ghostscript = pytest.mark.skipif(
    _GHOSTSCRIPT is None, reason="Ghostscript (gs) is not installed, and it is what measures the ink"
)


def plates(path, dpi=100, pages=None):
    """For each page (counted from 1), an array of rows, columns and the four inks, in per cent."""
    with tempfile.TemporaryDirectory() as folder:
        # With no profile named, CMYK passes straight through. -dUseFastColor would too, but it ignores overprint.
        options = [
            *("-q", "-dBATCH", "-dNOPAUSE", "-dSAFER", "-sDEVICE=tiff32nc", f"-r{dpi}"),
            *([f"-sPageList={','.join(map(str, pages))}"] if pages else []),
        ]
        subprocess.run([_GHOSTSCRIPT, *options, f"-sOutputFile={Path(folder, '%05d.tif')}", path], check=True)
        found = []
        for page in sorted(Path(folder).iterdir()):
            with Image.open(page) as image:
                found.append(np.asarray(image, dtype=np.float32) * 100 / 255)
        return found


def separations(path, dpi):
    """The first page's plates by name, spot colours too: each an array of rows and columns, in per cent."""
    with tempfile.TemporaryDirectory() as folder:
        options = ("-q", "-dBATCH", "-dNOPAUSE", "-dSAFER", "-sDEVICE=tiffsep", f"-r{dpi}", "-dLastPage=1")
        subprocess.run([_GHOSTSCRIPT, *options, f"-sOutputFile={Path(folder, 'page.tif')}", path], check=True)
        found = {}
        for plate in Path(folder).glob("page(*).tif"):
            with Image.open(plate) as image:
                found[plate.stem[5:-1]] = 100 - np.asarray(image, dtype=np.float32) * 100 / 255
        return found


def most_ink(path, dpi=100, pages=None):
    return max(round(float(sum(page[..., ink] for ink in range(4)).max()), 2) for page in plates(path, dpi, pages))


def patch_of(page, left, top, right, bottom, dpi=100, bleed=3):
    """Part of a page, in millimetres from the top left of the trim."""
    x1, y1, x2, y2 = (round((side + bleed) * dpi / 25.4) for side in (left, top, right, bottom))
    return page[y1:y2, x1:x2]
