"""Who may ask: with keys, whoever has one; with none, only callers that use a host name we know."""

import hashlib
import hmac
import logging
import time
from collections.abc import Mapping
from threading import Thread

import sqlalchemy as sa

from truetalent.errors import ForeignOriginError, HostNotAllowedError, SetupError, UnauthorizedError, quoted
from truetalent.hosts import is_loopback
from truetalent.logs import log
from truetalent.settings import Settings
from truetalent.store.database import AWAY
from truetalent.store.marks import HAS_HAD_KEYS, is_marked, set_mark
from truetalent.store.migrating import as_setup_errors

# Everything else needs a key, so a new route is guarded without anyone's remembering to.
_PUBLIC_PATHS = frozenset({"/", "/docs", "/openapi.json", "/health/live", "/health/ready", "/favicon.ico"})
_PUBLIC_FOLDERS = ("/static/", "/docs/")


class Access:
    def __init__(self, settings: Settings) -> None:
        self._keys = [_digest(key.encode()) for key in settings.api_keys]
        self._hosts = _allowed_hosts(settings)

    def check(self, path: str, headers: dict[bytes, bytes]) -> None:
        if not self._keys:
            self._check_host(headers.get(b"host", b"").decode("latin-1"))
        elif path not in _PUBLIC_PATHS and not path.startswith(_PUBLIC_FOLDERS):
            self._check_key(headers.get(b"authorization", b""))

    def _check_host(self, header: str) -> None:
        """A foreign page can point a name of its own at 127.0.0.1, but can't hide that name from us."""
        name = _host_name(header)
        if name not in self._hosts and not is_loopback(name):
            raise HostNotAllowedError(
                f"This server does not answer to the host {quoted(name)}. "
                "Add it to TRUETALENT_ALLOWED_HOSTS, or set TRUETALENT_API_KEYS."
            )

    def _check_key(self, header: bytes) -> None:
        scheme, _, key = header.partition(b" ")
        sent = _digest(key.strip())
        matches = sum(hmac.compare_digest(sent, known) for known in self._keys)
        if not matches or scheme.lower() != b"bearer":
            raise UnauthorizedError("Send a valid API key in the header `Authorization: Bearer KEY`.")


def check_exposure(host: str, settings: Settings, allow_anonymous: bool) -> None:
    if settings.api_keys or is_loopback(host):
        return
    if not allow_anonymous:
        raise SetupError(
            f"With no API keys, anyone who can reach {host or 'this machine'} could read your fits. "
            "Set TRUETALENT_API_KEYS, or pass --allow-anonymous."
        )
    log("no API keys: whoever can reach this port can read every fit", level=logging.WARNING)


def check_keys_kept(engine: sa.Engine, settings: Settings) -> None:
    """Keys live in the environment, from which they are easily lost."""
    with as_setup_errors(engine):
        if not settings.api_keys and not settings.forget_keys and is_marked(engine, HAS_HAD_KEYS):
            raise SetupError(
                "This database has been served with API keys, and now none are set. Set TRUETALENT_API_KEYS "
                "again, or start once with TRUETALENT_FORGET_KEYS=true to serve it without."
            )
        if not _is_remembered(engine, settings):
            log("the database can't be written, so it does not yet know of the keys", level=logging.WARNING)
            Thread(target=_remember_later, args=(engine, settings), daemon=True).start()


def _is_remembered(engine: sa.Engine, settings: Settings) -> bool:
    try:
        set_mark(engine, HAS_HAD_KEYS, bool(settings.api_keys))
    except AWAY:
        return False
    return True


def _remember_later(engine: sa.Engine, settings: Settings) -> None:
    while not _is_remembered(engine, settings):
        time.sleep(1)


def check_origin(headers: Mapping[str, str], settings: Settings) -> None:
    """Any page can post a form, but its browser says whose page it is. Other callers say nothing."""
    origin = headers.get("origin")
    # With keys, only a caller who sent one gets this far, and a foreign page has none to send.
    if origin is None or settings.api_keys or headers.get("sec-fetch-site") == "same-origin":
        return
    # Over plain HTTP browsers send no Sec-Fetch-Site, and a proxy may have put its own Host.
    host = origin.partition("://")[2].lower()
    if host != headers.get("host", "").lower() and _host_name(host) not in _allowed_hosts(settings):
        raise ForeignOriginError(
            f"A form from {quoted(origin)} is refused; send it from this server's page. "
            "If that is its address behind a proxy, add the name to TRUETALENT_ALLOWED_HOSTS."
        )


def _allowed_hosts(settings: Settings) -> set[str]:
    return {_host_name(host) for host in settings.allowed_hosts}


def _host_name(host: str) -> str:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return name.lower().rstrip(".")


def _digest(key: bytes) -> bytes:
    """Digests have one length, so comparing them tells nothing of a key's."""
    return hashlib.sha256(key).digest()
