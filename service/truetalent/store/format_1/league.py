"""What such a fit stored, as far as the rule reads it. Sds and slopes are in units of θ."""

from pydantic import BaseModel, ConfigDict


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Skill(Stored):
    """How players differ in one rate, and the share of a season's trials that counts a year later."""

    tau: float
    decay: float


class Measured(Stored):
    hits: Skill
    strikeouts: Skill
    home_runs: Skill
    in_play: Skill
    ageing: float
    drift: float


class Chosen(Stored):
    unseen_spread: float
    least_role: float
    kept_role: float
    unmarked_share: float
    unmarked_role: float
    unmarked_role_width: float
    unmarked_certainty: float
    most_explained: float


class Constants(Stored):
    measured: Measured
    chosen: Chosen


class Roles(Stored):
    """A role is at-bats as a share of a regular's, and is held to the range that was fitted."""

    regular_at_bats: float
    fewest_at_bats: float
    most_at_bats: float


class Line(Stored):
    """The posterior of a rate's mean on the scale of θ: level + slope·(role - centre)."""

    centre: float
    level: float
    slope: float
    level_variance: float
    slope_variance: float

    @property
    def intercept(self) -> float:
        return self.level - self.slope * self.centre


class Kind(Stored):
    """Hitters, or pitchers."""

    fitted: int
    roles: Roles
    hits: Line
    strikeouts: Line
    home_runs: Line
    # The posterior of λ, by which every τ is multiplied.
    spreads: list[float]
    weights: list[float]

    @property
    def spread(self) -> float:
        """The posterior mean of λ."""
        return sum(spread * weight for spread, weight in zip(self.spreads, self.weights, strict=True))


class Past(Stored):
    """How earlier seasons are read against this one."""

    regular_at_bats: float
    # For hits, strikeouts and home runs: this season's rate over that of 1, 2, ... seasons ago.
    ratios: dict[str, list[float]]
    # The mean and the largest log(seasons since his first), among those who have a history.
    usual_experience: float
    most_experience: float


class News(Stored):
    """The part of a feature that the model does not know already."""

    lowest: float
    highest: float
    # Its regression on `features.known`, and the furthest that a fitted player was from that.
    expected: list[float]
    reach: float


class Feature(Stored):
    """A feature moves θ by `coefficient` times its news."""

    name: str
    news: News
    coefficient: float
    coefficient_variance: float
    # The share of talent's prior variance that it explains.
    explained: float


class League(Stored):
    shipped: Constants
    hitters: Kind
    pitchers: Kind
    past: Past
    # What multiplies an unmarked batter's prior chance of being a pitcher; 0 where there is no sign of any.
    unmarked: float
    # The mean of the lines over the fitted at-bats.
    population_theta: float
    features: list[Feature]
