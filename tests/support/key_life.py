"""The whole life of a zone's keys, with a Knot parent and a caching unbound that must never fail."""

import itertools
import subprocess
import time

import yaml
from click.testing import CliRunner

from kubedns.main import main
from tests.support import needs
from tests.support.bind_keys import bind_key
from tests.support.signed_delegation import FORMER, MARGIN, OURS, TTL, Parent, Validator, knot, values
from tests.support.waiting import until

FORMER_ZONE = f"""$TTL {TTL}
@ SOA ns1 ops 1 7200 1800 86400 {TTL}
@ NS ns1
ns1 A {FORMER}
www A 192.0.2.1
*.wild A 192.0.2.1
"""


def served(rtype):
    return values(OURS, "ex.test", rtype)


def former_provider(network, key_folder):
    """Serve the zone as BIND signs it."""
    file = key_folder / "zone"
    file.write_text(FORMER_ZONE)
    command = [needs.program("dnssec-signzone"), "-S", "-o", "ex.test", file]
    subprocess.run(command, cwd=key_folder, check=True, capture_output=True)
    provider = knot(network, FORMER, f"zone:\n  - domain: ex.test\n    file: {file}.signed")
    provider.wait_until(lambda: values(FORMER, "ex.test", "SOA"))


class KeyLife:
    """Takes a zone through every step of its keys, and validates its answers all the while.

    `server` signs from files or in a cluster, and is not started yet.
    `faults` has a function for some steps, which is called whenever the zone comes to that step.
    """

    def __init__(self, server, faults):
        self.parent = Parent(server.network)
        self.steps = []
        self._server = server
        self._faults = faults
        self._validator = Validator(server.network, self.parent)
        self._numbers = itertools.count()

    def stages(self):
        """Go through import, both roll-overs and leaving. Pause wherever the zone waits for a person."""
        self._move_in()
        yield "imported"
        yield from self._roll_over({"keyGeneration": 2})
        yield from self._roll_over({"keyGeneration": 2, "algorithm": "ED25519"})
        assert served("DNSKEY")[0].startswith("257 3 15 ")

        self._server.write(dnssec={"state": "Unsigned"})
        self._validate_until(lambda: served("CDS") == ["0 0 0 00"])
        yield "leaving"
        self._take_steps(1, self.parent.set_ds, lambda: not served("DNSKEY"), secure=False)
        self._validate_until(lambda: not self._validator.is_secure("www.ex.test", "NOERROR"), secure=False)
        assert self._faults.keys() <= set(self.steps)

    def _move_in(self):
        server, folder = self._server, self._server.network.directory / "bind"
        ksk = bind_key(folder, "ECDSAP256SHA256", "-fKSK")
        bind_key(folder, "ECDSAP256SHA256")  # the zone-signing key
        former_provider(server.network, folder)
        self.parent.set_ds(ksk.ds())
        self.parent.set("ns1.ex.test.", "A", [FORMER])

        imported = CliRunner().invoke(main, ["dnssec", "import-keys", "old-keys", str(folder), "-ndefault"])
        server.write(yaml.safe_load(imported.stdout), dnssec={"import": ["old-keys"]})
        server.start()
        self._validate_until(lambda: served("DNSKEY"))
        assert "DS" not in server.delegation().output.replace("offers no DS yet", "")
        self.parent.set("ns1.ex.test.", "A", [OURS])
        self._validate_until(lambda: server.step() == "Signed" and served("CDS"))
        assert server.run("dnssec", "ds").output == f"ex.test. IN DS {ksk.ds()}\n"
        assert server.delegation().exit_code == 0

    def _roll_over(self, dnssec):
        before = served("CDS")
        self._take_steps(1, lambda: self._server.write(dnssec=dnssec), lambda: served("CDS") != before)
        assert "end the roll-over by removing" in self._server.delegation().output
        yield "rolling"
        self._take_steps(2, lambda: self.parent.set_ds(*served("CDS")), lambda: len(served("DNSKEY")) == 1)
        yield "rolled"

    def _take_steps(self, count, cause, probe, *, secure=True):
        """With so short a TTL, a step that came too early could slip past unbound. So it is timed too."""
        started = time.monotonic()
        cause()
        self._validate_until(probe, secure=secure)
        assert time.monotonic() - started >= count * (TTL + MARGIN - 1)

    def _validate_until(self, probe, *, secure=True):
        """Some answers come from the cache, and the others are checked with the keys in the cache."""

        def validated():
            number = next(self._numbers)
            questions = [("www", "NOERROR"), (f"{number}.wild", "NOERROR"), (number, "NXDOMAIN")]
            verdicts = [self._validator.is_secure(f"{name}.ex.test", rcode) for name, rcode in questions]
            assert all(verdicts) or not secure
            is_done = probe()
            self._note_step()
            return is_done

        until(validated, timeout=60)

    def _note_step(self):
        step = self._server.step()
        if not self.steps or self.steps[-1] != step:
            self.steps.append(step)
            if step in self._faults:
                self._faults[step]()
