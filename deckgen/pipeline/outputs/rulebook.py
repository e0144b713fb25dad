"""The rulebook, the same as a booklet, the leaflet for the box, and the rules card."""

from deckgen.draw.faces.artist import Face
from deckgen.drawing import Drawing
from deckgen.export.pdf.writer import write_pdf
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.records import home_settings
from deckgen.problems import BadInput, plural
from deckgen.rulebook.formats.book import Book
from deckgen.rulebook.formats.booklet import booklet_sheets
from deckgen.rulebook.formats.rules_card import rules_card_face


def plan(job: Job) -> list[PlannedFile]:
    deck, rulebooks = job.deck, job.rulebooks
    files = []
    if book := rulebooks.book(deck.print.low_ink):
        pages, about = book.pages[: book.reading], f"the rules: {plural(book.reading, 'A5 page')}"
        name = f"{job.stem}-rulebook.pdf"
        files.append(PlannedFile(name, about, lambda: write_pdf(pages, job.title, bookmarks=book.bookmarks), pages))
        files += _booklet(job, book)
    return files + _leaflet(job)


def rules_card(job: Job, low_ink: bool = False) -> Face:
    """The rules in brief, on both sides of one card; blank when the deck cannot be played."""
    return rules_card_face(job.rulebooks.inputs(low_ink), job.rulebooks.short_rules("rules-card.md") or [])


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
        PlannedFile(f"{job.stem}-booklet.pdf", about, lambda: write_pdf(sheets, job.title, duplex=duplex), made_from)
    ]


def _leaflet(job: Job) -> list[PlannedFile]:
    if not job.rulebooks.leaflet:
        return []
    sheet, folding = job.rulebooks.leaflet
    about = (
        f"short rules for the box: cut on the solid lines, and fold its {folding.panels} panels between the blue marks"
    )
    return [PlannedFile(f"{job.stem}-leaflet.pdf", about, lambda: write_pdf([sheet], job.title), [sheet])]
