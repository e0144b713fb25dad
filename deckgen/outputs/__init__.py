"""The table of outputs.

Each has a function `plan_NAME(job)`, which draws what it needs, reports what is wrong to `job.problems`, and
returns the files it would write. `check` stops there; `build` goes on to render them.
"""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from deckgen.model.deck import Deck
from deckgen.outputs.job import Job, PlannedFile


class Output(NamedTuple):
    module: str  # imported on demand, so that a build waits only for the outputs that it makes
    by_default: Callable[[Deck], bool] = lambda deck: True
    in_reprints: bool = False
    needs: str = ""  # what a deck must have for it to exist at all
    shows: tuple[str, ...] = ("cards", "tokens")  # with none of these, there is nothing to make

    def suits(self, job: Job) -> bool:
        return bool(("cards" in self.shows and job.faces) or ("tokens" in self.shows and job.token_faces))


OUTPUTS = {
    "press": Output("shop.press", in_reprints=True),
    "sheets": Output("sheets", in_reprints=True, shows=("cards",)),
    "rulebook": Output("rulebook", lambda deck: bool(deck.game or deck.rulebook), needs="a `game` or a `rulebook`"),
    "tokens": Output("sheets", in_reprints=True, shows=("tokens",)),
    "box": Output("box"),
    "proof": Output("pictures", in_reprints=True),
    "images": Output("shop.images", lambda deck: deck.print.shop.delivers == "images", in_reprints=True),
    "tts": Output("pictures", lambda deck: False),
    "share": Output("pictures", lambda deck: False, in_reprints=True, shows=("cards",)),
    "mockup": Output("pictures", lambda deck: False, shows=("cards",)),
}


def plan_output(name: str, job: Job) -> list[PlannedFile]:
    module = import_module(f"{__name__}.{OUTPUTS[name].module}")
    planned: list[PlannedFile] = getattr(module, f"plan_{name}")(job)
    return planned
