"""The constants of playing time and of what follows from it, by plain regressions on real seasons."""

import json
from importlib.resources import files
from pathlib import Path

import numpy as np

from benchmarks.deriving import batting_worth, written
from benchmarks.deriving.playing_time import career, slopes_of
from benchmarks.rig.seasons import OPENING_DAY, YEARS, Seasons
from benchmarks.rig.worth import THE_END, THIS_SEASON, WHOLE_LINES, WITH_ABSENT, Cut, cut_on
from truetalent.limits import MAX_TRADED_SEASONS
from truetalent.models.hierarchical.method import HIERARCHICAL
from truetalent.models.worth.job import terms_of_projection
from truetalent.sides.stat_table import totals_of

_MONTH_ENDS = ("04-30", "05-31", "06-30", "07-31", "08-31")
# In the seasons that are known by the day.
_OTHER_DAYS = ("04-08", "04-17", "09-12", "09-23")
_EVERY_GAME = ("games", "games_started", "saves")
# What people's files lack beside recent play, each as often as it stands here; None lacks not even that.
_LACKING = {
    "batting": (None, (), ("position",), ("position", "age"), ("games", "position", "age"), None, ("games",)),
    "pitching": (None, (), ("age",), ("saves", "age"), ("games_started", "saves"), None, _EVERY_GAME),
}
_RIDGE_OF_PROJECTIONS = 0.3
# Conventions that the public systems share. A replacement pitcher is .12 or .03 wins a game below the league.
_RUNS_IN_A_WIN = 10
_REPLACEMENT = {"starter": 0.12 * _RUNS_IN_A_WIN / 9, "reliever": 0.03 * _RUNS_IN_A_WIN / 9}
_OWN_CONSTANTS = {
    "batting": batting_worth.constants,
    "pitching": lambda *_: {"value": {"replacement": _REPLACEMENT}},
}


def derive(seasons: Seasons, years=YEARS, method=HIERARCHICAL) -> dict:
    """For the side of these seasons. `method` predicts the rates that playing time and runs follow from."""
    cuts = list(_cuts(seasons, years, method))
    unfinished, bands = [cut for cut in cuts if not cut.day.endswith(THE_END)], cuts[0].job().bands
    time = {
        "rest": slopes_of(bands, [each for cut in unfinished for each in _of_the_rest(cut)]),
        "ahead": slopes_of(bands, [each for cut in cuts for each in _of_seasons_ahead(cut)]),
    }
    of_projections = list(_of_projections(seasons, years, method, time["rest"]))
    time["projected"] = slopes_of(bands, of_projections, _RIDGE_OF_PROJECTIONS)
    time["career"] = career([cut_on(seasons, f"{year}-06-30", WHOLE_LINES, method) for year in years], time)
    constants = {"playing_time": time} | _OWN_CONSTANTS[cuts[0].players.side.name](seasons, years, unfinished)
    constants["value"]["runs_in_a_win"] = _RUNS_IN_A_WIN
    dated = (
        cut for cut in cuts if cut.day[5:] in (OPENING_DAY, "04-30", "06-30") and len(cut.players.history)
    )
    constants["follows_time"] = _following(list(dated), constants | {"follows_time": {}})
    return json.loads(json.dumps(constants), parse_float=lambda text: float(f"{float(text):.5g}"))


def write(seasons: Seasons, method=HIERARCHICAL) -> None:
    path = Path(str(files("truetalent.models.worth") / f"{seasons.side.name}.json"))
    written.write(path, derive(seasons, method=method))


def _cuts(seasons: Seasons, years, method):
    by_day = set(seasons.table("days").date.str[:4].astype(int))
    for year in years:
        yield cut_on(seasons, f"{year}-{OPENING_DAY}", WITH_ABSENT, method)
        for turn, day in enumerate((*_MONTH_ENDS, THE_END, *_OTHER_DAYS * (year in by_day))):
            yield cut_on(seasons, f"{year}-{day}", WHOLE_LINES, method)
            if (year + turn) % 2:
                yield cut_on(seasons, f"{year}-{day}", THIS_SEASON, method)


def _lacking(cut: Cut, turn: int) -> tuple[str, ...]:
    each = _LACKING[cut.players.side.name]
    fields = each[(cut.year + int(cut.day[5:7]) + 3 * turn) % len(each)]
    return () if fields is None else (cut.job().recent_field, *fields)


def _of_the_rest(cut: Cut):
    """Terms, the shares that followed, and log odds to start from."""
    for turn in range(2):
        yield cut.job(*_lacking(cut, turn)).terms_of_the_rest(), cut.later_share, None


def _of_seasons_ahead(cut: Cut):
    # Every season's end, and a third of the other cuts, which say much the same.
    for ahead in range(1, MAX_TRADED_SEASONS + 1):
        is_used = cut.day.endswith(THE_END) or not (cut.year + ahead + int(cut.day[5:7])) % 3
        if is_used and (share := cut.share_in(cut.year + ahead)) is not None:
            yield cut.job(*_lacking(cut, ahead)).terms_ahead(ahead), share, None


def _of_projections(seasons: Seasons, years, method, rest):
    for day, system in seasons.snapshots:
        # ZiPS's playing time is no forecast.
        if int(day[:4]) in years and system != "zips":
            cut = cut_on(seasons, day, WHOLE_LINES, method)
            theirs = cut.projected_by(system) / cut.job().most_of_the_rest
            for job in cut.job(), cut.job(cut.job().recent_field):
                odds = job.bands.log_odds(rest, job.terms_of_the_rest())
                yield (
                    terms_of_projection(theirs, job.bands.shares @ job.bands.chances(odds)),
                    cut.later_share,
                    odds,
                )


def _following(cuts: list[Cut], constants: dict) -> dict[str, float]:
    """Each total's slope in how much more he played than was expected."""
    time_total = cuts[0].time_total
    totals = [
        each for each in totals_of(cuts[0].players.side).values() if each.adds_up and each.name != time_total
    ]
    sums = np.zeros((len(totals), 2))
    for cut in cuts:
        worth, time, later = cut.worth(constants), cut.later_time, cut.players.later_counts()
        above, kept = worth.time.above_usual(time), (time > 0) & ~cut.players.is_outsider
        for row, each in zip(sums, totals, strict=True):
            rate = worth.rate(each)
            term, miss = (
                worth.unit_of_slope(each, rate) * above,
                worth.in_line(each, later) - time * rate.mean,
            )
            row += np.nansum((term * miss)[kept]), (time * term**2)[kept].sum()
    return {each.name: above / below for each, (above, below) in zip(totals, sums.tolist(), strict=True)}
