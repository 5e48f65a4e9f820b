"""What an API server would not notice: references that lead nowhere."""

import json
import os
import re
import subprocess
import tomllib
from importlib import metadata

import pytest

from letterhall_cli.run import load
from tests.deploy.manifests import DEPLOY, OVERLAYS, SERVICES, Manifests
from tests.support.processes import environment
from tests.support.tools import ROOT, require_program

pytestmark = pytest.mark.heavy
CALLS = {("web", "game"), ("game", "lexicon"), ("game", "ai"), ("ai", "lexicon")}


@pytest.fixture(scope="module", params=OVERLAYS)
def manifests(request):
    return Manifests(request.param)


def test_each_service_has_all_its_parts_and_they_select_it(manifests):
    for name in SERVICES:
        kinds = ("Service", "PodDisruptionBudget", "NetworkPolicy", "HorizontalPodAutoscaler")
        service, budget, policy, scaler = (manifests.of_kind(k)[name]["spec"] for k in kinds)
        assert manifests.selected_by(service["selector"]) == {name}
        assert manifests.selected_by(budget["selector"]["matchLabels"]) == {name}
        assert manifests.selected_by(policy["podSelector"]["matchLabels"]) == {name}
        assert scaler["scaleTargetRef"]["name"] == name
        assert (service.get("clusterIP") == "None") == (name != "web")


def test_each_service_leads_to_a_port_of_its_pods(manifests):
    for service in manifests.of_kind("Service").values():
        (name,) = manifests.selected_by(service["spec"]["selector"])
        (container,) = manifests.templates()[name]["spec"]["containers"]
        (port,) = service["spec"]["ports"]
        assert {"name": port["name"], "containerPort": port["port"]} in container["ports"]


def test_every_secret_that_a_pod_needs_is_made(manifests):
    for template in manifests.templates().values():
        for entry in template["spec"]["containers"][0]["env"]:
            if reference := entry.get("valueFrom", {}).get("secretKeyRef"):
                assert reference["key"] in manifests.of_kind("Secret")[reference["name"]]["data"]


def test_the_mail_component_hands_the_game_service_its_secrets_and_opens_its_ports(tmp_path):
    ours = os.path.relpath(DEPLOY / "k8s", tmp_path)
    overlay = {"resources": [f"{ours}/overlays/small"], "components": [f"{ours}/components/mail"]}
    (tmp_path / "kustomization.yaml").write_text(json.dumps(overlay))
    settings = {"SMTP_URL": "smtp://relay", "PUBLIC_URL": "http://hall", "MAIL_FROM": "a@hall"}
    manifests = Manifests(tmp_path, **settings)
    test_every_secret_that_a_pod_needs_is_made(manifests)
    (game,) = manifests.templates()["game"]["spec"]["containers"]
    wanted = {f"LETTERHALL_{name}" for name in (*settings, "DATABASE_URL")}
    assert wanted <= {entry["name"] for entry in game["env"]}
    assert wanted <= {option.envvar for option in load("game").params}
    egress = manifests.of_kind("NetworkPolicy")["game"]["spec"]["egress"]
    assert {465, 587, 5432} <= {entry["port"] for rule in egress for entry in rule["ports"]}


def test_network_policies_allow_our_calls_and_no_others(manifests):
    policies = [policy["spec"] for policy in manifests.of_kind("NetworkPolicy").values()]

    def pods(peer):
        selector = peer.get("podSelector")
        return () if selector is None else manifests.selected_by(selector.get("matchLabels", {}))

    def allows(pod, direction, side, other, port):
        return any(
            port in [entry["port"] for entry in rule["ports"]]
            and (side not in rule or any(other in pods(peer) for peer in rule[side]))
            for policy in policies
            if pod in pods(policy)
            for rule in policy.get(direction, ())
        )

    services = manifests.of_kind("Service")
    allowed = {
        (caller, callee)
        for caller in manifests.templates()
        for callee, service in services.items()
        for port in [service["spec"]["ports"][0]["port"]]
        if allows(caller, "egress", "to", callee, port)
        and allows(callee, "ingress", "from", caller, port)
    }
    assert allowed == CALLS | ({("game", "postgres")} if "postgres" in services else set())


def test_a_rollout_waits_for_callers_to_find_new_pods_and_for_old_ones_to_drain(manifests):
    (config,) = (found["data"] for found in manifests.of_kind("ConfigMap").values())
    age, drain, grace = (
        float(config[f"LETTERHALL_{name}_SECONDS"]) for name in ("CONNECTION_AGE", "DRAIN", "GRACE")
    )
    longest_age, dns_cache = 1.1 * age, 30  # gRPC's jitter, and CoreDNS as kubeadm sets it up.
    for name, deployment in manifests.of_kind("Deployment").items():
        spec = deployment["spec"]
        assert name == "web" or spec["minReadySeconds"] > longest_age + dns_cache
        assert spec["template"]["spec"]["terminationGracePeriodSeconds"] > drain + grace


def test_pods_run_this_release_as_the_user_of_its_image(manifests):
    (user,) = re.findall(r"^USER (\d+)$", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)
    for name in SERVICES:
        pod = manifests.templates()[name]["spec"]
        assert pod["securityContext"]["runAsUser"] == int(user)
        assert pod["containers"][0]["image"].endswith(f":{metadata.version('letterhall')}")


def test_the_image_is_built_from_every_file_that_the_wheel_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["scikit-build"]["wheel"]["packages"]
    needed = {package.partition("/")[0] for package in packages}
    needed |= {
        project["project"]["readme"],
        "LICENSE",
        "CMakeLists.txt",
        "pyproject.toml",
        "uv.lock",
    }
    copies = re.findall(r"^COPY ([^-].*) \S+$", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)
    let_through = re.findall(r"!(.+)", (DEPLOY / "Dockerfile.dockerignore").read_text())
    assert set(" ".join(copies).split()) == set(let_through) == needed


def test_the_compose_file_is_valid_and_names_real_settings_and_files():
    secrets = dict.fromkeys(["SERVICE_TOKEN", "DATABASE_PASSWORD", "GRAFANA_PASSWORD"], "secret")
    command = [require_program("docker-compose"), "config", "--format=json"]
    text = subprocess.check_output(command, cwd=DEPLOY, env=environment() | secrets)
    services = json.loads(text)["services"]
    known = {option.envvar for name in SERVICES for option in load(name).params}
    for name in SERVICES:
        assert services[name]["command"] == ["run", name]
        assert services[name]["environment"].keys() <= known
    mounts = [mount for service in services.values() for mount in service.get("volumes", ())]
    files = [mount["source"] for mount in mounts if mount["type"] == "bind"]
    assert files
    assert all((DEPLOY / file).is_file() for file in files)
