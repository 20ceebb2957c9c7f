"""Tells the snapshot what this replica serves: changes at once, and everything every second."""

import secrets
import time

from kubedns_common.api.keys import Shard
from kubedns_common.bus import subjects
from kubedns_common.bus.link import Link
from kubedns_common.bus.reports import INTERVAL, Report
from kubedns_common.service.tasks import wait
from kubedns_nameserver.serve.holdings import Holdings

_RUN = secrets.token_hex(8)


async def report(link: Link, holdings: Holdings, replica: str) -> None:
    if isinstance(holdings.scope, Shard):
        subject = subjects.pool_reports(holdings.cluster_id, holdings.scope)
    else:
        subject = subjects.zone_reports(holdings.cluster_id, holdings.scope)
    due = time.monotonic() + INTERVAL
    while not holdings.is_saved() and time.monotonic() < due:
        await wait(holdings.news, 0.1)
    due = 0
    while True:
        zones, news, holdings.unreported = holdings.saved, holdings.unreported, set()
        if time.monotonic() >= due:
            due = time.monotonic() + INTERVAL
        elif not (zones := {key: zones[key] for key in news if key in zones}):
            await wait(holdings.news, due - time.monotonic())
            continue
        for data in Report(replica, _RUN, zones).encode():
            await link.client.publish(subject, data)
