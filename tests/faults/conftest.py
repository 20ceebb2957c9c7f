import os
import random
import time

import pytest

from tests.faults.system import System


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=1, help="Of the edits, and of each fault's choices.")
    parser.addoption(
        "--churn", type=float, default=0, metavar="SECONDS", help="Run only the churn, this long."
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "short: part of the form that CI runs")


def pytest_collection_modifyitems(config, items):
    churn = config.getoption("churn")
    items[:] = [item for item in items if (item.path.name == "test_churn.py") == bool(churn)]
    if churn:
        for item in items:
            item.add_marker(pytest.mark.timeout(churn + 600))


def pytest_runtest_logreport(report):
    if report.failed:  # at once, since the whole takes long
        print(f"\n{report.longreprtext}\n{report.capstdout}", flush=True)


@pytest.fixture(scope="session")
def running(tmp_path_factory, pytestconfig):
    with System(tmp_path_factory.mktemp("faults"), pytestconfig.getoption("seed")) as system:
        system.start()
        yield system


@pytest.fixture
def system(running):
    """All tests share it, so each starts by mending what a failed one has left."""
    running.brokers.mend()
    for pod in running.all():
        pod.start()
    running.settle()
    logs = {pod: pod.log_file.stat().st_size for pod in running.all()}
    print(f"began at {time.strftime('%X')} with seed {running.seed}; logs are in {running.directory}")
    yield running
    assert not [pod.name for pod in running.all() if not pod.running]
    assert not [pod.name for pod, at in logs.items() if b"Traceback" in pod.log_file.read_bytes()[at:]]


@pytest.fixture
def dice(request):
    """Give each test its own seeded choices."""
    return random.Random(f"{request.config.getoption('seed')} {request.node.name}")


@pytest.fixture
def report(capsys):
    def show(line):
        with capsys.disabled():  # at once, since the whole takes long
            print(f"\n{line}", end=" ", flush=True)

    return show


@pytest.fixture
def healed(system, request, report):
    """Call when the fault is over. Fails on any promise that was broken since the last test."""

    def check():
        print(f"healed at {time.strftime('%X')}")
        old, new = system.converge()
        name, load = request.node.name.removeprefix("test_"), os.getloadavg()[0]
        report(f"{name:70} caught up {old:4.1f} s, new edits {new:4.1f} s, load {load:.1f}")
        while system.brokers.repairs:
            report(f"  before that, {system.brokers.repairs.pop(0)}")
        violations = system.model.take_violations()
        firsts = {
            kind: [each.detail for each in violations if each.kind == kind][:4] for kind, _ in violations
        }
        if violations:
            pytest.fail(
                "\n".join(f"{kind}: {text}" for kind in firsts for text in firsts[kind]), pytrace=False
            )

    return check
