"""What a drawing's owner should know about how it will print."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deckgen.draw.pictures.rasters import DRAWING_DPI
from deckgen.draw.pictures.sources import Source
from deckgen.problems import Severity, listed

_MOST_NAMED = 6
SHARP_DPI = 200


class Remark(NamedTuple):
    severity: Severity
    code: str
    message: str
    hint: str


def remarks_on(source: Source) -> Iterator[Remark]:
    name, svg, page = source.path.name, source.svg, source.page
    if svg and svg.items is None:
        message = f"{name} has text, pictures or effects, so it is drawn as a {DRAWING_DPI} dpi picture"
        hint = "its text is set in the deck's fonts or Noto Sans" if svg.text else ""
        yield Remark("note", "svg-rasterised", message, hint)
    if svg and svg.unsupported:
        message = f"{name} has {listed(svg.unsupported[:_MOST_NAMED])}, which deckgen cannot draw as a browser does"
        yield Remark(
            "warning", "svg-unsupported", message, "look at the proof; to keep it, export the picture as a PNG"
        )
    if svg and svg.missing_fonts:
        message = f"{name} uses {_fonts(svg.missing_fonts)}, which the deck lacks, so its text is set in Noto Sans"
        hint = "convert the text to paths, or list the font's .ttf or .otf file under `fonts`"
        yield Remark("warning", "missing-font", message, hint)
    if page and page.missing_fonts:
        message = f"{name} does not hold {_fonts(page.missing_fonts)}, so its text may be set in another"
        yield Remark("warning", "missing-font", message, "export it again with its fonts embedded")
    if page and page.pages > 1:
        message = f"{name} has {page.pages:,} pages, and only the first is printed"
        yield Remark("note", "pdf-pages", message, "to use another, export it as a file of its own")


def on_slow_effects(path: Path, dpi: float) -> Remark:
    message = f"{path.name} has effects that are slow to draw, so it is drawn at only {dpi:.0f} dpi"
    hint = "for a sharper print, export it as a PNG"
    return Remark("warning" if dpi < SHARP_DPI else "note", "svg-slow", message, hint)


def _fonts(names: tuple[str, ...]) -> str:
    quoted = [f'"{name}"' for name in names[:_MOST_NAMED]]
    return f"the font{'s' * (len(names) > 1)} {listed(quoted)}"
