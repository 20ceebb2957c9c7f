"""The command lines of docs/guides/operator.md."""

import base64
import os
import signal
import subprocess
import sys
from pathlib import Path

import yaml

from kubedns.local import programs
from kubedns.local.process import Process
from kubedns_common.kube.resources import Ref
from tests.support import node
from tests.support.cluster import Cluster
from tests.support.pages import ROOT, adapted, commands, inline

PAGE = "docs/guides/operator.md"
A = ["192.0.2.1"]


def environment(rig, kubeconfig):
    folders = Path(sys.executable).parent, Path(programs.find("kubectl")).parent, os.environ["PATH"]
    return os.environ | {
        "PATH": ":".join(map(str, folders)),
        "KUBECONFIG": str(kubeconfig),
        "KUBECACHEDIR": str(rig.dataplane.plane.kubeconfig.with_name("kubectl-cache")),
        "KUBEDNS_NATS_URL": rig.broker.url,
        "KUBEDNS_RESOLVERS": str(rig.resolver),
    }


def as_admin(rig, *lines):
    env = environment(rig, rig.dataplane.plane.kubeconfig)
    subprocess.run(["bash", "-ec", "\n".join(lines)], cwd=ROOT, env=env, check=True)


def test_services_that_are_started_by_hand_give_a_zone_its_server(rig):
    crds, rbac, *start = commands(PAGE, "kubedns deployer")
    as_admin(rig, crds, rbac)
    ours = {"nats://nats.dns-system:4222": rig.broker.url, "REGISTRY": "r.test", "TAG": "1"}
    argv = "bash", "-ec", adapted("\n".join(start), ours)
    shell = Process("shell", argv, rig.directory / "shell.log", environment(rig, rig.kubeconfig))
    shell.start()
    rig.services.append(shell)
    group = shell.pid
    try:
        zone = rig.zone()
        rig.dataplane.apply(zone, rig.entry("web", A=A))
        # Only a `snapshot` that knows the placement waits for pods.
        shell.wait_until(lambda: "waiting for a ready pod" in rig.status(zone).get("message", ""))
        (container,) = rig.runtime.read(rig.ref(zone))["spec"]["template"]["spec"]["containers"]
        assert container["image"] == "r.test/kubedns-nameserver:1"
        rig.run_pod(zone).answers("web.ex.test", A, 120)
        rig.reaches(zone, "Runtime", "RuntimeAvailable", pods=True)
        node.report_balancer(rig.runtime, rig.ref(zone, "Service"), {"hostname": "lb.cloud.test"})
        shell.wait_until(lambda: rig.status(zone)["state"] == "Ready")
        assert rig.status(zone)["nameServers"] == ["lb.cloud.test"]
    finally:
        os.killpg(group, signal.SIGKILL)


def test_the_runtime_gets_a_kubeconfig_for_the_dataplanes_account(rig):
    files = {" D": f" {rig.dataplane.plane.kubeconfig}", " R": f" {rig.other.plane.kubeconfig}"}
    as_admin(rig, adapted(inline(PAGE, "kubedns kubeconfig"), files))
    secret = rig.other.read(Ref("Secret", *inline(PAGE, "controller-manager-dataplane").split("/")))
    config = yaml.safe_load(base64.b64decode(secret["data"]["kubeconfig"]))
    user = Cluster(rig.dataplane.plane)
    user.bearer = config["users"][0]["user"]["token"]
    assert config["clusters"][0]["cluster"]["server"] == rig.dataplane.plane.url
    review = user.call("POST", "/apis/authentication.k8s.io/v1/selfsubjectreviews", {"metadata": {}})
    assert review["status"]["userInfo"]["username"] == "system:serviceaccount:dns-system:controller-manager"
