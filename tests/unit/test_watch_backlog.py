"""When a watch that was refused with 429 counts as complete again."""

import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from kubedns_common.api.keys import ENTRY
from kubedns_common.kube import watch
from kubedns_common.kube.client import ThrottledError
from kubedns_common.kube.resources import KINDS


class ScriptEndedError(Exception):
    pass


class Script:
    """Stands in for the API server, because a real one cannot be told when to end a watch.

    Each of `watches` lists the events of one watch, or is None for one that is refused. The first watch is
    always refused. The script also stands in for the mirror, and notes in `heard` what that is told.
    """

    def __init__(self, watches):
        self._watches, self.heard = [None, *watches], []

    async def served_version(self, kind, member):
        return KINDS[kind].api_version

    async def list_at(self, *arguments):
        return [], "1"

    @asynccontextmanager
    async def stream(self, *arguments, **options):
        if not self._watches:
            raise ScriptEndedError
        events = self._watches.pop(0)
        if events is None:
            refusal = ThrottledError("busy", None)
            refusal.retry_after = 0
            raise refusal

        async def chunks():
            for event in events:
                line = json.dumps({"type": event, "object": {"metadata": {"resourceVersion": "2"}}})
                yield line.encode() + b"\n"

        yield SimpleNamespace(content=SimpleNamespace(iter_any=chunks))

    def replace(self, kind, objects):
        self.heard.append("list")

    def change(self, obj, *, deleted):
        self.heard.append("change")

    def lose(self, kind):
        self.heard.append("lose")

    def resume(self, kind):
        self.heard.append("resume")


@pytest.mark.parametrize(
    ("watches", "heard"),
    [
        ([["BOOKMARK"]], ["resume"]),
        ([["DELETED"], ["ADDED"], []], ["change", "change", "resume"]),
        ([["DELETED"], None, ["ADDED"]], ["change", "change"]),
        ([["ADDED"]] * 5, ["change"] * 5 + ["lose", "list"]),
    ],
)
async def test_only_a_watch_without_changes_or_a_list_ends_a_backlog(watches, heard, monkeypatch):
    monkeypatch.setattr(watch, "WATCH_SECONDS", 0)
    monkeypatch.setattr(watch, "CATCH_UP_SECONDS", 0)
    script = Script(watches)
    with pytest.raises(ScriptEndedError):
        await watch.Watch(script, ENTRY, script).run()
    assert script.heard == ["list", "lose", *heard]
