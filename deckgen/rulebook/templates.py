"""Finding, compiling and running templates. They may reach only their own folder and the bundled files."""

import marshal
import os
import re
import sys
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from pathlib import Path
from types import CodeType
from typing import Any

import jinja2
from jinja2 import BaseLoader, Environment, Template, nodes

from deckgen.base import limits
from deckgen.base.cache import cached
from deckgen.base.files import GAME_TEMPLATES, TEMPLATES, Files, is_bundled
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Place, Problems, nearest, suggest
from deckgen.games import GAMES
from deckgen.model.theme import Words
from deckgen.rulebook import sandbox
from deckgen.rulebook.sandbox import Budget, NotFound, as_problem, check_output, too_much
from deckgen.rulebook.source import KEEP_NEWLINE, Source, file_number, unpack, without_marks

_RULEBOOK = "rulebook.md"
_MOST_TOKENS = 50_000  # words and signs inside one file's tags; compiling them cannot be interrupted
_TAG = re.compile(r"\{%.{0,1000}?%\}|\{#.{0,1000}?#\}")


class _Unplayable(Exception):
    """The built-in rulebooks describe a deal, so they wait until the problems reported in it are fixed."""


class Templates(BaseLoader):
    """The built-in templates, and those under `roots`."""

    def __init__(
        self,
        roots: Sequence[Path],
        game_folders: Sequence[Path],
        files: Files,
        problems: Problems,
        read_text: Callable[[Path], str],
        words: Words,
    ) -> None:
        self._roots, self._game_folders = roots, game_folders
        self._files, self._problems, self._read_text = files, problems, read_text
        self._sandbox = sandbox.Sandbox(words)
        self._sandbox.loader = self
        self._sandbox.join_path = self._join_path  # type: ignore[method-assign]
        self._variables: Mapping[str, Any] = {}
        self._blocks: dict[Path, set[str]] = {}
        self._overrides: dict[Place, str] = {}  # the blocks of users' templates that extend another

    def render(self, path: Path, variables: Mapping[str, Any]) -> Source | None:
        """None, with the problem reported, when the template fails."""
        self._sandbox.budget, self._variables = Budget(), variables
        pieces, length = [], 0
        try:
            for piece in self._sandbox.get_template(str(path)).generate(variables):
                pieces.append(piece)
                length += len(piece)
                if length > 8 * limits.TEMPLATE_OUTPUT_CHARACTERS:  # this still includes the marks of `source`
                    raise too_much()
            source = unpack("".join(pieces), {file_number(file): file for file in self._blocks}, Place(path, 1))
            check_output(source.restored(source.markdown))
        except _Unplayable:
            return None
        except Exception as error:  # a template can raise whatever Python can
            self._problems.add(as_problem(error, path, self._blocks, variables))
            return None
        self._check_overrides()
        return source

    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        path = Path(name)
        self._sandbox.budget.charge(name)
        in_game_folder = is_bundled(path) or path.parent in self._game_folders
        if path.name == _RULEBOOK and in_game_folder and path.parent.name != "default":
            self._check_game(path.parent.name)
        text = self._read_text(path)
        self._blocks[path] = set()
        if is_bundled(path):
            key = digest(name, text, sys.version, jinja2.__version__, Path(sandbox.__file__).read_bytes())
            code = marshal.loads(cached("templates", key, lambda: marshal.dumps(self._compiled(text, path))))
        else:
            code = self._compiled(text, path)
        template = Template.from_code(environment, code, globals or {})
        self._blocks[path] = set(template.blocks)
        return template

    def _check_game(self, game: str) -> None:
        if self._variables["game"] != game:
            hint = f'give the deck "game: {game}", or write a rulebook that does not use this one'
            raise BadInput("bad-template", f'"{game}.md" is the rulebook of another game', hint)
        if not self._variables["built_in"]:
            raise _Unplayable

    def _compiled(self, text: str, path: Path) -> CodeType:
        if len(text) > limits.TEMPLATE_OUTPUT_CHARACTERS:
            raise too_much()
        text = "\n".join(map(_keeping_newline, re.split(r"\r\n|\r|\n", without_marks(text))))
        if is_bundled(path):
            tree = self._sandbox.parse(text, str(path), str(path))
        else:
            self._check_length(text, path)
            tree = self._sandbox.parse(text, str(path), str(path))
            self._check_extension(tree, path)
        sandbox.Metering(self._sandbox, path).visit(tree)
        return self._sandbox.compile(tree, str(path), str(path))

    def _check_length(self, text: str, path: Path) -> None:
        for count, _ in enumerate(self._sandbox.lex(text, str(path), str(path))):
            if count > _MOST_TOKENS:
                raise too_much()
            self._sandbox.budget.charge("")

    def _join_path(self, template: str, parent: str) -> str:
        """The user's file of that name; or the built-in one, when there is none or the user's is itself `parent`."""
        asking, name = Path(parent), str(template)
        folder = next((folder for folder in self._game_folders if asking.is_relative_to(folder)), None)
        if folder and re.fullmatch(r"[\w-]+(/[\w-]+)*\.md", name):  # a game's templates name each other from its folder
            paths = self._files.in_folders(name, self._game_folders)
            if asking in paths:
                paths = paths[paths.index(asking) + 1 :]
            if paths:
                return str(find_within(str(paths[0]), folder, self._roots, self._files))
        built_in = {f"{game}.md": GAME_TEMPLATES / game / _RULEBOOK for game in GAMES}
        rulebooks = self._files.in_folders(_RULEBOOK, self._game_folders)
        if (game := self._variables["game"]) and rulebooks and not folder:
            built_in[f"{game}.md"] = rulebooks[0]
        try:
            found = find_within(name, asking.parent, self._roots, self._files)
        except BadInput as error:
            if name in built_in:
                return str(built_in[name])
            if error.code == "missing-file" and (near := nearest(name, built_in)):
                error.hint = f'did you mean "{near}", which is built in?'
            raise NotFound(error) from error
        return str(built_in.get(name, found) if found == asking else found)

    def _check_extension(self, tree: nodes.Template, path: Path) -> None:
        """Reports text that Jinja would silently leave out of a template that extends another."""
        extends = next((node for node in tree.body if isinstance(node, nodes.Extends)), None)
        if extends is None:
            return
        for node in tree.body[tree.body.index(extends) :]:
            if isinstance(node, nodes.Block):
                self._overrides[Place(path, node.lineno)] = node.name
            elif (line := _first_printed_line(node)) is not None:
                message = "this text is outside any block, so it would not be printed"
                hint = "put it between {% block extra %} and {% endblock %}"
                self._problems.error("bad-template", message, Place(path, line), hint)

    def _check_overrides(self) -> None:
        for place, name in self._overrides.items():
            known = sorted({block for path, blocks in self._blocks.items() if path != place.file for block in blocks})
            if name not in known:
                message = f'the template that this one extends has no block called "{name}"'
                self._problems.error("bad-template", message, place, suggest(name, known))


def _keeping_newline(line: str) -> str:
    """Jinja drops the newline after a tag. That suits a line of only tags, but a line of text must keep it."""
    if not line.endswith(("%}", "#}")) or line.endswith(("-%}", "-#}")):
        return line
    rest = _TAG.sub("", line).strip()
    return line + KEEP_NEWLINE if rest and not rest.endswith(("%}", "#}")) else line


def _first_printed_line(node: nodes.Node) -> int | None:
    if isinstance(node, nodes.Output):
        for child in node.nodes:
            if not isinstance(child, nodes.TemplateData):
                return child.lineno
            if text := child.data.lstrip(f" \t\n{KEEP_NEWLINE}"):
                return child.lineno + child.data.count("\n") - text.count("\n")
    elif isinstance(node, nodes.If | nodes.For):
        return next(filter(None, map(_first_printed_line, node.iter_child_nodes())), None)
    return None


def find_within(typed: str, start: Path, roots: Sequence[Path], files: Files) -> Path:
    """The file that `typed` means from the folder `start`, so long as it is under one of `roots` or bundled."""
    cleaned = typed.strip().replace("\\", "/").replace("\0", "?")
    # Checked first as typed, so that an error cannot reveal which files exist elsewhere; then again, for links.
    if not cleaned.startswith("//") and "://" not in cleaned:
        _check_inside(Path(os.path.abspath(start / cleaned)), typed, roots)
    found = files.find(typed, start)
    _check_inside(found, typed, roots)
    return found


def _check_inside(path: Path, typed: str, roots: Sequence[Path]) -> None:
    for folder in (*roots, TEMPLATES):
        if path.is_relative_to(folder) and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            return
    hint = "keep pictures in or under the deck's folder, and templates in or under the rulebook's"
    raise BadInput("outside-folder", f'"{typed}" is outside the folders that the rulebook may use', hint)
