"""Files as the compiler's input, and its verdicts as messages about files."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from kubedns.files.batches import Batch, batch_object, batches_to_name, in_batches, is_flawless
from kubedns.files.foreign_zones import unless_unseen
from kubedns.files.generated import Generation, as_if_accepted
from kubedns.files.results import Document, Problem
from kubedns_common.api.keys import ENTRY, Json, Key, Objects
from kubedns_common.compile.engine import Changes
from kubedns_common.compile.sources import SOURCES
from kubedns_common.compile.trimming import trimmed, with_trust
from kubedns_common.compile.verdicts import NO_ROOM
from kubedns_common.compile.view import EngineView

MIN_DOCUMENTS = 2000  # for batches. Fewer are compiled in a moment anyway


class Project:
    """Stands where the API server would: an object is as old as its place in the reading order."""

    def __init__(self, view: EngineView, trusted_namespaces: Collection[str]) -> None:
        self._view = view
        self._trusted = trusted_namespaces
        self.generation = Generation(view)
        self._documents: dict[Key, Document] = {}  # without those in batches
        self._ages: dict[Key, int] = {}
        self._created = 0
        self._batches: dict[Key, Batch] = {}

    @property
    def has_batches(self) -> bool:
        return bool(self._batches)

    def changes(self, documents: Iterable[Document]) -> Objects:
        """Return what differs from the last call, for `apply`."""
        assert not self._batches, "unbatch comes first"
        before, self._documents = self._documents, {document.key: document for document in documents}
        changes: Objects = dict.fromkeys(before.keys() - self._documents.keys())
        for key in changes:
            del self._ages[key]
        for key, document in self._documents.items():
            if key not in before:
                self._ages[key] = self._created
                self._created += 1
            if key not in before or before[key].content is not document.content:
                changes[key] = self._object(document)
        return changes

    def batched(self, documents: Sequence[Document]) -> Objects:
        """Use this in place of the first `changes`, to get the same records and problems sooner.

        The engine lacks most entries of large zone files until `unbatch`.
        """
        if len(documents) < MIN_DOCUMENTS:
            return self.changes(documents)
        self._batches, others = in_batches(documents)
        self._created = len(documents)
        objects: Objects = {documents[place].key: self._admit(documents[place], place) for place in others}
        for key, batch in self._batches.items():
            objects[key] = batch_object(key, batch, _timestamp(batch.place))
        return objects

    def apply(self, objects: Objects, apply: Callable[[Objects], Changes]) -> Changes:
        """Give the objects to the engine's `apply`, and take apart each batch that a problem concerns.

        The engine also gets the entries that are generated from the objects.
        """
        changes = apply(objects)
        self.generation.run(objects, changes, apply)
        troubled = batches_to_name(self._view, self._batches)
        if any(map(self._lacks_room, troubled)):
            # Who has room keeps it, so all must ask anew.
            askers = {key: obj for key, obj in objects.items() if key.kind in SOURCES}
            steps = [dict.fromkeys([*askers, *self._batches]), askers | self.unbatch()]
        else:
            steps = [self._entries_in_place_of(troubled)]
        for step in filter(None, steps):
            changes.add(apply(step))
        return changes

    def unbatch(self) -> Objects:
        """Return the step that takes all batches apart. It changes no record."""
        return self._entries_in_place_of(list(self._batches))

    def problems(self, keys: set[Key], *, is_whole: bool = True) -> Iterator[Problem]:
        """Yield the faults and warnings of these objects, the oldest first.

        Unless the project `is_whole`, other namespaces may have zones that it lacks.
        """
        for key in sorted(keys & self._documents.keys(), key=self._ages.__getitem__):
            if key.kind != ENTRY or not is_flawless(self._view, key):
                for problem in problems_of(self._view, key, self._documents[key].origin):
                    yield unless_unseen(
                        problem, self._view, key, lambda zone: is_whole or zone in self._documents
                    )
            yield from self.generation.problems(key, self._documents[key].origin, is_whole=is_whole)

    def waiting(self, keys: set[Key]) -> Iterator[Problem]:
        """Yield a note for each host of these objects that has no address yet."""
        for key in sorted(keys & self.generation.sources() & self._documents.keys()):
            for line in self.generation.waiting(key):
                yield Problem(self._documents[key].origin, f"{key}: {line}", fault=False)

    def _admit(self, document: Document, age: int) -> Json:
        self._documents[document.key], self._ages[document.key] = document, age
        return self._object(document)

    def _object(self, document: Document) -> Json:
        body = as_if_accepted(document.body)
        metadata = body["metadata"] | {"creationTimestamp": _timestamp(self._ages[document.key])}
        return with_trust(trimmed(body | {"metadata": metadata}), self._trusted)

    def _entries_in_place_of(self, batches: Iterable[Key]) -> Objects:
        objects: Objects = {}
        for key in batches:
            objects[key] = None
            place, entries = self._batches.pop(key)
            for age, document in enumerate(entries, place):
                objects[document.key] = self._admit(document, age)
        return objects

    def _lacks_room(self, batch: Key) -> bool:
        verdict = self._view.verdict(batch)
        return verdict is not None and verdict.invalid is not None and NO_ROOM in verdict.invalid.message


def _timestamp(age: int) -> str:
    return f"{age:012d}"


def problems_of(view: EngineView, key: Key, origin: str) -> Iterator[Problem]:
    verdict = view.verdict(key)
    if verdict is None:
        if why := view.why_unselected(key):
            yield Problem(origin, f"{key}: {why}", fault=False)
        return
    if verdict.fault:
        for line in verdict.fault.message.splitlines():
            yield Problem(origin, f"{key}: {line} ({verdict.fault.reason})")
    elif verdict.root is None:  # Only a DNSRecord waits for its zone without a fault.
        yield Problem(origin, f"{key}: spec.dnsZoneRef: names no valid DNSZone of its namespace")
    for line in verdict.warnings:
        yield Problem(origin, f"{key}: {line}", fault=False)
