"""A public site must not lead the crawler into the network that it runs in."""

import ipaddress
import socket
from typing import Any

from scrapy import Request
from scrapy.exceptions import CannotResolveHostError
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.defer import Deferred

from listcrawl.crawling.problems import Unusable

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not address.is_multicast


class _Receiver:
    """Twisted's IResolutionReceiver."""

    def __init__(self) -> None:
        self.done: Deferred[list[str]] = Deferred()
        self._addresses: list[str] = []

    def resolutionBegan(self, resolution: object) -> None:
        pass

    def addressResolved(self, address: Any) -> None:
        self._addresses.append(address.host)

    def resolutionComplete(self) -> None:
        self.done.callback(self._addresses)


async def resolve(host: str) -> list[str]:
    """Asks the resolver whose cached answer the connection will then use."""
    from twisted.internet import reactor

    receiver = _Receiver()
    reactor.nameResolver.resolveHostName(receiver, host)
    return await maybe_deferred_to_future(receiver.done)


def _literal(host: str) -> list[str] | None:
    try:
        return [str(ipaddress.ip_address(host))]
    except ValueError:
        pass
    try:
        return [socket.inet_ntoa(socket.inet_aton(host))]  # 0x7f.1 and 2130706433 are addresses
    except OSError:
        return None


class PrivateAddressMiddleware:
    """A request may go to a private address only if its `origin`, a seed's host, is private."""

    def __init__(self) -> None:
        # The first answer stands, so that a public seed cannot turn private later.
        self._private_origins: dict[str, bool] = {"": False}

    async def process_request(self, request: Request) -> None:
        origin = request.meta.get("origin")
        if origin is None:
            return
        if await self._is_private_origin(origin):
            request.meta["private"] = True
            return
        host = urlparse_cached(request).hostname or ""
        addresses = _literal(host) or await resolve(host)
        if not addresses and not request.meta.get("proxy"):
            raise CannotResolveHostError(host)
        if not all(map(is_public, addresses)):
            raise Unusable("private address", f"it leads to a private address, {host}")

    async def _is_private_origin(self, host: str) -> bool:
        if host not in self._private_origins:
            if not (addresses := _literal(host) or await resolve(host)):
                return False
            self._private_origins.setdefault(host, not any(map(is_public, addresses)))
        return self._private_origins[host]
