"""A real kube-apiserver judges the overlays."""

import json

import pytest

from tests.deploy.manifests import OVERLAYS, Manifests, overlay_path, secrets_text

pytestmark = pytest.mark.heavy
APPLY = ("apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors")


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_it_accepts_the_overlay_at_the_restricted_level(api_server, overlay):
    assert "deployment.apps/game created" in api_server.must(*APPLY, "-k", overlay_path(overlay))


def test_it_accepts_the_secrets(api_server):
    assert "secret/letterhall created" in api_server.must(*APPLY, "-f", "-", input=secrets_text())


def test_it_would_refuse_a_pod_that_may_run_as_root(api_server):
    deployment = Manifests("small").of_kind("Deployment")["game"]
    del deployment["spec"]["template"]["spec"]["securityContext"]["runAsNonRoot"]
    result = api_server.kubectl(*APPLY, "-f", "-", input=json.dumps(deployment))
    assert result.returncode != 0
    assert "would violate PodSecurity" in result.stderr
