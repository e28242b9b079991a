"""What a method is: the one interface between the estimators and everything that uses them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NotRequired, Protocol, TypedDict

from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.stats.arrays import Bools, Floats

# `method` and exactly the options that the method takes, with its defaults filled in.
Model = Mapping[str, Any]
# A rule may keep each player's prior, at up to 5 KB a player, in a fit of no more than so many.
MOST_PRIORS_KEPT = 30_000


class When(NamedTuple):
    """The year of this season's lines and the last day that they count, where those are known.

    `games_left` is a club's, if the user said.
    """

    season: int | None = None
    as_of: str | None = None
    games_left: int | None = None


UNDATED = When()


class Diagnostics(TypedDict):
    converged: bool
    iterations: int | None
    log_likelihood: float | None
    optimality_gap: float | None
    r_squared: float | None


class Group(TypedDict):
    """Players who were fitted together, and what was learned. It is stored and shown as it is, as JSON."""

    group: str
    fitted: int
    # For a method that takes `league`: the one that it settled on.
    league: NotRequired[str]
    # β̂ and Ĝ.
    coefficients: dict[str, float]
    prior: dict[str, Any]
    diagnostics: Diagnostics
    # Every other number that the rule uses.
    constants: dict[str, Any]


@dataclass(frozen=True)
class Question:
    # It always holds the side's usual stat.
    stats: tuple[str, ...]
    explain: bool
    # In the side's unit.
    future_at_bats: Floats
    # A club, or "neutral". None is each one's own club.
    park: str | None = None
    # The pitcher's hand. None is his usual mix.
    against: str | None = None
    seasons_ahead: int = 0
    # "starter" or "reliever". None is his own.
    role: str | None = None


@dataclass(frozen=True)
class Belief:
    """What a rule says of one stat. Locations and sds are on the scale of θ = arcsin √(stat / ceiling)."""

    theta: Floats
    # Before this season's line.
    prior_theta: Floats
    # The posterior sd of his talent, the fit's own uncertainty included; NaN where there is no honest one.
    sd: Floats
    # The part of `sd` that everyone shares, through the league's level. It cancels in a comparison.
    shared_sd: Floats
    # How far talent moves over the span asked.
    drift_sd: Floats
    # The league's value, on the stat's own scale.
    league: Floats | float
    # The stat's denominator for each future at-bat.
    trials_per_at_bat: Floats | float = 1.0
    # The variance of one trial, as a multiple of a binomial's at the same θ.
    luck: Floats | float = 1.0
    # In a season ahead: the correlation of his talent then with his talent now.
    kept: Floats | float = 1.0
    # What this league adds to the stat as a line's counts give it: see `Stat.centred_on`. `theta` has it.
    added: Floats | float = 0.0
    # With `explain`: changes on the stat's own scale, "league" first, which add up to the prediction.
    steps: Mapping[str, Floats] = field(default_factory=dict)


@dataclass(frozen=True)
class Posterior:
    # For each stat asked.
    beliefs: Mapping[str, Belief]
    # The share of the average's θ that comes from the prior.
    weight: Floats
    # 1, 0, or NaN for unknown: see `Players.outsider_flags`.
    pitcher: Floats
    flags: Mapping[str, Bools] = field(default_factory=dict)
    # With `explain`: population, covariates, history and this_season, which add up to the average.
    explanation: Mapping[str, Floats] = field(default_factory=dict)
    # With `explain`, from a method that has them: his counts to come, for one plate appearance.
    expected: Mapping[str, Floats] = field(default_factory=dict)
    # From a method that weighs a flag against his use and his line: how far he is taken for an outsider.
    outsider_share: Floats | None = None


Rule = Callable[[Players, Question], Posterior]


class Predictor(Protocol):
    """The half of a method that a stored fit needs."""

    @property
    def stats(self) -> Collection[str]:
        """Those that it can give."""

    def reads(self, model: Model) -> Collection[str]:
        """The inputs that it uses beyond hits, at-bats and pitcher, and any of `inputs.WHAT_IF`."""

    def rule(self, groups: list[Group], model: Model, fitted: Players) -> Rule:
        """Prepare, from what is stored alone, the function that predicts."""


class Method(Predictor, Protocol):
    @property
    def name(self) -> str: ...

    @property
    def summary(self) -> str:
        """What it is for, in a sentence or two."""

    @property
    def options(self) -> Mapping[str, Any]:
        """The options that it honours, with their defaults."""

    def check(self, players: Players, model: Model) -> None:
        """Raise InvalidInputError if `fit` would. Cheap: the API calls it before it stores anything."""

    def fit(self, players: Players, model: Model, when: When) -> tuple[list[Group], list[Note]]:
        """The fitted groups, and notes for the user."""

    def for_side(self, side: Side) -> "Method":
        """Itself, with that side's stats and inputs. Raise InvalidInputError if it can't serve the side."""

    def as_fitted(self, groups: list[Group]) -> Predictor:
        """Itself, less any stat or input that came after this fit was made."""
