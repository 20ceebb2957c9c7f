"""Taking the data directory of `kubedns up`."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click


@contextmanager
def claim(directory: Path) -> Iterator[None]:
    """Create the directory and hold it alone. The kernel drops the lock however the process ends."""
    try:
        if not directory.exists():
            directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            # It will hold an admin token, and often lies in a repository.
            (directory / ".gitignore").write_text("*\n")
        lock = (directory / "lock").open("a+")
    except OSError as error:
        raise click.ClickException(f"cannot use {directory} as --dir: {error.strerror}") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.seek(0)
            raise click.ClickException(
                f"{directory} is in use by another `kubedns up` (pid {lock.read().strip() or 'unknown'}). "
                "Stop that one, or choose another --dir."
            ) from None
        lock.truncate(0)
        print(os.getpid(), file=lock, flush=True)
        yield
