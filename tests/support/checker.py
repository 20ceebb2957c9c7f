"""Asks a server without pause while something happens to it."""

import threading
from contextlib import contextmanager


@contextmanager
def always_answers(server, names, values, apex="ex.test"):
    """Fail if any reply in the meantime lacks the values, or if the serial goes back."""
    stop = threading.Event()
    wrong, serials = [], []

    def check():
        while not stop.wait(0.02):
            for name in names:
                reply = server.ask(name, timeout=5)
                if reply.values != values:
                    wrong.append((name, reply))
            serials.append(server.serial(apex))

    thread = threading.Thread(target=check)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
    assert not wrong, wrong
    assert serials and serials == sorted(serials)
