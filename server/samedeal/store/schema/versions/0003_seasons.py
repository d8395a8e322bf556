"""Passkeys, reactions, and whether time counts in a club."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0003", "0002"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("clubs", sa.Column("time_switches", sa.Text(), nullable=True))
    op.create_table(
        "passkeys",
        sa.Column("id", ID, nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("public_key", sa.LargeBinary(), nullable=False),
        sa.Column("sign_count", sa.BigInteger(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("held_by", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="passkeys_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="passkeys_key"),
    )
    op.create_index("passkeys_by_player", "passkeys", ["player"])
    op.create_table(
        "reactions",
        sa.Column("game", ID, nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("emoji", sa.Text(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="reactions_game_reference", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="reactions_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", "player", name="reactions_key"),
    )
    op.create_index("reactions_by_player", "reactions", ["player"])
