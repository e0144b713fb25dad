"""A deck file's keys, laid over those of the decks that it is `based_on`."""

import contextlib
from pathlib import Path

from deckgen.problems import BadInput, Place, Problems, Value, shown_path
from deckgen.read.layouts.finder import YAML_ENDINGS, check_ancestry
from deckgen.read.yaml.forms import FORMAT_NUMBER
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Section, as_value, is_blank, merged
from deckgen.resources import DECKS, Files, absolute


def read_with_bases(
    path: Path, named_at: Place, children: tuple[Path, ...], files: Files, problems: Problems
) -> Section | None:
    """A deck's keys over those of its `based_on` chain. `children` led here; a missing file is blamed on `named_at`."""
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        hint = f'make a deck file that has a title and, under "cards:", the line "- spreadsheet: {path.name}"'
        problems.error("wrong-shape", f"{shown_path(path)} is a spreadsheet, not a deck file", named_at, hint)
        return None
    top = load_yaml(path, files, problems, named_at)
    if top is None:
        return None
    if not isinstance(top, Section):
        message = "this file is empty" if is_blank(top) else "this file is not a deck"
        problems.error("wrong-shape", message, top.place, 'a deck has a "title:" line, then "cards:" and its cards')
        return None
    if not is_blank(top.nodes.get("format")):
        try:
            FORMAT_NUMBER.read(top.nodes["format"], "format")
        except BadInput as bad:
            problems.extend([bad.at(top.nodes["format"].place)])
            if bad.code == "newer-format":
                return None
    base = top.nodes.get("based_on")
    if base is None or is_blank(base):
        return top
    try:
        parent = _find_base(as_value(base, "based_on"), files)
        check_ancestry(parent, (*children, path))
    except BadInput as bad:
        problems.extend([bad.at(base.place)])
        return top
    under = read_with_bases(parent, base.place, (*children, path), files, problems)
    return merged(under, top) if under else top


def _find_base(name: Value, files: Files) -> Path:
    typed = name.text.strip()
    if not typed.lower().endswith(YAML_ENDINGS):
        typed += ".yaml"
    shipped = None
    if not {"/", "\\"} & set(typed):
        with contextlib.suppress(BadInput):
            shipped = files.find(typed, DECKS)
    try:
        found = files.find(typed, name.place.file.parent)
    except BadInput:
        if shipped:
            return shipped
        raise
    return shipped if shipped and found == absolute(name.place.file) else found
