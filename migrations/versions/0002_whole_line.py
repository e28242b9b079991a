"""A record that the service has had API keys."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table("truetalent_marks", sa.Column("name", sa.Text, primary_key=True))
