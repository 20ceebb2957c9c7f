"""`kubedns import` on a text."""

from typing import NamedTuple

import yaml
from click.testing import CliRunner

from kubedns.commands.import_zone import main
from kubedns.files.disk import Inputs
from kubedns.files.zonefile.importer import Options, import_zone


class Run(NamedTuple):
    """What one run of the command has printed, and its exit status."""

    objects: list[dict]
    said: list[str]  # the lines of standard error, without the summary
    summary: str
    status: int

    def spec(self, name):
        """Return the entry for a name, without the fields that say where it is."""
        (spec,) = (each["spec"] for each in self.objects if each["spec"].get("dnsNames") == [name])
        return {field: value for field, value in spec.items() if field not in ("zoneRef", "dnsNames")}


def run_import(path, text, *flags):
    path.write_text(text)
    result = CliRunner().invoke(main, [str(path), *flags], catch_exceptions=False)
    said = result.stderr.replace(f"{path.parent}/", "").splitlines()
    summary = said.pop() if said and said[-1].startswith(("records: ", "zones: ")) else ""
    return Run(list(yaml.safe_load_all(result.stdout)), said, summary, result.exit_code)


def manifests_of(text):
    """Return the manifests of a zone file, and its problems."""
    imported = import_zone("f", text, Inputs(), Options())
    return list(imported.manifests()), imported.problems
