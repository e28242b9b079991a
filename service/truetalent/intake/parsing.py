"""A table's cells as numbers, for the possible lines of the seasons and levels that are wanted."""

import re
from dataclasses import replace
from datetime import date, datetime
from functools import reduce

import numpy as np
from dateutil import parser

from truetalent.errors import quoted, refusal
from truetalent.identity.names import slug
from truetalent.intake import cells, vocabulary
from truetalent.intake.headers import PAIR
from truetalent.intake.lines import Column, Faults, Lines
from truetalent.intake.rows import MOST_IN_A_DAY
from truetalent.intake.sources import ALL_TEAMS
from truetalent.limits import MAX_AT_BATS, MAX_HISTORY
from truetalent.sides.fields import COUNTS, FIELDS, LATER, LATER_COUNTS, LEVELS, MAPPING_FIELDS
from truetalent.sides.line_checks import check_line
from truetalent.sides.roster import pitches
from truetalent.sides.stat_table import STATS
from truetalent.sides.wording import listed
from truetalent.stats.arrays import Bools, Floats

EXPECTED = ("xba", "xwoba")
# In more at-bats than this, hardly anyone goes without a hit, a walk or a strikeout.
_SHORT_LINE = 30
# Projected counts are rounded, which in fewer at-bats than this spoils the rates made from them.
_FULL_PROJECTION = 100
_NUMERIC = re.compile(r"(?:[a-z]+,? )?(\d\d?)[-/.](\d\d?)(?![\d:])")
_WITH_MONTH = re.compile(rf"\d{{4}}[-/.]\d|\d{{8}}\b|.*({'|'.join(vocabulary.MONTH_OF)})")
# A leap year that no file means; and a month that is written alone counts from its last day.
_UNWRITTEN = datetime(1604, 12, 31)


def target_level(table: Lines) -> str:
    asked, written = table.request.options.target_level, table.text("level").mapped(cells.level).tolist()
    levels = [each for each in dict.fromkeys(written) if not vocabulary.NO_ONE_LEVEL.fullmatch(each)]
    target = cells.level(asked) if asked else levels[0] if len(levels) == 1 else LEVELS[0]
    if levels and target not in levels:
        advice = f"choose one, as in target_level={levels[0]}"
        raise refusal(f"the file's levels are {listed(levels, quoted)}; {advice}", "target_level")
    return target


def parsed_lines(table: Lines, target: str) -> Lines:
    """`level` is 0 at the target's, and otherwise its place in `LEVELS`."""
    request, levels = table.request, table.text("level").mapped(cells.level)
    if request.role == "minors" and not levels.filled.any():
        raise refusal(f"no column gives it; set {request.advice(level='HEADER')}", "columns", "level")
    is_total = table.text("team").mapped(cells.folded).test(ALL_TEAMS.fullmatch)
    is_total |= table.text("split").mapped(cells.folded).test(vocabulary.ALL_MONTHS.fullmatch)
    is_total |= table.text("teams").parsed(cells.count) > 1
    level = levels.parsed((LEVELS if target == LEVELS[0] else (target,)).index) if levels.filled.any() else 0
    table = table.plus(is_total=is_total, depth=level)
    is_other = np.isnan(table["depth"]) & (levels.filled | is_total)
    table = table.without(is_other, f"at several levels, or at one not translated to {target}")
    faults, labels = Faults(table), ("stint", "split", "class", "record", "position")
    faults.unreadable("level", np.isnan(table["depth"]), "write the level, such as MLB or AAA")
    texts = {name: table.text(name).mapped(cells.label) for name in labels if name in table}
    teams = table.text("team").mapped(cells.label)
    spelling = {slug(team): team for team in reversed(teams.values)}
    teams = teams.mapped(lambda team: spelling[slug(team)])
    lines = replace(table, texts=texts | table.ids | {name: table.text(name) for name in ("name", "hand")})
    lines = _timed(lines.plus(level=np.nan_to_num(table["depth"]), team=teams), faults)
    faults.wanted = _in_seasons(lines, ~faults.bad)
    known = lines.has("name") | lines.has("id")
    faults.unreadable("name" if lines.has("name").any() else "id", ~known & known.any(), "say who he is")
    age, ages = np.floor(table.text("age").parsed(cells.number)), FIELDS["age"]
    lines = _with_roles(lines, faults).plus(age=np.where((age >= ages.low) & (age <= ages.high), age, np.nan))
    parts = [lines := lines.plus(**_figures(faults))]
    if request.has_lines:
        parts = [lines.plus(month=month, **_counts(faults, f"@{month}")) for month in table.layout.months]
        parts = parts or [lines.plus(games=table.text("games").parsed(cells.count), **_counts(faults, ""))]
    kept = faults.kept()
    return reduce(Lines.above, (part.take(kept) for part in parts))


class _Words(parser.parserinfo):
    def month(self, name: str) -> int | None:
        return vocabulary.MONTH_OF.get(name)


def _timed(lines: Lines, faults: Faults) -> Lines:
    """With season, month and day, each 0 where a line has none. A day is written as 20240405."""
    table, layout = faults.table, lines.layout
    season = table.text("season").parsed(cells.season)
    if len(years := season[season >= 0]) and years.max() < 100 and np.ptp(years) > 50:
        season += np.where(season > 50, 1900, 2000)
    elif "season" in table and "season" not in layout.chosen:
        # A college's Year is a class, and FanGraphs writes Total for a span of seasons.
        least = 0 if layout.keys[layout.places["season"]] == "season" else 1000
        if not (years >= least).any():
            lines, season = lines.plus(**{"class": table.text("season")} if least else {}), season * np.nan
            del layout.places["season"]
    faults.unreadable("season", ~(season <= 9999) & ("season" in layout.places), "write a year, such as 2024")
    month = faults.parsed("month", cells.month, "write a month, such as 6 or June")
    lines = lines.plus(season=np.nan_to_num(season), month=np.nan_to_num(month), day=0)
    by_game = not (table.text("at_bats").parsed(cells.count) > MOST_IN_A_DAY).any()
    lines = lines.plus(game=table.text("game").mapped(cells.text)) if "game" in table and by_game else lines
    dates = table.text("date").mapped(cells.folded)
    if layout.months or (is_blank := dates.test(cells.is_blank)).all():
        return lines
    day = np.nan_to_num(_days(dates))
    is_log = by_game or lines.by("name", "id", "team", "season").differ(day).any()
    if lines.request.has_lines and not is_log:
        return lines.plus(day=day * (np.ptp(day) == 0))  # At most the day of the export.
    remedy = "its day is not certain; write dates as 2024-04-05"
    faults.unreadable("date", (day == 0) & (lines.request.has_lines | ~is_blank), remedy)
    season = lines["season"] if "season" in layout.places else day // 10_000
    day += season * 10_000 * ((day > 0) & (day < 10_000))
    return lines.plus(season=season, month=day // 100 % 100, day=day)


def _days(dates: Column) -> Floats:
    numeric, reader = [match for match in map(_NUMERIC.match, dates.values) if match], parser.parser(_Words())
    # Whether 4/5 is in April or May shows only in the other dates.
    orders = [first for first in (False, True) if all(int(match[1 + first]) <= 12 for match in numeric)]

    def parse(text: str) -> float:
        ways = orders if _NUMERIC.match(text) else [False] if _WITH_MONTH.match(text) else []
        # Baseball-Reference marks the games of a doubleheader, and a suspended one.
        text = re.sub(r"\(\d\)|susp.*", "", text)[:40]
        (day,) = {reader.parse(text, _UNWRITTEN, ignoretz=True, dayfirst=first).date() for first in ways}
        # 75 is 1975: no game has been played in the years to come.
        year = day.year - 100 * (day.year > date.today().year + 1 and str(day.year) not in text)
        return year * 10_000 * (year != _UNWRITTEN.year) + day.month * 100 + day.day

    return dates.parsed(parse)


def _in_seasons(lines: Lines, wanted: Bools) -> Bools:
    """The lines of the chosen season, and of those that can be its history."""
    request, asked, season = lines.request, lines.request.season, lines["season"]
    there = np.unique(season[wanted & (lines["level"] == 0)]).astype(int).tolist() or [0]
    # One past the last is opening day; and of a file that gives none, the option says which season it is.
    may_be_any = len(request.labels) > 1 or not request.backtest
    others = [there[-1] + 1] * (not request.backtest) if there[-1] else [asked] * may_be_any
    if request.is_main and asked not in (None, *there, *others) and (there[-1] or request.options.season):
        remedy = f"use one of {listed(there[::-1], str)}" if there[-1] else "it gives none, so leave this out"
        option = "season" if request.options.season else "through_date"
        raise refusal(f"the file has no season {asked}; {remedy}", option)
    last = asked or (there[-1] if request.is_main and not request.backtest else np.nan)
    return np.where((season > last) | (season < last - MAX_HISTORY), season == 0, True)


def _with_roles(lines: Lines, faults: Faults) -> Lines:
    # FanGraphs' Pos may be a number of runs, and a leaderboard's a rank, past the ten places of a line-up.
    ranks = lines.text("position").parsed(lambda cell: cells.number(re.sub(r"^[tT=]-?|[.=]$", "", cell)))
    in_step = np.count_nonzero(ranks == np.arange(len(ranks)) + 1) > max(len(ranks), 10) / 2
    are_ranks = in_step and ranks[-1] > 10 and (np.diff(ranks) >= 0).all()
    if "position" not in lines.layout.chosen and (are_ranks or ((ranks < 0) | (ranks % 1 > 0)).any()):
        del lines.layout.places["position"], lines.texts["position"]
    if "pitcher" not in faults.table:
        return lines.plus(pitcher=lines.text("position").parsed(pitches))
    # A blank flag is unknown, whatever his position: that is how our own CSV says it.
    remedy = f"write true or false, or leave the column out with {lines.request.advice(pitcher='')}"
    return lines.plus(pitcher=faults.parsed("pitcher", cells.flag, remedy))


def _figures(faults: Faults) -> dict[str, Floats]:
    """The numbers that are averaged, and not added, over a player's lines."""
    table, role, figures = faults.table, faults.table.request.role, {}
    is_projection = role in MAPPING_FIELDS
    for name in table.layout.places:
        outer = role if name in STATS else name.partition(".")[0]
        if outer == role if is_projection else outer in (*EXPECTED, *MAPPING_FIELDS, "future_at_bats"):
            high = STATS[name].ceiling if name in STATS else FIELDS[outer].high
            remedy = f"write a number from {FIELDS[outer].low:g} to {high:g} (a percentage with its %)"
            key = f"{role}.{name}" if name in STATS else name
            figures[key] = faults.parsed(name, cells.number, remedy, high)
    counts = {name: table.text(name).parsed(cells.number) for name in COUNTS if is_projection}
    for name, stat in STATS.items() if is_projection else ():
        is_telling = (counts["at_bats"] >= _FULL_PROJECTION) | (name == "avg")
        figures.setdefault(f"{role}.{name}", np.where(is_telling, stat.of(counts), np.nan))
    return figures


def _counts(faults: Faults, suffix: str) -> dict[str, Floats]:
    """The counts of each row or, with a month's suffix, of that month's columns."""
    table, places, faults.suffix, counts, rivals = faults.table, faults.places, suffix, {}, {}
    for name in (*COUNTS, *(LATER_COUNTS if all(LATER + name in table for name in PAIR) else ())):
        keys = [key for key in places if key.partition("#")[0] == name + suffix]
        # Leaderboards repeat the column that they are sorted by, and then there is nothing to choose.
        if keys[1:] and len({table.text(key).parsed(cells.count).tobytes() for key in keys}) > 1:
            rivals[name] = [places[key] for key in keys]
        values = faults.parsed(name, cells.count, f"write {name} as a whole number", MAX_AT_BATS)
        # A column left empty throughout was not recorded.
        if name in PAIR or not np.isnan(values).all():
            counts[name] = np.nan_to_num(values) if suffix and name == "at_bats" else values
    if rivals:
        raise table.layout.ambiguous(rivals)
    if omits_zeros := not suffix and _omits_zeros(counts, table):
        table.request.note("The file writes no zeros, or few, so plausible blanks were read as 0.")
    for name in (name for name in COUNTS[1:] if name in counts):
        plausible = (counts["at_bats"] <= _SHORT_LINE) | (name not in ("hits", "walks", "strikeouts"))
        is_zero = np.isnan(counts[name]) & ((counts["at_bats"] == 0) | (omits_zeros & plausible))
        counts[name] = np.where(is_zero, 0, counts[name])
    for name in PAIR:
        faults.unreadable(name, np.isnan(counts[name]), f"write {name} as a whole number")
    check_line(counts, faults)
    check_line(counts, faults, LATER)
    return counts


def _omits_zeros(counts: dict[str, Floats], table: Lines) -> bool:
    """Whether this is a sheet like the colleges', which has a blank or a dash for nearly every zero."""
    batted, others = counts["at_bats"] > 0, [counts[name] for name in COUNTS[2:] if name in counts]
    blanks = sum(np.isnan(counts[name][batted]).sum() for name in COUNTS[1:5] if name in counts)
    zeros = sum((values[batted] == 0).sum() for values in counts.values())
    dashes = table.text("hits").test(lambda cell: cells.text(cell) in ("-", "–", "—")) & batted
    # One empty cell may be a slip; and where a long line has nothing but hits, nothing else was recorded.
    unrecorded = not others or (np.isnan(others).all(axis=0) & (counts["at_bats"] > _SHORT_LINE)).any()
    is_shown = (dashes.any() and not zeros) or (blanks > max(1, 2 * zeros) and not unrecorded)
    return bool(is_shown or (table.layout.source.is_college and np.isnan([*counts.values()]).any()))
