"""Files to checked players, with notes on what was done: bytes, sheets, a table, lines, men, seasons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from truetalent.errors import InvalidInputError, quoted, refusal
from truetalent.intake import identity, parsing, rows, seasons
from truetalent.intake.given import File, Files, Request
from truetalent.intake.lines import Lines
from truetalent.intake.table import find_table
from truetalent.limits import MAX_FILES, MAX_ROWS, check_limit
from truetalent.sides.fields import COUNTS, LATER_COUNTS, MAPPING_FIELDS
from truetalent.sides.file_options import FileOptions
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.wording import counted


class Reading(NamedTuple):
    players: Players
    notes: list[Note]
    season: int | None = None
    # The last day that counted, in a dated file.
    last_day: str | None = None
    # The last month in which an at-bat counted, in a file by month or by day.
    last_month: int | None = None


def read_files(
    files: Files, options: FileOptions, covariates: Sequence[str], backtest: bool, max_players: int
) -> Reading:
    """A column of the players' file that one of the model's `covariates` names is read as that feature."""
    check_limit(len(files), MAX_FILES, "parts")
    roles = [file.role for file in files]
    numbered = (f"{role}{roles[: at + 1].count(role)}" for at, role in enumerate(roles))
    labels = [each if roles.count(role) > 1 else role for role, each in zip(roles, numbered, strict=True)]
    request, others = Request(options, backtest, max_players, covariates, [], labels), []
    lines, target = _read(files[0], request, "")
    counts = [name for name in (*COUNTS, *LATER_COUNTS) if name in lines]
    for file, label in zip(files[1:], labels[1:], strict=True):
        try:
            others.append(_read(file, replace(request, label=label, covariates=()), target)[0])
        except InvalidInputError as error:
            named = (replace(each, field=f"{label}.{each.field or ''}".strip(".")) for each in error.errors)
            raise InvalidInputError(named) from None
        check_limit(len(lines) + sum(map(len, others)), MAX_ROWS, "rows")
    lines, now = _together(lines.plus(file=0), others)
    lines = seasons.with_cut(lines, now)
    players = seasons.season_players(lines, now, counts)
    who = f"{counted(len(players), 'player')} ({counted(int(players.is_pitcher.sum()), 'pitcher')} marked)"
    line = f"{counted(int(players.hits.sum()), 'hit')} in {counted(int(players.at_bats.sum()), 'at-bat')}"
    history = f", and history for {players.history_given.sum():,}" * bool(len(players.history))
    request.note(f"Season {now:.0f}. " * (now > 0 and not backtest) + f"Read {who}, with {line}{history}.")
    day = f"{lines['day'][lines.has('current') & lines.has('in_time')].max(initial=0):08.0f}"
    last_day = f"{day[:4]}-{day[4:6]}-{day[6:]}" if int(day[:4]) else None
    played = lines.has("current") & lines.has("in_time") & (lines["at_bats"] > 0)
    last_month = int(lines["month"][played].max(initial=0)) or None
    return Reading(players, request.notes, int(now) or None, last_day, last_month)


def _read(file: File, request: Request, target: str) -> tuple[Lines, str]:
    table = rows.player_rows(find_table(file, request))
    layout, target = table.layout, target or parsing.target_level(table)
    if "history" in layout.header and len(request.labels) > 1:
        raise refusal("can't be joined to other files; send it as a file too", field="history")
    lines = parsing.parsed_lines(table, target)
    used = {at: name.partition("@")[0] for name, at in reversed(layout.places.items()) if name != "row_name"}
    pairs = ((used[at], layout.header[at]) for at in sorted(used))
    columns = "; ".join(name if name == header else f"{name} from {quoted(header)}" for name, header in pairs)
    request.note(f"Columns{f', as {layout.source.name} has them' * bool(layout.source.name)}: {columns}.")
    if not len(lines):
        return lines, target
    lines, season = identity.identified(lines), lines["season"]
    # A Year that nobody has two of may be his class, and choosing the latest would lose most players.
    is_unasked = request.is_main and not (request.season or request.backtest or request.options.keep_absent)
    are_few = "season" in layout.places and np.mean(season == season.max()) < 0.5 and lines.has("name").all()
    if is_unasked and are_few and not lines.by("man").differ(season).any():
        advice = f"use every row with {request.advice(season='')} or set the season"
        raise refusal(f"no player has two of these, so they may be classes; {advice}", "columns", "season")
    return rows.counted_once(lines), target


def _together(lines: Lines, others: list[Lines]) -> tuple[Lines, float]:
    """All the files' lines, each in its season; and the season to predict, or 0 if no file gives one."""
    request, last = lines.request, lines["season"][~lines.has("level")].max(initial=0)
    if not last and others:
        lines = lines.plus(season=(last := request.season or _season_among(others, request)))
    now, oldest = (last and request.season) or last, lines["season"].min(initial=last)
    for number, other in enumerate(others, start=1):
        is_history, is_projection = other.request.role == "history", other.request.role in MAPPING_FIELDS
        if not other["season"].any():
            other = other.plus(season=oldest - 1 if is_history else now if is_projection else last)
        oldest = other["season"].min(initial=now) if is_history else oldest
        ago = now - other["season"] - (is_history & ~other.has("level"))
        if not ((ago == 0) | ((ago > 0) & (request.backtest or not is_projection))).any():
            other.request.note("It has no rows of the seasons and levels that are used.", "ignored_input")
        else:
            lines = identity.joined(lines, other.plus(file=number, is_projection=is_projection))
    return lines, float(now)


def _season_among(others: list[Lines], request: Request) -> int:
    """The players' season, where only other files give any. History may end with it, or before it."""
    last, is_history = max((int(it["season"].max(initial=0)), it.request.role == "history") for it in others)
    if last and is_history:
        advice = f"set season={last + 1} if that was last season, or season={last} if it is this one"
        raise refusal(f"the players' file gives none, and the history ends in {last}; {advice}", "season")
    if last:
        request.note(f"The players' season, not given, was taken for {last}.", option="season")
    return last
