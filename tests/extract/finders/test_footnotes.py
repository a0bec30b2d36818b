from urllib.parse import urlencode

import pytest

from listcrawl import read_lists


def cite(text, **record):
    query = urlencode({"ctx_ver": "Z39.88-2004"} | {f"rft.{k}": v for k, v in record.items()})
    return f'<cite>{text}</cite><span class="Z3988" title="{query}"></span>'


BOOK = cite(
    "Marsh, Ida; Sayle, Tom (1987). <i>Sand, Silt. And After</i> (2nd ed.). Saltby: Quay Press. "
    "pp. 12–19. ISBN 978-0-00-000000-2.",
    btitle="Sand, Silt. And After", aulast="Marsh", aufirst="Ida", au="Sayle, Tom", date="1987",
    place="Saltby", pub="Quay Press", pages="12-19",
)  # fmt: skip
ARTICLE = cite(
    'Ferris, Ruth (4 May 1990). <a href="http://example.org/a">"Who moved the buoy?"</a>. '
    "<i>Tide Review</i>. <b>7</b> (2): 33. doi:10.1000/tr.7. Retrieved 9 June 2011.",
    atitle="Who moved the buoy?", jtitle="Tide Review", aulast="Ferris", aufirst="Ruth",
    date="1990-05-04", volume="7", issue="2", pages="33",
)  # fmt: skip
RUSSIAN = cite(
    "Пайк О. Приливы. — Солтби: Причал, 1975.",
    btitle="Приливы", au="Пайк О.", place="Солтби", pub="Причал", date="1975",
)  # fmt: skip
FIELDS = [
    {
        "author": "Marsh, Ida; Sayle, Tom", "date": "1987", "title": "Sand, Silt. And After",
        "edition": "2nd ed.", "place": "Saltby", "publisher": "Quay Press", "pages": "12–19",
        "isbn": "978-0-00-000000-2",
    },
    {
        "author": "Ferris, Ruth", "date": "4 May 1990", "title": "Who moved the buoy?",
        "container": "Tide Review", "pages": "7 (2): 33", "doi": "10.1000/tr.7",
        "retrieved": "9 June 2011",
    },
    {
        "author": "Пайк О.", "title": "Приливы", "place": "Солтби", "publisher": "Причал",
        "date": "1975",
    },
]  # fmt: skip


def references(*items):
    back = "<span class=mw-cite-backlink><a href=#r>^</a></span> "
    lines = "".join(f"<li>{back}{item}" for item in items)
    return f"<h2>References</h2><ol class=references>{lines}</ol>"


def fields(table):
    return [
        {
            column.name: cell.text
            for column, cell in zip(table.columns, row.cells, strict=True)
            if cell
        }
        for row in table.rows
    ]


def test_coins_gives_the_fields_of_footnotes():
    (table,) = read_lists(references(BOOK, ARTICLE, RUSSIAN), kinds="footnotes")
    assert (table.record_kind, table.source.heading) == ("footnotes", "References")
    assert fields(table) == FIELDS
    assert [row.line.number for row in table.rows] == [1, 2, 3]
    assert "http://example.org/a" in [cell and cell.link for cell in table.rows[1].cells]


@pytest.mark.parametrize("date", ["c. 1899", "ca. 1899", "circa 1899"])
def test_a_rough_date_keeps_the_word_that_says_so(date):
    book = cite(f"Marsh, Ida ({date}). <i>Silt</i>.", btitle="Silt", au="Marsh, Ida", date="1899")
    (table,) = read_lists(references(book), kinds="footnotes", guess=True)
    assert fields(table) == [{"author": "Marsh, Ida", "date": date, "title": "Silt"}]


def test_coins_gives_the_fields_of_a_list_but_not_to_the_papers_methods():
    html = f"<h2>Reading</h2><ul><li>{BOOK}<li>{ARTICLE}<li>{RUSSIAN}</ul>"
    assert fields(read_lists(html)[0]) == FIELDS
    plain = html.replace("Z3988", "other")
    assert fields(read_lists(html, method="best-char")[0]) == fields(
        read_lists(plain, method="best-char")[0]
    )


@pytest.mark.parametrize(
    ("text", "record", "expected"),
    [
        (
            "Saltby Rowing Club (2009). <i>Rowing</i>. Quay Press.",
            {"btitle": "Rowing", "au": "Saltby Rowing Club", "date": "2009", "pub": "Quay Press"},
            {"author": "Saltby Rowing Club", "title": "Rowing", "publisher": "Quay Press"},
        ),
        (
            'Pike, Owen (2009). "Buoys". In Marsh, Ida D.; Sayle, Tom. <i>Sea Marks</i>.',
            {"atitle": "Sea Marks", "btitle": "Buoys", "au": "Pike, Owen", "date": "2009"},
            {"author": "Pike, Owen", "title": "Buoys", "editor": "Marsh, Ida D.; Sayle, Tom",
             "container": "Sea Marks"},
        ),
        (
            "Pike O, Sayle TJ (2009). <i>Sea Marks</i>.",
            {"btitle": "Sea Marks", "aulast": "Pike", "au": "Sayle, Tom J.", "date": "2009"},
            {"author": "Pike O, Sayle TJ", "title": "Sea Marks"},
        ),
        (
            "Pike, Owen (2009). <i>Sea Marks</i>. Vol. 6, The North.",
            {"btitle": "Sea Marks", "au": "Pike, Owen", "date": "2009"},
            {"author": "Pike, Owen", "title": "Sea Marks", "note": "Vol. 6, The North"},
        ),
    ],
    ids=["title in the author", "chapter and book swapped", "initials", "volume not in the record"],
)  # fmt: skip
def test_a_record_that_differs_from_its_text_gives_whole_fields(text, record, expected):
    (table,) = read_lists(references(cite(text, **record)), kinds="footnotes", guess=True)
    assert fields(table) == [expected | {"year": "2009"}]


def test_footnotes_come_only_when_asked_for_and_once():
    html = references(BOOK, ARTICLE, RUSSIAN)
    assert read_lists(html) == []
    assert [table.record_kind for table in read_lists(html, kinds="all")] == ["footnotes"]


def test_a_footnote_with_two_citations_gives_two_rows_of_one_number():
    (table,) = read_lists(references(RUSSIAN, f"{BOOK}; {ARTICLE}"), kinds="footnotes")
    assert fields(table)[1:] == FIELDS[:2]
    assert [row.line.number for row in table.rows] == [1, 2, 2]


def test_words_that_the_record_does_not_account_for_are_withheld():
    html = references(f"But see {BOOK} Out of print.")
    (table,) = read_lists(html, kinds="footnotes")
    assert table.rows[0].rest == "But see … Out of print"
    assert fields(table)[0]["year"] == "1987"
    assert fields(read_lists(html, kinds="footnotes", guess=True)[0])[0]["note"] == "But see"


@pytest.mark.parametrize(
    "record", [{}, {"btitle": "Another book"}, {"btitle": "%ff%", "date": "?"}]
)
def test_a_record_that_does_not_fit_its_text_loses_no_word(record):
    (table,) = read_lists(references(BOOK, cite("Pike 1975, p. 4.", **record)), kinds="footnotes")
    row = table.rows[1]
    kept = " ".join([cell.text for cell in row.cells if cell] + [row.rest or ""])
    assert all(word in kept for word in ("Pike", "1975", "4"))


def test_a_short_citation_shares_the_columns_of_full_ones():
    (table,) = read_lists(references(BOOK, "Marsh & Sayle 1987a, pp. 4–6."), kinds="footnotes")
    assert fields(table)[1] == {"author": "Marsh & Sayle", "year": "1987a", "pages": "4–6"}


def test_a_blogs_footnotes_lose_their_way_back():
    html = "<div class=footnotes><ol><li><p>Ida Marsh, Sand (1987). <a href=#r1>↩</a></ol>"
    (table,) = read_lists(html, kinds="footnotes")
    assert table.rows[0].line.text == "Ida Marsh, Sand (1987)."
