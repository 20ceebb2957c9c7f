"""The signer: what a change costs, that the result depends only on the input, and what it refuses."""

import random
from base64 import b32hexencode
from dataclasses import replace

import dns.name
import pytest

from kubedns_common.answer import chain, nodes, signatures
from kubedns_common.answer.nodes import RRSIG, A
from kubedns_common.answer.pages import FormatError, Head, pack, unpack
from kubedns_common.answer.table import Content
from kubedns_common.dnssec import signer
from kubedns_common.dnssec.chain_editor import ChainEditor
from kubedns_common.dnssec.domain_keys import DomainKeys
from kubedns_common.dnssec.schedule import PHASES, Schedule
from kubedns_common.dnssec.signer import LONG_WORK, sign, signing_steps
from kubedns_common.dnssec.signing_key import Algorithm, SigningError, SigningKey
from kubedns_nameserver.serve.zones.disk import Disk, Update
from kubedns_nameserver.snapshot.brake.removals import lost_since
from tests.support.discovery import service
from tests.support.dnssec import ADDRESSES, APEX, SignedWorld, signed_zone, signing_key
from tests.support.objects import entry, records, zone
from tests.support.world import World, key, zone_key

NOW, DAY = 1_800_000_000, 86_400
OLD, NEW, EDWARDS = signing_key(), signing_key("new"), signing_key("new", Algorithm.ED25519)
ROLES = [
    DomainKeys.single(OLD, offered=False),
    DomainKeys.single(OLD),
    DomainKeys((OLD, NEW), (OLD, NEW), (OLD,), (NEW,)),
    DomainKeys((OLD, NEW), (OLD, NEW), (NEW,), (NEW,)),
    DomainKeys((OLD, EDWARDS), (OLD, EDWARDS), (OLD, EDWARDS), delete_ds=True),
]


def wire(name):
    return dns.name.from_text(name).to_wire()


def hosts(count, name="hosts"):
    return entry(name, [f"h{number}" for number in range(count)], A=ADDRESSES[:1])


def large_world(count=500):
    return SignedWorld(signed_zone(), hosts(count), entry("www", A=ADDRESSES[:1], TXT=["x"]), now=NOW)


def as_stored(signed):
    """Return what a new leader reads from the stream."""
    head = Head.decode(signed.head(1).encode())
    return Content(head.content_hash, head.domains, head.buckets, dict(signed.pages))


def all_links(version):
    return sorted(
        link for key, value in version.items() if key.startswith(chain.CHAIN) for link in chain.links(value)
    )


def expirations(version):
    rrsigs = [rrsig for link in all_links(version) for rrsig in link.rrsigs]
    for name, node in version.items():
        if name.endswith(APEX):
            rrsigs += [data for each in nodes.rrsets(node) if each.rtype == RRSIG for data in each.rdatas]
    return [int.from_bytes(rrsig[8:12]) for rrsig in rrsigs]


@pytest.mark.parametrize("seed", range(4))
def test_incremental_pages_equal_fresh_ones(seed):
    rng = random.Random(seed)
    world = SignedWorld(signed_zone(), now=NOW)
    for _ in range(40):
        draw = rng.random()
        if draw < 0.2:
            world.schedule = replace(world.schedule, tick=world.schedule.tick + rng.choice([1, 1, 3, 30]))
        elif draw < 0.25:
            world.keys = {APEX: rng.choice(ROLES)}
        elif draw < 0.28:
            world.schedule = Schedule.at(NOW, zone_key(), rng.choice([2400, 24 * DAY]))
        elif draw < 0.32:
            world.world.apply(signed_zone(TTL=rng.choice([20, 300])))
        elif draw < 0.4:
            world.signed = as_stored(world.signed)
        world.edit(rng)
        fresh = sign(world.root.content(), world.keys, world.schedule)
        assert (world.signed.head(1), world.signed.pages) == (fresh.head(1), fresh.pages)


def test_a_deep_chain_stays_one_ring_as_it_grows_and_shrinks(monkeypatch):
    monkeypatch.setattr("kubedns_common.dnssec.chain_editor.MAX_LINKS", 2)  # for many levels and empty leaves
    rng, world = random.Random(1), SignedWorld(signed_zone(), now=NOW)
    for _ in range(30):
        names = [f"h{number}" for number in rng.sample(range(40), rng.choice([1, 2, 30, 38, 39]))]
        world.apply(entry("hosts", names, A=ADDRESSES[:1]))
        assert world.signed.pages == sign(world.root.content(), world.keys, world.schedule).pages
        hashes = sorted(chain.hash_of(name) for name in [APEX, *(wire(f"{name}.ex.test") for name in names)])
        ring = [(link.name_hash, link.nsec3[6:26]) for link in all_links(world.version)]
        assert ring == list(zip(hashes, [*hashes[1:], hashes[0]], strict=True))
        for wanted in [bytes(20), b"\xff" * 20, *hashes, *(rng.randbytes(20) for _ in range(20))]:
            covering = max((each for each in hashes if each <= wanted), default=hashes[-1])
            assert chain.find(world.version.get, APEX, wanted).name_hash == covering


def test_a_change_costs_the_signatures_and_pages_that_it_touches():
    world = large_world()

    def cost(*objects, delete=()):
        before = world.signed.pages
        return world.apply(*objects, delete=delete), len(world.signed.pages.keys() - before)

    assert cost() == (0, 0)
    assert cost(entry("www", A=ADDRESSES[1:2], TXT=["x"])) == (1, 1)
    made, pages = cost(entry("new", A=ADDRESSES[:1]))
    assert made == 3 and pages <= 3  # its address, its link, and the link before
    made, pages = cost(delete=[key("new")])
    assert made == 1 and pages <= 3


def test_each_tick_renews_an_eighth_and_sixteen_days_remain():
    world = large_world()
    total, renewed = world.signed.signatures_made, 0
    for _ in range(PHASES):
        hash_before, pages_before = world.signed.content_hash, world.signed.pages
        world.schedule = Schedule.at(world.schedule.end, zone_key())
        renewed += world.sign()
        assert world.signed.content_hash != hash_before
        assert len(world.signed.pages.keys() - pages_before) == len(pages_before) // PHASES
        earliest = min(expirations(world.version))
        assert earliest == world.version.head.signing.expires == world.schedule.end + 16 * DAY
    assert renewed == total


def test_a_new_leader_signs_nothing_again():
    world = large_world()
    adopted = sign(world.root.content(), world.keys, world.schedule, as_stored(world.signed))
    assert adopted.signatures_made == 0
    assert (adopted.head(9), adopted.pages) == (world.signed.head(9), world.signed.pages)


def test_a_step_that_keeps_the_data_key_signs_only_the_apex():
    world = large_world()
    world.keys = {APEX: ROLES[2]}
    assert world.sign() == 6  # DNSKEY, CDS and CDNSKEY, each with two keys


def test_the_signatures_of_another_key_with_the_same_tag_are_not_adopted():
    by_tag = {}
    for seed in range(2000):
        twin = signing_key(str(seed), Algorithm.ED25519)
        first = by_tag.setdefault(twin.tag, twin)
        if first != twin:
            break
    assert first != twin and first.tag == twin.tag
    world = SignedWorld(signed_zone(), hosts(3), keys={APEX: DomainKeys.single(first)})
    total = world.signed.signatures_made
    world.keys = {APEX: DomainKeys.single(twin)}
    assert world.sign() == total


def test_the_hash_covers_all_that_the_bytes_depend_on():
    schedule = Schedule.at(NOW, zone_key())
    schedules = [schedule, *(replace(schedule, **{field: 2400}) for field in ("validity", "offset", "tick"))]
    hashes = [
        signer.content_hash(unsigned, {APEX: keys}, each)
        for unsigned in "ab"
        for keys in ROLES
        for each in schedules
    ]
    assert len(set(hashes)) == len(hashes)


def signatures_by_step(job, monkeypatch):
    """Run a signing job to its end, and return how many signatures each of its steps has made."""
    counts, sign_data = [0], SigningKey.sign

    def counted_sign(key, data):
        counts[-1] += 1
        return sign_data(key, data)

    with monkeypatch.context() as patch:
        patch.setattr(SigningKey, "sign", counted_sign)
        for _ in job:
            counts.append(0)
    return counts


def test_a_job_works_in_slices_and_changes_nothing_that_it_was_given(monkeypatch):
    world = large_world()
    before = dict(world.signed.pages)
    job = signing_steps(world.root.content(), {APEX: DomainKeys.single(NEW)}, world.schedule, world.signed)
    assert 0 < max(signatures_by_step(job, monkeypatch)) <= chain.MAX_LINKS
    assert world.signed.pages == before
    assert world.apply(entry("www", A=ADDRESSES[1:2], TXT=["x"])) == 1


def test_signatures_that_do_not_verify_are_not_published():
    world = SignedWorld(signed_zone())
    mismatched = {APEX: DomainKeys.single(replace(OLD, private=NEW.private))}
    with pytest.raises(SigningError, match=r"ex\.test\. NS does not verify"):
        sign(world.root.content(), mismatched, world.schedule)
    with pytest.raises(SigningError, match=r"ex\.test\. SOA does not verify"):
        replace(world.signed, keys=mismatched).head(1)


def test_an_edit_is_verified_and_so_is_each_link_that_it_or_a_tick_should_change(monkeypatch):
    world = large_world(20)
    before = world.signed
    with monkeypatch.context() as broken:
        broken.setattr(SigningKey, "sign", lambda key, data: bytes(64))
        with pytest.raises(SigningError, match=r"www\.ex\.test\. A does not verify"):
            world.apply(entry("www", A=ADDRESSES[1:2], TXT=["x"]))
        with pytest.raises(SigningError, match="NSEC3 does not verify"):
            world.apply(entry("www", A=ADDRESSES[:1]))
    with monkeypatch.context() as broken:
        broken.setattr(ChainEditor, "put", lambda *_: None)
        with pytest.raises(SigningError, match=r"chain lacks new\.ex\.test"):
            world.apply(entry("new", A=ADDRESSES[:1]))
    monkeypatch.setattr(ChainEditor, "renew", lambda *_: None)
    with pytest.raises(SigningError, match="NSEC3 expires too early"):
        sign(before.unsigned, before.keys, replace(before.schedule, tick=before.schedule.tick + 8), before)


def test_only_a_small_edit_with_quick_keys_is_brief_to_its_end():
    world = SignedWorld(signed_zone(), now=NOW)

    def is_brief(*objects, **changes):
        world.world.apply(*objects)
        job = {"keys": world.keys, "schedule": world.schedule, "previous": world.signed} | changes
        return LONG_WORK not in signing_steps(world.root.content(), **job)

    assert is_brief(entry("www", A=ADDRESSES))
    assert not is_brief(previous=None)
    assert not is_brief(keys={APEX: DomainKeys.single(NEW)})
    assert not is_brief(schedule=Schedule.at(NOW + DAY, zone_key()))
    assert not is_brief(entry("www", TXT=["x" * 300]))
    world = SignedWorld(
        signed_zone(), keys={APEX: DomainKeys.single(signing_key("", Algorithm.ECDSAP384SHA384))}
    )
    assert not is_brief(entry("www", A=ADDRESSES))
    many = tuple(signing_key(f"key {number}") for number in range(5))
    world = SignedWorld(signed_zone(), keys={APEX: DomainKeys(many, many, many)})
    assert not is_brief(entry("www", A=ADDRESSES))


def test_names_with_many_types_make_no_step_longer_than_a_full_leaf_does(monkeypatch):
    ten_types = records(**{f"TYPE{1000 + number}": r"\# 1 00" for number in range(10)})
    world = SignedWorld(signed_zone(), entry("many", [f"h{n}" for n in range(40)], records=ten_types))
    job = signing_steps(world.root.content(), world.keys, world.schedule)
    made_by_step = signatures_by_step(job, monkeypatch)
    assert sum(made_by_step) > 400
    assert max(made_by_step) <= chain.MAX_LINKS


def test_the_owner_of_a_link_is_its_hash_in_base_32():
    for name_hash in [b"\xff" * 20, *((1 << bit).to_bytes(20) for bit in range(160))]:
        assert chain.owner(name_hash, APEX) == b"\x20" + b32hexencode(name_hash).lower() + APEX


@pytest.mark.parametrize(
    ("rtype", "written", "served"),
    [
        *((rtype, [b"\2Ab\0", b"\2aB\0"], b"\2ab\0") for rtype in ("MD", "MF", "MB", "MG", "MR")),
        ("MINFO", [b"\1A\0\1B\1C\0"], b"\1a\0\1b\1c\0"),
        ("NXT", [b"\1A\0BC"], b"\1a\0BC"),  # A bitmap follows the name.
        ("A6", [b"\x77AB\1C\0"], b"\x77AB\1c\0"),  # Nine bits of an address precede it.
        ("A6", [b"\0" + b"A" * 16], b"\0" + b"A" * 16),
        ("MB", [b"\5AB"], b"\5AB"),  # This is no name.
        ("TYPE1000", [b"\1A\0"], b"\1A\0"),
    ],
)
def test_names_in_obsolete_types_are_served_as_they_are_signed(rtype, written, served):
    values = [rf"\# {len(data)} {data.hex()}" for data in written]
    world = SignedWorld(signed_zone(), entry("old", records=records(**{rtype: values})))
    assert next(nodes.rrsets(world.version.get(wire("old.ex.test")))).rdatas == (served,)


MANY_TYPES = records(**{f"TYPE{1000 + number}": r"\# 1 00" for number in range(101)})
LONG = ".".join(["a" * 55] * 4)


@pytest.mark.parametrize(
    ("objects", "error"),
    [
        ([zone(sources={"skydns": {}})], "SkyDNS"),
        ([zone(sources={"services": {"pods": "insecure"}}), service("web")], "made for each query"),
        ([zone(domains=["ex.test", "a.ex.test"])], "lies inside"),
        ([zone(domains=LONG)], "too long for NSEC3"),
        ([zone(), entry("www", records=MANY_TYPES)], r"www\.ex\.test\. has 101 types"),
    ],
)
def test_what_cannot_be_signed_is_refused(objects, error):
    content = World(*objects).engine.view.root(zone_key()).content()
    with pytest.raises(SigningError, match=error):
        sign(content, dict.fromkeys(content.domains, ROLES[0]), Schedule.at(NOW, zone_key()))


def test_an_entrys_own_dnssec_records_are_left_out():
    foreign = "A 13 3 60 20300101000000 20200101000000 1 ex.test. AAAA"
    world = SignedWorld(
        signed_zone(),
        entry("www", A=ADDRESSES[:1], records=records(RRSIG=foreign, NSEC="x.ex.test. A")),
        entry("apex", "@", records=records(DNSKEY="257 3 13 AAAA")),
    )
    node = world.version.get(wire("www.ex.test"))
    assert [rrset.rtype for rrset in nodes.rrsets(node)] == [A, RRSIG]
    assert signatures.data(signatures.of_set(node, A))[0][16:18] == OLD.tag.to_bytes(2)
    assert nodes.rrset(world.version.get(APEX), nodes.DNSKEY).rdatas == (OLD.dnskey,)


def test_only_a_signed_head_has_format_2():
    world = SignedWorld(signed_zone())
    assert unpack(world.root.content().head(1).encode())["format"] == 1
    with pytest.raises(FormatError, match="format 2"):
        unpack(world.version.head.encode())  # as an older server reads it
    fields = unpack(world.version.head.encode(), (2,))
    for damaged in (None, [1, 2], [1, 2, []], [1, 2, [[3]]], [1, 2, [b"x"]]):
        with pytest.raises(FormatError):
            Head.decode(pack(fields | {"dnssec": damaged}))


def test_the_disk_copy_keeps_the_signatures(tmp_path):
    world = large_world(100)
    disk = Disk(tmp_path)
    disk.save({"main": Update(world.version.head, world.signed.pages)})
    disk.close()
    loaded = disk.load()["main"].version
    disk.close()
    assert loaded.soa_signatures == world.version.soa_signatures != {}
    assert dict(loaded.items()) == dict(world.version.items())


def test_the_brake_takes_no_signature_for_a_lost_record():
    world = large_world(3)
    stored = world.version
    assert list(lost_since(world.root, stored)) == []
    world.apply(delete=[key("www")])
    (lost,) = lost_since(world.root, stored)
    assert (lost.name, set(lost.sets)) == (wire("www.ex.test"), {A, nodes.TXT})
