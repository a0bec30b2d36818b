"""The lists in pasted text or HTML. Nothing is stored."""

import re
from collections.abc import Sequence
from dataclasses import replace

from listcrawl.api import segment_lines
from listcrawl.errors import InputError
from listcrawl.extract import read_page
from listcrawl.extract.html.metadata import typed_language
from listcrawl.model import Document, HtmlList, Line, RecordKind, Table
from listcrawl.options import Options
from listcrawl.segment.given.marked import with_cells
from listcrawl.stages import process, tabulate_all

MAX_CHARACTERS = 20_000
MAX_LINES = 200
MAX_LINE_LENGTH = 1_000
MAX_BODY = 12 * MAX_CHARACTERS + 1_000
"""A character can take twelve bytes once a form has encoded it."""
LIMITS = (
    f"The box takes at most {MAX_CHARACTERS:,} characters:"
    f" lists of {MAX_LINES} lines of up to {MAX_LINE_LENGTH:,} each."
)

_CONTAINER = re.compile(r"<(?:ul|ol|dl|menu|dir|table)[\s>]", re.IGNORECASE)
_ITEM = re.compile(r"<(li|dt|dd|tr)[\s>]", re.IGNORECASE)
_CONTAINER_OF = {"li": "<ul>", "dt": "<dl>", "dd": "<dl>", "tr": "<table>"}
_LINE_BREAK = re.compile(r"</?(?:p|br|div)(?:\s[^<>]*|/)?>", re.IGNORECASE)
_INLINE_END = re.compile(r"</(?:a|b|i|u|s|em|strong|span|font|small|cite|code)>", re.IGNORECASE)
_BULLET = re.compile(r"\s*[-*•◦▪·–]\s+")
_KINDS = (RecordKind.LIST, RecordKind.TABLE)


class TooLargeError(InputError):
    pass


def lists_in(text: str, language: str | None) -> list[HtmlList]:
    if len(text.replace("\r\n", "\n")) > MAX_CHARACTERS:
        raise TooLargeError(LIMITS)
    markup = _as_list_markup(text)
    lists = _from_markup(markup) if markup else [_from_lines(text)]
    for each in lists:
        longest = max(len(line.text) for line in each.lines)
        if len(each.lines) > MAX_LINES or longest > MAX_LINE_LENGTH:
            raise TooLargeError(LIMITS)
    tag = typed_language(language)
    return [replace(each, language=tag or each.language) for each in lists]


def cut(html_list: HtmlList, method: str, guess: bool) -> Table:
    return tabulate_all([html_list], Options(method, guess=guess))[0]


def grouped(tables: Sequence[Table]) -> list[list[Table]]:
    """Methods that cut alike, together."""
    groups: dict[object, list[Table]] = {}
    for table in tables:
        cuts = tuple(tuple(cell and cell.cut for cell in row.cells) for row in table.rows)
        groups.setdefault(cuts, []).append(table)
    return list(groups.values())


def _as_list_markup(text: str) -> str | None:
    """None for plain text. Paragraphs and broken lines become the items of one list."""
    if _CONTAINER.search(text):
        return text
    if item := _ITEM.search(text):
        return _CONTAINER_OF[item[1].lower()] + text
    if _LINE_BREAK.search(text):
        return "<ul><li>" + _LINE_BREAK.sub("<li>", text) + "</ul>"
    if _INLINE_END.search(text):
        return "<ul><li>" + "<li>".join(text.splitlines()) + "</ul>"
    return None


def _from_markup(markup: str) -> list[HtmlList]:
    """What `extract` keeps. If that is nothing, the user still wants to see their list cut."""
    page = Document("", markup.encode(errors="replace"), "text/html; charset=utf-8")
    if tables := process(page, Options(kinds=_KINDS)).tables:
        return [table.source for table in tables]
    found = read_page(page, Options(drop_menus=False, kinds=_KINDS)).lists
    lists = [each for each in found if each.lines]
    if not lists:
        raise InputError("there is no list with any text in that HTML")
    return [each for each in lists if not each.is_boilerplate] or lists


def _from_lines(text: str) -> HtmlList:
    lines = [line for line in text.splitlines() if line.strip()]
    if all(map(_BULLET.match, lines)):
        lines = [_BULLET.sub("", line, count=1) for line in lines]
    if 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        return _cut_at_tabs(lines)
    return segment_lines(lines, method="best-char").source


def _cut_at_tabs(lines: Sequence[str]) -> HtmlList:
    rows = [[" ".join(cell.split()) for cell in line.split("\t")] for line in lines]
    filled = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    marked = (_marked([row[at] if at < len(row) else "" for at in filled]) for row in rows)
    return HtmlList(tuple(marked), headers=(None,) * len(filled))


def _marked(cells: Sequence[str]) -> Line:
    text, cuts = "", []
    for cell in cells:
        if text and cell:
            text += " | "
        cuts.append((len(text), len(text) + len(cell)) if cell else None)
        text += cell
    return with_cells(text, (), [(cut, "") for cut in cuts])
