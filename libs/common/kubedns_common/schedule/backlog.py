"""The steps that wait for the engine, and those that are under way."""

import asyncio
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from kubedns_common.api.keys import Json, Key, Known, Objects, Tenant
from kubedns_common.compile.turns import ALL_TENANTS, ANY_TENANT, Tenants, includes
from kubedns_common.schedule.neighbours import Neighbours
from kubedns_common.schedule.reach import Reach


@dataclass(slots=True)
class Request:
    """A request to have a tenant's zones stand still after a step."""

    prepare: Callable[[], None] | None
    granted: asyncio.Event = field(default_factory=asyncio.Event)
    ended: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(slots=True, eq=False)
class Step:
    """Changes that the engine takes as one."""

    tenants: Tenants
    objects: Objects = field(default_factory=dict)
    edited_zones: set[Key] = field(default_factory=set)  # Those of its objects that may be placed anew.
    known: Known | None = None  # It is set if the view has other members with this step.
    requests: list[Request] = field(default_factory=list)
    arrived: float = field(default_factory=time.monotonic)
    # It waits for these tenants' steps that had arrived by these times.
    follows: dict[Tenant, float] = field(default_factory=dict)
    placing: Tenants = frozenset()  # It is set when the step starts.
    is_compiled: bool = False

    def extend(self, later: "Step") -> None:
        self.tenants |= later.tenants
        self.objects |= later.objects
        self.edited_zones |= later.edited_zones
        self.known = later.known or self.known
        self.requests += later.requests
        self.arrived = min(self.arrived, later.arrived)
        for tenant, until in later.follows.items():
            self.follows[tenant] = max(until, self.follows.get(tenant, until))


class _ByTenant:
    """Steps of which no two have a tenant in common."""

    def __init__(self) -> None:
        self._steps: dict[Tenant, Step] = {}

    def add(self, step: Step) -> None:
        self._steps |= dict.fromkeys(step.tenants, step)

    def remove(self, step: Step) -> None:
        for tenant in step.tenants:
            del self._steps[tenant]

    def overlapping(self, tenants: Tenants) -> list[Step]:
        found: Iterable[Step]
        if ANY_TENANT in tenants or ANY_TENANT in self._steps:
            found = self._steps.values()
        else:
            found = (self._steps[tenant] for tenant in tenants if tenant in self._steps)
        return list(dict.fromkeys(found))


class Backlog:
    """Keeps the changes of each root zone in order, and lets those of other tenants overtake them.

    Changes that wait for the same tenant are joined into one step. So a zone never gets a later change
    before an earlier one, nor only a part of one batch.

    A step in which a domain may change hands overtakes no step of a tenant with a zone at, above or inside
    that domain. So the engine knows every earlier claim on the domain when it names the step's rivals.
    """

    def __init__(self) -> None:
        self._reach = Reach()
        self._neighbours = Neighbours()
        self._waiting = _ByTenant()
        self._running = _ByTenant()
        self._known: Known | None = None

    def add_batch(self, objects: Mapping[Key, Json | None], known: Known) -> None:
        groups, edited = self._reach.sort(objects)
        moving = {key: self._neighbours.put(key, objects[key]) for key in edited}
        if known != self._known:
            # The zones of a new view are placed together, so that each holder of a domain keeps it.
            self._known = known
            self._add(Step(ALL_TENANTS, dict(objects), edited, known))
            return
        now = time.monotonic()
        for tenants, group in groups.items():
            zones = group.keys() & edited
            around = self._neighbours.around({domain for key in zones for domain in moving[key]})
            # A delegation is served together with the zone that it admits, or it would lead nowhere.
            admitted = self._neighbours.admitted_by(tenants, group)
            needed = tenants.union(*map(self._reach.of_placing, admitted))
            self._add(Step(needed, group, zones, arrived=now, follows=dict.fromkeys(around, now)))

    def add_request(self, tenant: Tenant, request: Request) -> None:
        self._add(Step(self._reach.with_ties(frozenset({tenant})), requests=[request]))

    def add_follow_up(self, tenant: Tenant) -> None:
        """Have the tenant take a step, for the work that another step has left to it."""
        self._add(Step(self._reach.of_placing(tenant)))

    def start(self) -> list[Step]:
        """Return the waiting steps whose tenants are free. They count as under way until `finish`."""
        if self._known is None:
            return []
        self._join_chains()
        waiting = self._waiting.overlapping(ALL_TENANTS)
        started = [
            step
            for step in waiting
            if not self._running.overlapping(step.tenants) and not self._ahead_of(step)
        ]
        for step in started:
            self._waiting.remove(step)
            self._running.add(step)
            step.placing = frozenset(each for each in step.tenants if self._may_place(step, each))
        return started

    def finish(self, step: Step) -> None:
        self._running.remove(step)
        later = self._waiting.overlapping(step.tenants)
        for key, obj in step.objects.items():
            if not any(key in each.objects for each in later):
                self._reach.compiled(key, obj)

    def widen(self, step: Step, rivals: Iterable[Tenant]) -> None:
        """Put back a step that has done nothing yet, since it must also place these tenants' zones."""
        self._running.remove(step)
        step.tenants = step.tenants.union(*map(self._reach.of_placing, rivals))
        for later in self._waiting.overlapping(step.tenants):
            self._waiting.remove(later)
            step.extend(later)
        self._waiting.add(step)

    def steps_of(self, tenant: Tenant) -> list[Step]:
        tenants = frozenset({tenant})
        return self._running.overlapping(tenants) + self._waiting.overlapping(tenants)

    def _add(self, step: Step) -> None:
        earlier = self._waiting.overlapping(step.tenants)
        for each in earlier:
            self._waiting.remove(each)
        first, *others = [*earlier, step]
        for each in others:
            first.extend(each)
        self._waiting.add(first)

    def _ahead_of(self, step: Step) -> list[Step]:
        """Return the steps that this one must not overtake."""
        return [
            other
            for tenant, until in step.follows.items()
            if not includes(step.tenants, tenant)
            for other in self.steps_of(tenant)
            if other.arrived <= until and not other.is_compiled
        ]

    def _join_chains(self) -> None:
        """Join a step with those ahead of it that follow others in turn, so that none wait in a circle."""
        following = [step for step in self._waiting.overlapping(ALL_TENANTS) if step.follows]
        held_up = {step: ahead for step in following if (ahead := self._ahead_of(step))}
        for step in following:
            if step not in held_up:
                step.follows = {}
        for step, ahead in held_up.items():
            if chained := [other.tenants for other in ahead if other in held_up]:
                self._add(Step(step.tenants.union(*chained)))

    def _may_place(self, step: Step, tenant: Tenant) -> bool:
        return all(includes(step.tenants, each) for each in self._reach.of_placing(tenant))
