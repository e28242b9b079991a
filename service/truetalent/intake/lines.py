"""A table's rows as lines: numbers parsed, and only the possible ones of the seasons and levels wanted."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from truetalent.batting.checks import check_line
from truetalent.batting.fields import COUNTS, FIELDS, LATER, LATER_COUNTS, LEVELS, MAPPING_FIELDS
from truetalent.batting.names import slug
from truetalent.batting.stat_table import STATS
from truetalent.batting.wording import counted, listed
from truetalent.errors import InvalidInputError, quoted
from truetalent.intake import cells, vocabulary
from truetalent.intake.columns import Groups, Lines, stacked
from truetalent.intake.dates import days_of
from truetalent.intake.options import PAIR, PROJECTIONS
from truetalent.intake.rows import MOST_IN_A_DAY
from truetalent.intake.sources import ALL_TEAMS
from truetalent.intake.table import NAMING, Faults, Table
from truetalent.limits import MAX_AT_BATS, MAX_HISTORY
from truetalent.stats.arrays import Bools, Floats

# In more at-bats than this, hardly anyone goes without a hit, a walk or a strikeout.
_SHORT_LINE = 30
# Projected counts are rounded, which in fewer at-bats than this spoils the rates made from them.
_FULL_PROJECTION = 100


def target_level(table: Table) -> str:
    asked = table.layout.request.options.target_level
    written = dict.fromkeys(table.text("level").mapped(cells.level).tolist())
    levels = [each for each in written if each and not vocabulary.SEVERAL_LEVELS.fullmatch(each.lower())]
    target = cells.level(asked) if asked else levels[0] if len(levels) == 1 else LEVELS[0]
    if levels and target not in levels:
        message = (
            f"the file's levels are {listed(levels, quoted)}; choose one, as in target_level={levels[0]}"
        )
        raise InvalidInputError.at("target_level", message, option="target_level")
    return target


def read_lines(table: Table, target: str) -> Lines:
    """`season`, `month` and `day` are 0 where a line has none, and `level` at the target's."""
    layout, faults = table.layout, Faults(table)
    request, teams = layout.request, table.text("team").mapped(cells.label)
    is_total = table.text("team").mapped(cells.folded).test(ALL_TEAMS.fullmatch)
    is_total |= table.text("teams").parsed(cells.count)[0] > 1
    is_total |= table.text("split").mapped(cells.folded).test(vocabulary.ALL_MONTHS.fullmatch)
    kept = {
        name: column
        for name, column in table.texts.items()
        if name in ("name", "hand") or name.partition(".")[0] == "id"
    }
    kept |= {
        name: table.text(name).mapped(cells.label)
        for name in ("stint", "split", "class", "record")
        if name in table
    }
    level = _levels(table, target, is_total, faults)
    lines = _timed(
        Lines(table.rows, kept, {}).plus(team=teams, is_total=is_total, level=level), table, faults
    )
    faults.wanted &= _in_seasons(lines, faults.wanted, table)
    has_name = lines.text("name").test() | lines.text("id").test()
    if has_name.any():
        faults.unreadable(
            next(name for name in NAMING if name in layout.places), ~has_name, "write his name or id"
        )
    age = np.floor(table.text("age").parsed(cells.number)[0])
    lines = _with_roles(lines, table, faults).plus(
        age=np.where((age >= FIELDS["age"].low) & (age <= FIELDS["age"].high), age, np.nan),
        games=table.text("games").parsed(cells.count)[0] * (np.nan if layout.months else 1),
        **_figures(table, faults),
    )
    parts = [lines]
    if request.needs == PAIR:
        _check_rivals(table)
        parts = [
            lines.plus(month=np.full(len(lines), month), **_counts(faults, f"@{month}"))
            for month in layout.months
        ]
        parts = parts or [lines.plus(**_counts(faults, ""))]
    if faults.bad.any() and request.options.skip_bad_rows and (faults.wanted & ~faults.bad).any():
        rows, who = (
            table.rows[faults.bad],
            zip(*(lines.text(name).take(faults.bad).tolist() for name in ("id", "name")), strict=True),
        )
        ids = dict.fromkeys(
            player or slug(name) or str(row) for row, (player, name) in zip(rows, who, strict=True)
        )
        first = str(faults.problems[0]).partition(";")[0]
        request.note(
            f"Skipped {counted(len(rows), 'impossible row')}: {listed(rows, str)}. In {first}.",
            "skipped_rows",
            ids,
        )
    else:
        faults.finish()
    parts = [part.take(faults.wanted & ~faults.bad) for part in parts]
    return stacked(parts) if layout.months else parts[0]


def _parsed(faults: Faults, name: str, parse: Callable[[Any], float], remedy: str) -> Floats:
    values, bad = faults.table.text(name).parsed(parse)
    faults.unreadable(name, bad, remedy)
    return values


def _levels(table: Table, target: str, is_total: Bools, faults: Faults) -> Floats:
    request, written = table.layout.request, table.text("level").mapped(cells.level)
    if not written.test().any():
        if request.role == "minors":
            raise InvalidInputError.at(
                "level",
                f"no column gives it; add one headed Level, or name it, as in {request.advice(level='HEADER')}",
                option="columns",
            )
        return np.zeros(len(table))
    faults.unreadable("level", ~written.test() & ~is_total, "write the level, such as MLB or AAA")
    usable = LEVELS if target == LEVELS[0] else (target,)
    level = written.parsed(usable.index)[0]
    faults.wanted &= ~np.isnan(level) | faults.bad
    if len(out := written.take(~faults.wanted).tolist()):
        which = listed(list(dict.fromkeys(out)), quoted)
        request.note(
            f"Left out {counted(len(out), 'row')} at levels that can't be translated to {target}: {which}."
        )
    return level


def _timed(lines: Lines, table: Table, faults: Faults) -> Lines:
    """With each line's season, month, day and game."""
    layout, years = table.layout, table.text("season").mapped(cells.folded)
    season, bad = years.parsed(cells.season)
    written = season[season >= 0]
    if len(written) and written.max() < 100 and np.ptp(written) > 50:
        season += np.where(season > 50, 1900, 2000)
    elif "season" in table and "season" not in layout.chosen:
        # A college's Year is a class, and FanGraphs writes Total for a span of seasons.
        least = 0 if layout.keys[layout.places["season"]] == "season" else 1000
        if not (written >= least).any():
            lines, season = lines.plus(**{"class": years}) if least else lines, np.zeros(len(lines))
            del layout.places["season"]
    if "season" in layout.places:
        faults.unreadable("season", bad | ~(season <= 9999), "write the season's year, such as 2024")
    season = np.nan_to_num(season)
    month = np.nan_to_num(_parsed(faults, "month", cells.month, "write a month, such as 6 or June"))
    day, is_figures = np.zeros(len(lines)), layout.request.needs != PAIR
    by_game = not is_figures and not (table.text("at_bats").parsed(cells.count)[0] > MOST_IN_A_DAY).any()
    if "game" in table and by_game:
        lines = lines.plus(game=table.text("game").mapped(cells.text))
    dates = table.text("date").mapped(cells.folded)
    if not layout.months and (has_date := ~dates.test(cells.is_blank)).any():
        days, bad = days_of(dates)
        stints = Groups(*(lines.text(name).codes for name in ("name", "id", "team")), season, lines["level"])
        if is_figures or by_game or stints.differ(dates.codes).any():
            faults.unreadable(
                "date",
                bad & (has_date | (not is_figures)),
                "its day is not certain; write dates as 2024-04-05",
            )
            day = np.nan_to_num(days)
            season = season if "season" in layout.places else day // 10_000
            day, month = np.where((day > 0) & (day < 10_000), day + season * 10_000, day), day // 100 % 100
        elif len(np.unique(days)) == 1:  # The day of the export.
            day = np.nan_to_num(days)
    return lines.plus(season=season, month=month, day=day)


def _in_seasons(lines: Lines, wanted: Bools, table: Table) -> Bools:
    """The lines of the chosen season, and of those that can be its history."""
    request, season = table.layout.request, lines["season"]
    there = np.unique(season[wanted & (lines["level"] == 0)]).astype(int).tolist() or [0]
    asked = request.season
    if request.role != "players" or (asked is None and request.backtest):
        return (season <= (asked or np.inf)) & (season >= (asked or 0) - MAX_HISTORY) | (season == 0)
    if not there[-1] and (request.options.season is None or len(request.labels) > 1):
        return np.ones(len(lines), bool)
    # One past the last is opening day.
    if (
        asked is not None
        and asked not in there
        and (request.backtest or not there[-1] or asked != there[-1] + 1)
    ):
        option = "through_date" if request.options.season is None else "season"
        remedy = f"use one of {listed(there[::-1], str)}" if there[-1] else "it gives none, so leave this out"
        raise InvalidInputError.at(option, f"the file has no season {asked}; {remedy}", option=option)
    last = there[-1] if asked is None else asked
    return (season <= last) & (season >= last - MAX_HISTORY)


def _with_roles(lines: Lines, table: Table, faults: Faults) -> Lines:
    positions = table.text("position").mapped(cells.label)
    # FanGraphs' Pos may be a number of runs, and a leaderboard's a rank, past the ten places of a line-up.
    ranks = positions.parsed(lambda cell: float(re.sub(r"^[tT=]-?|[.=]$", "", cell)))[0]
    are_ranks = (
        np.all(np.diff(ranks) >= 0) and ranks[-1] > 10 and np.mean(ranks == np.arange(len(ranks)) + 1) > 0.5
    )
    if "position" not in table.layout.chosen and (are_ranks or ((ranks < 0) | (ranks % 1 > 0)).any()):
        positions = positions.mapped(lambda _: "")
        del table.layout.places["position"]
    # Where a column of flags is blank, he is unknown: that is how our own CSV says it.
    remedy = f"write true or false, or leave the column out with {table.layout.request.advice(pitcher='')}"
    flags = (
        _parsed(faults, "pitcher", cells.flag, remedy)
        if "pitcher" in table
        else positions.parsed(cells.pitches)[0]
    )
    return lines.plus(position=positions, pitcher=flags)


def _figures(table: Table, faults: Faults) -> dict[str, Floats]:
    """The numbers that are averaged, and not added, over a player's lines."""
    role, figures = table.layout.request.role, {}
    for name, place in table.layout.places.items():
        outer, _, inner = name.partition(".")
        if (inner and outer in MAPPING_FIELDS) or name in ("xba", "xwoba", *STATS):
            values = _parsed(faults, name, cells.number, "write a number, such as 0.291")
            if name in STATS and "%" in table.layout.header[place] and (values > 1).any():
                values = values / 100
            field = FIELDS[role if name in STATS else outer]
            high = STATS[name].ceiling if name in STATS else field.high
            faults.unreadable(
                name, (values < field.low) | (values > high), f"write a number from {field.low:g} to {high:g}"
            )
            figures[f"{role}.{name}" if name in STATS else name] = values
    if role in PROJECTIONS and "at_bats" in table:
        counts = {name: table.text(name).parsed(cells.number)[0] for name in COUNTS if name in table}
        for name, stat in STATS.items():
            is_telling = (counts["at_bats"] >= _FULL_PROJECTION) | (name == "avg")
            figures.setdefault(f"{role}.{name}", np.where(is_telling, stat.of(counts), np.nan))
    if table.layout.request.needs != PAIR:
        return {
            name: values
            for name, values in figures.items()
            if name.startswith(role) or (role == "statcast" and name in ("xba", "xwoba"))
        }
    if "future_at_bats" in table:
        figures["future_at_bats"] = _parsed(faults, "future_at_bats", cells.count, "write a whole number")
    return figures


def _check_rivals(table: Table) -> None:
    """Leaderboards repeat the column that they are sorted by, and then there is nothing to choose."""
    rivals: dict[str, list[int]] = {}
    for rival, place in table.layout.places.items():
        if (name := rival.partition("#")[0]) in COUNTS and name != rival:
            first, other = (table.text(each).parsed(cells.count)[0] for each in (name, rival))
            if not np.array_equal(first, other, equal_nan=True):
                rivals.setdefault(name, [table.layout.places[name]]).append(place)
    if rivals:
        raise table.layout.ambiguous(rivals)


def _counts(faults: Faults, suffix: str) -> dict[str, Floats]:
    """The counts of each row or, with a month's suffix, of that month's columns."""
    table, faults.suffix = faults.table, suffix
    has_later = all(LATER + name in table for name in PAIR)
    names = [name for name in (*COUNTS, *(LATER_COUNTS if has_later else ())) if name + suffix in table]
    counts = {}
    for name in names:
        values, bad = table.text(name + suffix).parsed(cells.count)
        remedy = f"write {name} as a whole number up to {MAX_AT_BATS:,}, with no separator"
        faults.unreadable(name, bad | (values > MAX_AT_BATS), remedy)
        # A column left empty throughout was not recorded.
        if name in PAIR or not np.isnan(values).all():
            counts[name] = np.nan_to_num(values) if suffix and name == "at_bats" else values
    omits_zeros = not suffix and _omits_zeros(counts, table)
    if omits_zeros:
        table.layout.request.note(
            "The file writes no zeros, or few, so blanks were read as 0 where that is plausible."
        )
    at_bats = counts["at_bats"]
    for name in (name for name in COUNTS if name in counts):
        is_usual = name in ("hits", "walks", "strikeouts")
        is_zero = (at_bats == 0) | (
            omits_zeros & ((at_bats <= _SHORT_LINE) | (not is_usual)) & (name != "at_bats")
        )
        counts[name] = np.where(np.isnan(counts[name]) & is_zero, 0, counts[name])
        if name in PAIR:
            faults.unreadable(name, np.isnan(counts[name]), f"write {name} as a whole number")
    check_line(counts, faults)
    check_line(counts, faults, LATER)
    return counts


def _omits_zeros(counts: dict[str, Floats], table: Table) -> bool:
    """Whether this is a sheet like the colleges', which has a blank or a dash for nearly every zero."""
    batted, others = counts["at_bats"] > 0, [counts[name] for name in COUNTS[2:] if name in counts]
    blanks = sum(np.count_nonzero(np.isnan(counts[name][batted])) for name in COUNTS[1:5] if name in counts)
    zeros = sum(np.count_nonzero(values[batted] == 0) for values in counts.values())
    if table.layout.source.is_college:
        return any(np.isnan(values).any() for values in counts.values())
    dashes = table.text("hits").test(lambda cell: cells.text(cell) in ("-", "–", "—")) & batted
    # One empty cell may be a slip; and where a long line has nothing but hits, nothing else was recorded.
    unrecorded = not others or (np.isnan(others).all(axis=0) & (counts["at_bats"] > _SHORT_LINE)).any()
    return bool(dashes.any() and not zeros) or (blanks > max(1, 2 * zeros) and not unrecorded)
