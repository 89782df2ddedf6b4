"""Where a request comes from."""

import logging
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

logger = logging.getLogger(__name__)


def address_of(request: HttpRequest) -> str:
    """The visitor's, or failing that the proxy's."""
    return visitors_address(request) or request.META.get("REMOTE_ADDR", "")


def household_of(request: HttpRequest) -> str:
    """Who shares a rate limit."""
    return str(home_of(address_of(request)))


def visitors_address(request: HttpRequest) -> str | None:
    """None if a proxy hides it. Anyone can write the header, so only the proxy's is believed."""
    peer: str = request.META.get("REMOTE_ADDR", "")
    sender, header = _read(peer), settings.GANBATE_ADDRESS_HEADER
    if not (sender and any(sender in proxy for proxy in settings.GANBATE_TRUSTED_PROXIES)):
        return peer
    # Each proxy appends the address that it saw, which is loopback if another on this machine
    # stands before it. Whatever is left of the first outside address, the client wrote.
    for entry in reversed(request.headers.get(header, "").split(",")):
        if (address := _read(entry.strip())) is None:
            break
        if not address.is_loopback:
            return str(address)
    if settings.GANBATE_PUBLIC_URL and header not in request.headers:
        _report_silent_proxy(header)
    return None


@lru_cache(maxsize=1)
def _report_silent_proxy(header: str) -> None:
    """Cached for its effect: a process says it once."""
    logger.warning(
        "A request came from the proxy's address without %s. Have the proxy append each visitor's "
        "address to that header, or they all share one rate limit.",
        header,
    )


def home_of(text: str) -> IPv4Network | IPv6Network | None:
    """Under IPv6 a household has a whole /64, and its devices move about within it."""
    if (address := _read(text)) is None:
        return None
    is_shared = address.version == 6 and not address.is_loopback
    return ip_network((address.packed, 64 if is_shared else address.max_prefixlen), strict=False)


def _read(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
