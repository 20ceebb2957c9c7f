"""Queries per second of one `kubedns serve` process and of CoreDNS, each on one core, in one run."""

import os
import random
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench.usage import cpu_seconds
from kubedns.local import programs
from kubedns.local.process import Process, free_port
from tests.support.dns_client import ask
from tests.support.waiting import until

NAMES = 100_000
ROUNDS = 3
SECONDS = 4
TARGET = 2.0

Question = tuple[str, str]


def write_zone(path: Path, rng: random.Random) -> list[Question]:
    data = {"A": "192.0.2.1", "AAAA": "2001:db8::1", "TXT": '"some text"', "CNAME": "ns", "SRV": "0 0 80 ns"}
    types = rng.choices(list(data), [85, 5, 4, 3, 3], k=NAMES)
    lines = [
        "$ORIGIN bench.test.",
        "$TTL 300",
        "@ SOA ns ops 1 7200 1800 1209600 300",
        "@ NS ns",
        "ns A 192.0.2.53",
    ]
    path.write_text(
        "\n".join([*lines, *(f"host{n} {rtype} {data[rtype]}" for n, rtype in enumerate(types)), ""])
    )
    return [(f"host{n}.bench.test", "A" if rtype == "CNAME" else rtype) for n, rtype in enumerate(types)]


def workloads(existing: list[Question], rng: random.Random) -> dict[str, tuple[list[Question], list[str]]]:
    """Questions and dnsperf's flags."""
    mixed = [("".join(rng.choice([c, c.upper()]) for c in name), rtype) for name, rtype in existing]
    return {
        "existing names": (rng.sample(existing, NAMES), []),
        "missing names": ([(f"x{rng.getrandbits(48):x}.bench.test", "A") for _ in range(10 * NAMES)], []),
        "mixed case, EDNS cookie": (rng.sample(mixed, NAMES), ["-e", "-E", "10:0123456789abcdef"]),
    }


def start_servers(folder: Path, zone: Path, core: int, stack: ExitStack) -> dict[Process, int]:
    ours, theirs = free_port(), free_port()
    (corefile := folder / "Corefile").write_text(f"bench.test:{theirs} {{\nbind 127.0.0.1\nfile {zone}\n}}\n")
    listen = [f"--dns=127.0.0.1:{ours}", f"--rest=127.0.0.1:{free_port()}"]
    servers = {}
    for name, port, argv in (
        ("kubedns", ours, [sys.executable, "-m", "kubedns", "serve", zone, *listen]),
        ("CoreDNS", theirs, [programs.find("coredns"), "-conf", corefile]),
    ):
        process = Process(name, ["taskset", "-c", str(core), *argv], folder / f"{name}.log")
        process.start()
        stack.callback(process.stop)
        until(lambda port=port: ask(port, "ns.bench.test").values, timeout=300)
        servers[process] = port
    return servers


def measure(server: Process, port: int, core: int, arguments: list[str]) -> tuple[float, float]:
    """Answers per second, and per second of the server's CPU."""
    command = ["taskset", "-c", str(core), programs.find("dnsperf"), "-s", "127.0.0.1", "-p", str(port)]
    before = cpu_seconds(server)
    output = subprocess.check_output([*command, "-l", str(SECONDS), "-q", "128", *arguments], text=True)
    used = cpu_seconds(server) - before
    figures = dict(re.findall(r"Queries (completed|lost|per second): +([\d.]+)", output))
    assert int(figures["lost"]) < int(figures["completed"]) / 1000, output
    assert re.search(r"Response codes: +(NOERROR|NXDOMAIN) \d+ \(100.00%\)", output), output
    return float(figures["per second"]), int(figures["completed"]) / used


def run(folder: Path) -> bool:
    rng = random.Random(1)
    cores = sorted(os.sched_getaffinity(0))
    existing = write_zone(zone := folder / "bench.test.zone", rng)
    ratios = []
    with ExitStack() as stack:
        servers = start_servers(folder, zone, cores[0], stack)
        print(f"{NAMES} names; medians of {ROUNDS} interleaved rounds of {SECONDS} s")
        print(
            "| Workload | kubedns q/s | CoreDNS q/s | Ratio | Ratio per CPU-second |\n|---|---|---|---|---|"
        )
        for title, (questions, flags) in workloads(existing, rng).items():
            for question in questions[:200]:
                ours, theirs = (ask(port, *question) for port in servers.values())
                assert (ours.rcode, str(ours.values).lower()) == (theirs.rcode, str(theirs.values).lower())
            (data := folder / "questions").write_text(
                "".join(f"{name} {rtype}\n" for name, rtype in questions)
            )
            rounds = [
                [
                    measure(server, port, cores[-1], ["-d", str(data), *flags])
                    for server, port in servers.items()
                ]
                for _ in range(ROUNDS)
            ]
            rates = [median(each[at][0] for each in rounds) for at in (0, 1)]
            by_time, by_cpu = (median(a[at] / b[at] for a, b in rounds) for at in (0, 1))
            ratios += [by_time, by_cpu]
            print(f"| {title} | {rates[0]:,.0f} | {rates[1]:,.0f} | {by_time:.1f} | {by_cpu:.1f} |")
    print(f"Target: {TARGET}x CoreDNS. {'Met' if min(ratios) >= TARGET else 'MISSED'}.\n")
    return min(ratios) >= TARGET
