"""DNSEndpoints and other selected objects, through the API server and NATS."""

import subprocess
import sys

import dns.query
import yaml

from kubedns_common.api.crds import foreign_crds
from kubedns_common.compile.sources.exposure import ADDRESSES, HOSTNAMES
from kubedns_common.kube.resources import Ref, collection_path
from tests.support import geo, node
from tests.support.geo import EU, US
from tests.support.objects import dns_record, dns_zone, endpoint, entry, target, zone
from tests.support.stack import Service, loopback
from tests.support.waiting import until

ONE, TWO, THREE, FOUR = (f"192.0.2.{n}" for n in range(1, 5))
LOCAL, EXTDNS = ({"k8gb.io/dnstype": value} for value in ("local", "extdns"))
CHILD = "cloud.ex.test"
BOTH_PLACES = [f"{EU}1", f"{US}1"]


def ask(server, name, subnet=None):
    """Return the addresses of the reply, in their order, and its client subnet."""
    return geo.seen(dns.query.udp(geo.query(name, subnet), "127.0.0.1", 5, server.dns.port))


def selecting(name, domain, label, **sources):
    selection = {"namespaces": ["*"], "selectors": [f"k8gb.io/dnstype={label}"], "weights": "pick"}
    return zone(name, domain, "dns-system", sources={"dnsEndpoints": selection} | sources)


def write_balancer_zone(file, *addresses):
    """Write the zone of a server outside the cluster, which gives lb.lb.test these addresses."""
    entries = [entry("lb", A=list(addresses))] if addresses else []
    file.write_text(yaml.safe_dump_all([zone(domains="lb.test"), *entries]))


def test_what_k8gb_writes_is_served(stack, cluster, tmp_path):
    database, resolver, names = tmp_path / "geo.mmdb", loopback(), tmp_path / "names.yaml"
    write_balancer_zone(names, THREE)
    outside = Service("outside", ["serve", names, "--no-rest", f"--dns={resolver}"], tmp_path)
    stack.services.append(outside)
    stack.add_watcher(f"--resolvers={resolver}", "--refresh-seconds=0.2", f"--exposed-ips={FOUR}")
    stack.add_snapshot()
    stack.add_snapshot("--class=parent")
    server = stack.add_server(f"--geoip-db={database}")
    parent = stack.add_server("--class=parent")
    rest = stack.add_restapi()
    app, gslb, loose = apply_k8gb_objects(cluster)

    the_parent_delegates_with_glue(parent)
    selected_objects_are_served_but_for_a_bad_target(cluster, server, app, loose)
    rest_shows_the_targets_of_all_places(rest)
    answers_follow_the_geoip_database(server, database)
    annotations_choose_this_clusters_addresses(cluster, server, gslb, names)
    the_name_server_gets_the_addresses_of_its_service(cluster, server)
    a_host_name_that_stops_resolving_keeps_its_address(cluster, server, gslb, names, outside)
    an_object_that_loses_its_label_loses_its_records(cluster, server, app)


def apply_k8gb_objects(cluster):
    weights = {"weight_eu_1_0_80": ONE, "weight_us_0_20": TWO, "weight_za_0_0": THREE}
    app = endpoint(
        "app",
        target(f"geo.{CHILD}", BOTH_PLACES, ttl=30, strategy="geoip"),
        target(f"split.{CHILD}", [ONE, TWO, THREE], **weights),
        target(CHILD, [f"10 mail.{CHILD}", "bad"], "MX"),
        namespace="shop",
        labels=LOCAL,
    )
    gslb = endpoint(
        "gslb",
        target(f"localtargets-app.{CHILD}", ["10.0.0.1"]),
        target(f"app.{CHILD}", ["10.0.0.1", ONE]),
        labels=LOCAL,
    )
    delegation = endpoint(
        "ns", target(CHILD, ["gslb-ns.ex.test"], "NS"), target("gslb-ns.ex.test", [TWO]), labels=EXTDNS
    )
    loose = entry("loose", f"loose.{CHILD}", None, "shop", A=[ONE])
    cluster.apply(app, gslb, delegation, loose)
    cloud = selecting("cloud", CHILD, "local", entries={"namespaces": ["shop"]}, nameServerService="dns.shop")
    above = selecting("parent", "ex.test", "extdns")
    above["spec"]["class"] = "parent"
    cluster.serve(cloud, above)
    return app, gslb, loose


def the_parent_delegates_with_glue(parent):
    referral = parent.ask(f"geo.{CHILD}")
    assert not referral.aa and referral.answer == []
    assert referral.authority == [f"{CHILD}. 300 NS gslb-ns.ex.test."]
    assert referral.additional == [f"gslb-ns.ex.test. 300 A {TWO}"]


def selected_objects_are_served_but_for_a_bad_target(cluster, server, app, loose):
    assert server.ask(CHILD, "MX").values == [f"10 mail.{CHILD}."]
    until(lambda: "spec.endpoints[2].targets[1]" in cluster.warnings(app))
    assert "status" not in cluster.get(app)
    assert cluster.reaches(loose)["status"]["effectiveDomainNames"] == [f"loose.{CHILD}."]
    assert {tuple(ask(server, f"split.{CHILD}")[0]) for _ in range(100)} == {(ONE,), (TWO,)}


def rest_shows_the_targets_of_all_places(rest):
    path = f"/api/v1/zones/default/dns-system/cloud/geo.{CHILD}"
    (info,) = until(lambda: rest.wait().get(path)[1].get("infos"))  # Ready does not speak for REST
    assert info["records"] == [{"A": BOTH_PLACES, "ttl": 30}]
    _, by_address = rest.get(f"/api/v1/ips/default/dns-system/cloud/{US}1")
    assert by_address["infos"][0]["names"] == [f"geo.{CHILD}."]


def answers_follow_the_geoip_database(server, database):
    assert ask(server, f"geo.{CHILD}", f"{EU}0/24") == (BOTH_PLACES, f"{EU}0/24/0")
    geo.write_database(database)
    until(lambda: ask(server, f"geo.{CHILD}", f"{EU}0/24") == ([f"{EU}1"], f"{EU}0/24/24"))
    assert ask(server, f"geo.{CHILD}", f"{US}0/24") == ([f"{US}1"], f"{US}0/24/24")
    assert ask(server, f"loose.{CHILD}", f"{US}0/24") == ([ONE], f"{US}0/24/0")
    database.write_bytes(b"half a file")
    until(lambda: "valid MaxMind DB" in server.log_file.read_text())
    assert ask(server, f"geo.{CHILD}", f"{US}9/32")[0] == [f"{US}1"]
    geo.write_database(database, geo.PLACES | {"127.0.0.0/8": {"datacenter": "eu"}})
    server.answers(f"geo.{CHILD}", [f"{EU}1"])


def annotations_choose_this_clusters_addresses(cluster, server, gslb, names):
    for annotations, address in (({}, FOUR), ({ADDRESSES: TWO}, TWO), ({HOSTNAMES: "lb.lb.test"}, THREE)):
        cluster.patch(gslb, {"metadata": {"annotations": annotations}})
        server.answers(f"localtargets-app.{CHILD}", [address])
        assert ask(server, f"app.{CHILD}")[0] == [address, ONE]
    write_balancer_zone(names, TWO)
    server.answers(f"localtargets-app.{CHILD}", [TWO])


def the_name_server_gets_the_addresses_of_its_service(cluster, server):
    service = Ref("Service", "shop", "dns")
    cluster.apply(service.manifest(spec={"type": "LoadBalancer", "ports": [{"port": 53}]}))
    node.report_balancer(cluster, service, {"ip": ONE}, {"hostname": "lb.lb.test"})
    server.answers(f"ns.dns.{CHILD}", [ONE, TWO])
    cluster.call("DELETE", service.path)


def a_host_name_that_stops_resolving_keeps_its_address(cluster, server, gslb, names, outside):
    write_balancer_zone(names)
    until(lambda: "lb.lb.test does not resolve" in cluster.warnings(gslb))
    assert server.ask(f"localtargets-app.{CHILD}").values == [TWO]
    assert outside.running


def an_object_that_loses_its_label_loses_its_records(cluster, server, app):
    cluster.patch(app, {"metadata": {"labels": {"k8gb.io/dnstype": "none"}}})
    until(lambda: server.ask(f"geo.{CHILD}").rcode == "NXDOMAIN")


def test_an_imported_corefile_gives_its_answers(stack, cluster, tmp_path):
    corefile = tmp_path / "Corefile"
    corefile.write_text(
        "ex.test {\n k8s_crd {\n  loadbalance weight\n  ttl 7\n }\n}\n"
        "sub.test {\n kubedyndns {\n  mode Subdomains\n }\n}\n"
    )
    stack.add_watcher("--trusted-namespaces=default")
    stack.add_snapshot()
    server = stack.add_server(f"--geoip-db={geo.write_database(tmp_path / 'db')}")
    light, unweighted, heavy = f"{EU}1", f"{EU}2", f"{US}3"
    weights = {"weight_a_0_1": light, "weight_b_0_0": unweighted, "weight_c_0_9": heavy}
    items = [
        target("turns.ex.test", [ONE, TWO], strategy="roundRobin"),
        target("order.ex.test", [light, unweighted, heavy], **weights),
        target("both.ex.test", [heavy, unweighted, light], strategy="geoip", **weights),
    ]
    www = entry("www", zone=None, A=[ONE])
    cluster.apply(endpoint("app", *items, namespace="shop"), www)
    printed = subprocess.check_output(
        [sys.executable, "-m", "kubedns", "import", corefile, "-n", "default"], text=True
    )
    assert cluster.kubectl("apply", "-f", "-", stdin=printed).returncode == 0
    cluster.reaches(www)
    cluster.reaches(zone("ex.test"))

    def orders(name):
        return {tuple(ask(server, f"{name}.ex.test", f"{EU}0/24")[0]) for _ in range(200)}

    assert server.ask("www.sub.test").answer == [f"www.sub.test. 10 A {ONE}"]
    assert server.ask("turns.ex.test").answer == [f"turns.ex.test. 7 A {each}" for each in (ONE, TWO)]
    assert orders("turns") == {(ONE, TWO), (TWO, ONE)}
    assert orders("order") == {(light, heavy, unweighted), (heavy, light, unweighted)}
    assert orders("both") == {(light, unweighted)}


def crds(cluster, *flags):
    command = [sys.executable, "-m", "kubedns", "crds", f"--kubeconfig={cluster.plane.kubeconfig}", *flags]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_kind_that_is_absent_or_forbidden_loses_nothing(stack, cluster, proxy, tmp_path):
    absent, theirs = (Ref.of(crd) for crd in foreign_crds()[:2])
    cluster.call("DELETE", absent.path)
    their_edit = {"spec": {"names": {"shortNames": ["dz"]}}}
    before = cluster.call("PATCH", theirs.path, their_edit, node.MERGE)["spec"]
    main, lab, late = zone(sources={"dnsEndpoints": {}}), dns_zone(), entry("late", A=[TWO])
    until(lambda: not cluster.read(absent))
    try:
        stack.start(cluster.kubeconfig(tmp_path / "proxied", server=proxy.url))
        cluster.serve(main)
        printed = {crd["spec"]["names"]["kind"] for crd in yaml.safe_load_all(crds(cluster))}
        assert printed == {"HostedZone", "CoreDNSEntry", "SkyDNSKey", "ZoneChange", "DNSEndpoint"}
    finally:
        crds(cluster, "--install")
    assert cluster.read(theirs)["spec"] == before
    until(lambda: cluster.request("GET", collection_path("DNSEndpoint"))[0] == 200)
    cluster.apply(endpoint("app", target("app.ex.test", [ONE])), lab, dns_record("www", "A", ONE))
    stack.server.answers("app.ex.test", [ONE])
    stack.server.answers("www.lab.test", [ONE])
    assert "WARNING" not in stack.watcher.log_file.read_text()

    stack.watcher.kill()
    proxy.fail = lambda request: 403 if "externaldns" in request.path or "monkale" in request.path else None
    stack.watcher.start()
    cluster.apply(late)
    assert "cannot list DNSEndpoint" in cluster.reaches(main, "Pending")["status"]["message"]
    cluster.serve(zone("other", "other.test"))
    assert stack.server.ask("app.ex.test").values == stack.server.ask("www.lab.test").values == [ONE]
    until(lambda: stack.restapi.get("/api/v1/zones/default/default/main/app.ex.test")[0] == 503)
    proxy.fail = lambda request: None
    cluster.reaches(late)
    cluster.reaches(lab, "Active")
    assert stack.server.ask("app.ex.test").values == [ONE]


def test_serve_takes_these_kinds_from_files(tmp_path):
    folder = tmp_path / "zones"
    folder.mkdir()
    app = endpoint("app", target("app.ex.test", [f"{EU}1", f"{US}1"], strategy="geoip"), namespace="shop")
    www, main = dns_record("www", "A", ONE), zone(sources={"dnsEndpoints": {"namespaces": ["*"]}})
    (folder / "all.yaml").write_text(yaml.safe_dump_all([dns_zone(connectorName="absent"), www, main, app]))
    flags = [f"--geoip-db={geo.write_database(tmp_path / 'db')}", "--trusted-namespaces=default"]
    server = Service("serve", ["serve", folder, *flags], tmp_path, dns=True, rest=True)
    try:
        server.answers("www.lab.test", [ONE])
        assert ask(server, "app.ex.test", f"{US}0/24")[0] == [f"{US}1"]
        (info,) = server.get("/api/v1/zones/default/default/lab/www.lab.test")[1]["infos"]
        assert (info["records"], info["zone"]["serialId"]) == ([{"A": [ONE]}], server.serial("lab.test"))
        (folder / "all.yaml").write_text(yaml.safe_dump_all([dns_zone(address="bad"), main, app]))
        until(lambda: "spec.primaryNS.ipAddress" in server.log_file.read_text())
        assert server.ask("www.lab.test").values == [ONE]
    finally:
        server.stop()
