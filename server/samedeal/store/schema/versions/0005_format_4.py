"""Format 4: the site's own reports in place of the index of lines, and a few more columns."""

import json
from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0005", "0004"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.drop_table("line_marks")
    # A race goes with the last of its people, so one that everyone had left before the deal never went.
    op.execute("DELETE FROM races WHERE NOT EXISTS (SELECT 1 FROM racers WHERE racers.race = races.code)")
    op.add_column("players", sa.Column("created_at", sa.BigInteger(), nullable=True))
    op.create_table(
        "site_reports",
        sa.Column("game", ID, nullable=False),
        sa.Column("scout", ID, nullable=True),
        sa.Column("cleared_by", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game"], ["games.id"], name="site_reports_game_reference", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["scout"], ["players.id"], name="site_reports_scout_reference", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("game", name="site_reports_key"),
    )
    op.create_index("site_reports_by_cleared_by", "site_reports", ["cleared_by"])
    op.create_index("site_reports_by_scout", "site_reports", ["scout"])
    op.add_column("clubs", sa.Column("relinked_at", sa.BigInteger(), nullable=True))
    op.add_column("match_sides", sa.Column("seen_by", sa.Text(), nullable=True))
    op.add_column("passkeys", sa.Column("is_synced", sa.Boolean(), nullable=True))
    op.add_column("events", sa.Column("calendar", ID, nullable=True))
    op.create_index("events_by_calendar", "events", ["calendar"])
    database = op.get_bind()
    for code, record in database.execute(sa.text("SELECT code, record FROM events")).all():
        key = sha256(f"calendar {json.loads(record)['secret']}".encode()).hexdigest()[:24]
        database.execute(
            sa.text("UPDATE events SET calendar = :key WHERE code = :code"), {"key": key, "code": code}
        )
