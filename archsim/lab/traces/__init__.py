"""A user's own record of the table's sideways acceleration."""

from archsim.lab.traces.reading import MAX_FILE_BYTES, load_trace
from archsim.lab.traces.trace import Trace

__all__ = ["MAX_FILE_BYTES", "Trace", "load_trace"]
