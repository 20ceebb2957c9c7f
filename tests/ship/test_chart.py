"""The chart, without a node."""

import copy
import filecmp
import json
import re
import shutil

import pytest
import yaml

from kubedns.local.admission import REGISTRATION, WEBHOOK_FIELDS
from kubedns.local.control_plane import ControlPlane
from kubedns_common.api.crds import foreign_crds
from kubedns_common.api.keys import GROUP
from kubedns_common.kube.client import MERGE
from kubedns_common.kube.resources import Ref
from tests.ship.commands import CHART, INSTALL, ROOT, SETUPS, attempt, run
from tests.ship.scheduling import HOST, ZONE, Nodes, scheduler
from tests.support.cluster import Cluster
from tests.support.keys import ROLES
from tests.support.objects import dns_zone, zone
from tests.support.pages import adapted, block, inline
from tests.support.waiting import until
from tests.support.workloads import deployment_of, service_of

pytestmark = pytest.mark.usefixtures("images")  # and with them helm


def render(**values):
    return attempt("helm", "template", "kubedns", CHART, "--values=-", stdin=json.dumps(values))


def objects(**values):
    done = render(**values)
    assert done.returncode == 0, done.stderr
    return {(obj["kind"], obj["metadata"]["name"]): obj for obj in yaml.safe_load_all(done.stdout) if obj}


def values_of(name):
    return yaml.safe_load((SETUPS / f"{name}.yaml").read_text())


def pod_of(workload):
    return workload["spec"]["template"]["spec"]


def args_of(workload):
    return pod_of(workload)["containers"][0]["args"]


def both_placements(shard=None, **values):
    """Return a pool's Deployment and Service, and those that the chart's deployer makes for a zone."""
    shards = [(shard or {}) | own for own in ({}, {"class": "pool", "placement": "shared"})]
    found = objects(shards=shards, **values)
    flags = args_of(found["Deployment", "kubedns-deployer"])
    pool = found["Deployment", "kubedns-serve-pool"], found["Service", "kubedns-serve-pool"]
    return pool, (deployment_of(*flags), service_of(*flags))


def test_generated_files_are_current(tmp_path):
    fresh = shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    run("scripts/manifests", fresh)
    files = [path.relative_to(fresh) for path in fresh.rglob("*.yaml")]
    _, changed, missing = filecmp.cmpfiles(fresh, ROOT / "deploy", files, shallow=False)
    assert changed + missing == [], "run `make manifests`"


def test_one_value_sets_every_image(images):
    shards = [{}, {"class": "a", "serverMode": "dataplane"}, {"class": "b", "placement": "shared"}]
    text = render(image={"registry": "r.test:5000/dns"}, shards=shards, replication={"enabled": True}).stdout
    used = set(re.findall(r"(?:image:|KUBEDNS_IMAGE\s+value:) (\S+)", text))
    assert used == {image.replace("localhost", "r.test:5000/dns") for image in images.values()}


def test_one_line_of_the_kustomization_sets_every_image(tmp_path):
    file = shutil.copytree(ROOT / "deploy" / "manifests", tmp_path / "copy") / "kustomization.yaml"
    file.write_text(file.read_text().replace("registry=localhost", "registry=r.test:5000/dns"))
    text = run("kubectl", "kustomize", file.parent)
    assert "value: r.test:5000/dns/kubedns-nameserver:" in text
    assert "localhost" not in text


def test_any_shards_get_valid_names_of_their_own():
    pairs = [
        ("", ""),
        ("a", ""),
        ("", "a"),
        ("A", ""),
        ("a-b", "c"),
        ("a", "b-c"),
        ("1", "true"),
        ("x" * 40, ""),
        ("x" * 45, ""),
    ]
    found = objects(shards=[{"class": name, "runtime": runtime} for name, runtime in pairs])
    assert all(re.fullmatch(r"[a-z][a-z0-9-]{0,62}", name) for _, name in found)
    assert sum(kind == "Deployment" and "snapshot" in name for kind, name in found) == len(pairs)


def test_the_documented_shards():
    found = objects(**yaml.safe_load(block(INSTALL, "shards:")))
    assert ("Service", "kubedns-serve-internal") in found
    (deployer,) = pod_of(found["Deployment", "kubedns-deployer--edge"])["containers"]
    assert {"--server-mode=dataplane", "--udp-only"} <= set(deployer["args"])


def test_extra_arguments_come_last_and_only_where_they_belong():
    shards = [{}, {"class": "a", "extraArgs": {"deployer": ["--udp-only"]}}]
    found = objects(shards=shards, services={"deployer": {"extraArgs": ["--max-rollouts=1"]}})

    def arguments(name):
        return args_of(found["Deployment", name])

    assert arguments("kubedns-deployer")[-1] == "--max-rollouts=1"
    assert arguments("kubedns-deployer-a")[-2:] == ["--max-rollouts=1", "--udp-only"]
    assert "--max-rollouts=1" not in arguments("kubedns-watcher")


def test_probes_are_off_by_default_and_a_further_site_runs_only_a_health_checker():
    def checker(found):
        return found["Deployment", "kubedns-health-checker"]

    assert "--checks" not in args_of(checker(objects()))
    guide = objects(**yaml.safe_load(block("docs/guides/failover.md", "shardDefaults:")))
    assert {"--checks", "--outbound-allow=shop=10.20.0.0/16"} <= set(args_of(checker(guide)))

    site = objects(**values_of("checker-site"))
    assert [name for kind, name in site if kind in ("Deployment", "StatefulSet", "Job")] == [
        "kubedns-health-checker"
    ]
    assert {"--site=ams", "--canary=www.example.net:443"} <= set(args_of(checker(site)))
    volumes = pod_of(checker(site))["volumes"]
    secrets = {volume["secret"]["secretName"] for volume in volumes if "secret" in volume}
    assert secrets == {"kubedns-health-checker-dataplane", "kubedns-nats-health-checker", "kubedns-nats-ca"}


def test_all_that_compile_a_shard_get_its_quota():
    text = render(shardDefaults={"namespaceQuota": "512Mi"}).stdout
    assert re.findall(r"--namespace-quota=(\w+)", text) == ["512Mi"] * 3  # snapshot, restapi and deployer


def test_a_geoip_database_reaches_the_pool_and_the_deployer():
    volume = {"hostPath": {"path": "/srv/geoip"}}
    shards = [{}, {"class": "a", "placement": "shared"}]
    found = objects(shards=shards, shardDefaults={"geoip": {"volume": volume, "fields": ["a.b", "c"]}})
    deployer, pool = found["Deployment", "kubedns-deployer"], found["Deployment", "kubedns-serve-a"]
    assert f"--geoip-volume={json.dumps(volume, separators=(',', ':'))}" in args_of(deployer)
    assert {"--geoip-db=/usr/share/geoip/geoip.mmdb", "--geoip-fields=a.b,c"} <= set(args_of(pool))
    assert {"name": "geoip"} | volume in pod_of(pool)["volumes"]


def test_public_servers_get_cookies_and_a_rate_limit():
    shards = [
        {},
        {"class": "pool", "placement": "shared", "public": {"rateLimit": 7}},
        {"class": "inner", "placement": "shared", "serviceType": "ClusterIP"},
        {"class": "plain", "serviceType": "NodePort", "public": {"cookies": False, "rateLimit": 0}},
    ]
    found = objects(shards=shards)

    def flags(name):
        (container,) = pod_of(found["Deployment", f"kubedns-{name}"])["containers"]
        return {flag for flag in container["args"] if re.search("cookie|rate-limit=|traffic", flag)}

    assert flags("deployer") == {
        "--server-cookies",
        "--server-rate-limit=1000",
        "--external-traffic-policy=Local",
    }
    assert flags("serve-pool") == {"--cookie-key-file=/etc/kubedns/cookies/keys", "--rate-limit=7"}
    assert flags("serve-inner") == flags("deployer-plain") == set()
    assert flags("deployer-pool") >= {"--pool-cookies-secret=default/kubedns-cookies"}
    assert found["Service", "kubedns-serve-pool"]["spec"]["externalTrafficPolicy"] == "Local"


def registrations(**values):
    return [obj for (kind, _), obj in objects(**values).items() if kind == REGISTRATION.kind]


def test_each_shard_has_a_webhook_like_that_of_kubedns_up():
    (registration,) = registrations(shards=[{}, {"class": "a"}])
    services = [webhook["clientConfig"]["service"]["name"] for webhook in registration["webhooks"]]
    assert services == ["kubedns-restapi", "kubedns-restapi-a"]
    assert all(WEBHOOK_FIELDS.items() <= webhook.items() for webhook in registration["webhooks"])


@pytest.mark.parametrize(
    "values",
    [
        {"admission": {"mode": "none"}},
        {"dataplane": {"remote": True}},
        {"install": "dataplane"},
        {"services": {"restapi": {"enabled": False}}},
    ],
)
def test_no_webhook_is_registered_where_none_can_answer(values):
    assert "admission" not in render(**values).stdout


_LATER_SHARD_VALUES = (
    *("settleSeconds", "namespaceQuota", "outboundAllow", "drainSeconds", "minReadySeconds", "nsid"),
    *("loadBalancerIP", "loadBalancerClass", "serviceAnnotations", "serviceLabels", "zoneAnnotations"),
    *("nodeSelector", "tolerations", "priorityClassName", "pullSecrets"),
)


def test_an_upgrade_that_reuses_the_first_releases_values_gets_the_defaults():
    shards = [{}, {"class": "pool", "placement": "shared"}]
    # Helm removes a value that is set to null.
    absent = objects(
        admission=None,
        stateNamespace=None,
        keyImports=None,
        openshift=None,
        priorityClassName=None,
        monitoring=None,
        image={"copyPullSecrets": None, "pullSecrets": None},
        rest={"tlsSecret": None, "console": None},
        shardDefaults=dict.fromkeys(_LATER_SHARD_VALUES),
        shards=shards,
    )
    assert absent == objects(shards=shards)


def test_snapshot_gets_what_signing_needs():
    def reads_secrets(**values):
        rules = objects(dynamicUpdates=False, **values)["ClusterRole", "kubedns-snapshot"]["rules"]
        return any("secrets" in rule["resources"] for rule in rules)

    assert reads_secrets(keyImports=True) and not reads_secrets()
    shard = {"resolvers": ["10.0.0.53"], "outboundAllow": ["*=10.0.0.0/8", "shop=fd00::/8"]}
    snapshot = objects(shards=[shard])["Deployment", "kubedns-snapshot"]
    flags = {"--resolvers=10.0.0.53", "--outbound-allow=*=10.0.0.0/8,shop=fd00::/8"}
    assert flags <= set(args_of(snapshot))


def test_kinds_that_are_off_get_no_rights():
    text = render(kinds={"dnsEndpoints": False, "dnsZones": False}).stdout
    assert "hostedzones" in text
    assert not re.search("monkale|externaldns|daemonsets", text)


def roles_that_may(found, verb, resource):
    """Return the role's name for each rule that grants this."""
    rules = [(name, rule) for (_, name), obj in found.items() for rule in obj.get("rules", ())]
    return [name for name, rule in rules if resource in rule["resources"] and verb in rule["verbs"]]


@pytest.mark.parametrize(("switch", "resource"), [("ingresses", "ingresses"), ("gateways", "httproutes")])
def test_only_the_watcher_reads_hosts_and_only_the_kinds_that_are_on(switch, resource):
    def watching(**kinds):
        found = objects(kinds=kinds, shards=[{"serverMode": "dataplane"}])
        return set(roles_that_may(found, "watch", resource))

    assert watching() == {"kubedns-watcher"}
    assert watching(**{switch: False}) == set()


@pytest.mark.parametrize(
    "shard",
    [
        {},
        {"iaas": "gke", "drainSeconds": 3, "minReadySeconds": 7},
        {"iaas": "aws", "public": {"externalTrafficPolicy": "Cluster"}, "minReadySeconds": 5},
        {"iaas": "aws", "serviceType": "NodePort", "drainSeconds": 0, "minReadySeconds": 0},
        {
            "iaas": "aws",
            "loadBalancerClass": "eks.amazonaws.com/nlb",
            "serviceAnnotations": {
                "service.beta.kubernetes.io/aws-load-balancer-scheme": "",
                "a": "1, 'b': c",
            },
            "drainSeconds": 90,
        },
    ],
)
def test_a_pool_drains_and_is_balanced_as_a_zones_own_pods_are(shard):
    def traits(deployment, service):
        (container,) = pod_of(deployment)["containers"]
        limits = [f"--drain-limit-seconds={variable['value']}" for variable in container.get("env", ())]
        return {
            "flags": sorted(flag for flag in container["args"] + limits if "drain" in flag),
            "hook": container.get("lifecycle"),
            "probe": container["readinessProbe"],
            "grace": pod_of(deployment)["terminationGracePeriodSeconds"],
            "ready": deployment["spec"].get("minReadySeconds"),
            "class": service["spec"].get("loadBalancerClass"),
            "annotations": service["metadata"].get("annotations"),
        }

    pool, dedicated = both_placements(shard)
    assert traits(*pool) == traits(*dedicated)


def test_the_dns_pods_of_both_placements_get_their_values():
    fields = {
        "nodeSelector": {"role": "dns"},
        "tolerations": [{"key": "dns", "operator": "Exists"}],
        "priorityClassName": "high",
    }
    shard = fields | {"pullSecrets": ["own"], "nsid": True, "serviceLabels": {"team": "dns"}}
    image = {"pullSecrets": ["login"], "copyPullSecrets": True}
    placements = both_placements(shard, image=image, nodeSelector={"role": "system"})
    secrets = {"login", "own"}, {"dns-service-main-pull", "own"}
    for (deployment, service), names in zip(placements, secrets, strict=True):
        pod = pod_of(deployment)
        assert fields.items() <= pod.items()
        assert {secret["name"] for secret in pod["imagePullSecrets"]} == names
        assert "--nsid" in pod["containers"][0]["args"]
        assert service["metadata"]["labels"]["team"] == "dns"


def test_tenants_get_no_registry_login_unless_that_is_asked_for():
    _, (deployment, _) = both_placements(image={"pullSecrets": ["login"]})
    assert "imagePullSecrets" not in pod_of(deployment)


@pytest.mark.parametrize(
    ("placement", "readers"), [("dedicated", ["kubedns-cname-provider"]), ("shared", [])]
)
def test_events_are_read_only_where_zones_have_services(placement, readers):
    found = objects(shardDefaults={"placement": placement})
    assert roles_that_may(found, "list", "events") == readers


def test_on_openshift_no_pod_has_a_fixed_id():
    ids = "runAsUser|runAsGroup|fsGroup"
    for values, has_ids in (({}, True), (values_of("openshift"), False)):
        for deployment, _ in both_placements(**values):
            assert pod_of(deployment)["securityContext"]["runAsNonRoot"]
            assert bool(re.search(ids, str(deployment))) == has_ids
    assert not re.search(ids, render(**values_of("openshift")).stdout)


def test_rest_gets_its_certificate_while_the_probes_stay_plain():
    pod = pod_of(objects(rest={"tlsSecret": "rest", "console": False})["Deployment", "kubedns-restapi"])
    (container,) = pod["containers"]
    folder = "/etc/kubedns/rest-tls"
    flags = {f"--rest-tls-cert={folder}/tls.crt", f"--rest-tls-key={folder}/tls.key", "--no-console"}
    assert flags <= set(container["args"])
    assert {"name": "rest-tls", "mountPath": folder, "readOnly": True} in container["volumeMounts"]
    files = [{"key": name, "path": name} for name in ("tls.crt", "tls.key")]
    assert {"name": "rest-tls", "secret": {"secretName": "rest", "items": files}} in pod["volumes"]
    assert {container[name]["httpGet"]["port"] for name in container if name.endswith("Probe")} == {"probes"}


def test_monitoring_finds_every_pod_with_metrics_and_has_the_alerts():
    monitoring = {"enabled": True, "labels": {"release": "prometheus"}}
    found = objects(monitoring=monitoring, shards=[{}, {"class": "pool", "placement": "shared"}])
    own, dns = found["PodMonitor", "kubedns"], found["PodMonitor", "kubedns-dns-pods"]

    def scrapes(monitor, deployment):
        (endpoint,) = monitor["spec"]["podMetricsEndpoints"]
        labels = deployment["spec"]["template"]["metadata"]["labels"]
        ports = {port["name"] for port in pod_of(deployment)["containers"][0]["ports"]}
        return (
            monitor["spec"]["selector"]["matchLabels"].items() <= labels.items() and endpoint["port"] in ports
        )

    deployments = [obj for (kind, _), obj in found.items() if kind == "Deployment"]
    assert deployments and all(scrapes(own, each) and not scrapes(dns, each) for each in deployments)
    assert scrapes(dns, deployment_of()) and dns["spec"]["namespaceSelector"] == {"any": True}
    rules = found["PrometheusRule", "kubedns"]
    assert rules["spec"] == yaml.safe_load((ROOT / "deploy/monitoring/alerts.yaml").read_text())
    assert {obj["metadata"]["labels"]["release"] for obj in (own, dns, rules)} == {"prometheus"}
    assert "monitoring.coreos.com" not in render().stdout


def test_k8gb_finds_one_service_and_the_guides_zone_is_valid(tmp_path):
    services = [obj for (kind, _), obj in objects(**values_of("k8gb")).items() if kind == "Service"]
    (found,) = [obj for obj in services if obj["metadata"]["labels"]["app.kubernetes.io/name"] == "coredns"]
    assert found["metadata"]["labels"]["app.kubernetes.io/component"] != "metrics"
    assert found["spec"]["type"] == "LoadBalancer"
    assert found["spec"]["selector"]["app.kubernetes.io/name"] == "kubedns"
    (tmp_path / "zone.yaml").write_text(block("docs/guides/clusters.md", "apiVersion"))
    assert "zones: 1, entries: 0, faults: 0" in run("kubedns", "check", "--trusted-namespaces=k8gb", tmp_path)


def test_in_production_everything_has_a_standby_a_budget_and_a_limit():
    found = objects(**values_of("production"), shards=[{}, {"class": "pool", "placement": "shared"}])
    workloads = {name: obj for (kind, name), obj in found.items() if kind in ("Deployment", "StatefulSet")}
    assert workloads["kubedns-nats"]["spec"]["replicas"] == 3
    for name, workload in workloads.items():
        assert workload["spec"]["replicas"] > 1
        assert found["PodDisruptionBudget", name]["spec"]["selector"] == workload["spec"]["selector"]
        assert pod_of(workload)["containers"][0]["resources"]["limits"]["memory"]


# One of the files there is a manifest.
SETUP_NAMES = sorted(file.stem for file in SETUPS.glob("*.yaml") if file.stem != "nameserver-zone")


@pytest.mark.parametrize("name", SETUP_NAMES)
def test_two_renderings_are_equal_and_nothing_in_them_removes_itself(name):
    first, second = (render(**values_of(name)) for _ in range(2))
    assert first.returncode == 0, first.stderr
    assert first.stdout == second.stdout
    assert not re.search("ttlSecondsAfterFinished|helm.sh/hook", first.stdout)


@pytest.fixture(scope="module")
def plane(tmp_path_factory):
    plane = ControlPlane(tmp_path_factory.mktemp("plane"))
    plane.start()
    yield plane
    plane.stop()


def test_tenants_cannot_join_the_pool_of_cluster_dns(plane):
    cluster, theirs = Cluster(plane), {"class": "cluster-dns", "namespace": "shop"}
    values = values_of("cluster-dns")
    found = objects(**values)  # for the namespace default
    earlier = zone("earlier", **theirs)
    managed = dns_zone(namespace="shop")
    cluster.apply(earlier, managed)
    policy = yaml.safe_dump_all(obj for (kind, _), obj in found.items() if "AdmissionPolicy" in kind)
    assert cluster.kubectl("apply", "-f-", stdin=policy).stderr == ""

    def refused(obj):
        error = cluster.kubectl(
            "apply", "--dry-run=server", "--server-side", "-f-", stdin=json.dumps(obj)
        ).stderr
        assert not error or "only for trusted namespaces" in error
        return bool(error)

    until(lambda: refused(zone(**theirs)))
    earlier["metadata"]["labels"] = {"edited": "yes"}
    assert not any(map(refused, (zone(**{"class": "cluster-dns"}), zone(namespace="shop"), managed, earlier)))
    managed["metadata"]["annotations"] = {f"{GROUP}/class": "cluster-dns"}
    assert refused(managed)


def test_the_crds_of_other_projects_are_installed_only_where_absent(plane):
    cluster = Cluster(plane)
    theirs, absent, *_ = map(Ref.of, foreign_crds())
    before = cluster.call("PATCH", theirs.path, {"spec": {"names": {"shortNames": ["de"]}}}, MERGE)["spec"]
    cluster.call("DELETE", absent.path)
    until(lambda: not cluster.read(absent))
    release = "kubedns", f"--kubeconfig={plane.kubeconfig}"
    for command in ("install", "upgrade"):
        run("helm", command, *release, CHART, "--set=install=dataplane")
    run(*adapted(inline(INSTALL, "helm uninstall"), {"dns-system": "default"}).split(), release[1])
    assert "deletionTimestamp" not in cluster.read(absent)["metadata"]
    assert cluster.read(theirs)["spec"] == before
    assert "helm" not in str(cluster.read(theirs)["metadata"])


def test_releases_share_the_state_namespace_and_leave_it_behind(plane):
    cluster, state = Cluster(plane), Ref("Namespace", "", "shared-state")
    config = f"--kubeconfig={plane.kubeconfig}"
    values = "--set=install=dataplane,stateNamespace=shared-state"
    for command in ("install", "upgrade"):
        for release in ("first", "second"):
            run("helm", command, release, CHART, config, values)

    def may(account, verb, namespace, kind="zonechanges"):
        user = f"--as=system:serviceaccount:default:second-{account}"
        return cluster.kubectl("auth", "can-i", user, verb, kind, "-n", namespace).returncode == 0

    run("helm", "uninstall", "first", config)
    for account, verb in (("watcher", "watch"), ("snapshot", "create"), ("restapi", "list")):
        assert may(account, verb, state.name)
        assert not may(account, verb, "default")
    assert not may("restapi", "create", state.name)
    assert all(may("snapshot", verb, state.name, "secrets") for verb in ("list", "create", "update"))
    assert not may("snapshot", "delete", state.name, "secrets")
    assert not may("snapshot", "list", "default", "secrets")
    assert not may("restapi", "get", state.name, "secrets")
    run("helm", "uninstall", "second", config)
    assert cluster.read(state)["status"]["phase"] == "Active"


def test_the_api_server_takes_the_set_ups_for_real_clusters(plane):
    cluster, made = Cluster(plane), []
    for name in ("eks", "gke", "bare-metal", "k8gb", "openshift", "production"):
        made += (obj for placement in both_placements(**values_of(name)) for obj in placement)
    kinds = "Deployment", "StatefulSet", "Job", "PodDisruptionBudget"
    made += (obj for (kind, _), obj in objects(**values_of("production")).items() if kind in kinds)
    done = cluster.kubectl("create", "--dry-run=server", "-f-", stdin="\n".join(map(json.dumps, made)))
    assert (done.returncode, done.stderr) == (0, "")


def test_an_upgrade_keeps_a_cookie_key_that_the_chart_has_drawn(plane):
    cluster, secret = Cluster(plane), Ref("Secret", "cookies", "pool-cookies")
    values = "--set=shardDefaults.placement=shared,admission.mode=none"
    release = "pool", CHART, f"--kubeconfig={plane.kubeconfig}", "--namespace=cookies", values
    # Without a deployer the chart draws the key itself, as its first release always did.
    run("helm", "install", *release, "--create-namespace", "--set=services.deployer.enabled=false")
    drawn = cluster.read(secret)["data"]
    run("helm", "upgrade", *release)
    assert cluster.read(secret)["data"] == drawn

    as_deployer = "--as=system:serviceaccount:cookies:pool-deployer", "--namespace=cookies"
    for verb in ("get", "list", "watch", "patch"):
        assert cluster.kubectl("auth", "can-i", *as_deployer, verb, f"secrets/{secret.name}").returncode == 0


def with_spread(template, *keys):
    """Return the template with only a constraint for each key, as the first release had them."""
    template = copy.deepcopy(template)
    del template["spec"]["affinity"]
    (constraint,) = template["spec"]["topologySpreadConstraints"]
    del constraint["matchLabelKeys"]
    template["spec"]["topologySpreadConstraints"] = [constraint | {"topologyKey": key} for key in keys]
    return template


def test_the_scheduler_keeps_dns_pods_apart(plane, tmp_path):
    cluster = Cluster(plane)
    pool, dedicated = (deployment["spec"]["template"] for deployment, _ in both_placements())
    cases = [  # a template, the nodes, and whether its two pods end up apart
        *(
            (template, nodes, True)
            for template in (pool, dedicated)
            for nodes in ("bare", "zones", "rollout")
        ),
        (with_spread(dedicated, HOST, ZONE), "bare", False),
        (with_spread(pool, HOST), "zones", False),
        (with_spread(pool, HOST), "rollout", False),
    ]
    groups = []
    for template, kind, _ in cases:
        nodes = Nodes(cluster, ("a", "a", "b") if kind == "zones" else (None, None, None))
        if kind == "rollout":  # The pods that are being replaced are on the two busier nodes.
            for name in list(nodes.zones)[1:]:
                nodes.add_pod(template, "old", name)
        groups.append((nodes, [nodes.add_pod(template) for _ in range(2)]))
    # It starts last, so that it knows every node and pod before it places one.
    with scheduler(plane, tmp_path):
        placed = [[nodes.node_of(pod) for pod in pods] for nodes, pods in groups]
    apart = [
        len({nodes.zones[name] or name for name in names}) == 2
        for (nodes, _), names in zip(groups, placed, strict=True)
    ]
    assert apart == [expected for *_, expected in cases], placed


def test_an_open_installation_mounts_no_secret():
    done = render(nats={"auth": "none", "replicas": 3}, rest={"auth": "none"}, admission={"mode": "none"})
    assert "kind: StatefulSet" in done.stdout
    assert not re.search("secretName|secretKeyRef|secret:|kind: Job|tokenreviews", done.stdout)


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"imgae": {}}, "imgae"),
        ({"nats": {"replicas": 2}}, "replicas"),
        ({"nats": {"externalUrl": "nats://user:password@nats"}}, "externalUrl"),
        ({"shards": []}, "shards"),
        ({"shards": [{"serverMode": "fast"}]}, "serverMode"),
        ({"shards": [{"class": "a.b"}]}, "class"),
        ({"shards": [{}, {"class": ""}]}, "listed twice"),
        ({"shards": [{"dnsMode": "kubedns"}]}, "needs a dnsDomain"),
        ({"shards": [{"placement": "shared", "iaas": "mine"}]}, "is for dedicated placement"),
        ({"shards": [{"loadBalancerIP": "192.0.2.1"}]}, "use zoneAnnotations"),
        ({"shards": [{"serviceAnnotations": {"a": True}}]}, "serviceAnnotations"),
        ({"shards": [{"drainSeconds": -1}]}, "drainSeconds"),
        ({"shards": [{"outboundAllow": ["10.0.0.0/8"]}]}, "outboundAllow"),
        ({"services": {"nameserver": {}}}, "nameserver"),
    ],
)
def test_wrong_values_are_named(values, named):
    done = render(**values)
    assert done.returncode != 0
    assert named in done.stderr


@pytest.mark.parametrize("anonymous", [False, True])
def test_registration_gets_its_options_and_roles(anonymous):
    found = objects(skydns={"namespace": "sky", "anonymous": anonymous}, rest={"auth": "none"})
    pod = pod_of(found["Deployment", "kubedns-restapi"])
    flags = set(pod["containers"][0]["args"])
    assert {"--skydns-namespace=sky", "--kubeconfig=in-cluster"} <= flags
    assert ("--skydns-anonymous" in flags) == anonymous and pod["automountServiceAccountToken"]
    for account, role in ROLES.items():
        (rule,) = role["rules"]
        made = found["Role", role["metadata"]["name"]]
        more = ["create"] if anonymous and account == "kubedns-restapi" else []
        assert made["rules"] == [rule | {"verbs": rule["verbs"] + more}]
        assert made["metadata"]["namespace"] == "sky"
    assert found["RoleBinding", "kubedns-registration"]["subjects"][0]["name"] == "kubedns-restapi"
    assert "needs skydns.namespace" in render(skydns={"anonymous": True}).stderr
