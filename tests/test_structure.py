"""The shape of the source. `lint-imports` holds the direction between packages."""

import ast
from graphlib import TopologicalSorter

from tests.helpers import ROOT

MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "deckgen").rglob("*.py")
}


def imports_of(path):
    """Wherever they stand: in a function or under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in MODULES else node.module


def test_no_module_imports_itself_by_any_path():
    graph = {name: set(imports_of(path)) & MODULES.keys() for name, path in MODULES.items()}
    order = list(TopologicalSorter(graph).static_order())  # its error names the cycle
    assert order.index("deckgen.base.problems") < order.index("deckgen.cli")


def test_only_the_entry_points_lie_loose():
    assert sorted(path.name for path in (ROOT / "deckgen").glob("*.py")) == ["__init__.py", "__main__.py"]
