"""`deckgen.load`, `check`, `build` and `ordered`. Their arguments are spelled as the flags are."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from deckgen.base.files import Files
from deckgen.base.problems import DeckError, OptionError, Problems
from deckgen.model.deck import Deck
from deckgen.model.settings import Overrides
from deckgen.pipeline.result import Result, in_order
from deckgen.pipeline.run import Request, record_order, run
from deckgen.read.deck.reader import read_deck

__all__ = ["DeckError", "build", "check", "load", "ordered"]

FilePath = str | PathLike[str]


def load(path: FilePath, *, players: int | str | None = None, wrinkles: Sequence[str] | None = None) -> Deck:
    """Reads a deck, without checking its rules or drawing it. Raises DeckError if it has mistakes."""
    files, problems = Files(), Problems()
    deck = read_deck(Path(path), files, problems, _overrides(players, wrinkles))
    if deck is None or problems.fail():
        raise DeckError(in_order(problems, deck))
    return replace(deck, warnings=tuple(problems), sources=frozenset(files.used))


def check(
    deck: Deck | FilePath,
    *,
    players: int | str | None = None,
    wrinkles: Sequence[str] | None = None,
    strict: bool = False,
) -> Result:
    """Finds everything that `build` would complain of, and writes nothing."""
    overrides = _overrides(players, wrinkles)
    return run(Request(_source(deck, overrides), overrides, strict), write=False).result


def build(
    deck: Deck | FilePath,
    output: FilePath | None = None,
    *,
    only: Sequence[str] = (),
    players: int | str | None = None,
    wrinkles: Sequence[str] | None = None,
    strict: bool = False,
    paper: str | None = None,
    sides: str | None = None,
    shop: str | None = None,
    cards: Sequence[str] = (),
    changed_since: FilePath | None = None,
    guides: bool = False,
    sets: int | str | None = None,
    reprint: bool = False,
) -> Result:
    """Checks the deck and writes its files. Raises DeckError, having written nothing, if it has problems."""
    typed_sets = None if sets is None else str(sets)
    overrides = replace(_overrides(players, wrinkles), paper=paper, sides=sides, shop=shop, sets=typed_sets)
    request = Request(
        _source(deck, overrides),
        overrides,
        strict,
        None if output is None else Path(output),
        [name.strip() for names in _listed(only) for name in names.split(",")],
        _listed(cards),
        None if changed_since is None else Path(changed_since),
        guides,
        reprint,
    )
    return _unless_failed(run(request, write=True).result)


def ordered(deck: Deck | FilePath, output: FilePath | None = None) -> Result:
    """Keeps the record of the shop's files last built in `output`. Raises DeckError if there are none."""
    request = Request(_source(deck, Overrides()), output=None if output is None else Path(output))
    return _unless_failed(record_order(request))


def _unless_failed(result: Result) -> Result:
    if not result.ok:
        raise DeckError(result.problems)
    return result


def _listed(values: Sequence[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def _overrides(players: int | str | None, wrinkles: Sequence[str] | None) -> Overrides:
    typed_wrinkles = None if wrinkles is None else _listed(wrinkles) or ("none",)
    return Overrides(None if players is None else str(players), typed_wrinkles)


def _source(deck: Deck | FilePath, overrides: Overrides) -> Deck | Path:
    if not isinstance(deck, Deck):
        return Path(deck)
    if overrides != Overrides():
        raise OptionError("players, wrinkles, paper, sides, shop and sets change how a deck is read: pass its path")
    return deck
