"""Asking one question many times, to see how a name server shares out weighted answers."""

import socket
from collections import Counter

import dns.message

DRAWS = 10_000
_BATCH = 50  # So few queries at once cannot overflow a socket's buffer.


def count_answers(server, name, source="127.0.0.1"):
    """Ask DRAWS times, and count the replies by the sorted tuple of their addresses."""
    query = dns.message.make_query(name, "A").to_wire()
    replies = Counter()
    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.bind((source, 0))
        client.connect(server.dns)
        client.settimeout(30)
        for _ in range(DRAWS // _BATCH):
            for _ in range(_BATCH):
                client.send(query)
            replies.update(client.recv(512) for _ in range(_BATCH))
    answers = Counter()
    for reply, count in replies.items():
        (addresses,) = dns.message.from_wire(reply).answer
        answers[tuple(sorted(map(str, addresses)))] += count
    return answers
