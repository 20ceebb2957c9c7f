"""Command-line options that several commands share. Each also reads a KUBEDNS_* variable."""

import importlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from kubedns_common.api.keys import DEFAULT_CLUSTER, SHARD_NAME
from kubedns_common.service.address import ADDRESS

F = TypeVar("F", bound=Callable[..., Any])


def option(flag: str, *names: str, **settings: Any) -> Callable[[F], F]:
    """`click.option`, with `--some-flag` also read from KUBEDNS_SOME_FLAG."""
    variable = "KUBEDNS_" + flag.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=variable, show_default=True, **settings)


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


class LazyGroup(click.Group):
    """Imports only the subcommand that runs, so that each process loads only its own libraries."""

    def __init__(self, name: str, targets: Mapping[str, str], **settings: Any) -> None:
        super().__init__(name, **settings)
        self._targets = targets

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._targets)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._targets:
            return None
        command: click.Command = importlib.import_module(self._targets[cmd_name]).main
        return command


def _shard_name(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if not SHARD_NAME.fullmatch(value or ""):
        raise click.BadParameter("use up to 63 letters, digits and '-'")
    return value


dns = option(
    "--dns",
    type=ADDRESS,
    multiple=True,
    default=["127.0.0.1:1053"],
    help="Answer DNS here, on UDP and TCP. Repeatable.",
)
rest = option("--rest", type=ADDRESS, default="127.0.0.1:8085", help="Answer REST lookups here.")
rest_records = option(
    "--rest-records",
    type=click.Choice(["list", "object"]),
    default="list",
    help="The form of `records` in REST answers, unless a request sets ?records=.",
)
placement = option(
    "--placement",
    type=click.Choice(["shared", "dedicated"]),
    default="shared",
    help="shared: one server pool answers for all root zones, so their domains can conflict.",
)
shard = together(
    option("--class", "zone_class", callback=_shard_name, help="Only root zones of this class."),
    option("--runtime", callback=_shard_name, help="Only root zones of this runtime."),
)
bus = together(
    option("--nats-url", default="nats://127.0.0.1:4222", help="NATS servers, separated by commas."),
    option("--cluster-id", default=DEFAULT_CLUSTER, help="The cluster's name in subjects and REST paths."),
)
kube = together(
    option("--kubeconfig", help="PATH, CONTEXT@PATH or in-cluster. Default: as kubectl, else in-cluster."),
    option("--leader-elect-namespace", default="default", help="The namespace of the Lease."),
    option("--identity", help="This process's name in the Lease. Default: the host name and a random part."),
)
process = together(
    option("--log-level", type=click.Choice(["debug", "info", "warning", "error"]), default="info"),
    option("--probes", type=ADDRESS, help="Serve /healthz, /readyz and /metrics here."),
)
