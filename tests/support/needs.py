"""What a test needs of the machine. Without it the test is skipped, but under CI=true it fails."""

import importlib.util
import os

import pytest

from kubedns.local import programs


def lacking(what):
    """Skip the test, or in CI fail it."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"needs {what}, and CI may skip nothing", pytrace=False)
    pytest.skip(f"needs {what}")


def program(name):
    """Return the path of a program that `make setup` does not insist on."""
    try:
        return programs.find(name)
    except programs.MissingProgram:
        lacking(f"the program {name}")


def root(purpose):
    if os.geteuid() != 0:
        lacking(f"root, {purpose}")


def has_compiled_loop():
    return importlib.util.find_spec("kubedns_nameserver.serve.native._core") is not None


def compiled_loop():
    if not has_compiled_loop():
        lacking("the compiled loop, which is built with the program cc and Python's headers")
