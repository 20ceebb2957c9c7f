"""The stored form of weighted targets and of views, and what a client gets from it."""

import random
from collections import Counter

import msgpack
import pytest

from kubedns_common.answer import nodes, policy
from kubedns_common.answer.networks import pack_networks
from kubedns_common.answer.nodes import AAAA, POLICY, A
from kubedns_common.answer.policy import Client, UnknownAddressError
from kubedns_common.answer.settings import View
from kubedns_common.compile.merge.signed import for_every_view
from kubedns_common.compile.sources.steered import Pool, record_sets

OFFICE = (View("office", pack_networks(["10.0.0.0/8"])),)
INSIDE, OUTSIDE = "10.0.0.1", "192.0.2.1"


def packed(letter):
    """A lower-case letter stands for an IPv4 address, and a capital one for an IPv6 address."""
    return letter.encode() * (4 if letter.islower() else 16)


def pool(letters, weight=None):
    return Pool(tuple(map(packed, letters)), weight)


def answer(node, rtype=A, host=OUTSIDE):
    chosen = nodes.rrset(Client(None, host, None, views=OFFICE).choose(node, rtype), rtype)
    return "".join(chr(address[0]) for address in chosen.rdatas) if chosen else ""


def shares(node, rtype, host=OUTSIDE):
    """Return each possible set of addresses with its share of the replies, as the stored weights say."""
    view = "office" if host == INSIDE else ""
    rule, _ = policy.plan(node, rtype, view) or (None, None)
    if rule is None or rule.mode != policy.PICK:
        return {"".join(sorted(answer(node, rtype, host))): 1}
    total = sum(weight for weight, _ in rule.groups)
    return {"".join(sorted(chr(each[0]) for each in group)): weight / total for weight, group in rule.groups}


@pytest.mark.parametrize(
    ("pools", "ipv4", "ipv6"),
    [
        pytest.param([pool("ab"), pool("bcX")], {"abc": 1}, {"X": 1}, id="without weights all are merged"),
        pytest.param([pool("ab", 9), pool("c", 1)], {"ab": 0.9, "c": 0.1}, {"": 1}, id="one is drawn"),
        pytest.param([pool("a", 3), pool("bX", 1)], {"a": 0.75, "b": 0.25}, {"X": 1}, id="by family"),
        pytest.param([pool("a", 5), pool("bX", 0)], {"a": 1}, {"": 1}, id="weight 0 lends no family"),
        pytest.param([pool("a", 0), pool("b", 0)], {"ab": 1}, {"": 1}, id="weight 0 serves alone"),
        pytest.param([pool("", 5), pool("b", 0)], {"b": 1}, {"": 1}, id="an empty pool does not count"),
        pytest.param([pool("ab", 9), pool("b", 1)], {"a": 0.9, "b": 0.1}, {"": 1}, id="a shared address"),
        pytest.param(
            [pool("a", 1), pool("a", 2), pool("b", 1)], {"a": 0.75, "b": 0.25}, {"": 1}, id="equal pools"
        ),
        pytest.param([], {"": 1}, {"": 1}, id="no pool"),
    ],
)
def test_what_each_family_draws_from(pools, ipv4, ipv6):
    as_default = nodes.encode(record_sets(pools, {"office": [pool("zZ")]}, 30))
    as_view = nodes.encode(record_sets([pool("zZ")], {"office": pools}, 30))
    assert (shares(as_default, A), shares(as_default, AAAA)) == (ipv4, ipv6)
    assert (shares(as_view, A, INSIDE), shares(as_view, AAAA, INSIDE)) == (ipv4, ipv6)
    assert (answer(as_default, A, INSIDE), answer(as_view, AAAA)) == ("z", "Z")


def test_ten_thousand_draws_follow_the_weights(monkeypatch):
    monkeypatch.setattr(policy, "random", random.Random(1))
    node = nodes.encode(record_sets([pool("a", 90), pool("b", 10)], {}, 30))
    counts = Counter(answer(node) for _ in range(10_000))
    assert counts.keys() == {"a", "b"}
    assert 900 < counts["b"] < 1100


@pytest.mark.parametrize("host", [INSIDE, OUTSIDE])
@pytest.mark.parametrize(("round_robin", "orders"), [(False, 1), (True, 2)])
def test_the_order_is_fixed_unless_round_robin_is_asked_for(host, round_robin, orders):
    node = nodes.encode(record_sets([pool("ab")], {"office": [pool("cd")]}, 30, round_robin=round_robin))
    assert len({answer(node, A, host) for _ in range(64)}) == orders


def test_unknown_addresses_fail_only_their_own_view():
    for_outside = nodes.encode(record_sets(None, {"office": [pool("a")]}, 30))
    for_inside = nodes.encode(record_sets([pool("a")], {"office": None}, 30))
    assert answer(for_outside, A, INSIDE) == answer(for_inside, A, OUTSIDE) == "a"
    for node, host in ((for_outside, OUTSIDE), (for_inside, INSIDE)):
        for rtype in (A, AAAA):
            with pytest.raises(UnknownAddressError):
                answer(node, rtype, host)


def test_a_name_whose_views_agree_is_stored_as_a_server_without_views_reads_it():
    pools = [pool("a", 1), pool("b", 1)]
    rrsets = record_sets(pools, {"office": pools}, 30)
    assert rrsets == record_sets(pools, {}, 30)
    (rule,) = (data for each in rrsets if each.rtype == POLICY for data in each.rdatas)
    assert len(msgpack.unpackb(rule)) == 5  # Such a server fails on a sixth field.
    assert [each.rtype for each in record_sets([pool("ab")], {"office": [pool("ab")]}, 30)] == [A]


@pytest.mark.parametrize(
    ("default", "office", "outside", "inside"),
    [
        ("aX", "bY", "aX", "bY"),
        ("aX", "b", "a", "b"),
        ("a", "bY", "a", "b"),
        ("", "b", "", ""),
        ("X", "b", "", ""),
    ],
)
def test_a_signed_name_has_only_the_families_of_every_view(default, office, outside, inside):
    rrsets = for_every_view(list(record_sets([pool(default)], {"office": [pool(office)]}, 30)))
    node = nodes.encode(rrsets)
    assert rrsets  # or the name would not exist
    assert answer(node, A) + answer(node, AAAA) == outside
    assert answer(node, A, INSIDE) + answer(node, AAAA, INSIDE) == inside


def test_a_signed_name_fails_for_all_while_the_default_view_is_unknown():
    node = nodes.encode(for_every_view(list(record_sets(None, {"office": [pool("a")]}, 30))))
    for host in (INSIDE, OUTSIDE):
        with pytest.raises(UnknownAddressError):
            answer(node, A, host)
