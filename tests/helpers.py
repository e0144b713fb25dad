"""Running deckgen as a user does, and reading its files back with other people's tools."""

import json
import textwrap
from pathlib import Path

import pdfplumber
import pypdfium2
from click.testing import CliRunner

from deckgen.cli import commands

ROOT = Path(__file__).parent.parent
DECKS = ROOT / "decks"
MM = 72 / 25.4  # points


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def run(*arguments):
    """The command's result. An exception, which a user would see as a traceback, fails the test."""
    return CliRunner().invoke(commands, [str(argument) for argument in arguments], catch_exceptions=False)


def report(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def problems(found, code=None):
    """From a JSON report: those with this code, or else all errors and warnings."""
    return [one for one in found["problems"] if (one["code"] == code if code else one["severity"] != "note")]


def build(deck, only, *flags):
    """Builds into `out` beside the deck, and returns that folder."""
    result = run("build", deck, "-o", deck.parent / "out", "--only", only, *flags)
    assert result.exit_code == 0, result.output
    return deck.parent / "out"


def page_texts(path, pages=None):
    with pdfplumber.open(path) as pdf:
        return [pdf.pages[index].extract_text() for index in pages or range(len(pdf.pages))]


def all_text(path):
    """Of every page, on one line."""
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(word for page in pdf for word in page.get_textpage().get_text_range().split())


def page_image(path, index=0, dpi=100):
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[index].render(scale=dpi / 72).to_pil().convert("RGB")
