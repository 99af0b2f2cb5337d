"""Fetching a pinned package from a registry, for the scripts that build the shipped data."""

import subprocess
import tarfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "gridproof"


def unpack_debian(name: str, version: str, folder: Path) -> Path:
    """Unpack a Debian package and return its `usr/share`."""
    subprocess.run(["apt-get", "download", f"{name}={version}"], cwd=folder, check=True)
    (archive,) = folder.glob(f"{name}_*.deb")
    subprocess.run(["dpkg-deb", "--extract", archive, folder / name], check=True)
    return folder / name / "usr" / "share"


def unpack_npm(name: str, version: str, folder: Path) -> Path:
    subprocess.run(["npm", "pack", "--silent", f"{name}@{version}"], cwd=folder, check=True)
    with tarfile.open(folder / f"{name.lstrip('@').replace('/', '-')}-{version}.tgz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "package"
