"""Bytes to text, and the signs that a text was once saved in the wrong encoding."""

import codecs
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from deckgen.base.problems import BadInput, Place, Problems, Value, shortened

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
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_USUAL = "windows-1252"
_RIVALS = (_USUAL, "windows-1250", "windows-1254", "windows-1257", "macroman")
# Windows-1252 has these where other encodings have everyday letters: Turkish ğ, Croatian ć, a Mac's ä, ñ and í.
_RARE = re.compile(
    r"[ðþýÐÞÝƒˆšžœŠŽŒŸ]|[æø]\b|[^\W\d][–—]|\w\w’(?!(?:ll|re|ve|[dmst])\b)[a-z]|\bç[^ao]"
    # It also has these, but Portuguese, Spanish, French and Italian never put them in such places.
    r"|(?i:ã(?![eio]|ment|z[aio]|s\b)[a-zº]|icã\b|[a-z]{2}[aeiou]º|[aeiou]º[a-z])|\bª[a-z]{2}"  # Romanian ă and ş
    r"|(?i:õ(?!e)|(?:sz|[gn]y)û|ñ[cdkst]|eñ\b|[a-z][ìù][a-z])"  # Hungarian ő and ű, Polish ń, Czech ě and ů
)
_WORD = re.compile(r'[^\s,;|"]+')
_SAMPLE_WORDS = 4

# UTF-8 that was opened as Windows-1252 has a lead letter and then these. Real words end in some of them: IRMÃ”.
_TRAIL = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_CLOSING = "[…“”‘’«»‹›–—™®•\xa0]"
_GARBLED = re.compile(
    f"(?<![A-ZÀ-Þ])[ÃÄ]{_TRAIL}|[a-z][ÂÅ]{_TRAIL}|[ÂÃÅÈ](?!{_CLOSING}){_TRAIL}|Â[«»\xa0]"  # Latin letters
    f"|(?:[Î-ÑÖ-Û]{_TRAIL}|[à-í]{_TRAIL}{{2}}){{2}}|[âï]{_TRAIL}{{2}}|á[º»]{_TRAIL}|ðŸ|\ufffd"  # other scripts, symbols
    "|[A-Za-z]√[^\0-\x7f]|√[^\0-\x7f][a-z]{2}|[a-z][≈ƒ][^\0-\x7f]|[≈ƒ][À-ÿ]|‚Ä"  # opened on a Mac
    "|(?:[–—Œœ◊ÿŸ][\xa1-\xff∞∫]){3}"
    "|Ă[©Ľ¶¤ˇłź±¦]|[a-z][ĂĹ][^\0-\x7f]|â€"  # opened as Windows-1250
    "|[a-z]{2}[³¹¿][a-z]|[A-Za-z]ã[bcdfglprtv][a-z]"  # Windows-1250 opened as Windows-1252
)
# Saving in an old encoding turns Łukasz into ?ukasz. A ? that ends a word is a question, except in "Micha? Nowak".
_LOST = re.compile(r"\?[a-zà-ž]")
_LOST_FROM_NAME = re.compile(r"(?:^|[ -])\?+[^\W\d_]|[A-Z]\?+[A-Z]|^[A-Z][a-z]+[fhw][ae]\? [A-Z]\w+$|^\?+ \?[? ]*$")
_WEB_ADDRESS = re.compile(r"/|\?\w+=")
FILE_NAME = re.compile(r"\.(?:jpe?g|png|svg|webp|hei[cf]|avif|tiff?|gif|bmp|pdf|ya?ml)(?:#.*)?$", re.IGNORECASE)


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool = False  # and so the user has to confirm it


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """A byte-order mark beats `encoding`, which beats detection. Raises BadInput."""
    for start, what in _NOT_TEXT.items():
        if data.removeprefix(codecs.BOM_UTF8)[:20].lower().startswith(start.lower()):
            hint = "save it as plain text: in TextEdit, Format > Make Plain Text; in Word, Save As > Plain Text"
            raise BadInput("not-text", f"this file is {what}, not plain text", hint)
    if encoding and not data.startswith(_MARKS):
        return Decoded(_decoded_as(data, encoding), encoding)

    # Only cells that are not plain ASCII are evidence: English jokes beside them would outvote the names.
    # Zero bytes mean UTF-16 only if the whole file has them.
    cells = [data] if b"\0" in data else [cell for cell in re.split(rb"[\r\n\t,;]", data) if not cell.isascii()]
    if not cells:
        return Decoded(data.decode(), "utf-8")

    guess = _detected(b"\n".join(cells))
    text = _decoded_as(data, guess)
    if "\0" in text.rstrip("\0"):
        line = text.count("\n", 0, text.index("\0")) + 1
        hint = "check that it is the right file; if so, type that line again"
        raise BadInput("not-text", f"this file is not plain text: line {line} has a zero byte", hint)
    if guess.startswith("utf"):
        return Decoded(text, guess)
    if text == data.decode(_USUAL, "replace"):
        return Decoded(text, _USUAL, guessed=bool(_RARE.search(text)))
    return Decoded(text, guess, guessed=True)


@lru_cache(maxsize=16)  # an edit decodes its file several times
def _detected(evidence: bytes) -> str:
    import chardet

    return (chardet.detect(evidence, prefer_superset=True)["encoding"] or "utf-8").lower()


def report_guessed_encoding(decoded: Decoded, path: Path, hint: str, problems: Problems) -> None:
    """Warns if the encoding was a guess. In `hint`, {lines} stands for the `encoding` lines to choose from."""
    if decoded.guessed:
        data = decoded.text[:200_000].encode(decoded.encoding, "replace")
        # A few accents among Latin letters are easily mistaken, so then the right answer may be any of the rivals.
        is_latin = decoded.encoding == _USUAL or re.search(rb"[a-z]{2}[\x80-\xff]|[\x80-\xff][a-z]{3}", data)
        choices = dict.fromkeys([decoded.encoding, *(_RIVALS if is_latin else [_USUAL])])
        readings = "; ".join(f"{choice} prints {_sample(data.decode(choice, 'replace'))}" for choice in choices)
        message = f"this file's encoding was guessed to be {decoded.encoding}: {readings}"
        hint = hint.format(lines=" or ".join(f'"encoding: {choice}"' for choice in choices))
        problems.warning("guessed-encoding", message, Place(path, 1), hint, misprint=decoded.encoding)


def _sample(text: str) -> str:
    """The first few words that depend on the encoding."""
    words = dict.fromkeys(word[:30] for word in _WORD.findall(text) if not word.isascii())
    return f'"{" ".join(list(words)[:_SAMPLE_WORDS])}"'


def report_garbled(value: Value, problems: Problems, card: str | None = None, is_name: bool = False) -> None:
    """Reports printed text whose letters were garbled or lost before deckgen read it."""
    text = value.text
    if (text.isascii() and "?" not in text) or FILE_NAME.search(text):
        return
    words = re.split("[ \n]", text)
    if damaged := [word for word in words if _GARBLED.search(word)]:
        fault = "has garbled letters"
    else:
        fault = "has lost a letter"
        damaged = [word for word in words if _LOST.search(word) and not _WEB_ADDRESS.search(word)]
    # In a deck file, "???" was typed. In a list, it is what became of a name in another script.
    is_blanked = len(text) > 1 and not text.strip("?") and value.place.file.suffix.lower() in (".csv", ".tsv", ".txt")
    if is_name and (damaged or is_blanked or _LOST_FROM_NAME.search(text)):
        damaged = [text]
    if quote := " ".join(damaged):
        hint = 'it was once saved in the wrong encoding: type it again, and save as UTF-8 ("CSV UTF-8" in Excel)'
        problems.warning("garbled-text", f'"{shortened(quote)}" {fault}', value.place, hint, card, misprint=quote)


def _decoded_as(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(_USUAL if encoding.lower() == "ansi" else encoding)
        text.encode("utf-8")  # some codecs let half-characters through
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"line {line} has a character that is not {encoding} text"
        hint = f'save the file as UTF-8; or, for a card list, add a line such as "encoding: {_USUAL}" to the deck'
        raise BadInput("bad-encoding", message, hint) from None
    except (LookupError, ValueError):
        hint = "use a name such as utf-8, utf-16, windows-1252, windows-1250, mac-roman or shift-jis"
        raise BadInput("bad-encoding", f'there is no encoding called "{encoding}" that fits this file', hint) from None
    return text
