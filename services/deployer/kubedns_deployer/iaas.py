"""Cloud plug-ins. One is a function that edits a Service, registered under the entry point group below."""

from collections.abc import Callable
from importlib.metadata import entry_points

import click

from kubedns_common.api.keys import Json

GROUP = "kubedns.iaas"

Plugin = Callable[[Json], None]

_NEED_NOTHING = ("none", "azure", "gcp", "openstack")


def find(name: str | None) -> Plugin | None:
    known = entry_points(group=GROUP)
    if name in known.names:
        plugin: Plugin = known[name].load()
        return plugin
    if name and name not in _NEED_NOTHING:  # a typo must not strip the settings from every balancer
        raise click.ClickException(
            f"--iaas {name}: use one of {', '.join(sorted({*known.names, *_NEED_NOTHING}))}"
        )
    return None


def aws(service: Json) -> None:
    """A public Network Load Balancer from the AWS Load Balancer Controller."""
    spec = service["spec"]
    if spec["type"] != "LoadBalancer":
        return
    spec["loadBalancerClass"] = "service.k8s.aws/nlb"
    settings = {"type": "external", "nlb-target-type": "instance", "scheme": "internet-facing"}
    if len(spec["ports"]) > 1:  # else the controller keeps only one protocol of the port
        settings["enable-tcp-udp-listener"] = "true"
    service["metadata"].setdefault("annotations", {}).update(
        {f"service.beta.kubernetes.io/aws-load-balancer-{name}": value for name, value in settings.items()}
    )
