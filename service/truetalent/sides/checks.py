"""Records or columns, as users write them, to checked `Players`.

Each check runs over a whole column, and looks at single values only to name the ones at fault.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import Any

import numpy as np

from truetalent.errors import MAX_PROBLEMS, InvalidInputError, Problem, Setting, TooLargeError, quoted, worded
from truetalent.limits import MAX_FEATURES, MAX_HISTORY, MAX_HISTORY_LINES, MAX_PLAYERS, MAX_TEXT
from truetalent.sides.batting import BATTING
from truetalent.sides.fields import (
    LABEL_FIELDS,
    LATER,
    LEVELS,
    MAPPING_FIELDS,
    SIDES,
    fields_of,
    history_fields_of,
)
from truetalent.sides.line_checks import (
    anybody_has,
    check_line,
    check_projection,
    checked_numbers,
    completed,
    require,
)
from truetalent.sides.options import unknown_name
from truetalent.sides.players import NO_HISTORY, Columns, History, Players, nobody, not_given, unmatched
from truetalent.sides.side import Field, Side
from truetalent.sides.values import ColumnReader
from truetalent.stats.arrays import Bools, Ints

# A covariate or a coefficient of one of these names means something else.
_NO_FEATURES = ("id", "name", "hits", "at_bats", "pitcher", "intercept", "role")


def checked_players(
    given: Any,
    *,
    side: Side = BATTING,
    backtest: bool = False,
    bare_ids: bool = False,
    rows: Ints | None = None,
    max_players: int = MAX_PLAYERS,
) -> Players:
    """Check a list of records or a mapping of columns.

    A column is a list, with None for a value not given, or a float array, with NaN. `history` may be a
    ready `History`, and a field such as `features` a mapping of columns. `rows` are the numbers that name
    the players. With `bare_ids`, one who has an id or a name may have no line: matching gives him the fit's.
    """
    fields, count = fields_of(side), _count(given, side)
    if count > max_players:
        raise TooLargeError(f"{count:,} players were sent and the limit is {max_players:,}; send fewer.")
    reader = ColumnReader(np.arange(1, count + 1) if rows is None else rows)
    columns = given if isinstance(given, Mapping) else _columns(given, fields, side, reader)
    for name in () if backtest else columns:
        if fields[name].backtest_only:
            reader.refuse(name, "is for backtests only; leave it out")
    ids = reader.texts("id", columns.get("id"), integers=True)
    numbers = checked_numbers(columns, fields, side, reader)
    ids_alone = bare_ids and count > 0 and list(columns) == ["id"] and None not in ids
    if not ids_alone:
        require(side, numbers, reader, ids=_known_by(ids, columns) if bare_ids else None)
    if backtest:
        numbers |= completed(numbers, side, LATER)
        require(side, numbers, reader, LATER)
        check_line(numbers, reader, LATER, side)
        if "season" in numbers:
            reader.reject(
                "season", np.isnan(numbers["season"]), lambda _: "is given for others; give it here too"
            )
    history = columns.get("history")
    labels = {name: _labels(fields[name], columns[name], reader) for name in LABEL_FIELDS if name in columns}
    mappings: dict[str, Any] = {
        name: _mapping(fields[name], columns[name], side, reader)
        for name in MAPPING_FIELDS
        if name in columns
    }
    players = Players(
        reader.rows,
        ids,
        reader.texts("name", columns.get("name")),
        numbers,
        numbers.get(side.unit, not_given(count)),
        _history_given(history, count),
        nobody(count),
        *unmatched(count),
        side=side,
        history=_history(history, side, reader),
        labels={name: texts for name, texts in labels.items() if texts.count(None) < count},
        ids_alone=ids_alone,
        **mappings,
    )
    reader.finish()
    _check_unique(players, backtest)
    return players


def _known_by(ids: list[str | None], columns: Mapping[str, Any]) -> list[Any]:
    names = columns.get("name")
    return ids if names is None else [each or name or None for each, name in zip(ids, names, strict=False)]


def _count(given: Any, side: Side) -> int:
    fields = fields_of(side)
    if isinstance(given, list):
        return len(given)
    if not isinstance(given, Mapping):
        raise InvalidInputError.at("players", "must be a list of players or an object of equal-length arrays")
    unknown = list(islice((name for name in given if name not in fields), MAX_PROBLEMS))
    if unknown:
        raise InvalidInputError(_unknown(None, name, fields, side) for name in unknown)
    columns = {name: column for name, column in given.items() if not isinstance(column, History)}
    for outer in MAPPING_FIELDS:
        if isinstance(columns.get(outer), Mapping):
            _check_names(fields[outer], columns[outer], side)
            columns |= {f"{outer}.{name}": column for name, column in columns.pop(outer).items()}
    for name, column in columns.items():
        if not isinstance(column, list | np.ndarray):
            raise InvalidInputError.at(name, "must be an array; to send one player, put him in a list")
    lengths = list(map(len, columns.values()))
    count = max(lengths, key=lengths.count, default=0)
    if len(set(lengths)) > 1:
        message = "has {} values where other columns have {}; give one for each player, null if unknown"
        raise InvalidInputError(
            Problem(min(len(column), count) + 1, name, message.format(len(column), count))
            for name, column in columns.items()
            if len(column) != count
        )
    return count


def _unknown(row: int | None, name: object, known: Collection[str], side: Side, prefix: str = "") -> Problem:
    for other in SIDES.values():
        if name in fields_of(other) and name not in fields_of(side):
            said = (
                f"is a field of {other.name}, and this is {side.name}; leave it out, or fit with ",
                Setting("side", other.name),
            )
            return worded(said, prefix + str(name), row=row)
    if instead := side.instead.get(str(name).lower()):
        return Problem(row, prefix + str(name), f"is not a field; send {instead}")
    return Problem(row, prefix + str(name)[:MAX_TEXT], unknown_name(name, list(known)))


def _columns(records: list[Any], known: Collection[str], side: Side, reader: ColumnReader) -> dict[str, Any]:
    if not set(map(type, records)) <= {dict}:
        strays = np.array([not isinstance(record, Mapping) for record in records])
        message = f"must be an object with {' and '.join(side.required)}"
        reader.reject("" if reader.prefix else "players", strays, lambda _: message)
        reader.finish()
        records = list(map(dict, records))
    names = set().union(*records)
    if not names.issubset(known):
        pairs = ((row, name) for row, record in zip(reader.rows, records, strict=True) for name in record)
        unknown = (
            _unknown(int(row), name, known, side, reader.prefix) for row, name in pairs if name not in known
        )
        raise InvalidInputError(islice(unknown, MAX_PROBLEMS))
    return {name: list(map(dict.get, records, repeat(name))) for name in names}


def _labels(field: Field, column: Any, reader: ColumnReader) -> list[str | None]:
    texts = reader.texts(field.name, column)
    if field.choices and texts:
        reader.choices(field.name, texts, field.choices)
    return texts


def _history_given(column: Any, count: int) -> Bools:
    if column is None:
        return nobody(count)
    if isinstance(column, History):
        return np.bincount(column.player, minlength=count) > 0
    return np.array([seasons is not None for seasons in column], bool)


def _history(column: Any, side: Side, reader: ColumnReader) -> History:
    if column is None:
        return NO_HISTORY
    if isinstance(column, History):
        player, columns = column.player, {**column.numbers, "team": column.team}
    else:
        if not reader.has_types("history", column, {list}, "a list of earlier seasons"):
            return NO_HISTORY
        player = np.repeat(np.arange(len(column)), [len(seasons or ()) for seasons in column])
    if not len(player) or _is_too_long(np.bincount(player) * MAX_HISTORY / MAX_HISTORY_LINES, reader):
        return NO_HISTORY
    entries = ColumnReader(reader.rows[player], "history.", reader.problems)
    if not isinstance(column, History):
        columns = _columns(
            list(chain.from_iterable(filter(None, column))), history_fields_of(side), side, entries
        )
    numbers = checked_numbers(columns, history_fields_of(side), side, entries)
    require(side, numbers, entries)
    teams = entries.texts("team", columns.get("team"))
    history = History(player, numbers, teams if any(teams) else None)
    if "level" in history and (history["level"] < 0).any():
        # An unknown level has been refused, and would make the season look misdated or repeated too.
        return history
    ago, level = history.seasons_ago, np.fmax(history["level"], 0.0).astype(np.int64)
    entries.reject("seasons_ago", np.isnan(ago), lambda _: "is missing; send 1 for last season, and so on")
    message = f"is 0, which is this season; send 1 or more, or a level of {' or '.join(LEVELS[1:])}"
    entries.reject("seasons_ago", (ago == 0) & (level == 0), lambda _: message)
    career = player * len(LEVELS) + level
    is_further, is_repeated = _further_stints(career, history)
    lengths = np.bincount(career[~is_further], minlength=len(reader.rows) * len(LEVELS))
    _is_too_long(lengths.reshape(-1, len(LEVELS)).max(axis=1), reader)
    remedy = "add that season up, or give each of its lines its own team"
    entries.reject("seasons_ago", is_repeated, lambda _: f"stands twice in his history; {remedy}")
    return history


def _further_stints(career: Ints, history: History) -> tuple[Bools, Bools]:
    """The entries that are not their season's first; and those of them that no club sets apart."""
    club, ago = np.zeros(len(history), np.int64), history.seasons_ago
    if history.team:
        places = {team: place for place, team in enumerate(dict.fromkeys([None, *history.team]))}
        club = np.fromiter(map(places.__getitem__, history.team), np.int64, len(history))
    order = np.lexsort((club, ago, career))
    is_further, is_repeated = np.zeros((2, len(history)), bool)
    is_further[order[1:]] = (np.diff(career[order]) == 0) & (np.diff(ago[order]) == 0)
    # A line with no club sorts first, and may be the total of the others.
    is_repeated[order[1:]] = (np.diff(club[order]) == 0) | (club[order[:-1]] == 0)
    return is_further, is_further & is_repeated


def _is_too_long(seasons: Any, reader: ColumnReader) -> bool:
    message = f"is too long; send the last {MAX_HISTORY} seasons"
    return reader.reject("history", seasons > MAX_HISTORY, lambda _: message)


def _mapping(field: Field, column: Any, side: Side, reader: ColumnReader) -> Columns:
    if not isinstance(column, Mapping):
        usual = side.stats[side.usual_stat]
        example = f'"{usual.name}": {usual.mark}' if field.kind == "stats" else '"name": 0.291'
        if not reader.has_types(field.name, column, {dict}, f"an object such as {{{example}}}"):
            return {}
        names = set().union(*filter(None, column))
        _check_names(field, names, side, lambda name: _first_row(name, column, reader))
        column = {name: [given.get(name) if given else None for given in column] for name in names}
    checked = {}
    for name in sorted(column):
        high = side.stats[name].ceiling if field.kind == "stats" else field.high
        values = reader.numbers(f"{field.name}.{name}", column[name], field.low, high)
        # A covariate may name a feature that nobody has.
        if field.name == "features" or anybody_has(values):
            checked[name] = values
    if field.kind == "stats":
        check_projection(field.name, checked, side, reader)
    return checked


def _first_row(name: Any, column: list[Any], reader: ColumnReader) -> int:
    return int(reader.rows[next(at for at, given in enumerate(column) if given and name in given)])


def _check_names(
    field: Field, names: Any, side: Side, row_of: Callable[[Any], int | None] = lambda _: None
) -> None:
    if len(names) > MAX_FEATURES:
        raise InvalidInputError.at(field.name, f"has {len(names):,} names; send at most {MAX_FEATURES}")
    for name in names:
        if field.kind == "stats" and name not in side.public_stats:
            raise InvalidInputError.at(
                field.name, unknown_name(name, list(side.public_stats), "stat"), row_of(name)
            )
        usable = isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_TEXT
        if not usable or (field.name == "features" and (":" in name or name in _NO_FEATURES)):
            message = f"{quoted(name)} can't be a name here; use short text, no ':', that no field has"
            raise InvalidInputError.at(field.name, message, row_of(name))


def _check_unique(players: Players, by_season: bool) -> None:
    # Row numbers differ by themselves.
    if len(players) < 2 or all(given is None for given in players.given_ids):
        return
    ids = players.ids
    keys: Sequence[Any] = ids
    if by_season:
        keys = list(zip(np.nan_to_num(players["season"]).tolist(), ids, strict=True))
    if len(set(keys)) == len(keys):
        return
    first_row: dict[Any, int] = {}
    repeats = (
        Problem(
            row,
            "id",
            f"{quoted(text)} is also the id of row {first_row[key]}; give each his own id",
        )
        for row, key, text in zip(players.rows.tolist(), keys, ids, strict=True)
        if first_row.setdefault(key, row) != row
    )
    raise InvalidInputError(islice(repeats, MAX_PROBLEMS))
