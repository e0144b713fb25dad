"""Checks of the deck as a whole: its game's own, its drawn backs, and its title."""

from collections import Counter

from deckgen.draw.context import DrawContext
from deckgen.draw.text.markup import Span, parse_markup
from deckgen.games import GAMES
from deckgen.pipeline.job import Job
from deckgen.problems import plural


def check_rules(job: Job) -> None:
    deck, faces, problems = job.deck, job.faces, job.problems
    if deck.game is None:
        return
    if deck.whole:
        problems.extend(GAMES[deck.game].check(deck))
    if job.backs_differ:
        usual = Counter(job.look(face.back) for face in faces).most_common(1)[0][0]
        odd = [face.card for face in faces if job.look(face.back) != usual]
        others = f" and {plural(len(odd) - 1, 'other')}" if odd[1:] else ""
        message = f"the back of {odd[0].label}{others} differs from the rest, so it can be told apart face down"
        hint = "give the whole deck one `back`, which shows nothing from the card's own fields"
        problems.error("backs-differ", message, odd[0].place, hint, odd[0].identity)


def check_title(context: DrawContext) -> None:
    for key, text in (("title", context.deck.title), ("subtitle", context.deck.subtitle)):
        if text and parse_markup(text, context.icons) != [Span(text)]:
            message = f"the {key} has stars or an icon, which the box, proof and order print as typed"
            context.problems.warning("title-markup", message, context.deck.place_of(key), "keep it to plain words")
