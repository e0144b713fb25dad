"""Files in the output folder that this build did not make, and that could be printed by mistake."""

import hashlib
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from deckgen.pipeline.job import Job, PlannedFile, quiet_job
from deckgen.pipeline.manifest import NAME, FileRecord
from deckgen.pipeline.outputs import OUTPUTS, plan_output
from deckgen.pipeline.reprints import current_manifest
from deckgen.problems import BadInput, Place, Problem, plural
from deckgen.read.deck.defaults import with_colours

_SYSTEM_FILES = (".ds_store", "thumbs.db", "desktop.ini")
_PRESS_PARTS = ("backs", "rulebook", "pocket", "box", "token-box", "tokens")
_FOR_SHOPS = ("{}-press.pdf", *(f"{{}}-{part}-press.pdf" for part in _PRESS_PARTS), "{}-imposed.pdf", "images")
_DELETE = "do not print it: delete it"


def is_untouched(path: Path, record: FileRecord) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == record.sha256


def stray_files(folder: Path, written: Collection[str], obsolete: Collection[str]) -> list[Problem]:
    """Whatever else is in the folders that are sent or uploaded whole."""
    warnings = []
    for top in dict.fromkeys(name.partition("/")[0] for name in written if "/" in name):
        found = (Path(parent, name) for parent, _, names in os.walk(folder / top) for name in names)
        names = (path.relative_to(folder).as_posix() for path in found if path.name.lower() not in _SYSTEM_FILES)
        if others := sorted(name for name in names if name not in written and name not in obsolete):
            message = (
                f"{top} also holds {plural(len(others), 'file')} that this build did not make: {', '.join(others)}"
            )
            hint = f"delete or move {'them' if others[1:] else 'it'} before you send the folder"
            warnings.append(Problem("warning", "stale-file", message, Place(folder / top), hint))
    return warnings


def stale_files(job: Job, folder: Path, written: Collection[str], kept: Mapping[str, FileRecord]) -> list[Problem]:
    """`kept` are earlier builds' files. Their outputs are planned again, to see if they would still be the same."""
    tops = {name.partition("/")[0] for name in written}
    kept = {name: record for name, record in kept.items() if name.partition("/")[0] not in tops}
    stale: dict[tuple[str, str], list[str]] = {}
    for output in dict.fromkeys(record.output for record in kept.values()):
        planned = {file.name: file for file in _planned_again(output, job)}
        for name, record in kept.items():
            if record.output == output and not _is_current(job, folder / name, record, planned.get(name)):
                # Making a folder again also clears it of what the output no longer has.
                can_be_made = name in planned or (planned and "/" in name)
                hint = f"{_DELETE}, or run this again with --only {output}" if can_be_made else _DELETE
                stale.setdefault((name.partition("/")[0], hint), []).append(name)

    warnings = []
    for (top, hint), names in stale.items():
        what = f"{top} is" if top in names else f"{plural(len(names), 'file')} in {top} {'are' if names[1:] else 'is'}"
        message = f"{what} out of date: the deck, its settings or deckgen have changed since"
        warnings.append(Problem("warning", "stale-file", message, Place(folder / top), hint))
    known = tops | {name.partition("/")[0] for name in kept}
    for name in (pattern.format(job.stem) for pattern in _FOR_SHOPS):
        if name not in known and os.path.exists(folder / name) and not _is_empty_folder(folder / name):
            message = f"{name} may be out of date: the manifest does not say what it was made from"
            warnings.append(Problem("warning", "stale-file", message, Place(folder / name), _DELETE))
    return warnings + _stale_reprint(job, folder / "reprint")


def _planned_again(output: str, job: Job) -> Sequence[PlannedFile]:
    if output not in OUTPUTS or (OUTPUTS[output].needs and not OUTPUTS[output].by_default(job.deck)):
        return []
    return plan_output(output, job)


def _is_current(job: Job, path: Path, record: FileRecord, planned: PlannedFile | None) -> bool:
    with suppress(OSError):
        # A build killed during its renames leaves files that are not the ones in the manifest.
        return planned is not None and job.state_of(planned) == record.state and is_untouched(path, record)
    return False


def _is_empty_folder(path: Path) -> bool:
    return os.path.isdir(path) and not any(names for _, _, names in os.walk(path))


def _stale_reprint(job: Job, folder: Path) -> list[Problem]:
    """An earlier reprint, if it holds a card that the deck no longer has."""
    try:
        reprint = current_manifest(folder / NAME, job.deck, job.files)
    except BadInput:
        return []
    printed = {card.hash for card in reprint.contents.cards}
    if not any(os.path.isfile(folder / name) for name in reprint.files) or printed <= _looks(job):
        return []
    with quiet_job(with_colours(job.deck, (reprint.whole_deck or reprint.contents).colours), job.files) as as_printed:
        if printed <= _looks(as_printed):
            return []
    message = "the reprint is out of date: the deck has changed since"
    return [Problem("warning", "stale-file", message, Place(folder), f"{_DELETE}, or make the reprint again")]


def _looks(job: Job) -> set[str]:
    return {job.card_hash(face.front, face.back) for face in job.faces}
