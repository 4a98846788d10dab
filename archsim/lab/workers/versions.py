"""Telling whether two machines have the same code."""

import hashlib
import sys
from collections.abc import Collection, Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from types import ModuleType

from archsim.base.version import VERSION

INSTALLED_IN = {"site-packages", "dist-packages"}


@cache
def our_version() -> str:
    """All that decides a result. The source counts, as a clone changes between two releases."""
    return f"archsim {VERSION} ({_digest(sys.modules['archsim'])}) and pymunk {metadata.version('pymunk')}"


def versions_of(imported: Iterable[str], own: Collection[str]) -> dict[str, str]:
    """By package. A library is known by its number, and a user's `own` modules and their helpers by their source."""
    own_packages = {name.partition(".")[0] for name in own}
    versions = {}
    for name in sorted({name.partition(".")[0] for name in imported} - sys.stdlib_module_names - {"archsim"}):
        if module := sys.modules.get(name):
            number = getattr(module, "__version__", None)
            installed = INSTALLED_IN.intersection(Path(getattr(module, "__file__", None) or "").parts)
            is_library = installed and isinstance(number, str) and name not in own_packages
            versions[name] = str(number) if is_library else _digest(module)
    return versions


def _digest(module: ModuleType) -> str:
    """The same on every system, whatever its line ends. Compiled files differ between systems, and are left out."""
    files = [file for folder in getattr(module, "__path__", ()) for file in Path(folder).rglob("[!.]*.py")]
    digest = hashlib.sha256()
    for file in sorted(files, key=lambda file: file.parts) or [Path(getattr(module, "__file__", None) or "")]:
        if file.suffix == ".py" and file.is_file():
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return f"source {digest.hexdigest()[:8]}"
