"""What `dnsmanager` runs beside the services: a private broker, and metrics over TLS."""

import asyncio
import ssl
import tempfile
from pathlib import Path
from typing import NoReturn

import click

from kubedns.local.broker import Broker
from kubedns.local.pki import Pki
from kubedns.manager.flags import Flags


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    try:
        return tempfile.TemporaryDirectory(prefix="kubedns-")
    except OSError:  # the Go operator's manifests have a read-only root and no volume
        return tempfile.TemporaryDirectory(prefix="kubedns-", dir="/dev/shm")


async def keep_running(broker: Broker) -> NoReturn:
    while True:
        await asyncio.sleep(0.5)
        if not broker.process.running:
            await asyncio.to_thread(broker.start)


def metrics_tls(flags: Flags, scratch: Path) -> ssl.SSLContext:
    if flags.metrics_cert_path:
        folder = Path(flags.metrics_cert_path)
        certificate, key = folder / flags.metrics_cert_name, folder / flags.metrics_cert_key
    else:
        pki = Pki(scratch / "pki")
        certificate, key = pki.certificate_file, pki.key_file

    def load() -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        return context

    def renewed(connection: ssl.SSLSocket | ssl.SSLObject, name: str | None, context: object) -> None:
        connection.context = load()  # cert-manager replaces the files while we run

    try:
        context = load()
    except OSError as error:
        raise click.ClickException(f"--metrics-cert-path: {certificate} with {key}: {error}") from None
    context.sni_callback = renewed
    return context
