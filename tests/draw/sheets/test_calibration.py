"""The test sheet, on a simulated printer whose second side lands in the wrong place."""

import re
from typing import NamedTuple

import numpy as np
import pdfplumber
import pikepdf
import pytest

from tests.helpers import MM, build, page_texts, run, write


class Printer(NamedTuple):
    """It feeds paper upright, so its driver turns a landscape page one way or the other. Its drift never turns."""

    flip: str
    drift: tuple[float, float]
    turns_clockwise: bool

    def lands(self, page, x, y, is_back):
        """Where a point of a page ends up: millimetres from the middle of the sheet, seen through the front."""
        x, y = (x - page.width / 2) / MM, (y - page.height / 2) / MM
        if page.width > page.height:
            x, y = (-y, x) if self.turns_clockwise else (y, -x)
        if not is_back:
            return np.array([x, y])
        return np.array([-x, y] if self.flip == "long-edge" else [x, -y]) + self.drift


def middle(mark):
    return (mark["x0"] + mark["x1"]) / 2, (mark["top"] + mark["bottom"]) / 2


def dot_shows_in_ring(path, printer):
    with pdfplumber.open(path) as pdf:
        dot, ring = (printer.lands(page, *middle(page.curves[0]), back) for back, page in enumerate(pdf.pages))
    return np.linalg.norm(dot - ring) < 7


def read_sheet(path, printer):
    """The lines for the deck file, filled in as the sheet says."""
    with pdfplumber.open(path) as pdf:
        front, back = pdf.pages
        numbers = [word for word in back.extract_words() if re.fullmatch(r"-?\d(\.5)?", word["text"])]
        through = [printer.lands(front, *middle(line), False) for line in front.lines if _is_tick(line)]
        readings = {"ACROSS": [], "DOWN": []}
        for line in filter(_is_tick, back.lines):
            start, end = (printer.lands(back, x, y, True) for x, y in line["pts"])
            along = (end - start) / np.linalg.norm(end - start)
            near = [point - start for point in through if abs((point - start) @ along) < 9]
            gap = min(abs(point @ [along[1], -along[0]]) for point in near)
            label = min(numbers, key=lambda word: np.hypot(*np.subtract(middle(word), line["pts"][1])))
            readings["ACROSS" if line["height"] > line["width"] else "DOWN"].append((gap, label["text"]))
        text = back.extract_text()
    keys = ("paper: \\w+", "flip: [\\w-]+", "orientation: \\w+", "back_offset: \\[.*?\\]")
    lines = "".join(f"\n  {re.search(key, text)[0]}" for key in keys)
    for name, found in readings.items():
        lines = lines.replace(name, min(found)[1])
    return f"print:{lines}\n"


def _is_tick(line):
    return 6 < (line["width"] + line["height"]) / MM < 9


def worst_miss(path, printer):
    """How far, in millimetres, any cut mark on the back is from being behind one on the front."""
    with pdfplumber.open(path) as pdf:
        front, back = (
            np.array(
                [
                    printer.lands(page, *middle(line), is_back)
                    for line in page.lines
                    if abs((line["width"] + line["height"]) / MM - 3) < 0.01
                ]
            )
            for is_back, page in enumerate(pdf.pages[:2])
        )
    assert len(front) == len(back) > 4
    return max(np.abs(front - point).max(axis=1).min() for point in back)


def deck_file(tmp_path, more):
    write(tmp_path / "flat.yaml", "background: red\nparts: {}")
    cards = "title: Quiz\nlayout: flat.yaml\nback: flat.yaml\ncards: [{name: A, count: 5}]\n"
    return write(tmp_path / "quiz.yaml", cards + more)


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
@pytest.mark.parametrize(
    ("paper", "drift", "turns_clockwise"),
    [("a4", (1.5, -0.5), True), ("a4", (-3.9, 2.6), True), ("letter", (2, 0.9), True), ("letter", (-1, 3.5), False)],
)
def test_the_reading_puts_backs_behind_their_fronts(tmp_path, paper, flip, drift, turns_clockwise):
    printer = Printer(flip, drift, turns_clockwise)
    deck = deck_file(tmp_path, f"print: {{paper: {paper}, flip: {flip}}}")
    assert worst_miss(build(deck, "sheets") / "quiz-sheets.pdf", printer) > 1

    sheet = tmp_path / "test.pdf"
    assert run("calibrate", "--paper", paper, "--flip", flip, "-o", sheet).exit_code == 0
    assert dot_shows_in_ring(sheet, printer)
    deck = deck_file(tmp_path, read_sheet(sheet, printer))
    assert worst_miss(build(deck, "sheets") / "quiz-sheets.pdf", printer) < 0.11


def test_a_deck_gives_its_own_settings_but_not_its_old_offset(tmp_path):
    printer = Printer("short-edge", (1, -2), False)
    deck = deck_file(tmp_path, "size: tarot\nprint: {paper: a4, flip: short-edge, back_offset: [3mm, 3mm]}")
    with pdfplumber.open(build(deck, "sheets") / "quiz-sheets.pdf") as pdf:
        cards_paper = pdf.pages[0].bbox
    assert run("calibrate", deck, "-o", tmp_path).exit_code == 0
    with pdfplumber.open(tmp_path / "calibration.pdf") as pdf:
        assert [page.bbox for page in pdf.pages] == [cards_paper] * 2
    deck = deck_file(tmp_path, "size: tarot\n" + read_sheet(tmp_path / "calibration.pdf", printer))
    assert worst_miss(build(deck, "sheets") / "quiz-sheets.pdf", printer) < 0.01


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_the_dot_misses_the_ring_when_the_printer_flips_on_the_other_edge(tmp_path, orientation):
    run("calibrate", "--orientation", orientation, "-o", tmp_path)
    assert f"orientation: {orientation}" in page_texts(tmp_path / "calibration.pdf")[1]
    assert not dot_shows_in_ring(tmp_path / "calibration.pdf", Printer("short-edge", (0, 0), True))


def test_by_default_it_goes_in_output_and_asks_for_two_sides_at_full_size(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "calibration.pdf" in run("calibrate").stdout
    with pikepdf.open(tmp_path / "output" / "calibration.pdf") as pdf:
        assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipLongEdge"
        assert pdf.Root.ViewerPreferences.PrintScaling == "/None"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--paper", "a44"], 2, "a4"),
        (["--paper", "90mmx110mm"], 2, "too small"),
        (["missing.yaml"], 1, "cannot find"),
        (["-o", "taken/test.pdf"], 1, "cannot write"),
    ],
)
def test_mistakes_are_explained(tmp_path, monkeypatch, arguments, status, words):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "taken", "a file")
    result = run("calibrate", *arguments)
    assert result.exit_code == status and words in result.stderr
    assert not (tmp_path / "output").exists()
