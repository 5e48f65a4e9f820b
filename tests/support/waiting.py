"""Waiting on a condition, so that no test depends on how fast the machine is."""

import time


def wait_until(condition, what="the condition", seconds=60):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    pause = 0.01
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)
    return value
