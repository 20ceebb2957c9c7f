"""The steps of a domain's keys: tables, and random lives that no validator's cache can break."""

import itertools
import random
from dataclasses import replace

import pytest

from kubedns_common.dnssec.life import steps
from kubedns_common.dnssec.life.parent_ds import Ds, ParentCheck
from kubedns_common.dnssec.life.record import HeldKey, KeyRecord
from kubedns_common.dnssec.life.steps import Facts, advance, roles
from kubedns_common.dnssec.policy import DnssecPolicy, Step
from kubedns_common.dnssec.signing_key import SHA1, ZONE_KEY, Algorithm
from tests.support.dnssec import signing_key

DOMAIN = b"\2ex\4test\0"
OLD, NEW, EDWARDS = signing_key("K"), signing_key("N"), signing_key("E", Algorithm.ED25519)
ZSK = signing_key("Z", flags=ZONE_KEY)
POLICY = DnssecPolicy()
TTL, DS_TTL, MARGIN = 1000, 5000, steps.MARGIN


def ds_of(*keys):
    return frozenset(Ds.from_text(key.ds_text(DOMAIN)) for key in keys)


def record(step, successor=None, **fields):
    return KeyRecord(DOMAIN, step, (HeldKey(OLD),), successor, **({"ttl": TTL, "ds_ttl": DS_TTL} | fields))


def facts(now, parent=(OLD,), *, is_served=True, asked=None):
    check = ParentCheck(now if asked is None else asked, None if parent is None else ds_of(*parent))
    return Facts(now, is_served, TTL, check)


@pytest.mark.parametrize(
    ("step", "successor", "signs_data", "offered"),
    [
        (Step.STARTING, None, {OLD}, set()),
        (Step.AWAITING_DS, None, {OLD}, {OLD}),
        (Step.SIGNED, None, {OLD}, {OLD}),
        (Step.PUBLISHING_KEY, NEW, {OLD}, {OLD}),
        (Step.AWAITING_NEW_DS, NEW, {OLD}, {NEW}),
        (Step.RETIRING_KEY, NEW, {NEW}, {NEW}),
        (Step.PUBLISHING_KEY, EDWARDS, {OLD, EDWARDS}, {OLD}),
        (Step.AWAITING_NEW_DS, EDWARDS, {OLD, EDWARDS}, {EDWARDS}),
        (Step.RETIRING_KEY, EDWARDS, {OLD, EDWARDS}, {EDWARDS}),
    ],
)
def test_each_step_has_its_roles_and_keeps_them_while_leaving(step, successor, signs_data, offered):
    found = roles(record(step, successor))
    assert set(found.published) == set(found.key_signers) == {OLD, successor} - {None}
    assert (set(found.data_signers), set(found.offered), found.delete_ds) == (signs_data, offered, False)
    leaving = advance(record(step, successor), DnssecPolicy(unsigned=True), facts(0))
    assert roles(leaving) == replace(found, offered=(), delete_ds=True)
    assert advance(leaving, POLICY, facts(1)) == record(step, successor)


@pytest.mark.parametrize(
    ("before", "parent", "wait", "after"),
    [
        (record(Step.STARTING), None, TTL, Step.AWAITING_DS),
        (record(Step.PUBLISHING_KEY, NEW), None, TTL, Step.AWAITING_NEW_DS),
        (record(Step.AWAITING_NEW_DS, NEW), [NEW], DS_TTL, Step.RETIRING_KEY),
        (record(Step.RETIRING_KEY, NEW), [NEW], TTL, Step.SIGNED),
        (record(Step.LEAVING, interrupted=Step.SIGNED), [], DS_TTL, Step.UNSIGNED),
    ],
)
def test_a_wait_begins_when_all_serve_the_step_and_lasts_its_time(before, parent, wait, after):
    policy = DnssecPolicy(unsigned=before.step is Step.LEAVING)
    assert advance(before, policy, facts(5, parent, is_served=False)) == before
    waiting = advance(before, policy, facts(10, parent))
    assert advance(waiting, policy, facts(10 + wait + MARGIN - 1, parent)) == waiting
    assert advance(waiting, policy, facts(10 + wait + MARGIN, parent)).step is after


@pytest.mark.parametrize("parent", [None, [OLD], [OLD, NEW], []])
def test_anything_but_only_the_new_ds_starts_the_wait_anew(parent):
    waiting = record(Step.AWAITING_NEW_DS, NEW, since=0)
    assert advance(waiting, POLICY, facts(10**6, parent)) == replace(waiting, since=None)


@pytest.mark.parametrize("parent", [None, [OLD], [NEW]])
def test_unknown_is_not_absent(parent):
    leaving = record(Step.LEAVING, interrupted=Step.SIGNED, since=0)
    assert advance(leaving, DnssecPolicy(unsigned=True), facts(10**6, parent)) == replace(leaving, since=None)


def test_an_old_check_or_none_neither_ends_a_wait_nor_restarts_it():
    waiting = record(Step.AWAITING_NEW_DS, NEW, since=0)
    assert advance(waiting, POLICY, facts(10**6, [NEW], asked=1)) == waiting
    assert advance(waiting, POLICY, Facts(10**6, True, TTL)) == waiting


@pytest.mark.parametrize(
    ("waiting", "parent"),
    [
        (record(Step.AWAITING_NEW_DS, NEW, since=0), [NEW]),
        (record(Step.RETIRING_KEY, NEW, since=0), [NEW]),
        (record(Step.LEAVING, interrupted=Step.SIGNED, since=0), []),
    ],
)
def test_a_check_that_was_made_while_the_clock_was_ahead_ends_no_wait(waiting, parent):
    policy = DnssecPolicy(unsigned=waiting.step is Step.LEAVING)
    assert advance(waiting, policy, facts(1, parent, asked=10**6)) == waiting


@pytest.mark.parametrize("parent", [None, [OLD], [OLD, NEW]])
def test_the_old_key_stays_while_its_ds_may_be_back(parent):
    held_up = advance(record(Step.RETIRING_KEY, NEW, since=0), POLICY, facts(10**6, parent))
    assert steps.wait_ends(held_up) == 10**6 + DS_TTL + MARGIN


def test_the_first_wait_allows_for_unsigned_records_without_a_cap():
    week = Facts(0, True, 7 * 86400)
    started = advance(steps.first_record(DOMAIN, POLICY, week, ()), POLICY, week)
    assert (started.ttl, steps.wait_ends(started)) == (86400, 7 * 86400 + MARGIN)


def test_a_ds_that_we_never_saw_is_taken_to_last_as_long_as_the_delegation():
    leaving = record(Step.LEAVING, interrupted=Step.STARTING, ds_ttl=0)
    seen = Facts(0, True, TTL, ParentCheck(0, frozenset(), delegation_ttl=9000))
    assert steps.wait_ends(advance(leaving, DnssecPolicy(unsigned=True), seen)) == 9000 + MARGIN


@pytest.mark.parametrize(
    ("before", "policy", "new_algorithm"),
    [
        (record(Step.SIGNED), POLICY, None),
        (record(Step.SIGNED), DnssecPolicy(key_generation=2), 13),
        (record(Step.SIGNED, generation=3), DnssecPolicy(key_generation=2), None),
        (record(Step.SIGNED), DnssecPolicy(algorithm="ED25519"), 15),
        (record(Step.SIGNED), DnssecPolicy(algorithm="ECDSAP256SHA256"), None),
        (record(Step.SIGNED, algorithm="ED25519"), DnssecPolicy(algorithm="ED25519"), None),  # an import
        (record(Step.SIGNED), DnssecPolicy(key_lifetime=100), 13),
        (record(Step.SIGNED), DnssecPolicy(key_lifetime=101), None),
        (record(Step.AWAITING_DS), DnssecPolicy(key_lifetime=100), None),
        (record(Step.STARTING), DnssecPolicy(key_generation=2), None),
        (record(Step.SIGNED, generation=0, algorithm="ED25519"), DnssecPolicy(vanished=True), None),
    ],
)
def test_what_starts_a_roll_over(before, policy, new_algorithm):
    successor = advance(before, policy, facts(100)).successor
    assert (successor and successor.algorithm) == new_algorithm


def test_a_new_key_never_has_the_tag_of_an_old_one(monkeypatch):
    made = iter([OLD.private, NEW.private])
    monkeypatch.setattr(steps.ec, "generate_private_key", lambda curve: next(made))
    assert steps.generate_key(POLICY, [OLD]) == NEW


def test_later_imports_are_added_and_cached_before_they_are_offered():
    imported = [HeldKey(NEW, signs_data=False), HeldKey(ZSK, signs_keys=False)]
    merged = steps.with_imports(record(Step.AWAITING_DS), ["old"], imported)
    assert (merged.step, merged.published, merged.imports) == (Step.STARTING, (OLD, NEW, ZSK), ("old",))


@pytest.mark.parametrize(
    ("served", "parent", "unsigned", "allowed"),
    [
        ([OLD], None, False, True),
        ([NEW], None, False, False),
        ([NEW], [NEW], False, False),
        ([NEW], [], False, False),
        ([NEW], [OLD], False, True),
        ([OLD], [OLD], True, False),
        ([OLD], None, True, False),
        ([OLD], [], True, True),
    ],
)
def test_served_keys_go_only_with_the_parents_consent(served, parent, unsigned, allowed):
    tags, check = {key.tag for key in served}, facts(0, parent).parent
    assert steps.may_replace(tags, record(Step.SIGNED), check, unsigned=unsigned) is allowed


def test_a_backup_from_before_the_end_of_a_roll_over_does_not_bring_the_old_key_back():
    backup = record(Step.PUBLISHING_KEY, NEW)
    assert steps.caught_up(backup, {NEW.tag}).published == (NEW,)
    assert steps.caught_up(backup, {OLD.tag, NEW.tag}) == backup


def test_a_ds_counts_only_with_the_right_digest_and_sha1_only_alone():
    sha1 = Ds(OLD.tag, OLD.algorithm, SHA1, OLD.ds(DOMAIN, SHA1)[4:])
    assert ParentCheck(0, frozenset([sha1])).trusts(DOMAIN, [OLD])
    assert not ParentCheck(0, ds_of(NEW) | {sha1}).trusts(DOMAIN, [OLD])
    assert not ParentCheck(0, frozenset([sha1._replace(digest=bytes(20))])).trusts(DOMAIN, [OLD])


PARENT_TTL = 30


class Life:
    """A zone on two lagging servers, two parent servers that follow its CDS, and all that caches may hold."""

    def __init__(self, seed, margin):
        self.random, self.margin, self.now = random.Random(seed), margin, 0
        self.policy, self.ttl, self.check = POLICY, 20, None
        imported = [HeldKey(OLD, signs_data=False), HeldKey(ZSK, signs_keys=False)] if seed % 2 else []
        self.record = steps.first_record(DOMAIN, POLICY, Facts(0, False, self.ttl), imported)
        self.servers = [roles(self.record) if imported else None] * 2
        self.registry = ds_of(OLD) if imported else frozenset()
        self.parents = [self.registry] * 2
        self.cached_versions, self.cached_ds = {}, {}  # each with the time at which it expires
        self.seen = set()

    def tick(self):
        self.now += 1
        self._edit()
        wanted = None if self.record.step is Step.UNSIGNED else roles(self.record)
        self.servers = [wanted if self._chance(0.3) else old for old in self.servers]
        self._run_parent()
        for version in self.servers:
            self.cached_versions[version] = max(self.cached_versions.get(version, 0), self.now + self.ttl)
        self.cached_ds |= dict.fromkeys(self.parents, self.now + PARENT_TTL)
        known = Facts(self.now, self.servers == [wanted] * 2, self.ttl, self.check, self.margin)
        self.record = advance(self.record, self.policy, known)
        if self._chance(0.01):  # a restart
            self.record, self.check = KeyRecord.decode(self.record.encode()), None
        self.seen.add(self.record.step)

    def _chance(self, share):
        return self.random.random() < share

    def _edit(self):
        if self._chance(0.004):
            self.policy = replace(self.policy, key_generation=self.policy.key_generation + 1)
        if self._chance(0.002):
            self.policy = replace(self.policy, algorithm=self.random.choice([None, "ED25519"]))
        if self._chance(0.01 if self.policy.unsigned else 0.002):
            self.policy = replace(self.policy, unsigned=not self.policy.unsigned)
        if self._chance(0.01):
            self.ttl = self.random.choice([5, 20, 60])

    def _run_parent(self):
        first, second = self.servers
        # RFC 7344 section 4.1: the parent takes a CDS on which the child's servers agree.
        if first and first == second and (first.offered or first.delete_ds) and self._chance(0.1):
            keeps_old = first.offered and self._chance(0.3)
            still_valid = self.registry & ds_of(*first.key_signers) if keeps_old else frozenset()
            self.registry = ds_of(*first.offered) | still_valid
        self.parents = [self.registry if self._chance(0.3) else old for old in self.parents]
        if self.now % 3 == 0:
            is_known = self.parents[0] == self.parents[1] and not self._chance(0.02)
            self.check = ParentCheck(
                self.now,
                ds=self.parents[0] if is_known else None,
                ds_ttl=PARENT_TTL if any(self.parents) else 0,
                delegation_ttl=PARENT_TTL,
            )

    def can_fail(self):
        """Whether some mixture of a DS set, a DNSKEY set and a record is bogus."""
        self.cached_versions = {each: end for each, end in self.cached_versions.items() if end > self.now}
        self.cached_ds = {each: end for each, end in self.cached_ds.items() if end > self.now}
        versions = self.cached_versions
        for ds, keys, data in itertools.product(filter(None, self.cached_ds), versions, versions):
            if keys is None or data is None or ds.isdisjoint(ds_of(*keys.key_signers)):
                return True
            if set(data.data_signers).isdisjoint(keys.published):
                return True
        return False


def ever_fails(life, ticks=2000):
    for _ in range(ticks):
        life.tick()
        if life.can_fail():
            return True
    return False


def test_no_cache_can_fail_in_a_random_life():
    seen = set()
    for seed in range(12):
        life = Life(seed, margin=4)
        assert not ever_fails(life), (seed, life.now)
        seen |= life.seen
    assert seen == set(Step) - {Step.KEYS_LOST}


def test_with_shorter_waits_one_can():
    assert any(ever_fails(Life(seed, margin=-15)) for seed in range(12))
