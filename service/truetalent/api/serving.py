"""Running the application under uvicorn."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import cast

import sqlalchemy as sa
import uvicorn

from truetalent import garbage
from truetalent.api.app import create_app
from truetalent.api.connections import Connection
from truetalent.api.service import Service
from truetalent.errors import SetupError
from truetalent.logs import log
from truetalent.settings import Settings

# What waits in our own kernel counts as taken by the caller, and earns a stalled one time. Keep it small.
SEND_BUFFER_BYTES = 2**18
MOST_UNSENT_BYTES = 2**15


class _Server(uvicorn.Server):
    def __init__(self, service: Service, stop: Event) -> None:
        super().__init__(
            uvicorn.Config(
                create_app(service),
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,
                root_path=service.settings.root_path,
                http=Connection,
                ws="none",
                lifespan="off",
                # Longer than clients keep a connection (httpx: 5 s), so that none is closed under a request.
                timeout_keep_alive=75,
                timeout_graceful_shutdown=5,
            )
        )
        self._service, self._stop = service, stop

    async def on_tick(self, counter: int) -> bool:
        """uvicorn calls this ten times a second, and stops when it returns True."""
        if counter % 10 == 0:
            for connection in list(self.server_state.connections):
                cast(Connection, connection).check_deadline()
        return await super().on_tick(counter) or self._stop.is_set()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._service.waiters.release_all()
        await super().shutdown(sockets)


def claim_port(host: str, port: int) -> socket.socket:
    """Bind early, so that a taken port is reported before anything is started."""
    with _reported(host, port):
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        claimed = socket.socket(family, kind, protocol)
        claimed.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        claimed.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):
            claimed.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, MOST_UNSENT_BYTES)
        claimed.bind(address)
    return claimed


@contextmanager
def _reported(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(
            f"Can't listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from None


def run_api(settings: Settings, engine: sa.Engine, claimed: socket.socket, stop: Event) -> None:
    service = Service(settings, engine)
    server = _Server(service, stop)
    garbage.keep_all_so_far()
    host, port = claimed.getsockname()[:2]
    # Two servers that start together can both bind, and uvloop would not report the loser.
    with _reported(host, port):
        claimed.listen()
    log(
        "listening",
        url=f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}",
        keys=len(settings.api_keys),
    )
    server.run([claimed])
    service.upkeep.close()
