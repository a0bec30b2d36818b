"""The manual names all that a user can type, and its links lead somewhere."""

import re

import pytest

from listcrawl import ColumnType
from listcrawl.segment import METHODS
from tests.support import surface
from tests.support.needs import ROOT

DOCS = sorted((ROOT / "docs").glob("*.md"))
TEXTS = [page.read_text("utf-8") for page in DOCS]


def mentions(text, word):
    return re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text)


def test_each_flag_is_on_a_page_that_shows_its_command():
    missing = []
    for fact in surface.command_line():
        words = [word for word in fact.split()[1:] if not word.isupper()]
        flags = [word for word in words if word.startswith("-")]
        command = " ".join(word for word in words if word not in flags)
        if not any(all(mentions(text, each) for each in (command, *flags)) for text in TEXTS):
            missing.append(" ".join(words))
    assert missing == []


def test_each_spider_s_arguments_are_on_a_page_with_it():
    # `refresh` is documented as a command, with flags.
    pairs = [fact.split()[1:] for fact in surface.spiders() if " refresh " not in fact]
    assert [
        (spider, argument)
        for spider, argument in pairs
        if not any(spider in text and re.search(rf"[` ]{argument}[`=]", text) for text in TEXTS)
    ] == []


def test_each_setting_is_on_the_settings_page():
    page = (ROOT / "docs" / "settings.md").read_text("utf-8")
    assert [fact for fact in surface.settings() if not mentions(page, fact.split()[1])] == []


def test_each_method_and_type_is_named():
    manual = "\n".join(TEXTS)
    assert [name for name in (*METHODS, *ColumnType) if f"`{name}`" not in manual] == []


def prose(page):
    return re.sub(r"(?ms)^```.*?^```|^ {4}.*?$", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS], ids=lambda page: page.name)
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub("`[^`\n]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []
