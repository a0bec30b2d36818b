"""Reading small pages that tests write."""

from listcrawl.extract import read_page
from listcrawl.model import Document

MILLS = ["Barley Mill – 1804", "Chalk Mill – 1822", "Fen Mill – 1839"]


def ul(*items, tag="ul"):
    return f"<{tag}>{''.join(f'<li>{item}</li>' for item in items)}</{tag}>"


def document(html, url="https://example.org/wiki/Page", **fields):
    return Document(url, html.encode() if isinstance(html, str) else html, **fields)


def lists(html, options=None, join=True):
    return read_page(document(html), options, join=join).lists


def texts(html, **options):
    return [[line.text for line in each.lines] for each in lists(html, **options)]


def line(item):
    return lists(ul(item))[0].lines[0]
