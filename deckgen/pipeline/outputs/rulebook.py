"""The rulebook, the same as a booklet, and the leaflet for the box."""

from deckgen.export.pdf.writer import write_pdf
from deckgen.pipeline.job import Job, PlannedFile, once
from deckgen.pipeline.rulebooks import Rulebooks
from deckgen.problems import BadInput, plural
from deckgen.rulebook.book import Book, booklet_sheets


def plan(job: Job) -> list[PlannedFile]:
    deck, rulebooks = job.deck, once(Rulebooks, job)
    files = []
    if book := rulebooks.book(deck.print.low_ink):
        pages, about = book.pages[: book.reading_pages], f"the rules: {plural(book.reading_pages, 'A5 page')}"
        name = f"{job.stem}-rulebook.pdf"
        files.append(PlannedFile(name, about, lambda: write_pdf(pages, job.title, bookmarks=book.bookmarks)))
        files += _booklet(job, book)
    return files + _leaflet(job)


def _booklet(job: Job, book: Book) -> list[PlannedFile]:
    deck, settings = job.deck, job.home_settings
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
    duplex = settings.flip if settings.sides == "duplex" else None
    return [PlannedFile(f"{job.stem}-booklet.pdf", about, lambda: write_pdf(sheets, job.title, duplex=duplex))]


def _leaflet(job: Job) -> list[PlannedFile]:
    if not (leaflet := once(Rulebooks, job).leaflet):
        return []
    sheet, folding = leaflet
    about = (
        f"short rules for the box: cut on the solid lines, and fold its {folding.panels} panels between the blue marks"
    )
    return [PlannedFile(f"{job.stem}-leaflet.pdf", about, lambda: write_pdf([sheet], job.title))]
