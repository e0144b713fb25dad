"""Cards, tiles, boards and tokens laid out for a home printer."""

from collections.abc import Sequence

from deckgen.base.problems import BadInput, plural
from deckgen.draw.faces.artist import Face, by_pile
from deckgen.draw.sheets.boards import board_sheets
from deckgen.draw.sheets.cards import Sheet, add_to_sheets, card_sheets
from deckgen.draw.sheets.imposition import facing, papers, plan_grid
from deckgen.model.deck import Pile
from deckgen.model.settings import PrintSettings
from deckgen.outputs.job import Job, PlannedFile, backs_differ, home_faces, home_file, home_settings, home_token_faces


def plan_sheets(job: Job) -> list[PlannedFile]:
    return _sheets(job, home_faces(job), "sheets", "cards", job.has_rules_card)


def pile_sheets(job: Job, pile: Pile, name: str) -> list[PlannedFile]:
    return _sheets(job, by_pile(home_faces(job))[pile], name, f'only "{pile.name}"', False)


def _sheets(job: Job, faces: Sequence[Face], name: str, what: str, has_rules_card: bool) -> list[PlannedFile]:
    settings = job.deck.print
    if settings.sides in ("duplex", "manual"):  # as on the test sheet, whichever piles a reprint holds
        settings = home_settings(job)
    if not (sheets := _laid_out(job, faces, settings)):
        return []
    if has_rules_card:
        from deckgen.outputs.rulebook import rulebooks_of

        # On a sheet of its own: beside other cards, its back would show along their edges.
        card = rulebooks_of(job).rules_card(settings.low_ink)
        sheets += _laid_out(job, [card], facing(settings, sheets[0][0].grid.paper))
    has_backs = any(face.back for face in faces)
    edge = settings.flip.replace("-", " ")
    how = {
        "duplex": f"two-sided, flipped on the {edge}",
        "manual": f"fronts first, then turn the stack over its {edge} for the backs",
        "single": "fronts only",
        "fold": "to fold and glue",
    }[settings.sides if has_backs else "single"]
    about = f"{what} for a home printer: {plural(len(sheets), 'sheet')}, {how}"
    return [home_file(job, name, about, list(card_sheets(job.context, sheets)), two_sided=has_backs)]


def plan_tokens(job: Job) -> list[PlannedFile]:
    faces = home_token_faces(job)
    if not (sheets := _laid_out(job, faces, home_settings(job))):
        return []
    pages = list(card_sheets(job.context, sheets, "sheets.tokens"))
    about = f"{plural(sum(face.card.count for face in faces), 'token')} on {plural(len(sheets), 'sheet')}"
    return [home_file(job, "tokens", about, pages, two_sided=any(face.back for face in faces))]


def _laid_out(job: Job, faces: Sequence[Face], settings: PrintSettings) -> list[Sheet]:
    """Each pile in turn, and boards last. The first decides which way round all the paper goes."""
    sheets: list[Sheet] = []
    boards: list[Face] = []
    order = [*job.piles, *job.token_piles]
    for pile, own in sorted(by_pile(faces).items(), key=lambda item: order.index(item[0])):
        has_backs = any(face.back for face in job.piles.get(pile, own))
        differ = backs_differ(job, job.piles.get(pile, own))
        try:
            grid = plan_grid(pile.size, settings, has_backs, differ, pile.shape, may_turn=bool(pile.name))
        except BadInput as error:
            if not pile.name or pile.is_tokens:
                job.problems.add(error.at(pile.place if pile.name else job.deck.place_of("size", "print.paper")))
                return []
            message = f'the pile "{pile.name}" is {pile.measure}, so at home it prints in parts to glue together'
            job.problems.note("in-parts", message, pile.place, "check its `size`; larger `paper` needs fewer parts")
            boards += own
            continue
        add_to_sheets(sheets, own, grid, settings.margin)
        settings = facing(settings, grid.paper)
    for face in boards:
        with job.problems.catching(face.card.pile.place):
            sheets += board_sheets(job.context, face, papers(settings)[0]) * face.card.count
    return sheets
