"""Zone files as other programs and providers write them."""

import struct
from pathlib import Path

import dns.rdatatype
import pytest
from click.testing import CliRunner

from kubedns.commands import check, import_zone
from kubedns.files.load import load
from kubedns_common.compile.parse import rdata
from tests.support.zone_files import HEAD, compiled, record

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def read(text):
    """Return the records without the apex's NS, and the problems, which `import` and `check` print too."""
    Path("a.zone").write_text(text)
    loaded = load([Path("a.zone")])
    imported = CliRunner().invoke(import_zone.main, ["a.zone"])
    checked = CliRunner().invoke(check.main, ["a.zone"])
    for problem in loaded.problems:
        assert problem.labelled in imported.stderr and problem.message in checked.stdout
    assert bool(imported.stdout) == bool(loaded.documents) == (imported.exit_code == 0)
    found = compiled(loaded.documents) if loaded.documents else set()
    return found - {record("a.test 3600 NS ns.a.test.")}, [each.labelled for each in loaded.problems]


def records(*lines):
    return set(map(record, lines))


DIG = "; <<>> DiG 9.20.1 <<>> -t axfr a.test @192.0.2.1\n"
KDIG = ";; AXFR for a.test.\n"
SOA = "a.test. 3600 IN SOA ns.a.test. ops.a.test. 7 60 60 60 60\n"
START = SOA + "a.test. 3600 IN NS ns.a.test.\nw.a.test. 60 IN A 192.0.2.1\n"
LOST = ";; communications error to 192.0.2.1#53: connection reset\n"
SIZE = ";; XFR size: 4 records (messages 1, bytes 150)\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (DIG + START, 1),
        (DIG + SOA, 1),
        (KDIG + START, 1),
        (DIG + "; Transfer failed.\n", 2),
        (DIG + START + "; Transfer failed.\n", 5),
        (START + LOST, 4),
        (START + LOST + SOA + LOST, 6),
        (START + LOST + SOA, 4),
        (START + LOST + START, 4),
        (KDIG + START + ";; ERROR: failed to query server 192.0.2.1@53(TCP)\n", 5),
        (DIG + START + SOA + SIZE + DIG + START, 7),
        (DIG + START + LOST + SIZE, 5),
        (DIG.replace("axfr", "ixfr=0") + START, 1),
        (KDIG.replace("AXFR", "IXFR") + START, 1),
        (";; QUESTION SECTION:\n;a.test.\t\tIN\tAXFR\n" + START, 1),
        (START + ";; WARNING: can't receive reply from 192.0.2.1@53(TCP)\n", 4),
    ],
)
def test_a_transfer_that_did_not_end_is_refused(text, line):
    found, (fault,) = read(text)
    assert not found and fault.startswith(
        f"a.zone:{line}: this comment is from a zone transfer that did not end"
    )


@pytest.mark.parametrize(
    "text",
    [
        START,
        START + SOA,
        DIG + START + SOA,
        DIG + START + SIZE,
        DIG + START + LOST + START + SOA + SIZE,
        START + LOST + START + SOA,
        KDIG + START + SOA + ";; Received 150 B (1 messages, 4 records)\n",
        ";; ERROR: is what the old server said\n" + START,
    ],
)
def test_a_whole_transfer_is_read(text):
    assert read(text) == (records("w.a.test 60 A 192.0.2.1"), [])


TSIG = "key.\t0\tANY\tTSIG\thmac-sha256. 1700000000 300 4 AAAAAA== 1 NOERROR 0 \n"


@pytest.mark.parametrize("line", [TSIG, TSIG.replace("300 4", "300 4 (\n").replace(" 1 ", " ) 1 ")])
def test_the_signatures_of_a_transfers_messages_are_skipped(line):
    text = DIG + START + line + "  TXT more\n" + SOA + line + SIZE
    assert read(text) == (records("w.a.test 60 A 192.0.2.1", "w.a.test 60 TXT more"), [])


def test_a_transfer_whose_signature_was_wrong_is_refused():
    found, (fault,) = read(
        DIG + ";; Couldn't verify signature: tsig verify failure\n" + START + SOA + TSIG + SIZE
    )
    assert not found and fault.startswith("a.zone:2: the client could not verify")


def journal(first, last, end=900):
    """Return the start of a BIND journal with these serials. Its changes lie between byte 512 and `end`."""
    return struct.pack("!16sIIII", b";BIND LOG V9.2\n", first, 512, last, end)


@pytest.mark.parametrize(
    ("content", "warns"),
    [
        (journal(7, 9), True),
        (b"", True),
        (b"something else" * 9, True),
        (journal(1, 7), False),  # after `rndc sync`
        (journal(1, 5), False),
        (journal(1, 2**32 - 1), False),
        (journal(9, 9, end=512), False),
    ],
)
def test_a_journal_with_newer_changes_gets_a_warning(content, warns):
    Path("a.zone.jnl").write_bytes(content)
    _, problems = read(HEAD)  # which has serial 7
    assert len(problems) == (1 if warns else 0)
    assert all(
        each.startswith("a.zone:3: warning: BIND's journal") and "rndc sync" in each for each in problems
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("_x._tcp.@ SRV 1 2 3 far.example.", "_x._tcp.a.test 3600 SRV 1 2 3 far.example."),
        ("w CNAME web.@", "w.a.test 3600 CNAME web.a.test."),
        ("w HTTPS 1 web.@ port=1", "w.a.test 3600 HTTPS 1 web.a.test. port=1"),
        ("$ORIGIN b.@\nw.@ MX 1 m.@", "w.b.a.test 3600 MX 1 m.b.a.test."),
        ("$GENERATE 1-1 h$.@ PTR p$.@", "h1.a.test 3600 PTR p1.a.test."),
        ("w TXT web.@", "w.a.test 3600 TXT web.@"),
        (r"w.\@ CNAME x\.@", r"w.\@.a.test 3600 CNAME x\.\@.a.test."),
    ],
)
def test_a_name_that_ends_in_an_at_sign_is_below_the_origin(line, expected):
    assert read(HEAD + line) == (records(expected), [])


@pytest.mark.parametrize(
    ("line", "kept", "advice"),
    [
        (r"\052.w A 192.0.2.1", "4.w.a.test 3600 A 192.0.2.1", r"if \052 is octal, as in Route 53, write *"),
        (r"w CNAME a\100b", "w.a.test 3600 CNAME adb.a.test.", r"write \064"),
        (r'w TXT "a\073 b"', 'w.a.test 3600 TXT "aI b"', r"write \059"),
        (r"\097 TXT x", "a.a.test 3600 TXT x", "which gives 'a' (RFC 1035)"),
    ],
)
def test_an_escaped_letter_or_digit_is_decimal_with_a_warning(line, kept, advice):
    found, (warning,) = read(HEAD + line)
    assert found == records(kept)
    assert warning.startswith("a.zone:5: warning: ") and advice in warning


def test_other_escapes_get_no_warning():
    assert read(HEAD + r'a\032b TXT "\\052 \195\188 \059" ; \052')[1] == []


def test_an_octal_escape_above_255_is_a_fault_that_says_so():
    _, (fault,) = read(HEAD + r'w TXT "\303\274"')
    assert r"if \303 is octal, as in Route 53, write \195" in fault


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("w 300 AAAA 2001:db8::1 ; cf_tags=cf-proxied:true", [(5, "w.a.test. AAAA was proxied")]),
        ("w CNAME x.example. ; shop cf_tags=team:a,cf-proxied:true", [(5, "w.a.test. CNAME was proxied")]),
        ("w 300 A 192.0.2.1 ; cf_tags=cf-proxied:false", []),
        ("v 1 TXT x\nw 1 A 192.0.2.1 ; cf_tags=cf-proxied:false", [(5, "write 300 (records: 2)")]),
        ("@ NS ada.ns.cloudflare.com.\nw 1 TXT x", [(6, "TTL 1 stands for 300")]),
        ("w 1 A 192.0.2.1", []),
    ],
)
def test_what_cloudflare_served_otherwise_gets_a_warning(lines, expected):
    _, warnings = read(HEAD + lines)
    for warning, (line, words) in zip(warnings, expected, strict=True):
        assert warning.startswith(f"a.zone:{line}: warning: ") and words in warning


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        ("w MX 5 in.post.fr", "in.post.fr."),
        ("w CNAME Shop.Example.co.uk", "shop.example.co.uk."),
        ("w CNAME shop.example.co.za", "shop.example.co.za."),
        ("w HTTPS 1 pages.dev", "pages.dev."),
        ('w NAPTR 1 1 "s" "SIP+D2U" "" _sip._udp.voice.io', "_sip._udp.voice.io."),
        ("* A 192.0.2.1\nw SRV 0 0 1 sip.voice.io", "sip.voice.io."),
        ("$ORIGIN office\nw NS ns.hoster.nl", "ns.hoster.nl."),
        ("w CNAME web.eu\nweb.eu A 192.0.2.1", None),
        ("w CNAME web.eu\n*.eu A 192.0.2.1", None),
        ("w CNAME web.eu\neu NS ns.far.example.", None),
        ("w CNAME web.backend", None),
        ("w CNAME de", None),
        ("w MX 5 in.post.fr.", None),
    ],
)
def test_a_target_that_may_lack_its_dot_gets_a_warning_unless_it_exists(lines, meant):
    _, warnings = read(HEAD + lines)
    if meant is None:
        assert warnings == []
        return
    (warning,) = warnings
    rtype = lines.split("w ")[1].split()[0]
    assert f"warning: the {rtype} target" in warning
    assert f"if you mean {meant}, write it with its final dot" in warning


def test_every_altitude_is_exact_in_files_entries_and_exports():
    centimetres = [*range(-300, 1200, 7), 29, 57, 113, 820, -820, 4_284_967_295, -10_000_000]
    texts = {each: f"1 2 3.000 N 4 5 6.000 E {each / 100:.2f}m" for each in centimetres}
    found, _ = read(HEAD + "\n".join(f"w LOC {text}" for text in texts.values()))
    wires = {int.from_bytes(wire[-4:]) - 10_000_000: wire for _, _, _, wire in found}
    assert wires.keys() == texts.keys()
    for each, text in texts.items():
        assert rdata.zone_file_value(dns.rdatatype.LOC, text) == wires[each]
        assert rdata.wire_text(dns.rdatatype.LOC, wires[each]) == text


@pytest.mark.parametrize(
    ("default", "soa", "minimum", "zone_ttl", "said"),
    [
        ("5m", "1d", "1h", 300, "the SOA's TTL changes from 86400 to the $TTL, 300"),
        ("1d", "1h", "5m", 86400, "the SOA's TTL changes from 3600 to the $TTL, 86400"),
        ("1d", "60", "1h", 60, "get the SOA's 60, not the $TTL of 86400"),
    ],
)
def test_the_zones_default_ttl_is_that_of_the_file(default, soa, minimum, zone_ttl, said):
    lines = f"$TTL {default}\n@ {soa} SOA ns ops 1 1 1 1 {minimum}\n@ 1h NS ns\n$TTL 7\nw TXT x\nv 1d TXT y"
    found, (warning,) = read("$ORIGIN a.test.\n" + lines)
    assert found == records("w.a.test 7 TXT x", "v.a.test 86400 TXT y")
    assert warning.startswith("a.zone:3: warning: ") and said in warning
    assert load([Path("a.zone")]).documents[0].body["spec"]["TTL"] == zone_ttl


@pytest.mark.parametrize(
    "lines",
    [
        "_ipp._tcp PTR Café\\ 2._ipp._tcp\nCafé\\0322._ipp._tcp TXT x",
        '$ORIGIN _ipp._tcp\n@ PTR Caf\\195\\169\\0322\n"Café 2" TXT x',
    ],
)
def test_a_dns_sd_instance_keeps_its_bytes_and_capitals(lines):
    instance = "Café 2".encode()
    service = b"\4_ipp\4_tcp\1a\4test\0"
    pointer = (service, 3600, dns.rdatatype.PTR, b"\7" + instance + service)
    text = (b"\7" + instance.lower() + service, 3600, dns.rdatatype.TXT, b"\1x")
    assert read(HEAD + lines) == ({pointer, text}, [])


def test_the_ages_of_windows_dns_are_skipped_with_one_warning():
    found, (warning,) = read(HEAD + "pc [AGE:3636000]\t600\tA\t192.0.2.1\n\t[AGE:0] IN TXT x")
    assert found == records("pc.a.test 600 A 192.0.2.1", "pc.a.test 3600 TXT x")
    assert warning.startswith("a.zone:5: warning: [AGE:n] is how Windows DNS")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("@ 0 WINS L2 C900 ( 192.0.2.9 )", "ask a WINS server"),
        (" WINSR L2 C900 ( a.test. )", "ask a WINS server"),
        (" LUA A \"ifportup(443, {'192.0.2.1'})\"", "PowerDNS"),
        ("w URL301 https://example.org", "web redirect"),
    ],
)
def test_a_providers_own_type_is_named_for_what_it_is(line, named):
    _, (fault,) = read(HEAD + line)
    assert fault.startswith("a.zone:5: the record type") and named in fault


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("w MB Host", r"w.a.test 3600 MB \# 13 04686f73740161047465737400"),
        ("w MG m.", r"w.a.test 3600 MG \# 3 016d00"),
        (r"w MR \# 3 016d00", r"w.a.test 3600 MR \# 3 016d00"),
        ("w MINFO m. @", r"w.a.test 3600 MINFO \# 11 016d000161047465737400"),
        ("w NID 5 a:0:BC:def", "w.a.test 3600 NID 5 000a:0000:00bc:0def"),
        ("w L64 5 2001:db8:1:0", "w.a.test 3600 L64 5 2001:0db8:0001:0000"),
        (r'w TXT \# "1st"', 'w.a.test 3600 TXT "#" "1st"'),
        (r"w SPF \#", 'w.a.test 3600 SPF "#"'),
        (r"\#5 TXT x", r"\#5.a.test 3600 TXT x"),
    ],
)
def test_rare_spellings_give_what_bind_reads(line, expected):
    assert read(HEAD + line) == (records(expected), [])


@pytest.mark.parametrize(
    ("line", "said"),
    [("#5 TXT x", r"start it with \#"), ("w MINFO one", "not valid MINFO"), ("w MB a b", "not valid MB")],
)
def test_what_is_still_refused_says_why(line, said):
    _, (fault,) = read(HEAD + line)
    assert said in fault


@pytest.mark.parametrize(
    ("owner", "bad"), [("*.w", "DNAME b.test."), ("*.w", "NS ns.b.test."), ("@", "DS 1 13 2 " + "ab" * 32)]
)
def test_a_record_that_cannot_be_served_leaves_the_others_at_its_name(owner, bad):
    found, (warning,) = read(f"{HEAD}{owner} {bad}\n TXT kept")
    assert found == records(f"{owner}.a.test 3600 TXT kept".removeprefix("@."))
    assert warning.startswith("a.zone:5: warning: ") and "is left out, because" in warning
