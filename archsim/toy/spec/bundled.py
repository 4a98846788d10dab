"""The toys that come with archsim, by name."""

from pathlib import Path

from archsim.files.assets import asset

CLASSIC = "classic"


def bundled_toys() -> dict[str, Path]:
    """Each name, with its file. The classic toy comes first; its file is default.toml."""
    files = {file.stem: file for file in sorted(asset("toys").glob("*.toml"))}
    return {CLASSIC: files.pop("default")} | files


def toy_file(given: Path) -> Path:
    """The user's own file if there is one; otherwise the bundled toy of that name, if there is one."""
    bundled = bundled_toys().get(str(given).lower())
    return bundled if bundled and not given.is_file() else given
