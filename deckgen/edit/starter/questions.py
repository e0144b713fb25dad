"""Which of a form's questions fills which field. It guesses only what is plain, and leaves the rest open."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from deckgen.base.problems import BadInput, shortened, suggest
from deckgen.model.categories import are_figures
from deckgen.read.deck.categories import can_be_category
from deckgen.read.spreadsheet.columns import NUMBERING, bare, header_key, translated_field
from deckgen.read.spreadsheet.table import column_letter
from deckgen.read.words import (
    EMAIL,
    heading_words,
    is_personal_record,
    most_of,
    phrases,
    plain,
    says_private,
    without_contacts,
)

NAMES = ("name", "first_name", "last_name")
PRINTED = ("role", "text", "power", "colour", "group")
UNPRINTED = ("picture", "consent", "opt_out", "email")

Moment = list[int | None]  # in seconds, for each order that a date can be written in

_DATE_ORDERS = ((0, 1, 2), (2, 0, 1), (2, 1, 0))  # where the year, month and day are
_PHOTO_FILE = re.compile(r"\.(?:jpe?g|png|hei[cf]|webp|gif|tiff?|svg|avif)\b", re.IGNORECASE)
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    heading: str
    cells: Sequence[str]  # those that are not empty
    is_hidden: bool = False

    @cached_property
    def words(self) -> str:
        return heading_words(self.heading)

    @cached_property
    def main_words(self) -> str:
        """Without the explanations that follow the question."""
        return plain(re.sub(r"\d+", " ", re.split(r"[?,;\n]|[.!:] | [-–—] ", _ASIDE.sub("", self.heading[:500]))[0]))

    def says(self, *lists: str) -> bool:
        return bool(phrases(*lists).search(self.words))

    def mostly(self, test: Callable[[str], object]) -> bool:
        return most_of(self.cells, test)

    @cached_property
    def topic(self) -> str:
        """The list of forms.yaml that it is about, if any."""
        topics = phrases("email", "never_printed", *PRINTED, "picture")
        vague = phrases("maybe_role", "maybe_text")
        match = topics.search(self.main_words) or vague.search(self.main_words) or topics.search(self.words)
        if match is None:
            return {"text": "maybe_text", "picture": "picture"}.get(translated_field(bare(self.heading)) or "", "")
        return match.lastgroup or ""

    @cached_property
    def is_private(self) -> bool:
        return self.is_hidden or says_private(self.heading)

    @cached_property
    def has_figures(self) -> bool:
        """Whether it could be a category. An age can, though it is never taken for any other field."""
        if self.is_hidden or self.name_part or header_key(self.heading) in NUMBERING:
            return False
        is_free = can_be_category(self.heading)
        return is_free and are_figures(self.cells) and not is_personal_record(self.heading, self.cells)

    @cached_property
    def is_printable(self) -> bool:
        if self.is_private or self.topic == "never_printed":
            return False
        return not self.mostly(lambda cell: not without_contacts(cell) or _PHOTO_FILE.search(cell) or any(moment(cell)))

    @cached_property
    def name_part(self) -> str:
        """Which of NAMES it plainly asks for, if any."""
        known = phrases("first_name", "last_name", "name", "card", "account", "filler")
        for words in (self.words, self.main_words, plain(self.heading.rpartition(": ")[2])):
            parts = {match.lastgroup or "" for match in known.finditer(words)}.intersection(NAMES)
            if parts and not known.sub("", words).strip():
                return parts.pop() if len(parts) == 1 else "name"
        return "name" if translated_field(bare(self.heading)) == "name" else ""


@dataclass
class Mapped:
    columns: dict[str, Column] = field(default_factory=dict)  # by field; also "time" and "account"
    open: dict[str, list[Column]] = field(default_factory=dict)  # the candidates for each field that is not plain
    settled: dict[str, str] = field(default_factory=dict)  # what is worth remembering: the field of each heading
    vetoes: list[Column] = field(default_factory=list)  # further questions of consent, where a no also counts


def map_questions(
    columns: Sequence[Column],
    chosen: Mapping[str, str | int],
    remembered: Callable[[str], str | None],
    own: Sequence[str],
) -> Mapped:
    """The user's choices come first, then the deck's memory, then guesses. `own` are the deck's further fields."""
    picked = {name: column_named(typed, columns) for name, typed in chosen.items() if typed != ""}
    decided = set(chosen)
    free = [column for column in columns if column not in picked.values()]
    mapped = Mapped(dict(picked))
    for column in list(free):
        name = remembered(column.heading)
        if name is None or (column.is_hidden and name not in UNPRINTED):
            continue
        free.remove(column)
        if name in decided or (name in NAMES and "name" in picked):
            mapped.settled[column.heading] = ""
        elif name:
            mapped.columns.setdefault(name, column)
    decided |= mapped.columns.keys()
    if not {"name", "first_name"}.isdisjoint(mapped.columns):
        decided |= {"name", "first_name"} if "first_name" in mapped.columns else set(NAMES)
    if "opt_out" in decided:
        decided.add("consent")

    for name, (candidates, is_plain) in _guesses(columns, free, own).items():
        if name in decided:
            mapped.settled |= {column.heading: "" for column in candidates if name in chosen}
        elif is_plain and len(candidates) == 1:
            mapped.columns[name] = candidates[0]
        elif candidates:
            mapped.open[name] = candidates
    if mapped.columns.keys().isdisjoint({*NAMES, "account"}) and "name" not in mapped.open:
        mapped.open["name"] = [column for column in columns if column.cells and column.is_printable]
    for name, column in mapped.columns.items():
        # A guess at consent is made afresh, since it depends on whether anybody has said no.
        if name in picked or (column.cells and name in (*NAMES, *PRINTED, *own)):
            mapped.settled[column.heading] = name
    if "consent" in mapped.columns:
        mapped.vetoes = [column for column in columns if column not in mapped.columns.values() and _is_veto(column)]
    return mapped


def column_named(typed: str | int, columns: Sequence[Column]) -> Column:
    """By its heading, its letter, or a part of its heading that no other has."""
    visible = [column for column in columns if not column.is_hidden]
    if isinstance(typed, int):
        found = [column for column in visible if column.index == typed]
    else:
        found = (
            [column for column in visible if plain(column.heading) == plain(typed)]
            or [column for column in visible if column_letter(column.index) == typed]
            or [column for column in visible if len(typed) > 2 and plain(typed) in plain(column.heading)]
        )
    if len(found) > 1:
        letters = " or ".join(column_letter(column.index) for column in found)
        raise BadInput("ambiguous-column", f'several questions match "{typed}"', f"give its column's letter: {letters}")
    if not found:
        hint = suggest(str(typed), [shortened(column.heading, 80) for column in visible if column.heading][:40])
        raise BadInput("missing-column", f'this list shows no question "{typed}"', hint)
    return found[0]


Guesses = dict[str, tuple[list[Column], bool]]  # each field's candidates, and whether one alone would be plain


def _guesses(columns: Sequence[Column], free: Sequence[Column], own: Sequence[str]) -> Guesses:
    times = [column for column in columns if column.mostly(lambda cell: any(moment(cell)))]
    emails = [column for column in free if column.mostly(EMAIL.fullmatch)]
    emails += [column for column in free if column.says("email") and any(map(EMAIL.fullmatch, column.cells))]
    about_consent = [column for column in free if _is_about_consent(column)]
    rest = [column for column in free if column not in about_consent]
    uploads = [column for column in rest if column.mostly(_PHOTO_FILE.search)]
    uploads += [column for column in rest if column.topic == "picture" and column.cells]
    guesses = {
        "time": (times[:1], True),
        "email": (emails[:1], True),
        "picture": ([column for column in uploads if not column.is_hidden][:1], True),
        "consent": _consent(about_consent),
    }
    printable = [column for column in rest if column.is_printable and not column.mostly(_is_yes_or_no)]
    guesses |= _names(columns, printable, len(times))
    others = [column for column in printable if not column.name_part]
    for name in (*PRINTED, *own):
        exact = [column for column in others if column.words == plain(name)]
        about = [column for column in others if column.topic == name]
        vague = [column for column in others if column.topic == f"maybe_{name}"]
        filled = _filled([*exact, *about]) or _filled(vague)
        guesses[name] = filled or (about or vague)[:1], True
    return guesses


def _filled(columns: Iterable[Column]) -> list[Column]:
    return [column for column in dict.fromkeys(columns) if column.cells]


def _names(columns: Sequence[Column], printable: Sequence[Column], times: int) -> Guesses:
    named = [column for column in _filled(printable) if column.name_part and not column.mostly(str.isdigit)]
    typed = [column for column in named if not column.says("account")] or named
    whole, first, last = ([column for column in typed if column.name_part == part] for part in NAMES)
    # Microsoft Forms fills a column from the account, after the address and before the form's own questions.
    every = [column for column in columns if column.name_part == "name" and not column.is_hidden]
    account = [
        column
        for column in every[:1]
        if " " not in column.words and column.index and columns[column.index - 1].says("email")
        if times > 1 or len(every) > 1
    ]
    whole = [column for column in whole if column not in account]
    whole = [column for column in whole if column.says("card")] or whole
    guesses = {"account": (_filled(account), True)}
    # Beside "Prénom" or "Apellidos", a bare "Nom" or "Nombre" may hold only the rest.
    is_bare = len(whole) == 1 and " " not in whole[0].words and bool(first) != bool(last)
    if is_bare and not any(part in name for part, name in zip((first or last)[0].cells, whole[0].cells, strict=False)):
        first, last, whole = first or whole, last or whole, []
    if first and (not whole or (last and first[0].index > whole[-1].index and not whole[-1].says("card"))):
        return guesses | {"first_name": (first, True), "last_name": (last, True)}
    if whole:
        return guesses | {"name": (whole, True)}
    vague = [column for column in _filled(printable) if column.says("name", "nickname", "first_name", "last_name")]
    vague = [column for column in vague if not (column.topic or column in account or column.says("owner"))]
    return guesses | {"name": ([*_filled(account), *vague] if vague else [], False)}


def _is_about_consent(column: Column) -> bool:
    if _has_refusal(column):
        return True
    if column.mostly(lambda cell: _is_yes_or_no(re.split(r"[,.!;:]| - ", cell)[0])):
        return column.says("consent", "may", "card")
    return _asks_plainly(column) and not column.name_part and column.topic.removeprefix("maybe_") not in PRINTED


def _has_refusal(column: Column) -> bool:
    """Whatever its heading: an answer such as "I do not agree", or a no in a language whose questions are unknown."""
    if column.name_part or column.topic.removeprefix("maybe_") in PRINTED:
        return False
    refusals = (cell for cell in column.cells if verdict(cell) is False)
    is_worded = any(phrases("consent", "may", "card", "foreign_no").search(plain(cell)) for cell in refusals)
    return is_worded and column.mostly(lambda cell: verdict(cell) is not None)


def _asks_plainly(column: Column) -> bool:
    if column.topic == "picture" and column.mostly(lambda cell: _PHOTO_FILE.search(cell) or "://" in cell):
        return False
    # A ticked box is exported as its label, which may say more than the heading.
    return _is_request(column.words) or column.mostly(lambda cell: verdict(cell) and _is_request(plain(cell)))


def _is_veto(column: Column) -> bool:
    """Whether it plainly asks leave to print them or their photo, and not, say, to send them a newsletter."""
    is_negated = phrases("negation").search(column.main_words)
    return _is_about_consent(column) and _asks_plainly(column) and column.says("card", "picture") and not is_negated


def _is_request(words: str) -> bool:
    is_about_card = phrases("may").search(words) and phrases("card", "picture").search(words)
    return bool(phrases("consent").search(words) or is_about_card)


def _consent(columns: Sequence[Column]) -> tuple[list[Column], bool]:
    """Where everybody has said yes, it does not matter which question it is."""
    if negated := [column for column in _filled(columns) if phrases("negation").search(column.main_words)]:
        return _filled([*negated, *columns]), False
    plainly = [column for column in columns if _asks_plainly(column)]
    disputed = [column for column in plainly or columns if not all(map(verdict, column.cells))]
    if not disputed:
        return (_filled(plainly) or plainly)[:1], True
    return _filled(plainly) or disputed, bool(plainly)


def _is_yes_or_no(text: str) -> bool:
    return bool(phrases("yes", "no", "foreign_no").fullmatch(plain(text)))


def verdict(answer: str) -> bool | None:
    """Whether an answer says yes or no. None if it says neither, or both."""
    words = plain(answer)
    yes, no = phrases("yes").match(words), phrases("no", "foreign_no").match(words)
    if no and (not yes or no.end() > yes.end()):
        return False
    if phrases("negation").search(phrases("yes").sub("", words) if yes else words):
        return None if yes else False
    return True if yes else None


def moment(text: str) -> Moment:
    found = re.match(r"(\d{1,4})\D(\d\d?)\D(\d{1,4})\D+(\d\d?):(\d\d)(?::(\d\d))?\s*([ap]m)?", text.lower())
    readings: Moment = [None] * len(_DATE_ORDERS)
    if found is None:
        return readings
    *date, hour, minute, second = (int(number or 0) for number in found.groups()[:6])
    if found[7]:
        hour = hour % 12 + (12 if found[7] == "pm" else 0)
    for index, order in enumerate(_DATE_ORDERS):
        year, month, day = (date[at] for at in order)
        with suppress(ValueError):
            readings[index] = int(datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp())
    return readings


def is_before(one: Moment, other: Moment) -> bool:
    """True only if every way of reading the dates agrees."""
    earlier = [first < second for first, second in zip(one, other, strict=False) if first and second]
    return bool(earlier) and all(earlier)
