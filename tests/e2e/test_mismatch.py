"""Followers say so when their content is not the published one."""

from kubedns_restapi.mismatch import GRACE
from tests.support.objects import endpoint, entry, target, zone
from tests.support.stack import Service
from tests.support.waiting import until

METRIC, WARNING = "kubedns_content_mismatch_zones", "has differed from status.contentHash"
ONE, TWO = ["192.0.2.1"], ["192.0.2.2"]


def test_a_lasting_mismatch_is_logged_and_exported(stack, cluster, tmp_path):
    stack.start()
    # A pod with other options than the watcher's, and a restapi that sees what a second watcher does.
    other_option = "--exposed-ips=192.0.2.99"
    stack.add_watcher("--kubeconfig-identity=x", "--leader-elect-namespace=kube-system", other_option)
    odd_rest = stack.add_restapi("--cluster-id=x")
    arguments = ["serve", "--zone=default/main", f"--kubeconfig={stack.kubeconfig}", "--no-rest"]
    odd_pod = Service("odd", [*arguments, other_option], tmp_path, dns=True)
    stack.services.append(odd_pod)
    pod = Service("pod", arguments, tmp_path, dns=True)
    stack.services.append(pod)
    odd, agreeing = [odd_rest, odd_pod], [stack.restapi, pod]

    def warnings(services):
        return [service.log_file.read_text().count(WARNING) for service in services]

    def exported(services):
        return [service.metric(METRIC) for service in services]

    cluster.serve(zone(sources={"dnsEndpoints": {}}), entry("web", A=ONE))
    for follower in odd + agreeing:
        follower.wait()
    odd_pod.answers("web.ex.test", ONE)

    exposed = endpoint("app", target("localtargets-app.ex.test", ["10.0.0.1"]))
    cluster.apply(exposed)
    pod.answers("localtargets-app.ex.test", ["10.0.0.1"])
    for number in range(20):
        cluster.apply(entry("busy", TXT=[str(number)]))
    cluster.serve(entry("web", A=TWO))
    pod.answers("web.ex.test", TWO)
    until(lambda: exported(odd) == [1, 1], 3 * GRACE)
    assert odd_pod.ask("web.ex.test").values == ONE
    assert exported(agreeing) == [0, 0]

    cluster.delete(exposed)
    odd_pod.answers("web.ex.test", TWO)
    until(lambda: exported(odd) == [0, 0])
    assert (warnings(odd), warnings(agreeing)) == ([1, 1], [0, 0])
