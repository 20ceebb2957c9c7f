"""Services, EndpointSlices and SkyDNS keys in a line, and real servers to forward to."""

import json

from kubedns.local.ports import free_port
from kubedns.local.process import Process
from kubedns_common.api.keys import POD, SERVICE, SKY_KEY, SLICE
from kubedns_common.compile.sources.service import SERVICE_NAME
from kubedns_common.kube.resources import Ref
from tests.support import needs
from tests.support.dns_client import ask

WEB = {"name": "web", "port": 80}


def service(name, *addresses, namespace="shop", ports=(WEB,), annotations=None, **spec):
    """Return a Service, which is headless if it has no addresses."""
    if spec.get("type") != "ExternalName":
        families = ["IPv6" if ":" in address else "IPv4" for address in addresses]
        spec |= {"clusterIP": (addresses or ["None"])[0], "ports": list(ports)}
        if addresses:
            policy = "RequireDualStack" if len(addresses) > 1 else "SingleStack"
            spec |= {"clusterIPs": list(addresses), "ipFamilies": families, "ipFamilyPolicy": policy}
    return Ref(SERVICE, namespace, name).manifest({"annotations": annotations or {}}, spec=spec)


def member(address, hostname=None, ready=None):
    """Return an endpoint of an EndpointSlice."""
    endpoint = {"addresses": [address]}
    if hostname is not None:
        endpoint["hostname"] = hostname
    if ready is not None:
        endpoint["conditions"] = {"ready": ready}
    return endpoint


def part(owner, *members, suffix="a", namespace="shop", ports=({"name": "web", "port": 8080},)):
    """Return an EndpointSlice."""
    family = "IPv6" if any(":" in each["addresses"][0] for each in members) else "IPv4"
    return Ref(SLICE, namespace, f"{owner}-{suffix}").manifest(
        {"labels": {SERVICE_NAME: owner}}, addressType=family, endpoints=list(members), ports=list(ports)
    )


def pod(name, *addresses, namespace="shop", phase="Running"):
    spec = {
        "containers": [{"name": "app", "image": "app", "env": [{"name": "PASSWORD", "value": "hunter2"}]}]
    }
    status = {"phase": phase, "podIP": addresses[0], "podIPs": [{"ip": each} for each in addresses]}
    return Ref(POD, namespace, name).manifest(spec=spec, status=status)


def sky(name, domain="sky.test", namespace="dns-system", expires=None, **value):
    """Return a SkyDNS key for a name in the domain."""
    path = "/".join(reversed(f"{name}.{domain}".strip(".").split(".")))
    spec = {"key": f"/skydns/{path}", "value": json.dumps(value)}
    if expires:
        spec["expires"] = expires
    return Ref(SKY_KEY, namespace, f"k-{name}.{domain}".lower().replace("_", "x")).manifest(spec=spec)


class CoreDns(Process):
    """A real CoreDNS with these plug-ins, which starts at once."""

    def __init__(self, folder, name, plugins, port=None):
        self.port = port or free_port()
        self.address = f"127.0.0.1:{self.port}"
        corefile = folder / f"{name}.Corefile"
        corefile.write_text(f".:{self.port} {{\nbind 127.0.0.1\n{plugins}\n}}\n")
        super().__init__(name, [needs.program("coredns"), "-conf", corefile], folder / f"{name}.log")
        self.start()
        self.wait_until(lambda: "CoreDNS-" in self.log_file.read_text())

    @classmethod
    def serving(cls, folder, name, records, origin="out.test", more=""):
        """Start one that serves these records, and logs each query's name, protocol, client port and id."""
        head = f"$ORIGIN {origin}.\n$TTL 600\n@ SOA ns ops 1 7200 1800 1209600 120\n@ NS ns\n"
        zone = folder / f"{name}.zone"
        zone.write_text(head + "\n".join(records) + "\n")
        return cls(
            folder, name, f'file {zone} {origin}\nlog . "asked {{name}} {{proto}} {{port}} {{>id}}"\n{more}'
        )

    def ask(self, name, rtype="A", **options):
        return ask(self.port, name, rtype, **options)

    def asked(self, suffix):
        """Return what was logged of each query whose name has this suffix."""
        lines = (line.split()[2:] for line in self.log_file.read_text().splitlines() if " asked " in line)
        return [line for line in lines if line[0].endswith(f"{suffix}.")]
