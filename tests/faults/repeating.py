"""A check that goes on beside a fault."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

PAUSE = 0.05


@contextmanager
def repeating(action):
    """Call `action` again and again in a thread until the block ends, and then raise what it raised."""
    done = threading.Event()

    def repeat():
        while not done.wait(PAUSE):
            action()

    with ThreadPoolExecutor(1) as pool:
        calls = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
    calls.result()
