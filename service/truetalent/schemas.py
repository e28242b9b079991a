"""The shapes of the service's replies. They describe it in OpenAPI, and the results are made of them."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Status = Literal["queued", "running", "succeeded", "failed"]


# A batter is not checked as a pitcher too.
_IN_TURN = Field(union_mode="left_to_right")


class Reply(BaseModel):
    # A later server may say more than an earlier client knows of.
    model_config = ConfigDict(extra="allow", defer_build=True)

    def __getitem__(self, name: str) -> Any:
        """`reply["code"]` is `reply.code`, so that code written for the JSON runs on these too."""
        if name not in type(self).model_fields and name not in (self.model_extra or ()):
            raise KeyError(name)
        return getattr(self, name)


class Caution(Reply):
    """A note that someone should act on."""

    code: str = Field(description="Stable, for programs to branch on.")
    message: str
    ids: list[str] = Field(description="Every player concerned.")


class Noted(Reply):
    notes: list[str]
    warnings: list[Caution] = Field([], description="Those of the notes that someone should act on.")


class Diagnostics(Reply):
    converged: bool
    iterations: int | None = None
    log_likelihood: float | None = None
    optimality_gap: float | None = Field(None, description="The exact solver's certificate.")
    r_squared: float | None = None


class Prior(Reply):
    kind: str = Field(description="discrete, normal, normal_mixture, or a kind of the method's own.")


class Group(Reply):
    group: str
    fitted: int = Field(description="How many players the fit used.")
    league: Literal["mlb", "own"] | None = Field(None, description="What the default model took them for.")
    coefficients: dict[str, float] = Field(description="β̂, per unit of the submitted values.")
    prior: Prior = Field(description="Ĝ, on the scale of θ.")
    diagnostics: Diagnostics
    constants: dict[str, Any] = Field({}, description="Every other number that the rule uses.")


class Job(Reply):
    id: str
    name: str | None
    status: Status
    created_at: datetime
    finished_at: datetime | None
    attempts: int = Field(description="How often a worker has started on it.")
    submitted: int = Field(description="How many players were sent.")
    error: str | None = Field(description="Why it failed.")


class FitSummary(Job):
    model: dict[str, Any] = Field(description="The method and its options, defaults filled in.")
    as_of: date | None = Field(None, description="The last day played.")
    side: Literal["batting", "pitching"] = "batting"
    season: int | None = Field(None, description="The year of this season's lines, where it is known.")
    file_options: dict[str, Any] = Field({}, description="Those that its file was read with.")
    stats: list[str] = Field(["avg"], description="The rates that it can predict.")


class Person(Reply):
    id: str
    name: str | None


class Matching(Reply):
    """How a further file was joined to the players' file."""

    file: str = Field(description="As it was named, or else its role.")
    role: str
    by_id: int
    by_name: int
    unmatched: list[Person] = Field(description="Only in this file.")
    missing: list[Person] = Field(description="Only in the players' file.")
    alike: list[list[Person]] = Field(description="Pairs, the players' file's first, that were not joined.")


class Fit(Noted, FitSummary):
    matching: list[Matching] = Field([], description="For each further file.")
    games_left: int | None = Field(None, description="A club's, where they are known. 0 ends the season.")
    further_stats: list[str] = Field(
        [], description="The totals and value that it gives, once it has succeeded."
    )
    groups: list[Group] = Field(description="Empty until it has succeeded.")


class Scores(Reply):
    fitted: int
    scored: int
    talent_error: float | None = Field(
        description="The typical miss, luck aside. Null if stored by release 1."
    )
    loss: float | None = Field(description="The raw TSE, which ranks averages. Null for other stats.")
    tse: float | None = Field(description="As a ratio to naive's; null where that is not clearly positive.")
    tse_r: float | None = Field(description="The same on the scale of the average.")
    twse: float | None = Field(description="The same, weighted by earlier at-bats.")
    rmse: float = Field(description="Of the later result, luck included.")
    coverage: float | None = Field(description="The share of later results inside the outcome interval.")


class SeasonScores(Scores):
    season: int | None


class Line(Reply):
    intercept: float
    slope: float


class Result(Scores):
    label: str = Field(description="The method with any options that are not its defaults, or the baseline.")
    model: dict[str, Any] = Field(description='The method and its options, or {"baseline": its name}.')
    rank: int
    paired_se: float | None = Field(
        description="The standard error of its gap to the best: in tse for avg, else in talent_error."
    )
    shrinkage_line: Line | None = Field(description="The least-squares line of predicted on observed.")
    seasons: list[SeasonScores]


class BacktestSummary(Job):
    options: dict[str, Any] = Field(description="The models and the other options, defaults filled in.")


class Scored(Reply):
    id: str
    name: str | None
    season: int | None
    observed: float | None = Field(description="The stat before the cut.")
    result: float = Field(description="The stat after it.")
    predictions: dict[str, float] = Field(description="By each result's label.")


class ScoredPlayer(Scored):
    at_bats: int
    later_at_bats: int


class ScoredPitcher(Scored):
    batters_faced: int
    later_batters_faced: int


class Backtest(Noted, BacktestSummary):
    summary: str | None = Field(description="Who won, by how much, and whether that may be chance.")
    results: list[Result] = Field(description="The models as asked, then the baselines; empty until done.")
    rows: list[Annotated[ScoredPlayer | ScoredPitcher, _IN_TURN]] | None = Field(description="With `rows`.")


class Listed(Reply):
    holds_name: bool = Field(False, description="Whether its name points to it.")


class ListedFit(Listed, FitSummary):
    pass


class ListedBacktest(Listed, BacktestSummary):
    pass


class FitPage(Reply):
    fits: list[ListedFit]
    next: str | None = Field(description="Send as `cursor` for the next page; null on the last.")


class BacktestPage(Reply):
    backtests: list[ListedBacktest]
    next: str | None = Field(description="Send as `cursor` for the next page; null on the last.")


class Explanation(Reply):
    """Parts that add up to predicted_average."""

    population: float
    covariates: float
    history: float
    this_season: float


class Step(Reply):
    step: str = Field(description="`league`, and then what moved him.")
    change: float


class SkillChange(Reply):
    skill: str = Field(description="Such as `balls_in_play`; `line` for a line that can't be split.")
    so_far: float | None = Field(description="The skill's own rate, such as BABIP.")
    expected: float | None
    change: float | None = Field(description="Null where the stat's `observed` is.")


class StatPrediction(Reply):
    observed: float | None = Field(description="Null where his line lacks the counts.")
    predicted: float
    prior: float
    talent_low: float | None
    talent_high: float | None
    outcome_low: float | None = Field(
        description="Over the trials that go with future_at_bats or future_innings."
    )
    outcome_high: float | None
    final: float | None = Field(None, description="For a total: the season's, with what he has so far.")
    chance_above: float | None = Field(None, description="With a threshold for this stat.")
    chance_final_above: float | None = Field(None, description="For a total: that the season's is above it.")
    chance_talent_above: float | None = None
    change: float | None = Field(None, description="With `since`: how far `predicted` has moved.")
    final_change: float | None = Field(None, description="The same for a total's `final`.")
    steps: list[Step] | None = Field(None, description="With `explain`. They add up to `predicted`.")
    from_observed: list[SkillChange] | None = Field(
        None, description="With `explain`, for a rate. They add up to `predicted` less `observed`."
    )


class Predicted(Reply):
    """What is said of a player on either side."""

    id: str
    name: str | None
    team: str | None = None
    position: str | None = None
    level: str | None = None
    age: float | None = None
    shrinkage_weight: float = Field(ge=0, le=1, description="The share that comes from the prior.")
    chance_playing: float | None = Field(
        None, description="That he plays at all; with totals, or a season ahead."
    )
    flags: list[str]


class Prediction(Predicted):
    bats: str | None = None
    hits: int
    at_bats: int
    pitcher: bool | None = Field(description="Null if he is not marked and nobody is marked true.")
    future_at_bats: int | None = Field(None, description="His own, if he was sent with them.")
    future_plate_appearances: int | None = None
    observed_average: float | None = Field(description="Null at no at-bats.")
    predicted_average: float = Field(ge=0, le=1, description="sin²(theta).")
    theta: float
    prior_average: float = Field(ge=0, le=1, description="What this season's line is pulled toward.")
    talent_low: float | None = Field(description="The interval for his true average.")
    talent_high: float | None
    outcome_low: float | None = Field(description="The interval for his average over future_at_bats.")
    outcome_high: float | None
    chance_above: float | None = Field(None, description="With `threshold`.")
    chance_talent_above: float | None = Field(None, description="With `threshold`.")
    explanation: Explanation | None = Field(None, description="With `explain`.")
    expected_at_bats: float | None = Field(None, description="Those that his totals are over.")
    stats: dict[str, StatPrediction] | None = Field(None, description="With `stats` or `thresholds`.")


class PitcherPrediction(Predicted):
    throws: str | None = None
    outs: int
    batters_faced: int
    position_player: bool | None = Field(description="Null if he is not marked and nobody is marked true.")
    future_innings: float | None = Field(None, description="His own, if he was sent with them.")
    expected_batters_faced: float | None = Field(None, description="Those that his totals are over.")
    stats: dict[str, StatPrediction] = Field(description="Default: era, fip, k_rate and bb_rate.")


AnyPrediction = Annotated[Prediction | PitcherPrediction, _IN_TURN]


class DatedFit(Reply):
    fit: str
    as_of: date | None


class OfGames(Noted):
    seasons_ahead: int = Field(
        0, description="0 is the rest of the fit's season, and 1 the whole of the next."
    )
    games_left: int | None = Field(None, description="A club's, in the fit's season, where they are known.")


class Predictions(OfGames):
    fit: str
    method: str
    as_of: date | None = None
    fitted_at: datetime
    labels: dict[str, list[str | None]] | None = Field(
        None, description="Beside columns: those of `level`, `bats` and `throws`, if somebody has them."
    )
    from_observed: dict[str, list[dict[str, Any]]] | None = Field(
        None, description="Beside columns, with `explain`: that of each rate."
    )
    predictions: list[AnyPrediction] | dict[str, list[Any] | dict[str, Any]] = Field(
        description="Records, or for players sent as columns an object with an array for each field."
    )


class Board(Predictions):
    since: DatedFit | None = Field(None, description="With `since`: the fit that each `change` is from.")


class Point(DatedFit):
    fitted_at: datetime
    prediction: AnyPrediction


class Trajectory(Noted):
    name: str | None = Field(description="The fits' name.")
    id: str = Field(description="The player's id.")
    trajectory: list[Point] = Field(description="Oldest first. A fit with no date stands at `fitted_at`.")


class Chances(Reply):
    chance_best: float | None = Field(description="That his talent in the stat is the best of these.")
    chance_best_outcome: float | None = Field(description="That his result is; a tie is split evenly.")
    expected_runs: float | None = Field(description="For woba: above the league's average hitter.")


class Contender(Chances, Prediction):
    future_at_bats: int = Field(description="The at-bats that his outcome and runs are over.")


class PitcherContender(Chances, PitcherPrediction):
    future_innings: float = Field(description="The innings that his outcome is over.")


AnyContender = Annotated[Contender | PitcherContender, _IN_TURN]


class Comparison(OfGames):
    """`a`, `b` and what follows them are there when two players are compared."""

    fit: str
    stat: str
    players: list[AnyContender] = Field(description="In the order sent.")
    a: AnyContender | None = None
    b: AnyContender | None = None
    chance_a_better: float | None = Field(None, description="a's chance_best.")
    chance_a_outhits: float | None = Field(None, description="That a gets more hits; a tie does not count.")
    expected_extra_hits: float | None = Field(None, description="a's expected hits less b's.")


class Wins(Reply):
    war: float = Field(description="Expected. Fielding is not measured: it is each player's fielding_runs.")
    war_low: float = Field(description="The interval for what comes of it, luck and playing time included.")
    war_high: float


class TradedSeason(Wins):
    season: int | None = Field(description="The year, where the fit's is known.")
    seasons_ahead: int
    pa: float | None = Field(description="A batter's.")
    ip: float | None = Field(description="A pitcher's, as a decimal.")
    chance_playing: float


class TradedPlayer(Wins):
    fit: str
    id: str
    name: str | None
    seasons: list[TradedSeason]


class TradeSide(Wins):
    chance_best: float = Field(description="That it gets the most wins; a tie is split evenly.")
    players: list[TradedPlayer]


class Trade(Noted):
    level: float
    sides: list[TradeSide] = Field(description="In the order sent.")


class MethodInfo(Reply):
    name: str
    summary: str
    default: bool
    options: dict[str, Any] = Field(description="The options that it takes, with their defaults.")


class Methods(Reply):
    methods: list[MethodInfo]


class Liveness(Reply):
    status: Literal["ok"]


class Readiness(Liveness):
    workers: int = Field(description="Workers with a recent heartbeat. With none, fits wait.")


class RowError(Reply):
    row: int | None
    field: str | None
    message: str
    option: str | None = Field(None, description="The option that would settle it.")


class ProblemDetails(Reply):
    """RFC 9457."""

    type: str
    title: str
    status: int
    detail: str
    errors: list[RowError] = []
