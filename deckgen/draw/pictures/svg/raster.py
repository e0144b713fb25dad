"""SVG to pixels with resvg, in a process of its own: a filter can run for hours, or exhaust memory and abort."""

import marshal
import subprocess
import sys
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image

from deckgen import limits
from deckgen.problems import BadInput, shown_path
from deckgen.units import Size

# Given our own search path, and run isolated so that nothing is imported from the deck's folder.
_PROGRAM = """
import marshal, sys
sys.path[:], options = marshal.loads(sys.stdin.buffer.read())
import resvg_py
sys.stdout.buffer.write(resvg_py.svg_to_bytes(**options))
"""
_FAMILIES = ("font", "serif", "sans_serif", "monospace", "cursive", "fantasy")
_LARGE = 100_000
_HINT = "simplify it, or export it as a PNG"


def rasterise(source: str, size: Size, widths: Sequence[int], path: Path, fonts: Sequence[Path] = ()) -> Image.Image:
    """RGBA, at the first of `widths` that is drawn in time. With no system fonts, it is the same on every computer."""
    if any(abs(round(side) - side) > 0.002 * side for side in size):
        # resvg rounds a picture's own size to whole pixels before scaling it, which distorts a small one.
        width, height = (round(side * _LARGE / max(size)) or 1 for side in size)
        frame = f'width="{width}" height="{height}" viewBox="0 0 {size.width} {size.height}" preserveAspectRatio="none"'
        source = f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{source}</svg>'
    options = {"svg_string": source, "dpi": 96, "skip_system_fonts": True, "font_files": list(map(str, fonts))}
    options |= {f"{family}_family": "Noto Sans" for family in _FAMILIES}
    search = [str(folder) for folder in sys.path if folder and Path(folder) != Path.cwd()]
    command = [sys.executable, "-I", "-S", "-c", _PROGRAM]
    for width in widths:
        request = marshal.dumps([search, options | {"width": width}])
        try:
            done = subprocess.run(command, input=request, capture_output=True, timeout=limits.SVG_SECONDS, check=True)
        except subprocess.TimeoutExpired:
            continue
        except subprocess.CalledProcessError as error:
            cause = error.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
            raise BadInput("bad-picture", f"{shown_path(path)} cannot be drawn ({cause})", _HINT) from error
        return Image.open(BytesIO(done.stdout), formats=["PNG"])
    message = f"{shown_path(path)} takes over {limits.SVG_SECONDS} seconds to draw, even at a low resolution"
    raise BadInput("too-large", message, _HINT)
