"""The lexicon's own metrics. The runtime measures the rate, errors and duration of its calls."""

from prometheus_client import Counter, Gauge

WORDS_CHECKED = Counter("letterhall_lexicon_words_checked_total", "Words checked against a list.")
LIST_WORDS = Gauge(
    "letterhall_lexicon_list_words", "Words in the current version of each list.", ["list", "hash"]
)
SUBSTITUTIONS = Counter(
    "letterhall_lexicon_substitutions_total",
    "Calls answered from a list's current version because the one asked for is gone.",
)
