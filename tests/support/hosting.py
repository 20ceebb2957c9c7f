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

# The rows of the Gateway API's page on host names, and pairs that must not intersect.
INTERSECTIONS = [
    ("www.ex.test", "www.ex.test", "www.ex.test"),
    ("*.ex.test", "www.ex.test", "www.ex.test"),
    ("*.ex.test", "sub.domain.ex.test", "sub.domain.ex.test"),
    ("www.ex.test", "*.ex.test", "www.ex.test"),
    ("sub.domain.ex.test", "*.ex.test", "sub.domain.ex.test"),
    ("*.ex.test", "*.ex.test", "*.ex.test"),
    ("*.test", "*.ex.test", "*.ex.test"),
    ("*.ex.test", "*.test", "*.ex.test"),
    (None, "www.ex.test", "www.ex.test"),
    ("*.ex.test", None, "*.ex.test"),
    (None, None, None),
    ("*.ex.test", "ex.test", None),
    ("ex.test", "*.ex.test", None),
    ("www.ex.test", "api.ex.test", None),
    ("*.b.ex.test", "a.ab.ex.test", None),
    ("*.a.ex.test", "*.b.ex.test", None),
]
