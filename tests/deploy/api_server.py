"""A real kube-apiserver and its etcd, on loopback and with no nodes."""

import json
import os
import subprocess
from contextlib import contextmanager

from tests.deploy.manifests import DEPLOY
from tests.support.certificates import self_signed
from tests.support.processes import Process, free_port
from tests.support.tools import require_program

TOKEN = "test-token"


class ApiServer:
    def __init__(self, url, cert, folder):
        self.url, self.cert = url, cert
        self._client = [
            *(require_program("kubectl"), f"--server={url}", f"--token={TOKEN}"),
            *(f"--certificate-authority={cert}", f"--kubeconfig={os.devnull}"),
            *(f"--cache-dir={folder / 'cache'}", "--namespace=letterhall"),
        ]

    def kubectl(self, *arguments, input=None):
        command = [*self._client, *arguments]
        return subprocess.run(command, input=input, capture_output=True, text=True)

    def must(self, *arguments, input=None):
        result = self.kubectl(*arguments, input=input)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def record(self, name, pod):
        """Enter a running pod, as a controller and a kubelet would."""
        metadata = pod.template["metadata"] | {"name": name}
        manifest = pod.template | {"apiVersion": "v1", "kind": "Pod", "metadata": metadata}
        self.must("create", "-f", "-", input=json.dumps(manifest))
        status = json.dumps({"status": {"phase": "Running", "podIP": pod.host}})
        self.must("patch", "pod", name, "--subresource=status", "--patch", status)


@contextmanager
def start_api_server(folder):
    """It has our namespace, and nothing in that."""
    cert, key = self_signed(folder)
    (folder / "tokens").write_text(f"{TOKEN},tester,1,system:masters\n")
    store, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port = free_port()
    etcd = [
        *(require_program("etcd"), f"--data-dir={folder / 'etcd'}"),
        *(f"--listen-client-urls={store}", f"--advertise-client-urls={store}"),
        f"--listen-peer-urls={peers}",
        *(f"--initial-advertise-peer-urls={peers}", f"--initial-cluster=default={peers}"),
    ]
    command = [
        *(require_program("kube-apiserver"), f"--etcd-servers={store}"),
        *("--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", f"--secure-port={port}"),
        *(f"--tls-cert-file={cert}", f"--tls-private-key-file={key}"),
        *(f"--token-auth-file={folder / 'tokens'}", "--endpoint-reconciler-type=none"),
        *(f"--service-account-key-file={cert}", f"--service-account-signing-key-file={key}"),
        *("--service-account-issuer=letterhall-test", "--service-cluster-ip-range=10.96.0.0/24"),
    ]
    server = ApiServer(f"https://127.0.0.1:{port}", cert, folder)
    with (
        Process(etcd, os.environ, folder / "etcd.log"),
        Process(command, os.environ, folder / "api.log") as process,
    ):
        process.wait_until(lambda: server.kubectl("get", "--raw=/readyz").returncode == 0)
        server.must("apply", "-f", DEPLOY / "k8s" / "base" / "namespace.yaml")
        server.must("create", "serviceaccount", "default")
        yield server
        process.kill()
