"""A list of people, such as the export of a sign-up form."""

import re
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from pathlib import Path

from deckgen.base import limits
from deckgen.base.colours import parse_colour
from deckgen.base.files import Files
from deckgen.base.problems import BadInput, Place, Problems, shortened
from deckgen.edit.starter.photos import name_words
from deckgen.read.spreadsheet.card_list import cell_text, read_table_file
from deckgen.read.spreadsheet.columns import bare, translated_field
from deckgen.read.spreadsheet.delimited import unguarded
from deckgen.read.spreadsheet.table import ListOptions, Row

# A question's field is the one whose pattern matches earliest in it.
_ASKS = {
    "email": r"e-?mail|user ?name",
    "time": r"time ?stamp|(?:start|completion|last modified) time|^submitted|^date$",
    "nothing": r"^(?:id|no\.?|#|score|total points|quiz feedback|language)$|^(?:points|feedback) - "
    r"|consent|agree|^(?:may|can) we",
    "first_name": r"(?:first|given|fore|vor) ?name(?!,? (?:and|&|und))|^(?:pr[ée]nom|voornaam|imi[ęe])$",
    "last_name": r"(?<![au]nd )(?:last|family|sur|nach) ?name"
    r"|^(?:nom de famille|apellidos?|cognome|sobrenome|achternaam|nazwisko)$",
    "name": r"(?<!'s )(?<!’s )(?:full ?|nick)?name\d*\b|^who are you|we call you",
    "picture": r"photo|picture|selfie|head ?shot|image|portrait|upload",
    "power": r"(?:super)?power|ability",
    "colour": r"colou?r",
    "group": r"group",
    "role": r"role|job|position|title|what do you do",
    "text": r"text|joke|quote|fact|motto|catch ?phrase|tag ?line|caption|descri|about you|one-liner|funny|say\b|bio\b",
}
_ASKED = re.compile("|".join(f"(?P<{field}>(?<![a-z])(?:{words}))" for field, words in _ASKS.items()), re.IGNORECASE)
_PRINTED = ("role", "text", "power", "colour", "group")
_NAMES = ("name", "first_name", "last_name")
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
_HEADER_ROWS = 10
_DATE_ORDERS = ((0, 1, 2), (2, 0, 1), (2, 1, 0))  # where the year, month and day are


@dataclass
class Answer:
    fields: dict[str, str]  # what goes on the card; always a name
    place: Place
    upload: str = ""  # the name or address of their photo
    email: str = ""  # only to tell two people apart
    time: str = ""


def read_answers(path: Path, problems: Problems) -> list[Answer]:
    """One for each person. Raises BadInput."""
    data = _unzipped(Files().read(path, limits.WORKBOOK_UNZIPPED_BYTES))
    found = Problems()
    top, rows, cell_problems, _, is_csv, _ = read_table_file(path, data, ListOptions(), found)
    for problem in found:
        if problem.code == "guessed-encoding":  # once copied into the deck's list, misread names would look right
            raise BadInput(problem.code, problem.message, 'open it, and save a copy as "CSV UTF-8" or as .xlsx')
    problems.extend(found)
    header = next((row for row in rows[:_HEADER_ROWS] if _is_header(row, rows)), None)
    if header is None:
        hint = 'call the column of names "Name", in the first row'
        raise BadInput("missing-column", f"no column of this list asks for a name{top.sheet_note}", hint)
    rows = [row for row in rows if row.number > header.number]
    columns = _columns(header, rows, top, problems)
    used = {column for field in (*_NAMES, *_PRINTED) for column in columns.get(field, ())}
    for cell_problem in cell_problems:
        if cell_problem.column in used and cell_problem.severity != "note":
            problems.warning(cell_problem.code, cell_problem.message, top.at_line(cell_problem.row), cell_problem.hint)
    answers = [_answer(row, columns, is_csv, top.at_line(row.number), problems) for row in rows]
    if not any(answers):
        hint = "export it again once the form has answers"
        raise BadInput("no-cards", f"there is nobody in this list{top.sheet_note}", hint)
    return _without_repeats([answer for answer in answers if answer], problems)


def _unzipped(data: bytes) -> bytes:
    """Google Forms downloads its CSV file inside a zip."""
    with suppress(zipfile.BadZipFile, zlib.error, RuntimeError), zipfile.ZipFile(BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not member.filename.startswith("__MACOSX")]
        if len(members) == 1 and members[0].filename.lower().endswith(".csv"):
            if members[0].file_size > limits.TEXT_FILE_BYTES:
                raise BadInput("too-large", "the list in this zip file is too large", "check that it is the right file")
            return archive.read(members[0])
    return data


def _asks_for(header: str) -> str:
    match = _ASKED.search(header[:300].strip().replace("_", " "))
    translated = translated_field(bare(header)) or ""
    return (match and match.lastgroup) or (translated if translated != "count" else "")


def _is_header(row: Row, rows: Sequence[Row]) -> bool:
    is_title = row.filled == 1 < max(other.filled for other in rows[:_HEADER_ROWS])
    return not is_title and any(_asks_for(cell) in _NAMES for cell in row.cells)


def _columns(header: Row, rows: Sequence[Row], top: Place, problems: Problems) -> dict[str, list[int]]:
    """Each field's columns, the best first."""
    columns: dict[str, list[int]] = {}
    unused = []
    for column in range(max(len(row.cells) for row in (header, *rows))):
        if not (cells := [row.cell(column) for row in rows if row.cell(column)]):
            continue
        field = "email" if all(map(_EMAIL.fullmatch, cells)) else _asks_for(header.cell(column))
        taken = columns.setdefault(field, [])
        # Microsoft Forms fills a column "Name" from the account, before the form's own questions.
        if field == "name" and [header.cell(other) for other in taken] == ["Name"] and "email" in columns:
            taken.insert(0, column)
        elif not field or (taken and field in (*_NAMES, *_PRINTED, "picture")):
            unused.append(f'"{shortened(header.cell(column))}"')
        else:
            taken.append(column)
    if "first_name" in columns and "last_name" not in columns and _are_surnames(columns, header, rows):
        columns["last_name"] = columns.pop("name")
    if unused:
        message = f"nothing on a card matches {', '.join(unused[:20])}, so those answers were left out"
        hint = "to print one, change its header to Role, Text or Power, and start again"
        problems.warning("unused-columns", message, top.at_line(header.number), hint)
    return columns


def _are_surnames(columns: dict[str, list[int]], header: Row, rows: Sequence[Row]) -> bool:
    """Beside "Prénom" or "Vorname", a plain "Nom" or "Name" may hold only the rest."""
    first, names = columns["first_name"][0], columns.get("name", [])
    if len(names) != 1 or bare(header.cell(names[0])) not in ("name", "nom", "naam"):
        return False
    return not any(row.cell(first) and row.cell(first) in row.cell(names[0]) for row in rows)


def _answer(row: Row, columns: dict[str, list[int]], is_csv: bool, place: Place, problems: Problems) -> Answer | None:
    def given(field: str) -> str:
        text = next(filter(None, (cell_text(row.cell(column)) for column in columns.get(field, ()))), "")
        return unguarded(text) if is_csv and text else text

    parts = [given("first_name"), given("last_name")]
    if given("name") and not parts[0] and parts[1].casefold() not in given("name").casefold():
        parts[0] = given("name")
    name = " ".join((" ".join(parts) if all(parts) else given("name") or "".join(parts)).split())
    if not name or _EMAIL.fullmatch(name):
        problems.warning("missing-name", "this answer has no name, so it has no card", place, "add them to the deck")
        return None
    fields = {"name": name} | {field: text for field in _PRINTED if (text := given(field))}
    try:
        parse_colour(fields.get("colour", "red"))
    except BadInput:
        message = f'"{shortened(fields.pop("colour"))}" is not a colour that deckgen knows, so {name} has another'
        problems.warning("bad-colour", message, place, "change it in the deck's list")
    email = given("email").casefold()
    return Answer(fields, place, given("picture"), email if "@" in email else "", given("time"))


def _without_repeats(answers: list[Answer], problems: Problems) -> list[Answer]:
    kept: list[Answer] = []
    by_key: dict[object, list[int]] = {}
    for answer in answers:
        keys = [name_words(answer.fields["name"]), *filter(None, [answer.email])]
        index = next((at for key in keys for at in by_key.get(key, ()) if _is_same_person(kept[at], answer)), None)
        if index is None:
            index = len(kept)
            kept.append(answer)
        else:
            old, new = (answer, kept[index]) if _is_before(answer, kept[index]) else (kept[index], answer)
            kept[index] = new
            message = f"{new.fields['name']} answered twice: the card is from row {new.place.line}, the later answer"
            problems.note("answered-twice", message, old.place, "")
        for key in keys:
            by_key.setdefault(key, []).append(index)
    return kept


def _is_same_person(one: Answer, other: Answer) -> bool:
    """Different email addresses mean different people, but one address may answer for several."""
    first, second = (set(name_words(answer.fields["name"])) for answer in (one, other))
    if one.email and other.email:
        return one.email == other.email and (first <= second or second <= first)
    return first == second


def _is_before(one: Answer, other: Answer) -> bool:
    """Rows may be in any order, so this compares their times: true only if every date format agrees."""
    readings = [(_parse_time(one.time, order), _parse_time(other.time, order)) for order in _DATE_ORDERS]
    earlier = [first < second for first, second in readings if first and second]
    return bool(earlier) and all(earlier)


def _parse_time(text: str, order: tuple[int, int, int]) -> datetime | None:
    found = re.match(r"(\d{1,4})\D(\d\d?)\D(\d{1,4})\D+(\d\d?):(\d\d)(?::(\d\d))?\s*([ap]m)?", text.lower())
    if found is None:
        return None
    *date, hour, minute, second = (int(number or 0) for number in found.groups()[:6])
    year, month, day = (date[index] for index in order)
    if found[7]:
        hour = hour % 12 + (12 if found[7] == "pm" else 0)
    with suppress(ValueError):
        return datetime(year, month, day, hour, minute, second)
    return None
