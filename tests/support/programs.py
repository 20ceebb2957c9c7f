"""Running the DNS tools of other projects."""

import subprocess

from tests.support import needs


def run(program, *arguments):
    """Run a program to its end. The result's `stdout` includes what it wrote to standard error."""
    argv = [needs.program(program), *map(str, arguments)]
    return subprocess.run(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=60)
