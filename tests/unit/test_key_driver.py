"""The driver of a zone's keys, on a real directory, with a clock and a parent that the test sets."""

import asyncio
import logging
from dataclasses import replace

import pytest
from prometheus_client import REGISTRY

from kubedns_common.dnssec.life.key_files import KeyFileError
from kubedns_common.dnssec.life.parent_ds import Ds, ParentCheck
from kubedns_common.dnssec.life.record import KeyRecord
from kubedns_common.dnssec.policy import DnssecPolicy, Step
from kubedns_common.service.signing_keys.directory import KeyDirectory
from kubedns_common.service.signing_keys.driver import KeyDriver, KeyServices, ZoneInput
from kubedns_common.service.signing_keys.store import KeyAddress, StoreError
from tests.support.bind_keys import bind_key, files_in
from tests.support.world import zone_key

DOMAIN, OTHER = b"\2ex\4test\0", b"\5other\4test\0"
ADDRESS = KeyAddress.of("default", zone_key(), DOMAIN)


class Rig:
    """A key driver, and all that it depends on: the store, the clock, the parents and the Secrets."""

    def __init__(self, folder):
        self.now = 2 * 10**9
        self.store = KeyDirectory(folder / "keys")
        self.file = folder / "keys" / f"{ADDRESS.name}.json"
        self.policy, self.domains = DnssecPolicy(), {DOMAIN}
        self.parents = {DOMAIN: [], OTHER: []}  # None is a parent that does not answer
        self.secrets = {}
        self.state = None
        self.restart()

    def restart(self, *, with_status=True):
        services = KeyServices(self.store, self._read_import, self._ask_parent, clock=lambda: self.now)
        status = {"domains": self.state.domains} if self.state and with_status else None
        self.driver = KeyDriver(zone_key(), services, status)

    async def _read_import(self, zone, name):
        if name not in self.secrets:
            raise KeyFileError("there is no such Secret")
        return self.secrets[name]

    async def _ask_parent(self, zone, domain, now):
        if self.parents[domain] is None:
            return ParentCheck(now, None, problem="it does not answer")
        return ParentCheck(now, frozenset(map(Ds.from_text, self.parents[domain])), 600, 600)

    def run(self, rounds=1):
        """Each round is five minutes later. Return the reason of the condition."""

        async def one_round():
            self.now += 300
            await self.driver.check_parents()
            self.state = await self.driver.update(ZoneInput(self.policy, frozenset(self.domains), 300))
            if not self.state.is_held:
                self.driver.note_served(self.state.keys)

        for _ in range(rounds):
            asyncio.run(one_round())
        return self.state.condition and self.state.condition.reason

    def follow_cds(self):
        for domain, entry in zip(sorted(self.domains), self.state.domains, strict=True):
            self.parents[domain] = entry["ds"]

    def secure(self):
        """Run until the parents have the DS and the zone is signed. Return its keys."""
        assert self.run(4) == "AwaitingDS"
        self.follow_cds()
        assert self.run() == "Signed"
        return self.state.keys

    def roll(self):
        """Go through a whole roll-over. Return the new keys."""
        self.policy = replace(self.policy, key_generation=self.policy.key_generation + 1)
        assert self.run(5) == "AwaitingNewDS"
        self.follow_cds()
        assert self.run(9) == "Signed"
        return self.state.keys


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def metric(name):
    return REGISTRY.get_sample_value(f"kubedns_dnssec_{name}", {"hostedzone": "default/main"})


def test_a_key_is_made_once_and_at_rest_nothing_is_written(rig):
    assert (rig.run(), rig.state.domains[0]["ds"], rig.state.condition.is_secure) == ("Starting", [], False)
    assert (rig.run(3), metric("ds_awaited")) == ("AwaitingDS", 1)
    keys = rig.secure()
    assert (rig.state.condition.is_secure, metric("ds_awaited")) == (True, 0)
    rig.run()
    assert not rig.driver.is_due(ZoneInput(rig.policy, frozenset(rig.domains), 300))
    written = rig.file.stat()
    rig.restart(with_status=False)
    assert (rig.run(20), rig.state.keys) == ("Signed", keys)
    assert (rig.file.stat().st_mtime_ns, written.st_mode & 0o777) == (written.st_mtime_ns, 0o600)
    rig.driver.metrics.set_expiry(rig.now + 77)
    assert metric("signatures_left_seconds") == 77


def test_a_silent_parent_changes_nothing_but_the_message(rig):
    rig.secure()
    rig.parents[DOMAIN] = None
    assert (rig.run(13), rig.state.condition.is_secure) == ("Signed", True)
    assert "parentDS" not in rig.state.domains[0]
    assert "unknown: it does not answer" in rig.state.condition.message


def test_a_lost_record_is_written_again_from_memory(rig):
    keys = rig.secure()
    text = rig.file.read_text()
    rig.file.unlink()
    assert (rig.run(), rig.state.keys, rig.file.read_text()) == ("Signed", keys, text)


@pytest.mark.parametrize("policy", [DnssecPolicy(), DnssecPolicy(unsigned=True), None])
@pytest.mark.parametrize("damaged", [None, "{", '{"format": 2}'])
def test_without_memory_lost_keys_stop_the_zone_until_they_are_back(rig, policy, damaged):
    keys = rig.secure()
    text = rig.file.read_text()
    if damaged:
        rig.file.write_text(damaged)
    else:
        rig.file.unlink()
    rig.policy = policy
    for _ in range(2):
        rig.restart()
        assert (rig.run(3), rig.state.is_held, metric("keys_lost")) == ("KeysLost", True, 1)
    assert (rig.file.read_text() if rig.file.exists() else None) == damaged
    rig.file.write_text(text)
    rig.run()
    assert rig.state.keys[DOMAIN].published == keys[DOMAIN].published


def test_a_head_alone_shows_that_keys_are_lost(rig):
    services = KeyServices(rig.store, rig._read_import, rig._ask_parent)
    rig.driver = KeyDriver(zone_key(), services, None, {DOMAIN: set()})
    assert (rig.run(), rig.file.exists()) == ("KeysLost", False)


def test_an_old_backup_never_replaces_keys_that_the_parent_has(rig):
    rig.secure()
    backup = rig.file.read_text()
    keys = rig.roll()
    newest = rig.file.read_text()
    rig.file.write_text(backup)
    assert (rig.run(), rig.state.keys, rig.file.read_text()) == ("Signed", keys, newest)
    rig.file.write_text(backup)
    rig.restart()
    assert (rig.run(3), rig.state.is_held) == ("KeysLost", True)
    assert "old backup" in rig.state.condition.message


def test_after_a_reset_new_keys_wait_until_no_cache_has_the_ds(rig):
    keys = rig.secure()
    rig.restart()
    rig.file.write_text(KeyRecord(DOMAIN, Step.LEAVING).encode())
    assert rig.run(10) == "KeysLost"
    rig.parents[DOMAIN] = []
    assert rig.run(3) == "KeysLost"
    assert rig.run() == "Starting"
    assert rig.state.keys[DOMAIN].published != keys[DOMAIN].published


def test_a_step_that_cannot_be_stored_is_not_taken(rig):
    keys = rig.secure()
    rig.policy = DnssecPolicy(key_generation=2)
    lock = rig.store.path / "write.lock"
    lock.unlink()
    lock.mkdir()  # A directory cannot be opened as the lock, so every write fails.
    assert (rig.run(3), rig.state.keys, metric("fault")) == ("KeysUnavailable", keys, 1)
    lock.rmdir()
    assert rig.run() == "PublishingKey"


@pytest.mark.parametrize("policy", [DnssecPolicy(), DnssecPolicy(unsigned=True), None])
def test_a_store_that_cannot_be_read_is_not_an_empty_one(rig, policy):
    rig.file.mkdir(parents=True)
    rig.policy = policy
    assert (rig.run(), rig.state.is_held, rig.state.domains) == ("KeysUnavailable", True, [])


def test_nothing_is_generated_while_an_import_is_unreadable_and_it_is_copied_once(rig, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    key = bind_key(tmp_path / "old", "ED25519", "-fKSK")
    rig.policy, rig.domains = DnssecPolicy(imports=("old",)), {DOMAIN, OTHER}
    rig.parents[DOMAIN] = [key.ds()]
    assert (rig.run(), rig.state.is_held, rig.store.path.exists()) == ("ImportFailed", True, False)
    bind_key(tmp_path / "wrong", "ED25519", domain="wrong.test")
    rig.secrets["old"] = files_in(tmp_path / "wrong")
    assert (rig.run(), rig.store.path.exists()) == ("ImportFailed", False)
    rig.secrets["old"] = files_in(tmp_path / "old")
    assert rig.run() == "Starting"
    rig.secrets.clear()
    rig.restart()
    rig.run(6)
    assert [entry["step"] for entry in rig.state.domains] == ["Signed", "AwaitingDS"]
    assert rig.state.domains[0]["ds"] == [key.ds()]
    private = rig.file.read_text().split('"private": "')[1][:60]
    assert private not in caplog.text + repr(rig.state) + repr(asyncio.run(rig.store.read(ADDRESS)))


def test_a_forgotten_import_is_named_and_can_follow(rig, tmp_path):
    rig.parents[DOMAIN] = [bind_key(tmp_path / "old", "ED25519", "-fKSK").ds()]
    assert rig.run(2) == "DSMismatch"
    rig.policy = DnssecPolicy(imports=("old",))
    rig.secrets["old"] = files_in(tmp_path / "old")
    assert (rig.run(), rig.state.condition.is_secure) == ("Starting", True)


@pytest.mark.parametrize("first_imports", [("part",), ("part", "whole")])
def test_a_forgotten_private_key_can_follow_its_public_one(rig, tmp_path, first_imports):
    ksk = bind_key(tmp_path / "old", "ED25519", "-fKSK")
    bind_key(tmp_path / "old", "ED25519")
    rig.parents[DOMAIN] = [ksk.ds()]
    rig.secrets = {"part": files_in(tmp_path / "old"), "whole": files_in(tmp_path / "old")}
    del rig.secrets["part"][ksk.private.name]
    rig.policy = DnssecPolicy(imports=first_imports)
    assert (rig.run(2) == "DSMismatch") == ("whole" not in first_imports)
    rig.policy = DnssecPolicy(imports=("part", "whole"))
    assert (rig.run(6), len(rig.state.keys[DOMAIN].published)) == ("Signed", 2)


def test_an_import_that_the_parent_trusts_replaces_lost_keys(rig, tmp_path):
    rig.parents[DOMAIN] = [bind_key(tmp_path / "old", "ED25519", "-fKSK").ds()]
    rig.policy = DnssecPolicy(imports=("old",))
    rig.secrets["old"] = files_in(tmp_path / "old")
    keys = rig.secure()
    rig.file.unlink()
    rig.restart()
    assert rig.run() == "KeysLost"
    assert (rig.run(), rig.state.keys[DOMAIN].published) == ("Starting", keys[DOMAIN].published)


def test_without_the_field_signing_goes_on_and_so_does_leaving(rig):
    keys = rig.secure()
    rig.policy = None
    rig.restart(with_status=False)
    assert (rig.run(20), rig.state.keys) == ("Signed", keys)
    rig.policy = DnssecPolicy(unsigned=True)
    assert rig.run() == "Leaving"
    rig.policy, rig.parents[DOMAIN] = None, []
    assert (rig.run(6), rig.state.keys, rig.state.domains, metric("fault")) == (None, {}, [], None)
    rig.restart()
    assert (rig.run(), rig.state.is_held) == (None, False)


def test_a_zone_stays_signed_until_its_last_domain_has_left(rig):
    rig.domains = {DOMAIN, OTHER}
    keys = rig.secure()
    rig.policy = DnssecPolicy(unsigned=True)
    rig.parents[DOMAIN] = []
    assert (rig.run(8), rig.state.keys.keys()) == ("Leaving", rig.domains)
    rig.parents[OTHER] = []
    assert (rig.run(5), rig.state.keys) == ("Unsigned", {})
    rig.policy = DnssecPolicy()
    assert rig.secure() == keys


def test_a_directory_has_one_server_and_takes_no_stale_write(rig):
    with rig.store.owned(), pytest.raises(StoreError, match="in use"), KeyDirectory(rig.store.path).owned():
        pass
    first = asyncio.run(rig.store.write(ADDRESS, "1", None))
    asyncio.run(rig.store.write(ADDRESS, "2", first))
    for stale in (None, first):
        with pytest.raises(StoreError, match="changed meanwhile"):
            asyncio.run(rig.store.write(ADDRESS, "3", stale))
    assert asyncio.run(rig.store.names()) == {ADDRESS.name}
