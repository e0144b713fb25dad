"""The print shop's PDF."""

from deckgen.export.pdf import Press, write_pdf
from deckgen.pipeline.job import Job, PlannedFile


def plan(job: Job) -> list[PlannedFile]:
    pages = [side for face in job.faces for _ in range(face.card.count) for side in (face.front, face.back) if side]
    press = Press(job.deck.print.shop.bleed)
    about = "a card per page, with bleed"
    return [PlannedFile(f"{job.stem}-press.pdf", about, lambda: write_pdf(pages, job.deck.title, press=press), True)]
