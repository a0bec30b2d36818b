"""How likely a field is to end between two words, from the marks and markup between them."""

import re
from functools import lru_cache
from itertools import pairwise

from listcrawl.model import Cut, Line
from listcrawl.segment.statistical import is_candidate

_WORD = re.compile(r"[^\W_]+")
_MARKUP = frozenset(("b", "strong", "i", "em", "dt", "dd", "br", "p", "div", "code", "small"))
_BY_MARKUP, _BY_LINK = 0.3, 0.1
# The first that matches counts. The figures were chosen on the training lists.
_BY_MARKS = tuple(
    (re.compile(pattern), strength)
    for pattern, strength in (
        (r"[|•·→=—]|\s[-–]|[-–]\s|--|\.{4}", 0.95),
        (r"[(\[（]", 0.8),
        (r"^[^\s\u3000-\uffff]*$", 0.0),  # Jean-Luc, 3:45, 1,200
        (r"[:：]", 0.75),
        (r"[\"“”„«»「」『』《》]", 0.7),
        (r"[)\]）]", 0.6),
        (r"[;；]", 0.5),
        (r"[,，、]", 0.45),
        (r"^[.。]", 0.5),
        (r"/", 0.3),
    )
)


def words_of(text: str) -> list[Cut]:
    """Runs of letters and digits, with their combining marks and joiners."""
    words: list[Cut] = []
    for word in _WORD.finditer(text):
        start, end = word.span()
        while end < len(text) and _belongs_to_word(text[end]):
            end += 1
        words.append((words.pop()[0] if words and words[-1][1] == start else start, end))
    return words


def separations(line: Line, words: list[Cut]) -> list[float]:
    """From 0 to 1, for the gap after each word but the last."""
    text = line.text
    markup = {edge for span in line.spans if span.tag in _MARKUP for edge in span[:2]}
    links = {edge for span in line.spans if span.href for edge in span[:2]}
    found = []
    for (start, end), (following, _) in pairwise(words):
        abbreviated = end - start < 4 and not text[start].isdigit()
        strength = _by_marks(text[end:following][:8], abbreviated)
        if not markup.isdisjoint((end, following)):
            strength += (1 - strength) * _BY_MARKUP
        elif not links.isdisjoint((end, following)):
            strength += (1 - strength) * _BY_LINK
        found.append(strength)
    return found


def _belongs_to_word(character: str) -> bool:
    return not (character.isalnum() or character.isspace() or is_candidate(character))


@lru_cache(maxsize=4096)
def _by_marks(gap: str, abbreviated: bool) -> float:
    if abbreviated and gap == ". ":
        return 0.0
    return next((strength for pattern, strength in _BY_MARKS if pattern.search(gap)), 0.0)
