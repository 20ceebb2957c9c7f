"""A signed version that an earlier release has stored, with the unsigned one that it was made from."""

import dns.message

from kubedns_common.answer.pages import Head, digest
from kubedns_common.answer.respond import respond
from kubedns_common.answer.table import Content
from kubedns_common.dnssec.domain_keys import DomainKeys
from kubedns_common.dnssec.schedule import Schedule
from kubedns_common.dnssec.signer import sign
from tests.compat.samples import SAMPLES, catalog_of, read, version_of
from tests.support.dns_client import Reply
from tests.support.dnssec import APEX, signing_key

SAMPLE = read(SAMPLES, "signed-1")


def content(name):
    head = Head.decode(SAMPLE[name]["head"])
    pages = {digest(page): page for page in SAMPLE[name]["pages"]}
    return Content(head.content_hash, head.domains, head.buckets, pages)


def test_it_gives_the_same_answers():
    catalog = catalog_of(version_of(SAMPLE["signed"]["head"], SAMPLE["signed"]["pages"]))
    for question, expected in SAMPLE["answers"].items():
        query = dns.message.make_query(*question.split(), want_dnssec=True)
        assert list(Reply.of(dns.message.from_wire(respond(query.to_wire(), catalog, tcp=True)))) == expected


def test_a_new_leader_adopts_it_whole_so_its_serial_can_stay():
    keys = {APEX: DomainKeys.single(signing_key())}
    signed = sign(content("unsigned"), keys, Schedule(**SAMPLE["schedule"]), content("signed"))
    assert signed.signatures_made == 0
    assert signed.head(1).encode() == SAMPLE["signed"]["head"]
