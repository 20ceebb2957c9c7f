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
)


class Rig(Stack):
    def __init__(self, dataplane, runtime, kubeconfigs, directory, namespace):
        super().__init__(directory, kubeconfigs / "dataplane.kubeconfig")
        self.dataplane, self.other = Cluster(dataplane), Cluster(runtime)
        self.runtime = self.dataplane
        self.runtime_kubeconfig = kubeconfigs / "runtime.kubeconfig"
        self.replication_flags = [
            f"--{role}-kubeconfig={kubeconfigs / role}.kubeconfig" for role in ("source", "target")
        ]
        self.namespace = namespace
        self.resolver = loopback()  # where a test may run a DNS server; no other is ever asked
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
        return self.add("replicator", *self.replication_flags, "--identity=test", *flags, **options)

    def operate(self, *flags, provider=(), placement="dedicated"):
        self.watcher = self.add_watcher()
        self.snapshot = self.add_snapshot(f"--placement={placement}")
        self.deployer = self.add_deployer(f"--placement={placement}", *flags)
        self.provider = provider is not None and self.add_provider(*provider)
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
        """One of the zone's generated objects, once it exists."""
        workload = until(lambda: (found := self.status(zone).get("workload", {})).get("name") and found)
        ref = Ref(kind, workload["namespace"], workload["name"])
        until(lambda: self.runtime.read(ref))
        return ref

    def reaches(self, zone, kind, reason, *, pods=None):
        """Wait for a condition's reason and give its message. Meanwhile `pods` are ready or not."""
        ref = pods is not None and self.ref(zone)

        def probe():
            if ref:
                node.report_pods(self.runtime, ref.namespace, ref.name, ready=pods)
            probe.seen = condition(self.dataplane.get(zone), kind)
            return probe.seen.get("reason") == reason

        try:
            until(probe)
        except AssertionError:
            raise AssertionError(f"{kind} is not {reason}: {probe.seen}") from None
        return probe.seen["message"]

    def run_pod(self, zone, name="pod"):
        self.services.append(
            node.run_pod(self.runtime, self.runtime.read(self.ref(zone)), self.directory / name)
        )
        return self.services[-1]

    def generated(self):
        """Every labelled object in both clusters, with its version."""
        return {
            (cluster is self.other, kind, item["metadata"]["namespace"], item["metadata"]["name"]): item[
                "metadata"
            ]["resourceVersion"]
            for cluster in (self.dataplane, self.other)
            for kind in (*GENERATED, "CoreDNSEntry", "ConfigMap")
            for item in cluster.call("GET", collection_path(kind) + "?labelSelector=target")["items"]
        }

    def gone(self, zone):
        until(lambda: self.dataplane.read(Ref.of(zone)) is None)

    def close(self):
        for service in self.services:
            service.kill()
        super().close()
        self.dataplane.clear()
        self.other.clear()
        for other, *ref in self.generated():
            (self.other if other else self.dataplane).request("DELETE", Ref(*ref).path)
        for cluster in (self.dataplane, self.other):  # of the processes that were just killed
            cluster.request("DELETE", collection_path("Lease", "default"))
        return self.logs()
