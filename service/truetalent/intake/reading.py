"""Files to checked players, with notes on what was done: bytes, sheets, a table, lines, men, seasons."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from truetalent.batting.fields import COUNTS, LATER_COUNTS
from truetalent.batting.notes import Note
from truetalent.batting.wording import counted
from truetalent.errors import InvalidInputError, quoted
from truetalent.intake.columns import Groups, Lines
from truetalent.intake.counting import counted_once
from truetalent.intake.formats import sheets_of
from truetalent.intake.formats.sheets import MAX_COLUMNS, MAX_ROWS, Sheet, past_limit
from truetalent.intake.given import File, Files
from truetalent.intake.headers import Layout
from truetalent.intake.identity import identified
from truetalent.intake.joining import joined
from truetalent.intake.lines import read_lines, target_level
from truetalent.intake.options import FileOptions, Request
from truetalent.intake.rows import player_rows
from truetalent.intake.seasons import Reading as Reading
from truetalent.intake.seasons import season_players
from truetalent.intake.table import find_table
from truetalent.limits import MAX_FILES, MAX_PLAYERS

_UNTOLD = ("row_name", "innings", "pitching", "games", "stint")


def read_files(
    files: Files,
    options: FileOptions,
    *,
    backtest: bool = False,
    max_players: int = MAX_PLAYERS,
    covariates: Iterable[str] | None = None,
) -> Reading:
    """A column of the players' file that one of the model's `covariates` names is read as that feature."""
    if len(files) > MAX_FILES:
        raise past_limit(MAX_FILES, "parts")
    roles = [file.role for file in files]
    labels = [
        role + str(roles[: at + 1].count(role)) * (roles.count(role) > 1) for at, role in enumerate(roles)
    ]
    request = Request(options, backtest, max_players, list(covariates or ()), labels)
    lines, target = _read(files[0], request, None)
    counts, parts, rows = [name for name in (*COUNTS, *LATER_COUNTS) if name in lines], [], len(lines)
    for file, label in zip(files[1:], labels[1:], strict=True):
        asked = replace(request, label=label, covariates=())
        with _named_by(label):
            parts.append((_read(file, asked, target)[0], asked))
        if (rows := rows + len(parts[-1][0])) > MAX_ROWS:
            raise past_limit(MAX_ROWS, "rows")
    last = lines["season"][lines["level"] == 0].max() or _season_from(parts, request)
    request = replace(request, is_dated=bool(last))
    now = request.season if last and request.season else last
    lines = lines.plus(file=np.zeros(len(lines)), season=lines["season"] + last * (not lines["season"].any()))
    oldest = lines["season"].min()
    for number, (part, asked) in enumerate(parts, start=1):
        if not len(part):
            asked.note("It has no rows of the seasons and levels that are used.", "ignored_input")
            continue
        if not part["season"].any():
            unwritten = oldest - 1 if asked.role == "history" else now if "projection" in asked.role else last
            part = part.plus(season=np.full(len(part), unwritten))
        oldest = part["season"].min() if asked.role == "history" else oldest
        if not (part["season"] <= now - (asked.role == "history" and not part["level"].any())).any():
            asked.note(f"Its seasons are too late for {now:.0f}, so it was not used.", "ignored_input")
        lines = joined(lines, part.plus(file=np.full(len(part), number)), asked)
    reading = season_players(lines, request, now, counts)
    players = reading.players
    sums = (
        counted(int(column.sum()), noun)
        for column, noun in ((players.hits, "hit"), (players.at_bats, "at-bat"))
    )
    who = counted(len(players), "player-season" if len(np.unique(players["season"])) > 1 else "player")
    pitchers = counted(np.count_nonzero(players.is_pitcher), "pitcher")
    reading.notes.insert(0, Note(f"Read {who} ({pitchers} marked), with {' in '.join(sums)}."))
    return reading


def _read(file: File, request: Request, target: str | None) -> tuple[Lines, str]:
    sheets = (
        [file.content]
        if isinstance(file.content, Sheet)
        else sheets_of(
            file.content, file.charset, request, lambda row: Layout(row[:MAX_COLUMNS], request).score()
        )
    )
    table = player_rows(find_table(sheets, request))
    layout, target = table.layout, target or target_level(table)
    lines = read_lines(table, target)
    used = (
        f"{name.partition('@')[0]} from {quoted(layout.header[at])}"
        for name, at in sorted(layout.places.items(), key=lambda each: each[1])
        if name not in _UNTOLD and "#" not in name and not name.startswith("id.")
    )
    request.note(
        f"Columns{f', as {layout.source.name} has them' * bool(layout.source.name)}: {'; '.join(used)}."
    )
    if not len(lines):
        return lines, target
    lines = identified(lines, layout)
    if request.role == "players" and not (request.season or request.backtest or request.options.keep_absent):
        _check_seasons(lines, layout)
    return counted_once(lines, layout), target


def _check_seasons(lines: Lines, layout: Layout) -> None:
    """A Year that nobody has two of may be his class, and choosing the latest would lose most players."""
    season, men = lines["season"], lines.text("man")
    are_few = "season" in layout.places and 2 * np.count_nonzero(season == season.max()) < len(lines)
    if (
        are_few
        and men.test(lambda man: isinstance(man, str)).all()
        and not Groups(men.codes).differ(season).any()
    ):
        message = (
            f"no player has two of these, so they may be classes and not seasons; use every row with "
            f"{layout.request.advice(season='')} or set the season"
        )
        raise InvalidInputError.at(layout.header[layout.places["season"]], message, option="columns")


def _season_from(parts: list[tuple[Lines, Request]], request: Request) -> float:
    """The season of a players' file that gives none, so that the other files' fall into place."""
    if request.season or not parts:
        return request.season or 0
    latest = {asked.role: 0.0 for _, asked in parts}
    for part, asked in parts:
        latest[asked.role] = max(latest[asked.role], part["season"].max(initial=0))
    history = latest.pop("history", 0)
    if season := max([history and history + 1, *latest.values()]):
        request.note(
            f"The players' file gives no season; from the others it was taken for {season:.0f}. Set season if it is not.",
            option="season",
        )
    return season


@contextmanager
def _named_by(label: str) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(
            replace(each, field=".".join(filter(None, [label, each.field]))) for each in error.errors
        ) from None
