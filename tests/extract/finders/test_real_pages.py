"""The finders on the shared cases and labelled pages. docs/records.md defines the figures."""

import json
import runpy
from pathlib import Path

import pytest

from listcrawl import read_lists
from listcrawl.output.json_values import table_json
from tests.support.needs import shared

FLOORS = {
    "search-results": {"record": 90, "cell": 80},
    "listings": {"record": 89, "cell": 86},
    "rankings": {"record": 93},
    "plain-pages": {"quiet": 94},
    "wikitables": {"record": 98, "cell": 98, "header": 98},
    "data-or-layout": {"data_kept": 95, "layout_left": 93},
}


def as_json(page, kinds):
    return [table_json(table, page.name) for table in read_lists(page, kinds=kinds)]


def test_every_case_comes_out_exactly():
    pages = [*shared("cases/tables").glob("*.html"), shared("cases/lines/lines-parted-by-br.html")]
    for page in pages:
        case = json.loads(page.with_suffix(".json").read_bytes())
        (table,) = as_json(page, "all")
        rows, labels = table["rows"], [column["label"] for column in table["columns"]]
        assert [row["cells"] for row in rows] == case["rows"], page.stem
        assert labels == case.get("columns", [None] * len(labels)), page.stem
        for row, column, value in case.get("values", []):
            assert rows[row]["values"][column] == value, page.stem


@pytest.mark.parametrize("collection", FLOORS)
def test_the_floors_hold(collection):
    score = runpy.run_path(str(shared("records/score.py")))["score"]
    labels = list(map(json.loads, shared(f"records/{collection}.jsonl").read_bytes().splitlines()))
    kinds = "table" if collection in ("wikitables", "data-or-layout") else "all"
    pages = {label["page"] for label in labels}
    figures = score(labels, {Path(p).name: as_json(shared("pages") / p, kinds) for p in pages})
    print(collection, figures)
    assert figures.get("other_blocks", 0) <= 0.5
    assert [name for name, floor in FLOORS[collection].items() if figures[name] < floor] == []
