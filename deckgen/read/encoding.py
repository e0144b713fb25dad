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
# What Excel and Notepad write on Western Windows, on a Mac, in Central Europe and in Russia.
_LIKELY = ("windows-1252", "mac-roman", "windows-1250", "windows-1251")
_LESS_LIKELY = ["cp932", "gb18030", "cp949", "big5", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"]
_FOREIGN_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\0-\x7f][^\0-@\[-`{-\x7f]*+")
_PUNCTUATION = "‘’“”„«»–—…€£¥°©®™•·¿¡×½¼¾§±²³µ\xa0"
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
    if known := marked or encoding or _unmarked_utf16(body):
        return Decoded(_decoded_as(body, known), known, bom)
    if b"\0" in body.rstrip(b"\0"):
        line = body.count(b"\n", 0, body.index(b"\0")) + 1
        hint = "check that it is the right file; if so, type that line again"
        raise BadInput("not-text", f"this file is not plain text: line {line} has a zero byte", hint)
    try:
        return Decoded(body.decode("utf-8"), "utf-8")
    except UnicodeDecodeError:
        lenient = body.decode("utf-8", "replace")
    if len(re.findall("[^\0-\x7f\ufffd]", lenient)) >= lenient.count("\ufffd"):
        _decoded_as(body, "utf-8")  # UTF-8 with damage, or two encodings pasted together: no guess suits all of it
    guess = _guess(body)
    return Decoded(_decoded_as(body, guess), guess, guessed=True)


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


def _unmarked_utf16(body: bytes) -> str | None:
    even, odd = body[0:2000:2], body[1:2000:2]
    if odd.count(0) > len(odd) / 4 > even.count(0):
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 4 > odd.count(0) else None


def _guess(body: bytes) -> str:
    # Statistical detectors misjudge a few accented names, which is the usual case, so they come second.
    sample = b"\n".join([line[:2000] for line in body.splitlines() if not line.isascii()][:200])
    oddness = {name: _oddness(sample.decode(name, "replace")) for name in _LIKELY}
    best = min(_LIKELY, key=oddness.__getitem__)
    if oddness[best] < 0.25:
        return best

    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=_LESS_LIKELY).best()
    return match.encoding if match else best


def _oddness(text: str) -> float:
    """The share of the non-ASCII words that no language would spell that way."""
    words = _FOREIGN_WORD.findall(text)
    pieces = [piece for word in words for piece in re.split("[’–—…\xa0]", word.strip(_PUNCTUATION))]
    return 1 if "\ufffd" in text else sum(map(_is_odd, pieces)) / max(len(words), 1)


def _is_odd(word: str) -> bool:
    if word.isascii():
        return False
    latin = [letter < "\u0250" for letter in word]
    if not word.isalpha() or any(latin) != all(latin):
        return True
    if all(latin) and (re.search("[^a-zA-Z]{4}|[ªºˆƒ]", word) or not re.search("[a-zA-Z]|^.$", word)):
        return True
    return not (word[1:].islower() or word.isupper() or len(word) == 1)
