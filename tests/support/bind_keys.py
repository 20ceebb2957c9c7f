"""DNSSEC key files, as BIND makes them."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from tests.support import needs


class BindKey(NamedTuple):
    """A key pair on disk, known by the path of its private half."""

    private: Path

    @property
    def tag(self):
        return int(self.private.stem.rpartition("+")[2])

    def ds(self):
        line = _run("dnssec-dsfromkey", "-2", self.private.with_suffix(".key"))
        return line.partition(" DS ")[2]


def bind_key(folder, algorithm, *options, domain="ex.test"):
    folder.mkdir(exist_ok=True)
    name = _run("dnssec-keygen", "-q", "-K", folder, "-a", algorithm, *options, domain)
    return BindKey(folder / f"{name}.private")


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def _run(program, *arguments):
    command = [needs.program(program), *arguments]
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout.strip()
