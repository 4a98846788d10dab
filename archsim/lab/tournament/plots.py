"""The pictures of a tournament's report."""

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from archsim.lab.reports.page import BLUE, INK, MUTED, VERMILION, ReportFigure
from archsim.lab.tournament.standings import Standing, Standings

NAME_LETTERS = 28
LOSING_TO_WINNING = LinearSegmentedColormap.from_list("score", [VERMILION, "#f4f4f7", BLUE])


def pictures(standings: Standings) -> list[ReportFigure]:
    """Two players' one score needs no grid."""
    found = [ReportFigure.of(_ratings(standings), "Bars are 95% intervals.", "ratings")]
    if len(standings.ranking) > 2:
        caption = "What each row's player scored against each column's. A bold score's interval does not reach 50%."
        found.append(ReportFigure.of(_grid(standings), caption, "head to head"))
    return found


def _label(place: int, player: Standing) -> str:
    """A long name keeps its end, which is what tells it from the others."""
    name = player.name.removeprefix("bot:")
    return f"{place}. {name if len(name) <= NAME_LETTERS else '…' + name[-NAME_LETTERS:]}"


def _ratings(standings: Standings) -> Figure:
    ranking = standings.ranking
    figure = Figure(figsize=(9, 1.0 + 0.45 * len(ranking)))
    axes = figure.add_subplot(title="Ratings", xlabel="Points above the average player")
    for row, player in enumerate(ranking):
        if player.rating is None or player.low is None or player.high is None:
            continue
        axes.plot([player.low, player.high], [row, row], color=BLUE, alpha=0.35, linewidth=7, solid_capstyle="butt")
        axes.plot(player.rating, row, "o", color=BLUE, markersize=8)
        text = f"{player.rating:+z.0f}"
        axes.annotate(text, (player.rating, row), (0, 7), textcoords="offset points", ha="center", size=9, color=INK)
    axes.axvline(0, color=MUTED, linewidth=1, zorder=1)
    axes.set_yticks(range(len(ranking)), [_label(*each) for each in enumerate(ranking, 1)])
    axes.set_ylim(len(ranking) - 0.5, -0.7)
    axes.grid(axis="x")
    return figure


def _grid(standings: Standings) -> Figure:
    ranking, count = standings.ranking, len(standings.ranking)
    place = {player.name: row for row, player in enumerate(ranking)}
    figure = Figure(figsize=(min(3 + 0.9 * count, 12), 0.9 + 0.42 * count))
    axes = figure.add_subplot(title="Head to head", xlabel="Opponent, by its place")
    scores = np.full((count, count), np.nan)
    for pair in standings.pairs:
        if pair.score is None:
            continue
        player, opponent = place[pair.player], place[pair.opponent]
        weight = "normal" if pair.low <= 0.5 <= pair.high else "bold"
        for row, column, score in ((player, opponent, pair.score), (opponent, player, 1 - pair.score)):
            scores[row, column] = score
            colour, size = "white" if abs(score - 0.5) > 0.38 else INK, 10 if count < 14 else 8
            axes.text(column, row, f"{score:.0%}", ha="center", va="center", color=colour, weight=weight, size=size)
    edges = np.arange(count + 1) - 0.5
    axes.pcolormesh(edges, edges, scores, cmap=LOSING_TO_WINNING, vmin=0, vmax=1, edgecolors="white", linewidth=2)
    axes.set_xticks(range(count), [str(row + 1) for row in range(count)])
    axes.set_yticks(range(count), [_label(*each) for each in enumerate(ranking, 1)])
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure
