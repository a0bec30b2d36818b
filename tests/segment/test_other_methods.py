import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from listcrawl.describe import describe
from listcrawl.model import HtmlList, Line
from listcrawl.segment import LISTEXTRACT_VARIANTS, METHODS, get_method
from listcrawl.segment.statistical import SIX
from tests.support.cutting import cut

UNLEARNED = [name for name in (*METHODS, *LISTEXTRACT_VARIANTS) if name != "auto"]


@pytest.mark.parametrize(
    ("line", "language", "cells"),
    [
        ("1973 - Salt Road (EP)", "en", ["1973", "Salt Road (EP)"]),
        ("Salt Road (1973)", "en", ["Salt Road", "1973"]),
        ("Smoked eel: $12.50 each", "en", ["Smoked eel", "$12.50", "each"]),
        ("Queijo R$ 1.200,50", "pt", ["Queijo", "R$ 1.200,50"]),
        ("Aal 12,50 € frisch", "de", ["Aal", "12,50 €", "frisch"]),
        ("Opened May 4, 1990, on time", "en", ["Opened", "May 4, 1990", "on time"]),
        ("3 de maio de 1990 — Feira", "pt", ["3 de maio de 1990", "Feira"]),
        ("Pier, 2021-03-04", None, ["Pier", "2021-03-04"]),
        ("Desk - desk@pier.example", None, ["Desk", "desk@pier.example"]),
        ("Map https://pier.example/a-1?b=2.", None, ["Map", "https://pier.example/a-1?b=2"]),
        ("Office (555) 010-4477", None, ["Office", "(555) 010-4477"]),
        ("白波灯台1921年5月3日開設", "ja", ["白波灯台", "1921年5月3日", "開設"]),
        ("Platform B2 - closed", "en", ["Platform B2 - closed"]),
    ],
)
def test_the_baseline_cuts_around_values(line, language, cells):
    assert cut("type-patterns", [line], language=language) == [cells]


@pytest.mark.parametrize(
    ("lines", "first_row"),
    [
        (
            ["1961 - Heron (sunk)", "1974 - Tern (sold)", "1988 - Otter (kept)"],
            ["1961", "Heron", "sunk"],
        ),
        (
            ["Leat: a dug, lined, open drain", "Weir: a low dam", "Race: a fast, deep run"],
            ["Leat", "a dug, lined, open drain"],
        ),
        (["Leat: a drain", "Weir – a dam", "Race | a run"], ["Leat", "a drain"]),
    ],
)
def test_best_of_six_picks_the_method_that_suits_the_list(lines, first_row):
    rows = cut("best-of-six", lines)
    assert rows[0] == first_row
    assert rows in [cut(method, lines) for method in SIX]


def test_listextract_leaves_a_gap_where_a_field_is_missing():
    lines = ["1961 - Heron - 14 m", "1974 - Tern - 22 m", "1988 - Otter - 9 m", "Grebe - 11 m"]
    for method in ("listextract", "listextract:best-char"):
        assert cut(method, lines)[3] == [None, "Grebe", "11 m"]


def test_listextract_splits_a_long_row_again_under_the_column_count():
    lines = ["1961 - Heron", "1974 - Tern", "1988 - Jack-o-Lantern"]
    assert cut("best-char", lines)[2] == ["1988", "Jack", "o", "Lantern"]
    assert cut("listextract:best-char", lines)[2] == ["1988", "Jack-o-Lantern"]


def test_listextract_refines_a_row_that_lacks_its_separator():
    lines = ["Heron - 1961", "Grey Tern - 1974", "Otter - 1988", "Old Grebe, 1990"]
    assert cut("listextract", lines)[3] == ["Old Grebe", "1990"]


def test_listextract_keeps_values_whole():
    lines = ["St. Orrin Jr. | -5 | $3", "Windgap | -12 | $1,200.50", "Scree (upper) | 4 | $8"]
    assert cut("listextract", lines) == [line.split(" | ") for line in lines]


def test_listextract_drops_brackets_and_full_stops_but_not_signs():
    rows = cut("listextract", ["Windgap (-0.7 m/s).", "Scree (1.2 m/s)."])
    assert rows == [["Windgap", "-0.7 m/s"], ["Scree", "1.2 m/s"]]


def test_a_corpus_shows_listextract_where_unmarked_fields_meet():
    rows = [["Gull Rock", "Port Alder"], ["Long Ledge", "Saltmarsh"], ["North Mole", "Cold Quay"]]
    lines = [" ".join(row) for row in rows]
    corpus = {cell.casefold(): 1 for row in rows for cell in row}
    assert cut("listextract", lines) == [[line] for line in lines]
    assert cut("listextract", lines, corpus) == rows
    assert get_method("listextract", corpus).version != get_method("listextract").version


PIECES = [
    *" -–,.:;()[]\"“”/|$€%'°N+_（）、\u200d\u0301\t", " - ", ", ", "1990", "3", "05", "1.200", "٣",
    "²", "May", "de maio", "km", "min", "BC", "million", "年", "5月", "word", "İ", "a@b.co",
]  # fmt: skip
LINES = st.lists(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), max_size=5)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(LINES, st.sampled_from([None, "en", "pt", "ja"]))
def test_cells_are_ordered_pieces_in_equal_rows_and_results_repeat(lines, language):
    html_list = HtmlList(tuple(map(Line, lines)), language=language)
    for name in UNLEARNED:
        (answer,) = get_method(name).segment([html_list])
        assert [answer] == get_method(name).segment([html_list])
        table = describe(html_list, answer, name, "1")
        assert len(table.rows) == len(lines)
        for row in table.rows:
            assert len(row.cells) == len(table.columns)
            cells = [cell for cell in row.cells if cell]
            edges = [edge for cell in cells for edge in cell.cut]
            assert edges == sorted(edges)
            assert all(cell.text == cell.text.strip() != "" for cell in cells)
            kept = "".join(cell.text for cell in cells)
            assert [*filter(str.isalnum, kept)] == [*filter(str.isalnum, row.line.text)]
