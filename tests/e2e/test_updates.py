"""Dynamic updates through a closed NATS, at a pool's server and at a zone's own pod."""

import base64
import itertools
import os
import random
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from unittest import mock

import dns.edns
import dns.message
import dns.query
import dns.rcode
import dns.tsig
import pytest
import yaml

from kubedns_common.answer.causes import UPDATE_REJECTED
from kubedns_common.api.keys import ENTRY, Key
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_nameserver.serve.handlers.update import MAX_SLOTS
from kubedns_nameserver.snapshot.updates.entries import KEY
from tests.support import needs
from tests.support.closed import ClosedBroker
from tests.support.dns_client import cause_in, identity_in
from tests.support.objects import entry, zone
from tests.support.proxied_stack import ProxiedStack
from tests.support.repeating import repeating
from tests.support.stack import Service, paused
from tests.support.updates import exchange, message
from tests.support.waiting import until

NS = "updates"
GRANTS = [
    {"key": "all"},
    {"key": "acme", "names": ["_acme-challenge", "*.apps", "*.eu"], "types": ["TXT"]},
    *({"key": name} for name in ("md5", "sha512", "old", "new", "missing")),
]
MAIN = zone(namespace=NS, updates=GRANTS)
A, B = "192.0.2.1", "192.0.2.2"


class Site(ProxiedStack):
    """A system with a pool's server and a zone's pod. `snapshot` reaches the API server through a proxy."""

    def open(self, plane):
        self.keys = {}
        self.watcher = self.add_watcher(kubeconfig=plane.kubeconfig)
        self.snapshot = self.add_snapshot()
        self.pool = self.add_server("--nsid-text=pool")
        self.pod = self.add_server(
            f"--zone={NS}/main", "--tcp-idle-timeout=1", f"--nats-creds={self.broker.pod_creds(Key.of(MAIN))}"
        )
        self.cluster.apply(MAIN, zone("eu", "eu", NS, parentRef="main"), zone("shut", "shut.test", NS))
        for name in ("all", "acme", "old", "new", "ungranted"):
            self.set_key(name)
        self.set_key("md5", "hmac-md5")
        self.set_key("sha512", "hmac-sha512")
        for service in self.services:
            service.wait()
        self.cluster.serve(entry("www", namespace=NS, A=[A]))

    def set_key(self, name, algorithm="hmac-sha256"):
        secret = base64.b64encode(os.urandom(32)).decode()
        data = {"secret": secret}
        if algorithm != "hmac-sha256":
            data["algorithm"] = algorithm
        path = Ref("Secret", NS, name).path + "?fieldManager=test"
        body = Ref("Secret", NS, name).manifest(stringData=data)
        self.cluster.call("PATCH", path, body, "application/apply-patch+yaml")
        self.keys[name] = dns.tsig.Key(name, secret, dns.tsig.HMAC_MD5 if "md5" in algorithm else algorithm)

    def key(self, key):
        return self.keys[key] if isinstance(key, str) else key

    def serial(self):
        return self.values("", "SOA")[0].split()[2]

    def update(self, *lines, key="all", zone="ex.test", server=None, send=dns.query.tcp):
        """Send an update, and return the name of its rcode. The client checks the reply's signature."""
        update = message(*lines, zone=zone, key=self.key(key))
        reply = send(update, "127.0.0.1", 30, (server or self.pod).dns.port)
        return dns.rcode.to_text(reply.rcode())

    def nsupdate(self, *lines, key="all", flags=()):
        key = self.key(key)
        login = [f"key hmac-sha256:{key.name} {base64.b64encode(key.secret).decode()}"] if key else []
        script = "\n".join([f"server 127.0.0.1 {self.pod.dns.port}", *login, *lines, "send\n"])
        done = subprocess.run(
            [needs.program("nsupdate"), *flags], input=script, capture_output=True, text=True, timeout=60
        )
        return done.returncode, (done.stdout + done.stderr).strip()

    def values(self, name, rtype="A"):
        """Return the values of a name, which both servers must have without any wait."""
        one, other = (
            each.ask(f"{name}.ex.test".lstrip("."), rtype, tcp=True, timeout=30).values
            for each in (self.pod, self.pool)
        )
        assert one == other
        return one

    def entries(self, selector=""):
        """Return the uid and the generation of each entry, by its name."""
        items = self.cluster.call("GET", f"{collection_path(ENTRY, NS)}?labelSelector={selector}")["items"]
        return {
            obj["metadata"]["name"]: (obj["metadata"]["uid"], obj["metadata"]["generation"]) for obj in items
        }

    @contextmanager
    def unchanged(self):
        before = self.entries(), self.serial()
        yield
        assert (self.entries(), self.serial()) == before

    @contextmanager
    def at_write(self, number, action):
        """Call `action` at that write of an entry. If it returns an HTTP status, the write fails with it."""
        count = itertools.count(1)

        def fail(request):
            is_write = "corednsentries" in request.path and request.method != "GET"
            if is_write and not request.path.endswith("/status") and next(count) == number:
                return action()
            return None

        with self.proxy.failing(fail):
            yield


def rcode_in(wire):
    """Return the header's fourth byte. In the reply to an update, that has only the rcode."""
    return wire[3]


@contextmanager
def watching(server, name, interval):
    """Ask for a name throughout the block, and collect the different answers in the set that is yielded."""
    seen = set()
    with repeating(lambda: seen.add(tuple(server.ask(name, timeout=30).values)), interval):
        yield seen


@pytest.fixture(scope="module")
def running_site(plane, tmp_path_factory):
    directory = tmp_path_factory.mktemp("updates")
    site = Site(directory, plane, ClosedBroker(directory))
    try:
        site.open(plane)
        yield site
    finally:
        site.close()
        site.cluster.clear()
        logs = site.logs()
        print(logs)
    assert "Traceback" not in logs and "ermissions" not in logs
    assert not any(base64.b64encode(key.secret).decode() in logs for key in site.keys.values())


@pytest.fixture
def site(running_site):
    """The running system, without the entries that the updates of an earlier test have left."""
    if running_site.entries(KEY):
        running_site.cluster.call("DELETE", f"{collection_path(ENTRY, NS)}?labelSelector={KEY}")
        running_site.cluster.serve(entry("barrier", namespace=NS, TXT=[str(time.time())]))
    return running_site


@pytest.mark.parametrize("flags", [(), ("-v",)], ids=["udp", "tcp"])
def test_nsupdate_adds_and_removes_records(site, flags):
    def nsupdate(*lines):
        return site.nsupdate("zone ex.test", *lines, flags=flags)

    add = (
        "prereq nxdomain host.ex.test",
        f"add host.ex.test 60 A {A}",
        "add host.ex.test 60 MX 10 www.ex.test",
    )
    assert nsupdate(*add) == (0, "")
    assert (site.values("host"), site.values("host", "MX")) == ([A], ["10 www.ex.test."])
    (name,) = site.entries(f"{KEY}=all")
    site.cluster.reaches(entry(name, namespace=NS))
    assert nsupdate(*add) == (2, "update failed: YXDOMAIN")
    replace = f"prereq yxrrset host.ex.test A {A}", "del host.ex.test A", f"add host.ex.test 60 A {B}"
    assert nsupdate(*replace) == (0, "")
    assert site.values("host") == [B]
    assert nsupdate("del host.ex.test") == (0, "")
    assert (site.pod.ask("host.ex.test").rcode, site.entries(KEY)) == ("NXDOMAIN", {})


def test_a_signed_reply_tells_its_cause_and_the_server_that_relayed_it(site):
    def send(*lines):
        update = message(*lines, key=site.key("acme"))
        update.use_edns(options=[dns.edns.NSIDOption(b"")])
        reply = dns.query.tcp(update, "127.0.0.1", 30, site.pool.dns.port)
        assert reply.had_tsig and identity_in(reply) == b"pool"
        return reply

    assert send().rcode() == dns.rcode.NOERROR
    assert cause_in(send("add elsewhere 60 TXT x")) == UPDATE_REJECTED


def test_a_refused_update_changes_nothing(site):
    good = "zone ex.test", "add _acme-challenge.ex.test 60 TXT x"
    with site.unchanged():
        for key, lines, outcome in [
            (dns.tsig.Key("acme", b"wrong"), (), "NOTAUTH(BADSIG)"),
            (dns.tsig.Key("missing", b"wrong"), (), "NOTAUTH(BADKEY)"),
            (dns.tsig.Key("md5", site.keys["md5"].secret), (), "NOTAUTH(BADKEY)"),
            ("ungranted", (), "NOTAUTH(BADKEY)"),
            (None, (), "REFUSED"),
            ("acme", ["add outside.ex.test 60 TXT x"], "REFUSED"),
            ("acme", [f"add x.apps.ex.test 60 A {A}"], "REFUSED"),
            ("all", ["del www.ex.test A"], "REFUSED"),
            ("all", ["add www.ex.test 60 CNAME else.test"], "REFUSED"),
            ("all", ["add else.test 60 TXT x"], "NOTZONE"),
            ("all", ["prereq yxdomain absent.ex.test"], "NXDOMAIN"),
        ]:
            status, output = site.nsupdate(*good, *lines, key=key)
            assert (status, output.splitlines()[-1]) == (2, f"update failed: {outcome}")
        assert site.update("add x 60 TXT x", zone="shut.test", key=None, server=site.pool) == "NOTIMP"
    until(lambda: "outside.ex.test. TXT is outside the key's names" in site.cluster.warnings(MAIN))
    until(lambda: "the Secret missing cannot be used: it does not exist" in site.cluster.warnings(MAIN))


@pytest.mark.parametrize(("shift", "fudge"), [(-400, 300), (400, 300), (-400, 3600)])
def test_a_signature_of_another_time_is_refused(site, shift, fudge):
    update = message("add late 60 TXT x")
    update.use_tsig(site.keys["all"], fudge=fudge)
    with (
        mock.patch("dns.message.time", mock.Mock(time=lambda: time.time() + shift)),
        mock.patch("dns.renderer.time", mock.Mock(time=lambda: time.time() + shift)),
    ):
        wire = update.to_wire()
    with site.unchanged():
        reply = dns.message.from_wire(exchange(site.pod, wire), keyring=False)
    assert (reply.rcode(), reply.tsig_error, len(reply.mac)) == (dns.rcode.NOTAUTH, dns.rcode.BADTIME, 32)


def test_a_persons_entry_stays_as_it_is_beside_an_update(site):
    before = site.entries()
    assert site.update(f"add www 60 A {B}", f"add www 60 A {A}") == "NOERROR"
    assert site.values("www") == [A, B]
    assert site.update("delete www") == "REFUSED"
    assert site.update(f"delete www A {B}") == "NOERROR"
    assert (site.values("www"), site.entries()) == ([A], before)


def test_the_messages_of_cert_manager_lego_and_certbot(site):
    name = "_acme-challenge.eu"
    # Each asks for the SOA of the name and then of its parents, and so finds the nested zone.
    assert [bool(site.values(each, "SOA")) for each in (name, "eu")] == [False, True]

    def update(*lines, **options):
        lines = [line.replace("%", "_acme-challenge") for line in lines]
        assert site.update(*lines, zone="eu.ex.test", **options) == "NOERROR"
        return site.values(name, "TXT")

    # cert-manager, for a domain and its wildcard: UDP, and MD5 unless told otherwise.
    assert update("add % 60 TXT a", key="md5", send=dns.query.udp) == ['"a"']
    assert update("add % 60 TXT b", key="md5", send=dns.query.udp) == ['"a"', '"b"']
    assert update("delete % TXT a", key="md5", send=dns.query.udp) == ['"b"']
    # lego clears the set first.
    assert update("delete % TXT", "add % 120 TXT c", key="acme", send=dns.query.udp) == ['"c"']
    assert update("delete % TXT c", key="acme", send=dns.query.udp) == []
    # certbot, over TCP.
    assert update("add % 120 TXT d", key="sha512") == ['"d"']
    assert update("delete % TXT d", key="sha512") == update("delete % TXT d", key="sha512") == []


def test_external_dns_syncs_a_batch_with_several_targets_and_then_changes_nothing(site):
    owner = '"heritage=external-dns,external-dns/owner=k8s,external-dns/resource=service/default/web"'
    sets = [f"s{at}.apps 0 A {address}" for at in range(22) for address in (A, B)]
    sets += [f"a-s{at}.apps 0 TXT {owner}" for at in range(22)]
    sets += ["*.apps 0 CNAME lb.test.", f"cname-*.apps 0 TXT {owner}"]
    adds = [f"add {each}" for each in sets]
    adds.append(f"add *.apps 0 TXT {owner}")  # Its older registry format puts a TXT beside the CNAME.
    deletes = [f"delete {each.replace(' 0 ', ' ')}" for each in sets]
    assert site.update(*adds) == "NOERROR"
    assert (site.values("s21.apps"), site.values("x.apps", "CNAME")) == ([A, B], ["lb.test."])
    with site.unchanged():
        assert [site.update(*lines) for lines in (adds, deletes + adds, deletes + adds)] == ["NOERROR"] * 3
    assert (site.update(*deletes), site.entries(KEY)) == ("NOERROR", {})


def test_the_largest_message_passes_a_pods_account(site):
    text = " ".join(["x" * 255] * 127)
    assert site.update(f"add big 60 TXT {text}", f"delete big TXT {text}") == "NOERROR"


def test_concurrent_updates_at_two_replicas_lose_nothing_and_only_one_wins_a_prerequisite(site):
    def send(at):
        server = site.pool if at % 2 else site.pod
        key = "all" if at % 3 else "md5"
        claimed = site.update("absent lock", f"add lock 60 TXT {at}", server=server)
        assert site.update(f"add many 60 A 192.0.2.{at}", server=server, key=key) == "NOERROR"
        return claimed

    with ThreadPoolExecutor(10) as pool:
        outcomes = list(pool.map(send, range(10)))
    assert sorted(outcomes) == ["NOERROR"] + ["YXDOMAIN"] * 9
    assert site.values("lock", "TXT") == [f'"{outcomes.index("NOERROR")}"']
    assert site.values("many") == [f"192.0.2.{at}" for at in range(10)]
    assert (site.update("delete lock", "delete many"), site.entries(KEY)) == ("NOERROR", {})


def test_no_query_sees_a_delete_and_add_half_done(site):
    """One answer follows the chain through all of its names, which each update replaces."""

    def links(turn):
        return [f"link{turn}-{at}" for at in range(4)]

    def adds(turn):
        names = ["chain", *links(turn)]
        aliases = [f"add {name} 60 CNAME {after}" for name, after in itertools.pairwise(names)]
        return [*aliases, f"add {names[-1]} 60 A {A}", f"add {names[-1]} 60 A {B}"]

    def deletes(turn):
        return [f"delete {name}" for name in ("chain", *links(turn))]

    def whole_answer(turn):
        return (*(f"{name}.ex.test." for name in links(turn)), A, B)

    assert site.update(*adds(0)) == "NOERROR"
    with watching(site.pool, "chain.ex.test", interval=0.002) as seen:
        for turn in range(1, 5):
            # The pause lets the first five writes come back through the watcher.
            with site.at_write(6, lambda: time.sleep(0.2)):
                assert site.update(*deletes(turn - 1), *adds(turn)) == "NOERROR"
    assert len(seen) > 1 and seen <= {whole_answer(turn) for turn in range(5)}
    assert site.update(*deletes(4)) == "NOERROR"


def test_the_reply_waits_for_every_replica_and_a_retransmission_or_replay_is_not_applied_again(site):
    wire = message("absent once", f"add once 60 A {A}", key=site.keys["all"]).to_wire()
    with ThreadPoolExecutor() as pool:
        with paused(site.pool):
            replies = [pool.submit(exchange, site.pod, wire) for _ in range(2)]
            site.pod.answers("once.ex.test", [A])
            by_tcp = pool.submit(site.update)
            for _ in range(2):  # The waiting connection outlasts idle ones that are opened after it.
                with socket.create_connection(site.pod.dns, 30) as idle, suppress(ConnectionResetError):
                    idle.recv(1)
            assert not any(reply.done() for reply in (*replies, by_tcp))
        assert [rcode_in(reply.result()) for reply in replies] == [dns.rcode.NOERROR] * 2
        assert by_tcp.result() == "NOERROR"
    assert site.values("once") == [A]
    assert site.update("delete once") == "NOERROR"
    with site.unchanged():
        # The replay has another message ID. Its reply has that ID, QR, the opcode UPDATE and NOERROR.
        assert exchange(site.pool, b"id" + wire[2:])[:4] == b"id\xa8\0"


@pytest.mark.parametrize(("status", "outcome"), [(403, "REFUSED"), (500, "SERVFAIL")])
def test_writes_are_undone_unseen_when_the_api_server_turns_one_down(site, status, outcome):
    assert site.update(f"add keep 60 A {A}", f"add edit 60 A {A}") == "NOERROR"
    serial, names = site.serial(), site.entries().keys()
    four_writes = "delete keep", f"add edit 60 A {B}", "add n1 60 TXT x", "add n2 60 TXT x"
    with site.at_write(4, lambda: status):
        assert site.update(*four_writes) == outcome
    assert site.update() == "NOERROR"  # An empty update returns once all that was written is served.
    assert (site.serial(), site.entries().keys()) == (serial, names)
    assert site.update("delete keep", "delete edit") == "NOERROR"


def test_an_edit_that_the_snapshot_has_not_seen_yet_is_not_overwritten(site):
    assert site.update(f"add mine 60 A {A}") == "NOERROR"
    (name,) = site.entries(KEY)
    mine = entry(name, namespace=NS)
    site.cluster.reaches(mine)
    with ThreadPoolExecutor() as pool:
        with paused(site.watcher):
            site.cluster.patch(mine, {"spec": {"TXT": ["by hand"]}})
            site.proxy.requests.clear()
            outcome = pool.submit(site.update, "delete mine")
            until(lambda: site.proxy.requests.count(Ref.of(mine).path) > 1)
        assert outcome.result() == "REFUSED"
    site.cluster.reaches(mine)
    assert (site.values("mine"), site.values("mine", "TXT")) == ([A], ['"by hand"'])
    site.cluster.delete(mine)


def test_keys_rotate_without_a_lost_query_or_update(site):
    former = site.keys["old"]
    assert site.update(f"add turn 60 A {A}", key="old") == "NOERROR"
    with watching(site.pod, "turn.ex.test", interval=0.005) as seen:
        site.set_key("old", "hmac-sha512")
        assert site.update("add turn 60 TXT x", key="old") == "NOERROR"
        with pytest.raises(dns.tsig.PeerBadKey):
            site.update("delete turn", key=former)
        site.cluster.serve(zone(namespace=NS, updates=[each for each in GRANTS if each["key"] != "old"]))
        with pytest.raises(dns.tsig.PeerBadKey):
            site.update("delete turn", key="old")
        assert site.update("delete turn", f"add turn 60 A {B}", key="new") == "NOERROR"
    assert seen - {(B,)} == {(A,)}
    assert site.entries(KEY) == site.entries(f"{KEY}=new") != {}
    assert site.update("delete turn") == "NOERROR"


def test_junk_costs_few_requests_and_does_not_crowd_out_a_known_client(site):
    rng = random.Random(1)
    forged = message("add junk 60 TXT x", key=dns.tsig.Key("acme", b"wrong")).to_wire()
    assert site.update(send=dns.query.udp) == "NOERROR"
    site.proxy.requests.clear()
    relayed, began = site.snapshot.metric("kubedns_updates_total"), time.monotonic()
    with site.unchanged(), socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.bind(("127.0.0.2", 0))
        sock.settimeout(30)
        for _ in range(20):
            for _ in range(25):
                at = rng.randrange(4, len(forged))
                sock.sendto(forged[:at] + rng.randbytes(1) + forged[at + 1 :], site.pod.dns)
                sock.sendto(forged, site.pod.dns)
            assert site.pod.ask("www.ex.test", timeout=30).values == [A]
        assert site.update(send=dns.query.udp) == "NOERROR"
        until(lambda: site.snapshot.metric("kubedns_updates_total", outcome="BADSIG") > 10)
    rounds = 2 * (time.monotonic() - began) + 1
    assert site.snapshot.metric("kubedns_updates_total") - relayed <= MAX_SLOTS * rounds + 1
    assert 0 < sum(path.endswith("/secrets/acme") for path in site.proxy.requests) <= rounds


def test_a_crash_in_the_middle_leaves_each_name_old_or_new_and_the_update_can_be_sent_again(site):
    def replacing(address):
        return [
            line
            for name in names
            for line in (f"delete {name}", f"add {name} 60 A {address}", f"add {name} 60 TXT {address}")
        ]

    def crash():
        os.kill(site.snapshot.pid, signal.SIGKILL)
        return 503

    names = [f"crash{at}" for at in range(14)]
    assert site.update(*replacing(A)) == "NOERROR"
    for name in site.entries(KEY):  # else the writes that are counted may all conflict with a status
        site.cluster.reaches(entry(name, namespace=NS))
    site.cluster.serve(entry("settled", namespace=NS, TXT=["x"]))
    with site.at_write(10, crash), socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.sendto(message(*replacing(B), key=site.keys["all"]).to_wire(), site.pod.dns)
        until(lambda: not site.snapshot.running)
    assert [site.values(name) for name in names] == [[A]] * len(names)
    for lease in site.cluster.call("GET", collection_path("Lease"))["items"]:
        if "snapshot" in lease["metadata"]["name"]:  # its successor need not wait
            site.cluster.call("DELETE", Ref.of(lease | {"kind": "Lease"}).path)
    site.snapshot = site.add_snapshot().wait()
    assert site.update() == "NOERROR"
    assert {(*site.values(name), *site.values(name, "TXT")) for name in names} == {
        (A, f'"{A}"'),
        (B, f'"{B}"'),
    }
    assert site.update(*replacing(B)) == "NOERROR"
    assert [site.values(name) for name in names] == [[B]] * len(names)


def test_a_snapshot_in_slave_mode_refuses(site):
    site.snapshot.stop()
    site.snapshot = site.add_snapshot("--slave-mode").wait()
    until(lambda: site.snapshot.metric("kubedns_queue_done_total", queue="publish"))
    with site.unchanged():
        wire = message("add x 60 TXT x", key=site.keys["all"]).to_wire()
        assert rcode_in(exchange(site.pod, wire)) == dns.rcode.REFUSED


def test_serve_on_files_refuses(tmp_path):
    path = tmp_path / "zone.yaml"
    path.write_text(yaml.safe_dump(MAIN))
    server = Service("serve", ["serve", path], tmp_path, dns=True, rest=True)
    try:
        wire = message("add x 60 TXT x", key=dns.tsig.Key("all", b"any")).to_wire()
        assert rcode_in(exchange(server.wait(), wire)) == dns.rcode.REFUSED
        assert "spec.updates: refused" in server.log_file.read_text()
    finally:
        server.stop()
