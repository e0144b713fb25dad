"""Problems in the page's own words, each with the buttons that fix it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from deckgen.base.files import is_bundled
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Fix, Place, Problem, listed, player_counts, plural, removal
from deckgen.edit.fields import editable_fields, framing_fields
from deckgen.edit.settings import PICTURES, labels, setting_texts
from deckgen.edit.starter.memory import read_memory
from deckgen.edit.starter.new_deck import spare_samples
from deckgen.games import GAMES, Option
from deckgen.model.deck import Deck, OptionValue

_NEW_SIZE = "choose another card size under Printing"
_WHOLE_DECK = "press “Make the files” to print the whole deck"
_MISSING_PICTURE = ("missing-file", "picture")  # a code and a subject
_ERASED = (
    "when somebody says no on the form, their photo is deleted, and Undo cannot bring it back. "
    "If they did, remove this card; otherwise choose the photo again"
)
# The problems that need no file opened, each with words in place of advice that names a command or a key.
_HINTS = {
    "all-changed": "it replaces the old deck; undo that change to print fewer",
    "already-ordered": "",
    "background-kept": "to cut it out anyway, open the card and choose “Cut out”",
    "backs-differ": "choose one “Picture for the backs”, and give no card a back of its own",
    "box-too-large": "choose larger paper under Printing, or buy a box of that size",
    "camera-name": "open the card, and type the person's name",
    "cannot-write": "close any program that has it open, and check that the disk has room",
    "card-too-large": "choose larger paper, or a smaller card size, under Printing",
    "cards-replaced": "",
    "changed-since-build": "the next reprint will hold the changes",
    "colour-differs": f"put that back under “print:” in the deck's file, or {_WHOLE_DECK}",
    "colours-kept": "to keep them for good, open those cards and choose their colours",
    "damaged-model": "press “Get the models” to get it again",
    "extras-changed": f"for a new rulebook, rules card, box or tokens, {_WHOLE_DECK}",
    "file-kept": "",
    "group-colour": "",
    "newer-copy": "a workbook cannot be edited on this page, so to go on here, save it as “CSV UTF-8” over the other",
    "no-box-fits": f"{_NEW_SIZE}, or switch off “Box and rule booklet too”",
    "no-booklet-template": "print the rulebook at home, or choose another shop",
    "no-box-template": "print the box at home, choose another shop, or place its panels on the shop's own template",
    "no-cutout": "open the card, and choose “Round” and then “Cut out”",
    "no-face": "open the card, and check what the frame holds",
    "no-leaflet": "use the booklet instead; or choose another card size, or larger paper, under Printing",
    "no-link": "fill in “Web address, as a QR code”",
    "no-photo": "drop a photo on the card",
    "no-pocket-booklet": "choose a larger card size under Printing, or shorten the rules",
    "no-rules-card": "",
    "no-token-template": "print them at home, or choose another shop",
    "nothing-changed": "",
    "nothing-to-order": "press “Make the files” first",
    "only-some-ordered": "if you have the others, use “Reprint from an order that is not listed here” next time",
    "other-deck": f"choose a record of this deck, or {_WHOLE_DECK}",
    "other-game": f"choose a record of this deck, or {_WHOLE_DECK}",
    "paper-too-small": "choose larger paper under Printing",
    "people-changed": "a reprint holds only cards and tokens; for a box that shows everybody, press “Make the files”",
    "reprint-manifest": f"choose the record of an order of the whole deck, or {_WHOLE_DECK}",
    "reminder-overridden": "write {reminder} in its text, where the rule should go",
    "same-name": "open one of them, and rename or remove it",
    "several-faces": "if that is somebody else, click the right face in the card's photo",
    "shop-differs": "",
    "size-differs": "check the shop's current template",
    "size-not-in-preset": "change the size, choose a shop that cuts any shape, or print them at home",
    "stale-file": "it is left from an earlier build: do not send it",
    "system-font": "on another computer they may look different",
    "token-resized": "",
    "unknown-group": "open the card, and choose its group or another colour",
    "version-differs": "look at the proof",
}
# The same, only when the value at fault has a control. In a layout, say, the usual advice holds.
_VALUE_HINTS = {
    "back-cropped": "if it is a logo, choose it as the “Logo” instead; or crop it to the shape of the card",
    "bad-colour": "use a name such as green or teal, or a code such as #ff8800",
    "blank-card": "fill that in, or set Copies to 0 to leave it out",
    "garbled-text": "a program saved it wrongly: type it again, and from Excel save as “CSV UTF-8”",
    "low-contrast": "choose another colour or picture",
    "missing-file": "choose the picture again, or put the file back",
    "missing-font": "export the picture again with its text as paths, or as a PNG",
    "missing-glyph": "remove the character, or put another in its place",
    "no-cards": "add a card, or give one some copies",
    "no-room": _NEW_SIZE,
    "outside-safe-area": _NEW_SIZE,
    "own-bleed": "check that nothing you need is cut off",
    "small-type": "shorten it, or choose larger cards",
    "text-hidden": "shorten it, or choose larger cards",
    "text-off-card": _NEW_SIZE,
}
_FILE_HINTS = {"guessed-encoding": "if the cards are spelled wrongly, save the file as UTF-8 (“CSV UTF-8” in Excel)"}
# How a file is written is at fault, though the line may be that of a control.
_ABOUT_WRITING = (
    "duplicate-key",
    "missing-key",
    "missing-kind",
    "players-unchecked",
    "unknown-field",
    "unknown-key",
    "unknown-wrinkle",
    "unused-setting",
    "wrong-game",
    "wrong-shape",
    "yaml-slip",
)
_OTHER_CONTROLS = ("game", "players", "hand", "wrinkles", "cards")


def card_of(problem: Problem, deck: Deck | None) -> str | None:
    """The identity of its card. A problem found while the cards were being read has only its line."""
    if problem.card or not deck or problem.line in (None, 1) or problem.place in deck.places.values():
        return problem.card
    card = deck.as_written.piece_at(problem.place)
    return card.identity if card else None


def _has_control(place: Place, deck: Deck) -> bool:
    """Whether the page can change what is written there."""
    controls = [deck.places.get(name) for name in (*labels(deck), *_OTHER_CONTROLS)]
    controls += [one.heading.place for one in deck.categories]
    if place in (*controls, *(one.place for one in deck.rules.wrinkles.values())):
        return True
    if any(deck.places[name][:2] == place[:2] for name in PICTURES if name in deck.places):  # further along its line
        return True
    if (card := deck.as_written.piece_at(place)) is None or _is_in_workbook(place):
        return False
    typed, pictures = editable_fields(deck, card)
    fields = (*typed, *pictures, *framing_fields(card), "back")
    return place in (card.place, *(card.written[name].place for name in fields if name in card.written))


def place_to_open(problem: Problem, deck: Deck | None) -> Place | None:
    """The file that the user must open, if there is one."""
    place = problem.place
    if deck is None:
        return place
    if problem.code in _ABOUT_WRITING:
        return place
    is_nowhere = place == deck.place_of() or is_bundled(place.file)
    return None if problem.code in _HINTS or is_nowhere or _has_control(place, deck) else place


def page_hint(problem: Problem, deck: Deck | None) -> str:
    if problem.code == "unused-field" and problem.subject == "picture":  # a drawing, with a photo's framing
        return "open the card and choose the picture again, which clears both"
    if deck and _may_be_erased(problem, deck):
        return _ERASED
    if (problem.code, problem.subject) == _MISSING_PICTURE and place_to_open(problem, deck):  # as in a workbook
        return "check how its name is written there, or put the picture back"
    hints = _HINTS | _FILE_HINTS | (dict(GAMES[deck.game].page_hints) if deck and deck.game else {})
    return (hints if place_to_open(problem, deck) else _VALUE_HINTS | hints).get(problem.code, problem.advice)


def _may_be_erased(problem: Problem, deck: Deck) -> bool:
    """Whether the missing photo is one that an import may delete. Nothing records who refused."""
    if (problem.code, problem.subject) == _MISSING_PICTURE and (card := deck.as_written.piece_at(problem.place)):
        with suppress(BadInput):
            memory = read_memory(deck.path)
            return memory.hash(PurePath(card.get("picture")).name) in memory.copies
    return False


def refusal_hint(error: BadInput) -> str:
    """A refusal is about what was just typed or dropped."""
    return _VALUE_HINTS[error.code] if error.code in ("bad-colour", "missing-glyph") else error.hint


def buttons(problem: Problem, deck: Deck | None) -> dict[str, Fix]:
    """The fixes that the page can make, each with its whole label, by an id that lasts while the fix stays the same."""
    if deck is None or not deck.is_complete:
        return {}
    card, found = card_of(problem, deck), {}
    for fix in [*problem.fixes, *_page_fixes(problem, deck)]:
        label = listed(filter(None, [fix.label, *_game_changes(fix, deck)]))
        changes_settings = any(setting_texts(deck).get(name, text) != text for name, text in fix.settings.items())
        is_possible = (card or not fix.fields) and not _changes_fixed_card(fix, card, deck)
        if label and is_possible and (changes_settings or not fix.settings):
            key = digest(problem.code, card or "", repr(replace(fix, text="", label="")))
            found[key] = replace(fix, label=label)
    return found


def _changes_fixed_card(fix: Fix, card: str | None, deck: Deck) -> bool:
    """Such as a workbook's row. Its button would only be refused."""
    changed = {*fix.also, *fix.remove, *([card] if fix.fields else [])}
    pieces = deck.as_written.pieces if changed else ()
    return any(one.from_for_each or _is_in_workbook(one.place) for one in pieces if one.identity in changed)


def _is_in_workbook(place: Place) -> bool:
    return place.file.suffix.lower() == ".xlsx"


def _page_fixes(problem: Problem, deck: Deck) -> Iterator[Fix]:
    """Those that need more than the code that found the problem can know."""
    if deck.game and problem.code == GAMES[deck.game].oversize_note and (spare := spare_samples(deck)):
        label = f"remove {plural(len(spare), f'invented {deck.cards[spare[0]].kind}')}"
        yield Fix(label=label, remove=tuple(deck.cards[index].identity for index in spare))
    if problem.card and _may_be_erased(problem, deck):
        yield removal(problem.card)
    if problem.severity == "error" and deck.logo and problem.place == deck.logo.place:
        yield Fix(label="remove the logo", settings={"logo": ""})


def _game_changes(fix: Fix, deck: Deck) -> Iterator[str]:
    """What a fix changes in the game, by the names of the page's controls."""
    if deck.game is None:
        return
    game, now = GAMES[deck.game].as_in(deck), deck.rules
    if fix.players:
        yield f"play with {player_counts(fix.players)}"
    for setting in game.settings:
        if (
            setting.label
            and setting.option in fix.options
            and fix.options[setting.option] != now.options[setting.option]
        ):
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
