"""Saving changes, and the log of them. Undo, Redo and the edits that another program has undone are read from it."""

import json
import os
import time
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path
from typing import Any, Literal, NamedTuple

from deckgen.base import limits
from deckgen.base.files import write_atomically
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput
from deckgen.edit.change import Change, Draft
from deckgen.edit.entries import (
    DECK,
    LIST,
    WHOLE_CARD,
    Contents,
    Entry,
    Values,
    card_keys,
    card_values,
    change_for,
    differences,
    recognise,
    setting_values,
)

_MOST_BYTES = 2 * limits.MB
_KEPT_SECONDS = 90 * 24 * 3600  # after a deck's last change

# "held" is an edit that was not saved, since another program had changed its value. "dropped" gives up lost edits,
# and "carried" holds those of steps that were trimmed from the log.
Kind = Literal["edit", "undo", "redo", "held", "dropped", "carried", "other"]
_SAVED = ("edit", "undo", "redo", "other", "carried")
Direction = Literal["undo", "redo"]


class Patch(NamedTuple):
    """Gives a file its earlier bytes again, if it is still as a step left it."""

    path: str
    digest: str
    start: int
    end: int
    earlier: str  # bytes, as Latin-1


class Step(NamedTuple):
    kind: Kind
    label: str = ""  # completes "Undo ..."
    entries: Sequence[Entry] = ()
    patches: Sequence[Patch] = ()
    group: str = ""  # steps in a row that share one, as while typing in a box, are undone together
    tab: str | None = None  # the browser's tab that it was typed in
    refusers: Sequence[int] = ()  # the keys of the cards that it removed because their people said no


class Lost(NamedTuple):
    entry: Entry  # from what the deck has to what the page wanted
    is_undone: bool  # the deck has an earlier value again, rather than a new one
    tab: str | None = None  # the browser's tab that typed what the deck has
    is_refuser: bool = False  # the card that has come back is of somebody who said no


@dataclass
class _Wanted:
    """What the page has made of one value."""

    value: Any = None
    stands: bool = False  # false if all its edits were undone
    replaced: list[Any] = field(default_factory=list)
    held_in: str | None = None  # the tab whose value waits for a choice, which no other tab's typing may end

    def add(self, entry: Entry, step: Step, stands: bool) -> None:
        is_waiting = self.stands and self.held_in and step.kind == "edit" and step.tab not in (None, self.held_in)
        if (stands or not self.stands) and not is_waiting:
            self.value, self.stands = entry.after, stands
            self.held_in = step.tab if step.kind == "held" else None
        if step.kind != "held":
            self.replaced.append(entry.before)


def deck_id(deck: Path) -> str:
    """The same in every run, so that a page left open finds its deck again."""
    return digest(str(deck.resolve()))[:12]


def state_folder() -> Path:
    from platformdirs import user_state_path

    return Path(os.environ.get("DECKGEN_STATE_DIR") or user_state_path("deckgen", appauthor=False))


def log_path(deck: Path) -> Path:
    """It holds removed jokes and people, so it is not in the deck's folder, which may be shared."""
    return state_folder() / "history" / f"{deck_id(deck)}.json"


def forget_history(deck: Path) -> None:
    """For a new deck, which must not be offered the edits of one that was there before."""
    with suppress(OSError):
        log_path(deck).unlink()


def save(change: Change) -> None:
    """To all its files or none. No bytes stand for no file."""
    with ExitStack() as undo:
        for path, (before, after) in change.files.items():
            _replace(path, before, after)
            undo.callback(_replace, path, after, before)
        undo.pop_all()


class History:
    def __init__(self, deck: Path) -> None:
        self._path = log_path(deck)
        self._steps: list[Step] = []
        self.contents: Contents = {DECK: {}}
        self._load()

    def contents_of(self, draft: Draft, in_place: bool = False, intended: Sequence[Entry] = ()) -> Contents:
        """Each card keeps its key if it can be recognised. With `in_place`, as many cards are the same cards."""
        cards, known = [card_values(card) for card in draft.deck.pieces], card_keys(self.contents)
        expected = dict(self.contents)
        for entry in intended:
            entry.apply(expected)
        if (in_place and len(cards) == len(known)) or cards == [expected.get(key) for key in known]:
            found = dict(enumerate(known))
        else:
            found = recognise(cards, [expected, self.contents] if intended else self._versions(cards))
        keyed: Contents = {DECK: setting_values(draft)}
        used = {*self.contents, *(entry.key for step in self._steps for entry in step.entries)}
        for at, card in enumerate(draft.deck.pieces):
            # A new key comes from the card, so that a page left open finds it again in a run that has no log.
            first = int(digest(card.identity)[:12], 16)
            keyed[found[at] if at in found else next(key for key in count(first) if key not in used)] = cards[at]
        return keyed

    def record(self, step: Step, contents: Contents, change: Change | None = None) -> None:
        """The step left the deck with these contents. Its own entries are what it meant, even if not all was done."""
        entries = {entry.target: entry for entry in (*step.entries, *differences(self.contents, contents))}
        patches = [_patch(path, *texts) for path, texts in change.files.items()] if change else []
        self.contents = contents
        if entries or patches:
            self._steps.append(step._replace(entries=list(entries.values()), patches=patches))
            self._store()

    def follow(self, contents: Contents) -> None:
        """After another program's save. A value that was reworded there knowingly is given up, which Undo reverses."""
        theirs = list(differences(self.contents, contents))
        self.record(Step("other"), contents)
        if theirs and not self._stacks()["redo"]:  # a new step would be the end of those
            contested = (one.entry.reversed() for one in self.lost() if not one.is_undone)
            reworded = [entry for entry in contested if entry in theirs and self._was_in_their_copy(entry)]
            self.record(Step("dropped", "the rewording in another program", reworded), contents)

    def _was_in_their_copy(self, reworded: Entry) -> bool:
        """Whether the file that was just saved has a value which that file first got after this one."""
        saved = [entry for step in self._steps[:-1] if step.kind in _SAVED for entry in step.entries]
        since = takewhile(lambda entry: entry.target != reworded.target, reversed(saved))
        earlier = {(entry.target, str(entry.before)) for entry in saved}
        return reworded.field != WHOLE_CARD and any(
            self.contents[entry.key].get(LIST) == self.contents[reworded.key].get(LIST)
            for entry in since
            if entry.after and entry.reversed().applies_to(self.contents)
            if (entry.target, str(entry.after)) not in earlier and entry.field != WHOLE_CARD
        )

    def next_step(self, direction: Direction) -> Step | None:
        """What Undo or Redo would do."""
        if not (stack := self._stacks()[direction]):
            return None
        steps = stack[-1]
        entries: dict[tuple[int, str], Entry] = {}
        for entry in (entry.reversed() for step in steps for entry in step.entries):
            entries[entry.target] = entry._replace(after=entries.get(entry.target, entry).after)
        patches = [patch for step in reversed(steps) for patch in step.patches]
        return Step(direction, steps[-1].label, list(entries.values()), patches, steps[-1].group)

    def change_for(self, step: Step, get_draft: Callable[[], Draft]) -> Change:
        """The earlier bytes if no other program has saved since. Otherwise each value that it has left alone."""
        files: dict[Path, tuple[bytes, bytes]] = {}
        changed = set()
        for patch in step.patches:
            path = Path(patch.path)
            first, now = files.get(path) or (data := _read(path), data)
            if digest(now) != patch.digest:
                changed.add(path)
            files[path] = first, now[: patch.start] + patch.earlier.encode("latin-1") + now[patch.end :]
        if files and not changed:
            return Change(files, step.label)
        draft = get_draft()  # only now, since bytes can be put back even in a deck that cannot be read
        entries = [entry for entry in step.entries if entry.applies_to(self.contents)]
        beside = {path: texts for path, texts in files.items() if path not in changed and path not in draft.texts}
        return change_for(draft, self.contents, entries, step.label).then(Change(beside, ""))

    def lost(self) -> list[Lost]:
        """The page's edits that the deck does not have, and that the user has not given up."""
        in_force = {id(step) for steps in self._stacks()["undo"] for step in steps}
        wanted: dict[int, dict[str, _Wanted]] = {}
        last_seen: dict[int, Entry] = {}  # each card, when it was last added or removed
        refusers = self._refusers()
        for step in self._steps:
            stands = id(step) in in_force or step.kind == "carried"
            for entry in step.entries:
                if entry.field == WHOLE_CARD:
                    last_seen[entry.key] = entry._replace(before=None, after=entry.before or entry.after)
                if step.kind not in ("other", "dropped"):
                    fields = wanted.setdefault(entry.key, {})
                    is_removed = WHOLE_CARD in fields and fields[WHOLE_CARD].value is None
                    if stands and is_removed and entry.key not in refusers:
                        del fields[WHOLE_CARD]  # editing a removed card that has come back means keeping it
                    fields.setdefault(entry.field, _Wanted()).add(entry, step, stands)
                elif step.kind == "other" and entry.loses_letters:
                    wanted.setdefault(entry.key, {})[entry.field] = _Wanted(entry.before, True, [entry.after])
                elif step.kind == "dropped" and stands and entry.removes_card:
                    wanted.pop(entry.key, None)
                elif step.kind == "dropped" and stands:
                    wanted.get(entry.key, {}).pop(entry.field, None)
        return [one for key, fields in wanted.items() for one in self._lost_of(key, fields, last_seen.get(key))]

    def _lost_of(self, key: int, fields: dict[str, _Wanted], last_seen: Entry | None) -> Iterator[Lost]:
        now, card = self.contents.get(key), fields.pop(WHOLE_CARD, None)
        edited = {name: one.value for name, one in fields.items() if one.stands}
        if card and card.value is None and (card.stands or not edited):
            if now is not None:
                removed = next(values for values in card.replaced if values)
                typed = {(name, text) for name, one in fields.items() for text in (one.value, *one.replaced)}
                earlier = typed | removed.items()
                # What has been written on it since, perhaps for another person, must not go with the other edits.
                is_refuser = key in self._refusers() and ("name", now.get("name")) in earlier
                yield Lost(Entry(key, WHOLE_CARD, now, None), is_refuser or now.items() <= earlier, None, is_refuser)
        elif now is not None:
            for name, one in fields.items():
                is_undone = now.get(name) in one.replaced
                if now.get(name) != one.value and (is_undone or one.stands):
                    yield Lost(Entry(key, name, now.get(name), one.value), is_undone, self._typed_in().get((key, name)))
        elif last_seen and (card or edited):
            values = {name: text for name, text in (last_seen.after | edited).items() if text}
            yield Lost(last_seen._replace(after=values), is_undone=True)

    def is_contested(self, entries: Iterable[Entry], tab: str) -> bool:
        """Whether another program or tab has given any of these a new value, which this tab has not changed since."""
        typed_in, undone = self._typed_in(), {one.entry.target for one in self.lost() if one.is_undone}
        # A change that is not in the log was made while the preview was stopped, unless this tab's own caused it.
        unlogged = tab if tab in typed_in.values() else None
        return any(typed_in.get(entry.target, unlogged) != tab for entry in entries if entry.target not in undone)

    def _typed_in(self) -> dict[tuple[int, str], str | None]:
        """For each value that has changed, the tab that changed it last, if any did."""
        saved = (step for step in self._steps if step.kind in _SAVED)
        return {entry.target: step.tab for step in saved for entry in step.entries}

    def _refusers(self) -> list[int]:
        return [key for step in self._steps for key in step.refusers]

    def _stacks(self) -> dict[Direction, list[list[Step]]]:
        """The steps that each press of Undo, and of Redo, would reverse. The next is last."""
        stacks: dict[Direction, list[list[Step]]] = {"undo": [], "redo": []}
        group = ""
        for step in self._steps:
            if step.kind == "undo" or step.kind == "redo":
                del stacks[step.kind][-1:]
                stacks["redo" if step.kind == "undo" else "undo"].append([step])
            elif step.group and step.group == group:
                stacks["undo"][-1].append(step)
            elif step.kind not in ("other", "carried"):
                stacks["undo"].append([step])
                stacks["redo"].clear()
            group = step.group if step.kind in ("edit", "held") else ""
        return stacks

    def _versions(self, cards: Sequence[Values]) -> list[Contents]:
        """What these cards may be a copy of: the deck when it was most like them, as it is, and its removed cards."""
        wholes = {frozenset(card.items()) for card in cards}
        values = {value for card in wholes for value in card}

        def likeness(card: Values) -> int:
            return len(card.items() & values) + (frozenset(card.items()) in wholes)

        past, nearest, gone, score, best = dict(self.contents), self.contents, Contents(), 0, 0
        for step in reversed(self._steps):
            for entry in (entry for entry in step.entries if entry.key != DECK):
                score -= likeness(past.get(entry.key, {}))
                entry.reversed().apply(past)
                score += likeness(past.get(entry.key, {}))
                if entry.field == WHOLE_CARD and entry.before:
                    gone.setdefault(entry.key, entry.before)
            if score > best:
                nearest, best = dict(past), score
        return [nearest, self.contents, gone]

    def _load(self) -> None:
        with suppress(OSError):
            for other in self._path.parent.glob("*.json"):
                if time.time() - other.stat().st_mtime > _KEPT_SECONDS:
                    other.unlink()
        with suppress(OSError, ValueError, TypeError):
            contents, steps = json.loads(self._path.read_bytes())
            self._steps = [
                Step(kind, label, [Entry(*one) for one in entries], [Patch(*one) for one in patches], *rest)
                for kind, label, entries, patches, *rest in steps
            ]
            self.contents = dict(contents)

    def _store(self) -> None:
        while len(self._steps) > 2 and len(json.dumps(self._steps)) > _MOST_BYTES:
            carried = Step("carried", entries=[one.entry for one in self.lost()], refusers=self._refusers())
            self._steps = [carried, *self._steps[len(self._steps) // 2 + 1 :]]
        # A deck that was only looked at leaves no copy. If the log cannot be written, it lasts for this run.
        if any(step.kind != "other" for step in self._steps):
            with suppress(OSError):
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
                log = [list(self.contents.items()), self._steps]
                write_atomically(self._path, json.dumps(log).encode(), durable=False)


def _patch(path: Path, before: bytes, after: bytes) -> Patch:
    """Only the bytes between their common start and their common end are stored."""
    start = _alike_for(before, after)
    kept = _alike_for(before[start:][::-1], after[start:][::-1])
    earlier = before[start : len(before) - kept].decode("latin-1")
    return Patch(str(path), digest(after), start, len(after) - kept, earlier)


def _alike_for(one: bytes, other: bytes) -> int:
    """How many bytes they start with in common."""
    return bisect_left(range(min(len(one), len(other))), True, key=lambda at: one[: at + 1] != other[: at + 1])


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _replace(path: Path, expected: bytes, data: bytes) -> None:
    def check() -> None:
        if _read(path) != expected:
            message = f"{path.name} changed on disk meanwhile, so nothing was overwritten"
            raise BadInput("changed-on-disk", message, "this page now shows the new version: check it, and try again")

    try:
        write_atomically(path, data, check=check)
        if not data:
            path.unlink()
    except OSError as error:
        hint = "close any program that has it open, such as Excel, check that the disk has room, and try again"
        raise BadInput("cannot-write", f"cannot save {path.name}: {error.strerror}", hint) from error
