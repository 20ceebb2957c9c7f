"""`kubedns probe`, watching our own server."""

import asyncio
import json
import re

import click
import pytest
import yaml

from kubedns.commands.probe import main
from kubedns.local import web
from kubedns.probe.cache import COUNTED, CacheCounters
from kubedns.probe.probes import Question
from tests.support.objects import entry, zone
from tests.support.stack import Service, loopback
from tests.support.waiting import until


@pytest.mark.parametrize(
    ("text", "parsed"),
    [
        ("a_1,127.0.0.1,x.test", ("127.0.0.1:53", "x.test.", 5, "ANY")),
        ("a,localhost:10053,x.test.,7", ("localhost:10053", "x.test.", 7, "ANY")),
        ("a,[::1],_s._tcp.x.test,1,SRV", ("[::1]:53", "_s._tcp.x.test.", 1, "SRV")),
    ],
)
def test_a_probes_defaults(text, parsed):
    _, server, name, seconds, rtype = Question.parse(text)
    assert (str(server), str(name), seconds, rtype) == parsed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--probe=a,127.0.0.1", "LABEL,SERVER,NAME"),
        ("--probe=a-b,127.0.0.1,x", "a label"),
        ("--probe=a,127.0.0.1,x,0", "1 or more"),
        ("--probe=a,127.0.0.1,x,5,MX", "ANY, A, AAAA, SRV"),
        ("--probe=a,127.0.0.1,x..y", "not a DNS name"),
        ("--probe=a,127.0.0.1:dns,x", "HOST:PORT"),
        ("--probe=a,127.0.0.1,x --probe=a,127.0.0.1,y", "used twice"),
        ("--prometheus-path=metrics", "starts with '/'"),
        ("--prometheus-namespace=a-b", "letters, digits"),
        ("--dnsmasq-poll-interval-ms=0", "range"),
    ],
)
def test_a_bad_option_stops_the_start(arguments, message):
    with pytest.raises(click.UsageError, match=message):
        main.make_context("probe", arguments.split())


def test_counters_go_on_after_the_server_restarts():
    cache = CacheCounters(loopback())
    for read, totals in [
        ((10, 4, 0, 4, 150), (10, 4, 0, 4, 150)),
        ((15, 4, 1, 4, 150), (15, 4, 1, 4, 150)),
        ((2, 6, 0, 6, 100), (17, 10, 1, 10, 100)),
        ((3, 6, 0, 6, 100), (18, 10, 1, 10, 100)),
    ]:
        cache.count(dict(zip((*COUNTED, "cachesize"), read, strict=True)))
        assert tuple(cache.totals[name] for name in (*COUNTED, "max_size")) == totals


def test_health_checks_and_metrics_follow_the_server(tmp_path, request):
    (tmp_path / "zone.yaml").write_text(yaml.safe_dump_all([zone(), entry("www", A=["192.0.2.1"])]))
    server = Service("serve", ["serve", tmp_path / "zone.yaml", "--no-rest"], tmp_path, dns=True)
    request.addfinalizer(server.stop)
    address = loopback()
    questions = {"any": "www.ex.test,1", "a": "www.ex.test,1,A", "empty": "www.ex.test,1,AAAA"}
    flags = [f"--probe={label},{server.dns},{rest}" for label, rest in questions.items()]
    flags += [f"--probe=late,{server.dns},www.ex.test,999999999", "--v=2", "--logtostderr"]
    flags += [f"--prometheus-addr={address.host}", f"--prometheus-port={address.port}"]
    flags += [f"--dnsmasq-port={server.dns.port}", "--dnsmasq-poll-interval-ms=100"]
    probe = Service("probe", ["probe", *flags], tmp_path)
    request.addfinalizer(probe.stop)

    def check(label):
        reply = web.request(address, f"/healthcheck/{label}")
        return reply.status, json.loads(reply.text)

    def metrics():
        lines = re.findall(r"^(kubedns_\S+) (\S+)$", web.request(address, "/metrics").text, re.MULTILINE)
        return {name: float(value) for name, value in lines}

    probe.wait_until(lambda: web.request(address, "/healthz").text.startswith("ok ("))
    assert check("late") == (503, {"IsOk": False, "LatencySeconds": 0, "Err": "waiting for first probe"})
    assert web.request(address, "/healthcheck/other").status == 404
    until(lambda: check("any")[0] == check("a")[0] == 200 and "no RRs" in check("empty")[1]["Err"])
    result = check("a")[1]
    latency = result.pop("LatencySeconds")
    assert 0 < latency < 2
    assert result == {"IsOk": True, "Err": ""}

    found = metrics()
    buckets = {name.split('"')[1]: found[name] for name in found if "probe_a_latency_ms_bucket" in name}
    assert list(buckets) == ["0.25", "0.5", *(str(2**power) for power in range(14)), "+Inf"]
    assert buckets["2048"] == buckets["+Inf"] == found["kubedns_probe_a_latency_ms_count"] > 0
    assert found["kubedns_probe_empty_errors"] > found["kubedns_probe_empty_latency_ms_count"] == 0
    names = {name.removeprefix("kubedns_dnsmasq_") for name in found if "dnsmasq" in name}
    assert names == {"hits", "misses", "evictions", "insertions", "max_size", "errors"}
    assert "# TYPE kubedns_dnsmasq_hits counter\n" in web.request(address, "/metrics").text

    cache = CacheCounters(server.dns)
    asyncio.run(cache.once())
    assert cache.totals["errors"] == 0

    server.stop()
    errors_before = found["kubedns_dnsmasq_errors"]
    until(lambda: check("a")[0] == 503 and metrics()["kubedns_dnsmasq_errors"] > errors_before)
    assert check("a")[1]["LatencySeconds"] == 0
    assert metrics()["kubedns_probe_a_errors"] > found["kubedns_probe_a_errors"]
    assert web.request(address, "/healthz").ok
    probe.stop()
    assert probe.returncode == 0 and "Traceback" not in probe.log_file.read_text()
