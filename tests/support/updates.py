"""UPDATE messages in nsupdate's words, and the planner on a World."""

import socket

import dns.rcode
import dns.update

from kubedns_common.api.keys import ENTRY
from kubedns_nameserver.snapshot.updates.message import RejectedError, parse
from kubedns_nameserver.snapshot.updates.plan import Planner
from tests.support.world import SERIAL, zone_key


def message(*lines, zone="ex.test", key=None):
    """Return an UPDATE, from lines such as `add www 60 A 192.0.2.1`, `delete www A` or `absent www A`."""
    update = dns.update.UpdateMessage(zone, keyring=key)
    for line in lines:
        if line.startswith("add "):
            _, name, ttl, *record = line.split(" ", 4)
            update.add(name, int(ttl), *record)
        else:
            verb, name, *record = line.split(" ", 3)
            getattr(update, verb)(name, *record)
    return update


def exchange(server, wire):
    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.settimeout(30)
        sock.sendto(wire, server.dns)
        return sock.recv(4096)


def write(world, *moves):
    world.apply(
        *(move.after for move in moves if move.after), delete=[move.key for move in moves if not move.after]
    )


def plan(world, *lines, key="k", zone="ex.test"):
    return Planner(world.engine.view, zone_key(), key, SERIAL).plan(
        parse(message(*lines, zone=zone).to_wire())
    )


def update(world, *lines, **options):
    """Return the rcode, and after it the reason if there is one."""
    try:
        rounds = plan(world, *lines, **options).rounds
    except RejectedError as error:
        return f"{dns.rcode.to_text(error.rcode)}: {error}"
    for moves in rounds:
        write(world, *moves)
    return "NOERROR"


def stored(world):
    """Return the entries that have a label."""
    return [obj for key, obj in world.objects.items() if key.kind == ENTRY and obj["metadata"].get("labels")]
