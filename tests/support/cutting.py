"""Lists and tables from plain strings, for tests of the methods and of describe."""

import re

from listcrawl.describe import describe
from listcrawl.model import HtmlList, Line, Segmentation
from listcrawl.segment import get_method


def cut(method, lines, corpus=None, **context):
    """Each line's cells as text."""
    lines = tuple(line if isinstance(line, Line) else Line(line) for line in lines)
    (answer,) = get_method(method, corpus).segment([HtmlList(lines, **context)])
    return [
        [each and line.text[each[0] : each[1]] for each in row]
        for line, row in zip(lines, answer.rows, strict=True)
    ]


def described(marked, names=(), **context):
    """The table of lines whose cells are marked `{so}`; `{}` is an empty cell."""
    lines, rows = [], []
    for each in marked:
        line = each if isinstance(each, Line) else Line(each)
        cells = enumerate(re.finditer(r"\{(.*?)\}", line.text))
        rows.append(
            tuple((m.start() - 2 * n, m.end() - 2 * n - 2) if m[1] else None for n, m in cells)
        )
        lines.append(line._replace(text=re.sub("[{}]", "", line.text)))
    answer = Segmentation(tuple(rows), names=tuple(names))
    return describe(HtmlList(tuple(lines), **context), answer, "test", "1")
