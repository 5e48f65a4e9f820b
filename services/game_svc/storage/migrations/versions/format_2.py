"""Format 2. It only adds, since replicas that know format 1 run on during an upgrade."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _add_to_tables()
    _add_to_ratings()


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
