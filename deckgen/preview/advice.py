"""Problems in the page's own words, each with the buttons that mend it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from deckgen.cache import digest
from deckgen.edit import cards, settings
from deckgen.edit.change import Change, Draft
from deckgen.edit.fields import REMINDER, shown_text
from deckgen.edit.fixes import apply_fix
from deckgen.games import GAMES, Fix, Game, Option
from deckgen.model import Card, Deck, OptionValue
from deckgen.problems import Place, Problem, listed, player_counts, plural
from deckgen.starter.new_deck import spare_stock_characters

_CARD_CONTROLS = {"group": "Group", "cutout": "Remove the background", "brighten": "Brightness", "count": "Copies"}
# Where a hint names a command, or a key that has no control.
_HINTS = {
    "background-kept": "to cut it out anyway, open the card and tick “Remove the background”",
    "box-too-large": "choose larger paper under Printing, or buy a box of that size",
    "camera-name": "open the card, and type the person's name",
    "card-too-large": "choose larger paper, or a smaller card size, under Printing",
    "group-colour": "",
    "no-cutout": "open the card, and tick “Remove the background” again",
    "no-face": "open the card, and zoom in on the person",
    "no-rules-card": "",
    "reminder-overridden": "write {reminder} in its text, where the rule should go",
    "same-name": "open one of them, and rename or remove it",
    "several-faces": "if that is somebody else, open the card and click the right face",
    "stale-file": "it is left from an earlier build: do not send it",
    "steve-cancels-llamas": "that only makes the game gentler; it works as it is",
    "unknown-group": "open the card, and choose its group or another colour",
}
_SETTING_FIXES = {
    **dict.fromkeys(
        ("box-too-large", "card-too-large", "no-leaflet", "paper-too-small"), ("print.paper", "a3", "use A3 paper")
    ),
    **dict.fromkeys(
        ("no-box-fits", "no-pocket-booklet", "size-differs", "size-not-in-preset"), ("size", "poker", "use poker cards")
    ),
    "no-rules-card": ("print.rules_card", "no", "leave out the rules card"),
}


class Remedy(NamedTuple):
    id: str
    label: str
    make: Callable[[Draft], Change]


class Advice(NamedTuple):
    hint: str
    card: Card | None
    remedies: list[Remedy]


class Adviser:
    def __init__(self, deck: Deck | None) -> None:
        self._deck, self._game = deck, GAMES.get(deck.game or "") if deck else None
        findings = self._game.findings(deck) if self._game and deck and deck.whole else []
        self.findings = {finding.problem: finding for finding in findings}
        self._by_identity = {card.identity: card for card in deck.cards} if deck else {}
        self._controls = _CARD_CONTROLS | {name.rpartition(".")[2]: label for name, label in settings.LABELS.items()}
        self._by_line: dict[Place, Card] | None = None

    def on(self, problem: Problem) -> Advice:
        card, hint = self._card_of(problem), problem.hint
        offers = list(self._offers(problem, card)) if self._deck and self._deck.whole else []
        if finding := self.findings.get(problem):
            fixes = [fix for fix in finding.fixes if not fix.tokens or problem.severity != "note"]
            offers += [(label := self._label(fix), partial(apply_fix, fix=fix, label=f"“{label}”")) for fix in fixes]
            hint = finding.advice
        if problem.code == "missing-file" and card and _is_about(problem, card, "picture"):
            hint = "open the card and choose the photo again, or put the file back"
        remedies = [Remedy(digest(problem.code, problem.message, label), label, make) for label, make in offers]
        return Advice(_HINTS.get(problem.code, self._reworded(hint)), card, remedies)

    def _card_of(self, problem: Problem) -> Card | None:
        if problem.card or not self._deck or problem.place.line in (None, 1) or problem in self.findings:
            return self._by_identity.get(problem.card or "")
        if self._by_line is None:
            cards = self._deck.cards
            places = [(card.place, card) for card in cards]
            places += [(value.place, card) for card in cards for value in card.written.values()]
            holders: dict[Place, set[Card]] = {}
            for place, card in places:
                holders.setdefault(place._replace(column=None), set()).add(card)
            self._by_line = {line: own.pop() for line, own in holders.items() if len(own) == 1}
        return self._by_line.get(problem.place._replace(column=None))

    def _offers(self, problem: Problem, card: Card | None) -> Iterator[tuple[str, Callable[[Draft], Change]]]:
        deck = self._deck
        assert deck
        code, now = problem.code, settings.setting_texts(deck)

        def setting(name: str, text: str, label: str) -> Iterable[tuple[str, Callable[[Draft], Change]]]:
            return (
                [(label, partial(settings.set_setting, name=name, typed=text))] if now.get(name, text) != text else []
            )

        def field(name: str, text: str) -> Callable[[Draft], Change]:
            return partial(cards.set_field, index=deck.cards.index(card), field=name, typed=text)

        if code in _SETTING_FIXES and not (code == "no-box-fits" and "holds" in problem.message):
            yield from setting(*_SETTING_FIXES[code])
        elif code == "spare-slots":
            yield from setting("print.rules_card", "yes", "fill one with a rules card")
        elif code == "group-colour":
            yield "give everybody their group's colour", partial(settings.follow_groups, label="the groups' colours")
        elif code == "nonstandard-deck" and (spare := spare_stock_characters(deck)):
            yield f"remove {plural(len(spare), 'invented character')}", partial(cards.remove_cards, indices=spare)
        elif card and code == "reminder-overridden":
            yield "put the rule back", field("text", f"{REMINDER} {shown_text(deck, card, 'text')}")
        elif card and code == "no-cutout":
            yield "keep the background", field("cutout", "no")
        elif card and code == "duplicate-character" and card.count > 1:
            yield "print one copy", field("count", "1")
        elif card and code in ("placeholder-name", "duplicate-character"):
            yield "remove this card", partial(cards.remove_cards, indices=[deck.cards.index(card)])
        elif problem.severity == "error" and deck.logo and problem.place == deck.logo.place:
            yield from setting("logo", "", "remove the logo")

    def _label(self, fix: Fix) -> str:
        """A fix by the names of the controls that it changes."""
        assert self._deck and self._game
        steps = [fix.text.split(" and set ")[0].removeprefix("for the standard game, ")] if fix.cards else []
        steps += _rule_changes(self._game, self._deck, fix) if fix.rules else []
        return listed(steps + ["use the standard tokens"] * bool(fix.tokens))

    def _reworded(self, hint: str) -> str:
        def control(match: re.Match[str]) -> str:
            return f"“{self._controls[match[1]]}”" if match[1] in self._controls else match[0]

        hint = hint.replace("`rules_card: yes` under `print`", "a rules card")
        hint = hint.replace("`rules_card: no`", "no rules card")
        hint = re.sub(r', or give the part ".*" more room in a layout', "", hint)
        return re.sub(r"`(\w+)`", control, hint).replace(" with --cards", "")


def _is_about(problem: Problem, card: Card, field: str) -> bool:
    return field in card.values and card.values[field].place == problem.place


def _rule_changes(game: Game, deck: Deck, fix: Fix) -> Iterator[str]:
    now, wanted = deck.rules, fix.rules or deck.rules
    if wanted.players != now.players:
        yield f"play with {player_counts(wanted.players)}"
    for setting in game.settings:
        if (value := wanted.options[setting.option]) != now.options[setting.option]:
            yield f"set “{setting.label}” to {value}"
    for name, spec in game.wrinkles.items():
        if name in now.wrinkles and name not in wanted.wrinkles:
            yield f"switch off “{spec.title}”"
        elif name in wanted.wrinkles:
            before = now.wrinkles[name].options if name in now.wrinkles else spec.defaults
            after = wanted.wrinkles[name].options
            for option in (option for option in spec.options if after[option.name] != before[option.name]):
                yield f"under “{spec.title}”, {_choice(option, before[option.name], after[option.name])}"


def _choice(option: Option, before: OptionValue, value: OptionValue) -> str:
    if isinstance(before, Mapping) and isinstance(value, Mapping):
        return f"give {listed(before.keys() - value.keys())} no action"
    if isinstance(value, int):
        return f"deal {value} each"
    return f"choose “{listed(option.choices[one] for one in ([value] if isinstance(value, str) else value))}”"
