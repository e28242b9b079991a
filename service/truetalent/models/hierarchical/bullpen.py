"""How a pitcher is used: in relief or from the start, for how long, and whether to close games."""

from dataclasses import replace

import numpy as np

from truetalent.sides.players import Columns, History, Players, once
from truetalent.sides.stats import Counts
from truetalent.stats.arrays import Floats

# The share of all batters who are faced in relief. Each man's is counted from this.
USUAL_RELIEF = 0.38
ROLES = {"starter": -USUAL_RELIEF, "reliever": 1.0 - USUAL_RELIEF}
_USES = ("games", "games_started", "saves")
# The batters faced in a usual start, and in a usual game in relief.
IN_A_START, _RELIEF = 23.0, 4.6
# In what he will be used for, a season counts this share of the one after it, and the minors this share.
_DECAY, _MINORS_SHARE = 0.2, 0.25
# So many batters at the usual use are added to each man's, in his share of relief and in the rest.
_FEW_BATTERS, _SOME_BATTERS = 8.0, 50.0


def has_bullpen(players: Players) -> bool:
    return "games_started" in players.side.counts


def games_in(lines: Counts) -> tuple[Floats, Floats]:
    """Starts and games in relief. Either follows roughly from the other and his batters; NaN with neither."""
    faced = lines["batters_faced"]
    games, started = (lines[name] if name in lines else np.nan * faced for name in ("games", "games_started"))
    by_length = np.clip((faced - _RELIEF * games) / (IN_A_START - _RELIEF), 0.0, games)
    # One who opens a game for an inning is a reliever.
    starts = np.where(np.isnan(started), by_length, np.fmin(started, 2.0 * by_length))
    return starts, np.where(
        np.isnan(games), np.maximum(faced - IN_A_START * starts, 0.0) / _RELIEF, games - starts
    )


def _share(starts: Floats, in_relief: Floats) -> Floats:
    batters = IN_A_START * starts + _RELIEF * in_relief
    return _RELIEF * in_relief / np.where(batters > 0, batters, np.nan)


def relief_share(lines: Counts) -> Floats:
    """Of each line's batters faced; NaN where its games are not known."""
    return _share(*games_in(lines))


def relief_in(lines: Players | History, otherwise: Floats) -> Floats:
    """Each line's share of batters faced in relief, less the usual one."""
    share = relief_share(lines)
    return np.where(np.isnan(share), otherwise, share - USUAL_RELIEF)


@once
def traits_of(players: Players) -> Columns:
    """What terms read of his recent use. Each is 0 where nothing is known."""
    history, count = players.history, len(players)
    weight = _DECAY ** np.minimum(history.seasons_ago, 20) * np.where(history.in_minors, _MINORS_SHARE, 1.0)
    earlier = (np.bincount(history.player, weight * each, count) for each in _uses(history))
    faced, in_relief, due, saves = (now + then for now, then in zip(_uses(players), earlier, strict=True))
    relief = (in_relief - USUAL_RELIEF * faced) / (faced + _FEW_BATTERS)
    length = np.log((faced + _SOME_BATTERS) / (due + _SOME_BATTERS))
    return {
        "relief": relief,
        "long relief": length * (USUAL_RELIEF + relief),
        "deep starts": length * (1.0 - USUAL_RELIEF - relief),
        "closer": _RELIEF * saves / (faced + _SOME_BATTERS),
        "left-handed": np.array(
            [hand == "L" for hand in players.labels.get("throws", ())] or 0.0, np.float64
        ),
    }


def _uses(lines: Players | History) -> Floats:
    """Batters faced, those in relief, those usual in his games, and saves; 0 where games are unknown."""
    starts, in_relief = games_in(lines)
    faced, share = lines["batters_faced"], _share(starts, in_relief)
    uses = [faced, faced * share, IN_A_START * starts + _RELIEF * in_relief, np.fmax(lines["saves"], 0.0)]
    return np.where(np.isnan(share), 0.0, uses)


def used_as_fitted(players: Players, fitted: Players) -> Players:
    """One who is sent again without his games has gone on being used as he was."""
    if not has_bullpen(players):
        return players
    lacking = (players.in_fit >= 0) & np.isnan(players["games"]) & np.isnan(players["games_started"])
    if not np.count_nonzero(lacking):
        return players
    longer = players.trials / np.maximum(fitted.trials[players.in_fit], 1.0)
    uses = {name: np.where(lacking, longer * fitted[name][players.in_fit], players[name]) for name in _USES}
    return replace(players, numbers={**players.numbers, **uses})
