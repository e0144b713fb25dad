"""Making the test sheet for `back_offset`, so that it goes through the printer as a deck's own sheets do."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from deckgen.base.files import Files
from deckgen.base.problems import BadInput, DeckError, OptionError, Problems
from deckgen.draw.sheets.calibration import calibration_sheet
from deckgen.export.pdf.writer import write_pdf
from deckgen.model.deck import Deck
from deckgen.model.settings import Flip, Orientation, Overrides, PrintSettings
from deckgen.outputs.job import backs_differ, drawn_job, two_sided_paper
from deckgen.pipeline.result import in_order
from deckgen.pipeline.run import Request, started
from deckgen.pipeline.writing import write_file
from deckgen.read.deck.printing import read_print_flags
from deckgen.read.game_files import read_words, template_folders


def write_calibration(
    path: Path, deck_path: Path | None, paper: str | None, flip: Flip | None, orientation: Orientation | None
) -> tuple[PrintSettings, Path | None]:
    """Returns the settings that the sheet is good for, and where any file that it replaced is kept.

    With no deck, it suits poker cards that share one back.
    """
    files, problems, overrides = Files(), Problems(), Overrides(paper=paper)
    words = read_words(template_folders(None, ()), files, problems)
    deck = Deck(path, "", (), words=words, print=PrintSettings(**read_print_flags(overrides, files, problems)))
    has_mixed_backs = False
    if deck_path:
        with started(Request(deck_path, overrides), files, problems) as job:
            if job is None or problems.fail():
                raise DeckError(in_order(problems))
            deck = job.deck
            has_mixed_backs = backs_differ(job)

    flags: dict[str, Any] = {name: value for name, value in (("flip", flip), ("orientation", orientation)) if value}
    settings = replace(deck.print, sides="duplex", **flags)
    without_cards = replace(deck, cards=(), tokens=(), fonts=(), icons={}, print=settings)
    try:
        sheet = two_sided_paper(deck.main_pile, settings, has_mixed_backs)
        with drawn_job(without_cards, files, problems) as empty:
            pages = calibration_sheet(empty.context, sheet)
    except BadInput as error:
        if deck_path:
            raise DeckError([error.at(deck.place_of("print.paper", "size"))]) from error
        raise OptionError(f"--paper: {settings.paper} is too small for the test sheet; use A5 or larger") from error
    if problems.fail():
        raise DeckError(in_order(problems))
    kept = write_file(path, write_pdf(pages, "Two-sided test sheet", duplex=settings.flip), files.used)
    return replace(settings, orientation="landscape" if sheet.width > sheet.height else "portrait"), kept
