"""Interpreter settings that keep a busy server's pauses short. `make load` shows their effect."""

import gc
import sys

_YOUNG_OBJECTS = 2000
_YOUNG_COLLECTIONS = 5
_SWITCH_SECONDS = 0.0005


def keep_pauses_short(*, allocations_per_full_collection: int) -> None:
    """Call it once the process has loaded what it keeps for good.

    With thousands of games or sockets, a full collection stops the world for half a second. So
    those are rare, and the young generations stay small enough to collect in a few milliseconds.
    """
    gc.collect()
    gc.freeze()
    older = allocations_per_full_collection // (_YOUNG_OBJECTS * _YOUNG_COLLECTIONS)
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS, older)
    # By default, a thread that commits can wait 5 ms for the interpreter after each statement.
    sys.setswitchinterval(_SWITCH_SECONDS)
