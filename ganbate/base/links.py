"""Links that are sent to other people, and so must work on their devices."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

EVERY_ADDRESS = ("0.0.0.0", "::")
# Containers and virtual machines have networks of their own, which no phone is on.
INNER_NETWORKS = ("docker", "br-", "veth", "virbr", "vboxnet", "vmnet", "bridge", "podman", "lxc")


def whole_address(request: HttpRequest | None, path: str) -> str:
    if settings.GANBATE_PUBLIC_URL or request is None:
        return f"{settings.GANBATE_PUBLIC_URL}{path}"
    # Not `get_host`, which would raise again on the page that refuses an unknown host.
    host = request.headers.get("Host") or request.META.get("SERVER_NAME", "")
    name, port = split_domain_port(host)
    if _is_this_computer(name) and (addresses := network_addresses()):
        host = f"{addresses[0]}:{port}" if port else addresses[0]
    return f"{request.scheme}://{host}{path}"


def is_local(link: str) -> bool:
    return _is_this_computer(urlsplit(link).hostname or "")


def network_addresses() -> list[str]:
    """Where other devices find a site that listens on every address, the likeliest first.

    They are looked up each time, since a laptop changes networks.
    """
    if settings.LISTENS_ON not in EVERY_ADDRESS:
        return []
    adapters = (each for each in ifaddr.get_adapters() if not each.name.startswith(INNER_NETWORKS))
    found = [IPv4Address(own.ip) for each in adapters for own in each.ips if own.is_IPv4]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    # A home's network comes before a VPN's.
    usable.sort(key=lambda each: (not each.startswith("192.168."), not ip_address(each).is_private))
    return [each for each in usable if validate_host(each, settings.ALLOWED_HOSTS)]


def _is_this_computer(name: str) -> bool:
    try:
        address = ip_address(name.strip("[]"))
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
