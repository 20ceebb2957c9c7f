"""`kubedns serve` and `kubedns check` on files, and the DNS transports."""

import contextlib
import random
import socket
import subprocess
import sys

import dns.message
import dns.query
import pytest
import yaml

from kubedns.local.ports import free_port
from tests.support import geo
from tests.support.dns_client import ask
from tests.support.objects import endpoint, entry, target, zone
from tests.support.stack import Service
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
UNBATCHING = "making an object of each entry"
ZONE_FILE = """\
$ORIGIN other.test.
$TTL 1h
@ SOA ns1 ops ( 2026122501 ; serial
      2h 30m 2w 5m )
  NS ns1
ns1 A 192.0.2.53
$GENERATE 1-3 host$ A 192.0.2.$
"""


def write(path, *objects):
    path.write_text(yaml.safe_dump_all(objects))


def kubedns(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "kubedns", *map(str, arguments)], capture_output=True, text=True, timeout=60
    )


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "zones"
    folder.mkdir()
    write(folder / "main.yaml", zone(), entry("web", A=A), entry("big", TXT=["x" * 60_000]))
    return folder


@pytest.fixture
def serve(folder, tmp_path):
    """A function that starts `kubedns serve` on the folder. The server must end cleanly after the test."""
    started = []

    def start(*flags):
        server = Service("serve", ["serve", folder, *flags], tmp_path, dns=True, rest=True)
        started.append(server)
        return server.wait()

    yield start
    for service in started:
        service.stop()
        assert service.returncode == 0 and "Traceback" not in service.log_file.read_text()


def framed(name="web.ex.test", rtype="A", id=0):
    return dns.message.make_query(name, rtype, id=id).to_wire(prepend_length=True)


def connect(server):
    return socket.create_connection(server.dns, timeout=10)


def is_closed(sock):
    try:
        return sock.recv(1) == b""
    except ConnectionError:
        return True


@pytest.fixture
def large_server(serve, folder):
    """A server that is ready, and has its large zone file still in batches."""
    (folder / "db.other.test").write_text(ZONE_FILE + "$GENERATE 1-2500 many$ A 192.0.2.1\n")
    server = serve()
    server.answers("many2500.other.test", A)
    assert server.get("/readyz")[0] == 200
    assert UNBATCHING not in server.log_file.read_text()
    return server


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("zones/default/default/other.test/many77.other.test", "192.0.2.1"),
        ("ips/default/default/other.test/192.0.2.1", "many77.other.test"),
        ("explain/default/many77.other.test", "many77--other.test"),
    ],
)
def test_the_first_rest_lookup_finds_the_entries_of_a_large_zone_file(large_server, path, expected):
    status, body = large_server.get(f"/api/v1/{path}")
    assert status == 200 and expected in str(body)
    until(lambda: UNBATCHING in large_server.log_file.read_text())


def test_the_entries_of_a_large_zone_file_keep_their_names_at_the_first_edit(folder, large_server):
    server = large_server
    write(folder / "a.yaml", entry("rival", "many77", zoneRef="other.test", CNAME="web.ex.test"))
    until(lambda: "is held by CoreDNSEntry default/many77--other.test" in server.log_file.read_text())
    assert server.ask("many77.other.test").values == A


def test_files_are_reloaded_and_a_broken_one_loses_nothing(serve, folder):
    server = serve()
    (folder / "db.other.test").write_text(ZONE_FILE)
    server.answers("host2.other.test", B)
    assert server.ask("other.test", "SOA").answer == [
        "other.test. 3600 SOA ns1.other.test. ops.other.test. 2026122501 7200 1800 1209600 300"
    ]
    serial = server.serial()
    (folder / "main.yaml").write_text("kind: [")
    until(lambda: "main.yaml:" in server.log_file.read_text())
    assert (server.ask("web.ex.test").values, server.serial()) == (A, serial)

    write(folder / "main.yaml", zone(email="broken"), entry("web", A=B))
    write(folder / "a.yaml", entry("rival", "web", CNAME="other.test"))
    until(lambda: "(Conflict)" in server.log_file.read_text())
    server.answers("web.ex.test", B)
    assert server.serial() > serial
    body = server.get("/api/v1/zones/default/default/main/web.ex.test")[1]["infos"][0]
    assert (body["records"], body["zone"]["serialId"], body["zone"]["email"]) == (
        [{"A": B}],
        server.serial(),
        "ops@ex.test",
    )
    write(folder / "main.yaml", zone(), entry("web", A=["192.0.2.300"]))
    until(lambda: "192.0.2.300" in server.log_file.read_text())
    assert server.ask("web.ex.test").values == B
    (folder / "db.other.test").unlink()
    until(lambda: server.ask("host2.other.test").rcode == "REFUSED")


@pytest.mark.parametrize(
    ("listen", "hosts"), [("0.0.0.0", ["127.0.0.2"]), ("[::]", ["127.0.0.2", "::1"]), ("[::1]", ["::1"])]
)
def test_replies_come_from_the_address_that_was_asked(serve, listen, hosts):
    port = free_port()
    serve(f"--dns={listen}:{port}")
    for host in hosts:  # a connected socket takes no reply from any other address
        assert ask(port, "web.ex.test", host=host).values == A
        assert ask(port, "web.ex.test", host=host, tcp=True).values == A


def test_tcp_is_pipelined_however_the_bytes_arrive(serve):
    server = serve()
    with connect(server) as sock:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in framed(id=0):
            sock.send(bytes([byte]))
        sock.sendall(b"".join(framed(id=n) for n in range(1, 500)))
        sock.shutdown(socket.SHUT_WR)
        assert [dns.query.receive_tcp(sock)[0].id for _ in range(500)] == list(range(500))
        assert is_closed(sock)


def test_a_client_that_does_not_read_holds_up_no_other(serve):
    server = serve()
    with connect(server) as sock:
        sock.sendall(framed("big.ex.test", "TXT") * 1000)
        assert server.ask("web.ex.test", tcp=True).values == server.ask("web.ex.test").values == A
        assert server.metric("kubedns_dns_replies_total") < 500
        replies = sock.makefile("rb")
        for _ in range(1000):
            length = int.from_bytes(replies.read(2))
            assert len(replies.read(length)) > 60_000


def test_the_oldest_connection_makes_room(serve):
    server = serve("--tcp-connections=3", "--tcp-idle-timeout=60")
    with contextlib.ExitStack() as stack:
        oldest, *others = (stack.enter_context(connect(server)) for _ in range(4))
        assert is_closed(oldest)
        for sock in others:
            sock.sendall(framed())
            assert dns.query.receive_tcp(sock)[0].answer


def test_idle_connections_are_closed(serve):
    server = serve("--tcp-idle-timeout=2")
    with connect(server) as silent, connect(server) as halting, connect(server) as answered:
        halting.send(b"\0")  # half a query does not keep a connection
        answered.sendall(framed())
        assert dns.query.receive_tcp(answered)[0].answer
        assert all(map(is_closed, (silent, halting, answered)))


def test_no_packet_stops_it(serve):
    server, rng = serve(), random.Random(1)
    good = framed()[2:]
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        for n in range(3000):
            at = rng.randrange(len(good))
            noise = rng.randbytes(rng.choice([0, 11, 40, 9000]))
            damaged = good[:at] + rng.randbytes(2) + good[at:]
            udp.sendto(rng.choice([noise, damaged]), server.dns)
            if n % 30 == 0:
                with connect(server) as tcp:
                    tcp.sendall(rng.choice([b"\0\0", b"\xff\xff", rng.randbytes(300)]))
                assert server.ask("web.ex.test", timeout=5).values == A


def test_a_taken_port_is_one_line(serve, folder):
    server = serve()
    result = kubedns("serve", folder, f"--dns={server.dns}")
    assert (result.returncode, result.stderr) == (
        1,
        f"Error: cannot listen on {server.dns} (TCP): Address already in use\n",
    )


def reported_error(lines, obj):
    """Return the parts of `ORIGIN: error: OBJECT: MESSAGE (REASON)`, which are empty for a good object."""
    label = f": error: {obj['kind']} {obj['metadata']['namespace']}/{obj['metadata']['name']}: "
    line = next((line for line in lines if label in line), "")
    origin, _, verdict = line.partition(label)
    message, _, reason = verdict.removesuffix(")").rpartition(" (")
    return origin, message, reason


def test_check_names_file_and_object_and_agrees_with_a_cluster(tmp_path, stack, cluster):
    objects = [
        zone(),
        zone("lost", "lost", parentRef="nope"),
        zone("rival", "www.ex.test", "other"),
        entry("web", A=A),
        entry("alias", "web", CNAME="other.test"),
        entry("bad", A=["1.2.3"]),
        entry("orphan", zone="nope", A=A),
        entry("in-lost", zone="lost", A=A),
        entry("cut", NS=["ns.other.test"]),
        entry("hidden", "w.cut", A=A),
    ]
    path = tmp_path / "all.yaml"
    write(path, *objects)
    result = kubedns("check", path)
    *lines, summary = result.stdout.splitlines()
    assert (result.returncode, summary) == (1, "zones: 3, entries: 7, faults: 7")
    stack.start()
    for obj in objects:
        origin, message, reason = reported_error(lines, obj)
        cluster.apply(obj)
        assert cluster.reaches(obj, reason or "Served")["status"].get("message", "") == message
        assert not reason or origin.startswith(f"{path}:")


def test_check_passes_clean_input_and_warns_of_a_doubled_domain(tmp_path):
    assert kubedns("check", tmp_path).returncode == 1
    write(tmp_path / "a.yaml", zone(), entry("web", "web.ex.test.", A=A))
    result = kubedns("check", tmp_path)
    assert result.returncode == 0
    assert "warning" in result.stdout and "web.ex.test.ex.test." in result.stdout


# Runs `kubedns` as on a machine whose disk needs a second for the GeoIP database.
SLOW_GEOIP = """
import runpy, time, maxminddb
open_database = maxminddb.open_database
maxminddb.open_database = lambda path: time.sleep(1) or open_database(path)
runpy.run_module("kubedns", run_name="__main__")
"""


def test_a_server_is_not_ready_before_it_has_its_geoip_database(tmp_path):
    addresses = [f"{geo.EU}1", f"{geo.US}1"]
    steered = endpoint("geo", target("geo.ex.test", addresses, strategy="geoip"))
    file = tmp_path / "main.yaml"
    write(file, zone(sources={"dnsEndpoints": {}}), steered)
    arguments = ["serve", file, f"--geoip-db={geo.write_database(tmp_path / 'geo.mmdb')}"]
    server = Service("serve", arguments, tmp_path, dns=True, rest=True, launcher=("-c", SLOW_GEOIP))
    try:
        status, explanation = server.wait().get(f"/api/v1/explain/default/geo.ex.test?client={geo.US}9")
    finally:
        server.stop()
    assert status == 200 and f"the client {geo.US}9 is in us" in str(explanation)
