"""What is current after files are cut short, replaced, repeated or tried again."""

import base64
import datetime as dt
import gzip
import hashlib
import os
from dataclasses import replace
from pathlib import Path

import pytest

import listcrawl
from listcrawl import stages
from listcrawl.errors import InputError, ListcrawlError
from listcrawl.jobs import harvest as harvesting
from listcrawl.jobs.harvest.work import process_records
from listcrawl.options import Options
from listcrawl.store import open_database, save_pages
from listcrawl.store.checkpoints import Checkpoint
from tests.support.archives import (
    arc_record,
    article,
    http_head,
    page,
    records,
    tar_of,
    trec_record,
    warc_record,
    write_zim,
)
from tests.support.background import stored_urls
from tests.support.crawls import query

OPTIONS = Options("always-present-set")
URL = "http://bakery.test/"


class ThisProcess:
    """Stands in for the workers, which other tests start."""

    def __init__(self, size, options):
        self.options = options

    def process(self, batches):
        return ((batch, process_records(batch.records, self.options)) for batch in batches)

    def close(self):
        pass


@pytest.fixture
def harvest(sqlite_db, monkeypatch):
    monkeypatch.setattr(harvesting, "WorkerPool", ThisProcess)
    return lambda *paths, options=OPTIONS, **how: harvesting.harvest(
        sqlite_db, paths, options, **how
    )


@pytest.fixture
def sqlite_db():
    with open_database() as db:
        yield db


def shop(price=4):
    return (
        f"<html><title>Bakery</title><h2>Bread</h2><ul><li>Rye loaf - ${price}<li>Seed roll - $2"
        "<li>Plum tart - $6</ul><h2>Drinks</h2><ul><li>Black tea - $1<li>Apple juice - $3"
        "<li>Hot cocoa - $5<li>Mint water - $12</ul></html>"
    ).encode()


def current(url=None, database=None):
    sql = "SELECT line, url FROM records JOIN sources ON id = source_id ORDER BY id, position"
    return [line for line, where in query(sql, database) if url in (None, where)]


def lines_of(price):
    drinks = ["Black tea - $1", "Apple juice - $3", "Hot cocoa - $5", "Mint water - $12"]
    return [f"Rye loaf - ${price}", "Seed roll - $2", "Plum tart - $6", *drinks]


def capture(month, body, head=None, kind="response", url=URL, **fields):
    fields = {"Record_ID": f"<urn:test:{month}>", **fields}
    extra = "".join(f"WARC-{k.replace('_', '-')}: {value}\r\n" for k, value in fields.items())
    return warc_record(url, body, head, f"2024-{month:02}-01T00:00:00Z", kind, extra)


def write(name, *parts, time=None):
    Path(name).write_bytes(b"".join(parts))
    if time:
        os.utime(name, (time, time))
    return name


CUT = {
    "flagged": lambda n: capture(2, shop()[:n], Truncated="length"),
    "short of its length": lambda n: capture(2, shop()[:n], http_head(Content_Length=999)),
    "no last chunk": lambda n: capture(
        2, b"%x\r\n%s\r\n" % (n, shop()[:n]), http_head(Transfer_Encoding="chunked")
    ),
    "gzip": lambda n: capture(
        2, gzip.compress(shop(), 0)[: n + 15], http_head(Content_Encoding="gzip")
    ),
    "first segment": lambda n: capture(2, shop()[:n], Segment_Number=1),
    "no sign": lambda n: capture(2, shop()[:n]),
    "arc": lambda n: arc_record(URL, shop()[:n]).replace(b" 2020", b" 2025"),
    "trec": lambda n: trec_record(URL, shop()[:n]).replace(b" 2020", b" 2025"),
}
CUT_AT = [shop().index(text) + 2 for text in (b"Plum", b"l><h2>", b"Drinks", b"$12")]


@pytest.mark.parametrize("size", CUT_AT)
@pytest.mark.parametrize("way", CUT)
def test_a_capture_that_is_cut_short_changes_nothing(harvest, way, size):
    harvest(write("a", capture(1, shop())), write("b", CUT[way](size)))
    assert current() == lines_of(4)


def test_a_file_that_is_cut_short_changes_nothing_until_it_is_whole(harvest, capsys):
    harvest(write("a.html", shop()))
    for size in CUT_AT:
        harvest(write("a.html", shop()[:size]))
        assert current() == lines_of(4)
    assert "a.html: it stops midway" in capsys.readouterr().err
    harvest(write("a.html", shop().partition(b"<h2>Drinks")[0], b"</html>"))
    assert current() == lines_of(4)[:3]


def mhtml(body):
    return (
        b"Content-Type: multipart/related; boundary=x\r\n\r\n--x\r\nContent-Type: text/html\r\n"
        b"Content-Location: http://me:s3cret@bakery.test/\r\n\r\n" + body + b"\r\n--x--\r\n"
    )


@pytest.mark.parametrize(
    "pack", [bytes, gzip.compress, mhtml, lambda b: warc_record(URL, b, date="")]
)
def test_a_replaced_file_is_current_whatever_its_time(harvest, pack):
    now = dt.datetime.now().timestamp()
    for price, time in enumerate([1e9, 1e9, 9e8, 1.1e9, now + 600, now - 60, 4e9, 1], 1):
        assert harvest(write("a.html", pack(shop(price)), time=time)).pages == 1
        assert current() == lines_of(price)
    assert harvest("a.html").pages == 0
    assert harvest("a.html", again=True).counts["unchanged"] == 2
    assert "s3cret" not in repr(stored_urls())


def digest(price):
    return "sha1:" + base64.b32encode(hashlib.sha1(shop(price)).digest()).decode()


REFERENCES = {
    "date": {"Refers_To_Target_URI": URL, "Refers_To_Date": "2024-01-01T00:00:00Z"},
    "digest": {"Payload_Digest": digest(4)},
    "record id": {"Refers_To": "<urn:test:1>"},
    "no head": {"Payload_Digest": digest(4).lower(), "head": b""},
    "304": {"Refers_To": "<urn:test:1>", "head": b"HTTP/1.1 304 Not Modified\r\n\r\n"},
}


@pytest.mark.parametrize("reference", REFERENCES)
def test_a_revisit_record_is_a_capture(db, reference, monkeypatch):
    monkeypatch.setattr(harvesting, "WorkerPool", ThisProcess)
    write("a", capture(3, b"", kind="revisit", **REFERENCES[reference]))
    write("b", capture(2, shop(5)), capture(1, shop(4)))
    result = harvesting.harvest(db, ["a", "b"], OPTIONS)
    assert (result.pages, result.problems) == (3, ())
    assert current(database=db.url) == lines_of(4)
    assert query("SELECT max(version) FROM record_history", db.url) == [(3,)]
    assert harvesting.harvest(db, ["a", "b"], OPTIONS).counts["files_done_before"] == 2


def test_a_revisit_of_another_address_and_one_that_names_no_capture(harvest):
    not_modified = b"HTTP/1.1 304 Not Modified\r\n\r\n"
    harvest(write("a", capture(1, shop(4)), capture(3, shop(5))))
    write(
        "b",
        capture(4, b"", kind="revisit", url=URL + "copy", Payload_Digest=digest(4)),
        capture(5, b"", not_modified, kind="revisit"),
        capture(6, b"", not_modified, kind="revisit", url=URL + "logo.png"),
        capture(7, b"", http_head(Content_Type="image/png"), kind="revisit", url=URL + "x"),
    )
    assert (harvest("b").pages, current(URL + "copy")) == (2, lines_of(4))
    harvest(write("c", capture(4, shop(6))))
    assert current(URL)[0] == "Rye loaf - $5"


def test_a_revisit_waits_for_its_capture(harvest):
    write("a", capture(2, shop(5)), capture(3, b"", kind="revisit", Payload_Digest=digest(4)))
    (problem,) = harvest("a").problems
    assert "1 revisit record" in problem and current() == lines_of(5)
    assert not harvest("a", write("b", capture(1, shop(4)))).problems
    assert current() == lines_of(4)


def segments(price, cuts):
    block = http_head() + shop(price)
    first, *rest = [block[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    yield capture(1, first, b"", Segment_Number=1)
    for number, part in enumerate(rest, 2):
        last = {"Segment_Total_Length": len(block)} if number > len(cuts) else {}
        fields = {"Segment_Origin_ID": "<urn:test:1>", "Segment_Number": number, **last}
        yield capture(number, part, b"", "continuation", **fields)


@pytest.mark.parametrize("cuts", [[10], [100], [60, 120, 250]])
def test_continuation_records_are_joined(harvest, cuts):
    between = warc_record("http://bakery.test/", b"", b"GET / HTTP/1.1\r\n\r\n", kind="request")
    result = harvest(write("a", between.join(segments(4, cuts))))
    assert (result.pages, result.problems, current()) == (1, (), lines_of(4))


def test_segments_that_cannot_be_joined_are_reported(harvest):
    first, _, last = segments(4, [200, 220])
    problems = harvest(write("a", first, last), write("b", last)).problems
    causes = [problem.rpartition(": ")[2][:16] for problem in problems]
    assert causes == ["it continues a r", "its last segment", "it continues a r"]
    assert current() == lines_of(4)[:3]


FILES = {
    "warc": lambda: write("a", *records("warc", range(120))),
    "trec": lambda: write("a", gzip.compress(b"".join(records("trec", range(120))))),
    "dump": lambda: write("a", tar_of({"a.ndjson": b"".join(map(article, range(120)))})),
    "zim": lambda: write_zim(Path("a"), {f"{n:03}": ("", page(n).decode()) for n in range(120)}),
}


@pytest.mark.parametrize("kind", FILES)
def test_an_interrupted_file_resumes_and_pages_that_lacked_memory_are_tried_again(
    harvest, monkeypatch, kind
):
    if kind == "zim":
        pytest.importorskip("libzim")
    path, sift = FILES[kind](), stages.sift
    failures = {3: MemoryError(), 7: ImportError("failed to map"), 110: KeyboardInterrupt()}

    def failing(document, options):
        for number, failure in failures.items():
            if b"Pit %d<" % number in document.body:
                raise failure
        return sift(document, options)

    monkeypatch.setattr(stages, "sift", failing)
    with pytest.raises(KeyboardInterrupt):
        harvest(path)
    assert len(stored_urls()) == 98
    del failures[110], failures[7]
    result = harvest(path)
    assert result.pages == 21 and "not enough memory" in result.problems[0]
    failures.clear()
    assert [harvest(path).pages for _ in range(2)] == [1, 0]
    assert len(set(stored_urls())) == 120


def test_a_checkpoint_of_the_first_release_holds_until_an_option_changes(harvest, sqlite_db):
    path = Path(write("a.html", shop(), time=1e9)).absolute()
    fingerprint = f"{len(shop())}:{10**18}:0bab1f0257c0"
    save_pages(sqlite_db, [], checkpoint=Checkpoint(str(path), fingerprint, done=True))
    for change, pages in [({}, 0), ({"guess": True}, 1), ({"kinds": "all"}, 1)]:
        assert harvest(path, options=replace(OPTIONS, **change)).pages == pages


def test_no_password_of_a_record_is_stored_or_shown(harvest, capsys):
    url = "http://me:s3cret@bakery.test/"
    damaged = capture(2, shop(), url=url).replace(b"Length: ", b"Length: 9")
    result = harvest(write("a", capture(1, shop(), url=url), damaged))
    told = [result.problems, capsys.readouterr().err, query("SELECT * FROM runs"), stored_urls()]
    assert len(result.problems) == 1 and "s3cret" not in repr(told)


def test_a_harvest_of_nothing_is_an_error(harvest):
    with pytest.raises(InputError, match=r"missing\.warc: No such file"):
        harvest("missing.warc")


@pytest.mark.parametrize("pack", [bytes, bytes.decode, gzip.compress])
def test_one_page_is_stored_under_the_address_that_a_crawl_gives_it(sqlite_db, pack):
    first = harvesting.store_page(sqlite_db, pack(shop()), "HTTP://me:pw@Bakery.test#top", OPTIONS)
    second = harvesting.store_page(sqlite_db, pack(shop(5)), URL, OPTIONS)
    assert repr(first) == "<Harvested 1 page, 2 tables, 7 rows>"
    assert first.source_ids == second.source_ids == (1, 2)
    assert current(URL) == lines_of(5)


@pytest.mark.parametrize(
    ("html", "url", "cause"),
    [
        (shop(), "bakery.test", "whole address"),
        (URL, shop().decode(), "whole address"),
        (None, URL, "str or bytes"),
        ("Rye loaf", URL, "no tags"),
    ],
)
def test_a_page_that_cannot_be_stored(sqlite_db, html, url, cause):
    with pytest.raises(ListcrawlError, match=cause):
        harvesting.store_page(sqlite_db, html, url, OPTIONS)


def test_a_stand_in_page_is_named(harvest, sqlite_db, capsys):
    notice = b"<html><title>Down for maintenance</title><h1>Down for maintenance</h1></html>"
    harvest(write("a", capture(1, shop()), capture(2, notice)))
    assert f"{URL}: it looks like a login, maintenance" in capsys.readouterr().err
    stored = harvesting.store_page(sqlite_db, notice, URL, OPTIONS)
    assert repr(stored) == "<Harvested 0 pages, 0 tables, 0 rows, 1 problem>"
    assert current() == lines_of(4)


def test_a_harvest_obeys_corrections(harvest):
    harvest(write("a.html", shop()))
    with listcrawl.connect() as dataspace:
        dataspace.correct(1, 1, {"grain": "Rye", "shape": "loaf", "price": "$4"})
        harvest(write("a.html", shop().replace(b"$6", b"$7")))
        table = dataspace.show(1).table
    assert [column.name for column in table.columns] == ["grain", "shape", "price"]
    assert [cell.text for cell in table.rows[2].cells] == ["Plum", "tart", "$7"]
