"""The files that a template may reach: those in its own folder, and the bundled ones."""

import os
from collections.abc import Sequence
from pathlib import Path

from deckgen.problems import BadInput
from deckgen.resources import TEMPLATES, Files


def find_within(typed: str, start: Path, roots: Sequence[Path], files: Files) -> Path:
    """The file that `typed` means from the folder `start`, so long as it is under one of `roots` or bundled."""
    cleaned = typed.strip().replace("\\", "/").replace("\0", "?")
    # Checked first as typed, so that an error cannot reveal which files exist elsewhere; then again, for links.
    if not cleaned.startswith("//") and "://" not in cleaned:
        _check_inside(Path(os.path.abspath(start / cleaned)), typed, roots)
    found = files.find(typed, start)
    _check_inside(found, typed, roots)
    return found


def _check_inside(path: Path, typed: str, roots: Sequence[Path]) -> None:
    for folder in (*roots, TEMPLATES):
        if path.is_relative_to(folder) and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            return
    hint = "copy the file into the rulebook's own folder, or a folder inside it"
    raise BadInput("outside-folder", f'"{typed}" is outside the folder that the rulebook is in', hint)
