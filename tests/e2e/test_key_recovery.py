"""Turning signing on, and recovering keys, under `kubedns serve --key-dir`."""

from tests.support.objects import entry, zone
from tests.support.signed_delegation import OURS, TTL, Parent, Validator, values
from tests.support.waiting import until


def test_a_new_zone_is_signed_and_survives_mistakes_and_the_loss_of_its_keys(signing_server, tmp_path):
    server = signing_server
    parent = Parent(server.network)
    nested = zone("eu", "eu", parentRef="main", TTL=TTL), entry("shop", zone="eu", A=["192.0.2.2"])
    server.write(*nested, dnssec={})
    server.start(with_keys=False)
    assert server.ask("www.ex.test").rcode == "SERVFAIL"
    assert "needs --key-dir" in server.log
    server.process.kill()
    server.start()
    server.reaches("AwaitingDS")
    ds = server.run("dnssec", "ds", "ex.test").output.strip()
    assert ds.lower() in server.delegation().output.lower()
    parent.set_ds(ds.partition(" DS ")[2])
    validator = Validator(server.network, parent)
    assert validator.is_secure("shop.eu.ex.test", "NOERROR") and validator.is_secure("eu.ex.test", "NOERROR")
    dnskeys, backup = values(OURS, "ex.test", "DNSKEY"), tmp_path / "backup.json"
    assert server.run("dnssec", "backup", "-o", backup).exit_code == 0
    assert "are not lost" in server.run("dnssec", "reset", "ex.test").output

    def lose_keys():
        server.process.kill()
        next(server.key_dir.glob("dnssec-*")).unlink()
        server.start()
        assert server.ask("www.ex.test").rcode == "SERVFAIL"
        assert server.is_at("KeysLost")

    server.write(*nested)  # The field is gone too.
    lose_keys()
    assert server.run("dnssec", "backup", "-o", backup).exit_code == 1
    assert server.run("dnssec", "restore", backup).exit_code == 0
    until(lambda: values(OURS, "ex.test", "DNSKEY") == dnskeys)
    assert validator.is_secure("x.wild.ex.test", "NOERROR") and "signing goes on" in server.log

    server.write(dnssec={})
    lose_keys()
    assert server.run("dnssec", "reset", "ex.test", "--now").exit_code == 0
    server.reaches("DSMismatch")
    assert "First import the key of this DS" in server.delegation().output
    assert "--replace" in server.run("dnssec", "restore", backup).output
    assert server.run("dnssec", "restore", backup, "--replace").exit_code == 0
    until(lambda: values(OURS, "ex.test", "DNSKEY") == dnskeys)
