"""Sites as people name them."""

import sqlalchemy as sa

from listcrawl.errors import InputError
from listcrawl.store.locking import site_of
from listcrawl.store.schema import pages


def site_name(text: str) -> str:
    """The host of `example.org`, `Example.org:8080/` or `https://example.org/page`."""
    text = text.strip()
    host = site_of(text if "://" in text else f"//{text}").strip(".")
    if not host:
        raise InputError("a site is named by its host, such as en.wikipedia.org")
    try:
        return host.encode("idna").decode()
    except UnicodeError:
        return host


def on_site(text: str) -> sa.ColumnElement[bool]:
    """The pages of a site and of its subdomains."""
    host = site_name(text)
    return (pages.c.site == host) | pages.c.site.endswith(f".{host}", autoescape=True)
