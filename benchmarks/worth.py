"""Print the tables of playing time, totals and value in docs/accuracy.md: python -m benchmarks.worth [FOLDER]

Each season is scored with constants for these that were derived without a third of the seasons, its own
among them. The rates beneath are the shipped model's, unless --rates-too. It takes about four minutes a side.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from benchmarks import accuracy
from benchmarks.deriving.worth import derive
from benchmarks.rig.scoring import each_year, ratio
from benchmarks.rig.seasons import FOLDS, OPENING_DAY, YEARS, Inputs, Seasons, parser_for, years_outside
from benchmarks.rig.worth import LAST_YEAR, SHORT_SEASON, THE_END, WHOLE_LINES, WITH_ABSENT, Cut, cut_on
from benchmarks.tables import print_table
from truetalent.analysis.backtest_totals import covered
from truetalent.analysis.predicting import forecast
from truetalent.analysis.trading import Source, trade
from truetalent.models.fitting import Fitted
from truetalent.models.hierarchical.method import HIERARCHICAL
from truetalent.models.worth.schedule import GAMES
from truetalent.models.worth.stored import JOBS
from truetalent.sides.batting import BATTING
from truetalent.sides.fields import SIDES
from truetalent.sides.options import PredictOptions
from truetalent.sides.stat_table import TOTALS, totals_of
from truetalent.sides.trade_options import Entry

EVERYTHING = replace(WHOLE_LINES, minors=True, statcast=True, batted_balls=True)
# Luck's variance for each of the count, in real seasons.
PER_TRIAL = {"r": ("runs", 0.88), "rbi": ("runs_batted_in", 1.44), "sb": ("stolen_bases", 1.03)}
# By side: its wins in a whole season, by the conventions of value; and the playing time of one who counts.
WINS, ENOUGH = {"batting": 580, "pitching": 400}, {"batting": 100, "pitching": 25}
_TRADED = 3


@dataclass(frozen=True)
class Folds:
    seasons: Seasons
    # For each season: the model of rates, and constants for worth that were not fitted to it.
    methods: dict
    constants: dict

    def cut(self, day: str, inputs: Inputs = WHOLE_LINES, dated: bool = True) -> Cut:
        return cut_on(self.seasons, day, inputs, self.methods[int(day[:4])], dated)


def _asked(fitted: Fitted, stats, **options):
    return forecast(fitted, fitted.own_players, PredictOptions(stats=list(stats), **options))


def _share_left(cut: Cut) -> float:
    dates = cut.seasons.table("games").date
    return float((dates[dates.str.startswith(str(cut.year))] > cut.day).mean())


def _time_rows(cut: Cut, fitted: Fitted) -> pd.DataFrame:
    name, left = cut.time_total, _share_left(cut)
    line = _asked(fitted, [name]).columns["stats"][name]
    pace = line["observed"] * left / (1 - left) if left < 1 else np.nan
    columns = {"result": cut.later_time, "ours": line["predicted"], "pace": pace, "year": cut.year}
    columns |= {"held": covered(cut.later_time, line), "kind": _kinds(cut)}
    return pd.DataFrame(columns | {"outsider": cut.players.is_outsider})


def _kinds(cut: Cut) -> np.ndarray:
    """Those whose ranges are scored apart."""
    if cut.seasons.side is BATTING:
        return np.full(len(cut.players), "hitters")
    return np.where(cut.job().starting > 0.5, "starters", "relievers")


def _held(rows: pd.DataFrame, name: str) -> str:
    return " / ".join(f"{100 * each:.1f}" for each in rows.groupby("kind")[name].mean())


def _counted(cut: Cut) -> np.ndarray:
    return (cut.job().time >= ENOUGH[cut.seasons.side.name]) & ~cut.players.is_outsider


def _miss(rows: pd.DataFrame, name: str) -> float:
    return float(np.sqrt(np.mean((rows[name] - rows.result) ** 2)))


def playing_time(folds: Folds) -> None:
    recent = JOBS[folds.seasons.side.name].recent_field
    asked = [
        ("April 30", "04-30", WHOLE_LINES, True, (recent,)),
        ("June 30", "06-30", WHOLE_LINES, True, (recent,)),
        ("June 30, dated lines", "06-30", WHOLE_LINES, True, ()),
        ("June 30, games left from the lines", "06-30", WHOLE_LINES, False, (recent,)),
        (
            "June 30, the counts alone",
            "06-30",
            replace(WHOLE_LINES, depth=0),
            True,
            (recent, "games", "games_started", "saves", "position", "age"),
        ),
        ("August 31", "08-31", WHOLE_LINES, True, (recent,)),
        ("opening day", OPENING_DAY, WITH_ABSENT, True, ()),
    ]

    def cells(day, inputs, dated, dropped):
        cuts = (folds.cut(f"{year}-{day}", inputs, dated=dated) for year in YEARS)
        everyone = pd.concat(_time_rows(cut, cut.under(folds.constants[cut.year], *dropped)) for cut in cuts)
        rows = everyone[~everyone.outsider]
        sums = everyone.groupby("year")[["ours", "result"]].sum()
        worst = (sums.ours / sums.result - 1).abs().max()
        return [
            f"{_miss(rows, 'ours'):.0f}",
            "" if day == OPENING_DAY else f"{_miss(rows, 'ours') / _miss(rows, 'pace'):.3f}",
            f"{sums.ours.sum() / sums.result.sum() - 1:+.1%} ({worst:.1%})",
            _held(rows, "held"),
        ]

    header = [
        "cut",
        "miss",
        "of his pace's",
        "league's total (worst season)",
        "% in the 90% range (relievers / starters)",
    ]
    print_table("Playing time", header, ([label, *cells(*how)] for label, *how in asked))


def _snapshots(folds: Folds):
    for day, system in folds.seasons.snapshots:
        cut = folds.cut(day, EVERYTHING)
        yield cut, system, folds.seasons.projections(day, system).reindex(cut.players.ids)


def professionals_time(folds: Folds) -> None:
    found = {"undated lines": [], "dated lines": [], "and their own figure": []}
    for cut, system, _ in _snapshots(folds):
        if system == "zips":
            continue
        projected, job = cut.projected_by(system), cut.job()
        dated = cut.under(folds.constants[cut.year])
        told = replace(dated, players=dated.players.with_numbers(**{job.projected_field: projected}))
        for rows, fitted in zip(
            found.values(), (cut.under(folds.constants[cut.year], job.recent_field), dated, told), strict=True
        ):
            rows.append(
                _time_rows(cut, fitted).assign(theirs=projected).query("theirs >= 0 and not outsider")
            )
    pooled = {label: pd.concat(rows) for label, rows in found.items()}
    print_table(
        "Playing time against the professionals",
        ["inputs", "miss, as a share of theirs"],
        ([label, f"{_miss(rows, 'ours') / _miss(rows, 'theirs'):.3f}"] for label, rows in pooled.items()),
    )


def _talent_terms(rate: np.ndarray, count: np.ndarray, trials: np.ndarray, luck: float) -> np.ndarray:
    """With the mean miss removed."""
    miss = rate - count / trials
    return trials * (miss - np.average(miss, weights=trials)) ** 2 - luck * count / trials


def professionals_counts(folds: Folds) -> None:
    """As for rates: a player's snapshots of one season are added, and each season counts once."""
    found = []
    for cut, system, theirs in _snapshots(folds):
        lines = _asked(cut.under(folds.constants[cut.year]), ["pa", *PER_TRIAL]).columns["stats"]
        trials, later = cut.later_time, cut.players.later_counts()
        scored = (cut.players.at_bats >= 11) & (later["at_bats"] >= 11) & ~cut.players.is_pitcher
        for name, (count, luck) in PER_TRIAL.items():
            # Their counts are whole numbers, which over a few plate appearances are no rate.
            rate = (theirs[count] / theirs.plate_appearances.where(theirs.plate_appearances >= 50)).to_numpy()
            if (kept := scored & ~np.isnan(rate)).any():
                sides = {"ours": lines[name]["predicted"] / lines["pa"]["predicted"], "theirs": rate}
                terms = {
                    side: _talent_terms(each[kept], later[count][kept], trials[kept], luck)
                    for side, each in sides.items()
                }
                keys = {"stat": name, "year": cut.year, "snapshot": cut.day + system}
                found.append(pd.DataFrame(keys | {"id": cut.players.ids_of(kept)} | terms))
    cells = []
    for _, table in pd.concat(found).groupby("stat", sort=False):
        sums = table.groupby(["year", "id"])[["ours", "theirs"]].sum()
        sums = sums.div(table.groupby("year").snapshot.nunique(), axis=0, level=0)
        cells.append("{:.3f} ± {:.3f}".format(*ratio(sums.ours.to_numpy(), sums.theirs.to_numpy())))
    print_table(
        "Per plate appearance, against the professionals", [TOTALS[name].label for name in PER_TRIAL], [cells]
    )


def totals(folds: Folds) -> None:
    side, held, leagues = folds.seasons.side, [], []
    adding = {name: each for name, each in totals_of(side).items() if each.adds_up}
    for label, day in ("April 30", "04-30"), ("June 30", "06-30"), ("opening day", OPENING_DAY):
        inputs = WITH_ABSENT if day == OPENING_DAY else WHOLE_LINES
        inside, wins, won, indexes = [], [], [], []
        for cut in (folds.cut(f"{year}-{day}", inputs) for year in YEARS):
            found = _asked(cut.under(folds.constants[cut.year]), totals_of(side))
            lines, insiders = found.columns["stats"], ~cut.players.is_outsider
            later = {
                name: found.worth.in_line(each, cut.players.later_counts()) for name, each in adding.items()
            }
            rows = {name: covered(result, lines[name]) for name, result in later.items()}
            inside.append(pd.DataFrame(rows | {"kind": _kinds(cut)})[insiders])
            due = WINS[side.name] * _share_left(cut)
            wins.append(lines["war"]["predicted"].sum() / due)
            won.append(np.nansum(later["war"]) / due)
            if side is BATTING:
                trials = lines["pa"]["predicted"] * insiders
                indexes.append(np.average(lines["wrc_plus"]["predicted"], weights=trials))
        held.append([label, *(_held(pd.concat(inside), name) for name in adding)])
        leagues.append(
            [label, _spread(wins, ".2f"), _spread(won, ".2f"), indexes and _spread(indexes, ".1f")]
        )
    print_table("Totals: % in the 90% range", ["cut", *(each.label for each in adding.values())], held)
    header = ["cut", f"wins to come, over {WINS[side.name]} a season", "those that came", "wRC+"]
    print_table("Leagues: mean (least, most)", header, ([each or "" for each in row] for row in leagues))


def _spread(values: list[float], form: str) -> str:
    return f"{np.mean(values):{form}} ({min(values):{form}}, {max(values):{form}})"


def seasons_ahead(folds: Folds) -> None:
    """From a season's end, of those who had `ENOUGH` in it."""

    def cells(ahead: int):
        found = []
        for year in (each for each in YEARS if SHORT_SEASON != each + ahead <= LAST_YEAR):
            cut = folds.cut(f"{year}-{THE_END}")
            columns = _asked(cut.under(folds.constants[year]), [cut.time_total], seasons_ahead=ahead).columns
            line, result = columns["stats"][cut.time_total], cut.job().time_in(cut.counts_in(year + ahead))
            rows = {"ours": line["predicted"], "result": result, "held": covered(result, line)}
            rows = pd.DataFrame(rows | {"chance": columns["chance_playing"]})
            found.append(rows[_counted(cut)])
        rows = pd.concat(found)
        played = f"{rows.chance.mean():.2f} / {(rows.result > 0).mean():.2f}"
        return [
            ahead,
            played,
            f"{rows.ours.sum() / rows.result.sum() - 1:+.1%}",
            f"{100 * rows.held.mean():.1f}",
        ]

    header = ["seasons ahead", "chance of playing / played", "total playing time", "% in the 90% range"]
    print_table("Seasons ahead", header, map(cells, range(1, 6)))


def trades(folds: Folds) -> None:
    """From June 30, for every fifth player who has had `ENOUGH`, each in a trade with the next."""
    found = []
    for year in (each for each in YEARS if each + _TRADED <= SHORT_SEASON):
        cut = folds.cut(f"{year}-06-30")
        fitted = cut.under(folds.constants[year])
        wins = _asked(fitted, ["war"]).worth.in_line(
            totals_of(fitted.side)["war"], cut.players.later_counts()
        )
        wins = sum((_wins_in(folds, year + ahead, cut.players.ids) for ahead in range(1, _TRADED)), wins)
        chosen = np.flatnonzero(_counted(cut))[::5].tolist()
        for pair in zip(chosen[::2], chosen[1::2], strict=False):
            entries = [Entry(side, 0, None, cut.players.ids[at], _TRADED) for side, at in enumerate(pair)]
            sides, _ = trade(entries, [Source("", fitted)] * 2, 0.9)
            for side, own, other in zip(sides, wins[list(pair)], wins[list(pair[::-1])], strict=True):
                held = side["war_low"] <= own <= side["war_high"]
                found.append(
                    {"held": held, "chance": side["chance_best"], "won": np.heaviside(own - other, 0.5)}
                )
    rows = pd.DataFrame(found)
    likelier = rows[rows.chance > 0.5]
    groups = likelier.groupby(likelier.chance > 0.75)
    cells = [
        f"{100 * rows.held.mean():.1f}",
        *(f"{each.chance.mean():.2f} / {each.won.mean():.2f}" for _, each in groups),
    ]
    header = ["% in the 90% range", "close trades: chance / won", "lopsided ones"]
    print_table(f"{len(rows) // 2} trades of {_TRADED} seasons", header, [cells])


def _wins_in(folds: Folds, year: int, ids: list[str]) -> np.ndarray:
    cut = folds.cut(f"{year}-{THE_END}")
    wins = cut.worth(folds.constants[year]).so_far(totals_of(cut.seasons.side)["war"])
    return pd.Series(wins, cut.players.ids).reindex(ids, fill_value=0.0).to_numpy()


def games_left(folds: Folds) -> None:
    def cell(day: str) -> str:
        cuts = [folds.cut(f"{year}-{day}", dated=False) for year in YEARS]
        return _spread([cut.fitted.worth.schedule.left - GAMES * _share_left(cut) for cut in cuts], "+.1f")

    days = {"April 30": "04-30", "June 30": "06-30", "August 31": "08-31", "the end": THE_END}
    print_table(
        "Games left by the lines, less the true: mean (least, most)", list(days), [map(cell, days.values())]
    )


PARTS = (playing_time, professionals_time, totals, seasons_ahead, trades, games_left)


def held_out(seasons: Seasons, methods: dict) -> Folds:
    """`methods` has the model of rates for each season, which is the same within a fold."""
    derived = {}
    for fold in FOLDS:
        its_own = next(year for year in YEARS if year % len(FOLDS) == fold)
        derived[fold] = derive(seasons, years_outside(fold, YEARS), methods[its_own])
    return Folds(seasons, methods, {year: derived[year % len(FOLDS)] for year in YEARS})


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument(
        "--rates-too", action="store_true", help="Hold out the rates' constants too. Needs jax."
    )
    parser.add_argument("--side", choices=SIDES, action="append", help="Only this one.")
    asked = parser.parse_args()
    for seasons in (asked.seasons.of(SIDES[name]) for name in asked.side or SIDES):
        print(f"# {seasons.side.name.title()}\n")
        folds = held_out(seasons, accuracy.held_out(seasons) if asked.rates_too else each_year(HIERARCHICAL))
        for part in (*PARTS, professionals_counts) if seasons.side is BATTING else PARTS:
            part(folds)


if __name__ == "__main__":
    main()
