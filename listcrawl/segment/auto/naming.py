"""Column names, from the network's guesses and the heading."""

import re

from listcrawl.model import HtmlList
from listcrawl.segment.auto.arrays import Floats
from listcrawl.segment.auto.lexicon import NOT_PLURALS

_PLURAL = re.compile(r"\b[a-z]{2,24}(?:[^\Wisu]|[^\Wu]i(?=e))e?s\b")
# How much likelier a name is if the heading has it, and a rare name if the heading has a plural.
_IN_HEADING, _RARE_NAME = 100, 8


def name_columns(html_list: HtmlList, roles: Floats, names: list[str]) -> tuple[str, ...]:
    """`roles` has each column's chance of each name, and last of a name too rare to be known."""
    chosen = [names[role] for role in roles[:, :-1].argmax(1).tolist()]
    if not (html_list.language or "en").startswith("en"):
        return tuple(chosen)
    # Under `Common errors`, the first column holds an `error`.
    plurals = _PLURAL.findall(html_list.heading[:200].lower())
    subjects = [_singular(word) for word in plurals if word not in NOT_PLURALS]
    chances = roles[0]
    options = [(chances[:-1].max(), chosen[0])]
    options += [(chances[names.index(s)] * _IN_HEADING, s) for s in subjects if s in names]
    options += [(chances[-1] * _RARE_NAME, subject) for subject in subjects[:1]]
    return (max(options)[1], *chosen[1:])


def _singular(plural: str) -> str:
    if plural.endswith("ies") and not plural.endswith("ovies"):
        return plural[:-3] + "y"
    return plural[:-2] if plural.endswith(("sses", "ches", "shes", "xes")) else plural[:-1]
