"""What the service remembers of itself between starts."""

from contextlib import suppress

import sqlalchemy as sa

from truetalent.store.database import reading
from truetalent.store.tables import marks

HAS_HAD_KEYS = "has had keys"


def is_marked(engine: sa.Engine, name: str) -> bool:
    with reading(engine) as connection:
        return connection.execute(marks.select().where(marks.c.name == name)).first() is not None


def set_mark(engine: sa.Engine, name: str, marked: bool) -> None:
    if is_marked(engine, name) == marked:
        return
    change = marks.insert().values(name=name) if marked else marks.delete().where(marks.c.name == name)
    # Another process that starts at the same moment may set it first.
    with suppress(sa.exc.IntegrityError), engine.begin() as connection:
        connection.execute(change)
