"""Text from users stays text: a zone file says what is served and no more, and labels are labels."""

import io
import re
from contextlib import redirect_stderr

import dns.name
import dns.rdatatype
import dns.zone

from kubedns.migrate.copies import Copy
from kubedns.migrate.zone_text import zone_lines
from kubedns_common.api.generated import are_names
from kubedns_common.api.keys import Key
from kubedns_restapi.insight.index import ExplainIndex
from tests.support.objects import dns_record, dns_zone, entry, zone
from tests.support.world import SERIAL, World, zone_key

_MORE = "\nevil IN A 192.0.2.66"
RECORDS = [  # name, TTL, type, value
    ("www", "1h", "A", "192.0.2.1"),
    ("*.a", "", "MX", "10 mail"),
    ("@", "5", "TXT", '"a;b" c ; d'),
    ("t", "", "TXT", f'"a{_MORE}"'),
    ("t", "", "TXT", f'( "a"{_MORE} )'),
    ("t", "", "TXT", 'é "(" \\'),
    ("c", "", "CAA", '0 issue "a\\010b"'),
    ("s.lab.test.", "", "SRV", "( 1 2\n3 x.test. )"),
    ("\\036INCLUDE", "", "CNAME", "\\059.test."),
    *((name, "", "A", "192.0.2.1") for name in ("$ORIGIN", "\\$TTL", ";a", "\\;", "\\(", "a b", "IN", "1")),
]
ZONES = [  # domain, host name, mail address
    ("lab.test", "ns1", "first.last@lab.test"),
    ("Lab.test.", "a.b", 'Ops <"a b;(c"@lab.test>'),
    ("lab.test", f"a\\{_MORE}", "a@b.test"),
    ("lab.test", "é", "a@é.test"),
    ("lab.test", "$INCLUDE", "a@b.test"),
]

_LABEL = re.compile(r"([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?", re.ASCII)


def check_metadata(obj):
    assert are_names(obj["metadata"]["name"])
    for name, value in obj["metadata"]["labels"].items():
        assert _LABEL.fullmatch(name.partition("/")[2]) and _LABEL.fullmatch(value)


def _records(text, origin):
    found = dns.zone.from_text(text, origin, relativize=False, allow_directives=("$ORIGIN", "$TTL"))
    return {(name, data.rdtype, data.to_digestable()) for name, _, data in found.iterate_rdatas()}


def _check(world, root):
    """Check that dnspython reads the served records, and no others, in the export and in a DNSZone's file."""
    if (version := world.versions.get(root)) is None:
        return
    (domain,) = version.head.domains
    origin, _ = dns.name.from_wire(domain, 0)
    copy = Copy(ExplainIndex(world.engine.view, {root: SERIAL}), root, domain)
    held = {
        (dns.name.from_wire(name, 0)[0], rrset.rtype, data)
        for name in copy.names()
        for rrset in copy.rrsets(name)
        for data in rrset.rdatas
    }

    def lowered(rows):
        """Leave out the apex's NS records, and lower the data, since names keep their case in some types."""
        apex_ns = origin, dns.rdatatype.NS
        return {(name, rtype, data.lower()) for name, rtype, data in rows if (name, rtype) != apex_ns}

    with redirect_stderr(io.StringIO()):
        exported = "\n".join(zone_lines(copy, ()))
    assert lowered(_records(exported, origin)) == lowered(held)
    file = world.engine.view.zone_file(root) if root.kind == "DNSZone" else None
    if file:
        text = file.text(SERIAL)
        assert text.isascii() or all(line.isprintable() for line in text.split("\n"))
        assert lowered(_records(text, origin)) == lowered(held)


def check_record(name, ttl, rtype, value):
    line = dns_record("r", rtype, value, name, ttl=ttl)
    lab = dns_zone()
    world = World(lab, line, zone(), entry("r", name, records=[{"type": rtype, "values": [value]}]))
    _check(world, Key.of(lab))
    _check(world, zone_key())


def check_zone(domain, host, email):
    lab = dns_zone(
        domain=domain, respPersonEmail=email, primaryNS={"hostname": host, "ipAddress": "192.0.2.1"}
    )
    _check(World(lab), Key.of(lab))
    _check(World(zone(domains=domain, email=email, primary=host)), zone_key())
