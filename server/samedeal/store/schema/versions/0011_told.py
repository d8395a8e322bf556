"""What each player has been sent outlives their subscriptions."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0011", "0010"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "push_told",
        *(sa.Column(name, ID, nullable=False) for name in ("player", "name")),
        sa.Column("sent_on", sa.Date(), nullable=False),
        sa.Column("stale_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["push_subscribers.player"], name="push_told_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "name", name="push_told_key"),
    )
