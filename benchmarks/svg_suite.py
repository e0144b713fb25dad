"""Counts the SVGs that print differently from the resvg test suite's own pictures, with no warning.

python benchmarks/svg_suite.py FOLDER    # a checkout of github.com/linebender/resvg-test-suite
"""

import argparse
import csv
import json
import os
import tempfile
from collections import Counter
from pathlib import Path

import numpy
import pypdfium2
from PIL import Image

import deckgen

SIDE = 50  # mm, for the suite's 500 pixels
LAYOUT = f"parts:\n  art: {{picture: $picture, left: 5mm, top: 5mm, width: {SIDE}mm, height: {SIDE}mm}}\n"
BLOCK, LEVELS, SHARE = 5, 48, 0.005  # it differs if over this share of its blocks of pixels are this far out


def share_unlike(press: Path, expected: Path) -> float:
    wanted = Image.open(expected).convert("RGBA")
    wanted.thumbnail((500, 500))
    reference = Image.new("RGB", (500, 500), "white")
    reference.paste(wanted, ((500 - wanted.width) // 2, (500 - wanted.height) // 2), wanted)
    with pypdfium2.PdfDocument(press) as pdf:
        page, per_mm = pdf[0], 2 * 500 / SIDE
        image = page.render(scale=per_mm * 25.4 / 72).to_pil().convert("RGB")
        corner = round((5 + page.get_trimbox()[0] * 25.4 / 72) * per_mm)
    ours = image.crop((corner, corner, corner + 1000, corner + 1000)).reduce(2)
    one, other = (numpy.asarray(picture.reduce(BLOCK)).astype(int) for picture in (ours, reference))
    return (abs(one - other).max(axis=2) > LEVELS).mean()


def outcome(svg: Path, fonts: list[str], scratch: Path) -> tuple[str, str]:
    deck = {"title": "T", "back": "none", "layout": "art.yaml", "print": {"colour": "rgb"}}
    deck |= {"cards": [{"picture": str(svg)}], "fonts": fonts if b"<text" in svg.read_bytes() else []}
    (scratch / "t.yaml").write_text(json.dumps(deck), encoding="utf-8")
    try:
        problems = deckgen.build(scratch / "t.yaml", scratch / "out", only=["press"]).problems
    except deckgen.DeckError as error:
        return "refused", next(problem.message for problem in error.problems if problem.severity == "error")
    way = "pixels" if any(problem.code == "svg-rasterised" for problem in problems) else "vector"
    warnings = [problem.message for problem in problems if problem.severity == "warning"]
    share = share_unlike(scratch / "out/t-press.pdf", svg.with_suffix(".png"))
    verdict = "alike" if share <= SHARE else "unlike" if warnings else "SILENTLY UNLIKE"
    return f"{way}, {verdict}{', warned' * bool(warnings)}", f"{share:.3f} {' '.join(warnings)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--every", type=int, default=7, help="take one file in this many")
    parser.add_argument("--start", type=int, default=0)
    parser.add_argument("--match", nargs="*", default=[""], help="only names that hold one of these")
    options = parser.parse_args()
    suite, counts = options.suite.resolve(), Counter[str]()
    with (suite / "results.csv").open(encoding="utf-8") as table:
        # The suite marks with 0 the files for which SVG defines no right picture.
        names = sorted(row["title"] for row in csv.DictReader(table) if row["resvg"] != "0")
    fonts = [str(font) for font in sorted(suite.glob("fonts/*.ttf")) if "Color" not in font.name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DECKGEN_CACHE_DIR"] = f"{folder}/cache"
        Path(folder, "art.yaml").write_text(LAYOUT, encoding="utf-8")
        for name in names[options.start :: options.every]:
            if any(part in name for part in options.match):
                verdict, detail = outcome(suite / "tests" / name, fonts, Path(folder))
                counts[verdict] += 1
                print(f"{name}\t{verdict}\t{detail}", flush=True)
    for verdict, count in sorted(counts.items()):
        print(f"{count:5} {verdict}")


if __name__ == "__main__":
    main()
