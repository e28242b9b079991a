"""Players under one fit: who is best, and who will have the best results."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from truetalent.analysis import totals
from truetalent.analysis.chances import Binned, Normal, chance_of_more, chances_best, count_chances
from truetalent.analysis.columns import PredictionColumns
from truetalent.analysis.matching import as_known_to, position_named
from truetalent.analysis.outcomes import Outcome
from truetalent.analysis.predicting import Forecast, forecast
from truetalent.analysis.spans import batters_in_inning
from truetalent.analysis.uncertainty import Outlook
from truetalent.errors import InvalidInputError
from truetalent.limits import MAX_AT_BATS, MAX_COMPARED, MAX_TEXT
from truetalent.models.fitting import Fitted
from truetalent.models.method import Belief
from truetalent.models.worth.rates import Rate
from truetalent.sides.batting import WOBA_SCALE
from truetalent.sides.checks import checked_players
from truetalent.sides.clubs import NEUTRAL
from truetalent.sides.notes import Note
from truetalent.sides.options import CompareOptions, PredictOptions
from truetalent.sides.players import Players, not_given, stacked
from truetalent.sides.side import Side
from truetalent.sides.stat_table import totals_of
from truetalent.sides.stats import Stat
from truetalent.sides.transform import bounded, to_average
from truetalent.stats.arrays import Floats

_WHO = "an id in the fit, a name that only one has, or a player with his line"
# A fit can be sure of a talent, and quadrature needs some width.
_LEAST_SD = 1e-7


@dataclass(frozen=True)
class Compared:
    stat: str
    # Their predictions, and chance_best, chance_best_outcome and expected_runs.
    columns: PredictionColumns
    # Where there are two: chance_a_better, and for batters chance_a_outhits and expected_extra_hits.
    pair: dict[str, float]
    notes: list[Note]
    # seasons_ahead and games_left.
    standing: dict[str, Any]


def compare(fitted: Fitted, given: Mapping[str, Any], options: CompareOptions) -> Compared:
    """`given` has `players`, or `a` and `b`. Chances are NaN for a method without intervals."""
    name = options.with_stat_of(fitted.side).stat
    fitted.check_stat(name, "stat")
    players, notes = _chosen(fitted, _entries(given))
    # Runs are counted over plate appearances, which are OBP's trials.
    asked = [name, "obp"] if name == "woba" else [name]
    shown = PredictOptions(**options.model_dump(include=set(PredictOptions.model_fields)), stats=asked)
    if shown.park is None and fitted.can_answer("park"):
        # Players are compared as players, and not by where they play.
        shown = shown.model_copy(update={"park": NEUTRAL})
    found = forecast(fitted, players, shown)
    beliefs, line = found.posterior.beliefs, found.columns["stats"][name]
    units = found.columns.get(f"expected_{fitted.side.unit}", found.span)
    at_bats, has_averages = np.rint(units), "avg" in beliefs
    talent, outcome = _chances_in(name, found, fitted.side)
    runs = not_given(len(players))
    if name == "woba":
        above = line["predicted"] - beliefs["woba"].league
        runs = above / WOBA_SCALE * at_bats * beliefs["obp"].trials_per_at_bat
    span = (
        at_bats.astype(np.int64) if has_averages else np.round(units / batters_in_inning(found.posterior), 2)
    )
    columns = found.columns | {
        fitted.side.asking.span: span,
        "stats": {name: line},
        "chance_best": talent,
        "chance_best_outcome": outcome,
        "expected_runs": runs,
    }
    pair = {"chance_a_better": float(talent[0])} if len(players) == 2 else {}
    if pair and has_averages:
        pair |= _hits(beliefs["avg"], at_bats)
    notes += totals.notes_on(fitted, [name], options)
    return Compared(name, columns, pair, notes, totals.standing(fitted, options))


def _entries(given: Mapping[str, Any]) -> dict[str, Any]:
    """Each player as he was sent, under the field that names him in an error."""
    if (players := given.get("players")) is None:
        return {side: given.get(side) for side in "ab"}
    if given.get("a") is not None or given.get("b") is not None:
        raise InvalidInputError.at("players", "can't stand beside a and b; put them all in players")
    if not (isinstance(players, list) and 2 <= len(players) <= MAX_COMPARED):
        raise InvalidInputError.at("players", f"must be a list of 2 to {MAX_COMPARED}, each {_WHO}")
    return {f"players.{place}": each for place, each in enumerate(players)}


def _chosen(fitted: Fitted, entries: dict[str, Any]) -> tuple[Players, list[Note]]:
    parts, notes = [], []
    first_as: dict[str, str] = {}
    for row, (field, given) in enumerate(entries.items(), start=1):
        player, who, said = player_asked(fitted, given, field, row)
        notes += said
        if who is not None and first_as.setdefault(who, field) != field:
            raise InvalidInputError.at(field, f"is the same player as {first_as[who]}; name another")
        parts.append(player)
    return stacked(parts), list(dict.fromkeys(notes))


def player_asked(fitted: Fitted, given: Any, field: str, row: int) -> tuple[Players, str | None, list[Note]]:
    """One id, name or record as a player; and the id by which he would be known if he came twice."""
    if isinstance(given, dict):
        player, notes = _sent(fitted, given, field, row)
        return player, player.given_ids[0], notes
    player = fitted.own_players.take(np.array([_position(fitted.players, given, field)]))
    return player, player.ids[0], []


def _sent(fitted: Fitted, record: dict[str, Any], field: str, row: int) -> tuple[Players, list[Note]]:
    try:
        sent = checked_players([record], side=fitted.side, bare_ids=True, rows=np.array([row]))
        player, notes = as_known_to(sent, fitted.players)
    except InvalidInputError as error:
        problems = (replace(each, row=None, field=f"{field}.{each.field}") for each in error.errors)
        raise InvalidInputError(problems) from None
    return player, notes + fitted.ignored_inputs(sent)


def _position(players: Players, given: Any, field: str) -> int:
    if type(given) not in (str, int):
        raise InvalidInputError.at(field, f"must be {_WHO}")
    return position_named(str(given)[: MAX_TEXT + 1], players, field)


def _chances_in(name: str, found: Forecast, side: Side) -> tuple[Floats, Floats]:
    if name in found.posterior.beliefs:
        return _chances(side.stats[name], found.posterior.beliefs[name], found.span)
    worth = found.worth
    assert worth is not None
    total = totals_of(worth.players.side)[name]
    if not total.adds_up:
        return _chances(worth.index.stat, worth.index.belief, found.span)
    rate = worth.rate(total)

    def best(rate: Rate, is_count: bool) -> Floats:
        outcome = Outcome.of(worth.time, rate.times(total.parts), is_count=is_count)
        each = [outcome.take(slice(at, at + 1)).cells().binned() for at in range(len(found.span))]
        return chances_best(each, total.higher_is_better)

    # A total's talent is what his playing time would bring without luck.
    return best(replace(rate, luck=0.0, drift=0.0), False), best(rate, total.kind == "count")


def _chances(stat: Stat, belief: Belief, at_bats: Floats) -> tuple[Floats, Floats]:
    """That each one's talent is the best, and that his results over `at_bats` will be."""
    if not np.isfinite(belief.sd).all():
        return not_given(len(at_bats)), not_given(len(at_bats))
    sds = np.maximum(np.sqrt(_own_variance(belief)), _LEAST_SD)
    talents = list(map(Normal, bounded(belief.theta), sds))
    trials = np.rint(np.minimum(Outlook(stat, belief, at_bats).trials, 2 * MAX_AT_BATS))
    outcomes = list(map(Binned, _counts(belief, trials)))
    return chances_best(talents, stat.higher_is_better), chances_best(outcomes, stat.higher_is_better)


def _hits(average: Belief, at_bats: Floats) -> dict[str, float]:
    expected = to_average(average.theta) * at_bats
    is_known = np.isfinite(average.sd).all()
    return {
        "chance_a_outhits": chance_of_more(*_counts(average, at_bats)) if is_known else np.nan,
        "expected_extra_hits": float(expected[0] - expected[1]),
    }


def _own_variance(belief: Belief) -> Floats:
    """What all of them share, the league's level, drops out of a comparison."""
    own: Floats = np.maximum(belief.sd**2 - belief.shared_sd.min() ** 2, 0)
    return own


def _counts(belief: Belief, trials: Floats) -> list[Floats]:
    return list(
        map(count_chances, to_average(belief.theta), _own_variance(belief) + belief.drift_sd**2, trials)
    )
