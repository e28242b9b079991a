"""A file's bytes, or a table from anywhere else, to checked players and notes on what was done."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from truetalent.batting.checks import checked_players
from truetalent.batting.notes import Note
from truetalent.batting.players import Players
from truetalent.batting.wording import counted
from truetalent.errors import InvalidInputError, Problem, quoted
from truetalent.intake.groups import Groups
from truetalent.intake.headers import COUNTS, Layout, header_key
from truetalent.intake.identity import identify
from truetalent.intake.lines import LATER, Lines, read_lines
from truetalent.intake.merging import counted_once
from truetalent.intake.options import FileOptions, Request
from truetalent.intake.seasons import season_players, wanted_lines
from truetalent.intake.sheets import Sheet
from truetalent.intake.table import Column, Table, find_table
from truetalent.intake.text import decoded, delimited_sheet
from truetalent.limits import MAX_PLAYERS

# A zip archive, as xlsx is, and the container of the older xls.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'(\[\s*)?\{\s*"')
_MARKUP = re.compile(r"\s*<(!doctype|\?xml|!--|html|head|meta|style|body|div|table)", re.IGNORECASE)


def read_file(
    data: bytes,
    options: FileOptions,
    *,
    backtest: bool = False,
    max_players: int = MAX_PLAYERS,
    covariates: Iterable[str] | None = None,
) -> tuple[Players, list[Note]]:
    """Read delimited text, a workbook or a web page's table, whichever the content is.

    A column that one of the model's `covariates` names is read as that feature.
    """
    notes: list[str] = []
    request = Request(options, backtest, max_players, list(covariates or ()))
    table = find_table(_sheets(data, request, notes), request, notes)
    return read_table(table, request, notes), list(map(Note, notes))


def _sheets(data: bytes, request: Request, notes: list[str]) -> list[Sheet]:
    if data.startswith(_WORKBOOK_STARTS):
        from truetalent.intake.workbooks import workbook_sheets

        return workbook_sheets(data)
    text = decoded(data, request.options.encoding, notes)
    if not text or text.isspace():
        raise InvalidInputError.at(None, "The file is empty; export it again")
    if _JSON.match(text):
        raise InvalidInputError.at(None, "The file is JSON; name it .json, or send it as application/json")
    if _MARKUP.match(text):
        from truetalent.intake.pages import page_sheets

        return page_sheets(text)
    return [delimited_sheet(text, request.named)]


def read_table(table: Table, request: Request, notes: list[str]) -> Players:
    options, backtest = request.options, request.backtest
    start = len(notes)
    lines = read_lines(table, notes)
    lines = lines.take(wanted_lines(lines, options, backtest))
    _check_lines(lines, table.layout)
    who = identify(lines, options.repeated_rows, notes)
    if options.season is None and not (backtest or options.keep_absent):
        _check_seasons(lines, who, table.layout)
    kept = counted_once(lines, who, options.repeated_rows, notes)
    players = season_players(lines.take(kept), who.take(kept), options, backtest, request.max_players, notes)
    notes[start:start] = [_columns_note(table.layout), _totals_note(players), *_pitching_notes(table.layout)]
    return players


def _check_lines(lines: Lines, layout: Layout) -> None:
    """Check each line before any are added up, so that a slip is named by its own row and header."""
    counts = {name: lines.numbers[name] for name in COUNTS if name in lines.numbers}
    try:
        checked_players(counts, max_players=len(lines))
    except InvalidInputError as error:
        headers: dict[str | None, str] = {name: layout.header[place] for name, place in layout.places.items()}
        raise InvalidInputError(
            Problem(int(lines.rows[(each.row or 1) - 1]), headers.get(each.field) or each.field, each.message)
            for each in error.errors
        ) from None


def _check_seasons(lines: Lines, who: Column, layout: Layout) -> None:
    """A Year that nobody has two of may be his class, and choosing the latest would lose most players."""
    is_latest = lines.season == lines.season.max()
    if "season" not in layout.places or 2 * np.count_nonzero(is_latest) >= len(lines):
        return
    named = lines.name.test(bool) | lines.id.test(bool)
    if named.all() and not Groups(who.codes).differ(lines.season).any():
        message = (
            "no player has two of these, so they may be classes and not seasons; "
            "choose one with season, or use every row with columns=season:"
        )
        raise InvalidInputError.at(layout.header[layout.places["season"]], message)


def _columns_note(layout: Layout) -> str:
    shown = ("id", "name", "first_name", "last_name", "season", "month", "team", "pitcher", "position")
    order = [*shown, *COUNTS, *LATER, "future_at_bats", *(name for name in layout.places if "." in name)]
    used = [
        f"{name} from {quoted(layout.header[layout.places[name]])}" for name in order if name in layout.places
    ]
    for name in next(iter(layout.months.values()), ()):
        headers = ", ".join(quoted(layout.header[places[name]]) for places in layout.months.values())
        used.append(f"{name} from {headers}")
    return f"Columns: {'; '.join(used)}."


def _pitching_notes(layout: Layout) -> Iterator[str]:
    """Pitching tables have H and AB too, and there innings or ERA come first."""
    before_hits = layout.header[: layout.places.get("hits", 0)]
    if found := [header for header in before_hits if header_key(header) in ("ip", "era", "pera")]:
        yield f"The table has {quoted(found[0])}, as pitchers' do. Check that its hits are not hits allowed."


def _totals_note(players: Players) -> str:
    pitchers = int(players.is_pitcher.sum())
    unit = "player-season" if len(np.unique(players["season"])) > 1 else "player"
    return (
        f"Read {counted(len(players), unit)} ({counted(pitchers, 'pitcher')} marked), with "
        f"{counted(int(players.hits.sum()), 'hit')} in {counted(int(players.at_bats.sum()), 'at-bat')}."
    )
