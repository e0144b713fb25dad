"""Rendering the planned files into the output folder, and keeping its manifest true."""

import errno
import hashlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.leftovers import is_untouched, stale_files, stray_files
from deckgen.pipeline.manifest import NAME, FileRecord, Manifest, manifest_bytes, read_manifest
from deckgen.pipeline.records import manifest_of
from deckgen.pipeline.staging import Stage, staged
from deckgen.problems import BadInput, DeckError, Place, Problem, shown_path
from deckgen.threads import thread_pool


def write_outputs(job: Job, planned: Mapping[str, Sequence[PlannedFile]], folder: Path, strict: bool) -> list[Problem]:
    """Writes everything, or raises DeckError and changes nothing. Returns warnings of other files in the folder."""
    try:
        with staged(folder) as stage:
            records = _stage_files(job, planned, stage)
            with stage.locked():
                left = {
                    name: one for name, one in _earlier_files(folder, job.stem, stage).items() if name not in records
                }
                obsolete = {
                    name for name, one in left.items() if one.output in planned and is_untouched(folder / name, one)
                }
                kept = {name: record for name, record in left.items() if name not in obsolete}
                if (strays := stray_files(folder, records, obsolete)) and strict:
                    raise DeckError(strays)
                stage.add(NAME, manifest_bytes(manifest_of(job, kept | records)))
                stage.commit(obsolete)
    except OSError as error:
        raise DeckError([cannot_write(error, folder).at(Place(folder))]) from error
    except BadInput as error:
        raise DeckError([error.at(Place(folder))]) from error
    return strays + stale_files(job, folder, records, kept)


def cannot_write(error: OSError, folder: Path) -> BadInput:
    named = Path(error.filename) if error.filename and ".deckgen-" not in str(error.filename) else folder
    hint = "close any program that has it open, or choose another folder with -o"
    if error.errno == errno.ENOSPC:
        hint = "free some disk space, or choose another folder with -o"
    return BadInput("cannot-write", f"cannot write {shown_path(named)}: {error.strerror}; no file was changed", hint)


def _stage_files(job: Job, planned: Mapping[str, Sequence[PlannedFile]], stage: Stage) -> dict[str, FileRecord]:
    """Renders them on threads. Each goes straight to the disk, so that no finished file waits in memory."""

    def write(file: PlannedFile) -> str:
        stage.add(file.name, content := file.render())
        return hashlib.sha256(content).hexdigest()

    files = [(output, file) for output, own in planned.items() for file in own]
    files.sort(key=lambda pair: not pair[1].is_slow)
    pool, records = thread_pool(), {}
    try:
        checksums = [pool.submit(write, file) for _, file in files]
        states = [job.state_of(file) for _, file in files]
        for index, (output, file) in enumerate(files):
            job.progress(f"Writing file {index + 1:,} of {len(files):,}: {file.name}")
            records[file.name] = FileRecord(output, states[index], checksums[index].result())
    finally:
        pool.shutdown(cancel_futures=True)
    return records


def _earlier_files(folder: Path, stem: str, stage: Stage) -> dict[str, FileRecord]:
    """What earlier builds of this deck wrote here, and is here still."""
    earlier = Manifest()
    if (folder / NAME).exists():
        try:
            earlier = read_manifest(folder / NAME)
        except BadInput as error:
            if error.code != "damaged-manifest":
                hint = "it will not be overwritten: move it, or choose another folder with -o"
                raise BadInput(error.code, error.message, hint) from error
            stage.add(f"{NAME}.damaged", (folder / NAME).read_bytes())
    inside = folder.resolve()
    return {
        name: record
        for name, record in earlier.files.items()
        if earlier.stem == stem and os.path.isfile(folder / name) and (folder / name).resolve().is_relative_to(inside)
    }
