"""How the counts of a pitching line hang together."""

from collections.abc import Iterator

import numpy as np

from truetalent.sides.side import Columns, Derived, Limit, Side, Talents
from truetalent.sides.stats import Weights
from truetalent.sides.transform import inside
from truetalent.stats.arrays import Floats

_REACHED = ("hits", "walks", "hit_by_pitch")
# Of those who reach, the share who are put out on the bases, less errors.
_PUT_OUT = 0.06
OUTS_DUE: Weights = {"batters_faced": 1.0} | dict.fromkeys(_REACHED, _PUT_OUT - 1.0)
# For a count that a line lacks: its usual share of another.
STAND_INS = {
    "strikeouts": (0.21, "batters_faced"),
    "walks": (0.085, "batters_faced"),
    "hits": (0.225, "batters_faced"),
    "home_runs": (0.13, "hits"),
}

# David Smyth's BaseRuns: runners score in the ratio of what advances them to outs, and home runs always do.
_RUNNERS: Weights = {"hits": 1, "home_runs": -1, "walks": 1, "hit_by_pitch": 1}
_ADVANCE: Weights = {"hits": 1.2, "home_runs": 0.84, "walks": 0.1, "hit_by_pitch": 0.1}
_RETIRED: Weights = {"batters_faced": 1} | dict.fromkeys(_REACHED, -1)
# At one run in so many chances, a binomial has the luck that is left in runs once the line is known.
_CHANCES_FOR_A_RUN = 3.0
USUAL_SCORING: Weights = {
    "batters_faced": -0.27,
    "hits": 1.93,
    "home_runs": 2.59,
    "walks": 1.25,
    "hit_by_pitch": 1.25,
}


def scoring_chances(line: Columns) -> dict[str, Floats]:
    """What each count adds to a multiple of BaseRuns, in lines like these."""
    runners, advance, retired = (Derived(each).of(line) for each in (_RUNNERS, _ADVANCE, _RETIRED))
    both = advance + retired + 1e-9

    def runs(name: str) -> Floats:
        of_scoring = (retired * _ADVANCE.get(name, 0) - advance * _RETIRED.get(name, 0)) / both**2
        added: Floats = _RUNNERS.get(name, 0) * advance / both + runners * of_scoring + (name == "home_runs")
        return added

    return {name: _CHANCES_FOR_A_RUN * runs(name) for name in USUAL_SCORING}


def completed(line: Columns) -> dict[str, Floats]:
    """Outs and batters faced, each worked out from the other where it is missing."""
    if "outs" not in line and "batters_faced" not in line:
        return {}
    none = np.full(len(line.get("outs", line.get("batters_faced", ()))), np.nan)
    outs, faced, runs, strikeouts = (
        line.get(name, none) for name in ("outs", "batters_faced", "earned_runs", "strikeouts")
    )
    reached = np.fmax(line.get("hits", none), np.fmax(line.get("home_runs", none), 0))
    reached += np.fmax(line.get("walks", none), 0) + np.fmax(line.get("hit_by_pitch", none), 0)
    untold = sum(STAND_INS[name][0] * np.isnan(line.get(name, none)) for name in ("hits", "walks"))
    stay_on = 1.0 - _PUT_OUT
    least = np.fmax(reached + np.fmax(strikeouts, 0), runs)
    from_outs = np.maximum(np.rint((outs + stay_on * reached) / (1.0 - stay_on * untold)), least)
    from_faced = np.maximum(np.rint(faced - stay_on * (reached + untold * faced)), 0.0)
    return {
        "outs": np.where(np.isnan(outs), from_faced, outs),
        "batters_faced": np.where(np.isnan(faced), from_outs, faced),
    }


# The most batters who reach on errors before he has an out to show.
_A_BAD_INNING = 12
_WITHIN = {
    "games_started": "games",
    "home_runs": "hits",
    "intentional_walks": "walks",
    "swinging_strikes": "pitches",
    "earned_runs": "batters_faced",
    "ground_balls": "batters_faced",
    "air_balls": "batters_faced",
}


def limits(line: Columns) -> Iterator[Limit]:
    for part, whole in _WITHIN.items():
        if part in line and whole in line:
            yield Limit(part, line[whole], whole.replace("_", " "))
    if "saves" in line and "games" in line:
        yield Limit(
            "saves",
            np.maximum(line["games"] - np.fmax(line.get("games_started", 0), 0), 0),
            "games in relief",
        )
    if "outs" not in line or "batters_faced" not in line:
        return
    left, what = line["batters_faced"], "batters faced"
    # In each game he may also put out the three runners that he found on base.
    games = np.fmin(line.get("games", np.nan), np.maximum(left / 4, 1))
    yield Limit("outs", np.floor(left + 3 * games), "possible outs, by the batters that he faced")
    if line.keys() >= {"hits", "walks"}:
        # Not even children let more reach on errors than they put out. Innings sent as outs look like this.
        reached = line["hits"] + line["walks"] + np.fmax(line.get("hit_by_pitch", 0), 0)
        most = 2 * line["outs"] + reached + _A_BAD_INNING
        yield Limit("batters_faced", most, "possible batters, by his hits, walks and outs (3 an inning)")
    if line.keys() >= {"ground_balls", "air_balls"}:
        on_the_ground = np.minimum(line["ground_balls"], left)
        yield Limit("air_balls", left - on_the_ground, "batters faced that his ground balls leave")
    if "strikeouts" in line:
        # A batter may reach on a third strike, and among children often does.
        yield Limit("strikeouts", 2 * line["outs"] + 3, "possible strikeouts, by his outs")
    for name in ("hits", "walks", "hit_by_pitch", "strikeouts"):
        if name in line:
            yield Limit(name, left, what)
            left = np.where(line[name] <= left, left - line[name], left)
            what = "batters faced that his other counts leave"


def skill_by_skill(side: Side, prior: Talents, after: Talents) -> Iterator[tuple[str, Talents]]:
    """His strikeouts change first, then his walks, his home runs, and hits on balls in play.

    The chain counts home runs among hits. Here they are per contact, so that they can change alone.
    """
    theta = dict(prior)
    for skill in side.skills:
        if skill == "home_runs":
            theta = theta | _links(_of_contact(after)[0], _of_contact(prior)[1])
        else:
            moved = [name for name in prior if side.links[name].step == skill]
            theta = theta | {name: after[name] for name in moved + ["home_runs"] * ("hits" in moved)}
        yield skill, theta


def _of_contact(theta: Talents) -> tuple[Floats, Floats]:
    """Home runs per contact, and hits per ball in play."""
    hits, of_hits = (np.square(np.sin(inside(theta[name]))) for name in ("hits", "home_runs"))
    return hits * of_hits, hits * (1.0 - of_hits) / (1.0 - hits * of_hits)


def _links(home_runs: Floats, in_play: Floats) -> dict[str, Floats]:
    hits = home_runs + (1.0 - home_runs) * in_play
    return {"hits": np.arcsin(np.sqrt(hits)), "home_runs": np.arcsin(np.sqrt(home_runs / hits))}
