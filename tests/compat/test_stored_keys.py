"""A key record that an earlier release has stored. Its keys were made for this test, and sign nothing."""

from kubedns.keys.recovery import read_backup
from kubedns.run.signing.statuses import read_statuses
from kubedns_common.dnssec.life.record import KeyRecord
from kubedns_common.dnssec.life.steps import roles, wait_ends
from kubedns_common.dnssec.policy import Step
from kubedns_common.dnssec.signing_key import ZONE_KEY, Algorithm
from kubedns_common.service.signing_keys.store import KeyAddress
from tests.compat.samples import SAMPLES
from tests.support.dnssec import signing_key
from tests.support.world import zone_key

SAMPLE = (SAMPLES / "keys-1.json").read_text()


def test_it_is_found_by_its_name():
    address = KeyAddress("default", "", "default", "ex.test.")
    assert address.name == "dnssec-2da894b0d3fde189999c5cda41acdf2f33afa348"


def test_it_is_read_with_its_keys_and_its_wait():
    record = KeyRecord.decode(SAMPLE)
    zsk, new = signing_key("Z", flags=ZONE_KEY), signing_key("N", Algorithm.ED25519)
    assert (record.step, wait_ends(record)) == (Step.AWAITING_NEW_DS, 1_800_003_900)
    assert (set(roles(record).data_signers), roles(record).offered) == ({zsk, new}, (new,))
    assert record.successor.sign(b"data") == new.sign(b"data")


def test_a_backup_is_read():
    assert read_backup((SAMPLES / "keys-backup-1.json").read_text()) == [
        ("default", KeyRecord.decode(SAMPLE))
    ]


def test_the_statuses_of_a_key_directory_are_read(tmp_path):
    (tmp_path / "status.json").write_text((SAMPLES / "keys-status-1.json").read_text())
    (domain,) = read_statuses(tmp_path)[zone_key()]["dnssec"]["domains"]
    assert domain["keyTags"] == sorted(key.tag for key in KeyRecord.decode(SAMPLE).published)
