"""A file's text, and the way back to bytes in the encoding it came in."""

import codecs
from pathlib import Path

from deckgen.problems import BadInput
from deckgen.read.encoding import decode


class SavedText:
    def __init__(self, data: bytes, path: Path, encoding: str | None = None) -> None:
        self._decoded, self._path, self._declared = decode(data, encoding), path, encoding
        self.text = self._decoded.text
        self._is_big_endian = data.startswith(codecs.BOM_UTF16_BE)  # Python's "utf-16" writes the other order
        if self.encoded(self.text) != data:  # a few encodings have two spellings of one letter
            raise cannot_edit(path)

    def encoded(self, text: str) -> bytes:
        """Raises BadInput unless the bytes will be read as exactly `text`."""
        name = self._decoded.encoding
        hint = 'save the file as UTF-8 ("CSV UTF-8" in Excel), which holds every letter, and try again'
        if self._declared:
            hint += '; remove its "encoding:" line from the deck too'
        try:
            if self._is_big_endian:
                data = codecs.BOM_UTF16_BE + text.encode("utf-16-be")
            else:
                data = text.encode("windows-1252" if name.lower() == "ansi" else name)
        except UnicodeEncodeError as error:
            message = f'{self._path.name} is saved as {name}, which cannot hold "{text[error.start]}"'
            raise BadInput("cannot-encode", message, hint) from None
        if decode(data, self._declared).text != text:
            message = f"{self._path.name} is saved as {name}, and with this change its letters would be misread"
            raise BadInput("cannot-encode", message, hint)
        return data


def cannot_edit(path: Path) -> BadInput:
    message = f"this change cannot be made without disturbing something else in {path.name}, so nothing was saved"
    return BadInput("cannot-edit", message, "make it in the file itself")
