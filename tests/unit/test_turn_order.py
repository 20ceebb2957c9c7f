"""A step does not overtake another namespace's where their order decides what is served."""

import pytest

from kubedns_common.api.keys import EVERYONE, Key
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.turns import Turns
from kubedns_common.schedule.backlog import Backlog
from tests.support.engines import by_key
from tests.support.objects import dns_zone, entry, zone

A = ["192.0.2.1"]
NS = ["ns.other.test."]


def settled(obj):
    return obj | {"status": {"acceptedSpec": obj["spec"]}}


class Steps:
    """Takes steps one by one, and keeps the namespaces of the root zones that each has changed."""

    def __init__(self, *objects):
        self.engine, self.backlog, self.entered = Engine(), Backlog(), []
        self.send(*objects)
        self.run()
        self.entered.clear()

    def send(self, *objects, gone=()):
        batch = dict.fromkeys(map(Key.of, gone)) | by_key(*objects)
        self.backlog.add_batch(batch, EVERYONE)

    def begin(self, *objects):
        """Start a step, which is under way until it is given to `run`."""
        self.send(*objects)
        (step,) = self.backlog.start()
        return step

    def run(self, *steps):
        steps = [*steps, *self.backlog.start()]
        while steps:
            self._take(steps.pop(0))
            steps += self.backlog.start()

    def namespaces(self):
        return {root.namespace for root in self.engine.view.roots()}

    def _take(self, step):
        with Turns().of(step.tenants, step.placing):
            if rivals := self.engine.rivals({key: step.objects[key] for key in step.edited_zones}):
                self.backlog.widen(step, rivals)
                return
            if roots := self.engine.apply(step.objects).roots:
                self.entered.append({root.namespace for root in roots})
            self.backlog.finish(step)
            for tenant in self.engine.take_due():
                self.backlog.add_follow_up(tenant)


OF_A, OF_B = zone("main", "ex.test", "a"), zone("main", "b.test", "b")
WORK_OF_B = entry("large", namespace="b", A=A)


@pytest.mark.parametrize("when", ["queued", "under way", "in the same batch"])
@pytest.mark.parametrize(
    "successor",
    [zone("next", "EX.test.", "b"), zone("next", "in.ex.test", "b"), dns_zone("next", "ex.test", "b")],
)
def test_a_domain_passes_without_a_gap_to_a_zone_that_is_not_compiled_yet(successor, when):
    steps = Steps(OF_A, OF_B)
    large = steps.begin(successor if when == "under way" else WORK_OF_B)
    if when == "queued":
        steps.send(successor)
    if when == "in the same batch":
        steps.send(successor, gone=[OF_A])
    else:
        steps.send(gone=[OF_A])
    steps.run()
    assert steps.entered == []
    steps.run(large)
    assert steps.entered[-1] == {"a", "b"}
    assert set(steps.engine.view.roots()) == {Key.of(OF_B), Key.of(successor)}


def test_a_free_domain_goes_to_the_namespace_that_asked_first():
    steps = Steps(OF_B)
    large = steps.begin(WORK_OF_B)
    steps.send(zone("next", "ex.test", "b"))
    steps.send(OF_A)
    steps.run()
    steps.run(large)
    assert steps.namespaces() == {"b"}


def test_a_zone_goes_only_after_the_zone_above_has_got_its_names():
    inner = zone("main", "in.b.test", "a")
    delegation = entry("in", namespace="b", NS=NS)
    steps = Steps(OF_B, delegation, inner)
    large = steps.begin(WORK_OF_B)
    steps.send(entry("www", "www.in", namespace="b", A=A), gone=[delegation])
    steps.send(gone=[inner])
    steps.run()
    assert steps.namespaces() == {"a", "b"}
    steps.run(large)
    assert steps.namespaces() == {"b"}


@pytest.mark.parametrize("is_compiled", [False, True])
def test_a_delegation_is_served_together_with_the_zone_that_it_admits(is_compiled):
    inner = zone("next", "in.ex.test", "b")
    steps = Steps(OF_A, OF_B, inner) if is_compiled else Steps(OF_A, OF_B)
    large = steps.begin(WORK_OF_B)
    if not is_compiled:
        steps.send(inner)
    steps.send(entry("in", namespace="a", NS=NS))
    steps.run()
    steps.run(large)
    assert steps.entered == [{"b"}, {"a", "b"}]
    assert steps.engine.view.is_root(Key.of(inner))


def test_two_namespaces_that_swap_domains_do_not_wait_for_each_other_for_ever():
    steps = Steps(OF_A, OF_B)
    large = steps.begin(WORK_OF_B)
    steps.send(zone("next", "ex.test", "b"))
    steps.send(zone("next", "b.test", "a"), gone=[OF_A])
    steps.send(gone=[OF_B])
    steps.run(large)
    assert steps.entered == [{"b"}, {"a", "b"}]
    assert {(root.namespace, root.name) for root in steps.engine.view.roots()} == {
        ("a", "next"),
        ("b", "next"),
    }


@pytest.mark.parametrize(
    "edit",
    [
        entry("www", namespace="a", A=A),
        entry("other", namespace="a", NS=NS),
        settled(zone("main", "ex.test", "a", TTL=5)),
        zone("new", "new.test", "a"),
    ],
)
def test_a_busy_namespace_that_wants_a_domain_does_not_hold_up_its_holder(edit):
    steps = Steps(settled(OF_A), OF_B)
    steps.begin(WORK_OF_B)
    steps.send(zone("next", ["ex.test", "in.ex.test"], "b"))
    steps.send(edit)
    steps.run()
    assert steps.entered == [{"a"}]
