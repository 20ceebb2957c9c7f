"""Compiling the entries of zone files in batches gives what compiling them one by one gives."""

import random
from typing import NamedTuple

import pytest
import yaml

from bench.zone_files import write_zone
from kubedns.files import batches
from kubedns.files.load import load
from kubedns.files.objects import Project
from kubedns_common.api.keys import BATCH, ENTRY
from kubedns_common.api.limits import NAMESPACE_QUOTA
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.zones.domains import Pools
from tests.support.engines import content_hashes
from tests.support.objects import entry, zone

OWNERS = [
    *["@", "a", "b", "c", "*", "*.a", "x.a", "y.x.a", "sub", "n.sub"],
    *["apex.dns", "ns", "ns.dns", "w.ex.test", "1." * 12 + "deep", "A", r"q\.r"],
    *(f"h{n}" for n in range(12)),
]
TARGETS = [
    *["a", "b", "ns", "h1", "gone", "n.sub", "x.a", "B", "@"],
    *[".", "far.example.", "far.", "192.0.2.1", "a.com"],
]
DATA = [
    *["A 192.0.2.1", "A 192.0.2.2", "AAAA 2001:db8::1"] * 3,
    "AAAA ::ffff:192.0.2.1",
    *['TXT "v=spf1 -all"', 'TXT "v=spf1 mx"', 'TXT "a" "b"', 'TXT ""', 'CAA 0 issue "x"'],
    *["CNAME {}", "MX 1 {}", "NS {}", "SRV 0 0 1 {}", "DNAME {}", "PTR {}"],
]
HUGE = "TXT " + " ".join([f'"{"x" * 250}"'] * 256)


def zone_file(rng, domain):
    lines = [f"$ORIGIN {domain}.", f"$TTL {rng.choice([0, 60, 300])}", "@ SOA ns ops 1 2 3 4 50", "@ NS ns"]
    for owner in rng.sample(OWNERS, rng.randint(3, 15)):
        records = rng.sample(DATA, rng.choice([1, 1, 2]))
        if owner in ("@", "a", "A") or len(records) > 1:
            records = [each for each in records if not each.startswith("CNAME")]
        for data in records:
            lines.append(f"{owner} {rng.choice(['', '', 0, 5])} {data.format(rng.choice(TARGETS))}")
    if rng.random() < 0.03:
        lines.append(f"huge {HUGE}")
    return "\n".join(lines)


def manifests(rng):
    objects = []
    for n in range(rng.randint(0, 3)):
        data = rng.choice([{"A": ["192.0.2.9"]}, {"CNAME": "h1.ex.test"}, {"NS": ["ns.else.test"]}])
        objects.append(entry(f"own{n}", [rng.choice(OWNERS)], zoneRef="ex.test", **data))
    if rng.random() < 0.1:
        objects.append(zone("ex.test", "other.test"))
    if rng.random() < 0.2:
        objects.append(zone("nested", "x.a", parentRef="ex.test"))
    return yaml.safe_dump_all(objects)


class Compiled(NamedTuple):
    engine: Engine
    project: Project
    objects: dict
    problems: list


def compiled(documents, quota=NAMESPACE_QUOTA, *, batched):
    engine = Engine(Pools.ONE, quota=quota)
    project = Project(engine.view, ())
    objects = project.batched(documents) if batched else project.changes(documents)
    changes = project.apply(objects, engine.apply)
    return Compiled(engine, project, objects, list(project.problems(changes.objects)))


def test_batches_give_the_same_records_and_problems(tmp_path, monkeypatch):
    monkeypatch.setattr("kubedns.files.objects.MIN_DOCUMENTS", 0)
    monkeypatch.setattr(batches, "BATCH_SIZE", 3)
    rng, kept_batches = random.Random(1), 0
    for _ in range(300):
        texts = {"ex.zone": zone_file(rng, "ex.test"), "own.yaml": manifests(rng)}
        if rng.random() < 0.3:
            texts["other.zone"] = zone_file(rng, rng.choice(["sub.ex.test", "ex.test", "test"]))
        for name, text in texts.items():
            (tmp_path / name).write_text(text)
        documents = load([tmp_path / name for name in rng.sample(list(texts), len(texts))]).documents
        quota = rng.choice([NAMESPACE_QUOTA, NAMESPACE_QUOTA, rng.randint(1000, 25_000)])

        single = compiled(documents, quota, batched=False)
        batched = compiled(documents, quota, batched=True)
        assert batched.problems == single.problems, texts
        assert content_hashes(batched.engine) == content_hashes(single.engine), texts

        if batched.project.has_batches:
            kept_batches += 1
        batched.engine.apply(batched.project.unbatch())
        assert content_hashes(batched.engine) == content_hashes(single.engine), texts
        for key in (document.key for document in documents):
            assert batched.engine.view.verdict(key) == single.engine.view.verdict(key), texts
    assert kept_batches > 80


@pytest.mark.parametrize(("line", "problems"), [("", 0), ("stale CNAME gone\n", 1)])
def test_a_large_zone_file_is_few_objects_and_a_warning_takes_one_batch_apart(tmp_path, line, problems):
    file = write_zone(tmp_path / "large.zone", 3000)
    file.write_text(file.read_text() + line)
    documents = load([file]).documents
    engine, _, objects, found = compiled(documents, batched=True)
    assert sum(key.kind == BATCH for key in objects) < len(documents) / 30
    assert [problem.origin for problem in found] == [documents[-1].origin] * problems
    alone = [each for each in documents if each.key.kind == ENTRY and engine.view.source_object(each.key)]
    assert len(alone) <= 1 + batches.BATCH_SIZE * problems
