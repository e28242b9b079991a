"""Which host names mean this machine."""

from functools import lru_cache
from ipaddress import ip_address


@lru_cache(maxsize=16)
def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def is_this_machine(name: str) -> bool:
    """As a name to connect to. To listen on, the last two mean every address."""
    name = name.lower().rstrip(".")
    return is_loopback(name) or name.endswith(".localhost") or name in ("0.0.0.0", "::")
