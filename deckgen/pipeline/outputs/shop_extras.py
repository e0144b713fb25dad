"""The rulebook and tokens, for a shop to print with the cards."""

from typing import NamedTuple

from deckgen.drawing import Drawing
from deckgen.pipeline.job import Job
from deckgen.problems import plural


class Extra(NamedTuple):
    what: str
    file: str
    pages: list[Drawing]
    described: list[str]  # lines for the order


def shop_extras(job: Job) -> list[Extra]:
    deck = job.deck
    if not deck.print.shop_extras or job.is_reprint:
        return []
    extras = [extra for extra in (_rulebook(job), _tokens(job)) if extra.pages]
    if deck.whole and not (deck.game or deck.rulebook or job.tokens):
        message = "`shop_extras` adds nothing, because this deck has no rulebook and no tokens"
        job.problems.warning("no-extras", message, deck.place_of("print.shop_extras"), "remove it")
    return extras


def _rulebook(job: Job) -> Extra:
    pages: list[Drawing] = []
    if job.deck.game or job.deck.rulebook:
        from deckgen.pipeline.outputs.rulebook import rulebook_pages

        pages = rulebook_pages(job)
    described = [
        *(f"{len(pages)} single pages of {page.size} in reading order, cover included" for page in pages[:1]),
        "printed on both sides, " + ("folded and stapled" if len(pages) > 4 else "as one folded sheet"),
    ]
    wanted = job.deck.print.shop.bleed
    if (drawn := min((page.bleed for page in pages), default=wanted)) < wanted:
        described.append(f"its bleed is {drawn:g} mm, which is less than that of the cards")
        message = f"the rulebook has only {drawn:g} mm of bleed, not the {wanted:.3g} mm that the cards have"
        job.problems.warning(
            "rulebook-bleed", message, job.deck.place_of("print.bleed"), "ask the shop if that will do"
        )
    return Extra("rulebook", f"{job.stem}-rulebook-press.pdf", pages, described)


def _tokens(job: Job) -> Extra:
    described = ["round, cut to the circle that fills the trim box, and the same on both sides"] + [
        f"page {page}: {plural(token.count, 'token')}, {token.diameter:g} mm across"
        for page, (token, _) in enumerate(job.tokens, 1)
    ]
    return Extra("tokens", f"{job.stem}-tokens-press.pdf", [face.drawing for face in job.tokens], described)
