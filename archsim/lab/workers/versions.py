"""Telling whether two machines have the same code. Nothing here runs the code that it looks at."""

import ast
import hashlib
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path

from archsim.base.version import VERSION

INSTALLED_IN = {"site-packages", "dist-packages"}
_distributions = cache(metadata.packages_distributions)


@cache
def our_version() -> str:
    """All that decides a result. The source counts, as a clone changes between two releases."""
    return f"archsim {VERSION} ({version_of('archsim', ['archsim'])}) and pymunk {metadata.version('pymunk')}"


def package_of(module: str) -> str:
    return module.partition(".")[0]


def version_of(package: str, own: Collection[str]) -> str | None:
    """A library is known by its number, and a user's `own` packages and their helpers by their source.

    None if it is not installed, or is a part of Python.
    """
    if not (spec := _spec_of(package)):
        return None
    if _is_library(spec, own):
        return ", ".join(sorted({metadata.version(name) for name in _distributions()[package]}))
    digest = hashlib.sha256()
    for source in _sources(spec):
        digest.update(source.replace(b"\r\n", b"\n"))  # the same on every system
    return f"source {digest.hexdigest()[:8]}"


def packages_named_by(own: Collection[str]) -> set[str]:
    """In any import statement of the user's packages or their helpers, even one that runs only in mid-game."""
    named, unread = set(own), list(own)
    while unread:
        if (spec := _spec_of(unread.pop())) and not _is_library(spec, own):
            new = {package_of(module) for source in _sources(spec) for module in _imports(source)} - named - {"archsim"}
            named |= new
            unread += new
    return named


def users_sources(own: Collection[str]) -> dict[str, str]:
    """The versions of a user's `own` packages, and of the helpers that they import. Libraries are left out."""
    packages = (package for package in sorted(packages_named_by(own)) if package in own or is_users(package))
    return {package: version for package in packages if (version := version_of(package, own))}


def is_users(package: str) -> bool:
    """Whether it can be found, and is neither Python's, a library's nor ours."""
    return package != "archsim" and (spec := _spec_of(package)) is not None and not _is_library(spec, ())


def _spec_of(package: str) -> ModuleSpec | None:
    """The current folder is looked in last, as it is when a bot is loaded."""
    if package not in sys.stdlib_module_names and package != "__main__":
        with suppress(ValueError):  # a module that was made in memory
            return find_spec(package) or PathFinder.find_spec(package, [str(Path.cwd())])
    return None


def _is_library(spec: ModuleSpec, own: Collection[str]) -> bool:
    place = Path(next(iter(spec.submodule_search_locations or ()), spec.origin or ""))
    return spec.name not in own and not INSTALLED_IN.isdisjoint(place.parts) and spec.name in _distributions()


def _sources(spec: ModuleSpec) -> list[bytes]:
    """Compiled files differ between systems, and are left out."""
    files = [file for folder in spec.submodule_search_locations or () for file in Path(folder).rglob("[!.]*.py")]
    files = sorted(files, key=lambda file: file.parts) or [Path(spec.origin or "")]
    return [file.read_bytes() for file in files if file.suffix == ".py" and file.is_file()]


def _imports(source: bytes) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):  # a file that cannot be parsed imports nothing
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module
