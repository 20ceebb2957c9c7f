"""The REST lookups, over HTTP."""

import pytest
import yaml

from kubedns.local import web
from tests.support.objects import entry, records, zone
from tests.support.stack import Service
from tests.support.waiting import until

A = ["192.0.2.7"]
SIP = {"service": "sip", "records": [{"protocol": "TCP", "port": 5060, "host": "pbx"}]}
OBJECTS = [
    zone("main", ["A.test", "b.test"], "shop", minimumTTL=60, nameServers=["NS.test."], serial=2**31 + 5),
    zone("eu", "eu", "shop", parentRef="main", email="eu@a.test"),
    zone("broken", "broken.test", "shop", email="nope"),
    *(
        entry(name, names, home, "shop", **spec)
        for name, names, home, spec in [
            ("www", "WWW", "main", {"A": A, "SRV": SIP | {"records": [SIP["records"][0] | {"weight": 0}]}}),
            ("www2", "www", "main", {"TXT": ["hi"], "AAAA": ["2001:DB8::0:1"], "TTL": 30}),
            ("mail", "@", "main", {"records": records(mx="10 mail", TXT='"a" "b"')}),
            ("raw", "_x._udp", "main", {"records": records(SRV="1 0 53 www")}),
            ("wild", "*.apps", "main", {"CNAME": "www.a.test"}),
            ("old", "old", "main", {"records": records(DNAME="other.test.")}),
            ("cut", "lab", "main", {"NS": ["ns.other.test"]}),
            ("hidden", "w.lab", "main", {"A": ["192.0.2.8"]}),
            ("invalid", "invalid", "main", {"A": ["192.0.2.9", "x"]}),
            ("shop", "shop", "eu", {"A": A}),
        ]
    ),
]
MAIN = {
    "serialId": 2**31 + 5,
    "nameservers": ["ns.test"],
    "names": ["a.test."],
    "email": "ops@ex.test",
    "minimumTTL": 60,
    "expire": 1209600,
    "refresh": 7200,
    "retry": 1800,
}
EU = MAIN | {"names": ["eu.a.test."], "email": "eu@a.test", "minimumTTL": 300}
CUT = {"names": ["lab.a.test."], "email": ""} | dict.fromkeys(
    ("serialId", "minimumTTL", "expire", "refresh", "retry"), 0
)
WWW, WWW2 = [{"A": A}, {"SRV": [SIP]}], [{"AAAA": ["2001:DB8::0:1"], "ttl": 30}, {"TXT": ["hi"], "ttl": 30}]
RAW = {"service": "x", "records": [{"protocol": "UDP", "port": 53, "host": "www.a.test.", "priority": 1}]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rest")
    (folder / "shop.yaml").write_text(yaml.safe_dump_all(OBJECTS))
    server = Service("serve", ["serve", folder], folder, dns=True, rest=True)
    yield server.wait()
    server.stop()


@pytest.mark.parametrize(
    ("asked", "about", "name", "found"),
    [
        ("www.a.test", MAIN, "www.a.test.", WWW + WWW2),
        ("wWw.B.test.", MAIN | {"names": ["b.test."]}, "www.b.test.", WWW + WWW2),
        ("nope.a.test", MAIN, "nope.a.test.", []),
        ("invalid.a.test", MAIN, "invalid.a.test.", []),
        ("_sip._tcp.www.a.test", MAIN, "_sip._tcp.www.a.test.", []),
        ("a.test", MAIN, "a.test.", [{"MX": ["10 mail"]}, {"TXT": ["ab"]}]),
        ("_x._udp.a.test", MAIN, "_x._udp.a.test.", [{"SRV": [RAW]}]),
        ("x.y.apps.a.test", MAIN, "x.y.apps.a.test.", [{"CNAME": "www.a.test"}]),
        ("x.old.a.test", MAIN, "x.old.a.test.", [{"CNAME": "x.other.test."}]),
        ("b%C3%BCcher.a.test", MAIN, "xn--bcher-kva.a.test.", []),
        ("shop.eu.a.test", EU, "shop.eu.a.test.", [{"A": A}]),
        ("w.lab.a.test", CUT, "lab.a.test.", [{"NS": ["ns.other.test"]}]),
    ],
)
def test_name(server, asked, about, name, found):
    expected = {"infos": [{"zone": about, "names": [name], "records": found}]}
    assert server.get(f"/api/v1/zones/default/shop/main/{asked}") == (200, expected)


def test_records_as_one_object(server):
    def found(name):
        _, body = server.get(f"/api/v1/zones/source/shop/main/{name}?records=object", "POST")
        return body["infos"][0]["records"]

    assert found("www.a.test") == {"A": A, "SRV": [SIP], "AAAA": ["2001:DB8::0:1"], "TXT": ["hi"], "ttl": 30}
    assert found("nope.a.test") == {}


def test_address(server):
    main = {"zone": MAIN | {"names": ["a.test.", "b.test."]}, "names": ["www.a.test.", "www.b.test."]}
    eu = {
        "zone": EU | {"names": ["eu.a.test.", "eu.b.test."]},
        "names": ["shop.eu.a.test.", "shop.eu.b.test."],
        "records": [{"A": A}],
    }
    assert server.get("/api/v1/ips/default/shop/main/192.0.2.7") == (
        200,
        {"infos": [main | {"records": WWW}, eu]},
    )
    assert server.get("/api/v1/ips/default/shop/eu/192.0.2.7") == (200, {"infos": [eu]})
    assert server.get("/api/v1/ips/default/shop/main/2001:db8::1") == (
        200,
        {"infos": [main | {"records": WWW2}]},
    )


@pytest.mark.parametrize(
    ("path", "status", "error"),
    [
        ("zones/default/shop/main/www.other.test", 400, "name not in domain"),
        ("zones/default/shop/main/a..b.a.test", 400, "name not in domain"),
        ("zones/default/shop/eu/shop.eu.a.test", 400, "name not in domain"),
        *(
            (f"ips/default/shop/main/{ip}", 400, "name not in domain")
            for ip in ("x", "192.0.2.8", "192.0.2.9")
        ),
        ("zones/default/shop/main", 400, "four segments"),
        ("zones/default/shop/main/www.a.test/", 400, "four segments"),
        ("ips/default/shop/main/192.0.2.7/x", 400, "four segments"),
        ("zones/default/shop/main/www.a.test?records=x", 400, "records:"),
        ("zones/prod/shop/main/www.a.test", 404, "unknown cluster"),
        ("zones/default%23member/shop/main/www.a.test", 404, "unknown zone"),
        ("zones/default/other/main/www.a.test", 404, "unknown zone"),
        ("ips/default/shop/broken/192.0.2.7", 404, "unknown zone"),
    ],
)
def test_failure(server, path, status, error):
    got, body = server.get(f"/api/v1/{path}")
    assert (got, list(body)) == (status, ["error"])
    assert error in body["error"]


def test_status_and_openapi(server):
    assert server.get("/api/status") == (200, {"status": "running"})
    paths = server.get("/openapi.json")[1]["paths"]
    lookups = {path: item for path, item in paths.items() if "/v1/" in path and "/v1/history/" not in path}
    assert [sorted(item["get"]["responses"]) for item in lookups.values()] == [
        ["200", "400", "401", "403", "404", "503", "default"]
    ] * 5


def test_serve_has_a_console_that_counts_its_own_queries(server):
    until(lambda: "eu.a.test" in web.request(server.rest, "/").text)

    def shows_a_denial():
        server.ask("nope.a.test")
        return "NXDOMAIN" in web.request(server.rest, "/console/zones/shop/HostedZone/main").text

    until(shows_a_denial, 120)


def test_no_console_leaves_only_rest(tmp_path):
    (tmp_path / "zone.yaml").write_text(yaml.safe_dump(zone()))
    server = Service(
        "serve", ["serve", tmp_path / "zone.yaml", "--no-console"], tmp_path, dns=True, rest=True
    )
    try:
        server.wait()
        assert [server.get(path)[0] for path in ("/", "/console/explain", "/api/status")] == [404, 404, 200]
    finally:
        server.stop()
