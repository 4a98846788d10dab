"""`archsim design` on five briefs that can be met and one that cannot, and a fit to a toy's measurements.

With --edges, it also steps each toy at the limits that were given for its keys, and shows the wish that fails there.

python benchmarks/design.py [BRIEF]... [--edges] [--out DIR]
"""

import argparse
import time
from pathlib import Path

from archsim import design, load_toy
from archsim.lab.design.measures import CAREFUL, careful_ratio, estimates_of
from archsim.lab.design.trials import CAREFUL_STEPPING, STEPPING, TrialGames
from archsim.lab.design.words import shown, wanted
from archsim.lab.workers.opening import open_pool

ROCKER = {"base.mass_g": (60, 900), "base.rolling_radius_cm": (6, 22)}
CUPS = {"arch.friction": (0.2, 0.7), "arch.block_mass_g": (6, 25)}
SHAPE = {"arch.thickness_cm": (2, 6), "arch.embrace_deg": (120, 165)}
SURE = {"collapse_share": (0.95, 1), "early_share": (0, 0.05)}
BRIEFS = {
    "brisk": {
        "toy": "plastic",
        "want": SURE | {"median_pieces": (11, 15), "tip_share": (0, 0.15), "first_loses_share": (0.4, 0.6)},
        "free": {"base.mass_g": (60, 300), "base.rolling_radius_cm": (10, 20), "arch.friction": (0.2, 0.5)},
    },
    "slender": {
        "want": SURE | {"median_pieces": (16, 28), "hinge_share": (0.7, 1)},
        "free": ROCKER | CUPS | SHAPE | {"arch.radius_cm": (16, 28), "arch.keystone_ratio": (0.8, 1.6)},
    },
    "light": {  # with many toys whose base only rolls onto its end
        "want": SURE | {"median_pieces": (20, 30), "first_joint_share": (0, 0.6), "tip_share": (0, 0.2)},
        "free": CUPS | SHAPE | {"base.mass_g": (100, 300), "base.rolling_radius_cm": (8, 20)},
    },
    "skill": {
        "want": {"median_pieces": (14, 22), "careful_ratio": (1.6, None), "tilt_deg": (6, 11)},
        "free": ROCKER | CUPS,
    },
    "factory": {
        "toy": "plastic",
        "want": {"median_pieces": (18, 28), "collapse_share": (0.9, 1), "early_share": (0, 0.08)},
        "free": {"base.mass_g": (60, 300), "base.rolling_radius_cm": (10, 20), "arch.friction": (0.2, 0.5)},
        "scatter": {"friction": "10%", "mass": "5%"},
    },
    "impossible": {
        "want": {"median_pieces": (30, 40), "early_share": (0.6, 1)},
        "free": ROCKER | CUPS,
    },
    "fit": {
        "toy": "plastic",
        "want": {"period_s": (1.66, 1.7), "tilt_with_10g_in_cup_3_deg": (3.1, 3.5), "felling_slope_deg": (4, 4.4)},
        "free": {
            "base.centre_of_mass_cm": (2, 6.5),
            "base.rolling_resistance_cm": (0, 0.1),
            "arch.friction": (0.2, 0.6),
        },
    },
}
CHECK_SEED, CHECK_GAMES = 2 * 10**9, 200  # beyond all seeds of a search


def stepped(order, toy, pool):
    trials = TrialGames(order.scatter, pool, lambda work: None)
    (rows,) = trials.play([toy], STEPPING, CHECK_SEED, range(CHECK_GAMES))
    found = estimates_of(toy, rows)
    if order.wants(CAREFUL):
        found[CAREFUL] = careful_ratio(trials.play([toy], CAREFUL_STEPPING, CHECK_SEED, range(40))[0], rows)
    return found


def judged(wish, found):
    value = found[wish.measure].value
    verdict = "" if wish.holds(value) else " RULED OUT" if wish.rules_out(found) else " outside"
    return f"{wish.measure} {shown(wish.measure, value)}{verdict}"


def edge_lines(report, pool):
    for key, edges in report.rooms.items():
        for edge in edges:
            found = stepped(report.order, load_toy(report.toy, {key: edge.value}), pool)
            figures = [judged(wish, found) for wish in report.order.wishes]
            yield f"  {key} {report.changes[key]:g} → {edge.value:g} ({edge.beyond}): {', '.join(figures)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("briefs", nargs="*", default=list(BRIEFS))
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--edges", action="store_true")
    parser.add_argument("--out", type=Path)
    options = parser.parse_args()
    clock = time.process_time if options.jobs == 1 else time.perf_counter
    print("| Brief | Free keys | Toys tried, stepped | Seconds | Met | Wish: found |")
    print("|---|---|---|---|---|---|")
    for name in options.briefs:
        start = clock()
        report = design(**BRIEFS[name], jobs=options.jobs, out=options.out and options.out / name)
        seconds = clock() - start
        figures = "; ".join(
            f"`{wish.measure}` {wanted(wish)}: {shown(wish.measure, report.measures[wish.measure].value)}"
            for wish in report.order.wishes
        )
        counts = f"{len(report.changes)} | {report.toys_tried}, {report.toys_stepped} | {seconds:.0f}"
        print(f"| {name} | {counts} | {'yes' if report.met else 'no'} | {figures} |", flush=True)
        if options.edges and report.order.needs_games:
            with open_pool(options.jobs) as pool:
                print(*edge_lines(report, pool), sep="\n", flush=True)


if __name__ == "__main__":
    main()
