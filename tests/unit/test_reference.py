"""The reference tables against the code: no kind, field, command, option or metric is missing or stale."""

import json
import re
from collections import defaultdict

import click
import pytest

from kubedns.main import main
from kubedns.manager.main import main as manager
from kubedns_common.api.crds import crds, foreign_crds
from tests.compat.names import in_source
from tests.support.pages import ROOT, code_spans, prose, rows

CLI = "docs/reference/cli.md"
METRICS = "docs/reference/metrics.md"
ZONE = "docs/reference/hostedzone.md"
ENTRY = "docs/reference/corednsentry.md"
SOURCES = "docs/reference/sources.md"
TARGETS = "docs/reference/steering.md"
DNS_ZONE = "docs/reference/dnszone.md"
PAGES = [str(page.relative_to(ROOT)) for page in sorted(ROOT.glob("docs/*/*.md"))]

# The tables that list the fields of an object: the page, the heading, and the title of the first column.
EVERY_SOURCE = (SOURCES, "Selecting", "Setting")
FIELD_TABLES = {
    "HostedZone.spec": [(ZONE, "Spec", "Field")],
    "HostedZone.spec.dnssec": [(ZONE, "DNSSEC", "Field")],
    "HostedZone.spec.forward": [("docs/guides/forwarding.md", "Forwarding other names", "Field")],
    "HostedZone.spec.grants": [(ZONE, "Grants", "Field")],
    "HostedZone.spec.protection": [(ZONE, "Protection", "Field")],
    "HostedZone.spec.sources": [(SOURCES, "Selecting", "Field")],
    "HostedZone.spec.sources.dnsEndpoints": [EVERY_SOURCE, (SOURCES, "`dnsEndpoints`", "Setting")],
    "HostedZone.spec.sources.entries": [EVERY_SOURCE, (SOURCES, "`entries`", "Setting")],
    "HostedZone.spec.sources.hosts": [("docs/guides/hosts.md", "Which objects a zone takes", "Setting")],
    "HostedZone.spec.sources.services": [EVERY_SOURCE, (SOURCES, "`services`", "Setting")],
    "HostedZone.spec.sources.skydns": [EVERY_SOURCE, (SOURCES, "`skydns`", "Setting")],
    "HostedZone.spec.transfer": [("docs/guides/secondaries.md", "`spec.transfer`", "Field")],
    "HostedZone.spec.updates": [("docs/guides/updates.md", "Allow updates", "Field")],
    "HostedZone.spec.views": [(ZONE, "Views", "Field")],
    "HostedZone.status": [(ZONE, "Status", "Field")],
    "HostedZone.status.dnssec.domains": [(ZONE, "`status.dnssec`", "Field")],
    "CoreDNSEntry.spec": [(ENTRY, "Spec", "Field")],
    "CoreDNSEntry.spec.check": [(TARGETS, "Checks", "Field")],
    "CoreDNSEntry.spec.targets": [(TARGETS, "A target", "Field")],
    "CoreDNSEntry.spec.targets.check": [(TARGETS, "Checks", "Field")],
    "CoreDNSEntry.status": [(ENTRY, "Status", "Field")],
    "SkyDNSKey.spec": [("docs/migrating/skydns.md", "The objects", "Field")],
    "ZoneChange.spec": [("docs/reference/zonechange.md", "ZoneChange", "Field")],
    "DNSEndpoint.spec.endpoints": [("docs/reference/dnsendpoint.md", "Records", "Field")],
    "DNSZone.spec": [(DNS_ZONE, "Zones", "Field")],
    "DNSRecord.spec": [(DNS_ZONE, "Records", "Field")],
    "DNSConnector.spec": [(DNS_ZONE, "Connectors", "Field")],
}

# Tables with options that are not ours.
FOREIGN_OPTIONS = {"docs/migrating/external-dns.md"}


def assert_same(listed, present, where):
    faults = [f"Add {name} to {where}." for name in sorted(present - listed)]
    faults += [
        f"Remove {name} from {where}: the code has no such thing." for name in sorted(listed - present)
    ]
    assert not faults, "\n".join(faults)


def objects_below(path, schema):
    """Yield the path and the fields of each object in a schema. The items of a list have the list's path."""
    schema = schema.get("items", schema)
    if "properties" in schema:
        yield path, schema["properties"]
        for name, field in schema["properties"].items():
            yield from objects_below(f"{path}.{name}", field)


def default_of(field):
    """Return the default that the CRD fills in, or else a number that the description gives as one."""
    if "default" in field:
        return json.dumps(field["default"]).strip('"')
    described = re.search(r"\b(\d\w*) if absent", field.get("description", ""))
    return described and described[1]


def commands_below(path, command):
    if not isinstance(command, click.Group):
        yield " ".join(path), command
        return
    for name in command.list_commands(None):
        yield from commands_below([*path, name], command.get_command(None, name))


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*", text))


CRDS = {crd["spec"]["names"]["kind"]: crd["spec"] for crd in (*crds(), *foreign_crds())}
OBJECTS = {
    path: fields
    for kind, crd in CRDS.items()
    for path, fields in objects_below(kind, crd["versions"][0]["schema"]["openAPIV3Schema"])
}
COMMANDS = dict(commands_below([], main)) | {"dnsmanager": manager}
OPTIONS = [
    (name, flag, param)
    for name, command in COMMANDS.items()
    for param in command.params
    for flag in (*param.opts, *param.secondary_opts)
    if flag.startswith("--")
]


def takers_of(flag):
    """Return each command that takes an option of the table, with its parameter.

    The table lists options that have a variable. One without is another option of the same name.
    """
    found = [(name, param) for name, each, param in OPTIONS if each == flag and param.envvar]
    assert found, f"Remove {flag} from the table of options in {CLI}: no command has it, with a variable."
    return found


def commands_in(cell):
    """Return the commands that a cell of the table of options names, by themselves or as a group."""
    groups = {row["Group"]: row["Commands"] for row in rows(CLI, "Options", "Group")}
    found = set()
    for word in cell.split(", "):
        found |= commands_in(groups[word]) if word in groups else {word.strip("`")}
    return found


def test_the_table_of_kinds():
    listed = {
        " | ".join([re.sub(r"\[(\w+)\].*", r"\1", row["Kind"]), row["`apiVersion`"], row["Short name"]])
        for row in rows("docs/README.md", "Kinds", "Kind")
    }
    present = set()
    for kind, crd in CRDS.items():
        short_names = ", ".join(f"`{name}`" for name in crd["names"].get("shortNames", ()))
        present.add(f"{kind} | `{crd['group']}/{crd['versions'][0]['name']}` | {short_names}")
    assert_same(listed, present, "the table of kinds in docs/README.md")


@pytest.mark.parametrize("path", FIELD_TABLES)
def test_a_table_has_the_fields_of_its_object_and_their_defaults(path):
    fields = OBJECTS[path]
    page, heading, _ = FIELD_TABLES[path][-1]
    where = f"the table under {heading!r} in {page}"
    listed = {}
    for table in FIELD_TABLES[path]:
        _, _, first_column = table
        for row in rows(*table):
            listed |= dict.fromkeys(code_spans(row[first_column]), row)
    assert_same(set(listed), set(fields), where)
    for name, field in fields.items():
        default = default_of(field)
        if default and "Default" in listed[name]:
            shown = listed[name]["Default"].replace("`", "").split(", ")
            assert default in shown, f"Give {name} the default {default} in {where}."


@pytest.mark.parametrize("kind", CRDS)
def test_a_field_without_a_table_is_named_in_the_docs_of_its_kind(kind):
    """Those are the pages with the kind's tables. Conditions have the fields that they have everywhere."""
    pages = set()
    for path, tables in FIELD_TABLES.items():
        if path.startswith(f"{kind}."):
            pages.update(page for page, _, _ in tables)
    assert pages, f"Give {kind} a table of its fields, and enter that in FIELD_TABLES."
    if kind == "CoreDNSEntry":
        pages.add("docs/reference/health-checker.md")
    text = "\n".join((ROOT / page).read_text() for page in pages)
    named = set(re.findall(r"(?<=[`.{ ])\w+(?=`|: |:\n)", text))
    missing = [
        f"{path}.{name}"
        for path, fields in OBJECTS.items()
        if path.startswith(f"{kind}.") and path not in FIELD_TABLES and not path.endswith(".conditions")
        for name in fields
        if name not in named and name != "conditions"
    ]
    assert not missing, f"Name {missing} in backticks, or in an example, in one of {sorted(pages)}."


def test_the_tables_of_commands():
    listed = set()
    for row in rows(CLI, "Commands", "Command"):
        for span in code_spans(row["Command"]):
            listed.add(re.match(r"(?:kubedns )?((?:[a-z][a-z-]* ?)+)", span)[1].strip())
    assert_same(listed, set(COMMANDS), f"the tables of commands in {CLI}")


def test_the_table_of_options_says_which_commands_take_each():
    for row in rows(CLI, "Options", "Option"):
        listed = commands_in(row["Commands"])
        for flag in options_in(row["Option"]):
            takers = {name for name, _ in takers_of(flag)}
            assert_same(listed, takers, f"the column Commands of {flag} in {CLI}")


def test_the_table_of_options_has_their_defaults():
    for row in rows(CLI, "Options", "Option"):
        for flag in options_in(row["Option"]):
            default, *others = [param.default for _, param in takers_of(flag)]
            is_plain = type(default) in (str, int, float) and default != ""
            if is_plain and all(other == default for other in others):
                shown = row["Default"].replace("`", "").split(", ")
                assert str(default).removesuffix(".0") in shown, (
                    f"Give {flag} the default {default} in {CLI}."
                )


def test_every_option_is_documented():
    documented = options_in("\n".join((ROOT / page).read_text() for page in PAGES))
    # One passage explains the options of every role of a cluster.
    flags = {
        re.sub("^--(source|target|dataplane|runtime)-kubeconfig", "--kubeconfig", flag)
        for _, flag, _ in OPTIONS
    }
    assert not flags - documented, (
        f"Add {sorted(flags - documented)} to {CLI}, or to the page of their feature."
    )


@pytest.mark.parametrize("page", sorted(set(PAGES) - FOREIGN_OPTIONS))
def test_no_table_has_a_row_for_an_option_that_is_gone(page):
    first_cells = re.findall(r"^\| (`--[^|]*)\|", prose(page), re.MULTILINE)
    gone = options_in(" ".join(first_cells)) - {flag for _, flag, _ in OPTIONS}
    assert not gone, f"Remove {sorted(gone)} from the tables of {page}: no command has such an option."


def test_the_table_of_metrics_has_their_names_and_labels():
    labels = defaultdict(list)
    for line in in_source():
        if found := re.fullmatch(r"metric (kubedns_\w+) (\w+)(?: by (\w+))?", line):
            name, kind, label = found.groups()
            if kind == "counter":
                name = f"{name.removesuffix('_total')}_total"
            labels[name] += [label] if label else []
    present = {name + ("{" + ",".join(each) + "}" if each else "") for name, each in labels.items()}
    listed = {span for row in rows(METRICS, "Metrics", "Metric") for span in code_spans(row["Metric"])}
    assert_same(listed, present, f"the table in {METRICS}")
