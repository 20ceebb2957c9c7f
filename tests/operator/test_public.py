"""The deployer passes cookies and rate limiting on."""

import dns.edns
import dns.message
import dns.query

from kubedns_common.answer.cookies import exchange
from kubedns_common.kube.resources import Ref
from kubedns_nameserver.serve.protection import read_keys
from tests.support.waiting import until


def test_a_zones_pods_share_a_cookie_key_that_outlives_the_deployer(rig):
    flags = ["--server-cookies", "--server-rate-limit=50", "--server-rate-limit-exempt=127.0.0.0/8"]
    rig.operate(*flags, "--external-traffic-policy=Local", "--server-workers=2", provider=None)
    zone = rig.zone()
    rig.dataplane.apply(zone)
    ref = rig.ref(zone)
    secret = Ref("Secret", ref.namespace, f"{ref.name}-cookies")
    first, pod = rig.runtime.read(secret)["data"], rig.run_pod(zone).wait()
    assert {"--rate-limit=50", "--workers=2"} <= set(pod.argv)
    assert rig.runtime.read(rig.ref(zone, "Service"))["spec"]["externalTrafficPolicy"] == "Local"
    query = dns.message.make_query("ex.test", "SOA", options=[dns.edns.GenericOption(10, bytes(8))])
    cookie = dns.query.udp(query, pod.dns.host, 5, pod.dns.port).options[0].to_wire()
    keys = read_keys(rig.directory / "pod/cookies/keys")
    issued_at = int.from_bytes(cookie[12:16])
    _, proves_address = exchange(keys, cookie, bytes([127, 0, 0, 1]), issued_at)
    assert proves_address

    rig.redeploy(*flags)
    until(lambda: rig.runtime.read(rig.ref(zone, "Service"))["spec"]["externalTrafficPolicy"] == "Cluster")
    assert rig.runtime.read(secret)["data"] == first
    rig.dataplane.delete(zone)
    rig.gone(zone)
    assert rig.runtime.read(secret) is None
