"""The benchmarks' own tools."""

import socket
import threading

import pytest

from bench import report
from bench.generator import Generator
from bench.servers import CLIENT_CORE
from bench.zone import Zone, wire
from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.respond import respond
from tests.support import needs
from tests.support.world import zone_key


def test_a_run_replaces_only_its_own_rows_and_section(tmp_path):
    page = tmp_path / "performance.md"
    page.write_text(
        "Intro\n<!-- bench summary --><!-- end -->\nMethod\n<!-- bench a -->old<!-- end -->\nEnd\n"
    )
    for name, figure in [("a", "first"), ("b", "other"), ("a", "second")]:
        result = report.Result([report.Row(name, figure, "low", False)], f"{figure} run", {name: "<svg/>"})
        report.write(name, result, ["a", "b"], tmp_path)
    text = page.read_text()
    assert "| a | second | low | **no** |\n| b | other | low | **no** |" in text
    for part in ("Intro", "Method", "End", "second run", "other run", "(performance/b"):
        assert part in text
    assert "old" not in text and "first" not in text


def test_the_generator_notices_a_wrong_answer(tmp_path):
    needs.program("cc")
    zone, catalog, damaging = Zone(100), Catalog(), threading.Event()
    catalog.put(zone_key(), zone.table.content([wire()]).version(1))
    catalog.complete = True
    generator = Generator(tmp_path, CLIENT_CORE)
    generator.load(zone.existing())

    def serve():
        while True:
            query, client = sock.recvfrom(512)
            if not query:
                return
            reply = respond(query, catalog)
            if damaging.is_set():
                reply = reply[:-1] + b"\xff"
            sock.sendto(reply, client)

    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.bind(("127.0.0.1", 0))
        server = threading.Thread(target=serve, daemon=True)
        server.start()
        run = generator.run(sock.getsockname()[1], 0.1, rate=1000)
        assert run.sent == 100 and 0 < run.p50 <= run.p99
        damaging.set()
        with pytest.raises(AssertionError, match=r"wrong=[1-9]"):
            generator.run(sock.getsockname()[1], 0.1)
        sock.sendto(b"", sock.getsockname())  # An empty packet ends the server.
        server.join()
