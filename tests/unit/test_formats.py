"""Pages, heads, serials, subjects and events."""

import random

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubedns_common.answer.pages import MAX_PAGE_BYTES, FormatError, Head, decode_page
from kubedns_common.answer.serials import is_newer, next_serial
from kubedns_common.answer.table import Table
from kubedns_common.api.keys import ENTRY, Key, Shard
from kubedns_common.bus import events
from kubedns_common.bus.reports import Report, ServedVersion
from kubedns_common.bus.subjects import ObjectSubject
from kubedns_common.compile.trimming import trimmed
from tests.support.objects import entry, zone
from tests.support.world import World, zone_key

NOW = 1_800_000_000


def table_of(items):
    table = Table()
    for name, value in items.items():
        table.put(name, value)
    return table


def test_a_change_costs_its_own_object_and_one_page():
    world = World(zone(), *(entry(f"n{n}", A=["192.0.2.1"]) for n in range(1000)))
    before = world.versions[zone_key()].head
    changes = world.apply(entry("n5", A=["192.0.2.2"]))
    assert [key.name for key in changes.objects] == ["n5"]
    assert len(before.buckets) == 32
    assert len(world.versions[zone_key()].head.pages() - before.pages()) == 1
    assert [key.name for key in world.apply(zone(refresh=99)).objects] == ["main"]
    assert not world.apply(entry("n5", A=["192.0.2.2", "192.0.2.2"])).roots


def test_large_buckets_split_into_pages():
    items = {b"%d" % n: random.Random(n).randbytes(60_000) for n in range(200)}
    content = table_of(items).content()
    assert len(content.pages) > len(content.buckets)
    assert max(map(len, content.pages.values())) <= MAX_PAGE_BYTES
    assert dict(content.version(1).items()) == items


def test_the_content_hash_does_not_depend_on_the_paging():
    items = {b"%d" % n: b"v" for n in range(600)}
    grown = table_of(dict(list(items.items())[:300]))
    grown.content()
    for name, value in items.items():
        grown.put(name, value)
    ours, fresh = grown.content(), table_of(items).content()
    assert len(ours.buckets) != len(fresh.buckets)
    assert ours.content_hash == fresh.content_hash != table_of(items | {b"1": b"w"}).content().content_hash
    assert all(ours.version(1).get(name) == b"v" for name in items)


def test_a_version_that_shares_a_tables_memory_equals_one_that_is_decoded():
    table = Table()
    for n in range(300):
        table.put(f"name{n}".encode(), b"x" * (600_000 if n == 1 else 10))
    stored = table.content()
    assert len(stored.pages) > len(stored.buckets)
    shared = table.version(stored, 1, None)
    table.put(b"name10", b"changed")
    assert shared.buckets == table.version(stored, 1, None).buckets == stored.version(1).buckets
    assert any(shared.get(name) is table.get(name) for bucket in shared.buckets for name in bucket)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xc1",
        msgpack.packb([1]),
        Head(1, "h", (b"\0",), (b"",)).encode()[:-1],
        Head(1, "h", (b"\0",), (b"",) * 3).encode(),
        Head(2**32).encode(),
        msgpack.packb({"format": 2, "serial": 1, "hash": "", "domains": [], "pages": []}),
    ],
)
def test_damaged_or_newer_data_is_refused(data):
    for read in (Head.decode, Report.decode, lambda data: decode_page(bytes(16), data)):
        with pytest.raises(FormatError):
            read(data)


@pytest.mark.parametrize(
    ("known", "floor", "expected"),
    [
        ([], 0, NOW),
        ([], 2026122501, 2026122501),
        ([(5, "same")], 0, 5),
        ([(5, "other")], 0, NOW),
        ([(NOW, "other")], 0, NOW + 1),
        ([(NOW + 9, "same"), (NOW, "other")], 0, NOW + 9),
        ([(NOW, "same"), (NOW + 9, "other")], 0, NOW + 10),
        ([(NOW, "same"), (NOW, "other")], 0, NOW + 1),
        ([(NOW, "same")], 2026122501, 2026122501),
        ([(2026122505, "same")], 2026122501, 2026122505),
        ([(2026122505, "other")], 2026122501, 2026122506),
        ([(4_000_000_000, "other")], 4_000_000_000, 4_000_000_001),
        ([(NOW, "same")], 4_000_000_000, NOW),  # secondaries would read that jump as a step back
        ([(2**32 - 1, "other")], 2**32 - 1, NOW),
    ],
)
def test_next_serial(known, floor, expected):
    assert next_serial(known, "same", now=NOW, floor=floor) == expected


@settings(derandomize=True, deadline=None)
@given(*[st.integers(0, 2**32 - 1)] * 3)
def test_new_content_always_gets_a_newer_serial(last, now, floor):
    assert is_newer(next_serial([(last, "old")], "new", now=now, floor=floor), last)


@settings(derandomize=True, deadline=None)
@given(*[st.text() | st.sampled_from(["_", "*", ">", "a.b", "%2E", " "])] * 4)
def test_subjects_keep_any_text_in_its_own_token(zone_class, root, namespace, name):
    where = ObjectSubject(Shard(zone_class, ""), root, Key("", namespace, ENTRY, name))
    text = where.text("default")
    assert text.count(".") == 10
    assert not set(text) & set("*> \t\r\n")
    assert ObjectSubject.parse(text) == where


def test_bodies_lose_client_bookkeeping_and_always_fit():
    obj = entry("e", TXT=["x" * 3000]) | {"status": {"message": "y" * 3000}}
    annotations = {"kubectl.kubernetes.io/last-applied-configuration": "{}", "mine": "kept"}
    obj["metadata"] |= {"managedFields": [{}], "annotations": annotations}
    obj = trimmed(obj)
    assert obj["metadata"] == {"name": "e", "namespace": "default", "annotations": {"mine": "kept"}}
    for limit, has_status, is_stub in ((10_000, True, False), (5000, False, False), (1000, False, True)):
        body, digest = events.encode_body(obj, limit)
        sent = events.decode_body(Key.of(obj), events.Header(events.ADDED, digest), body)
        assert len(body) <= limit
        assert (bool(sent["status"]), "tooLarge" in sent) == (has_status, is_stub)
        assert sent["spec"]["zoneRef"] == "main"


def test_a_large_report_is_split():
    zones = {zone_key(f"{n}" + "x" * 240): ServedVersion(n, "h" * 32, True) for n in range(5000)}
    parts = list(Report("r", "run", zones).encode())
    assert max(map(len, parts)) < 1_000_000
    assert {key: held for part in parts for key, held in Report.decode(part).zones.items()} == zones
