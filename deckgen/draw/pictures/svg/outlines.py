"""Measuring an outline: its length, and how sharp its corners are."""

import math
from collections.abc import Iterator
from itertools import pairwise

from deckgen.drawing import Outline

Point = tuple[float, float]
_STEPS = 32  # along a curve


def length(outline: Outline) -> float:
    runs = (points for figure, _ in _figures(outline) for points in figure)
    return sum(math.dist(*step) for points in runs for step in pairwise(_along(points)))


def mitres(outline: Outline) -> Iterator[float]:
    """For each corner, how many stroke widths long its point would be."""
    for figure, is_closed in _figures(outline):
        runs = [distinct for points in figure if len(distinct := _without_repeats(points)) > 1]
        for before, after in pairwise([*runs, *runs[:is_closed]]):
            turn = _heading(*after[:2]) - _heading(*before[-2:])
            yield 1 / max(abs(math.cos(turn / 2)), 1e-9)


def _figures(outline: Outline) -> Iterator[tuple[list[list[Point]], bool]]:
    """Each figure as the points of its lines and curves, and whether it is closed."""
    figure: list[list[Point]] = []
    start = here = (0.0, 0.0)
    for kind, *at in outline:
        points = list(zip(at[::2], at[1::2], strict=True))
        if kind in "lc":
            figure.append([here, *points])
            here = points[-1]
        else:
            yield ([*figure, [here, start]], True) if kind == "h" else (figure, False)
            figure, here = [], points[0] if points else start
            start = here
    yield figure, False


def _along(points: list[Point]) -> Iterator[Point]:
    if len(points) == 2:
        yield from points
        return
    for t in (step / _STEPS for step in range(_STEPS + 1)):
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        x, y = (sum(weight * point[axis] for weight, point in zip(weights, points, strict=True)) for axis in (0, 1))
        yield x, y


def _without_repeats(points: list[Point]) -> list[Point]:
    return [points[0], *(point for before, point in pairwise(points) if math.dist(before, point) > 1e-6)]


def _heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])
