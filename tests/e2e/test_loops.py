"""Each of the UDP loops, in a real server."""

import asyncio
import os
import socket
import sys

import dns.message
import dns.query
import pytest
import yaml
from dns.rcode import NOERROR, NXDOMAIN

from kubedns.local.ports import free_port
from kubedns_common.answer.catalog import Catalog
from kubedns_nameserver.serve.responder import Responder
from kubedns_nameserver.serve.transport.loops import LOOPS
from tests.support import needs
from tests.support.objects import entry, zone
from tests.support.stack import Service
from tests.support.waiting import eventually, until
from tests.support.world import World

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only the portable loop runs elsewhere")

A, B = ["192.0.2.1"], ["192.0.2.2"]


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """A server for each loop. They forward to one more server, so that some replies take time."""
    folder, servers = tmp_path_factory.mktemp("loops"), {}
    loops = [loop for loop in LOOPS if loop != "compiled" or needs.has_compiled_loop()]
    ports = {loop: (free_port(), free_port()) for loop in loops}
    upstream_zone = folder / "up.yaml"
    upstream_zone.write_text(yaml.safe_dump_all([zone("up", "up.test"), entry("far", zone="up", A=B)]))
    upstream = Service("up", ["serve", upstream_zone, "--no-rest"], folder, dns=True)
    forwarder = zone(
        "f", "f.test", "dns-system", forward={"to": [str(upstream.dns)], "allow": ["127.0.0.0/8"]}
    )
    (folder / "zones").mkdir()
    (folder / "zones/main.yaml").write_text(yaml.safe_dump_all([zone(), forwarder, entry("web", A=A)]))
    for loop, (any_ipv4, any_address) in ports.items():
        flags = [f"--udp-loop={loop}", "--workers=3", f"--dns=0.0.0.0:{any_ipv4}", f"--dns=:{any_address}"]
        servers[loop] = Service(loop, ["serve", folder / "zones", "--no-rest", *flags], folder, dns=True)
        servers[loop].ports = any_ipv4, any_address, servers[loop].dns.port
    for server in (upstream, *servers.values()):
        server.wait()
    yield servers
    for server in (upstream, *servers.values()):
        server.stop()
    assert {server.returncode for server in servers.values()} == {0}


@pytest.mark.parametrize("loop", LOOPS)
def test_a_mixed_burst_is_answered_from_the_address_that_was_asked_and_counted(servers, loop):
    if loop == "compiled":
        needs.compiled_loop()
    server = servers[loop]
    # Each has the name that is asked for, and the rcode and the number of record sets in the reply.
    kinds = [
        ("web.ex.test", NOERROR, 1),
        ("no.ex.test", NXDOMAIN, 0),
        ("far.up.test", NOERROR, 1),
        ("f.test", NOERROR, 0),
    ]
    for port, host in zip(server.ports, ("127.0.0.5", "127.0.0.6", "127.0.0.1"), strict=True):
        with socket.socket(type=socket.SOCK_DGRAM) as sock:
            sock.connect((host, port))
            sock.settimeout(20)
            for n in range(100):
                name, _, _ = kinds[n % len(kinds)]
                sock.send(dns.message.make_query(name, "A", id=n).to_wire())
                if n % 7 == 0:
                    sock.send(b"scrap" * (n % 3))
            replies = [dns.message.from_wire(sock.recv(512)) for _ in range(100)]
        replies.sort(key=lambda reply: reply.id)
        seen = [(reply.question[0].name.to_text(True), reply.rcode(), len(reply.answer)) for reply in replies]
        assert seen == kinds * 25
    for rcode in ("NOERROR", "NXDOMAIN"):
        assert server.metric("kubedns_dns_replies_total", zone="ex.test.", rcode=rcode) == 75
    assert ("using one worker" in server.log_file.read_text()) == (loop != "compiled")


def test_no_worker_answers_from_a_version_that_another_has_left(servers):
    needs.compiled_loop()
    server = servers["compiled"]
    threads = os.listdir(f"/proc/{server.pid}/task")
    niceness = [os.getpriority(os.PRIO_PROCESS, int(thread)) - os.nice(0) for thread in threads]
    # Each of the three addresses has three workers. Where cores are short, the other threads give way.
    if len(os.sched_getaffinity(0)) <= 3:
        assert niceness.count(0) == 9
    else:
        assert len(threads) > 9
    (server.log_file.parent / "zones/new.yaml").write_text(yaml.safe_dump(entry("new", A=B)))
    until(lambda: server.ask("new.ex.test").values == B)
    assert all(server.ask("new.ex.test", timeout=20).values == B for _ in range(60))


@pytest.fixture
def serve_compiled(monkeypatch):
    """Starts one compiled worker for a catalog on a socket, in this process, and returns its task."""
    needs.compiled_loop()
    from kubedns_nameserver.serve.native.mirror import Mirror
    from kubedns_nameserver.serve.native.workers import Workers

    # The workers would lower this process's priority, and so slow down the later tests.
    monkeypatch.setattr("kubedns_nameserver.serve.native.workers.NICER", 0)

    def serve(catalog, sock):
        responder = Responder(catalog)
        workers = Workers(Mirror(catalog), 1)
        return asyncio.create_task(workers.serve(sock, responder.answer))

    return serve


async def test_the_first_answer_does_not_wait_for_the_main_thread(serve_compiled):
    catalog = World(zone(), entry("www", A=A)).catalog
    host, port = "127.0.0.1", free_port()
    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.bind((host, port))
        serving = serve_compiled(catalog, sock)
        await asyncio.sleep(0)
        try:  # This blocks the event loop, as loading a version does.
            reply = dns.query.udp(dns.message.make_query("www.ex.test", "A"), host, 10, port)
        finally:
            serving.cancel()
            await asyncio.wait([serving])
    assert [record.address for record in reply.answer[0]] == A


async def test_a_worker_that_fails_ends_the_server(serve_compiled):
    with socket.socket(type=socket.SOCK_DGRAM) as sock, socket.socket(type=socket.SOCK_DGRAM) as client:
        sock.bind(("127.0.0.1", 0))
        address = sock.getsockname()
        serving = serve_compiled(Catalog(), sock)
        await asyncio.sleep(0)
        with open(__file__) as no_socket:
            os.dup2(no_socket.fileno(), sock.fileno())
        await eventually(lambda: client.sendto(b"wake", address) and serving.done())
    with pytest.raises(OSError, match="non-socket"):
        serving.result()
