"""Fragments of one list are put together again."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache

from listcrawl.extract.criteria import is_separable
from listcrawl.extract.fragments import Fragment
from listcrawl.extract.likeness import are_alike, overlap, profile_of, shape_of
from listcrawl.model import Line

_SHORT = 2
_MAX_KINDS = 8
_COLUMN_WORDS = frozenset({"col", "column", "columns", "multicol"})

IsJoinable = Callable[[Fragment], bool]


def join_fragments(fragments: list[Fragment], max_line_length: float) -> list[Fragment]:
    """The page's lists, each at the place of its first fragment.

    A fragment with an overlong line joins nothing, since it would take the others down with it.
    """

    @cache
    def is_joinable(fragment: Fragment) -> bool:
        return not fragment.place.furniture and all(
            len(line.text) <= max_line_length for line in fragment.lines
        )

    _drop_label_rows(fragments)
    _join_columns(fragments, is_joinable)
    for key in (_by_outer_list, _by_parent_heading):
        families: dict[Hashable, list[Fragment]] = defaultdict(list)
        for fragment in fragments:
            if fragment.lines and (family := key(fragment)) and is_joinable(fragment):
                families[family].append(fragment)
        for siblings in families.values():
            _join_siblings(siblings)
    return [fragment for fragment in fragments if fragment.lines or fragment.place.furniture]


def _drop_label_rows(fragments: list[Fragment]) -> None:
    """An item that only heads a sub-list is a column of that list, and no row of its own."""
    parents: dict[Fragment, set[int]] = defaultdict(set)
    for fragment in fragments:
        if fragment.outer and not fragment.outer.place.furniture:
            parents[fragment.outer].add(id(fragment.outer_line))
    for outer, heading_lines in parents.items():
        plain = [line for line in outer.lines if id(line) not in heading_lines]
        # Among bare names, a bare name with a remark under it is still one of the names.
        if 2 * sum(map(is_separable, plain)) >= len(plain):
            outer.lines = [
                line for line in outer.lines if id(line) not in heading_lines or not _is_label(line)
            ]


def _is_label(line: Line) -> bool:
    text = line.text.rstrip(" :：-–—")
    return not text or line.text[-1] in ":：" or not shape_of(line._replace(text=text)).separator


def _join_columns(fragments: list[Fragment], is_joinable: IsJoinable) -> None:
    first_of: dict[Fragment, Fragment] = {}
    for fragment in fragments:
        if not (before := fragment.follows) or not is_joinable(before) or not is_joinable(fragment):
            continue
        first = first_of.get(before, before)
        if first.lines and fragment.lines and _continues(first, fragment):
            first.lines += fragment.lines
            fragment.lines = []
            first_of[fragment] = first
    for fragment in fragments:
        if fragment.outer:
            fragment.outer = first_of.get(fragment.outer, fragment.outer)


def _continues(first: Fragment, second: Fragment) -> bool:
    if first.tag != second.tag or first.outer is not second.outer:
        return False
    last_number, next_number = first.lines[-1].number, second.lines[0].number
    if last_number is not None and next_number == last_number + 1:
        return True
    one, other = profile_of(first.lines), profile_of(second.lines)
    if _COLUMN_WORDS.isdisjoint(second.place.surroundings()[:8]):
        return are_alike(one, other)
    return overlap(one, other) >= 1 / 3


def _by_outer_list(fragment: Fragment) -> Hashable:
    return fragment.outer and (fragment.outer, fragment.tag, fragment.heading_path)


def _by_parent_heading(fragment: Fragment) -> Hashable:
    path = fragment.heading_path
    return path and (path[:-1], fragment.tag, fragment.outer is None, fragment.place.language)


def _join_siblings(siblings: list[Fragment]) -> None:
    if len(siblings) < 2 or not any(map(_is_short, siblings)):
        return
    for kind in _kinds(siblings):
        paths = {fragment.heading_path for fragment in kind}
        is_nested = len({fragment.outer for fragment in kind} - {None}) == 1 and len(paths) == 1
        if len(paths) > 1 and len(kind[0].heading_path) == 1:
            # A page's main sections have no common subject unless short lists are its habit.
            is_wanted = 2 * sum(map(_is_short, kind)) > len(kind)
        else:
            is_wanted = any(map(_is_short, kind)) and (is_nested or len(paths) > 1)
        if is_wanted and len(kind) > 1:
            _merge(kind, under_subheadings=len(paths) > 1)


def _is_short(fragment: Fragment) -> bool:
    return len(fragment.lines) <= _SHORT


def _kinds(siblings: list[Fragment]) -> list[list[Fragment]]:
    """The siblings in groups of alike lists. The longest lists set the patterns."""
    profiles = {fragment: profile_of(fragment.lines) for fragment in siblings}
    models: list[Fragment] = []
    model_of = {}
    for fragment in sorted(siblings, key=lambda fragment: -len(fragment.lines)):
        model = next((m for m in models if are_alike(profiles[m], profiles[fragment])), None)
        if model is None and len(models) < _MAX_KINDS:
            models.append(model := fragment)
        model_of[fragment] = model
    return [[fragment for fragment in siblings if model_of[fragment] is m] for m in models]


def _merge(fragments: list[Fragment], under_subheadings: bool) -> None:
    lines: list[Line] = []
    for fragment in fragments:
        if under_subheadings:
            subheading = fragment.heading_path[-1]
            lines += [line._replace(subheading=subheading) for line in fragment.lines]
        else:
            lines += fragment.lines
        fragment.lines = []
    first = fragments[0]
    first.lines = lines
    if under_subheadings:
        first.heading_path = first.heading_path[:-1]
