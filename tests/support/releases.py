"""Earlier revisions of Letterhall, exported from git to the user's cache, to be run unchanged."""

import fcntl
import os
import subprocess
import sys

import platformdirs

from tests.support.tools import ROOT


def export(revision, folder, *paths):
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x", "-C", folder], input=_git("archive", revision, *paths), check=True)


def installed(revision):
    """The revision's `letterhall` command, in an environment of its own. It is built only once."""
    commit = _git("rev-parse", "--verify", f"{revision}^{{commit}}").decode().strip()
    folder = platformdirs.user_cache_path("letterhall-releases", ensure_exists=True) / commit
    command = folder / ".venv" / "bin" / "letterhall"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not command.exists():
            print(f"Building {revision} in {folder}", flush=True)
            export(commit, folder)
            sync = ["uv", "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable]
            env = os.environ | {"UV_PROJECT_ENVIRONMENT": str(folder / ".venv")}
            subprocess.run(sync, cwd=folder, env=env, check=True)
    return [command]


def _git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
