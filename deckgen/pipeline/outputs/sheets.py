"""Cards laid out for a home printer."""

from deckgen.draw.sheets.cards import card_sheets, split_into_sheets
from deckgen.draw.sheets.imposition import plan_grid
from deckgen.export.pdf.writer import write_pdf
from deckgen.pipeline.job import Job, PlannedFile, once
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
    if job.has_rules_card:
        from deckgen.pipeline.rulebooks import Rulebooks

        # On a sheet of its own: beside other cards, its back would show along their edges.
        batches.append([once(Rulebooks, job).rules_card(settings.low_ink)])
    sheets = [sheet for batch in batches for sheet in split_into_sheets(batch, grid)]
    pages = list(card_sheets(job.context, sheets, grid))
    about = f"cards for a home printer: {plural(len(sheets), 'sheet')}, {how}"
    duplex = settings.flip if sides == "duplex" else None
    return [PlannedFile(f"{job.stem}-sheets.pdf", about, lambda: write_pdf(pages, job.title, duplex=duplex))]
