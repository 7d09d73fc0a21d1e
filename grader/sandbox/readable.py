"""Which paths confined code may read: the system's programs and Python's packages, less what is hidden."""

from __future__ import annotations

import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

# Wherever the product is installed as a wheel, these hold solutions.
SOLUTION_PACKAGES = ("reference", "marginalia_course")

_PREFIX_PARTS = ("bin", "lib", "lib64", "libexec", "share", "pyvenv.cfg")
_SYSTEM = (
    "/etc/alternatives",
    "/etc/fonts",
    "/etc/group",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/matplotlibrc",
    "/etc/mime.types",
    "/etc/nsswitch.conf",
    "/etc/passwd",
    "/etc/ssl/certs",
    "/etc/ssl/openssl.cnf",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
)


def library_folders() -> list[str]:
    """The entries of sys.path that hold libraries, as against a course or a checkout."""
    standard = Path(sysconfig.get_path("stdlib"))
    return [
        entry
        for entry in sys.path
        if Path(entry).name.endswith("-packages") or Path(entry).is_relative_to(standard)
    ]


def readable(hidden: Iterable[Path], forbidden: Iterable[str]) -> list[Path]:
    """Landlock can only allow, so a folder with something hidden in it gives way to its parts."""
    prefixes = {"/", "/usr", "/usr/local", sys.prefix, sys.base_prefix}
    roots = {Path(prefix, part) for prefix in prefixes for part in _PREFIX_PARTS}
    roots |= {Path(path) for path in (*_SYSTEM, *library_folders())}
    sites = {Path(folder) for folder in library_folders()}
    sites |= {site for prefix in prefixes for site in Path(prefix).glob("lib*/python3*/*-packages")}
    packages = [*SOLUTION_PACKAGES, *(name for name in forbidden if "." not in name)]
    secrets = set(hidden) | {site / name for site in sites for name in packages}
    secrets = {path.resolve() for path in secrets}
    # The output folder may not exist yet; a package that is not installed needs no hiding.
    secrets = {path for path in secrets if path.exists() or path.name not in packages}
    holders = {parent for secret in secrets for parent in secret.parents}

    def around(path: Path) -> Iterator[Path]:
        if path in secrets:
            return
        if path not in holders:
            yield path
            return
        for part in path.iterdir():
            if not part.is_symlink():
                yield from around(part)

    return sorted({path for root in roots if root.exists() for path in around(root.resolve())})
