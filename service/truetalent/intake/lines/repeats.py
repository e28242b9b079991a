"""Counting each line once: a total or its parts, a game's several records, copies, and totals to date."""

import numpy as np

from truetalent.errors import Parts, Setting, Wording, parts_of
from truetalent.intake.groups import Groups
from truetalent.intake.lines.rates import ROUNDED
from truetalent.intake.rows import PERIOD, YEAR, Rows
from truetalent.stats.arrays import Bools, Floats, Ints

# A scorer's correction may take a hit away, but hardly ever.
_CORRECTIONS = 0.02
# Months seldom rise more often than this with never a fall.
_RISES_BY_CHANCE = 3
_ADD, _SEPARATE, _LAST = (Setting("repeated_rows", way) for way in ("add", "separate", "last"))


def counted_once(lines: Rows) -> Rows:
    """The lines that, added up, give each player's seasons."""
    lines = _totals_or_parts(_best_records(lines))
    if not lines.request.has_lines:
        return _stints_once(lines)
    if lines.request.options.repeated_rows == "add":
        return _months_or_seasons(lines)
    by_game = "game" in lines or bool((lines.has("day") & lines.has("month")).any())
    if (by_game or lines["month"].any()) and (gains := _gains(lines, by_game)):
        return gains
    return _months_or_seasons(_games_once(lines) if by_game else _stints_once(lines))


def _refuse(lines: Rows, bad: Bools, message: Wording, earlier: Groups | None = None) -> None:
    def told(at: int) -> Parts:
        also = f"is also in row {lines.row_numbers[earlier.first[at]]}" if earlier else ""
        return (f"{lines.who(at, 'the player')} {also}", *parts_of(message))

    lines.refuse(bad, "id" if lines.has("id").any() else "name", told)


def _hits(lines: Rows) -> Floats:
    """A pitcher's line need have none."""
    return np.nan_to_num(lines["hits"]) if lines.request.has_lines else lines["hits"]


def _best_records(lines: Rows) -> Rows:
    order = lines.layout.header.source.records
    if not order:
        return lines
    rank = lines.text("record").mapped(str.lower).parsed(order.index, len(order))
    return lines.without(rank > lines.by("man", *PERIOD).min(rank), "recording the same games again")


def _totals_or_parts(lines: Rows) -> Rows:
    periods, trials = lines.by("man", *PERIOD), np.nan_to_num(lines.trials)
    totals = lines.has("is_total") | _are_unmarked_totals(lines, periods)
    # With nothing beside them to be the totals of, two totals are a repeat.
    totals &= periods.any(~totals) | (periods.size == 1)
    if not totals.any():
        return lines
    # A man who also changed leagues has a total for each league, and a larger one for all.
    chosen = totals & (periods.largest(np.where(totals, trials, -1)) == np.arange(len(lines)))
    if "split" not in lines:
        is_short = chosen & (periods.sum(np.where(totals, 0, trials)) > trials)
        unit = lines.book.side.unit_words[1]
        _refuse(lines, is_short, f"has fewer {unit} in this total than in its parts; correct it, or use ids")
    # A total takes the teams of its parts, and any other row keeps its own.
    alike = Groups(np.where(periods.any(totals), -1 - periods.of, np.arange(len(lines))))
    teams = alike.in_order(lines.text("team"), ~totals | ("split" in lines), lines.row_numbers)
    by_club = _add_up_by_club(lines, periods, ~totals, chosen)
    whole = lines.plus(team=teams, totalled=chosen & (periods.size > 1))
    kept = np.where(by_club, ~totals, chosen | ~periods.any(totals))
    return _as_parts_of_totals(whole, lines, by_club, periods.largest(chosen)).take(kept)


def _add_up_by_club(lines: Rows, periods: Groups, parts: Bools, chosen: Bools) -> Bools:
    """The periods whose parts each have a club, and in every count add up to the total."""
    by_club = periods.any(chosen) & periods.differ(np.where(parts, lines.codes("team"), np.nan))
    by_club &= ~periods.any(parts & ~lines.has("team")) & (lines.request.has_lines and "split" not in lines)
    total = periods.largest(chosen)
    for name in (*lines.book.counts, *lines.book.later_counts):
        if name in lines and name not in ROUNDED:
            whole = lines[name][total]
            by_club &= np.isnan(whole) | (periods.sum(np.where(parts, lines[name], 0)) == whole)
    return by_club


def _as_parts_of_totals(whole: Rows, lines: Rows, by_club: Bools, total: Ints) -> Rows:
    """Such a part keeps its club, its counts and any figure that the total lacks. All else is the total's."""
    parts = whole.take(np.where(by_club, total, np.arange(len(lines))))
    own = {name: lines[name] for name in (*lines.book.counts, *lines.book.later_counts) if name in lines}
    for name in filter(lines.__contains__, lines.book.measures):
        own[name] = np.where(np.isnan(parts[name]), lines[name], parts[name])
    if "stint" in lines:
        parts = parts.plus(stint=lines.text("stint"))
    return parts.plus(team=lines.text("team").where(by_club, whole.text("team")), **own)


def _are_unmarked_totals(lines: Rows, periods: Groups) -> Bools:
    """A row with no team is a total too, if it is the sum of two or more others."""
    totals = ~lines.has("team") & ~lines.has("stint") & ~lines.has("day") & (periods.size > 2)
    for counts in (np.nan_to_num(lines.trials), _hits(lines)):
        totals &= 2 * counts == periods.sum(counts)
    are_all_parts = lines.request.options.repeated_rows == "add" and not lines.has("team").any()
    return totals & (not are_all_parts)


def _months_or_seasons(lines: Rows) -> Rows:
    if not lines["month"].any():
        return lines
    years, is_whole = lines.by(*YEAR), ~lines.has("month")
    totals = is_whole & years.any(~is_whole)
    differs = years.sum(np.where(is_whole, 1, -1) * lines.trials) != 0
    _refuse(lines, totals & differs, "has no month here, and this is not the sum of his months; write it")
    return lines.without(totals, "that only added up a player's months")


def _stints_once(lines: Rows) -> Rows:
    periods, stints = lines.by("man", *PERIOD), lines.by("man", *PERIOD, "team", "stint")
    # Two stints with one team have another team between them.
    came_back = periods.differ(lines.codes("team")) & (lines.trials != lines.trials[stints.first])
    repeats = stints.is_repeat & ~came_back
    if lines.request.options.repeated_rows == "last":
        is_last = lines.row_numbers == stints.max(lines.row_numbers)
        return lines.without(stints.any(repeats) & ~is_last, "that a later one replaces")
    ways: Parts = ()
    if lines.request.has_lines:
        ways += ("; if the rows are parts of his line that don't overlap, set ", _ADD)
    if not lines.has("id").all() and "split" not in lines:
        ways += ("; if they are two men's, set ", _SEPARATE)
    _refuse(lines, repeats, (*ways, "; to keep only the last, set ", _LAST), stints)
    return lines.plus(added=periods.is_repeat & ~lines.has("totalled"))


def _lines_before(lines: Rows, period: str) -> Ints:
    """For each line, the same man's one before it in the season, or itself."""
    years = lines.by(*YEAR)
    order, before = np.lexsort((lines[period], years.of)), np.arange(len(lines))
    before[order[1:]] = np.where(np.diff(years.of[order]) == 0, order[:-1], order[1:])
    return before


def _gains(lines: Rows, by_game: bool) -> Rows | None:
    """If the lines are totals to date, what each added to the one before, which can be cut anywhere."""
    before = _lines_before(lines, "day" if by_game else "month")
    follows = before != np.arange(len(lines))
    gains = {
        name: lines[name] - np.where(follows, lines[name][before], 0)
        for name in lines.book.counts
        if name in lines
    }
    gained, most = lines.plus(**gains), lines.book.most
    rises = follows & (gained.trials > 0) & (by_game | (lines["month"] > lines["month"][before]))
    if np.sum((_hits(gained) < 0) | (gained.trials < _hits(gained))) > _CORRECTIONS * rises.sum():
        return None
    if by_game:
        rises &= lines.trials > most.in_a_game
    elif rises.sum() <= _RISES_BY_CHANCE:
        rises &= lines.trials > most.in_a_month
    has_no_other_use = not by_game and not lines.by("man", *PERIOD).is_repeat.any()
    if lines.request.options.repeated_rows == "last" and (rises.any() or has_no_other_use):
        return gained
    ways = ("if these are totals to date, set ", _LAST, "; if each is a period, set ", _ADD)
    _refuse(lines, rises, ("never drops; ", *ways))
    return None


def _games_once(lines: Rows) -> Rows:
    too_many = (lines.by(*YEAR).size > 1) & (lines.trials > lines.book.most.in_a_day)
    _refuse(lines, too_many, ("has too many for a game; if each row is a period, set ", _ADD))
    lines.request.note("Each row was read as one game's.")
    if lines.has("game").all():
        # A game that is suspended may find him with the other club when it is resumed.
        games = lines.by("man", *PERIOD, "stint", "team")
        unsure = games.is_repeat & ~_are_copies(lines, games)
        out = lines.row_numbers < games.max(lines.row_numbers)
    else:
        games = lines.by("man", *PERIOD, "stint")
        unsure = out = _are_pasted_twice(lines, games)
    if lines.request.options.repeated_rows != "last":
        ways = ("if it is one game twice, set ", _LAST, "; if it is two games, set ", _ADD)
        _refuse(lines, unsure, (", for the same day; ", *ways), games)
    return _with_games_counted(lines.without(out, "repeating a game"))


def _with_games_counted(lines: Rows) -> Rows:
    """A row is a game, whatever a G beside it says: in a log that is often the game's number."""
    is_same_game = lines.has("game") & lines.by("man", *PERIOD).is_repeat
    return lines.plus(games=np.where(lines.has("game") | lines.has("day"), ~is_same_game, lines["games"]))


def _are_copies(lines: Rows, games: Groups) -> Bools:
    twice, copies = games.size > 1, np.zeros(len(lines), bool)
    counts = (np.nan_to_num(lines[name][twice]) for name in lines.book.plate_counts if name in lines)
    copies[twice] = Groups(games.of[twice], *counts).is_repeat
    return copies


def _are_pasted_twice(lines: Rows, games: Groups) -> Bools:
    """In a doubleheader a man's two lines may be alike, but hardly everyone's, or time after time."""
    copies, days = _are_copies(lines, games), lines.by(*PERIOD, "team")
    second_games = games.is_repeat & (lines.trials > 0)
    alike = copies & second_games
    everyones = (days.sum(alike) == days.sum(second_games)) & (days.sum(alike) > 1)
    time_after_time = alike.sum() > max(1, second_games.sum() / 2)
    pasted: Bools = copies & (everyones | (games.size > 3) | time_after_time)
    return pasted
