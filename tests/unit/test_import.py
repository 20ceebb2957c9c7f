"""What `kubedns import` adds to reading a zone: its summary, its options, and providers' features."""

import json

import pytest
from click.testing import CliRunner

from kubedns.commands import check
from tests.support.imports import run_import
from tests.support.updates import update
from tests.support.world import World

# The lines that a test adds to this head start at line 5.
HEAD = "$ORIGIN ex.test.\n$TTL 300\n@ SOA ns.far.test. ops 7 60 60 60 60\n NS ns.far.test.\n"
ONE, TWO = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def run(tmp_path):
    return lambda lines, *flags: run_import(tmp_path / "a.zone", HEAD + lines, *flags)


def served(result):
    objects = [each | {"metadata": each["metadata"] | {"namespace": "default"}} for each in result.objects]
    return World(*objects)


def assert_says_only(result, words):
    """Check that the import gave one warning, which has the words. Without words, it must give none."""
    if words:
        (warning,) = result.said
        assert words in warning
    else:
        assert result.said == []


@pytest.mark.parametrize(
    ("lines", "taken", "changed", "left_out", "warnings"),
    [
        (f"w A {ONE}\nw A {ONE}\nw A {TWO}", 4, 0, 0, 0),
        ("w 9 TXT a\nw 9 TXT b\nw 5 TXT c\nw 7 TXT d\nw 5 TXT e", 4, 3, 0, 2),
        ("w 4000000000 TXT a", 2, 1, 0, 1),
        ("far.test. TXT a\n*.w NS ns.far.test.", 2, 0, 2, 2),
        ("w NSEC ex.test. A\n@ DNSKEY 257 3 13 AAAA", 2, 0, 2, 1),
    ],
)
def test_the_summary_counts_each_record_once(run, lines, taken, changed, left_out, warnings):
    result = run(lines)
    counts = f"{taken} taken, {changed} changed, {left_out} left out"
    assert result.summary == f"records: {counts}; warnings: {warnings}"
    assert len(result.said) == warnings


def test_an_soa_with_several_changes_is_one_changed_record(tmp_path):
    text = "$TTL 60\nex.test. 1d SOA ns.far.test. . 1 0 0 60 60\n NS ns.far.test."
    result = run_import(tmp_path / "a.zone", text)
    assert result.summary == "records: 1 taken, 1 changed, 0 left out; warnings: 4"


def test_import_says_all_that_check_says(run, tmp_path):
    lines = (
        f'w CNAME gone\nm MX 1 w\n@ TXT "v=spf1 -all"\n@ TXT "v=spf1 mx"\ncut NS ns.far.test.\nx.cut A {ONE}'
    )
    said = run(lines).said
    checked = CliRunner().invoke(check.main, [str(tmp_path / "a.zone")]).stdout
    assert said == checked.replace(f"{tmp_path}/", "").replace(": error: ", ": warning: ").splitlines()[:-1]
    assert len(said) == 4


@pytest.mark.parametrize(
    ("lines", "status"), [(f"w A {ONE}", 0), ("far.test. TXT x", 1), ("w CNAME gone", 1)]
)
def test_strict_prints_nothing_after_a_warning(run, lines, status):
    result = run(lines, "--strict")
    assert result.status == status
    if status == 0:
        assert result.objects and not result.said
    else:
        assert not result.objects and len(result.said) == 1
    assert run(lines).status == 0


def test_labels_go_on_every_object(run):
    result = run(f"w A {ONE}\nc CAA 0 issue x", "--label", "ex.test/from=bind", "--label", "empty=")
    labels = {"ex.test/from": "bind", "empty": ""}
    assert [each["metadata"]["labels"] for each in result.objects] == [labels] * 3


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("--label=from", "is not KEY=VALUE"),
        ("--label=a b=c", "not a valid key"),
        ("--label=a=b c", "is not a label value"),
        ("--label=coredns.mandelsoft.org/update-key=k", "use --update-key"),
        ("--update-key=a/b", "is not the name of a Secret"),
    ],
)
def test_a_bad_option_is_refused(run, flag, words):
    result = run("", flag)
    assert (result.status, result.objects) == (2, []) and words in result.said[-1]


def test_a_key_can_change_the_records_that_it_is_handed(run):
    lines = f"w A {ONE}\nw 60 TXT note\n*.v CNAME w\n@ MX 1 w\nlb ALIAS far.test.\napex.dns A {TWO}"
    result = run(lines, "--update-key=Sync_Key.", "--name=main", "--label=a=b")
    assert [line.split(":")[1] for line in result.said] == ["10", "9"]
    assert all("is not handed over" in line for line in result.said)
    world = served(result)
    changes = "delete w A", f"add w 900 A {TWO}", "delete *.v", "delete @ MX"
    assert update(world, *changes, key="sync_key") == "NOERROR"
    assert world.ask("w.ex.test").answer == [f"w.ex.test. 900 A {TWO}"]
    assert world.ask("w.ex.test", "TXT").answer == ['w.ex.test. 60 TXT "note"']
    assert (world.ask("x.v.ex.test").rcode, world.ask("ex.test", "MX").answer) == ("NXDOMAIN", [])
    assert world.ask("ex.test").answer == []


SIGNATURE = "13 3 300 20400101000000 20200101000000 1 ex.test. AAAA"
SIGNED = f"""w A {ONE}
w RRSIG A {SIGNATURE}
w 60 TXT x
w 60 RRSIG TXT {SIGNATURE}
{"0" * 32} NSEC3 1 0 0 - {"1" * 32} A
@ NSEC3PARAM 1 0 0 -
@ DNSKEY 257 3 13 AAAA
@ CDS 1 13 2 {"ab" * 32}
@ TYPE65534 \\# 5 0d00010001
sub NS ns.far.test.
sub DS 1 13 2 {"ab" * 32}
"""


def test_a_signers_records_are_left_out(run):
    result = run(SIGNED)
    assert [each["spec"]["dnsNames"] for each in result.objects[1:]] == [["w"], ["sub"]]
    assert served(result).ask("w.ex.test").answer == [f"w.ex.test. 300 A {ONE}"]
    assert result.spec("sub")["records"][0]["type"] == "DS"
    (warning,) = result.said
    assert warning.startswith("a.zone:6: warning: ") and "left out (records: 7)" in warning
    assert "kubedns dnssec import-keys" in warning


def test_an_option_keeps_a_signers_records_and_says_which_ttl_they_get(run):
    result = run(SIGNED, "--keep-dnssec")
    assert result.summary.startswith("records: 12 taken, 1 changed, 0 left out")
    assert "are kept as plain data" in result.said[0]
    assert any(
        "RRSIG has TTL 60, but its set at a.zone:6 has 300: all get 60" in line for line in result.said
    )


def test_keys_without_signatures_stay(run):
    assert run("@ DNSKEY 257 3 13 AAAA").spec("@")["records"][0]["type"] == "DNSKEY"


@pytest.mark.parametrize(
    ("line", "ttl"),
    [
        ("@ 90 ALIAS LB.far.test.", 90),
        (" IN aname lb.far.test.", 300),
        (r"@ 90 TYPE65401 \# 13 026c6203666172047465737400", 90),
        ("@ 1d AWS ALIAS A lb.far.test. Z1 true\n@ 1d AWS ALIAS AAAA lb.far.test. Z1 true", 60),
        ("@ 90 CNAME lb.far.test. ; cf_tags=cf-proxied:false", 90),
    ],
)
def test_a_providers_alias_becomes_ours(run, line, ttl):
    result = run(f"{line}\n@ 600 TXT kept")
    beside = [{"type": "TXT", "TTL": 600, "values": ['"kept"']}]
    assert (result.spec("@"), result.said) == ({"TTL": ttl, "ALIAS": "lb.far.test.", "records": beside}, [])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"w TYPE65402 \# 2 0001", "is a LUA script of PowerDNS"),
        (r"w TYPE65401 \# 2 0501", "is of a type for private use"),
        ("w TYPE65280 \\# 0\nv TYPE65280 \\# 0", "(records: 2)"),
    ],
)
def test_any_other_private_type_is_kept_with_a_warning(run, line, words):
    result = run(line)
    (warning,) = result.said
    assert warning.startswith("a.zone:5: warning: w.ex.test. TYPE65") and words in warning
    assert result.spec("w")["records"]


def cli53(data, routing, identifier, **fields):
    more = "".join(f" {name}={json.dumps(value)}" for name, value in fields.items())
    return f'w 60 IN {data} ; AWS routing="{routing}"{more} identifier="{identifier}"\n'


@pytest.mark.parametrize(
    ("lines", "answer", "words"),
    [
        (
            cli53(f"A {ONE}", "WEIGHTED", "a", weight=0) + cli53(f"A {TWO}", "WEIGHTED", "b", weight=5),
            [TWO],
            "",
        ),
        (
            cli53(f"A {ONE}", "FAILOVER", "a", failover="SECONDARY")
            + cli53(f"A {TWO}", "FAILOVER", "b", failover="PRIMARY", healthCheckId="1"),
            [TWO],
            "fails over only once you give its entry a check",
        ),
        (
            cli53(f"A {ONE}", "GEOLOCATION", "a", countryCode="NO")
            + cli53(f"A {TWO}", "GEOLOCATION", "b", countryCode="*"),
            [TWO],
            "has geolocation routing, which is not carried over, so every client gets those of its default",
        ),
        (
            cli53(f"A {ONE}", "LATENCY", "a", region="eu") + cli53(f"A {TWO}", "LATENCY", "b", region="us"),
            [ONE, TWO],
            "has latency routing, which is not carried over, so every client gets the addresses of all",
        ),
        (cli53(f"A {ONE}", "MULTIVALUE", "a") + cli53(f"A {TWO}", "MULTIVALUE", "b"), [ONE, TWO], ""),
        (cli53(f"A {ONE}", "WEIGHTED", "a", weight=0), [ONE], ""),
        (
            cli53(f"A {ONE}", "WEIGHTED", "a", weight=0) + cli53("AAAA ::1", "WEIGHTED", "b", weight=9),
            [ONE],
            "",
        ),
        (cli53(f"A {ONE}", "GEOLOCATION", "a", countryCode="NO"), [ONE], "every client gets 1 of its 1"),
        (cli53(f"A {ONE}", "MULTIVALUE", "a", healthCheckId="1"), [ONE], "loses its health check"),
        (f"; {cli53(f'A {TWO}', 'WEIGHTED', 'b', weight=0)}w A {ONE}", [ONE], ""),
    ],
)
def test_the_policies_in_cli53s_comments_decide_what_is_served(run, lines, answer, words):
    result = run(lines)
    assert sorted(served(result).ask("w.ex.test").values) == answer
    assert_says_only(result, words)


# Route 53


def full_name(name):
    return f"{name}.ex.test." if name else "ex.test."


def plain(name, rtype, *values, **fields):
    records = [{"Value": value} for value in values]
    return {"Name": full_name(name), "Type": rtype, "TTL": 60, "ResourceRecords": records} | fields


def alias(name, rtype, target, **fields):
    alias_target = {"HostedZoneId": "Z1", "DNSName": target, "EvaluateTargetHealth": False}
    return {"Name": full_name(name), "Type": rtype, "AliasTarget": alias_target} | fields


APEX = [
    plain("", "NS", "ns.far.test."),
    plain("", "SOA", "ns.far.test. ops.far.test. 1 7200 900 1209600 86400"),
]


def listing(*sets, **fields):
    return json.dumps({"ResourceRecordSets": [*APEX, *sets]} | fields, indent=4)


@pytest.fixture
def route53(tmp_path):
    return lambda *sets: run_import(tmp_path / "r53.json", listing(*sets, IsTruncated=False))


def test_route_53s_escapes_are_octal_and_its_names_are_full(route53):
    result = route53(
        plain("\\052.apps", "CNAME", "lb.far.test"),
        plain("a\\100b", "TXT", '"caf\\303\\251 \\"x\\" \\\\052" "two"'),
        plain("", "MX", "10 in.far.test", "20 \\155.far.test."),
    )
    world = served(result)
    assert world.ask("x.apps.ex.test", "CNAME").answer == ["x.apps.ex.test. 60 CNAME lb.far.test."]
    assert world.ask("a\\@b.ex.test", "TXT").values == ['"caf\\195\\169 \\"x\\" \\\\052" "two"']
    assert sorted(world.ask("ex.test", "MX").values) == ["10 in.far.test.", "20 m.far.test."]
    assert (result.said, result.summary) == ([], "records: 6 taken, 0 changed, 0 left out; warnings: 0")


def weighted(identifier, weight):
    return {"SetIdentifier": identifier, "Weight": weight}


@pytest.mark.parametrize(
    ("sets", "targets", "words"),
    [
        (
            [
                plain("w", "A", ONE, **weighted("Blue Site", 200)),
                alias("w", "A", "lb.far.test.", **weighted("green", 0)),
                plain("w", "AAAA", "2001:db8::1", **weighted("Blue Site", 200)),
                alias("w", "AAAA", "lb.far.test.", **weighted("green6", 0)),
            ],
            [
                {"name": "blue-site", "addresses": [ONE, "2001:db8::1"], "weight": 200},
                {"name": "green", "alias": "lb.far.test.", "weight": 0},
            ],
            "",
        ),
        (
            [plain("w", "A", ONE, **weighted("é", 0)), plain("w", "A", TWO, **weighted("è", 0))],
            [
                {"name": "target", "addresses": [ONE], "weight": 1},
                {"name": "target-2", "addresses": [TWO], "weight": 1},
            ],
            "",
        ),
        (
            [
                alias("w", "A", "sorry.far.test.", SetIdentifier="b", Failover="SECONDARY"),
                plain("w", "A", ONE, SetIdentifier="a", Failover="PRIMARY", HealthCheckId="1"),
            ],
            [{"name": "a", "addresses": [ONE]}, {"name": "b", "alias": "sorry.far.test.", "priority": 1}],
            "fails over only once",
        ),
        (
            [
                plain("w", "CNAME", "a.test", **weighted("a", 3)),
                plain("w", "CNAME", "b.test", **weighted("b", 1)),
            ],
            [{"name": "a", "alias": "a.test.", "weight": 3}, {"name": "b", "alias": "b.test.", "weight": 1}],
            "chooses among CNAMEs, which become aliases",
        ),
        (
            [
                plain("w", "A", ONE, SetIdentifier="a", CidrRoutingConfig={"LocationName": "lan"}),
                plain("w", "A", TWO, SetIdentifier="b", CidrRoutingConfig={"LocationName": "*"}),
            ],
            [{"name": "b", "addresses": [TWO]}, {"name": "a", "addresses": [ONE], "priority": 1}],
            "has IP-based routing",
        ),
        (
            [
                plain("w", "A", ONE, SetIdentifier="a", Novel=1),
                plain("w", "A", TWO, SetIdentifier="b", Novel=2),
            ],
            [{"name": "a", "addresses": [ONE, TWO]}],
            "has unknown routing",
        ),
    ],
)
def test_route_53s_policies_become_targets(route53, sets, targets, words):
    result = route53(*sets)
    assert result.spec("w") == {"TTL": 60, "targets": targets}
    assert_says_only(result, words)


def test_an_alias_of_a_name_in_the_zone_is_served_at_once(route53):
    result = route53(alias("", "A", "w.ex.test."), plain("w", "A", ONE))
    assert (result.spec("@")["ALIAS"], result.said) == ("w.ex.test.", [])
    assert served(result).ask("ex.test").values == [ONE]


def test_an_alias_of_a_wildcard_gets_its_addresses(route53):
    result = route53(alias("", "A", "\\052.ex.test."), plain("\\052", "A", ONE))
    assert (served(result).ask("ex.test").values, result.said) == ([ONE], [])


def test_the_weights_of_one_family_leave_the_other_its_addresses(route53):
    ipv4 = [plain("w", "A", address, **weighted(address, 0)) for address in (ONE, TWO)]
    ipv6 = [plain("w", "AAAA", f"2001:db8::{n}", **weighted(f"six{n}", n)) for n in (0, 5)]
    world = served(route53(*ipv4, *ipv6))
    assert world.ask("w.ex.test").values in ([ONE], [TWO])
    assert world.ask("w.ex.test", "AAAA").values == ["2001:db8::5"]


def test_aliases_that_differ_by_family_get_a_warning(route53):
    (warning,) = route53(alias("w", "A", "four.far.test."), alias("w", "AAAA", "six.far.test.")).said
    assert "w.ex.test. has other aliases for A than for AAAA" in warning


def test_an_alias_of_another_type_is_followed_through_aliases_and_policies(route53):
    result = route53(
        *(plain("many", "TXT", f'"{text}"', SetIdentifier=text, MultiValueAnswer=True) for text in "ab"),
        alias("first", "TXT", "many.ex.test."),
        alias("second", "TXT", "first.ex.test."),
        alias("loop", "TXT", "loop.ex.test."),
        plain("host", "A", ONE),
        plain("w", "CNAME", "host.ex.test", **weighted("a", 1)),
        plain("w", "CNAME", "far.test", **weighted("b", 0)),
        alias("shop", "CNAME", "w.ex.test."),
    )
    world = served(result)
    assert sorted(world.ask("second.ex.test", "TXT").values) == ['"a"', '"b"']
    assert world.ask("shop.ex.test").values == ["w.ex.test.", ONE]
    (left_out,) = [line for line in result.said if "left out" in line]
    assert " loop.ex.test. " in left_out


def test_other_types_get_the_records_that_their_alias_or_policy_gave(route53):
    result = route53(
        plain("w", "MX", "1 a.test.", **weighted("a", 1)),
        plain("w", "MX", "1 b.test.", **weighted("b", 0)),
        plain("text", "TXT", '"x"'),
        alias("copy", "TXT", "text.ex.test."),
        alias("lost", "TXT", "gone.ex.test."),
        {"Name": "flow.ex.test.", "Type": "A", "TrafficPolicyInstanceId": "1"},
    )
    world = served(result)
    assert world.ask("w.ex.test", "MX").values == ["1 a.test."]
    assert world.ask("copy.ex.test", "TXT").values == ['"x"']
    assert result.summary == "records: 3 taken, 2 changed, 3 left out; warnings: 4"
    for line, words in zip(
        result.said, ("traffic policy", "weighted routing", "copied", "left out"), strict=True
    ):
        assert words in line


WHOLE = listing(plain("w", "A", ONE))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WHOLE[:-9], "the listing is cut off"),
        ("$ aws route53 ...\n" + WHOLE, "is not one JSON object"),
        (WHOLE + WHOLE, "is not one JSON object"),
        ("ResourceRecordSets:\n- Name: ex.test.", "--output json"),
        (listing(NextToken="eyJ9"), "further pages, as its NextToken shows"),
        (listing(IsTruncated=True, NextRecordName="w.ex.test."), "further pages"),
        (json.dumps(APEX), "only a part of a listing"),
        (json.dumps({"ResourceRecordSets": [plain("w", "A", ONE)]}), "has one plain SOA record"),
        (listing(plain("w", "A", "x")), "r53.json:24: ResourceRecordSets[2]: 'x' is not valid A data"),
        (listing(plain("w", "A", ONE, TTL="60")), "r53.json:24: ResourceRecordSets[2].TTL: "),
        (listing(plain("w", "A")), "needs an AliasTarget, or a TTL and ResourceRecords"),
        (listing(plain("w", "WHAT", "x")), "'WHAT' is not a record type"),
    ],
)
def test_a_listing_that_is_not_whole_is_refused(tmp_path, text, words):
    result = run_import(tmp_path / "r53.json", text)
    assert (result.status, result.objects, len(result.said)) == (1, [], 1)
    assert words in result.said[0]
