"""A shell that stays open between the steps of a page, as a reader's does."""

import os
import signal
import subprocess
from contextlib import suppress


class Shell:
    """A bash whose variables and jobs last from one `run` to the next. A command that fails ends it."""

    def __init__(self, folder, environment):
        self._folder = folder
        self._bash = subprocess.Popen(
            ["bash", "-e"],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            process_group=0,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with suppress(ProcessLookupError):
            os.killpg(self._bash.pid, signal.SIGKILL)
        self._bash.communicate()

    def run(self, script):
        """Return what the script prints on standard output."""
        (self._folder / "step.sh").write_text(script)
        # Each step gets new files, since a background job may still write to those of an earlier one.
        self._bash.stdin.write("rm -f step.out step.err; . ./step.sh </dev/null >step.out 2>step.err; echo\n")
        self._bash.stdin.flush()
        succeeded = self._bash.stdout.readline()
        printed = (self._folder / "step.out").read_text()
        assert succeeded, (script, printed, (self._folder / "step.err").read_text())
        return printed
