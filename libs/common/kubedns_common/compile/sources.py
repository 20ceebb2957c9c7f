"""A root zone's `spec.sources`, checked: which objects it takes although they do not name it."""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import NamedTuple

from kubedns_common.answer.names import ROOT, Name, lineage
from kubedns_common.api import limits
from kubedns_common.api.keys import ENDPOINT, ENTRY, MEMBER_NAME, SERVICE, Json, Key
from kubedns_common.api.models import Selection, Sources
from kubedns_common.compile.selectors import Selector, matches, parse_selector
from kubedns_common.compile.syntax import BadValueError, absolute_name, quoted
from kubedns_common.compile.verdicts import Fault

EVERYWHERE = "*"
MAX_ITEMS = 256

_FIELD = re.compile(r"[^.]{1,64}(\.[^.]{1,64}){0,7}")


class Filter(NamedTuple):
    namespaces: frozenset[str]  # none: the zone's own
    selectors: tuple[Selector, ...] = ()


@dataclass(frozen=True, slots=True)
class SourcesConfig:
    spec: Sources
    filters: dict[str, Filter]  # by kind
    service: str = ""  # the name of `nameServerService`
    service_host: Name = b""  # all of it, as the dnsName that comes first

    @property
    def subdomains(self) -> bool:
        return self.spec.entries is not None and self.spec.entries.mode == "Subdomains"


def parse_sources(spec: Sources) -> SourcesConfig:
    """A BadValueError's text starts with the field."""
    filters = {}
    for kind, field, selection in (
        (ENDPOINT, "dnsEndpoints", spec.dns_endpoints),
        (ENTRY, "entries", spec.entries),
    ):
        if selection is not None:
            filters[kind] = _filter(field, selection)
    if endpoints := spec.dns_endpoints:
        if not 0 <= (endpoints.ttl or 0) <= limits.MAX_TTL:
            raise BadValueError(f"dnsEndpoints.TTL: is out of range; use 0 to {limits.MAX_TTL}")
        fields = endpoints.geo_fields or ()
        if len(fields) > 8 or not all(map(_FIELD.fullmatch, fields)):
            raise BadValueError("dnsEndpoints.geoFields: list at most 8 paths, such as country.iso_code")
    if not spec.name_server_service:
        return SourcesConfig(spec, filters)
    try:
        host = absolute_name(spec.name_server_service)
    except BadValueError as error:
        raise BadValueError(f"nameServerService: {error}") from None
    name, *namespace = spec.name_server_service.lower().removesuffix(".").split(".")
    if len(namespace) <= 1:  # a longer one can only be a dnsName
        filters[SERVICE] = Filter(frozenset(namespace))
    return SourcesConfig(spec, filters, name, host)


def _filter(field: str, selection: Selection) -> Filter:
    namespaces, texts = selection.namespaces or (), selection.selectors or ()
    if max(len(namespaces), len(texts)) > MAX_ITEMS:
        raise BadValueError(f"{field}: list at most {MAX_ITEMS} namespaces, and as many selectors")
    for name in namespaces:
        if name != EVERYWHERE and not MEMBER_NAME.fullmatch(name):
            raise BadValueError(f"{field}.namespaces: {quoted(name)} is neither a namespace's name nor *")
    try:
        return Filter(frozenset(namespaces), tuple(map(parse_selector, texts)))
    except BadValueError as error:
        raise BadValueError(f"{field}.selectors: {error}") from None


@dataclass(frozen=True, slots=True)
class Wish:
    """The sources of one root zone."""

    zone: Key
    sources: SourcesConfig
    domains: tuple[bytes, ...]  # without the root label
    trusted: bool

    def namespaces(self, kind: str) -> Set[str]:
        own = {self.zone.namespace}
        asked = self.sources.filters[kind].namespaces or own
        return asked if self.trusted else own if EVERYWHERE in asked else asked & own

    def refusal(self) -> Fault | None:
        if self.trusted or all(
            each.namespaces <= {self.zone.namespace} for each in self.sources.filters.values()
        ):
            return None
        return Fault(
            "SourcesRefused",
            "spec.sources: other namespaces are left out; they need this namespace in the watcher's "
            "--trusted-namespaces, and a server mode other than dataplane",
        )

    def takes(self, key: Key, obj: Json, names: Callable[[], Set[Name] | None]) -> bool:
        """`names` gives the object's names as full ones, or None if they cannot be read."""
        sources = self.sources
        if key.kind not in sources.filters or self.namespaces(key.kind).isdisjoint(
            (EVERYWHERE, key.namespace)
        ):
            return False
        if key.kind == SERVICE:
            return key.name == sources.service
        selectors, labels = sources.filters[key.kind].selectors, obj["metadata"].get("labels") or {}
        if selectors and not any(matches(selector, labels) for selector in selectors):
            return False
        if (key.kind == ENTRY and sources.subdomains) or (found := names()) is None:
            return True
        return any(map(self.domain_of, found)) or (key.kind == ENDPOINT and sources.service_host in found)

    def domain_of(self, name: Name) -> Name:
        """The closest of the zone's domains, or empty."""
        return next((above for above in lineage(name) if above.removesuffix(ROOT) in self.domains), b"")
