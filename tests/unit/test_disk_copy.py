"""A server never starts from a copy that is older than what it has served."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.pages import Version, decode_page
from kubedns_common.answer.table import Table
from kubedns_common.api.keys import Shard
from kubedns_common.bus.reports import MAX_REMEMBERED
from kubedns_common.service.tasks import race
from kubedns_nameserver.serve.zones import store as store_module
from kubedns_nameserver.serve.zones.disk import Disk, Update
from kubedns_nameserver.serve.zones.store import ZoneStore
from tests.support.objects import zone
from tests.support.world import World, zone_key


def update(serial):
    table = Table()
    table.put(b"name", b"%d" % serial)
    return Update(table.content().head(serial), table.content().pages)


def found(folder):
    """Return the serial of each copy, and whether it can be served."""
    return [(head.serial, bool(version)) for head, version in Disk(folder).load().values()]


@pytest.fixture
def disk(tmp_path):
    disk = Disk(tmp_path / "live")
    for serial in (1, 2, 3):
        disk.save({"zone": update(serial)})
    return disk


@pytest.fixture
def crash(tmp_path):
    """Give a function that copies the open files as a crash would leave them, and returns their folder."""
    return lambda: shutil.copytree(tmp_path / "live", tmp_path / "crashed")


def test_a_whole_copy_is_served(disk, crash):
    assert found(crash()) == [(3, True)]


def test_replaced_pages_leave_the_file_also_after_a_restart(disk, tmp_path):
    def pages():
        with closing(sqlite3.connect(tmp_path / "live" / "zones-1.sqlite")) as db:
            return {page for (page,) in db.execute("SELECT hash FROM pages")}

    assert pages() == update(3).pages.keys()
    disk.close()
    disk.save({"zone": update(4)})
    assert pages() == update(4).pages.keys()


def test_a_copy_from_before_the_count_is_served(disk, crash):
    folder = crash()
    next(folder.glob("*.saves.*")).unlink()
    assert found(folder) == [(3, True)]


def test_a_log_that_is_cut_short_is_not_served(disk, crash):
    folder = crash()
    log = folder / "zones-1.sqlite-wal"
    os.truncate(log, log.stat().st_size - 1)
    assert found(folder) == [(2, False)]
    assert found(folder) == []


@pytest.mark.parametrize(("recovers", "expected"), [(False, (3, False)), (True, (4, True))])
def test_a_copy_that_missed_a_save_is_not_served(disk, crash, recovers, expected):
    disk._open().execute("PRAGMA query_only = ON")
    with pytest.raises(sqlite3.Error):
        disk.save({"zone": update(4)})
    disk._open().execute("PRAGMA query_only = OFF")
    if recovers:
        disk.save({"zone": update(4)})
    assert found(crash()) == [expected]


@pytest.mark.parametrize("stuck", [False, True])
async def test_a_version_is_saved_before_it_is_served_unless_the_disk_is_stuck(tmp_path, monkeypatch, stuck):
    monkeypatch.setattr(store_module, "MAX_SAVE_WAIT", 0.01 if stuck else 30)
    store = ZoneStore(Catalog(), "default", zone_key(), Disk(tmp_path))

    async def advance():
        for serial in (1, 2):
            head, pages = update(serial)
            version = Version(head, {page: decode_page(page, data) for page, data in pages.items()})
            await store.advance(zone_key(), version, pages)
        assert (store.served_version(zone_key()).serial, found(tmp_path)) == (2, [] if stuck else [(2, True)])

    await race(advance(), asyncio.Event().wait() if stuck else store.keep_saved())


def test_only_the_latest_deleted_zones_are_remembered():
    store, version = ZoneStore(Catalog(), "default", Shard(), None), World(zone()).versions[zone_key()]
    keys = [zone_key(f"z{number}") for number in range(MAX_REMEMBERED + 1)]
    for key in keys:
        store.versions[key] = version
        store.drop(key)
    assert [key for key in keys if not store.served_version(key)] == keys[:1]
