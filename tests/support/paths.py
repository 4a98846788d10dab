"""Where the tests find their inputs."""

from pathlib import Path

SUPPORT = Path(__file__).parent
FIXTURES = SUPPORT.parent / "fixtures"
ROOT = SUPPORT.parent.parent
