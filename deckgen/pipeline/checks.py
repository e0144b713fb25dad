"""Checks of the deck as a whole: its game's own, its drawn backs, its cover and its words."""

import re
from collections import Counter

from deckgen.games import GAMES
from deckgen.pipeline.job import Job
from deckgen.problems import Value, plural, removal
from deckgen.read.encoding import report_garbled

# The names that the preview gives to new cards.
_NEW_KINDS = [
    "card",
    *(game.people for game in GAMES.values() if game.people),
    *(f"{game.own_kind} card" for game in GAMES.values() if game.own_kind),
]
_PLACEHOLDER = re.compile(rf"New (?:{'|'.join(_NEW_KINDS)})(?: \d+)?")


def check_rules(job: Job) -> None:
    deck, faces, problems = job.deck, job.faces, job.problems
    if deck.whole and (deck.checks or (deck.rules.players and not deck.game)):
        from deckgen.pipeline.composition import check_composition

        problems.extend(check_composition(deck))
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


def check_cover(job: Job) -> None:
    deck = job.deck
    if "cover" in deck.places and deck.whole and not (deck.game or deck.rulebook):
        message, hint = "`cover` does nothing, because this deck has no rulebook", "add a `rulebook`, or remove it"
        job.problems.warning("unused-setting", message, deck.place_of("cover"), hint)


def check_names(job: Job) -> None:
    for card in job.deck.cards:
        if card.count and _PLACEHOLDER.fullmatch(card.name):
            message, hint = f"a card is still called {card.label}", "give it its real name, or remove it"
            place, fixes = card.values["name"].place, [removal(card.identity)]
            job.problems.warning(
                "placeholder-name", message, place, hint, card.identity, fixes=fixes, misprint=card.name
            )
    _check_letters(job)


def _check_letters(job: Job) -> None:
    """Looks for garbled letters in all that the user wrote and something prints."""
    deck = job.deck
    layouts = dict.fromkeys(deck.panels.values())
    for card in (card for card in deck.cards if card.count):
        faces = [face for face in (card.layout, card.back) if face]
        layouts |= dict.fromkeys(faces)
        for name, value in card.values.items():
            if name in ("name", "power") or any(name in face.fields for face in faces):
                report_garbled(value, job.problems, card.identity, is_name=name == "name")
    layouts |= dict.fromkeys(token.layout for token in deck.tokens)
    values = [Value(getattr(deck, key), deck.place_of(key)) for key in ("title", "subtitle", "dedication", "blurb")]
    values += [Value(group, deck.place_of("groups")) for group in deck.rules.groups]
    values += [value for token in deck.tokens for name, value in token.values.items() if name in token.layout.fields]
    values += [part.properties["text"] for layout in layouts for part in layout.parts if "text" in part.properties]
    values += [value for layout in layouts for value in layout.defaults.values()]
    for value in (*values, *deck.words.texts.values()):
        report_garbled(value, job.problems)
