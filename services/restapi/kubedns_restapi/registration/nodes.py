"""A key as etcd shows it, and as a SkyDNSKey holds it."""

import hashlib
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from kubedns_common.api.keys import GROUP, SKY_KEY, Json
from kubedns_common.kube.resources import Ref

MAX_LEVELS = 40  # each costs a read. The PTR of an IPv6 address has 35

_OURS = f"skydns.{GROUP}/"
_FORMAT = f"{_OURS}format"
# An index is the object's resourceVersion unless one of these annotations says otherwise.
_CREATED, _MODIFIED = f"{_OURS}created-index", f"{_OURS}modified-index"
# The key's own expiry, or "", while `spec.expires` is that of a directory above it.
_OWN_EXPIRY = f"{_OURS}own-expiry"
# The API server would drop a write that changes nothing, where etcd gives it a new index.
_REPLACES = f"{_OURS}replaces"


def lineage(key: str) -> list[str]:
    """Return /a, /a/b and /a/b/c for /a/b/c. The levels are bounded, since others can write any key."""
    parts = key.split("/", MAX_LEVELS)
    return ["/".join(parts[: depth + 1]) for depth in range(1, len(parts))]


def object_name(key: str) -> str:
    """Join the DNS name, for people, and a hash, since a key may have any character and either case."""
    words = re.findall("[a-z0-9]+", " ".join(reversed(key.lower().split("/")[2:])))
    return f"{'-'.join(words)[:40]}-{_digest(key)}".lstrip("-")


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:20]


def subtree_label(key: str) -> tuple[str, str]:
    """Return the label that is on the key's object and on those of all keys below it."""
    return f"{_OURS}level-{key.count('/')}", _digest(key)


def earliest(expiries: Iterable[datetime | None]) -> datetime | None:
    return min(filter(None, expiries), default=None)


def _text(time: datetime | None) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z") if time else ""


def _time(text: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(text or "").astimezone(UTC)
    except (ValueError, OverflowError):
        return None


@dataclass(frozen=True)
class Node:
    """A key or a directory, with the object that it was read from, if any."""

    key: str
    value: str | None = None  # None for a directory
    expires: datetime | None = None
    created: int = 0  # 0: the index of the write that stores the node
    modified: int = 0
    obj: Json = field(default_factory=dict)

    @classmethod
    def of(cls, obj: Json) -> "Node":
        spec, metadata = obj.get("spec") or {}, obj["metadata"]
        notes = metadata.get("annotations") or {}

        def index(name: str) -> int:
            text = notes.get(name, "")
            return int(text if re.fullmatch("[0-9]{1,20}", text) else metadata["resourceVersion"])

        value = None if spec.get("dir") else spec.get("value", "")
        expires = _time(notes.get(_OWN_EXPIRY, spec.get("expires")))
        return cls(spec.get("key", ""), value, expires, index(_CREATED), index(_MODIFIED), obj)

    @property
    def is_dir(self) -> bool:
        return self.value is None

    @property
    def registered(self) -> bool:
        """Whether this API wrote the object."""
        return _FORMAT in (self.obj["metadata"].get("labels") or {})

    @property
    def uid(self) -> str:
        return str(self.obj["metadata"]["uid"])

    @property
    def served_until(self) -> datetime | None:
        return _time(self.obj["spec"].get("expires"))

    def expired(self, now: datetime) -> bool:
        return self.expires is not None and self.expires <= now

    def manifest(self, namespace: str, limit: datetime | None) -> Json:
        """`limit` is when the directories above it end. Name servers look at `spec.expires` alone."""
        before = self.obj.get("metadata", {})
        until = earliest([self.expires, limit])
        ours = {_CREATED: self.created, _MODIFIED: self.modified, _REPLACES: before.get("resourceVersion")}
        notes = {name: note for name, note in before.get("annotations", {}).items() if _OURS not in name}
        notes |= {name: str(note) for name, note in ours.items() if note}
        if until != self.expires:
            notes[_OWN_EXPIRY] = _text(self.expires)
        labels = before.get("labels", {}) | {_FORMAT: "1"} | dict(map(subtree_label, lineage(self.key)))
        spec: Json = {"key": self.key}
        if until:
            spec["expires"] = _text(until)
        spec |= {"dir": True} if self.is_dir else {"value": self.value}
        ref = Ref(SKY_KEY, namespace, before.get("name") or object_name(self.key))
        return ref.manifest(before | {"labels": labels, "annotations": notes}, spec=spec)

    def shown(self, now: datetime) -> Json:
        node: Json = {"key": self.key} if self.key else {}
        node |= {"dir": True} if self.is_dir else {"value": self.value}
        if self.expires:
            node["expiration"] = _text(self.expires)
            if not self.expired(now):
                node["ttl"] = math.ceil((self.expires - now).total_seconds())
        if self.created:
            node |= {"modifiedIndex": self.modified, "createdIndex": self.created}
        return node


def listing(top: Node, below: Iterable[Node], now: datetime, *, recursive: bool) -> Json:
    """Return a directory with its children, in the order of their keys."""
    nodes = {node.key: node for node in below}
    # Someone may have deleted a directory's object alone.
    nodes = {key: Node(key) for each in nodes for key in lineage(each)} | nodes
    shown = {top.key: top.shown(now)}
    for key in sorted(nodes):
        parent, _, name = key.rpartition("/")
        listed = parent == top.key or (recursive and shown.get(parent, {}).get("dir"))
        if listed and not name.startswith("_") and not nodes[key].expired(now):
            shown[key] = nodes[key].shown(now)
            shown[parent].setdefault("nodes", []).append(shown[key])
    return shown[top.key]
