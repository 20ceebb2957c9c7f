"""For each page: the check of the viewer's rights, and then what its template needs."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from starlette.requests import Request

from kubedns_common.api.keys import ZONE, ZONE_KINDS, Key
from kubedns_restapi.console import records, zones
from kubedns_restapi.console.access import Sight, Viewer
from kubedns_restapi.console.activity import Activity
from kubedns_restapi.console.charts import charts
from kubedns_restapi.history.requests import Histories
from kubedns_restapi.insight.requests import (
    admit_all,
    explained,
    locked,
    locked_for,
    prepare_overview,
    question_of,
    readable,
)
from kubedns_restapi.lookup import LookupFailedError, RestLookup

REFRESH_SECONDS = 10  # Charts and the list of servers change without a step.
ZONE_EVENTS = 8
ALL_EVENTS = 100
HISTORY_CHANGES = 20
MAX_CHANGES = 1000
HISTORY_SETS = 10  # shown of each change in the list
HISTORY_SETS_OF_ONE = 1000  # shown on the page of one serial

T = TypeVar("T")


class Content(NamedTuple):
    """A page that has yet to be rendered."""

    template: str
    values: dict[str, Any]
    status: int = 200


class UnchangedError(Exception):
    """The browser has the page as it is."""


class Pages:
    """Gathers the content of each page.

    Each public method takes the request and its viewer, and refuses with a LookupFailedError.
    """

    def __init__(self, rest: RestLookup, activity: Activity, histories: Histories) -> None:
        self._rest = rest
        self._index = rest.index
        self._activity = activity
        self._histories = histories

    async def zone_list(self, request: Request, viewer: Viewer) -> Content:
        sight = await self._sight(viewer)
        stamp = self._stamp(request, sight)
        text, start = _search_text(request), _number(request, "start")
        await prepare_overview(self._rest, sight.member, sight.namespaces)
        tree = await locked(self._rest, lambda: zones.zone_tree(self._index, sight, text))
        members = []
        if sight.namespaces is None:
            members = sorted({member for member, _ in self._activity.tenants()} - {viewer.member})
        values = {"stamp": stamp, "tree": tree, "start": start, "sight": sight, "members": members}
        return Content("zones.html", values)

    async def zone(self, request: Request, viewer: Viewer) -> Content:
        key, sight = await self._admitted_zone(request, viewer)
        values: dict[str, Any] = {"stamp": self._stamp(request, sight)}
        values |= await self._heading(key)
        values["details"] = await locked(self._rest, lambda: zones.zone_details(self._index, key, sight))
        if values["root"] == key:
            values["charts"] = charts(self._activity.slots(sight, key))
            values["events"] = self._activity.events.latest(sight, ZONE_EVENTS, key)
        return Content("zone.html", values)

    async def record_list(self, request: Request, viewer: Viewer) -> Content:
        key, sight = await self._admitted_zone(request, viewer)
        stamp, start = self._stamp(request, sight), _number(request, "start")
        heading = await self._heading(key)
        try:
            search = records.Search(_search_text(request), _record_type(request))
        except LookupFailedError as error:  # The form stays, so that the type can be corrected.
            return Content("records.html", heading | {"mistake": str(error)}, error.status)
        page = await self._read_page(key, sight, search, start) if heading["root"] else None
        values = {"stamp": stamp, "page": page, "start": start, "mistake": None}
        return Content("records.html", heading | values)

    async def yaml(self, request: Request, viewer: Viewer) -> Content:
        key, sight = await self._admitted_zone(request, viewer)
        name = question_of(key.member, request.query_params.get("name", ""), "A", None).name
        rtype, heading = _record_type(request), await self._heading(key)
        text = await self._in_served_zone(key, lambda: records.as_yaml(self._index, key, sight, name, rtype))
        return Content("yaml.html", heading | {"text": text})

    async def history(self, request: Request, viewer: Viewer) -> Content:
        key, _ = await self._admitted_zone(request, viewer)
        serial = _number(request, "serial") if request.query_params.get("serial") else None
        limit = min(_number(request, "limit") or HISTORY_CHANGES, MAX_CHANGES)
        values: dict[str, Any] = {"zone": key, "state": None, "root": None, "parent": None}
        if key in self._index.zones:  # The history outlives its zone.
            values = await self._heading(key)
        values |= {"serial": serial, "limit": limit, "history": None}
        if key.kind == ZONE and not values["parent"] and self._histories.can_read:
            items = HISTORY_SETS if serial is None else HISTORY_SETS_OF_ONE
            values["history"] = await self._histories.listed(
                viewer.cluster, key.namespace, key.name, serial=serial, limit=limit, items=items
            )
        return Content("history.html", values)

    async def explain(self, request: Request, viewer: Viewer) -> Content:
        sight, asked = await self._sight(viewer), request.query_params
        name, client = asked.get("name", "").strip(), asked.get("client", "").strip()
        if not name:
            return Content("explain.html", {"found": None, "mistake": None})
        try:
            question = question_of(viewer.member, name, asked.get("type", "").strip() or "A", client)
        except LookupFailedError as error:
            return Content("explain.html", {"found": None, "mistake": str(error)}, error.status)
        admit = admit_all if sight.namespaces is None else viewer.admit
        found = await explained(self._rest, question, admit, viewer.namespace or None)
        for namespace in sorted(sight.namespaces or ()):
            if not found.explanations:  # Another namespace's zone may grant them the name.
                found = await explained(self._rest, question, admit, namespace)
        return Content("explain.html", {"found": found, "mistake": None, "sight": sight})

    async def activity(self, request: Request, viewer: Viewer) -> Content:
        sight = await self._sight(viewer)
        stamp = self._stamp(request, sight)
        slots = await asyncio.to_thread(self._activity.slots, sight)
        events = self._activity.events.latest(sight, ALL_EVENTS)
        return Content("activity.html", {"stamp": stamp, "charts": charts(slots), "events": events})

    async def _sight(self, viewer: Viewer) -> Sight:
        """Return the namespace that the viewer has chosen, or else those that they may read."""
        namespaces: set[str] | None = None
        if viewer.namespace:
            await viewer.admit(viewer.namespace)
            namespaces = {viewer.namespace}
        elif viewer.member:
            await viewer.admit("")  # The refusal is the same whether or not there is such a member.
        elif not await viewer.reads_all():
            known = (name for member, name in self._activity.tenants() if member == viewer.member)
            namespaces = await readable(viewer.admit, known)
        self._rest.require_complete()
        return Sight(self._rest.member(viewer.cluster), namespaces)

    async def _admitted_zone(self, request: Request, viewer: Viewer) -> tuple[Key, Sight]:
        """The right is checked first, so that a refusal is the same whether or not the zone exists."""
        path = request.path_params
        await viewer.admit(path["namespace"])
        key = Key(self._rest.member(viewer.cluster), path["namespace"], path["kind"], path["name"])
        if key.kind not in ZONE_KINDS:
            raise LookupFailedError(404, "there is no such zone")
        return key, Sight(key.member, None if await viewer.reads_all() else [key.namespace])

    def _stamp(self, request: Request, sight: Sight) -> str:
        """Return what tells this state of a live page from others. It is taken before the page is read."""
        stamp = f"{self._activity.revision(sight)}.{int(time.time() // REFRESH_SECONDS)}"
        if request.headers.get("Kubedns-Stamp") == stamp:
            raise UnchangedError
        return stamp

    async def _heading(self, key: Key) -> dict[str, Any]:
        def read() -> dict[str, Any]:
            return {
                "zone": key,
                "state": zones.state_of(self._index, key),
                "root": self._index.view.root_of(key),
                "parent": zones.parent_of(self._index, key),
            }

        # The first look at a zone lists its names, and so gives way to other tenants.
        return await locked_for(self._rest, key.tenant, read, is_brief=False)

    async def _read_page(self, key: Key, sight: Sight, search: records.Search, start: int) -> records.Page:
        """A search lets go of the lock between slices, so that it keeps no change and no lookup waiting."""
        names: list[records.NameRows] = []
        page = records.Page([], start, 0)

        def read_slice() -> records.Page:
            return records.read_page(
                self._index, key, sight, search, page.end, records.PAGE_NAMES - len(names)
            )

        while True:
            page = await self._in_served_zone(key, read_slice)
            names += page.names
            if len(names) == records.PAGE_NAMES or page.end >= page.total:
                return page._replace(names=names)

    async def _in_served_zone(self, key: Key, work: Callable[[], T]) -> T:
        def checked() -> T:
            if key not in self._index.view.placements:
                raise LookupFailedError(404, "this zone is not served")
            return work()

        return await locked_for(self._rest, key.tenant, checked, is_brief=True)


def _search_text(request: Request) -> str:
    return request.query_params.get("q", "").strip().lower()


def _record_type(request: Request) -> int:
    """Return 0 for all types."""
    text = request.query_params.get("type", "").strip()
    return question_of("", ".", text, None).rtype if text and text.upper() != "ANY" else 0


def _number(request: Request, name: str) -> int:
    text = request.query_params.get(name) or "0"
    if not (text.isascii() and text.isdecimal() and len(text) <= 10):
        raise LookupFailedError(400, f"{name}: use a whole number of up to ten digits")
    return int(text)
