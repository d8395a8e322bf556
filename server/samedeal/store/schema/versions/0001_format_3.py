"""The tables of format 3."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0001", None

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", ID, nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("reader_secret", sa.Text(), nullable=True),
        sa.Column("language", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="clubs_key"),
    )
    op.create_table(
        "daily_seeds",
        sa.Column("challenge", sa.Text(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("challenge", "date", name="daily_seeds_key"),
    )
    op.create_table(
        "players",
        sa.Column("id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("unlisted", sa.Boolean(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("name_locked_until", sa.BigInteger(), nullable=False),
        sa.Column("moderator", sa.Boolean(), nullable=False),
        sa.Column("guest_until", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="players_key"),
    )
    op.create_index("players_by_guest_until", "players", ["guest_until"])
    op.create_table(
        "races",
        sa.Column("code", ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("rematch_started", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("code", name="races_key"),
    )
    op.create_index("races_by_age", "races", ["ended_at"])
    op.create_table(
        "site",
        sa.Column("name", ID, nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="site_key"),
    )
    op.create_table(
        "actions",
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("verb", sa.Text(), nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("game", ID, nullable=True),
        sa.Column("ruling", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("name_locked_until", sa.BigInteger(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("by_operator", sa.Boolean(), nullable=False),
        sa.Column("undone_by_operator", sa.Boolean(), nullable=False),
        sa.Column("by", ID, nullable=True),
        sa.Column("undone_by", ID, nullable=True),
        sa.ForeignKeyConstraint(["by"], ["players.id"], name="actions_by_reference", ondelete="SET NULL"),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="actions_player_reference", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["undone_by"], ["players.id"], name="actions_undone_by_reference", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("number", name="actions_key"),
    )
    op.create_index("actions_by_by", "actions", ["by"])
    op.create_index("actions_by_player", "actions", ["player"])
    op.create_index("actions_by_undone_by", "actions", ["undone_by"])
    op.create_table(
        "careers",
        sa.Column("player", ID, nullable=False),
        sa.Column("totals", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="careers_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", name="careers_key"),
    )
    op.create_table(
        "codes",
        sa.Column("player", ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("held_by", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="codes_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "kind", name="codes_key"),
    )
    op.create_table(
        "devices",
        sa.Column("player", ID, nullable=False),
        sa.Column("token_hash", ID, nullable=False),
        sa.Column("signed_in_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="devices_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "token_hash", name="devices_key"),
    )
    op.create_table(
        "events",
        sa.Column("code", ID, nullable=False),
        sa.Column("owner", ID, nullable=True),
        sa.Column("club", ID, nullable=True),
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        sa.Column("deal_due_at", sa.BigInteger(), nullable=True),
        sa.Column("over_at", sa.BigInteger(), nullable=True),
        sa.Column("featured_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["owner"], ["players.id"], name="events_owner_reference", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("code", name="events_key"),
    )
    op.create_index("events_by_club", "events", ["club"])
    op.create_index("events_by_deal_due_at", "events", ["deal_due_at"])
    op.create_index("events_by_due_at", "events", ["due_at"])
    op.create_index("events_by_featured_at", "events", ["featured_at"])
    op.create_index("events_by_over_at", "events", ["over_at"])
    op.create_index("events_by_owner", "events", ["owner"])
    op.create_table(
        "games",
        sa.Column("id", ID, nullable=False),
        sa.Column("owner", ID, nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("challenge", sa.Text(), nullable=True),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("dealt_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("home", sa.BigInteger(), nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger(), nullable=False),
        sa.Column("moves", sa.BigInteger(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("has_moved", sa.Boolean(), nullable=False),
        sa.Column("won_on_retry", sa.Boolean(), nullable=False),
        sa.Column("ruling", sa.Text(), nullable=True),
        sa.Column("expires_at", sa.BigInteger(), nullable=True),
        sa.Column("header", sa.Text(), nullable=True),
        sa.Column("log", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["owner"], ["players.id"], name="games_owner_reference", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="games_key"),
    )
    op.create_index(
        "attempts_by_result",
        "games",
        ["date", "challenge", sa.text("home DESC"), "elapsed_ms", "id"],
        sqlite_where=sa.text("date IS NOT NULL"),
        postgresql_where=sa.text("date IS NOT NULL"),
    )
    op.create_index(
        "games_by_expiry",
        "games",
        ["expires_at"],
        sqlite_where=sa.text("expires_at IS NOT NULL"),
        postgresql_where=sa.text("expires_at IS NOT NULL"),
    )
    op.create_index("games_by_owner", "games", ["owner", "id"])
    op.create_index(
        "games_by_ruling",
        "games",
        ["ruling", "owner"],
        sqlite_where=sa.text("ruling IS NOT NULL"),
        postgresql_where=sa.text("ruling IS NOT NULL"),
    )
    op.create_index(
        "one_attempt",
        "games",
        ["owner", "date", "challenge"],
        unique=True,
        sqlite_where=sa.text("date IS NOT NULL"),
        postgresql_where=sa.text("date IS NOT NULL"),
    )
    op.create_index(
        "replays_by_age",
        "games",
        ["ended_at"],
        sqlite_where=sa.text("header IS NOT NULL"),
        postgresql_where=sa.text("header IS NOT NULL"),
    )
    op.create_table(
        "memberships",
        sa.Column("club", ID, nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
        sa.Column("left_at", sa.BigInteger(), nullable=True),
        sa.Column("is_removed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["club"], ["clubs.id"], name="memberships_club_reference", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="memberships_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("club", "position", name="memberships_key"),
    )
    op.create_index("memberships_by_player", "memberships", ["player"])
    op.create_table(
        "posts",
        sa.Column("club", ID, nullable=False),
        sa.Column("name", ID, nullable=False),
        sa.Column("queued_at", sa.BigInteger(), nullable=False),
        sa.Column("tries", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["club"], ["clubs.id"], name="posts_club_reference", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("club", "name", name="posts_key"),
    )
    op.create_index("posts_by_due_at", "posts", ["due_at"])
    op.create_table(
        "racers",
        sa.Column("race", ID, nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("place", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="racers_player_reference", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["race"], ["races.code"], name="racers_race_reference", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("race", "player", name="racers_key"),
    )
    op.create_index("racers_by_player", "racers", ["player"])
    op.create_table(
        "ratings",
        sa.Column("player", ID, nullable=False),
        sa.Column("challenge", sa.Text(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("races", sa.BigInteger(), nullable=False),
        sa.Column("chart", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="ratings_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "challenge", name="ratings_key"),
    )
    op.create_table(
        "reports",
        sa.Column("player", ID, nullable=False),
        sa.Column("reporter", ID, nullable=False),
        sa.Column("cleared_by", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="reports_player_reference", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["reporter"], ["players.id"], name="reports_reporter_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "reporter", "cleared_by", name="reports_key"),
    )
    op.create_index("reports_by_cleared_by", "reports", ["cleared_by"])
    op.create_index("reports_by_reporter", "reports", ["reporter"])
    op.create_table(
        "webhooks",
        sa.Column("club", ID, nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("set_at", sa.BigInteger(), nullable=False),
        sa.Column("failures", sa.BigInteger(), nullable=False),
        sa.Column("not_before", sa.BigInteger(), nullable=False),
        sa.Column("posted_at", sa.BigInteger(), nullable=True),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.Column("digest_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["club"], ["clubs.id"], name="webhooks_club_reference", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("club", name="webhooks_key"),
    )
    op.create_index("webhooks_by_digest_at", "webhooks", ["digest_at"])
    op.create_table(
        "duels",
        sa.Column("ghost", ID, nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("game", ID, nullable=False),
        sa.Column("is_decided", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["ghost"], ["games.id"], name="duels_ghost_reference", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="duels_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("ghost", "player", name="duels_key"),
    )
    op.create_index("duels_by_game", "duels", ["game"])
    op.create_index("duels_by_player", "duels", ["player"])
    op.create_table(
        "editions",
        sa.Column("event", ID, nullable=False),
        sa.Column("edition", sa.BigInteger(), nullable=False),
        sa.Column("rounds", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=True),
        sa.Column("final", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["event"], ["events.code"], name="editions_event_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event", "edition", name="editions_key"),
    )
    op.create_index("editions_by_ended_at", "editions", ["ended_at"])
    op.create_table(
        "holds",
        sa.Column("game", ID, nullable=False),
        sa.Column("occasion", sa.Text(), nullable=False),
        sa.Column("ladder", sa.Text(), nullable=True),
        sa.Column("changes", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="holds_game_reference", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game", name="holds_key"),
    )
    op.create_table(
        "reviews",
        sa.Column("game", ID, nullable=False),
        sa.Column("findings", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="reviews_game_reference", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game", name="reviews_key"),
    )
    op.create_table(
        "spare_ghosts",
        sa.Column("game", ID, nullable=False),
        sa.Column("challenge", sa.Text(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game"], ["games.id"], name="spare_ghosts_game_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", name="spare_ghosts_key"),
    )
    op.create_table(
        "entries",
        sa.Column("event", ID, nullable=False),
        sa.Column("edition", sa.BigInteger(), nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
        sa.Column("has_left", sa.Boolean(), nullable=False),
        sa.Column("is_removed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event", "edition"],
            ["editions.event", "editions.edition"],
            name="entries_event_reference",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="entries_player_reference", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event", "edition", "player", name="entries_key"),
    )
    op.create_index("entries_by_player", "entries", ["player"])
    op.create_table(
        "scores",
        sa.Column("event", ID, nullable=False),
        sa.Column("edition", sa.BigInteger(), nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("round", sa.BigInteger(), nullable=False),
        sa.Column("home", sa.BigInteger(), nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger(), nullable=False),
        sa.Column("flagged", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["event", "edition", "player"],
            ["entries.event", "entries.edition", "entries.player"],
            name="scores_event_reference",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("event", "edition", "player", "round", name="scores_key"),
    )
