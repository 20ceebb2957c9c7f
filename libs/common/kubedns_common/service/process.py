"""A service process: its logs, probes and shutdown."""

import asyncio
import logging
import signal
import time
from collections.abc import Callable, Coroutine
from typing import Any

from kubedns_common.service.address import Address
from kubedns_common.service.probes import serve_probes
from kubedns_common.service.tasks import race

Job = Coroutine[Any, Any, None]


class Health:
    def __init__(self) -> None:
        self.is_ready: Callable[[], bool] = lambda: False


def run(service: Callable[[Health], Job], *, log_level: str, probes: Address | None) -> None:
    """Run the service until SIGTERM or SIGINT."""
    logging.Formatter.converter = time.gmtime
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    for package in ("kubedns", "kubedns_common", "kubedns_nameserver", "kubedns_restapi", "kubedns_watcher"):
        # Only our own: at debug level, libraries log bodies and credentials.
        logging.getLogger(package).setLevel(log_level.upper())
    health = Health()
    if probes:
        serve_probes(probes, lambda: health.is_ready())

    async def main() -> None:
        stop = asyncio.Event()
        for signum in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(signum, stop.set)
        await race(service(health), stop.wait())

    asyncio.run(main())
