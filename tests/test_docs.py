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
from tests.helpers import DECKS, ROOT, all_text, problems, report, run, write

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


def cheaply(name, *arguments):
    """The arguments, with those that make the command quick."""
    if name == "build" and "--only" not in arguments:
        return [name, *arguments, "--only", "press"]
    return [name, *arguments, *{"playtest": ["--games", "2"], "preview": ["--port", "0"]}.get(name, [])]


def interrupt(address):
    raise KeyboardInterrupt


def test_every_command_shown_runs(tmp_path, monkeypatch):
    """In the order of the README's table, since later pages use the deck that the first one makes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", interrupt)  # Ctrl-C, as soon as the page is served
    shutil.copytree(DECKS, "decks")
    names = ["Ana Ruiz", "Ben Okafor", "Cleo Marsh", "Dev Patel"]
    (tmp_path / "photos").mkdir()
    for number, name in enumerate(names):
        Image.new("RGB", (510, 680), (number * 60, 120, 140)).save(f"photos/{name}.jpg")
    write(tmp_path / "answers.csv", "Your name,Your role\n" + "".join(f"{name},Chemist\n" for name in names))

    order = ["README.md", *re.findall(r"\(docs/([\w-]+\.md)\)", PAGES["README.md"].partition("## Manual")[2])]
    assert sorted(order) == sorted(PAGES)
    said = []
    for page in order:
        for line in command_lines("\n".join(re.findall(r"```.*?```", PAGES[page], re.S))):
            result = run(*cheaply(*line))
            assert result.exit_code == 0, (page, line, result.output)
            if page == "your-deck.md":
                said.append(result.stdout)
    assert "Nothing changed" in said[-1]
    assert all(name in all_text("output/our-lab/our-lab-press.pdf") for name in names)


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
    assert undocumented(keys.BOX_TEMPLATE_KEYS, "ordering.md") == []
    assert undocumented(keys.LIST_KEYS, "spreadsheets.md") == []
    icons = [path.stem for path in (TEMPLATES / "icons").iterdir()]
    assert undocumented([*LayoutKeys({}).layout, *LayoutKeys({}).part, *builtin_names(), *icons], "layouts.md") == []
    wrinkles = [spec for game in GAMES.values() for spec in game.wrinkles.values()]
    assert undocumented([named.name for spec in wrinkles for named in (spec, *spec.options)], "wrinkles.md") == []


def test_every_command_flag_and_output_is_documented():
    names = commands.list_commands(None)
    flags = {flag for name in names for option in commands.get_command(None, name).params for flag in option.opts}
    assert undocumented([*names, *OUTPUTS], "commands.md") == []
    assert undocumented(flag for flag in flags if flag.startswith("-")) == []


def test_every_limit_is_stated():
    text = PAGES["problems.md"] + PAGES["commands.md"]
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", text)}
    values = {name: value for name, value in vars(limits).items() if name.isupper() and name != "MB"}
    assert [name for name, value in values.items() if not {value, value / limits.MB} & stated] == []


def test_links_lead_somewhere():
    others = [ROOT / "benchmarks/README.md", ROOT / "deckgen/model/fingerprint.md"]
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *others]:
        prose = re.sub(r"```.*?```|`[^`\n]+`", "", page.read_text("utf-8"), flags=re.S)
        for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose):
            target, _, anchor = link.partition("#")
            path = page.parent / (target or page.name)
            assert path.exists(), (page.name, link)
            headings = re.findall(r"^#+ (.+)$", path.read_text("utf-8"), re.M) if anchor else [""]
            anchors = [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]
            assert anchor in anchors, (page.name, link)


def test_the_source_names_only_pages_that_exist():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "deckgen").rglob("*.py"))
    assert set(re.findall(r"docs/([\w-]+\.md)", source)) <= set(PAGES)


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"^uvx .*pytest[^#\n]*", PAGES["README.md"], re.M)[0].strip()
    assert command in (ROOT / ".ci/run").read_text("utf-8").splitlines()
