"""What the game service tells Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

from letterhall.rules import RULE_SETS
from letterhall.runtime.metrics import SECONDS_BUCKETS

GAMES_STARTED = Counter("letterhall_games_started_total", "Games that began.", ["rules"])
GAMES_FINISHED = Counter("letterhall_games_finished_total", "Games that ended.", ["rules"])
GAMES_PLAYING = Gauge("letterhall_games_playing", "Games in play in the whole database.")
MOVES = Counter("letterhall_moves_total", "Entries added to games' histories.", ["rules"])
WORDS_REFUSED = Counter("letterhall_words_refused_total", "Moves refused as no word.", ["rules"])
RATE_LIMITED = Counter("letterhall_rate_limited_total", "Calls that a limit refused.", ["limit"])
OLDEST_DUE = Gauge(
    "letterhall_oldest_due_seconds", "How long the oldest background work has been due.", ["kind"]
)
DATABASE_SECONDS = Histogram(
    "letterhall_database_duration_seconds",
    "How long each read or transaction took.",
    ["operation"],
    buckets=SECONDS_BUCKETS,
)
DATABASE_ERRORS = Counter("letterhall_database_errors_total", "Reads and transactions that failed.")
DATABASE_QUEUE = Gauge("letterhall_database_queue", "Reads and transactions waiting or under way.")
WRITE_CONFLICTS = Counter(
    "letterhall_write_conflicts_total", "Changes decided again because another came first."
)
SUBSCRIPTIONS = Gauge("letterhall_subscriptions", "Live subscriptions on this replica.")
OUTAGE_SECONDS = Counter(
    "letterhall_outage_seconds_total", "Time in which no move could be taken, given back to clocks."
)
BACKUP_AGE = Gauge(
    "letterhall_backup_age_seconds", "Time since the last backup began; infinite if there is none."
)
PUSHES = Counter(
    "letterhall_pushes_total",
    "Requests to push services, by what came of it.",
    ["service", "outcome"],
)
MAILS = Counter("letterhall_mails_total", "Tries to send a mail.", ["kind", "outcome"])
MAIL_SECONDS = Histogram(
    "letterhall_mail_duration_seconds",
    "How long the mail server took over each try.",
    buckets=(0.1, 0.3, 1, 3, 10, 30),
)

# A series that first appears at 1 hides that first event from rate().
for counter in (GAMES_STARTED, GAMES_FINISHED, MOVES, WORDS_REFUSED):
    for name in RULE_SETS:
        counter.labels(name)
for kind in ("confirm", "reset", "reminder"):
    for outcome in ("sent", "refused", "failed"):
        MAILS.labels(kind, outcome)
