"""Two API servers with controller managers, and services that have only the shipped permissions."""

import itertools
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kubedns.local.control_plane import ControlPlane
from kubedns.local.pki import Pki
from kubedns.local.process import Process
from tests.operator.rig import Rig
from tests.support import needs
from tests.support.cluster import Cluster

RBAC = Path(__file__).parents[2] / "deploy" / "rbac"
CONTROLLERS = "garbagecollector,namespace,serviceaccount,serviceaccount-token,deployment,replicaset"

_numbers = itertools.count()


def idle_plane(folder):
    """Return a control plane without watch caches, which cost 5% of a core. Up to nine planes run at once."""
    plane = ControlPlane(folder)
    plane.apiserver.argv.append("--watch-cache=false")
    return plane


def controller_manager(plane):
    folder = plane.kubeconfig.parent
    arguments = [
        f"--kubeconfig={plane.kubeconfig}",
        "--secure-port=0",
        "--leader-elect=false",
        f"--root-ca-file={plane.ca_file}",
        f"--service-account-private-key-file={Pki(folder / 'pki').service_account_key_file}",
        f"--controllers={CONTROLLERS}",
    ]
    return Process(
        "controllers", [needs.program("kube-controller-manager"), *arguments], folder / "controllers.log"
    )


@pytest.fixture(scope="package")
def planes(tmp_path_factory):
    """Give the dataplane, which is also a runtime, a second runtime, and a folder of limited kubeconfigs."""
    planes = [idle_plane(tmp_path_factory.mktemp(name)) for name in ("dataplane", "runtime")]
    managers = list(map(controller_manager, planes))
    folder = tmp_path_factory.mktemp("kubeconfigs")
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(ControlPlane.start, planes))
        for plane, manager, path in zip(planes, managers, (RBAC, RBAC / "runtime.yaml"), strict=True):
            manager.start()
            assert Cluster(plane).kubectl("apply", "-f", str(path)).returncode == 0
        for plane, role in zip(planes, ("target", "source"), strict=True):
            cluster = Cluster(plane)
            assert cluster.kubectl("apply", "-f", str(RBAC / f"replication/{role}.yaml")).returncode == 0
            user = {"token": cluster.token("dns-system", f"replication-{role}")}
            cluster.kubeconfig(folder / f"{role}.kubeconfig", user=user)
        flags = [
            f"--{role}-kubeconfig={plane.kubeconfig}"
            for role, plane in zip(("dataplane", "runtime"), planes, strict=True)
        ]
        subprocess.run(
            [sys.executable, "-m", "kubedns", "kubeconfig", "--local", f"--dir={folder}", *flags], check=True
        )
        yield *planes, folder
    finally:
        for each in (*managers, *planes):
            each.stop()


@pytest.fixture(scope="package")
def third(tmp_path_factory):
    plane = idle_plane(tmp_path_factory.mktemp("third"))
    plane.start()
    yield plane
    plane.stop()


@pytest.fixture
def rig(planes, tmp_path):
    rig = Rig(*planes, tmp_path, f"team{next(_numbers)}")
    yield rig
    logs = rig.close()
    print(logs)  # This is shown if the test fails.
    assert "Traceback" not in logs
    # The shipped permissions are enough.
    assert not re.search(r'(controller-manager|replication-\w+)" cannot', logs)
