"""Programs from package managers."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from kubedns.local.install import Unavailable
from kubedns.local.programs import PROGRAMS


def from_conda_forge(name: str, folder: Path) -> Path:
    package = PROGRAMS[name].conda
    if not package:
        raise Unavailable("has no package of it")
    manager = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if not manager:
        raise Unavailable("needs micromamba, mamba or conda on PATH")
    _run(manager, "create", "--yes", "--prefix", folder, "--override-channels", "-c", "conda-forge", package)
    return folder / "bin" / name


def from_debian(name: str, folder: Path) -> Path:
    package = PROGRAMS[name].debian
    if not package:
        raise Unavailable("is not used for it")
    if not (shutil.which("apt-get") and shutil.which("dpkg")):
        raise Unavailable("needs apt-get and dpkg on PATH")
    if PROGRAMS[name].shared_libraries:
        _install_package(package)
        root = Path("/")
    else:
        _unpack_package(package, folder)
        root = folder
    for path in root.glob(f"usr/*bin/{name}"):
        return path
    raise Unavailable(f"the package {package} holds no {name}")


def _install_package(package: str) -> None:
    if os.geteuid() != 0:
        raise Unavailable(f"needs root: sudo apt-get install {package}")
    _run("apt-get", "update")
    _run("apt-get", "install", "--yes", "--no-install-recommends", package)


def _unpack_package(package: str, folder: Path) -> None:
    """Unlike an installation, this needs no root and starts no service."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            _run("apt-get", "download", package, cwd=scratch)
        except Unavailable:
            # The system's package lists are absent or stale, and only root may update them.
            Path(scratch, "lists", "partial").mkdir(parents=True)
            private = ("-o", f"Dir::State::Lists={scratch}/lists", "-o", f"Dir::Cache={scratch}")
            _run("apt-get", *private, "update")
            _run("apt-get", *private, "download", package, cwd=scratch)
        for archive in Path(scratch).glob("*.deb"):
            _run("dpkg", "--extract", archive, folder)


def _run(*argv: str | Path, cwd: str | None = None) -> None:
    done = subprocess.run(argv, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        tail = (done.stderr or done.stdout).strip().splitlines()[-5:]
        raise Unavailable("\n    ".join([f"{argv[0]} failed:", *tail]))
