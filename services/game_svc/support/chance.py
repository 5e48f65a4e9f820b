"""The system's randomness, fetched in blocks."""

import os
from random import SystemRandom

BLOCK_BYTES = 4096


class BufferedSystemRandom(SystemRandom):
    """For one thread. Each call on the system lets go of the GIL, and a draw makes a dozen."""

    _unused = b""

    def getrandbits(self, k: int, /) -> int:
        size = (k + 7) // 8
        if len(self._unused) < size:
            self._unused = os.urandom(max(size, BLOCK_BYTES))
        taken, self._unused = self._unused[:size], self._unused[size:]
        return int.from_bytes(taken) >> (8 * size - k)
