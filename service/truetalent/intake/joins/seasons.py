"""The season of each file that gives none. Where no file does, this season is 0 and last season -1."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from truetalent.errors import Setting, refusal
from truetalent.identity.joining import usual_age_gaps
from truetalent.identity.roll import Roll
from truetalent.intake.joins.rolls import Men
from truetalent.intake.rows import Rows
from truetalent.sides.wording import counted
from truetalent.stats.arrays import Floats

# Fewer players' ages than this say nothing of a file; and more than this say no more.
_ENOUGH, _SAMPLED = 3, 300
# Ages of one day of the year agree for nearly everyone. Those of the day of a download don't.
_NEARLY_ALL = 0.9


class Dated(NamedTuple):
    players: Rows
    others: list[Rows]
    # The season to predict.
    now: float


def dated(players: Rows, others: Sequence[Rows]) -> Dated:
    """The files in their seasons, without any further file that has nothing for those that are used."""
    request = players.request
    last = float(players["season"][(players["level"] == 0) | request.is_sent_to_fit].max(initial=0))
    if not last and others:
        last = request.season or _season_among(others, players)
        players = players.plus(season=last)
    now = (request.season or last) if last else 0.0
    history = _history_dated(players, [each for each in others if each.request.role == "history"], last)
    figures = [
        each if each["season"].any() else each.plus(season=now if each.request.is_projection else last)
        for each in others
        if each.request.role != "history"
    ]
    return Dated(players, [each for each in (*history, *figures) if _is_of_use(each, now)], now)


def _season_among(others: Sequence[Rows], players: Rows) -> float:
    """The players' season, where only other files give any. History may end with it, or before it."""
    last, is_history = max((int(it["season"].max(initial=0)), it.request.role == "history") for it in others)
    if last and is_history:
        ways = (
            *("set ", Setting("season", last + 1), " if that was last season"),
            *(", or ", Setting("season", last), " if it is this one"),
        )
        raise refusal((f"the players' file gives none, and the history ends in {last}; ", *ways), "season")
    if last:
        _refuse_other_ages(players.plus(season=last), others, last)
        players.request.note(f"The players' season, not given, was taken for {last}.", option="season")
    return last


def _refuse_other_ages(players: Rows, others: Sequence[Rows], last: int) -> None:
    """Another file may run past the players' season, or stop short of it. Or its ages are a download's."""
    for lines in others:
        if lines["season"].any() and lines.has("age").any() and players.has("age").any():
            gaps = _age_gaps(Men.of(players).roll, lines)
            if len(gaps) >= _ENOUGH and abs(gap := _exact_gap(gaps)) > 0:
                shown = last + int(gap)
                cause = (
                    f"the players' file gives none, and by the ages in {lines.request.title} it is {shown}"
                )
                ways = ("set ", Setting("season", shown), ", or ", Setting("season", last))
                raise refusal((f"{cause}, though the files end in {last}; ", *ways), "season")


def _is_of_use(lines: Rows, now: float) -> bool:
    request, ago = lines.request, now - lines["season"]
    if request.role == "people":
        return True
    if request.role == "history":
        usable = ago >= np.where(lines.has("level"), 0, 1)
    else:
        usable = ago == 0 if request.is_projection and not request.backtest else ago >= 0
    if not usable.any():
        request.note("It has no rows of the seasons and levels that are used.", "ignored_input")
    return bool(usable.any())


def _history_dated(players: Rows, files: list[Rows], last: float) -> list[Rows]:
    """A file with no seasons is one older than the file before it, unless its ages show otherwise."""
    seasons, oldest = {}, float(players["season"].min(initial=last))
    for place, lines in enumerate(files):
        if len(lines) and not lines["season"].any():
            oldest = seasons[place] = oldest - 1
        else:
            oldest = float(lines["season"].min(initial=oldest))
    by_ages = _seasons_by_ages(players, {place: files[place] for place in seasons}, seasons, last)
    for place, season in by_ages.items():
        if season != seasons[place]:
            files[place].request.note(f"Its ages show it to be {counted(int(last - season), 'season')} ago.")
    seasons |= by_ages
    return [
        lines.plus(season=seasons[place]) if place in seasons else lines for place, lines in enumerate(files)
    ]


def _seasons_by_ages(
    players: Rows, undated: dict[int, Rows], in_order: dict[int, float], last: float
) -> dict[int, float]:
    aged = {place: lines.plus(season=last) for place, lines in undated.items() if lines.has("age").any()}
    players_have_ages = players.has("age").any()
    if len(aged) < (1 if players_have_ages else 2):
        return {}
    reference = Men.of(players if players_have_ages else next(iter(aged.values()))).roll
    gaps = {}
    for place, lines in aged.items():
        found = _age_gaps(reference, lines)
        if len(found) >= _ENOUGH:
            gaps[place] = found
    exact = {place: last - _exact_gap(each) for place, each in gaps.items()}
    every = list((in_order | exact).values())
    if players_have_ages and all(season < last for season in every) and len(set(every)) == len(every):
        return exact
    # Ages that can't date a file can still put several in order.
    newest_first = sorted(gaps, key=lambda place: np.rint(np.median(gaps[place])))
    return dict(zip(newest_first, sorted((in_order[place] for place in gaps), reverse=True), strict=True))


def _age_gaps(reference: Roll, lines: Rows) -> Floats:
    roll = Men.of(lines).roll
    return usual_age_gaps(reference, roll.take(np.arange(min(len(roll), _SAMPLED))))


def _exact_gap(gaps: Floats) -> float:
    usual = float(np.rint(np.median(gaps)))
    return usual if np.mean(gaps == usual) >= _NEARLY_ALL else np.nan
