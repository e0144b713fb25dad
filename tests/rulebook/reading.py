"""Reading rulebooks back."""

import pypdfium2

from deckgen.base.files import Files
from deckgen.base.problems import Problems
from deckgen.outputs import plan_output
from deckgen.outputs.rulebook import plan_rulebook
from deckgen.pipeline.result import in_order, stops_build
from deckgen.pipeline.run import Request, started


def pages_of(path):
    """Each page's words on one line. PDFium is many times quicker than pdfplumber on pages full of art."""
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def words_of(deck):
    with job_of(deck) as job:
        return " ".join(pages_of(pdf_of(job, "rulebook")))


def pdf_of(job, name, output="rulebook"):
    """The bytes of one of an output's files. The others are laid out and checked, but not made."""
    files = {file.name: file for file in plan_output(output, job)}
    job.context.finish()
    assert not [problem for problem in in_order(job.problems, job.deck) if stops_build(problem, False, False)]
    return files[f"{job.stem}-{name}.pdf"].render()


def job_of(deck):
    return started(Request(deck), Files(), Problems())


def faults_in(deck):
    """The errors and warnings that `check` would give for the rulebook."""
    with job_of(deck) as job:
        plan_rulebook(job)
        job.context.finish()
        return [problem for problem in job.problems if problem.severity != "note"]
