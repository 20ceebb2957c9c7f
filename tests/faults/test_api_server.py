"""An API server that fails. The writer goes past the proxy, so only the first and the last fault stop it."""

import os
import shutil
import subprocess

import pytest

from kubedns.local import programs
from tests.support.waiting import until


def await_requests(proxy, text, count):
    proxy.requests.clear()
    until(lambda: sum(text in path for path in proxy.requests[:]) >= count)


def test_down(system, healed, dice):
    system.plane.apiserver.kill()
    system.endure(dice.uniform(10, 12))
    system.plane.start()
    healed()


def test_silent(system, healed, dice):
    """Requests that were sent meanwhile are never answered."""
    system.proxy.silent = True
    system.proxy.stall()
    system.endure(dice.uniform(11, 16))
    system.proxy.silent = False
    healed()


def test_410_for_every_watch(system, healed):
    proxy = system.proxy
    proxy.rewrite = lambda query: query | ({"resourceVersion": "1"} if "watch" in query else {})
    proxy.cut()
    try:
        until(lambda: "HTTP 410" in system.pod("watcher").log_file.read_text())
        system.endure(edits=20)
    finally:
        proxy.rewrite = lambda query: query
    healed()


@pytest.mark.parametrize("share", [0.5, 1])
def test_429(system, healed, dice, share):
    with system.proxy.failing(lambda request: dice.random() < share and 429):
        system.endure(12)
    healed()


@pytest.mark.parametrize("status", [410, pytest.param(500, marks=pytest.mark.short)])
def test_page_two_of_a_list_fails(system, healed, status):
    proxy = system.proxy
    proxy.rewrite = lambda query: query | ({"limit": "3"} if "limit" in query else {})
    try:
        with proxy.failing(lambda request: "continue" in request.query and status):
            proxy.cut()
            await_requests(proxy, "corednsentries?limit=500&continue", 10)
            system.endure(edits=10)
    finally:
        proxy.rewrite = lambda query: query
    healed()


def etcd_tool(*names):
    """Return the first of these programs that is in etcd's own folder or on PATH."""
    folders = os.pathsep.join([str(programs.find("etcd").resolve().parent), *os.get_exec_path()])
    found = next(filter(None, (shutil.which(name, path=folders) for name in names)), None)
    assert found, f"install {names[0]}"
    return found


def test_restored_from_an_older_backup(system, healed, tmp_path):
    plane, writer, backup = system.plane, system.writer, tmp_path / "backup.db"
    flags = dict(flag.split("=", 1) for flag in plane.etcd.argv[1:])
    with writer.held():
        writer.correct_typos()
        system.settle()
        endpoint = f"--endpoints={flags['--advertise-client-urls']}"
        subprocess.run([etcd_tool("etcdctl"), endpoint, "snapshot", "save", backup], check=True)
        remembered, uids = writer.remember(), system.observer.remember()
    system.endure(edits=30)
    with writer.held():
        system.settle()
        plane.apiserver.kill()
        plane.etcd.kill()
        shutil.rmtree(flags["--data-dir"])
        kept = [f"{name}={flags[name]}" for name in flags if name.startswith(("--data-dir", "--initial-"))]
        subprocess.run([etcd_tool("etcdutl", "etcdctl"), "snapshot", "restore", backup, *kept], check=True)
        writer.rewind(*remembered)
        system.observer.rewind(uids)
        plane.start()
        healed()
