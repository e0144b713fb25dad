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

        pages = list(rulebook_pages(job))
    described = []
    if pages:
        # A leaf has two sides, and a folded sheet four.
        blanks = -len(pages) % (2 if len(pages) <= 2 else 4)
        pages += [Drawing(pages[0].size, [], pages[0].bleed)] * blanks
        binding = {2: "one leaf, printed on both sides", 4: "one folded sheet"}.get(len(pages), "folded and stapled")
        blank = f" (the last {plural(blanks, 'page is', 'pages are')} blank on purpose)" if blanks else ""
        described = [f"{len(pages)} single pages of {pages[0].size} in reading order{blank}", binding]
    return Extra("rulebook", f"{job.stem}-rulebook-press.pdf", pages, described)


def _tokens(job: Job) -> Extra:
    described = ["round, cut to the circle that fills the trim box, and the same on both sides"] + [
        f"page {page}: {plural(token.count, 'token')}, {token.diameter:g} mm across"
        for page, (token, _) in enumerate(job.tokens, 1)
    ]
    return Extra("tokens", f"{job.stem}-tokens-press.pdf", [face.drawing for face in job.tokens], described)
