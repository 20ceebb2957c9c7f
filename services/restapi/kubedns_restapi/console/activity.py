"""What the console remembers: events, replies, and how long changes took. No I/O."""

import asyncio
import logging
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping, Set
from itertools import chain
from typing import NamedTuple, NoReturn

from kubedns_common.answer.pages import unsigned_hash
from kubedns_common.api.keys import BATCH, Json, Key, Shard, Tenant
from kubedns_common.bus.reports import REPLIES_INTERVAL, ReplyCounts
from kubedns_restapi.console.access import Sight
from kubedns_restapi.console.charts import duration
from kubedns_restapi.console.events import Events
from kubedns_restapi.console.series import Series, Slot, combined
from kubedns_restapi.lookup import RestLookup

MAX_WAITING = 32  # changes of one zone that are timed at once
SPARE_TENANTS = 64  # Empty tenants are forgotten once the list has doubled, and grown by this many more.

log = logging.getLogger(__name__)


class _Change(NamedTuple):
    content_hash: str
    seen: float


class _Zone:
    """What is known of one root zone."""

    def __init__(self) -> None:
        self.pool: Shard | None = None
        self.content_hash = ""
        self.waiting = deque[_Change](maxlen=MAX_WAITING)
        self.series: Series | None = None

    def kept_series(self) -> Series:
        """Return the series, which is made on first use, since an idle zone needs none."""
        self.series = self.series or Series()
        return self.series


class Activity:
    """Follows a lookup's steps on their threads, and the servers' news on the event loop."""

    def __init__(self, rest: RestLookup) -> None:
        self.events = Events(rest.index)
        self._rest = rest
        self._lock = threading.RLock()
        self._zones: dict[Key, _Zone] = {}
        self._revisions = Counter[Tenant]()
        self._most_tenants = SPARE_TENANTS
        rest.after_step = self._note_step

    async def run(self, take_replies: Callable[[], ReplyCounts] = dict) -> NoReturn:
        """Do the periodic work. A process that answers DNS itself gives its counts by `take_replies`."""
        while True:
            await asyncio.sleep(REPLIES_INTERVAL - time.time() % REPLIES_INTERVAL)
            self.note_replies(take_replies())
            self.events.forget_old(time.time())
            # A server that falls silent sends no news, and yet a change no longer waits for it.
            with self._lock:
                for root, zone in self._zones.items():
                    if zone.waiting:
                        self._end_timings(root, zone)

    def revision(self, sight: Sight) -> int:
        """Return a number that changes whenever something in sight does, and only then."""
        with self._lock:
            return sum(count for tenant, count in self._revisions.items() if sight.has_tenant(tenant))

    def tenants(self) -> list[Tenant]:
        """Return the tenants that have had objects here. Those that have a root zone come first."""
        with self._lock:
            with_zones = {root.tenant for root in self._zones}
            return sorted(self._revisions, key=lambda tenant: (tenant not in with_zones, tenant))

    def slots(self, sight: Sight, root: Key | None = None) -> list[Slot]:
        """Return the numbers of one root zone, or of all that are in sight."""
        now = time.time()
        with self._lock:
            roots = [root] if root else list(self._zones)
            zones = [self._zones.get(key) for key in roots if key in sight]
            tables = [zone.series.cells(now) for zone in zones if zone and zone.series]
        return combined(tables, now)

    def note_replies(self, replies: ReplyCounts) -> None:
        with self._lock:
            for root, counts in replies.items():
                if zone := self._zones.get(root):
                    zone.kept_series().add_replies(counts, time.time())

    def note_new_version(self, root: Key) -> None:
        """Take note that some server has another version of the zone."""
        with self._lock:
            if zone := self._zones.get(root):
                self._revisions[root.tenant] += 1
                self._end_timings(root, zone)

    def _note_step(
        self, former: Mapping[Key, Json | None], touched: Set[Key], roots: Set[Key], began: float
    ) -> None:
        # Neither the first load is news, nor the entries that take the place of a batch.
        is_news = self._rest.complete and self._rest.is_served()
        is_news = is_news and not any(key.kind == BATCH for key in former)
        try:
            self.events.note_step(former, touched, time.time(), is_news=is_news)
        except Exception:  # No event is worth stopping a service for.
            log.exception("the console has lost the events of a change")
        tenants = {key.tenant for key in touched | roots}
        with self._lock:
            self._revisions.update(tenants)
        for root in roots:
            with self._lock:
                self._note_root(root, began if is_news else None)
        if len(self._revisions) > self._most_tenants:
            self._forget_empty_tenants()

    def _forget_empty_tenants(self) -> None:
        """Namespaces come and go. This reads every object's key, and so is done only now and then."""
        index = self._rest.index
        present = {key.tenant for key in chain(index.objects, index.strays)}
        with self._lock:
            present.update(root.tenant for root in self._zones)
            for tenant in self._revisions.keys() - present:
                del self._revisions[tenant]
            self._most_tenants = 2 * len(self._revisions) + SPARE_TENANTS

    def _note_root(self, root: Key, seen: float | None) -> None:
        index = self._rest.index
        if not index.view.is_root(root):
            self._zones.pop(root, None)
            return
        zone = self._zones.setdefault(root, _Zone())
        content_hash = index.view.root(root).content_hash()
        if seen is not None and content_hash != zone.content_hash:
            zone.waiting.append(_Change(content_hash, seen))
        zone.pool, zone.content_hash = index.pool_of(root), content_hash
        self._end_timings(root, zone)  # The servers may have been quicker than this process.

    def _end_timings(self, root: Key, zone: _Zone) -> None:
        """If all servers have the content of some change, that and the earlier ones are answered."""
        if not zone.waiting:
            return
        heard = self._rest.index.census(root, zone.pool)
        served = {unsigned_hash(each) for each in heard.hashes}
        answered = [at for at, change in enumerate(zone.waiting) if served == {change.content_hash}]
        if not answered:
            return
        took = time.monotonic() - zone.waiting[0].seen
        for _ in range(answered[-1] + 1):
            zone.waiting.popleft()
        zone.kept_series().add_delay(took, time.time())
        serial = max(each or 0 for each in heard.serials.values())
        text = f"every server answers with serial {serial}, {duration(took)} after the change"
        self.events.add(root, root, "good", text, time.time())
        self._revisions[root.tenant] += 1
