"""Bytes to text, however the file was saved."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from deckgen.problems import BadInput, Place, Problems

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = {
    b"{\\rtf": "rich text (RTF)",
    b"PK\x03\x04": "a Word, Pages or spreadsheet document",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
    b"<?xml": "an XML document",
}
# What Excel and Notepad write on Windows round the world, and on a Mac.
_CANDIDATES = (
    *("utf-8", "utf-16-le", "utf-16-be", "mac-roman", "cp874", "cp932", "cp949", "gb18030", "big5"),
    *(f"windows-{number}" for number in (1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257)),
)
_LIKELIER: dict[str | None, float] = {"Windows-1252": 1.25, "MacRoman": 1.2}  # a few names are little evidence
_FOREIGN_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\0-\x7f][^\0-@\[-`{-\x7f]*+")
# UTF-8 that was once opened as Windows-1252 and saved again: é becomes Ã©.
_GARBLED = re.compile("Ã[\xa1-\xbf‰–œŸ]|â€[™œ˜“”¦\x9d]|ðŸ|Å[‚¡¾™„]|\ufffd")


class Decoded(NamedTuple):
    text: str
    encoding: str  # `bom + text.encode(encoding)` is the file again
    bom: bytes = b""
    guessed: bool = False


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """A byte-order mark beats `encoding`, which beats detection. Raises BadInput."""
    bom, marked = next(((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", None))
    body = data[len(bom) :]
    for start, what in _NOT_TEXT.items():
        if body[:20].lower().startswith(start.lower()):
            hint = "save it as plain text: in TextEdit, Format > Make Plain Text; in Word, Save As > Plain Text"
            raise BadInput("not-text", f"this file is {what}, not plain text", hint)
    if known := marked or encoding:
        return Decoded(_decoded_as(body, known), known, bom)
    is_wide = b"\0" in body.rstrip(b"\0")
    lenient = body.decode("utf-8", "replace")
    # UTF-8 with damage in it is refused at that line, since no guess would suit all of it.
    if not is_wide and (
        "\ufffd" not in lenient or len(re.findall("[^\0-\x7f\ufffd]", lenient)) >= lenient.count("\ufffd")
    ):
        return Decoded(_decoded_as(body, "utf-8"), "utf-8")

    import chardet  # slow to start, and plain UTF-8 has no need of it

    # Only cells with accents are evidence: English jokes beside them would outvote the names.
    sample = body if is_wide else b"\n".join(cell for cell in re.split(rb"[\r\n\t,;]+", body) if not cell.isascii())
    found = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_CANDIDATES)
    guess = str(
        max(found, key=lambda one: one["confidence"] * _LIKELIER.get(one["encoding"], 1))["encoding"] or "utf-8"
    )
    guess = guess.lower().replace("macroman", "mac-roman")
    if "\0" in (text := _decoded_as(body, guess)).rstrip("\0"):
        line = text.count("\n", 0, text.index("\0")) + 1
        hint = "check that it is the right file; if so, type that line again"
        raise BadInput("not-text", f"this file is not plain text: line {line} has a zero byte", hint)
    return Decoded(text, guess, guessed=not guess.startswith("utf"))


def report_doubts(decoded: Decoded, path: Path, remedy: str, problems: Problems) -> None:
    """Say when the letters read may not be the letters meant."""
    if decoded.guessed:
        words = dict.fromkeys(word[:30] for word in _FOREIGN_WORD.findall(decoded.text[:200_000]))
        message = f"this file is not UTF-8, so its encoding was guessed to be {decoded.encoding}"
        hint = f"check that these are spelled right: {', '.join(list(words)[:5])}. To be sure, {remedy}"
        problems.warning("guessed-encoding", message, Place(path, 1), hint)
    elif not decoded.text.isascii() and (garbled := _GARBLED.search(decoded.text)):
        around = decoded.text[max(garbled.start() - 10, 0) : garbled.end() + 10]
        message = f'some letters look garbled, as in "{" ".join(around.split())}"'
        hint = "the file was once opened or saved in the wrong encoding: type those letters again"
        problems.warning("garbled-text", message, Place(path, decoded.text.count("\n", 0, garbled.start()) + 1), hint)


def _decoded_as(body: bytes, encoding: str) -> str:
    try:
        text = body.decode("windows-1252" if encoding.lower() == "ansi" else encoding)
        text.encode("utf-8")  # some codecs let half-characters through
    except UnicodeDecodeError as error:
        line = body.count(b"\n", 0, error.start) + 1
        message = f"line {line} has a character that is not {encoding} text"
        raise BadInput("bad-encoding", message, "type it again, and save the file as UTF-8") from None
    except (LookupError, ValueError):
        hint = "use a name such as utf-8, utf-16, windows-1252, windows-1250, mac-roman or shift-jis"
        raise BadInput("bad-encoding", f'there is no encoding called "{encoding}" that fits this file', hint) from None
    return text
