"""Column names, from the network's guesses and the words of the heading and the cells."""

import re
from collections import Counter
from collections.abc import Sequence

from listcrawl.model import Cut, HtmlList
from listcrawl.segment.auto.arrays import Floats
from listcrawl.segment.auto.lexicon import NOT_PLURALS, NUMBERED, WORKS

Rows = Sequence[Sequence[Cut | None]]

_SAMPLE = 6
# A plain name by the rules of `describe` is better than a wrong one.
_UNSURE = 0.25
_PLURAL = re.compile(r"\b[A-Za-z][a-z]{1,23}(?:[^\Wisu]|[^\Wu]i(?=e))e?s\b(?!['’])")
# What follows says something about the subject: `Tools for teams`, `Why teams choose us`.
_END_OF_SUBJECT = re.compile(
    r"\b(?:for|in|to|with|at|on|from|by|about|that|why|how|when|if|you)\b", re.IGNORECASE
)
_NUMBERED = re.compile(r"([A-Za-z]+?)s? ?#? ?\d|[\d.,]+ ([a-z]+?)s?$")
# How much likelier a name is if the heading has it, and a rare name if the heading has a plural.
_IN_HEADING, _RARE_NAME = 300, 8
# These name what is said about a line's subject, so they do not name its first column too.
_COMMENTS = ("description", "note", "value")
_LEADS = ("year", "date", "number", "position")
_PARTS_OF_A_COURSE = ("week", "lecture", "lesson", "session", "unit", "module")
_AMOUNT = re.compile(r"\d[\d/.,]* ?[a-z]")


def name_columns(
    html_list: HtmlList, rows: Rows, roles: Floats, names: list[str]
) -> tuple[str | None, ...]:
    """`roles` has each column's chance of each name, and last of a name too rare to be known."""
    best = roles[:, :-1].argmax(1).tolist()
    chosen = [names[role] if roles[at, role] > _UNSURE else None for at, role in enumerate(best)]
    if chosen[0] in _COMMENTS and chosen[0] in chosen[1:]:
        chosen[0] = None
    if not (html_list.language or "en").startswith("en"):
        return tuple(chosen)
    sample = list(zip(html_list.lines[:_SAMPLE], rows, strict=False))
    columns = [
        [line.text[cut[0] : cut[1]] for line, row in sample if (cut := row[at])]
        for at in range(len(chosen))
    ]
    # After a year, a rank or an amount, the line's subject comes second.
    at = int(len(chosen) > 1 and (chosen[0] in _LEADS or all(map(_AMOUNT.match, columns[0]))))
    chosen[at] = _by_heading(html_list.heading[:200], roles[at], names) or chosen[at]
    chosen = [_by_label(cells) or name for cells, name in zip(columns, chosen, strict=True)]
    if chosen[0] in _PARTS_OF_A_COURSE and chosen[1:2] in (["name"], [None]):
        chosen[1] = "topic"
    return tuple(chosen)


def _by_heading(heading: str, chances: Floats, names: list[str]) -> str | None:
    """Under `Common errors`, the subject is an `error`, unless the network knows better."""
    heading = heading.lower() if heading.isupper() else heading
    options = [(chances[names.index(s)] * _IN_HEADING, s) for s in _subjects(heading) if s in names]
    rare = _subjects(_END_OF_SUBJECT.split(heading)[0])[:1]
    options += [(chances[-1] * _RARE_NAME, subject) for subject in rare]
    chance, name = max(options, default=(0, None))
    return name if chance > chances[:-1].max() else None


def _by_label(cells: list[str]) -> str | None:
    """`Chapter 3` is a `chapter`."""
    matches = filter(None, map(_NUMBERED.match, cells))
    labels = Counter((match[1] or match[2]).lower() for match in matches)
    return next((w for w, n in labels.items() if w in NUMBERED and 2 * n > len(cells)), None)


def _subjects(text: str) -> list[str]:
    words = map(str.lower, _PLURAL.findall(text))
    return ["title" if w in WORKS else _singular(w) for w in words if w not in NOT_PLURALS]


def _singular(plural: str) -> str:
    if plural.endswith("ies") and not plural.endswith(("ovies", "ookies")):
        return plural[:-3] + "y"
    if plural.endswith("zzes"):
        return plural[:-3]
    return plural[:-2] if plural.endswith(("sses", "ches", "shes", "xes")) else plural[:-1]
