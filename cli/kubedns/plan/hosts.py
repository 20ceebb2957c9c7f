"""The entries that the entry-generator would make, change and delete once the files are applied."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from kubedns.files.generated import Generation, as_if_accepted
from kubedns.files.manifest.core_kinds import complaint
from kubedns.files.results import Document, Loaded, Problem
from kubedns.plan import applying
from kubedns.plan.live import Live
from kubedns_common.api.keys import HOST_SOURCES, UNLISTED, ZONE, Json, Key, Objects
from kubedns_common.compile.engine import Changes
from kubedns_common.compile.generate.zones import Root
from kubedns_common.compile.hosts.kinds import MODELS
from kubedns_common.compile.sources.selector import EVERYWHERE
from kubedns_common.compile.trimming import trimmed
from kubedns_common.compile.view import EngineView


def host_documents(loaded: Loaded) -> list[Document]:
    return [document for document in loaded.documents if document.key.kind in MODELS]


class HostPlan:
    """Follows the steps of a plan. Only the generator gets the files' Ingresses, Services and routes."""

    def __init__(self, live: Live, loaded: Loaded, view: EngineView, present: Objects) -> None:
        self.documents = [each for each in host_documents(loaded) if each.key.kind in live.host_kinds]
        self.entries: Objects = {}  # The generated ones that would be written, or with None deleted.
        self._live = live
        self._unlisted: dict[Key, list[str]] = {}
        self._touched: set[Key] = set()
        self._generation = Generation(view, has_every_zone=not live.is_partial)
        self._generation.start_from(self._with_gaps(present))
        self._known = set(self._problems_outside(self._generation.sources()))

    def written(self) -> dict[Key, Json]:
        """Return the files' objects as the cluster would have them, with the statuses that it has now."""
        objects = {}
        for document in self.documents:
            key, old = document.key, self._live.objects.get(document.key)
            if self._live.covers(key.kind, key.namespace) and not complaint(document.body):
                merged = applying.overlaid(old, document.body) if old else as_if_accepted(document.body)
                objects[key] = trimmed(merged)
        return objects

    def follow(
        self, step: Mapping[Key, Json | None], changes: Changes, apply: Callable[[Objects], Changes]
    ) -> None:
        self._generation.run(self._with_gaps(step), changes, apply)
        self.entries |= self._generation.take_entries()
        self._touched |= changes.objects

    def problems(self, others: Sequence[Document]) -> Iterator[Problem]:
        """An object outside the files counts only with what it does not have now."""
        origins = {document.key: document.origin for document in (*others, *self.documents)}
        for document in self.documents:
            if why := complaint(document.body):
                yield Problem(document.origin, f"{document.key}: {why}")
        for key, origin in origins.items():
            yield from self._generation.problems(key, origin, is_whole=not self._live.is_partial)
        outside = self._problems_outside(self._touched - origins.keys())
        yield from (problem for problem in outside if problem not in self._known)

    def unknown(self, roots: Collection[Key]) -> Iterator[str]:
        for document in self.documents:
            yield from (f"{document.key}: {line}" for line in self._generation.waiting(document.key))
        for zone, kinds in sorted(self._unlisted.items()):
            if zone in roots or self.documents:
                yield f"{zone}: you may not list {' or '.join(kinds)} objects, so hosts may be missing"

    def is_generated(self, key: Key) -> bool:
        return self._generation.source_of(key) is not None

    def _problems_outside(self, sources: Collection[Key]) -> Iterator[Problem]:
        for source in sorted(sources):
            yield from self._generation.problems(source, "cluster")

    def _with_gaps(self, objects: Mapping[Key, Json | None]) -> Objects:
        """Mark each zone with the kinds that we could not list, as the watcher does."""
        marked = dict(objects)
        for key, obj in objects.items():
            if key.kind == ZONE and obj and (kinds := self._unlisted_kinds(key, obj)):
                self._unlisted[key] = kinds
                marked[key] = obj | {UNLISTED: kinds}
        return marked

    def _unlisted_kinds(self, key: Key, zone: Json) -> list[str]:
        root = Root.read(key, zone | {"status": {}}) or Root.read(key, zone)
        if root is None or root.hosts is None:
            return []
        lacking = []
        for kind in sorted(root.hosts.kinds):
            # The parent of a route can be anywhere.
            namespaces = (root.hosts.namespaces or {key.namespace}) if kind in HOST_SOURCES else {EVERYWHERE}
            if not all(self._live.covers(kind, namespace) for namespace in namespaces):
                lacking.append(kind)
        return lacking
