"""Our tables. DBOS keeps its own beside them."""

import sqlalchemy as sa

LIVE = ("queued", "running")

metadata = sa.MetaData()

# A fit or a backtest. Once it has finished, its row never changes.
jobs = sa.Table(
    "truetalent_jobs",
    metadata,
    # The order of submission, which clocks on several machines can't give.
    sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("queue", sa.Text, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    # Seconds since 1970, by the database's clock.
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("started_at", sa.Double),
    sa.Column("finished_at", sa.Double),
    sa.Column("idempotency_key", sa.Text),
    sa.Column("request_digest", sa.Text),
    sa.Column("format_version", sa.Integer, nullable=False),
    sa.Column("submitted", sa.Integer, nullable=False),
    sa.Column("error", sa.Text),
    # A fit's model, or a backtest's options.
    sa.Column("options", sa.JSON, nullable=False),
    sa.Column("notes", sa.JSON, nullable=False),
    # The last day played, as 2026-06-30.
    sa.Column("as_of", sa.Text),
    # What else a list shows of a fit. Null in format 1.
    sa.Column("details", sa.JSON),
    # A fit's groups, or a backtest's results. Last, so that SQLite need not read it to list jobs.
    sa.Column("results", sa.JSON, nullable=False),
    sa.UniqueConstraint("id", name="truetalent_jobs_id"),
    sa.UniqueConstraint("kind", "idempotency_key", name="truetalent_jobs_idempotency_key"),
    sa.Index("truetalent_jobs_kind", "kind", "number"),
    sa.Index("truetalent_jobs_name", "kind", "name", "number"),
    sa.Index("truetalent_jobs_holder", "kind", "name", "status", "as_of", "number"),
    sa.Index("truetalent_jobs_status", "status", "queue"),
    sqlite_autoincrement=True,
)

populations = sa.Table(
    "truetalent_populations",
    metadata,
    sa.Column("job_id", sa.Text, sa.ForeignKey(jobs.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("players", sa.LargeBinary, nullable=False),
)

# A fit's predictions of its own players, a few to a row, so that one man's can be read without the rest.
snapshots = sa.Table(
    "truetalent_snapshots",
    metadata,
    sa.Column("job_id", sa.Text, sa.ForeignKey(jobs.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("last_hash", sa.BigInteger, primary_key=True),
    sa.Column("predictions", sa.LargeBinary, nullable=False),
)

workers = sa.Table(
    "truetalent_workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("seen_at", sa.Double, nullable=False),
)

# What the service must remember of itself between starts, such as that it has had keys.
marks = sa.Table("truetalent_marks", metadata, sa.Column("name", sa.Text, primary_key=True))
