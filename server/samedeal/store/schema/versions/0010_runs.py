"""A party's score has its player's longest run, for the awards."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0010", "0009"


def upgrade() -> None:
    op.add_column("scores", sa.Column("run", sa.BigInteger(), nullable=False, server_default="0"))
