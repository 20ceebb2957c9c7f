"""REST and the admission webhook over TLS, with certificates that change."""

import asyncio
import ssl

import click
import pytest
import yaml
from click.testing import CliRunner

from kubedns.local import web
from kubedns.local.admission import new_pem
from kubedns.local.pki import issue
from kubedns.main import main
from kubedns_common.api.admission import review_path
from kubedns_common.compile.engine import Engine
from kubedns_common.service.certificate import rest_certificate
from kubedns_restapi.admission.webhook import Webhook, WebhookSettings
from kubedns_restapi.lookup import RestLookup
from tests.support.objects import zone
from tests.support.stack import Service, loopback
from tests.support.waiting import eventually, running, until

OLD, NEW = (issue("rest", ["127.0.0.1"]) for _ in range(2))


def trusting(ca):
    return ssl.create_default_context(cadata=ca)


def test_rest_takes_a_renewed_pair_and_keeps_the_old_one_until_that_is_whole(tmp_path):
    certificate, key, ca, manifest = (tmp_path / name for name in ("tls.crt", "tls.key", "ca.crt", "z.yaml"))
    certificate.write_text(OLD.certificate)
    key.write_text(OLD.key)
    manifest.write_text(yaml.safe_dump(zone()))
    flags = f"--rest-tls-cert={certificate}", f"--rest-tls-key={key}"
    server = Service("serve", ["serve", manifest, *flags], tmp_path, dns=True, rest=True)

    def in_service():
        return [each for each in (OLD, NEW) if web.request(server.rest, "/readyz", tls=trusting(each.ca)).ok]

    def command(*words):
        return CliRunner().invoke(main, [*words, f"--rest={server.rest}", f"--rest-ca={ca}"]).output

    try:
        server.wait()
        until(lambda: in_service() == [OLD])
        assert not web.request(server.rest, "/readyz").ok
        for text in ("", NEW.certificate[:300], NEW.certificate):
            certificate.write_text(text)
            until(lambda: in_service() == [OLD])
        key.unlink()
        until(lambda: in_service() == [OLD])
        key.write_text(NEW.key)
        until(lambda: in_service() == [NEW])

        ca.write_text(NEW.ca)
        until(lambda: "ex.test" in command("status"))
        until(lambda: "no history is read here" in command("history", "main", "-n", "default"))
        ca.write_text(OLD.ca)
        until(lambda: "certificate verify failed" in command("status"))
        ca.write_text("")
        until(lambda: "--rest-ca: cannot read" in command("status"))
    finally:
        server.stop()
    log = server.log_file.read_text()
    assert "the last good pair stays in service" in log
    assert "Traceback" not in log


def test_a_bad_pair_stops_the_start(tmp_path):
    certificate, key = tmp_path / "tls.crt", tmp_path / "tls.key"
    certificate.write_text(OLD.certificate)
    key.write_text(NEW.key)
    with pytest.raises(click.ClickException, match="cannot read a key and a certificate"):
        rest_certificate(certificate, key)
    with pytest.raises(click.ClickException, match="give both"):
        rest_certificate(None, key)


async def test_the_webhook_takes_a_new_certificate_and_its_path(tmp_path):
    file, address = tmp_path / "tls.pem", loopback()
    old, new = (new_pem([address.host]) for _ in range(2))
    file.write_text(old)
    settings = WebhookSettings(address, file, "", None, deny=False)

    async def is_answered(trusted, path_of):
        """Post with trust in the CA of one PEM text, to the path that belongs to another."""
        ca = trusted[trusted.rindex("-----BEGIN") :]
        reply = await asyncio.to_thread(
            web.request, address, review_path(path_of), "POST", "", None, trusting(ca)
        )
        return reply.status == 400  # Only at the right path is the empty body read.

    async with running(Webhook(settings, "default", RestLookup(Engine(), "default")).run()):
        file.write_text(new[:-100])
        await eventually(lambda: is_answered(old, old))
        file.write_text(new)
        assert not await is_answered(old, old)
        await eventually(lambda: is_answered(new, old))
        await eventually(lambda: is_answered(new, new))
        assert not await is_answered(new, old)
