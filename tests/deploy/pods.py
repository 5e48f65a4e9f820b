"""Runs a rendered Deployment as a kubelet would, but as a local process.

The command, variables, Secrets, ports and probes are the manifest's own. Only two things differ.
Each pod has a loopback address, which stands for 0.0.0.0 and for its Service's name. And each
volume is a folder elsewhere, while any other path is unwritable, as on a read-only root.
"""

import base64
import contextlib
import re
import socket
import sysconfig
from pathlib import Path

from tests.support.processes import Process, environment, fetch, is_serving


class Pod(Process):
    def __init__(self, name, manifests, addresses, folder):
        self._manifests = manifests
        self.host = addresses[name]
        self.template = manifests.templates()[name]
        spec = self.template["spec"]
        (self.container,) = spec["containers"]
        self.ports = {port["name"]: port["containerPort"] for port in self.container["ports"]}

        volumes = {volume["name"]: volume for volume in spec["volumes"]}
        mounts = {
            mount["mountPath"]: self._make(volumes[mount["name"]], folder / mount["name"])
            for mount in self.container["volumeMounts"]
        }

        def localised(value):
            if value.startswith("/"):
                top = "/" + value.split("/")[1]
                return value.replace(top, str(mounts.get(top, "/dev/null")), 1)
            if (call := re.fullmatch(r"([a-z]+):(\d+)", value)) and call[1] in addresses:
                return f"{addresses[call[1]]}:{call[2]}"
            return self.host if value == "0.0.0.0" else value

        self.variables = {key: localised(value) for key, value in self._variables()}
        program, *arguments = self.container["command"]
        command = [Path(sysconfig.get_path("scripts"), program), *arguments]
        env = environment() | {"TMPDIR": localised("/tmp")} | self.variables
        super().__init__(command, env, folder / "log")

    def passes(self, probe_name):
        probe = self.container[probe_name]
        (kind,) = probe.keys() & {"grpc", "httpGet", "tcpSocket"}
        port = self.ports.get(probe[kind]["port"], probe[kind]["port"])
        if kind == "grpc":
            return is_serving(f"{self.host}:{port}", probe[kind].get("service", ""))
        if kind == "httpGet":
            return fetch(f"http://{self.host}:{port}{probe[kind]['path']}") is not None
        with contextlib.suppress(OSError), socket.create_connection((self.host, port), 10):
            return True
        return False

    def _variables(self):
        for source in self.container["envFrom"]:
            name = source["configMapRef"]["name"]
            yield from self._manifests.of_kind("ConfigMap")[name]["data"].items()
        for entry in self.container["env"]:
            if reference := entry.get("valueFrom", {}).get("secretKeyRef"):
                yield entry["name"], self._secret(reference["name"])[reference["key"]]
            else:
                yield entry["name"], entry["value"]

    def _secret(self, name):
        data = self._manifests.of_kind("Secret")[name]["data"]
        return {key: base64.b64decode(value).decode() for key, value in data.items()}

    def _make(self, volume, folder):
        folder.mkdir(parents=True)
        if source := volume.get("secret"):
            secret = self._secret(source["secretName"])
            for item in source.get("items") or [{"key": key, "path": key} for key in secret]:
                (folder / item["path"]).write_text(secret[item["key"]])
        elif claim := volume.get("persistentVolumeClaim"):
            assert claim["claimName"] in self._manifests.of_kind("PersistentVolumeClaim")
        return folder
