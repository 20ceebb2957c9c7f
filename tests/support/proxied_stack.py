"""A stack in which a test can break the way from `snapshot` to the API server."""

from tests.support.cluster import Cluster
from tests.support.proxy import Proxy
from tests.support.stack import Stack


class ProxiedStack(Stack):
    """Its own kubeconfig leads through `proxy`. `cluster` and the plane's kubeconfig go around it."""

    def __init__(self, directory, plane, broker=None):
        self.cluster, self.proxy = Cluster(plane), Proxy(plane)
        kubeconfig = self.cluster.kubeconfig(directory / "kubeconfig", server=self.proxy.url)
        super().__init__(directory, kubeconfig, broker)

    def close(self):
        super().close()
        self.proxy.close()
