"""What differs on Windows, as far as it can be tested elsewhere."""

import errno
import os
import re
import shutil
import stat
import subprocess
import sys
from pathlib import PureWindowsPath

import pytest

from deckgen.base.files import write_atomically
from deckgen.pipeline.staging import staged
from deckgen.preview.routes.starting import free_folder
from tests.helpers import ROOT, page_texts, run, write


def test_on_windows_a_pattern_is_not_matched_against_files_but_home_is_expanded(tmp_path):
    write(tmp_path / "q.yaml", "title: T\ncards: [{name: Old wizard}, {name: Knight}]\n")
    write(tmp_path / "wizard notes.txt", "")
    as_on_windows = """
import os, sys, types, click.core, deckgen.cli
click.core.os = types.SimpleNamespace(**{**vars(os), "name": "nt"})
deckgen.cli.sys = types.SimpleNamespace(**{**vars(sys), "platform": "win32"})
deckgen.cli.main()
"""
    arguments = ["build", "~/q.yaml", "--cards", "*wizard*", "--only", "sheets", "-o", "out"]
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    subprocess.run([sys.executable, "-c", as_on_windows, *arguments], cwd=tmp_path, env=os.environ | home, check=True)
    (sheets,) = tmp_path.glob("out/**/*sheets.pdf")
    assert "Old wizard" in page_texts(sheets)[0] and "Knight" not in page_texts(sheets)[0]


def test_a_file_that_is_locked_for_a_moment_is_written_all_the_same(tmp_path, monkeypatch):
    deck, tried, replace = write(tmp_path / "q.yaml", "title: T\ncards: [{name: Knight}]\n"), set(), os.replace

    def locked_at_first(source, destination):
        if "out" in destination.parts and destination not in tried:
            tried.add(destination)
            raise PermissionError(errno.EACCES, "another process is using it")
        replace(source, destination)

    monkeypatch.setattr(os, "replace", locked_at_first)
    assert run("build", deck, "--only", "sheets", "-o", tmp_path / "out").exit_code == 0
    assert len(tried) == 2 and "Knight" in page_texts(tmp_path / "out/q-sheets.pdf")[0]


def test_a_save_by_the_program_that_held_the_lock_is_not_overwritten(tmp_path, monkeypatch):
    path, replace = write(tmp_path / "a.csv", "old"), os.replace

    def locked_while_saving(source, destination):
        monkeypatch.setattr(os, "replace", replace)
        path.write_bytes(b"theirs")
        raise PermissionError(errno.EACCES, "another process is using it")

    def check():
        if path.read_bytes() != b"old":
            raise ValueError("changed")

    monkeypatch.setattr(os, "replace", locked_while_saving)
    with pytest.raises(ValueError, match="changed"):
        write_atomically(path, b"ours", check=check)
    assert path.read_bytes() == b"theirs"


def test_a_path_that_is_too_long_is_named_as_the_cause(tmp_path, monkeypatch):
    deck, replace = write(tmp_path / "q.yaml", "title: T\ncards: [{name: Knight}]\n"), os.replace

    def as_on_windows(source, destination):
        if len(str(source)) >= 260:
            raise FileNotFoundError(errno.ENOENT, "The system cannot find the path specified")
        replace(source, destination)

    monkeypatch.setattr(os, "replace", as_on_windows)
    result = run("build", deck, "--only", "sheets", "-o", tmp_path / ("x" * (210 - len(str(tmp_path)))))
    assert result.exit_code == 1 and "the path is too long" in result.output


def test_the_longest_names_are_allowed_on_windows_and_fit_in_a_documents_folder(tmp_path):
    long = "Very long " * 20
    cards = [f"{{name: {name}, pile: {long}}}" for name in (long, "CON", "aux.", "Sam", "SAM", '"a:b?"')]
    text = f"title: {long}\nlayout: plain.yaml\nback: none\npiles: {{{long}: {{size: mini}}}}\n"
    text += f"print: {{shop: thegamecrafter}}\ncards: [{', '.join(cards)}]\n"
    folder = free_folder(tmp_path, long)
    write(
        folder / "plain.yaml",
        "parts: {dot: {shape: circle, only_if: name, left: 9mm, top: 9mm, width: 9mm, height: 9mm}}",
    )
    output = tmp_path / "deckgen/output" / folder.name
    result = run("build", write(folder / "deck.yaml", text), "--only", "images,share", "--cards", "*", "-o", output)
    assert result.exit_code == 0, result.output
    paths = [path.relative_to(tmp_path) for path in output.rglob("*")]
    assert len({str(path).casefold() for path in paths}) == len(paths) > 12
    assert not [path for path in paths if re.search(r"(?i)[:?]|/(con|aux)\b(?!-)", path.as_posix())]
    documents = r"C:\Users\firstname.lastname\OneDrive - University of Somewhere\Documents"
    assert max(len(str(PureWindowsPath(documents, path))) for path in paths) < 260


def test_files_wait_in_a_folder_as_open_as_any_other(tmp_path):
    (tmp_path / "plain").mkdir()
    with staged(tmp_path / "out"):
        (waiting,) = (tmp_path / "out").iterdir()
        assert stat.S_IMODE(waiting.stat().st_mode) == stat.S_IMODE((tmp_path / "plain").stat().st_mode)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_checkout_with_windows_line_endings_leaves_the_art_as_it_is(tmp_path):
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    art = tmp_path / "llama.svg"
    art.write_bytes(b"<svg>\n</svg>\n")
    git = ["git", "-c", "core.autocrlf=true"]
    for step in (["init", "-q"], ["add", "."], ["checkout-index", "--all", "--prefix=copy/"]):
        subprocess.run([*git, *step], cwd=tmp_path, check=True)
    assert (tmp_path / "copy/llama.svg").read_bytes() == art.read_bytes()
