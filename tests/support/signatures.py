"""Asking a name server on loopback for signed answers, and checking them with dnspython."""

import dns.dnssec
import dns.message
import dns.query
import dns.rdatatype


def ask_signed(port, name, rtype):
    query = dns.message.make_query(name, rtype, want_dnssec=True)
    return dns.query.tcp(query, "127.0.0.1", 30, port)


def validated_values(port, apex, name, rtype="A"):
    """Return the sorted values of an answer. The keys at the apex must have signed each of its sets."""
    keys = ask_signed(port, apex, "DNSKEY").answer[0]
    reply = ask_signed(port, name, rtype)
    sets = {(each.name, each.rdtype, each.covers): each for each in reply.answer + reply.authority}
    assert sets
    for (owner, kind, covered), rrset in sets.items():
        if not covered:
            dns.dnssec.validate(rrset, sets[owner, dns.rdatatype.RRSIG, kind], {keys.name: keys})
    return sorted(map(str, reply.answer[0])) if reply.answer else []
