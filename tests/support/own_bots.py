"""Bots as users might write them, faults and all."""

import itertools
import os
import time
from pathlib import Path

from archsim import Place


class First:
    def act(self, view):
        print("thinking aloud")
        return view.legal_actions()[0]


class Crashes:
    def act(self, view):
        raise KeyError("=oops\nsecond line")


class Cheats:
    def act(self, view):
        return Place(999)


class KillsItsWorker(First):
    """In games that it starts."""

    def act(self, view):
        if view.state.turns == 1 and view.at_own_risk:
            os._exit(9)
        return super().act(view)


class KillsItsWorkerOnce(First):
    def act(self, view):
        flag = Path(os.environ["KILL_FLAG"])
        if flag.exists():
            flag.unlink(missing_ok=True)
            os._exit(9)
        return super().act(view)


class _InGamesThatItStarts(First):
    def act(self, view):
        if view.state.turns == 1 and view.at_own_risk:
            self.misbehave()
        return view.legal_actions()[0]


class NeverReturns(_InGamesThatItStarts):
    def misbehave(self):
        sum(itertools.repeat(0))  # and never lets go of the interpreter lock


class Interrupts(_InGamesThatItStarts):
    def misbehave(self):
        raise KeyboardInterrupt


class Dawdles:
    def act(self, view):
        time.sleep(0.2)
        return view.legal_actions()[0]


class CrashesSometimes(_InGamesThatItStarts):
    def misbehave(self):
        raise KeyError("oops")
