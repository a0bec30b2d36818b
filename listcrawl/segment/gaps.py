"""How likely a field is to end between two words, from the marks and markup between them."""

import re
from functools import lru_cache

from listcrawl.model import Cut, Line

_WORD = re.compile(r"[^\W_]+")
_MARKUP = frozenset(("b", "strong", "i", "em", "dt", "dd", "br", "p", "div", "code", "small", "time"))
W = dict(strong=.95, opener=.8, closer=.6, colon=.75, comma=.45, stop=.5, quote=.7, other=.3, markup=.3, link=.1, semi=.5, glued=0.0)


def words_of(text: str) -> list[Cut]:
    return [word.span() for word in _WORD.finditer(text)]


def separations(line: Line, words: list[Cut]) -> list[float]:
    """From 0 to 1, for the gap after each word but the last."""
    text = line.text
    markup = {edge for span in line.spans if span.tag in _MARKUP for edge in span[:2]}
    links = {edge for span in line.spans if span.href for edge in span[:2]}
    found = []
    for (start, end), (following, _) in zip(words, words[1:], strict=False):
        gap = text[end:following]
        strength = _by_marks(gap[:8], end - start < 4 and not text[start].isdigit())
        if not markup.isdisjoint((end, following)):
            strength += (1 - strength) * W["markup"]
        elif not links.isdisjoint((end, following)):
            strength += (1 - strength) * W["link"]
        found.append(strength)
    return found


def _by_marks(gap: str, after_abbreviation: bool) -> float:
    marks = gap.strip()
    if not marks:
        return 0.0
    spaced = marks != gap or gap > "\u2fff"
    if re.search(r"[|•·→=]|\s[-–—]|[-–—]\s|—|--|\.\.\.\.", gap):
        return W["strong"]
    if re.search(r"[(\[（]", gap):
        return W["opener"]
    if not spaced:
        return W["glued"]
    if re.search(r"[:：]", gap):
        return W["colon"]
    if re.search(r"[\"“”„«»「」『』《》]", gap):
        return W["quote"]
    if re.search(r"[)\]）]", gap):
        return W["closer"]
    if re.search(r"[;；]", gap):
        return W["semi"]
    if re.search(r"[,，、]", gap):
        return W["comma"]
    if marks[0] in ".。":
        return 0.05 if after_abbreviation else W["stop"]
    return W["other"] if marks == "/" else 0.05
