"""A check or a build, from start to finish."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from deckgen.base.files import Files
from deckgen.base.problems import BadInput, DeckError, OptionError, Problems, suggest
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import FaceArtist
from deckgen.draw.sheets.tokens import token_faces
from deckgen.export.raster import render
from deckgen.model.deck import Deck
from deckgen.model.settings import Overrides
from deckgen.outputs import OUTPUTS, plan_output
from deckgen.outputs.job import Job, PlannedFile
from deckgen.pipeline import reprints
from deckgen.pipeline.checks import check_cover, check_names, check_rules
from deckgen.pipeline.manifest import REPRINT
from deckgen.pipeline.orders import keep_order
from deckgen.pipeline.records import Inputs, manifest_of
from deckgen.pipeline.result import Result, in_order, stops_build
from deckgen.pipeline.writing import write_outputs
from deckgen.read.deck.reader import read_deck

_CARDS_PER_REPORT = 200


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
    progress: Callable[[str], None] = field(default=lambda doing: None)
    reprint: bool = False  # of what has changed since the latest order

    @property
    def is_reprint(self) -> bool:
        return bool(self.cards or self.changed_since or self.reprint)

    def folder(self, deck: Deck) -> Path:
        return self.output or Path("output", deck.stem)


class Outcome(NamedTuple):
    result: Result
    written: Sequence[PlannedFile] = ()
    folder: Path = Path()
    manifest: Path = Path()


def run(request: Request, write: bool) -> Outcome:
    """Finds every problem; then, if `write` and none stops it, writes the files."""
    _check_names(request)
    files, problems = Files(), Problems()
    if (deck := _read(request, files, problems)) is None:
        return Outcome(Result(False, None, in_order(problems)))
    folder, earlier, whole_deck = request.folder(deck), None, None
    if request.is_reprint and (
        earlier := reprints.earlier_run(deck, request.changed_since, request.reprint, folder, problems)
    ):
        deck = reprints.in_printed_colours(deck, earlier, problems)
    with _drawn(deck, request, files, problems) as job:
        inputs = Inputs(job)
        if request.is_reprint and job.faces:
            job, whole_deck = reprints.reprint_of(job, request.cards, earlier)
            folder /= REPRINT
        planned = {}
        for name in _chosen(request, job) if job.faces else ():
            planned[name] = plan_output(name, job)
            inputs.note_planned(name)
        request.progress("Preparing pictures")
        job.context.finish()
        found, only_proof = in_order(problems, job.deck), set(request.only) == {"proof"}
        ok = not any(stops_build(problem, request.strict, only_proof) for problem in found)
        made = [file for files in planned.values() for file in files]
        if not (ok and write and made):
            return Outcome(Result(ok, job.deck, found))

        if earlier and earlier.finds_changes:
            files.used.add(earlier.place.file)  # now that it cannot count as something that the files show
        try:
            written = write_outputs(job, planned, inputs, manifest_of(job, whole_deck), folder, request.strict)
        except DeckError as error:
            return Outcome(Result(False, job.deck, (*found, *error.problems)))
        paths = (*(folder / file.name for file in made), written.manifest, *written.kept)
        return Outcome(Result(True, job.deck, (*found, *written.problems), paths), made, folder, written.manifest)


def record_order(request: Request) -> Result:
    """Keeps the record of the shop's files last built. Mistakes made in the deck since then do not matter."""
    deck = _read(request, Files(), problems := Problems())
    if deck is None:
        return Result(False, None, in_order(problems))
    try:
        order = keep_order(deck, request.folder(deck), notes := Problems())
    except BadInput as error:
        return Result(False, deck, (error.at(deck.place_of()),))
    return Result(True, deck, tuple(notes), (order.path,))


@contextmanager
def started(request: Request, files: Files, problems: Problems) -> Iterator[Job | None]:
    """The whole deck read, its cards drawn and its rules checked; None when it cannot be read at all."""
    deck = _read(request, files, problems)
    with _drawn(deck, request, files, problems) if deck else nullcontext() as job:
        yield job


def _read(request: Request, files: Files, problems: Problems) -> Deck | None:
    if not isinstance(request.deck, Deck):
        return read_deck(request.deck, files, problems, request.overrides)
    problems.extend(request.deck.warnings)
    return request.deck


@contextmanager
def _drawn(deck: Deck, request: Request, files: Files, problems: Problems) -> Iterator[Job]:
    context = DrawContext(deck, files, problems, render)
    try:
        artist, faces = FaceArtist(context, deck.size), []
        for start in range(0, len(deck.cards), _CARDS_PER_REPORT):
            request.progress(f"Drawing card {start + 1:,} of {len(deck.cards):,}")
            faces += artist.faces(deck.cards[start : start + _CARDS_PER_REPORT])
        job = Job(
            deck,
            files,
            problems,
            context,
            faces,
            token_faces(context),
            guides=request.guides,
            progress=request.progress,
        )
        check_rules(job)
        check_cover(job)
        check_names(job)
        yield job
    finally:
        context.pictures.close()


def _check_names(request: Request) -> None:
    if request.reprint and request.changed_since:
        raise OptionError("--reprint starts from the latest order, and --changed-since from a manifest: give one")
    for name in request.only:
        if name not in OUTPUTS:
            raise OptionError(f'there is no output called "{name}": {suggest(name, OUTPUTS)}')
        if request.is_reprint and not OUTPUTS[name].in_reprints:
            possible = ", ".join(name for name, output in OUTPUTS.items() if output.in_reprints)
            raise OptionError(f'a reprint cannot make "{name}": choose from {possible}')


def _chosen(request: Request, job: Job) -> Iterator[str]:
    shop = job.deck.print.shop
    if shop.delivers == "images" and "press" in request.only and "images" not in request.only:
        message, hint = f"{shop.title} takes images, which this build does not make", "add images to --only"
        job.problems.note("images-left-out", message, job.deck.place_of("print.shop"), hint)
    for name, output in OUTPUTS.items():
        usual = output.by_default(job.deck) and (output.in_reprints or not job.is_reprint)
        if name in request.only and output.needs and not usual:
            message, hint = f"this deck has no {name} to make", f"it needs {output.needs}; or leave it out of --only"
            report = job.problems.warning if len(set(request.only)) > 1 else job.problems.error
            report("nothing-to-make", message, job.deck.place_of(), hint)
        elif name in request.only or (usual and not request.only):
            request.progress(f"Laying out the {name}")
            yield name
