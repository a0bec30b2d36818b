import json

import pytest

from listcrawl import read_lists

GOODS = [
    ("Oilskin coat", "£120.00", "£96.00"),
    ("Deck boots", None, "£54.50"),
    ("Knitted cap", "£18.00", "£12.00"),
    ("Canvas bag", None, "£31.00"),
]
PEOPLE = ["Ida Marsh", "Tom Sayle", "Ruth Ferris", "Owen Pike"]
PROSE = "The harbour was dredged twice in those years, and both times the sand came back. " * 3


def read(body, kinds="blocks", **options):
    head = "<!doctype html><html lang=en><base href=http://example.org/><title>Quay</title>"
    return read_lists(f"{head}<h1>Quay</h1>{body}", kinds=kinds, **options)


def records(table):
    names = [column.name for column in table.all_columns]
    return [
        {name: cell.text for name, cell in zip(names, row.all_cells, strict=True) if cell}
        for row in table.rows
    ]


def shop(price="<s>{old}</s> <span>{new}</span>", tag="div"):
    cards = []
    for number, (title, old, new) in enumerate(GOODS):
        prices = price.format(old=old, new=new) if old else f"<span>{new}</span>"
        cards.append(
            f"<{tag} class='card n{number}'><a href=/p/{number}><img src=p.jpg></a><h3>{title}</h3>"
            f"<p class=price>{prices}</p><a class=btn href=/cart/{number}>Buy now</a></{tag}>"
        )
    return cards


SHOP = [
    {"title": title, "price": new, "title_link": f"http://example.org/p/{number}"}
    | ({"old_price": old} if old else {})
    for number, (title, old, new) in enumerate(GOODS)
]


@pytest.mark.parametrize(
    "price",
    [
        "<s>{old}</s> <span>{new}</span>",
        "<ins>{new}</ins><del>{old}</del>",
        "<span class=price-old>{old}</span> <span class=price-new>{new}</span>",
        "<span style='text-decoration:line-through'>{old}</span> {new}",
        "Was {old} Now {new}",
    ],
)
def test_each_price_and_the_link_get_a_column_and_the_button_none(price):
    (table,) = read("".join(shop(price)))
    assert records(table) == SHOP
    assert (table.record_kind, table.method, table.withheld_count) == ("blocks", "markup", 0)


def test_cards_made_of_items_get_the_same_cuts_as_a_list():
    html = f"<ul>{''.join(shop(tag='li'))}</ul>"
    for kinds in ("list", "all"):
        (table,) = read(html, kinds)
        assert (table.record_kind, records(table)) == ("list", SHOP)
    assert [table.method for table in read(html, "all", method="best-char")] == ["best-char"]


@pytest.mark.parametrize(("namespace", "sizes"), [("ns-special", [4]), ("ns-0", [])])
def test_only_a_wikis_special_pages_have_cards(namespace, sizes):
    html = f"<body class={namespace}><div id=mw-content-text>{''.join(shop())}</div>"
    assert [len(table.rows) for table in read_lists(html, kinds="blocks")] == sizes


def test_sections_made_of_items_are_no_cards_and_keep_their_lists():
    def papers(topic):
        return "".join(
            f"<li>{name}, <a href=/{n}>On {topic} in the outer harbour</a>, <cite>Tide Review"
            f"</cite>, 199{n}, pp. 2{n}-30.<br><br>"
            for n, name in enumerate(PEOPLE)
        )

    topics = ["Sand", "Silt", "Shingle"]
    sections = "".join(f"<dd><h3>{topic}</h3><ul>{papers(topic)}</ul>" for topic in topics)
    tables = read(f"<dl>{sections}</dl>", "list")
    assert [(table.source.heading, len(table.rows)) for table in tables] == [(t, 4) for t in topics]


def test_a_grid_cut_into_rows_is_one_table_without_the_rest_of_the_page():
    cards = shop()
    links = "".join(f"<div class=link><a href=/{n}>{n}</a> <span>(3)</span></div>" for n in PEOPLE)
    html = (
        f"<div class=filters><h2>Maker</h2>{links}</div><main>"
        f"<div class=row>{''.join(cards[:2])}</div>"
        f"<div class=row>{''.join(cards[2:])}</div></main><footer>{links}</footer>"
    )
    (table,) = read(html)
    assert (records(table), table.source.heading) == (SHOP, "Quay")


def test_a_card_that_a_carousel_repeats_comes_once():
    (table,) = read("".join(shop() + shop()[:1]))
    assert records(table) == SHOP


def test_fields_keep_their_column_though_some_cards_lack_them():
    people = [
        {"title": "Ida Marsh", "role": "Harbour master", "email": "ida@example.org"},
        {"title": "Tom Sayle", "role": "Pilot"},
        {"title": "Ruth Ferris", "email": "ruth@example.org"},
        {"title": "Owen Pike", "role": "Clerk", "email": "owen@example.org"},
    ]
    html = "".join(
        f"<div class=person><h3>{person['title']}</h3>"
        + "".join(f"<p class={key}>{person[key]}</p>" for key in ("role", "email") if key in person)
        + "</div>"
        for person in people
    )
    assert records(read(html)[0]) == people


def test_search_results_with_no_element_of_their_own_keep_marked_words_in_their_text():
    html = "".join(
        f"<h3><a href=/{n}><b>Tide</b> tables of {name}</a></h3>"
        f"<p class=meta>by {name} · {n + 2} May 2020</p>"
        f"<p>What {name} wrote down about the <b>tide</b> before the sea wall was built.</p>"
        for n, name in enumerate(PEOPLE)
    )
    assert records(read(html)[0])[1] == {
        "title": "Tide tables of Tom Sayle",
        "author": "Tom Sayle",
        "date": "3 May 2020",
        "description": "What Tom Sayle wrote down about the tide before the sea wall was built.",
        "title_link": "http://example.org/1",
    }


def test_the_header_row_of_a_table_made_of_divs_is_no_record():
    row = "<div class='row {}'><div class=a>{}</div><div class=b>{}</div></div>"
    html = row.format("header", "Item", "Price") + "".join(
        row.format("", t, p) for t, _, p in GOODS
    )
    assert records(read(html)[0]) == [{"title": t, "price": p} for t, _, p in GOODS]


def test_a_label_in_the_cards_names_its_column():
    html = "".join(
        f"<div class=trip><h3><a href=/{n}>With {name}</a></h3><p>Boat: Tern {name[0]}</p></div>"
        for n, name in enumerate(PEOPLE)
    )
    (table,) = read(html)
    assert (table.columns[1].label, records(table)[0]["boat"]) == ("Boat", "Tern I")


def test_schema_org_names_the_columns():
    microdata = "".join(
        f"<div itemscope itemtype=https://schema.org/Book>"
        f"<span itemprop=name>Log {name[0]}</span> by "
        f"<span itemprop=author itemscope><span itemprop=name>{name}</span></span>, "
        f"<span itemprop=bookFormat>Cloth {name[-1]}</span></div>"
        for name in PEOPLE
    )
    assert records(read(microdata)[0])[0] == {
        "name": "Log I",
        "author": "Ida Marsh",
        "book_format": "Cloth h",
    }

    things = [{"name": f"Log {name[0]}", "brand": {"name": name}} for name in PEOPLE]
    html = f"<script type=application/ld+json>{json.dumps(things)}</script>" + "".join(
        f"<div class=c><h3>Log {name[0]}</h3><p>{name}</p><p>£4</p></div>" for name in PEOPLE
    )
    assert records(read(html)[0])[0] == {"name": "Log I", "brand": "Ida Marsh", "price": "£4"}


@pytest.mark.parametrize(
    "heading",
    [
        "<h2>{rank}. {name}</h2>",
        "<h3>#{rank} {name}</h3>",
        "<h2>No. {rank}: {name}</h2>",
        "<h2><span>{rank}</span> <span>{name}</span></h2>",
        "<div class=badge>{rank}</div><h2>{name}</h2>",
        "<p><strong>{rank}) {name}</strong></p>",
    ],
)
@pytest.mark.parametrize("ranks", ["1234", "4321"])
def test_numbered_headings_give_rank_title_and_first_paragraph(heading, ranks):
    entries = list(zip(ranks, PEOPLE, strict=True))
    html = "".join(
        heading.format(rank=r, name=n) + f"<p>{n}. {PROSE}</p><p>{PROSE}</p>" for r, n in entries
    )
    (table,) = read(f"<h2>How we chose</h2><p>{PROSE}</p>{html}")
    assert records(table) == [
        {"rank": rank, "title": name, "description": f"{name}. {PROSE.strip()}"}
        for rank, name in entries
    ]


def test_lines_parted_by_br_are_cut_like_a_list():
    html = "<h2>Pilots</h2><p>Since the flood:<br>" + "<br>".join(
        f"{name} – {1950 + 7 * n}" for n, name in enumerate(PEOPLE)
    )
    (table,) = read(html, guess=True)
    assert (table.source.heading, len(table.rows)) == ("Pilots", 4)
    assert [cell.text for cell in table.rows[0].cells] == ["Ida Marsh", "1950"]


@pytest.mark.parametrize(
    "html",
    [
        "".join(f"<section><h2>{name}</h2><p>{name}. {PROSE}</p></section>" for name in PEOPLE),
        "".join(
            f"<h2>{n}. {title}</h2><p>{PROSE}</p>"
            for n, title in enumerate(["Introduction", "Methods", "Results", "Discussion"], 1)
        ),
        "".join(f"<h2>{n}. Mai 2020</h2><p>{PROSE}</p>" for n in range(1, 5)),
        "<p>Quay Office<br>4 Rope Walk<br>Saltby<br>England</p>",
        "<p>The gulls go out<br>the boats come in<br>the light comes on<br>and we begin</p>",
        f"<article>{f'<p>{PROSE}</p>' * 12}</article><aside class=related>"
        + "".join(
            f"<div><a href=/{n}><img src=a.jpg><h4>{n}</h4></a><p>2 May 2020</p></div>"
            for n in "abcd"
        )
        + "</aside>",
        "<table><tr><th>Name<th>Price" + "".join(f"<tr><td>{t}<td>{p}" for t, _, p in GOODS),
    ],
    ids=["sections", "paper", "diary", "address", "verse", "teasers", "data table"],
)
def test_what_a_reader_would_not_call_records_is_left(html):
    assert read(html) == []
