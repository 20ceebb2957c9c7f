"""A trial that takes over an earlier one's engine says what a new one says."""

import random

import pytest

from kubedns_common.api.keys import Key
from kubedns_common.compile.trial import Trial
from kubedns_common.compile.trimming import trimmed
from tests.support.objects import entry, zone

SPECS = [
    {"A": ["192.0.2.1"]},
    {"A": ["192.0.2.2"], "TTL": 5},
    {"A": ["192.0.2"]},
    {"CNAME": "www.example.org"},
    {"MX": ["mail"]},
    {"NS": ["ns.example.net."]},
    {"TXT": ["hello"]},
]


def stored(obj):
    obj["metadata"] |= {"uid": obj["metadata"]["name"], "creationTimestamp": "2026-01-01T00:00:00Z"}
    return Key.of(obj), trimmed(obj)


def said(trial):
    claims = [(claim.name, claim.rrsets) for claim in trial.claims()]
    return trial.root, trial.spec_fault(), trial.alone(), claims


@pytest.mark.parametrize("seed", range(5))
def test_an_earlier_trial_leaves_no_trace(seed):
    rng = random.Random(seed)
    zone_key, plain = stored(zone())
    _, other = stored(zone(domains="example.net", protection={}))
    earlier, outcomes = None, set()
    for _ in range(100):
        zones = rng.choices([{zone_key: plain}, {zone_key: other}, {}], [8, 1, 1])[0]
        key, obj = stored(entry(rng.choice("abc"), rng.choice(["@", "www", "x.www"]), **rng.choice(SPECS)))
        earlier = Trial(key, obj, zones, after=earlier)
        assert said(earlier) == said(Trial(key, obj, zones))
        outcomes.add(earlier.spec_fault() is None)
    assert outcomes == {True, False}
