"""What a run found and made. Problems come in order, each once, and a misprint is an error unless it is accepted."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from deckgen.base.hashes import digest
from deckgen.base.problems import Acceptance, Fix, Place, Problem, listed, plural, shortened, shown_path
from deckgen.draw.context import icon_paths
from deckgen.draw.text.markup import without_markup
from deckgen.model.deck import Card, Deck

_MOST_NAMED = 3
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Result:
    ok: bool
    deck: Deck | None  # None when nothing could be read
    problems: tuple[Problem, ...]
    files: tuple[Path, ...] = ()

    @property
    def title(self) -> str:
        """The deck's, without its markup."""
        return without_markup(self.deck.title, icon_paths(self.deck)) if self.deck else ""

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        cards = self.deck.cards if self.deck else ()
        return {
            "ok": self.ok,
            "card_count": sum(card.count for card in cards),
            "cards": [
                {"name": "", "kind": card.kind, "text": "", **card.fields, "count": card.count} for card in cards
            ],
            "problems": [problem_json(problem) for problem in self.problems],
            "files": [Path(shown_path(path)).as_posix() for path in self.files],
        }


def problem_json(problem: Problem) -> dict[str, Any]:
    keys = ("severity", "code", "message", "hint", "file", "line")
    where = {"column": problem.place.column, "sheet": problem.place.sheet or None, "card": problem.card}
    return {key: getattr(problem, key) for key in keys} | where | {"subject": problem.subject or None}


def stops_build(problem: Problem, strict: bool = False, only_proof: bool = False) -> bool:
    """For a problem from `in_order`. The proof is for looking at misprints, so they do not stop it."""
    if strict:
        return problem.severity != "note"
    return problem.severity == "error" and not (only_proof and problem.misprint is not None)


def in_order(problems: Iterable[Problem], deck: Deck | None = None) -> tuple[Problem, ...]:
    """By file, as first met, then by line. Given the deck, a line that is at fault for many cards is named once."""
    found = list(problems)
    cards = {card.identity: card for card in deck.cards} if deck and found else {}
    # What is wrong on each of a person's editions, or in each of their sets, is said once, of the person.
    people = {own: card.made_from.identity for own, card in cards.items() if card.made_from and card.made_from.seat}
    found = [replace(one, card=people[one.card]) if one.card in people else one for one in found]
    found = _merged_by_folder(found, cards, misprints=False)
    if deck and found:
        if any(problem.card for problem in found):
            found = _merged_by_value(_merged_by_cause(found, cards), cards)
        # Misprints are accepted one card at a time, so they are merged only afterwards.
        found = _merged_by_folder(list(_with_misprints_judged(found, cards, deck)), cards, misprints=True)
    files = {file: index for index, file in enumerate(dict.fromkeys(problem.file for problem in found))}
    return tuple(sorted(found, key=lambda problem: (files[problem.file], problem.place.sheet, problem.line or 0)))


def _merged_by_folder(problems: list[Problem], cards: dict[str, Card], misprints: bool) -> list[Problem]:
    """One problem for all the files that went missing with a folder."""
    groups: dict[object, list[Problem]] = {}
    for problem in problems:
        lost_with = problem.lost.folder if problem.lost and misprints == (problem.misprint is not None) else None
        groups.setdefault((problem.code, lost_with) if lost_with else problem, []).append(problem)
    merged = []
    for group in groups.values():
        lost = list(dict.fromkeys(problem.lost for problem in group if problem.lost))
        if len(lost) < 2:
            merged += group
            continue
        folder = lost[0].folder
        names = _first_few([path.relative_to(folder).as_posix() for path, _ in lost])
        where = str(folder) if folder == Path.cwd() else shown_path(folder)
        fault = f"the folder {where} has no pictures" if folder.is_dir() else f"there is no folder {where}"
        message = f"{fault}, so {plural(len(lost), 'file')} cannot be found: {names}"
        first, on_cards = group[0], [problem for problem in group if problem.card in cards]
        message += f" ({_on_cards(on_cards, cards)})" if on_cards else ""
        advice = "have they been moved, or the folder renamed? Put them back, or "
        advice += first.advice if misprints else "correct their paths"
        others = tuple(dict.fromkeys(one.card for one in on_cards if one.card and one.card != first.card))
        fixes = [replace(fix, also=others) for fix in first.fixes if fix.fields]
        card = first.card if fixes else None
        merged.append(replace(first, message=message, advice=advice, subject=folder.name, card=card, fixes=fixes))
    return merged


def _merged_by_cause(problems: list[Problem], cards: dict[str, Card]) -> list[Problem]:
    """One problem for a line of a layout that goes wrong on many cards."""
    groups: dict[object, list[Problem]] = {}
    for problem in problems:
        key = (problem.code, problem.cause) if problem.cause and problem.card in cards else problem
        groups.setdefault(key, []).append(problem)
    merged = []
    for group in groups.values():
        cause = group[0].cause
        if cause and len({problem.card for problem in group}) >= cause.least:
            merged.append(_for_all(group, cause.place, cards))
        else:
            merged += group
    return merged


def _merged_by_value(problems: list[Problem], cards: dict[str, Card]) -> list[Problem]:
    """One problem for a value that is written once, for a whole list or as a layout's default."""
    # A value that a card shows in several parts would have the same thing said of it each time.
    once: dict[object, Problem] = {}
    for problem in problems:
        # A person's photo is on cards of several sizes, each with its own figures to quote.
        is_photo = problem.subject == "picture" and problem.card in cards and cards[problem.card].seat
        sentence = (problem.code, problem.place, problem.card, "" if is_photo else problem.message)
        once.setdefault(sentence if problem.card else problem, problem)
    groups: dict[object, list[Problem]] = {}
    seen: Counter[object] = Counter()
    for problem in once.values():
        key: object = problem
        if card := cards.get(problem.card or ""):
            value = (problem.code, problem.place, problem.subject, card.get(problem.subject))
            seen[value, card.identity] += 1  # one value can have several problems with one code
            key = (value, seen[value, card.identity])
        groups.setdefault(key, []).append(problem)
    return [_for_all(group, group[0].place, cards) if len(group) > 1 else group[0] for group in groups.values()]


def _first_few(names: list[str]) -> str:
    return listed([*names[:_MOST_NAMED], "others"] if len(names) > _MOST_NAMED else names)


def _on_cards(group: list[Problem], cards: dict[str, Card]) -> str:
    affected = [cards[identity] for identity in dict.fromkeys(problem.card or "" for problem in group)]
    counted = plural(sum(card.count or int(card.is_in_play) for card in affected), "card")
    return f"on {counted}: {_first_few([card.label for card in affected])}"


def _for_all(group: list[Problem], place: Place, cards: dict[str, Card]) -> Problem:
    message = f"{group[0].message} ({_on_cards(group, cards)})"
    misprints = dict.fromkeys(problem.misprint for problem in group if problem.misprint is not None)
    misprint = " ".join(misprints) if misprints else None
    return replace(group[0], message=message, place=place, card=None, cause=None, misprint=misprint)


def _with_misprints_judged(problems: list[Problem], cards: dict[str, Card], deck: Deck) -> Iterator[Problem]:
    """A misprint becomes an error that says how to accept it. It is dropped if it is accepted, or not printed."""
    accepted = set(deck.accepted)
    for problem in problems:
        if problem.misprint is None:
            yield problem
            continue
        is_about_file = problem.line in (None, 1) or problem.place in deck.places.values()
        card = cards.get(problem.card or "") if problem.card or is_about_file else deck.card_at(problem.place)
        entry = _acceptance(problem, card)
        if entry not in accepted and (card is None or card.is_in_play):
            fixes = [*problem.fixes, Fix(_how_to_accept(entry, deck), "print it as it is", accept=entry)]
            yield replace(problem, severity="error", card=card.identity if card else None, fixes=fixes)


def _acceptance(problem: Problem, card: Card | None) -> Acceptance:
    text = " ".join((problem.misprint or "").split())
    if len(text) > _LONGEST_QUOTE:  # the digest stands for the part that is cut off
        text = f"{shortened(text)} {digest(text)[:6]}"
    if card is None:
        return Acceptance(problem.code, file=problem.place.file.name, text=text)
    is_only_name = text == card.name and text in card.identity
    return Acceptance(problem.code, card=card.identity, text="" if is_only_name else text)


def _how_to_accept(entry: Acceptance, deck: Deck) -> str:
    line = "  - {" + ", ".join(f"{key}: {_quoted(text)}" for key, text in entry.written.items()) + "}"
    if "accept" in deck.places and deck.places["accept"].file == deck.path:
        return f'or, if it is meant, add this line under "accept:" in {deck.path.name}:\n{line}'
    return f"or, if it is meant, add these lines to {deck.path.name}:\naccept:\n{line}"


def _quoted(text: str) -> str:
    """As YAML, with an escape for whatever would not survive being copied from a terminal."""
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in escaped)
