"""A copy of a live SQLite database."""

import os
import tempfile
from pathlib import Path

import sqlalchemy as sa

from truetalent.errors import SetupError
from truetalent.store.database import described, is_sqlite
from truetalent.store.tables import jobs


def back_up(engine: sa.Engine, target: Path) -> int:
    """Write the copy, which only its owner can read, and return how many jobs it holds."""
    if not is_sqlite(engine):
        raise SetupError("This command copies SQLite databases. For Postgres, use pg_dump.")
    if os.path.lexists(target):
        raise SetupError(f"{target} exists already. Name a new file.")
    try:
        # It gets its name only once it is whole and on the disk.
        with tempfile.TemporaryDirectory(prefix=".unfinished-backup-", dir=target.parent) as folder:
            (copy := Path(folder, "copy").absolute()).touch(0o600)
            with engine.connect() as connection:
                count = connection.execute(sa.select(sa.func.count()).select_from(jobs)).scalar_one()
                # One snapshot. SQLite's backup interface starts again at every other writer's commit.
                connection.execute(sa.text("VACUUM INTO :copy"), {"copy": str(copy)})
            with copy.open("r+b") as written:
                os.fsync(written.fileno())
            copy.rename(target)
    except OSError as error:
        raise SetupError(f"Can't write {target}: {error.strerror}. Name another place.") from None
    except sa.exc.DBAPIError as error:
        raise SetupError(
            f"Can't copy {described(engine)}: {error.orig}. Check TRUETALENT_DATABASE_URL."
        ) from None
    return count
