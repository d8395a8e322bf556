"""Matches, and the evidence on held and reported results."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0002", "0001"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "match_sides",
        sa.Column("game", ID, nullable=False),
        sa.Column("match", ID, nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("challenge", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("points", sa.BigInteger(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("has_rival", sa.Boolean(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=True),
        sa.Column("fingerprint", sa.Text(), nullable=True),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        sa.Column("closed_at", sa.BigInteger(), nullable=True),
        sa.Column("rating_change", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="match_sides_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", name="match_sides_key"),
    )
    op.create_index("match_sides_by_due_at", "match_sides", ["due_at"])
    op.create_index("match_sides_by_fingerprint", "match_sides", ["fingerprint"])
    op.create_index("match_sides_by_match", "match_sides", ["match"])
    op.create_index("match_sides_by_player", "match_sides", ["player", "started_at"])
    op.create_table(
        "networks",
        sa.Column("player", ID, nullable=False),
        sa.Column("network", ID, nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="networks_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "network", name="networks_key"),
    )
    op.create_index("networks_by_network", "networks", ["network"])
    op.create_table(
        "copies",
        sa.Column("game", ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("source", ID, nullable=True),
        sa.Column("player", ID, nullable=True),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("shared_percent", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="copies_game_reference", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="copies_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", name="copies_key"),
    )
    op.create_index("copies_by_player", "copies", ["player"])
    op.create_table(
        "line_marks",
        sa.Column("mark", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("game", ID, nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="line_marks_game_reference", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("mark", "ended_at", "game", name="line_marks_key"),
    )
    op.create_index("line_marks_by_game", "line_marks", ["game"])
    op.create_table(
        "result_reports",
        sa.Column("game", ID, nullable=False),
        sa.Column("reporter", ID, nullable=False),
        sa.Column("cleared_by", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game"], ["games.id"], name="result_reports_game_reference", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["reporter"], ["players.id"], name="result_reports_reporter_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", "reporter", name="result_reports_key"),
    )
    op.create_index("result_reports_by_cleared_by", "result_reports", ["cleared_by"])
    op.create_index("result_reports_by_reporter", "result_reports", ["reporter"])
