import pytest

from listcrawl.errors import InputError
from listcrawl.segment import LISTEXTRACT_VARIANTS, METHODS, get_method
from listcrawl.segment.statistical import SIX
from tests.support.cutting import cut

ONE, TWO, THREE, FOUR, FIVE, SIXTH = SIX
SONGS = [
    ["1973", "Metamorfose Ambulante", "3min50s"],
    ["1974", "Medo da Chuva", "3min"],
    ["1976", "Eu Nasci Há 10 Mil Anos Atrás", "4min52s"],
    ["1987", "Maluco Beleza", "3min25s"],
]
LIST_A = [" - ".join(song) for song in SONGS]
LIST_B = [f"{year} - {title} ({duration})" for year, title, duration in SONGS]
LIST_C = [*LIST_B[:3], "1987 - Maluco Beleza"]


@pytest.mark.parametrize("method", SIX)
def test_figure_1_a_every_method_finds_three_columns(method):
    assert cut(method, LIST_A) == SONGS


@pytest.mark.parametrize("method", [ONE, TWO, THREE, FOUR])
def test_figure_1_b_one_character_leaves_the_duration_in_the_title(method):
    assert cut(method, LIST_B) == [line.split(" - ") for line in LIST_B]


def test_figure_1_c_the_best_set_leaves_the_last_cell_empty():
    assert cut(FIVE, LIST_C) == [*SONGS[:3], ["1987", "Maluco Beleza", None]]


@pytest.mark.parametrize("method", [ONE, TWO, THREE, FOUR, SIXTH])
def test_figure_1_d_the_others_find_two_columns(method):
    assert cut(method, LIST_C) == [line.split(" - ") for line in LIST_C]


@pytest.mark.parametrize(
    ("method", "lines", "rows"),
    [
        (ONE, ["a: b, c, d, e", "f: g"], [["a", "b, c, d, e"], ["f", "g"]]),
        (ONE, ["a: b", "c - d"], [["a: b"], ["c - d"]]),
        (TWO, ["a: b, c, d, e", "f: g"], [["a: b", "c", "d", "e"], ["f: g", None, None, None]]),
        (THREE, ["a: b, c, d, e", "f: g, h"], [["a", "b, c, d, e"], ["f", "g, h"]]),
        (THREE, ["a: b, c, d", "e: f, g, h"], [["a: b", "c", "d"], ["e: f", "g", "h"]]),
        (FOUR, ["a: b", "c - d"], [["a", "b"], ["c", "d"]]),
        # Two candidates a line, with no deviation: a count of two does not exceed that.
        (FIVE, ["a: b; c", "d: e; f", "g: h/i"], [["a", "b; c"], ["d", "e; f"], ["g", "h/i"]]),
        (SIXTH, ["a: b (c), d", "e: f (g)"], [["a", "b", "c", ", d"], ["e", "f", "g", None]]),
        (SIXTH, ["a -- b -", "- c-d"], [["a", "b"], ["c", "d"]]),
        (SIXTH, ["a]b^c\\d_e"], [["a", "b", "c", "d", "e"]]),
    ],
)
def test_each_method_follows_its_definition(method, lines, rows):
    assert cut(method, lines) == rows


@pytest.mark.parametrize("method", [ONE, TWO, THREE, FOUR])
def test_a_tie_goes_to_the_character_that_appears_first(method):
    assert cut(method, ["a; b, c", "d; e, f"]) == [["a", "b, c"], ["d", "e, f"]]


@pytest.mark.parametrize("method", [*SIX, "best-of-six", "listextract"])
@pytest.mark.parametrize("word", ["हिन्दी", "น้ำตก", "می\u200cخانه", "cafe\u0301"])
def test_combining_marks_and_joiners_belong_to_their_word(method, word):
    assert cut(method, [f"{word} - {word}"] * 3) == [[word, word]] * 3


@pytest.mark.parametrize("name", [*METHODS, *LISTEXTRACT_VARIANTS])
def test_every_name_gives_its_method(name):
    method = get_method(name)
    assert (method.name, bool(method.version), method.segment([])) == (name, True, [])


@pytest.mark.parametrize("name", ["best", "listextract:auto", ""])
def test_an_unknown_name_is_answered_with_the_known_ones(name):
    with pytest.raises(InputError, match="always-present-set"):
        get_method(name)
