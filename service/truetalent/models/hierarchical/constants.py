"""Every number that the model brings to a league. A fit stores them, and predicts from its own copy.

`Measured` come from major-league seasons: `python -m benchmarks.constants` derives them again. `Chosen` are
priors and guards, set by judgement to round numbers. Sds, slopes and gaps are in units of θ.
"""

from pydantic import BaseModel, ConfigDict


class Stored(BaseModel):
    """Plain numbers, which go to JSON and back."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


class Skill(Stored):
    """How players differ in one rate, and how long a season tells of it."""

    tau: float
    # A season's trials count this share as much for each year that has passed.
    decay: float


class Rate(Skill):
    """A count per at-bat, whose line in role is fitted to each league. These centre its prior."""

    level: float
    slope: float
    pitcher_gap: float


class Measured(Stored):
    hits: Rate
    strikeouts: Rate
    home_runs: Rate
    # Hits per ball in play. Its mean follows from the other three.
    in_play: Skill
    # The pitchers' λ: how many times more they differ than hitters do, in every rate.
    pitcher_spread: float
    # The change in θ for each unit of log(seasons since his first).
    ageing: float
    # How far talent moves before the season ends, as a share of τ.
    drift: float


class Chosen(Stored):
    # A league is like the majors (λ = 1), wider, with density 1/λ², or flat.
    wider_chance: float = 0.8
    widest: float = 12.0
    flat_chance: float = 0.001
    flat_spread: float = 0.1
    # A league this narrow can pass for a flat one, so a flat one's intervals allow for it.
    unseen_spread: float = 0.4
    # Prior sds of a line: its level in a league like the majors and, times λ, in another, and its slope.
    level_sd: float = 0.02
    other_level_sd: float = 0.035
    slope_sd: float = 0.015
    # Pitchers trail hitters by the usual gap, or in an odd league by some other.
    gap_sd: float = 0.01
    odd_gap_chance: float = 0.1
    odd_gap_sd: float = 0.1
    # Pitchers with this share of a regular's at-bats, and this many, play the field too: no gap is expected.
    two_way_role: float = 0.5
    two_way_at_bats: float = 20.0
    # The sd of the change in a league's rates from an earlier season to this one.
    era_sd: float = 0.015
    # Fewer at-bats than this share of a regular's say no more about a player's role.
    least_role: float = 0.15
    # However little he has played this season, he keeps this share of last season's role.
    kept_role: float = 0.5
    # A regular's at-bats in a season, where a fit has no history to show them.
    season_at_bats: float = 500.0
    # A line this many sds from its kind is left out of the fit.
    absurd_sds: float = 5.5
    # Where nobody is marked: the chance that pitchers are among them, the share of rarely used batters
    # who then are pitchers, the role at which that share halves and how sharply, and the certainty
    # at which a batter is predicted as one.
    unmarked_chance: float = 0.1
    unmarked_share: float = 0.8
    unmarked_role: float = 0.19
    unmarked_role_width: float = 0.015
    unmarked_certainty: float = 0.95
    # The sd of a useful feature's effect as a share of talent's, and the most of its variance that
    # features may explain.
    feature_sd: float = 0.5
    most_explained: float = 0.9


class Constants(Stored):
    measured: Measured
    chosen: Chosen


def shipped() -> Constants:
    measured = Measured(
        hits=Rate(tau=0.0236, decay=0.796, level=0.265, slope=0.0303, pitcher_gap=-0.153),
        strikeouts=Rate(tau=0.0589, decay=0.429, level=0.202, slope=-0.0485, pitcher_gap=0.203),
        home_runs=Rate(tau=0.0354, decay=0.446, level=0.0322, slope=0.0276, pitcher_gap=-0.111),
        in_play=Skill(tau=0.0214, decay=0.882),
        pitcher_spread=2.42,
        ageing=-0.00452,
        drift=0.625,
    )
    return Constants(measured=measured, chosen=Chosen())
