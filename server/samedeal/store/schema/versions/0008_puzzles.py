"""Puzzles, and what a player's losses have in common."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0008", "0007"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _reference(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [target], name=f"{table}_{column}_reference", ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("games", sa.Column("was_searched", sa.Boolean(), nullable=True))
    op.create_table(
        "puzzles",
        sa.Column("id", ID, nullable=False),
        sa.Column("challenge", sa.Text(), nullable=False),
        sa.Column("game", ID, nullable=True),
        sa.Column("content", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("mu", "sigma")),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("tries", "found_at")),
        _reference("puzzles", "game", "games.id"),
        sa.PrimaryKeyConstraint("id", name="puzzles_key"),
    )
    op.create_index("puzzles_by_game", "puzzles", ["game"])
    op.create_index("puzzles_by_age", "puzzles", ["challenge", "found_at"])
    op.create_table(
        "puzzle_tries",
        sa.Column("player", ID, nullable=False),
        sa.Column("puzzle", ID, nullable=False),
        sa.Column("open_game", ID, nullable=True),
        _reference("puzzle_tries", "player", "players.id"),
        sa.PrimaryKeyConstraint("player", "puzzle", name="puzzle_tries_key"),
    )
    op.create_table(
        "findings",
        sa.Column("game", ID, nullable=False),
        sa.Column("computer_won", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=True) for name in ("loss", "mistake")),
        sa.Column("lost_at", sa.BigInteger(), nullable=True),
        _reference("findings", "game", "games.id"),
        sa.PrimaryKeyConstraint("game", name="findings_key"),
    )
    op.create_table(
        "insight_wishes",
        sa.Column("player", ID, nullable=False),
        sa.Column("challenge", sa.Text(), nullable=False),
        sa.Column("waiting_since", sa.BigInteger(), nullable=False),
        _reference("insight_wishes", "player", "players.id"),
        sa.PrimaryKeyConstraint("player", "challenge", name="insight_wishes_key"),
    )
