from itertools import pairwise

import numpy as np
import pytest

from listcrawl.segment.auto.align import MAX_SLOTS, align
from listcrawl.segment.auto.arranging import arrange
from listcrawl.segment.auto.arrays import unit

FIELDS = ["name", "title", "key", "description", "note", "value", "year", "date", "role", ""]


def columns_of(*rows):
    """Each letter is a cell, and equal letters are alike."""
    kinds = [ord(letter) - ord("a") for row in rows for letter in row]
    vectors = np.eye(26, dtype=np.float32)[kinds]
    return align(vectors, list(map(tuple, rows)), [""] * len(kinds)).tolist()


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (("abc", "abc"), [0, 1, 2, 0, 1, 2]),
        (("abc", "bc", "ac"), [0, 1, 2, 1, 2, 0, 2]),
        (("ab", "ab", "bc"), [0, 1, 0, 1, 1, 2]),
        (("ab", "ab", "ba"), [0, 1, 0, 1, 1, 0]),
        (("ac", "ac", "ac", "ac", "bc"), [0, 2, 0, 2, 0, 2, 0, 2, 1, 2]),
    ],
)
def test_like_cells_share_a_column_wherever_they_stand(rows, expected):
    assert columns_of(*rows) == expected


@pytest.mark.parametrize("most", [3, 12, 60, MAX_SLOTS + 5])
def test_every_cell_gets_a_column_of_its_line_to_itself(most):
    random = np.random.default_rng(most)
    for _ in range(10):
        counts = random.integers(1, most + 1, random.integers(1, 12))
        vectors = unit(random.normal(size=(counts.sum(), 6)).astype(np.float32))
        fields = random.dirichlet([0.2] * len(FIELDS), counts.sum()).astype(np.float32)
        columns, names = arrange(vectors, fields, [""] * len(fields), counts, FIELDS)
        assert set(columns) == set(range(len(names)))
        for start, end in pairwise([0, *counts.cumsum()]):
            assert len(set(columns[start:end])) == end - start


def arranged(*rows, labels=None):
    """A cell is its chance of each field. No two cells look alike unless their chances do."""
    cells = [cell for row in rows for cell in row]
    fields = np.array([[cell.get(name, 0) for name in FIELDS] for cell in cells], np.float32)
    counts = np.array(list(map(len, rows)))
    columns, names = arrange(unit(fields), fields, labels or [""] * len(cells), counts, FIELDS)
    return columns.tolist(), names


def test_years_and_dates_that_no_line_has_together_are_one_column():
    title, year, date = {"title": 1}, {"year": 1}, {"date": 1}
    found = arranged([year, title], [year, title], [title, date])
    assert found == ([0, 1, 0, 1, 1, 0], ["year", "title"])


def test_a_field_that_few_lines_have_twice_fills_its_first_column_in_every_line():
    title, early, late = {"title": 1}, {"year": 0.7, "note": 0.3}, {"year": 1}
    columns, names = arranged(*[[title, late]] * 3, [early, title], [early, title, late])
    assert names == ["year", "title", "year"]
    assert columns == [1, 0] * 3 + [0, 1] + [2, 1, 0]


def test_a_field_that_most_lines_have_twice_keeps_its_places():
    name, born, died = {"name": 1}, {"year": 0.7, "note": 0.3}, {"year": 1}
    columns, _ = arranged(*[[name, born, died]] * 3, [name, died])
    assert columns == [0, 1, 2] * 3 + [0, 2]


def test_an_unsure_field_gets_the_likeliest_plain_name():
    assert arranged([{"name": 1}, {"role": 0.5, "note": 0.3, "title": 0.2}])[1] == ["name", "note"]


def test_of_two_columns_the_less_sure_takes_its_second_choice():
    row = [{"title": 0.5, "name": 0.4}, {"title": 0.9, "name": 0.1}]
    assert arranged(row)[1] == ["name", "title"]


def test_a_label_names_its_column_and_shares_it_with_no_other():
    row = [{"title": 1}, {"value": 1}]
    found = arranged(row, row, labels=["", "isbn", "", "asin"])
    assert found == ([0, 1, 0, 2], ["title", "isbn", "asin"])
