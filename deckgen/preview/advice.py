"""Problems in the page's own words, each with the buttons that fix it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from deckgen.base.cache import digest
from deckgen.base.problems import Fix, Problem, listed, player_counts, plural
from deckgen.edit.settings import setting_texts
from deckgen.edit.starter.new_deck import spare_samples
from deckgen.games import GAMES, Option
from deckgen.model.deck import Deck, OptionValue

# In place of advice that names a command or a key, where the page has a control.
_HINTS = {
    "background-kept": "to cut it out anyway, open the card and tick “Remove the background”",
    "backs-differ": "choose one “Picture for the backs”, and give no card a back of its own",
    "box-too-large": "choose larger paper under Printing, or buy a box of that size",
    "camera-name": "open the card, and type the person's name",
    "card-too-large": "choose larger paper, or a smaller card size, under Printing",
    "group-colour": "",
    "guessed-encoding": "if the cards are spelled wrongly, save the file as UTF-8 (“CSV UTF-8” in Excel)",
    "no-cutout": "open the card, and tick “Remove the background” again",
    "no-face": "open the card, and zoom in on the person",
    "no-leaflet": "use the booklet instead; or choose another card size, or larger paper, under Printing",
    "no-link": "fill in “Web address, as a QR code”",
    "no-pocket-booklet": "choose a larger card size under Printing, or shorten the rules",
    "no-rules-card": "",
    "only-some-ordered": "if you have them, reprint from the manifest file of their build",
    "reminder-overridden": "write {reminder} in its text, where the rule should go",
    "same-name": "open one of them, and rename or remove it",
    "several-faces": "if that is somebody else, open the card and click the right face",
    "stale-file": "it is left from an earlier build: do not send it",
    "unknown-group": "open the card, and choose its group or another colour",
    "version-differs": "look at the proof",
}


def card_of(problem: Problem, deck: Deck | None) -> str | None:
    """The identity of its card. A problem found while the cards were being read has only its line."""
    if problem.card or not deck or problem.line in (None, 1) or problem.place in deck.places.values():
        return problem.card
    card = deck.card_at(problem.place)
    return card.identity if card else None


def page_hint(problem: Problem, deck: Deck | None) -> str:
    card = deck.card_at(problem.place) if deck and problem.code == "missing-file" else None
    if card and "picture" in card.values and card.values["picture"].place == problem.place:
        return "open the card and choose the photo again, or put the file back"
    if problem.code == "unused-field" and problem.subject == "picture":  # a drawing, with a photo's framing
        return "open the card and choose the picture again, which clears both"
    own = GAMES[deck.game].page_hints if deck and deck.game else {}
    return {**_HINTS, **own}.get(problem.code, problem.advice)


def buttons(problem: Problem, deck: Deck | None) -> dict[str, Fix]:
    """The fixes that the page can make, each with its whole label, by an id that lasts while the fix stays the same."""
    if deck is None or not deck.is_complete:
        return {}
    card, found = card_of(problem, deck), {}
    for fix in [*problem.fixes, *_page_fixes(problem, deck)]:
        label = listed(filter(None, [fix.label, *_game_changes(fix, deck)]))
        changes_settings = any(setting_texts(deck).get(name, text) != text for name, text in fix.settings.items())
        if label and (card or not fix.fields) and (changes_settings or not fix.settings):
            key = digest(problem.code, card or "", repr(replace(fix, text="", label="")))
            found[key] = replace(fix, label=label)
    return found


def _page_fixes(problem: Problem, deck: Deck) -> Iterator[Fix]:
    """Those that need more than the code that found the problem can know."""
    if deck.game and problem.code == GAMES[deck.game].oversize_note and (spare := spare_samples(deck)):
        label = f"remove {plural(len(spare), f'invented {deck.cards[spare[0]].kind}')}"
        yield Fix(label=label, remove=tuple(deck.cards[index].identity for index in spare))
    if problem.severity == "error" and deck.logo and problem.place == deck.logo.place:
        yield Fix(label="remove the logo", settings={"logo": ""})


def _game_changes(fix: Fix, deck: Deck) -> Iterator[str]:
    """What a fix changes in the game, by the names of the page's controls."""
    if deck.game is None:
        return
    game, now = GAMES[deck.game], deck.rules
    if fix.players:
        yield f"play with {player_counts(fix.players)}"
    for setting in game.settings:
        if setting.option in fix.options and fix.options[setting.option] != now.options[setting.option]:
            yield f"set “{setting.label}” to {fix.options[setting.option]}"
    for name, after in fix.wrinkles.items():
        spec = game.wrinkles[name]
        if after is None:
            yield f"switch off “{spec.title}”"
            continue
        before = now.wrinkles[name].options if name in now.wrinkles else spec.defaults
        for option in spec.options:
            if after[option.name] != before[option.name]:
                yield f"under “{spec.title}”, {_choice(option, before[option.name], after[option.name])}"
    if fix.tokens:
        yield "use the standard tokens"


def _choice(option: Option, before: OptionValue, value: OptionValue) -> str:
    if isinstance(before, Mapping) and isinstance(value, Mapping):
        return f"give {listed(before.keys() - value.keys())} no action"
    if isinstance(value, int):
        return f"deal {value} each"
    return f"choose “{listed(option.choices[one] for one in ([value] if isinstance(value, str) else value))}”"
