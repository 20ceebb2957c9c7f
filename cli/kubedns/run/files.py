"""Files to DNS and REST in one process: the same compiler and server, and no broker."""

import asyncio
import logging
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from kubedns.files.folder import Folder
from kubedns.files.objects import Project
from kubedns.files.results import Loaded, Problem
from kubedns.files.secrets import zone_keys
from kubedns.garbage import collector_paused
from kubedns.run.health import FileHealth
from kubedns.run.lookups import FileLookups
from kubedns.settings import Settings
from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.pages import Version, is_signed_hash
from kubedns_common.answer.serials import UsedSerial, choose_serial
from kubedns_common.answer.table import Content
from kubedns_common.api.keys import DEFAULT_CLUSTER, ZONE, Json, Key
from kubedns_common.bus.reports import ServedVersion
from kubedns_common.compile.engine import Changes, Engine
from kubedns_common.compile.zones.domains import Pools
from kubedns_common.service.address import Address
from kubedns_common.service.tasks import race, wait
from kubedns_health_checker.settings import Settings as CheckerSettings
from kubedns_nameserver.serve.handlers.transfer.primary import Primary
from kubedns_nameserver.snapshot.secondaries import Secondaries
from kubedns_restapi.lookup import RestLookup

if TYPE_CHECKING:
    from kubedns.run.signing.zones import KeyedZones

MIN_POLL, MAX_POLL = 0.1, 2.0  # seconds between two looks at the files
POLL_SHARE = 0.1  # the share of one core that looking at many files may take
MAX_LOGGED_ZONES = 20

log = logging.getLogger(__name__)


class Standalone:
    """Keeps a server's catalog and REST equal to what some files say.

    All zones that one reading of the files changes are swapped together. While the process runs,
    no zone's serial goes back, and a zone moves past a secondary that is ahead.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        settings: Settings,
        catalog: Catalog,
        primary: Primary,
        keyed: "KeyedZones | None",
        checker: CheckerSettings,
    ) -> None:
        """Without `keyed`, no version is made of a zone that has `dnssec`."""
        self._keyed = keyed
        self._catalog = catalog
        self._primary = primary
        self._folder = Folder(paths)
        engine = Engine(Pools.ONE, connectors=False, can_sign=True, quota=settings.namespace_quota)
        self._view = engine.view
        self._project = Project(engine.view, settings.trusted_namespaces)
        self._lookups = FileLookups(settings)
        self._health = FileHealth(engine.view, checker)
        self.rest = RestLookup(engine, DEFAULT_CLUSTER)
        self.rest.before_lookup = self._unbatch
        self._versions: dict[Key, Version] = {}
        self._serials: dict[Key, UsedSerial] = {}  # of deleted zones too, whose serials must not go back
        self._secondaries: dict[Key, Secondaries] = {}
        self._held: set[Key] = set()  # root zones that get no new version, for want of keys
        self._reported: set[str] = set()  # the problems of the last reading, which are not logged again
        self._loaded = Loaded([], [])
        self._key_problems: list[Problem] = []

    def is_complete(self) -> bool:
        return self._catalog.complete

    async def keep_resolving(self) -> None:
        await race(self._lookups.run(), self._health.run())

    async def follow(self) -> NoReturn:
        """Go on after the first `reload`."""
        while True:
            started = time.monotonic()
            if await self.reload():
                await asyncio.sleep(MIN_POLL)
            else:
                pause = (time.monotonic() - started) / POLL_SHARE
                await wait(self._health.news, max(MIN_POLL, min(pause, MAX_POLL)))

    async def reload(self) -> bool:
        """Serve what has changed in the files, in addresses or in health. Return whether anything had."""
        loaded = await asyncio.to_thread(self._folder.poll)
        overtaken = self._overtaken_zones()
        due = self._zones_due_for_signing()
        has_news = (
            self._lookups.has_new_addresses()
            or self._health.has_news()
            or self._project.generation.has_news()
        )
        if loaded is None and not overtaken and not due and not has_news:
            return False
        await asyncio.to_thread(self._unbatch)
        edited = await asyncio.to_thread(self._edited_objects, loaded) if loaded else {}
        objects = self._health.with_statuses(await self._lookups.with_addresses(edited))
        if self._keyed:
            objects = self._keyed.with_statuses(objects, self._loaded.secrets)
        changes = await asyncio.to_thread(self._compile, objects)
        await self._compile_health(changes)
        roots = changes.roots | overtaken | due
        await self._take_key_steps(roots, changes)
        _log(await asyncio.to_thread(lambda: list(self._project.problems(changes.objects))))
        _log(self._project.waiting(changes.objects))
        contents = await self._signed(await asyncio.to_thread(self._contents, roots))
        versions = await asyncio.to_thread(self._new_versions, roots, contents)
        self._note_accepted_specs(objects)
        await self._load_keys()
        with self._catalog.together():
            for key, version in versions.items():
                # A zone that waits for its keys says SERVFAIL, so that no zone above it denies its names.
                self._catalog.put(
                    key, version, self._view.root(key).domains if self._view.is_root(key) else ()
                )
        self._catalog.complete = True
        self._note_published(contents)
        if self._keyed and (restated := await self._keyed.restate(roots)):
            await asyncio.to_thread(self._compile, restated)  # Only the times of the signatures are new.
        if loaded is None and not versions:
            return True
        for key, version in list(versions.items())[:MAX_LOGGED_ZONES]:
            log.info("%s: %s", key, f"serial {version.head.serial}" if version else "not served")
        log.info("root zones served: %d; a file with a fault keeps its last version", len(self._versions))
        return True

    def _edited_objects(self, loaded: Loaded) -> dict[Key, Json | None]:
        _log(problem for problem in loaded.problems if str(problem) not in self._reported)
        self._reported = set(map(str, loaded.problems))
        self._loaded = loaded
        if not self._catalog.complete:
            return self._project.batched(loaded.documents)
        return self._project.changes(loaded.documents)

    def _unbatch(self) -> None:
        """DNS needs only the records of a large zone file, but REST and every change need each entry."""
        with self.rest.lock:
            if self._project.has_batches:
                log.info("making an object of each entry, for the first REST lookup or change")
                with collector_paused():
                    self.rest.apply(self._project.unbatch())

    def _overtaken_zones(self) -> set[Key]:
        """Return the zones that must move past the serial of a secondary."""
        for key, serials in self._primary.secondaries.heard().items():
            if version := self._versions.get(key):
                newest = ServedVersion(version.head.serial, version.head.content_hash, serving=True)
                for heard in serials:
                    self._secondaries[key].hear(heard, newest)
        return {key for key, secondaries in self._secondaries.items() if secondaries.to_pass} - self._held

    def _note_accepted_specs(self, keys: Iterable[Key]) -> None:
        for key in keys:
            verdict = self._view.verdict(key) if key.kind == ZONE else None
            if verdict and verdict.accepted_spec:
                self._lookups.accept(key, verdict.accepted_spec)

    async def _load_keys(self) -> None:
        keys, problems = await asyncio.to_thread(zone_keys, self._view, self._loaded)
        _log(problem for problem in problems if problem not in self._key_problems)
        self._key_problems = problems
        self._primary.keyring.replace(keys)

    def _zones_due_for_signing(self) -> set[Key]:
        """Tell the zones with keys what is served of them, and return those with a step or a tick due."""
        if self._keyed is None:
            return set()
        heard = self._primary.secondaries.heard()
        for key in self._keyed.by_key.keys() & self._versions.keys():
            version = self._versions[key]
            listed = version.settings.transfer.notify if version.settings.transfer else ()
            serials = {each.address: each.serial for each in heard.get(key, ())}
            of_secondaries = [serials.get(str(Address(*server))) for server in listed]
            self._keyed.by_key[key].note_serials(version.head.serial, of_secondaries)
        return self._keyed.due()

    async def _compile_health(self, changes: Changes) -> None:
        """Compile the entries that the health-checker has news of, and add what that changes."""
        generated = self._health.with_statuses(self._project.generation.take_entries())
        # The engine got the generated entries without a status, and so without their aliases' addresses.
        restated: dict[Key, Json | None] = {
            key: obj for key, obj in generated.items() if obj and obj.get("status")
        }
        restated |= await self._health.restate(changes.objects)
        if restated:
            changes.add(await asyncio.to_thread(self._compile, restated))

    async def _take_key_steps(self, roots: set[Key], changes: Changes) -> None:
        """A new status can change a zone's records and admit other zones, so this adds to both arguments."""
        pending = set(roots)
        while self._keyed and pending:
            await self._keyed.update(self._view, pending)
            more = await asyncio.to_thread(self._compile, await self._keyed.restate(pending))
            pending = more.roots
            roots |= more.roots
            changes.objects |= more.objects

    def _compile(self, objects: dict[Key, Json | None]) -> Changes:
        with self.rest.lock:
            return self._project.apply(objects, self.rest.apply)

    def _contents(self, roots: Iterable[Key]) -> dict[Key, Content]:
        with self.rest.lock:
            return {key: self._view.root(key).content() for key in roots if self._view.is_root(key)}

    async def _signed(self, compiled: dict[Key, Content]) -> dict[Key, Content]:
        """Sign the zones that have keys, and leave out those that must not be published as they are."""
        contents = {}
        for key, content in compiled.items():
            if self._keyed and key in self._keyed.by_key:
                is_signable = self._view.root(key).is_signable
                if served := await self._keyed.to_serve(key, content, is_signable=is_signable):
                    contents[key] = served
            elif self._view.signing(key).policy:
                log.error("%s: spec.dnssec: needs --key-dir; no new version is served without it", key)
            else:
                contents[key] = content
        return contents

    def _note_published(self, contents: dict[Key, Content]) -> None:
        if self._keyed:
            for key in contents.keys() & self._keyed.by_key.keys():
                self._keyed.by_key[key].note_published(self._serials[key].serial, contents[key])

    def _new_versions(self, roots: Iterable[Key], contents: dict[Key, Content]) -> dict[Key, Version | None]:
        """Return what is to be served of these zones, leaving out those that stay as they are."""
        versions: dict[Key, Version | None] = {}
        for key in roots:
            previous = self._versions.get(key)
            self._held.discard(key)
            if not self._view.is_root(key):
                self._secondaries.pop(key, None)
                self._versions.pop(key, None)
                versions[key] = None
            elif content := contents.get(key):
                version = self._version(key, content, previous)
                if previous is None or previous.head != version.head:
                    versions[key] = self._versions[key] = version
            else:
                self._held.add(key)
                if previous is None:
                    versions[key] = None
        return versions

    def _version(self, key: Key, content: Content, previous: Version | None) -> Version:
        root = self._view.root(key)
        used = [self._serials[key]] if key in self._serials else []
        secondaries = self._secondaries.setdefault(key, Secondaries())
        secondaries.set_listed(root.secondaries)
        while secondaries.to_pass:
            used.append(UsedSerial(secondaries.to_pass.pop(), ""))
        serial = choose_serial(key, used, content.content_hash, floor=root.serial_floor)
        self._serials[key] = UsedSerial(serial, content.content_hash)
        self.rest.serials[key] = serial
        if is_signed_hash(content.content_hash):  # It has other pages than the table.
            return content.version(serial, previous)
        with self.rest.lock:
            return root.version(content, serial, previous)


def _log(problems: Iterable[Problem]) -> None:
    for problem in problems:
        log.log(logging.ERROR if problem.fault else logging.WARNING, "%s", problem)
