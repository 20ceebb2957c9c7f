"""A domain's serial never falls, whichever object holds it."""

import pytest
import yaml
from click.testing import CliRunner

from kubedns.local.ports import free_port
from kubedns.main import main as kubedns
from kubedns_common.answer.serials import is_newer
from kubedns_common.api import keyfile
from kubedns_common.api.keys import Key
from kubedns_common.api.tsig import TsigKey
from tests.support import peers
from tests.support.objects import entry, zone
from tests.support.stack import Service
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
IMPORTED = 2026122501
SECRET = "c2VjcmV0LXNlY3JldC1zZWNyZXQ="


def key_flag(folder, *zones):
    """Write a file that gives these zones the key `xfr`, and return the server's flag for it."""
    path = folder / "keys.json"
    keys = {"xfr": TsigKey("hmac-sha256", b"secret-secret-secret")}
    path.write_bytes(keyfile.encode({Key.of(each): keys for each in zones}))
    return f"--tsig-keys={path}"


def add_knot(stack, port, primary, apex):
    knot = peers.knot(stack.directory / "knot", port, primary.dns.port, [apex], "xfr", SECRET)
    stack.services.append(knot)
    return knot


def serial_of(cluster, obj):
    return cluster.reaches(obj)["status"]["serial"]


def test_a_nested_zone_becomes_a_root_and_is_nested_again(stack, cluster, tmp_path):
    port = free_port()
    rule = {"keys": ["xfr"], "notify": [f"127.0.0.1:{port}"]}
    main, nested = zone(serial=IMPORTED, transfer=rule), zone("eu", "eu", parentRef="main")
    root = zone("eu", "eu.ex.test", transfer=rule)
    stack.add_watcher()
    snapshot, server = stack.add_snapshot(), stack.add_server(key_flag(tmp_path, main, root))
    cluster.serve(main, nested, entry("shop", zone="eu", A=A))
    knot = add_knot(stack, port, server, "eu.ex.test")
    knot.answers("shop.eu.ex.test", A)
    before = knot.serial("eu.ex.test")

    cluster.apply(root)
    assert before >= IMPORTED and is_newer(serial_of(cluster, root), before)
    cluster.apply(entry("shop", zone="eu", A=B))
    knot.answers("shop.eu.ex.test", B)

    # Now only the cluster remembers the serial.
    cluster.serve(zone("eu", "eu.ex.test", serial=IMPORTED + 1000))
    knot.kill()
    server.kill()
    snapshot.stop()
    stack.wipe_broker()
    cluster.apply(nested)
    stack.broker.start()
    snapshot.start()
    server.start()
    assert until(lambda: server.serial("eu.ex.test")) == IMPORTED + 1002  # It skips the spare serial.


def test_a_domain_moves_to_a_new_zone_whoever_remembers_its_serial(stack, cluster, tmp_path):
    stack.add_watcher()
    snapshot, server = stack.add_snapshot(), stack.add_server(f"--data-dir={tmp_path / 'zones'}")
    cluster.serve(zone("first"))
    for number in range(30):  # each edit adds 1, so the serial runs ahead of the clock
        cluster.apply(entry("busy", zone="first", TXT=[str(number)]))
    cluster.serve(zone("first", serial=server.serial() + 157))
    serials = [server.serial()]

    def moves(old, new, meanwhile):
        cluster.delete(zone(old))
        until(lambda: server.ask("ex.test").rcode == "REFUSED")
        meanwhile()
        cluster.serve(zone(new))
        serials.append(server.serial())

    def only_the_stream_remembers():
        server.kill()
        for file in (tmp_path / "zones").iterdir():
            file.unlink()
        snapshot.stop()
        snapshot.start()
        server.start()

    def only_the_server_remembers():
        until(lambda: "third: no longer served" in snapshot.log_file.read_text())
        stack.restart_with_empty_broker(snapshot)

    moves("first", "second", lambda: None)
    moves("second", "third", only_the_stream_remembers)
    moves("third", "fourth", only_the_server_remembers)
    assert all(map(is_newer, serials[1:], serials)), serials


@pytest.mark.parametrize("mode", ["bus", "dataplane"])
def test_a_rebuilt_cluster_moves_past_its_secondary(stack, cluster, tmp_path, mode):
    port = free_port()
    address = f"127.0.0.1:{port}"
    main = zone(serial=IMPORTED, transfer={"keys": ["xfr"], "notify": [address]})
    keys = key_flag(tmp_path, main)
    if mode == "bus":
        stack.add_watcher()
        stack.add_snapshot()
        server = stack.add_server(keys)
    else:
        arguments = ["serve", "--zone=default/main", f"--kubeconfig={stack.kubeconfig}", "--no-rest", keys]
        server = Service("pod", arguments, tmp_path, dns=True)
        stack.services.append(server)
    ours = stack.services[:]

    def build():
        cluster.apply(entry("web", A=A), main)
        if mode == "dataplane":  # No deployer runs here, so the test writes its part of the status.
            workload = {"serverMode": "dataplane", "podsWriteStatus": True}
            cluster.patch(main, {"status": {"workload": workload}}, "/status")

    def is_in_sync(serial):
        status = cluster.get(main)["status"]
        secondaries = [{"address": address, "serial": serial}]
        return status["serial"] == serial and status.get("secondaries") == secondaries

    build()
    cluster.reaches(main)
    knot = add_knot(stack, port, server, "ex.test")
    for number in range(3):
        cluster.serve(entry("web", A=B, TTL=60 + number))
    edited = server.serial()
    until(lambda: is_in_sync(edited))
    assert edited >= IMPORTED + 3 and knot.ask("web.ex.test").values == B

    for service in reversed(ours):
        service.stop()
    stack.wipe_broker()
    cluster.clear()
    build()
    stack.broker.start()
    for service in ours:
        service.start()
    knot.answers("web.ex.test", A)
    until(lambda: is_in_sync(edited + 1))
    assert server.metric("kubedns_secondary_lag_seconds", hostedzone="default/main", secondary=address) == 0

    if mode == "bus":
        for command in (["status"], ["explain", "web.ex.test"]):
            output = CliRunner().invoke(kubedns, [*command, f"--kubeconfig={stack.kubeconfig}"]).output
            assert f"{address} has serial {edited + 1}\n" in output
        knot.kill()
        cluster.serve(entry("web", A=B))
        until(lambda: cluster.get(main)["status"]["secondaries"] == [{"address": address}])
        assert server.metric("kubedns_secondary_lag_seconds", secondary=address) > 0
        cluster.serve(zone())
        until(lambda: not cluster.get(main)["status"].get("secondaries"))


def test_a_server_of_files_moves_past_its_secondary_after_a_restart(stack, tmp_path):
    folder = tmp_path / "zones"
    folder.mkdir()
    port = free_port()
    rule = {"keys": ["xfr"], "notify": [f"127.0.0.1:{port}"]}

    def write(serial, addresses):
        objects = (
            zone(serial=serial, transfer=rule),
            entry("web", A=addresses),
            peers.key_secret("xfr", SECRET),
        )
        (folder / "all.yaml").write_text(yaml.safe_dump_all(objects))

    write(IMPORTED + 50, A)
    server = Service("files", ["serve", folder, "--no-rest"], tmp_path, dns=True)
    stack.services.append(server)
    knot = add_knot(stack, port, server.wait(), "ex.test")
    knot.answers("web.ex.test", A)
    server.stop()
    write(IMPORTED, B)
    server.start()
    knot.answers("web.ex.test", B)
    assert (server.serial(), knot.serial()) == (IMPORTED + 51, IMPORTED + 51)


def test_tenants_with_servers_of_their_own_do_not_share_a_domains_serial(stack, cluster):
    stack.add_watcher()
    stack.add_snapshot("--placement=dedicated")

    def serial(obj):
        cluster.apply(obj)
        return until(lambda: cluster.get(obj).get("status", {}).get("serial"))

    theirs = zone(namespace="other", serial=IMPORTED)
    assert serial(theirs) == IMPORTED
    cluster.delete(theirs)
    assert serial(zone()) < IMPORTED
    assert serial(zone("again", namespace="other")) == IMPORTED + 1
