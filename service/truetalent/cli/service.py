"""The commands that run the service. Each imports what it needs, so that --help is instant."""

import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated
from uuid import uuid4

import typer

from truetalent.cli.stopping import run_until_signalled, stop_when_stdin_closes

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from truetalent.settings import Settings

# Docker allows ten seconds between SIGTERM and SIGKILL, and `serve` waits for its workers.
SERVE_STOP_SECONDS = 8.5
WORKER_STOP_SECONDS = 7


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    workers: Annotated[int, typer.Option(min=0, help="Fit workers to run beside the API.")] = 1,
    allow_anonymous: Annotated[
        bool, typer.Option("--allow-anonymous", help="Listen beyond loopback even with no API keys.")
    ] = False,
) -> None:
    """Migrate the database, then run the API and its fit workers."""

    def run(stop: Event) -> None:
        with _opened() as (settings, engine):
            from truetalent.api.access import check_exposure, check_keys_kept
            from truetalent.api.serving import claim_port, run_api
            from truetalent.jobs.supervising import Supervisor
            from truetalent.store import migrating

            check_exposure(host, settings, allow_anonymous)
            claimed = claim_port(host, port)
            migrating.migrate(engine)
            check_keys_kept(engine, settings)
            supervisor = Supervisor(engine, workers, stop)
            try:
                supervisor.wait_until_ready()
                run_api(settings, engine, claimed, stop)
            finally:
                stop.set()
                supervisor.join()

    run_until_signalled(run, SERVE_STOP_SECONDS)


def worker(supervised_as: Annotated[str | None, typer.Option(hidden=True)] = None) -> None:
    """Run one fit worker against the database. Start as many as you like, on any machine."""

    def run(stop: Event) -> None:
        with _opened() as (settings, engine):
            from truetalent.jobs.worker import Worker
            from truetalent.logs import log
            from truetalent.store.migrating import require_migrated

            if supervised_as:
                stop_when_stdin_closes(stop)
            require_migrated(engine)
            try:
                Worker(engine, supervised_as or str(uuid4()), settings.max_job_seconds).run(stop)
            except Exception as error:
                log("worker failed", level=logging.ERROR, error=error)
                raise typer.Exit(1) from None

    run_until_signalled(run, WORKER_STOP_SECONDS)


def migrate() -> None:
    """Create the database's tables, or bring them up to this release."""
    with _opened() as (_, engine):
        from truetalent.logs import log
        from truetalent.store import migrating

        migrating.migrate(engine)
        log("database is up to date")


def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")]) -> None:
    """Copy the SQLite database, safely even while the service runs."""
    # So that an unfinished copy is cleared away, as it is after Ctrl-C.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with _opened() as (_, engine):
        from truetalent.logs import log
        from truetalent.store.backups import back_up

        log("backup written", file=str(file), jobs=back_up(engine, file))


@contextmanager
def _opened() -> Iterator[tuple["Settings", "Engine"]]:
    from truetalent.logs import configure_logs, log
    from truetalent.settings import Settings
    from truetalent.store.database import described, open_database
    from truetalent.store.space import close_database

    settings = Settings.from_environment()
    configure_logs(settings.log_level)
    engine = open_database(settings.database_url)
    log("using database", database=described(engine))
    try:
        yield settings, engine
    finally:
        close_database(engine)
