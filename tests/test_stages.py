import json
import pickle

import pytest

from listcrawl import stages
from listcrawl.errors import InputError, PageRefusedError
from listcrawl.model import Drop, Segmentation
from listcrawl.options import Limits, Options
from listcrawl.output.json_values import list_from_json, list_to_json
from listcrawl.segment import Method
from tests.support.reading import MILLS, document, lists, ul

NAMES = ul("Oak", "Ash", "Elm")
LONG = ul(*MILLS, "x – " + "y" * 497)


def harvest(html, **options):
    return stages.process(document(html), Options("always-present-set", **options))


@pytest.mark.parametrize(
    ("html", "reason", "remedy"),
    [
        (f"<nav>{ul(*MILLS)}</nav>", Drop.MENU, {"drop_menus": False}),
        (f"<h2>See also</h2>{ul(*MILLS)}", Drop.MENU, {"drop_menus": False}),
        (f"<h2>Ligações Externas:</h2>{ul(*MILLS)}", Drop.MENU, {"heading": "externas"}),
        (LONG, Drop.LONG_LINE, {"max_line_length": 501}),
        (NAMES, Drop.NO_SEPARATORS, {"require_separators": False}),
        (
            ul("किताब घर", "नदी किनारा", "می\u200cرود"),
            Drop.NO_SEPARATORS,
            {"require_separators": False},
        ),
        (ul(*MILLS[:2]), Drop.FEW_LINES, {"min_lines": 2}),
        (ul("a, b", "c; d", "e: f"), Drop.ONE_COLUMN, {"require_separators": False}),
    ],
)
def test_each_criterion_is_counted_and_is_a_setting(html, reason, remedy):
    assert (harvest(html).tables, harvest(html).dropped) == ((), {reason: 1})
    assert (len(harvest(html, **remedy).tables), harvest(html, **remedy).dropped) == (1, {})


def test_a_sub_heading_overrules_see_also():
    assert len(harvest(f"<h2>See also</h2><h3>Mills</h3>{ul(*MILLS)}").tables) == 1


@pytest.mark.parametrize(("item", "kept"), [("<b>1804</b> Mill", 1), ("<a href=x>Old Mill</a>", 0)])
def test_markup_inside_a_line_is_a_separator(item, kept):
    assert len(stages.filter_lists(lists(ul(item, item, item)), Options())[0]) == kept


def test_a_heading_pattern_keeps_its_lists_whatever_their_lines():
    html = f"<h2>Trees</h2><h3>Old</h3>{NAMES}<h3>Tall</h3>{LONG}<h2>Mills</h2>{ul(*MILLS)}"
    result = harvest(html, heading="^trees$")
    assert [table.source.heading for table in result.tables] == ["Old", "Tall"]
    assert result.dropped == {Drop.OTHER_HEADING: 1}
    assert len(harvest(html, heading="Trees > Old").tables) == 1


def test_a_heading_pattern_finds_its_part_of_a_joined_list():
    html = f"<h2>Mills</h2><h3>Wind</h3>{ul(*MILLS)}<h3>Water</h3>{ul('Weir Mill – 1790')}"
    assert len(harvest(html).tables[0].rows) == 4
    assert [row.line.text for row in harvest(html, heading="wind").tables[0].rows] == MILLS


@pytest.mark.parametrize(
    ("verdict", "options", "dropped"),
    [
        (None, {"min_confidence": 0.5}, {}),
        (None, {"min_confidence": 0.6}, {Drop.LOW_CONFIDENCE: 1}),
        (Drop.PROSE, {}, {Drop.PROSE: 1}),
        (Drop.PROSE, {"heading": "Mills"}, {}),
        (Drop.MENU, {"drop_menus": False}, {}),
    ],
)
def test_a_method_s_verdict_and_confidence(monkeypatch, verdict, options, dropped):
    answer = Segmentation((((0, 3), (4, 8)),) * 3, confidence=0.5, verdict=verdict)
    monkeypatch.setattr(stages, "get_method", lambda *_: Method("x", "1", lambda _: [answer]))
    assert harvest(f"<h2>Mills</h2>{ul(*MILLS)}", **options).dropped == dropped


def test_a_list_survives_json():
    (read,) = lists(
        "<html lang=en><h2>A</h2><ul><li>B<ol><li><a class=c href=d>e</a><br>f</ol></ul>"
    )
    assert list_from_json(json.loads(json.dumps(list_to_json(read)))) == read


def test_pages_that_are_cut_together_each_get_their_own_tables():
    options = Options()
    songs = ul("1973 - Salt Road (3:42)", "1975 - Ebb (4:05)", "1979 - Last Tram (2:58)")
    documents = [document(html) for html in (ul(*MILLS) + songs, NAMES, songs)]
    together = stages.cut_pages([stages.sift(each, options) for each in documents], options)
    assert together == [stages.process(each, options) for each in documents]
    assert [len(each.tables) for each in together] == [2, 0, 1]


def test_a_refused_page_costs_the_pages_that_are_cut_with_it_nothing():
    options, earlier = Options("best-char", limits=Limits(columns=3)), OSError("unreadable")
    good, wide = (stages.sift(document(ul(*x)), options) for x in (MILLS, ["a|b|c|d"] * 3))
    first, refused, passed_on, last = stages.cut_pages([good, wide, earlier, good], options)
    assert isinstance(refused, PageRefusedError) and passed_on is earlier
    assert len(first.tables) == 1 and first == last


def test_settings_are_read_as_people_type_them():
    settings = {
        "LISTCRAWL_METHOD": " Best-Char ", "LISTCRAWL_MIN_LINES": 2, "LISTCRAWL_HEADING": "",
        "LISTCRAWL_DROP_MENUS": "No", "LISTCRAWL_REQUIRE_SEPARATORS": False,
        "LISTCRAWL_MIN_CONFIDENCE": "0.5", "LISTCRAWL_MAX_LINE_LENGTH": "900",
    }  # fmt: skip
    options = Options.from_settings(settings, min_confidence=0.9, method=None)
    assert options == Options("best-char", 2, 900, False, False, None, 0.9)
    assert pickle.loads(pickle.dumps(options)) == options


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("METHOD", "magic", "no method 'magic'"),
        ("MIN_LINES", "three", "LISTCRAWL_MIN_LINES must be a whole number"),
        ("MIN_LINES", "0", "1 or more"),
        ("DROP_MENUS", "maybe", "must be true or false"),
        ("MIN_CONFIDENCE", "90", "0 to 1"),
        ("MIN_CONFIDENCE", "nan", "0 to 1"),
        ("HEADING", "(", "not a regular expression"),
    ],
)
def test_a_bad_setting_is_named(name, value, message):
    with pytest.raises(InputError, match=message):
        Options.from_settings({f"LISTCRAWL_{name}": value})
