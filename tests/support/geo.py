"""A GeoIP database, and questions with a client subnet."""

import dns.edns
import dns.message
import dns.rdatatype
from mmdb_writer import MMDBWriter
from netaddr import IPSet

EU, US = "198.51.100.", "203.0.113."
PLACES = {f"{EU}0/24": {"datacenter": "eu"}, f"{US}0/24": {"datacenter": "us"}}


def write_database(path, places=PLACES, version=6):
    writer = MMDBWriter(ip_version=version, ipv4_compatible=version == 6)
    for network, record in places.items():
        writer.insert_network(IPSet([network]), record)
    writer.to_db_file(str(path))
    return path


def query(name, subnet=None, rtype="A"):
    options = [dns.edns.ECSOption.from_text(subnet)] if subnet else []
    return dns.message.make_query(name, rtype, use_edns=0, options=options, flags=0)


def seen(message):
    """Return the addresses in their order, and the subnet with its scope."""
    address_sets = [each for each in message.answer if each.rdtype in (dns.rdatatype.A, dns.rdatatype.AAAA)]
    addresses = [str(record) for rrset in address_sets for record in rrset]
    subnet = "".join(f"{each.address}/{each.srclen}/{each.scopelen}" for each in message.options)
    return addresses, subnet
