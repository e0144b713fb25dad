"""Cards, tiles, boards and tokens laid out for a home printer."""

from collections.abc import Mapping, Sequence

from deckgen.base.problems import BadInput, plural
from deckgen.base.units import Size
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
    """Piles of one size and shape run on from each other, if that saves a sheet."""
    own, order = by_pile(faces), [*job.piles, *job.token_piles]
    runs = [[pile] for pile in sorted(own, key=order.index)]
    sheets = _sheets_of(job, runs, own, settings)
    alike: dict[tuple[Size, str], list[Pile]] = {}
    for (pile,) in runs:
        alike.setdefault((pile.size, pile.shape), []).append(pile)
    for piles in (piles for piles in alike.values() if len(piles) > 1):
        joined = [piles if run == piles[:1] else run for run in runs if run[0] not in piles[1:]]
        # Backs that differ need bleed between them, so one run can also take more paper.
        if 0 < len(fewer := _sheets_of(job, joined, own, settings)) < len(sheets):
            runs, sheets = joined, fewer
    return sheets


def _sheets_of(
    job: Job, runs: Sequence[Sequence[Pile]], own: Mapping[Pile, Sequence[Face]], settings: PrintSettings
) -> list[Sheet]:
    """Each run of piles in turn, and boards last. The first decides which way round all the paper goes."""
    sheets: list[Sheet] = []
    boards: list[Face] = []
    for run in runs:
        pile, faces = run[0], [face for pile in run for face in own[pile]]
        whole = [face for pile in run for face in job.piles.get(pile, own[pile])]
        has_backs, may_turn = any(face.back for face in whole), all(pile.name for pile in run)
        try:
            grid = plan_grid(pile.size, settings, has_backs, backs_differ(job, whole), pile.shape, may_turn)
        except BadInput as error:
            if len(run) > 1:
                return []
            if not pile.name or pile.is_tokens:
                job.problems.add(error.at(pile.place if pile.name else job.deck.place_of("size", "print.paper")))
                return []
            message = f'the pile "{pile.name}" is {pile.measure}, so at home it prints in parts to glue together'
            job.problems.note("in-parts", message, pile.place, "check its `size`; larger `paper` needs fewer parts")
            boards += faces
            continue
        add_to_sheets(sheets, faces, grid, settings.margin)
        settings = facing(settings, grid.paper)
    for face in boards:
        with job.problems.catching(face.card.pile.place):
            sheets += board_sheets(job.context, face, papers(settings)[0]) * face.card.count
    return sheets
