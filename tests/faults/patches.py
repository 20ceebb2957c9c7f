"""What child.py can do to a running service. Targets are named, so that a service imports only its own."""

import asyncio
import gc
import os
import pkgutil
import re
import time
from contextlib import ExitStack

from kubedns_common.kube.resources import Ref
from tests.support.memory import size_in_bytes

_PATCHES = ExitStack()


def _set(target, value):
    path, _, name = target.rpartition(".")
    owner = pkgutil.resolve_name(path)
    _PATCHES.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


def _wrap(target, wrapper):
    """Replace a function with `wrapper`, which gets the original and then its arguments."""
    original = pkgutil.resolve_name(target)
    _set(target, lambda *arguments, **options: wrapper(original, *arguments, **options))


def undo():
    _PATCHES.close()


def clock():
    return time.time()


def usage():
    gc.collect()
    return {
        "kB": size_in_bytes("self", "RssAnon") // 1024,
        "objects": len(gc.get_objects()),
        "tasks": len(asyncio.all_tasks()),
        "files": len(os.listdir("/proc/self/fd")),
    }


# Staging


def signal_before(method, pattern, signum):
    """Signal this process once, in the middle of a publish and after its check for leadership."""

    def call(original, link, *arguments, **options):
        if re.search(pattern, f"{arguments[0]} {options.get('headers')}"):
            undo()
            os.kill(os.getpid(), signum)
        return original(link, *arguments, **options)

    _wrap(f"kubedns_common.bus.link.Link.{method}", call)


def keep_tombstones(seconds, is_watcher):
    _set("kubedns_common.bus.tail.TOMBSTONE_SECONDS", seconds)
    if is_watcher:
        _set("kubedns_watcher.publisher.TOMBSTONE_SECONDS", seconds)


# Sabotage


def _wrap_lookups(wrapper):
    _wrap("kubedns_common.answer.pages.Version.get", wrapper)


def garble_answers():
    def get(original, version, name):
        node = original(version, name)
        return node and node.replace(b"edit-", b"oops-")

    _wrap_lookups(get)


def hide_a_name():
    _wrap_lookups(lambda get, version, name: None if b"steady" in name else get(version, name))


def keep_an_old_page():
    first_nodes = {}

    def get(original, version, name):
        node = original(version, name)
        if b"twin" in name:
            return first_nodes.setdefault(name, node)
        return node

    _wrap_lookups(get)


def leave_out_proofs():
    _set("kubedns_common.answer.proofs.Proofs.add_links", lambda proofs: None)


def block_the_loop():
    def accepts(original, *arguments):
        undo()
        time.sleep(8)
        return original(*arguments)

    _wrap("kubedns_nameserver.serve.zones.store.ZoneStore.accepts", accepts)


def accept_any_serial():
    _set(
        "kubedns_nameserver.serve.zones.store.ZoneStore.accepts",
        lambda self, zone, head: zone not in self.versions or self.versions[zone].head != head,
    )


def step_serials(step):
    def next_serial(original, known, content_hash, **options):
        same = [serial for serial, found in known if found == content_hash]
        if same:
            return same[0]
        if known:
            lowest_serial, _ = min(known)
            return lowest_serial + step
        return original(known, content_hash, **options)

    _wrap("kubedns_common.answer.serials.next_serial", next_serial)


def forget_former_holders():
    _set("kubedns_nameserver.snapshot.holders.Holders.former_holders", lambda holders, zone: {})


def forget_domains():
    _set("kubedns_nameserver.serve.zones.store.ZoneStore.keeps_serials", lambda store, zone, version: True)


def forget_last_valid_specs():
    _set("kubedns_common.compile.source_object.fallback_of", lambda obj, accepted: None)


def trust_one_replica():
    def observe(original, root, replicas):
        return original(root, sorted(filter(None, replicas))[-1:])

    _wrap("kubedns_nameserver.snapshot.roots.Root.observe", observe)


def delete_a_workload():
    async def keep(original, reconciler, zone):
        undo()
        main = await reconciler._dataplane.kube.get(Ref("HostedZone", "default", "main").path)
        await reconciler._release(main)
        await original(reconciler, zone)

    _wrap("kubedns_deployer.reconciler.Reconciler._keep", keep)


def delete_a_replica():
    def keep(original, reconciler, key, obj, replica):
        if replica and key.name == "far-hot":
            undo()
            return reconciler._target.writer.delete(replica)
        return original(reconciler, key, obj, replica)

    _wrap("kubedns_replicator.reconciler.Reconciler._keep", keep)


def miss_events():
    _set("kubedns_watcher.cluster.Cluster.change", lambda *arguments, **options: None)
