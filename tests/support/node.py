"""What a kubelet would do: run a Deployment's container from its own spec, and report on its pods."""

import base64

from kubedns_common.kube.resources import Ref, collection_path
from tests.support.stack import Service

MERGE = "application/merge-patch+json"

# Only the fixed path of the in-cluster credentials is redirected.
_LAUNCH = """
import os, sys
from importlib.metadata import entry_points
if folder := os.environ.get("ACCOUNT"):
    from kubernetes_asyncio.config import incluster_config as config
    config.SERVICE_TOKEN_FILENAME, config.SERVICE_CERT_FILENAME = folder + "/token", folder + "/ca.crt"
entry_points(group="console_scripts")[sys.argv.pop(1)].load()()
"""


def run_pod(cluster, deployment, folder):
    """Start the Deployment's container. Its volumes become folders, and its ports free ones on loopback."""
    namespace, pod = deployment["metadata"]["namespace"], deployment["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    volumes = {volume["name"]: volume for volume in pod["volumes"]}
    arguments = [item for item in container["args"] if not item.startswith(("--dns=", "--probes="))]
    folder.mkdir(exist_ok=True)
    for mount in container["volumeMounts"]:
        path = folder / mount["name"]
        path.mkdir(exist_ok=True)
        if source := volumes[mount["name"]].get("secret"):
            _mount_secret(cluster, namespace, source, path)
        if mount["mountPath"] != "/tmp":
            arguments = [item.replace(f"={mount['mountPath']}", f"={path}") for item in arguments]
    env = {"ACCOUNT": ""}
    if pod["automountServiceAccountToken"]:
        env = _mount_account(cluster, namespace, pod["serviceAccountName"], folder / "account")
    return Service(
        "pod", [*container["command"], *arguments], folder, dns=True, launcher=("-c", _LAUNCH), env=env
    )


def _mount_secret(cluster, namespace, source, folder):
    secret = cluster.read(Ref("Secret", namespace, source["secretName"]))
    if secret is None and source.get("optional"):
        return
    for name, value in secret["data"].items():
        (folder / name).write_bytes(base64.b64decode(value))


def _mount_account(cluster, namespace, account, folder):
    """Write the account's credentials, and return the environment that leads to them."""
    folder.mkdir(exist_ok=True)
    (folder / "token").write_text(cluster.token(namespace, account))
    (folder / "ca.crt").write_bytes(cluster.plane.ca_file.read_bytes())
    host, port = cluster.plane.address
    return {"ACCOUNT": str(folder), "KUBERNETES_SERVICE_HOST": host, "KUBERNETES_SERVICE_PORT": str(port)}


def report_pods(cluster, namespace, app=None, *, ready=True):
    """Set the Ready condition of the pods that the controller manager has made."""
    path = collection_path("Service", namespace).replace("services", "pods")
    query = f"?labelSelector=app%3D{app}" if app else ""
    long_ago = "2000-01-01T00:00:00Z"  # So no pod has to wait for minReadySeconds.
    condition = {"type": "Ready", "status": str(ready), "lastTransitionTime": long_ago}
    patch = {"status": {"phase": "Running", "conditions": [condition]}}
    for pod in cluster.call("GET", path + query)["items"]:
        present = [(each["type"], each["status"]) for each in pod["status"].get("conditions", ())]
        if present != [("Ready", str(ready))]:
            cluster.request("PATCH", f"{path}/{pod['metadata']['name']}/status", patch, MERGE)


def report_balancer(cluster, service, *points):
    cluster.call(
        "PATCH", service.path + "/status", {"status": {"loadBalancer": {"ingress": list(points)}}}, MERGE
    )
