"""Servers on loopback for health checks to probe."""

import socket

from kubedns.local.pki import Pki
from kubedns.local.process import Process
from tests.support import needs

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Process):
    """A web server that says 200 at /healthz, and 503 elsewhere. It logs each request's host and path."""

    def __init__(self, directory, addresses, port, *, tls=False, curve="auto"):
        self._listeners = [(address, port) for address in addresses]
        directory.mkdir()
        pki = Pki(directory / "pki")
        listen = "".join(f"listen {address}:{port} {'ssl' if tls else ''};" for address in addresses)
        temporary = "".join(f"{name}_temp_path {directory};" for name in _TEMPORARY)
        config = directory / "nginx.conf"
        config.write_text(f"""
            daemon off; master_process off; pid {directory}/pid;
            events {{ worker_connections 1000; }}
            http {{
                {temporary}
                log_format short "$host $request_uri";
                access_log {directory}/nginx.log short;
                server {{
                    {listen}
                    ssl_protocols TLSv1.2 TLSv1.3; ssl_ecdh_curve {curve};
                    ssl_certificate {pki.certificate_file}; ssl_certificate_key {pki.key_file};
                    location = /healthz {{ return 200; }}
                    location / {{ return 503; }}
                }}
            }}
        """)
        argv = [needs.program("nginx"), "-e", "stderr", "-c", config]
        super().__init__("nginx", argv, directory / "nginx.log")
        self.start()

    def start(self):
        super().start()
        self.wait_until(lambda: all(map(is_listening, self._listeners)))


def is_listening(address):
    with socket.socket() as sock:
        return sock.connect_ex(address) == 0


def was_called(listener):
    """Whether a connection waits at a listening socket that accepts none."""
    listener.setblocking(False)
    try:
        listener.accept()[0].close()
    except BlockingIOError:
        return False
    return True
