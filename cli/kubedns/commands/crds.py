"""`kubedns crds`."""

import click
import yaml

from kubedns_common.api.crds import crds


@click.command("crds")
def main() -> None:
    """Print the CustomResourceDefinitions, for `kubectl apply -f -`."""
    click.echo(yaml.safe_dump_all(crds(), sort_keys=False), nl=False)
