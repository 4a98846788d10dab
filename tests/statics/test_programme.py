"""The linear programme, and living in one process with a user's own HiGHS."""

import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from archsim.statics.programme import MaximinProgramme

# HiGHS's scheduler outlives a solve, so each order of events needs a new process.
PRELUDE = """
import highspy
from archsim import World

def users_solve(threads):
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", threads)
    highs.addVar(2, 5)
    highs.changeColCost(0, 1)
    assert highs.run() == highspy.HighsStatus.kOk
    assert highs.getObjectiveValue() == 2

def scheduler_threads():
    return highspy.Highs.getThreadSchedulerNumThreads()
"""
USER_FIRST = """
users_solve(3)
assert World().thrust().margin_g > 0
assert scheduler_threads() == 3
users_solve(3)
"""
USER_SECOND = """
world = World()
alone = world.thrust().margin_g
assert scheduler_threads() == 0
users_solve(3)
assert world.thrust().margin_g == alone
assert world.wait_for_rest().settled
"""
# With HiGHS's default, every worker process would start threads for half the machine's cores.
NO_USER = """
asked, run = set(), highspy.Highs.run
highspy.Highs.run = lambda highs: asked.add(highs.getOptions().threads) or run(highs)
World().thrust()
assert asked == {1}
"""


@pytest.mark.parametrize("script", [USER_FIRST, USER_SECOND, NO_USER], ids=["user first", "user second", "no user"])
def test_solving_leaves_the_threads_of_highs_as_it_found_them(script):
    done = subprocess.run([sys.executable, "-c", PRELUDE + script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_least_row_is_largest_where_two_rows_meet():
    programme = MaximinProgramme(np.array([[1.0], [-3.0], [0.0]]))
    assert programme.solve(np.array([0.0, 2.0, 0.9])) == approx(0.5)
    assert programme.unknowns() == approx([0.5])
    assert programme.duals() == approx([0.75, 0.25, 0])


def test_rows_that_could_grow_for_ever_are_capped_at_one():
    programme = MaximinProgramme(np.array([[1.0], [2.0]]))
    assert programme.solve(np.zeros(2)) == 1
    assert not programme.duals().any()
