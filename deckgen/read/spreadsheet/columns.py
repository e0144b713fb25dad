"""Finds a table's header, the column of each field, and the rows that are cards."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from deckgen.base import limits
from deckgen.base.problems import BadInput, Place, Problems, Value, shortened, suggest
from deckgen.base.units import normal_key
from deckgen.read.entries import Batch
from deckgen.read.keys import CARD_KEYS
from deckgen.read.spreadsheet.table import UNDER_LIST, Row, column_index, column_letter, name_rows
from deckgen.read.yaml.mistakes import CODE_FENCE
from deckgen.read.yaml.nodes import PROSE

# The likeliest first. "Number" and "No." are left out: they are as often an id.
OTHER_NAMES = {
    "count": "qty quantity copies counts number_of_copies no_of_copies num_copies card_count",
    "name": "full_name fullname card_name cardname names display_name character_name title card_title first_name",
    "picture": "photo image img pic portrait art artwork illustration pictures photos images photograph "
    "picture_file photo_file image_file picture_path photo_path image_path",
    "text": "card_text rules_text rules description body effect joke quote caption flavour_text flavor_text",
    "role": "job_title job position",
    "colour": "card_colour",
    "power": "special_power superpower ability",
    "kind": "card_kind",
}
# German, French, Spanish, Italian, Portuguese, Dutch and Polish, without their accents.
# "Nombre" is a count in French and a name in Spanish, so its cells decide.
TRANSLATED_NAMES = {
    "count": "anzahl menge stuck stueck stuckzahl stueckzahl kopien exemplare quantite qte exemplaires nb "
    "nombre_d'exemplaires nombre_de_cartes nombre_de_copies cantidad cant copias ejemplares unidades quantita qta "
    "copie quantidade qtd qtde exemplares aantal hoeveelheid exemplaren kopieen ilosc liczba sztuk liczba_kopii "
    "liczba_sztuk liczba_kart kopie nombre",
    "name": "kartenname nom_complet nom_de_la_carte nom nombre_completo nombre nome_completo nome volledige_naam "
    "kaartnaam naam nazwa_karty nazwa imie_i_nazwisko titel bezeichnung titre titulo titolo tytul vorname prenom "
    "voornaam imie",
    "picture": "bild foto bilddatei abbildung grafik imagen ilustracion fotografia immagine illustrazione imagem "
    "ilustracao afbeelding plaatje illustratie obraz obrazek zdjecie grafika ilustracja",
    "text": "kartentext regeltext texte texto testo tekst tresc beschreibung descripcion descrizione descricao "
    "beschrijving omschrijving opis effekt effet efecto effetto efeito efekt",
}
_TRANSLATED_FIELDS = {other: name for name, others in TRANSLATED_NAMES.items() for other in others.split()}
_DECORATION = re.compile(r"[\u200b-\u200f\ufeff.]|\([^()]*\)$")
_LONGEST_HEADER = 200

_FIELD_OF = {other: name for name in CARD_KEYS for other in (name, *OTHER_NAMES.get(name, "").split())}
_WHOLE_NUMBER = re.compile(r"\d+(?:[.,]0+)?")
_ROWS_SEARCHED = 100
NUMBERING = ("no", "no.", "nr", "nr.", "#", "n°", "nº", "lp", "lp.", "index", "row")  # headers that count the rows

Columns = Mapping[str, int]  # the column of each field, from 0
Cells = Callable[[int], Iterable[str]]  # those of a column, under its header

_TOTAL = re.compile(
    r"(?:grand |sub ?)?(?:totals?|sum|summe|gesamt|insgesamt|somme|suma|totale|soma|totaal|razem)(?: cards)? ?:?",
    re.IGNORECASE,
)
# FALSE, as spreadsheet programs write it in each of their languages.
_FALSE_WORDS = (
    "FALSE FALSCH FAUX FALSO FALS ONWAAR FAŁSZ FALSK FALSKT USANN EPÄTOSI NEPRAVDA HAMIS YANLIŞ ЛОЖЬ ХИБНІСТЬ ΨΕΥΔΕΣ ☐"
)
_UNTICKED = frozenset(_FALSE_WORDS.split())
_NUMERIC = re.compile(r"[\d.,\s%-]*")
_NOTE = re.compile(r"(?:notes?|source|nb|todo)\b.*|[#*(].*|(?:\S+\s+){4}.*|.*:.*", re.IGNORECASE | re.DOTALL)


def header_key(header: str) -> str:
    """A header as a field name."""
    return normal_key(unicodedata.normalize("NFC", header).strip(" \t\u200b\ufeff")).strip("_")


def bare(header: str) -> str:
    """`@count`, `Qty.` and `Photo (optional)`, without the extra marks and words."""
    return header_key(_DECORATION.sub("", header.strip()).strip(" @*:'\"")) if len(header) < _LONGEST_HEADER else ""


def field_named(header: str) -> str:
    """The field that a column with this header would fill."""
    return _FIELD_OF.get(bare(header)) or translated_field(bare(header)) or header_key(header)


def translated_field(key: str) -> str | None:
    """The field that a `bare` header names in another language."""
    return _TRANSLATED_FIELDS.get(unaccented(key))


@lru_cache(maxsize=1024)
def unaccented(key: str) -> str:
    letters = unicodedata.normalize("NFD", key.replace("ł", "l").replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def known_headers(row: Row, others: Collection[str] = ()) -> int:
    cells = [cell for cell in row.cells if 0 < len(cell) < 40 or cell in others][:100]
    keys = {*map(bare, cells), *map(header_key, cells)} if others else set(map(bare, cells))
    known = {key for key in keys if key in _FIELD_OF or key in others}
    # Each field counts once, so that the flash card "Bild, image" is not taken for a header.
    translated = set(map(translated_field, keys - known))
    return len(known) + len(translated - {None, *map(_FIELD_OF.get, known)})


def find_header(rows: Sequence[Row], others: Collection[str] = ()) -> int:
    """The index in `rows` of the column names, which may have a title above them."""
    top = rows[:_ROWS_SEARCHED]
    widest = max(row.filled for row in top)
    first_wide = next(index for index, row in enumerate(top) if row.filled > widest / 2)
    known = [known_headers(row, others) for row in top]
    best = max(range(len(top)), key=lambda index: (known[index], top[index].filled > 1))
    if known[best] > 1:
        return best
    # One familiar word further down is more likely a card called "Power" than the header.
    is_under_table = best > first_wide and top[first_wide].filled >= max(top[best].filled, 2)
    is_under_list = widest == 1 and best > 0 and bare("".join(top[best].cells)) not in ("name", "full_name", "text")
    return best if known[best] and not is_under_table and not is_under_list else first_wide


def map_columns(
    headers: Sequence[str], cells_of: Cells, chosen: Mapping[str, Value], place: Place, problems: Problems
) -> Batch:
    """A batch with no entries yet. `chosen` is the deck's `columns`; with no header row, each header is empty."""
    if sum(1 for header in headers if header.strip()) > limits.LIST_COLUMNS:
        message = f"this list has more columns than the limit of {limits.LIST_COLUMNS}"
        raise BadInput("too-large", message, "a list has a row for each card, and a column for each field")
    batch = Batch()
    columns = batch.column_numbers
    keys = [header_key(header) if header.strip() else "" for header in headers]
    for name, typed in chosen.items():
        with problems.catching(typed.place):
            columns[name] = _chosen_column(name, typed.text.strip(), headers, keys)

    taken = set(columns.values())
    free = {index: bare(headers[index]) for index, key in enumerate(keys) if key and index not in taken}
    for name in CARD_KEYS:
        names = [name, *OTHER_NAMES.get(name, "").split()]
        candidates = [index for index, key in free.items() if key in names]
        candidates.sort(key=lambda index: (names.index(free[index]), keys[index] != name))
        if name in chosen or not candidates:
            continue
        first = candidates[0]
        rivals = [index for index in candidates if name == "count" or keys[index] == keys[first]]
        if len(rivals) > 1:
            both = " and ".join(f'"{headers[index].strip()}" ({column_letter(index)})' for index in sorted(rivals)[:5])
            choice = column_letter(first) if keys.count(keys[first]) > 1 else headers[first].strip()
            hint = f'rename one, or add "columns: {{{name}: {choice}}}" {UNDER_LIST}'
            problems.error("ambiguous-column", f"the columns {both} could each be the {name}", place, hint)
        columns[name] = first
        batch.guessed.append(name)
        for index in rivals:
            del free[index]
    _map_translated(batch, free, cells_of, chosen)

    batch.renamed = {keys[index]: name for name, index in columns.items() if keys[index] not in ("", name)}
    for index in free:
        # A column whose field is taken gets a name that no layout uses, and so is reported as unused.
        is_taken = keys[index] in columns or keys[index] in chosen
        if is_taken and keys[index] not in CARD_KEYS and keys[index] not in chosen:
            message = f'two columns are called "{shortened(headers[index])}"; only the first can be printed'
            problems.warning("ambiguous-column", message, place, f"rename column {column_letter(index)}")
        columns[f"{keys[index]} {column_letter(index)}" if is_taken else keys[index]] = index
    return batch


def are_whole_numbers(cells: Iterable[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and all(map(_WHOLE_NUMBER.fullmatch, filled))


def _map_translated(batch: Batch, free: dict[int, str], cells_of: Cells, chosen: Collection[str]) -> None:
    """Gives the fields that no English header has claimed, taking their columns out of `free`."""
    for name, others in TRANSLATED_NAMES.items():
        names = others.split()
        found = sorted((names.index(unaccented(key)), index) for index, key in free.items() if unaccented(key) in names)
        # "Menge" may hold "200 g".
        fitting = [index for _, index in found if name != "count" or are_whole_numbers(cells_of(index))]
        if fitting and name not in batch.column_numbers and name not in chosen:
            batch.column_numbers[name] = fitting[0]
            batch.translated.append(name)
            del free[fitting[0]]


def _chosen_column(name: str, typed: str, headers: Sequence[str], keys: list[str]) -> int:
    key = header_key(typed)
    if keys.count(key) > 1:
        hint = f"rename one, or give its letter, such as {column_letter(keys.index(key))}"
        raise BadInput("ambiguous-column", f'there are two columns called "{shortened(typed)}"', hint)
    if key in keys:
        return keys.index(key)
    if re.fullmatch("[0-9]{1,5}", typed) and 1 <= int(typed) <= len(keys):
        return int(typed) - 1
    if re.fullmatch("[A-Z]{1,2}", typed) and column_index(typed) < min(len(keys), 52):
        return column_index(typed)
    if name in keys and key in CARD_KEYS:
        hint = f'the field comes first, then the column: "{key}: {headers[keys.index(name)].strip()}"'
    elif any(keys):
        hint = suggest(typed, [shortened(header) for header in headers if header.strip()][:40])
    else:
        hint = f"with no header row, give a number from 1 to {len(keys)}"
    raise BadInput("missing-column", f'the list has no column "{shortened(typed)}"', hint)


def card_rows(rows: Sequence[Row], header: Row | None, columns: Columns, top: Place, problems: Problems) -> list[Row]:
    """The rows under the header that are cards. Whatever else is left out is reported."""

    def warn(code: str, found: list[Row], message: str, hint: str) -> None:
        if found:
            numbers = [row.number for row in found]
            problems.warning(code, message.format(name_rows(numbers)), top.at_line(numbers[0]), hint)

    body = [row for row in rows if header is None or row.number > header.number]
    body = without_unticked(body, columns, top, problems)
    if header:
        above = [row for row in rows if row.number < header.number and row.filled >= max(header.filled, 2)]
        hint = "move the header to the top, if that is a card"
        warn("loose-rows", above, f"left out {{}}, above the header in row {header.number}", hint)
        repeats = [row for row in body if row.cells == header.cells]
        warn("loose-rows", repeats, "left out {}, where the header is repeated", "delete the extra header")
        body = [row for row in body if row.cells != header.cells]

    used = sorted(set(columns.values()))
    filled = [row for row in body if any(map(row.cell, used)) and not CODE_FENCE.fullmatch(row.cells[0])]
    cards, notes, odd_rows = _classify_rows(filled, columns)
    if header:
        split = _report_split_cells(cards, header, columns, top, problems)
        _report_unnamed_columns([row for row in body if row.number not in split], header, columns, top, problems)
    hint = "a card needs a name and belongs with the others; notes are safest on another sheet"
    warn("loose-rows", notes, "left out {}, which seemed to hold notes or totals and no card's name", hint)
    hint = "give it a name and put it with the others, or delete it if it is only a note"
    warn("odd-rows", odd_rows, "printing {} as a card, though it has no name or stands apart from the table", hint)
    return cards


def without_unticked(body: list[Row], columns: Columns, top: Place, problems: Problems) -> list[Row]:
    """A column of checkboxes runs on below the cards, and each unticked one is saved as FALSE."""
    printed = (columns.get("name"), columns.get("text"))  # where a card may really say FALSE

    def is_unticked(row: Row) -> bool:
        cells = ((column, cell.strip().upper()) for column, cell in enumerate(row.cells) if cell.strip())
        return all(cell in _UNTICKED and column not in printed for column, cell in cells)

    kept = [row for row in body if not is_unticked(row)]
    if len(kept) == len(body) or not any(row.filled > 1 for row in kept):  # with nothing beside them, they are cards
        return body
    numbers = [row.number for row in body if is_unticked(row)]
    message = f"left out {name_rows(numbers)}, with nothing but an unticked box or FALSE"
    problems.note("loose-rows", message, top.at_line(numbers[0]), "to make a card of one, fill in another of its cells")
    return kept


def _classify_rows(body: list[Row], columns: Columns) -> tuple[list[Row], list[Row], list[Row]]:
    """The cards, the notes, and those of the cards that might be notes."""

    def get(row: Row, name: str) -> str:
        return row.cell(columns[name]) if name in columns else ""

    end = len(body)
    while end > 1 and body[end - 1].filled == 1:
        end -= 1
    # Lone cells after a blank row, under rows that are fuller, are apart from the table.
    gaps = (index for index in range(max(end, 1), len(body)) if body[index].number > body[index - 1].number + 1)
    apart = next(gaps, len(body)) if body and body[end - 1].filled > 1 else len(body)
    last_named = next((index for index in reversed(range(apart)) if get(body[index], "name")), None)

    cards: list[Row] = []
    notes: list[Row] = []
    odd_rows: list[Row] = []
    for index, row in enumerate(body):
        name, kind = get(row, "name"), get(row, "kind")
        if index and (index >= len(body) - 5 or not name) and _is_total(row):
            is_card = False
        elif index >= apart:
            text = "".join(row.cells).strip()
            is_card = bool(name or kind or last_named is None) and not _NOTE.fullmatch(text)
            if is_card:
                odd_rows.append(row)
        elif name or last_named is None or (kind and not _NOTE.fullmatch(kind)):
            is_card = True
        else:
            is_card = row.filled > 1 and (index < last_named or bool(get(row, "picture")))
            if is_card:
                odd_rows.append(row)
        (cards if is_card else notes).append(row)
    return cards, notes, odd_rows


def _is_total(row: Row) -> bool:
    words = [cell.strip() for cell in row.cells if not _NUMERIC.fullmatch(cell) and not cell.startswith("=")]
    return len(words) == 1 and row.filled > 1 and bool(_TOTAL.fullmatch(words[0]))


def _report_split_cells(cards: list[Row], header: Row, columns: Columns, top: Place, problems: Problems) -> set[int]:
    """Reports text that a separator has cut in two, for want of quotes round it. Returns those rows' numbers."""
    if top.file.suffix.lower().startswith(".xls"):
        return set()
    width = len(header.cells)
    longer = {row.number for row in cards if "".join(row.cells[width:]).strip()}
    is_usual = len(longer) > max(2, len(cards) // 2)  # then the header lacks a name
    not_prose = {column for name, column in columns.items() if name in CARD_KEYS and name not in PROSE}
    split = set()
    for row in cards:
        # A space after some separators, but not after all, comes from a sentence.
        spaced = row.spaced if not header.spaced and len(row.spaced) < len(row.cells) - 1 else ()
        cuts = [at for at in spaced if not header.cell(at) or (row.cell(at)[:1].islower() and at not in not_prose)]
        if row.number in longer and (row.spaced or not is_usual):
            cuts = [*(cuts or spaced), width]
        if cuts:
            start, rest = row.cell(cuts[0] - 1), row.cell(cuts[0]) or "".join(row.cells[width:]).strip()
            message = f'a cell seems to be cut in two, so "{shortened(start)}" has lost "{shortened(rest)}"'
            hint = 'put "quotes" round text that has a comma or semicolon in it'
            if not header.cell(cuts[0]):
                hint += f"; if this is another column, name it in row {header.number}"
            code = "split-cell" if header.cell(cuts[0]) and row.number not in longer else "unnamed-column"
            problems.warning(code, message, top.at_line(row.number), hint, misprint=rest)
            split.add(row.number)
    return split


def _report_unnamed_columns(body: list[Row], header: Row, columns: Columns, top: Place, problems: Problems) -> None:
    used = set(columns.values())
    first = next(column for column in range(len(header.cells) + 1) if column not in used and not header.cell(column))
    found: dict[int, list[int]] = {}
    for row in body:
        if "".join(row.cells[first:]).strip():
            for column in range(first, len(row.cells)):
                if row.cell(column) and column not in used and not header.cell(column):
                    found.setdefault(column, []).append(row.number)
    for column, numbers in sorted(found.items())[:10]:
        message = f"column {column_letter(column)} has no header, so what it holds in {name_rows(numbers)} is left out"
        hint = f"name the column in row {header.number}, or clear it"
        problems.warning("unnamed-column", message, top.at_line(numbers[0]), hint)
