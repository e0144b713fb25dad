"""A check or a build, from start to finish."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from deckgen.base.files import Files
from deckgen.base.problems import BadInput, DeckError, OptionError, Problems, suggest
from deckgen.model.deck import Deck
from deckgen.model.settings import Overrides
from deckgen.outputs import OUTPUTS, plan_output
from deckgen.outputs.job import Job, PlannedFile, drawn_job
from deckgen.pipeline import reprints
from deckgen.pipeline.checks import check_deck
from deckgen.pipeline.manifest import REPRINT, SHOP_OUTPUTS, Manifest
from deckgen.pipeline.orders import keep_order
from deckgen.pipeline.records import Inputs, manifest_of
from deckgen.pipeline.result import Result, in_order, stops_build
from deckgen.pipeline.writing import write_outputs
from deckgen.read.deck.reader import read_deck


@dataclass(frozen=True)
class Request:
    deck: Path | Deck
    overrides: Overrides = field(default_factory=Overrides)
    strict: bool = False
    output: Path | None = None
    only: Sequence[str] = ()
    cards: Sequence[str] = ()
    changed_since: Path | None = None
    guides: bool = False
    reprint: bool = False  # of what has changed since the latest order
    progress: Callable[[str], None] = field(default=lambda doing: None)

    @property
    def is_reprint(self) -> bool:
        return bool(self.cards or self.changed_since or self.reprint)

    @property
    def options(self) -> str | None:
        """All that decides the outputs, besides the files that are read; None if more does."""
        if self.is_reprint or isinstance(self.deck, Deck):
            return None
        return repr((self.overrides, sorted(self.only), self.guides))

    def folder(self, deck: Deck) -> Path:
        return self.output or Path("output", deck.stem)


class Outcome(NamedTuple):
    result: Result
    written: Sequence[PlannedFile] = ()
    folder: Path = Path()
    manifest: Path = Path()


def run(request: Request, write: bool) -> Outcome:
    """Finds every problem; then, if `write` and none stops it, writes the files."""
    _check_flags(request)
    files, problems = Files(), Problems()
    if (deck := _read(request, files, problems)) is None:
        return Outcome(Result(False, None, in_order(problems)))
    folder = request.folder(deck)
    earlier = whole_deck = None
    if request.is_reprint:
        earlier = reprints.earlier_run(deck, request.changed_since, request.reprint, folder, problems)
    if earlier:
        deck = reprints.in_printed_colours(deck, earlier, problems)
    with drawn_job(deck, files, problems, request.guides, request.progress) as job:
        check_deck(job)
        inputs = Inputs(job, request.options)
        if request.is_reprint and not job.is_empty:
            job, whole_deck = reprints.reprint_of(job, request.cards, earlier)
            folder /= REPRINT
        planned = {}
        for name in () if job.is_empty else _chosen(request, job):
            planned[name] = plan_output(name, job)
            inputs.note_planned(name)
        if earlier and earlier.finds_changes:
            # So that it is not overwritten. Added any earlier, it would count as a source of the files.
            files.used.add(earlier.place.file)
        request.progress("Preparing pictures")
        verdict = cache(partial(_verdict, job, request, waits=True))
        made = [file for files in planned.values() for file in files]
        # The files are started while photos are still being prepared, unless the build has failed already.
        if not (write and made and (_verdict(job, request, waits=False).ok or verdict().ok)):
            return Outcome(verdict())
        describe = manifest_of(job, inputs, whole_deck)

        def confirm() -> Manifest:
            if not verdict().ok:
                raise DeckError(())
            return describe()

        try:
            written = write_outputs(job, planned, inputs, confirm, folder, request.strict)
        except DeckError as error:
            return Outcome(Result(False, deck, (*verdict().problems, *error.problems)))
        paths = (*(folder / file.name for file in made), written.manifest, *written.kept)
        result = Result(True, deck, (*verdict().problems, *written.problems), paths)
        return Outcome(result, made, folder, written.manifest)


def _verdict(job: Job, request: Request, waits: bool) -> Result:
    """Whether the problems so far allow a build. If it `waits` for the photos, that is all of them."""
    if waits:
        job.context.finish()
    found = in_order(reprints.relevant_problems(job) if job.is_reprint else job.problems, job.deck)
    only_proof = set(request.only) == {"proof"}
    return Result(not any(stops_build(problem, request.strict, only_proof) for problem in found), job.deck, found)


def record_order(request: Request) -> Result:
    """Keeps the record of the shop's files last built. Mistakes made in the deck since then do not matter."""
    problems, notes = Problems(), Problems()
    if (deck := _read(request, Files(), problems)) is None:
        return Result(False, None, in_order(problems))
    try:
        order = keep_order(deck, request.folder(deck), notes)
    except BadInput as error:
        return Result(False, deck, (error.at(deck.place_of()),))
    return Result(True, deck, tuple(notes), (order.path,))


@contextmanager
def started(request: Request, files: Files, problems: Problems) -> Iterator[Job | None]:
    """The whole deck read, its cards drawn and its rules checked; None when it cannot be read at all."""
    deck = _read(request, files, problems)
    with drawn_job(deck, files, problems, request.guides, request.progress) if deck else nullcontext() as job:
        if job:
            check_deck(job)
        yield job


def _read(request: Request, files: Files, problems: Problems) -> Deck | None:
    if not isinstance(request.deck, Deck):
        return read_deck(request.deck, files, problems, request.overrides)
    problems.extend(request.deck.warnings)
    return request.deck


def _check_flags(request: Request) -> None:
    if request.reprint and request.changed_since:
        raise OptionError("--reprint starts from the latest order, and --changed-since from a manifest: give one")
    for name in request.only:
        if name not in OUTPUTS:
            raise OptionError(f'there is no output called "{name}": {suggest(name, OUTPUTS)}')
        if request.is_reprint and not OUTPUTS[name].in_reprints:
            possible = ", ".join(name for name, output in OUTPUTS.items() if output.in_reprints)
            raise OptionError(f'a reprint cannot make "{name}": choose from {possible}')


def _chosen(request: Request, job: Job) -> Iterator[str]:
    """The names of the outputs to make."""
    shop = job.deck.print.shop
    if shop.delivers == "images" and "press" in request.only and "images" not in request.only:
        message, hint = f"{shop.title} takes images, which this build does not make", "add images to --only"
        job.problems.note("images-left-out", message, job.deck.place_of("print.shop"), hint)
    only = set(request.only)
    if job.is_reprint and only & {"sheets", *SHOP_OUTPUTS}:  # its record will say that the changed tokens were printed
        only.add("tokens")
    for name, output in OUTPUTS.items():
        if job.is_reprint and not (output.in_reprints and output.suits(job)):
            continue
        usual = output.by_default(job.deck) and output.suits(job)
        needs = output.needs if output.suits(job) else f"`{output.shows[0]}`"
        if name in only and needs and not usual:
            message, hint = f"this deck has no {name} to make", f"it needs {needs}; or leave it out of --only"
            report = job.problems.warning if len(only) > 1 else job.problems.error
            report("nothing-to-make", message, job.deck.place_of(), hint)
        elif name in only or (usual and not only):
            request.progress(f"Laying out the {name}")
            yield name
