import socket

import pytest
from parsel import Selector

from listcrawl.errors import InputError
from listcrawl.model import Cell
from listcrawl.segment import METHODS
from listcrawl.store import open_database, save_pages
from listcrawl.store.revisits import mark_gone
from listcrawl.store.runs import start_run
from listcrawl.web.app import create_app, create_server
from tests.support.coast import fill, store, table
from tests.support.harvests import make_harvest

JSON = {"Accept": "application/json"}
LINES = "1987 - The Salt Road\n1991 - Winter Orchard\n1996 - Haar"


@pytest.fixture
def lite(sqlite_url):
    with open_database(sqlite_url) as db:
        yield db


@pytest.fixture
def client(lite):
    fill(lite)
    return create_app(lite).test_client()


def page(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return Selector(response.text)


def test_every_route_in_html_and_json(coast):
    client = create_app(coast).test_client()
    with start_run(coast, "harvest", "harvest pages") as run:
        run.add({"pages": 3})
    assert page(client, "/?q=eclair").css("h2 a::attr(href)").getall() == ["/tables/4"]
    found = client.get("/?q=filmography&column=title,year&min_rows=", headers=JSON).json
    assert [each["id"] for each in found["tables"]] == [1]
    assert "/tables/2" in page(client, "/tables/1").css("h3 a::attr(href)").getall()
    shown = client.get("/tables/1?format=json").json
    assert shown["rows"][0]["cells"] == ["The Salt Road", "1987"]
    assert ("join", 2) in [(each["kind"], each["id"]) for each in shown["related"]]
    assert "harvest pages" in page(client, "/runs").css("td code::text").getall()
    assert client.get("/runs", headers=JSON).json["runs"][0]["counts"]["pages"] == 3
    with client.get("/tables.csv?q=filmography") as download:
        assert download.text.count("\n") == 7


def test_downloads_are_attachments(client):
    links = page(client, "/tables/1?sort=year").css(".buttons a::attr(href)").getall()
    for link, start in zip(links, [b"title,year", b'{"title"', b"PAR1", b"PK"], strict=True):
        with client.get(link) as response:
            assert response.data.startswith(start)
            assert response.headers["Content-Disposition"].startswith("attachment")


def test_rows_sort_by_value_with_the_unparsed_last(client):
    def order(path):
        return [row["position"] for row in client.get(path, headers=JSON).json["rows"]]

    assert order("/tables/2?sort=gross") == [3, 2, 1]
    assert order("/tables/4?sort=year&order=desc") == [2, 1, 3]
    assert order("/tables/4?sort=name") == [2, 1, 3]
    assert order("/tables/4?sort=role&order=desc") == [1, 3, 2]


def test_long_tables_and_many_results_are_paged(lite, client):
    [long] = store(lite, "Long", table("Long", "n:integer", *([n] for n in range(501))))
    following = page(client, f"/tables/{long}?sort=n&order=desc").css("[rel=next]::attr(href)")
    assert page(client, following.get()).css("mark::text").getall() == ["0"]
    ids = store(lite, "Many", *(table("Buoys", "name", [f"buoy {n}"]) for n in range(25)))
    pages = [client.get(f"/?q=buoys&page={n}", headers=JSON).json for n in (1, 2)]
    assert sorted(each["id"] for found in pages for each in found["tables"]) == sorted(ids)
    assert [found["next_page"] for found in pages] == [2, None]


def test_harvested_text_stays_text(lite):
    markup = '"><script>alert(1)</script>'
    links = ["javascript:alert(1)", " https://a.example", "data:text/html,x", "//a.example", "/a"]
    lines = [(Cell(markup, link=link), "x") for link in [*links, "https://ok.example/?a=1&b=2"]]
    hostile = make_harvest(
        "javascript:alert(2)", table(markup, "a b", *lines), title=markup, license="data:,x"
    )
    save_pages(lite, [hostile])
    client = create_app(lite).test_client()
    shown = page(client, "/tables/1")
    assert shown.css("a[rel~=noreferrer]::attr(href)").getall() == ["https://ok.example/?a=1&b=2"]
    assert shown.css("td.line mark::text").get() == markup
    pasted = client.post("/paste", data={"text": "</textarea>" + markup}).text
    mistaken = client.get(f"/tables/1?sort={markup}").text
    for each in (shown, page(client, f"/?q={markup}"), Selector(pasted), Selector(mistaken)):
        assert not each.css("script")


def test_strangers_are_refused(client):
    for host in ("evil.example", "127.0.0.1.evil.example", "localhost@evil.example", ""):
        for path in ("/", "/tables/1.csv", "/static/style.css", "/missing"):
            response = client.get(path, headers={"Host": host})
            assert (response.status_code, response.mimetype) == (400, "text/plain")
    assert client.get("/", headers={"Host": "127.0.0.1:8000"}).status_code == 200
    foreign = {"Origin": "https://evil.example"}
    assert client.post("/paste", data={"text": LINES}, headers=foreign).status_code == 403
    assert "default-src 'none'" in client.get("/").headers["Content-Security-Policy"]


def test_bad_requests_are_explained(client):
    for path, status in {
        "/tables/99": 404,
        f"/tables/{10**30}": 404,
        "/tables/99.csv": 404,
        "/tables/1.pdf": 404,
        "/tables/1?sort=nothing": 400,
        "/?page=0": 400,
        "/?min_rows=many": 400,
        "/?min_confidence=nan": 400,
        "/?type=colour": 400,
        "/tables.csv?q=zeppelin": 400,
    }.items():
        assert client.get(path).status_code == status, path
        assert client.get(path, headers=JSON).json["error"]
    assert client.delete("/tables/1").status_code == 405
    for words in ("%00", '"a" OR (', "%FF%FE", "*", "&site=%00&language=%00&column=%00"):
        assert client.get(f"/?q={words}").status_code in (200, 400)


@pytest.mark.parametrize(
    "text",
    [LINES, "• " + LINES.replace("\n", "\r\n\r\n• "), "<li>" + LINES.replace("\n", "<li>")],
)
def test_a_pasted_list_is_cut_by_every_method(client, text):
    tables = client.post("/paste", json={"text": text, "language": "pt"}).json["tables"]
    assert [each["method"] for each in tables] == list(METHODS)
    assert tables[METHODS.index("best-char")]["rows"][2]["cells"] == ["1996", "Haar"]
    assert tables[0]["language"] == "pt"


def test_pasted_input_is_checked(client):
    for text in ("a, b\n" * 201, "a " * 501, "a" * 20_001, "a" * 1_000_000):
        assert client.post("/paste", data={"text": text}).status_code == 413
        assert "20,000 characters" in client.post("/paste", json={"text": text}).json["error"]
    for body in ([], {"text": 5}, {"text": " "}, {"text": "<li>"}, {"text": "a", "language": "?"}):
        assert client.post("/paste", json=body).status_code == 400
    assert client.post("/paste", json={"text": "a\0, \ud800b"}).status_code == 200
    deep = client.post("/paste", data="[" * 100_000, content_type="application/json")
    assert deep.status_code == 400


def test_an_empty_database_says_what_to_do(lite):
    assert "holds no tables yet" in create_app(lite).test_client().get("/").text


def test_it_listens_on_loopback_and_names_a_busy_port(lite):
    with create_server(lite, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(InputError, match="in use"):
        create_server(lite, busy.getsockname()[1])


def test_a_gone_table_still_has_its_page(lite, client):
    mark_gone(lite, [client.get("/tables/1", headers=JSON).json["url"]])
    assert "gone from its page" in page(client, "/tables/1").css(".notice::text").get()
    assert client.get("/tables/1", headers=JSON).json["related"] == []
