"""The six methods of Marx and Mergen. Each picks characters and cuts at every occurrence.

Counters keep the order of first appearance, and `max` and `min` return the first of equals, so
ties go to the character that appears first.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import lru_cache

from listcrawl.model import Cut, HtmlList
from listcrawl.segment.cuts import cut_at

VERSION = "1"

Counts = Sequence[Counter[str]]
"""For each line, how often each candidate occurs in it."""
Separators = Sequence[Collection[str]]
"""For each line, the characters to cut it at."""

_NOT_ALPHANUMERIC = re.compile(r"[^\w\s]|_")


@lru_cache(maxsize=4096)
def is_candidate(character: str) -> bool:
    """Neither alphanumeric nor white space. Combining marks and joiners belong to their word."""
    return not (
        character.isalnum()
        or character.isspace()
        or character in "\u200c\u200d"
        or unicodedata.category(character).startswith("M")
    )


def count_candidates(lines: Sequence[str]) -> Counts:
    return [Counter(filter(is_candidate, _NOT_ALPHANUMERIC.findall(line))) for line in lines]


def always_present_char(lines: Counts) -> Separators:
    """The most frequent candidate among those that every line has."""
    totals = _totals(lines)
    return [_most_frequent({c: totals[c] for c in _in_every_line(lines)})] * len(lines)


def best_char(lines: Counts) -> Separators:
    """The most frequent candidate, whether or not every line has it."""
    return [_most_frequent(_totals(lines))] * len(lines)


def least_variation_char(lines: Counts) -> Separators:
    """The candidate whose count per line has the lowest standard deviation ÷ mean.

    On a tie, the more frequent.
    """
    totals = _totals(lines)
    squares: Counter[str] = Counter()
    for line in lines:
        for character, count in line.items():
            squares[character] += count * count

    def variation(character: str) -> tuple[Fraction, int]:
        # (deviation ÷ mean)² is lines × this − 1. As a fraction, ties are exact.
        return Fraction(squares[character], totals[character] ** 2), -totals[character]

    return [min(totals, key=variation, default="")] * len(lines)


def one_char(lines: Counts) -> Separators:
    """For each line, that line's most frequent candidate."""
    return [_most_frequent(line) for line in lines]


def best_char_set(lines: Counts) -> Separators:
    """Each candidate whose count exceeds mean − standard deviation of the candidates per line."""
    per_line = [line.total() for line in lines]
    size, total = len(per_line), sum(per_line)
    # Everything is multiplied by the number of lines, to compare in exact integers.
    variance = size * sum(count * count for count in per_line) - total * total

    def exceeds(count: int) -> bool:
        below_mean = total - size * count
        return below_mean < 0 or below_mean * below_mean < variance

    return [[c for c, count in _totals(lines).items() if exceeds(count)]] * size


def always_present_set(lines: Counts) -> Separators:
    """Every candidate that occurs in every line."""
    return [_in_every_line(lines)] * len(lines)


SIX: dict[str, Callable[[Counts], Separators]] = {
    "always-present-char": always_present_char,
    "best-char": best_char,
    "least-variation-char": least_variation_char,
    "one-char": one_char,
    "best-char-set": best_char_set,
    "always-present-set": always_present_set,
}


def split(name: str, lines: Sequence[str], counts: Counts | None = None) -> list[list[Cut]]:
    """Each line's pieces by the named method. `counts` saves counting again for each method."""
    separators = SIX[name](counts or count_candidates(lines))
    return list(map(cut_at, lines, separators))


def split_list(name: str, html_list: HtmlList) -> list[list[Cut]]:
    return split(name, [line.text for line in html_list.lines])


def _totals(lines: Counts) -> dict[str, int]:
    totals: dict[str, int] = {}
    for line in lines:
        for character, count in line.items():
            totals[character] = totals.get(character, 0) + count
    return totals


def _in_every_line(lines: Counts) -> list[str]:
    return [c for c in lines[0] if all(c in line for line in lines)] if lines else []


def _most_frequent(counts: dict[str, int]) -> str:
    return max(counts, key=counts.__getitem__, default="")
