"""Whatever goes wrong, the files of the last good build stay whole."""

import errno
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

import deckgen
from deckgen.base.files import Files
from deckgen.export.pdf.writer import write_pdf
from deckgen.outputs import job
from deckgen.pipeline import records
from tests.helpers import build, page_image, page_texts, problems, report, run, write


def deck_with(folder, *names, extra=""):
    return write(
        folder / "q.yaml", f"title: Quiz\n{extra}cards:\n" + "".join(f"  - {{name: {name}}}\n" for name in names)
    )


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    return build(deck_with(tmp_path_factory.mktemp("first"), "Old"), "press,sheets").parent


@pytest.fixture
def out(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path, dirs_exist_ok=True) / "out"


@pytest.mark.parametrize(
    ("owner", "step", "failure", "said"),
    [
        (Path, "write_bytes", OSError(errno.ENOSPC, "No space left on device"), "free some disk space"),
        (Path, "write_bytes", OSError(errno.EROFS, "Read-only file system"), "Read-only"),
        (Path, "write_bytes", KeyboardInterrupt(), "Aborted"),
        (os, "replace", PermissionError(errno.EACCES, "Access is denied"), "close any program"),
        (os, "replace", KeyboardInterrupt(), "Aborted"),
    ],
)
def test_a_failure_part_way_changes_nothing(tmp_path, out, monkeypatch, owner, step, failure, said):
    before, deck = contents(out), deck_with(tmp_path, "New")
    real, calls = getattr(owner, step), []

    def fails_for_the_third_file(path, *rest):
        if Path(path).is_relative_to(out):
            calls.append((path, *rest))
            if calls[2:3] == calls[-1:]:
                raise failure
        return real(path, *rest)

    monkeypatch.setattr(owner, step, fails_for_the_third_file)
    result = run("build", deck, "-o", out, "--only", "press,sheets")
    assert result.exit_code == 1 and said in result.stderr
    assert contents(out) == before


def test_a_rebuild_paints_only_when_something_differs(tmp_path, monkeypatch):
    deck, sheets = deck_with(tmp_path, "Ada, picture: a.png"), tmp_path / "out/q-sheets.pdf"
    seen, painted = [], []
    monkeypatch.setattr(job, "write_pdf", lambda *given, **named: painted.append(1) or write_pdf(*given, **named))

    def rebuilt(*flags):
        """Whether it was painted, and whether that gave a file not seen before."""
        painted.clear()
        assert run("build", deck, "-o", sheets.parent, "--only", "sheets", *flags).exit_code == 0
        seen.append(sheets.read_bytes())
        return bool(painted), seen[-1] not in seen[:-1]

    Image.new("RGB", (700, 700), "red").save(tmp_path / "a.png")
    assert rebuilt() == (True, True)
    manifest = (sheets.parent / "manifest.json").read_bytes()
    assert rebuilt() == (False, False) and (sheets.parent / "manifest.json").read_bytes() == manifest
    assert rebuilt("--sides", "fold") == (True, True)
    assert rebuilt() == (True, False)
    sheets.write_bytes(b"damaged")
    assert rebuilt() == (True, False)
    monkeypatch.setattr(records, "_PROGRAM", "upgraded")
    assert rebuilt() == (True, False)
    Image.new("RGB", (700, 700), "blue").save(tmp_path / "a.png")
    assert rebuilt() == (True, True)

    def saved_during_the_build(*given, real=job.draw_faces, **named):
        deck_with(tmp_path, "Grace")
        return real(*given, **named)

    monkeypatch.setattr(job, "draw_faces", saved_during_the_build)
    assert rebuilt() == (False, False)
    assert rebuilt() == (True, True) and "Grace" in page_texts(sheets)[0]


def test_an_output_folder_that_is_a_file_is_an_error(tmp_path):
    found = report("build", deck_with(tmp_path, "A"), "--only", "sheets", "-o", write(tmp_path / "file", "mine"))
    assert [problem["code"] for problem in problems(found)] == ["cannot-write"]


def test_only_keeps_current_files_and_removes_its_own_old_ones(tmp_path, out):
    def stale(*flags):
        found = report("build", tmp_path / "q.yaml", "-o", out, *flags)
        return [Path(problem["file"]).name for problem in problems(found, "stale-file")]

    assert stale("--only", "sheets", "--paper", "letter") == [] and (out / "q-press.pdf").exists()
    deck_with(tmp_path, "New")
    write(out / "q-order.txt", "Deliver to the lab")
    assert stale("--only", "sheets") == ["q-order.txt"] and not (out / "q-press.pdf").exists()
    assert stale("--only", "sheets,press") == []
    (out / "manifest.json").unlink()
    assert stale("--only", "sheets") == ["q-press.pdf"]


def test_a_changed_or_foreign_file_is_kept_and_named(tmp_path, out):
    write(out / "q-order.txt", "Deliver to the lab")
    write(out / "q-box.pdf", "my own box")
    before = contents(out)
    found = report("build", tmp_path / "q.yaml", "-o", out, "--only", "press,sheets,box")
    kept = sorted((out / "kept").iterdir())
    assert [path.read_text("utf-8") for path in kept] == ["my own box", "Deliver to the lab"]
    assert all(any(path.name in note["message"] for note in problems(found, "file-kept")) for path in kept)
    written = {out / name for name, data in contents(out).items() if data and data != before.get(name)}
    assert written <= set(map(Path, found["files"])) and "Hello" in (out / "q-order.txt").read_text("utf-8")


@pytest.mark.parametrize("loaded", [False, True])
def test_an_input_is_never_overwritten(tmp_path, loaded):
    write(tmp_path / "images/cards.csv", "name\nAna\n")
    deck = write(tmp_path / "q.yaml", "title: Quiz\ncards: [{spreadsheet: images/cards.csv}]\n")
    before = contents(tmp_path)
    with pytest.raises(deckgen.DeckError) as raised:
        deckgen.build(deckgen.load(deck) if loaded else deck, tmp_path, only=["images"])
    assert raised.value.problems[-1].code == "overwrites-input" and contents(tmp_path) == before


def test_calibrate_overwrites_neither_an_input_nor_a_users_file(tmp_path):
    Image.new("RGB", (700, 700)).save(tmp_path / "art.pdf")
    deck, mine = deck_with(tmp_path, "A, picture: art.pdf"), write(tmp_path / "mine.pdf", "my thesis")
    before = contents(tmp_path)
    assert "would overwrite" in run("calibrate", deck, "-o", tmp_path / "art.pdf").stderr
    assert contents(tmp_path) == before
    said = run("calibrate", "-o", mine).stdout
    (kept,) = (tmp_path / "kept").iterdir()
    assert kept.name in said and kept.read_text("utf-8") == "my thesis"


def test_nothing_stays_when_windows_has_a_pdf_open(tmp_path, out, monkeypatch):
    """Windows will not rename, replace or delete an open file, by any of its names."""
    before, is_open, deck = contents(out), (out / "q-sheets.pdf").stat().st_ino, deck_with(tmp_path, "New")

    def guarded(real):
        def call(*paths, dir_fd=None):
            for path in paths:
                with suppress(FileNotFoundError):
                    if os.stat(path, dir_fd=dir_fd).st_ino == is_open:
                        raise PermissionError(errno.EACCES, "It is being used by another process")
            return real(*paths) if dir_fd is None else real(*paths, dir_fd=dir_fd)

        return call

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    result = run("build", deck, "-o", out, "--only", "press,sheets")
    assert result.exit_code == 1 and "q-sheets.pdf" in result.stderr
    assert contents(out) == before


def test_a_build_removes_its_own_leftovers_and_nothing_else(tmp_path):
    out = build(deck_with(tmp_path, "Keep", "Gone", "Retouched"), "images")
    fronts = out / "images/fronts"
    _, gone, retouched = sorted(fronts.iterdir())
    mine = [write(retouched, "edited by hand"), write(fronts / "mine.png", "x"), write(out / "notes.txt", "x")]
    build(deck_with(tmp_path, "Keep"), "images")
    assert not gone.exists() and all(path.exists() for path in mine)


def test_a_manifest_cannot_make_a_build_delete_outside_its_folder(tmp_path, out):
    manifest = json.loads((out / "manifest.json").read_text("utf-8"))
    (tmp_path / "precious.pdf").write_bytes((out / "q-sheets.pdf").read_bytes())
    manifest["files"]["../precious.pdf"] = manifest["files"]["q-sheets.pdf"]
    write(out / "manifest.json", json.dumps(manifest))
    build(tmp_path / "q.yaml", "sheets")
    assert (tmp_path / "precious.pdf").exists()


def test_somebody_elses_manifest_is_never_overwritten(tmp_path):
    theirs = write(tmp_path / "out/manifest.json", '{"name": "my web app"}')
    assert run("build", deck_with(tmp_path, "A"), "--only", "sheets", "-o", theirs.parent).exit_code == 1
    assert contents(theirs.parent) == {"manifest.json": b'{"name": "my web app"}'}


def test_a_damaged_or_unusable_cache_only_costs_time(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_CACHE_DIR", str(tmp_path / "cache"))
    Image.effect_noise((400, 400), 50).save(tmp_path / "a.jpg")
    deck = deck_with(tmp_path, "A, picture: a.jpg")
    before = contents(build(deck, "press,proof"))
    entries = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert len(entries) >= 3
    for path in entries:
        path.write_bytes(path.read_bytes()[:-9] + b"corrupted")
    assert contents(build(deck, "press,proof")) == before
    monkeypatch.setenv("DECKGEN_CACHE_DIR", str(deck))
    assert contents(build(deck, "press,proof")) == before


def test_two_builds_at_once_leave_one_of_them_whole(tmp_path):
    command = [sys.executable, "-m", "deckgen", "build", "--only", "press,sheets", "-o", tmp_path / "out"]
    builds = [subprocess.Popen([*command, deck_with(tmp_path / name, name)]) for name in ("Left", "Right")]
    assert [process.wait() for process in builds] == [0, 0]
    name = json.loads((tmp_path / "out/manifest.json").read_text("utf-8"))["cards"][0]["name"]
    assert all(name in page_texts(tmp_path / f"out/q-{output}.pdf")[0] for output in ("press", "sheets"))
    assert not list((tmp_path / "out").glob(".*"))


WATCHED_BUILD = """
import json, os, sys
seen = []
def watch(event, arguments):
    if event == "socket.gethostname" or arguments[:1] == (os.devnull,):  # how Python asks which Windows this is
        return
    if event.startswith("socket.") or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
        seen.append([event, str(arguments[0])])
sys.addaudithook(watch)
import deckgen
deckgen.build(sys.argv[1], sys.argv[2])
print(json.dumps(seen))
"""


def test_a_build_opens_no_socket_and_writes_only_to_its_folder_and_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_CACHE_DIR", str(tmp_path / "cache"))
    Image.new("RGBA", (700, 700), (9, 9, 9, 99)).save(tmp_path / "a.png")
    write(tmp_path / "rules.md", "# {{ title }}\n\n![](a.png)\n")
    deck = deck_with(tmp_path, "../../A, picture: a.png", extra="rulebook: rules.md\nprint: {shop: thegamecrafter}\n")
    command = [sys.executable, "-B", "-c", WATCHED_BUILD, deck, tmp_path / "out"]
    seen = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert {event for event, _ in seen} == {"open"}
    assert {Path(path).relative_to(tmp_path).parts[0] for _, path in seen} == {"cache", "out"}


@pytest.mark.parametrize("only", ["press,sheets,proof,box", "rulebook,sheets", "images"])
def test_a_photo_that_proves_damaged_while_files_are_painted_changes_nothing(out, only):
    Image.effect_noise((900, 900), 60).save(photo := out.parent / "p.png")
    photo.write_bytes(photo.read_bytes()[:-200_000])  # its header is sound
    deck = write(out.parent / "q.yaml", "title: Quiz\ncards:\n  - {name: Ana, picture: p.png}\n")
    before = contents(out)
    for folder in (out, out / "new/deeper"):
        found = report("build", deck, "--only", only, "-o", folder)
        (error,) = (problem for problem in found["problems"] if problem["severity"] == "error")
        assert (found["ok"], found["files"], error["code"], error["line"]) == (False, [], "bad-picture", 3)
        assert contents(out) == before


def test_a_photo_saved_during_a_build_is_neither_printed_nor_cached_as_the_old_one(out, monkeypatch):
    monkeypatch.setenv("DECKGEN_CACHE_DIR", str(out.parent / "cache"))
    Image.new("RGB", (900, 900), "red").save(photo := out.parent / "p.png")
    deck = write(out.parent / "q.yaml", "title: Quiz\ncards:\n  - {name: Ana, picture: p.png}\n")
    red, before, examine = photo.read_bytes(), contents(out), Files.examine

    def examine_then_save(files, path, *rest):
        found = examine(files, path, *rest)
        if path.name == photo.name:
            Image.new("RGB", (900, 900), "blue").save(photo)
        return found

    with monkeypatch.context() as patch:
        patch.setattr(Files, "examine", examine_then_save)
        (error,) = problems(report("build", deck, "--only", "sheets", "-o", out), "bad-picture")
    assert "changed during the build" in error["message"] and contents(out) == before

    photo.write_bytes(red)
    page = page_image(build(deck, "sheets") / "q-sheets.pdf").convert("RGB")
    shown = {colour for count, colour in page.getcolors(2**24) if count > 1000}
    assert (255, 0, 0) in shown and (0, 0, 255) not in shown
