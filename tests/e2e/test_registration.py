"""Registration through etcd's v2 keys API, with the chart's roles and beside a real etcd."""

import base64
import json
import random
import re
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from types import SimpleNamespace

import etcd
import pytest
import yaml
from aiohttp import web as aioweb

from kubedns.local import programs, web
from kubedns_common.api.keys import SKY_KEY
from kubedns_common.kube.client import Kube
from kubedns_common.kube.resources import collection_path
from kubedns_restapi.registration.caller import TOKEN, CallerKube
from kubedns_restapi.registration.nodes import MAX_LEVELS, Node, lineage
from kubedns_restapi.registration.operations import DELETED_BEFORE_REPLY
from tests.support import needs
from tests.support.cluster import Cluster
from tests.support.keys import ROLES, Etcd, Keys
from tests.support.objects import zone
from tests.support.stack import Stack, loopback, paused
from tests.support.waiting import until

SKY = "registered"
OBJECTS = collection_path(SKY_KEY, SKY)
A, B = '{"host":"192.0.2.1"}', '{"host":"192.0.2.2"}'


def wait_until_healthy(service):
    service.wait_until(lambda: web.request(service.rest, "/health").ok)


@pytest.fixture(scope="module")
def rig(plane, tmp_path_factory):
    """Two replicas. `strict` needs tokens, and has only the chart's rights itself. `open` needs none.

    `keys` is a client of the first, and `other` of the second.
    """
    folder, admin = tmp_path_factory.mktemp("registration"), Cluster(plane)
    admin.call("POST", "/api/v1/namespaces", {"metadata": {"name": SKY}})
    for name in ("kubedns-restapi", "cart", "stranger"):
        admin.call("POST", f"/api/v1/namespaces/{SKY}/serviceaccounts", {"metadata": {"name": name}})
    for account, obj in ROLES.items():
        admin.call("POST", collection_path("Role", SKY), obj)
        binding = {
            "metadata": obj["metadata"],
            "roleRef": {"kind": "Role", **obj["metadata"]},
            "subjects": [{"kind": "ServiceAccount", "name": account, "namespace": SKY}],
        }
        admin.call("POST", collection_path("RoleBinding", SKY), binding)
    own = admin.kubeconfig(folder / "own", user={"token": admin.token(SKY, "kubedns-restapi")})
    stack, flag = Stack(folder, plane.kubeconfig), f"--skydns-namespace={SKY}"
    try:
        strict = stack.add_restapi(flag, f"--kubeconfig={own}")
        open_ = stack.add_restapi(flag, f"--kubeconfig={plane.kubeconfig}", "--skydns-anonymous")
        for service in (strict, open_):
            wait_until_healthy(service)
        token = admin.token(SKY, "cart")
        yield SimpleNamespace(
            admin=admin,
            stack=stack,
            strict=strict,
            open=open_,
            token=token,
            keys=Keys(strict.rest, token),
            other=Keys(open_.rest),
        )
    finally:
        stack.close()
        admin.call("DELETE", OBJECTS)
    assert "Traceback" not in stack.logs()
    assert token not in stack.logs()


def stored(rig, under):
    """Return the specs of the SkyDNSKeys at and below a key, by their key."""
    specs = [obj["spec"] for obj in rig.admin.call("GET", OBJECTS)["items"]]
    return {spec["key"]: spec for spec in specs if f"{spec['key']}/".startswith(f"{under}/")}


@pytest.fixture(scope="module")
def real_etcd(tmp_path_factory):
    if programs.version(programs.find("etcd")) >= (3, 6):
        needs.lacking("the program etcd below 3.6, which has the v2 API")
    server = Etcd(tmp_path_factory.mktemp("etcd"))
    yield Keys(server.address)
    server.stop()


def comparable(reply):
    """Return what must be equal in our reply and etcd's. Of indexes and times, that is only their effects."""

    def plain(node):
        node = dict(node)
        if "createdIndex" in node:
            modified, created = node.pop("modifiedIndex"), node.pop("createdIndex")
            # etcd forgets a directory's new index.
            node["changed"] = modified > created and "dir" not in node
        if "ttl" in node:
            left = datetime.fromisoformat(node.pop("expiration")).timestamp() - time.time()
            node["ttl"] = round(node["ttl"], -3), round(left, -3)
        return node | {"nodes": [plain(each) for each in node.get("nodes", ())]}

    body = reply.body | {name: plain(reply.body[name]) for name in ("node", "prevNode") if name in reply.body}
    if "prevNode" in body:
        node, previous = reply.body["node"], reply.body["prevNode"]
        body["same"] = node["createdIndex"] == previous["createdIndex"]
        assert node["modifiedIndex"] > previous["modifiedIndex"]
    if "index" in body:
        index = body.pop("index")
        assert index == int(reply.headers["X-Etcd-Index"])
        body["cause"] = re.sub(r"\[\d+ != \d+\]", "[index]", body["cause"])
    text = re.sub(r"\d{20}", "INDEX", json.dumps(body))
    names = ("X-Etcd-Index", "X-Etcd-Cluster-Id", "X-Raft-Index", "X-Raft-Term")
    headers = [name for name in names if name in reply.headers]
    return reply.status, json.loads(text), reply.headers["Content-Type"], headers


def send(keys, method, key, form):
    """Send `form` as the body or the query. In it, NOW stands for the key's present index."""
    if "NOW" in form:
        index = keys.get(key).body.get("node", {}).get("modifiedIndex", 1)
        form = form.replace("NOW", str(index))
    if method in ("PUT", "POST"):
        return keys.send(method, key, form)
    return keys.send(method, f"{key}?{form}")


def ask_both(rig, real_etcd, method, key, form):
    """Send a request to us and to etcd, require that the replies agree, and return ours."""
    ours = send(rig.keys, method, key, form)
    theirs = send(real_etcd, method, key, form)
    assert comparable(ours) == comparable(theirs), (method, key, form)
    return ours


# Each row is a method, a key and a form, and then the HTTP status and the action or error code of the reply.
TABLE = [
    ("PUT", "/a/b", f"value={A}", 201, "set"),
    ("PUT", "/a/b", f"value={A}", 200, "set"),
    ("PUT", "/a/b", f"value={B}&ttl=1000", 200, "set"),
    ("PUT", "/a/b", "refresh=true&ttl=2000", 200, "set"),
    ("PUT", "/a/b", "refresh=true&ttl=3000&prevExist=true", 200, "update"),
    ("PUT", "/a/b", "refresh=true&ttl=1000&prevIndex=NOW", 200, "compareAndSwap"),
    ("PUT", "/a/b", f"value={A}&ttl=", 200, "set"),
    ("PUT", "/a/b", f"value={B}&prevExist=true", 200, "update"),
    ("PUT", "/a/b", f"value={A}&prevValue={B}", 200, "compareAndSwap"),
    ("PUT", "/a/b", f"value={B}&prevIndex=NOW&prevExist=true", 200, "compareAndSwap"),
    ("PUT", "/a/b", f"value={A}&prevValue={A}", 412, 101),
    ("PUT", "/a/b", f"value={A}&prevIndex=1", 412, 101),
    ("PUT", "/a/b", f"value={A}&prevIndex=1&prevValue=x", 412, 101),
    ("PUT", "/a/b", f"value={A}&prevExist=false", 412, 105),
    ("PUT", "/a/c", f"value={A}&prevExist=false", 201, "create"),
    ("PUT", "/a/C", f"value={B}&noValueOnSuccess=true", 201, "set"),
    ("PUT", "/a/_hidden/x", f"value={A}", 201, "set"),
    ("PUT", "/a/web:80%20%C3%A9", 'value={"text":"a+b%2B%3B%E2%82%AC"}', 201, "set"),
    ("PUT", f"/a/query?value={A}&ttl=1000", "ttl=2000&ttl=3000", 201, "set"),
    ("PUT", "/a/no/such", f"value={A}&prevExist=true", 404, 100),
    ("PUT", "/a/no", "refresh=true&ttl=5", 404, 100),
    ("PUT", "/a", f"value={A}", 403, 102),
    ("PUT", "/a", "dir=true", 403, 102),
    ("PUT", "/a", f"value={A}&prevExist=true", 403, 102),
    ("PUT", "/a/b/c/d", f"value={A}", 400, 104),
    ("PUT", "/a/b", f"value={A}&prevValue=", 400, 201),
    ("PUT", "/a/b", f"value={A}&ttl=-1", 400, 202),
    ("PUT", "/a/b", f"value={A}&ttl=soon", 400, 202),
    ("PUT", "/a/b", f"value={A}&prevIndex=x", 400, 203),
    ("PUT", "/a/b", f"value={A}&prevExist=maybe", 400, 209),
    ("PUT", "/a/b", f"value={A}&dir=yes", 400, 209),
    ("PUT", "/a/b", "refresh=yes&ttl=5", 400, 209),
    ("PUT", "/a/b", "value=100%zz", 400, 210),
    ("PUT", "/a/b", f"value={A}&refresh=true&ttl=5", 400, 211),
    ("PUT", "/a/b", "refresh=true", 400, 212),
    ("PUT", "/d", "dir=true&ttl=1000", 201, "set"),
    ("PUT", "/d", "dir=true&ttl=2000&prevExist=true", 200, "update"),
    ("PUT", "/d", "dir=true&ttl=3000&prevExist=true&refresh=true", 200, "update"),
    ("POST", "/d", f"value={A}", 201, "create"),
    ("POST", "/d", f"value={B}&ttl=1000", 201, "create"),
    ("POST", "/new/queue", f"value={A}", 201, "create"),
    ("POST", "/a/b", f"value={A}", 400, 104),
    ("GET", "/a/b", "", 200, "get"),
    ("GET", "/a/", "sorted=true", 200, "get"),
    ("GET", "/a/_hidden", "", 200, "get"),
    ("GET", "", "sorted=true", 200, "get"),
    ("GET", "", "sorted=true&recursive=true&quorum=true", 200, "get"),
    ("GET", "/no/such/key", "", 404, 100),
    ("GET", "/a/b/c", "", 400, 104),
    ("DELETE", "/a/b", f"prevValue={A}", 412, 101),
    ("DELETE", "/a/b", f"prevValue={B}", 200, "compareAndDelete"),
    ("DELETE", "/a/c", "prevIndex=NOW", 200, "compareAndDelete"),
    ("DELETE", "/a/c", "", 404, 100),
    ("DELETE", "/a/_hidden/x", "", 200, "delete"),
    ("DELETE", "/a/_hidden", "", 403, 102),
    ("DELETE", "/a/_hidden", "dir=true", 200, "delete"),
    ("DELETE", "/a", "dir=true", 403, 108),
    ("DELETE", "/a", "recursive=true", 200, "delete"),
    ("GET", "", "sorted=true&recursive=true", 200, "get"),
]


def test_each_kind_of_request_gets_etcds_reply(rig, real_etcd):
    for method, key, form, *outcome in TABLE:
        reply = ask_both(rig, real_etcd, method, f"/skydns/table{key}", form)
        assert reply.outcome == tuple(outcome), (key, form)
    for method in ("PUT", "DELETE"):
        assert ask_both(rig, real_etcd, method, "/", "recursive=true").outcome == (400, 107)
    assert not stored(rig, "/skydns/table/a")
    node = rig.keys.call("POST", "/skydns/table/d", value=A).body["node"]
    assert node["key"] == f"/skydns/table/d/{node['createdIndex']:020}"
    assert [node["key"] for node in rig.keys.get("/").body["node"]["nodes"]] == ["/skydns"]


def test_random_requests_get_etcds_replies(rig, real_etcd):
    rng = random.Random(7)
    conditions = ["", "", "", "prevExist=true", "prevExist=false", f"prevValue={A}", "prevIndex=NOW"]
    forms = {
        "PUT": ([f"value={A}", f"value={B}", f"value={A}&ttl=1000", "refresh=true&ttl=2000"], conditions),
        "POST": ([f"value={A}", "dir=true"], ["", "ttl=1000"]),
        "GET": (["sorted=true"], ["", "recursive=true"]),
        "DELETE": (["", "dir=true", "recursive=true"], ["", "", "", *conditions[-2:]]),
    }
    ask_both(rig, real_etcd, "PUT", "/skydns/random", "dir=true")
    seen = set()
    for _ in range(150):
        method = rng.choices(list(forms), [10, 1, 3, 5])[0]
        key = "/".join(["/skydns/random", *rng.choices(["a", "b", "_c"], [4, 2, 1], k=rng.randint(1, 3))])
        form = "&".join(map(rng.choice, forms[method]))
        if method == "PUT" and rng.random() < 0.1:
            form = "dir=true&" + rng.choice(["", "ttl=1000", "prevExist=false"])
        if not ("refresh" in form and "prevExist=false" in form):  # etcd would store an empty value
            seen.add(ask_both(rig, real_etcd, method, key, form).outcome[1])
    ask_both(rig, real_etcd, "GET", "/skydns/random", "sorted=true&recursive=true")
    assert seen >= {"set", "create", "update", "compareAndSwap", "delete", 100, 102, 104, 105, 108}


def test_python_etcd_registers_refreshes_and_deletes(rig):
    client = etcd.Client(*rig.strict.rest, username="cart", password=rig.token, allow_reconnect=True)
    key = "/skydns/local/skydns/oslo/cart/i1"
    assert client.machines == [f"http://{rig.strict.rest}"]
    assert [each["clientURLs"] for each in client.members.values()] == [client.machines]
    written = client.write(key, A, ttl=45)
    before = stored(rig, key)[key]
    assert (written.newKey, written.ttl, before["value"]) == (True, 45, A)
    assert client.refresh(key, ttl=600).ttl == 600
    after = stored(rig, key)[key]
    assert after["value"] == A and after["expires"] > before["expires"]
    leaves = client.read("/skydns/local", recursive=True).leaves
    assert [(each.key, each.value) for each in leaves] == [(key, A)]
    with pytest.raises(etcd.EtcdAlreadyExist):
        client.write(key, B, prevExist=False)
    with pytest.raises(etcd.EtcdCompareFailed):
        client.update(written)
    assert client.delete(key).action == "delete"
    assert not stored(rig, key)
    with pytest.raises(etcd.EtcdKeyNotFound):
        client.read(key)


@pytest.mark.parametrize(
    ("key", "body", "code", "cause"),
    [
        ("/skydns/bad/a", "value=192.0.2.1", 209, "not a JSON object"),
        ("/skydns/bad/a", "ttl=5", 209, "not a JSON object"),
        ("/skydns/bad/a", '{"host":', 209, "not a JSON object"),
        ("/skydns/bad/a", 'value={"host":"192.0.2.256"}', 209, "host:"),
        ("/skydns/bad/a", 'value={"port":"80"}', 209, "port:"),
        pytest.param("/skydns/bad/a", f'value={{"text":"{"x" * 20_000}"}}', 209, "bytes", id="long value"),
        pytest.param("/skydns/bad/a", f"value={A}&x={'x' * 70_000}", 210, "bytes", id="long body"),
        ("/skydns/bad/a", f"value={A};ttl=5", 210, "semicolon"),  # etcd's reply depends on its Go version
        ("/skydns/bad/a", 'value={"text":"%ff"}', 210, "UTF-8"),
        ("/skydns/bad/a", f"value={A}&ttl={2**31}", 202, "ttl"),
        ("/skydns/bad/a?wait=true", f"value={A}", 209, "wait"),
        ("/skydns/bad/" + "x" * 64, f"value={A}", 209, "63 bytes"),
        ("/skydns/bad" + "/x" * 39, f"value={A}", 209, "40 levels"),
        ("/skydns/bad/*", f"value={A}", 209, "*"),
        ("/skydns/bad/%00", f"value={A}", 209, "printable"),
        ("/skydns/bad/%ff", "dir=true", 209, "printable"),
        ("/skydns/config", "value=[]", 209, "JSON object"),
        ("/skydns", f"value={A}", 102, "/skydns"),
        ("/skydnsx/a", f"value={A}", 209, "must start with /skydns/"),
        ("/skydns/../other", "dir=true", 209, "must start with /skydns/"),
    ],
)
def test_bad_input_stores_nothing(rig, key, body, code, cause):
    before = stored(rig, "")
    reply = rig.keys.send("PUT", key, body)
    assert reply.body["errorCode"] == code and cause in reply.body["cause"]
    assert stored(rig, "") == before


def test_a_bare_json_body_and_the_settings_are_stored(rig):
    value = '{"text": "a+b;c&d=100%"}'
    for headers in ({}, {"Content-Type": "application/json"}):
        assert rig.keys.send("PUT", "/skydns/bare", value, headers).body["node"]["value"] == value
    node = rig.keys.send("PUT", "/skydns/bare", f"{value}&ttl=50").body["node"]
    assert (node["value"], node["ttl"]) == (value, 50)
    assert rig.keys.call("PUT", "/skydns/config", value='{"ttl": "any"}').status == 201
    assert rig.other.get("/skydns/config").body["node"]["value"] == '{"ttl": "any"}'
    pointer = "/skydns/arpa/ip6" + "/0" * 32
    assert rig.keys.put(pointer, "a.test").status == 201
    assert rig.keys.delete("/skydns/arpa", recursive="true").status == 200
    assert not stored(rig, "/skydns/arpa")


def test_the_caller_needs_rights_of_its_own(rig):
    key, stranger = "/skydns/guarded/a", rig.admin.token(SKY, "stranger")
    assert rig.keys.put(key, "192.0.2.1").status == 201
    before = stored(rig, "")
    basic = "Basic " + base64.b64encode(f"root:{stranger}".encode()).decode()
    refusals = {"": 401, "Bearer wrong": 401, "Basic !": 401, f"Bearer {stranger}": 403, basic: 403}
    for header, status in refusals.items():
        for method, path in (("GET", key), ("GET", "/"), ("PUT", key), ("DELETE", key)):
            reply = Keys(rig.strict.rest).send(method, path, B, {"Authorization": header})
            assert reply.outcome == (status, 110)
    callers = [rig.keys, Keys(rig.strict.rest, stranger)] * 10
    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(lambda keys: keys.get(key).status, callers)) == [200, 403] * 10
    assert stored(rig, "") == before
    assert Keys(rig.open.rest, "an-old-etcd-password").get(key).status == 200
    assert rig.strict.metric("kubedns_skydns_requests_total", status="403") >= 18


async def test_our_client_certificate_does_not_go_with_a_callers_token(plane, tmp_path):
    async def echo(request):
        certificate = request.transport.get_extra_info("peercert")
        return aioweb.json_response([bool(certificate), request.headers["Authorization"]])

    certificate, key = (str(plane.ca_file.with_name(name)) for name in ("tls.crt", "tls.key"))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=plane.ca_file)
    tls.load_cert_chain(certificate, key)
    tls.verify_mode = ssl.CERT_OPTIONAL
    config, address = yaml.safe_load(plane.kubeconfig.read_text()), loopback()
    config["clusters"][0]["cluster"]["server"] = f"https://{address}"
    config["users"][0]["user"] = {"token": "ours", "client-certificate": certificate, "client-key": key}
    path = tmp_path / "kubeconfig"
    path.write_text(yaml.safe_dump(config))
    runner = aioweb.ServerRunner(aioweb.Server(echo))
    await runner.setup()
    await aioweb.TCPSite(runner, *address, ssl_context=tls).start()
    TOKEN.set("theirs")
    async with Kube(str(path)) as own, CallerKube(str(path)) as caller:
        seen = [await kube.request("GET", "/") for kube in (own, caller)]
    await runner.cleanup()
    assert seen == [[True, "Bearer ours"], [False, "Bearer theirs"]]


def test_each_api_keeps_its_own_routes_and_errors(rig):
    assert rig.strict.get("/version")[1].keys() == {"etcdserver", "etcdcluster"}
    assert rig.strict.get("/health") == (200, {"health": "true"})
    assert rig.strict.get("/v2/members")[1]["members"][0].keys() == {"id", "name", "peerURLs", "clientURLs"}
    assert web.request(rig.strict.rest, "/v2/stats/self") == (404, "404 page not found\n")
    assert rig.keys.send("PATCH", "/skydns/a").headers["Allow"] == "HEAD,GET,PUT,POST,DELETE"
    assert rig.keys.send("HEAD", "/skydns/nothing").status == 404
    assert rig.strict.get("/api/v1/zones/too/short")[1].keys() == {"error"}
    assert rig.strict.get("/nowhere") == (404, {"error": "Not Found"})


def test_of_racing_writers_on_two_replicas_one_wins(rig):
    def statuses(action):
        """Run `action(keys, number)` eight times at once, half of them at each replica."""
        clients = [rig.keys, rig.other] * 4
        with ThreadPoolExecutor(len(clients)) as pool:
            return sorted(reply.status for reply in pool.map(action, clients, range(len(clients))))

    key = "/skydns/race/deep/down/lock"
    assert statuses(lambda keys, n: keys.put(key, f"192.0.2.{n}", prevExist="false")) == [201] + [412] * 7
    index = rig.keys.get(key).body["node"]["modifiedIndex"]
    assert statuses(lambda keys, n: keys.put(key, f"192.0.2.{n}", prevIndex=index)) == [200] + [412] * 7
    assert statuses(lambda keys, n: keys.put(key, f"192.0.2.{n}")) == [200] * 8
    assert statuses(lambda keys, n: keys.delete(key)) == [200] + [404] * 7
    assert statuses(lambda keys, n: keys.call("POST", "/skydns/race/queue", value=A)) == [201] * 8
    assert len(rig.keys.get("/skydns/race/queue").body["node"]["nodes"]) == 8


@pytest.mark.parametrize("how", ["dir", "recursive"])
def test_deleting_a_directory_leaves_no_orphan(rig, how):
    rng = random.Random(1)
    with ThreadPoolExecutor(1) as pool:
        for turn in range(6):
            top = f"/skydns/orphan-{how}-{turn}"
            rig.keys.put(top, dir="true")
            put = pool.submit(rig.keys.put, f"{top}/a", "192.0.2.1")
            time.sleep(rng.uniform(0, 0.01))  # varies the order of their steps
            deleted = rig.other.delete(top, **{how: "true"})
            assert put.result().status == 201 and deleted.outcome in ((200, "delete"), (403, 108))
            allowed = [{top, f"{top}/a"}]
            if how == "recursive":  # The key may have come first, and gone with its directory.
                allowed.append(set())
            assert set(stored(rig, top)) in allowed


def test_a_large_subtree_ends_at_once_and_its_objects_follow(rig):
    top = "/skydns/large"
    rig.keys.put(top, dir="true")
    for number in range(DELETED_BEFORE_REPLY + 1):
        rig.admin.call("POST", OBJECTS, Node(f"{top}/{number}", A).manifest(SKY, None))
    assert rig.keys.get(f"{top}/7").status == 200
    assert rig.keys.delete(top, recursive="true").outcome == (200, "delete")
    assert rig.other.get(f"{top}/7").outcome == (404, 100)
    until(lambda: not stored(rig, top))


def test_an_object_that_someone_else_wrote_does_not_stop_its_directory(rig):
    top = "/skydns/foreign"
    rig.keys.put(top, dir="true")
    odd = Node(f"{top}/odd", A, created="1" * 5000).manifest(SKY, None)
    deep = Node(f"{top}/deep", A).manifest(SKY, None)
    deep["spec"]["key"] += "/x" * 5000
    # Else all the keys above it would take the square of its length in memory.
    assert len(lineage(deep["spec"]["key"])) == MAX_LEVELS
    for obj in (odd, deep):
        rig.admin.call("POST", OBJECTS, obj)
    assert [node["key"] for node in rig.keys.get(top).body["node"]["nodes"]] == [f"{top}/deep", f"{top}/odd"]
    rig.keys.put(top, dir="true", prevExist="true", ttl=0)
    until(lambda: not stored(rig, top))


def test_a_directorys_ttl_goes_to_its_keys_and_leaves_them_their_own(rig):
    top, early, late = "/skydns/lease", "/skydns/lease/x/early", "/skydns/lease/x/late"

    def expiries():
        return {key: spec.get("expires") for key, spec in stored(rig, top).items()}

    own = rig.keys.put(early, "192.0.2.1", ttl=2000).body["node"]
    for ttl in (1000, 1500):
        end = rig.keys.put(top, dir="true", prevExist="true", ttl=ttl).body["node"]["expiration"]
        assert "ttl" not in rig.keys.put(late, "192.0.2.2").body["node"]
        assert expiries()[late] == end
        until(lambda: set(expiries().values()) == {end})  # noqa: B023
    rig.keys.put(top, dir="true", prevExist="true")
    until(lambda: expiries() == {top: None, f"{top}/x": None, late: None, early: own["expiration"]})
    assert rig.keys.get(early).body["node"] | {"ttl": 2000} == own


def test_keys_expire_on_time_and_across_a_restart(rig):
    def end(reply):
        return datetime.fromisoformat(reply.body["node"]["expiration"]).timestamp()

    top = "/skydns/brief"
    with paused(rig.open):  # so that the chart's rights must do
        rig.keys.put(f"{top}/dir/x/child", "192.0.2.1")
        rig.keys.put(f"{top}/kept", "192.0.2.1", ttl=1)
        rig.keys.put(f"{top}/kept", "192.0.2.1")
        assert rig.keys.put(f"{top}/zero", "192.0.2.1", ttl=0).status == 201
        assert rig.keys.get(f"{top}/zero").outcome == (404, 100)
        ends = end(rig.keys.put(f"{top}/dir", dir="true", prevExist="true", ttl=1))
        until(lambda: set(stored(rig, top)) == {top, f"{top}/kept"})
        assert time.time() >= ends
        ends = end(rig.keys.put(f"{top}/down", "192.0.2.1", ttl=2))
        rig.strict.kill()
        until(lambda: time.time() > ends)
        rig.strict.start()
        until(lambda: set(stored(rig, top)) == {top, f"{top}/kept"})
        wait_until_healthy(rig.strict)


def test_an_expired_key_is_gone_before_its_object_and_an_absent_server_gives_503(rig, proxy, tmp_path):
    kubeconfig = rig.admin.kubeconfig(tmp_path / "kubeconfig", server=proxy.url)
    rig.admin.call("POST", "/api/v1/namespaces", {"metadata": {"name": "unswept"}})
    proxy.fail = lambda request: None if "Selector" in request.path_qs or request.method != "GET" else 502
    service = rig.stack.add_restapi("--skydns-namespace=unswept", f"--kubeconfig={kubeconfig}")
    service.wait_until(lambda: service.get("/health") == (503, {"health": "false"}))
    keys, objects = Keys(service.rest, rig.admin.bearer), collection_path(SKY_KEY, "unswept")
    keys.put("/skydns/dir/old", "192.0.2.1")
    keys.put("/skydns/dir", dir="true", prevExist="true", ttl=0)
    assert keys.get("/skydns/dir/old").body["cause"] == "/skydns/dir"
    assert keys.put("/skydns/dir/old", refresh="true", ttl=9).outcome == (404, 100)
    assert "nodes" not in keys.get("/skydns", recursive="true").body["node"]
    assert len(rig.admin.call("GET", objects)["items"]) == 3
    assert keys.put("/skydns/dir/new", "192.0.2.2").status == 201
    assert [node["key"] for node in keys.get("/skydns/dir").body["node"]["nodes"]] == ["/skydns/dir/new"]
    for status in (404, 500):  # a proxy's 404 does not say that the key is missing
        proxy.fail = lambda request: status  # noqa: B023
        assert keys.get("/skydns/dir/new").outcome == (503, 300)
    service.stop()
    rig.admin.call("DELETE", objects)


def test_a_registration_is_answered_until_it_expires(rig, cluster):
    stack = rig.stack
    watcher, snapshot, server = stack.add_watcher(), stack.add_snapshot(), stack.add_server()
    for service in (watcher, snapshot, server):
        service.wait()
    cluster.serve(zone("sky", "sky.test", SKY, sources={"skydns": {}}))
    top = "/skydns/test/sky"
    rig.keys.send("PUT", f"{top}/oslo/cart/i1", 'value={"host":"198.51.100.7","port":9000}&ttl=600')
    rig.keys.put(f"{top}/oslo/cart/i2", "198.51.100.8")
    rig.keys.put(f"{top}/rome/cart/i1", "198.51.100.9")
    until(lambda: len(server.ask("cart.any.sky.test").values) == 3)
    assert server.ask("i1.cart.oslo.sky.test", "SRV").values == ["10 100 9000 i1.cart.oslo.sky.test."]
    rig.keys.delete(f"{top}/oslo/cart/i2")
    server.answers("cart.oslo.sky.test", ["198.51.100.7"])

    rig.keys.put(f"{top}/rome", dir="true", prevExist="true", ttl=2)
    rig.keys.put(f"{top}/oslo/cart/i1", refresh="true", ttl=2)

    def has_inherited_the_expiry():
        spec = stored(rig, top).get(f"{top}/rome/cart/i1")
        return spec is None or spec.get("expires")  # It may have expired already.

    until(has_inherited_the_expiry)

    def outcomes():
        replies = (server.ask(f"cart.{at}.sky.test") for at in ("oslo", "rome"))
        return {(reply.rcode, len(reply.answer)) for reply in replies}

    with paused(rig.strict), paused(rig.open):  # the name server keeps the time by itself
        until(lambda: outcomes() <= {("NOERROR", 0), ("NXDOMAIN", 0)})
    until(lambda: outcomes() == {("NXDOMAIN", 0)})
