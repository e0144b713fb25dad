"""The least that a ReportLab program can do for a benchmark deck: python yardstick.py DECK.csv OUT.pdf

Two-sided A4 sheets with no checks, fitting, shaping, colour management or cut marks. It is only for timing.
"""

import csv
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.modules["_rl_accel"] = None  # the yardstick is ReportLab without its optional accelerator

from PIL import Image, ImageOps  # noqa: E402
from reportlab import rl_config  # noqa: E402
from reportlab.graphics import renderPDF  # noqa: E402
from reportlab.lib.utils import simpleSplit  # noqa: E402
from reportlab.pdfbase.pdfmetrics import registerFont  # noqa: E402
from reportlab.pdfbase.ttfonts import TTFont  # noqa: E402
from reportlab.pdfgen.canvas import Canvas  # noqa: E402
from svglib.svglib import svg2rlg  # noqa: E402

CELL = (197, 269)
PHOTO_PIXELS = (657, 568)


def define_picture(canvas: Canvas, path: Path, scratch: Path) -> None:
    canvas.beginForm(path.stem)
    if path.suffix == ".svg":
        renderPDF.draw(svg2rlg(path), canvas, 22, 80)
    else:
        with Image.open(path) as photo:
            photo.draft("RGB", (max(PHOTO_PIXELS),) * 2)
            ImageOps.fit(ImageOps.exif_transpose(photo), PHOTO_PIXELS).save(scratch / path.name, quality=92)
        canvas.drawImage(str(scratch / path.name), 20, 85, 157, 136)
    canvas.endForm()


def draw_side(canvas: Canvas, cards: list[dict[str, str]], backs: bool) -> None:
    for index, card in enumerate(cards):
        row, column = divmod(index, 4)
        canvas.saveState()
        canvas.translate(27 + CELL[0] * (3 - column if backs else column), 298 - CELL[1] * row)
        canvas.setFillColor("#222244" if backs else card["colour"])
        canvas.rect(0, 0, *CELL, stroke=0, fill=1)
        canvas.doForm("back" if backs else Path(card["picture"]).stem)
        if not backs:
            canvas.setFillColor("white")
            canvas.setFont("Vera", 13)
            canvas.drawCentredString(CELL[0] / 2, 235, card["name"])
            canvas.setFont("Vera", 8)
            for drop, words in enumerate([card["role"], *simpleSplit(card["text"], "Vera", 8, 146)]):
                canvas.drawString(25, 68 - 10 * drop, words)
        canvas.restoreState()
    canvas.showPage()


def main(table: Path, target: str) -> None:
    rl_config.useA85 = 0
    registerFont(TTFont("Vera", "Vera.ttf"))
    with table.open(newline="", encoding="utf-8") as file:
        cards = [row for row in csv.DictReader(file) for _ in range(int(row["count"]))]
    canvas = Canvas(target, pagesize=(842, 595))
    with TemporaryDirectory() as scratch:
        for picture in {"back.svg", *(card["picture"] for card in cards)}:
            define_picture(canvas, table.parent / picture, Path(scratch))
    for start in range(0, len(cards), 8):
        draw_side(canvas, cards[start : start + 8], backs=False)
        draw_side(canvas, cards[start : start + 8], backs=True)
    canvas.save()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
