"""Runs the steps of a backlog as the scheduler does, but switches between them as a seed says."""

import threading
from concurrent.futures import Future

from kubedns_common.api.keys import EVERYONE
from kubedns_common.compile.turns import Turns
from kubedns_common.schedule.backlog import Backlog


class _SteppedThread(Turns):
    """Runs one step, and stops wherever that gives way."""

    def __init__(self, step, work):
        super().__init__()
        self.step, self.outcome = step, Future()
        self._go, self._stopped = threading.Semaphore(0), threading.Semaphore(0)
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def advance(self):
        self._go.release()
        self._stopped.acquire()

    def end_slice(self, turn):
        self._stopped.release()
        self._go.acquire()

    def _run(self, work):
        self._go.acquire()
        try:
            with self.of(self.step.tenants, self.step.placing):
                self.outcome.set_result(work(self.step))
        except Exception as error:
            self.outcome.set_exception(error)
        self._stopped.release()


class Interleaved:
    """Keeps what the steps have reported, as `snapshot` does. `turns.SLICE` must be 0."""

    def __init__(self, engine, rng):
        self.engine, self._rng = engine, rng
        self.contents = {}
        self._backlog, self._threads = Backlog(), []

    def hear(self, changes):
        """Queue the changes, and run a random number of slices."""
        self._backlog.add_batch(changes, EVERYONE)
        self.run(self._rng.choice([0, 2, 10, 40]))

    def run(self, slices=10**6):
        for _ in range(slices):
            self._threads += [_SteppedThread(step, self._compile) for step in self._backlog.start()]
            if not self._threads:
                return
            thread = self._rng.choice(self._threads)
            thread.advance()
            if thread.outcome.done():
                self._threads.remove(thread)
                self._end(thread.step, *thread.outcome.result())

    def _compile(self, step):
        """Return the rivals that the step must take in first, or else the tenants that it has made due."""
        if rivals := self.engine.rivals({key: step.objects[key] for key in step.edited_zones}):
            return rivals, None
        changes, view = self.engine.apply(step.objects), self.engine.view
        for root in changes.roots:
            self.contents.pop(root, None)
            if view.is_root(root):
                self.contents[root] = view.root(root).content().content_hash
        for key in changes.objects:
            view.verdict(key)
        return None, self.engine.take_due()

    def _end(self, step, rivals, due):
        if rivals:
            self._backlog.widen(step, rivals)
            return
        self._backlog.finish(step)
        for tenant in sorted(due):
            self._backlog.add_follow_up(tenant)
