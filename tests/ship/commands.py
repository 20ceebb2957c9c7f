"""Running the programs that a user would."""

import json
import subprocess
import tempfile
import time

from tests.support.pages import ROOT
from tests.support.waiting import until

CHART, SETUPS = ROOT / "deploy" / "chart", ROOT / "deploy" / "setups"
PATIENCE = 150
INSTALL = "docs/start/install.md"


def attempt(*argv, stdin=None):
    return subprocess.run(argv, input=stdin, capture_output=True, text=True, cwd=ROOT)


def run(*argv, stdin=None):
    done = attempt(*argv, stdin=stdin)
    assert done.returncode == 0, f"{' '.join(map(str, argv))}\n{done.stdout}{done.stderr}"
    return done.stdout


def patiently(probe):
    """Wait like `until`, but longer and with fewer probes, since the machine is busy."""

    def slowly():
        result = probe()
        if not result:
            time.sleep(0.5)
        return result

    return until(slowly, PATIENCE)


def dig(server, name, *options):
    printed = attempt(
        "dig", f"@{server}", name, "+short", "+norecurse", "+tries=1", "+time=2", *options
    ).stdout
    return [line for line in printed.splitlines() if line and not line.startswith(";")]


def is_validated(server, dnskey, name, *options):
    """Return whether delv accepts the name's addresses, with this key of its parent as the only anchor."""
    domain = name.partition(".")[2]
    flags, protocol, algorithm, *public = dnskey.split()
    with tempfile.NamedTemporaryFile("w") as anchor:
        anchor.write(
            f'trust-anchors {{ {domain}. static-key {flags} {protocol} {algorithm} "{"".join(public)}"; }};'
        )
        anchor.flush()
        printed = attempt("delv", f"@{server}", "-a", anchor.name, f"+root={domain}", name, *options).stdout
    return "fully validated" in printed


def curl(url, token=None):
    """Return the status, which is 0 without a reply, and the JSON body."""
    login = ["--oauth2-bearer", token] if token else []
    printed = attempt(
        "curl", "-s", "--noproxy", "*", "--max-time", "10", "-w", "\n%{http_code}", *login, url
    ).stdout
    body, _, status = printed.rpartition("\n")
    return int(status), json.loads(body or "null")
