import subprocess

import pytest

from tests.deploy.manifests import OVERLAYS
from tests.support.games import play_the_computer
from tests.support.tools import require_program
from tests.support.waiting import wait_until

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_manifests_commands_play_a_game_and_stop_cleanly(start_cluster, overlay):
    cluster = start_cluster(overlay)
    assert play_the_computer(cluster.url)["status"] == "finished"

    pods = cluster.pods.values()
    assert all(pod.passes("livenessProbe") for pod in pods)
    for pod in pods:
        pod.popen.terminate()
    web = cluster.pods["web"]
    wait_until(lambda: not web.passes("readinessProbe"))
    assert web.passes("livenessProbe")
    assert [pod.popen.wait(30) for pod in pods] == [0] * len(pods)


def test_in_production_an_outside_caller_needs_tls_and_its_token(start_cluster):
    lexicon = start_cluster("production").pods["lexicon"]
    trusting = ["-cacert", lexicon.variables["LETTERHALL_TLS_CA"]]
    token = ["-H", f"authorization: Bearer {lexicon.variables['LETTERHALL_LEXICON_TOKEN']}"]

    def grpcurl(method, request, *flags):
        address = f"{lexicon.host}:{lexicon.ports['grpc']}"
        command = [require_program("grpcurl"), *flags, "-d", request, address]
        command.append(f"letterhall.v1.LexiconService/{method}")
        return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    words = '{"words": ["quiz"]}'
    assert "true" in grpcurl("CheckWords", words, *trusting, *token).stdout
    assert "Unauthenticated" in grpcurl("CheckWords", words, *trusting).stdout
    assert "PermissionDenied" in grpcurl("ExportWords", "{}", *trusting, *token).stdout
    in_clear = grpcurl("CheckWords", words, "-plaintext", "-connect-timeout=1", *token)
    assert "Failed to dial" in in_clear.stdout
