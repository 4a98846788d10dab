"""What import-linter cannot see: circles between modules, imports by string, and names used twice."""

import ast
import graphlib
import re
import tomllib
from collections import Counter

from paths import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path.read_text(encoding="utf-8")
    for path in ROOT.glob("archsim/**/*.py")
}
NODES = {module: list(ast.walk(ast.parse(source))) for module, source in SOURCES.items()}


def imported_by(module):
    """Late imports and those for types count too."""
    for node in NODES[module]:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in SOURCES else node.module for name in names)


def exceptions():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    return [tuple(line.split(" -> ")) for contract in contracts for line in contract.get("ignored_imports", [])]


def test_only_two_imports_reach_up():
    assert sorted(exceptions()) == [
        ("archsim.base.notebook", "archsim.render.picture"),
        ("archsim.lab.stress.report", "archsim.screen.launch"),
    ]


def test_no_modules_import_each_other_in_a_circle():
    allowed = exceptions()
    graph = {module: {other for other in imported_by(module) if (module, other) not in allowed} for module in SOURCES}
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= SOURCES.keys()  # a circle raises, and is named


def test_only_the_exports_and_users_bots_are_imported_by_string():
    by_string = {module for module, source in SOURCES.items() if re.search(r"import_module|__import__", source)}
    assert by_string == {"archsim", "archsim.game.bots.loading"}
    assert not [module for module in SOURCES if "archsim" in imported_by(module)]


def test_no_class_name_is_used_twice():
    names = Counter(
        node.name.lstrip("_") for nodes in NODES.values() for node in nodes if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []
