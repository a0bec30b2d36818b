"""A loopback web server whose answers a test sets, and which records what it was asked."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

HTML = "text/html; charset=utf-8"


class Hit(NamedTuple):
    path: str
    headers: object
    time: float


def page(name="Page", *links, items=None, head=""):
    """A page with one list of three rows, which depend on its name."""
    items = items or [f"{1990 + n} – {name} part {n}" for n in range(3)]
    rows = "".join(f"<li>{item}</li>" for item in items)
    anchors = " ".join(link if "<" in link else f'<a href="{link}">more</a>' for link in links)
    return (
        f'<!DOCTYPE html><html lang="en"><head><title>{name}</title>{head}</head>'
        f"<body><h2>Releases</h2><ul>{rows}</ul><p>{anchors}</p></body></html>"
    )


def reply(body="", status=200, **headers):
    """An answer. Header names are written like `retry_after`; None leaves one out."""

    def send(handler):
        data = body.encode() if isinstance(body, str) else body
        handler.send_response(status)
        for name, value in {"content_type": HTML, "content_length": len(data), **headers}.items():
            if value is not None:
                handler.send_header(name.replace("_", "-").title(), str(value))
        handler.end_headers()
        handler.wfile.write(data)
        handler.close_connection = "content_length" in headers

    return send


def redirect(location):
    return reply(status=302, location=location)


def in_turn(*answers):
    """Each answer once, and then the last for ever."""
    left = list(answers)
    return lambda handler: left.pop(0) if len(left) > 1 else left[0]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        site = self.server
        site.hits.append(Hit(self.path, self.headers, time.monotonic()))
        answer = site.routes.get(self.path.partition("?")[0], site.fallback)
        while answer is not None:
            answer = (reply(answer) if isinstance(answer, str | bytes) else answer)(self)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """A route is HTML, or a function of the handler that answers or returns another route."""

    request_queue_size = 128

    def __init__(self, routes=(), tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.address}"
        self.routes = dict(routes)
        self.fallback = reply("Not here", 404)
        self.hits = []
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def held(self, answer):
        """An answer that stalls until `released` is set."""
        return lambda handler: answer if self.released.wait(300) else None

    @property
    def paths(self):
        """What was asked for, apart from robots.txt."""
        return [hit.path for hit in self.hits if hit.path != "/robots.txt"]

    def times(self, path):
        return [hit.time for hit in self.hits if hit.path.startswith(path)]

    def close(self):
        self.released.set()
        self.shutdown()
        self.server_close()
