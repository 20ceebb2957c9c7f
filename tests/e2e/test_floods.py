"""Running services, with little memory to spare, turn away what is past their limits and go on."""

import asyncio
import base64
import json
import resource
import select
import socket
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import dns.edns
import dns.message
import dns.tsig
import pytest
from dns.rcode import FORMERR, NOERROR, SERVFAIL

from kubedns.local import web
from kubedns_common.api import keyfile
from kubedns_common.api.keys import Key, Shard
from kubedns_common.bus import subjects
from kubedns_common.bus.link import ZONES, each
from kubedns_common.bus.reports import Report
from kubedns_common.bus.updates import DEADLINE, Relayed
from kubedns_common.bus.versions import Slot
from kubedns_common.compile.engine import Engine
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_common.service.address import Address
from kubedns_common.service.tasks import race
from kubedns_nameserver.serve.handlers.update import MAX_SLOTS
from kubedns_nameserver.snapshot.index import Index
from kubedns_nameserver.snapshot.updates.service import MAX_OPEN
from kubedns_restapi import server as rest
from kubedns_restapi.lookup import RestLookup
from tests.support import capped
from tests.support.cluster import Cluster
from tests.support.keys import Keys
from tests.support.objects import condition, entry, zone
from tests.support.peers import key_secret
from tests.support.proxy import Proxy
from tests.support.stack import Service, Stack, paused
from tests.support.updates import exchange, message
from tests.support.waiting import until
from tests.support.world import World, zone_key

# The clients of these fixtures are turned away only after 5 and 10 s. To save that time, they connect
# before the first test, and the last two tests look at their replies.
pytestmark = pytest.mark.usefixtures("registrations", "transfers")

SECRET = "c2VjcmV0" * 6
TIMEOUT = 60


def rcode(reply):
    return reply[3] & 15


@contextmanager
def capped_server(folder, objects, *flags):
    """Run `kubedns serve` with little memory to spare. It must end cleanly."""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
    path = folder / "a.json"
    path.write_text("".join(map(json.dumps, objects)))
    server = Service("serve", ["serve", path, *flags], folder, dns=True, rest=True)
    try:
        capped.cap(server.wait())
        yield server
    finally:
        server.stop()
    assert server.returncode == 0
    assert "Traceback" not in server.log_file.read_text()


def slow_reader(address, data):
    """Send the data on a new connection with a tiny receive buffer, and return its socket."""
    sock = socket.socket()
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    sock.settimeout(TIMEOUT)
    sock.connect(address)
    with suppress(ConnectionError):
        sock.sendall(data)
    return sock


def transfer(server, tenant):
    query = dns.message.make_query(f"{tenant}.test", "AXFR")
    return slow_reader(server.dns, query.to_wire(prepend_length=True))


def first_rcode(sock):
    """Wait for the first reply on a TCP connection, and return its rcode. The reply stays unread."""
    return rcode(sock.recv(6, socket.MSG_PEEK | socket.MSG_WAITALL)[2:])


@pytest.fixture(scope="module")
def transfers(tmp_path_factory):
    """A server, and for each of three namespaces 30 clients that ask for its zone and do not read it."""
    objects, clients = [], {"a": [], "b": [], "c": []}
    for tenant in clients:
        objects.append(zone("main", f"{tenant}.test", tenant, transfer={"allow": ["127.0.0.1"]}))
        for part in "xy":  # The two have 8 MB, which is more than the kernel buffers.
            names = [f"{part}{n}" for n in range(68)]
            objects.append(entry(part, names, namespace=tenant, TXT=["x" * 60_000]))
    folder = tmp_path_factory.mktemp("transfers")
    with capped_server(folder, objects, "--tcp-idle-timeout=3600") as server, ExitStack() as stack:
        for tenant, socks in clients.items():
            for number in range(30):
                socks.append(stack.enter_context(transfer(server, tenant)))
                if number < 4 and tenant != "c":
                    first_rcode(socks[-1])  # It has its turn before the next one asks.
        yield server, clients


@pytest.fixture(scope="module")
def registrations(plane, tmp_path_factory):
    """A restapi whose API server is silent, a request that lacks its body, and 300 that are whole."""
    with (
        closing(Proxy(plane)) as proxy,
        closing(Stack(tmp_path_factory.mktemp("registrations"), plane.kubeconfig)) as stack,
        ExitStack() as connections,
    ):
        kubeconfig = Cluster(plane).kubeconfig(stack.directory / "kubeconfig", server=proxy.url)
        flags = f"--kubeconfig={kubeconfig}", "--skydns-namespace=default", "--skydns-anonymous"
        restapi = stack.add_restapi(*flags)
        restapi.wait_until(lambda: web.request(restapi.rest, "/health").ok)
        capped.cap(restapi)
        proxy.silent = True

        def put(body, length):
            client = connections.enter_context(closing(HTTPConnection(*restapi.rest, timeout=TIMEOUT)))
            client.request("PUT", "/v2/keys/skydns/a", body, {"Content-Length": str(length)})
            return client

        body = json.dumps({"text": "x" * 16_000})
        yield restapi, proxy, put("", 1), [put(body, len(body)) for _ in range(300)]
    assert "Traceback" not in stack.logs()


def test_updates_beyond_the_room_of_a_server_or_a_zone_fail_at_once(cluster, stack):
    main, key = zone(namespace="flood", updates=[{"key": "k"}]), dns.tsig.Key("k", SECRET)
    stack.add_watcher()
    snapshot, server = stack.add_snapshot(), stack.add_server()
    cluster.serve(main)
    cluster.call("POST", collection_path("Secret", "flood"), key_secret("k", SECRET, "flood"))
    assert rcode(exchange(server, message("add a 60 TXT x", key=key).to_wire())) == NOERROR
    capped.cap(server)
    capped.cap(snapshot)
    wire = message("add b 60 TXT x", key=key).to_wire()

    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.settimeout(DEADLINE / 2)
        with paused(snapshot):
            for _ in range(MAX_SLOTS + 20):
                sock.sendto(wire, server.dns)
            assert [rcode(sock.recv(512)) for _ in range(20)] == [SERVFAIL] * 20
        sock.settimeout(30)
        assert [rcode(sock.recv(512)) for _ in range(MAX_SLOTS)] == [NOERROR] * MAX_SLOTS

    async def relay(link):
        """Send the leader more updates than one server would, as several together can."""
        replies = await link.client.subscribe(subjects.update(subjects.UPDATED, "default", Key.of(main)))

        async def rcodes(count, seconds):
            received = [await replies.next_msg(seconds) for _ in range(count)]
            return {rcode(Relayed.decode(reply.data).message) for reply in received}

        request = Relayed(b"ticket", message("add c 60 TXT x", key=key).to_wire()).encode()
        with paused(server):  # Replies wait until it serves the change.
            for _ in range(MAX_OPEN + 100):
                await link.client.publish(subjects.update(subjects.UPDATES, "default", Key.of(main)), request)
            assert await rcodes(100, DEADLINE / 2) == {SERVFAIL}
        assert await rcodes(MAX_OPEN, 30) == {NOERROR}

    stack.on_bus(relay)


def test_slow_and_many_clients_fit_a_capped_server(tmp_path):
    objects = zone(), entry("big", TXT=["x" * 60_000])
    with capped_server(tmp_path, objects) as server, ExitStack() as stack:

        def connect(address, data):
            return stack.enter_context(slow_reader(address, data))

        greedy = dns.message.make_query("big.ex.test", "TXT").to_wire(prepend_length=True) * 1000
        for number in range(1500):
            # Most clients send part of a huge query. Every 30th asks for 60 MB, and never reads them.
            connect(server.dns, b"\xff" * 50_000 if number % 30 else greedy)
            if number % 50 == 0:
                assert server.ask("ex.test", "SOA", tcp=True, timeout=30).answer
        for _ in range(50):
            connect(server.rest, b"GET /api/status HTTP/1.1\r\nX: " + b"x" * 50_000)
        endless = connect(server.rest, b"GET /" + b"x" * 200_000)
        with suppress(ConnectionError):
            assert endless.recv(12) == b"HTTP/1.1 400"
        assert server.ask("ex.test", "SOA", timeout=30).answer
        assert web.request(server.rest, "/api/status").ok
        padded = dns.message.make_query("ex.test", "SOA", options=[dns.edns.GenericOption(12, bytes(60_000))])
        assert rcode(exchange(server, padded.to_wire(max_size=65535))) == FORMERR
        idle = [connect(server.rest, b"") for _ in range(rest.MAX_CONNECTIONS)]
        until(lambda: web.request(server.rest, "/api/status").status == 503)
        for sock in idle:
            sock.close()
        until(lambda: web.request(server.rest, "/api/status").ok)


@pytest.mark.parametrize("sent", [b"", b"GET /api", b"GET /readyz HTTP/1.1\r\nHost: x\r\n\r\nGET /api"])
async def test_an_http_connection_that_finishes_no_request_is_closed(monkeypatch, sent):
    monkeypatch.setattr(rest, "EXCHANGE_SECONDS", 0.2)
    server = rest.RestServer(Address("127.0.0.1", 0), RestLookup(Engine(), "default"), "list")

    async def stall():
        reader, writer = await asyncio.open_connection(*server.address)
        writer.write(sent)
        async with asyncio.timeout(4):  # less than uvicorn's own time after a reply
            with suppress(ConnectionError):
                await reader.read()
        writer.close()

    await race(server.run(), stall())


def test_keys_beyond_the_room_of_a_namespace_or_the_pool_are_left_out(cluster, stack):
    stack.add_watcher()
    stack.add_snapshot()
    flags = f"--kubeconfig={stack.kubeconfig}", "--identity=test", "--placement=shared"
    # A file would be written by threads, whose stacks count against the cap.
    deployer = stack.add("deployer", *flags, "--pool-keys-secret=default/flooded")
    pool, secrets = Ref("Secret", "default", "flooded"), []

    def declare(namespace, sizes):
        """Apply and return a zone whose keys have these lengths."""
        made = [key_secret(f"k{n}", "A" * size, namespace) for n, size in enumerate(sizes)]
        secrets.extend(map(Ref.of, made))
        names = [secret["metadata"]["name"] for secret in made]
        main = zone("main", f"{namespace}.test", namespace, transfer={"keys": names})
        cluster.request("POST", collection_path("Namespace"), {"metadata": {"name": namespace}})
        for secret in made:
            cluster.call("POST", collection_path("Secret", namespace), secret)
        cluster.apply(main)
        return main

    def faults(main):
        return until(lambda: condition(cluster.get(main), "Keys"), TIMEOUT)["message"]

    def held():
        zones = keyfile.decode(base64.b64decode(cluster.read(pool)["data"][keyfile.NAME]))
        return {key.namespace: sorted(keys) for key, keys in zones.items()}

    try:
        assert faults(declare("keys-first", [60_000])) == ""
        capped.cap(deployer, 40 * 2**20)  # two thirds of what the next zone's keys take together
        said = faults(declare("keys-greedy", [30_000] * 3 + [1_000_000] * 80))
        assert said.count("the name servers have no room") == 10 and said.endswith("and 71 more")
        assert held() == {"keys-first": ["k0"], "keys-greedy": ["k0", "k1"]}
        cluster.patch(zone(namespace="keys-greedy"), {"spec": {"transfer": {"keys": ["k0", "k1"]}}})

        crowd = [declare(f"keys-{n}", [60_000]) for n in range(15)]  # 900 KiB hold 13 more
        assert sum("the name servers have no room" in faults(main) for main in crowd) == 2
        assert len(held()) == 15 and held()["keys-first"] == ["k0"]
    finally:
        deployer.stop()
        for ref in (pool, *secrets):
            cluster.request("DELETE", ref.path)


def test_a_server_forgets_all_but_the_last_thousand_deleted_zones(stack):
    """The test publishes as `snapshot` does, since so many zones would take the API server too long."""
    keys = [zone_key(f"z{n}") for n in range(1100)]
    roots = {key: World(zone(key.name, f"{key.name}.test")).engine.view.root(key) for key in keys}
    contents = {key: root.content() for key, root in roots.items()}
    stack.on_bus(lambda link: link.ensure_stream(ZONES))
    server = stack.add_server()

    async def churn(link):
        index = Index(link, subjects.index("default", Shard()), lambda: None)
        slots = {key: Slot(link, subjects.zone("default", key)) for key in keys}
        reports = await link.client.subscribe(subjects.pool_reports("default", Shard()))

        async def publish(key, serial=7):
            await slots[key].write(contents[key].head(serial), contents[key].pages, lambda: None)
            index.put(key, tuple(roots[key].domains))

        async def next_report(fits):
            await index.flush()
            async with asyncio.timeout(TIMEOUT):
                while True:
                    zones = Report.decode((await reports.next_msg(TIMEOUT)).data).zones
                    if fits(zones):
                        return zones

        async def until_serving(wanted):
            """Wait until the server serves these zones and no other."""

            def fits(zones):
                reported.update(zones)
                return wanted == {key for key, version in reported.items() if version.serving}

            await next_report(fits)

        reported = {}
        await until_serving(set())
        capped.cap(server)
        # Each batch replaces the one before it, and the empty one deletes the last.
        batches = [keys[start : start + 100] for start in range(0, len(keys), 100)]
        for batch in [*batches, []]:
            for key in list(index.zones):
                index.put(key, ())
            await each(batch, publish)
            await until_serving(set(batch))
        await next_report(lambda zones: zones.keys() == set(keys[-1000:]))

        # A lower serial is refused for a zone that it remembers, and taken for one that it has forgotten.
        remembered, forgotten = keys[-1], keys[0]
        for key in (remembered, forgotten):
            await publish(key, serial=6)
            await index.flush()
        await until_serving({forgotten})
        report = await next_report(lambda zones: remembered in zones)
        assert report[remembered] == (7, contents[remembered].content_hash, False)

    stack.on_bus(churn)
    assert server.serial("z0.test") == 6


def test_transfers_beyond_the_room_of_a_namespace_or_the_server_fail(transfers):
    server, clients = transfers
    four = [NOERROR] * 4 + [SERVFAIL] * 26
    outcomes = {tenant: list(map(first_rcode, socks)) for tenant, socks in clients.items()}
    assert outcomes == {"a": four, "b": four, "c": [SERVFAIL] * 30}
    assert "too many transfers at once" in server.log_file.read_text()
    assert server.ask("c.test", "SOA", timeout=TIMEOUT).answer
    clients["a"][0].close()

    def has_room():
        with transfer(server, "c") as sock:
            return first_rcode(sock) == NOERROR

    until(has_room, TIMEOUT)


def test_registrations_that_stall_or_crowd_are_turned_away(registrations):
    restapi, proxy, stalled, crowd = registrations

    def outcome(client):
        reply = client.getresponse()
        return reply.status, json.loads(reply.read())["cause"]

    def answered():
        poll = select.poll()
        for client in crowd:
            poll.register(client.sock, select.POLLIN)
        readable = dict(poll.poll(0))
        found = [client for client in crowd if client.sock.fileno() in readable]
        return found if len(found) >= len(crowd) - 16 else None

    assert outcome(stalled) == (400, "the body is incomplete")
    # The first 16 give up on the API server after 10 s, so some that wait get a turn, and a reply much later.
    outcomes = Counter(map(outcome, until(answered, TIMEOUT)))
    tried = outcomes.pop((503, "the Kubernetes API: no answer"), 0)
    assert tried <= 3 * 16 and set(outcomes) == {(503, "too many requests are waiting")}

    proxy.silent = False
    keys = Keys(restapi.rest)
    until(lambda: keys.get("/skydns/a").status == 404, TIMEOUT)
    for key, body, said in (
        ("/skydns/a", "x" * 100_000, "more than 65536 bytes"),
        ("/skydns/a", json.dumps({"text": "x" * 60_000}), "16384"),
        ("/skydns" + "/a" * 100, "{}", "more than 40 levels"),
    ):
        reply = keys.send("PUT", key, body)
        assert reply.status == 400 and said in reply.body["cause"]
