"""A reader of all namespaces gets its turn, although the steps of two namespaces keep overlapping."""

import threading
from concurrent.futures import ThreadPoolExecutor

from kubedns_common.compile.engine import Engine
from kubedns_common.compile.turns import ALL_TENANTS, SLICE, give_way
from kubedns_restapi.lookup import RestLookup
from tests.support.engines import by_key
from tests.support.objects import entry, zone
from tests.support.waiting import until


class Holder:
    """A thread that asks for a turn, and then gives way until it is told to end."""

    def __init__(self, lock, namespace=None):
        self._lock = lock
        self._tenants = frozenset({("", namespace)}) if namespace else ALL_TENANTS
        self.has_started, self._ended = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        until(lambda: self.has_started.is_set() or self._is_queued())

    def end(self):
        self._ended.set()
        self._thread.join(10)

    def _is_queued(self):
        return any(each.tenants == self._tenants for each in tuple(self._lock._waiting))

    def _run(self):
        with self._lock.of(self._tenants):
            self.has_started.set()
            while not self._ended.wait(SLICE):
                give_way()


def test_a_reader_waits_for_two_rounds_of_steps_and_holds_up_no_lookup():
    rest = RestLookup(Engine(), "default")
    rest.apply(by_key(zone(), entry("www", A=["192.0.2.1"])))
    first = Holder(rest.lock, "a")
    assert first.has_started.wait(10)
    reader = Holder(rest.lock)
    second = Holder(rest.lock, "b")
    assert second.has_started.wait(10)  # The reader has to wait for the first step anyway.
    first.end()

    third = Holder(rest.lock, "a")
    with ThreadPoolExecutor(1) as threads:
        try:
            lookup = threads.submit(rest.by_name, "default", "default", "main", "www.ex.test", "list")
            assert lookup.result(10)
            assert not third.has_started.is_set()
            second.end()
            assert reader.has_started.wait(10)
            reader.end()
            assert third.has_started.wait(10)
        finally:
            for each in (second, reader, third):
                each.end()
