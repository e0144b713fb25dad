"""Choosing all of a book's page breaks together, since the best for one page may spoil the next."""

from collections.abc import Sequence

from deckgen.rulebook.layout.strips import NEVER, Strip

_EMPTY_PAGE_COST = 30_000
_COUNTS_KEPT = 3

Pages = list[list[Strip]]


def ways_to_break(strips: Sequence[Strip], room: float, fill_last: bool = False) -> dict[int, tuple[float, Pages]]:
    """The best breaks, and their cost, for each of the few smallest numbers of pages."""
    # For a break above each strip: by the number of pages so far, the least cost and the break before.
    best: list[dict[int, tuple[float, int]]] = [{} for _ in range(len(strips) + 1)]
    best[0][0] = 0, 0
    for start, first in enumerate(strips):
        reached = sorted(best[start].items())[:_COUNTS_KEPT]
        used = (first.header.height if first.header else 0) - first.gap
        give = -first.stretch
        for end in range(start + 1, len(strips) + 1) if reached else ():
            last = strips[end - 1]
            used, give = used + last.gap + last.height, give + last.stretch
            if used > room + 1e-6 and end > start + 1:
                break
            forced = end == len(strips) or strips[end].starts_page
            slack = max(room - used - give / 2, 0) / room
            cost = _EMPTY_PAGE_COST * slack**2 * (0.1 if forced and not fill_last else 1)
            if not forced:
                cost += NEVER if last.keeps_next else strips[end].break_cost
            known = best[end]
            for count, (before, _) in reached:
                if count + 1 not in known or before + cost < known[count + 1][0]:
                    known[count + 1] = before + cost, start
            if forced:
                break
    return {count: (cost, _pages(strips, best, count)) for count, (cost, _) in sorted(best[-1].items())[:_COUNTS_KEPT]}


def is_tidy(cost: float) -> bool:
    """Whether breaks of this cost strand no heading and cut nothing that belongs together."""
    return cost < NEVER / 2


def _pages(strips: Sequence[Strip], best: list[dict[int, tuple[float, int]]], count: int) -> Pages:
    pages: Pages = []
    end = len(strips)
    for number in range(count, 0, -1):
        start = best[end][number][1]
        header = strips[start].header
        pages.append([*([header] if header else []), *strips[start:end]])
        end = start
    return pages[::-1]
