"""A table's cells as numbers and labels, for the possible lines of the seasons and levels that are wanted."""

import re
from dataclasses import replace

import numpy as np

from truetalent.errors import refusal
from truetalent.identity.names import slug
from truetalent.intake import cells, vocabulary
from truetalent.intake.column import Column
from truetalent.intake.keys import Key, SiteId
from truetalent.intake.lines import levels, periods
from truetalent.intake.lines.counts import counts_of
from truetalent.intake.lines.faults import Faults
from truetalent.intake.lines.figures import figures_of
from truetalent.intake.rows import Rows
from truetalent.intake.sources import ALL_TEAMS
from truetalent.sides.clubs import clubs_called, in_league, league_of
from truetalent.sides.roster import clubs_in_order, out_of_place
from truetalent.stats.arrays import Bools, Floats

_LABELS = ("stint", "split", "class", "record", "position")
_CLEAN_ALREADY = ("name", "hand", "id", "level_name")
_FEWEST_RANKED, _PLACES_IN_A_LINE_UP = 3, 10


def parsed_lines(table: Rows, target: str) -> Rows:
    table = levels.at_usable_levels(table.plus(is_total=_are_totals(table)), target)
    table = _without_false_positions(periods.without_false_seasons(table))
    faults = Faults(table)
    faults.unreadable("level", np.isnan(table["level"]), "write the level, such as MLB or AAA")
    lines = replace(table, texts=_labels(table)).plus(level=np.nan_to_num(table["level"]))
    lines = periods.timed(lines, faults)
    faults.want_only(periods.in_seasons(lines, ~faults.bad))
    is_known = lines.has("name") | lines.has("id")
    faults.unreadable(
        "name" if lines.has("name").any() else "id", ~is_known & is_known.any(), "say who he is"
    )
    lines = lines.plus(outsider=_outsiders(lines, faults), age=_ages(table)).with_columns(figures_of(faults))
    parts = _with_counts(lines, faults) if table.request.has_lines else [lines]
    kept = faults.kept()
    return Rows.stacked([part.take(kept) for part in parts])


def _are_totals(table: Rows) -> Bools:
    """The rows that add up a player's others."""
    of_all_teams = table.text("team").mapped(cells.folded).test(ALL_TEAMS.fullmatch)
    of_all_splits = table.text("split").mapped(cells.folded).test(vocabulary.ALL_MONTHS.fullmatch)
    return of_all_teams | of_all_splits | (table.text("teams").parsed(cells.count) > 1)


def _without_false_positions(table: Rows) -> Rows:
    """FanGraphs' Pos may be a number of runs, and a leaderboard's a rank."""
    if "position" not in table or table.layout.is_chosen("position") or not len(table):
        return table
    untied = table.text("position").mapped(lambda cell: re.sub(r"^[tT=]-?|[.=]$", "", cells.text(cell)))
    numbers = untied.parsed(cells.number)
    are_runs = ((numbers < 0) | (numbers % 1 > 0)).any()
    in_step = np.count_nonzero(numbers == np.arange(len(numbers)) + 1) > len(numbers) / 2
    are_ranks = in_step and len(numbers) >= _FEWEST_RANKED and (np.diff(numbers) >= 0).all()
    if are_ranks and not are_runs and numbers[-1] <= _PLACES_IN_A_LINE_UP:
        layout = table.layout
        ways = (
            *("if they are ranks, set ", table.request.columns_advice(position="")),
            *("; if 1 is the pitcher, set ", layout.header.advice(position=layout.places["position"])),
        )
        raise refusal(("counts up from 1, as ranks and a line-up both do; ", *ways), "columns", "position")
    return table.less("position") if are_runs or are_ranks else table


def _labels(table: Rows) -> dict[Key, Column]:
    texts: dict[Key, Column] = {
        key: each for key, each in table.texts.items() if isinstance(key, SiteId) or key in _CLEAN_ALREADY
    }
    texts |= {
        name: table.text(name).mapped(cells.label) for name in (*_LABELS, *table.book.labels) if name in table
    }
    teams = table.text("team").mapped(cells.label)
    first_spelling = {slug(team): team for team in reversed(teams.values)}
    texts["team"] = teams.mapped(lambda team: first_spelling[slug(team)])
    if any(len(clubs_called(club)) > 1 for team in teams.values for club in clubs_in_order(team)):
        leagues = (table.text(name).mapped(cells.text).tolist() for name in ("level", "league"))
        both = Column.of(zip(texts["team"].tolist(), map(" ".join, zip(*leagues, strict=True)), strict=True))
        texts["team"] = both.mapped(lambda pair: _with_cities_settled(*pair))
    return texts


def _with_cities_settled(team: str, written_leagues: str) -> str:
    """Chicago with Maj-AL is the White Sox."""
    clubs, leagues = clubs_in_order(team), set(re.findall(r"\b[AN]L\b", written_leagues.upper()))
    if len(leagues) == len(clubs) > 1:
        # One club is of each league, so the other's league settles it.
        leagues -= {league_of(called[0]) for called in map(clubs_called, clubs) if len(called) == 1}
    settled = [in_league(club, leagues) for club in clubs]
    return team if settled == clubs else "/".join(settled)


def _ages(table: Rows) -> Floats:
    ages, field = np.floor(table.text("age").parsed(cells.number)), table.book.fields["age"]
    return np.where((ages >= field.low) & (ages <= field.high), ages, np.nan)


def _outsiders(lines: Rows, faults: Faults) -> Floats:
    """1 for a pitcher among batters, or a position player among pitchers."""
    flag = lines.book.side.outsider
    if flag not in faults.table:
        return lines.text("position").parsed(out_of_place(flag))
    # A blank flag is unknown, whatever his position: that is how our own CSV says it.
    advice = lines.request.columns_advice(**{flag: ""})
    return faults.parsed(flag, cells.flag, ("write true or false, or leave the column out with ", advice))


def _with_counts(lines: Rows, faults: Faults) -> list[Rows]:
    """The lines as they are or, where each month has its columns, once for each month."""
    if months := lines.layout.months:
        return [lines.plus(month=month, **counts_of(faults, month)) for month in months]
    return [lines.plus(**counts_of(faults))]
