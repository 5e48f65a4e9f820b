"""The tables of the current format. A change here needs a migration beside it.

Times are milliseconds since 1970. Ids are random text, so rows can move between databases.
"""

from enum import IntEnum
from typing import Any

import orjson
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Row,
    Table,
    Text,
    TypeDecorator,
    text,
)

AnyRow = Row[*tuple[Any, ...]]

metadata = MetaData()


class Json(TypeDecorator[Any]):
    """JSON as plain text, alike on both databases. No query looks inside it."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else orjson.dumps(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else orjson.loads(value)


class ShownTo(IntEnum):
    """Who sees a game among a player's results."""

    NOBODY = 0
    PLAYER = 1
    ALL = 2


def _part_of(owner: str, name: str, *, primary_key: bool = True) -> Column[str]:
    """A column that ties a row to the one that it is deleted with."""
    key = ForeignKey(f"{owner}.id", ondelete="CASCADE")
    return Column(name, Text, key, primary_key=primary_key, nullable=False)


def _sparse_index(name: str, *columns: str, unique: bool = False) -> Index:
    """An index that leaves out the rows whose last column is null."""
    where = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    # These two are null for guests and deleted accounts.
    Column("name_key", Text),
    Column("password_hash", Text),
    Column("bot", Boolean, nullable=False),
    Column("banned", Boolean, nullable=False),
    Column("deleted", Boolean, nullable=False),
    Column("joined_at_ms", BigInteger, nullable=False),
    # When the row goes, unless the player comes back or has a game. Null for accounts.
    Column("purge_at_ms", BigInteger),
    # Null is no, since format 1 leaves it so.
    Column("admin", Boolean),
    Column("silenced_until_ms", BigInteger),
    # When `banned` is to be lifted. Null is never.
    Column("banned_until_ms", BigInteger),
    _sparse_index("players_by_name", "name_key", unique=True),
    _sparse_index("players_by_purge", "purge_at_ms"),
    # In a language's order, names that begin alike need not lie together.
    Index("players_by_prefix", "name_key", postgresql_ops={"name_key": 'COLLATE "C"'}),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    _part_of("players", "player_id", primary_key=False),
    # Only a bot's API token has one.
    Column("label", Text),
    Column("created_at_ms", BigInteger, nullable=False),
    Index("sessions_by_player", "player_id"),
)

relations = Table(
    "relations",
    metadata,
    _part_of("players", "player_id"),
    _part_of("players", "other_id"),
    Column("relation", Text, nullable=False),
    Index("relations_by_other", "other_id"),
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("rules", Text, nullable=False),
    Column("options", Json, nullable=False),
    Column("words_hash", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("draws_lots", Boolean, nullable=False),
    Column("rematch_id", Text),
    Column("notices", Json, nullable=False),
    Column("has_chat", Boolean, nullable=False),
    # Scores and whose turn it is. Null until play begins.
    Column("standing", Json),
    Column("created_at_ms", BigInteger, nullable=False),
    Column("updated_at_ms", BigInteger, nullable=False),
    # Qualifies the notice "computer_unreachable". Format 1 cannot read a notice that is new to it.
    Column("computer_is_preparing", Boolean),
    # The next background work, when it is due, and until when a replica has claimed it.
    # All but a deadline is in `jobs` too, and is here for replicas of format 1.
    Column("due_work", Text),
    Column("due_at_ms", BigInteger),
    Column("leased_until_ms", BigInteger, nullable=False),
    Column("rematch_of", Text),
    # Why the table closed before play began, and at whose wish.
    Column("closure", Json),
    # By player: the last chat line from before they sat down, and the last that they have read.
    Column("chat_hidden_to", Json),
    Column("chat_read_to", Json),
    # For a table that pairing made: its kind, and its number among those of that kind.
    Column("pool", Text),
    Column("pool_number", Integer),
    # For a game of a tournament: which, and the rest of its `Fixture`.
    Column("tournament_id", Text),
    Column("fixture", Json),
    _sparse_index("games_by_tournament", "status", "tournament_id"),
    _sparse_index("games_by_pool", "pool", "pool_number", unique=True),
    Index("games_by_status", "status", "listed", "created_at_ms"),
    _sparse_index("games_by_due", "due_work", "due_at_ms"),
)

# A query must say these in the same words to use their indexes.
UNCOUNTED = text("ended_at_ms IS NOT NULL AND player_id IS NOT NULL AND counted IS NULL")
PUBLIC_RESULT = text("shown_to = 2")

seats = Table(
    "seats",
    metadata,
    _part_of("games", "game_id"),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    # In an open seat, the player invited to it.
    Column("player_id", Text, ForeignKey("players.id")),
    Column("level", Text),
    Column("host", Boolean, nullable=False),
    Column("ready", Boolean, nullable=False),
    # The rating that a finished, rated game changed, and by how much.
    Column("rating", Integer),
    Column("rating_change", Integer),
    Column("ended_at_ms", BigInteger),
    # A `ShownTo`, set when the game ends.
    Column("shown_to", Integer),
    # Of whoever plays a local seat.
    Column("local_name", Text),
    # Set once the ended game is in its player's records. Format 1 leaves it null.
    Column("counted", Boolean),
    # The computer's step is picked to suit the people at the table.
    Column("matched", Boolean),
    Index("seats_by_player", "player_id", "ended_at_ms", "game_id"),
    *(
        Index(name, "player_id", "ended_at_ms", "game_id", sqlite_where=of, postgresql_where=of)
        for name, of in (("seats_to_count", UNCOUNTED), ("seats_shown_to_all", PUBLIC_RESULT))
    ),
)

# A row for each version of a game that added events or answered a request with an id.
journal = Table(
    "journal",
    metadata,
    _part_of("games", "game_id"),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("events", Json, nullable=False),
    # Digests of the player with their request id, and of what they asked.
    Column("request_key", Text),
    Column("request_body", Text),
    _sparse_index("journal_by_request", "request_key", unique=True),
)

chat = Table(
    "chat",
    metadata,
    _part_of("games", "game_id"),
    Column("version", Integer, primary_key=True, autoincrement=False),
    _part_of("players", "player_id", primary_key=False),
    Column("text", Text, nullable=False),
    Column("sent_at_ms", BigInteger, nullable=False),
    Index("chat_by_player", "player_id"),
)

# A query must say this in the same words to use the index.
ONCE_SETTLED = text("deviation <= 110")

ratings = Table(
    "ratings",
    metadata,
    _part_of("players", "player_id"),
    Column("rules", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    # When `deviation` was last right. It has been widening since.
    Column("rated_at_ms", BigInteger),
    Index("ratings_by_rank", "rules", "rating"),
    Index(
        "ratings_once_settled",
        *("rules", "rating", "deviation", "rated_at_ms"),
        sqlite_where=ONCE_SETTLED,
        postgresql_where=ONCE_SETTLED,
    ),
)

rating_history = Table(
    "rating_history",
    metadata,
    _part_of("players", "player_id"),
    Column("rules", Text, primary_key=True),
    # How many rated games the player had finished, with this one.
    Column("games", Integer, primary_key=True, autoincrement=False),
    Column("game_id", Text, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
)

# Not in `relations`, since format 1 reads every row there as a mute.
stars = Table(
    "stars",
    metadata,
    _part_of("players", "player_id"),
    _part_of("players", "other_id"),
    Index("stars_by_other", "other_id"),
)


def _results() -> list[Column[int]]:
    return [Column(name, Integer, nullable=False) for name in ("wins", "losses", "draws")]


# A player's results against one other, and the last game that they finished together.
opponents = Table(
    "opponents",
    metadata,
    _part_of("players", "player_id"),
    _part_of("players", "other_id"),
    *_results(),
    Column("last_game_id", Text, nullable=False),
    Column("last_at_ms", BigInteger, nullable=False),
    Index("opponents_by_recency", "player_id", "last_at_ms", "other_id"),
    Index("opponents_by_other", "other_id"),
)

# A player's totals and bests at one game. The word's columns are null until they have played one.
records = Table(
    "records",
    metadata,
    _part_of("players", "player_id"),
    Column("rules", Text, primary_key=True),
    *_results(),
    Column("points", BigInteger, nullable=False),
    Column("bingos", Integer, nullable=False),
    Column("game_score", Integer, nullable=False),
    Column("game_id", Text, nullable=False),
    Column("game_at_ms", BigInteger, nullable=False),
    Column("word", Text),
    Column("word_score", Integer),
    Column("word_game_id", Text),
    Column("word_at_ms", BigInteger),
)

# The queue of due work. The columns are the fields of a `Job`.
jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("due_at_ms", BigInteger, nullable=False),
    Column("leased_until_ms", BigInteger, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("ticket", BigInteger, nullable=False),
    Index("jobs_by_due", "kind", "due_at_ms", "ticket"),
)

# The replicas that report presence, and when each last did.
replicas = Table(
    "replicas",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen_at_ms", BigInteger, nullable=False),
)

# Who has a page in front of them, and its game, or "". It lasts only while its replica reports.
presence = Table(
    "presence",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("game_id", Text, primary_key=True),
    _part_of("replicas", "replica_id"),
    Index("presence_by_replica", "replica_id"),
)

# A player without a row has the defaults.
notice_choices = Table(
    "notice_choices",
    metadata,
    _part_of("players", "player_id"),
    # By channel, the kinds of notice that they want.
    Column("kinds", Json),
    # The start, the end and the time zone.
    Column("quiet_hours", Json),
    Column("language", Text, nullable=False),
)

# A browser's Web Push subscription, which ends with the session that gave it.
push_devices = Table(
    "push_devices",
    metadata,
    # A digest of the endpoint.
    Column("id", Text, primary_key=True),
    _part_of("players", "player_id", primary_key=False),
    Column(
        "token_hash", Text, ForeignKey("sessions.token_hash", ondelete="CASCADE"), nullable=False
    ),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("seen_at_ms", BigInteger, nullable=False),
    Index("push_devices_by_player", "player_id"),
    Index("push_devices_by_session", "token_hash"),
)

# One row, made when it is first needed: the hall's private VAPID key, as PEM.
push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private_key", Text, nullable=False),
)

mail_addresses = Table(
    "mail_addresses",
    metadata,
    _part_of("players", "player_id"),
    Column("address", Text, nullable=False),
    # Folded as a name is. Several accounts may share one.
    Column("address_key", Text, nullable=False),
    Column("confirmed", Boolean, nullable=False),
    # When the latest reminders were sent, and until when a replica may be sending one.
    Column("reminded_at_ms", Json, nullable=False),
    Column("leased_until_ms", BigInteger, nullable=False),
    Index("mail_addresses_by_key", "address_key"),
)


def _part_of_address(*, primary_key: bool) -> Column[str]:
    key = ForeignKey("mail_addresses.player_id", ondelete="CASCADE")
    return Column("player_id", Text, key, primary_key=primary_key, nullable=False)


mail_links = Table(
    "mail_links",
    metadata,
    Column("token_hash", Text, primary_key=True),
    _part_of_address(primary_key=False),
    Column("purpose", Text, nullable=False),
    # A digest of the address and the password's hash, as they were when it was sent.
    Column("seal", Text, nullable=False),
    Column("expires_at_ms", BigInteger, nullable=False),
    Index("mail_links_by_player", "player_id"),
    Index("mail_links_by_expiry", "expires_at_ms"),
)

# The notices that wait for a player's next mail.
mail_reminders = Table(
    "mail_reminders",
    metadata,
    _part_of_address(primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("due_at_ms", BigInteger, nullable=False),
    Column("ticket", BigInteger, nullable=False),
)

hall_settings = Table(
    "hall_settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Json),
)

# Links that let people register in a members' hall.
invites = Table(
    "invites",
    metadata,
    Column("code", Text, primary_key=True),
    Column("label", Text, nullable=False),
    Column("uses", Integer, nullable=False),
    Column("used", Integer, nullable=False),
    Column("revoked", Boolean, nullable=False),
    Column("created_at_ms", BigInteger, nullable=False),
    Column("expires_at_ms", BigInteger, nullable=False),
)

# The columns are the fields of an `AdminAct`. An act outlives the players and game that it names.
admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at_ms", BigInteger, nullable=False),
    Column("admin_id", Text),
    Column("what", Json, nullable=False),
    Column("player_id", Text),
    Column("game_id", Text),
    Column("until_ms", BigInteger),
    Column("note", Text, nullable=False),
    Index("admin_log_by_time", "at_ms", "id"),
    Index("admin_log_by_player", "player_id"),
)

# The reviews that replicas of format 1 have been asked for and that are not complete.
review_queue = Table(
    "review_queue",
    metadata,
    _part_of("games", "game_id"),
    Column("asked_at_ms", BigInteger, nullable=False),
    Column("leased_until_ms", BigInteger, nullable=False),
)

analyses = Table(
    "analyses",
    metadata,
    _part_of("games", "game_id"),
    Column("turn", Integer, primary_key=True, autoincrement=False),
    # A serialised letterhall.v1.TurnAnalysis.
    Column("analysis", LargeBinary, nullable=False),
    # The stamp of the family setting that it was made under, if that was on.
    Column("family", Text),
    # True once it is refined, or cannot be. Otherwise null.
    Column("settled", Boolean),
)

# The turns that each player has missed.
practice = Table(
    "practice",
    metadata,
    _part_of("players", "player_id"),
    _part_of("games", "game_id"),
    Column("turn", Integer, primary_key=True, autoincrement=False),
    # Null once it is solved.
    Column("due_at_ms", BigInteger),
    Index("practice_by_game", "game_id"),
)

# One row: the last moment at which some replica could have taken a move.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("served_at_ms", BigInteger, nullable=False),
    Column("expects_front_end", Boolean, nullable=False),
    Column("last_outage_at_ms", BigInteger, nullable=False),
)

outages = Table(
    "outages",
    metadata,
    Column("ended_at_ms", BigInteger, primary_key=True, autoincrement=False),
    Column("began_at_ms", BigInteger, nullable=False),
)

# The spans in which the lexicon lacked a word list that games in play use.
word_outages = Table(
    "word_outages",
    metadata,
    Column("name", Text, primary_key=True),
    Column("words_hash", Text, primary_key=True),
    Column("began_at_ms", BigInteger, primary_key=True, autoincrement=False),
    Column("ended_at_ms", BigInteger),
)

# What a player can be known again by. `kind` is a `Mark`.
marks = Table(
    "marks",
    metadata,
    _part_of("players", "player_id"),
    Column("digest", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("seen_at_ms", BigInteger, nullable=False),
    # Until then no new player may come from this network.
    Column("barred_until_ms", BigInteger),
    Index("marks_by_digest", "digest"),
    Index("marks_by_age", "seen_at_ms"),
)

# The columns are the fields of a `Note`, with the key of the name that a renamed player had.
notes = Table(
    "notes",
    metadata,
    _part_of("players", "player_id"),
    Column("kind", Text, primary_key=True),
    Column("detail", Text, nullable=False),
    Column("until_ms", BigInteger),
    Column("former_key", Text),
    Index("notes_by_former_name", "former_key"),
)

reset_links = Table(
    "reset_links",
    metadata,
    _part_of("players", "player_id"),
    Column("token_hash", Text, nullable=False),
    # The password's hash, as the reset left it.
    Column("seal", Text, nullable=False),
    Column("expires_at_ms", BigInteger, nullable=False),
    Index("reset_links_by_token", "token_hash"),
)

reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("players", "reporter_id", primary_key=False),
    _part_of("players", "reported_id", primary_key=False),
    Column("reported_name", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("game_id", Text),
    Column("made_at_ms", BigInteger, nullable=False),
    Column("resolved_at_ms", BigInteger),
    Column("resolution", Text),
    Index("reports_by_state", "resolved_at_ms", "made_at_ms"),
    Index("reports_by_reporter", "reporter_id"),
    Index("reports_by_reported", "reported_id"),
)

# A table's chat as it stood when it was reported, with the names of that time.
report_lines = Table(
    "report_lines",
    metadata,
    _part_of("reports", "report_id"),
    Column("version", Integer, primary_key=True, autoincrement=False),
    _part_of("players", "player_id", primary_key=False),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("sent_at_ms", BigInteger, nullable=False),
    Index("report_lines_by_player", "player_id"),
)

# No foreign key leads from these three to a player: an event outlives a guest's row.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("plan", Json, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("director_id", Text, nullable=False),
    Column("series_id", Text),
    Column("status", Text, nullable=False),
    Column("ending", Text),
    # These two are for lists, which read neither rounds nor entrants.
    Column("round", Integer, nullable=False),
    Column("player_count", Integer, nullable=False),
    Column("corrections", Json, nullable=False),
    Column("created_at_ms", BigInteger, nullable=False),
    Column("starts_at_ms", BigInteger),
    Column("pair_from_ms", BigInteger, nullable=False),
    Column("ended_at_ms", BigInteger),
    # As in `journal`, of the request that made it.
    Column("request_key", Text),
    Column("request_body", Text),
    Index("tournaments_by_status", "status", "listed", "ended_at_ms"),
    Index("tournaments_by_director", "director_id", "status"),
    Index("tournaments_by_series", "series_id"),
    Index("tournaments_by_request", "request_key", unique=True),
)

entrants = Table(
    "entrants",
    metadata,
    _part_of("tournaments", "tournament_id"),
    # A player's id, or one made up for a computer.
    Column("id", Text, primary_key=True),
    Column("seed", Integer, nullable=False),
    Column("level", Text),
    Column("computer_name", Text),
    Column("rating", Integer),
    Column("state", Text, nullable=False),
    # Null until the event has finished, and in one that had no round.
    Column("place", Integer),
    Column("wins", Double),
    Column("spread", Integer),
    Index("entrants_by_player", "id"),
)

puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("rules", Text, nullable=False),
    Column("words", Text, nullable=False),
    # Since 1970, in UTC.
    Column("day", Integer, nullable=False),
    Column("words_hash", Text, nullable=False),
    Column("board", Json, nullable=False),
    Column("events", Json, nullable=False),
    Column("answer", Json, nullable=False),
    Index("puzzles_by_day", "day"),
)

puzzle_attempts = Table(
    "puzzle_attempts",
    metadata,
    _part_of("puzzles", "puzzle_id"),
    _part_of("players", "player_id"),
    Column("tries", Json, nullable=False),
    Column("used", Integer, nullable=False),
    Column("state", Text, nullable=False),
    # It was last changed on the puzzle's own day.
    Column("in_time", Boolean, nullable=False),
    Index("puzzle_attempts_by_player", "player_id"),
)

series = Table(
    "series",
    metadata,
    Column("id", Text, primary_key=True),
    Column("plan", Json, nullable=False),
    Column("director_id", Text, nullable=False),
    Column("computers", Json, nullable=False),
    Column("first_at_ms", BigInteger, nullable=False),
    Column("every_days", Integer, nullable=False),
    Column("time_zone", Text, nullable=False),
    Column("season_starts", Json, nullable=False),
    Column("stopped", Boolean, nullable=False),
    Column("request_key", Text),
    Column("request_body", Text),
    Index("series_by_director", "director_id"),
    Index("series_by_request", "request_key", unique=True),
)

tournament_rounds = Table(
    "tournament_rounds",
    metadata,
    _part_of("tournaments", "tournament_id"),
    Column("round", Integer, primary_key=True, autoincrement=False),
    # The tournament's, when this round last changed.
    Column("version", Integer, nullable=False),
    Column("pairings", Json, nullable=False),
)
