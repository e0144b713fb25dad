"""How much more a text box can take, found by drawing the card or the box with longer and shorter texts."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from deckgen.base.problems import Problems, Value
from deckgen.draw.faces.artist import FaceArtist
from deckgen.model.deck import Card
from deckgen.outputs import plan_output
from deckgen.outputs.job import Job

PRINTED_SETTINGS = ("title", "subtitle", "dedication", "blurb")
_FILLER = " and then some more words of the usual kind, as People write them" * 16
_TOO_LONG = ("text-overflow", "text-hidden", "text-left-out", "small-type")


def room_on_card(job: Job, card: Card, field: str) -> int | None:
    if card.seat and not card.count:  # other cards show them, each with its own room
        return None
    context = job.context.for_trial(job.deck)
    artist = FaceArtist(context, card.pile)  # one for all the trials, since it keeps the shapes and pictures

    def draw(text: str) -> Problems:
        context.problems = Problems()
        tried = replace(card, values={**card.values, field: Value(text, card.place)})
        artist.front(tried)
        if card.back and field in card.back.fields:
            artist.back(tried)
        return context.problems

    return _room(card.get(field).strip(), draw)


def room_in_setting(job: Job, name: str) -> int | None:
    """On the box and the backs."""

    def draw(text: str) -> Problems:
        deck = replace(job.deck, **{name: text})  # type: ignore[arg-type]
        context = job.context.for_trial(deck)
        trial = replace(job, deck=deck, context=context, problems=context.problems)
        trial.cache.update(job.cache)
        plan_output("box", trial)
        for pile, faces in job.piles.items():
            FaceArtist(context, pile).back(faces[0].card)
        return context.problems

    if not job.faces:
        return None
    plan_output("box", job)  # fills the cache, so that no trial lays out the leaflet
    return _room(getattr(job.deck, name), draw)


def _room(text: str, draw: Callable[[str], Problems]) -> int | None:
    """The characters to spare, which are negative if it is too long. None if its length does not matter."""
    longest = (text + _FILLER).strip()

    def faults(length: int) -> set[object]:
        return {(one.code, one.cause or one.place) for one in draw(longest[:length]) if one.code in _TOO_LONG}

    others = faults(1)
    most = bisect_left(range(1, len(longest) + 1), True, key=lambda length: not faults(length) <= others)
    return None if most == len(longest) else most - len(text)
