"""Fixtures that a test file asks for with `pytest.mark.usefixtures`."""

import sys

import pytest

from tests.support import needs


@pytest.fixture(scope="module")
def compiled_loop():
    if sys.platform != "linux":
        pytest.skip("the compiled loop needs Linux")
    needs.compiled_loop()


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
