"""Sets up the environment that all tests, and the processes that they start, run in."""

import os
from pathlib import Path

import pytest

from kubedns.local import ports, programs


def pytest_configure():
    os.environ["KUBEDNS_SETTLE_SECONDS"] = "0"  # for every service that a test starts without the option
    # Nothing answers there. A service would else ask the machine's resolver for a signed zone's parent.
    os.environ["KUBEDNS_RESOLVERS"] = "127.0.0.1:9"
    if worker := os.environ.get("PYTEST_XDIST_WORKER"):
        _share_ports(int(worker.removeprefix("gw")), int(os.environ["PYTEST_XDIST_WORKER_COUNT"]))
    if chosen := os.environ.get("TEST_NATS_SERVER"):
        _use_nats_server(Path(chosen).absolute())


def pytest_report_header():
    path = _nats_server()
    if path is None:
        return "nats-server: none"
    return f"nats-server: {'.'.join(map(str, programs.version(path)))} ({path})"


def _share_ports(index, workers):
    """Give this worker one share of the ports, and the `kubedns up` that it starts another.

    A port is unbound while its process restarts, so no other process may choose from the same ones.
    """
    os.environ[ports.SHARE_VARIABLE] = f"{index}/{2 * workers}"
    ports.free_port()  # This fixes the worker's share, so only its children read the next value.
    os.environ[ports.SHARE_VARIABLE] = f"{workers + index}/{2 * workers}"


def _use_nats_server(chosen):
    """Put the program first on PATH, so that `kubedns up` and `dnsmanager` start it too."""
    os.environ["PATH"] = os.pathsep.join([str(chosen.parent), *os.get_exec_path()])
    if _nats_server() != chosen:
        raise pytest.UsageError(f"TEST_NATS_SERVER: {chosen} is no program named nats-server that runs here")


def _nats_server():
    try:
        return programs.find("nats-server")
    except programs.MissingProgram:
        return None
