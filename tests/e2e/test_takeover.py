"""octoDNS takes over an imported zone, by AXFR and RFC 2136."""

import base64

import yaml
from octodns.provider.yaml import YamlProvider
from octodns.zone import Zone
from octodns_bind import Rfc2136Provider

from tests.support import peers
from tests.support.imports import run_import
from tests.support.waiting import until

KEY, SECRET = "Octo_DNS", base64.b64encode(bytes(range(32))).decode()
ZONE_FILE = """\
$ORIGIN ex.test.
$TTL 300
@ SOA ns.far.test. ops 7 2h 30m 2w 5m
@ 1d NS ns.far.test.
@ MX 10 mail
@ TXT "v=spf1 mx -all"
mail A 192.0.2.25
www A 192.0.2.1
www AAAA 2001:db8::1
*.apps CNAME www
old TXT "to be deleted"
"""


def read(provider):
    zone = Zone("ex.test.", [])
    provider.populate(zone)
    return zone


def test_octodns_changes_a_value_and_a_ttl_and_then_plans_nothing(cluster, stack, tmp_path):
    keys = tmp_path / "keys.json"
    stack.add_watcher()
    stack.add_snapshot()
    flags = f"--kubeconfig={stack.kubeconfig}", "--identity=test", "--placement=shared"
    stack.add("deployer", *flags, f"--pool-keys-file={keys}")
    server = stack.add_server(f"--tsig-keys={keys}")
    imported = run_import(tmp_path / "a.zone", ZONE_FILE, "--strict", "-n", "default", f"--update-key={KEY}")
    secret = peers.key_secret("octo-dns", SECRET)
    cluster.apply(secret)
    cluster.serve(*imported.objects)
    until(lambda: "TSIG keys held: 1" in server.log_file.read_text())

    ours = Rfc2136Provider("ours", "127.0.0.1", server.dns.port, key_name=KEY, key_secret=SECRET)
    files = YamlProvider("files", str(tmp_path), escaped_semicolons=False)
    files.apply(files.plan(read(ours)))  # as octodns-dump does
    assert ours.plan(read(files)) is None

    written = tmp_path / "ex.test.yaml"
    wanted = yaml.safe_load(written.read_text())
    wanted["www"][0]["value"] = "192.0.2.2"
    wanted["mail"]["ttl"] = 900
    del wanted["old"]
    written.write_text(yaml.safe_dump(wanted))
    assert ours.apply(ours.plan(read(files))) == 3

    assert server.ask("x.apps.ex.test").values == ["www.ex.test.", "192.0.2.2"]
    assert server.ask("www.ex.test", "AAAA").values == ["2001:db8::1"]
    assert server.ask("mail.ex.test").answer == ["mail.ex.test. 900 A 192.0.2.25"]
    assert server.ask("old.ex.test").rcode == "NXDOMAIN"
    assert ours.plan(read(files)) is None
    cluster.delete(secret)
