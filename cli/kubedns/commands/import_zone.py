"""`kubedns import`."""

import os
import sys

import click
import dns.exception
import dns.name

from kubedns.files.corefile_zones import import_corefile, is_corefile
from kubedns.files.disk import Inputs
from kubedns.files.importer import import_zone
from kubedns.files.render import render
from kubedns.files.results import Problem, UnreadableError
from kubedns.files.schema import NAME_RULE, NAMESPACE_RULE, is_name, is_namespace
from kubedns_common.api.keys import ENTRY
from kubedns_common.compile.entries import parse_entry
from kubedns_common.compile.syntax import BadValueError, absolute_name
from kubedns_common.compile.verdicts import Fault


@click.command("import")
@click.argument("file")
@click.option("--origin", metavar="DOMAIN", help="The zone's domain, for a file that does not say it.")
@click.option(
    "--namespace", "-n", help="The objects' namespace. Default: none, or dns-system for a Corefile."
)
@click.option("--name", help="The HostedZone's name, which entries' names end in. Default: the domain.")
def main(file: str, origin: str | None, namespace: str | None, name: str | None) -> None:
    """Print a BIND zone file, or a Corefile, as manifests. With - as FILE, read standard input.

    Whatever cannot be kept as written is reported on standard error. After a fault nothing is printed.
    """
    if namespace is not None and not is_namespace(namespace):
        raise click.BadParameter(NAMESPACE_RULE, param_hint="--namespace")
    if name is not None and not is_name(name):
        raise click.BadParameter(NAME_RULE, param_hint="--name")
    try:
        apex = None if origin is None else dns.name.from_wire(absolute_name(origin), 0)[0]
    except (BadValueError, dns.exception.DNSException) as error:
        raise click.BadParameter(str(error), param_hint="--origin") from None
    inputs = Inputs()
    try:
        text = inputs.read("/dev/stdin" if file == "-" else file)
        if is_corefile(file, text):
            manifests, problems = import_corefile(file, text, os.environ, namespace, name)
        else:
            manifests, problems = import_zone(file, text, inputs, apex, namespace, name)
    except UnreadableError as error:
        manifests, problems = [], [Problem(file, str(error))]
    for body, place, _ in manifests:
        if body["kind"] == ENTRY and isinstance(fault := parse_entry(body), Fault):
            problems.append(
                Problem(place, f"{body['metadata']['name']} will be Invalid: {fault.message}", False)
            )
    for problem in problems:
        click.echo(problem if problem.fault else f"{problem.origin}: warning: {problem.message}", err=True)
    if not manifests:
        sys.exit(1)
    click.echo(render(manifests).encode(), nl=False)  # UTF-8 in any locale
