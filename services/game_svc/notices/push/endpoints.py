"""A subscription's address is a player's input. This decides, by its text alone, if it is used."""

import re
from collections.abc import Collection

from letterhall.runtime.ports import is_loopback

MAX_ENDPOINT_LENGTH = 2048
# The browsers' own push services.
KNOWN_SERVICES = {
    "google": r"fcm\.googleapis\.com|jmt17\.google\.com",
    "mozilla": r"([a-z\d-]+\.)+push\.services\.mozilla\.com",
    "apple": r"([a-z\d-]+\.)+push\.apple\.com",
    "microsoft": r"([a-z\d-]+\.)+notify\.windows\.com",
}
# Far narrower than a URL, so that no parser can find another host in it than this one does.
_ENDPOINT = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z\d.-]+|\[[a-f\d:]+\])(:(?P<port>\d{1,5}))?"
    r"(/[\w.~%!$&'()*+,;=:@/?-]*)?",
    re.ASCII,
)


def service_of(endpoint: str, own_hosts: Collection[str]) -> str | None:
    """A known service's name, or one of the operator's HOST:PORTs. None if it is not allowed."""
    found = _ENDPOINT.fullmatch(endpoint) if len(endpoint) <= MAX_ENDPOINT_LENGTH else None
    if found is None:
        return None
    host, is_secure = found["host"], found["scheme"] == "https"
    port = int(found["port"] or (443 if is_secure else 80))
    if f"{host}:{port}" in own_hosts:
        return f"{host}:{port}" if is_secure or is_loopback(host.strip("[]")) else None
    if not is_secure or port != 443:
        return None
    return next((name for name, hosts in KNOWN_SERVICES.items() if re.fullmatch(hosts, host)), None)


def origin_of(endpoint: str) -> str:
    """Of an endpoint that is allowed."""
    scheme, _, authority, *_ = endpoint.split("/")
    return f"{scheme}//{authority.removesuffix(':443' if scheme == 'https:' else ':80')}"
