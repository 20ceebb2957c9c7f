"""`python -m tests.fuzz SECONDS [TARGET]...`: atheris, with that much processor time for each target."""

import logging
import multiprocessing
import os
import sys
import time
import traceback
from pathlib import Path

import atheris

from tests.fuzz.corpus import findings

with atheris.instrument_imports(include=["kubedns_common", "kubedns_nameserver", "kubedns_restapi"]):
    from tests.fuzz.targets import TARGETS


def _place(error):
    """Name the error and the last line of our own code that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "site-packages" not in frame.filename]
    return f"{type(error).__name__} at {ours[-1].filename}:{ours[-1].lineno}"


def fuzz(name, seconds):
    """Run one target. It goes on after a fault, and keeps the shortest input for each place that raised."""
    check, seeds = TARGETS[name]
    folder = Path("build/fuzz", name)  # Later runs go on from the inputs in here.
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate((*seeds(), *findings(name))):
        (folder / f"seed-{number}").write_bytes(seed)
    deadline, runs, found = time.process_time() + seconds, 0, {}

    def run(data):
        nonlocal runs
        runs += 1
        try:
            check(data)
        except Exception as error:
            place = _place(error)
            found[place] = min(found.get(place, data), data, key=len)
        if time.process_time() > deadline:
            for place, shortest in found.items():
                print(f"{place}; for findings.txt:\n{name} {shortest!r}")
            print(f"{name}: {runs} executions, {len(found)} findings", flush=True)
            os._exit(bool(found))  # libFuzzer takes any other exit for a crash

    limits = ["-max_len=4096", "-timeout=60", "-rss_limit_mb=1024"]
    atheris.Setup([name, *limits, "-verbosity=0", f"-artifact_prefix={folder}-", str(folder)], run)
    atheris.Fuzz()


def main(seconds, *names):
    if unknown := set(names) - TARGETS.keys():
        sys.exit(f"no target {', '.join(unknown)}; choose from {', '.join(TARGETS)}")
    logging.disable(logging.WARNING)
    failed = False
    for name in names or TARGETS:
        child = multiprocessing.get_context("fork").Process(target=fuzz, args=(name, float(seconds)))
        child.start()
        child.join()
        failed |= child.exitcode != 0
    sys.exit(failed)


main(*sys.argv[1:])
