"""An unofficial physics simulation of the dexterity game Arch Rival.

The names exported here are the public interface; all else is internal. They load on first use.
"""

from importlib import import_module

from archsim.base.version import VERSION

TYPE_CHECKING = False  # spares importing typing at start-up
if TYPE_CHECKING:
    from archsim.agents.making import env as env
    from archsim.base.errors import ArchsimError as ArchsimError
    from archsim.base.errors import IllegalAction as IllegalAction
    from archsim.base.errors import InputError as InputError
    from archsim.game.bots.simple import Bot as Bot
    from archsim.game.bots.view import Trial as Trial
    from archsim.game.bots.view import View as View
    from archsim.game.game import Game as Game
    from archsim.game.policies.encoding import Encoding as Encoding
    from archsim.game.record import Origin as Origin
    from archsim.game.record import Record as Record
    from archsim.game.record import Step as Step
    from archsim.game.record_file import load_record as load_record
    from archsim.game.record_file import save_record as save_record
    from archsim.game.replay import Difference as Difference
    from archsim.game.replay import check_record as check_record
    from archsim.game.replay import resume as resume
    from archsim.lab.bench.report import BenchReport as BenchReport
    from archsim.lab.bench.run import bench as bench
    from archsim.lab.bench.run import load_bench as load_bench
    from archsim.lab.design.report import DesignReport as DesignReport
    from archsim.lab.design.run import design as design
    from archsim.lab.drawing.sheet import save_drawing as save_drawing
    from archsim.lab.stress.report import StressReport as StressReport
    from archsim.lab.stress.run import stress as stress
    from archsim.lab.tournament.report import TournamentReport as TournamentReport
    from archsim.lab.tournament.run import load_tournament as load_tournament
    from archsim.lab.tournament.run import tournament as tournament
    from archsim.physics.accuracy import Solver as Solver
    from archsim.physics.collapse import Collapse as Collapse
    from archsim.physics.simulator import Rest as Rest
    from archsim.physics.world import World as World
    from archsim.render.picture import picture as picture
    from archsim.rules.actions import Action as Action
    from archsim.rules.actions import Bump as Bump
    from archsim.rules.actions import Choose as Choose
    from archsim.rules.actions import Empty as Empty
    from archsim.rules.actions import Hold as Hold
    from archsim.rules.actions import NameColour as NameColour
    from archsim.rules.actions import Place as Place
    from archsim.rules.actions import Roll as Roll
    from archsim.rules.rulings import Rules as Rules
    from archsim.rules.state import Dice as Dice
    from archsim.rules.state import Outcome as Outcome
    from archsim.rules.state import State as State
    from archsim.statics.datasheet import Datasheet as Datasheet
    from archsim.statics.datasheet import datasheet as datasheet
    from archsim.statics.thrust import JointFailure as JointFailure
    from archsim.statics.thrust import Thrust as Thrust
    from archsim.toy.position.poses import Grip as Grip
    from archsim.toy.position.poses import Poses as Poses
    from archsim.toy.spec.model import Toy as Toy
    from archsim.toy.spec.reading import load_toy as load_toy

__version__ = VERSION

_EXPORTS = {
    "agents.making": ("env",),
    "base.errors": ("ArchsimError", "IllegalAction", "InputError"),
    "game.bots.simple": ("Bot",),
    "game.bots.view": ("Trial", "View"),
    "game.game": ("Game",),
    "game.policies.encoding": ("Encoding",),
    "game.record": ("Origin", "Record", "Step"),
    "game.record_file": ("load_record", "save_record"),
    "game.replay": ("Difference", "check_record", "resume"),
    "lab.bench.run": ("bench", "load_bench"),
    "lab.bench.report": ("BenchReport",),
    "lab.drawing.sheet": ("save_drawing",),
    "lab.design.report": ("DesignReport",),
    "lab.design.run": ("design",),
    "lab.stress.report": ("StressReport",),
    "lab.stress.run": ("stress",),
    "lab.tournament.report": ("TournamentReport",),
    "lab.tournament.run": ("load_tournament", "tournament"),
    "physics.accuracy": ("Solver",),
    "physics.collapse": ("Collapse",),
    "physics.simulator": ("Rest",),
    "physics.world": ("World",),
    "rules.actions": ("Action", "Bump", "Choose", "Empty", "Hold", "NameColour", "Place", "Roll"),
    "rules.rulings": ("Rules",),
    "rules.state": ("Dice", "Outcome", "State"),
    "render.picture": ("picture",),
    "statics.datasheet": ("Datasheet", "datasheet"),
    "statics.thrust": ("JointFailure", "Thrust"),
    "toy.spec.model": ("Toy",),
    "toy.position.poses": ("Grip", "Poses"),
    "toy.spec.reading": ("load_toy",),
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'archsim' has no attribute {name!r}")
    return getattr(import_module(f"archsim.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
