"""What the constants are fitted to: real seasons at many dates, with a random choice of the inputs left out.

The mix matters. The slopes in role, for one, are only pinned down by cases with little history.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.rig.data import FOLDER
from tests.hierarchical.seasons import HITS_ALONE, OPENING_DAY, Inputs, Seasons
from truetalent.models.hierarchical import chain, lines
from truetalent.models.hierarchical.projections import Projected
from truetalent.models.hierarchical.talent import Careers
from truetalent.models.hierarchical.terms import fit_roles, terms_of
from truetalent.sides.fields import COUNTS
from truetalent.sides.players import NO_HISTORY, Players
from truetalent.sides.stat_table import STATS

CUTS = {OPENING_DAY: 0.22, "04-30": 0.28, "05-31": 0.12, "06-30": 0.28, "07-31": 0.1}
SCORED = ("avg", "obp", "slg", "woba", "k_rate", "bb_rate", "hr_rate")
# Every case is padded to one shape, so that the gradient is compiled once with history and once without.
PLAYERS, MINOR_LEAGUERS = 768, 384
_SEASONS = [(ago, level) for ago in range(1, 6) for level in range(3 if ago <= 3 else 1)]
_FULL = Inputs(minors=True, statcast=True)
MIXES = {
    Inputs(): 0.22,
    _FULL: 0.25,
    replace(_FULL, preseason="steamer"): 0.07,
    replace(_FULL, preseason="zips"): 0.02,
    Inputs(preseason="steamer"): 0.03,
    Inputs(depth=0, age=False, preseason="steamer"): 0.07,
    Inputs(depth=0): 0.07,
    Inputs(depth=0, age=False): 0.03,
    Inputs(depth=1): 0.03,
    Inputs(depth=3, age=False): 0.03,
    Inputs(HITS_ALONE, 0, age=False): 0.08,
    Inputs(HITS_ALONE, 3, age=False): 0.06,
    Inputs((*HITS_ALONE, "strikeouts", "home_runs"), 3, age=False): 0.04,
}


class PaddedLines(lines.Lines):
    links = range(len(chain.LINKS))


class Case(NamedTuple):
    careers: Careers
    now: PaddedLines
    april: float
    # Each projection's values and whether they are given.
    preseason: tuple[np.ndarray, np.ndarray]
    current: tuple[np.ndarray, np.ndarray]
    hitter: np.ndarray
    # 1 for the stats and links that the inputs tell of, and for a case that the paper's TSE is guarded in.
    stats: np.ndarray
    links: np.ndarray
    guarded: float
    # What followed: the chain's tallies, and each stat's share of its ceiling and its trials.
    later: np.ndarray
    later_shares: np.ndarray
    later_trials: np.ndarray


def drawn(seasons: Seasons, years: list[int], random: np.random.Generator) -> Case:
    # Recent seasons come up to four times as often: they are more like those to come.
    recency = 1 + 3 * (np.array(years) - min(years)) / max(np.ptp(years), 1)
    year = random.choice(years, p=recency / recency.sum())
    day = f"{year}-{random.choice(list(CUTS), p=list(CUTS.values()))}"
    inputs = list(MIXES)[random.choice(len(MIXES), p=list(MIXES.values()))]
    if day.endswith(OPENING_DAY) and not (inputs.depth or inputs.preseason):
        inputs = _FULL
    snapshots = [each for each in seasons.snapshots if int(each[0][:4]) in years]
    tracked = [each for each in seasons.table("statcast").through.dropna().unique() if int(each[:4]) in years]
    if snapshots and random.random() < 0.05:
        day, system = snapshots[random.integers(len(snapshots))]
        inputs = replace(_FULL if random.random() < 0.7 else Inputs(depth=0), current=system)
    elif tracked and inputs.statcast and random.random() < 0.05:
        day = str(random.choice(tracked))
    players = seasons.players(day, inputs)
    if inputs.statcast and random.random() < 0.3:
        lacking = random.choice(["xba", "xwoba"])
        earlier = {name: column for name, column in players.history.numbers.items() if name != lacking}
        players = replace(players.without(lacking), history=replace(players.history, numbers=earlier))
    return _case(_patchy(players, random) if random.random() < 0.08 else players, inputs)


def _patchy(players: Players, random: np.random.Generator) -> Players:
    """With history and age sent for only some."""
    sent = random.random((2, len(players))) < random.uniform(0.1, 0.9)
    players = replace(players, history=players.history.entries(sent[0, players.history.player]))
    return players.with_numbers(age=np.where(sent[1], players["age"], np.nan))


def _padded(values: np.ndarray, count: int = PLAYERS) -> np.ndarray:
    padded = np.zeros((*values.shape[:-1], count), np.int32 if values.dtype.kind == "i" else np.float32)
    padded[..., : values.shape[-1]] = values[..., :count]
    return padded


def _padded_lines(given: lines.Lines | None, level: int = 0) -> PaddedLines:
    who, successes, trials, contact = given or lines.lines_of(NO_HISTORY)
    count = MINOR_LEAGUERS if level else PLAYERS
    contact = None if level else _padded(np.zeros((2, 2, 0)) if contact is None else contact)
    return PaddedLines(_padded(who, count), _padded(successes, count), _padded(trials, count), contact)


def _projection(columns, count: int) -> tuple[np.ndarray, np.ndarray]:
    share = np.array([columns.get(name, np.full(count, np.nan)) / STATS[name].ceiling for name in SCORED])
    return _padded(np.arcsin(np.sqrt(np.nan_to_num(share)))), _padded(~np.isnan(share))


def as_projected(projection: tuple[np.ndarray, np.ndarray]) -> Projected:
    return Projected(SCORED, *projection)


def _case(players: Players, inputs: Inputs) -> Case:
    if len(players) > PLAYERS:
        players = players.take(np.argsort(players.is_pitcher, kind="stable")[:PLAYERS])
    now, seasons, later = lines.lines_of(players), lines.seasons_of(players.history), players.later_counts()
    roles = fit_roles(players.at_bats, seasons, ~players.is_pitcher)
    terms = terms_of(players.at_bats, players["age"], seasons, roles)
    padded = {key: _padded_lines(seasons.get(key), key[1]) for key in _SEASONS} if inputs.depth else {}
    return Case(
        careers=Careers(terms._make(map(_padded, terms)), _padded(players.pitcher), padded),
        now=_padded_lines(now),
        april=roles.april,
        preseason=_projection(players.preseason_projection, len(players)),
        current=_projection(players.current_projection, len(players)),
        hitter=_padded(~players.is_pitcher),
        stats=np.array([set(STATS[name].needs) <= set(inputs.counts) for name in SCORED], np.float32),
        links=np.array([name in inputs.counts for name in chain.LINKS], np.float32),
        guarded=(inputs.counts != COUNTS and roles.april < 0.3) * (1.0 if inputs.depth else 2.0),
        later=_padded(chain.tallies(np.array([later[name] for name in COUNTS]))),
        later_shares=_padded(np.nan_to_num([STATS[name].of(later) / STATS[name].ceiling for name in SCORED])),
        later_trials=_padded(np.array([STATS[name].trials(later) for name in SCORED])),
    )


def parser_for(description: str) -> argparse.ArgumentParser:
    def opened(folder: str) -> Seasons:
        if not Path(folder, "months.csv.gz").is_file():
            raise argparse.ArgumentTypeError(
                f"{folder} has no seasons; docs/development.md says where to get them"
            )
        return Seasons(Path(folder))

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("seasons", nargs="?", type=opened, default=str(FOLDER / "seasons"), metavar="FOLDER")
    return parser
