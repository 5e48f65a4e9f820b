"""The overlays as kustomize renders them, with the Secrets that go with them."""

import os
import subprocess

import yaml

from tests.support.tools import ROOT, require_program

DEPLOY = ROOT / "deploy"
OVERLAYS = ("small", "production")
SERVICES = ("lexicon", "game", "ai", "web")


def overlay_path(overlay):
    return DEPLOY / "k8s" / "overlays" / overlay


def secrets_text(**environment):
    require_program("openssl")
    env = os.environ | {"DATABASE_URL": ""} | environment
    return subprocess.check_output([DEPLOY / "k8s" / "secrets.sh"], env=env, text=True)


class Manifests:
    """Keyword arguments are the environment of `secrets.sh`."""

    def __init__(self, overlay, **environment):
        """`overlay` is the name of one of ours, or the whole path of another."""
        command = [require_program("kubectl"), "kustomize", overlay_path(overlay)]
        text = subprocess.check_output(command, text=True) + secrets_text(**environment)
        self._objects = list(yaml.safe_load_all(text))

    def of_kind(self, *kinds):
        """The objects of these kinds, by name."""
        return {o["metadata"]["name"]: o for o in self._objects if o["kind"] in kinds}

    def templates(self):
        workloads = self.of_kind("Deployment", "StatefulSet")
        return {name: workload["spec"]["template"] for name, workload in workloads.items()}

    def selected_by(self, labels):
        """The names of the workloads whose pods have all these labels."""
        templates = self.templates().items()
        return {name for name, t in templates if labels.items() <= t["metadata"]["labels"].items()}
