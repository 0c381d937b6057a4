"""What a result was made with: versions, commits and the machine."""

import json
import platform
import re
import subprocess
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import psutil

import handful

_LIBRARIES = ("handful", "numpy", "scipy", "scikit-learn", "numba")


@cache
def circumstances() -> dict[str, Any]:
    """Return what each measurement records, since a run's may come from several machines."""
    versions = {name: metadata.version(name) for name in _LIBRARIES}
    return {"versions": {"python": platform.python_version()} | versions, "machine": _machine()}


def describe_run() -> dict[str, Any]:
    """Add the commits of Handful and of the user's project, and every package's version."""
    found = [distribution.metadata for distribution in metadata.distributions()]
    packages = {about["Name"]: about["Version"] for about in reversed(found) if "Name" in about}
    return {
        "commit": _commit(Path(handful.__file__).parent, "__init__.py") or _installed_commit(),
        "project_commit": _commit(Path.cwd(), "."),
        **circumstances(),
        "packages": dict(sorted(packages.items(), key=lambda item: item[0].casefold())),
    }


def _machine() -> dict[str, Any]:
    """Its name is left out, for the sake of anonymous reviews."""
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    return {
        "system": f"{platform.system()} {platform.release()} {platform.machine()}",
        "processor": model[1] if model else platform.processor(),
        "cores": psutil.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30),
    }


def _commit(folder: Path, tracked: str) -> str | None:
    """It ends in "-dirty" if tracked files were edited. A package may lie in another's checkout."""

    def git(*words: str) -> str:
        command = ["git", "-C", str(folder), *words]
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()

    try:
        git("ls-files", "--error-unmatch", tracked)
        return git("describe", "--always", "--dirty", "--abbrev=40", "--exclude=*")
    except (OSError, subprocess.CalledProcessError):
        return None


def _installed_commit() -> str | None:
    """pip records it when it installs from a git URL (PEP 610)."""
    origin = json.loads(metadata.distribution("handful").read_text("direct_url.json") or "{}")
    return origin.get("vcs_info", {}).get("commit_id")
