"""The manual's examples run, its links lead somewhere, and it leaves nothing out."""

import re
import shlex
import shutil

import pytest
import yaml
from PIL import Image

from deckgen.base import limits
from deckgen.base.files import TEMPLATES
from deckgen.cli import commands
from deckgen.games import GAMES
from deckgen.outputs import OUTPUTS
from deckgen.read import keys
from deckgen.read.layouts import LayoutKeys, builtin_names
from tests.helpers import DECKS, ROOT, page_texts, problems, report, run, write

PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(language):
    fences = ((name, fence) for name, text in PAGES.items() for fence in re.finditer(r"```(\w*)\n(.*?)```", text, re.S))
    return [pytest.param(fence[2], id=name) for name, fence in fences if fence[1] == language]


def command_lines(text):
    lines = re.findall(r"^ *deckgen (.+)$", text, re.M)
    return [shlex.split(line, comments=True) for line in lines if line.split()[0] in commands.list_commands(None)]


@pytest.mark.parametrize("example", blocks("yaml"))
def test_yaml_examples_are_accepted(tmp_path, example):
    top = yaml.safe_load(example)
    if named := re.match(r"# (\S+\.yaml)\n", example):
        write(tmp_path / named[1], example)
        example = "based_on: llama.yaml\n" + ("box: {front: my-front.yaml}\n" if "parts" in top else "")
    elif "parts" in top:
        write(tmp_path / "own.yaml", example)
        example = "title: T\nlayout: own.yaml\ncards: [{name: A, role: B, picture: art/camel.svg}]\n"
    elif "title" not in top:
        example = "based_on: lab2024.yaml\n" + example
    found = problems(report("check", write(tmp_path / "example.yaml", example)))
    # A fragment may name files of the reader's own.
    assert [one for one in found if "title" in top or one["code"] != "missing-file"] == []


@pytest.mark.parametrize("example", blocks("python"))
def test_python_examples_run(tmp_path, monkeypatch, example):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(DECKS, "decks")
    exec(example, {})
    assert list(tmp_path.glob("output/*/*.pdf"))


def test_every_command_line_shown_parses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("photos", "path/to/photos"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "answers.csv").touch()
    lines = [line for text in PAGES.values() for line in command_lines(text)]
    assert len(lines) > 10
    for name, *arguments in lines:
        commands.get_command(None, name).make_context(name, arguments)


def test_the_walk_through_turns_24_photos_into_a_deck_with_no_file_edited(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [f"Colleague {letter}{letter.lower()}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    (tmp_path / "photos").mkdir()
    for number, name in enumerate(names):
        Image.new("RGB", (750, 1000), (number * 10, 120, 140)).save(f"photos/{name}.jpg")
    _, new, build, ordered, reprint = command_lines(PAGES["your-deck.md"])
    assert [run(*new).exit_code, run(*build, "--strict").exit_code] == [0, 0]
    assert page_texts("output/our-lab/our-lab-press.pdf", range(60, 108, 2)) == names
    assert run(*ordered).exit_code == 0
    assert "Nothing changed" in run(*reprint).stdout


def undocumented(names, *pages):
    code = " ".join(re.findall(r"`([^`\n]+)`", " ".join(PAGES[page] for page in pages or PAGES)))
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code)]


def test_every_key_is_documented():
    tables = (
        keys.DECK_KEYS,
        keys.CARD_KEYS,
        keys.EXACT_CARD_KEYS,
        keys.TOKEN_KEYS,
        keys.BOX_KEYS,
        keys.setting_keys(GAMES["danger-llamas"], "hand"),
        keys.PRINT_KEYS,
    )
    assert undocumented([key for table in tables for key in table], "deck-file.md") == []
    assert undocumented(keys.BOX_TEMPLATE_KEYS, "boxed-game.md") == []
    assert undocumented(keys.LIST_KEYS, "spreadsheets.md") == []
    icons = [path.stem for path in (TEMPLATES / "icons").iterdir()]
    assert (
        undocumented(
            [*LayoutKeys({}).layout, *LayoutKeys({}).part, *builtin_names(), *icons], "layouts.md", "boxes-and-words.md"
        )
        == []
    )
    wrinkles = [spec for game in GAMES.values() for spec in game.wrinkles.values()]
    assert undocumented([named.name for spec in wrinkles for named in (spec, *spec.options)], "wrinkles.md") == []


def test_every_command_flag_and_output_is_documented():
    names = commands.list_commands(None)
    flags = {flag for name in names for option in commands.get_command(None, name).params for flag in option.opts}
    assert undocumented([*names, *OUTPUTS], "commands.md") == []
    assert undocumented(flag for flag in flags if flag.startswith("-")) == []


def test_every_limit_is_stated():
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", PAGES["limits.md"])}
    values = {name: value for name, value in vars(limits).items() if name.isupper() and name != "MB"}
    assert [name for name, value in values.items() if not {value, value / limits.MB} & stated] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        prose = re.sub(r"```.*?```|`[^`\n]+`", "", text, flags=re.S)
        for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https:)([^)]+)\)", prose)):
            path = folder / (target or name)
            assert path.exists(), (name, target)
            headings = re.findall(r"^#+ (.+)$", path.read_text("utf-8"), re.M) if anchor else [""]
            assert anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings], (
                name,
                anchor,
            )
    assert [name for name in PAGES if name != "README.md" and f"(docs/{name})" not in PAGES["README.md"]] == []


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"^uvx .*pytest[^#\n]*", PAGES["README.md"], re.M)[0].strip()
    assert command in (ROOT / ".ci/run").read_text("utf-8").splitlines()
