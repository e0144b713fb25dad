"""Reading rulebooks back."""

import pypdfium2

from deckgen.base.files import Files
from deckgen.base.problems import Problems
from deckgen.outputs.rulebook import plan_rulebook
from deckgen.pipeline.run import Request, started
from tests.helpers import build


def pages_of(path):
    """Each page's words on one line. PDFium is many times quicker than pdfplumber on pages full of art."""
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def words_of(deck, form="rulebook", *flags):
    return " ".join(pages_of(build(deck, "rulebook", *flags) / f"{deck.stem}-{form}.pdf"))


def job_of(deck):
    return started(Request(deck), Files(), Problems())


def faults_in(deck):
    """The errors and warnings that `check` would give for the rulebook."""
    with job_of(deck) as job:
        plan_rulebook(job)
        job.context.finish()
        return [problem for problem in job.problems if problem.severity != "note"]
