"""A tournament's standings in words and tables."""

from archsim.lab.bench.plan import GameRow
from archsim.lab.reports.page import PlainAnswer, TextTable
from archsim.lab.tournament.standings import HeadToHead, Standing, Standings


def answer_of(standings: Standings) -> PlainAnswer:
    best, *others = standings.ranking
    rivals = [other.name for other in others if other.name not in best.better_than]
    if not any(each.wins for each in standings.ranking):
        return PlainAnswer("No game had a winner.", "So these games do not rank the players.", "warn")
    if not rivals:
        return PlainAnswer(f"{best.name} is clearly the best.", f"It is {_points_ahead(best, others[0])}.")
    detail = f"{best.name} is rated highest, but is not clearly better than {_any_of(rivals)}."
    doubtful = [pair.opponent for pair in standings.pairs if pair.player == best.name and pair.is_doubtful]
    why = (
        f"Too many of its games with {_any_of(doubtful)} are left out."
        if doubtful
        else "More games may tell them apart."
    )
    return PlainAnswer("No player is clearly the best.", f"{detail} {why}", "warn")


def ranking_table(standings: Standings) -> TextTable:
    ranking = standings.ranking
    columns = {
        "Player": [f"{place}. {each.name}" for place, each in enumerate(ranking, 1)],
        "Rating": [_rating(each) for each in ranking],
        "Won": [f"{each.wins:,}" for each in ranking],
        "Drawn": [f"{each.draws:,}" for each in ranking],
        "Lost": [f"{each.losses:,}" for each in ranking],
        "Forfeits": [f"{each.forfeits:,}" for each in ranking],
        "Clearly better than": [_beaten(each, ranking[place:]) for place, each in enumerate(ranking, 1)],
    }
    notes = ["The ratings average 0. A lead of 100 points wins 64% of games, and a lead of 400 wins 91%."]
    if any(each.forfeits for each in ranking):
        notes.append("A forfeit is a game that a bot lost by crashing, timing out or playing illegally.")
    else:
        del columns["Forfeits"]
    if standings.first_error:
        notes.append(f"The first error, {_told(standings.first_error)}")
    return TextTable("Ranking", list(columns), list(zip(*columns.values(), strict=True)), notes)


def pairs_table(standings: Standings) -> TextTable:
    rows = [
        [pair.player, pair.opponent, f"{pair.wins:,}", f"{pair.draws:,}", f"{pair.losses:,}", _score(pair)]
        for pair in standings.pairs
    ]
    notes = ["The score is the share of the games that the player won, with a draw as a half."]
    for pair in standings.pairs:
        if pair.high < 0.5:
            notes.append(f"{pair.opponent} beats {pair.player}, though it is rated lower. A rating is against all.")
    if standings.first_left_out:
        notes.append(
            f"{sum(pair.left_out for pair in standings.pairs):,} games are left out, since no bot was to blame for how "
            f"they or their return games ended. The first, {_told(standings.first_left_out)}"
        )
    return TextTable("Head to head", ["Player", "Opponent", "Won", "Drawn", "Lost", "Score"], rows, notes)


def _any_of(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _rating(player: Standing) -> str:
    if player.rating is None:
        return "no game counted"
    return f"{player.rating:+z.0f} ({player.low:+z.0f} to {player.high:+z.0f})"


def _points_ahead(best: Standing, second: Standing) -> str:
    assert best.rating is not None and second.rating is not None  # only rated players are clearly apart
    return f"{best.rating - second.rating:.0f} points ahead of {second.name}"


def _beaten(player: Standing, below: tuple[Standing, ...]) -> str:
    if len(player.better_than) == len(below) > 1:
        return "all below it"
    return ", ".join(player.better_than) or "–"


def _score(pair: HeadToHead) -> str:
    return "–" if pair.score is None else f"{pair.score:.1%} ({pair.low * 100:.1f} to {pair.high * 100:.1f})"


def _told(row: GameRow) -> str:
    return f"in game {row.heading.game} (seed {row.heading.seed}): {row.result.reason}"
