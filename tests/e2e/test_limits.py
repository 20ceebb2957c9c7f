"""Input far past each limit is refused with little memory and time, by a message that names the limit."""

import json

import pytest

from kubedns_common.compile.sources.exposure import ADDRESSES, HOSTNAMES
from tests.support import capped
from tests.support.discovery import sky
from tests.support.objects import dns_record, dns_zone, endpoint, entry, records, target, zone

A = ["192.0.2.1"]
SOA = "$ORIGIN ex.test.\n$TTL 60\n@ SOA ns ops 1 2 3 4 50\n@ NS ns\n"
HEAD = "apiVersion: coredns.mandelsoft.org/v1alpha1\nkind: CoreDNSEntry\nmetadata: {name: x}\n"
SKY = zone("sky", "sky.test", "dns-system", sources={"skydns": {}})


def many(count, form="n{}"):
    return [form.format(number) for number in range(count)]


def addresses(count):
    return [f"10.{n >> 16}.{n >> 8 & 255}.{n & 255}" for n in range(count)]


def wide(count=1000):
    """Return a zone with that many domains."""
    return zone(domains=many(count, "d{}.test"))


def nested(depth, domains):
    """Return a chain of zones below `main`, each the parent of the next."""
    return [zone(f"z{n}", domains, parentRef=f"z{n - 1}" if n else "main") for n in range(depth)]


def selecting(**selection):
    return zone(sources={"dnsEndpoints": selection})


def exposed(annotation, values, names=1):
    items = (target(name, ["::1"], "AAAA") for name in many(names, "n{}.ex.test"))
    return endpoint("x", *items, annotations={annotation: ",".join(values)})


def alias_bomb(first, form):
    """Return YAML with 29 levels of aliases, each of which repeats the one before it nine times."""
    levels = (f"l{n}: &l{n} {form.format(', '.join([f'*l{n - 1}'] * 9))}\n" for n in range(1, 30))
    return f"{HEAD}l0: &l0 {first}\n{''.join(levels)}spec: *l29\n"


# By case: what the message says, and the objects.
OBJECTS = {
    "size": ("393216", lambda: [zone(), entry("x", TXT=["x" * 2_000_000])]),
    "nesting": ("at most 32 deep", lambda: [zone(), *nested(1100, "a")]),
    "nesting in a circle": ("parentRef", lambda: [zone(parentRef="z1099"), *nested(1100, "a")]),
    "domain product": ("limit of 1000;", lambda: [wide(40), *nested(30, many(40))]),
    "domains of a root": (
        "at most 5000",
        lambda: [wide(), *(zone(n, n, parentRef="main") for n in many(200))],
    ),
    "name servers": ("at most 32", lambda: [zone(nameServers=many(10_000, "n{}.test."))]),
    "name product": ("limit of 10000;", lambda: [wide(), entry("x", many(20_000), A=A)]),
    "value product": ("limit of 20000;", lambda: [wide(), entry("x", A=addresses(3000))]),
    "effective names": (
        "393216",
        lambda: [wide(100), entry("x", many(100, "n{}" + f".{'x' * 60}" * 3), A=A)],
    ),
    "one name": ("64000", lambda: [zone(), entry("x", A=addresses(5000))]),
    "one entry": ("4194304", lambda: [zone(), entry("x", many(10_000), TXT=["x" * 60_000])]),
    "one namespace": (
        "would exceed its quota of 100Mi",
        lambda: [zone(), *(entry(n, many(68, n + "-{}"), TXT=["x" * 60_000]) for n in many(80))],
    ),
    "selected in one namespace": (
        "selected records would exceed its quota of 100Mi",
        lambda: [
            zone(sources={"entries": {"mode": "Subdomains"}}),
            *(entry(n, many(68, n + "-{}"), zone=None, TXT=["x" * 60_000]) for n in many(80)),
        ],
    ),
    "eight million names": (
        "would exceed its quota of 100Mi",
        lambda: [wide(100), *(entry(n, many(100, n + "-{}"), A=A) for n in many(800))],
    ),
    "one DNSEndpoint": ("4194304", lambda: [selecting(), exposed(ADDRESSES, many(64, "::{}"), names=3000)]),
    "namespaces": ("at most 256", lambda: [selecting(namespaces=many(20_000))]),
    "selectors": ("at most 256", lambda: [selecting(selectors=many(20_000))]),
    "peers": ("at most 16", lambda: [zone(transfer={"notify": addresses(20_000)})]),
    "networks": ("at most 256", lambda: [zone(transfer={"allow": addresses(20_000)})]),
    "grants": ("at most 256", lambda: [zone(updates=[{"key": name} for name in many(20_000)])]),
    "names of a grant": ("at most 256", lambda: [zone(updates=[{"key": "k", "names": many(20_000)}])]),
    "exposed addresses": ("most 64", lambda: [selecting(), exposed(ADDRESSES, addresses(15_000))]),
    "exposed hosts": ("to 8 host", lambda: [selecting(), exposed(HOSTNAMES, many(15_000, "n{}.test"))]),
    "items of a name": (
        "at most 64 items",
        lambda: [selecting(), endpoint("x", *[target("x.ex.test", A)] * 500)],
    ),
    "TTL": ("2147483647", lambda: [zone(), entry("x", A=A, TTL=2**31)]),
    "digits": ("not valid MX", lambda: [zone(), entry("x", records=records(MX=f"{'9' * 300_000} a"))]),
    "faults": ("more", lambda: [zone(), entry("x", A=many(19_000))]),
    "mail address": ("not a mail address", lambda: [zone(email="(" * 300_000)]),
    "name": ("255", lambda: [zone(), entry("x", "é" * 150_000, A=A)]),
    "DNSZone": ("983040", lambda: [dns_zone(), *(dns_record(n, "TXT", "x" * 50_000) for n in many(22))]),
    "registration": ("16384", lambda: [SKY, sky("a", text="x" * 300_000)]),
    "directory": ("is full", lambda: [SKY, *(sky(name, host=A[0]) for name in many(4000, "{:063}"))]),
}
# By case: what the message says, the file's name, and its text.
FILES = {
    "YAML nesting": ("100 deep", "a.yaml", lambda: f"{HEAD}spec: {'[' * 2_000_000}"),
    "YAML blocks": ("100 deep", "a.yaml", lambda: f"{HEAD}spec:\n{'- ' * 1_000_000}x"),
    "JSON nesting": ("100 deep", "a.json", lambda: '{"a":' * 1_000_000),
    "aliases": ("alias", "a.yaml", lambda: alias_bomb("[x]", "[{}]")),
    "merges": ("alias", "a.yaml", lambda: alias_bomb("{a: b}", "{{<<: [{}]}}")),
    "an alias of itself": ("alias", "a.yaml", lambda: f"{HEAD}spec: &a [*a]"),
    "YAML number": ("64 bits", "a.yaml", lambda: f"{HEAD}spec: {{TTL: {'9' * 1_000_000}}}"),
    "record": ("300000 characters", "a.zone", lambda: f"{SOA}a TXT {'x ' * 4_000_000}"),
    "open bracket": ("never closed", "a.zone", lambda: f"{SOA}a TXT (\n" + "x\n" * 160_000),
    "$GENERATE": ("200000 records", "a.zone", lambda: f"{SOA}$GENERATE 0-2000000000 h$ A 192.0.2.1"),
    "$GENERATE width": ("up to 127", "a.zone", lambda: f"{SOA}$GENERATE 0-1 h TXT ${{0,2000000000,d}}"),
    "$GENERATE text": (
        "64 MiB",
        "a.zone",
        lambda: f"{SOA}$GENERATE 0-190000 h$ TXT {'x' * 250}{' $' * 20_000}",
    ),
    "$INCLUDE": ("includes itself", "a.zone", lambda: SOA + "$INCLUDE a.zone\n" * 1000),
    "zone faults": ("50 faults", "a.zone", lambda: SOA + "a A x\n" * 1_000_000),
    "faults of an object": ("19981 more faults", "a.yaml", lambda: f"{HEAD}spec: {{A: [{'[], ' * 20_000}]}}"),
}
# By case: what the message says, how often each level includes the next, and the records in the last.
INCLUDES = {
    "depth": ("16 deep", [1] * 100, 1),
    "fan-out": ("10000 in one zone", [10] * 10, 100),
    "breadth": ("10000 in one zone", [1, 100_000], 100),
    "text": ("64 MiB", [90, 90], 20_000),
}
# By case: what the message says, the zone's number of domains, and the update.
UPDATES = {
    "names": ("at most 250", 1, many(2500, "add n{} 60 A 192.0.2.1")),
    "name product": ("250000 names", 1000, many(250, "add n{} 60 A 192.0.2.1")),
    "value product": ("20000", 1000, [f"add n 60 A {address}" for address in addresses(3000)]),
    "one name": ("64000", 1, many(400, "add n 60 MX {} " + ".".join(["x" * 60] * 3))),
    "one entry": ("4194304", 1000, [f"add n 60 TXT {' '.join(['x' * 255] * 240)}"]),
}


def assert_refused(path, said):
    status, output = capped.check(path, "--namespace-quota=100Mi")
    print(output[:400])
    assert status == 1
    assert "error: " in output
    assert said in output.replace(",", "").replace(str(path), "")
    assert "MemoryError" not in output and "RecursionError" not in output
    assert max(map(len, output.splitlines())) < 4000


@pytest.mark.parametrize("case", OBJECTS)
def test_objects(case, tmp_path):
    said, objects = OBJECTS[case]
    path = tmp_path / "a.json"
    path.write_text("\n".join(map(json.dumps, objects())))
    assert_refused(path, said)


@pytest.mark.parametrize("case", FILES)
def test_files(case, tmp_path):
    said, name, text = FILES[case]
    path = tmp_path / name
    path.write_text(text())
    assert_refused(path, said)


@pytest.mark.parametrize("case", INCLUDES)
def test_includes(case, tmp_path):
    said, fans, count = INCLUDES[case]
    for level, fan in enumerate(fans):
        head = SOA if level == 0 else ""
        (tmp_path / f"{level}.zone").write_text(head + f"$INCLUDE {level + 1}.zone\n" * fan)
    (tmp_path / f"{len(fans)}.zone").write_text("".join(many(count, "n{} A 192.0.2.1\n")))
    assert_refused(tmp_path / "0.zone", said)


@pytest.mark.parametrize("case", UPDATES)
def test_updates(case, tmp_path):
    said, count, lines = UPDATES[case]
    main = zone(domains=["ex.test", *many(count - 1, "d{}.test")], updates=[{"key": "k"}])
    outcome = capped.update(tmp_path, main, lines)
    assert outcome.startswith("REFUSED") and said in outcome


def test_a_status_lists_only_the_first_conflicts(tmp_path):
    names = many(10_000, "name-{:04}")  # 200 KB with their domain
    objects = zone(), entry("holder", names, CNAME="other.test"), entry("late", names, A=A)
    status = capped.status(tmp_path, objects)
    *listed, last = status["conflicts"]
    assert listed == [f"{name}.ex.test." for name in names[: len(listed)]]
    assert last == "..." and 60 * 1024 < len(", ".join(listed)) <= 64 * 1024
    assert status["state"] == "Problem" and status["message"].endswith("and 9990 more")


@pytest.mark.parametrize("name", ["a.yaml", "a.zone"])
def test_a_file_of_four_gigabytes_is_not_read(name, tmp_path):
    with (tmp_path / name).open("wb") as file:
        file.truncate(2**32)  # The file is sparse, and takes no room.
    assert_refused(tmp_path / name, "64")
