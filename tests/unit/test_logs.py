"""Log lines, the query log and liveness."""

import json
import logging
import sys
import time

import dns.message
import pytest
from prometheus_client import REGISTRY

from kubedns_common.answer.catalog import Catalog
from kubedns_common.service import logs, process
from kubedns_nameserver.serve import query_log
from kubedns_nameserver.serve.responder import Responder
from tests.support.waiting import until

HOSTILE = 'a\n2026-01-01 ERROR forged\r\x1b[2J\u2028\x85"%s\ud800'


def record(exception=None):
    return logging.LogRecord("kubedns", logging.WARNING, "", 0, "said %s", (HOSTILE,), exception)


@pytest.mark.parametrize("name", logs.FORMATS)
def test_a_users_text_stays_on_its_line(name):
    line = logs.FORMATS[name]().format(record())
    assert line.replace("\ud800", "").isprintable()
    if name != "text":
        assert json.loads(line)["message"] == f"said {HOSTILE}"


def test_no_line_of_a_traceback_can_pass_for_a_record():
    try:
        raise ValueError(HOSTILE)
    except ValueError:
        first, *rest = logs.FORMATS["text"]().format(record(sys.exc_info())).splitlines()
    assert "WARNING said" in first and all(line.startswith("  ") for line in rest)


def test_queries_are_answered_while_the_log_is_blocked(monkeypatch):
    monkeypatch.setattr(query_log, "BACKLOG", 5)
    lines, handler = [], logging.Handler()
    handler.emit = lambda record: lines.append(record.getMessage())
    monkeypatch.setattr(query_log.log, "handlers", [handler])
    responder = Responder(Catalog(), query_log.QueryLog())
    query = dns.message.make_query("a.test", "MX").to_wire()
    before = REGISTRY.get_sample_value("kubedns_query_log_dropped_total")
    with handler.lock:
        for packet in [bytes(12), *[query] * 99]:
            assert responder.answer(packet, False, ("::ffff:192.0.2.9", 1))
    dropped = REGISTRY.get_sample_value("kubedns_query_log_dropped_total") - before
    until(lambda: len(lines) + dropped == 100)
    assert dropped >= 94
    assert lines[:2] == [
        "query 192.0.2.9 udp - - FORMERR answers=0 bytes=12",
        "query 192.0.2.9 udp a.test. MX SERVFAIL answers=0 bytes=24",
    ]


def test_a_process_whose_event_loop_stands_still_is_not_alive(monkeypatch):
    health, later = process.Health(), time.monotonic() + process.STUCK_AFTER + 1
    assert health.is_alive()
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert not health.is_alive()
