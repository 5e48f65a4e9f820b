"""Format 2. It only adds, since replicas that know format 1 run on during an upgrade."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _add_to_tables()
    _add_to_ratings()
    _add_jobs()
    _add_reasons_to_wait()
    _add_club()
    _add_practice()
    _add_presence()
    _add_people()
    _add_notices()
    _add_mail()
    _add_tournaments()
    _add_series()
    _add_puzzles()
    _add_moderation()


def _add_to_tables() -> None:
    for name in ("rematch_of", "closure", "chat_hidden_to", "chat_read_to", "pool"):
        op.add_column("games", sa.Column(name, sa.Text()))
    op.add_column("games", sa.Column("pool_number", sa.Integer()))
    paired = sa.text("pool_number IS NOT NULL")
    op.create_index(
        "games_by_pool",
        "games",
        ["pool", "pool_number"],
        unique=True,
        sqlite_where=paired,
        postgresql_where=paired,
    )
    op.add_column("seats", sa.Column("local_name", sa.Text()))
    op.add_column("seats", sa.Column("matched", sa.Boolean()))
    op.add_column("analyses", sa.Column("family", sa.Text()))
    # A rematch that has already lost a player goes on as an ordinary table.
    op.execute(
        "UPDATE games SET rematch_of = earlier.id FROM games AS earlier"
        " WHERE earlier.rematch_id = games.id AND games.status = 'waiting'"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = games.id AND kind = 'open')"
    )


def _add_to_ratings() -> None:
    op.add_column("ratings", sa.Column("rated_at_ms", sa.BigInteger()))
    op.execute(
        "UPDATE ratings SET rated_at_ms = (SELECT max(at_ms) FROM rating_history AS past"
        " WHERE past.player_id = ratings.player_id AND past.rules = ratings.rules)"
    )
    settled = sa.text("deviation <= 110")
    op.create_index(
        "ratings_once_settled",
        "ratings",
        ["rules", "rating", "deviation", "rated_at_ms"],
        sqlite_where=settled,
        postgresql_where=settled,
    )


def _add_jobs() -> None:
    op.create_table(
        "jobs",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("due_at_ms", sa.BigInteger(), nullable=False),
        sa.Column("leased_until_ms", sa.BigInteger(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("ticket", sa.BigInteger(), nullable=False),
    )
    op.create_index("jobs_by_due", "jobs", ["kind", "due_at_ms", "ticket"])
    op.execute(
        "INSERT INTO jobs SELECT due_work, id, due_at_ms, leased_until_ms, 0, 0 FROM games"
        " WHERE due_work IN ('computer_turn', 'expiry') AND due_at_ms IS NOT NULL"
    )
    op.execute(
        "INSERT INTO jobs"
        " SELECT 'review', game_id, asked_at_ms, leased_until_ms, 0, 0 FROM review_queue"
    )


def _add_practice() -> None:
    def part_of(owner: str, name: str) -> sa.Column[str]:
        key = sa.ForeignKey(f"{owner}.id", ondelete="CASCADE")
        return sa.Column(name, sa.Text(), key, primary_key=True)

    op.add_column("analyses", sa.Column("settled", sa.Boolean()))
    op.create_table(
        "practice",
        part_of("players", "player_id"),
        part_of("games", "game_id"),
        sa.Column("turn", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("due_at_ms", sa.BigInteger()),
    )
    op.create_index("practice_by_game", "practice", ["game_id"])


def _add_reasons_to_wait() -> None:
    op.add_column("games", sa.Column("computer_is_preparing", sa.Boolean()))
    op.create_table(
        "word_outages",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("words_hash", sa.Text(), primary_key=True),
        sa.Column("began_at_ms", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("ended_at_ms", sa.BigInteger()),
    )


def _add_people() -> None:
    """The records start empty. The game service counts the stored games while it serves."""

    def player(name: str) -> sa.Column[str]:
        key = sa.ForeignKey("players.id", ondelete="CASCADE")
        return sa.Column(name, sa.Text(), key, primary_key=True)

    def counts(*names: str) -> list[sa.Column[int]]:
        return [sa.Column(name, sa.Integer(), nullable=False) for name in names]

    op.add_column("seats", sa.Column("counted", sa.Boolean()))
    for name, condition in (
        ("seats_to_count", "ended_at_ms IS NOT NULL AND player_id IS NOT NULL AND counted IS NULL"),
        ("seats_shown_to_all", "shown_to = 2"),
    ):
        columns, where = ["player_id", "ended_at_ms", "game_id"], sa.text(condition)
        op.create_index(name, "seats", columns, sqlite_where=where, postgresql_where=where)
    by_code_point = {"name_key": 'COLLATE "C"'}
    op.create_index("players_by_prefix", "players", ["name_key"], postgresql_ops=by_code_point)
    op.create_table("stars", player("player_id"), player("other_id"))
    op.create_index("stars_by_other", "stars", ["other_id"])
    op.create_table(
        "opponents",
        player("player_id"),
        player("other_id"),
        *counts("wins", "losses", "draws"),
        sa.Column("last_game_id", sa.Text(), nullable=False),
        sa.Column("last_at_ms", sa.BigInteger(), nullable=False),
    )
    op.create_index("opponents_by_recency", "opponents", ["player_id", "last_at_ms", "other_id"])
    op.create_index("opponents_by_other", "opponents", ["other_id"])
    op.create_table(
        "records",
        player("player_id"),
        sa.Column("rules", sa.Text(), primary_key=True),
        *counts("wins", "losses", "draws", "bingos", "game_score"),
        sa.Column("points", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("game_at_ms", sa.BigInteger(), nullable=False),
        sa.Column("word", sa.Text()),
        sa.Column("word_score", sa.Integer()),
        sa.Column("word_game_id", sa.Text()),
        sa.Column("word_at_ms", sa.BigInteger()),
    )


def _add_club() -> None:
    op.add_column("players", sa.Column("admin", sa.Boolean()))
    for name in ("silenced_until_ms", "banned_until_ms"):
        op.add_column("players", sa.Column(name, sa.BigInteger()))
    op.create_table(
        "hall_settings",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("value", sa.Text()),
    )
    op.create_table(
        "invites",
        sa.Column("code", sa.Text(), primary_key=True),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("uses", sa.Integer(), nullable=False),
        sa.Column("used", sa.Integer(), nullable=False),
        sa.Column("revoked", sa.Boolean(), nullable=False),
        sa.Column("created_at_ms", sa.BigInteger(), nullable=False),
        sa.Column("expires_at_ms", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "admin_log",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
        *(sa.Column(name, sa.Text()) for name in ("admin_id", "player_id", "game_id")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("what", "note")),
        sa.Column("until_ms", sa.BigInteger()),
    )
    op.create_index("admin_log_by_time", "admin_log", ["at_ms", "id"])
    op.create_index("admin_log_by_player", "admin_log", ["player_id"])


def _add_puzzles() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("rules", "words")),
        sa.Column("day", sa.Integer(), nullable=False),
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("words_hash", "board", "events", "answer")
        ),
    )
    op.create_index("puzzles_by_day", "puzzles", ["day"])
    op.create_table(
        "puzzle_attempts",
        *(
            sa.Column(name, sa.Text(), sa.ForeignKey(key, ondelete="CASCADE"), primary_key=True)
            for name, key in (("puzzle_id", "puzzles.id"), ("player_id", "players.id"))
        ),
        sa.Column("tries", sa.Text(), nullable=False),
        sa.Column("used", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("in_time", sa.Boolean(), nullable=False),
    )
    op.create_index("puzzle_attempts_by_player", "puzzle_attempts", ["player_id"])


def _add_series() -> None:
    texts = ("plan", "director_id", "computers", "time_zone", "season_starts")
    op.create_table(
        "series",
        sa.Column("id", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        *(sa.Column(name, sa.Text()) for name in ("request_key", "request_body")),
        sa.Column("first_at_ms", sa.BigInteger(), nullable=False),
        sa.Column("every_days", sa.Integer(), nullable=False),
        sa.Column("stopped", sa.Boolean(), nullable=False),
    )
    op.create_index("series_by_director", "series", ["director_id"])
    op.create_index("series_by_request", "series", ["request_key"], unique=True)


def _add_tournaments() -> None:
    def tournament() -> sa.Column[str]:
        key = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
        return sa.Column("tournament_id", sa.Text(), key, primary_key=True)

    for name in ("tournament_id", "fixture"):
        op.add_column("games", sa.Column(name, sa.Text()))
    of_one = sa.text("tournament_id IS NOT NULL")
    columns = ["status", "tournament_id"]
    op.create_index(
        "games_by_tournament", "games", columns, sqlite_where=of_one, postgresql_where=of_one
    )
    texts = ("plan", "director_id", "status", "corrections")
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        *(sa.Column(n, sa.Text()) for n in ("series_id", "ending", "request_key", "request_body")),
        *(sa.Column(n, sa.Integer(), nullable=False) for n in ("version", "round", "player_count")),
        *(sa.Column(n, sa.BigInteger(), nullable=False) for n in ("created_at_ms", "pair_from_ms")),
        *(sa.Column(name, sa.BigInteger()) for name in ("starts_at_ms", "ended_at_ms")),
        sa.Column("listed", sa.Boolean(), nullable=False),
    )
    op.create_index("tournaments_by_status", "tournaments", ["status", "listed", "ended_at_ms"])
    op.create_index("tournaments_by_director", "tournaments", ["director_id", "status"])
    op.create_index("tournaments_by_series", "tournaments", ["series_id"])
    op.create_index("tournaments_by_request", "tournaments", ["request_key"], unique=True)
    op.create_table(
        "entrants",
        tournament(),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Text()) for name in ("level", "computer_name")),
        *(sa.Column(name, sa.Integer()) for name in ("rating", "place", "spread")),
        sa.Column("wins", sa.Double()),
    )
    op.create_index("entrants_by_player", "entrants", ["id"])
    op.create_table(
        "tournament_rounds",
        tournament(),
        sa.Column("round", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("pairings", sa.Text(), nullable=False),
    )


def _add_presence() -> None:
    op.create_table(
        "replicas",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("seen_at_ms", sa.BigInteger(), nullable=False),
    )
    replica = sa.ForeignKey("replicas.id", ondelete="CASCADE")
    op.create_table(
        "presence",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("game_id", sa.Text(), primary_key=True),
        sa.Column("replica_id", sa.Text(), replica, primary_key=True),
    )
    op.create_index("presence_by_replica", "presence", ["replica_id"])


def _add_notices() -> None:
    def player() -> sa.ForeignKey:
        return sa.ForeignKey("players.id", ondelete="CASCADE")

    op.create_table(
        "notice_choices",
        sa.Column("player_id", sa.Text(), player(), primary_key=True),
        sa.Column("kinds", sa.Text()),
        sa.Column("quiet_hours", sa.Text()),
        sa.Column("language", sa.Text(), nullable=False),
    )
    session = sa.ForeignKey("sessions.token_hash", ondelete="CASCADE")
    op.create_table(
        "push_devices",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), player(), nullable=False),
        sa.Column("token_hash", sa.Text(), session, nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("endpoint", "p256dh", "auth")),
        sa.Column("seen_at_ms", sa.BigInteger(), nullable=False),
    )
    op.create_index("push_devices_by_player", "push_devices", ["player_id"])
    op.create_index("push_devices_by_session", "push_devices", ["token_hash"])
    op.create_table(
        "push_key",
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("private_key", sa.Text(), nullable=False),
    )


def _add_moderation() -> None:
    def part_of(owner: str, name: str, *, primary_key: bool = False) -> sa.Column[str]:
        key = sa.ForeignKey(f"{owner}.id", ondelete="CASCADE")
        return sa.Column(name, sa.Text(), key, primary_key=primary_key, nullable=False)

    def texts(*names: str) -> list[sa.Column[str]]:
        return [sa.Column(name, sa.Text(), nullable=False) for name in names]

    op.create_table(
        "marks",
        part_of("players", "player_id", primary_key=True),
        sa.Column("digest", sa.Text(), primary_key=True),
        *texts("kind"),
        sa.Column("seen_at_ms", sa.BigInteger(), nullable=False),
        sa.Column("barred_until_ms", sa.BigInteger()),
    )
    op.create_index("marks_by_digest", "marks", ["digest"])
    op.create_index("marks_by_age", "marks", ["seen_at_ms"])
    op.create_table(
        "notes",
        part_of("players", "player_id", primary_key=True),
        sa.Column("kind", sa.Text(), primary_key=True),
        *texts("detail"),
        sa.Column("until_ms", sa.BigInteger()),
        sa.Column("former_key", sa.Text()),
    )
    op.create_index("notes_by_former_name", "notes", ["former_key"])
    op.create_table(
        "reset_links",
        part_of("players", "player_id", primary_key=True),
        *texts("token_hash", "seal"),
        sa.Column("expires_at_ms", sa.BigInteger(), nullable=False),
    )
    op.create_index("reset_links_by_token", "reset_links", ["token_hash"])
    op.create_table(
        "reports",
        sa.Column("id", sa.Text(), primary_key=True),
        part_of("players", "reporter_id"),
        part_of("players", "reported_id"),
        *texts("reported_name", "reason"),
        sa.Column("game_id", sa.Text()),
        sa.Column("made_at_ms", sa.BigInteger(), nullable=False),
        sa.Column("resolved_at_ms", sa.BigInteger()),
        sa.Column("resolution", sa.Text()),
    )
    op.create_index("reports_by_state", "reports", ["resolved_at_ms", "made_at_ms"])
    op.create_index("reports_by_reporter", "reports", ["reporter_id"])
    op.create_index("reports_by_reported", "reports", ["reported_id"])
    op.create_table(
        "report_lines",
        part_of("reports", "report_id", primary_key=True),
        sa.Column("version", sa.Integer(), primary_key=True, autoincrement=False),
        part_of("players", "player_id"),
        *texts("name", "text"),
        sa.Column("sent_at_ms", sa.BigInteger(), nullable=False),
    )
    op.create_index("report_lines_by_player", "report_lines", ["player_id"])


def _add_mail() -> None:
    op.create_table(
        "mail_addresses",
        sa.Column(
            "player_id",
            sa.Text(),
            sa.ForeignKey("players.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("address_key", sa.Text(), nullable=False),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.Column("reminded_at_ms", sa.Text(), nullable=False),
        sa.Column("leased_until_ms", sa.BigInteger(), nullable=False),
    )
    op.create_index("mail_addresses_by_key", "mail_addresses", ["address_key"])

    def address() -> sa.ForeignKey:
        return sa.ForeignKey("mail_addresses.player_id", ondelete="CASCADE")

    op.create_table(
        "mail_links",
        sa.Column("token_hash", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), address(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("seal", sa.Text(), nullable=False),
        sa.Column("expires_at_ms", sa.BigInteger(), nullable=False),
    )
    op.create_index("mail_links_by_player", "mail_links", ["player_id"])
    op.create_index("mail_links_by_expiry", "mail_links", ["expires_at_ms"])
    op.create_table(
        "mail_reminders",
        sa.Column("player_id", sa.Text(), address(), primary_key=True),
        sa.Column("game_id", sa.Text(), primary_key=True),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("due_at_ms", sa.BigInteger(), nullable=False),
        sa.Column("ticket", sa.BigInteger(), nullable=False),
    )
