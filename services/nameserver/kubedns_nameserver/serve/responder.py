"""Answers from a catalog, counted, with our own faults contained."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.names import Name, to_text
from kubedns_common.answer.query import NOERROR, NXDOMAIN, REFUSED, SERVFAIL
from kubedns_common.answer.respond import respond, server_failure
from kubedns_nameserver.serve.query_log import RCODES, QueryLog

log = logging.getLogger(__name__)


class Responder(Collector):
    def __init__(self, catalog: Catalog, query_log: QueryLog | None = None) -> None:
        self._catalog = catalog
        self._query_log = query_log
        # By served domain, so that no client can add a series. Plain integers: a counter takes a lock.
        self._replies: defaultdict[Name, list[int]] = defaultdict(lambda: [0] * 16, {b"": [0] * 16})
        self._quiet_until = 0.0

    def answer(self, query: bytes, tcp: bool, client: Any) -> bytes | None:
        """`client` is its socket address."""
        catalog = self._catalog
        catalog.asked = b""
        try:
            reply = respond(query, catalog, tcp, client)
        except Exception:
            if time.monotonic() > self._quiet_until:
                self._quiet_until = time.monotonic() + 10
                log.exception("cannot answer %s", query[:300].hex())
            reply = server_failure(query)
        if reply:
            self._replies[catalog.asked][reply[3] & 15] += 1
            if self._query_log:
                self._query_log.add(reply, tcp, client, catalog.asked)
        return reply

    def collect(self) -> Iterator[CounterMetricFamily]:
        """On another thread than `answer`."""
        family = CounterMetricFamily(
            "kubedns_dns_replies", "Replies by domain and the header's rcode.", labels=["zone", "rcode"]
        )
        for domain, counts in self._replies.copy().items():
            if domain and domain not in self._catalog.domains:
                self._replies.pop(domain, None)
                continue
            # These are there from the start, or rate() would miss their first burst.
            usual = (NOERROR, NXDOMAIN, SERVFAIL) if domain else (REFUSED, SERVFAIL)
            for rcode, count in enumerate(counts):
                if count or rcode in usual:
                    zone = to_text(domain) if domain else ""
                    family.add_metric([zone, RCODES.get(rcode, f"RCODE{rcode}")], count)
        yield family
