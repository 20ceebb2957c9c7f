"""Services forked from a process that has their libraries loaded. Importing those is most of a start."""

import multiprocessing
import os
import runpy
import subprocess
import sys

LIBRARIES = ["aiohttp", "fastapi", "kubernetes_asyncio", "nats", "uvicorn", "dns.asyncresolver", "yaml"]
# No module with a metric may be among these, or every service would show that metric.
OURS = ["kubedns_common.api.crds", "kubedns_common.compile.engine", __name__]

# A process has one fork server, so whatever else forks must not set its own preload.
context = multiprocessing.get_context("forkserver")
context.set_forkserver_preload([*LIBRARIES, "prometheus_client", "click", "pytest", *OURS])


def suits(argv):
    """Whether the command may be forked. A name server may not, since tests look at its imports and size."""
    return argv[:2] == [sys.executable, "-m"] and "serve" not in argv[3:5]


def _run(module, arguments, log_file, env):
    os.setsid()
    os.environ.clear()
    os.environ.update(env)
    with open(log_file, "ab") as log:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


class Forked:
    """A forked `python -m MODULE`, with as much of Popen's interface as `Process` needs."""

    def __init__(self, argv, log_file, env):
        log_file.parent.mkdir(parents=True, exist_ok=True)
        log_file.touch()
        _python, _flag, module, *flags = map(str, argv)
        arguments = module, flags, log_file, dict(env or os.environ)
        self._process = context.Process(target=_run, args=arguments, daemon=True)
        self._process.start()
        self.pid = self._process.pid
        self.terminate = self._process.terminate
        self.kill = self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(str(self.pid), timeout)
        return self.poll()
