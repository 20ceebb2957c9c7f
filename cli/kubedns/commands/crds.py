"""`kubedns crds`."""

import click
import yaml

from kubedns_common.api.crds import crds, kcp_schemas


@click.command("crds")
@click.option("--kcp", is_flag=True, help="Print HostedZone and CoreDNSEntry as KCP's APIResourceSchemas.")
def main(kcp: bool) -> None:
    """Print the CustomResourceDefinitions, for `kubectl apply -f -`."""
    click.echo(yaml.safe_dump_all(kcp_schemas() if kcp else crds(), sort_keys=False), nl=False)
