"""What the name servers say they serve, as far as this process can hear it."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, NoReturn

import nats.errors
from nats.aio.msg import Msg

from kubedns_common.answer.pages import FormatError
from kubedns_common.api.keys import Key, Shard
from kubedns_common.bus import subjects
from kubedns_common.bus.link import Bus, Link
from kubedns_common.bus.reports import EXPIRY, INTERVAL, ReplyCounts, Report, ServedVersion
from kubedns_restapi.insight.index import Heard

MAX_REPLICAS = 256  # of one zone or pool: a tenant's pod can make up names
REFUSED_PAUSE = 30.0

_AWAY = "the replicas' serials: restapi has no connection to NATS"
_REFUSED = "the replicas' serials: restapi may not hear their reports; renew its NATS credentials"
_EARLY = "whether there are more replicas: restapi has only just begun to listen"

log = logging.getLogger(__name__)


class _Replica(NamedTuple):
    run: str
    heard: float
    versions: dict[Key, ServedVersion]


class Reports:
    """Keeps each replica's last report for a while. `census` may run on another thread."""

    def __init__(self, cluster_id: str) -> None:
        self.on_new_version: Callable[[Key], None] = lambda zone: None
        self.on_replies: Callable[[ReplyCounts], None] = lambda replies: None
        self._cluster_id = cluster_id
        self._groups: dict[Key | Shard, dict[str, _Replica]] = {}
        self._unknown = _AWAY

    def census(self, zone: Key, pool: Shard | None) -> Heard:
        replicas = self._groups.get(zone, {}).copy()  # The event loop may add one meanwhile.
        if pool is not None:
            replicas = self._groups.get(pool, {}) | replicas
        versions = {name: replica.versions.get(zone) for name, replica in replicas.items()}
        serials = {name: version.serial if version else None for name, version in versions.items()}
        hashes = frozenset(version.content_hash if version else "" for version in versions.values())
        return Heard(serials, self._unknown, hashes)

    async def follow(self, bus: Bus) -> NoReturn:
        """Listen on a link of its own, so that lookups go on if the credentials lack this right."""
        while True:
            try:
                await bus.run(self._listen)
            except (nats.errors.Error, OSError) as error:
                self._unknown = _REFUSED if "permissions violation" in str(error).lower() else _AWAY
            self._groups = {}
            if self._unknown == _REFUSED:
                log.warning("%s", _REFUSED)
            await asyncio.sleep(REFUSED_PAUSE if self._unknown == _REFUSED else INTERVAL)

    async def _listen(self, link: Link) -> None:
        self._unknown = _EARLY
        await link.listen(subjects.subject(subjects.SERVING, None, self._cluster_id) + ".>", self._hear)
        while True:
            await asyncio.sleep(2 * INTERVAL)
            self._unknown = ""
            self._forget_silent_replicas()

    def _forget_silent_replicas(self) -> None:
        oldest = time.monotonic() - EXPIRY
        groups = {}
        for scope, group in self._groups.items():
            alive = {name: replica for name, replica in group.items() if replica.heard > oldest}
            if alive:
                groups[scope] = alive
        self._groups = groups

    def _hear(self, message: Msg) -> None:
        with suppress(FormatError):
            match subjects.texts(message.subject, subjects.SERVING):
                case ["pool", _, zone_class, runtime]:
                    self._take(Shard(zone_class, runtime), Report.decode(message.data, of_pool=True))
                case ["zone", _, *key] if len(key) == len(Key._fields):
                    self._take(Key(*key), Report.decode(message.data))

    def _take(self, scope: Key | Shard, report: Report) -> None:
        group = self._groups.setdefault(scope, {})
        known = group.get(report.replica)
        if known is None and len(group) >= MAX_REPLICAS:
            return
        versions = known.versions if known and known.run == report.run else {}
        group[report.replica] = _Replica(report.run, time.monotonic(), versions)
        for key, version in report.zones.items():
            if not version.serving:
                versions.pop(key, None)
            elif _speaks_for(scope, key) and versions.get(key) != version:
                versions[key] = version
                self.on_new_version(key)
        self.on_replies({key: counts for key, counts in report.replies.items() if _speaks_for(scope, key)})


def _speaks_for(scope: Key | Shard, zone: Key) -> bool:
    """A tenant's pod may report only on its own zone."""
    return isinstance(scope, Shard) or zone == scope
