"""Cards and tokens laid out for a home printer."""

from deckgen.base.problems import BadInput, plural
from deckgen.draw.sheets.cards import card_sheets, split_into_sheets
from deckgen.draw.sheets.imposition import plan_grid
from deckgen.draw.sheets.tokens import pack_tokens, token_sheets
from deckgen.outputs.job import Job, PlannedFile, backs_differ, home_faces, home_file, home_settings, home_tokens


def plan_sheets(job: Job) -> list[PlannedFile]:
    deck, settings, faces = job.deck, job.deck.print, home_faces(job)
    has_backs = any(face.back for face in faces)
    try:
        grid = plan_grid(deck.size, settings, has_backs, backs_differ(job))
    except BadInput as error:
        job.problems.add(error.at(deck.place_of("size", "print.paper")))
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
        from deckgen.outputs.rulebook import rulebooks_of

        # On a sheet of its own: beside other cards, its back would show along their edges.
        batches.append([rulebooks_of(job).rules_card(settings.low_ink)])
    sheets = [sheet for batch in batches for sheet in split_into_sheets(batch, grid)]
    pages = list(card_sheets(job.context, sheets, grid))
    about = f"cards for a home printer: {plural(len(sheets), 'sheet')}, {how}"
    return [home_file(job, "sheets", about, pages, two_sided=has_backs)]


def plan_tokens(job: Job) -> list[PlannedFile]:
    deck, settings = job.deck, home_settings(job)
    try:
        sheets = pack_tokens(home_tokens(job), settings)
    except BadInput as error:
        job.problems.add(error.at(max(deck.tokens, key=lambda token: token.diameter).place))
        return []
    pages = list(token_sheets(job.context, sheets, settings))
    about = f"{plural(sum(map(len, sheets)), 'token')} on {plural(len(sheets), 'sheet')}"
    return [home_file(job, "tokens", about, pages, two_sided=True)]
