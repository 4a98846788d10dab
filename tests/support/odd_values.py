"""Arguments of the wrong kind."""

import pytest

ODD = (True, False, 2.5, float("nan"), float("inf"), 1j, b"bytes", {1: 2}, object(), int)  # wrong almost anywhere


def odd_calls(**values_by_name):
    """Run a test once for each `name` and each of its values, as `value`."""
    calls = [
        pytest.param(name, value, id=f"{name}-{number}-{type(value).__name__}")
        for name, values in values_by_name.items()
        for number, value in enumerate(values)
    ]
    return pytest.mark.parametrize(("name", "value"), calls)
