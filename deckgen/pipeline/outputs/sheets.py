"""Cards laid out for a home printer."""

from deckgen.draw.faces.artist import Face
from deckgen.draw.sheets.cards import card_sheets, dealt_onto_sheets
from deckgen.draw.sheets.imposition import plan_grid
from deckgen.export.pdf.writer import write_pdf
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.records import home_settings
from deckgen.pipeline.shop.cards import has_rules_card
from deckgen.problems import BadInput, plural


def plan(job: Job) -> list[PlannedFile]:
    deck, settings, faces = job.deck, job.deck.print, job.home_faces
    has_backs = any(face.back for face in faces)
    try:
        grid = plan_grid(deck.size, settings, has_backs, job.backs_differ)
    except BadInput as error:
        job.problems.extend([error.at(deck.place_of("size", "print.paper"))])
        return []
    sides = settings.sides if has_backs else "single"
    edge = settings.flip.replace("-", " ")
    how = {
        "duplex": f"two-sided, flipped on the {edge}",
        "manual": f"fronts first, then turn the stack over its {edge} for the backs",
        "single": "fronts only",
        "fold": "to fold and glue",
    }[sides]
    batches = [faces]
    if has_rules_card(job):
        from deckgen.pipeline.outputs.rulebook import rules_card

        # On a sheet of its own: beside other cards, its back would show along their edges.
        batches.append([rules_card(job, settings.low_ink)])
    sheets = [sheet for batch in batches for sheet in dealt_onto_sheets(batch, grid)]
    pages = list(card_sheets(job.context, sheets, grid))
    about = f"cards for a home printer: {plural(len(sheets), 'sheet')}, {how}"
    made_from: list[Face | str] = [*(face for batch in batches for face in batch), home_settings(settings)]
    duplex = settings.flip if sides == "duplex" else None
    return [PlannedFile(f"{job.stem}-sheets.pdf", about, lambda: write_pdf(pages, job.title, duplex=duplex), made_from)]
