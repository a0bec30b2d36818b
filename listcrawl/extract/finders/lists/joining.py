"""Fragments of one list are put together again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from functools import cache

from listcrawl.extract.days import without_month
from listcrawl.extract.filter import is_separable
from listcrawl.extract.finders.lists.fragments import Fragment
from listcrawl.extract.finders.lists.similarity import (
    BRIEF,
    are_alike,
    are_brief_with_numbers,
    overlap,
    profile_of,
    shape_of,
)
from listcrawl.model import Line

_SHORT = 2
_MAX_GROUPS = 8
_COLUMN_WORDS = frozenset({"col", "column", "columns", "multicol"})

IsJoinable = Callable[[Fragment], bool]


def join_fragments(fragments: list[Fragment], max_line_length: float) -> list[Fragment]:
    """The page's lists, each at the place of its first fragment.

    A fragment with an overlong line joins nothing, since the filter might then drop them all.
    """

    @cache
    def is_joinable(fragment: Fragment) -> bool:
        return not fragment.is_boilerplate and all(
            len(line.text) <= max_line_length for line in fragment.lines
        )

    _drop_label_rows(fragments)
    _join_columns(fragments, is_joinable)
    by_day = _join_days(
        [each for each in fragments if each.day and each.lines and is_joinable(each)]
    )
    for key in (_by_outer_list, _by_parent_heading):
        families: dict[Hashable, list[Fragment]] = defaultdict(list)
        for fragment in fragments:
            if fragment in by_day:
                continue
            if fragment.lines and (family := key(fragment)) and is_joinable(fragment):
                families[family].append(fragment)
        for siblings in families.values():
            _join_siblings(siblings)
    return [fragment for fragment in fragments if fragment.lines or fragment.is_boilerplate]


def _drop_label_rows(fragments: list[Fragment]) -> None:
    """An item that only heads a sub-list is a column of that list, and no row of its own."""
    parents: dict[Fragment, set[int]] = defaultdict(set)
    for fragment in fragments:
        if fragment.outer and not fragment.outer.is_boilerplate:
            parents[fragment.outer].add(id(fragment.outer_line))
    for outer, heading_lines in parents.items():
        plain = [line for line in outer.lines if id(line) not in heading_lines]
        # If the other items are bare names too, this one is a name with remarks, and stays.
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


def _join_days(fragments: list[Fragment]) -> set[Fragment]:
    """A section's events under day labels are one list, however unlike their sentences are."""
    sections: dict[tuple[tuple[str, ...], str], list[Fragment]] = defaultdict(list)
    for fragment in fragments:
        section = without_month(_path_over_day(fragment), fragment.place.language)
        sections[section, fragment.tag].append(fragment)
    joined = set()
    for (section, tag), days in sections.items():
        # Long numbered lists under days are daily rankings, and each stays a list of its own.
        if len(days) < 2 or (tag == "ol" and not any(map(_is_short, days))):
            continue
        lines = []
        for each in days:
            month = next(iter(_path_over_day(each)[len(section) :]), None)
            lines += [line._replace(parent=each.day, subheading=month) for line in each.lines]
            each.lines = []
        days[0].lines, days[0].heading_path = lines, section
        joined.add(days[0])
    return joined


def _path_over_day(fragment: Fragment) -> tuple[str, ...]:
    """The item that the day is nested under counts as a heading: it may be the year."""
    path = fragment.heading_path
    if fragment.outer_line and fragment.outer_line.parent:
        return (*path, fragment.outer_line.parent)
    return path[:-1] if path[-1:] == (fragment.day,) else path


def _by_outer_list(fragment: Fragment) -> Hashable:
    return fragment.outer and (fragment.outer, fragment.tag, fragment.heading_path)


def _by_parent_heading(fragment: Fragment) -> Hashable:
    path = fragment.heading_path
    return path and (path[:-1], fragment.tag, fragment.outer is None, fragment.place.language)


def _join_siblings(siblings: list[Fragment]) -> None:
    siblings = [fragment for fragment in siblings if fragment.lines]
    if len(siblings) < 2 or not any(map(_is_short, siblings)):
        return
    for group in _alike_groups(siblings):
        # Joining an earlier group may have turned one of these lists into its labels.
        if len(group := [fragment for fragment in group if fragment.lines]) < 2:
            continue
        is_dated = profile_of(_all_lines(group)).is_dated
        if not is_dated:
            group = _with_own_labels(group)
        under_subheadings = len({fragment.heading_path for fragment in group}) > 1
        if len(group) > 1 and _belong_together(group, is_dated, under_subheadings):
            _merge(group, under_subheadings)
            if not under_subheadings:
                _drop_list_of_labels(group)


def _drop_list_of_labels(merged: list[Fragment]) -> None:
    """The outer list goes if all its items now label the records that were nested in them."""
    first = merged[0]
    labels = {id(fragment.outer_line) for fragment in merged}
    if first.outer and all(id(line) in labels for line in first.outer.lines):
        are_records = profile_of(first.lines).usual.separator in ("-", ":", "(")
        first.outer.lines = [] if are_records else first.outer.lines


def _with_own_labels(group: list[Fragment]) -> list[Fragment]:
    """Lists that share a label stay apart: only the text between them says how they differ."""
    labels = [(fragment.heading_path, fragment.lines[0].parent) for fragment in group]
    counts = Counter(labels)
    return [fragment for fragment, label in zip(group, labels, strict=True) if counts[label] == 1]


def _belong_together(group: list[Fragment], is_dated: bool, under_subheadings: bool) -> bool:
    short = sum(map(_is_short, group))
    if not under_subheadings:
        return short > 0 and all(fragment.outer for fragment in group)
    lines = _all_lines(group)
    if len(group[0].heading_path) == 1:
        # A page's main sections seldom share a subject, so most of them must be short records.
        are_records = is_dated or (len(group) > 2 and all(map(_is_brief_record, lines)))
        return are_records and 2 * short > len(group)
    # One short list is weak reason to merge long ones, unless all are plainly of one pattern.
    return short > 1 or (short == 1 and (is_dated or are_brief_with_numbers(lines)))


def _is_brief_record(line: Line) -> bool:
    if len(line.text) > BRIEF:
        return False
    return bool(shape_of(line).separator) or any(span.tag == "dd" for span in line.spans)


def _all_lines(fragments: list[Fragment]) -> list[Line]:
    return [line for fragment in fragments for line in fragment.lines]


def _is_short(fragment: Fragment) -> bool:
    return len(fragment.lines) <= _SHORT


def _alike_groups(siblings: list[Fragment]) -> list[list[Fragment]]:
    """The siblings in groups of alike lists. The longest lists set the patterns."""
    profiles = {fragment: profile_of(fragment.lines) for fragment in siblings}
    models: list[Fragment] = []
    model_of = {}
    for fragment in sorted(siblings, key=lambda fragment: -len(fragment.lines)):
        model = next((m for m in models if are_alike(profiles[m], profiles[fragment])), None)
        if model is None and len(models) < _MAX_GROUPS:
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
