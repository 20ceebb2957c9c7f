"""The installed package works outside the checkout, with no other program."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import dns.message
import dns.query
import pytest
import yaml

from kubedns.local import web
from kubedns.local.ports import free_port
from kubedns.local.process import Process
from kubedns_common.service.address import Address
from tests.support import needs
from tests.support.pages import block
from tests.support.waiting import until

CHECKOUT = Path(__file__).parents[2]
BARE = {"PATH": ""}

pytestmark = pytest.mark.timeout(600)


def run(*argv, **settings):
    done = subprocess.run(argv, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    # `build` makes the wheel from the source distribution, so that is tested too.
    run(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
    (built,) = folder.glob("*.whl")
    return built


def git_url(folder):
    """Return the URL of a repository of the working tree, so that uncommitted changes are tested too."""
    git = [
        needs.program("git"),
        f"--git-dir={folder}",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
    ]
    run(*git, "init", "--bare")
    run(*git, "--work-tree=.", "add", "--all", cwd=CHECKOUT)
    run(*git, "--work-tree=.", "commit", "--no-gpg-sign", "--message=Test", cwd=CHECKOUT)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """One environment for both sources, so that the dependencies are installed once."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True, with_pip=True)
    return folder / "bin"


@pytest.fixture(scope="module", params=[wheel, git_url])
def kubedns(request, environment, tmp_path_factory):
    source = request.param(tmp_path_factory.mktemp("source"))
    no_compiler = os.environ | {"CC": "/no/compiler"}
    run(
        environment / "pip",
        "install",
        "--no-compile",
        "-c",
        CHECKOUT / "constraints.txt",
        source,
        env=no_compiler,
    )
    # The wheel was built with a compiler, if this machine has one.
    built = list(environment.parent.glob("lib/*/site-packages/kubedns_nameserver/serve/native/*.so"))
    has_loop = request.param is wheel and needs.has_compiled_loop()
    assert len(built) == (1 if has_loop else 0)
    yield environment / "kubedns"
    run(environment / "pip", "uninstall", "--yes", "kubedns")


def test_the_crds_ship_in_the_package(kubedns, tmp_path):
    printed = run(kubedns, "crds", "--all", cwd=tmp_path, env=BARE)
    kinds = {crd["spec"]["names"]["kind"] for crd in yaml.safe_load_all(printed)}
    assert kinds >= {"HostedZone", "CoreDNSEntry"}


def test_serve_answers_dns_and_rest(kubedns, tmp_path, monkeypatch):
    shutil.copytree(CHECKOUT / "examples", tmp_path / "zones")
    monkeypatch.chdir(tmp_path)
    address, rest = Address("127.0.0.1", free_port()), Address("127.0.0.1", free_port())
    argv = [kubedns, "serve", "zones", f"--dns={address}", f"--rest={rest}"]
    server = Process("serve", argv, tmp_path / "serve.log", BARE)
    server.start()
    try:
        server.wait_until(lambda: web.request(rest, "/readyz").ok)
        query = dns.message.make_query("www.example.org", "A")
        reply = dns.query.udp(query, address.host, port=address.port, timeout=10)
        assert [str(record) for record in reply.answer[0]] == ["192.0.2.10"]
        lookup = web.request(rest, "/api/v1/zones/default/default/example-org/www.example.org")
        assert "192.0.2.10" in lookup.text
        until(lambda: "example.org" in web.request(rest, "/").text)
        assert web.request(rest, "/console/static/console.css").ok
    finally:
        server.stop()
    assert server.returncode == 0


def test_the_readme_checks_and_imports(kubedns, tmp_path):
    shutil.copytree(CHECKOUT / "examples", tmp_path / "examples")
    (tmp_path / "db.example.org").write_text(
        "@ 60 SOA ns ops 1 7200 1800 1209600 300\n@ NS ns\nns A 192.0.2.53\n"
    )
    _, check, convert = (
        line.partition("#")[0].split()[1:] for line in block("README.md", "kubedns check").splitlines()
    )
    assert "faults: 0" in run(kubedns, *check, cwd=tmp_path, env=BARE)
    assert "A: [192.0.2.53]" in run(kubedns, *convert, cwd=tmp_path, env=BARE)


def test_up_says_how_to_get_its_programs(kubedns, tmp_path):
    done = subprocess.run([kubedns, "up"], cwd=tmp_path, env=BARE, capture_output=True, text=True)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "is not installed. Run `make setup`" in line
    assert not list(tmp_path.iterdir())
