"""Fits' dates and snapshots, and a record that the service has had API keys."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table("truetalent_marks", sa.Column("name", sa.Text, primary_key=True))
    for name, kind in (("as_of", sa.Text), ("as_of_sent", sa.Text), ("details", sa.JSON)):
        op.add_column("truetalent_jobs", sa.Column(name, kind))
    op.create_index(
        "truetalent_jobs_holder", "truetalent_jobs", ["kind", "name", "status", "as_of_sent", "number"]
    )
    op.create_table(
        "truetalent_snapshots",
        sa.Column(
            "job_id", sa.Text, sa.ForeignKey("truetalent_jobs.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("last_hash", sa.BigInteger, primary_key=True),
        sa.Column("predictions", sa.LargeBinary, nullable=False),
    )
    if op.get_context().dialect.name == "postgresql":
        # Floats don't compress, and trying would more than double the time to write them.
        op.execute("ALTER TABLE truetalent_snapshots ALTER predictions SET STORAGE EXTERNAL")
