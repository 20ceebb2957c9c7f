"""`kubedns check` on a list of objects."""

from typing import NamedTuple

import yaml
from click.testing import CliRunner

from kubedns.main import main


class Checked(NamedTuple):
    exit_code: int
    output: str


def check(folder, *objects):
    """Write the objects to one file in the folder, and check the folder."""
    (folder / "all.yaml").write_text(yaml.safe_dump_all(objects))
    result = CliRunner().invoke(main, ["check", str(folder)], catch_exceptions=False)
    return Checked(result.exit_code, result.output)
