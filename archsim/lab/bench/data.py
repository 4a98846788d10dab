"""A benchmark's totals as JSON. The keys are a public promise."""

from dataclasses import asdict

from archsim.files.versioned import Json
from archsim.lab.bench.check import ACCURACY, StaticCheck
from archsim.lab.bench.factory import ScatterCosts
from archsim.lab.bench.top_heavy import TopHeavyDesign
from archsim.lab.bench.totals import DesignTotals, GameTally, RunTotals, Totals
from archsim.toy.spec.scatter import Scatter


def totals_json(totals: Totals) -> Json:
    return {
        "games": totals.games,
        "collapsed": totals.collapsed,
        "censored": totals.censored,
        "errors": totals.errors,
        "setup_falls": totals.setup_falls,
        "unsettled": totals.unsettled,
        "pieces_placed": totals.pieces_placed,
        "median_pieces": totals.median_pieces.pieces,
        "median_interval": [totals.median_pieces.low, totals.median_pieces.high],
        "mean_pieces": asdict(totals.mean_pieces),
        "mean_spills": asdict(totals.mean_spills),
        "collapse_share": asdict(totals.collapse_share),
        "removal_share": asdict(totals.removal_share),
        "losses": [lost.count for lost in totals.losses_by_seat],
        "forfeits": list(totals.forfeits),
        "losses_by_seat": [asdict(lost) for lost in totals.losses_by_seat],
        "losses_by_order": [asdict(lost) for lost in totals.losses_by_order],
        "losses_by_bot": {bot: asdict(lost) for bot, lost in totals.losses_by_bot.items()},
        "causes": {cause: asdict(part) for cause, part in totals.causes.items()},
        "first_joints": {str(joint): asdict(part) for joint, part in totals.first_joints.items()},
        "survival": [asdict(point) for point in totals.survival],
    }


def check_json(check: StaticCheck) -> Json:
    variants = [design.model_dump(mode="json", exclude_unset=True) for design in check.designs]
    return {"agrees": check.agrees, "accuracy": ACCURACY, "variants": variants}


def scatter_json(scatter: Scatter, run: RunTotals, costs: ScatterCosts | None) -> Json:
    def standing(totals: Totals) -> Json:
        return {"standing_share": asdict(totals.standing_share), "unbuilt": totals.unbuilt}

    compared = [design.model_dump(mode="json") for design in costs.designs] if costs else [None] * len(run.designs)
    variants = [
        {"variant": design.label, **standing(design.totals), "compared": found}
        for design, found in zip(run.designs, compared, strict=True)
    ]
    return {"sd": scatter.as_json(), **standing(run.pooled), "variants": variants}


def design_json(design: DesignTotals) -> Json:
    difference = asdict(design.difference) if design.difference else None
    return {"variant": design.label, **totals_json(design.totals), "difference": difference, "top_heavy": None}


def top_heavy_json(design: TopHeavyDesign, players: tuple[str, ...]) -> Json:
    """It has every design's keys, with no games and no figures."""
    unplayed = DesignTotals(design.variant.label, GameTally(players, 0).totals(), None)
    return design_json(unplayed) | {"top_heavy": design.cause}
