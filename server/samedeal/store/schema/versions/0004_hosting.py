"""A private site's invites, and the deletions that a restore applies again."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0004", "0003"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "invites",
        sa.Column("hash", ID, nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="invites_key"),
    )
    op.create_table(
        "deletions",
        sa.Column("hash", ID, nullable=False),
        sa.PrimaryKeyConstraint("hash", name="deletions_key"),
    )
