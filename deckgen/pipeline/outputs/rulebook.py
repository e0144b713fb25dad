"""The rulebook, the same as a booklet, the leaflet for the box, and the rules card."""

from functools import cached_property
from pathlib import Path

from deckgen import limits
from deckgen.draw.faces.artist import Face
from deckgen.drawing import Drawing
from deckgen.export.pdf.writer import write_pdf
from deckgen.games import GAMES
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.records import home_settings
from deckgen.problems import BadInput, Place, plural
from deckgen.read.encoding import decode, report_doubts
from deckgen.rulebook.formats.book import Book, lay_out_book
from deckgen.rulebook.formats.booklet import booklet_sheets
from deckgen.rulebook.formats.leaflet import leaflet_sheet
from deckgen.rulebook.formats.rules_card import rules_card_face
from deckgen.rulebook.layout.formatter import BookInputs
from deckgen.rulebook.markdown.document import Block
from deckgen.rulebook.markdown.parser import read_markdown
from deckgen.rulebook.template.folders import BUILT_IN
from deckgen.rulebook.template.loader import Templates
from deckgen.rulebook.template.variables import template_variables
from deckgen.rulebook.theme import theme_of


def plan(job: Job) -> list[PlannedFile]:
    deck, rulebooks = job.deck, _rulebooks(job)
    files = []
    if book := rulebooks.book(deck.print.low_ink):
        pages, about = book.pages[: book.reading], f"the rules: {plural(book.reading, 'A5 page')}"
        name = f"{job.stem}-rulebook.pdf"
        files.append(PlannedFile(name, about, lambda: write_pdf(pages, deck.title, bookmarks=book.bookmarks), pages))
        files += _booklet(job, book)
    return files + _leaflet(job, rulebooks)


def rulebook_pages(job: Job) -> list[Drawing]:
    """The A5 pages in full colour with bleed, a multiple of four; none when a reported problem prevents them."""
    book = _rulebooks(job).book(low_ink=False)
    return book.pages if book else []


def rules_card(job: Job, low_ink: bool = False) -> Face:
    """The rules in brief, on both sides of one card; blank when the deck cannot be played."""
    rulebooks = _rulebooks(job)
    return rules_card_face(rulebooks.inputs(low_ink), rulebooks.short_rules("card") or [])


def _booklet(job: Job, book: Book) -> list[PlannedFile]:
    deck, settings = job.deck, job.home_settings
    try:
        sheets = booklet_sheets(book.pages, settings)
    except BadInput as error:
        job.problems.warning(error.code, error.message, deck.place_of("print.paper", "print.margin"), error.hint)
        return []
    edge = settings.flip.replace("-", " ")
    how = {
        "duplex": f"two-sided, flipped on the {edge}",
        "manual": f"outsides first, then turn the stack over its {edge}",
    }.get(settings.sides, "each made of two pages glued back to back")
    about = f"the rules to fold and staple: {plural(len(sheets) // 2, 'sheet')}, {how}"
    made_from: list[Drawing | str] = [*book.pages, home_settings(settings)]
    duplex = settings.flip if settings.sides == "duplex" else None
    return [
        PlannedFile(f"{job.stem}-booklet.pdf", about, lambda: write_pdf(sheets, deck.title, duplex=duplex), made_from)
    ]


def _leaflet(job: Job, rulebooks: "_Rulebooks") -> list[PlannedFile]:
    deck = job.deck
    if not (blocks := rulebooks.short_rules("leaflet")):
        return []
    try:
        sheet, folding = leaflet_sheet(rulebooks.inputs(deck.print.low_ink), blocks)
    except BadInput as error:
        job.problems.warning(error.code, error.message, deck.place_of("size", "print.paper"), error.hint)
        return []
    about = f"short rules for the box: cut on the solid lines, and fold its {folding.panels} panels on the dashes"
    return [PlannedFile(f"{job.stem}-leaflet.pdf", about, lambda: write_pdf([sheet], deck.title), [sheet])]


def _rulebooks(job: Job) -> "_Rulebooks":
    if __name__ not in job.kept:
        job.kept[__name__] = _Rulebooks(job)
    rulebooks: _Rulebooks = job.kept[__name__]
    return rulebooks


class _Rulebooks:
    """One job's templates, each run and laid out at most once."""

    def __init__(self, job: Job) -> None:
        self._job, deck = job, job.deck
        rows = GAMES[deck.game].deal_table(deck).rows if deck.game and deck.whole else ()
        self._playable = bool(rows) and all(row.playable for row in rows)
        self._path = BUILT_IN / f"{deck.game}.md" if deck.game and not deck.rulebook else None
        if deck.rulebook:
            try:
                self._path = job.files.find(deck.rulebook.text, deck.rulebook.place.file.parent)
            except BadInput as error:
                job.problems.extend([error.at(deck.rulebook.place)])
        self._variables = template_variables(deck, self._playable)
        self._templates = Templates(self._path.parent if self._path else BUILT_IN, job.files, job.problems, self._text)
        self._books: dict[bool, Book | None] = {}

    def inputs(self, low_ink: bool) -> BookInputs:
        job = self._job
        faces = {face.card.identity: face for face in (job.home_faces if low_ink else job.faces)}
        tokens = job.home_tokens if low_ink else job.tokens
        return BookInputs(job.context, job.files, self._templates.root, theme_of(job.deck.game, low_ink), faces, tokens)

    def book(self, low_ink: bool) -> Book | None:
        if low_ink not in self._books and self._path and self._blocks is not None:
            self._books[low_ink] = lay_out_book(self.inputs(low_ink), self._blocks, Place(self._path, 1))
        return self._books.get(low_ink)

    def short_rules(self, form: str) -> list[Block] | None:
        return self._read(BUILT_IN / f"{self._job.deck.game}-{form}.md") if self._playable else None

    @cached_property
    def _blocks(self) -> list[Block] | None:
        return self._read(self._path) if self._path else None

    def _read(self, path: Path) -> list[Block] | None:
        source = self._templates.render(path, self._variables)
        return read_markdown(source, self._job.context) if source else None

    def _text(self, path: Path) -> str:
        decoded = decode(self._job.files.read(path, limits.TEXT_FILE_BYTES))
        report_doubts(decoded, path, "save the file as UTF-8", self._job.problems)
        return decoded.text
