"""Tuck boxes for the cards and the tokens."""

from deckgen.draw.box import sizes
from deckgen.draw.box.pages import box_pages, plan_cutting
from deckgen.drawing import Drawing
from deckgen.export.pdf.writer import write_pdf
from deckgen.pipeline.boxes import card_box, token_box
from deckgen.pipeline.job import Job, PlannedFile, once
from deckgen.problems import A3_PAPER


def plan(job: Job) -> list[PlannedFile]:
    pages, made = boxes_to_cut(job)
    if not pages:
        return []
    about = f"a tuck box for {' and one for '.join(made)}: print it one-sided on thin card"
    return [PlannedFile(f"{job.stem}-box.pdf", about, lambda: write_pdf(pages, job.title))]


def boxes_to_cut(job: Job) -> tuple[list[Drawing], list[str]]:
    """The pages, and what each box on them is for."""
    deck, settings = job.deck, job.deck.print
    # The box lists only what is really made.
    has_leaflet = _has_leaflet(job)
    for_tokens = sizes.for_tokens(deck.size, [face.token for face in job.tokens]) if job.tokens else None
    has_token_box = bool(for_tokens and plan_cutting(for_tokens, settings))

    stack = (job.card_count + job.has_rules_card) * settings.card_thickness + sizes.LEAFLET * has_leaflet
    artist = card_box(job, "leaflet" * has_leaflet, has_token_box, settings.low_ink)
    boxes = {"cards": (sizes.for_cards(deck.size, stack), artist)}
    if for_tokens:
        boxes["tokens"] = for_tokens, token_box(job, settings.low_ink)

    pages: list[Drawing] = []
    made = []
    for what, (inside, artist) in boxes.items():
        if cutting := plan_cutting(inside, settings):
            pages += box_pages(artist, cutting)
            made.append(f"the {what}" + (" (in two pieces)" if cutting.pieces[1:] else ""))
        else:
            message = f"there is no box for the {what}: one of {inside} cannot be cut from {settings.paper} paper"
            hint = "use larger paper for it, as in `--only box --paper a3`, or buy a box of that size"
            job.problems.note("box-too-large", message, deck.place_of("print.paper", "size"), hint, fixes=[A3_PAPER])
    return pages, made


def _has_leaflet(job: Job) -> bool:
    if not job.template("leaflet.md"):
        return False
    from deckgen.pipeline.rulebooks import Rulebooks

    return bool(once(Rulebooks, job).leaflet)
