"""A user and password typed into a URL. They go to that site alone, and into no log or table."""

from urllib.parse import unquote, urlsplit

from w3lib.http import basic_auth_header

from listcrawl.crawling.urls import without_login


class Logins:
    def __init__(self) -> None:
        self._headers: dict[tuple[str, str], dict[str, bytes]] = {}

    def remember(self, url: str) -> str:
        """The URL without its login."""
        parts, plain = urlsplit(url), without_login(url)
        if parts.username:
            login = basic_auth_header(
                unquote(parts.username), unquote(parts.password or ""), "utf-8"
            )
            self._headers[urlsplit(plain)[:2]] = {"Authorization": login}
        return plain

    def headers(self, url: str) -> dict[str, bytes]:
        return self._headers.get(urlsplit(url)[:2], {})
