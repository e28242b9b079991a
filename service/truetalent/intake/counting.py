"""Counting everything once: a total or its parts, and one record of each game."""

import numpy as np

from truetalent.batting.fields import COUNTS
from truetalent.intake.lines import PERIOD, YEAR, Groups, Lines
from truetalent.intake.rows import MOST_IN_A_DAY
from truetalent.stats.arrays import Bools

# Few have more at-bats in a game.
_LONG_GAME = 6
_ADD, _SEPARATE, _LAST = (f"set repeated_rows={way}" for way in ("add", "separate", "last"))


def counted_once(lines: Lines) -> Lines:
    """The lines that, added up, give each player's seasons."""
    if order := lines.layout.source.records:
        rank = -lines.text("record").mapped(str.lower).parsed(order.index, len(order))
        lines = lines.without(rank < lines.by("man", *PERIOD).max(rank), "that record a game again")
    periods, has_lines = lines.by("man", *PERIOD), lines.request.has_lines
    lines = _totals_or_parts(lines, periods)
    if lines.options.repeated_rows != "add" or not has_lines:
        if has_lines and ("game" in lines or (lines.has("day") & lines.has("month")).any()):
            lines = _games_once(lines)
        elif periods.is_repeat.any():
            lines = _stints_once(lines, lines.by("man", *PERIOD))
    if not has_lines or lines["month"].all() or not lines["month"].any():
        return lines
    years, whole = lines.by(*YEAR), ~lines.has("month")
    totals, differs = whole & years.any(~whole), years.sum(np.where(whole, 1, -1) * lines["at_bats"]) != 0
    _refuse(lines, totals & differs, "has no month here, and this is not the sum of his months; write it")
    return lines.without(totals, "that only added up a player's months")


def _refuse(lines: Lines, bad: Bools, message: str, earlier: Groups | None = None) -> None:
    def told(at: int) -> str:
        return f"{lines.who(at, 'the player')} {message.format(earlier and lines.rows[earlier.first[at]])}"

    lines.refuse(bad, "id" if lines.has("id").any() else "name", told, "repeated_rows" * ("=" in message))


def _totals_or_parts(lines: Lines, periods: Groups) -> Lines:
    at_bats = np.nan_to_num(lines["at_bats"])
    # A row with no team is a total too, if it is the sum of two or more others.
    sums = ~lines.has("team") & ~lines.has("stint") & ~lines.has("day") & (periods.size > 2)
    sums &= (2 * at_bats == periods.sum(at_bats)) & (2 * lines["hits"] == periods.sum(lines["hits"]))
    sums &= lines.has("team").any() or lines.options.repeated_rows != "add"
    totals = lines.has("is_total") | sums
    # With nothing beside them to be the totals of, two totals are a repeat.
    if not (totals := totals & (periods.any(~totals) | (periods.size == 1))).any():
        return lines
    # A man who also changed leagues has a total for each league, and a larger one for all.
    chosen = totals & (periods.largest(np.where(totals, at_bats, -1)) == np.arange(len(lines)))
    short = chosen & (periods.sum(at_bats * ~totals) > at_bats) & ("split" not in lines)
    _refuse(lines, short, "has fewer at-bats in this total than in its parts; correct it, or use ids")
    if (used := chosen & (periods.size > 1)).any():
        lines.request.note(f"Used the total row, and left out its parts, of {lines.players(used)}.")
    # A total takes the teams of its parts, and any other row keeps its own.
    alike = Groups(np.where(periods.any(totals), -1 - periods.of, np.arange(len(lines))))
    teams = alike.joined(lines.text("team"), ~totals | ("split" in lines), lines.rows)
    return lines.plus(team=teams).take(chosen | ~periods.any(totals))


def _stints_once(lines: Lines, periods: Groups) -> Lines:
    stints = lines.by("man", *PERIOD, "team", "stint")
    at_bats, is_last = lines["at_bats"], lines.rows == stints.max(lines.rows)
    # Two stints with one team have another team between them.
    repeats = stints.is_repeat & ~(periods.differ(lines.key("team")) & (at_bats != at_bats[stints.first]))
    if lines.options.repeated_rows == "last":
        return lines.without(stints.any(repeats) & ~is_last, "that a later one replaces")
    ways = f"if the rows are parts of his line that don't overlap, {_ADD}; " * lines.request.has_lines
    ways += f"if they are two men's, {_SEPARATE}; " * (not lines.has("id").all() and "split" not in lines)
    _refuse(lines, repeats, f"is also in row {{}}; {ways}to keep only the last, {_LAST}", stints)
    if periods.is_repeat.any():
        lines.request.note(f"Added up the teams' or stints' rows of {lines.players(periods.is_repeat)}.")
    return lines


def _games_once(lines: Lines) -> Lines:
    years, at_bats, keeps_last = lines.by(*YEAR), lines["at_bats"], lines.options.repeated_rows == "last"
    order, before = np.lexsort((lines["day"], years.of)), np.arange(len(lines))
    before[order[1:]] = np.where(np.diff(years.of[order]) == 0, order[:-1], order[1:])
    never_fall = bool((at_bats >= at_bats[before]).all())
    if (too_many := (years.size > 1) & (at_bats > (_LONG_GAME if never_fall else MOST_IN_A_DAY))).any():
        ways = f"if the rows are totals to date, {_LAST}; " * never_fall + f"if each is a period, {_ADD}"
        _refuse(lines, too_many & (not (keeps_last and never_fall)), f"has too many for a game; {ways}")
        # What each day added can be cut at any date.
        follows, counts = before != np.arange(len(lines)), (name for name in COUNTS if name in lines)
        return lines.plus(**{name: lines[name] - follows * lines[name][before] for name in counts})
    lines.request.note("Each row was read as one game's.")
    games = lines.by("man", *PERIOD, "stint")
    twice, copies = games.size > 1, np.zeros(len(lines), bool)
    copies[twice] = Groups(games.of[twice], *(np.nan_to_num(lines[name][twice]) for name in COUNTS)).is_repeat
    if lines.has("game").all():
        unsure, out = games.is_repeat & ~copies, lines.rows < games.max(lines.rows)
    else:
        # In a doubleheader a man's two lines may be alike, but hardly everyone's, or time after time.
        days, seconds = lines.by(*PERIOD, "team"), games.is_repeat & (at_bats > 0)
        alike = copies & seconds
        pasted = (days.sum(alike) == days.sum(seconds)) & (days.sum(alike) > 1)
        unsure = out = copies & (pasted | (games.size > 3) | (alike.sum() > max(1, seconds.sum() / 2)))
    ways = f"if it is one game twice, {_LAST}; if it is two games, {_ADD}"
    _refuse(lines, unsure & (not keeps_last), f"is also in row {{}}, for the same day; {ways}", games)
    return lines.without(out, "repeating a game")
