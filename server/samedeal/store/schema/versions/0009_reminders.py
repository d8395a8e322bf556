"""Web Push."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0009", "0008"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _required(kind: sa.types.TypeEngine[str] | sa.BigInteger, names: str) -> list[sa.schema.SchemaItem]:
    return [sa.Column(name, kind, nullable=False) for name in names.split()]


def _reference(table: str, columns: list[str], targets: list[str]) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        columns, targets, name=f"{table}_{columns[0]}_reference", ondelete="CASCADE"
    )


def upgrade() -> None:
    op.create_table(
        "push_subscribers",
        *_required(ID, "player"),
        *_required(sa.Text(), "time_zone kinds"),
        *_required(sa.BigInteger(), "hour wished_at remind_at"),
        _reference("push_subscribers", ["player"], ["players.id"]),
        sa.PrimaryKeyConstraint("player", name="push_subscribers_key"),
    )
    op.create_index("push_subscribers_by_remind_at", "push_subscribers", ["remind_at"])
    op.create_table(
        "push_subscriptions",
        *_required(ID, "endpoint player token_hash"),
        *_required(sa.Text(), "p256dh auth language origin"),
        *_required(sa.BigInteger(), "made_at not_before"),
        _reference("push_subscriptions", ["player", "token_hash"], ["devices.player", "devices.token_hash"]),
        sa.PrimaryKeyConstraint("endpoint", name="push_subscriptions_key"),
    )
    op.create_index("push_subscriptions_by_device", "push_subscriptions", ["player", "token_hash"])
    op.create_table(
        "pushes",
        *_required(ID, "endpoint name"),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        *_required(sa.BigInteger(), "stale_at"),
        sa.Column("sent_on", sa.Date(), nullable=True),
        _reference("pushes", ["endpoint"], ["push_subscriptions.endpoint"]),
        sa.PrimaryKeyConstraint("endpoint", "name", name="pushes_key"),
    )
    op.create_index("pushes_by_due_at", "pushes", ["due_at"])
