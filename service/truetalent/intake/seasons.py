"""Lines to players: a season added up, its later months set aside, and earlier seasons as history."""

from typing import Any

import numpy as np

from truetalent.batting.checks import checked_players
from truetalent.batting.players import History, Players
from truetalent.batting.wording import counted, listed
from truetalent.errors import InvalidInputError, TooLargeError
from truetalent.intake.groups import Groups
from truetalent.intake.headers import COUNTS, FEATURE
from truetalent.intake.lines import LATER, Lines
from truetalent.intake.options import FileOptions
from truetalent.intake.table import Column
from truetalent.limits import MAX_HISTORY
from truetalent.stats.arrays import Bools, Floats, Ints

BACKTEST_MONTH = 6


def wanted_lines(lines: Lines, options: FileOptions, backtest: bool) -> Bools:
    """The lines of the chosen season and of those that can be its history."""
    if options.season is None and backtest:
        return np.ones(len(lines), bool)
    seasons = np.unique(lines.season).astype(int).tolist()
    season = seasons[-1] if options.season is None else options.season
    if season not in seasons:
        there = (
            f"use one of {listed(seasons[::-1], str)}" if seasons[-1] else "it gives none, so leave this out"
        )
        raise InvalidInputError.at("season", f"the file has no season {season}; {there}")
    return (lines.season <= season) & (lines.season >= season - MAX_HISTORY)


def season_players(
    lines: Lines, players: Column, options: FileOptions, backtest: bool, max_players: int, notes: list[str]
) -> Players:
    # A group is one player's season, and his seasons stand together, the oldest first.
    years = Groups(players.codes, lines.season)
    season, latest = lines.season[years.first], lines.season.max()
    current = _backtest_seasons(lines, options, notes) if backtest else lines.season == latest
    counts = current & _through_month(lines, current, options, backtest, notes)
    chosen = np.flatnonzero(years.any(current if backtest else counts))
    if not len(chosen):
        raise InvalidInputError.at("through_month", "the season has no rows by then; choose a later month")
    absent = _absent(players.codes[years.first], season, chosen, options, backtest, notes)
    chosen = np.concatenate([each[np.argsort(years.first[each])] for each in (chosen, absent)])
    if len(chosen) > max_players:
        raise TooLargeError(
            f"The file has {len(chosen):,} players and the limit is {max_players:,}; send fewer."
        )

    first = years.first[chosen]
    # His busiest line speaks for him, and one that counts goes before one that doesn't.
    main = years.largest(np.where(np.isnan(lines.pitcher), -1, lines.at_bats) + 1e6 * counts)[chosen]
    columns: dict[str, Any] = {
        "id": [player if isinstance(player, str) else None for player in players.take(first).tolist()],
        "name": [name or None for name in lines.name.take(first).tolist()],
        "pitcher": lines.pitcher[main],
        "features": {},
    }
    for name, values in lines.numbers.items():
        if name in COUNTS:
            columns[name] = years.sum(np.where(counts, values, 0))[chosen]
        elif name.startswith(FEATURE):
            columns["features"][name.removeprefix(FEATURE)] = _mean(years, values, lines.at_bats, counts)[
                chosen
            ]
        elif name == "future_at_bats":
            columns[name] = years.max(np.where(counts, values, np.nan))[chosen]
    if backtest:
        for name, later in zip(COUNTS, LATER, strict=False):
            given = lines.numbers[later] if _has_later(lines) else lines.numbers[name] * ~counts
            columns[later] = years.sum(given)[chosen]
        if latest:
            columns["season"] = season[chosen]
    now = season[chosen] if backtest else np.full(len(chosen), latest)
    columns["history"] = history = _history(lines, years, players.codes[years.first], chosen, now)
    if latest:
        notes.append(_season_note(now, history))
    return checked_players(columns, backtest=backtest, rows=lines.rows[first], max_players=max_players)


def _has_later(lines: Lines) -> bool:
    return all(name in lines.numbers for name in LATER)


def _backtest_seasons(lines: Lines, options: FileOptions, notes: list[str]) -> Bools:
    """The lines of the seasons to score. One that is not given by month can only be history."""
    asked: Bools = np.ones(len(lines), bool) if options.season is None else lines.season == options.season
    if _has_later(lines):
        return asked
    seasons = Groups(lines.season)
    split = seasons.any(lines.month > 0)[seasons.of]
    if not (asked & split).any():
        message = (
            "a backtest needs what came later: a month column, or later_hits and later_at_bats; add them"
        )
        raise InvalidInputError.at("columns", f"{message}, or name them, as in columns=later_hits:H2")
    if whole := np.unique(lines.season[asked & ~split]).astype(int).tolist():
        notes.append(f"Not given by month, and so used as history only: {listed(whole, str)}.")
    return asked & split


def _through_month(
    lines: Lines, current: Bools, options: FileOptions, backtest: bool, notes: list[str]
) -> Bools:
    """The lines that fall in the part of their season that counts."""
    last = options.through_month
    if backtest and _has_later(lines):
        if last is not None:
            raise InvalidInputError.at("through_month", "the file has its own later counts; leave this out")
    elif backtest and last is None:
        last = BACKTEST_MONTH
    elif _has_later(lines):
        notes.append("The season's later counts are for backtests, and were left out.")
    monthly = lines.month[current].any()
    if last is None:
        if monthly:
            notes.append("Added up every month; through_month stops earlier.")
        return np.ones(len(lines), bool)
    if not monthly:
        raise InvalidInputError.at("through_month", "the season is not given by month; leave this out")
    if len(whole := lines.rows[current & (lines.month == 0)]):
        message = f"has no month, so it can't be cut at month {last}; write the month, or delete the row"
        raise InvalidInputError.at("month", message, int(whole[0]))
    notes.append(
        f"Added up the months through {last}; later ones are {'scored' if backtest else 'left out'}."
    )
    return lines.month <= last


def _absent(
    player: Ints, season: Floats, chosen: Ints, options: FileOptions, backtest: bool, notes: list[str]
) -> Ints:
    """Last season's groups of the players to keep who have no line in this one."""
    if backtest:
        if options.keep_absent:
            raise InvalidInputError.at("keep_absent", "absent players can't be scored; leave this out")
        return chosen[:0]
    last = season.max() - 1
    absent = np.flatnonzero((season == last) & ~np.isin(player, player[chosen]))
    who = f"{counted(len(absent), 'player')} of {last:.0f} with no row in {last + 1:.0f}"
    if options.keep_absent:
        notes.append(
            f"Kept {who}, from history alone." if len(absent) else "Nobody of last season is absent."
        )
        return absent
    if len(absent):
        notes.append(f"Left out {who}; keep_absent predicts them from history alone.")
    return chosen[:0]


def _mean(years: Groups, values: Floats, at_bats: Floats, counts: Bools) -> Floats:
    """A feature over a player's lines, weighted by at-bats. The same value on each comes back exactly."""
    given = np.where(counts, values, np.nan)
    highest = years.max(given)
    weights = np.where(np.isnan(given), 0, np.maximum(at_bats, 1e-9))
    below = years.sum(weights * np.nan_to_num(highest[years.of] - given))
    return highest - below / np.maximum(years.sum(weights), 1e-9)


def _history(lines: Lines, years: Groups, player: Ints, chosen: Ints, now: Floats) -> History:
    season = lines.season[years.first]
    # Seasons are under 10,000, so these ascend and each player's are far from the next one's.
    place = player * 20_000 + season
    here = player[chosen] * 20_000 + now
    starts = np.searchsorted(place, here - MAX_HISTORY)
    lengths = np.searchsorted(place, here) - starts
    owner = np.repeat(np.arange(len(chosen)), lengths)
    # The most recent first.
    entries = (starts + np.cumsum(lengths) - 1)[owner] - np.arange(len(owner))
    unknown = np.full(len(lines), np.nan)
    whole = {name: lines.numbers.get(name, unknown) for name in COUNTS}
    if _has_later(lines):
        later = {
            name: np.nan_to_num(lines.numbers[other]) for name, other in zip(COUNTS, LATER, strict=False)
        }
        # Strikeouts and home runs are known for the earlier part alone.
        whole = {
            name: whole[name] + later.get(name, np.where(later["at_bats"], np.nan, 0)) for name in COUNTS
        }
    totals = {name: years.sum(values)[entries] for name, values in whole.items()}
    return History(owner, {"seasons_ago": now[owner] - season[entries], **totals})


def _season_note(now: Floats, history: History) -> str:
    first, last = now.min(), now.max()
    used = f"Season {last:.0f}" if first == last else f"Seasons {first:.0f} to {last:.0f}"
    if not len(history):
        return f"{used}."
    players = counted(len(np.unique(history.player)), "player" if first == last else "player-season")
    return f"{used}, with earlier seasons as history for {players}."
