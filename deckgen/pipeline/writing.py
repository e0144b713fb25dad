"""Rendering the planned files into the output folder, and keeping its manifest true."""

import errno
import hashlib
import os
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.manifest import NAME, DeckState, FileRecord, Manifest, card_hash, read_manifest
from deckgen.pipeline.staging import Stage, staged
from deckgen.problems import BadInput, Place, Problem, plural, shown_path

_WORKERS = min(os.cpu_count() or 1, 4)


def write_outputs(job: Job, planned: Mapping[str, Sequence[PlannedFile]], folder: Path) -> list[Problem]:
    """Writes everything or nothing. Returns warnings about older files left in the folder."""
    state = DeckState(job)
    output_of = {file.name: output for output, files in planned.items() for file in files}
    records: dict[str, FileRecord] = {}
    try:
        with staged(folder) as stage:
            for file, content in _rendered(job, [file for files in planned.values() for file in files]):
                stage.add(file.name, content)
                output = output_of[file.name]
                records[file.name] = FileRecord(output, state.of(output), hashlib.sha256(content).hexdigest())
            with stage.locked():
                earlier = _earlier_files(folder, job.stem, stage)
                left = {name: record for name, record in earlier.items() if name not in records}
                obsolete = {
                    name
                    for name, record in left.items()
                    if record.output in planned and _is_untouched(folder / name, record)
                }
                kept = {name: record for name, record in left.items() if name not in obsolete}
                stage.add(NAME, state.manifest(kept | records))
                stage.commit(obsolete)
    except OSError as error:
        raise cannot_write(error, folder) from error

    stale = [name for name, record in kept.items() if record.state != state.of(record.output)]
    press = f"{job.stem}-press.pdf"
    if press not in records and press not in kept and (folder / press).is_file():
        stale.append(press)  # nothing says what it was made from
    return _stale_warnings(stale + _stale_reprint(job, folder), folder)


def _stale_reprint(job: Job, folder: Path) -> list[str]:
    """The files of an earlier reprint, if it holds a card that the deck no longer has."""
    try:
        reprint = read_manifest(folder / "reprint" / NAME)
    except BadInput:
        return []
    looks = {card_hash(face) for face in job.faces}
    if all(card.hash in looks for card in reprint.cards):
        return []
    return [f"reprint/{name}" for name in reprint.files if os.path.isfile(folder / "reprint" / name)]


def cannot_write(error: OSError, folder: Path) -> BadInput:
    named = Path(error.filename) if error.filename and ".deckgen-" not in str(error.filename) else folder
    hint = "close any program that has it open, or choose another folder with -o"
    if error.errno == errno.ENOSPC:
        hint = "free some disk space, or choose another folder with -o"
    return BadInput("cannot-write", f"cannot write {shown_path(named)}: {error.strerror}; no file was changed", hint)


def _rendered(job: Job, files: Sequence[PlannedFile]) -> Iterator[tuple[PlannedFile, bytes]]:
    """Each file's bytes in order, with a few more under way on other threads."""
    pool = ThreadPoolExecutor(_WORKERS)
    pending: deque[Future[bytes]] = deque()
    try:
        for index, file in enumerate(files):
            pending.extend(pool.submit(later.render) for later in files[index + len(pending) : index + 4 * _WORKERS])
            job.progress(f"Writing file {index + 1:,} of {len(files):,}: {file.name}")
            yield file, pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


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


def _is_untouched(path: Path, record: FileRecord) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() == record.sha256


def _stale_warnings(names: Sequence[str], folder: Path) -> list[Problem]:
    warnings = []
    for top, count in Counter(name.split("/")[0] for name in names).items():
        what = top if top in names else f"{plural(count, 'file')} in {top}"
        message = f"{what} {'is' if count == 1 else 'are'} out of date: the deck has changed since"
        hint = "do not print it: build it again, or delete it"
        warnings.append(Problem("warning", "stale-file", message, Place(folder / top), hint))
    return warnings
