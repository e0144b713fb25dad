import pytest

from tests.helpers import write


@pytest.fixture
def own(tmp_path):
    """Makes a print-only deck whose rulebook is this template."""

    def make(template, more="title: Quiz\ncards: [{name: Round one, count: 2}]"):
        write(tmp_path / "quiz" / "rules.md", template)
        return write(tmp_path / "quiz" / "quiz.yaml", f"rulebook: rules.md\n{more}\n")

    return make


@pytest.fixture
def game(tmp_path):
    """Makes a Danger Llamas deck, quick to draw, with these further lines."""

    def make(more="", characters=()):
        kinds = ("llama", "alpaca", "camel", "blot-lord", "safety-steve")
        cards = [f"{{kind: {kind}, count: 6}}" for kind in kinds] + list(characters)
        cards += [f"{{kind: character, name: Tester {number}, count: 6}}" for number in range(4)]
        title = "" if "title:" in more else "title: Danger Llamas\n"
        return write(tmp_path / "game.yaml", f"{title}game: danger-llamas\ncards: [{', '.join(cards)}]\n{more}\n")

    return make
