"""Addresses that are chosen for each query, in words."""

import ipaddress
from collections.abc import Sequence

from kubedns_common.answer import policy
from kubedns_common.answer.nodes import RRset
from kubedns_common.answer.places import GeoDatabase
from kubedns_common.answer.policy import Rule
from kubedns_common.answer.settings import Views
from kubedns_common.answer.views import DEFAULT_VIEW, view_of
from kubedns_restapi.insight.schema import Why

MAX_SHOWN = 32

_NO_DATABASE = (
    "the choice by place: there is no GeoIP database here, so the answer is that of a server without one; "
    "`kubedns explain --geoip-db FILE --client ADDRESS` makes the choice"
)


def choices(
    rule: Rule, rrset: RRset | None, places: GeoDatabase | None, client: bytes | None
) -> tuple[list[Why], list[str]]:
    """Return the reasons for a choice of addresses, and what cannot be found out."""
    reasons, unknown = [], []
    if rrset is None:
        if rule.mode != policy.UNKNOWN:
            return [], []
        message = (
            "the addresses come from a Service or a host name that has none yet, so the reply is SERVFAIL"
        )
        return [Why(reason="AddressUnknown", message=message)], []
    if rule.geo:
        message = "a client gets the addresses of its own place, or all if none is there"
        if places is None:
            unknown.append(_NO_DATABASE)
        else:
            where = [(_text(each), each) for each in rrset.rdatas[:MAX_SHOWN]]
            if client:
                where.insert(0, (f"the client {_text(client)}", client))
            message += ": " + ", ".join(f"{who} is in {_place(places, each, rule)}" for who, each in where)
            if client is None:
                unknown.append("the choice by place: name the client's address")
        reasons.append(Why(reason="Geo", message=message))
    if rule.mode in (policy.ORDER, policy.PICK):
        groups = (
            f"{weight} for {' '.join(map(_text, each[:MAX_SHOWN]))}"
            for weight, each in rule.groups[:MAX_SHOWN]
        )
        drawn = "one group of addresses" if rule.mode == policy.PICK else "the order"
        reasons.append(
            Why(reason="Weighted", message=f"each query draws {drawn} by weight: {', '.join(groups)}")
        )
    elif rule.mode == policy.SHUFFLE:
        reasons.append(Why(reason="Shuffled", message="each query gets the addresses in another order"))
    return reasons, unknown


def view_choice(
    views: Views, differing: Sequence[str], places: GeoDatabase | None, client: bytes | None
) -> tuple[str, Why, list[str]]:
    """Return a client's view, the reason, and what is not known. `differing` views have own answers."""
    own_answers = f"these views have an answer of their own: {', '.join(differing)}"
    if client is None:
        why = Why(reason="View", message=f"this is the answer of the default view, and {own_answers}")
        return DEFAULT_VIEW, why, ["the choice by view: name the client's address"]
    name, _ = view_of(views, places, client)
    where = f"the view {name}" if name else "the default view"
    why = Why(reason="View", message=f"the client {_text(client)} is in {where}, and {own_answers}")
    lacks_database = places is None and any(view.places for view in views)
    return name, why, [_NO_DATABASE] if lacks_database else []


def _text(address: bytes) -> str:
    return str(ipaddress.ip_address(address))


def _place(places: GeoDatabase, address: bytes, rule: Rule) -> str:
    return "/".join(filter(None, places.locate(address, rule.fields)[0])) or "no known place"
