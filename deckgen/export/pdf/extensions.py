"""A PDF's objects, on ReportLab's document layer. This is the one place that touches it.

ReportLab's canvas is bypassed because it cannot place shaped glyphs, lists an unembedded Helvetica,
and drops gradients and transparency from forms.
"""

import zlib
from collections.abc import Iterable
from typing import Any

from reportlab.pdfbase import pdfdoc


class PdfFile:
    """Objects are written as Python values: dicts, lists, numbers, references, and strings of PDF syntax."""

    def __init__(self, version: tuple[int, int]) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=version)
        self._dictionaries: list[tuple[Any, dict[str, Any]]] = []
        self._order: list[str] = []  # of pages, which may share their contents; it too goes into the ID

    def add(self, entries: dict[str, Any]) -> Any:
        """A reference to a dictionary, which may still be changed until `finish`."""
        dictionary = pdfdoc.PDFDictionary({})
        self._dictionaries.append((dictionary, entries))
        self._order.append(getattr(entries.get("Contents"), "name", ""))
        return self._document.Reference(dictionary)

    def add_stream(self, entries: dict[str, Any], content: bytes) -> Any:
        """A reference to a stream, deflated unless `entries` names its filter."""
        if "Filter" not in entries:
            entries, content = {**entries, "Filter": "/FlateDecode"}, zlib.compress(content, 4)
        # The document's ID must differ whenever its content does.
        self._document.updateSignature(b"%d %d" % (len(content), zlib.crc32(content)))
        return self._document.Reference(pdfdoc.PDFStream(_converted(entries), content))

    def finish(self, catalog: dict[str, Any], info: dict[str, Any]) -> bytes:
        for dictionary, entries in self._dictionaries:
            dictionary.dict = _converted(entries).dict
        self._document.updateSignature(repr((info, self._order)))
        self._document.Catalog, self._document.info = _converted(catalog), _converted(info)
        return bytes(self._document.format())


def text_string(text: str) -> str:
    """Any text as a PDF string."""
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<FEFF{text.encode('utf-16-be', 'replace').hex()}>"


def number(value: float) -> str:
    return f"{value:.5f}".rstrip("0").rstrip(".")


def numbers(values: Iterable[float]) -> str:
    return f"[{' '.join(map(number, values))}]"


def _converted(value: Any) -> Any:
    if isinstance(value, dict):
        return pdfdoc.PDFDictionary({key: _converted(inner) for key, inner in value.items()})
    if isinstance(value, list | tuple):
        return pdfdoc.PDFArray([_converted(inner) for inner in value])
    if isinstance(value, bool):
        return b"true" if value else b"false"
    if isinstance(value, int | float):
        return number(value).encode("ascii")
    return value.encode("ascii") if isinstance(value, str) else value
