"""Rows of one name in one file, with no id: a traded man's, or two men's. Here `man` starts as the name."""

import numpy as np

from truetalent.identity.names import slug
from truetalent.intake.column import Column
from truetalent.intake.rows import PERIOD, YEAR, Rows
from truetalent.stats.arrays import Bools, Floats

# A trade adds only a few games to the most that anyone else has.
_TRADE_FACTOR, _TRADE_EXTRA = 1.15, 5
# With fewer rows, the busiest of them says little of the season's length.
_LEAGUE_ROWS = 50
_MOST_TRADES = 2


def separated(lines: Rows) -> list[str | int]:
    """Namesakes by team, and where that is the same too, a man a row."""
    in_a_period = np.where(lines.has("day") & lines.request.has_lines, 2, 1)
    names = lines.by("man")
    clash = names.any(lines.by("man", *PERIOD).size > in_a_period)
    clash_in_team = names.any(lines.by("man", *PERIOD, "team").size > in_a_period)
    men = _marked(lines, clash, _team_marks(lines, "")).text("man")
    return list(np.where(clash_in_team, lines.row_numbers.astype(object), men.array()))


def told_apart(everyone: Rows, shared: Bools) -> list[str]:
    """Ids for the lines that share a name, each with what sets its man apart: his age, pitching, or team."""
    lines = _by_pitching(_by_age(everyone.take(shared)))
    apart = _are_never_traded(lines) | _cannot_be_one_man(lines, everyone, shared)
    return _marked(lines, apart, _team_marks(lines, "traded")).text("man").tolist()


def _team_marks(lines: Rows, none: str) -> Column:
    return lines.text("team").mapped(lambda team: slug(team)[:20] or none)


def _marked(lines: Rows, which: Bools, marks: Column) -> Rows:
    """If any of a name's lines is among these, each gets its mark after the name."""
    names, men = lines.by("man"), lines.text("man").tolist()
    for at in np.flatnonzero(names.any(which) & names.differ(marks.codes)).tolist():
        men[at] = f"{men[at]}-{marks[at]}"
    return lines.plus(man=Column.of(men))


def _by_age(lines: Rows) -> Rows:
    born = _birth_years(lines)
    wording = "born-{:.0f}" if lines["season"].any() else "age-{:.0f}"
    return _marked(lines, lines.by("man").differ(born), Column.of(abs(born).tolist()).mapped(wording.format))


def _birth_years(lines: Rows) -> Floats:
    """The same for all of one man's lines, though his birthday may fall between two of his months."""
    born = lines["season"] - lines["age"]
    order = np.lexsort((born, lines.codes("man")))
    # Two ages in one period are two men's, so under that name no birthday is allowed for.
    slack = np.where(lines.by("man").any(lines.by("man", *PERIOD).differ(lines["age"])), 0, 1)
    # An age that stands still over the seasons is today's.
    is_younger = (np.diff(born[order]) > slack[order][1:]) & (np.diff(lines["age"][order]) != 0)
    starts = np.append(True, (np.diff(lines.codes("man")[order]) != 0) | is_younger)
    years = np.empty(len(lines))
    years[order] = born[order][starts][np.cumsum(starts) - 1]
    return years


def _by_pitching(lines: Rows) -> Rows:
    periods = lines.by("man", *PERIOD)
    differ = periods.differ(lines["outsider"]) & ~periods.any(lines.has("is_total"))
    return _marked(lines, differ, Column([*lines.book.words.in_ids], lines.has("outsider").astype(np.int64)))


def _are_never_traded(lines: Rows) -> Bools:
    """Colleges don't trade, and many men share a surname and an initial."""
    years = lines.by(*YEAR)
    on_two_teams = years.differ(lines.codes("team")) & ~years.any(lines.has("is_total"))
    is_school = lines.layout.header.source.is_college or "class" in lines
    is_initial = lines.text("man").test(lambda name: name[1:2] == "-")
    return on_two_teams & (is_school | (is_initial & years.differ(lines.codes("position"))))


def _cannot_be_one_man(lines: Rows, everyone: Rows, shared: Bools) -> Bools:
    periods, is_total, has_team = lines.by("man", *PERIOD), lines.has("is_total"), lines.has("team")
    several = periods.differ(lines.codes("team")) & ~periods.any(is_total | ~has_team)
    # FanGraphs' total, - - -, stands in place of its parts, so a row beside it is another man's.
    totalled = periods.any(is_total & ~has_team)
    if not (totalled & (periods.size > 2)).any():
        several |= totalled & periods.any(~is_total)
    most = lines.book.most
    signs = [
        # A file that totals its traded players would have totalled him.
        np.full(len(lines), everyone["is_total"].any()),
        periods.differ(lines.codes("hand")),
        periods.differ(lines.text("name").mapped(str.casefold).codes),
        periods.sum(lines.trials) > _most(everyone, everyone.trials, most.in_a_season)[shared],
        periods.sum(lines["games"]) > _most(everyone, everyone["games"], most.games)[shared],
        lines.by(*YEAR).sum(several & ~periods.is_repeat) > _MOST_TRADES,
    ]
    unlike: Bools = np.any(signs, axis=0)
    return several & unlike


def _most(everyone: Rows, counts: Floats, ever: int) -> Floats:
    """What a traded man could have in each line's period."""
    league = everyone.by(*PERIOD)
    by_league = league.max(counts) * _TRADE_FACTOR + _TRADE_EXTRA
    return np.where(league.size >= _LEAGUE_ROWS, np.fmin(by_league, ever), ever)
