"""The files that a template may reach: those in its own folder, and the bundled ones."""

import os
from pathlib import Path

from deckgen.problems import BadInput
from deckgen.resources import TEMPLATES, Files

BUILT_IN = TEMPLATES / "rulebooks"


def find_within(typed: str, start: Path, root: Path, files: Files) -> Path:
    """The file that `typed` means from the folder `start`, so long as it is under `root` or bundled."""
    cleaned = typed.strip().replace("\\", "/").replace("\0", "?")
    # Checked first as typed, so that an error cannot reveal which files exist elsewhere; then again, for links.
    if not cleaned.startswith("//") and "://" not in cleaned:
        _check_inside(Path(os.path.abspath(start / cleaned)), typed, root)
    found = files.find(typed, start)
    _check_inside(found, typed, root)
    return found


def _check_inside(path: Path, typed: str, root: Path) -> None:
    for folder in (root, TEMPLATES):
        if path.is_relative_to(folder) and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            return
    hint = "copy the file into the rulebook's own folder, or a folder inside it"
    raise BadInput("outside-folder", f'"{typed}" is outside the folder that the rulebook is in', hint)
