"""What etcd does for each request."""

import asyncio
import random
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import takewhile

from kubedns_common.api.keys import Json
from kubedns_common.compile.sources.skydns import PREFIX
from kubedns_restapi.registration.checks import check_key, check_value
from kubedns_restapi.registration.command import Command
from kubedns_restapi.registration.errors import Code, EtcdError
from kubedns_restapi.registration.nodes import Node, earliest, lineage, listing
from kubedns_restapi.registration.store import RaceLostError, Store, together

ATTEMPTS = 20
DELETED_BEFORE_REPLY = 50  # more would outlast a client's patience


async def perform(command: Command, store: Store) -> Json:
    """Return the body of the reply."""
    if command.key != "/":
        check_key(command.key)
    elif command.method != "GET":
        raise EtcdError(Code.ROOT_READ_ONLY, "/")
    for attempt in range(ATTEMPTS):
        with suppress(RaceLostError):
            return await _Attempt(command, store).run()
        await asyncio.sleep(random.uniform(0, 0.02 * attempt))
    raise EtcdError(Code.UNAVAILABLE, "others keep changing this key; try again")


class _Attempt:
    """One try at a command. It reads the key and its directories, and may lose a race to another write."""

    def __init__(self, command: Command, store: Store) -> None:
        self._command = command
        self._store = store
        self._keys = lineage(PREFIX if command.key == "/" else command.key)
        self._stored: list[Node | None] = []  # for each of the keys
        self._now = datetime.now(UTC)

    async def run(self) -> Json:
        self._stored = await together(map(self._store.read, self._keys))
        self._now = datetime.now(UTC)
        methods = {"GET": self._get, "PUT": self._put, "POST": self._post, "DELETE": self._delete}
        return await methods[self._command.method]()

    def _find(self) -> Node | None:
        """Return the command's key, unless it is missing, or it or a directory above it has expired."""
        for node in filter(None, self._stored):
            if node.expired(self._now):
                return None
            if not node.is_dir and node is not self._stored[-1]:
                raise EtcdError(Code.NOT_A_DIRECTORY, node.key)
        return self._stored[-1]

    def _need(self) -> Node:
        if node := self._find():
            return node
        present = list(takewhile(lambda node: node and not node.expired(self._now), self._stored))
        raise EtcdError(Code.NOT_FOUND, self._keys[len(present)])

    def _need_match(self) -> Node:
        """Return the command's key if it has the value and the index that the command expects."""
        node, command = self._need(), self._command
        if node.is_dir:
            raise EtcdError(Code.NOT_A_FILE, node.key)
        pairs = (command.prev_value, node.value), (command.prev_index, node.modified)
        if differences := [f"[{asked} != {found}]" for asked, found in pairs if asked and asked != found]:
            raise EtcdError(Code.COMPARE_FAILED, " ".join(differences))
        return node

    def _new(self, key: str, value: str | None) -> Node:
        if value is not None:
            check_value(key, value)
        ttl = self._command.ttl
        return Node(key, value, None if ttl is None else self._now + timedelta(seconds=ttl))

    def _reply(self, action: str, node: Node, previous: Node | None = None) -> Json:
        reply = {"action": action, "node": node.shown(self._now)}
        if previous:
            reply["prevNode"] = previous.shown(self._now)
        return reply

    async def _get(self) -> Json:
        node = Node("") if self._command.key == "/" else self._need()
        below = await self._store.subtree(self._keys[-1]) if node.is_dir else []
        return {"action": "get", "node": listing(node, below, self._now, recursive=self._command.recursive)}

    async def _put(self) -> Json:
        command = self._command
        value = None if command.dir else command.value
        if command.prev_exist is False:
            if self._find():
                raise EtcdError(Code.EXISTS, command.key)
            return self._reply("create", await self._create(self._new(command.key, value)))
        if command.compares or command.prev_exist:
            action = "compareAndSwap" if command.compares else "update"
            old = self._need_match() if command.compares else self._need()
            if old.is_dir and command.value:
                raise EtcdError(Code.NOT_A_FILE, old.key)
            value = old.value if command.refresh or old.is_dir else command.value
            return await self._replace(action, old, value, old.created)
        found = self._need() if command.refresh else self._find()
        if found is None:
            return self._reply("set", await self._create(self._new(command.key, value)))
        if found.is_dir:
            raise EtcdError(Code.NOT_A_FILE, found.key)
        return await self._replace("set", found, found.value if command.refresh else value, 0)

    async def _post(self) -> Json:
        command = self._command
        if (parent := self._find()) and not parent.is_dir:
            raise EtcdError(Code.NOT_A_DIRECTORY, parent.key)
        index = self._store.index + 1
        key = f"{command.key}/{index:020}"
        check_key(key)
        node = self._new(key, None if command.dir else command.value)
        self._keys.append(key)
        self._stored.append(None)
        return self._reply("create", await self._create(replace(node, created=index, modified=index)))

    async def _delete(self) -> Json:
        command = self._command
        node = self._need_match() if command.compares else self._need()
        if not node.is_dir or command.recursive:
            await self._store.purge(node, DELETED_BEFORE_REPLY)
        elif command.dir:
            await self._delete_empty(node)
        else:
            raise EtcdError(Code.NOT_A_FILE, node.key)
        await self._store.read(node.key)  # This learns the index, which the reply to a deletion lacks.
        gone: Json = {"key": node.key}
        if node.is_dir:
            gone["dir"] = True
        gone |= {"modifiedIndex": self._store.index, "createdIndex": node.created}
        action = "compareAndDelete" if command.compares else "delete"
        return {"action": action, "node": gone, "prevNode": node.shown(self._now)}

    async def _replace(self, action: str, old: Node, value: str | None, created: int) -> Json:
        node = replace(self._new(old.key, value), created=created, obj=old.obj)
        return self._reply(action, await self._store.write(node, _limit(self._stored[:-1])), old)

    async def _create(self, node: Node) -> Node:
        for depth, each in enumerate(self._stored):
            if each and each.expired(self._now):
                await self._store.purge(each)
                self._stored[depth:] = [None] * len(self._stored[depth:])
                break
        path: list[Node] = []
        made: list[Node] = []
        for key, stored in zip(self._keys, self._stored, strict=True):
            if stored is None:
                stored = await self._store.write(node if key == node.key else Node(key), _limit(path))
                made.append(stored)
            path.append(stored)
        # Whoever deletes a directory looks for children after its write, and we for parents after ours:
        # so one of the two notices the other.
        parents = await together(map(self._store.read, self._keys[:-1]))
        for was, parent in zip(path, parents, strict=False):
            if parent is None or parent.uid != was.uid or parent.expired(self._now):
                await self._store.discard(made.pop())
                for rest in reversed(made):
                    with suppress(EtcdError, RaceLostError):
                        await self._delete_empty(rest)
                raise RaceLostError
        return path[-1]

    async def _delete_empty(self, node: Node) -> None:
        if not await self._has_children(node):
            await self._store.delete(node)
            if not await self._has_children(node):
                return
            with suppress(RaceLostError):
                await self._store.write(replace(node, obj={}), None)
        raise EtcdError(Code.NOT_EMPTY, node.key)

    async def _has_children(self, node: Node) -> bool:
        below = await self._store.subtree(node.key)
        return any(each.key.rpartition("/")[0] == node.key and not each.expired(self._now) for each in below)


def _limit(parents: Iterable[Node | None]) -> datetime | None:
    return earliest(node.expires for node in parents if node)
