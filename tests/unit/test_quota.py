"""The quota counts what records cost, and refuses before anything is expanded."""

import gc
import json
import tracemalloc
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from kubedns.commands import check, export
from kubedns_common.api.keys import Key
from kubedns_common.api.limits import GIB, KIB, MIB, NAMESPACE_QUOTA
from kubedns_common.api.sizes import parse_size, size_text
from kubedns_common.compile.engine import Engine
from tests.support.discovery import member, part, service, sky
from tests.support.engines import by_key
from tests.support.objects import dns_record, dns_zone, endpoint, entry, target, zone
from tests.support.world import World, key

A = ["192.0.2.1"]
DEEP = "a." * 25


def wide(domains, **spec):
    return zone(domains=[f"d{n}.test" for n in range(domains)], **spec)


def names(count, form="h{}"):
    return [form.format(n) for n in range(count)]


def headless(endpoints):
    members = [member(f"10.0.{n // 250}.{n % 250}") for n in range(endpoints)]
    return service("db", namespace="default"), part("db", *members, namespace="default")


@contextmanager
def traced():
    gc.collect()
    tracemalloc.start()
    try:
        yield
    finally:
        tracemalloc.stop()


def fits(quota, *objects):
    engine = Engine(quota=quota)
    verdicts = map(engine.view.verdict, engine.apply(by_key(*objects)).objects)
    return not any("quota" in each.fault.message for each in verdicts if each and each.fault)


SHAPES = {
    "short names": lambda: [wide(10), entry("e", names(50), A=A)],
    "long names": lambda: [wide(10), entry("e", names(50, "{:060}"), A=A)],
    "deep names": lambda: [wide(10), entry("e", names(5, DEEP + "h{}"), A=A)],
    "many addresses": lambda: [wide(10), entry("e", names(10), A=names(50, "10.0.0.{}"))],
    "long text": lambda: [wide(10), entry("e", names(10), TXT=["x" * 5000])],
    "DNSEndpoint": lambda: [
        zone(sources={"dnsEndpoints": {}}),
        endpoint("e", *(target(name, A) for name in names(300, "h{}.ex.test"))),
    ],
    "Service": lambda: [wide(10, sources={"services": {}}), *headless(50)],
    "SkyDNS keys": lambda: [
        zone(sources={"skydns": {}}),
        *(sky(name, "ex.test", "default", host=A[0]) for name in names(20, DEEP + "h{}")),
    ],
    "DNSRecords": lambda: [dns_zone(), *(dns_record(n, "A", A[0], f"{DEEP}{n}") for n in names(20))],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_quota_counts_about_the_memory_that_records_take(shape):
    root, *objects = SHAPES[shape]()
    World(root, *objects)  # What is loaded or cached once does not count.
    engine = Engine()
    engine.apply(by_key(root))
    with traced():
        verdicts = list(map(engine.view.verdict, engine.apply(by_key(*objects)).objects))
        engine.view.root(Key.of(root)).content()
        gc.collect()
        taken, _ = tracemalloc.get_traced_memory()
    assert not any(each.fault for each in verdicts if each)
    assert not fits(taken // 2, root, *objects)
    assert fits(taken * 3, root, *objects)


def test_the_default_has_room_for_two_million_names():
    thousandth = NAMESPACE_QUOTA // 1000
    assert fits(thousandth, zone(), entry("e", names(2000, "host-{:07}"), A=A))
    assert not fits(thousandth, zone(), entry("e", names(2500, "host-{:07}"), A=A))
    assert fits(thousandth, zone(), *(entry(name, A=A) for name in names(1000, "host-{:07}.rack.site")))


@pytest.mark.parametrize(
    "objects",
    [
        lambda: [entry("e", names(100), A=A)],
        lambda: [entry("e", names(100), None, A=A)],
        lambda: headless(100),
    ],
    ids=["entry", "selected entry", "Service"],
)
def test_what_is_refused_is_never_expanded(objects):
    engine, given = Engine(quota=500 * KIB), by_key(*objects())
    engine.apply(by_key(wide(100, sources={"services": {}, "entries": {"mode": "Subdomains"}})))
    with traced():
        engine.apply(given)
        _, peak = tracemalloc.get_traced_memory()
    assert "would exceed its quota of 500Ki" in engine.view.verdict(next(iter(given))).fault.message
    assert peak < 500 * KIB  # Its 10,000 claims alone would take three times that.


def test_a_refusal_names_the_cure_and_takes_nothing_away():
    world = World(wide(10), entry("first", names(50), A=A), quota=MIB)
    world.apply(entry("second", names(100, "more{}"), A=A), entry("first", names(200), A=A))
    for each in (world, world.restarted()):
        assert each.ask("h49.d9.test").values == A
        assert each.ask("h50.d9.test").rcode == each.ask("more0.d0.test").rcode == "NXDOMAIN"
    for name in ("first", "second"):
        assert "or have --namespace-quota raised" in world.status(key(name))["message"]


def test_the_commands_take_the_quota(tmp_path):
    path = tmp_path / "a.json"
    path.write_text("\n".join(map(json.dumps, [zone(), entry("e", names(10), A=A)])))
    for command in (check.main, export.main):
        assert "quota" not in CliRunner().invoke(command, [str(path)]).output.replace(str(path), "")
        result = CliRunner().invoke(command, [str(path)], env={"KUBEDNS_NAMESPACE_QUOTA": "4Ki"})
        assert "its quota of 4Ki" in result.output
        result = CliRunner().invoke(command, [str(path), "--namespace-quota=2GB"])
        assert result.exit_code == 2 and "like 512Mi or 2Gi" in result.output


@pytest.mark.parametrize(("text", "size"), [("1025", 1025), ("3Ki", 3 * KIB), ("1536Mi", 3 * GIB // 2)])
def test_sizes(text, size):
    assert (parse_size(text), size_text(size)) == (size, text)


@pytest.mark.parametrize("text", ["", "0", "-1", "1.5Gi", "2G", "Mi", "9" * 5000])
def test_what_is_no_size(text):
    with pytest.raises(ValueError, match="is not a size"):
        parse_size(text)
