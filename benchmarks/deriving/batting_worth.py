"""The constants of a batter's runs and value."""

from dataclasses import replace

import numpy as np
from scipy.optimize import nnls

from benchmarks.rig.seasons import Seasons
from benchmarks.rig.worth import Cut
from truetalent.models.worth.batting_runs import COUNTED, OF_A_LINE
from truetalent.models.worth.rates import Rate
from truetalent.models.worth.schedule import GAMES
from truetalent.sides.batting import PLATE_APPEARANCES
from truetalent.sides.stat_table import STATS
from truetalent.sides.stats import total

# Conventions that the public systems share. Positions are in runs for a full season's plate appearances.
_POSITIONS = {"C": 12.5, "SS": 7.5, "2B": 2.5, "3B": 2.5, "CF": 2.5, "LF": -7.5, "RF": -7.5, "1B": -12.5}
_POSITIONS |= {"DH": -17.5, "OF": -12.5 / 3, "IF": 0.0}
_FULL_SEASON = 700
_VALUE = {
    "steals": {"sb_rate": 0.2, "cs_rate": -0.41},
    "fielding": GAMES / (150 * _FULL_SEASON),
    "replacement": 19 / 600,
}


def constants(seasons: Seasons, years, cuts: list[Cut]) -> dict:
    return {"value": _value(seasons, years), "scoring": _scoring(seasons, years, cuts)}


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
    trials = cut.later_time
    batters = cut.worth(constants)
    batters = replace(batters, given={**batters.given, "future_plate_appearances": np.maximum(trials, 1.0)})
    woba, levels = Rate.believed(batters.in_park["woba"], STATS["woba"].ceiling), batters.fit.scoring.levels
    sample = {name: term.mean for name, term in batters.scoring_terms().items()}
    sample |= {f"later {name}": cut.players[f"later_{name}"] / levels[name] for name in COUNTED}
    sample |= {"trials": trials, "woba variance": woba.talent + woba.drift}
    kept = (trials > 0) & ~cut.players.is_pitcher
    return {name: np.broadcast_to(each, len(kept))[kept] for name, each in sample.items()}


def _value(seasons: Seasons, years) -> dict:
    rows = seasons.table("months").query("season in @years and pitcher == 0")
    runs, trials = rows.position.map(_POSITIONS), rows[list(PLATE_APPEARANCES)].sum(axis=1)
    centre = np.average(runs.dropna(), weights=trials[runs.notna()])
    return _VALUE | {"positions": {name: (each - centre) / _FULL_SEASON for name, each in _POSITIONS.items()}}
