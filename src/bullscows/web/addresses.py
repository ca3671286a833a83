"""The addresses by which a server is reached."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from bullscows.rules import BullsCowsError

USUAL_PORTS = {"http": 80, "https": 443}


class CannotServe(BullsCowsError):
    """An address that cannot be used."""


def origin(name: str, port: int | None, scheme: str = "http") -> str:
    """The start of an address, as a browser writes it in an Origin header."""
    host = f"[{name}]" if ":" in name else name
    return f"{scheme}://{host}" + ("" if port in (None, USUAL_PORTS[scheme]) else f":{port}")


def read_public_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        name = (parts.hostname or "").encode("idna").decode()
        if parts.scheme in USUAL_PORTS and re.fullmatch(r"[\w.:-]+", name) and parts.path in "/":
            return origin(name, parts.port, parts.scheme)
    raise CannotServe("The public URL must be like https://games.example.org, with no path.")


def name_in(url: str) -> str:
    """The address's host name or number, in lower case. Empty if it has none."""
    with suppress(ValueError):
        return urlsplit(url).hostname or ""
    return ""


def is_local(url: str) -> bool:
    """Whether the address would lead any other device to itself, and not to this computer."""
    name = name_in(url)
    with suppress(ValueError):
        return ip_address(name).is_loopback or ip_address(name).is_unspecified
    return name.rstrip(".").rpartition(".")[2] in ("localhost", "")


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to be its Wi-Fi's first."""
    import ifaddr  # Only a server that shares itself needs it.

    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    # An IPv6 address comes as a tuple, and 169.254 means that a network gave no address.
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Containers and virtual machines take 172.x, or the first address of a network of their own.
    return sorted(
        usable, key=lambda ip: (ip.endswith(".1"), not ip.startswith(("192.168.", "10.")))
    )
