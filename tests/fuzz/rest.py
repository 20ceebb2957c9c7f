"""`python -m tests.fuzz.rest EXAMPLES`: schemathesis against a restapi with real services behind it."""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from kubedns.local import web
from kubedns.local.control_plane import ControlPlane
from tests.support.cluster import Cluster
from tests.support.keys import Keys
from tests.support.objects import entry, records, zone
from tests.support.stack import Stack
from tests.support.waiting import until

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def _likely(*values):
    """Return a schema of values that get past the first check. The negative mode sends random text."""
    return {"type": "string", "enum": list(values)}


def _like(pattern):
    return {"type": "string", "pattern": f"^({pattern})$"}


PARAMETERS = {
    "cluster": _likely("default"),
    "namespace": _likely("default"),
    "zone": _likely("main", "eu"),
    "name": _like(
        r"(([a-z_0-9-]{1,4}\.|\*\.|\\[0-9]{3}\.){1,3}(w|w|cut|old|eu)\.|(www|WWW|mail|b\.a|a|shop\.eu|cut)\.|)"
        r"ex\.test\.?"
    ),
    "address": _like(r"(::ffff:)?192\.0\.2\.[1-3]|2001:0?[dD]b8::0{0,3}[12]|fe80::1%eth0"),
    "client": _like(r"192\.0\.2\.[1-9](/24)?|2001:db8::[0-9a-f]{1,4}|fe80::1%eth0"),
    "type": _like("A|AAAA|ANY|SRV|MX|TXT|NS|SOA|CNAME|DS|AXFR|TYPE[0-9]{1,5}"),
}
FORM = {
    **{key: {"type": "boolean"} for key in ("dir", "recursive", "refresh", "prevExist", "noValueOnSuccess")},
    **{key: {"type": "integer", "minimum": 0} for key in ("ttl", "prevIndex")},
    **dict.fromkeys(("value", "prevValue"), _likely('{"host":"192.0.2.1"}', '{"host":"a.test","port":1}')),
}


def registration():
    """Return OpenAPI paths for etcd's API, which has no document of its own."""
    reply = {"type": "object", "anyOf": [{"required": ["action"]}, {"required": ["errorCode", "message"]}]}
    responses = {
        key: {"description": "", "content": {"application/json": {"schema": reply}}} for key in ("2XX", "4XX")
    }
    key = [
        {"name": name, "in": "path", "required": True, "schema": _like("[abc]")} for name in ("dir", "key")
    ]
    query = [{"name": name, "in": "query", "schema": schema} for name, schema in FORM.items()]
    form = {
        "application/x-www-form-urlencoded": {
            "schema": {"type": "object", "properties": FORM, "required": ["value"]}
        }
    }
    reads = {"parameters": key + query, "responses": responses}
    writes = {"parameters": key, "requestBody": {"content": form, "required": True}, "responses": responses}
    methods = {"put": writes, "post": writes, "get": reads, "delete": reads}
    return {"/v2/keys/skydns/test/ex/{dir}/{key}": methods}


def replies(api):
    """Return how many requests the restapi has answered, by the labels of its counters."""
    found = Counter()
    for family in text_string_to_metric_families(web.request(api.probes, "/metrics").text):
        for sample in family.samples:
            if re.fullmatch("kubedns_.*_requests_total", sample.name):
                found[" ".join(sample.labels.values())] += int(sample.value)
    return found


def declare(cluster):
    cluster.apply(
        zone(sources={"skydns": {}}),
        zone("eu", "eu", parentRef="main"),
        entry("wild", "*.w", CNAME="www.ex.test"),
        entry("cut", NS=["ns.else.test."]),
        entry("old", records=records(DNAME="w")),
        entry("mail", TXT=["t"], records=records(MX="10 www", SRV="1 2 3 www")),
        entry("shop", zone="eu", A=["192.0.2.2", "192.0.2.3"], AAAA=["2001:db8::2"]),
        entry("www", A=["192.0.2.1"], AAAA=["2001:db8::1"]),
    )


def openapi_document(api):
    """Return the restapi's own document, with likely parameters and with the paths of registration."""
    _, document = api.get("/openapi.json")
    for methods in document["paths"].values():
        for parameter in methods["get"].get("parameters", ()):
            parameter["schema"] = PARAMETERS.get(parameter["name"], parameter["schema"])
    document["paths"] |= registration()
    return document


def run_schemathesis(api, work, examples, mode):
    """Print the counts of the replies, and return the exit status."""
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        "openapi.json",
        f"--url=http://{api.rest}",
        f"--checks={CHECKS}",
        f"--max-examples={examples}",
        "--phases=fuzzing",
        "--request-timeout=60",
        f"--mode={mode}",
        "--suppress-health-check=all",
    ]
    before = replies(api)
    done = subprocess.run(command, cwd=work, check=False)
    counts = replies(api) - before
    print(f"{mode} requests by status: {dict(sorted(counts.items()))}", flush=True)
    return done.returncode


def main(examples):
    with ExitStack() as cleanup:
        work = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        plane = ControlPlane(work)
        cleanup.callback(plane.stop)
        plane.start()
        stack = Stack(work, plane.kubeconfig)
        cleanup.callback(stack.close)
        stack.add_watcher()
        api = stack.add_restapi(
            "--skydns-namespace=default", "--skydns-anonymous", f"--kubeconfig={plane.kubeconfig}"
        )
        declare(Cluster(plane))
        until(lambda: api.is_ready() and api.get("/api/v1/ips/default/default/main/192.0.2.1")[0] == 200, 180)
        assert Keys(api.rest).put("/skydns/test/ex/a/b", "192.0.2.1").status == 201
        (work / "openapi.json").write_text(json.dumps(openapi_document(api)))
        status = 0
        for mode in ("positive", "negative"):  # They run apart, so that each has its own counts.
            status |= run_schemathesis(api, work, examples, mode)
        if "Traceback" in stack.logs():
            sys.exit(stack.logs())
        sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1])
