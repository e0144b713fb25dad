"""The proof picture."""

from deckgen.cache import cached, digest
from deckgen.draw.sheets.proof import proof_sheet
from deckgen.export.pdf.writer import write_pdf
from deckgen.export.raster import png_bytes, render_page
from deckgen.pipeline.job import Job, PlannedFile

_CARD_PIXELS = 420  # across the shorter side
_MOST_PIXELS = 40_000_000


def plan(job: Job) -> list[PlannedFile]:
    sheet = proof_sheet(job.context, job.faces, job.tokens, job.guides)
    per_mm = min(_CARD_PIXELS / min(job.deck.size), (_MOST_PIXELS / (sheet.size.width * sheet.size.height)) ** 0.5)
    width, height = (round(side * per_mm) for side in sheet.size)

    def rasterised(pdf: bytes) -> bytes:
        return png_bytes(render_page(pdf, 0, width, height))

    def render() -> bytes:
        pdf = write_pdf([sheet], "")
        return cached("proofs", digest(pdf, f"{width} {height}"), lambda: rasterised(pdf))

    about = "every card in one picture: look it over before you print"
    return [PlannedFile(f"{job.stem}-proof.png", about, render, is_slow=True)]
