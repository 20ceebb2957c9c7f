"""What the images hold."""

import json
import os

import pytest

from tests.ship.commands import run

_CONTENT = """
import json, os, pathlib
from importlib.util import cache_from_source
root = pathlib.Path("/opt/kubedns")
sources = [*root.rglob("*.py"), pathlib.Path(json.__file__)]
print(json.dumps({
    "user": os.getuid(),
    "packages": [path.parent.name for path in root.glob("*/__init__.py")],
    "loop": [path.name for path in root.glob("kubedns_nameserver/serve/native/*.so")],
    "uncompiled": [str(path) for path in sources if not os.path.exists(cache_from_source(path))],
}))
"""


def run_in(image, program, *arguments):
    return run("docker", "run", "--rm", "--network=none", f"--entrypoint={program}", image, *arguments)


def content(image):
    return json.loads(run_in(image, "python", "-Bc", _CONTENT))


def test_the_name_server_holds_only_what_it_needs(images):
    found = content(images["kubedns-nameserver"])
    assert (found["user"], found["uncompiled"]) == (65532, [])
    assert found["loop"] == ["_core.abi3.so"]
    libraries = {
        "cachetools",
        "cffi",
        "click",
        "dns",
        "maxminddb",
        "msgpack",
        "nacl",
        "nats",
        "nkeys",
        "prometheus_client",
        "pycparser",
    }
    assert set(found["packages"]) == libraries | {"kubedns_common", "kubedns_nameserver"}


def test_a_service_holds_no_other(images):
    found = content(images["kubedns-watcher"])
    assert (found["user"], found["uncompiled"]) == (65532, [])
    assert {name for name in found["packages"] if "kubedns" in name} == {"kubedns_common", "kubedns_watcher"}


@pytest.mark.parametrize("program", ["/manager", "nats-server"])
def test_the_full_image_can_stand_in_for_the_go_operator(images, program):
    assert "Usage" in run_in(images["kubedns"], program, "--help")


@pytest.mark.skipif("TEST_NATS_SERVER" not in os.environ, reason="TEST_NATS_SERVER names no release")
@pytest.mark.parametrize("image", ["kubedns-nats", "kubedns"])
def test_the_images_hold_the_nats_server_under_test(images, image):
    held = run_in(images[image], "nats-server", "--version")
    assert held == run(os.environ["TEST_NATS_SERVER"], "--version")
