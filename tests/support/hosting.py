"""Zones that take the host names of Ingresses, Services and routes."""

from tests.support.objects import zone

ONE, TWO, SIX = "192.0.2.1", "192.0.2.2", "2001:db8::1"
INFRA = {"name": "gw", "namespace": "infra"}  # A route names its Gateway like this.


def served(obj):
    return obj | {"status": {"acceptedSpec": obj["spec"]}}


def hosting(name="main", domain="ex.test", namespace="default", grants=None, **selection):
    return served(zone(name, domain, namespace, sources={"hosts": selection}, grants=grants or []))


SHARED = hosting(
    namespace="dns",
    namespaces=["*"],
    grants=[
        {"namespaces": ["shop"], "names": ["shop", "*.shop"]},
        {"namespaces": ["*"], "names": ["*.{namespace}.apps"], "types": ["A"]},
    ],
)
