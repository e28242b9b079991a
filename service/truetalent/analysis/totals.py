"""Totals and value as columns of predictions, and what must be said beside them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from truetalent.analysis.outcomes import Outcome
from truetalent.models.fitting import Fitted
from truetalent.models.method import Posterior, Question
from truetalent.models.population.majors import is_year
from truetalent.models.worth.batting import Batters
from truetalent.models.worth.pitching import Pitchers
from truetalent.models.worth.stored import WorthFit
from truetalent.models.worth.valuing import Index, Worth, fields_of_time
from truetalent.sides.fields import SIDES
from truetalent.sides.notes import Note
from truetalent.sides.options import SpanOptions
from truetalent.sides.players import Players, not_given
from truetalent.sides.stat_table import totals_of
from truetalent.sides.totals import Total
from truetalent.stats.arrays import Floats

WORTH: dict[str, type[Worth]] = {"batting": Batters, "pitching": Pitchers}
OF_TIME = ("chance_playing", *(f"expected_{side.unit}" for side in SIDES.values()))
# Ranges are found for so many players at a time, which stays in the processor's cache.
_BLOCK = 1024


def seasons_ahead(fitted: Fitted, options: SpanOptions) -> int:
    """As asked; by default, the season in which the next games are."""
    if options.seasons_ahead is not None:
        return options.seasons_ahead
    return fitted.worth.first_season if fitted.worth else 0


def year_of(fitted: Fitted, seasons_ahead: int) -> int | None:
    season = fitted.when.season
    return season + seasons_ahead if season and is_year(season) else None


def worth_of(
    fit: WorthFit,
    players: Players,
    rule: Callable[[Question], Posterior],
    question: Question,
    totals: Sequence[Total],
    options: SpanOptions,
) -> Worth:
    """A player's own playing time comes first, then the request's, and then what is predicted."""
    side = players.side
    given, span = (
        {name: _own(name, fit, players, question) for name in fields_of_time(side)},
        side.asking.span,
    )
    if (asked := getattr(options, span)) is not None:
        given[span] = np.where(np.isnan(given[span]), asked, given[span])
    return WORTH[side.name](fit, players, rule, question, totals, given)


def _own(name: str, fit: WorthFit, players: Players, question: Question) -> Floats:
    """A figure that he was fitted with is for the next games, and not for the seasons after them."""
    if question.seasons_ahead <= fit.first_season or name not in fit.players:
        return players[name]
    as_fitted = (players.in_fit >= 0) & (players[name] == fit.players[name][players.in_fit])
    return np.where(as_fitted, np.nan, players[name])


def total_columns(
    total: Total, worth: Worth, level: float, threshold: float | None, explain: bool
) -> dict[str, Any]:
    """With a rate's fields, of which those about talent are null."""
    rate, trials, none = worth.rate(total), worth.time.expected, not_given(len(worth.players)).copy()
    observed, predicted = worth.so_far(total), rate.mean * trials
    # A season ahead starts from nothing.
    start = np.zeros(len(trials)) if worth.question.seasons_ahead else observed
    outcome = Outcome.of(worth.time, rate.times(total.parts), is_count=total.kind == "count")
    low, high = _in_blocks(outcome, lambda part, _: np.array(part.interval(level))) * (1 / total.parts)
    if total.name == worth.time_total:
        # The user's own figure need not be a whole number of parts.
        low, high = np.where(np.isnan(worth.given[worth.players.side.future[0]]), (low, high), predicted)
    columns: dict[str, Any] = {
        "observed": observed,
        "predicted": predicted,
        "prior": rate.prior * trials,
        "talent_low": none,
        "talent_high": none,
        "outcome_low": low,
        "outcome_high": high,
        "final": start + predicted,
    }
    if threshold is not None:
        marks = np.array([np.full(len(start), threshold), threshold - start]) * total.parts
        above, final = _in_blocks(
            outcome, lambda part, who: np.array([*map(part.chance_above, marks[:, who])])
        )
        columns |= {"chance_above": above, "chance_talent_above": none, "chance_final_above": final}
    if explain:
        columns["steps"] = [{"step": name, "change": change * trials} for name, change in rate.steps.items()]
    return columns


def on_the_scale_of(index: Index, columns: dict[str, Any]) -> dict[str, Any]:
    """From the columns of the rate that it is a line in."""
    scaled = {
        name: column if name.startswith("chance") or name == "steps" else index.scale * column + index.shift
        for name, column in columns.items()
    }
    if "steps" in columns:
        scaled["steps"] = [
            step | {"change": index.scale * step["change"] + index.shift * (step["step"] == "league")}
            for step in columns["steps"]
        ]
    return scaled


def _in_blocks(outcome: Outcome, find: Callable[[Outcome, slice], Floats]) -> Floats:
    blocks = (slice(start, start + _BLOCK) for start in range(0, outcome.means.shape[1], _BLOCK))
    return np.concatenate([find(outcome.take(block), block) for block in blocks], axis=1)


def time_columns(worth: Worth) -> dict[str, Floats]:
    """Those of `OF_TIME` that go with what was asked."""
    has_totals = any(total.adds_up for total in worth.totals)
    if not (has_totals or worth.question.seasons_ahead):
        return {}
    playing = np.where(worth.is_predicted | worth.is_given, worth.time.chance_of_any, np.nan)
    units = {f"expected_{worth.players.side.unit}": worth.units} if has_totals else {}
    return {"chance_playing": playing} | units


def standing(fitted: Fitted, options: SpanOptions) -> dict[str, Any]:
    """What a reply says of the games that it is about."""
    left = fitted.worth.schedule.left if fitted.worth else None
    return {"seasons_ahead": seasons_ahead(fitted, options), "games_left": left}


def notes_on(fitted: Fitted, stats: Sequence[str], options: SpanOptions) -> list[Note]:
    if (fit := fitted.worth) is None:
        return []
    known = totals_of(fit.players.side)
    totals = [known[name] for name in stats if name in known]
    notes = [Note(total.caveat) for total in totals if total.caveat]
    if options.seasons_ahead is None and fit.first_season:
        notes.insert(0, _on_next_season(fitted))
    if any(total.adds_up for total in totals):
        notes += _on_playing_time(fitted, fit, options)
    return notes


def _on_next_season(fitted: Fitted) -> Note:
    year = f", {year_of(fitted, 1)}" if year_of(fitted, 1) else ""
    message = f"The season is finished, so this is of the whole next one{year}."
    return Note(f"{message} If games remain, fit again with games_left.", option="games_left")


def _on_playing_time(fitted: Fitted, fit: WorthFit, options: SpanOptions) -> Iterator[Note]:
    ahead, schedule, asking = seasons_ahead(fitted, options), fit.schedule, fit.players.side.asking
    if options.against:
        hand = "left" if options.against == "L" else "right"
        yield Note(f"Totals are as if every pitcher that he faced were {hand}-handed.")
    if getattr(options, asking.span) is not None:
        return
    if schedule.left and not ahead and fit.has_whole_projections:
        time = fit.job.projected_field.removeprefix("projected_").replace("_", " ")
        yield Note(f"The projection has more {time} than the games left hold, so they were not used.")
    span = f"{asking.usual_span} {asking.span_words}"
    usual = f"Totals are over {span}, for a player with no playing time of his own"
    if ahead and not schedule.is_majors:
        yield Note(f"{usual}: seasons ahead are predicted only in the majors.", option=asking.span)
    elif schedule.left is None:
        yield Note(f"{usual}. To have it predicted, fit again with games_left.", option="games_left")
    elif schedule.played and not ahead and fitted.when.games_left is None:
        sign = "the date" if fitted.when.as_of else "the lines so far"
        yield Note(
            f"Totals take a club to have {schedule.left:.0f} games left, by {sign}.", option="games_left"
        )
