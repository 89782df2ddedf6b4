"""Where a request comes from."""

from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    """Anyone can write the proxy's header, so it is believed only from the proxy."""
    peer = str(request.META.get("REMOTE_ADDR", ""))
    if (header := settings.GANBATE_ADDRESS_HEADER) and _is_proxy(peer):
        # The proxy appends the address that it saw. Whatever stands before that, the client wrote.
        forwarded = request.headers.get(header, "").rpartition(",")[2].strip()
        return forwarded if _read(forwarded) else peer
    return peer


def home_of(text: str) -> IPv4Network | IPv6Network | None:
    """Under IPv6 a household has a whole /64, and its devices move about within it."""
    if (address := _read(text)) is None:
        return None
    is_shared = address.version == 6 and not address.is_loopback
    return ip_network((address.packed, 64 if is_shared else address.max_prefixlen), strict=False)


def _is_proxy(text: str) -> bool:
    address = _read(text)
    return address is not None and any(address in net for net in settings.GANBATE_TRUSTED_PROXIES)


def _read(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
