"""Zones that `snapshot` signs, with the real API server and NATS.

The parent is looked for at our own name server, which refuses. So its DS stays unknown.
"""

import base64
import json
import os
import time
from collections import namedtuple
from contextlib import contextmanager
from urllib.parse import quote

import dns.dnssec
import dns.message
import dns.name
import dns.query
import dns.rcode
import dns.rdatatype
import dns.tsig
import pytest
from click.testing import CliRunner

from kubedns.main import main
from kubedns_common.api.keys import DEFAULT_CLUSTER, Key
from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE as STATE
from kubedns_common.bus import subjects
from kubedns_common.bus.versions import fetch
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_common.service.signing_keys.store import KeyAddress
from tests.support.bind_keys import bind_key
from tests.support.objects import condition, entry, zone
from tests.support.proxied_stack import ProxiedStack
from tests.support.signatures import ask_signed, validated_values
from tests.support.updates import exchange, message
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
SIGNATURES_MADE = "kubedns_dnssec_signatures_made_total"


StoredVersion = namedtuple("StoredVersion", ["head", "pages"])


class Site(ProxiedStack):
    """A running system, whose `snapshot` reaches the API server through a proxy."""

    def open(self, plane):
        self.watcher = self.add_watcher(kubeconfig=plane.kubeconfig)
        self.server, self.restapi = self.add_server(), self.add_restapi(f"--kubeconfig={plane.kubeconfig}")
        self.snapshot = self.add_snapshot(f"--resolvers={self.server.dns}", "--dnssec-margin=1")
        for service in self.services:
            service.wait()

    @contextmanager
    def between_leaders(self):
        self.snapshot.stop()
        yield
        self.snapshot.start()
        self.snapshot.wait()

    def command(self, *arguments):
        done = CliRunner().invoke(
            main, [*map(str, arguments), "-n", "default", f"--rest={self.restapi.rest}"]
        )
        assert done.exit_code == 0, done.output
        return done.output

    def put_secret(self, name, files):
        data = {file: base64.b64encode(text).decode() for file, text in files.items()}
        body = Ref("Secret", "default", name).manifest(data=data)
        self.cluster.call("POST", collection_path("Secret", "default"), body)


def first_set(reply):
    return reply.answer[0] if reply.answer else ()


class Domain:
    """The zone NAME for NAME.test, and its entry `www`."""

    def __init__(self, site, name):
        self._site, self._cluster, self.name = site, site.cluster, name
        self.apex = dns.name.from_text(f"{name}.test")
        self.secret = Ref("Secret", STATE, KeyAddress(DEFAULT_CLUSTER, "", "default", str(self.apex)).name)

    def zone(self, **spec):
        return zone(self.name, f"{self.name}.test", **spec)

    def www(self, addresses=A):
        return entry(f"{self.name}-www", "www", self.name, A=addresses)

    def ask(self, label, rtype="A"):
        return ask_signed(self._site.server.dns.port, dns.name.from_text(label, self.apex), rtype)

    def key_tags(self):
        return sorted(map(dns.dnssec.key_id, first_set(self.ask("@", "DNSKEY"))))

    def signed(self, label="www", rtype="A"):
        """Return the values of an answer, all of whose sets must validate."""
        name = dns.name.from_text(label, self.apex)
        return validated_values(self._site.server.dns.port, self.apex, name, rtype)

    def serial(self):
        return self.ask("@", "SOA").answer[0][0].serial

    def status(self):
        return self._cluster.get(self.zone())["status"]

    def reaches(self, reason):
        until(lambda: condition(self._cluster.get(self.zone()), "DNSSEC").get("reason") == reason)
        return self.status()["dnssec"]

    def stored(self):
        """Return the version that the stream has, or None."""
        prefix = subjects.zone(DEFAULT_CLUSTER, Key.of(self.zone()))
        found = self._site.on_bus(lambda link: fetch(link, prefix, None))
        return StoredVersion(found.head, found.pages) if found else None

    def metric(self, name):
        return self._site.snapshot.metric(f"kubedns_dnssec_{name}", hostedzone=f"default/{self.name}")

    def is_held(self):
        """Edit `www`, and return whether that waits for the zone to be signed."""
        self._cluster.apply(self.www(B))
        return "see its condition DNSSEC" in self._cluster.reaches(self.www(), "Pending")["status"]["message"]


@pytest.fixture(scope="module")
def running_site(plane, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("signed"), plane)
    try:
        site.open(plane)
        yield site
    finally:
        site.close()
        site.cluster.request("DELETE", collection_path("Secret", STATE))
        site.cluster.clear()


@pytest.fixture
def site(running_site, cluster):
    yield running_site
    running_site.proxy.date_offset = 0
    assert "Traceback" not in running_site.logs(), running_site.logs()


def test_one_line_signs_a_zone_and_the_status_has_its_ds(site, cluster):
    one = Domain(site, "one")
    cluster.serve(one.zone(TTL=1), one.www())
    assert one.key_tags() == [] and "dnssec" not in one.status()
    nested = zone("sub", "sub", parentRef="one", TTL=1)
    cluster.serve(one.zone(TTL=1, dnssec={}), nested, entry("in", zone="sub", A=B))
    assert (one.signed(), one.signed("in.sub"), one.signed("sub", "SOA"), one.signed("no")) == (A, B, [], [])

    (domain,) = one.reaches("AwaitingDS")["domains"]
    ds = str(dns.dnssec.make_ds(one.apex, one.ask("@", "DNSKEY").answer[0][0], "SHA256"))
    assert [each.lower() for each in domain["ds"]] == [ds]
    until(lambda: one.ask("@", "CDS").answer)
    assert one.signed("@", "CDS") == [ds]
    until(lambda: ds in site.command("status").lower())
    path = f"/api/v1/namespaces/default/events?fieldSelector={quote('reason=DNSSEC')}"
    until(lambda: any(ds in each["message"].lower() for each in cluster.call("GET", path)["items"]))
    assert one.metric("ds_awaited") == 1
    assert 16 * 86400 - 60 < one.metric("signatures_left_seconds") <= 17 * 86400
    fields = cluster.get(one.zone())["metadata"]["managedFields"]
    owners = [each["manager"] for each in fields if "f:dnssec" in each["fieldsV1"].get("f:status", ())]
    assert owners == ["kubedns-signer"]

    # These compile the zone by themselves, and must find that it is the published one.
    explained = CliRunner().invoke(
        main, ["explain", "sub.one.test", "SOA", f"--kubeconfig={cluster.plane.kubeconfig}"]
    )
    assert explained.exit_code == 0 and "differ" not in explained.output, explained.output
    assert "keys and signatures" in site.command("explain", "one.test", "DNSKEY")
    assert "keys and signatures" not in site.command("explain", "one.test", "SOA")
    key_file = json.loads(base64.b64decode(cluster.read(one.secret)["data"]["keys.json"]))
    assert key_file["keys"][0]["private"] not in site.logs()

    cluster.delete(one.zone())
    until(lambda: not one.metric("validity_seconds"))


def test_a_new_leader_signs_nothing_again_and_after_a_wipe_the_same_bytes(site, cluster):
    kept = Domain(site, "kept")
    cluster.serve(kept.zone(dnssec={}), kept.www())
    stored = kept.stored()
    with site.between_leaders():
        pass
    until(lambda: kept.metric("validity_seconds"))
    cluster.serve(entry("twin", "www", "kept", A=A))  # It is Ready only in a version of the new leader.
    assert (site.snapshot.metric(SIGNATURES_MADE), kept.stored()) == (0, stored)

    with site.between_leaders():
        site.wipe_broker()
        site.broker.start()
    assert until(kept.stored) == stored
    assert site.snapshot.metric(SIGNATURES_MADE) > 0
    cluster.delete(entry("twin"))
    cluster.serve(kept.www(B))
    assert kept.signed() == B

    # An ordinary edit takes the spare serial, and so waits for no status.
    with site.proxy.failing(lambda request: 503 if request.path.endswith("/status") else None):
        cluster.apply(kept.www(A))
        until(lambda: kept.signed() == A)
    cluster.reaches(kept.www())


def test_lost_keys_stop_a_zone_even_if_only_the_stream_knows_that_it_was_signed(site, cluster):
    lost = Domain(site, "lost")
    cluster.serve(lost.zone(dnssec={}), lost.www())
    tags, backup = lost.key_tags(), cluster.read(lost.secret)
    cluster.call("DELETE", lost.secret.path)
    until(lambda: cluster.read(lost.secret))  # The leader has written it again.

    with site.between_leaders():
        cluster.call("DELETE", lost.secret.path)
        cluster.delete(lost.zone())
        cluster.apply(lost.zone())
    assert lost.reaches("KeysLost")["domains"][0]["keyTags"] == tags
    assert (lost.is_held(), lost.signed(), lost.metric("keys_lost")) == (True, A, 1)
    until(lambda: "kubedns dnssec restore" in cluster.warnings(lost.zone()))
    assert cluster.read(lost.secret) is None

    del backup["metadata"]["resourceVersion"]
    cluster.call("POST", collection_path("Secret", STATE), backup)
    cluster.reaches(lost.www())
    assert (lost.signed(), lost.key_tags()) == (B, tags)


def test_a_zone_that_comes_back_without_the_field_finds_its_keys(site, cluster):
    back = Domain(site, "back")
    cluster.serve(back.zone(dnssec={}), back.www())
    tags = back.key_tags()
    cluster.delete(back.zone())
    until(lambda: back.stored().head.deleted)
    published = site.snapshot.metric("kubedns_versions_published_total")
    (served,) = cluster.serve(back.zone())
    assert (back.signed(), back.key_tags()) == (A, tags)
    assert site.snapshot.metric("kubedns_versions_published_total") == published + 1
    assert "signing goes on" in served["status"]["message"]


def test_without_the_right_to_secrets_only_zones_that_ask_for_keys_wait(site, cluster):
    shut = Domain(site, "shut")
    with site.proxy.failing(lambda request: 403 if "/secrets" in request.path else None):
        cluster.serve(shut.zone(), shut.www())
        cluster.apply(shut.zone(dnssec={}))
        shut.reaches("KeysUnavailable")
        assert (shut.is_held(), str(shut.ask("www").answer[0][0])) == (True, A[0])
        cluster.serve(shut.zone(), shut.www(B))
        assert "dnssec" not in shut.status()
        assert not condition(cluster.get(shut.zone()), "DNSSEC")


def test_imported_keys_are_awaited_and_then_used(site, cluster, tmp_path):
    moved = Domain(site, "moved")
    cluster.apply(moved.zone(dnssec={"import": ["moved-keys"]}), moved.www())
    moved.reaches("ImportFailed")
    until(lambda: moved.ask("www").rcode() == dns.rcode.SERVFAIL)
    assert cluster.read(moved.secret) is None
    key = bind_key(tmp_path / "keys", "ED25519", "-f", "KSK", domain="moved.test")
    printed = CliRunner().invoke(main, ["dnssec", "import-keys", "moved-keys", str(tmp_path / "keys")])
    assert cluster.kubectl("apply", "-f-", stdin=printed.stdout).returncode == 0
    cluster.reaches(moved.www())
    assert (moved.signed(), moved.key_tags()) == (A, [key.tag])


def test_while_the_clocks_disagree_edits_are_signed_for_the_old_tick(site, cluster):
    late, new = Domain(site, "late"), Domain(site, "new")
    cluster.serve(late.zone(dnssec={}), late.www())
    tick = late.status()["dnssec"]["tick"]
    site.proxy.date_offset = 3 * 86400
    with site.between_leaders():
        cluster.apply(new.zone(dnssec={}))
    for each in (late, new):
        each.reaches("ClockSkew")
    cluster.serve(late.www(B))
    assert (late.signed(), late.status()["dnssec"]["tick"], late.metric("fault")) == (B, tick, 1)
    assert new.stored() is None or new.stored().head.deleted

    site.proxy.date_offset = 0
    cluster.reaches(new.zone())
    assert new.signed("@", "SOA")
    assert late.reaches("Starting")["tick"] == tick


def test_updates_the_brake_and_the_history_see_only_the_records(site, cluster):
    busy, secret = Domain(site, "busy"), base64.b64encode(os.urandom(32))
    site.put_secret("busy-key", {"secret": secret})
    spec = {"updates": [{"key": "busy-key"}], "protection": {"delay": "0s", "atLeast": 3}}
    cluster.serve(busy.zone(dnssec={}, **spec), busy.www(), zone("eu", "eu", parentRef="busy"))
    before, tags = busy.serial(), busy.key_tags()

    def rcode_for(update):
        return exchange(site.server, update.to_wire())[3]  # The header's fourth byte has the rcode.

    soa = busy.ask("@", "SOA").answer[0][0]
    key = dns.tsig.Key("busy-key", secret.decode())
    update = message(f"add dyn 60 A {B[0]}", zone="busy.test", key=key)
    update.present("@", soa)
    assert rcode_for(update) == dns.rcode.NOERROR
    assert busy.signed("dyn") == B
    in_nested = message(f"add @ 60 A {A[0]}", zone="eu.busy.test", key=key)
    assert rcode_for(in_nested) == dns.rcode.NOERROR
    assert busy.signed("eu") == A
    own_key = message("add @ 60 DNSKEY 257 3 15 " + "A" * 43 + "=", zone="busy.test", key=key)
    assert rcode_for(own_key) == dns.rcode.REFUSED

    def history():
        status, found = site.restapi.get("/api/v1/history/default/default/busy")
        assert status == 200, found
        return [change for change in found["changes"] if change["previous"]]

    until(lambda: busy.serial() in [change["serial"] for change in history()])
    with site.between_leaders():
        pass
    cluster.serve(busy.zone(dnssec={"keyGeneration": 1, "validity": "48d"}, **spec))
    until(lambda: time.time() + 31 * 86400 < busy.stored().head.signing.expires)
    until(lambda: "dyn" in site.command("undo", "busy", "--to", before))
    assert (busy.signed(), busy.key_tags(), busy.status().get("hold")) == (A, tags, None)
    assert {each["type"] for change in history() for each in change["sets"]} == {"A"}
    assert not any(change.get("gap") for change in history())
