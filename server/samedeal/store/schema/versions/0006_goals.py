"""A game's row says how many cards a win has home. Until now that was always the whole deck."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0006", "0005"


def upgrade() -> None:
    op.add_column("games", sa.Column("goal", sa.BigInteger(), nullable=False, server_default="52"))
