"""Rendering the planned files into the output folder, without destroying anything that is not ours to replace."""

import errno
import glob
import hashlib
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckgen.base.problems import BadInput, DeckError, Place, Problem, listed, plural, shown_path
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
from deckgen.pipeline.records import Inputs, checksum
from deckgen.pipeline.staging import Stage, staged

_SYSTEM_FILES = (".ds_store", "thumbs.db", "desktop.ini")

Planned = Mapping[str, Sequence[PlannedFile]]  # by output


class Written(NamedTuple):
    manifest: Path
    kept: list[Path]
    problems: list[Problem]


def write_outputs(
    job: Job, planned: Planned, inputs: Inputs, manifest: Manifest, folder: Path, strict: bool
) -> Written:
    """Writes everything, or raises DeckError and changes nothing."""
    names = [file.name for files in planned.values() for file in files]
    read = _identities(inputs.paths())
    with _staged_or_error(folder) as stage:
        _refuse_inputs((folder / name for name in names), read)
        manifest = replace(manifest, files=_stage_files(job, planned, inputs, stage))
        with stage.locked():
            saved, damaged = _saved_manifests(folder)
            spared = {
                name
                for name, old in saved.items()
                if _identities([folder / name]) & read or (old.for_shop and not manifest.for_shop)
            }
            if (name := next((name for name in NAMES if name not in spared), None)) is None:
                raise BadInput("cannot-write", "every manifest here must be kept", "choose another folder with -o")
            replaced = {name: old for name, old in saved.items() if name not in spared}

            ours, outdated = _earlier_files(folder, saved.values(), manifest, planned, inputs)
            obsolete = {one for one in outdated if one in ours and not _identities([folder / one]) & read}
            warnings = list(_leftovers(folder, manifest, ours.keys() - outdated, obsolete, outdated))
            if warnings and strict:
                raise DeckError(warnings)

            listed_before = {one for old in replaced.values() for one in old.files}
            carried = {one: ours[one] for one in (listed_before & ours.keys()) - outdated}
            if not manifest.for_shop:  # those stay with the manifest that says what they show
                carried = {one: file for one, file in carried.items() if file.output not in SHOP_OUTPUTS}
            stage.add(name, content := manifest_bytes(replace(manifest, files=carried | dict(manifest.files))))
            new = _shop_record(parse_manifest(content, folder / name))
            kept = [stage.keep(one) for one, old in replaced.items() if old.for_shop and _shop_record(old) != new]
            changed = [one for one in names if one not in ours and _differs(folder / one, manifest.files[one].sha256)]
            copies = {one: stage.keep(one) for one in (*changed, *damaged)}
            stage.commit({*obsolete, *replaced})

    notes = [_kept_note(folder / one, copy) for one, copy in copies.items()]
    if removed := sorted({_top(one) for one in obsolete} - {_top(one) for one in names}):
        message = f"removed what was out of date from an earlier build: {listed(removed)}"
        notes.append(Problem("note", "files-removed", message, Place(folder)))
    return Written(folder / name, [*kept, *copies.values()], warnings + notes)


def write_file(path: Path, content: bytes, inputs: Iterable[Path]) -> Path | None:
    """Writes a file that no manifest lists. If a different one was there, returns where that is kept."""
    with _staged_or_error(path.parent) as stage:
        _refuse_inputs([path], _identities(inputs))
        stage.add(path.name, content)
        kept = stage.keep(path.name) if _differs(path, hashlib.sha256(content).hexdigest()) else None
        stage.commit()
    return kept


def cannot_write(error: OSError, folder: Path) -> BadInput:
    named = Path(error.filename) if error.filename and ".deckgen-" not in str(error.filename) else folder
    hint = "close any program that has it open, or choose another folder with -o"
    if error.errno == errno.ENOSPC:
        hint = "free some disk space, or choose another folder with -o"
    return BadInput("cannot-write", f"cannot write {shown_path(named)}: {error.strerror}; no file was changed", hint)


@contextmanager
def _staged_or_error(folder: Path) -> Iterator[Stage]:
    try:
        with staged(folder) as stage:
            yield stage
    except OSError as error:
        raise DeckError([cannot_write(error, folder).at(Place(folder))]) from error
    except BadInput as error:
        raise DeckError([error.at(Place(folder))]) from error


def _stage_files(job: Job, planned: Planned, inputs: Inputs, stage: Stage) -> dict[str, FileRecord]:
    """Renders them on threads. Each goes straight to the disk, so that no finished file waits in memory."""

    def write(file: PlannedFile) -> str:
        stage.add(file.name, content := file.render())
        return hashlib.sha256(content).hexdigest()

    files = [(output, file) for output, own in planned.items() for file in own]
    files.sort(key=lambda pair: not pair[1].is_slow)
    pool, records = thread_pool(), {}
    try:
        checksums = [pool.submit(write, file) for _, file in files]
        for index, (output, file) in enumerate(files):
            job.progress(f"Writing file {index + 1:,} of {len(files):,}: {file.name}")
            records[file.name] = inputs.record(job.stem, output, checksums[index].result())
    finally:
        pool.shutdown(cancel_futures=True)
    return records


def _identities(paths: Iterable[Path]) -> set[tuple[int, int]]:
    """Equal for one file, by whatever link or spelling it is reached."""
    found = set()
    for path in paths:
        with suppress(OSError, ValueError):
            status = path.stat()
            found.add((status.st_dev, status.st_ino))
    return found


def _refuse_inputs(targets: Iterable[Path], read: set[tuple[int, int]]) -> None:
    for path in targets:
        if _identities([path]) & read:
            message = f"this would overwrite {shown_path(path)}, which the deck is made from"
            raise BadInput("overwrites-input", message, "write somewhere else with -o", path.name)


def _differs(path: Path, sha256: str) -> bool:
    return os.path.isfile(path) and checksum(path) != sha256


def _top(name: str) -> str:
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


def _shop_record(manifest: Manifest) -> object:
    """Equal for manifests of the same shop's files."""
    return replace(manifest, files={}), manifest.shop_files


def _earlier_files(
    folder: Path, saved: Iterable[Manifest], new: Manifest, planned: Planned, inputs: Inputs
) -> tuple[dict[str, FileRecord], set[str]]:
    """The files that earlier builds wrote and nobody has changed; and those, changed or not, that are out of date."""
    sent_whole = {_top(name) for name in new.files if "/" in name}

    def is_outdated(name: str, file: FileRecord, old: Manifest) -> bool:
        if file.stem != new.stem:
            return _top(name) in sent_whole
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
    ours, is_old, inside = {}, {}, folder.resolve()
    for name, file, outdated in found:
        if os.path.isfile(path := folder / name) and path.resolve().is_relative_to(inside):
            if checksum(path) == file.sha256:
                ours[name], is_old[name] = file, outdated
            elif name not in ours:
                is_old[name] = outdated
    return ours, {name for name in is_old if is_old[name] and name not in new.files}


def _leftovers(
    folder: Path, new: Manifest, current: Collection[str], obsolete: Collection[str], outdated: Collection[str]
) -> Iterator[Problem]:
    """Warnings of files that could be sent by mistake, but are not ours to remove."""
    accounted_for = {*new.files, *current, *obsolete}
    sent_whole = dict.fromkeys(_top(name) for name in new.files if "/" in name)
    for top in sent_whole:
        found = (Path(parent, name) for parent, _, names in os.walk(folder / top) for name in names)
        names = (path.relative_to(folder).as_posix() for path in found if path.name.lower() not in _SYSTEM_FILES)
        if others := sorted(name for name in names if name not in accounted_for):
            message = (
                f"{top} also holds {plural(len(others), 'file')} that this build did not make: {', '.join(others)}"
            )
            hint = f"delete or move {'them' if others[1:] else 'it'} before you send the folder"
            yield Problem("warning", "stale-file", message, Place(folder / top), hint)

    for_shops = (
        path.name for end in ("press", "imposed") for path in folder.glob(f"{glob.escape(new.stem)}-*{end}.pdf")
    )
    for name in sorted({*for_shops, *outdated} - accounted_for):
        if _top(name) not in sent_whole:
            message = f"{name} may be out of date, but it is not as a build left it, so it has not been removed"
            yield Problem("warning", "stale-file", message, Place(folder / name), "do not print it: move or delete it")


def _kept_note(path: Path, copy: Path) -> Problem:
    message = f"{path.name} was not as a build left it, so the old one is kept as {shown_path(copy)}"
    return Problem("note", "file-kept", message, Place(path))
