"""The fast ways to read and write usual input give exactly what the general ways give."""

import random
from contextlib import suppress

import dns.name
import dns.rdata
import pytest

from bench.zone_files import write_zone
from kubedns.files.manifest import render
from kubedns.files.manifest.usual_yaml import UnusualError, mapping_text
from kubedns_common.compile.parse import usual
from tests.support.imports import manifests_of

ORIGIN = dns.name.from_text("Zone.test.")
ODD = ["", " ", "\t", "\\", '"', ".", "..", *"*@ü\xa0\x0b\x7f/0-:%٣'"]
NAMES = ["@", ".", "*", "*.w", "w", "W.x", "_s._tcp", "b.test.", "x.Zone.test", "IN", "A", "7", "xn--a"]
NAMES += ["a" * 63, "a" * 64, *("x" * size + ".abc" * 60 for size in (2, 3, 4))]
NAMES += ["x" * size + ".abc" * 62 + "." for size in (5, 6)]
NUMBERS = ["0", "10", "010", "65", "65535", "65536", "+1"]
STRINGS = ['""', '"v=spf1 -all"', '"a;b(c"', "bare", r'"\065"', *(f'"{"x" * size}"' for size in (255, 256))]
WORDS = {
    "A": [["192.0.2.1", "0.0.0.0", "65.66.67.68", "192.0.2.01", "1.2.3", "1.2.3.256"]],
    "AAAA": [["::", "::1", "::2:3", "1::", "2001:DB8::1", "1:0:2:3:4:5:6:7", "1:0:0:2::3", "::ffff:102:304"]],
    "TXT": [STRINGS, [*STRINGS, *[""] * 7]],
    "MX": [NUMBERS, NAMES],
    "SRV": [NUMBERS, NUMBERS, NUMBERS, NAMES],
    **{name: [NAMES] for name in ("CNAME", "DNAME", "NS", "PTR")},
}


def damaged(rng, text):
    """Now and then, put an odd character somewhere, perhaps in place of another."""
    if rng.random() < 0.8:
        return text
    at = rng.randint(0, len(text))
    return text[:at] + rng.choice(ODD) + text[at + rng.randint(0, 1) :]


def data_text(rng, type_name):
    return rng.choice([" ", "\t ", "  "]).join(map(rng.choice, WORDS[type_name])).strip()


@pytest.mark.parametrize("type_name", usual.TYPES)
def test_usual_data_is_what_dnspython_makes_of_it(type_name):
    rng, rtype, taken = random.Random(1), usual.TYPES[type_name], 0
    for _ in range(1000):
        text = damaged(rng, data_text(rng, type_name))
        wire = usual.to_wire(rtype, text, ORIGIN.to_wire())
        if wire is None:
            continue
        taken += 1
        rdata = dns.rdata.from_text("IN", rtype, text, ORIGIN, relativize=False)
        assert (wire, usual.canonical(rtype, wire)) == (rdata.to_wire(), rdata.to_digestable())
        assert usual.from_wire(rtype, wire) in (rdata.to_text(), None)
    assert 100 < taken < 1000


@pytest.mark.parametrize("rtype", usual.TYPES.values())
def test_any_bytes_are_written_as_dnspython_writes_them_or_not_at_all(rtype):
    rng, written = random.Random(2), 0
    pieces = [b"\0", b"\0\0", b"\1a", b"\1A", b"\1*", b"\1.", b'\1"', b"\1\xff", b"\2a", b"\xc0\0", bytes(4)]
    for _ in range(3000):
        wire = b"".join(rng.choices(pieces, k=rng.randint(0, 9)))
        if (text := usual.from_wire(rtype, wire)) is not None:
            written += 1
            assert text == dns.rdata.from_wire("IN", rtype, wire, 0, len(wire)).to_text()
    assert written


def zone_line(rng):
    if rng.random() < 0.1:
        return rng.choice(["$ORIGIN Sub", "$TTL 5", "; note", "", "$GENERATE 1-2 G$ MX $ m$", "a TXT ("])
    type_name = rng.choice(list(WORDS))
    header = rng.choice(["", "IN", "60", "1h IN", "in 5", "IN IN", "5 5", "1x", "CH", "4000000000"])
    words = [rng.choice(["", *NAMES]), header, rng.choice([type_name, type_name.lower()])]
    return damaged(rng, " ".join([*words, data_text(rng, type_name)]) + rng.choice(["", " ", " ; why"]))


def test_a_zone_file_reads_the_same_without_the_usual_forms(monkeypatch):
    rng = random.Random(3)
    head = "$ORIGIN Zone.test.\n@ 60 SOA ns ops 1 2 3 4 50\n"
    texts = [head + "\n".join(zone_line(rng) for _ in range(rng.randint(1, 3))) for _ in range(2000)]
    fast = [manifests_of(text) for text in texts]
    assert sum(len(manifests) > 1 for manifests, _ in fast) > 200

    for function in ("name", "to_wire", "from_wire"):
        monkeypatch.setattr(usual, function, lambda *_: None)
    for text, result in zip(texts, fast, strict=True):
        assert manifests_of(text) == result, text


def test_a_usual_zone_needs_dnspython_and_pyyaml_only_for_its_apex(tmp_path, monkeypatch):
    parsed_types, from_text = set(), dns.rdata.from_text

    def noting(rdclass, rdtype, *rest, **options):
        parsed_types.add(rdtype.name)
        return from_text(rdclass, rdtype, *rest, **options)

    monkeypatch.setattr(dns.rdata, "from_text", noting)
    monkeypatch.delattr(render, "dump")
    manifests, problems = manifests_of(write_zone(tmp_path / "f", 1000).read_text())
    assert (problems, parsed_types) == ([], {"SOA", "CAA"})
    assert render.render(manifests).count(b"\nkind: ") == len(manifests)


SCALARS = [
    "a",
    "no",
    "Y",
    "null",
    "~",
    "1",
    "1.5",
    "1e3",
    "1_0.1.",
    "1.2.3",
    "0x1f",
    "2024-01-01",
    "1:30",
    "=",
]
SCALARS += [
    "a b",
    "a: b",
    "a #b",
    "a#b",
    "?",
    "::",
    "@",
    "*.a",
    "-",
    "- a",
    "---",
    "a,b",
    "[a",
    "a\nb",
    "x" * 61,
]


def any_value(rng, depth=0):
    kind = rng.random() + depth / 4
    if kind < 0.3:
        keys = rng.sample(["a", "TTL", "values", "spec", "n", "a/b"], rng.randint(0, 2))
        return {key: any_value(rng, depth + 1) for key in keys}
    if kind < 0.7:
        return [any_value(rng, depth + 1) for _ in range(rng.randint(0, 3))]
    if rng.random() < 0.1:
        return rng.choice([0, -5, 2**40, True, None, 1.5])
    return damaged(rng, rng.choice(SCALARS))


def test_usual_manifests_are_written_as_pyyaml_writes_them():
    rng, written = random.Random(4), 0
    for _ in range(10_000):
        body = {"spec": any_value(rng)}
        with suppress(UnusualError):
            assert mapping_text(body) == render.dump(body)
            written += 1
    assert written > 2000
