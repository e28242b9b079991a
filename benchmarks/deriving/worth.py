"""The constants of playing time, runs and value, by plain regressions on real seasons."""

import json
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from scipy.optimize import brentq, nnls
from scipy.special import ndtri

from benchmarks.deriving import written
from benchmarks.rig.seasons import OPENING_DAY, YEARS, Seasons
from benchmarks.rig.worth import (
    LAST_YEAR,
    SHORT_SEASON,
    THE_END,
    THIS_SEASON,
    WHOLE_LINES,
    WITH_ABSENT,
    Cut,
    cut_on,
)
from truetalent.limits import MAX_TRADED_SEASONS
from truetalent.models.hierarchical.method import HIERARCHICAL
from truetalent.models.worth import playing_time
from truetalent.models.worth.batting_runs import COUNTED, OF_A_LINE
from truetalent.models.worth.batting_time import MOST_IN_A_GAME, terms_of_projection
from truetalent.models.worth.playing_time import EDGES, SHAPES, SHARES
from truetalent.models.worth.rates import Rate
from truetalent.models.worth.schedule import GAMES
from truetalent.sides.batting import PLATE_APPEARANCES
from truetalent.sides.stat_table import STATS, TOTALS
from truetalent.sides.stats import total

SHIPPED = Path(str(files("truetalent.models.worth") / "batting.json"))
_MONTH_ENDS = ("04-30", "05-31", "06-30", "07-31", "08-31")
# In the seasons that are known by the day.
_OTHER_DAYS = ("04-08", "04-17", "09-12", "09-23")
# What people's files lack, each as often as it stands here.
_LACKING = (
    (),
    ("recent_plate_appearances",),
    ("recent_plate_appearances", "position"),
    ("recent_plate_appearances", "position", "age"),
    ("recent_plate_appearances", "games", "position", "age"),
    ("games", "position"),
    ("recent_plate_appearances", "games"),
)
# Since then pitchers have not batted.
_DESIGNATED_HITTER = 2022
_RIDGE, _RIDGE_OF_PROJECTIONS = 0.05, 0.3
# Conventions that the public systems share. Positions are in runs for a full season's plate appearances.
_POSITIONS = {"C": 12.5, "SS": 7.5, "2B": 2.5, "3B": 2.5, "CF": 2.5, "LF": -7.5, "RF": -7.5, "1B": -12.5}
_POSITIONS |= {"DH": -17.5, "OF": -12.5 / 3, "IF": 0.0}
_FULL_SEASON = 700
_VALUE = {
    "steals": {"sb_rate": 0.2, "cs_rate": -0.41},
    "fielding": GAMES / (150 * _FULL_SEASON),
    "replacement": 19 / 600,
    "runs_in_a_win": 10,
}


def derive(seasons: Seasons, years=YEARS, method=HIERARCHICAL) -> dict:
    """`method` predicts the rates that playing time and runs follow from."""
    cuts = list(_cuts(seasons, years, method))
    rest = _slopes([each for cut in cuts if not cut.day.endswith(THE_END) for each in _of_the_rest(cut)])
    ahead = _slopes([each for cut in cuts for each in _of_seasons_ahead(cut)])
    projected = _slopes(list(_of_projections(seasons, years, method, rest)), _RIDGE_OF_PROJECTIONS)
    time = {"rest": rest, "ahead": ahead, "projected": projected}
    constants = {"playing_time": time, "value": _value(seasons, years)}
    constants["scoring"] = _scoring(seasons, years, [cut for cut in cuts if not cut.day.endswith(THE_END)])
    time["career"] = _career(
        [cut_on(seasons, f"{year}-06-30", WHOLE_LINES, method) for year in years], constants
    )
    dated = (
        cut for cut in cuts if cut.day[5:] in (OPENING_DAY, "04-30", "06-30") and len(cut.players.history)
    )
    constants["follows_time"] = _following(dated, constants | {"follows_time": {}})
    return json.loads(json.dumps(constants), parse_float=lambda text: float(f"{float(text):.5g}"))


def write(seasons: Seasons, method=HIERARCHICAL, path: Path = SHIPPED) -> None:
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
    return _LACKING[(cut.year + int(cut.day[5:7]) + 3 * turn) % len(_LACKING)]


@cache
def _whole_job(cut: Cut):
    return cut.batters({}).job


def _job(cut: Cut, lacking: tuple[str, ...]):
    players = cut.under({}, *lacking).players
    return replace(
        _whole_job(cut), players=players, games=players["games"], recent=players["recent_plate_appearances"]
    )


def _most(cut: Cut) -> float:
    return MOST_IN_A_GAME * cut.fitted.worth.schedule.left


def _of_the_rest(cut: Cut):
    """Terms, the shares that followed, and log odds to start from."""
    for turn in range(2):
        yield _job(cut, _lacking(cut, turn)).terms_of_the_rest(), cut.later_trials / _most(cut), None


def _share_in(cut: Cut, year: int) -> np.ndarray | None:
    """NaN for a pitcher who no longer had to bat."""
    if year > LAST_YEAR or year == SHORT_SEASON:
        return None
    share = total(PLATE_APPEARANCES, cut.counts_in(year)) / (MOST_IN_A_GAME * GAMES)
    return np.where(cut.players.is_pitcher & (cut.year < _DESIGNATED_HITTER <= year), np.nan, share)


def _of_seasons_ahead(cut: Cut):
    # Every season's end, and a third of the other cuts, which say much the same.
    for ahead in range(1, MAX_TRADED_SEASONS + 1):
        is_used = cut.day.endswith(THE_END) or not (cut.year + ahead + int(cut.day[5:7])) % 3
        if is_used and (share := _share_in(cut, cut.year + ahead)) is not None:
            yield _job(cut, _lacking(cut, ahead)).terms_ahead(ahead), share, None


def _of_projections(seasons: Seasons, years, method, rest):
    for day, system in seasons.snapshots:
        # ZiPS's plate appearances are no forecast of playing time.
        if int(day[:4]) in years and system != "zips":
            cut = cut_on(seasons, day, WHOLE_LINES, method)
            theirs = seasons.projections(day, system).plate_appearances.reindex(cut.players.ids).to_numpy()
            for lacking in _LACKING[:2]:
                odds = playing_time.log_odds(rest, _job(cut, lacking).terms_of_the_rest())
                terms = terms_of_projection(theirs / _most(cut), SHARES @ playing_time.chances_from(odds))
                yield terms, cut.later_trials / _most(cut), odds


def _band(share: np.ndarray) -> np.ndarray:
    return np.minimum(EDGES.searchsorted(share), len(SHARES) - 1)


def _slopes(samples, ridge: float = _RIDGE) -> dict:
    """By maximum likelihood. It is concave, and Newton's steps are halved until they gain."""
    names, shapes = list(samples[0][0]), np.array(list(SHAPES.values()))
    share = np.concatenate([each for _, each, _ in samples])
    known = ~np.isnan(share)
    terms = np.hstack([[each[name] for name in names] for each, _, _ in samples])[:, known]
    start = 0.0 if samples[0][2] is None else np.hstack([odds for _, _, odds in samples])[:, known]
    band, everyone = _band(share[known]), np.arange(known.sum())

    def fit_of(slopes):
        chances = playing_time.chances_from(start + shapes.T @ slopes @ terms)
        return chances, np.log(chances[band, everyone] + 1e-300).sum() - 0.5 * ridge * (slopes**2).sum()

    slopes = np.zeros((len(shapes), len(names)))
    (chances, best), gain = fit_of(slopes), np.inf
    while gain > 0.5:
        gradient = (shapes[:, band] - shapes @ chances) @ terms.T - ridge * slopes
        curvature = _information(shapes, chances, terms) + ridge * np.eye(slopes.size)
        step = np.linalg.solve(curvature, gradient.ravel()).reshape(slopes.shape)
        while (tried := fit_of(slopes + step))[1] < best:
            step /= 2
        slopes, gain, (chances, best) = slopes + step, tried[1] - best, tried
    return {
        name: dict(zip(SHAPES, each, strict=True))
        for name, each in zip(names, slopes.T.tolist(), strict=True)
    }


def _information(shapes: np.ndarray, chances: np.ndarray, terms: np.ndarray) -> np.ndarray:
    means, blocks = shapes @ chances, {}
    for one, other in zip(*np.triu_indices(len(shapes)), strict=True):
        covariance = shapes[one] * shapes[other] @ chances - means[one] * means[other]
        blocks[one, other] = blocks[other, one] = terms * covariance @ terms.T
    return np.block([[blocks[one, other] for other in range(len(shapes))] for one in range(len(shapes))])


def _career(cuts: list[Cut], constants: dict) -> dict:
    """How far one hidden fortune moves a man's playing time, this season and in those ahead."""
    random, slopes = np.random.default_rng(0), constants["playing_time"]
    pairs = {"rest": [], "ahead": []}
    for cut in cuts:
        job, hitters = _whole_job(cut), ~cut.players.is_pitcher
        found = [
            (playing_time.log_odds(slopes["rest"], job.terms_of_the_rest()), cut.later_trials / _most(cut))
        ]
        for ahead in 1, 2, 3:
            if (share := _share_in(cut, cut.year + ahead)) is not None:
                found.append((playing_time.log_odds(slopes["ahead"], job.terms_ahead(ahead)), share))
        found = [(playing_time.chances_from(odds)[:, hitters], share[hitters]) for odds, share in found]
        for one, other in zip(*np.triu_indices(len(found), 1), strict=True):
            pairs["ahead" if one else "rest"].append((found[one], found[other]))
    ahead = _correlation(pairs["ahead"], random) ** 0.5
    return {"rest": _correlation(pairs["rest"], random) / ahead, "ahead": ahead}


def _correlation(pairs, random) -> float:
    """That of two normal numbers behind the bands, which gives the covariance that their shares had."""
    sides = [[np.hstack([pair[side][part] for pair in pairs]) for part in (0, 1)] for side in (0, 1)]
    expected = [SHARES @ chances for chances, _ in sides]
    cuts = [ndtri(np.clip(chances.cumsum(axis=0)[:-1], 0, 1)) for chances, _ in sides]
    shared, own = random.standard_normal((2, len(expected[0])))

    def covariance(one, other) -> float:
        return float((one - expected[0]) @ (other - expected[1]))

    def excess(correlation: float) -> float:
        drawn = shared, correlation * shared + (1 - correlation**2) ** 0.5 * own
        shares = (SHARES[(each > ends).sum(axis=0)] for each, ends in zip(drawn, cuts, strict=True))
        return covariance(*shares) - covariance(sides[0][1], sides[1][1])

    return brentq(excess, 0.0, 0.99, xtol=1e-3)


def _least_squares(terms: dict, target: np.ndarray, weights: np.ndarray) -> dict[str, float]:
    root = np.sqrt(weights)
    design = np.array([each * root for each in terms.values()]).T
    return dict(zip(terms, np.linalg.lstsq(design, target * root)[0].tolist(), strict=True))


def _scoring(seasons: Seasons, years, cuts: list[Cut]) -> dict:
    rows = seasons.whole.query("season in @years and pitcher == 0 and at_bats > 0")
    counts = {name: rows[name].to_numpy(float) for name in (*OF_A_LINE, *COUNTED)}
    of_line, weights = {name: counts[name] for name in OF_A_LINE}, 1 / counts["at_bats"]
    scoring = {name: {"line": _least_squares(of_line, counts[name], weights)} for name in COUNTED}
    leagues = {
        name: each.to_numpy(float) for name, each in rows.groupby("season").sum(numeric_only=True).items()
    }
    brought = total(scoring["runs"]["line"], leagues) / total(PLATE_APPEARANCES, leagues)
    ones = np.ones(len(brought))
    scoring["league"] = _least_squares({"one": ones, "woba": STATS["woba"].of(leagues)}, brought, ones)
    scoring["usual"] = float(brought.mean())
    parts = [_scoring_sample(cut, {"scoring": scoring}) for cut in cuts]
    sample = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    trials, woba_variance = sample.pop("trials"), sample.pop("woba variance")
    later = {name: sample.pop(f"later {name}") for name in COUNTED}
    for name, count in later.items():
        slopes = _least_squares(sample, count / trials, trials)
        rate = np.maximum(sum(slopes[term] * sample[term] for term in slopes), 0.02)
        parts = np.array([trials * rate, (trials * rate) ** 2, trials**2 * woba_variance]) / (trials * rate)
        luck, doubt, woba_doubt = nnls(parts.T, (count - trials * rate) ** 2 / (trials * rate))[0].tolist()
        scoring[name] |= {"slopes": slopes, "luck": luck, "doubt": doubt**0.5, "woba_doubt": woba_doubt}
    return scoring


def _scoring_sample(cut: Cut, constants: dict) -> dict[str, np.ndarray]:
    trials = cut.later_trials
    batters = replace(cut.batters(constants), given_trials=np.maximum(trials, 1.0))
    woba, levels = Rate.believed(batters.in_park["woba"], STATS["woba"].ceiling), batters.fit.scoring.levels
    sample = {name: term.mean for name, term in batters.scoring_terms().items()}
    sample |= {f"later {name}": cut.players[f"later_{name}"] / levels[name] for name in COUNTED}
    sample |= {"trials": trials, "woba variance": woba.talent + woba.drift}
    kept = (trials > 0) & ~cut.players.is_pitcher
    return {name: np.broadcast_to(each, len(kept))[kept] for name, each in sample.items()}


def _following(cuts, constants: dict) -> dict[str, float]:
    """Each total's slope in how much more he played than was expected."""
    totals = [each for each in TOTALS.values() if each.adds_up and each.name != "pa"]
    sums = np.zeros((len(totals), 2))
    for cut in cuts:
        batters, trials, later = cut.batters(constants), cut.later_trials, cut.players.later_counts()
        above, kept = batters.time.above_usual(trials), (trials > 0) & ~cut.players.is_pitcher
        for row, each in zip(sums, totals, strict=True):
            rate = batters.rate(each)
            term, miss = (
                batters.unit_of_slope(each, rate) * above,
                batters.in_line(each, later) - trials * rate.mean,
            )
            row += np.nansum((term * miss)[kept]), (trials * term**2)[kept].sum()
    return {each.name: above / below for each, (above, below) in zip(totals, sums.tolist(), strict=True)}


def _value(seasons: Seasons, years) -> dict:
    rows = seasons.table("months").query("season in @years and pitcher == 0")
    runs, trials = rows.position.map(_POSITIONS), rows[list(PLATE_APPEARANCES)].sum(axis=1)
    centre = np.average(runs.dropna(), weights=trials[runs.notna()])
    return _VALUE | {"positions": {name: (each - centre) / _FULL_SEASON for name, each in _POSITIONS.items()}}
