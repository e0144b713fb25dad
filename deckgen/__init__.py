"""Print-and-play card decks, rulebooks and boxes from a YAML file.

The names in `__all__` are the public interface; docs/commands.md describes them.
"""

from typing import TYPE_CHECKING, Any

from deckgen.base.version import __version__

if TYPE_CHECKING:
    from deckgen.pipeline.api import DeckError, build, check, load, ordered

__all__ = ["DeckError", "__version__", "build", "check", "load", "ordered"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `deckgen --help` does not wait for the PDF libraries.
    if name not in __all__:
        raise AttributeError(f"module 'deckgen' has no attribute {name!r}")
    from deckgen.pipeline import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
