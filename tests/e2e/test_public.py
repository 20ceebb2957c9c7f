"""Cookies, rate limiting, NSID and extended errors, as dig sees them."""

import re
import socket
import subprocess

import dns.flags
import dns.message
import pytest
import yaml

from tests.support import needs
from tests.support.objects import entry, zone
from tests.support.stack import Service
from tests.support.waiting import until

OLD, NEW = "00112233445566778899aabbccddeeff", "ffeeddccbbaa99887766554433221100"
ANSWER = "192.0.2.1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    (folder / "zone.yaml").write_text(yaml.safe_dump_all([zone(), entry("web", A=[ANSWER])]))
    (folder / "keys").write_text(OLD)
    return folder


@pytest.fixture(scope="module")
def replicas(folder):
    """The first drops every second query over the limit, and the other none."""
    flags = ["serve", folder / "zone.yaml", "--no-rest", f"--cookie-key-file={folder / 'keys'}"]
    flags += ["--rate-limit=1", "--rate-limit-exempt=127.9.0.0/16", "--nsid"]
    servers = [
        Service(f"s{slip}", [*flags, f"--rate-limit-slip={slip}"], folder, dns=True) for slip in (2, 1)
    ]
    yield [server.wait() for server in servers]
    for server in servers:
        server.stop()


def dig(server, source, *flags, times=1):
    where = ["@127.0.0.1", "-p", str(server.dns.port), "-b", source, "+tries=1", "+time=5"]
    command = [needs.program("dig"), *where, *flags, *["web.ex.test"] * times]
    return subprocess.run(command, capture_output=True, text=True).stdout


def cookie_from(server, source):
    return re.search(r"COOKIE: (\w{48}) \(good\)", dig(server, source))[1]


def is_accepted(server, source, cookie):
    """Return whether the cookie lifts the limit, which ten queries at once would exceed."""
    return dig(server, source, f"+cookie={cookie}", "+nobadcookie", times=10).count(ANSWER) == 10


@pytest.mark.parametrize("transport", ["+notcp", "+tcp"])
def test_dig_shows_which_server_replied_and_why_it_refused(replicas, transport):
    def ask(*question):
        return dig(replicas[0], "127.9.0.1", transport, "+nsid", *question, times=0)

    host = socket.gethostname()
    answered, refused = ask("web.ex.test"), ask("out.test")
    assert ANSWER in answered and f'("{host}")' in answered and "EDE" not in answered
    assert "EDE: 20 (Not Authoritative)" in refused and f'("{host}")' in refused
    assert "EDE: 21 (Not Supported): (the class is not served)" in ask("version.bind", "CH", "TXT")
    assert ask("+short", "id.server", "CH", "TXT") == f'"{host}"\n'


def test_dig_gets_through_the_limit_by_tcp_or_with_a_cookie(replicas):
    server = replicas[1]
    by_tcp = dig(server, "127.1.0.1", "+nocookie", times=10)
    assert by_tcp.count(ANSWER) == 10 and "Truncated, retrying in TCP mode" in by_tcp
    by_cookie = dig(server, "127.1.1.1", times=10)
    assert by_cookie.count(ANSWER) == 10 and "BADCOOKIE, retrying" in by_cookie and "TCP" not in by_cookie
    assert dig(server, "127.1.2.1", "+nocookie", "+ignore", times=10).count(ANSWER) < 10
    assert dig(server, "127.9.0.1", "+nocookie", "+ignore", times=10).count(ANSWER) == 10


def test_a_flood_gets_short_replies_to_half_its_queries_and_spares_other_prefixes(replicas):
    server, query = replicas[0], dns.message.make_query("web.ex.test", "A").to_wire()
    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.bind(("127.2.0.1", 0))
        for _ in range(101):
            sock.sendto(query, server.dns)
        assert ANSWER in dig(server, "127.2.1.1", "+nocookie", "+ignore")
        sock.settimeout(5)
        dropped = server.metric("kubedns_dns_limited_total", action="dropped")
        slipped = server.metric("kubedns_dns_limited_total", action="slipped")
        replies = [sock.recv(512) for _ in range(101 - int(dropped))]
    truncated = [reply for reply in replies if dns.message.from_wire(reply).flags & dns.flags.TC]
    assert 45 <= dropped <= 50
    assert len(truncated) == slipped >= dropped
    assert {len(reply) for reply in truncated} == {len(query)}


def test_replicas_accept_each_others_cookies_through_a_change_of_keys(replicas, folder):
    first, second = replicas
    cookie = cookie_from(first, "127.3.0.1")
    assert is_accepted(second, "127.3.0.1", cookie) and not is_accepted(second, "127.3.0.2", cookie)
    for keys, accepted in [(f"{NEW}\n{OLD}\n", True), ("damaged", True), (NEW, False)]:
        seen = second.log_file.read_text().count("keys")
        (folder / "draft").write_text(keys)
        (folder / "draft").replace(folder / "keys")
        until(lambda seen=seen: second.log_file.read_text().count("keys") > seen)
        assert is_accepted(second, "127.3.0.1", cookie) == accepted
    assert not re.search(f"{OLD}|{NEW}", second.log_file.read_text())
