"""How soon a player may be sent another reminder."""

from collections.abc import Sequence

from game_svc.model.clock import DAY, HOUR, MINUTE, SECOND
from game_svc.model.notices import NoticeChoices

# Notices that come together, as when quiet hours end, share a mail.
GATHER_MS = 5 * SECOND
GAP_MS = 1 * HOUR
MAX_A_DAY = 6
WARNING_GAP_MS = 5 * MINUTE
# With less time left than this, a warning by mail would be read too late.
MIN_WARNED_MS = 2 * WARNING_GAP_MS


def next_mail_at_ms(
    reminded_at_ms: Sequence[int], choices: NoticeChoices, *, is_warning: bool
) -> int:
    if not reminded_at_ms:
        return 0
    if is_warning:
        at_ms = reminded_at_ms[-1] + WARNING_GAP_MS
        # It must not be left to wait out quiet hours, by when the game may be lost.
        return 0 if choices.quiet_around(at_ms) else at_ms
    at_ms = reminded_at_ms[-1] + GAP_MS
    if len(reminded_at_ms) >= MAX_A_DAY:
        return max(at_ms, reminded_at_ms[-MAX_A_DAY] + DAY)
    return at_ms
