"""What must hold of the source as a whole."""

import ast
import graphlib
import re
from dataclasses import fields
from importlib import import_module
from inspect import signature
from pathlib import Path
from string import Formatter
from typing import get_args

import grimp

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.wiring import Service
from samedeal_protocol.catalogue import CODES, SENTENCES
from samedeal_protocol.fields import GameKind

ROOT = Path(__file__).parents[1]
FILES = [*(ROOT / "server").rglob("*.py"), *(ROOT / "protocol").rglob("*.py")]


def test_no_imports_form_a_circle():
    graph = grimp.build_graph("samedeal", "samedeal_protocol", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(graph.modules)


def test_every_error_is_in_the_catalogue_with_its_parameters_and_none_is_unused():
    used = {}
    for file in FILES:
        for call in (node for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.Call)):
            name = ast.unparse(call.func)
            assert name != "Refusal" or file.name == "errors.py", file
            if name in ("Refusal.of", "Reason.of", "InvalidValue") and isinstance(call.args[0], ast.Constant):
                used.setdefault(call.args[0].value, set()).add(frozenset(one.arg for one in call.keywords))
            elif name == "Quota":
                used[call.args[2].value] = {frozenset(["minutes"])}
    assert sum(map(len, SENTENCES.values())) == len(CODES)
    assert used == {
        reason: {frozenset(field for _, field, *_ in Formatter().parse(SENTENCES[code][reason]) if field)}
        for reason, code in CODES.items()
    }


def services_in(file):
    module = import_module(".".join(file.relative_to(ROOT / "server").with_suffix("").parts))
    for node in ast.parse(file.read_text()).body:
        if isinstance(node, ast.ClassDef) and issubclass(service := getattr(module, node.name), Service):
            yield service, node


def test_a_service_names_what_it_uses_and_reaches_through_nothing():
    def uses(service):
        return {
            one.name: one.annotation
            for one in signature(service).parameters.values()
            if one.default is one.empty
        }

    files = [file for file in FILES if {"core", "features"} & set(file.relative_to(ROOT).parts)]
    services = dict(found for file in files for found in services_in(file))
    assert len(services) > 100
    for service, node in services.items():
        assert Core not in uses(service).values()
        for name, part in re.findall(r"self\.(\w+)\.(\w+)", ast.unparse(node)):
            used = uses(service).get(name)
            assert used not in services or part not in uses(used), f"{service.__name__}: {name}.{part}"


def test_a_feature_has_few_slots():
    assert len(fields(Feature)) <= 20


def test_the_core_never_branches_on_a_kind_of_contest():
    """A header knows whether it is a daily's attempt, and a race whether it deals one."""
    found = [
        file.name
        for file in FILES
        if "conversion" not in file.parts
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Compare) and re.search(r"(?<!race)\.kind$", ast.unparse(node.left))
        if {one.value for one in ast.walk(node) if isinstance(one, ast.Constant)} & set(get_args(GameKind))
    ]
    assert sorted(found) == ["header.py", "race.py"]
