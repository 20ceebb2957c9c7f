"""An entry-generator that dies, freezes or loses NATS. No host may go, or get a former address back."""

import itertools
from contextlib import ExitStack, contextmanager

import pytest

from tests.faults.writer import MAIN, domain, manifest
from tests.support import dns_client
from tests.support.cluster import Cluster
from tests.support.hosts import ingress, write_spec, write_status
from tests.support.repeating import repeating
from tests.support.stack import paused
from tests.support.waiting import until

ROLE = "entry-generator"
FIRST, SECOND = "192.0.2.1", "192.0.2.2"


class Hosts:
    """Two processes, and three Ingresses: one stays, one moves, and one has a blank status."""

    def __init__(self, system, cleanup):
        self._system = system
        self._cluster = Cluster(system.plane)
        cleanup.callback(system.pods.pop, ROLE)
        for _ in range(2):
            cleanup.callback(system.add(ROLE).wait().stop)
        cleanup.callback(until, lambda: not self._entries())
        self._cluster.patch(manifest(MAIN), {"spec": {"sources": {"hosts": {"kinds": ["Ingress"]}}}})
        cleanup.callback(self._cluster.patch, manifest(MAIN), {"spec": {"sources": None}})
        for name in ("steady", "moving", "blank"):
            cleanup.callback(self._cluster.delete, self.give(name, FIRST))
            self.await_answer(name, FIRST)
        self.give("blank")

    def give(self, name, *addresses):
        obj = ingress(name, [f"{name}.hosts.{domain(MAIN)}"], addresses)
        write_spec(self._cluster, obj)
        write_status(self._cluster, obj)
        return obj

    def answer(self, name):
        host, port = self._system.pod("pool-a").dns
        return dns_client.ask(port, f"{name}.hosts.{domain(MAIN)}", host=host).values

    def await_answer(self, name, address):
        until(lambda: self.answer(name) == [address], 90)

    def _entries(self):
        return {
            obj["metadata"]["uid"] for obj in self._cluster.all(["CoreDNSEntry"]) if "zone" in obj["spec"]
        }

    @contextmanager
    def watched(self):
        """Note every answer meanwhile. In the end, `moving` must have moved once."""
        seen, entries = {"steady": [], "moving": [], "blank": []}, self._entries()

        def note_answers():
            for name, answers in seen.items():
                answers.append(self.answer(name))

        with repeating(note_answers):
            until(lambda: seen["moving"])
            yield
            until(lambda: seen["moving"][-1] == [SECOND], 90)
        changes = {
            name: [answer for answer, _ in itertools.groupby(answers)] for name, answers in seen.items()
        }
        assert changes == {"steady": [[FIRST]], "moving": [[FIRST], [SECOND]], "blank": [[FIRST]]}
        assert self._entries() == entries


@pytest.fixture
def hosts(system):
    with ExitStack() as cleanup:
        yield Hosts(system, cleanup)
        assert not [pod.name for pod in system.pods[ROLE] if "Traceback" in pod.log_file.read_text()]


def test_every_entry_generator_is_killed(system, hosts, healed):
    with hosts.watched():
        for pod in system.pods[ROLE]:
            pod.kill()
        hosts.give("moving", SECOND)
        system.endure(edits=10)
        for pod in system.pods[ROLE]:
            pod.restart()
    healed()


def test_a_frozen_entry_generator_is_replaced_and_wakes(system, hosts, healed):
    """It wakes with the former address in its view."""
    leader = system.pod(ROLE)
    with hosts.watched():
        with paused(leader):
            hosts.give("moving", SECOND)
            system.await_successor(ROLE, leader)
            hosts.await_answer("moving", SECOND)
        system.endure(edits=10)
    assert not leader.leads(ROLE)
    healed()


def test_an_entry_generator_starts_without_the_stream(system, hosts, healed):
    """It then has its entries from the API server, and none of their Ingresses."""
    with hosts.watched(), ExitStack() as away:
        for pod in system.pods["watcher"]:
            away.enter_context(paused(pod))
        for pod in system.pods[ROLE]:
            pod.stop()
        system.brokers.run(lambda client: client.jetstream().purge_stream("OBJECTS"))
        for pod in system.pods[ROLE]:
            pod.start()
        hosts.give("moving", SECOND)
        system.pod(ROLE)
        system.endure(edits=10)
    healed()
