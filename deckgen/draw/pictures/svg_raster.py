"""SVG to pixels with resvg, in a process of its own: a filter can run for hours, or exhaust memory and abort."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from deckgen import limits
from deckgen.draw.pictures.svg import Svg
from deckgen.problems import BadInput, shown_path
from deckgen.resources import FONTS

# Given our own search path, and run isolated so that nothing is imported from the deck's folder.
_PROGRAM = """
import json, sys
sys.path[:], options = json.load(sys.stdin.buffer)
import resvg_py
sys.stdout.buffer.write(bytes(resvg_py.svg_to_bytes(**options)))
"""
_FAMILIES = ("font", "serif", "sans_serif", "monospace", "cursive", "fantasy")


def rasterise(svg: Svg, width: int, path: Path, font_files: Sequence[Path]) -> bytes:
    """A PNG `width` pixels wide. The system's fonts are left out, so it is the same on every computer."""
    fonts = [str(font) for font in (*font_files, *sorted(FONTS.glob("*.ttf")))] if svg.text else []
    options = {"svg_string": svg.source, "width": width, "dpi": 96, "skip_system_fonts": True, "font_files": fonts}
    options |= {f"{family}_family": "Noto Sans" for family in _FAMILIES}
    search = [folder for folder in sys.path if folder and Path(folder) != Path.cwd()]
    request, hint = json.dumps([search, options]).encode(), "simplify it, or export it as a PNG"
    try:
        command = [sys.executable, "-I", "-c", _PROGRAM]
        return subprocess.run(
            command, input=request, capture_output=True, timeout=limits.SVG_SECONDS, check=True
        ).stdout
    except subprocess.TimeoutExpired as error:
        message = f"{shown_path(path)} takes over {limits.SVG_SECONDS} seconds to draw"
        raise BadInput("too-large", message, hint) from error
    except subprocess.CalledProcessError as error:
        cause = error.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
        raise BadInput("bad-picture", f"{shown_path(path)} cannot be drawn ({cause})", hint) from error
