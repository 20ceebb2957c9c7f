"""The certificate authority pebble, and certbot with its RFC 2136 plug-in, in a `LoopbackNetwork`."""

import json
import os
import shlex
import subprocess

from cryptography import x509

from kubedns.local.pki import issue
from tests.support import needs
from tests.support.pages import adapted, commands

PAGE = "docs/guides/updates.md"
ADDRESS = "127.0.0.1:14000"


class Pebble:
    """A certificate authority that looks challenges up at one resolver, and fails if they are bogus there."""

    def __init__(self, network, resolver):
        directory = network.directory
        self._directory = directory
        files = [directory / name for name in ("pebble.key", "pebble.crt", "pebble-ca.crt")]
        for file, text in zip(files, issue("pebble", ["127.0.0.1"]), strict=True):
            file.write_text(text)
        key, certificate, self._ca = map(str, files)
        config = directory / "pebble.json"
        config.write_text(
            json.dumps({"pebble": {"listenAddress": ADDRESS, "certificate": certificate, "privateKey": key}})
        )
        # By default it sleeps before each look-up, and refuses some requests at random.
        steady = "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"
        arguments = needs.program("pebble"), "-config", config, "-dnsserver", f"{resolver}:53"
        process = network.start("env", *steady, *arguments)
        process.wait_until(lambda: "ACME directory available" in process.log_file.read_text())

    def certificate(self, name_server, secret, domain):
        """Run the guide's commands, and return the names in the certificate that certbot gets."""
        certbot = needs.program("certbot")
        protect, write_credentials, ask = commands(PAGE, "certbot certonly")
        options = [f"--{name}-dir={self._directory / name}" for name in ("config", "work", "logs")]
        options += [
            f"--server=https://{ADDRESS}/dir",
            "-n",
            "--agree-tos",
            "--register-unsafely-without-email",
        ]
        script = [
            protect,
            adapted(write_credentials, {"192.0.2.53": name_server}),
            adapted(ask, {"certbot": certbot, "example.org": domain}) + " " + shlex.join(options),
        ]
        done = subprocess.run(
            ["sh", "-ec", "\n".join(script)],
            cwd=self._directory,
            env={"PATH": os.environ["PATH"], "SECRET": secret, "REQUESTS_CA_BUNDLE": self._ca},
            capture_output=True,
            text=True,
            timeout=120,
        )
        if "unrecognized arguments: --dns-rfc2136" in done.stderr:
            needs.lacking("certbot's plug-in dns-rfc2136")
        assert done.returncode == 0, done.stdout + done.stderr
        pem = (self._directory / "config/live" / domain / "cert.pem").read_bytes()
        names = x509.load_pem_x509_certificate(pem).extensions.get_extension_for_class(
            x509.SubjectAlternativeName
        )
        return set(names.value.get_values_for_type(x509.DNSName))
