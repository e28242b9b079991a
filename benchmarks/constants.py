"""Derive the default model's measured constants from a monthly file: python -m benchmarks.constants [FILE]

Every constant is fitted to what was hit after June. The first half alone would mislead: playing time
follows luck, which makes the slope in role look steeper and the spread about it narrower than they are.
"""

import numpy as np
from scipy.optimize import brentq, least_squares

from benchmarks.seasons import INPUTS, Monthly, estimate, from_command_line, is_scored, with_inputs
from truetalent.batting.players import Players
from truetalent.batting.transform import observed_theta, to_average, to_theta
from truetalent.models.hierarchical.constants import Chosen, Constants, Measured, Rate, Skill
from truetalent.models.hierarchical.estimator import Hierarchical
from truetalent.models.hierarchical.roles import regular_at_bats
from truetalent.models.hierarchical.seasons import COUNTS

# A later line weighs N/(N + this): nearly as TSE weighs it, equally, but less where it is very short.
# Short lines are short because they went badly, and a fit that chased them would mark part-timers down.
HALF_WEIGHT_AT_BATS = 25
# Where the search starts: four τs, four decays, the pitchers' spread and ageing.
START = np.array([0.03, 0.06, 0.03, 0.03, 0.6, 0.6, 0.6, 0.6, 2.0, -0.005])


def derive(monthly: Monthly, years: list[int], start: np.ndarray = START) -> Constants:
    seasons = [monthly.season(year) for year in years]
    lines = _lines(seasons, [monthly.later_counts(*each) for each in zip(years, seasons, strict=True)])
    cases = [with_inputs(players, inputs) for players in seasons for inputs in INPUTS]

    def constants(numbers: np.ndarray, drift: float = 0.0) -> Constants:
        *rates, in_play = ({"tau": tau, "decay": decay} for tau, decay in numbers[:8].reshape(2, 4).T)
        measured = Measured(
            **{count: Rate(**rate, **lines[count]) for count, rate in zip(COUNTS, rates, strict=True)},
            in_play=Skill(**in_play),
            pitcher_spread=numbers[8],
            ageing=numbers[9],
            drift=drift,
        )
        return Constants(measured=measured, chosen=Chosen())

    def errors(scaled: np.ndarray) -> np.ndarray:
        method = Hierarchical(constants(scaled * start))
        return np.concatenate([_errors(each, estimate(method, each).theta, lines["hits"]) for each in cases])

    numbers = start * least_squares(errors, np.ones(len(start)), diff_step=1e-4, ftol=1e-6).x
    return constants(numbers, _drift(Hierarchical(constants(numbers, drift=1.0)), cases))


def _lines(seasons: list[Players], later: list[dict[str, np.ndarray]]) -> dict[str, dict[str, float]]:
    """For each count: the hitters' later rate, its slope in their earlier role, and the pitchers' gap."""
    pitcher = np.concatenate([players.is_pitcher for players in seasons])
    role = np.concatenate(
        [each.at_bats / regular_at_bats(each.at_bats[~each.is_pitcher]) for each in seasons]
    )
    at_bats = np.concatenate([counts["at_bats"] for counts in later])
    hitter, lines = ~pitcher & (at_bats > 0), {}
    for name in COUNTS:
        count = np.concatenate([counts[name] for counts in later])
        level, theirs = (count[who].sum() / at_bats[who].sum() for who in (hitter, pitcher))
        slope = np.polyfit(role[hitter], count[hitter] / at_bats[hitter], 1, w=np.sqrt(at_bats[hitter]))[0]
        lines[name] = {
            "level": level,
            "slope": slope / (2 * np.sqrt(level * (1 - level))),
            "pitcher_gap": to_theta(theirs) - to_theta(level),
        }
    return lines


def _errors(players: Players, theta: np.ndarray, lines: dict[str, float]) -> np.ndarray:
    """Weighted errors in the later average, put on the scale of θ at the usual level of the player's kind."""
    at_bats = players.later_at_bats
    error = players.later_hits / np.maximum(at_bats, 1) - to_average(theta)
    usual = to_theta(lines["level"]) + lines["pitcher_gap"] * players.is_pitcher
    return error / np.sin(2 * usual) * np.sqrt(at_bats / (at_bats + HALF_WEIGHT_AT_BATS))


def _drift(method: Hierarchical, cases: list[Players]) -> float:
    """The drift at which the squared errors are, on average, as large as the model says."""
    parts = []
    for players in cases:
        found, scored = estimate(method, players), is_scored(players)
        error = observed_theta(players.later_hits, players.later_at_bats) - found.theta
        parts.append(np.array([error, found.sd, found.drift_sd, players.later_at_bats])[:, scored])
    error, sd, unit, at_bats = np.concatenate(parts, axis=1)
    return brentq(lambda drift: np.mean(error**2 / (sd**2 + (drift * unit) ** 2 + 0.25 / at_bats)) - 1, 0, 5)


def main() -> None:
    monthly = from_command_line(__doc__)
    for name, value in derive(monthly, monthly.years).measured:
        parts = value.model_dump() if isinstance(value, Skill) else None
        shown = ", ".join(f"{key}={number:.3g}" for key, number in parts.items()) if parts else ""
        print(f"{name}={type(value).__name__}({shown})," if parts else f"{name}={value:.3g},")


if __name__ == "__main__":
    main()
