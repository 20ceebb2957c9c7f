"""`kubedns delegation`, with two Knot servers as the parent."""

import random

import dns.exception
import dns.message
import dns.query
import pytest
import yaml
from click.testing import CliRunner

from kubedns.main import main
from kubedns_common.service import parent
from tests.support import needs, peers
from tests.support.objects import entry, zone
from tests.support.waiting import until

NETWORK = f"127.54.{random.randrange(256)}"
FIRST, SECOND, SILENT = (f"{NETWORK}.{host}" for host in (1, 2, 3))
DIGEST = "9f" * 32
HEAD = "$TTL 3600\n@ SOA a.nic.test. ops.test. 1 7200 1800 86400 300\n"


def delegated(label):
    return f"{label} NS NS1.{label}\n{label} NS ns.other.example.\nns1.{label} A 192.0.2.53\n"


PARENT_ZONE = f"""{HEAD}
@ NS a.nic
@ NS b.nic
a.nic A {FIRST}
b.nic A {SECOND}
silent.nic A {SILENT}
{delegated("right")}
{delegated("deep.down")}
{delegated("hosted")}
{delegated("signed")}
signed DS 31589 13 2 {DIGEST}
old NS ns.old.example.
old NS ns1.old
ns1.old A 198.51.100.1
ns1.old AAAA 2001:db8::1
"""
# The further zones of both servers, and those of the first alone, by domain.
ON_BOTH = {"hosted.test": f"{HEAD}@ NS a.nic.test.\n"}
ON_FIRST = {
    "test": PARENT_ZONE + delegated("fresh"),
    "lame": f"{HEAD}@ NS a.nic.test.\n@ NS b.nic.test.\n@ NS gone.nic.test.\n{delegated('right')}",
    "silent": f"{HEAD}@ NS silent.nic.test.\n",
}


def has_zones(address, zones):
    try:
        questions = (dns.message.make_query(domain, "SOA") for domain in zones)
        return all(dns.query.udp(question, address, timeout=1).answer for question in questions)
    except dns.exception.Timeout:
        return False


@pytest.fixture(scope="module", autouse=True)
def parent_servers(tmp_path_factory):
    needs.root("since a parent's servers listen on port 53")
    folder = tmp_path_factory.mktemp("parent")
    zones_at = {FIRST: ON_BOTH | ON_FIRST, SECOND: ON_BOTH | {"test": PARENT_ZONE}}
    servers = [peers.knot_primary(folder / address, address, zones) for address, zones in zones_at.items()]
    try:
        until(lambda: all(has_zones(address, zones) for address, zones in zones_at.items()))
        yield
    finally:
        for server in servers:
            server.kill()


@pytest.fixture
def check(tmp_path):
    """Runs the command on a file that declares a zone for the domain, or else has `objects`."""

    def run(domain, *arguments, objects=None):
        ours = zone(domains=domain, nameServers=[f"ns1.{domain}.", "ns.other.example."])
        usual = [ours, entry("ns1", A=["192.0.2.53"]), zone("eu", "eu", parentRef="main")]
        file = tmp_path / "zone.yaml"
        file.write_text(yaml.safe_dump_all(objects or usual))
        command = ["delegation", *arguments, str(file), f"--resolvers={FIRST}"]
        return CliRunner().invoke(main, command, catch_exceptions=False)

    return run


@pytest.mark.parametrize("domain", ["right.test", "deep.down.test"])
def test_a_right_delegation_needs_no_change(check, domain):
    result = check(domain)
    assert (result.exit_code, result.output) == (0, f"{domain}. is delegated as it should be in test.\n")


def test_new_records_are_added_before_old_ones_go(check):
    result = check("old.test", "old.test")
    assert result.exit_code == 1
    assert result.output.splitlines() == [
        "old.test. needs changes in test.",
        "  1. Add:",
        "       old.test. IN NS ns.other.example.",
        "       ns1.old.test. IN A 192.0.2.53",
        "  2. Remove these, and keep the servers behind them running for another 3,600 s:",
        "       old.test. IN NS ns.old.example.",
        "       ns1.old.test. IN A 198.51.100.1",
        "       ns1.old.test. IN AAAA 2001:db8::1",
    ]


def test_the_ds_of_an_unsigned_zone_must_go(check):
    result = check("signed.test")
    _, instruction, record = result.output.splitlines()
    assert result.exit_code == 1
    assert instruction.startswith("  1. Remove the DS first, and wait 3,600 s.")
    assert record.strip() == f"signed.test. IN DS 31589 13 2 {DIGEST}"


@pytest.mark.parametrize("domain", ["new.test", "down.test", "new.nowhere.test"])
def test_a_domain_that_is_not_delegated_gets_all_its_records(check, domain):
    result = check(domain)
    assert result.exit_code == 1
    assert result.output.splitlines() == [
        f"{domain}. is not delegated in test.",
        "  1. Add:",
        f"       {domain}. IN NS ns.other.example.",
        f"       {domain}. IN NS ns1.{domain}.",
        f"       ns1.{domain}. IN A 192.0.2.53",
    ]


def test_servers_that_disagree_are_named(check):
    result = check("fresh.test")
    assert result.exit_code == 1
    assert "is delegated as it should be in test. at a.nic.test.\n" in result.output
    assert "is not delegated in test. at b.nic.test.\n" in result.output
    assert "servers disagree" in result.output


def test_a_server_that_fails_does_not_count_as_one_without_records(check):
    result = check("right.lame")
    assert result.exit_code == 2
    assert result.stdout == "right.lame. is delegated as it should be in lame. at a.nic.test.\n"
    assert result.stderr.splitlines() == [
        "right.lame.: cannot tell what b.nic.test. has: it says REFUSED",
        "right.lame.: cannot tell what gone.nic.test. has: gone.nic.test. does not resolve yet (NXDOMAIN)",
    ]


def test_a_silent_server_is_given_up(check, monkeypatch):
    monkeypatch.setattr(parent, "TIMEOUT_SECONDS", 0.05)
    result = check("right.silent")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "cannot tell what silent.nic.test. has: it does not answer" in result.stderr


@pytest.mark.parametrize(
    ("domain", "objects", "cause"),
    [
        ("hosted.test", None, "it serves the zone itself"),
        ("right.unknown", None, "cannot find the parent zone: the resolver gives no answer for unknown."),
        ("right.test", [zone(domains="right.test")], "set spec.nameServers"),
        (
            "right.test",
            [zone(domains="right.test", nameServers=["ns1.right.test."])],
            "the name server ns1.right.test. has no address yet",
        ),
    ],
)
def test_no_change_is_advised_on_doubtful_facts(check, domain, objects, cause):
    result = check(domain, objects=objects)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_nested_zone_needs_no_delegation(check):
    result = check("right.test", "eu.right.test")
    assert result.exit_code == 0
    assert result.output.startswith("eu.right.test. needs no delegation")
