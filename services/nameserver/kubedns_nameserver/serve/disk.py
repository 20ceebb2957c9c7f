"""The server's copy of what it serves: the stream's own bytes, in one SQLite file."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import click

from kubedns_common.answer.pages import FormatError, Head, Version, decode_page

FORMAT = 1

Update = tuple[Head, dict[bytes, bytes]]  # with the pages that the copy may lack

log = logging.getLogger(__name__)


class Disk:
    """Blocks; the caller keeps it off the event loop, and to one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"zones-{FORMAT}.sqlite"
        self._db: sqlite3.Connection | None = None
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise click.ClickException(f"--data-dir {folder}: {error.strerror}") from None

    def _open(self) -> sqlite3.Connection:
        if self._db is None:
            db = sqlite3.connect(self._path, check_same_thread=False)
            db.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-256;"
                "CREATE TABLE IF NOT EXISTS heads (subject TEXT PRIMARY KEY, body BLOB);"
                "CREATE TABLE IF NOT EXISTS pages"
                " (subject TEXT, hash BLOB, body BLOB, UNIQUE (subject, hash));"
            )
            self._db = db
        return self._db

    def load(self) -> dict[str, tuple[Head, Version | None]]:
        """By subject. A head without a version is a serial to remember."""
        try:
            return dict(self._read(self._open()))
        except sqlite3.OperationalError as error:
            log.warning("%s: %s; starting without it", self._path, error)
        except sqlite3.Error as error:
            log.warning("%s: %s; replacing it", self._path, error)
            self.close()
            for suffix in ("", "-wal", "-shm"):
                with suppress(OSError):
                    Path(f"{self._path}{suffix}").unlink()
        return {}

    def _read(self, db: sqlite3.Connection) -> Iterator[tuple[str, tuple[Head, Version | None]]]:
        for subject, body in db.execute("SELECT subject, body FROM heads").fetchall():
            head, version = None, None
            try:
                head = Head.decode(body)
                rows = db.execute("SELECT hash, body FROM pages WHERE subject = ?", (subject,))
                if not head.deleted:
                    version = Version(head, {page: decode_page(page, data) for page, data in rows})
            except (FormatError, KeyError, TypeError) as error:
                log.warning("%s: the copy of %s is damaged: %r", self._path, subject, error)
            if head:
                yield subject, (head, version)

    def save(self, updates: Mapping[str, Update | None]) -> None:
        """One transaction, so a crash leaves the versions from before."""
        with self._open() as db:
            for subject, update in updates.items():
                needed = update[0].pages() if update else set()
                held = db.execute("SELECT hash FROM pages WHERE subject = ?", (subject,)).fetchall()
                db.executemany(
                    "DELETE FROM pages WHERE subject = ? AND hash = ?",
                    [(subject, page) for (page,) in held if page not in needed],
                )
                if update is None:
                    db.execute("DELETE FROM heads WHERE subject = ?", (subject,))
                    continue
                head, pages = update
                db.execute("REPLACE INTO heads VALUES (?, ?)", (subject, head.encode()))
                db.executemany(
                    "REPLACE INTO pages VALUES (?, ?, ?)", [(subject, *page) for page in pages.items()]
                )

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
