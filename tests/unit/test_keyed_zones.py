"""A zone between its keys and its signed versions: jobs aside, turns, room, and what is never offered."""

import asyncio
import math
import threading
import time
from dataclasses import replace
from unittest.mock import patch

import pytest

from kubedns_common.answer.pages import Head, unsigned_hash
from kubedns_common.api.times import time_text
from kubedns_common.bus.reports import ServedVersion
from kubedns_common.dnssec.domain_keys import DomainKeys
from kubedns_common.dnssec.schedule import DEFAULT_VALIDITY, Schedule
from kubedns_common.dnssec.signer import LONG_WORK, SignedContent, sign
from kubedns_common.dnssec.signing_key import SigningError
from kubedns_common.service.signing_keys import slices
from kubedns_common.service.signing_keys.directory import KeyDirectory
from kubedns_common.service.signing_keys.driver import KeyDriver, KeyServices
from kubedns_common.service.signing_keys.room import Room
from kubedns_common.service.signing_keys.slices import Slices
from kubedns_common.service.signing_keys.versions import SignedVersions, Terms
from kubedns_common.service.signing_keys.zone import KeyedZone
from kubedns_nameserver.snapshot.roots import Root
from kubedns_nameserver.snapshot.signing import traces
from kubedns_nameserver.snapshot.signing.heads import Heads
from kubedns_nameserver.snapshot.signing.zone import SignedRoot
from tests.support.dnssec import APEX, signing_key
from tests.support.objects import entry, grant, granted, zone
from tests.support.waiting import eventually, running
from tests.support.world import World, zone_key

KEY, NOW, DAY = zone_key(), time.time(), 86400
TODAY = Schedule.at(NOW, KEY)
OLD, NEW = (Terms({APEX: DomainKeys.single(signing_key(seed))}, TODAY) for seed in ("old", "new"))
OLD_TOMORROW = OLD._replace(schedule=Schedule.at(NOW + DAY, KEY))


def view(names=0, **spec):
    world = World().restarted(can_sign=True)
    world.apply(zone(dnssec={}, **spec), *(entry(f"n{n}", A=["192.0.2.1"]) for n in range(names)))
    return world.engine.view


def content(names=0, **spec):
    return view(names, **spec).root(KEY).content()


def size(signed):
    return sum(map(len, signed.pages.values()))


def versions(room=None, on_job_ended=lambda: None, served_hash=""):
    return SignedVersions(KEY.tenant, Slices(), room or Room(2**30), on_job_ended, served_hash)


async def test_a_tenant_with_many_jobs_gets_no_more_slices_than_another(monkeypatch):
    monkeypatch.setattr(slices, "SLICE", 0.0001)
    order, turns = [], Slices()

    def job(tenant, steps):
        yield LONG_WORK
        for _ in range(steps):
            order.append(tenant)
            time.sleep(0.0001)
            yield
        return tenant

    jobs = [turns.run(("", "a"), job("a", 10)) for _ in range(20)]
    assert await asyncio.gather(*jobs, turns.run(("", "b"), job("b", 10))) == ["a"] * 20 + ["b"]
    assert "b" not in order[40:]


async def test_the_event_loop_does_only_the_brief_start_of_a_job_and_only_its_share(monkeypatch):
    monkeypatch.setattr(slices, "SLICE", 3600)
    monkeypatch.setattr(slices, "LOOP_SHARE", 1e-12)
    turns, loop_thread = Slices(), threading.current_thread()

    def job():
        on_loop, started = [], time.thread_time()
        while time.thread_time() == started:  # That clock may be coarse.
            pass
        for pause in (None, LONG_WORK, None):
            on_loop.append(threading.current_thread() is loop_thread)
            yield pause
        return on_loop

    assert await turns.run(KEY.tenant, job()) == [True, True, False]
    assert await turns.run(KEY.tenant, job()) == [False, False, False]


@pytest.mark.parametrize(
    ("spec", "terms", "serial", "is_prepared"),
    [
        ({}, OLD, 0, True),
        ({}, OLD, 1, False),
        ({"refresh": 1000}, OLD, 0, False),
        ({"domains": ["ex.test", "other.test"]}, OLD, 0, False),
        ({}, NEW, 0, False),
        ({}, OLD_TOMORROW, 0, False),
    ],
)
async def test_a_prepared_head_is_used_only_where_it_fits(spec, terms, serial, is_prepared):
    heads, edited = Heads(), sign(content(1, **spec), *terms)
    await heads.prepare(sign(content(), *OLD), 2**32 - 1)
    expected = edited.head(serial)
    with patch.object(SignedContent, "head", autospec=True, side_effect=SignedContent.head) as make_head:
        assert await heads.head(edited, serial) == expected
    assert make_head.called != is_prepared


@pytest.mark.parametrize("terms", [NEW, OLD_TOMORROW])
async def test_edits_are_signed_on_the_old_terms_until_the_job_aside_has_ended(terms):
    ended = asyncio.Event()
    made = versions(on_job_ended=ended.set)
    await made.sign(content(20), OLD)
    edited = await made.sign(content(21), terms)
    assert edited.pages == sign(content(21), *OLD).pages
    await ended.wait()
    renewed = await made.sign(content(22), terms)
    assert renewed.pages == sign(content(22), *terms).pages
    assert renewed.signatures_made <= 6  # Only the two new names were left to sign.


async def test_signed_zones_share_their_namespaces_room_and_can_always_be_renewed():
    small, large = content(10), content(30)
    room, ended = Room(size(sign(large, *OLD)) + size(sign(small, *OLD))), asyncio.Event()
    one, other = versions(room, ended.set), versions(room)
    await one.sign(large, OLD)
    await other.sign(small, OLD)
    with pytest.raises(SigningError, match=r"exceed its quota .* --namespace-quota"):
        await other.sign(content(11), OLD)
    assert other.newest.unsigned is small

    both = (signing_key("old"), signing_key("new"))
    rolling = Terms({APEX: DomainKeys(both, both, both)}, TODAY)
    await one.sign(large, rolling)
    await ended.wait()
    rolled = await one.sign(large, rolling)
    assert (Terms.of(rolled), room.free(KEY.tenant)) == (rolling, 0)
    assert await versions(Room(0), served_hash=rolled.content_hash).sign(large, rolling)
    one.clear()
    assert await other.sign(content(11), OLD)


@pytest.mark.parametrize("terms", [NEW, OLD_TOMORROW])
async def test_a_renewal_needs_no_room_although_an_edit_is_signed_before_it_starts(monkeypatch, terms):
    monkeypatch.setattr(slices, "SLICE", 3600)
    monkeypatch.setattr(slices, "LOOP_SHARE", math.inf)  # The edit is done without a pause.
    large, small, ended = content(10), content(5), asyncio.Event()
    room = Room(size(sign(large, *OLD)))
    made = versions(room, ended.set)
    await made.sign(large, OLD)
    room.add(KEY.tenant, 2**20)  # Another zone's roll-over has taken more than was free.
    await made.sign(small, terms)
    await ended.wait()
    assert (await made.sign(small, terms)).pages == sign(small, *terms).pages


async def test_the_records_of_grantees_take_none_of_the_owners_room():
    world = World().restarted(can_sign=True)
    world.apply(zone(dnssec={}, grants=[grant("*")]))
    room = Room(2 * size(sign(world.engine.view.root(KEY).content(), *OLD)))
    made = versions(room)

    async def sign_again():
        made.granted_bytes = world.engine.view.granted_bytes(KEY)
        return await made.sign(world.engine.view.root(KEY).content(), OLD)

    alone = await sign_again()
    of_team = [
        granted(f"n{n}", f"n{n}", "team", "default/main", A=["192.0.2.1"], TXT=["x"]) for n in range(30)
    ]
    world.apply(*of_team)
    assert size(await sign_again()) > 5 * size(alone)

    world.apply(zone(dnssec={}))
    assert (await sign_again()).unsigned.content_hash == alone.unsigned.content_hash
    assert made.granted_bytes == 0
    world.apply(*(entry(f"n{n}", A=["192.0.2.1"], TXT=["x"]) for n in range(30)))
    with pytest.raises(SigningError, match="exceed its quota"):
        await sign_again()


@pytest.fixture
async def keyed(tmp_path):
    """A zone that has just been signed."""
    made = KeyedZone(KEY, KeyDriver(KEY, KeyServices(KeyDirectory(tmp_path), None, None)), versions())
    await made.update(view().key_needs(KEY), NOW)
    made.note_published(10, await made.sign(content()))
    return made


async def test_a_wait_begins_only_when_every_server_has_the_keys(keyed):
    async def is_waiting(newest, *of_servers):
        keyed.note_serials(newest, of_servers)
        await keyed.update(keyed.input, NOW)
        return "waitsUntil" in keyed.status({})["domains"][0]

    for other in (None, 9, 11):
        assert not await is_waiting(10, 10, other)
    assert await is_waiting(12, 10, 12)


async def test_a_zone_that_may_not_change_is_kept_from_expiring_and_its_tick_never_goes_back(keyed):
    first = keyed.versions.newest
    for now in (NOW + 30 * DAY, NOW, None):
        await keyed.update(keyed.input, now)
        async with asyncio.timeout(30):
            while (renewed := await keyed.sign(None)).schedule != keyed.schedule:
                await asyncio.sleep(0.001)
        assert renewed.unsigned is first.unsigned
        assert renewed.schedule.expires >= NOW + 46 * DAY


async def test_a_tick_from_a_clock_that_was_ahead_is_a_fault_until_the_validity_changes(keyed):
    zone = keyed.input
    await keyed.update(zone, NOW + 30 * DAY)
    assert keyed.is_due(zone, NOW)
    await keyed.update(zone, NOW)
    assert (keyed.condition.reason, keyed.is_due(zone, NOW)) == ("ClockSkew", False)
    await keyed.update(zone._replace(policy=replace(zone.policy, validity=25 * DAY)), NOW)
    assert (keyed.condition.reason, keyed.schedule) == ("Starting", Schedule.at(NOW, KEY, 25 * DAY))


@pytest.mark.parametrize("spec", [{}, {"domains": ["ex.test", "other.test"]}], ids=["names", "a domain"])
@pytest.mark.parametrize("generation", [1, 2])
async def test_a_zone_whose_edit_has_no_room_is_renewed_and_its_keys_go_on(tmp_path, spec, generation):
    now, ended = NOW, asyncio.Event()
    driver = KeyDriver(KEY, KeyServices(KeyDirectory(tmp_path), None, None, clock=lambda: now))
    keyed = KeyedZone(KEY, driver, versions(Room(2 * size(sign(content(), *OLD))), ended.set))
    for _ in range(3):  # To the step AwaitingDS, from which a roll-over can start.
        await keyed.update(view().key_needs(KEY), now)
        driver.note_served(keyed.state.keys)
        now += DAY
    first = await keyed.sign(content())

    now += DAY
    edited = view(30, **spec)
    wanted = edited.key_needs(KEY)
    await keyed.update(wanted._replace(policy=replace(wanted.policy, key_generation=generation)), now)
    # The renewal aside may end while the edit is tried.
    assert (await keyed.sign(edited.root(KEY).content())).unsigned is first.unsigned
    await ended.wait()
    renewed = await keyed.sign(edited.root(KEY).content())
    assert (renewed.unsigned, renewed.schedule) == (first.unsigned, keyed.schedule)
    assert (len(renewed.keys[APEX].published), keyed.condition.reason) == (generation, "SigningFailed")


async def test_a_new_domain_waits_for_its_keys(keyed):
    first, two = keyed.versions.newest, view(domains=["ex.test", "other.test"])
    assert await keyed.sign(two.root(KEY).content()) is first
    await keyed.update(two.key_needs(KEY), NOW)
    signed = await keyed.sign(two.root(KEY).content())
    assert list(map(len, signed.head(1).signing.soa_signatures)) == [1, 1]


async def test_a_draft_is_offered_after_its_status_and_never_unsigned_or_incomplete(keyed):
    root = Root(content())
    root.is_signable, root.dnssec = True, keyed.input
    signed, rounds = SignedRoot(root, keyed, asyncio.Event(), was_served_signed=False), []

    async def offered_after(**attributes):
        vars(root).update(attributes, step=root.step + 1)
        rounds.clear()
        signed.news.set()
        await eventually(lambda: rounds)
        draft = signed.draft()
        return draft and (draft.step, unsigned_hash(draft.content.content_hash))

    async with running(signed.keep_signing(rounds.append)):
        assert await offered_after() is None
        assert signed.note_status(signed.terms)
        one = (2, content(1).content_hash)
        assert await offered_after(content=content(1)) == one
        assert await offered_after(content=content(), frozen=True) == one
        assert await offered_after(frozen=False, is_signable=False) == one
        assert await offered_after(is_signable=True) == (5, content().content_hash)
        assert signed.draft().content.head(1).signing


def test_the_stream_and_the_servers_tell_that_a_zone_was_signed():
    head = sign(content(), *OLD).head(1)
    reports = [None, ServedVersion(1, head.content_hash, serving=True)]
    assert traces.served_tags({}, head, [], []) == {APEX: {signing_key("old").tag}}
    assert traces.served_tags({}, None, reports, [APEX]) == {APEX: set()}
    assert traces.served_tags({}, None, [reports[1]._replace(serving=False)], [APEX]) == {}
    assert traces.served_tags({}, Head(2), reports, [APEX]) == {}


def test_a_new_leader_starts_from_the_latest_tick_of_its_validity():
    head, tomorrow = sign(content(), *OLD).head(1), replace(TODAY, tick=TODAY.tick + 1)
    written = {"status": {"dnssec": {"tick": tomorrow.tick, "expires": time_text(tomorrow.expires)}}}
    assert traces.last_schedule(KEY, {}, head, DEFAULT_VALIDITY) == TODAY
    assert traces.last_schedule(KEY, written, head, DEFAULT_VALIDITY) == tomorrow
    assert traces.last_schedule(KEY, written, head, 2 * DEFAULT_VALIDITY) is None
    for tick in (-(2**60), 2**60):
        assert traces.last_schedule(KEY, {"status": {"dnssec": {"tick": tick}}}, None, DAY) is None
