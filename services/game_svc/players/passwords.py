"""Argon2id, at 19 MiB and two passes: the least that OWASP recommends, for small servers."""

import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from game_svc.model.errors import bad_request
from letterhall.sentences import say

MIN_LENGTH = 8
MAX_LENGTH = 256

_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def hash_new(password: str) -> str:
    if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
        raise bad_request(
            say(
                "A password needs {min_length} to {max_length} characters.",
                min_length=MIN_LENGTH,
                max_length=MAX_LENGTH,
            )
        )
    return _hasher.hash(_normal(password))


def matches(stored_hash: str, password: str) -> bool:
    try:
        # Composed and decomposed accents differ in length, so this bound is a loose one.
        return len(password) <= 4 * MAX_LENGTH and _hasher.verify(stored_hash, _normal(password))
    except VerifyMismatchError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", password)
