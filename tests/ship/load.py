"""A steady stream of queries."""

import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.support.dns_client import ask

TIMEOUT = 5  # as a stub resolver's. No query is sent twice


@contextmanager
def queries(server, name, per_second, ports):
    """Counts the outcomes when the block ends. Every tenth query is TCP; the others come from `ports`."""
    outcomes, asked, stop = Counter(), [], threading.Event()

    def one(tcp, port):
        try:
            reply = ask(53, name, host=server, tcp=tcp, timeout=TIMEOUT, source_port=port)
        except (OSError, EOFError) as error:
            return repr(error)
        return " ".join(reply.values) or f"{reply.rcode} ({'TCP' if tcp else 'UDP'})"

    def pace():
        start = time.monotonic()
        for number in itertools.count():
            if stop.wait(max(0, start + number / per_second - time.monotonic())):
                return
            tcp = number % 10 == 0
            asked.append(pool.submit(one, tcp, 0 if tcp else next(ports)))

    with ThreadPoolExecutor(per_second) as pool:
        pacer = pool.submit(pace)
        try:
            yield outcomes
        finally:
            stop.set()
            pacer.result()
    outcomes.update(query.result() for query in asked)
