"""The first lines of a zone file, and records in a form that compares well."""

import dns.name
import dns.rdata

from kubedns_common.compile.sources.entry_records import expand
from kubedns_common.compile.sources.entry_spec import parse_entry
from kubedns_common.compile.zones.hostedzone import parse_zone

SOA = "@ SOA ns ops 7 2h 30m 2w 5m\n"
HEAD_WITHOUT_ORIGIN = f"$TTL 1h\n{SOA} NS ns\n"
HEAD = f"$ORIGIN a.test.\n{HEAD_WITHOUT_ORIGIN}"  # What follows it is on line 5.


def compiled(documents):
    """What the compiler makes of the objects, apart from the SOA: (owner, TTL, type, data) in wire form."""
    zone = parse_zone(documents[0].body["spec"])
    apex = zone.domains[0] + b"\0"
    sets = {(apex, rrset[0]): rrset for rrset in zone.apex_records(apex, zone.name_servers)[1:]}
    for document in documents[1:]:
        wanted = expand(parse_entry(document.body["spec"]), [apex], zone.ttl)
        sets |= {(each.name, rrset.rtype): rrset for each in wanted for rrset in each.rrsets}
    return {(name, ttl, rtype, data) for (name, _), (rtype, ttl, values) in sets.items() for data in values}


def record(line):
    owner, ttl, rtype, data = line.split(" ", 3)
    rdata = dns.rdata.from_text("IN", rtype, data)
    return dns.name.from_text(owner).to_digestable(), int(ttl), rdata.rdtype, rdata.to_digestable()
