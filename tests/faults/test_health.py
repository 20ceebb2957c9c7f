"""A health-checker that dies or freezes. No name may lose all its addresses, or get a dead one back."""

import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.faults.network import GATEWAY, OUTER
from tests.faults.writer import MAIN, domain
from tests.support import dns_client
from tests.support.backends import Nginx
from tests.support.cluster import Cluster
from tests.support.objects import entry
from tests.support.repeating import repeating
from tests.support.stack import paused
from tests.support.waiting import until

ROLE, PORT, CLOSED_PORT = "health-checker", 8080, 8079
FIRST, SECOND, SORRY = GATEWAY, f"{OUTER}.1", "192.0.2.9"


def steered(name, port, *addresses):
    targets = [
        {"name": f"t{number}", "addresses": [address], "priority": number}
        for number, address in enumerate(addresses)
    ]
    if SORRY in addresses:
        targets[-1]["check"] = {"type": "None"}
    check = {"type": "HTTP", "port": port, "path": "/healthz", "interval": "1s", "failures": 2}
    return entry(name, zone=MAIN, targets=targets, check=check)


ENTRIES = [
    steered("moving", PORT, FIRST, SECOND, SORRY),
    steered("moved", CLOSED_PORT, FIRST, SORRY),
    steered("hopeless", CLOSED_PORT, FIRST, SECOND),
]


class Steering:
    """Two processes of one site, two backends, and the names that depend on them."""

    def __init__(self, system, cleanup, directory):
        self.system = system
        self.first = Nginx(directory / "first", [FIRST], PORT)
        cleanup.callback(self.first.kill)
        cleanup.callback(Nginx(directory / "second", [SECOND], PORT).kill)
        cleanup.callback(system.pods.pop, ROLE)
        for _ in range(2):
            cleanup.callback(system.add(ROLE).wait().stop)
        cluster = Cluster(system.plane)
        moving, *others = ENTRIES
        cluster.serve(*others)
        cleanup.callback(cluster.delete, *others)
        self.await_answer("moved", SORRY)
        until(lambda: system.pod(ROLE).metric("kubedns_health_failed_open"))
        cluster.serve(moving)  # Once it is Ready, every server also has the earlier changes of health.
        cleanup.callback(cluster.delete, moving)

    def answers(self, name):
        servers = (self.system.pod(each).dns for each in ("pool-a", "pool-b", "single"))
        return {
            tuple(dns_client.ask(port, f"{name}.{domain(MAIN)}", host=host).values) for host, port in servers
        }

    def await_answer(self, name, address):
        until(lambda: self.answers(name) == {(address,)}, 60)

    @contextmanager
    def watched(self):
        """Note every answer that any server gives meanwhile."""
        seen = {"moving": set(), "moved": set(), "hopeless": set()}

        def note_answers():
            for name, answers in seen.items():
                answers |= self.answers(name)

        with repeating(note_answers):
            yield
        assert (seen["moved"], seen["hopeless"]) == ({(SORRY,)}, {(FIRST,)})
        assert seen["moving"] and seen["moving"] <= {(FIRST,), (SECOND,)}


@pytest.fixture
def steering(system, tmp_path):
    with ExitStack() as cleanup:
        yield Steering(system, cleanup, tmp_path)
        assert not [pod.name for pod in system.pods[ROLE] if "Traceback" in pod.log_file.read_text()]


def test_every_health_checker_is_killed(system, steering, healed):
    with steering.watched():
        for pod in system.pods[ROLE]:
            pod.kill()
        steering.first.kill()
        system.endure(edits=10)
        assert steering.answers("moving") == {(FIRST,)}
        for pod in system.pods[ROLE]:
            pod.restart()
        steering.await_answer("moving", SECOND)
    healed()


def test_a_frozen_health_checker_is_replaced_and_wakes(system, steering, healed):
    """It wakes with the belief that the first backend is up."""
    leader = system.pod(ROLE)
    with steering.watched():
        with paused(leader):
            steering.first.kill()
            system.await_successor(ROLE, leader)
            steering.await_answer("moving", SECOND)
        woken = time.monotonic()
        while time.monotonic() < woken + 3:
            assert steering.answers("moving") == {(SECOND,)}
    assert not leader.leads(ROLE)
    healed()


def test_a_health_checker_that_stalls_within_its_term_blames_no_backend(system, steering, healed):
    leader = system.pod(ROLE)
    with steering.watched():
        for _ in range(3):
            with paused(leader):
                system.endure(2.5)
            system.endure(1)
    assert not leader.metric("kubedns_health_addresses_down", corednsentry="default/moving")
    assert steering.answers("moving") == {(FIRST,)}
    healed()
