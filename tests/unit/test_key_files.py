"""Importing the keys that BIND and Knot make."""

import subprocess
import time

import pytest

from kubedns_common.dnssec.life.key_files import KeyFileError, read_key_files
from tests.support import needs
from tests.support.bind_keys import bind_key, files_in

DOMAIN = b"\2ex\4test\0"


def read(files):
    return read_key_files(files, int(time.time()) + 5)[DOMAIN]


def roles_in(folder):
    return {held.key.tag: (held.signs_keys, held.signs_data) for held in read(files_in(folder))}


@pytest.mark.parametrize("algorithm", ["RSASHA256", "ECDSAP256SHA256", "ECDSAP384SHA384", "ED25519"])
def test_binds_keys_keep_their_roles_and_their_ds(tmp_path, algorithm):
    ksk, zsk = bind_key(tmp_path, algorithm, "-fKSK"), bind_key(tmp_path, algorithm)
    assert roles_in(tmp_path) == {ksk.tag: (True, False), zsk.tag: (False, True)}
    (ours,) = (held.key for held in read(files_in(tmp_path)) if held.signs_keys)
    assert ours.ds_text(DOMAIN) == ksk.ds()


def test_binds_times_say_which_keys_are_published_and_which_sign(tmp_path):
    ksk = bind_key(tmp_path, "ED25519", "-fKSK")
    bind_key(tmp_path, "ED25519", "-P-3d", "-A-3d", "-I-2d", "-D-1d")
    bind_key(tmp_path, "ED25519", "-P+1d", "-A+2d")
    retired = bind_key(tmp_path, "ED25519", "-P-3d", "-A-3d", "-I-2d")
    assert roles_in(tmp_path) == {ksk.tag: (True, True), retired.tag: (False, False)}


def test_a_key_file_alone_is_only_published(tmp_path):
    ours, theirs = bind_key(tmp_path, "ED25519", "-fKSK"), bind_key(tmp_path, "ED25519")
    theirs.private.unlink()
    assert roles_in(tmp_path) == {ours.tag: (True, True), theirs.tag: (False, False)}


@pytest.mark.parametrize("algorithm", [8, 13, 13, 13, 13, 14, 14, 15])  # ECDSA keys come in several lengths
def test_knots_pem_files_go_with_the_dnskeys_that_keymgr_prints(tmp_path, algorithm):
    def keymgr(*arguments):
        command = [needs.program("keymgr"), "-D", tmp_path, "ex.test.", *arguments]
        return subprocess.run(command, capture_output=True, check=True, text=True).stdout

    ids = [keymgr("generate", f"algorithm={algorithm}", f"ksk={ksk}").split()[0] for ksk in ("yes", "no")]
    files = files_in(tmp_path / "keys") | {"ex.key": "".join(keymgr("dnskey", each) for each in ids).encode()}
    ksk, zsk = read(files)
    assert (ksk.signs_keys, ksk.signs_data) == (True, False)
    assert (zsk.signs_keys, zsk.signs_data) == (False, True)
    assert ksk.key.ds_text(DOMAIN).lower() in keymgr("ds")


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        (".key", None, None, "no .key file has the DNSKEY"),
        (".private", None, None, "has no private key of algorithm 13"),
        (".key", b"DNSKEY 257", b"DNSKEY 385", "has the flags 385"),
        (".key", b"257 3 13", b"257 3 5", "algorithm 5 is not supported"),
        (".key", b"DNSKEY", b"TXT", "must hold DNSKEY records"),
        (".key", b"; This", b"$INCLUDE other ;", "must hold DNSKEY records"),
        (".private", b"Algorithm: 13", b"Algorithm: 7", "algorithm 7 is not supported"),
        (".private", b"PrivateKey: ", b"PrivateKey: !", "is not a private key"),
        (".private", b"Publish: ", b"Publish: x", "is not a private key"),
        (".private", b"Private-key", b"-----BEGIN", "is not a private key"),
        (".private", b"Private-key", b"x" * 20_000, "is over 16384 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_and_not_quoted(tmp_path, suffix, old, new, message):
    key = bind_key(tmp_path, "ECDSAP256SHA256", "-fKSK")
    secret = key.private.read_text().split("PrivateKey: ")[1].split()[0]
    file = key.private.with_suffix(suffix)
    if old:
        file.write_bytes(file.read_bytes().replace(old, new))
    else:
        file.unlink()
    with pytest.raises(KeyFileError, match=message) as caught:
        read(files_in(tmp_path))
    assert secret not in str(caught.value)
