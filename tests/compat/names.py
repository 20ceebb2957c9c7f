"""The product's public names. `make names` adds new ones to names.txt, and drops none."""

import ast
import inspect
import re
import tomllib
from pathlib import Path

import click
import yaml

import kubedns_common
from kubedns.main import main
from kubedns.manager.main import main as manager
from kubedns_common.api.crds import crds, foreign_crds
from kubedns_common.api.keys import Key, Shard
from kubedns_common.bus import events, subjects
from kubedns_restapi.app import create_app

LIST = Path(__file__).with_name("names.txt")
ROOT = Path(kubedns_common.__file__).parents[3]  # of the code in use, which may be an earlier release

_METRIC = re.compile(r"Counter|Gauge|Histogram|\w+MetricFamily")
# The files with routes outside OpenAPI, and the name that names.txt has for their server.
_ROUTERS = {
    "service/probes.py": "service",
    "registration/app.py": "registration",
    "probe/routes.py": "sidecar",
}


def promised():
    return set(LIST.read_text().splitlines())


def present():
    return {*_crds(), *_commands(), *_rest(), *_subjects(), *in_source(), *_chart()}


def _fields(path, schema):
    """Yield a schema's fields with their types and choices, so that a change of those is a loss too."""
    for each in schema.get("anyOf", ()):
        yield from _fields(path, each)
    if kind := schema.get("type") or schema.get("$ref", "").rpartition("/")[2]:
        yield f"{path}: {kind}"
    yield from (f"{path} = {choice}" for choice in schema.get("enum", ()))
    for name, each in schema.get("properties", {}).items():
        yield from _fields(f"{path}.{name}", each)
    for mark, word in (("[]", "items"), ("{}", "additionalProperties")):
        if isinstance(schema.get(word), dict):
            yield from _fields(path + mark, schema[word])


def _crds():
    for crd in (*crds(), *foreign_crds()):
        names = crd["spec"]["names"]
        for alias in (crd["metadata"]["name"], *names.get("shortNames", ())):
            yield f"crd {names['kind']} as {alias}"
        for version in crd["spec"]["versions"]:
            yield from _fields(f"crd {names['kind']}/{version['name']}", version["schema"]["openAPIV3Schema"])


def _command(path, command):
    yield f"command {path}"
    for param in command.params:
        if isinstance(param, click.Option):
            for flag in (*param.opts, *param.secondary_opts):
                yield f"flag {path} {flag}"
                yield from (f"flag {path} {flag}={choice}" for choice in getattr(param.type, "choices", ()))
        variables = [param.envvar] if isinstance(param.envvar, str) else param.envvar or ()
        yield from (f"variable {name}" for name in variables)
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from _command(f"{path} {name}", command.get_command(None, name))


def _commands():
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    yield from (f"command {name}" for name in scripts)
    yield from _command("kubedns", main)
    yield from _command("dnsmanager", manager)


def _rest():
    document = create_app(None, "list").openapi()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"rest {method.upper()} {path}"
            yield route
            for parameter in operation.get("parameters", ()):
                if parameter["in"] == "query":
                    yield f"{route}?{parameter['name']}"
    for name, schema in document["components"]["schemas"].items():
        yield from _fields(f"rest {name}", schema)


def _subjects():
    key, shard = Key("member", "namespace", "kind", "name"), Shard("class", "runtime")
    values = {"cluster": "cluster", "key": key, "shard": shard, "prefix": "prefix", "page_hash": None}
    for member in vars(subjects).values():
        if inspect.isfunction(member):
            parameters = inspect.signature(member).parameters
            if parameters.keys() <= values.keys():
                arguments = [values[name] for name in parameters]
                yield f"subject {member(*arguments)}"
        elif isinstance(member, str) and member.startswith("kubedns."):
            yield f"subject {member}"
    for root, each in (("root", key), ("", subjects.MARKER), ("", subjects.ROOTLESS_MARKER)):
        yield f"subject {subjects.ObjectSubject(shard, root, each).text('cluster')}"
    yield from (f"header {name}" for name in events.Header("added", "digest", "epoch").encode(key, 1))


def in_source():
    """Yield the metrics, and the routes outside OpenAPI.

    The source is read and not imported, since a collector names its metrics only in a running service.
    """
    for top in ("cli", "libs", "services"):
        for path in (ROOT / top).rglob("*.py"):
            yield from _in_file(path)


def _in_file(path):
    text, server = path.read_text(), _ROUTERS.get(f"{path.parent.name}/{path.name}")
    if not server and "prometheus_client" not in text:
        return
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Call(ast.Name(maker), [ast.Constant(str(name)), *_]) if _METRIC.fullmatch(maker):
                metric = f"metric {name} {maker.removesuffix('MetricFamily').lower()}"
                yield metric
                yield from (f"{metric} by {label}" for label in _labels(node))
            case ast.Constant(str(route)) if server and re.fullmatch(r"(/\w+)+", route):
                yield f"http {server} {route}"


def _labels(call):
    """Yield a metric's labels, which are given by keyword or follow its name and its help text."""
    by_keyword = [keyword.value for keyword in call.keywords if keyword.arg.startswith("label")]
    for labels in by_keyword + call.args[2:]:
        yield from ast.literal_eval(labels)


def _chart():
    def walk(path, values):
        for name, value in values.items():
            yield f"chart {path}{name}"
            if isinstance(value, dict):
                yield from walk(f"{path}{name}.", value)

    return walk("", yaml.safe_load((ROOT / "deploy/chart/values.yaml").read_text()))


if __name__ == "__main__":
    old, now = promised(), present()
    LIST.write_text("".join(f"{name}\n" for name in sorted(old | now)))
    print(f"{len(now - old)} added", *(f"GONE: {name}" for name in sorted(old - now)), sep="\n")
