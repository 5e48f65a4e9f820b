"""A DNS server on loopback, in place of a cluster's or of Docker's."""

import socket
import socketserver
import struct
import threading
import time
from contextlib import contextmanager

HEADER_BYTES = 12
TYPE_A = b"\0\1"


class _Answer(socketserver.BaseRequestHandler):
    def handle(self):
        query, link = self.request
        end = query.index(0, HEADER_BYTES) + 5  # The name's final zero, its type and its class.
        first_label = query[HEADER_BYTES + 1 :][: query[HEADER_BYTES]].decode().lower()
        found = (
            self.server.records.get(first_label, []) if query[end - 4 : end - 2] == TYPE_A else []
        )
        if self.server.lookups is not None:
            self.server.lookups[first_label].append(time.monotonic())
        header = query[:2] + struct.pack("!5H", 0x8580, 1, len(found), 0, 0)
        record = struct.pack("!3HIH", 0xC000 | HEADER_BYTES, 1, 1, 0, 4)
        answers = b"".join(record + socket.inet_aton(address) for address in found)
        link.sendto(header + query[HEADER_BYTES:end] + answers, self.client_address)


@contextmanager
def name_server(records, lookups=None):
    """Gives its address. `records`, which may change, has a list of IPv4 addresses by host name.

    `lookups` gathers the times at which each was asked for.
    """
    with socketserver.UDPServer(("127.0.0.1", 0), _Answer) as server:
        server.records, server.lookups = records, lookups
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
