"""Signs the zones of a server that answers from files."""

import asyncio
import logging
import time
from collections.abc import Iterable, Mapping, Set
from functools import partial
from typing import NoReturn

from kubedns.files.results import SECRET, Document
from kubedns.run.signing.statuses import read_statuses, write_statuses
from kubedns_common.answer.table import Content
from kubedns_common.api.keys import DEFAULT_CLUSTER, ZONE, Json, Key, Objects
from kubedns_common.api.objects import dnssec_status
from kubedns_common.api.times import time_text
from kubedns_common.compile.status import new_condition
from kubedns_common.compile.view import EngineView
from kubedns_common.dnssec.life.key_files import secret_files
from kubedns_common.dnssec.policy import CONDITION, ZoneInput
from kubedns_common.service.signing_keys.directory import KeyDirectory
from kubedns_common.service.signing_keys.driver import KeyDriver, KeyServices
from kubedns_common.service.signing_keys.parents import ParentChecker
from kubedns_common.service.signing_keys.room import Room
from kubedns_common.service.signing_keys.slices import Slices
from kubedns_common.service.signing_keys.store import KeyAddress, StoreError
from kubedns_common.service.signing_keys.versions import SignedVersions
from kubedns_common.service.signing_keys.zone import KeyedZone

PARENT_POLL = 0.25  # seconds between two looks for a parent whose turn it is
ZONES_AT_ONCE = 8  # whose parents are asked

log = logging.getLogger(__name__)


class KeyedZones:
    """Has a driver for each root zone that asks for keys or has some.

    The compiler learns from a zone's status that it is signed, so this also stands in for the API server.
    """

    def __init__(self, directory: KeyDirectory, parents: ParentChecker, margin: int, quota: int) -> None:
        self.by_key: dict[Key, KeyedZone] = {}
        self._directory = directory
        self._services = KeyServices(directory, self._read_import, parents.ask, margin=margin)
        self._slices = Slices()
        self._room = Room(quota)
        self._renewed: set[Key] = set()  # Their jobs aside have ended.
        self._statuses = read_statuses(directory.path)
        self._written = dict(self._statuses)
        self._objects: dict[Key, Json] = {}  # The HostedZones, without a status.
        self._secrets: Mapping[Key, Document] = {}

    async def keep_asking_parents(self) -> NoReturn:
        while True:
            zones = list(self.by_key.values())
            for at in range(0, len(zones), ZONES_AT_ONCE):
                await asyncio.gather(
                    *(zone.driver.check_parents() for zone in zones[at : at + ZONES_AT_ONCE])
                )
            await asyncio.sleep(PARENT_POLL)

    def due(self) -> set[Key]:
        renewed, self._renewed = self._renewed, set()
        now = time.time()
        return renewed | {
            key for key, zone in self.by_key.items() if zone.input and zone.is_due(zone.input, now)
        }

    def with_statuses(self, changes: Objects, secrets: Iterable[Document]) -> Objects:
        """Take what has changed in the files, and return it for the compiler."""
        self._secrets = {secret.key: secret for secret in secrets}
        zones = {key: obj for key, obj in changes.items() if key.kind == ZONE}
        for key, obj in zones.items():
            if obj is None:
                self._objects.pop(key, None)
            else:
                self._objects[key] = obj
        return changes | {key: self._object(key) for key in zones.keys() & self._objects.keys()}

    async def update(self, view: EngineView, roots: Set[Key]) -> None:
        """Take the steps that are due in these zones, which may have changed or gone."""
        try:
            stored_names = await self._directory.names()
        except StoreError:
            stored_names = None  # Each zone's driver will say so.
        for key in sorted(roots):
            if key.kind != ZONE or not view.is_root(key):
                if gone := self.by_key.pop(key, None):
                    gone.close()
                continue
            zone = view.key_needs(key)
            if key not in self.by_key and self._needs_driver(key, zone, stored_names):
                driver = KeyDriver(key, self._services, self._statuses.get(key, {}).get("dnssec"))
                versions = SignedVersions(
                    key.tenant, self._slices, self._room, partial(self._note_renewed, key)
                )
                self.by_key[key] = KeyedZone(key, driver, versions)
            if key in self.by_key:
                self.by_key[key].versions.granted_bytes = view.granted_bytes(key)
                await self.by_key[key].update(zone, time.time())

    async def to_serve(self, key: Key, compiled: Content, *, is_signable: bool) -> Content | None:
        """Return what is to be served of a zone that has a driver, or None if that stays as it is."""
        zone = self.by_key[key]
        signed = await zone.sign(compiled if is_signable else None)
        return compiled if zone.is_unsigned else signed

    async def restate(self, roots: Set[Key]) -> Objects:
        """Store the statuses of these zones. Return those that have a new one, for the compiler."""
        changed: Objects = {}
        for key in roots & self.by_key.keys():
            former = self._statuses.get(key, {})
            status = _status(self.by_key[key], former)
            if status != former:
                self._statuses[key] = status
                changed[key] = self._object(key)
        wanted = {key: status for key, status in self._statuses.items() if status and key in self._objects}
        if wanted != self._written:
            try:
                await asyncio.to_thread(write_statuses, self._directory.path, wanted)
                self._written = wanted
            except StoreError as error:
                log.error("the status of signed zones is not stored: %s", error)
        return changed

    def _note_renewed(self, key: Key) -> None:
        self._renewed.add(key)

    def _needs_driver(self, key: Key, zone: ZoneInput, stored_names: Set[str] | None) -> bool:
        if zone.policy or self._statuses.get(key) or stored_names is None:
            return True
        return any(
            KeyAddress.of(DEFAULT_CLUSTER, key, domain).name in stored_names for domain in zone.domains
        )

    def _object(self, key: Key) -> Json:
        status = self._statuses.get(key)
        return self._objects[key] | {"status": status} if status else self._objects[key]

    async def _read_import(self, zone: Key, name: str) -> dict[str, bytes]:
        secret = self._secrets.get(zone._replace(kind=SECRET, name=name))
        return secret_files(secret.body if secret else None)


def _status(keyed: KeyedZone, former: Json) -> Json:
    """Return what a cluster would have of DNSSEC in the zone's status, which may be nothing."""
    if keyed.condition is None:
        return {}
    zone = {"metadata": {}, "status": former}
    is_secure, reason, message = keyed.condition
    condition = new_condition(zone, CONDITION, is_secure, str(reason), message, time_text(int(time.time())))
    return {"dnssec": keyed.status(dnssec_status(zone)), "conditions": [condition]}
