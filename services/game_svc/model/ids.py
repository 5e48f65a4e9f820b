"""Ids that cannot be guessed."""

import base64
import re
import secrets

_ID = re.compile(r"[a-z0-9]{1,32}")


def is_id(text: str) -> bool:
    """Checked before any query: PostgreSQL cannot even compare text that holds a NUL."""
    return _ID.fullmatch(text) is not None


def new_id() -> str:
    """100 random bits, in letters and digits that survive any chat program's link detection."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()[:20]
