import json

import pytest
import sqlalchemy as sa

from listcrawl.dataspace.related import related
from listcrawl.dataspace.search import search
from listcrawl.dataspace.sql import sql
from listcrawl.errors import InputError
from listcrawl.store import open_database, save_pages
from tests.support.commands import listcrawl
from tests.support.harvests import FERRIES, FILMS, make_harvest, make_table

PRIZES = ["Winter Orchard - Golden Reel", "The Salt Road - Jury Prize", "Other - None"]


def store(db, *tables):
    save_pages(db, [make_harvest(f"https://example.org/{n}", t) for n, t in enumerate(tables)])


def kinds(db, source_id=1):
    return [(relation.kind, relation.id) for relation in related(db, source_id)]


def test_shared_values_join_and_the_query_runs(db):
    store(db, make_table(), make_table(PRIZES, "Prizes", "film prize"))
    [join] = related(db, 1)
    assert join.reason == "title shares 2 values with its film: The Salt Road, Winter Orchard"
    assert {(row["year"], row["prize"]) for row in sql(db, join.query)} == {
        (1987, "Jury Prize"),
        (1991, "Golden Reel"),
    }


def test_values_join_in_any_letter_case(db):
    store(db, make_table(), make_table([line.upper() for line in PRIZES], "Prizes", "order prize"))
    [join] = related(db, 1)
    assert len(sql(db, join.query)) == 2


def test_shared_links_join_though_the_words_differ(db):
    orchard = "https://example.org/wiki/Winter_Orchard"
    store(
        db,
        make_table(links={"Winter Orchard": orchard}),
        make_table(["Pomar - Lisboa"], "Estreias", "filme cidade", {"Pomar": orchard}),
    )
    [join] = related(db, 1)
    assert "1 link target" in join.reason
    assert [(row["title"], row["filme"]) for row in sql(db, join.query)] == [
        ("Winter Orchard", "Pomar")
    ]


def test_years_and_their_links_do_not_join(db):
    links = {year: f"https://example.org/wiki/{year}" for year in ("1987", "1991", "1996")}
    floods = [f"{year} - Flood {year}" for year in links]
    store(
        db,
        make_table(links=links),
        make_table(floods, "Floods", links=links),
        make_table(floods[::-1], "Storms", "when what", links),
    )
    assert kinds(db) == []


def test_rare_values_count_and_common_ones_do_not(db):
    def listing(name, *values):
        return make_table([f"{value} - {name}{n}" for n, value in enumerate(values)], name, "a b")

    common = ["North Sea", "Baltic Sea", "Irish Sea"]
    crowd = [listing(f"Crowd{n}x", *common) for n in range(30)]
    store(
        db,
        listing("Ours", *common, "Loch Eriboll", "Sullom Voe"),
        *crowd,
        listing("Theirs", "Loch Eriboll", "Sullom Voe"),
    )
    assert kinds(db) == [("join", 32)]


def test_like_tables_stack_and_the_query_runs(db):
    swapped = [" - ".join(line.split(" - ")[::-1]) for line in FERRIES]
    store(
        db,
        make_table(FILMS, "Work > Selected films"),
        make_table(swapped, "Films", "name released:year"),
        make_table(FERRIES, "Ferries"),
        make_table(["Tea - Bun"], "Films", "one other"),
    )
    [stack] = related(db, 1)
    assert (stack.kind, stack.id) == ("stack", 2)
    assert stack.reason == "has year (its released), title (its name) under a like heading"
    result = sql(db, stack.query)
    assert (len(result), result.columns) == (6, ("source_id", "year", "title"))
    assert (2, 2003, "Skarv Express") in result.rows


def test_each_table_comes_once_and_copies_not_at_all(db):
    store(db, *[make_table()] * 40, *[make_table([*FILMS, "2001 - Glass Harbour"])] * 2)
    [relation] = related(db, 1)
    assert (relation.id, relation.reason.endswith("it also stacks")) == (41, True)


def test_no_query_scans_a_table(postgres_url):
    def remember(_, __, statement, parameters, *rest):
        sent.append((statement, parameters))

    with open_database(postgres_url) as db:
        store(db, make_table(), make_table(PRIZES, "Prizes", "film prize"), make_table(FERRIES))
        sent = []
        sa.event.listen(db.engine, "before_cursor_execute", remember)
        assert len(related(db, 1)) == len(search(db, "winter")) == 2
        with db.read() as connection:
            cursor = connection.connection.cursor()
            for statement, parameters in sent:
                is_query = statement.strip().startswith("SELECT")
                cursor.execute("EXPLAIN " * is_query + statement, parameters)
                plan = str(cursor.fetchall()) if is_query else ""
                assert "Seq Scan" not in plan
                assert ("lc_index_terms" in plan) == ("@@" in statement)


def test_the_command(sqlite_url):
    with open_database(sqlite_url) as db:
        store(db, make_table(), make_table(PRIZES, "Prizes", "film prize"), make_table(FERRIES))
        with pytest.raises(InputError, match="no table 9"):
            related(db, 9)
    lines = listcrawl("related", "t1", "--format", "jsonl", database=sqlite_url).stdout.splitlines()
    assert [(r["id"], r["kind"]) for r in map(json.loads, lines)] == [(2, "join"), (3, "stack")]
    assert listcrawl("related", 1, database=sqlite_url).stdout.splitlines()[2] == (
        "  listcrawl sql 'SELECT a.*, b.* FROM t1 a JOIN t2 b ON a.title = b.film'"
    )
