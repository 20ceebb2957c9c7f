"""Versions with views and weighted targets that an earlier release has stored, unsigned and signed."""

import dns.message
import pytest

from kubedns_common.answer.respond import respond
from tests.compat.samples import SAMPLES, catalog_of, read, version_of
from tests.support import geo
from tests.support.dns_client import Reply
from tests.support.world import World, zone_key

SAMPLE = read(SAMPLES, "views-1")


def stored(name):
    return version_of(SAMPLE[name]["head"], SAMPLE[name]["pages"])


def answer(version, question):
    """A question is a name, a type, a source, and perhaps a client subnet."""
    name, rtype, source, *subnet = question.split()
    query = geo.query(name, *subnet, rtype=rtype)
    query.want_dnssec()
    reply = dns.message.from_wire(respond(query.to_wire(), catalog_of(version), True, (source, 53)))
    _, scope = geo.seen(reply)
    return [*Reply.of(reply), scope]


@pytest.mark.parametrize("name", ["unsigned", "signed"])
def test_it_gives_the_same_answers(name):
    version = stored(name)
    assert version.head.encode() == SAMPLE[name]["head"]
    given = SAMPLE[name]["answers"]
    assert {question: answer(version, question) for question in given} == given


def test_its_objects_give_the_same_content_so_its_serial_can_stay():
    compiled = World(*SAMPLE["objects"]).versions[zone_key()]
    assert compiled.head.content_hash == stored("unsigned").head.content_hash
