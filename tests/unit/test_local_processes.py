"""Child processes, their supervisor, their ports and their certificates."""

import os
import signal
import socket
import ssl
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import pytest

from kubedns.local.pki import Pki
from kubedns.local.ports import SHARE_VARIABLE, free_port, kept_port
from kubedns.local.process import Process
from kubedns.local.supervisor import STEADY, Supervisor


@pytest.fixture
def python(tmp_path):
    made = []

    def make(code):
        made.append(Process("child", [sys.executable, "-uc", f"import signal\n{code}"], tmp_path / "log"))
        return made[-1]

    yield make
    for process in made:
        process.kill()


def test_a_process_that_ignores_sigterm_is_killed(python):
    process = python("signal.signal(signal.SIGTERM, signal.SIG_IGN); print('deaf'); signal.pause()")
    process.start()
    process.wait_until(process.log_file.read_text)
    process.stop(timeout=0.1)
    assert (process.running, process.pid, process.returncode) == (False, None, -signal.SIGKILL)


def test_a_process_outlives_the_thread_that_started_it(python):
    process = python("print('here'); signal.pause()")
    thread = threading.Thread(target=process.start)
    thread.start()
    thread.join()
    process.wait_until(process.log_file.read_text)
    process.stop()
    assert process.returncode == -signal.SIGTERM


def test_a_failed_start_quotes_the_log(python):
    process = python("raise SystemExit('no such flag')")
    process.start()
    with pytest.raises(click.ClickException, match=r"child exited with status 1 before .*\n  no such flag"):
        process.wait_until(lambda: False)


def test_restarts_back_off_until_a_run_is_steady(python):
    process, now = python("signal.pause()"), 0
    supervisor = Supervisor(lambda: now)
    process.start()
    supervisor.watch(process)

    def downtime():
        nonlocal now
        process.kill()
        died = now
        supervisor.tick()
        while not process.running:
            now += 0.125
            supervisor.tick()
        return now - died

    assert [downtime() for _ in range(8)] == [0.25, 0.5, 1, 2, 4, 8, 16, 16]
    now += STEADY
    assert downtime() == 0.25


def test_a_child_keeps_to_the_share_of_ports_that_it_is_given():
    code = "from kubedns.local.ports import free_port; print({free_port() % 6 for _ in range(5)})"
    environment = os.environ | {SHARE_VARIABLE: "4/6"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "{4}\n"


def test_a_process_keeps_its_share_of_ports_when_it_sets_another_for_its_children():
    code = f"""
import os
from kubedns.local.ports import free_port
free_port()
os.environ["{SHARE_VARIABLE}"] = "5/6"
print({{free_port() % 6 for _ in range(5)}})
"""
    environment = os.environ | {SHARE_VARIABLE: "4/6"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "{4}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_free_ports_differ_and_are_not_ephemeral():
    low, high = map(int, Path("/proc/sys/net/ipv4/ip_local_port_range").read_text().split())
    ports = {free_port() for _ in range(50)}
    assert len(ports) == 50
    assert not [port for port in ports if low <= port <= high]


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_a_port_is_kept_while_it_is_free(tmp_path, kind):
    port = kept_port(tmp_path, "thing")
    assert kept_port(tmp_path, "thing") == port
    with socket.socket(type=kind) as occupant:
        occupant.bind(("127.0.0.1", port))
        other = kept_port(tmp_path, "thing")
    assert other != port
    assert kept_port(tmp_path, "thing") == other


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_certificate_passes_strict_verification(tmp_path, host):
    pki = Pki(tmp_path)
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(pki.certificate_file, pki.key_file)
    client = ssl.create_default_context(cafile=pki.ca_file)
    client.verify_flags |= ssl.VERIFY_X509_STRICT
    near, far = socket.socketpair()
    with ThreadPoolExecutor() as pool:
        accepted = pool.submit(server.wrap_socket, far, server_side=True)
        with client.wrap_socket(near, server_hostname=host) as connection, accepted.result():
            assert host in dict(connection.getpeercert()["subjectAltName"]).values()


def test_secrets_are_private_and_kept(tmp_path):
    token = Pki(tmp_path).token
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}
    assert Pki(tmp_path).token == token


def test_a_token_file_that_has_only_the_admin_gets_a_user_for_the_services(tmp_path):
    admin = "0123,admin,admin,system:masters"
    (tmp_path / "tokens.csv").write_text(f"{admin}\n")
    pki = Pki(tmp_path)
    assert (pki.token, Pki(tmp_path).services_token) == ("0123", pki.services_token)
    lines = pki.token_file.read_text().splitlines()
    assert lines == [admin, f"{pki.services_token},kubedns,kubedns,system:masters"]
