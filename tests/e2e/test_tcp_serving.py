"""A running server's TCP connections are counted, and last for as long as it drains."""

import json
import os
import signal
import socket
import sys

import dns.message
import dns.query
import dns.rcode
import pytest

from tests.support import needs
from tests.support.objects import entry, zone
from tests.support.stack import Service
from tests.support.waiting import until

PATIENCE = 30


def rcode(sock, name):
    dns.query.send_tcp(sock, dns.message.make_query(name, "A"))
    reply, _ = dns.query.receive_tcp(sock)
    return dns.rcode.to_text(reply.rcode())


@pytest.mark.parametrize("loop", ["compiled", "portable"])
def test_a_server_that_drains_goes_on_answering_and_counting(tmp_path, loop):
    if loop == "compiled":
        if sys.platform != "linux":
            pytest.skip("the compiled loop needs Linux")
        needs.compiled_loop()
    path = tmp_path / "a.json"
    path.write_text(json.dumps(zone()) + json.dumps(entry("web", A=["192.0.2.1"])))
    arguments = ["serve", path, f"--udp-loop={loop}", "--drain-seconds=600", "--tcp-idle-timeout=600"]
    server = Service("serve", arguments, tmp_path, dns=True, rest=True)
    try:
        server.wait()
        with socket.create_connection(server.dns, PATIENCE) as old:
            assert rcode(old, "web.ex.test") == "NOERROR"
            os.kill(server.pid, signal.SIGTERM)
            until(lambda: not server.is_ready())
            assert rcode(old, "gone.ex.test") == "NXDOMAIN"
            with socket.create_connection(server.dns, PATIENCE) as new:
                assert [rcode(new, name) for name in ("other.test", "web.ex.test")] == ["REFUSED", "NOERROR"]
                for name, count in {"NOERROR": 2, "NXDOMAIN": 1, "REFUSED": 1}.items():
                    assert server.metric("kubedns_dns_replies_total", rcode=name) == count
                os.kill(server.pid, signal.SIGTERM)  # a second signal ends the wait
                assert old.recv(1) == new.recv(1) == b""
        until(lambda: server.returncode is not None)
    finally:
        server.stop()
    assert server.returncode == 0 and "Traceback" not in server.log_file.read_text()
