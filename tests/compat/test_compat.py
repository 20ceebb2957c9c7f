"""What earlier releases named and stored."""

import shutil

import pytest

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.names import to_text
from kubedns_common.answer.pages import Head
from kubedns_common.answer.table import Table
from kubedns_common.api import generated, keyfile
from kubedns_common.api.keys import DNS_KINDS, SKY_KEY, Key, Shard
from kubedns_common.api.tsig import TsigKey
from kubedns_common.bus import events, subjects
from kubedns_common.bus.reports import Report, SecondarySerial, ServedVersion
from kubedns_common.bus.updates import Relayed
from kubedns_common.compile.dnszone.zone_file import ZoneFile
from kubedns_common.compile.zones.domains import Pools
from kubedns_common.kube.resources import Ref
from kubedns_deployer import connectors
from kubedns_nameserver.serve.zones.disk import Disk
from kubedns_nameserver.serve.zones.store import ZoneStore
from kubedns_nameserver.snapshot.holders import Domain, Holder
from kubedns_nameserver.snapshot.index import read_holders
from kubedns_nameserver.snapshot.updates import entries
from kubedns_replicator import copies
from kubedns_replicator.namespaces import namespace_for
from kubedns_replicator.route import reference
from kubedns_restapi.registration.nodes import Node, object_name, subtree_label
from tests.compat import names
from tests.compat.samples import FOLDERS, NAMESPACE, ROUTES, SAMPLES, answers, heads, of_kind, read
from tests.support.compiled import names_in
from tests.support.world import World, zone_key

each_sample = pytest.mark.parametrize("sample", FOLDERS, ids=lambda path: path.name)


def test_no_public_name_is_gone_and_new_ones_are_listed():
    promised, present = names.promised(), names.present()
    assert promised - present == set(), "users depend on these"
    assert present - promised == set(), "run: make names"


# By zone, the names that a release denied wrongly. docs/reference/compatibility.md tells of them.
CORRECTED = {"kube": {"ns.dns.cluster.test.", "dns.cluster.test."}}


def restored(sample, folder):
    catalog, disk = Catalog(), Disk(shutil.copytree(sample / "disk", folder / "disk"))
    ZoneStore(catalog, "default", Shard(), disk).restore()
    disk.close()
    return catalog


@each_sample
def test_the_disk_copy_gives_the_answers_that_were_given(sample, tmp_path):
    world = World()
    world.catalog = restored(sample, tmp_path)
    given = read(sample, "answers")
    assert answers(world.ask, given) == given


@each_sample
def test_the_events_compile_to_the_stored_content_so_that_an_upgrade_keeps_serials(sample, tmp_path):
    streams, objects, actions = read(sample, "streams"), {}, set()
    for message in streams["OBJECTS"]:
        key = subjects.ObjectSubject.parse(message["subject"]).key
        header = events.Header.decode(message["headers"])
        actions.add(header.action)
        if key.kind in DNS_KINDS and message["body"]:
            objects[key] = events.decode_body(key, header, message["body"])
    assert actions >= {"modified", "deleted", "complete"}
    world = World(pools=Pools.of("dedicated"))
    world.objects = objects
    stored = {
        key: head.content_hash.partition("+")[0]  # What follows stands for a signed zone's keys.
        for key, head in heads(sample).items()
        if not head.deleted and not objects[key].get("status", {}).get("hold")
    }
    assert len(stored) >= 2
    compiled = world.restarted().versions
    changed = {key for key, content in stored.items() if compiled[key].head.content_hash != content}
    assert {key.name for key in changed} <= CORRECTED.keys()
    for key in changed:
        old, new = restored(sample, tmp_path).domains[compiled[key].head.domains[0]], compiled[key]
        differing = {to_text(name) for name in names_in([old, new]) if old.get(name) != new.get(name)}
        assert differing == CORRECTED[key.name]


@each_sample
def test_generated_objects_are_known_as_ours(sample):
    main = of_kind(sample, "HostedZone")["main"]
    _, name = generated.workload_site(main)
    for kind in ("Deployment", "Service", "ServiceAccount", "PodDisruptionBudget"):
        assert generated.owner(of_kind(sample, kind)[name]) == Key.of(main)
    config_map = of_kind(sample, "ConfigMap")["coredns-zone-lab"]
    serial = int(config_map["metadata"]["annotations"]["SerialNumber"])
    assert ZoneFile.read(config_map).text(serial) == config_map["data"]["lab.test.zone"]
    assert connectors._record(of_kind(sample, "DNSConnector")["core"]).added == ["far.test"]


def test_registrations_and_update_entries_are_known_as_ours():
    stored = of_kind(SAMPLES / "2", SKY_KEY)
    node = Node.of(stored[object_name("/skydns/test/sky/east/web")])
    assert (node.registered, node.value) == (True, '{"host": "192.0.2.1"}')
    assert subtree_label("/skydns/test/sky") in node.obj["metadata"]["labels"].items()
    assert Node.of(stored[object_name("/skydns/test/sky")]).is_dir
    place = entries.place(zone_key("sky", NAMESPACE), b"\4acme", "acme", 0)
    assert entries.writer(of_kind(SAMPLES / "2", "CoreDNSEntry")[place.name]) == "acme"


@pytest.mark.parametrize("sample", sorted(path.parent for path in SAMPLES.glob("*/replicas.yaml")))
@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_replicas_are_found_and_need_no_write(sample, route):
    stored = read(sample, "replicas")
    sources = {Key.of(obj): obj for obj in stored["sources"] if route.holds(obj)}
    replicas = {key: obj for obj in stored["replicas"] if (key := route.source_of(obj))}
    assert len(sources) == 3 and replicas.keys() == sources.keys()
    source_names = {obj["metadata"]["name"]: key.name for key, obj in replicas.items()}
    namespaces = {obj["metadata"]["name"]: obj["metadata"] for obj in stored["namespaces"]}
    for key, obj in sources.items():
        copy, zone = replicas[key], reference(obj)[1]
        zone_name = replicas[zone]["metadata"]["name"] if zone else ""
        origin = copy["metadata"]["annotations"][copies.ORIGIN]
        assert copies.is_same(copy, copies.replica(route, obj, Ref.of(copy), zone_name, origin))
        assert copies.source_status(route, obj, copy, True, source_names.get) == obj["status"]
        wanted, held = namespace_for(route, key)["metadata"], namespaces[copy["metadata"]["namespace"]]
        assert wanted.get("annotations") == held.get("annotations")
        assert wanted.get("labels", {}).items() <= held["labels"].items()


def test_what_old_and_new_pods_exchange_during_a_rollout():
    report = b"\x84\xa6format\x01\xa7replica\xa1p\xa3run\xa1r\xa5zones"
    report += b"\x91\x97\xa0\xa7default\xaaHostedZone\xa4main\x07\xa1h\xc3"
    assert Report.decode(report) == Report("p", "r", {zone_key(): ServedVersion(7, "h", True)})
    relayed = b"\x84\xa6format\x01\xa6ticket\xc4\x01t\xa7message\xc4\x01m\xa8verified\xc3"
    assert Relayed.decode(relayed) == Relayed(b"t", b"m", True)
    keys = b'{"format":1,"zones":{"/default/main":{"k":["hmac-sha256","c2VjcmV0"]}}}'
    assert keyfile.decode(keys) == {zone_key(): {"k": TsigKey("hmac-sha256", b"secret")}}


def test_what_keeps_a_domains_serial_and_announces_a_new_zone_stays_readable():
    key, domain = b"\xa0\xa7default\xaaHostedZone\xa4main", b"\2ex\4test\0"
    report = b"\x85\xa6format\x01\xa7replica\xa1p\xa3run\xa1r\xa5zones\x90"
    report += b"\xabsecondaries\x91\x97" + key + b"\xac192.0.2.9:53\x07\x06"
    heard = Report("p", "r", {}, {zone_key(): [SecondarySerial("192.0.2.9:53", 7, 6)]})
    assert (Report.decode(report), list(heard.encode())) == (heard, [report])
    head = b"\x86\xa6format\x01\xa6serial\x07\xa4hash\xa0\xa7domains\x90\xa5pages\x90"
    head += b"\xa8expected\x91\xc4\x09" + domain
    assert Head.decode(head) == Head(7, expected=(domain,))
    holders = Table()
    holders.put(b"\x93\xa0\xa0\xc4\x09" + domain, b"\x95" + key + b"\x07")
    assert read_holders(holders.content().version(1)) == [(Domain(("", ""), domain), Holder(zone_key(), 7))]
