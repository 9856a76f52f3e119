"""The shape of the source, beyond the layers that import-linter holds."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import game


def test_no_import_cycle_even_in_a_function_or_for_types_alone():
    graph = grimp.build_graph("game", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # A CycleError names the modules of any cycle.
    assert order.index("game.ui.toolkit.page") < order.index("game.ui.app")


def test_no_class_name_is_defined_twice():
    places = defaultdict(list)
    for path in Path(game.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(f"{path}:{node.lineno}")
    assert "Fight" in places
    assert {name: found for name, found in places.items() if len(found) > 1} == {}
