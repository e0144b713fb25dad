"""The commands that start a deck, add people to it and help to edit it."""

import json
import os
import re
import sys
import tempfile
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckgen.base.problems import (
    UPLOADS,
    BadInput,
    DeckError,
    OptionError,
    Place,
    Problems,
    as_typed,
    plural,
    shortened,
    shown_path,
    stopping_at,
)
from deckgen.base.units import normal_key
from deckgen.cli import options
from deckgen.cli.report import print_problems, print_table, printable, progress_line

if TYPE_CHECKING:
    from deckgen.edit.starter.people import PeopleImport
    from deckgen.edit.starter.proposal import Choices, Proposal, Question, Sources
    from deckgen.games import Starter
    from deckgen.model.deck import Deck


_photos_option = click.option(
    "--photos",
    metavar="FOLDER",
    type=click.Path(exists=True, path_type=Path),
    help="Make a card of each photo in this folder or zip file, named after its file.",
)
_list_option = click.option(
    "--list",
    "listed",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Make a card of each person in this spreadsheet or form export, and match the photos to them.",
)
_column_option = click.option(
    "--column",
    "columns",
    metavar="FIELD=QUESTION",
    multiple=True,
    help='Say which question of the list fills a field, as in "text=Your joke"; text= leaves it empty. Repeatable.',
)
_include_option = click.option(
    "--include",
    metavar="NAME",
    multiple=True,
    help="Give a card to somebody who would be left out, or to a photo by its file's name. Repeatable.",
)
_UNPRINTED = {
    "": "not printed",
    "email": "not printed; tells people apart",
    "consent": "not printed; consent",
    "opt_out": "not printed; opting out",
}


class _NewCommand(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from deckgen.games import STARTERS, Starter

        def described(starter: Starter) -> str:
            return f"{starter.title}: {starter.about}." + (f" For {starter.photos} photos." if starter.photos else "")

        with formatter.section("Choices for --from"):
            formatter.write_dl([(name, described(one)) for name, one in STARTERS.items()])


@click.command("new", cls=_NewCommand)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--from", "source", metavar="NAME", help="The deck to start from. The default is the first listed below.")
@click.option("--title", metavar="TEXT", default="", help="The deck's name, for its backs, box and rulebook.")
@_photos_option
@_list_option
@_column_option
@_include_option
@click.option(
    "--people",
    metavar="DECK",
    type=click.Path(path_type=Path),
    help="Take the people of this deck, with their photos and framing.",
)
@click.option("--for", "audience", metavar="WHOM", default="", help="Word it for a lab, office, family or friends.")
@click.option("--repeat", is_flag=True, help="Fill the deck by repeating your people, not with invented characters.")
@click.option("--language", metavar="CODE", default="en", help="Of all that players read: en, de, fr or es.")
def new_command(
    folder: Path,
    source: str | None,
    title: str,
    photos: Path | None,
    listed: Path | None,
    columns: Sequence[str],
    include: Sequence[str],
    people: Path | None,
    audience: str,
    repeat: bool,
    language: str,
) -> None:
    """Start a deck of your own in the folder DIR."""
    from deckgen.edit.starter.new_deck import Style, checked_starter, new_deck

    style = Style(title, audience, repeat, language)
    with _sources(photos, listed) as given:
        sources = replace(given, deck=people)
        starter = checked_starter(folder, source, sources, style)
        proposal = _settled(None, sources, columns, include, starter)
        made = new_deck(folder, source, proposal, style)
    print_problems([*proposal.problems, *made.imported.problems])
    click.echo(f"Made a deck of {plural(made.card_count, 'card')}.")
    _print_people(proposal)
    if people:
        click.echo(f"It has its own copy of the people in {shown_path(people)}.")
    if made.size_note:
        click.echo(made.size_note)
    _print_framing(made.imported, as_typed(made.deck))
    click.echo(f"\n  {shown_path(made.deck)}: the title, subtitle and rules; open it in a text editor")
    if made.card_list:
        click.echo(f"  {shown_path(made.card_list)}: a row for each card's name and text; open it in Excel")
    click.echo(f"\nTo make the files to print, run:\n  deckgen build {as_typed(made.deck)}")
    _print_unmatched(proposal)


@click.command("add")
@click.argument("deck", type=click.Path(path_type=Path))
@_photos_option
@_list_option
@_column_option
@_include_option
def add_command(
    deck: Path, photos: Path | None, listed: Path | None, columns: Sequence[str], include: Sequence[str]
) -> None:
    """Add people to DECK, and frame its photos that have no crop yet."""
    from deckgen.edit.history import save
    from deckgen.edit.starter.add_people import apply_proposal, open_deck

    draft = open_deck(deck)
    with _sources(photos, listed) as sources:
        proposal = _settled(draft.deck, sources, columns, include)
        with stopping_at(Place(draft.deck.path)), apply_proposal(draft, proposal) as (change, after, imported):
            save(change)
    print_problems([*proposal.problems, *imported.problems])
    added = sum(person.status == "new" for person in proposal.people)
    if after.cast:
        click.echo(f"Added {plural(added, 'person', 'people')}; the deck has {plural(after.card_count, 'card')}.")
    else:
        click.echo(f"Added {plural(added, 'card') if added else 'no cards'}; the deck has {after.card_count:,}.")
    _print_people(proposal)
    _print_framing(imported, as_typed(deck))
    _print_unmatched(proposal)


@contextmanager
def _sources(photos: Path | None, listed: Path | None) -> Iterator["Sources"]:
    """A zip of photos is unpacked into a temporary folder, which lasts as long as the block."""
    from deckgen.edit.starter.photos import unzip
    from deckgen.edit.starter.proposal import Sources

    with progress_line() as progress, tempfile.TemporaryDirectory(prefix=UPLOADS) as temporary:
        if photos and not photos.is_dir():
            archive, photos, problems = photos, Path(temporary, photos.name), Problems()
            photos.mkdir()
            with stopping_at(Place(archive)):
                unzip(archive, photos, problems)
            print_problems(problems)
        yield Sources(photos, listed, _offer_models, progress)


def _settled(
    deck: "Deck | None",
    sources: "Sources",
    columns: Sequence[str],
    include: Sequence[str],
    starter: "Starter | None" = None,
) -> "Proposal":
    """A proposal with nothing open, once its mapping is printed. Raises DeckError if there is nobody to ask."""
    from deckgen.edit.starter.matching import propose
    from deckgen.edit.starter.proposal import Choices

    if columns and not sources.listed:
        raise OptionError("--column names a question of a list; add --list")
    if bad := [typed for typed in columns if "=" not in typed]:
        raise OptionError(f'--column: write the field and then its question, as in "text={bad[0]}"')
    pairs = (typed.partition("=") for typed in columns)
    choices = Choices({normal_key(field.strip()): question.strip() for field, _, question in pairs})
    proposal = propose(deck, sources, choices, starter)
    while proposal.open_questions and _is_terminal():
        choices = replace(choices, columns={**choices.columns, **_ask_column(proposal)})
        proposal = propose(deck, sources, choices, starter)
    if proposal.questions:
        click.echo(f"The questions in {printable(shown_path(sources.listed or Path()))}:")
        waiting = {one for candidates in proposal.open_questions.values() for one in candidates}
        uses = {one: "?" if one in waiting else _UNPRINTED.get(one.field, one.field) for one in proposal.questions}
        print_table([[printable(shortened(one.heading, 60)), use.replace("_", " ")] for one, use in uses.items()])
        click.echo()
    if proposal.open_questions:
        place = Place(sources.listed or Path())
        raise DeckError([_unanswered(field, proposal).at(place) for field in proposal.open_questions])
    if include:
        choices = replace(choices, included={key: True for name in include for key in _keys_of(name, proposal)})
        proposal = propose(deck, sources, choices, starter)
    if proposal.doubtful and _is_terminal():
        proposal = propose(deck, sources, _ask_photos(proposal, choices), starter)
    return proposal


def _choose(question: str, answers: Sequence[str], otherwise: str) -> int | None:
    """The index of the answer chosen, or None for `otherwise`, which is offered unless it is empty."""
    click.echo(printable(question))
    print_table([[str(number), printable(text)] for number, text in enumerate([otherwise, *answers]) if text])
    number = int(click.prompt("Number", type=click.IntRange(0 if otherwise else 1, len(answers))))
    return number - 1 if number else None


def _ask_column(proposal: "Proposal") -> dict[str, str | int]:
    field, candidates = next(iter(proposal.open_questions.items()))
    if not candidates:
        raise OptionError('no column of this list asks for a name; call the column of names "Name", in the first row')
    shown = [f'{shortened(one.heading, 60)} (as in "{shortened(one.sample)}")' for one in candidates]
    index = _choose(f"Which question gives the {field.replace('_', ' ')}?", shown, "" if field == "name" else "None")
    if index is None:
        return {field: ""}
    if field == "consent" and not click.confirm("Does yes mean that they want a card?", default=None):
        field = "opt_out"
    return {field: candidates[index].column}


def _ask_photos(proposal: "Proposal", choices: "Choices") -> "Choices":
    from deckgen.edit.starter.proposal import photo_key

    people, photos, included = {one.key: one for one in proposal.people}, {}, dict(choices.included)
    for photo, candidates in proposal.doubtful.items():
        if keys := [key for key in candidates if key not in photos]:
            shown = [f"{people[key].name}{f' ({key})' if key.startswith('row') else ''}" for key in keys]
            index = _choose(f"Whose photo is {photo.name}?", [*shown, "Somebody new"], "Do not use it")
            if index == len(keys):
                included[photo_key(photo)] = True
            elif index is not None:
                photos[keys[index]] = photo.name
    return replace(choices, photos=photos, included=included)


def _unanswered(field: str, proposal: "Proposal") -> BadInput:
    from deckgen.read.spreadsheet.table import column_letter

    def flag(field: str, question: "Question") -> str:
        typed = " ".join(re.sub(r'["$`\\!%]', " ", question.heading).split())  # a shell would act on these
        is_repeated = sum(other.heading == question.heading for other in proposal.questions) > 1
        return f'--column "{field}={column_letter(question.column) if is_repeated or not typed else typed}"'

    candidates = proposal.open_questions[field][:20]
    flags = [flag(field, one) for one in candidates]
    if field == "consent":
        flags = [f"{one}   if yes means a card" for one in flags]
        flags += [f"{flag('opt_out', one)}   if yes means no card" for one in candidates]
    if field != "name":
        flags.append(f"--column {field}=   for none")
    hint = "\n    ".join(["nothing was written; run it again with one of these:", *flags])
    if field != "name":
        return BadInput("ambiguous-column", f"it is not clear which question gives the {field.replace('_', ' ')}", hint)
    hint = hint if flags else 'call the column of names "Name", in the first row'
    return BadInput("missing-column", "it is not clear which question asks for a name", hint)


def _keys_of(name: str, proposal: "Proposal") -> list[str]:
    from deckgen.edit.starter.proposal import REASONS, photo_key
    from deckgen.read.words import name_words

    people = [person for person in proposal.people if name_words(person.name) == name_words(name)]
    for person in people:
        if person.reason and not person.may_include:
            raise OptionError(f"--include: {person.name} {REASONS[person.reason]}; change that in the list first")
    keys = [person.key for person in people] or [photo_key(photo) for photo in proposal.photos if photo.name == name]
    if not keys:
        raise OptionError(f'--include: neither the list nor the photos have "{name}"')
    return keys


def _is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _offer_models() -> None:
    from deckgen.edit.vision import models

    if all(models.installed(Problems())) or not (_is_terminal() and models.is_first_offer()):
        return
    click.echo(textwrap.fill(f"With {models.ABOUT}, deckgen can cut people out of their photos.", 100))
    if click.confirm("Your photos stay on this computer. Download the models now?", default=True):
        try:
            models.install()
        except BadInput as error:
            click.echo(f"warning: {error.message}\n  hint: {error.hint}", err=True)


def _print_framing(imported: "PeopleImport", deck: str) -> None:
    if imported.framed:
        cut_out = f", and cut out {imported.cut_out}" if imported.cut_out else ""
        click.echo(f"Framed {plural(imported.framed, 'face')}{cut_out}.")
    if imported.lacks_models:
        advice = "To cut people out of their backgrounds, run `deckgen models`, clear the Crop and Cutout columns,"
        advice += f" and run `deckgen add {deck}`."
        click.echo(textwrap.fill(advice, 100, break_long_words=False, break_on_hyphens=False))


def _print_unmatched(proposal: "Proposal") -> None:
    from deckgen.edit.starter.proposal import REASONS

    people, spare = proposal.people, [one.photo for one in proposal.people if one.reason == "not-listed"]
    bare = {one.key: one.name for one in people if one.status != "left-out" and not one.photo}
    unused = [*(photo for photo, keys in proposal.doubtful.items() if not bare.keys().isdisjoint(keys)), *spare]
    lists = {
        "Left out": [
            f"{one.name if one.name and one.reason != 'hidden' else one.key.capitalize()} {REASONS[one.reason]}"
            for one in people
            if one.reason and one.reason != "not-listed"
        ],
        "No photo for": list(bare.values()),
        "No person for": [photo.name for photo in unused if photo],
    }
    for heading, lines in lists.items():
        if lines:
            click.echo(printable(f"\n{heading}:\n" + "\n".join(f"  {line}" for line in lines)))


def _print_people(proposal: "Proposal") -> None:
    lines = []
    if new := [person.name for person in proposal.people if person.status == "new"]:
        lines.append(f"From {plural(len(new), 'answer' if proposal.sources.listed else 'photo')}: {', '.join(new)}.")
    if changed := [f"{one.name} ({', '.join(one.changes)})" for one in proposal.people if one.status == "changed"]:
        lines.append(f"Changed: {', '.join(changed)}.")
    for line in lines:
        click.echo(printable(textwrap.fill(line, 100)))


@click.command("models")
@click.option(
    "--from",
    "source",
    metavar="FOLDER",
    type=options.EXISTING_FOLDER,
    help="Take them from this folder, as .tflite files or npm archives, and use no network.",
)
def models_command(source: Path | None) -> None:
    """Get the two small models that find faces better and cut people out of their photos."""
    from deckgen.edit.vision import models

    with stopping_at(Place(source or models.model_folder())), progress_line() as progress:
        got = models.install(source, progress)
    click.echo(f"The portrait models are {'now' if got else 'already'} in {shown_path(models.model_folder())}.")


@click.command("preview")
@click.argument("deck", type=options.ANY_PATH, required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="The port to listen on; 0 finds a free one.")
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
@click.option("--documents", is_flag=True, help="Keep decks in Documents/deckgen; if that page is running, open it.")
def preview_command(deck: Path | None, port: int | None, no_open: bool, documents: bool) -> None:
    """Make, edit and order a deck in the browser. With no DECK, start one or choose one from this folder."""
    import webbrowser

    from deckgen.preview.server import serving, serving_once

    if documents and deck:
        raise OptionError("--documents opens the start page, so it takes no deck")
    with suppress(KeyboardInterrupt), ExitStack() as running:
        if documents:
            _go_to_documents()
            address, is_ours = running.enter_context(serving_once(port))
        else:
            address, is_ours = running.enter_context(serving(deck, port)), True
        click.echo(f"The preview is {'at' if is_ours else 'already running at'} {address}")
        if is_ours:
            click.echo("Leave this window open while you use it. Press Ctrl-C to stop.")
        if not no_open:
            webbrowser.open(address)
        while is_ours:
            time.sleep(3600)  # unlike waiting on a lock, this can be interrupted on Windows too


def _go_to_documents() -> None:
    from platformdirs import user_documents_path

    folder = user_documents_path() / "deckgen"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
    except OSError as error:
        hint = "if your computer asked whether deckgen or Terminal may use your Documents folder, allow it"
        raise click.ClickException(f"cannot keep decks in {folder}: {error.strerror}; {hint}") from error
    click.echo(f"Your decks are in {folder}")


@click.command("schema")
def schema_command() -> None:
    """Print the JSON Schema of a deck file, for editors."""
    from deckgen.read.schema import deck_schema

    click.echo(json.dumps(deck_schema(), indent=2))
