"""A service on a host of its own."""

import json
import os
import signal
import sys
from pathlib import Path

from kubedns.local import web
from kubedns.local.process import Process
from tests.support.stack import Service
from tests.support.waiting import until


class Pod(Service):
    """A service in its own network namespace, started through child.py so that it can be patched."""

    def __init__(self, name, arguments, host, directory):
        self.host = host
        self.probes, self.dns, self.rest = host.outer(8080), host.outer(53), host.outer(8085)
        self._order = directory / f"{name}.order"
        self.env = os.environ | {"FAULT_ORDER": str(self._order)}
        # Both kinds of loop get the faults, and only one in Python can be sabotaged.
        if name.startswith(("pool-b", "single")):
            self.env["KUBEDNS_UDP_LOOP"] = "batched"
        argv = [
            *host.enter,
            sys.executable,
            "-m",
            "tests.faults.child",
            *arguments,
            f"--probes={self.probes}",
        ]
        Process.__init__(self, name, argv, directory / f"{name}.log", self.env)

    def await_probes(self):
        """Wait until its probes answer, since Python's own start is not the product's time."""
        self.wait_until(lambda: web.request(self.probes, "/healthz").ok)

    def restart(self):
        self.kill()
        self.start()
        self.await_probes()

    def is_stopped(self):
        _, _, after_command = Path(f"/proc/{self.pid}/stat").read_text().rpartition(") ")
        return after_command.startswith("T")

    def leads(self, role):
        lines = web.request(self.probes, "/metrics").text.splitlines()
        return any(
            line.startswith(f'kubedns_leader{{lease="kubedns-{role}') and line.endswith(" 1.0")
            for line in lines
        )

    def call(self, *order):
        """Have the process call a function of patches.py, given by name and arguments. Return its result."""
        done = self._order.with_suffix(".done")
        done.unlink(missing_ok=True)
        self._order.write_text(json.dumps(order))
        os.kill(self.pid, signal.SIGUSR1)
        until(done.exists)
        return json.loads(done.read_text())
