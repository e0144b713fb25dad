"""Rendering the planned files into the output folder, without destroying anything that is not ours to replace."""

import errno
import glob
import hashlib
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckgen.base.files import absolute
from deckgen.base.hashes import checksum
from deckgen.base.problems import BadInput, DeckError, Place, Problem, listed, plural, shown_path, stopping_at
from deckgen.base.threads import thread_pool
from deckgen.outputs.job import Job, PlannedFile
from deckgen.pipeline.manifest import (
    NAMES,
    REPRINT,
    SHOP_OUTPUTS,
    FileRecord,
    Manifest,
    manifest_bytes,
    parse_manifest,
    read_manifest,
)
from deckgen.pipeline.records import Inputs
from deckgen.pipeline.staging import PREFIX, Stage, staged

_SYSTEM_FILES = (".ds_store", "thumbs.db", "desktop.ini")
_NEAR_WINDOWS_LIMIT = 195  # characters: it allows 259, and a file waits up to 63 further down

Planned = Mapping[str, Sequence[PlannedFile]]  # by output


class Written(NamedTuple):
    manifest: Path
    kept: list[Path]
    problems: list[Problem]


class _EarlierFiles(NamedTuple):
    """The files in the folder that the saved manifests list, by name."""

    untouched: dict[str, FileRecord]  # still as a build left them
    outdated: set[str]  # touched or not, and not written again by this build

    @property
    def current(self) -> set[str]:
        return self.untouched.keys() - self.outdated


def write_outputs(
    job: Job, planned: Planned, inputs: Inputs, confirm: Callable[[], Manifest], folder: Path, strict: bool
) -> Written:
    """Writes everything, or raises DeckError and changes nothing. `confirm` runs while the files are rendered."""
    names = [file.name for files in planned.values() for file in files]
    is_input = _is_one_of(inputs.paths())
    with _staged_or_error(folder) as stage:
        _refuse_inputs((folder / name for name in names), is_input)
        manifest = _stage_files(job, planned, inputs, confirm, stage, folder)
        with stage.locked():
            saved, damaged = _saved_manifests(folder)
            manifest_name, replaced = _make_room(folder, saved, manifest, is_input)

            # What is out of date is removed if it is ours to remove, and otherwise warned of.
            earlier = _earlier_files(folder, saved.values(), manifest, planned, inputs)
            obsolete = {name for name in earlier.outdated & earlier.untouched.keys() if not is_input(folder / name)}
            warnings = list(_leftovers(folder, manifest, earlier, obsolete))
            if warnings and strict:
                raise DeckError(warnings)

            content = manifest_bytes(_with_current_files(manifest, replaced.values(), earlier))
            stage.add(manifest_name, content)

            # Kept: the record of a shop's files, which may have been ordered, and any file that someone has changed.
            new = _shop_record(parse_manifest(content, folder / manifest_name))
            records = [stage.keep(name) for name, old in replaced.items() if old.for_shop and _shop_record(old) != new]
            not_ours = (name for name in names if name not in earlier.untouched)
            changed = [name for name in not_ours if _differs(folder / name, manifest.files[name].sha256)]
            copies = {name: stage.keep(name) for name in (*changed, *damaged)}
            stage.commit({*obsolete, *replaced})

    notes = _notes(folder, copies, removed=set(map(_top, obsolete)) - set(map(_top, names)))
    return Written(folder / manifest_name, [*records, *copies.values()], [*warnings, *notes])


def write_file(path: Path, content: bytes, inputs: Iterable[Path]) -> Path | None:
    """Writes a file that no manifest lists. If a different one was there, returns where that is kept."""
    with _staged_or_error(path.parent) as stage:
        _refuse_inputs([path], _is_one_of(inputs))
        stage.add(path.name, content)
        kept = stage.keep(path.name) if _differs(path, hashlib.sha256(content).hexdigest()) else None
        stage.commit()
    return kept


@contextmanager
def _staged_or_error(folder: Path) -> Iterator[Stage]:
    try:
        with stopping_at(Place(folder)), staged(folder) as stage:
            yield stage
    except OSError as error:
        named = Path(error.filename) if error.filename and PREFIX not in str(error.filename) else folder
        message = f"cannot write {shown_path(named)}: {error.strerror}; no file was changed"
        cure = "free some disk space" if error.errno == errno.ENOSPC else "close any program that has it open"
        if error.errno in (errno.ENOENT, errno.ENAMETOOLONG) and len(str(absolute(named))) > _NEAR_WINDOWS_LIMIT:
            cure = "the path is too long for this computer: move the deck's folder nearer to the top of the disk"
        hint = f"{cure}, or choose another folder with -o"
        raise DeckError([Problem("error", "cannot-write", message, Place(folder), hint)]) from error


def _stage_files(
    job: Job, planned: Planned, inputs: Inputs, confirm: Callable[[], Manifest], stage: Stage, folder: Path
) -> Manifest:
    """Renders them on threads. Each goes straight to the disk, so that no finished file waits in memory."""
    rendered = set()

    def render(file: PlannedFile) -> str:
        stage.add(file.name, content := file.render())
        rendered.add(file.name)
        return hashlib.sha256(content).hexdigest()

    def write(file: PlannedFile) -> str:
        """A file that would come out just as it is in the folder is copied from there."""
        expected = inputs.remembered(f"file {file.name}", lambda: render(file))
        if file.name in rendered:
            return expected
        with suppress(OSError):
            old = path.read_bytes() if (path := folder / file.name).is_file() else b""
            if hashlib.sha256(old).hexdigest() == expected:
                stage.add(file.name, old)
                return expected
        return render(file)

    files = [(output, file) for output, own in planned.items() for file in own]
    files.sort(key=lambda pair: not pair[1].is_slow)
    pool, records = thread_pool(), {}
    try:
        checksums = [pool.submit(write, file) for _, file in files]
        manifest = confirm()
        for index, (output, file) in enumerate(files):
            job.progress(f"Writing file {index + 1:,} of {len(files):,}: {file.name}")
            records[file.name] = inputs.record(job.stem, output, checksums[index].result())
    finally:
        pool.shutdown(cancel_futures=True)
    return replace(manifest, files=records)


def _is_one_of(paths: Iterable[Path]) -> Callable[[Path], bool]:
    """A test for these files, by whatever link or spelling they are reached."""

    def identity(path: Path) -> tuple[int, int] | None:
        with suppress(OSError, ValueError):
            status = path.stat()
            return status.st_dev, status.st_ino
        return None

    known = set(map(identity, paths)) - {None}
    return lambda path: identity(path) in known


def _refuse_inputs(targets: Iterable[Path], is_input: Callable[[Path], bool]) -> None:
    for path in targets:
        if is_input(path):
            message = f"this would overwrite {shown_path(path)}, which the deck is made from"
            raise BadInput("overwrites-input", message, "write somewhere else with -o", path.name)


def _differs(path: Path, sha256: str) -> bool:
    return os.path.isfile(path) and checksum(path) != sha256


def _top(name: str) -> str:
    """The file or folder in the output folder that `name` starts with."""
    return name.partition("/")[0]


def _saved_manifests(folder: Path) -> tuple[dict[str, Manifest], list[str]]:
    """By name, the latest last; and the names of any that are damaged."""
    saved, damaged = {}, []
    for path in sorted((folder / name for name in NAMES if (folder / name).exists()), key=os.path.getmtime):
        try:
            saved[path.name] = read_manifest(path)
        except BadInput as error:
            if error.code != "damaged-manifest":
                hint = "it will not be overwritten: move it, or choose another folder with -o"
                raise BadInput(error.code, error.message, hint) from error
            damaged.append(path.name)
    return saved, damaged


def _make_room(
    folder: Path, saved: Mapping[str, Manifest], new: Manifest, is_input: Callable[[Path], bool]
) -> tuple[str, dict[str, Manifest]]:
    """The name for the new manifest, and the saved ones that it replaces.

    One stays if this build reads it, or if it records a shop's files and the new one does not.
    """
    staying = {name for name, old in saved.items() if is_input(folder / name) or (old.for_shop and not new.for_shop)}
    free = [name for name in NAMES if name not in staying]
    if not free:
        raise BadInput("cannot-write", "every manifest here must be kept", "choose another folder with -o")
    return free[0], {name: old for name, old in saved.items() if name not in staying}


def _with_current_files(new: Manifest, replaced: Iterable[Manifest], earlier: _EarlierFiles) -> Manifest:
    """Takes over the files of the replaced manifests that are still good."""
    names = earlier.current.intersection(name for old in replaced for name in old.files)
    files = {name: earlier.untouched[name] for name in names}
    if not new.for_shop:  # a shop's files stay with the manifest that says what they show
        files = {name: file for name, file in files.items() if file.output not in SHOP_OUTPUTS}
    return replace(new, files={**files, **new.files})


def _shop_record(manifest: Manifest) -> object:
    """Equal for manifests of the same shop's files."""
    return replace(manifest, files={}), manifest.shop_files


def _earlier_files(
    folder: Path, saved: Iterable[Manifest], new: Manifest, planned: Planned, inputs: Inputs
) -> _EarlierFiles:
    subfolders = _subfolders(new)

    def is_outdated(name: str, file: FileRecord, old: Manifest) -> bool:
        if file.stem != new.stem:
            return _top(name) in subfolders
        is_other_shop = new.for_shop and file.output in SHOP_OUTPUTS and old.printing["shop"] != new.printing["shop"]
        return file.output in planned or is_other_shop or not inputs.is_current(file)

    found = [(name, file, is_outdated(name, file, old)) for old in saved for name, file in old.files.items()]
    with suppress(BadInput):
        found += [
            (f"{REPRINT}/{name}", file, not inputs.is_current(file))
            for old in _saved_manifests(folder / REPRINT)[0].values()
            for name, file in old.files.items()
            if file.stem == f"{new.stem}-reprint"
        ]
    inside = folder.resolve()
    untouched, outdated = {}, {}
    for name, file, is_old in found:
        path = folder / name
        if os.path.isfile(path) and path.resolve().is_relative_to(inside):
            if checksum(path) == file.sha256:
                untouched[name] = file
                outdated[name] = is_old
            elif name not in untouched:  # of two records of one name, the one that matches the file counts
                outdated[name] = is_old
    return _EarlierFiles(untouched, {name for name in outdated if outdated[name] and name not in new.files})


def _subfolders(manifest: Manifest) -> list[str]:
    """People send these whole, so they must hold nothing else."""
    return list(dict.fromkeys(_top(name) for name in manifest.files if "/" in name))


def _leftovers(folder: Path, new: Manifest, earlier: _EarlierFiles, obsolete: Collection[str]) -> Iterator[Problem]:
    """Warnings of files that could be sent by mistake, but are not ours to remove."""
    accounted_for = {*new.files, *earlier.current, *obsolete}
    subfolders = _subfolders(new)
    for top in subfolders:
        found = (Path(parent, name) for parent, _, names in os.walk(folder / top) for name in names)
        names = (path.relative_to(folder).as_posix() for path in found if path.name.lower() not in _SYSTEM_FILES)
        if others := sorted(name for name in names if name not in accounted_for):
            count = plural(len(others), "file")
            message = f"{top} also holds {count} that this build did not make: {', '.join(others)}"
            hint = f"delete or move {'them' if len(others) > 1 else 'it'} before you send the folder"
            yield Problem("warning", "stale-file", message, Place(folder / top), hint)

    for_shops = (
        path.name for end in ("press", "imposed") for path in folder.glob(f"{glob.escape(new.stem)}-*{end}.pdf")
    )
    for name in sorted({*for_shops, *earlier.outdated} - accounted_for):
        if _top(name) not in subfolders:
            message = f"{name} may be out of date, but it is not as a build left it, so it has not been removed"
            yield Problem("warning", "stale-file", message, Place(folder / name), "do not print it: move or delete it")


def _notes(folder: Path, copies: Mapping[str, Path], removed: Collection[str]) -> Iterator[Problem]:
    for name, copy in copies.items():
        message = f"{Path(name).name} was not as a build left it, so the old one is kept as {shown_path(copy)}"
        yield Problem("note", "file-kept", message, Place(folder / name))
    if removed:
        message = f"removed what was out of date from an earlier build: {listed(sorted(removed))}"
        yield Problem("note", "files-removed", message, Place(folder))
