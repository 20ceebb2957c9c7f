"""`kubedns import Corefile`, and `check` on the kinds of other projects."""

import re

import pytest
import yaml
from click.testing import CliRunner

from kubedns.main import main
from tests.support.check_command import check
from tests.support.objects import connector, dns_record, dns_zone, endpoint, entry, target, zone
from tests.support.world import World

K8GB = """\
cloud.ex.test:5353, dns://Other.Test. {
    errors
    forward . /etc/resolv.conf {
        prefer_udp
    }
    k8s_crd {
        filter k8gb.io/dnstype=local ignored
        filter k8gb.absa.oss/dnstype=local # the former key
        ttl 20
        negttl {$NEGATIVE}
        apex gslb
        loadbalance weight
        geodatafilepath /geoip.mmdb
        geodatafield datacenter
        geodatafields "country.iso_code" continent.code
    }
}
"""


def imported(tmp_path, text, *flags, name="Corefile", **environment):
    """Import the text. Return the zones, the messages without their summary, and the exit code."""
    (tmp_path / name).write_text(text, newline="")
    result = CliRunner().invoke(main, ["import", str(tmp_path / name), *flags], env=environment)
    said = re.sub(r"zones: \d+; warnings: \d+\n", "", result.stderr.replace(str(tmp_path), ""))
    return list(yaml.safe_load_all(result.stdout)), said, result.exit_code


@pytest.mark.parametrize("text", [K8GB, "\ufeff" + K8GB.replace("\n", "\r\n")])
def test_k8s_crd(tmp_path, text):
    zones, said, _ = imported(tmp_path, text, name="any.conf", NEGATIVE="30", EXTERNAL_SVC="own.k8gb")
    assert [line.split(" is not")[0] for line in said.splitlines()] == [
        f"/any.conf:{line}: warning: {name}"
        for line, name in ((2, "errors"), (13, "geodatafilepath"), (3, "forward"), (3, "forward"))
    ]
    assert [each["spec"]["domainNames"] for each in zones] == [["cloud.ex.test"], ["other.test"]]
    selection = zones[0]["spec"]["sources"]["dnsEndpoints"]
    assert (selection["weights"], selection["geoFields"]) == ("order", ["country.iso_code", "continent.code"])
    items = target("app.cloud.ex.test", ["192.0.2.1"]), target("own.k8gb", ["192.0.2.53"])
    world = World(
        *zones,
        endpoint("app", *items, labels={"k8gb.absa.oss/dnstype": "local"}),
        endpoint("out", target("out.cloud.ex.test", ["192.0.2.1"]), labels={"k8gb.io/dnstype": "extdns"}),
    )
    soa = "cloud.ex.test. 30 SOA ns1.gslb.cloud.ex.test. hostmaster.gslb.cloud.ex.test. 7 7200 1800 86400 30"
    assert world.ask("app.cloud.ex.test").answer == ["app.cloud.ex.test. 20 A 192.0.2.1"]
    denial = world.ask("out.cloud.ex.test")
    assert (denial.rcode, denial.authority) == ("NXDOMAIN", [soa])
    assert world.ask("other.test", "NS").additional == ["ns1.gslb.other.test. 30 A 192.0.2.53"]
    assert world.ask("gslb.other.test").rcode == "NOERROR"


@pytest.mark.parametrize(
    ("block", "name", "answer"),
    [
        ("kubedyndns ex.test 10.0.0.0/8", "www.ex.test", "www.ex.test. 10 A 192.0.2.1"),
        ("kubedyndns", "www.ex.test", "www.ex.test. 10 A 192.0.2.1"),
        (
            "kubedyndns ex.test {\nmode Subdomains\nttl 5\nnamespaces default x\nlabels a notin (b, c)\n}",
            "www",
            "www.ex.test. 5 A 192.0.2.1",
        ),
    ],
)
def test_kubedyndns(tmp_path, block, name, answer):
    zones, said, _ = imported(tmp_path, f".:53 {{\n{block}\n}}\n")
    assert said == ""
    assert World(*zones, entry("www", name, zone=None, A=["192.0.2.1"])).ask("www.ex.test").answer == [answer]


@pytest.mark.parametrize(
    ("block", "named"),
    [
        ("k8s_crd {\nttl 3601\n}", ":3: ttl must be"),
        ("k8s_crd {\nfilter\n}", ":3: filter needs a value"),
        ("k8s_crd {\nfilter a=(\n}", "not a label selector"),
        ("k8s_crd {\nnegttl {$UNSET_VARIABLE}\n}", ":3: set the variable UNSET_VARIABLE"),
        ("k8s_crd {", "never closed"),
        ("kubedyndns {\nmode Primary\nzoneobject z\n}", "serves a HostedZone that exists"),
        ("kubedyndns {\nmode Other\n}", ":3: mode must be"),
        (
            "kubedyndns up.test {\nmode Primary\nzoneobject z\n}",
            "HostedZone z, and kubedns does not: write NAME.up.test",
        ),
        ("import gone", ":2: import: there is no snippet or file gone"),
        ("import Corefile", "the imports go in a circle"),
        ("k8s_crd\nforward .", ":3: forward needs a domain and a server"),
        ("whoami", "has no k8s_crd or kubedyndns block"),
    ],
)
def test_after_a_fault_nothing_is_printed(tmp_path, block, named):
    zones, said, code = imported(tmp_path, f"ex.test {{\n{block}\n}}\n")
    assert (zones, code) == ([], 1)
    assert named in said


def test_snippets_and_files_are_imported_at_any_level(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "b.conf").write_text("b.test {\nimport plugins\nwhoami\n}\n")
    (tmp_path / "more" / "c.conf").write_text("c.test {\nk8s_crd {\nimport ttl.part\n}\n}\n")
    (tmp_path / "more" / "ttl.part").write_text("ttl 9")
    snippets = "(short) {\nttl 7\n}\n(plugins) {\nk8s_crd {\nimport short\n}\n}\n(unused) {\nlog\n}\n"
    zones, said, _ = imported(
        tmp_path, snippets + "a.test:53 {\nimport plugins\n}\nimport more/*.conf\nimport *.no"
    )
    ttls = {each["metadata"]["name"]: each["spec"]["sources"]["dnsEndpoints"]["TTL"] for each in zones}
    assert ttls == {"a.test": 7, "b.test": 7, "c.test": 9}
    assert [line.split(": ")[0] for line in said.splitlines()] == ["/Corefile:16", "/more/b.conf:3"]


def test_snippets_that_multiply_are_refused(tmp_path):
    levels = "".join(f"(s{level + 1}) {{\n" + f"import s{level}\n" * 30 + "}\n" for level in range(6))
    zones, said, _ = imported(tmp_path, f"(s0) {{\nk8s_crd\n}}\n{levels}a.test {{\nimport s6\n}}\n")
    assert not zones and "add too much" in said


def test_a_plugin_outside_a_server_block_is_told_so(tmp_path):
    zones, said, _ = imported(tmp_path, "kubedyndns ex.test {\nttl 5\n}\n")
    assert not zones and said.startswith("/Corefile:1: the server block is missing")


@pytest.mark.parametrize(
    ("line", "more", "expected", "words"),
    [
        (
            "forward . 192.0.2.1 dns://192.0.2.2:54",
            "",
            {"to": ["192.0.2.1", "192.0.2.2:54"]},
            "forward.allow",
        ),
        ("forward . /etc/resolv.conf {\nexcept x.test\n}", "", {"to": ["system"]}, "except is not carried"),
        ("forward corp.test 192.0.2.1", "", {"stubs": {"corp.test": ["192.0.2.1"]}}, "forward.allow"),
        ("", "lan.ex.test {\nforward . 192.0.2.1\n}", {"stubs": {"lan.ex.test": ["192.0.2.1"]}}, "allow"),
        ("forward lan.ex.test 192.0.2.1", "", {}, "a zone answers for all of lan.ex.test"),
        ("forward . tls://192.0.2.1", "", {}, "and not tls://192.0.2.1"),
    ],
)
def test_forward(tmp_path, line, more, expected, words):
    (found,), said, _ = imported(tmp_path, f". {{\n{line}\nkubedyndns ex.test\n}}\n{more}")
    forward = found["spec"].get("forward", {})
    assert ("10.0.0.0/8" in forward.pop("allow", ())) == bool(expected)
    assert forward == expected and words in said


def test_reverse_zones_join_the_zone_whose_entries_give_their_records(tmp_path):
    (found,), said, _ = imported(tmp_path, ". {\nkubedyndns 192.0.2.0/24 ex.test ip6.arpa\n}\n")
    assert (found["spec"]["domainNames"], said) == (["ex.test", "2.0.192.in-addr.arpa", "ip6.arpa"], "")
    (tmp_path / "all.yaml").write_text(
        yaml.safe_dump_all([found, entry("w", "w.ex.test", None, A=["192.0.2.7"])])
    )
    exported = CliRunner().invoke(main, ["export", "2.0.192.in-addr.arpa", str(tmp_path / "all.yaml")])
    assert "7.2.0.192.in-addr.arpa.\t10\tIN\tPTR\tw.ex.test." in exported.stdout


@pytest.mark.parametrize(
    ("obj", "said", "code"),
    [
        (connector(), "zones: 2, entries: 0, faults: 0", 0),
        (dns_record("r", "A", "192.0.2.1") | {"apiVersion": "externaldns.k8s.io/v1alpha1"}, "entries: 0", 0),
        (endpoint("e", target("other.test", ["192.0.2.1"])), "no HostedZone selects it", 0),
        (endpoint("e", target("a.ex.test", ["x"])), "spec.endpoints[0].targets[0]", 1),
        (endpoint("e", {"dnsname": "a.ex.test"}), "did you mean dnsName?", 1),
        (endpoint("e") | {"kind": "DnsEndpoint"}, "did you mean DNSEndpoint?", 1),
        (dns_record("r", "A", "x"), "spec.record.value", 1),
        (dns_record("r", "A", "192.0.2.1", ttl=300), "put it in quotes", 1),
        (dns_record("r", "A", "192.0.2.1", zone="nope"), "names no valid DNSZone", 1),
        (dns_zone("two", "lab.test"), "is held by DNSZone lab", 1),
        (dns_zone("two") | {"apiVersion": "monkale.monkale.io/v1"}, "needs monkale.monkale.io/v1alpha1", 1),
    ],
)
def test_check(tmp_path, obj, said, code):
    result = check(tmp_path, zone(sources={"dnsEndpoints": {}}), dns_zone(), obj)
    assert said in result.output
    assert result.exit_code == code, result.output
