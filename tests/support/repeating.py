"""Work that goes on in a thread beside a part of a test."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


@contextmanager
def repeating(action, pause=0.05):
    """Call `action` again and again in a thread until the block ends, and then raise what it raised."""
    done = threading.Event()

    def repeat():
        while not done.wait(pause):
            action()

    with ThreadPoolExecutor(1) as pool:
        calls = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
    calls.result()
