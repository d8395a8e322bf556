"""A finished day's points are stored. A club remembers its founding, and which days had the old rule."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0007", "0006"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("games", sa.Column("came_back", sa.Boolean(), nullable=True))
    op.create_index("games_by_owner_and_age", "games", ["owner", "ended_at"])
    op.add_column("clubs", sa.Column("founded_at", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("clubs", sa.Column("old_rule_until", sa.BigInteger(), nullable=True))
    # Nothing that bears on a club's points has happened between the last of these moments and now.
    op.execute(
        "UPDATE clubs SET old_rule_until = 1 + (SELECT max(moment) FROM ("
        " SELECT max(ended_at) AS moment FROM games UNION SELECT max(joined_at) FROM memberships"
        " UNION SELECT max(left_at) FROM memberships) AS moments),"
        " founded_at = (SELECT coalesce(min(joined_at), 0) FROM memberships WHERE club = clubs.id)"
    )
    op.create_table(
        "day_points",
        sa.Column("holder", ID, nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("club", ID, nullable=True),
        sa.Column("points", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["club"], ["clubs.id"], name="day_points_club_reference", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("holder", "date", name="day_points_key"),
    )
    op.create_index("day_points_by_club", "day_points", ["club"])
