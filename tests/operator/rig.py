"""One test's services, namespace and pods."""

from kubedns_common.kube.resources import Ref, collection_path
from tests.support import node, objects
from tests.support.cluster import Cluster
from tests.support.objects import condition
from tests.support.stack import Stack, loopback
from tests.support.waiting import until

GENERATED = (
    "Deployment",
    "Service",
    "PodDisruptionBudget",
    "ServiceAccount",
    "Secret",
    "Role",
    "RoleBinding",
    "Lease",
    "CoreDNSEntry",
    "ConfigMap",
)


def _generated_in(cluster):
    return [
        Ref(kind, item["metadata"]["namespace"], item["metadata"]["name"])
        for kind in GENERATED
        for item in cluster.call("GET", collection_path(kind) + "?labelSelector=target")["items"]
    ]


class Rig(Stack):
    """A stack with two clusters, `dataplane` and `other`, and a namespace that no other test uses.

    `runtime` is the cluster that gets the zones' pods. It is the dataplane until `separate` is called.
    """

    def __init__(self, dataplane, runtime, kubeconfigs, directory, namespace):
        super().__init__(directory, kubeconfigs / "dataplane.kubeconfig")
        self.dataplane, self.other = Cluster(dataplane), Cluster(runtime)
        self.runtime = self.dataplane
        self.runtime_kubeconfig = kubeconfigs / "runtime.kubeconfig"
        self.source_flag = f"--source-kubeconfig={kubeconfigs / 'source.kubeconfig'}"
        self.target_flag = f"--target-kubeconfig={kubeconfigs / 'target.kubeconfig'}"
        self.namespace = namespace
        self.resolver = loopback()  # A test may run a DNS server here. No other is ever asked.
        self.cluster_flags = [f"--kubeconfig={self.kubeconfig}"]

    def separate(self):
        self.runtime = self.other
        self.cluster_flags.append(f"--runtime-kubeconfig={self.runtime_kubeconfig}")

    def add_deployer(self, *flags):
        return self.add(
            "deployer", *self.cluster_flags, "--identity=test", f"--server-nats-url={self.broker.url}", *flags
        )

    def add_provider(self, *flags, **options):
        return self.add(
            "cname-provider",
            *self.cluster_flags,
            "--identity=test",
            f"--resolvers={self.resolver}",
            *flags,
            **options,
        )

    def add_replicator(self, *flags, **options):
        return self.add(
            "replicator", self.source_flag, self.target_flag, "--identity=test", *flags, **options
        )

    def operate(self, *flags, provider=(), placement="dedicated"):
        """Start the operator's services. `flags` go to the deployer, and `provider` to the cname-provider.

        With `provider=None` there is no cname-provider.
        """
        self.watcher = self.add_watcher()
        self.snapshot = self.add_snapshot(f"--placement={placement}")
        self.deployer = self.add_deployer(f"--placement={placement}", *flags)
        self.provider = None if provider is None else self.add_provider(*provider)
        for service in self.services:
            service.wait()

    def redeploy(self, *flags):
        self.deployer.stop()
        self.deployer = self.add_deployer(*flags).wait()

    def zone(self, name="main", domains="ex.test", **spec):
        return objects.zone(name, domains, self.namespace, **spec)

    def entry(self, name, names=None, zone="main", **spec):
        return objects.entry(name, names, zone, self.namespace, **spec)

    def status(self, obj):
        return self.dataplane.get(obj).get("status", {})

    def ref(self, zone, kind="Deployment"):
        """Wait until the zone's generated object of this kind exists, and return its Ref."""

        def named_workload():
            workload = self.status(zone).get("workload", {})
            return workload if workload.get("name") else None

        workload = until(named_workload)
        ref = Ref(kind, workload["namespace"], workload["name"])
        until(lambda: self.runtime.read(ref))
        return ref

    def reaches(self, zone, kind, reason, *, pods=None):
        """Wait for a condition's reason, and return its message.

        If `pods` is True or False, the zone's pods are meanwhile reported as ready or as not ready.
        """
        deployment = None if pods is None else self.ref(zone)
        seen = {}

        def probe():
            nonlocal seen
            if deployment:
                node.report_pods(self.runtime, deployment.namespace, deployment.name, ready=pods)
            seen = condition(self.dataplane.get(zone), kind)
            return seen.get("reason") == reason

        try:
            until(probe)
        except AssertionError:
            raise AssertionError(f"{kind} is not {reason}: {seen}") from None
        return seen["message"]

    def report_pods_until(self, probe, namespace, app=None, timeout=30):
        """Report the namespace's pods as ready, as they appear, until `probe` returns something true."""

        def report_and_probe():
            node.report_pods(self.runtime, namespace, app)
            return probe()

        until(report_and_probe, timeout)

    def run_pod(self, zone, name="pod"):
        return self.run_pod_of(self.runtime.read(self.ref(zone)), name)

    def run_pod_of(self, deployment, name="pod"):
        pod = node.run_pod(self.runtime, deployment, self.directory / name)
        self.services.append(pod)
        return pod

    def generated(self):
        """Return a Ref for each generated object in either cluster."""
        return _generated_in(self.dataplane) + _generated_in(self.other)

    def gone(self, zone):
        until(lambda: self.dataplane.read(Ref.of(zone)) is None)

    def kill_services(self):
        for service in self.services:
            service.kill()

    def close(self):
        """Stop everything, empty both clusters for the next test, and return the logs."""
        self.kill_services()
        super().close()
        for cluster in (self.dataplane, self.other):
            cluster.clear()
            for ref in _generated_in(cluster):
                cluster.request("DELETE", ref.path)
            # The killed processes have not released their Leases.
            cluster.request("DELETE", collection_path("Lease", "default"))
        return self.logs()
