"""`kubedns kubeconfig`."""

import asyncio
import base64
from pathlib import Path

import click

from kubedns.local.storage import write_private
from kubedns_common.api.keys import Json
from kubedns_common.kube.applier import Applier, TakenError
from kubedns_common.kube.client import Kube, KubeError
from kubedns_common.kube.clusters import Clusters, cluster_options
from kubedns_common.kube.kubeconfig import token_kubeconfig
from kubedns_common.kube.resources import Ref
from kubedns_common.service import options
from kubedns_common.service.queue import NotYetError

NAMESPACE = "dns-system"
ACCOUNT = Ref("ServiceAccount", NAMESPACE, "controller-manager")
TOKEN = Ref("Secret", NAMESPACE, "controller-manager-token")
STORED = Ref("Secret", NAMESPACE, "controller-manager-dataplane")
LOCAL_SECONDS = 24 * 3600
PATIENCE = 30


@click.command("kubeconfig", cls=options.Command)
@cluster_options("target", "dataplane", "runtime")
@options.option(
    "--dataplane-url", help="The API server's address from the runtime. Default: that of the kubeconfig."
)
@options.option(
    "--local", is_flag=True, help="Write dataplane.kubeconfig and runtime.kubeconfig, valid for a day."
)
@options.option(
    "--dir", "folder", type=click.Path(file_okay=False, path_type=Path), default=".", help="For --local."
)
def main(clusters: Clusters, dataplane_url: str | None, local: bool, folder: Path) -> None:
    """Give the runtime cluster a kubeconfig for the dataplane's service account. Run it as admin."""

    async def run() -> None:
        async with clusters:
            kubes = {role: await clusters.open(role) for role in ("dataplane", "runtime")}
            if not local:
                await _store(kubes["dataplane"], kubes["runtime"], dataplane_url)
                return
            for role, kube in kubes.items():
                await _write_local(kube, folder / f"{role}.kubeconfig")

    try:
        asyncio.run(run())
    except (KubeError, TakenError, OSError) as error:
        raise click.ClickException(str(error)) from None
    except NotYetError:
        raise click.ClickException("a Secret is being changed by someone else; try again") from None


async def _require_account(kube: Kube) -> None:
    if await kube.get(ACCOUNT.path) is None:
        raise click.ClickException(f"{await kube.server()} has no {ACCOUNT}; apply deploy/rbac first")


async def _store(dataplane: Kube, runtime: Kube, server: str | None) -> None:
    """From a token Secret, which does not expire."""
    await _require_account(dataplane)
    metadata = {"annotations": {"kubernetes.io/service-account.name": ACCOUNT.name}}
    await _apply(dataplane, TOKEN.manifest(metadata, type="kubernetes.io/service-account-token"))
    for _ in range(PATIENCE * 5):
        if (data := (await dataplane.get(TOKEN.path) or {}).get("data", {})).get("token"):
            break
        await asyncio.sleep(0.2)
    else:
        raise click.ClickException(f"Kubernetes did not fill {TOKEN} within {PATIENCE} s")
    token = base64.b64decode(data["token"]).decode()
    authority = data.get("ca.crt", "") if server else await dataplane.authority()
    config = token_kubeconfig(server or await dataplane.server(), authority, token, NAMESPACE)
    await _apply(runtime, STORED.manifest(data={"kubeconfig": base64.b64encode(config.encode()).decode()}))
    click.echo(f"stored {STORED} in {await runtime.server()}")


async def _apply(kube: Kube, secret: Json) -> None:
    await Applier(kube, "kubedns-kubeconfig", lambda: None).ensure(secret, lambda obj: True)


async def _write_local(kube: Kube, path: Path) -> None:
    await _require_account(kube)
    issued = await kube.request(
        "POST", f"{ACCOUNT.path}/token", body={"spec": {"expirationSeconds": LOCAL_SECONDS}}
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_private(
        path,
        token_kubeconfig(await kube.server(), await kube.authority(), issued["status"]["token"], NAMESPACE),
    )
    click.echo(f"wrote {path}")
