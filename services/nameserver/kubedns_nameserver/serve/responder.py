"""Answers from a catalog, counted, with our own faults contained."""

import logging
import time
from collections.abc import Iterator

from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.respond import respond, server_failure

_RCODES = {0: "NOERROR", 1: "FORMERR", 2: "SERVFAIL", 3: "NXDOMAIN", 4: "NOTIMP", 5: "REFUSED"}
_RCODES |= {6: "YXDOMAIN", 9: "NOTAUTH"}

log = logging.getLogger(__name__)


class Responder(Collector):
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._replies = [0] * 16  # plain integers: a Prometheus counter takes a lock
        self._quiet_until = 0.0

    def answer(self, query: bytes, tcp: bool) -> bytes | None:
        try:
            reply = respond(query, self._catalog, tcp)
        except Exception:
            if time.monotonic() > self._quiet_until:
                self._quiet_until = time.monotonic() + 10
                log.exception("cannot answer %s", query[:300].hex())
            reply = server_failure(query)
        if reply:
            self._replies[reply[3] & 15] += 1
        return reply

    def collect(self) -> Iterator[CounterMetricFamily]:
        family = CounterMetricFamily(
            "kubedns_dns_replies", "Replies by the header's rcode.", labels=["rcode"]
        )
        for rcode, name in _RCODES.items():
            family.add_metric([name], self._replies[rcode])
        yield family
