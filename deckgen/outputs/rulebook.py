"""The rules in each of their forms. A job's templates are run and laid out at most once.

Jinja and Markdown are slow to import, so outputs that may not need this module import it when they do.
"""

from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from deckgen.base import limits
from deckgen.base.files import is_bundled
from deckgen.base.problems import BadInput, Place, plural
from deckgen.base.units import Size
from deckgen.draw.faces.artist import Face
from deckgen.export.pdf.writer import write_pdf
from deckgen.games import GAMES
from deckgen.model.drawing import Drawing
from deckgen.outputs.job import Job, PlannedFile, home_faces, home_file, home_settings, home_token_faces, per_job
from deckgen.read.encoding import decode, report_guessed_encoding
from deckgen.rulebook.book import Book, booklet_sheets, lay_out_book
from deckgen.rulebook.formatter import BookInputs
from deckgen.rulebook.markdown import Block, read_markdown
from deckgen.rulebook.short_rules import Folding, leaflet_sheet, rules_card_face
from deckgen.rulebook.templates import Templates
from deckgen.rulebook.variables import MOST_ROOM, template_variables


class Rulebooks:
    def __init__(self, job: Job) -> None:
        self._job, deck = job, job.deck
        self._playable = bool(deck.game and deck.is_complete and GAMES[deck.game].is_playable(deck))
        self._path = None if deck.rulebook else job.template("rulebook.md")
        if deck.rulebook:
            with job.problems.catching(deck.rulebook.place):
                self._path = job.files.find(deck.rulebook.text, deck.rulebook.place.file.parent)
        self._roots = (*([self._path.parent] if self._path else []), *deck.template_folders)
        self._variables = template_variables(deck, job.table_sizes, self._playable)
        self._templates = Templates(self._roots, deck.template_folders, job.files, job.problems, self._text, deck.words)
        self._books: dict[bool, Book | None] = {}

    def inputs(self, low_ink: bool) -> BookInputs:
        job = self._job
        faces = {face.card.identity: face for face in (home_faces(job) if low_ink else job.faces)}
        tokens, theme = home_token_faces(job) if low_ink else job.token_faces, replace(job.deck.theme, low_ink=low_ink)
        return BookInputs(job.context, job.files, self._roots, theme, faces, tokens)

    def book(self, low_ink: bool) -> Book | None:
        if low_ink not in self._books and self._path and self._blocks is not None:
            self._books[low_ink] = lay_out_book(self.inputs(low_ink), self._blocks, Place(self._path, 1))
        return self._books.get(low_ink)

    def pocket(self, size: Size) -> list[Drawing]:
        """The pages; none when a reported problem prevents them. Raises BadInput when the rules do not fit."""
        from deckgen.rulebook.pocket import pocket_pages

        def edition(room: int) -> list[Block] | None:
            built_in = self._variables["built_in"]
            return self._read(self._path, pocket=True, built_in=built_in and {**built_in, "room": room})

        if not (fullest := edition(MOST_ROOM)):
            return []
        shorter = (edition(room) or fullest for room in reversed(range(MOST_ROOM)) if self._job.deck.game)
        return pocket_pages(self.inputs(low_ink=False), chain([fullest], shorter), size)

    @cached_property
    def leaflet(self) -> tuple[Drawing, Folding] | None:
        """None when the game has none, or a reported problem prevents it."""
        deck = self._job.deck
        if not (blocks := self.short_rules("leaflet.md")):
            return None
        try:
            return leaflet_sheet(self.inputs(deck.print.low_ink), blocks)
        except BadInput as error:
            self._job.problems.add(error.at(deck.place_of("size", "print.paper"), severity="warning"))
            return None

    def rules_card(self, low_ink: bool = False) -> Face:
        """The rules in brief, on both sides of one card; blank when the deck cannot be played."""
        return rules_card_face(self.inputs(low_ink), self.short_rules("rules-card.md") or [])

    def short_rules(self, name: str) -> list[Block] | None:
        return self._read(self._job.template(name)) if self._playable else None

    @cached_property
    def _blocks(self) -> list[Block] | None:
        return self._read(self._path)

    def _read(self, path: Path | None, **variables: object) -> list[Block] | None:
        source = path and self._templates.render(path, self._variables | variables)
        return read_markdown(source, self._job.context) if source else None

    def _text(self, path: Path) -> str:
        decoded = decode(self._job.files.read(path, limits.TEXT_FILE_BYTES), "utf-8" if is_bundled(path) else None)
        report_guessed_encoding(decoded, path, "save the file as UTF-8", self._job.problems)
        return decoded.text


rulebooks_of = per_job(Rulebooks)


def plan_rulebook(job: Job) -> list[PlannedFile]:
    deck, rulebooks = job.deck, rulebooks_of(job)
    files = []
    if book := rulebooks.book(deck.print.low_ink):
        pages, about = book.pages[: book.reading_pages], f"the rules: {plural(book.reading_pages, 'A5 page')}"
        name = f"{job.stem}-rulebook.pdf"
        files.append(
            PlannedFile(name, about, lambda: write_pdf(pages, job.title, job.language, bookmarks=book.bookmarks))
        )
        files += _booklet(job, book)
    if rulebooks.leaflet:
        sheet, folding = rulebooks.leaflet
        how = f"cut on the solid lines, and fold its {folding.panels} panels between the blue marks"
        files.append(home_file(job, "leaflet", f"short rules for the box: {how}", [sheet]))
    return files


def _booklet(job: Job, book: Book) -> list[PlannedFile]:
    deck, settings = job.deck, home_settings(job)
    try:
        sheets = booklet_sheets(book.pages, settings)
    except BadInput as error:
        job.problems.add(error.at(deck.place_of("print.paper", "print.margin"), severity="warning"))
        return []
    edge = settings.flip.replace("-", " ")
    how = {
        "duplex": f"two-sided, flipped on the {edge}",
        "manual": f"outsides first, then turn the stack over its {edge}",
    }.get(settings.sides, "each made of two pages glued back to back")
    about = f"the rules to fold and staple: {plural(len(sheets) // 2, 'sheet')}, {how}"
    return [home_file(job, "booklet", about, sheets, two_sided=True)]
