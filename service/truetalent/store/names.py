"""The jobs under a name, and which of them holds it."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from truetalent.analysis.trajectory import Stamp
from truetalent.errors import quoted
from truetalent.limits import MAX_TEXT
from truetalent.output.replies import timestamp
from truetalent.sides.notes import Note
from truetalent.store.database import reading
from truetalent.store.tables import jobs

_STAMPS = (
    sa.select(jobs.c.id, jobs.c.as_of, jobs.c.finished_at)
    .where(jobs.c.kind == "fit", jobs.c.status == "succeeded")
    .order_by(jobs.c.number)
)


def holder(kind: Any, name: Any) -> sa.ColumnElement[int]:
    """The number of the job that a name points to; null if none has succeeded.

    In the order submitted, each succeeded job takes the name, unless both it and the holder have an
    `as_of` and its own is earlier. So the last that has none took it, and then the latest date since.
    """

    def latest(job: sa.FromClause, *conditions: sa.ColumnElement[bool]) -> sa.ScalarSelect[int]:
        return (
            sa.select(job.c.number)
            .where(job.c.kind == kind, job.c.name == name, job.c.status == "succeeded", *conditions)
            .order_by(job.c.as_of.desc(), job.c.number.desc())
            .limit(1)
            .correlate_except(job)
            .scalar_subquery()
        )

    one, other = jobs.alias(), jobs.alias()
    undated = latest(one, one.c.as_of.is_(None))
    dated = latest(other, other.c.as_of.is_not(None), other.c.number > sa.func.coalesce(undated, 0))
    return sa.func.coalesce(dated, undated)


def unless_taken(connection: sa.Connection, fit_id: str, name: str) -> list[Note]:
    """A warning for a fit that has just succeeded, if its name points to another."""
    query = sa.select(jobs.c.id, jobs.c.as_of).where(jobs.c.number == holder("fit", name))
    held_by = connection.execute(query).one()
    if held_by.id == fit_id:
        return []
    why = f"is dated {held_by.as_of}" if held_by.as_of else "was sent later"
    message = (
        f"The name {quoted(name)} stays with the fit {held_by.id}, which {why}. "
        "Ask for this one by its id, or delete that one if it was a mistake."
    )
    return [Note(message, "name_not_taken")]


def known(engine: sa.Engine, references: Collection[str]) -> set[str]:
    """Those that are the id or the name of a fit, however it stands."""
    possible = [each for each in references if len(each) <= MAX_TEXT and each.isprintable()]
    named, by_id = (
        sa.select(column).where(jobs.c.kind == "fit", column.in_(possible))
        for column in (jobs.c.name, jobs.c.id)
    )
    with reading(engine) as connection:
        return set(connection.scalars(named.union(by_id)))


def fits_beside(engine: sa.Engine, fit_id: str) -> tuple[str | None, list[Stamp]]:
    """A fit's name, and all that have succeeded under it, as submitted. One with no name is alone."""
    with reading(engine) as connection:
        name = connection.scalar(sa.select(jobs.c.name).where(jobs.c.id == fit_id))
        among = jobs.c.id == fit_id if name is None else jobs.c.name == name
        rows = connection.execute(_STAMPS.where(among)).all()
    return name, [Stamp(row.id, row.as_of, timestamp(row.finished_at)) for row in rows]
