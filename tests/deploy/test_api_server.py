"""A real kube-apiserver, on loopback and with no nodes, judges the overlays."""

import json
import os
import subprocess

import pytest

from tests.deploy.manifests import DEPLOY, OVERLAYS, Manifests, overlay_path, secrets_text
from tests.support.certificates import self_signed
from tests.support.processes import Process, free_port
from tests.support.tools import require_program

pytestmark = pytest.mark.heavy
APPLY = ("apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors")


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kubernetes")
    cert, key = self_signed(folder)
    (folder / "tokens").write_text("test-token,tester,1,system:masters\n")
    store, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port = free_port()
    etcd = [
        *(require_program("etcd"), f"--data-dir={folder / 'etcd'}"),
        *(f"--listen-client-urls={store}", f"--advertise-client-urls={store}"),
        f"--listen-peer-urls={peers}",
        *(f"--initial-advertise-peer-urls={peers}", f"--initial-cluster=default={peers}"),
    ]
    api_server = [
        *(require_program("kube-apiserver"), f"--etcd-servers={store}"),
        *("--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", f"--secure-port={port}"),
        *(f"--tls-cert-file={cert}", f"--tls-private-key-file={key}"),
        *(f"--token-auth-file={folder / 'tokens'}", "--endpoint-reconciler-type=none"),
        *(f"--service-account-key-file={cert}", f"--service-account-signing-key-file={key}"),
        *("--service-account-issuer=letterhall-test", "--service-cluster-ip-range=10.96.0.0/24"),
    ]
    client = [
        *(require_program("kubectl"), f"--server=https://127.0.0.1:{port}", "--token=test-token"),
        *(f"--certificate-authority={cert}", f"--kubeconfig={os.devnull}"),
        f"--cache-dir={folder / 'cache'}",
    ]

    def kubectl(*arguments, input=None):
        return subprocess.run([*client, *arguments], input=input, capture_output=True, text=True)

    with (
        Process(etcd, os.environ, folder / "etcd.log"),
        Process(api_server, os.environ, folder / "api.log") as server,
    ):
        server.wait_until(lambda: kubectl("get", "--raw=/readyz").returncode == 0)
        kubectl("apply", "-f", DEPLOY / "k8s" / "base" / "namespace.yaml").check_returncode()
        yield kubectl
        server.kill()


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_it_accepts_the_overlay_at_the_restricted_level(kubectl, overlay):
    result = kubectl(*APPLY, "-k", overlay_path(overlay))
    assert result.returncode == 0, result.stderr
    assert "deployment.apps/game created" in result.stdout


def test_it_accepts_the_secrets(kubectl):
    result = kubectl(*APPLY, "-f", "-", input=secrets_text())
    assert result.returncode == 0, result.stderr


def test_it_would_refuse_a_pod_that_may_run_as_root(kubectl):
    deployment = Manifests("small").of_kind("Deployment")["game"]
    del deployment["spec"]["template"]["spec"]["securityContext"]["runAsNonRoot"]
    result = kubectl(*APPLY, "-f", "-", input=json.dumps(deployment))
    assert result.returncode != 0
    assert "would violate PodSecurity" in result.stderr
