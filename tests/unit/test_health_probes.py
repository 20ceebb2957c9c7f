"""Probes, the canary and the admission of checks, against listeners on loopback."""

import asyncio
import socket
import struct
import threading
import time
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_network

import pytest

from kubedns.local.ports import free_port
from kubedns_common.api.keys import AWAITS, Key
from kubedns_common.compile.steering.spec import Probe
from kubedns_common.service.address import Address
from kubedns_common.service.fast_loop import FastLoop
from kubedns_common.service.outbound import Allowance
from kubedns_health_checker.checker import Checker
from kubedns_health_checker.probe import Outcome, Result, send
from kubedns_health_checker.settings import Settings
from tests.support.backends import Nginx
from tests.support.objects import entry
from tests.support.waiting import eventually, running

HERE = "127.0.0.1"
LOOPBACK = (Allowance("*", ip_network("127.0.0.0/8")),)
PASSED = Result(Outcome.PASSED)


def failed(reason):
    return Result(Outcome.FAILED, reason)


@asynccontextmanager
async def replying(reply, requests):
    """Give the port of a server that sends `reply` to everyone, and adds what it gets to `requests`."""

    async def answer(reader, writer):
        requests.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(reply)
        writer.close()

    async with await asyncio.start_server(answer, HERE, 0) as server:
        yield server.sockets[0].getsockname()[1]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (b"HTTP/1.1 200 OK\r\n\r\n", PASSED),
        (b"HTTP/1.0 204\n\n", PASSED),
        (b"HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\n\r\n", PASSED),
        (b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 200 OK\r\n\r\n", PASSED),
        (b"HTTP/1.1 404 a secret\r\n\r\nanother", failed("HTTP status 404")),
        (b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 503 Busy\r\n\r\n", failed("HTTP status 503")),
        (b"HTTP/1.1 100 Continue\r\n\r\n" * 1000, failed("no HTTP reply")),
        (b"HTTP/1.1 2000 OK\r\n\r\n", failed("no HTTP reply")),
        (b"SSH-2.0-a-secret\r\n", failed("no HTTP reply")),
        (b"x" * 20_000, failed("no HTTP reply")),
        (b"", failed("no HTTP reply")),
    ],
    ids=lambda value: repr(value[:24]),
)
async def test_an_http_probe_sends_one_get_and_keeps_only_the_status(reply, expected):
    requests = []
    async with replying(reply, requests) as port:
        assert await send(HERE, Probe("HTTP", port, "/up?x=1", "www.ex.test")) == expected
    assert requests == [
        b"GET /up?x=1 HTTP/1.1\r\nHost: www.ex.test\r\n"
        b"User-Agent: kubedns-health-checker\r\nConnection: close\r\n\r\n"
    ]


async def test_a_silent_backend_passes_only_tcp_and_a_closed_port_nothing():
    with socket.create_server((HERE, 0)) as silent:
        probes = [Probe(kind, silent.getsockname()[1], interval=1) for kind in ("TCP", "HTTP", "HTTPS")]
        results = await asyncio.gather(*(send(HERE, probe) for probe in probes))
    assert results == [PASSED, failed("no answer in 0.8 s"), failed("no answer in 0.8 s")]
    assert {await send(HERE, probe) for probe in probes} == {failed("connection refused")}


@pytest.mark.parametrize("loop", [None, FastLoop])
def test_a_backend_that_resets_at_once_only_fails_its_probe(loop, caplog):
    def reset(listener):
        with suppress(OSError):
            while True:
                connection, _ = listener.accept()
                with connection:
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    async def probe_often(port):
        probes = [Probe("HTTP", port), Probe("HTTPS", port)] * 10
        results = []
        for _ in range(10):
            results += await asyncio.gather(*(send(HERE, probe) for probe in probes))
        return results

    with socket.create_server((HERE, 0)) as listener, asyncio.Runner(loop_factory=loop) as runner:
        threading.Thread(target=reset, args=[listener], daemon=True).start()
        results = runner.run(probe_often(listener.getsockname()[1]))
        listener.shutdown(socket.SHUT_RDWR)
    assert {result.outcome for result in results} == {Outcome.FAILED}
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"tls": True}, [PASSED, failed("HTTP status 503")]),
        ({"tls": True, "curve": "secp384r1"}, [PASSED, failed("HTTP status 503")]),
        ({"tls": False}, [failed("TLS failed")] * 2),
    ],
)
async def test_https_takes_any_certificate_and_curve(tmp_path, options, expected):
    port = free_port()
    nginx = Nginx(tmp_path / "nginx", [HERE], port, **options)
    try:
        probes = Probe("HTTPS", port, "/healthz", "www.ex.test"), Probe("HTTPS", port)
        assert [await send(HERE, probe) for probe in probes] == expected
    finally:
        nginx.kill()


def checked(name, port, address=HERE, **status):
    check = {"type": "TCP", "port": port, "interval": "1s", "failures": 1}
    return entry(name, targets=[{"name": "t", "addresses": [address]}], check=check) | {"status": status}


def sites(checker, obj):
    return checker.status(Key.of(obj), obj)["sites"]


async def test_a_check_that_is_not_sent_counts_as_healthy_and_says_why():
    was_down = checked("www", free_port(), sites=[{"site": "default", "down": [HERE]}])
    for settings, why in [
        (Settings(outbound_allow=LOOPBACK), "needs --checks"),
        (Settings(checks=True), "--outbound-allow"),
    ]:
        (own,) = sites(Checker(settings, print), was_down)
        assert own.keys() == {"site", "warnings"} and why in own["warnings"][0]


async def test_a_check_gets_the_budget_that_another_gives_up():
    changed = []
    settings = Settings(checks=True, outbound_allow=LOOPBACK, probes_per_destination=1)
    checker = Checker(settings, changed.append)
    first, second = checked("first", free_port()), checked("second", free_port())
    assert sites(checker, first) == [{"site": "default"}]
    assert "--probes-per-destination" in sites(checker, second)[0]["warnings"][0]
    checker.forget(Key.of(first))
    assert (changed, sites(checker, second)) == ([Key.of(second)], [{"site": "default"}])


async def test_a_site_that_is_cut_off_withdraws_and_never_blames_a_backend():
    canary, seen = Address(HERE, free_port()), []
    www = checked("www", free_port(), sites=[{"site": "default"}, {"site": "far"}])
    settings = Settings(checks=True, outbound_allow=LOOPBACK, canary=(canary,))
    checker = Checker(settings, lambda _: seen.append(sites(checker, www)))
    sites(checker, www)
    async with running(checker.run()):
        await eventually(lambda: seen)
        assert seen == [[{"site": "far"}]]
        with socket.create_server(canary):
            await eventually(lambda: seen[-1][0].get("down"))
    assert [each[0].get("down") for each in seen[1:]] == [None, [HERE]]


async def test_a_service_that_the_watcher_cannot_list_is_not_taken_for_gone():
    last = {"target": "t", "source": "Service web", "addresses": ["192.0.2.1"], "ready": True}
    www = entry("www", targets=[{"name": "t", "service": "web"}]) | {"status": {"resolved": [last]}}
    checker = Checker(Settings(), print)
    assert checker.status(Key.of(www), www)["resolved"] == [last]  # Another site resolves.
    checker.set_resolving(True)
    assert checker.status(Key.of(www), www | {AWAITS: "why"})["resolved"] == [last | {"message": "why"}]
    assert checker.status(Key.of(www), www)["resolved"][0]["ready"] is False


async def test_a_probe_that_our_own_process_holds_up_does_not_count():
    requests, changed = [], []

    async def answer(reader, writer):
        requests.append(await reader.readuntil(b"\r\n\r\n"))
        if len(requests) == 1:
            time.sleep(1)  # It blocks the event loop for longer than the probe may take.
        else:
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(answer, HERE, 0) as server:
        www = checked("www", server.sockets[0].getsockname()[1])
        www["spec"]["check"]["type"] = "HTTP"
        checker = Checker(Settings(checks=True, outbound_allow=LOOPBACK), changed.append)
        sites(checker, www)
        async with running(checker.run()):
            await eventually(lambda: len(requests) > 1)
    assert changed == []
