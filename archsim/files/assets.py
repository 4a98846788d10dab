"""Finding the files that come with archsim."""

from pathlib import Path


def asset(name: str) -> Path:
    """A wheel holds the assets inside the package; a checkout holds them beside it."""
    package = Path(__file__).parent.parent
    inside = package / "assets" / name
    return inside if inside.exists() else package.parent / "assets" / name
