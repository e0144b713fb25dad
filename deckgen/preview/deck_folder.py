"""The decks in the folder that the preview was started in, and a place for a new one."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deckgen.cache import digest
from deckgen.file_names import is_device_name, numbered
from deckgen.pipeline.shop.parts import plain_name
from deckgen.problems import Place, Problems, Value
from deckgen.read.layouts.finder import YAML_ENDINGS
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Section
from deckgen.resources import Files, folded_name

_NOT_DECKS = ("output", "games", "node_modules")
_MOST_FILES = 300


class Listed(NamedTuple):
    id: str  # the same in every run, so that a page left open finds its deck again
    title: str
    path: Path


def deck_id(path: Path) -> str:
    return digest(os.fsencode(os.path.abspath(path)))[:12]


def decks_in(folder: Path) -> list[Listed]:
    """Those in it, and one folder down."""
    inner = [path for path in _inside(folder) if path.is_dir() and path.name not in _NOT_DECKS]
    files = [path for place in (folder, *inner) for path in _inside(place) if path.suffix.lower() in YAML_ENDINGS]
    titles = ((path, _title(path)) for path in files[:_MOST_FILES])
    return [Listed(deck_id(path), title, path) for path, title in titles if title]


def free_folder(folder: Path, title: str) -> Path:
    """Named after the title, and never one that exists."""
    taken = {folded_name(path.name) for path in _inside(folder)}.union(_NOT_DECKS)
    return folder / next(name for name in numbered(plain_name(title)) if not (name in taken or is_device_name(name)))


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []


def _title(path: Path) -> str:
    """Empty for a file that is no deck. One called deck.yaml is taken for one even when it cannot be read."""
    top = load_yaml(path, Files(), Problems(), Place(path))
    if not isinstance(top, Section):
        return path.parent.absolute().name if path.stem == "deck" else ""
    if not (
        {"title", "cards"} <= top.nodes.keys()
        or ("based_on" in top.nodes and not {"parts", "background", "defaults", "cases"} & top.nodes.keys())
    ):
        return ""
    title = top.nodes.get("title")
    return title.text if isinstance(title, Value) and title.text else path.stem
