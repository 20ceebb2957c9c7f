"""A cluster of the test node, used through kubectl and helm."""

import itertools
import json
import os
import random
import ssl

import yaml

from kubedns.local import web
from kubedns_common.api.generated import workload_site
from kubedns_common.kube.resources import Ref
from kubedns_common.service.address import Address
from tests.ship.commands import INSTALL, PATIENCE, attempt, dig, patiently, run
from tests.support.objects import condition, entry, zone
from tests.support.pages import adapted, commands, inline

_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_BALANCERS = itertools.count(1)
# The strictest standard, so that a pod that needs more is refused.
_STANDARD, _RESTRICTED = "pod-security.kubernetes.io/enforce", "restricted"

_USER_ID = "user-id"  # random-user.yaml reads this label


def runtime(name, **shard):
    """Return the values for a shard of a test's own, whose pods wait for no cloud's balancer."""
    return {"shardDefaults": {"runtime": name, "drainSeconds": 1, "minReadySeconds": 1} | shard}


def _option(setup):
    return adapted(inline(INSTALL, "<set-up>"), {"<set-up>": setup})


class Cluster:
    """One test's use of a shared cluster. `namespaces` lists those whose logs and pods are the test's."""

    def __init__(self, kubeconfig):
        self.kubeconfig = kubeconfig
        self.namespaces = []
        self._user_ids = {}
        config = yaml.safe_load(kubeconfig.read_text())
        self._address = Address.parse(config["clusters"][0]["cluster"]["server"].removeprefix("https://"))
        self._login = {"Authorization": f"Bearer {config['users'][0]['user']['token']}"}
        self._tls = ssl.create_default_context(cafile=kubeconfig.with_name("ca.crt"))

    def _kubectl(self, *arguments):
        cache = self.kubeconfig.with_name("cache")
        return "kubectl", f"--kubeconfig={self.kubeconfig}", f"--cache-dir={cache}", *arguments

    def kubectl(self, *arguments, stdin=None):
        return run(*self._kubectl(*arguments), stdin=stdin)

    def shell(self, script):
        """Return the command that runs lines of a page as a user of this cluster."""
        variables = f"KUBECONFIG={self.kubeconfig}", f"KUBECACHEDIR={self.kubeconfig.with_name('cache')}"
        return "env", *variables, "no_proxy=*", "bash", "-o", "pipefail", "-ec", script

    def follow(self, script, stdin=None):
        return run(*self.shell(script), stdin=stdin)

    def allows(self, user, *action):
        answer = attempt(*self._kubectl("auth", "can-i", f"--as={user}", *action)).stdout
        return {"yes": True, "no": False}[answer.split()[0]]

    def _request(self, path):
        return web.request(self._address, path, headers=self._login, tls=self._tls)

    def get(self, path):
        """Return the object, or {} if it is absent. kubectl would cost too much for polling."""
        reply = self._request(path)
        return json.loads(reply.text) if reply.ok else {}

    def items(self, plural, namespace):
        """Ask until the API server answers, so that a timeout does not pass for an empty list."""
        return patiently(lambda: self.get(f"/api/v1/namespaces/{namespace}/{plural}"))["items"]

    def apply(self, *objects):
        self.kubectl("apply", "-f", "-", stdin=yaml.safe_dump_all(objects))

    def dry_run(self, obj):
        """Return the warnings and errors that kubectl would print on applying the object."""
        argv = self._kubectl("apply", "--dry-run=server", "-f", "-")
        return attempt(*argv, stdin=yaml.safe_dump(obj)).stderr

    def add_namespace(self, name, labels=None):
        self.namespaces.append(name)
        labels = {_STANDARD: _RESTRICTED} | (labels or {})
        self.apply(Ref("Namespace", "", name).manifest({"labels": labels}))

    def add_openshift_namespace(self, name):
        """Its pods get a user id that no image knows, from the range that OpenShift uses."""
        self._user_ids[name] = random.randrange(1_000_000_000, 1_001_000_000)
        self.add_namespace(name, {_USER_ID: str(self._user_ids[name])})

    def assert_random_user(self, namespace):
        wanted = self._user_ids[namespace]
        pods = [pod["spec"] for pod in self.items("pods", namespace)]
        ids = {(pod["securityContext"]["runAsUser"], pod["securityContext"]["fsGroup"]) for pod in pods}
        assert ids == {(wanted, wanted)}
        assert not any("runAsUser" in each["securityContext"] for pod in pods for each in pod["containers"])

    def helm(self, line, release, values, namespace=None):
        """Run a page's helm line for this release, by default in a namespace of the release's name."""
        namespace = namespace or release
        line = adapted(line, {" kubedns ": f" {release} ", "-n dns-system": f"-n {namespace}"})
        line = line.replace("registry.example.org/dns", "localhost")
        is_new = namespace not in self.namespaces
        if is_new:
            self.namespaces.append(namespace)
        self.follow(f"{line} -f -", stdin=json.dumps(values))
        if is_new:  # Helm has made it. The API server warns of pods in it that break the standard.
            done = attempt(*self._kubectl("label", "namespace", namespace, f"{_STANDARD}={_RESTRICTED}"))
            assert done.returncode == 0 and "violate" not in done.stderr, done.stderr

    def install(self, release, setup, values, namespace=None):
        _, line = commands(INSTALL, "PLATFORM")
        self.helm(f"{line} {_option(setup)}", release, values, namespace)

    def upgrade(self, release, setup, values, tag):
        crds, _, line = commands(INSTALL, "helm upgrade")
        self.follow(crds)
        self.helm(f"{adapted(line, {'NEW': tag})} {_option(setup)}", release, values)

    def await_pods(self, namespace):
        self.kubectl(
            "rollout", "status", "deployments,statefulsets", "-n", namespace, f"--timeout={PATIENCE}s"
        )

    def await_ready(self, obj):
        def ready():
            found = self.get(Ref.of(obj).path)
            state = condition(found)
            current = (
                state.get("status") == "True"
                and state["observedGeneration"] == found["metadata"]["generation"]
            )
            return current and found

        return patiently(ready)

    def publish(self, namespace, name="main", **spec):
        """Apply and return a zone NAME.test, with its name server inside it, and an entry for www."""
        root = zone(name, f"{name}.test", namespace, **{"nameServers": [f"ns1.{name}.test."]} | spec)
        www = entry(f"{name}-www", "www", name, namespace, A=["192.0.2.80"])
        self.apply(root, www)
        return root, www

    def workload_of(self, root):
        """Return the Ref of a root zone's Service, wherever it is."""
        return Ref("Service", *patiently(lambda: workload_site(self.get(Ref.of(root).path))))

    def balance(self, service):
        """Give the Service an address, as a cloud would, and return it. Everything else is real."""
        patiently(lambda: self.get(service.path))
        if service.namespace not in self.namespaces:
            self.namespaces.append(service.namespace)
        address = f"198.18.{_WORKER}.{next(_BALANCERS)}"
        status = json.dumps({"status": {"loadBalancer": {"ingress": [{"ip": address}]}}})
        self.kubectl(
            "patch", "service", service.name, "-n", service.namespace, "--subresource=status", "-p", status
        )
        return address

    def logs(self, namespace):
        pods = f"/api/v1/namespaces/{namespace}/pods"
        names = [pod["metadata"]["name"] for pod in self.get(pods).get("items", ())]
        return "".join(f"--- {name}\n{self._request(f'{pods}/{name}/log').text}" for name in names)

    def describe(self, namespace):
        statuses = "get", "hostedzones", "-o", "jsonpath={.items[*].status}"
        return "".join(
            attempt(*self._kubectl(*command, "-n", namespace)).stdout
            for command in (("get", "pods,events"), statuses)
        )

    def stop_pods(self):
        """Leave the cores to the next test. The release's namespace goes first, and with it the deployer."""
        for namespace in self.namespaces:
            self.kubectl("delete", "deployments,statefulsets", "--all", "-n", namespace, "--wait=false")


def await_answer(server, name, values=("192.0.2.80",)):
    """Wait until the server gives these values over both UDP and TCP."""
    patiently(lambda: dig(server, name, "+notcp") == dig(server, name, "+tcp") == list(values))
