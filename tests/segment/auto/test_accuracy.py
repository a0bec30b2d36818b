"""What `auto` has reached on labelled lists, which it must not fall under."""

import html
import json
import runpy
from functools import cache
from pathlib import Path

import pytest

import listcrawl
from listcrawl import stages
from listcrawl.evaluation.comparing import letters
from listcrawl.extract import read_page
from listcrawl.extract.filter import filter_lists
from listcrawl.inputs.documents import load
from listcrawl.options import Limits, Options
from listcrawl.output.json_values import table_json
from tests.support.needs import ROOT, shared

BY_DEFAULT = ("cell_precision", "segment", "left_alone")
WITH_GUESSES = ("list", "table", "named", "clean")
# A list or two under what was reached, since processors round differently.
FLOORS = {
    "wikipedia": ((98, 82.5, 95), (69, 63, 76, 99.8)),
    "wikipedia-world": ((98, 87.5, 92.5), (75, 74, 80.5, 99.8)),
    "web": ((98, 76.5, 91.5), (76, 76, 67, 99.8)),
    "old-web": ((97, 74.5, 94), (56.5, 56, 67, 99.8)),
}
CEILINGS = {"misnamed": 6.5, "twins": 1}


def cells(table):
    return [[cell and cell.text for cell in row.cells] for row in table.rows]


def score(labels, pages):
    """The scorer's figures by default and with guesses. Each page is read once, in this process."""
    scorer = runpy.run_path(shared("gold/score.py"))["score"]

    @cache
    def lists_on(page):
        return filter_lists(read_page(load(str(page), Limits()), Options()).lists, Options())[0]

    wanted = {letters(line) for label in labels for line in label["lines"]}

    def extract(options, paths):
        tables = {}
        for page in paths:
            lists = [x for x in lists_on(page) if any(letters(y.text) in wanted for y in x.lines)]
            tables[page.name] = [table_json(t, "") for t in stages.tabulate(lists, options)[0]]
        return tables

    scorer.__globals__["extract"] = extract
    return [scorer(labels, pages, Options(guess=guess)) for guess in (False, True)]


@pytest.mark.parametrize("collection", FLOORS)
def test_the_figures_on_real_pages_hold(collection):
    labels = list(map(json.loads, shared(f"gold/{collection}.jsonl").read_bytes().splitlines()))
    sure, guessed = score(labels, shared("pages"))
    of_sure, of_guessed = FLOORS[collection]
    fallen = [name for name, floor in zip(BY_DEFAULT, of_sure, strict=True) if sure[name] < floor]
    fallen += [n for n, floor in zip(WITH_GUESSES, of_guessed, strict=True) if guessed[n] < floor]
    fallen += [name for name, ceiling in CEILINGS.items() if guessed[name] > ceiling]
    assert not fallen, (sure, guessed)


def test_the_figures_on_our_own_lists_hold():
    """The lists are invented and model-labelled. Nothing is trained on them."""
    right = given = wanted = named = columns = prose_tables = 0
    for label in map(json.loads, (ROOT / "tests/cases/lists.jsonl").read_bytes().splitlines()):
        items = "".join(f"<li>{html.escape(line)}" for line in label["lines"])
        tables = listcrawl.read_lists(f"<h2>{label['heading']}</h2><ul>{items}</ul>")
        (reading,) = label["readings"]
        if reading["kind"] != "records":
            prose_tables += len(tables)
            continue
        wanted += sum(cell is not None for row in reading["rows"] for cell in row)
        columns += len(reading["columns"])
        for table in tables:
            named += len({column.name for column in table.columns} & set(reading["columns"]))
            for found, row in zip(cells(table), reading["rows"], strict=True):
                texts = {letters(cell) for cell in row if cell}
                given += sum(cell is not None for cell in found)
                right += sum(letters(cell) in texts for cell in found if cell)
    figures = right / given, right / wanted, named / columns
    assert all(x >= floor for x, floor in zip(figures, (0.98, 0.9, 0.8), strict=True)), figures
    assert prose_tables == 0


def test_every_case_comes_out_exactly():
    pages = sorted(shared("cases").glob("*.html"))
    found = {page.name: list(map(cells, listcrawl.read_lists(page))) for page in pages}
    wanted = {p.name: [json.loads(p.with_suffix(".json").read_bytes())["rows"]] for p in pages}
    assert pages
    assert found == wanted


def test_every_field_of_the_cases_is_under_its_name():
    pages = sorted(shared("cases/fields").glob("*.html"))
    assert pages
    for page in pages:
        (table,) = listcrawl.read_lists(page)
        names = [column.name for column in table.columns]
        assert table.withheld_count == 0, page.name
        for row, name, text in json.loads(page.with_suffix(".json").read_bytes())["fields"]:
            (column,) = [names.index(each) for each in name.split("|") if each in names]
            assert cells(table)[row][column] == text, page.name


@pytest.mark.parametrize(
    "page", sorted((ROOT / "examples/wiki").glob("*.html")), ids=Path.stem.fget
)
def test_nothing_is_withheld_on_the_example_wiki(page):
    assert [row.rest for t in listcrawl.read_lists(page) for row in t.rows if row.rest] == []
