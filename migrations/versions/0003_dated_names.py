"""A name follows `as_of` however that was known, so whether it was sent no longer matters."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.drop_index("truetalent_jobs_holder", "truetalent_jobs")
    op.drop_column("truetalent_jobs", "as_of_sent")
    op.create_index(
        "truetalent_jobs_holder", "truetalent_jobs", ["kind", "name", "status", "as_of", "number"]
    )
