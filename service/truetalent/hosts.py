"""Which host names mean this machine."""

from functools import lru_cache
from ipaddress import ip_address


@lru_cache(maxsize=16)
def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
