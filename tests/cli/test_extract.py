import gzip
import json
import re
import subprocess
from pathlib import Path
from unittest.mock import ANY

import pytest
from typer.testing import CliRunner

from listcrawl import stages
from listcrawl.cli import app
from listcrawl.extract import read_page
from listcrawl.inputs.documents import load
from listcrawl.options import Options
from listcrawl.stages import filter_lists
from tests.support.coast import table, withholding
from tests.support.commands import LISTCRAWL, listcrawl
from tests.support.harvests import make_harvest
from tests.support.needs import shared
from tests.support.reading import MILLS, ul

HTML = f"<html lang=en><title>Mills</title><h2>Wind</h2>{ul(*MILLS, tag='ol')}"
EXTRACT = ("extract", "--method", "always-present-set")


@pytest.fixture(autouse=True)
def page(in_scratch_folder):
    Path("mills.html").write_bytes(HTML.encode())


def tables(*arguments, **options):
    run = listcrawl(*EXTRACT, "--format", "jsonl", *arguments, **options)
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_a_json_line():
    (table,) = tables("mills.html", env={"PYTHONIOENCODING": "ascii"})
    assert list(table) == [
        "source", "title", "heading", "method", "confidence", "columns", "rows", "heading_path",
        "language", "method_version", "extra_columns", "record_kind",
    ]  # fmt: skip
    assert (table["source"], table["title"], table["heading"]) == ("mills.html", "Mills", "Wind")
    assert table["columns"][1] == {"name": "year", "type": "year", "label": None}
    assert table["rows"][0] == {
        "position": 1, "line": "Barley Mill – 1804", "cells": ["Barley Mill", "1804"],
        "values": [None, {"number": 1804}], "links": [None, None], "number": 1, "parent": None,
        "subheading": None, "extra_cells": ["1"], "confidence": ANY, "confidences": [ANY, ANY],
        "rest": None,
    }  # fmt: skip


def test_files_folders_and_standard_input():
    Path("saved/deep").mkdir(parents=True)
    Path("saved/B.HTM").write_bytes(HTML.encode())
    Path("saved/deep/a.html.gz").write_bytes(gzip.compress(HTML.encode()))
    Path("saved/._B.HTM").write_bytes(b"\0\5\x16\7")
    Path("saved/logo.png").write_bytes(b"\x89PNG")
    found = tables("./saved", "-", "mills.html", input=HTML)
    assert [table["source"] for table in found] == [
        "./saved/B.HTM", "./saved/deep/a.html.gz", "-", "mills.html",
    ]  # fmt: skip


def test_all_prints_every_list_unjoined():
    Path("page.html").write_text(f"<nav>{ul('Home')}</nav>{ul('a - 1')}{ul('b - 2')}")
    found = tables("--all", "page.html")
    assert [table["rows"][0]["cells"] for table in found] == [["Home"], ["a", "1"], ["b", "2"]]


def test_table_and_csv():
    caption, source, _, _, row, *_ = listcrawl(*EXTRACT, "mills.html").stdout.splitlines()
    assert (caption, source) == ("Mills > Wind", "mills.html (always-present-set)")
    assert row.split() == ["Barley", "Mill", "1804", "1"]
    csv = listcrawl(*EXTRACT, "--format", "CSV", "mills.html", "mills.html").stdout
    first, second = (part.splitlines() for part in csv.split("\n\n"))
    assert first == second
    assert first[1:] == ["Barley Mill,1804,1", "Chalk Mill,1822,2", "Fen Mill,1839,3"]


def test_withheld_text_is_printed_as_the_rest_and_counted(monkeypatch):
    books = table("Books", "title year:year", ("Haar", 1990), ("Tern", 1991))
    page = make_harvest("books.html", withholding(books, (2, 1)), books)
    monkeypatch.setattr(stages, "cut_pages", lambda *_: [page])
    run = CliRunner().invoke(app, ["extract", "mills.html", "--format", "csv"])
    assert run.stdout.splitlines() == [
        "title,year,rest,line_confidence", "Haar,1990,,0.99", "Tern,,1991,0.4", "",
        "title,year", "Haar,1990", "Tern,1991",
    ]  # fmt: skip
    assert re.search(r"withheld 1 of 8 cells \(12%\).*--guess", run.stderr)
    shown = CliRunner().invoke(app, ["extract", "mills.html"]).stdout.splitlines()
    assert shown[2].split() == ["title", "year", "rest", "line_confidence"]


def test_files_are_cut_together(monkeypatch):
    cut_pages, sizes = stages.cut_pages, []
    monkeypatch.setattr(stages, "cut_pages", lambda *a: sizes.append(len(a[0])) or cut_pages(*a))
    run = CliRunner().invoke(app, [*EXTRACT, "--format", "jsonl", *["mills.html"] * 3])
    assert (sizes, len(run.stdout.splitlines())) == ([3], 3)


def test_the_summary_says_what_was_passed_over_and_headers_are_shown():
    grid = "<table><tr><th>Film<th>Year<tr><td>Oak<td>1990<tr><td>Ash<td>1995<tr><td>Elm<td>1999"
    Path("more.html").write_text(f"{HTML}<h2>Long</h2>{ul(*['a - b ' * 99] * 3)}{grid}", "utf-8")
    assert CliRunner().invoke(app, [*EXTRACT, "mills.html"]).stderr == ""
    long, unasked = CliRunner().invoke(app, [*EXTRACT, "more.html"]).stderr.splitlines()
    assert "left out 1 list with a line of over 500 characters" in long
    assert unasked == "listcrawl: passed over 1 data table: --kinds list,table reads tables too"
    run = CliRunner().invoke(app, [*EXTRACT, "more.html", "--kinds", "table"])
    names, labels = (line.split() for line in run.stdout.splitlines()[2:4])
    assert (names, labels, run.stderr) == (["title", "year"], ["Film", "Year"], "")


def test_no_table_is_explained_and_is_no_failure():
    run = listcrawl(*EXTRACT, "mills.html", env={"LISTCRAWL_MIN_LINES": "4"})
    assert (run.returncode, run.stdout) == (0, "")
    assert "too few lines: 1" in run.stderr


def test_a_bad_source_costs_only_itself():
    Path("empty").mkdir()
    run = listcrawl(*EXTRACT, "missing.html", "empty", "mills.html")
    assert run.stderr.splitlines() == [
        "listcrawl: missing.html: there is no such file",
        "listcrawl: empty: it has no .html, .htm, .mhtml or .html.gz files",
    ]
    assert "Fen Mill" in run.stdout
    assert run.returncode == 1


def test_a_page_that_is_refused_late_costs_only_itself():
    Path("wide.html").write_text(f"<h2>Wind</h2>{ul(*['a;' * 600] * 3)}")
    run = listcrawl(*EXTRACT, "--heading", "wind", "mills.html", "wide.html", "mills.html")
    assert run.stderr.startswith("listcrawl: wide.html: it has more than the limit of 500 columns")
    assert (run.returncode, run.stdout.count("Fen Mill")) == (1, 2)


@pytest.mark.parametrize("flags", [("--heading", "("), ("--all", "--heading", "x"), ("--corpus",)])
def test_a_bad_flag_gets_one_line(flags):
    run = listcrawl(*EXTRACT, *flags, "mills.html")
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (1, "", 1)


@pytest.mark.parametrize("format", ["table", "jsonl", "csv"])
def test_output_piped_into_head_ends_quietly(format):
    Path("long.html").write_bytes(ul(*MILLS * 500).encode())
    command = [*LISTCRAWL, *EXTRACT, "--format", format, *["long.html"] * 50]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_output_to_a_full_disk_is_an_error():
    with Path("/dev/full").open("w") as full:
        run = listcrawl(
            *EXTRACT, "mills.html", capture_output=False, stdout=full, stderr=subprocess.PIPE
        )
    assert run.stderr == "listcrawl: cannot write the output: no space left on device\n"
    assert run.returncode == 1


def test_every_shared_case_gives_one_list_with_the_right_lines():
    def letters(text):
        return "".join(filter(str.isalnum, text))

    options = Options()
    for path in sorted(shared("cases").glob("*.html")):
        rows = json.loads(path.with_suffix(".json").read_bytes())["rows"]
        (found,), _ = filter_lists(read_page(load(str(path), options.limits)).lists, options)
        for line, cells in zip(found.lines, rows, strict=True):
            assert letters(line.text) == letters("".join(cells)), path.name
            assert all(cell in line.text for cell in cells), path.name
