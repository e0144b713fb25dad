"""Running deckgen as a user does, and reading its files back with other people's tools."""

import json
import re
import textwrap
from io import BytesIO
from pathlib import Path

import pdfplumber
import pikepdf
import pypdfium2
from click.testing import CliRunner
from openpyxl import Workbook

from deckgen.cli import commands
from deckgen.pipeline.run import Request
from deckgen.pipeline.run import run as run_request

ROOT = Path(__file__).parent.parent
DECKS = ROOT / "decks"
MM = 72 / 25.4  # points
# All of PDF's that show, place, colour or mark text.
_TEXT_OPERATORS = "BT ET Tc Tw Tz TL Tf Tr Ts Td TD Tm T* Tj TJ ' \" q Q cm Do gs g rg k cs sc scn BMC BDC EMC"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def workbook(rows, change=lambda sheet: None):
    """The bytes of a workbook holding `rows`, after `change` has had its sheet."""
    book, saved = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(saved)
    return saved.getvalue()


def run(*arguments):
    """The command's result. An exception, which a user would see as a traceback, fails the test."""
    return CliRunner().invoke(commands, [str(argument) for argument in arguments], catch_exceptions=False)


def report(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def problems(found, code=None):
    """From a JSON report: those with this code, or else all errors and warnings."""
    return [one for one in found["problems"] if (one["code"] == code if code else one["severity"] != "note")]


def problems_in(deck, only, code):
    """Those with this code that a check finds when it lays out one output, and so spares the rulebook and box."""
    found = run_request(Request(deck, only=[only]), write=False).result.problems
    return [problem for problem in found if problem.code == code]


def build(deck, only, *flags):
    """Builds into `out` beside the deck, and returns that folder."""
    result = run("build", deck, "-o", deck.parent / "out", "--only", only, *flags)
    assert result.exit_code == 0, result.output
    return deck.parent / "out"


def open_text(path):
    """In pdfplumber, with the text alone: it would take seconds over the paths of the art."""
    with pikepdf.open(path) as pdf:
        streams = [one for one in pdf.objects if isinstance(one, pikepdf.Stream)]
        forms = [stream for stream in streams if stream.get("/Subtype") == "/Form"]
        for stream in (*forms, *(page.Contents for page in pdf.pages)):
            may_have_text = re.search(rb"BT|Do", stream.read_bytes())
            kept = pikepdf.parse_content_stream(stream, _TEXT_OPERATORS) if may_have_text else []
            stream.write(pikepdf.unparse_content_stream(kept))
        pdf.save(copy := BytesIO(), compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
    return pdfplumber.open(copy)


def page_texts(path, pages=None):
    with open_text(path) as pdf:
        return [pdf.pages[index].extract_text() for index in pages or range(len(pdf.pages))]


def all_text(path):
    """Of every page, on one line."""
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(word for page in pdf for word in page.get_textpage().get_text_range().split())


def page_image(path, index=0, dpi=100):
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[index].render(scale=dpi / 72).to_pil().convert("RGB")
