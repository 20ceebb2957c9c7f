"""`kubedns check`."""

from pathlib import Path

import click

from kubedns.files.load import Problem, load
from kubedns.project import Project
from kubedns_common.api.keys import ZONE, Shard
from kubedns_common.compile.domains import Pools
from kubedns_common.compile.engine import Engine
from kubedns_common.service import options


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@options.placement("shared")
def main(paths: tuple[Path, ...], placement: str) -> None:
    """Give the verdicts that a cluster would give on manifests and zone files. Exits with 1 on any fault."""
    loaded = load(paths)
    engine = Engine(Pools.of(placement))
    project = Project(engine)
    changes = engine.apply(project.changes(loaded.documents))
    problems = [*loaded.problems, *project.problems(changes.objects)]
    for document in loaded.documents:
        if (shard := Shard.of(document.body["spec"])) != Shard():
            message = (
                f"{document.key}: needs services with --class={shard.zone_class} --runtime={shard.runtime}"
            )
            problems.append(Problem(document.origin, message, fault=False))
    for problem in problems:
        click.echo(f"{problem.origin}: {'error' if problem.fault else 'warning'}: {problem.message}")
    faults = sum(problem.fault for problem in problems)
    if not loaded.documents and not faults:
        raise click.ClickException("found no HostedZone, CoreDNSEntry or zone file")
    zones = sum(document.key.kind == ZONE for document in loaded.documents)
    click.echo(f"zones: {zones}, entries: {len(loaded.documents) - zones}, faults: {faults}")
    raise SystemExit(int(faults > 0))
