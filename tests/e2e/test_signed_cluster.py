"""Signing in a cluster, as unbound, delv and DNSViz judge it below a root zone that Knot signs."""

import base64
import json
import os
import subprocess

import pytest

from kubedns.local.control_plane import ControlPlane
from kubedns_common.api import keyfile
from kubedns_common.api.tsig import TsigKey
from tests.support import needs
from tests.support.acme import Pebble
from tests.support.dnssec import APEX, IN_ZONE, cases, every_kind, signing_key
from tests.support.key_life import KeyLife, served
from tests.support.loopback_network import loopback_network
from tests.support.objects import entry, grant, granted, zone
from tests.support.peers import key_secret
from tests.support.signed_cluster import SignedCluster
from tests.support.signed_delegation import OURS, RESOLVER, ROOT, TTL, Parent, Validator, values
from tests.support.waiting import until
from tests.support.world import zone_key


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    with loopback_network(tmp_path_factory.mktemp("network")) as network:
        yield network


@pytest.fixture(scope="module")
def inner_plane(network):
    plane = ControlPlane(network.directory)
    network.take_in(plane.etcd)
    network.take_in(plane.apiserver)
    plane.start()
    return plane


@pytest.fixture
def cluster(network, inner_plane, tmp_path):
    with network.part(tmp_path) as part:
        cluster = SignedCluster(inner_plane, part)
        yield cluster
        cluster.close()
        print(cluster.log)  # This is shown if the test fails.
        assert "Traceback" not in cluster.log


def output(program, *arguments):
    argv = [needs.program(program), *arguments]
    return subprocess.run(argv, capture_output=True, text=True, check=True, timeout=120).stdout


def dnsviz_errors(directory):
    """Return the codes of the errors that DNSViz finds, from the root down to each kind of answer."""
    names = "ex.test", "www.ex.test", "any.wild.ex.test"  # It asks for missing names and types by itself.
    probed, judged = directory / "probed.json", directory / "judged.json"
    output("dnsviz", "probe", "-A", "-4", "-a", ".", "-x", f".:root-server={ROOT}", "-o", probed, *names)
    # It gets no trust anchor, since that option fails in Debian 12. It still checks each link of the chain.
    output("dnsviz", "grok", "--allow-private", "-r", probed, "-o", judged)
    errors = set()

    def note_errors(part):
        errors.update(error["code"] for error in part.get("errors", ()))
        return part

    report = json.loads(judged.read_text(), object_hook=note_errors)
    status = report["ex.test."]["delegation"]["status"]
    if status != "SECURE":
        errors.add(status)
    return errors


@pytest.mark.timeout(360)  # It waits for each step of the keys, and for each restart.
def test_a_validator_never_fails_through_the_life_of_the_keys_while_leaders_die(cluster, tmp_path):
    faults = {
        "PublishingKey": lambda: cluster.crash(cluster.snapshot),
        "AwaitingNewDS": lambda: cluster.crash(cluster.watcher, wipe_nats=True),
        "RetiringKey": lambda: cluster.crash(cluster.snapshot, wipe_nats=True),
        "Leaving": lambda: cluster.crash(cluster.snapshot, cluster.watcher),
    }
    life = KeyLife(cluster, faults)
    for stage in life.stages():
        assert dnsviz_errors(tmp_path) == set(), stage
    cluster.await_step("Unsigned")


def delegate(cluster, parent):
    """Give the parent the DS that the command prints, as a user would, and return that."""
    cluster.await_step("AwaitingDS")
    ds = cluster.run("dnssec", "ds", "ex.test").output.strip().partition(" DS ")[2]
    assert f"ex.test. IN DS {ds}".lower() in cluster.delegation().output.lower()
    parent.set_ds(ds)
    until(lambda: "default/main: secure (Signed)" in cluster.run("dnssec", "status").output)
    return ds


def test_unbound_and_delv_validate_every_kind_of_answer(cluster, tmp_path):
    parent = Parent(cluster.network)
    objects = every_kind()
    for obj in objects:  # The first wait is as long as the largest TTL.
        if obj["kind"] == "HostedZone":
            obj["spec"]["TTL"] = TTL
        for target in obj["spec"].get("endpoints", ()):
            target["recordTTL"] = TTL
    objects[0]["spec"] |= {"dnssec": {}, "nameServers": ["ns1.ex.test."]}
    cluster.apply(*objects, entry("ns1", A=[OURS]))
    cluster.start()
    tag, algorithm, digest_type, digest = delegate(cluster, parent).split()

    validator = Validator(cluster.network, parent)
    anchor = tmp_path / "anchor.conf"
    anchor.write_text(f'trust-anchors {{ ex.test. static-ds {tag} {algorithm} {digest_type} "{digest}"; }};')
    for name, rtype, rcode in cases(IN_ZONE):
        assert validator.is_secure(name, rcode, rtype), (name, rtype)
        printed = output("delv", f"@{OURS}", "-a", anchor, "+root=ex.test", name, rtype)
        assert "fully validated" in printed and "unsigned" not in printed, (name, rtype, printed)

    parent.set_ds(signing_key("not ours").ds_text(APEX))
    assert "BOGUS" in dnsviz_errors(tmp_path)


def test_lost_keys_stop_changes_until_they_are_restored_or_reset(cluster, tmp_path):
    parent = Parent(cluster.network)
    cluster.write(dnssec={})
    cluster.start()
    delegate(cluster, parent)
    validator = Validator(cluster.network, parent)
    dnskeys, backup = served("DNSKEY"), tmp_path / "backup.json"
    assert cluster.run("dnssec", "backup", "-o", backup).exit_code == 0
    assert "are not lost" in cluster.run("dnssec", "reset", "ex.test").output

    def lose_keys(new_name):
        cluster.snapshot.kill()
        cluster.delete_keys()
        cluster.apply(entry(new_name, A=["192.0.2.2"]))
        cluster.crash(cluster.snapshot, wipe_nats=True)
        cluster.await_step("KeysLost")
        assert "kubedns dnssec restore" in cluster.run("dnssec", "status").output
        assert validator.is_secure(f"{new_name}.wild.ex.test", "NOERROR")
        assert values(OURS, f"{new_name}.ex.test", "A") == []

    lose_keys("first")
    assert cluster.run("dnssec", "backup", "-o", backup).exit_code == 1
    assert cluster.run("dnssec", "restore", backup).exit_code == 0
    cluster.reaches(entry("first"))
    assert served("DNSKEY") == dnskeys and validator.is_secure("first.ex.test", "NOERROR")

    lose_keys("second")
    assert cluster.run("dnssec", "reset", "ex.test").exit_code == 0
    until(lambda: "once the parent has had no DS" in cluster.run("dnssec", "status").output)
    assert served("DNSKEY") == dnskeys
    parent.set_ds()
    delegate(cluster, parent)
    cluster.reaches(zone())
    assert served("DNSKEY") != dnskeys
    until(lambda: validator.is_secure("second.ex.test", "NOERROR"))


def test_certbot_gets_a_certificate_for_the_apex_and_a_wildcard(cluster, tmp_path):
    """Both challenges are at one name, and pebble finds them through a validator."""
    key = TsigKey("hmac-sha256", os.urandom(32))
    secret = base64.b64encode(key.secret).decode()
    # certbot signs its queries too, so the server needs the file that the deployer would give it.
    keys = tmp_path / keyfile.NAME
    keys.write_bytes(keyfile.encode({zone_key(): {"acme": key}}))
    parent = Parent(cluster.network)
    cluster.apply(
        key_secret("acme", secret), granted("api", "api", "shop", "default/main", A=[OURS], TTL=TTL)
    )
    updates = [{"key": "acme", "names": ["_acme-challenge"], "types": ["TXT"]}]
    cluster.write(dnssec={}, updates=updates, grants=[grant("shop", "api")])
    cluster.start(f"--tsig-keys={keys}")
    delegate(cluster, parent)
    validator = Validator(cluster.network, parent)
    assert validator.is_secure("api.ex.test", "NOERROR")  # A grantee's records are signed too.

    names = Pebble(cluster.network, RESOLVER).certificate(OURS, secret, "ex.test")
    assert names == {"ex.test", "*.ex.test"}
    assert values(OURS, "_acme-challenge.ex.test", "TXT") == []
