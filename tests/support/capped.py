"""Work in a process that has little memory and processor time."""

import json
import resource
import sys

from click.testing import CliRunner

from kubedns.commands.check import main
from kubedns_common.api.keys import Key
from tests.support import updates, warm
from tests.support.memory import size_in_bytes
from tests.support.world import World

MEMORY = 300 * 2**20  # more address space than at the start
SECONDS = 10  # of the processor, so that a busy machine changes nothing
HEADROOM = 128 * 2**20


def _child(report, work, *arguments):
    address_space = size_in_bytes("self", "VmSize") + MEMORY
    resource.setrlimit(resource.RLIMIT_AS, (address_space, address_space))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    code, output = work(*arguments)
    report.write_text(output)
    sys.exit(code)


def _run(folder, work, *arguments):
    """Call `work` in a capped child, and return its exit status and output. A child that died has none."""
    report = folder / ".report"
    report.write_text("")
    child = warm.context.Process(target=_child, args=(report, work, *arguments))
    child.start()
    child.join()
    return child.exitcode, report.read_text()


def _check(path, *options):
    result = CliRunner().invoke(main, [str(path), *options], catch_exceptions=False)
    return result.exit_code, result.output


def check(path, *options):
    """Return the exit status and the output of `kubedns check`."""
    return _run(path.parent, _check, path, *options)


def _update(zone, lines):
    return 0, updates.update(World(zone), *lines)


def update(folder, zone, lines):
    """Return the rcode of a dynamic update, and its reason."""
    _, output = _run(folder, _update, zone, lines)
    return output


def _status(objects):
    return 0, json.dumps(World(*objects).status(Key.of(objects[-1])))


def status(folder, objects):
    """Return the status of the last object."""
    code, output = _run(folder, _status, objects)
    assert code == 0
    return json.loads(output)


def cap(service, headroom=HEADROOM):
    """Limit its data to the present size and `headroom`. Each thread takes 64 MiB of address space."""
    limit = size_in_bytes(service.pid, "VmData") + headroom
    resource.prlimit(service.pid, resource.RLIMIT_DATA, (limit, limit))
