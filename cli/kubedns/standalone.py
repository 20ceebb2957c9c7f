"""Files to DNS and REST in one process: the same compiler and server, and no broker."""

import asyncio
import logging
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from kubedns.files.folder import Folder
from kubedns.project import Project
from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.pages import Head, Version, decode_page
from kubedns_common.answer.serials import next_serial
from kubedns_common.api.keys import DEFAULT_CLUSTER, Key
from kubedns_common.compile.domains import Pools
from kubedns_common.compile.engine import Engine
from kubedns_restapi.directory import Directory

POLL = 0.1
POLL_SHARE = 0.1  # of one core, however many files there are

log = logging.getLogger(__name__)


class Standalone:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._folder = Folder(paths)
        self._engine = Engine(Pools.ONE)
        self._project = Project(self._engine)
        self.directory = Directory(self._engine, DEFAULT_CLUSTER)
        self._versions: dict[Key, Version] = {}
        self._heads: dict[Key, Head] = {}  # of deleted zones too, whose serials must not go back
        self._reported: set[str] = set()

    async def follow(self, catalog: Catalog) -> NoReturn:
        while True:
            started = time.monotonic()
            changed = await self.reload(catalog)
            await asyncio.sleep(
                POLL if changed else max(POLL, min((time.monotonic() - started) / POLL_SHARE, 2))
            )

    async def reload(self, catalog: Catalog) -> bool:
        versions = await asyncio.to_thread(self._compile)
        if versions is None:
            return False
        # No query runs in between, so all zones change together.
        for key, version in versions.items():
            catalog.put(key, version)
        catalog.complete = True
        for key, version in list(versions.items())[:20]:
            log.info("%s: %s", key, f"serial {version.head.serial}" if version else "no longer served")
        log.info("root zones served: %d; a file with a fault keeps its last version", len(self._versions))
        return True

    def _compile(self) -> dict[Key, Version | None] | None:
        loaded = self._folder.poll()
        if loaded is None:
            return None
        with self.directory.lock:
            changes = self.directory.apply(self._project.changes(loaded.documents))
            versions = {key: self._version(key) for key in changes.roots}
        news = [problem for problem in loaded.problems if str(problem) not in self._reported]
        self._reported = set(map(str, loaded.problems))
        for problem in (*news, *self._project.problems(changes.objects)):
            log.log(logging.ERROR if problem.fault else logging.WARNING, "%s", problem)
        return versions

    def _version(self, key: Key) -> Version | None:
        previous = self._versions.pop(key, None)
        tree = self._engine.trees.get(key)
        if tree is None:
            return None
        content = tree.table.content(tree.domains)
        known = [(old.serial, old.content_hash)] if (old := self._heads.get(key)) else []
        floor = self._engine.places[key].config.spec.serial or 0
        head = content.head(next_serial(known, content.content_hash, now=int(time.time()), floor=floor))
        pages = {page: decode_page(page, content.pages[page]) for page in Version.missing(head, previous)}
        self._heads[key] = head
        self._versions[key] = Version(head, pages, previous)
        self.directory.serials[key] = head.serial
        return self._versions[key]
