"""Reading a list of people, such as the export of a sign-up form."""

import re
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from deckgen.base import limits
from deckgen.base.colours import parse_colour
from deckgen.base.files import Files
from deckgen.base.problems import BadInput, Place, Problems, shortened
from deckgen.edit.starter.proposal import Question, Reason
from deckgen.edit.starter.questions import (
    NAMES,
    PRINTED,
    Column,
    Mapped,
    Moment,
    column_named,
    map_questions,
    moment,
    verdict,
)
from deckgen.read.spreadsheet.card_list import cell_text, read_table_file
from deckgen.read.spreadsheet.columns import header_key, without_unticked
from deckgen.read.spreadsheet.delimited import unguarded
from deckgen.read.spreadsheet.table import ListOptions, Row, Table, name_rows, too_many_rows
from deckgen.read.words import EMAIL, in_usual_order, phrases, plain, without_contacts
from deckgen.read.yaml.mistakes import CODE_FENCE

_HEADER_ROWS = 10
_CONTROL_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[@-~]|[\0-\x08\x0e-\x1f\x7f-\x9f]")  # as pasted from a terminal


@dataclass(frozen=True)
class Answer:
    fields: dict[str, str]  # the name, and what they gave for each printed field that has a question
    place: Place
    reason: Reason | None  # why it should get no card
    upload: str  # the name or address of their photo
    email: str
    account: str  # the name that the form's service knows them by
    time: Moment


class Form(NamedTuple):
    questions: Sequence[Question] = ()
    open_questions: Mapping[str, Sequence[Question]] = {}
    answers: Sequence[Answer] = ()  # a person may have several
    settled: Mapping[str, str] = {}  # the field of each heading that the deck should remember
    categories: Mapping[str, str] = {}  # the heading of each question that asks for a figure, by its field


def read_form(
    path: Path,
    chosen: Mapping[str, str | int],
    remembered: Callable[[str], str | None],
    own_fields: Sequence[str],
    problems: Problems,
    takes_figures: bool = False,
) -> Form:
    """Raises BadInput."""
    table = _read_table(path, problems)
    headings, rows = _headings_and_rows(table.rows)
    if len(rows) > limits.CARDS:
        raise too_many_rows()
    rows = _without_trials(without_unticked(rows, {}, table.top, problems), table.top, problems)
    shown = [row for row in rows if row.number not in table.hidden_rows]
    if not shown:
        hint = "export it again once the form has answers"
        raise BadInput("no-cards", f"there is nobody in this list{table.top.sheet_note}", hint)
    columns = [
        Column(index, heading, [row.cell(index) for row in shown if row.cell(index)], index in table.hidden_columns)
        for index, heading in enumerate(headings)
    ]
    figures = _new_figures(columns, chosen, remembered) if takes_figures else {}
    mapped = map_questions(
        columns, {name: one.index for name, one in figures.items()} | dict(chosen), remembered, own_fields
    )
    printed = [name for name in dict.fromkeys((*PRINTED, *own_fields, *figures)) if name in mapped.columns]
    answers = [] if "name" in mapped.open else [_answer(row, mapped, printed, table, problems) for row in rows]

    used = {column.index for name, column in mapped.columns.items() if name in (*NAMES, *printed)}
    silent = {answer.place.line for answer in answers if answer.reason}
    for index, found in table.cell_problems:
        matters = found.severity != "note" or found.code == "struck-out"
        if matters and index in used and found.line not in silent:
            problems.warning(found.code, found.message, found.place, found.hint)
    fields = {column: name for name, column in reversed(mapped.columns.items()) if name not in ("time", "account")}
    if "account" in mapped.columns and {*mapped.columns, *mapped.open}.isdisjoint(NAMES):
        fields[mapped.columns["account"]] = "name"
    questions = {}
    for column in columns:
        if not column.is_hidden and (column.cells or column in fields):
            samples = (row.cell(column.index) for row in shown if row.number not in silent)
            sample = next(filter(None, samples), "")
            questions[column] = Question(column.index, column.heading, sample, fields.get(column, ""))
    open_questions = {name: [questions[one] for one in own if one in questions] for name, own in mapped.open.items()}
    categories = {name: " ".join(column.heading.split()) for name, column in figures.items()}
    return Form(list(questions.values()), open_questions, answers, mapped.settled, categories)


def _new_figures(
    columns: Sequence[Column], chosen: Mapping[str, str | int], remembered: Callable[[str], str | None]
) -> dict[str, Column]:
    """The questions that ask for a number, each under a field of its own, unless it has been given another use."""
    uses = {column_named(typed, columns): name for name, typed in chosen.items() if typed != ""}
    figures: dict[str, Column] = {}
    for column in (column for column in columns if column.has_figures):
        name = header_key(column.heading)
        if uses.get(column, remembered(column.heading)) in (None, name):
            figures.setdefault(name, column)
    return figures


def _read_table(path: Path, problems: Problems) -> Table:
    data, found = Files().read(path, limits.WORKBOOK_UNZIPPED_BYTES), Problems()
    with suppress(zipfile.BadZipFile, zlib.error, RuntimeError), zipfile.ZipFile(BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not member.filename.startswith("__MACOSX")]
        if len(members) == 1 and members[0].filename.lower().endswith(".csv"):  # as Google Forms downloads it
            if members[0].file_size > limits.TEXT_FILE_BYTES:
                raise BadInput("too-large", "the list in this zip file is too large", "check that it is the right file")
            data = archive.read(members[0])
    table = read_table_file(path, data, ListOptions(), found)
    for problem in found:
        if problem.code == "guessed-encoding":  # once copied into the deck's list, misread names would look right
            raise BadInput(problem.code, problem.message, 'open it, and save a copy as "CSV UTF-8" or as .xlsx')
    problems.extend(found)
    return table


def _headings_and_rows(rows: Sequence[Row]) -> tuple[list[str], list[Row]]:
    """A title may come before the headings, and a second and third row of them may follow."""
    rows = [row for row in rows if not CODE_FENCE.fullmatch(row.cell(0))]
    if not rows:
        return [], []
    top = rows[:_HEADER_ROWS]
    widest = max(row.filled for row in top)
    wide = [row for row in top if row.filled > widest / 2]
    named = [row for row in top if row.filled > 1 or widest == 1 if any(Column(0, c, ()).name_part for c in row.cells)]
    header = named[0] if named else wide[0]
    if wide[0].filled == widest and wide[0].number < header.number:
        header = wide[0]
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    headings = [header.cell(index) for index in range(max(len(row.cells) for row in (header, *body)))]
    if body and header.filled > 3 and any(phrases("subheading").fullmatch(plain(cell)) for cell in body[0].cells):
        second, above = body.pop(0), ""
        for index, heading in enumerate(headings):
            above, below = heading or above, second.cell(index)
            if second.cell(0):  # Qualtrics has codes in the first row, and the questions in the second
                headings[index] = below or heading
            elif below and not phrases("subheading").fullmatch(plain(below)):
                headings[index] = f"{above}: {below}"
    if body and body[0].cell(0).startswith('{"ImportId"'):
        del body[0]
    return headings, body


def _without_trials(rows: list[Row], top: Place, problems: Problems) -> list[Row]:
    trials = [row.number for row in rows if any(phrases("trial").fullmatch(plain(cell)) for cell in row.cells[:3])]
    if trials:
        message = f"left out {name_rows(trials)}, from a trial of the form"
        problems.warning("loose-rows", message, top.at_line(trials[0]), "to use such an answer, clear its status")
    return [row for row in rows if row.number not in trials]


def _answer(row: Row, mapped: Mapped, printed: Sequence[str], table: Table, problems: Problems) -> Answer:
    def given(name: str) -> str:
        text = cell_text(_CONTROL_CODE.sub("", row.cell(mapped.columns[name].index))) if name in mapped.columns else ""
        return unguarded(text) if table.is_csv and text else text

    typed = given("name") or f"{given('first_name')} {given('last_name')}".strip()
    account = in_usual_order(without_contacts(given("account")))
    name = " ".join(without_contacts(typed).split())
    name = (name.strip('"') if "@" in typed else name) or account
    consent = verdict(given("consent")) if "consent" in mapped.columns else True
    if any(verdict(row.cell(column.index)) is False for column in mapped.vetoes):
        consent = False
    reason: Reason | None = None
    if consent is False or (given("opt_out") and verdict(given("opt_out")) is not False) or _opts_out(given("opt_out")):
        reason = "refused"
    elif row.number in table.hidden_rows:
        reason = "hidden"
    elif not consent:
        reason = "no-consent"
    elif not name:
        reason = "no-name"

    place, fields = table.top.at_line(row.number), {"name": name}
    for field in printed if reason not in ("refused", "hidden") else ():
        fields[field] = _printable(field, given(field), name, place, problems)
    email = EMAIL.search(f"{given('email')} {typed}")
    address = email[0].casefold() if email else ""
    return Answer(fields, place, reason, given("picture"), address, account, moment(given("time")))


def _opts_out(answer: str) -> bool:
    """A ticked box is exported as its label, such as "Do not print my card"."""
    return bool(phrases("negation").search(plain(answer))) and not phrases("no").match(plain(answer))


def _printable(field: str, text: str, name: str, place: Place, problems: Problems) -> str:
    kept = without_contacts(text) if field in PRINTED or "@" in text else text
    if kept != text:
        message = f"left an address, a link or a phone number out of the {field} of {name}"
        problems.warning("contact-details", message, place, "check their card; to print it, type it there")
    if field == "colour" and kept:
        try:
            parse_colour(kept)
        except BadInput:
            message = f'"{shortened(kept)}" is not a colour that deckgen knows, so {name} has another'
            problems.warning("bad-colour", message, place, "change it in the deck's list")
            return ""
    return kept
