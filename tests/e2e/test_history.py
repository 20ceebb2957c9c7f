"""History and undo, with the real API server, kubectl and a secondary."""

import asyncio
import json
import random
import subprocess
import time
from contextlib import ExitStack
from urllib.parse import quote

import pytest
from click.testing import CliRunner

from kubedns.local.ports import free_port
from kubedns.main import main
from kubedns_common.answer.nodes import TXT, RRset, encode
from kubedns_common.answer.serials import is_newer
from kubedns_common.api import keyfile, zone_changes
from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE as STATE
from kubedns_common.api.keys import ENTRY, GROUP, ZONE_CHANGE
from kubedns_common.api.limits import MAX_JOURNAL_BYTES
from kubedns_common.api.tsig import TsigKey
from kubedns_common.api.zone_changes import Change, Gap, SpecId, Summary
from kubedns_common.kube.applier import Applier
from kubedns_common.kube.client import Kube, KubeError
from kubedns_common.kube.journal import batches
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_nameserver.snapshot.journal import store
from kubedns_nameserver.snapshot.journal.recorder import NOTHING, Delta, Edit, Served
from kubedns_nameserver.snapshot.journal.service import Journal
from kubedns_nameserver.snapshot.journal.timeline import Published
from tests.support import needs, peers
from tests.support.accounts import reader_token
from tests.support.objects import entry, records, zone
from tests.support.waiting import until
from tests.support.world import zone_key

A, B = ["192.0.2.1"], ["192.0.2.2"]
SECRET = "b2xkLW9sZC1vbGQtb2xkLW9sZA=="
ONLY_THE_SOA = ["+0", "-0", "~1"]  # No record is inserted or deleted, and one is changed.
# With this protection a zone has a history, and its brake holds no removal of these tests.
AT_ONCE = {"delay": "0s", "always": [], "atLeast": 1000}


def stored(cluster, root=None, namespace=STATE):
    selector = zone_changes.selector(root or zone_key(), held=False)
    path = f"{collection_path(ZONE_CHANGE, namespace)}?labelSelector={quote(selector)}"
    return cluster.call("GET", path)["items"]


def journal(cluster, root=None, namespace=STATE):
    return [change for batch in batches(stored(cluster, root, namespace)) for change in batch.changes]


def command(api, name, *arguments):
    return CliRunner().invoke(main, [name, "-n", "default", *map(str, arguments), f"--rest={api.rest}"])


def follow_undo(cluster, api, serial, *options):
    """Run `kubedns undo`, then the kubectl commands that it prints, and apply its manifests."""
    done = command(api, "undo", "main", "--to", serial, *options)
    assert done.exit_code == 0, done.output
    for line in done.stderr.splitlines():
        if line.startswith("  kubectl "):
            assert cluster.kubectl(*line.split()[1:]).returncode == 0
    applied = cluster.kubectl("apply", "-f-", stdin=done.stdout)
    assert applied.returncode == 0, applied.stderr


def zone_file(path, port, *key):
    path.write_text("".join(f"{line}\n" for line in until(lambda: peers.transferred(port, "ex.test", *key))))
    return path


def differences(old, new):
    """Return how many records were inserted, deleted and changed, with the SOA among them."""
    program = needs.program("ldns-compare-zones")
    return subprocess.run(
        [program, "-s", old, new], capture_output=True, text=True, check=True
    ).stdout.split()


def test_after_an_undo_only_the_serial_differs_also_at_a_secondary(stack, cluster, tmp_path):
    needs.program("ldns-compare-zones")
    port, keys = free_port(), tmp_path / keyfile.NAME
    keys.write_bytes(keyfile.encode({zone_key(): {"xfr": TsigKey("hmac-sha256", b"old-old-old-old-old")}}))
    transfer = {"keys": ["xfr"], "notify": [f"127.0.0.1:{port}"]}
    root = zone(protection={"delay": "1s", "always": []}, nameServers=["ns.else.test."], transfer=transfer)
    apex = entry("apex", "@", A=A, TXT=["v=spf1 -all", "ü"], records=records(MX="10 www"))
    www, shop = entry("www", A=A), entry("shop", CNAME="www.ex.test")
    manifests = "\n".join(map(json.dumps, [root, apex, www, shop]))
    assert cluster.kubectl("apply", "-f-", stdin=manifests).stderr == ""
    # The services start last, so that the zone's first version has every object and the journal is empty.
    stack.add_watcher()
    snapshot, server = stack.add_snapshot(), stack.add_server(f"--tsig-keys={keys}")
    api = stack.add_restapi(f"--kubeconfig={stack.kubeconfig}")
    for obj in (root, apex, www, shop):
        cluster.reaches(obj)

    with ExitStack() as cleanup:
        secondary = peers.bind(tmp_path / "bind", port, server.dns.port, ["ex.test"], "xfr", SECRET)
        cleanup.callback(secondary.kill)
        good = server.serial()
        until(lambda: secondary.serial() == good)
        before = zone_file(tmp_path / "before", port)
        assert journal(cluster) == []

        cluster.patch(www, {"spec": {"A": B, "AAAA": ["2001:db8::1"]}})
        cluster.patch(root, {"spec": {"TTL": 60}})
        cluster.apply(entry("new", A=B))
        cluster.delete(apex, shop)
        secondary.answers("shop.ex.test", [])
        secondary.answers("ex.test", [], "MX")
        until(lambda: command(api, "history", "main").output.startswith(f"serial {server.serial()} "))
        assert differences(before, zone_file(tmp_path / "broken", port)) != ONLY_THE_SOA

        # A new leader goes on where the journal ends.
        written = stored(cluster)
        snapshot.kill()
        snapshot = stack.add_snapshot().wait()
        until(lambda: snapshot.metric("kubedns_queue_done_total", queue="journal"))
        follow_undo(cluster, api, good)
        until(lambda: secondary.ask("new.ex.test").rcode == "NXDOMAIN")
        secondary.answers("www.ex.test", [], "AAAA")
        until(lambda: "Nothing to undo" in command(api, "undo", "main", "--to", good).stderr)
        for obj in (root, apex, www, shop):
            cluster.reaches(obj)
        until(lambda: secondary.serial() == server.serial())

        assert is_newer(secondary.serial(), good)
        copies = (
            zone_file(tmp_path / "theirs", port),
            zone_file(tmp_path / "ours", server.dns.port, "xfr", SECRET),
        )
        for after in copies:
            assert differences(before, after) == ONLY_THE_SOA
            assert after.read_text().replace(str(secondary.serial()), str(good)) == before.read_text()
    assert all(obj in stored(cluster) for obj in written)
    assert "gap" not in command(api, "history", "main").output
    assert not any(ZONE_CHANGE in subject for subject in stack.stored("OBJECTS"))


def token_option(cluster, name, namespace=None):
    return f"--token={reader_token(cluster, name, namespace)}"


def test_the_history_outlives_the_namespace_and_needs_the_right_to_its_zones(stack, cluster):
    stack.add_watcher()
    stack.add_snapshot()
    server = stack.add_server()
    api = stack.add_restapi("--rest-auth=kubernetes", f"--kubeconfig={stack.kubeconfig}").wait()
    root, www = zone(namespace="history", protection=AT_ONCE), entry("www", namespace="history", A=A)
    cluster.serve(root, www)
    good, where = server.serial(), "--namespace=history"
    cluster.serve(entry("www", namespace="history", A=B))
    owner, stranger = token_option(cluster, "owner", "history"), token_option(cluster, "stranger", "default")
    everywhere = token_option(cluster, "everywhere")
    until(lambda: "+ www.ex.test. 300 A 192.0.2.2" in command(api, "history", "main", where, owner).output)
    for arguments in (["history", "main"], ["undo", "main", "--to", good]):
        assert "use --token" in command(api, *arguments, where).output
        assert "you may not get hostedzones" in command(api, *arguments, where, stranger).output

    # No controller manager runs here, so the test empties the namespace.
    namespace = Ref("Namespace", "", "history")
    cluster.call("DELETE", namespace.path)
    cluster.delete(www, root)
    hold = until(lambda: cluster.get(root)["status"].get("hold"))
    cluster.patch(root, {"metadata": {"annotations": {f"{GROUP}/approve": hold["id"]}}})
    until(lambda: not cluster.read(Ref.of(root)))
    cluster.call("PUT", f"{namespace.path}/finalize", cluster.read(namespace) | {"spec": {"finalizers": []}})
    until(lambda: not cluster.read(namespace))

    until(lambda: "the zone was deleted" in command(api, "history", "main", where, everywhere).output)
    assert cluster.kubectl("create", "namespace", "history").returncode == 0
    follow_undo(cluster, api, good, where, everywhere)
    server.answers("www.ex.test", A)


def test_a_journal_that_cannot_be_written_delays_nothing_and_catches_up(stack, cluster):
    late = "--state-namespace=late-state"
    stack.add_watcher(late)
    snapshot, server = stack.add_snapshot(late), stack.add_server()
    cluster.serve(zone(protection=AT_ONCE), entry("www", A=A))
    serials = [server.serial()]
    for address in ("192.0.2.3", "192.0.2.4"):
        cluster.serve(entry("www", A=[address]))
        serials.append(server.serial())
    until(lambda: snapshot.metric("kubedns_queue_errors_total", queue="journal"))
    cluster.call("POST", "/api/v1/namespaces", {"metadata": {"name": "late-state"}})

    def chain():
        return [(each.previous, each.serial, each.gap) for each in journal(cluster, namespace="late-state")]

    until(lambda: chain() == [(serials[0], serials[1], None), (serials[1], serials[2], None)])
    cluster.serve(zone(protection=AT_ONCE | {"history": "1s"}))
    until(lambda: chain() == [])


def test_only_a_held_change_in_the_state_namespace_crosses_nats(stack, cluster):
    watcher = stack.add_watcher().wait()
    change = Change(before={(b"\3www\2ex\4test\0", TXT): RRset(TXT, 1, (b"\1x",))})
    made = {}
    for namespace, held in (("default", True), (STATE, False), (STATE, True)):
        (made[namespace, held],) = zone_changes.manifests(zone_key(), namespace, 1, [change], held=held)
    cluster.apply(*made.values(), zone())
    until(lambda: any("HostedZone" in subject for subject in stack.stored("OBJECTS")))
    assert watcher.metric("kubedns_watch_age_seconds", kind=ZONE_CHANGE) == 0
    cluster.apply(zone(protection={}))

    def published():
        messages = [each for subject, each in stack.stored("OBJECTS").items() if ZONE_CHANGE in subject]
        return [message.headers["Kubedns-Name"] for message in messages]

    assert until(published) == [f"{STATE}/{made[STATE, True]['metadata']['name']}"]
    cluster.delete(made["default", True])


def with_applier(cluster, work):
    async def run():
        async with Kube(str(cluster.plane.kubeconfig)) as kube:
            await work(Applier(kube, "test", lambda: None))

    asyncio.run(run())


def version(serial, megabytes=0, history=3600, now=None):
    """Return a published change of one entry, with that many bytes of records which do not compress."""
    rng = random.Random(serial)
    delta = Delta("hash", Summary(serial - 1), Summary(serial), history)
    delta.specs[SpecId(ENTRY, "www")] = Edit({"spec": {"TTL": serial}}, None)
    for at in range(megabytes * 20):
        node = encode([RRset(TXT, 1, (rng.randbytes(50_000),))])
        delta.names[b"\4%04d\0" % at] = Edit(Served(node, ()), NOTHING)
    return Published(delta, serial - 1, serial, now or int(time.time()))


def test_the_oldest_changes_make_room_and_one_that_is_too_large_keeps_its_specs(cluster):
    async def write(applier):
        for published in (version(2, 3), version(3, 2), version(4, 2), version(5, 7)):
            writer = store.JournalStore(applier, STATE, zone_key())
            writer.add([published])
            await writer.write(published.time)

    with_applier(cluster, write)
    assert sum(len(obj["spec"]["before"]) for obj in stored(cluster)) <= MAX_JOURNAL_BYTES
    assert [(each.serial, each.gap, len(each.before), len(each.specs)) for each in journal(cluster)] == [
        (3, None, 40, 1),
        (4, None, 40, 1),
        (5, Gap.TOO_LARGE, 0, 1),
    ]


def test_changes_that_wait_too_long_become_a_gap(cluster, monkeypatch):
    monkeypatch.setattr(store, "MAX_UNWRITTEN_ITEMS", 2)

    async def write(applier):
        writer = store.JournalStore(applier, "later-state", zone_key())
        for serial in (2, 3, 4, 5):
            writer.add([version(serial)])
            with pytest.raises(KubeError):
                await writer.write(0)
        cluster.call("POST", "/api/v1/namespaces", {"metadata": {"name": "later-state"}})
        await writer.write(0)

    with_applier(cluster, write)
    chain = [(each.previous, each.serial, each.gap) for each in journal(cluster, namespace="later-state")]
    assert chain == [(1, 2, None), (2, 4, Gap.NOT_WRITTEN), (4, 5, None)]


def test_expired_history_is_swept_unless_its_zone_is_still_protected(cluster):
    cluster.apply(zone("protected", protection={}), zone("plain"))
    long_ago = int(time.time()) - 7200
    times = {"protected": long_ago, "plain": long_ago, "gone": long_ago, "recent": long_ago + 7000}

    async def write(applier):
        for name, now in times.items():
            writer = store.JournalStore(applier, STATE, zone_key(name))
            writer.add([version(2, now=now)])
            await writer.write(now)
        await Journal(applier, STATE).sweep("")

    with_applier(cluster, write)
    assert [name for name in times if stored(cluster, zone_key(name))] == ["protected", "recent"]
