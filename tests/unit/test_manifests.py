"""Reading manifests as kubectl reads them, and the place and cause that each fault names."""

import json

import pytest

from kubedns.files import disk
from kubedns.files.load import load
from kubedns_common.api.keys import API_VERSION, Key

HEAD = f"apiVersion: {API_VERSION}\n"


def entry(spec="A: [192.0.2.1]", metadata="{name: www}"):
    """`spec` is on line 6."""
    return f"{HEAD}kind: CoreDNSEntry\nmetadata: {metadata}\nspec:\n  dnsNames: [www]\n  {spec}\n"


def zone(spec):
    start = f"{HEAD}kind: HostedZone\nmetadata: {{name: z}}\n"
    return f"{start}spec:\n  domainNames: [a.test]\n  email: a@b\n  {spec}\n"


def body(name="www", **spec):
    return {
        "apiVersion": API_VERSION,
        "kind": "CoreDNSEntry",
        "metadata": {"name": name, "namespace": "default"},
        "spec": {"dnsNames": ["www"]} | (spec or {"A": ["192.0.2.1"]}),
    }


def listed(kind, version, item):
    return f"apiVersion: {version}\nkind: {kind}\nitems:\n- " + item.replace("\n", "\n  ")


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, name="a.yaml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load([(tmp_path / name).relative_to(tmp_path)])

    return read


@pytest.mark.parametrize(
    "content",
    [
        entry(),
        entry().replace("\n", "\r\n"),
        entry().encode("utf-8-sig"),
        entry().encode("utf-16"),
        ("\ufeff" + entry()).encode("utf-16-be"),
        "---\n# nothing\n---\n\n--- # here\n" + entry() + "...\n---\n",
        entry() + "---\n" + entry(),
        entry() + "  CNAME: null\nstatus: {state: Ready}\n",
        entry(metadata="{name: www, namespace: '', uid: u, creationTimestamp: null, labels: {a: null}}"),
        entry("<<: {A: [192.0.2.1]}"),
        listed("List", "v1", entry()),
        listed("CoreDNSEntryList", API_VERSION, entry().split("\n", 2)[2]),
        json.dumps(body(), indent="\t"),
        json.dumps({"kind": "Service"}) + "\n" + json.dumps(body()),
        json.dumps(body()) + "\n---\nkind: Service\n",
        json.dumps(body()).replace('"', ""),
        "apiVersion: v1\nkind: Service\nspec: {a: 1, a: 2}\n---\n- !Ref x\n---\ntext\n---\n" + entry(),
        "apiVersion: route53.services.k8s.aws/v1alpha1\nkind: HostedZone\nspec: {name: a}\n---\n" + entry(),
    ],
)
def test_every_spelling_gives_the_same_object(read, content):
    loaded = read(content)
    assert loaded.problems == []
    assert [document.body for document in loaded.documents] == [body()]
    assert loaded.documents[0].key == Key("", "default", "CoreDNSEntry", "www")


# Each value is what kubectl 1.34 sends.
@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("AAAA: [2001:0:0:0:0:0:0:1]", {"AAAA": ["2001:0:0:0:0:0:0:1"]}),
        ("AAAA: [2001:db8::, fe80::]", {"AAAA": ["2001:db8::", "fe80::"]}),
        (
            "TXT: [2024-01-01, 1:30, =, nO, 1e999, ._5]",
            {"TXT": ["2024-01-01", "1:30", "=", "nO", "1e999", "._5"]},
        ),
        ("TXT: [!!str 12, !x 12, !!binary aGk=, 'a:,b']", {"TXT": ["12", "12", "hi", "a:,b"]}),
        ("TXT:\n  - v=spf1 ?all", {"TXT": ["v=spf1 ?all"]}),
        ("TXT: [&a one, *a]", {"TXT": ["one", "one"]}),
        ("TTL: 010", {"TTL": 8}),
        ("TTL: 08", {"TTL": 8}),
        ("TTL: 0x1F", {"TTL": 31}),
        ("TTL: 1_000", {"TTL": 1000}),
        ("TTL: 1e3", {"TTL": 1000}),
        ("TTL: 300.0", {"TTL": 300}),
        ("TTL: 9223372036854775807", {"TTL": 2**63 - 1}),
        ("TTL: 1\n  <<: [{TTL: 2}, {TTL: 3}]", {"TTL": 2}),
    ],
)
def test_values_are_read_as_kubectl_reads_them(read, spec, expected):
    assert json.dumps(read(entry(spec)).documents[0].body) == json.dumps(body(**expected))


def test_json_escapes_and_numbers(read):
    assert read(json.dumps(body(TXT=["😀"], TTL=5.0)), "a.json").documents[0].body == body(TXT=["😀"], TTL=5)


def test_a_zone_gets_the_schemas_defaults(read):
    assert read(zone("class: a\n  parentRef: ''")).documents[0].body["spec"]["minimumTTL"] == 300


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        (
            entry("TXT: [123]"),
            6,
            "default/www: spec.TXT[0]: must be text, not the number 123: put it in quotes",
        ),
        (entry("TXT:\n  - a\n  - no"), 8, "spec.TXT[1]: must be text, but YAML reads no, n, off and false"),
        (entry("TXT: [y]"), 6, "YAML reads yes, y"),
        (entry("TXT:\n  - a: b"), 7, "not a mapping: put it in quotes"),
        (entry("TXT: [null]"), 6, "not an empty item"),
        (entry("TXT: [v=spf1 ?all]"), 6, "no bare '?'"),
        (entry("A: 192.0.2.1"), 6, "spec.A: must be a list"),
        (entry("TTL: 1h"), 6, "spec.TTL: must be a whole number"),
        (entry("TTL: 9223372036854775808"), 6, "must be a whole number"),
        (entry("TTL: " + "9" * 5000), 6, "must be a whole number"),
        (entry("ttl: 5"), 6, "spec.ttl: unknown field; did you mean TTL?"),
        (entry("zone_ref: z"), 6, "did you mean zoneRef?"),
        (entry("MX: [a]"), 6, "go in records: [{type: MX"),
        (
            entry("records: [{type: A, values: [], tll: 1}]"),
            6,
            "records[0].tll: unknown field; did you mean TTL?",
        ),
        (entry("SRV: {service: a}"), 6, "spec.SRV.records: is required"),
        (entry("TTL: 1\n  TTL: 2"), 7, "spec.TTL: already set on line 6"),
        (entry() + "apiVersion: v1\nkind: Service\n", 8, "is a --- missing"),
        (entry(metadata="{name: WWW}"), 3, "metadata.name: 'WWW' is not an object name"),
        (entry(metadata="{name: a, namespace: a.b}"), 3, "'a.b' is not a namespace"),
        (entry(metadata="{name: a, namspace: b}"), 3, "did you mean namespace?"),
        (entry(metadata="{name: a, labels: {a: b c}}"), 3, "is not a label value"),
        (entry(metadata="{name: a, annotations: {a b: c}}"), 3, "not a valid key"),
        (entry(metadata="{}"), 3, "metadata.name: is required"),
        (entry(metadata="{name: {{ .Name }}}"), 3, "a template"),
        (zone("minimumTTL: 5"), 7, "spec.minimumTTL: must be at least 10, not 5"),
        (zone("parentRef: p\n  runtime: ''"), 7, "class and runtime belong on the root zone"),
        (entry().replace("v1alpha1", "v1"), 1, f"a CoreDNSEntry needs {API_VERSION}"),
        (entry().replace(HEAD, ""), 1, "apiVersion is missing"),
        (entry().replace("CoreDNSEntry", "CoreDnsEntri"), 2, "did you mean CoreDNSEntry?"),
        (zone("").replace("coredns.mandelsoft.org", "example.org"), 1, "a HostedZone needs"),
        (listed("List", "v1", entry("TTL: x")), 9, "spec.TTL"),
        (listed("List", "v1", entry()).split("\n", 1)[1], 1, "the list has no apiVersion"),
        (json.dumps([body()]), 1, "no bare list"),
        ("--- " + json.dumps(body()), 1, "only a comment after ---"),
        ("// note\n" + json.dumps(body()).replace(" ", ""), 1, "does not read as an object"),
        (entry().replace(": ", ":").replace("spec:", "spec"), 1, "does not read as an object"),
        ("// note\n" + json.dumps(body(), indent=1), 3, "remove the // and /* comments"),
        (json.dumps(body(TTL="x"), indent=1), 12, "spec.TTL"),
        (json.dumps(body(TXT=["\ud800"])), 1, "not valid Unicode"),
        (json.dumps(body())[:-1] + ',\n"spec": {}}', 2, "already set on line 1"),
        ('{"a": 1,\n"b" 2}', 2, "not valid JSON"),
        (entry().replace("  A", "\tA"), 6, "not tabs"),
        (entry("TXT: [*.apps]"), 6, "starts with *, @ or ::"),
        (entry("AAAA: [::1]"), 6, "starts with *, @ or ::"),
        (entry("TXT: [grüß]").encode("latin-1"), 6, "0xFC is not UTF-8"),
        ("a: &a [*a]", 1, "no finished anchor"),
        pytest.param("- " * 200, 1, "nested more than 100 deep", id="deep YAML"),
        pytest.param("[" * 100_000, 1, "nest", id="very deep YAML"),
        pytest.param('{"a":' * 100_000, 1, "nested more than 100 deep", id="deep JSON"),
        (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30)),
            8,
            "aliases",
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_names_its_line_and_cause(read, content, line, message):
    loaded = read(content)
    assert loaded.documents == []
    assert [p.origin for p in loaded.problems if p.fault and message in p.message] == [f"a.yaml:{line}"]


@pytest.mark.parametrize("bad", ["a: [\n", "a: 'b\n", entry("TTL: x"), "a: \x01\n"])
def test_a_bad_document_fails_alone(read, bad):
    loaded = read("---\n".join([entry(metadata="{name: a}"), bad, entry(metadata="{name: b}")]))
    assert [(d.key.name, d.origin) for d in loaded.documents] == [
        ("a", "a.yaml:1"),
        ("b", f"a.yaml:{9 + len(bad.splitlines())}"),
    ]
    assert len(loaded.problems) == 1


def test_two_definitions_name_both_places(read):
    loaded = read(entry() + "---\n" + entry("TTL: 5"))
    assert [document.body for document in loaded.documents] == [body()]
    assert list(map(str, loaded.problems)) == [
        "a.yaml:8: CoreDNSEntry default/www is also defined at a.yaml:1, with other content: keep one"
    ]


def test_a_file_of_another_name_is_judged_by_its_content(read):
    assert read(entry(), "entry.txt").documents[0].body == body()
    assert read("a.test. 60 SOA ns.a.test. a.a.test. 1 2 3 4 50", "dump").documents[0].key.name == "a.test"
    assert "neither a manifest nor a zone file" in read("# Hello", "README.md").problems[0].message


def test_binary_and_huge_files_are_refused(read, monkeypatch):
    assert "UTF-16 without a BOM" in read(entry().encode("utf-16-le")).problems[0].message
    monkeypatch.setattr(disk, "MAX_FILE_BYTES", 2**20)
    assert list(map(str, read("#" * 2**21).problems)) == ["a.yaml: is larger than 1 MiB: split it"]
