import tempfile
from pathlib import Path

import click

from bench import change_latency, query_rate, replication

BENCHMARKS = {"queries": query_rate.run, "changes": change_latency.run, "replication": replication.run}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names: tuple[str, ...]) -> None:
    """Run these benchmarks, or all. Exits with 1 if a target is missed."""
    met = []
    for name in names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            met.append(BENCHMARKS[name](Path(folder)))
    raise SystemExit(not all(met))


main()
