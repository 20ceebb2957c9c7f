"""A server that is told to stop stays for as long as queries come."""

import json
import os
import signal
import socket
import time
from contextlib import suppress

import dns.message

from kubedns_common.service.process import QUIET_SECONDS
from tests.support import needs
from tests.support.objects import entry, zone
from tests.support.stack import Service
from tests.support.waiting import until


def test_queries_that_only_the_compiled_loop_sees_keep_a_server_draining(tmp_path):
    needs.compiled_loop()
    path = tmp_path / "a.json"
    path.write_text(json.dumps(zone()) + json.dumps(entry("web", A=["192.0.2.1"])))
    arguments = ["serve", path, "--no-rest", "--udp-loop=compiled", "--drain-limit-seconds=600"]
    server = Service("serve", arguments, tmp_path, dns=True)
    query = dns.message.make_query("web.ex.test", "A").to_wire()
    try:
        server.wait().answers("web.ex.test", ["192.0.2.1"])
        stopped = last_answered = time.monotonic()
        os.kill(server.pid, signal.SIGTERM)
        while (sent := time.monotonic()) < stopped + QUIET_SECONDS + 2:
            # If this test stalls, the server is right to leave. So only the time of its leaving is judged.
            with socket.socket(type=socket.SOCK_DGRAM) as sock, suppress(OSError):
                sock.settimeout(1)
                sock.connect(server.dns)
                sock.send(query)
                sock.recv(512)
                last_answered = sent
            time.sleep(0.1)
        until(lambda: server.returncode is not None, 90)
        assert time.monotonic() - last_answered >= QUIET_SECONDS
    finally:
        server.stop()
    assert server.returncode == 0
