"""Reading zone files, and the manifests that `kubedns import` makes of them."""

import os
from pathlib import Path

import dns.name
import dns.rdatatype
import pytest
from click.testing import CliRunner
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from kubedns.commands.import_zone import main
from kubedns.files.load import load
from kubedns.files.manifest.reader import parse_manifests
from kubedns.files.manifest.render import render
from kubedns.files.manifest.schema import is_name
from kubedns.files.zonefile.names import entry_name, zone_name
from tests.support.imports import manifests_of
from tests.support.zone_files import HEAD, HEAD_WITHOUT_ORIGIN, SOA, compiled, record

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def write(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


def read(content, name="a.zone"):
    return load([write(name, content)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("WWW in 1h30m a 192.0.2.1", ["www.a.test 5400 A 192.0.2.1"]),
        (
            "a 5 IN MX 1 @\n\tAAAA ::ffff:1.2.3.4",
            ["a.a.test 5 MX 1 a.test.", "a.a.test 3600 AAAA ::ffff:1.2.3.4"],
        ),
        ('a TXT ("x;(" ; note )\n  "y")', ['a.a.test 3600 TXT "x;(" "y"']),
        ('a 0 TXT ""', ['a.a.test 0 TXT ""']),
        ("$origin b\n$ttl 1D\n@ CNAME c", ["b.a.test 86400 CNAME c.b.a.test."]),
        ("faß CNAME bücher", ["xn--fa-hia.a.test 3600 CNAME xn--bcher-kva.a.test."]),
        (r"a\.b TYPE4000 \# 3 01 0203", [r"a\.b.a.test 3600 TYPE4000 \# 3 010203"]),
        (r"a CLASS1 TYPE1 \# 4 01020304", ["a.a.test 3600 A 1.2.3.4"]),
        ('a HTTPS 1 . alpn="h2,h3"', ["a.a.test 3600 HTTPS 1 . alpn=h2,h3"]),
        ("apex.dns A 192.0.2.1", ["apex.dns.a.test 3600 A 192.0.2.1"]),
        ("b NS n.b\nx.b TXT hidden", ["b.a.test 3600 NS n.b.a.test.", "x.b.a.test 3600 TXT hidden"]),
        (SOA, []),
        ('a TXT "v=DMARC1; p=none"; ttl=1', ['a.a.test 3600 TXT "v=DMARC1; p=none"']),
        (r"a TXT x\;\ y ; note", ['a.a.test 3600 TXT "x; y"']),
        (r"a TXT \# 4 0178 0179; note", ["a.a.test 3600 TXT x y"]),
        ('a CAA 0 issue "x"; note', ["a.a.test 3600 CAA 0 issue x"]),
        ("a\\027 A 192.0.2.1; \x1b[0m", [r"a\027.a.test 3600 A 192.0.2.1"]),
        # These agree with named-checkzone.
        (
            "$GENERATE 1-3/2 h${9,3} A 10.0.0.$",
            ["h010.a.test 3600 A 10.0.0.1", "h012.a.test 3600 A 10.0.0.3"],
        ),
        ('$GENERATE 254-254 ${0,5,n} 60 IN MX "10 m${-1,0,x}"', ["e.f.0.a.test 60 MX 10 mfd.a.test."]),
        (r'$GENERATE 1-1 a TXT "\"a $\""', ['a.a.test 3600 TXT "a 1"']),
    ],
)
def test_records(text, expected):
    loaded = read(HEAD + text)
    assert loaded.problems == []
    assert compiled(loaded.documents) == set(map(record, ["a.test 3600 NS ns.a.test.", *expected]))


@pytest.mark.parametrize(
    "content",
    [
        HEAD.replace("\n", "\r\n"),
        HEAD.encode("utf-8-sig"),
        HEAD.encode("utf-16"),
        HEAD.encode() + b"; gr\xfc\n",
    ],
)
def test_encodings(content):
    assert read(content) == read(HEAD)


def test_without_a_default_the_last_ttl_goes_on():
    loaded = read("a.test. 60 SOA . a.b. 1 1 1 1 10\n NS ns\nb 5 TXT x\nc TXT y")
    assert compiled(loaded.documents) == set(
        map(record, ["a.test 60 NS ns.a.test.", "b.a.test 5 TXT x", "c.a.test 5 TXT y"])
    )


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (HEAD + "a A 192.0.2", 5, "'192.0.2' is not valid A data"),
        (HEAD + "a A 192.0.2.1 more", 5, "not valid A data"),
        (HEAD + " www A 192.0.2.1", 5, "'www' is not a record type"),
        (HEAD + "a\xa0A\xa0192.0.2.1", 5, "no-break spaces"),
        (HEAD + " www 5 IN A 192.0.2.1", 5, "very start of the line"),
        (HEAD + "a A 192.0.2.256", 5, "write one IPv4 address"),
        (HEAD + "a AAAA 192.0.2.1", 5, "write one IPv6 address"),
        (HEAD + "a MX mail", 5, "write a preference and a host"),
        (HEAD + "a SRV 5060 sip", 5, "write a priority, a weight"),
        (HEAD + "a CNAME b..c", 5, "label is empty"),
        (HEAD + "@ ALIAS foo. bar.", 5, "is not an alias: write it as `ALIAS lb.example.net.`"),
        (HEAD + " alias CNAME a", 5, "put it at the very start of the line"),
        (HEAD + "a IN AAA ::1", 5, "type 'AAA' is unknown"),
        ("\x1b[32ma.test.\x1b[0m 60" + SOA[1:], 1, "colour code"),
        ("\x1b[01;31ma.test. 60" + SOA[1:], 1, "colour code"),
        (HEAD + "a CNAME b\x7f", 5, "byte 0x7f"),
        (HEAD + '"a\tb" TXT x', 5, "byte 0x09"),
        (HEAD + "$ORIGIN b\x01", 5, "byte 0x01"),
        (HEAD + "$GENERATE 1-2 a$\x08 TXT x", 5, "byte 0x08"),
        (f"$TTL 1h\na.test{SOA[1:]}www.a.test TXT x", 3, "www.a.test lacks its final dot"),
        (f"$TTL 1h\nwww{SOA[1:]}", 2, "which zone this is"),
        (HEAD + "a 1x A 192.0.2.1", 5, "'1x' is not a TTL"),
        (HEAD + "a CH TXT x", 5, "only class IN"),
        (HEAD + r"a TYPE41 \# 0", 5, "only in messages"),
        (HEAD + "a..b TXT x\n TXT y", 5, "is not a DNS name"),
        (HEAD + "a TXT " + "x" * 256, 5, "write it in parts"),
        (HEAD + 'a TXT "x\nb TXT y', 5, "quote on line 5 is not closed"),
        (HEAD + "a TXT (x\nb TXT y", 5, "'(' is never closed"),
        (HEAD + "a TXT x)", 5, "closes nothing"),
        (HEAD + "# note", 5, "starts with ';'"),
        (HEAD + "a CNAME b\n\nA TXT x", 7, "beside the CNAME at a.zone:5"),
        (HEAD + "@ CNAME b", 5, "beside the SOA at a.zone:3"),
        (HEAD + "a CNAME b\n CNAME c", 6, "only one"),
        (HEAD + SOA.replace("7", "8"), 5, "only one"),
        (HEAD + SOA.replace("@", "b.test."), 5, "a file holds one zone"),
        (HEAD + "$FOO 1", 5, "is not one of"),
        (HEAD + "$INCLUDE gone", 5, "there is no file gone"),
        (HEAD + "$INCLUDE a.zone", 5, "includes itself"),
        (HEAD + "$GENERATE 2-1 a TXT x", 5, "is not a range"),
        (HEAD + "$GENERATE 1-2 ${0,999} TXT x", 5, "is not a modifier"),
        (HEAD + "$GENERATE 1-2 ${-5} TXT x", 5, "negative"),
        (HEAD + "$GENERATE 0-4000000000 a$ TXT x", 5, "more than 200,000"),
        (f"$ORIGIN a.test.\na TXT x\n{SOA}", 2, "has no TTL"),
        (f"$ORIGIN a.test.\n{SOA[1:]}", 2, "has no name"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_names_its_line_and_gives_no_objects(text, line, message):
    loaded = read(text)
    fault = next(problem for problem in loaded.problems if problem.fault)
    assert (fault.origin, loaded.documents) == (f"a.zone:{line}", [])
    assert message in fault.message


def test_reading_goes_on_after_a_fault_but_not_for_ever():
    problems = read(HEAD + "a A x\n" * 1000).problems
    assert [problem.origin for problem in problems[:2]] == ["a.zone:5", "a.zone:6"]
    assert problems[-1].message == "stopped reading after 50 faults"


@pytest.mark.parametrize(
    ("text", "line", "message", "kept"),
    [
        (HEAD + "b.test. TXT x", 5, "outside the zone", []),
        (HEAD + "a 9 TXT x\na 5 TXT y", 6, "all get 5", ["a.a.test 5 TXT x", "a.a.test 5 TXT y"]),
        (HEAD + "a 4000000000 TXT x", 5, "counts as 0", ["a.a.test 0 TXT x"]),
        (HEAD + "a CNAME b.a.test", 5, "final dot", ["a.a.test 3600 CNAME b.a.test.a.test."]),
        (HEAD + "a CNAME .\n NSEC . A", 6, "DNSSEC records are left out", ["a.a.test 3600 CNAME ."]),
        (HEAD.encode() + b"a TXT \xfc", 5, "not UTF-8", [r"a.a.test 3600 TXT \252"]),
        (HEAD + "a TXT v=DMARC1; p=none", 5, "starts a comment", ["a.a.test 3600 TXT v=DMARC1"]),
        (HEAD + "a TXT v=DMARC1 ; p=none", 5, "starts a comment", ["a.a.test 3600 TXT v=DMARC1"]),
        (HEAD + "a SPF (\n x;y\n)", 5, "starts a comment", ["a.a.test 3600 SPF x"]),
        (HEAD + "a CAA 0 issue ca; b=c", 5, "starts a comment", ["a.a.test 3600 CAA 0 issue ca"]),
        (HEAD + "a TXT v=spf1 mx -all", 5, "into 3 strings", ['a.a.test 3600 TXT "v=spf1" "mx" "-all"']),
        (HEAD + 'a SPF "x" y', 5, "into 2 strings", ["a.a.test 3600 SPF x y"]),
        (
            HEAD + r'$GENERATE 8-8 ${0,4,n}x TXT "a$$ \$ ${0,0,o}"',
            5,
            "into 3 strings",
            ['8.0.x.a.test 3600 TXT "a$" "$" "10"'],
        ),
        (HEAD.replace("@", "a.test"), 3, "SOA's owner has no final dot", []),
        (HEAD.replace("5m", "5"), 3, "minimum changes from 5 to 10", []),
        (HEAD.replace("ops", "."), 3, "not a mail address", []),
        (HEAD.replace("a.test.", "a.test"), 1, "read as a.test.", []),
        (HEAD.replace("$TTL 1h", "").replace("5m", "1h"), 3, "get the SOA minimum, 3600", []),
    ],
)
def test_nothing_changes_without_a_warning(text, line, message, kept):
    loaded = read(text)
    (problem,) = loaded.problems
    assert (problem.origin, problem.fault) == (f"a.zone:{line}", False)
    assert message in problem.message
    assert compiled(loaded.documents) == set(map(record, ["a.test 3600 NS ns.a.test.", *kept]))


@pytest.mark.parametrize("name", ["db.example.org", "Example.ORG.zone", "example.org.db", "example.org"])
def test_the_origin_comes_from_the_file_name_with_a_note(name):
    loaded = read(HEAD_WITHOUT_ORIGIN, name)
    assert loaded.documents[0].body["spec"]["domainNames"] == ["example.org"]
    (problem,) = loaded.problems
    assert not problem.fault
    assert "after its file" in problem.message


@pytest.mark.parametrize(
    ("name", "example"),
    [
        ("db.192", "192.in-addr.arpa."),
        ("db.192.168.1", "1.168.192.in-addr.arpa."),
        ("db.local", "example.org."),
        ("db.example.org.signed", "example.org."),
        ("forward.zone", "example.org."),
    ],
)
def test_a_nickname_is_no_origin(name, example):
    loaded = read(HEAD_WITHOUT_ORIGIN, name)
    (problem,) = loaded.problems
    assert problem.fault and f"`$ORIGIN {example}`" in problem.message
    assert loaded.documents == []


def test_the_soas_owner_beats_the_file_name():
    loaded = read("$TTL 5\nw TXT x\n" + SOA.replace("@", "a.test.") + " NS ns", "db.example.org")
    assert loaded.problems == []
    assert compiled(loaded.documents) == {record("w.a.test 5 TXT x"), record("a.test 5 NS ns.a.test.")}


@pytest.mark.parametrize("arguments", [["f", "--origin", "ex.test"], ["db.ex.test"], ["f"]])
def test_an_export_whose_soa_owner_lacks_its_dot(arguments):
    text = "ex.test. 60 IN SOA ns.b.test. ops.b.test. 1 1 1 1 60\n NS ns.b.test.\nw.ex.test. 60 IN TXT x\n"
    write("right", text)
    write(arguments[0], text.replace("ex.test.", "ex.test", 1))
    result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, result.stdout) == (0, CliRunner().invoke(main, ["right"]).stdout)
    warning, _summary = result.stderr.splitlines()
    assert warning.startswith(f"{arguments[0]}:1: warning: the SOA's owner has no final dot")


@pytest.mark.parametrize("arguments", [["f", "--origin", "b.test"], ["db.b.test"]])
def test_a_dotless_soa_owner_must_agree_with_the_zone(arguments):
    write(arguments[0], "ex.test 60" + SOA[1:])
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1 and "but the zone is b.test." in result.stderr


@pytest.mark.parametrize("name", ["x.yaml", "db.x"])
@pytest.mark.parametrize("as_json", [False, True])
def test_importing_a_manifest_says_so_once(name, as_json):
    write(name, '{\n  "kind": "HostedZone"\n}' if as_json else "# the SOA and more\n" + TIDY)
    result = CliRunner().invoke(main, [name])
    (message,) = result.stderr.splitlines()
    assert result.exit_code == 1 and message.startswith(f"{name}: this is a manifest")


def test_a_zone_imports_under_any_name():
    write("x.yaml", HEAD)
    assert CliRunner().invoke(main, ["x.yaml"]).exit_code == 0


def test_includes():
    write("z/a.zone", HEAD + 'o TXT o\n$INCLUDE "db.part" sub\n TXT back\n$INCLUDE cwd.inc\n')
    write("z/db.part", "p TXT p\n$ORIGIN elsewhere.test.\n")
    write("db.part", "wrong")
    write("cwd.inc", "c TXT c")
    loaded = load([Path("z")])
    assert loaded.problems == []
    assert [(d.body["spec"]["dnsNames"], d.body["spec"]["TXT"], d.origin) for d in loaded.documents[1:]] == [
        (["o"], ["o", "back"], "z/a.zone:5"),
        (["p.sub"], ["p"], "z/db.part:1"),
        (["c"], ["c"], "cwd.inc:1"),
    ]
    assert "no SOA" in load([Path("z/db.part")]).problems[0].message


def test_zones_may_share_one_file():
    write("z/db.shared", HEAD_WITHOUT_ORIGIN)
    write("z/db.a.test", "$INCLUDE db.shared")
    os.symlink("db.a.test", "z/db.b.test")
    loaded = load([Path("z")])
    assert [document.key.name for document in loaded.documents] == ["a.test", "b.test"]
    assert not any(problem.fault for problem in loaded.problems)


def test_include_cycles_and_chains_end():
    write("z/a.zone", HEAD + "$INCLUDE b.zone")
    write("z/b.zone", "$INCLUDE a.zone")
    assert "z/b.zone:1: $INCLUDE: z/a.zone includes itself" in map(str, load([Path("z")]).problems)
    for depth in range(20):
        write(f"{depth}", f"$INCLUDE {depth + 1}")
    assert "more than 16 deep" in read(HEAD + "$INCLUDE 0").problems[0].message


def test_object_names_are_valid_and_distinct():
    zones = [
        "a.test",
        "b.a.test",
        "a-test",
        "x--a.test",
        "_a.test",
        "0/25.2.0.192.in-addr.arpa",
        ".",
        "a." * 126 + "a",
    ]
    owners = [
        "@",
        "apex",
        "*",
        "wildcard",
        "_x",
        "x",
        "x-",
        "x.b",
        "x--x",
        "\\000",
        "\\001",
        "b." * 120 + "b",
    ]
    names = [entry_name(owner, zone_name(zone)) for zone in zones for owner in owners]
    assert len(set(names)) == len(names)
    assert all(map(is_name, [*names, *map(zone_name, zones)]))


def test_the_command_prints_tidy_manifests():
    write(
        "f", "$TTL 1h\n" + SOA.replace("ops", r"j\.doe") + " 1d NS ns\n; Norway\nno 60 A 192.0.2.1\n MX 1 @\n"
    )
    result = CliRunner().invoke(main, ["f", "--origin", "A.test", "--namespace", "dns", "--name", "a"])
    assert (result.exit_code, result.stdout) == (0, TIDY)
    assert result.stderr.endswith("records: 4 taken, 0 changed, 0 left out; warnings: 2\n")


TIDY = """\
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: HostedZone
metadata:
  name: a
  namespace: dns
spec:
  domainNames: [a.test]
  email: j.doe@a.test
  primary: ns.a.test.
  nameServers: [ns.a.test.]
  TTL: 3600
  serial: 7
  refresh: 7200
  retry: 1800
  expire: 1209600
  minimumTTL: 300
---
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata:
  name: a
  namespace: dns
spec:
  zoneRef: a
  dnsNames: ['@']
  TTL: 86400
  NS: [ns.a.test.]
---
# Norway
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata:
  name: no--a
  namespace: dns
spec:
  zoneRef: a
  dnsNames: ['no']
  TTL: 60
  A: [192.0.2.1]
  records:
  - type: MX
    TTL: 3600
    values: ['1 a.test.']
"""


@pytest.mark.parametrize(
    ("text", "arguments", "status", "message"),
    [
        (HEAD + "a A x", ["f"], 1, "f:5: 'x' is not valid A data"),
        (HEAD, ["f", "--origin", "b.test"], 1, "f:3: the SOA is for a.test. but the zone is b.test."),
        (HEAD, ["gone"], 1, "gone: cannot be read: No such file"),
        (HEAD, ["f", "--origin", "a b"], 2, "is not a DNS name"),
        (HEAD, ["f", "--origin", "a\x1b.test"], 2, "is not a DNS name"),
        (HEAD, ["f", "--name", "A"], 2, "--name"),
        (HEAD, ["f", "-n", "a.b"], 2, "--namespace"),
        (HEAD + "b.test. TXT x", ["f"], 0, "f:5: warning: b.test. TXT is left out"),
        (HEAD + "* NS ns", ["f"], 0, "a wildcard cannot have this type"),
    ],
)
def test_the_command_reports_on_standard_error(text, arguments, status, message):
    write("f", text)
    result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, bool(result.stdout)) == (status, status == 0)
    assert message in result.stderr


def escaped(data):
    return "".join(f"\\{byte:03d}" for byte in data)


TRICKY = st.sampled_from(
    ["no", "y", "1e3", "0o7", "null", "08", "a-", "_x", "a--b", "apex", "dns", "apex.dns"]
)
LABELS = st.lists(TRICKY | st.binary(min_size=1, max_size=6).map(escaped), max_size=3)
NAMES = LABELS.map(lambda labels: ".".join([*labels, "a.test."]))
STRINGS = (
    TRICKY
    | st.sampled_from(["x" * 255, " a", "a: b", "?", "#", "::", "'"])
    | (st.binary(max_size=9) | st.text(max_size=9).map(str.encode)).map(escaped)
).map(lambda text: f'"{text}"')
DATA = {
    "A": st.ip_addresses(v=4).map(str),
    "AAAA": st.ip_addresses(v=6).map(str)
    | st.sampled_from(["::ffff:1.2.3.4", "2001:db8::", "1:2:3:4:5:6:7:8"]),
    "TXT": st.lists(STRINGS, min_size=1, max_size=3).map(" ".join),
    "NS": NAMES,
    "CNAME": NAMES,
    "MX": NAMES.map("10 {}".format),
    "CAA": STRINGS.map("0 issue {}".format),
    "HINFO": st.tuples(STRINGS, STRINGS).map(" ".join),
    "TYPE65280": st.binary(max_size=9).map(lambda data: f"\\# {len(data)} {data.hex()}"),
}
TTLS = st.sampled_from([0, 60, 300])


@st.composite
def zone_lines(draw):
    lines = []
    for owner in draw(st.lists(NAMES, unique_by=dns.name.from_text, max_size=6)):
        types = draw(st.lists(st.sampled_from(list(DATA)), unique=True, min_size=1, max_size=4))
        if "CNAME" in types:
            types = ["NS"] if owner == "a.test." else ["CNAME"]
        if dns.name.from_text(owner).is_wild():
            types = [rtype for rtype in types if rtype != "NS"]  # RFC 4592, 4.2
        for rtype in types:
            values = draw(st.lists(DATA[rtype], min_size=1, max_size=1 if rtype == "CNAME" else 3))
            ttl = draw(TTLS)
            lines += (f"{owner} {ttl} {rtype} {value}" for value in values)
    return draw(st.permutations(lines))


@seed(1)
@settings(max_examples=200, deadline=None, database=None)
@given(zone_lines(), TTLS)
def test_a_zone_survives_import_yaml_and_the_compiler(lines, ttl):
    text = "\n".join([f"a.test. {ttl} SOA ns ops 1 2 3 4 50", *lines])
    manifests, _ = manifests_of(text)
    parsed = parse_manifests(render(manifests).decode(), "f.yaml")
    assert parsed.problems == []
    assert len({document.key for document in parsed.documents}) == len(manifests)
    assert compiled(parsed.documents) == set(map(record, lines))


WORDS = [
    "a",
    "@",
    "(",
    ")",
    '"',
    "\\",
    "\n",
    ";",
    "$",
    "${",
    "1-2",
    "$GENERATE",
    "$ORIGIN",
    "$TTL",
    "ü",
    "\\#",
    "1",
    ".",
]


@seed(1)
@settings(max_examples=500, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(WORDS) | st.sampled_from([t.name for t in dns.rdatatype.RdataType]), max_size=8)
)
def test_any_text_gives_objects_or_a_fault(words):
    manifests, problems = manifests_of(HEAD + " ".join(words))
    assert bool(manifests) != any(problem.fault for problem in problems)
