"""What the services of an earlier release left for their successors: marks, health, keys and holds."""

import base64
import shutil
from datetime import datetime
from ipaddress import ip_address

import dns.rdata
import pytest

from kubedns.run.dataplane.reports import LeaseReports
from kubedns_common.answer.nodes import A
from kubedns_common.api import holds, zone_changes
from kubedns_common.api.generated import GENERATED, KEPT_UNTIL
from kubedns_common.api.keys import ENTRY, GROUP, ZONE, ZONE_CHANGE, Key, Shard
from kubedns_common.api.objects import annotation
from kubedns_common.bus import subjects
from kubedns_common.bus.reports import SecondarySerial, ServedVersion
from kubedns_common.compile.generate.entries import is_as_wanted
from kubedns_common.compile.generate.generator import KINDS, Generator
from kubedns_common.compile.steering.health import missing_views, reported_health
from kubedns_common.compile.trimming import trimmed
from kubedns_common.dnssec.life.record import KeyRecord
from kubedns_common.kube import key_secrets
from kubedns_common.kube.journal import batches
from kubedns_common.service.signing_keys.store import KeyAddress
from kubedns_health_checker.votes import Finding, starting_point, vote
from kubedns_nameserver.serve.zones.disk import Disk
from kubedns_nameserver.snapshot.index import read_holders
from tests.compat.samples import NAMESPACE, SAMPLES, heads, of_kind, read, version_of
from tests.support.dns_client import Reply
from tests.support.world import zone_key


@pytest.fixture(params=["3"])
def sample(request):
    return SAMPLES / request.param


def values(sample, question):
    return Reply(*read(sample, "answers")[question]).values


def test_generated_entries_are_taken_over_without_a_write(sample):
    objects = {Key.of(obj): trimmed(obj) for obj in read(sample, "objects") if obj["kind"] in KINDS}
    made = {key: obj for key, obj in objects.items() if GENERATED in obj["metadata"].get("labels", {})}
    assert sorted(obj["metadata"]["labels"][GENERATED] for obj in made.values()) == [*["host"] * 3, "pointer"]
    (kept_until,) = filter(None, (annotation(obj, KEPT_UNTIL) for obj in made.values()))
    generator = Generator()
    sources = generator.apply(objects)
    for key, obj in made.items():
        sources |= generator.put_generated(key, obj)
    plans = [generator.plan(source, datetime.fromisoformat(kept_until).timestamp() - 1) for source in sources]
    wanted = {key: obj for plan in plans for key, obj in plan.wanted.items()}
    assert wanted.keys() == made.keys() and not any(plan.unwanted for plan in plans)
    assert all(is_as_wanted(made[key], obj) for key, obj in wanted.items())


def test_a_health_checker_goes_on_from_the_status(sample):
    entries = of_kind(sample, ENTRY)
    failover = entries["failover"]
    sites = failover["status"]["sites"]
    finding = starting_point(sites, "default", "127.0.0.1")
    assert finding == Finding(is_down=True, reason="connection refused", outages=1)
    assert [vote("default", [("127.0.0.1", finding)])] == sites
    assert [each.state for each in reported_health(failover)] == ["Down", "Up", "Up"]
    assert missing_views(failover) == {"missing"}
    (service,) = reported_health(entries["data"])
    assert [str(ip_address(each)) for each in service.live] == values(sample, "data.steered.test A")


def test_the_secret_of_a_signed_zone_is_found_and_has_the_keys_that_were_served(sample):
    secret = of_kind(sample, "Secret", "state")[KeyAddress("default", "", NAMESPACE, "signed.test.").name]
    assert secret["type"] == key_secrets.SECRET_TYPE
    record = KeyRecord.decode(base64.b64decode(secret["data"][key_secrets.FIELD]).decode())
    served = {
        dns.rdata.from_text("IN", "DNSKEY", text).to_wire() for text in values(sample, "signed.test DNSKEY")
    }
    assert {key.dnskey for key in record.published} == served
    assert heads(sample)[zone_key("signed", NAMESPACE)].signing


def test_a_protected_zone_keeps_its_finalizer_its_hold_and_its_history(sample):
    zone = of_kind(sample, ZONE)["protected"]
    assert holds.FINALIZER in zone["metadata"]["finalizers"]
    stored = of_kind(sample, ZONE_CHANGE, "state").values()
    assert {zone_changes.zone_of(obj) for obj in stored} == {Key.of(zone)}
    (held,) = (change for obj in stored if obj["spec"].get("held") for change in zone_changes.changes_in(obj))
    addresses = held.before[b"\x09protected\4test\0", A].rdatas
    assert [str(ip_address(each)) for each in addresses] == values(sample, "protected.test A")
    journal = batches(obj for obj in stored if not obj["spec"].get("held"))
    assert journal and all(batch.changes for batch in journal)


def test_the_serial_of_a_deleted_zone_is_in_the_stream_and_on_disk(sample, tmp_path):
    dropped = zone_key("dropped", NAMESPACE)
    head = heads(sample)[dropped]
    assert head.deleted

    prefix = subjects.holders("default", Shard())
    stream = {each["subject"]: each["body"] for each in read(sample, "streams")["ZONES"]}
    table_head = stream.pop(subjects.head(prefix))
    bodies = [body for subject, body in stream.items() if subject.startswith(f"{prefix}.")]
    rows = read_holders(version_of(table_head, bodies))
    assert {holder.zone: holder.last_serial for _, holder in rows}[dropped] == head.serial

    disk = Disk(shutil.copytree(sample / "disk", tmp_path / "disk"))
    copy = disk.load()[subjects.zone("default", dropped)]
    disk.close()
    assert (copy.version, copy.head.serial) == (None, head.serial)


def test_a_pods_report_in_a_lease_is_read_with_what_it_heard_from_secondaries():
    heard = '{"format": 1, "secondaries": [["192.0.2.9:53", 7, 6]], "nonce": "0a0b0c0d"}'
    lines = {
        f"replicas.{GROUP}/pod": "7 hash 1 0a0b0c0d",
        f"replicas.{GROUP}/pod.secondaries": heard,
    }
    (report,) = LeaseReports(None, zone_key()).read({"metadata": {"annotations": lines}})
    assert report.zones == {zone_key(): ServedVersion(7, "hash", serving=True)}
    assert report.secondaries == {zone_key(): [SecondarySerial("192.0.2.9:53", 7, 6)]}
