"""What releases have stored: one folder each, which never changes."""

from functools import cache
from pathlib import Path

import yaml

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.pages import Head, Version, decode_page, digest
from kubedns_common.bus import subjects
from kubedns_replicator.route import Route
from kubedns_replicator.settings import Settings
from tests.support.stack import loopback
from tests.support.world import zone_key

SAMPLES = Path(__file__).with_name("stored")
FOLDERS = sorted(path for path in SAMPLES.iterdir() if path.is_dir())  # the files beside them have one format
NAMESPACE, TEAM = "sample", "team"
ROUTES = {  # by class
    "apart": Route("source", "apart", None, Settings()),
    "merged": Route("source", "merged", None, Settings(target_namespace="replicas")),
}


@cache
def read(sample, name):
    return yaml.load((sample / f"{name}.yaml").read_text(), yaml.CSafeLoader)


def of_kind(sample, kind, file="objects"):
    return {obj["metadata"]["name"]: obj for obj in read(sample, file) if obj["kind"] == kind}


def version_of(head, pages):
    """Return the version that a stored head and its stored pages make."""
    return Version(Head.decode(head), {digest(page): decode_page(digest(page), page) for page in pages})


def catalog_of(version):
    """Return a complete catalog with this version as its only zone."""
    catalog = Catalog()
    catalog.complete = True
    catalog.put(zone_key(), version)
    return catalog


def heads(sample):
    return {
        subjects.zone_key(message["subject"]): Head.decode(message["body"])
        for message in read(sample, "streams")["ZONES"]
        if message["subject"].endswith(".head") and ".zones.zone." in message["subject"]
    }


def answers(ask, questions):
    return {question: list(ask(*question.split(), tcp=True)) for question in questions}


def start_services(stack):
    """Start the services that write, and wait until they are ready."""
    cluster = f"--kubeconfig={stack.kubeconfig}", "--identity=test"
    stack.add_watcher()
    stack.add_snapshot("--placement=dedicated", f"--resolvers={loopback()}")
    stack.add("deployer", *cluster, "--server-nats-url=nats://nats.test:4222")
    stack.add("cname-provider", *cluster, f"--resolvers={loopback()}")
    for service in stack.services:
        service.wait()
