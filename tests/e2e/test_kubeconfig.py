"""Our reading of kubeconfigs, beside that of kubectl. The API server says whom each takes us for."""

import asyncio
import base64
import json
import os
import pty
import re
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import click
import pytest
import yaml
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from kubedns.diagnose.asking import of_up
from kubedns.diagnose.cluster import own_namespace
from kubedns.local import programs
from kubedns.local.pki import SERVICES_USER, issue
from kubedns.main import main
from kubedns_common.kube.client import Kube, KubeError
from kubedns_common.kube.clusters import FALLBACKS, Clusters
from kubedns_restapi.registration.caller import TOKEN, CallerKube
from tests.support.objects import zone
from tests.support.waiting import eventually

REVIEWS = "/apis/authentication.k8s.io/v1/selfsubjectreviews"
REVIEW = {"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"}
EXEC_API = "client.authentication.k8s.io/v1"
PLUGIN = f"""#!/bin/sh
folder=$(dirname "$0")
printf %s "$KUBERNETES_EXEC_INFO" >"$folder/asked"
echo "Your token for $1?" >&2
read -r typed
echo '{{"apiVersion": "{EXEC_API}", "kind": "ExecCredential",'
printf '"status": {{"token": "%s"}}}}' "${{typed:-$TOKEN}}"
"""


class Files:
    """Writes kubeconfigs. Each has a folder of its own, with the CA, a token file and a plug-in."""

    def __init__(self, plane, folder, monkeypatch):
        self.plane, self.folder, self._monkeypatch = plane, folder, monkeypatch
        self.admin = {"token": plane.token}
        monkeypatch.setenv("HOME", str(folder))

    def write(self, name, *, users=None, contexts=None, current=None, cluster=None):
        """`contexts` names the user of each, which is also its namespace. `cluster` has further fields."""
        folder = self.folder / name
        folder.mkdir()
        (folder / f"{name}.crt").write_bytes(self.plane.ca_file.read_bytes())
        (folder / f"{name}.token").write_text(f"{self.plane.for_services.token}\n")
        (folder / "plugin").write_text(PLUGIN)
        (folder / "plugin").chmod(0o755)
        config = {
            "users": [{"name": key, "user": user} for key, user in (users or {}).items()],
            "contexts": [
                {"name": key, "context": {"cluster": "c", "user": user, "namespace": user}}
                for key, user in (contexts or {}).items()
            ],
            "current-context": current or "",
        }
        if cluster is not None:
            fields = {"server": self.plane.url, "certificate-authority": f"{name}.crt"} | cluster
            config["clusters"] = [{"name": "c", "cluster": fields}]
        (folder / "config").write_text(yaml.safe_dump(config))
        return folder / "config"

    def use(self, *paths):
        self._monkeypatch.setenv("KUBECONFIG", ":".join(map(str, paths)))

    def use_user(self, user):
        """Act as this user, who is in another file and folder than the cluster."""
        self.use(
            self.write("a", contexts={"main": "u"}, current="main", cluster={}),
            self.write("b", users={"u": user}),
        )

    def whole(self, user, name="whole", **cluster):
        """Write a kubeconfig that needs no other file, and return its path."""
        return self.write(name, users={"u": user}, contexts={"main": "u"}, current="main", cluster=cluster)

    def plugin(self, **fields):
        """Return a user whose plug-in gives the token that is typed, or else that of the services."""
        variables = [{"name": "TOKEN", "value": self.plane.for_services.token}]
        plugin = {"apiVersion": EXEC_API, "command": "./plugin", "args": ["lab"], "env": variables}
        return {"exec": plugin | {"interactiveMode": "IfAvailable"} | fields}


@pytest.fixture
def files(plane, tmp_path, monkeypatch):
    return Files(plane, tmp_path, monkeypatch)


def kubectl_user():
    """Return whom the API server takes kubectl for, or None if kubectl fails."""
    command = [programs.find("kubectl"), "auth", "whoami", "--output=json"]
    result = subprocess.run(command, stdout=subprocess.PIPE, timeout=120)
    return None if result.returncode else json.loads(result.stdout)["status"]["userInfo"]


async def user_of(kube, member=""):
    path = f"/clusters/{member}{REVIEWS}" if member else REVIEWS
    return (await kube.request("POST", path, body=REVIEW, timeout=60))["status"]["userInfo"]


async def our_user(kubeconfig=None):
    async with Kube(kubeconfig and str(kubeconfig)) as kube:
        return await user_of(kube)


@contextmanager
def typing(text, *, on_terminal=True):
    """Make a terminal or a pipe the standard input, with this line waiting in it."""
    if on_terminal:
        keyboard, device = pty.openpty()
    else:
        device, keyboard = os.pipe()
    former = os.dup(0)
    os.dup2(device, 0)
    os.write(keyboard, f"{text}\n".encode() * 10)  # Some builds of kubectl run the plug-in twice.
    try:
        yield
    finally:
        os.dup2(former, 0)
        for descriptor in (former, device, keyboard):
            os.close(descriptor)


@pytest.mark.parametrize(
    ("order", "expected", "namespace"),
    [
        ("a:b", "ann", "first"),
        ("b:a", "bob", "second"),
        (":absent:empty:undecided:a:a:b:", "cy", "first"),
        ("undecided:b:a", "bob", "second"),
    ],
)
async def test_the_first_file_that_has_a_thing_wins(files, order, expected, namespace):
    def named(name):
        return files.admin | {"as": name}

    both = {"one": "first", "two": "second"}
    # An item is taken whole, so these groups never join the user of another file.
    second = {"first": named("eve") | {"as-groups": ["late"]}, "second": named("bob")}
    paths = {
        "a": files.write("a", users={"first": named("ann")}, contexts=both, current="one"),
        "b": files.write("b", users=second, contexts={"one": "second"}, current="two", cluster={}),
        "undecided": files.write("with@sign", users={"first": named("cy")}),
        "absent": files.folder / "absent",
        "empty": files.folder / "empty",
        "": "",
    }
    paths["empty"].touch()
    files.use(*map(paths.get, order.split(":")))
    assert await our_user() == kubectl_user() == {"username": expected, "groups": ["system:authenticated"]}
    assert own_namespace(None) == namespace


async def test_an_option_names_one_file_and_hides_the_variable(files):
    files.use_user(files.admin | {"as": "ann"})
    users = {"u": files.admin, "v": files.admin | {"as": "bob"}}
    path = files.write(
        "x:y", users=users, contexts={"main": "u", "me@arn:1": "v"}, current="main", cluster={}
    )
    assert (await our_user(path))["username"] == "admin"
    assert (await our_user(f"me@arn:1@{path}"))["username"] == "bob"
    assert own_namespace(f"me@arn:1@{path}") == "v"


def test_the_addresses_of_up_are_beside_the_file_with_the_cluster(files):
    with_context = files.write("a", contexts={"main": "u"}, current="main")
    with_cluster = files.write("b", cluster={})
    files.use(with_context, with_cluster)
    with_cluster.with_name("endpoints.json").write_text('{"rest": "127.0.0.1:1234"}')
    assert of_up("rest") == "127.0.0.1:1234"


async def test_a_token_file_is_beside_its_kubeconfig_and_may_end_in_a_newline(files):
    files.use_user({"tokenFile": "b.token"})
    ours = await our_user()
    assert ours == kubectl_user()
    assert ours["username"] == SERVICES_USER


async def test_all_four_fields_of_impersonation_are_sent(files):
    extra = {"example.org/cost centre%": ["1", "2"], "scopes": ["view"]}
    groups = ["dev, ops", "caf\u00e9"]
    files.use_user(files.admin | {"as": "ann", "as-uid": "7", "as-groups": groups, "as-user-extra": extra})
    expected = {"username": "ann", "uid": "7", "groups": [*groups, "system:authenticated"], "extra": extra}
    assert await our_user() == kubectl_user() == expected


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"as-groups": ["dev"]}, "need a user in `as`"),
        ({"as": "ann", "as-groups": "dev"}, "as-groups must be a list of strings"),
        ({"as": ["ann"]}, "as must be a string"),
    ],
)
async def test_impersonation_that_cannot_be_sent_never_runs_as_the_admin(files, fields, message):
    files.use_user(files.admin | fields)
    assert kubectl_user() is None
    with pytest.raises(click.ClickException, match=message):
        await our_user()


@pytest.mark.parametrize(
    ("mode", "has_terminal", "interactive"),
    [
        ("IfAvailable", True, True),
        ("IfAvailable", False, False),
        ("Never", True, False),
        ("Always", True, True),
    ],
)
async def test_a_plugin_shows_its_prompt_and_reads_a_terminal_if_it_may(
    files, capfd, mode, has_terminal, interactive
):
    files.use_user(files.plugin(interactiveMode=mode, provideClusterInfo=True))

    def seen(user):
        asked = json.loads((files.folder / "b/asked").read_text())
        return user["username"], asked, "Your token for lab?" in capfd.readouterr().err

    with typing(files.plane.token, on_terminal=has_terminal):
        ours, theirs = seen(await our_user()), seen(kubectl_user())
    assert ours == theirs
    name, asked, has_prompted = ours
    assert name == ("admin" if interactive else SERVICES_USER)
    assert (asked["spec"]["interactive"], has_prompted) == (interactive, True)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"interactiveMode": "Always"}, "there is no terminal"),
        ({"command": "./absent", "installHint": "Ask\nops."}, "absent is not installed: Ask ops."),
        ({"command": "false"}, "ended with status 1"),
        ({"command": "echo"}, "gives neither a token nor a certificate"),
        ({"apiVersion": f"{EXEC_API}beta1"}, "does not reply with apiVersion"),
    ],
)
async def test_a_plugin_that_fails_is_named(files, fields, message):
    files.use_user(files.plugin(**fields))
    with typing("", on_terminal=False):
        assert kubectl_user() is None
        with pytest.raises(click.ClickException, match=message):
            await our_user()


async def test_a_token_goes_before_a_plugin(files):
    files.use_user(files.admin | files.plugin())
    ours = await our_user()
    assert ours == kubectl_user()
    assert (ours["username"], (files.folder / "b/asked").exists()) == ("admin", False)


async def test_a_client_certificate_comes_from_the_users_folder_or_from_a_plugin(files):
    """This API server takes no client certificates, so the test looks at what would be presented."""
    issued = issue("ann", ["ann"])
    status = {"clientCertificateData": issued.certificate, "clientKeyData": issued.key}
    reply = json.dumps({"apiVersion": EXEC_API, "kind": "ExecCredential", "status": status})
    from_plugin = files.whole(files.plugin(command="printf", args=["%s", reply]))
    files.use_user({"client-certificate": "ann.crt", "client-key": "ann.key"})
    (files.folder / "b/ann.crt").write_text(issued.certificate)
    (files.folder / "b/ann.key").write_text(issued.key)
    for kubeconfig in (None, str(from_plugin)):
        async with Kube(kubeconfig) as kube:
            settings = (await kube._current()).configuration
        presented = [Path(path).read_text() for path in (settings.cert_file, settings.key_file)]
        assert presented == [issued.certificate, issued.key]


@pytest.mark.parametrize(
    "command",
    [
        "admission-cert --namespace default --secret s --registration r",
        "approve main",
        "crds --install",
        "dnssec status",
        "export --zone ex.test",
        "kubeconfig --local",
        "nats-auth --namespace default",
        "plan zone.yaml",
        "status",
    ],
)
def test_a_command_has_only_the_rights_of_the_user_in_as(files, monkeypatch, command):
    files.use_user(files.admin | {"as": "ann"})
    monkeypatch.chdir(files.folder)
    Path("zone.yaml").write_text(yaml.safe_dump(zone()))
    arguments = command.split()
    if command == "status":  # Without the option it would look for REST first.
        arguments.append(f"--kubeconfig={files.whole(files.admin | {'as': 'ann'})}")
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code and re.search('User "ann" cannot|you may not list', result.output), result.output


@pytest.mark.parametrize("role", FALLBACKS)
async def test_each_cluster_of_a_service_is_read_in_the_same_way(files, role):
    files.use_user({"tokenFile": "b.token", "as": "ann"})
    async with Clusters({}) as clusters:
        assert (await user_of(await clusters.open(role)))["username"] == "ann"


async def test_a_caller_of_rest_gets_nothing_of_our_own_identity(files):
    files.use_user(files.admin | {"as": "ann", "as-groups": ["system:masters"]})
    TOKEN.set(files.plane.for_services.token)
    async with CallerKube(None) as kube:
        assert (await user_of(kube))["username"] == SERVICES_USER


async def test_a_member_of_a_fleet_gets_no_terminal_and_nothing_of_our_kubeconfig(files, capfd):
    files.use_user(files.admin | {"as": "ann"})
    member = files.whole(files.plugin(command=str(files.folder / "b/plugin")))
    fleet = files.folder / "fleet"
    fleet.mkdir()
    (fleet / "eu.yaml").write_text(member.read_text().replace("whole.crt", "../whole/whole.crt"))
    # The user u is in our own kubeconfig only.
    userless = files.write("bare", contexts={"main": "u"}, current="main", cluster={})
    (fleet / "us.yaml").write_text(userless.read_text().replace("bare.crt", "../bare/bare.crt"))
    async with Clusters({"source_kubeconfig": str(fleet)}) as clusters:
        kube = await clusters.open("source")
        await eventually(kube.roll)
        with typing(files.plane.token):
            assert (await user_of(kube, "eu"))["username"] == SERVICES_USER
        with pytest.raises(KubeError, match="system:anonymous"):
            await user_of(kube, "us")
    assert "Your token" not in capfd.readouterr().err


def without_extensions(authority):
    """Return a CA's name and key in a certificate like that of an older EKS cluster."""
    old = x509.load_pem_x509_certificate(authority)
    dates = old.not_valid_before_utc, old.not_valid_after_utc
    draft = x509.CertificateBuilder(old.subject, old.subject, old.public_key(), 1, *dates)
    draft = draft.add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
    # No client checks the signature of a certificate that it was told to trust.
    signed = draft.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
    return signed.public_bytes(serialization.Encoding.PEM)


async def test_a_ca_may_lack_extensions_but_the_chain_and_the_name_are_verified(files, monkeypatch):
    usual = ssl.create_default_context

    def strict(*arguments, **settings):
        """Return the default context of Python 3.13 and later."""
        context = usual(*arguments, **settings)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    def trusting(name, authority, **fields):
        fields["certificate-authority"] = ""
        fields["certificate-authority-data"] = base64.b64encode(authority).decode()
        return files.whole(files.admin, name, **fields)

    monkeypatch.setattr(ssl, "create_default_context", strict)
    old = without_extensions(files.plane.ca_file.read_bytes())
    with pytest.raises(ssl.SSLCertVerificationError):
        await asyncio.open_connection(*files.plane.address, ssl=strict(cadata=old.decode()))

    files.use(trusting("old", old))
    assert await our_user() == kubectl_user()
    for refused in (
        trusting("stranger", without_extensions(issue("other", ["other"]).ca.encode())),
        trusting("misnamed", old, **{"tls-server-name": "other.test"}),
    ):
        with pytest.raises(KubeError, match="CERTIFICATE_VERIFY_FAILED"):
            await our_user(refused)
