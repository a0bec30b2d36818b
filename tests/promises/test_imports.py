"""Imports run one way, and name only what is declared."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.support.needs import ROOT

PACKAGE = ROOT / "listcrawl"
# Each part may import those before it. docs/architecture.md gives the same order.
ORDER = """
    errors model memory output options describe segment extract corrections stages inputs api
    evaluation store
    signals crawling jobs dataspace items middlewares extensions pipelines addon spiders settings
    web cli commands __main__
""".split()  # noqa: SIM905
AGAINST_THE_ORDER = {
    ("model", "output"),  # Inside the methods that show a table in pandas and in notebooks.
    ("options", "segment"),  # Inside the check of a method's name.
}
# Scrapy, Flask and Dask cannot be installed without these, and their interfaces are made of them.
BROUGHT_ALONG = {"twisted", "cssselect", "werkzeug", "distributed"}
# One module, in the standard library from Python 3.14 and a declared backport before.
ZSTD = {"compression", "backports"}


def imports(node):
    """The dotted names that can be imported at run time, inside functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    is_for_mypy = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if is_for_mypy else ast.iter_child_nodes(node):
        yield from imports(child)


@pytest.fixture(scope="module")
def edges():
    """Pairs of a part of listcrawl and a dotted name that it imports."""
    return {
        (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), name)
        for path in PACKAGE.rglob("*.py")
        for name in imports(ast.parse(path.read_bytes()))
    }


def test_imports_run_one_way(edges):
    assert {part for part, _ in edges} - {"__init__"} <= set(ORDER)
    inner = {(part, name.split(".")[1]) for part, name in edges if name.startswith("listcrawl.")}
    backwards = {(a, b) for a, b in inner if b != "__version__" and ORDER.index(b) > ORDER.index(a)}
    assert backwards <= AGAINST_THE_ORDER


def test_all_that_comes_before_the_store_is_free_of_scrapy_and_sqlalchemy(edges):
    pure, heavy = ORDER[: ORDER.index("store")], ("scrapy", "twisted", "sqlalchemy")
    assert {
        (part, name) for part, name in edges if part in pure and name.startswith(heavy)
    } == set()


def test_every_imported_package_is_declared(edges):
    def plain(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    for_users = [each for extra in extras.keys() - {"dev", "train"} for each in extras[extra]]
    declared = set(map(plain, project["dependencies"] + for_users))
    providers = packages_distributions()
    outside = {name.partition(".")[0] for _, name in edges} - sys.stdlib_module_names
    assert [
        name
        for name in outside - BROUGHT_ALONG - ZSTD - {"listcrawl"}
        if declared.isdisjoint(map(plain, providers.get(name, [name])))
    ] == []


def test_help_imports_neither_scrapy_nor_the_model():
    command = [sys.executable, "-X", "importtime", "-m", "listcrawl", "--help"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    imported = set(re.findall(r"\| +([\w.]+)$", run.stderr, re.M))
    assert "typer" in imported
    assert not imported & {"scrapy", "numpy", "sqlalchemy", "selectolax", "listcrawl.segment.auto"}
