"""Views as dig and delv see them: from files, from a cluster, from a copy on disk, and signed."""

import pytest
import yaml

from tests.support import geo, signed_delegation
from tests.support.draws import count_answers
from tests.support.objects import entry
from tests.support.pages import block
from tests.support.programs import run
from tests.support.stack import Service
from tests.support.views import INSIDE, LAB, NEAR, PUBLIC, SPARE, VIEWS, to, viewed_zone
from tests.support.waiting import until

ANYONE, OFFICE, IN_LAB, RESOLVER = "127.0.0.1", "127.0.0.11", "127.0.0.12", "127.0.0.13"


def dig(port, source, *more, name="www.ex.test"):
    return run("dig", "@127.0.0.1", "-p", port, "-b", source, name, *more).stdout


def dig_short(port, source, *more, **options):
    return dig(port, source, "+short", *more, **options).split()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("views")
    (folder / "main.yaml").write_text(yaml.safe_dump_all(viewed_zone(transfer={"allow": ["127.0.0.0/8"]})))
    database = geo.write_database(folder / "geo.mmdb")
    server = Service(
        "serve", ["serve", folder / "main.yaml", f"--geoip-db={database}"], folder, dns=True, rest=True
    )
    try:
        yield server.wait()
    finally:
        server.stop()
    assert "Traceback" not in server.log_file.read_text()


@pytest.mark.parametrize("transport", ["+notcp", "+tcp"])
def test_dig_gets_the_view_of_its_source_or_of_a_trusted_subnet(served, transport):
    cases = [
        (OFFICE, None, INSIDE, None),
        (ANYONE, None, PUBLIC, None),
        (IN_LAB, None, LAB, None),
        (ANYONE, "10.5.0.0/24", PUBLIC, 1),
        (RESOLVER, "10.5.0.0/24", INSIDE, 9),
        (RESOLVER, f"{geo.US}0/24", PUBLIC, 24),
        (ANYONE, f"{geo.EU}0/24", NEAR, 24),
    ]
    for source, subnet, address, scope in cases * 2:  # The second time, a worker needs no help.
        printed = dig(served.dns.port, source, transport, f"+subnet={subnet}" if subnet else "+edns")
        assert f"\tA\t{address}\n" in printed and "ANSWER: 1," in printed, printed
        if subnet:
            assert f"CLIENT-SUBNET: {subnet}/{scope}\n" in printed, printed


def test_ten_thousand_draws_follow_the_weights_of_a_view(served):
    counts = count_answers(served, "split.ex.test", source=OFFICE)
    assert counts.keys() == {(INSIDE,), tuple(sorted([LAB, NEAR]))}
    assert 7200 < counts[(INSIDE,)] < 7800  # That is seven standard deviations.


def test_a_transfer_to_the_office_has_only_the_default_view(served):
    copy = dig(served.dns.port, OFFICE, "AXFR", name="ex.test")
    assert {each for each in (INSIDE, LAB, NEAR, PUBLIC, SPARE) if f"\t{each}\n" in copy} == {PUBLIC, SPARE}


def test_the_guide_s_example_on_a_socket_that_maps_ipv4_sources(signing_server):
    server = signing_server
    (server.folder / "views.yaml").write_text(block("docs/guides/split-horizon.md", "apiVersion"))
    server.process = server.network.start("kubedns", "serve", server.folder, "--dns=:1053", "--no-rest")
    server.process.wait_until(lambda: dig_short(1053, ANYONE, name="www.example.org") == ["192.0.2.10"])
    for transport in ("+notcp", "+tcp") * 2:
        assert dig_short(1053, "127.0.0.2", transport, name="www.example.org") == ["10.0.0.8"]
    assert server.log.count("without --geoip-db, no client is in a view that has places") == 1


def test_delv_validates_each_view(signing_server):
    server = signing_server
    _, *entries = viewed_zone()
    server.write(*(each for each in entries if each["metadata"]["name"] != "www"), views=VIEWS, dnssec={})
    server.start()
    flags, protocol, algorithm, *key = until(lambda: server.ask("ex.test", "DNSKEY").values)[0].split()
    anchor = server.network.directory / "anchor.conf"
    anchor.write_text(
        f'trust-anchors {{ ex.test. static-key {flags} {protocol} {algorithm} "{"".join(key)}"; }};'
    )

    def validated(source, label, rtype="A"):
        options = ["-b", source, "-a", anchor, "+root=ex.test"]
        printed = run("delv", f"@{signed_delegation.OURS}", *options, f"{label}.ex.test", rtype).stdout
        assert "fully validated" in printed and "unsigned" not in printed, printed
        return sorted(line.split()[-1] for line in printed.splitlines() if f"IN\t{rtype}\t" in line)

    assert (validated(OFFICE, "dual"), validated(ANYONE, "dual")) == ([INSIDE], [PUBLIC])
    assert (validated(OFFICE, "turns"), validated(ANYONE, "turns")) == ([INSIDE, LAB], [PUBLIC, SPARE])
    assert validated(OFFICE, "split") in ([INSIDE], [LAB, NEAR])
    for source in (OFFICE, ANYONE):
        assert validated(source, "partial", "AAAA") == validated(source, "intranet") == []


def test_views_reach_every_kind_of_pod_and_outlive_the_broker(stack, cluster, tmp_path):
    stack.add_watcher()
    stack.add_snapshot()
    server = stack.add_server(f"--data-dir={tmp_path / 'zones'}")
    arguments = ["serve", "--zone=default/main", f"--kubeconfig={stack.kubeconfig}", "--no-rest"]
    dataplane = Service("pod", arguments, tmp_path, dns=True)
    stack.services.append(dataplane)

    def reaches(pod, for_office):
        until(lambda: dig_short(pod.dns.port, OFFICE) == [for_office])
        assert dig_short(pod.dns.port, ANYONE) == [PUBLIC]

    www = entry("www", targets=[to(INSIDE, "office"), to(LAB, "lab"), to(PUBLIC)])
    main, *_ = viewed_zone()
    cluster.serve(main, www)
    for pod in (server, dataplane):
        reaches(pod, INSIDE)
    cluster.patch(main, {"spec": {"views": [{"name": "lab", "networks": [OFFICE]}]}})
    for pod in (server, dataplane):
        reaches(pod, LAB)
    assert server.serial() == dataplane.serial()

    for service in stack.services:
        service.stop()
    stack.wipe_broker()
    reaches(stack.add_server(f"--data-dir={tmp_path / 'zones'}"), LAB)
