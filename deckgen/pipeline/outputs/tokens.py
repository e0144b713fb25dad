"""Token sheets for a home printer."""

from deckgen.draw.sheets.tokens import pack_tokens, token_sheets
from deckgen.export.pdf.writer import write_pdf
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.problems import BadInput, plural


def plan(job: Job) -> list[PlannedFile]:
    deck, settings = job.deck, job.home_settings
    try:
        sheets = pack_tokens(job.home_tokens, settings)
    except BadInput as error:
        job.problems.extend([error.at(max(deck.tokens, key=lambda token: token.diameter).place)])
        return []
    pages = list(token_sheets(job.context, sheets, settings))
    about = f"{plural(sum(map(len, sheets)), 'token')} on {plural(len(sheets), 'sheet')}"
    duplex = settings.flip if settings.sides == "duplex" else None
    return [PlannedFile(f"{job.stem}-tokens.pdf", about, lambda: write_pdf(pages, job.title, duplex=duplex))]
