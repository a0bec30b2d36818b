"""What `auto` has reached on the labelled collections, which it must not fall under."""

import json
import shlex
import subprocess
import sys

import pytest

import listcrawl
from tests.support.commands import LISTCRAWL
from tests.support.needs import shared

FIGURES = ["list", "line", "table", "named", "left_alone", "clean", "sure_precision", "sure_share"]
REACHED = {
    "wikipedia": (74.6, 89.1, 65.3, 69.7, 93.1, 100, 95.7, 37.9),
    "wikipedia-world": (74.3, 90.1, 70.7, 75.3, 93.0, 100, 95.2, 50.0),
    "web": (83.2, 87.8, 81.7, 46.9, 91.7, 100, 93.5, 60.3),
    "old-web": (60.2, 76.6, 57.9, 61.3, 91.0, 99.9, 92.2, 29.8),
}
# Processors round differently, which can tip a list or two.
LEEWAY = 1.5


@pytest.mark.parametrize("collection", REACHED)
def test_auto_keeps_its_figures(collection):
    scorer, labels = shared("gold/score.py"), shared(f"gold/{collection}.jsonl")
    command = [sys.executable, scorer, labels, "--run", shlex.join([*LISTCRAWL, "extract"])]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    figures = json.loads(output.split(" ", 1)[1])
    fallen = {
        name: figures[name]
        for name, reached in zip(FIGURES, REACHED[collection], strict=True)
        if figures[name] < reached - LEEWAY
    }
    assert not fallen


def test_every_case_comes_out_exactly():
    pages = sorted(shared("cases").glob("*.html"))
    found = {
        page.name: [
            [[cell and cell.text for cell in row.cells] for row in table.rows]
            for table in listcrawl.read_lists(page)
        ]
        for page in pages
    }
    wanted = {p.name: [json.loads(p.with_suffix(".json").read_bytes())["rows"]] for p in pages}
    assert pages
    assert found == wanted
