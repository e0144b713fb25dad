"""The table of outputs.

Each is a module here whose `plan(job)` draws what it needs, reports what is wrong to `job.problems`, and returns
the files it would write. `check` stops there; `build` goes on to render them.
"""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from deckgen.model import Deck
from deckgen.pipeline.job import Job, PlannedFile


class Output(NamedTuple):
    by_default: Callable[[Deck], bool] = lambda deck: True
    in_reprints: bool = False
    needs: str = ""  # what a deck must have for it to exist at all


OUTPUTS = {
    "press": Output(in_reprints=True),
    "sheets": Output(in_reprints=True),
    "rulebook": Output(lambda deck: bool(deck.game or deck.rulebook), needs="a `game` or a `rulebook`"),
    "tokens": Output(lambda deck: any(token.count for token in deck.tokens), needs="`tokens`"),
    "box": Output(),
    "proof": Output(in_reprints=True),
    "images": Output(lambda deck: deck.print.shop.delivers == "images", in_reprints=True),
    "tts": Output(lambda deck: False),
    "share": Output(lambda deck: False, in_reprints=True),
    "mockup": Output(lambda deck: False),
}


def plan_output(name: str, job: Job) -> list[PlannedFile]:
    # Imported on demand, so that a build pays only for the outputs it makes.
    planned: list[PlannedFile] = import_module(f"{__name__}.{name}").plan(job)
    return planned
