"""Each player's lines, added up into this season's and his history."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from truetalent.errors import Setting, refusal
from truetalent.intake.groups import Groups
from truetalent.intake.joins.seasons import Dated
from truetalent.intake.keys import Figure, Key
from truetalent.intake.players import stints
from truetalent.intake.players.outsiders import outsiders
from truetalent.intake.players.recent import recent_lines
from truetalent.intake.rows import YEAR, Rows
from truetalent.limits import MAX_HISTORY
from truetalent.sides.checks import checked_players
from truetalent.sides.fields import LATER
from truetalent.sides.line_checks import completed
from truetalent.sides.players import NO_HISTORY, Columns, History, Players, not_given
from truetalent.sides.wording import counted, listed
from truetalent.stats.arrays import Bools, Floats, Ints

# Forecasts, which say nothing of the games after a cut on whichever row they stand.
_KNOWN_BEFORE = ("baselines", "preseason_projection")
# Marks that the reading leaves on lines. They are told last, and only of the players who are kept.
_DONE = {
    "parted": "Kept namesakes apart, under the name of {}. Ids are surer.",
    "totalled": "Used the total row, and its parts only for his clubs, of {}.",
    "added": "Added up the teams' or stints' rows of {}.",
    "merged": "Took rows of one name as one man's, for {}.",
}
# More than any line's trials, and more than twice any season's number.
_OUTWEIGHS_TRIALS, _FAR_APART = 1e6, 20_000


@dataclass(frozen=True)
class _Seasons:
    lines: Rows
    # The lines by man, season and level; and by man.
    years: Groups
    men: Groups
    # For each player to predict, one of his lines of that season.
    at: Ints

    @property
    def counted(self) -> Bools:
        return self.lines.has("current") & self.lines.has("in_time")

    def total(self, name: str, which: Bools) -> Floats:
        return self.years.sum(np.where(which, self.lines[name], 0))[self.at]


def without_seasons_repeated(lines: Rows, now: float) -> Rows:
    """A season that two files give is taken from the first."""
    if not lines["file"].any():
        return lines
    file = np.where(lines.trials >= 0, lines["file"], np.nan)
    # This season's minors are history, and its majors are not.
    too_late = (file > 0) & (lines["season"] >= np.where(lines.has("level"), now + 1, now))
    again = file > lines.by(*YEAR).min(file)
    return lines.without(
        too_late | again, "of a season that another file gives, or that is too late for history"
    )


def added_up(lines: Rows, files: Dated, counts: Sequence[str], level: str | None) -> Players:
    """`counts` are the players' file's, and `level` is the league's if that file has levels."""
    request, years = lines.request, lines.by(*YEAR)
    shown = lines.has("current") & (lines.has("in_time") | request.backtest)
    at = np.flatnonzero(shown & (years.largest(shown) == np.arange(len(lines))))
    if not len(at):
        raise refusal("no row is of one level alone; export a row for each level", field="level")
    seasons = _Seasons(lines, years, lines.by("man"), at)
    columns = _who(seasons) | _counts(seasons, counts) | _figures(seasons) | {"history": _history(seasons)}
    if (recent := recent_lines(lines, seasons.counted)) is not None:
        columns.setdefault(lines.book.recent, _recent_time(seasons, counts, recent))
    played = seasons.counted & ~lines.has("is_absent")
    teams = stints.clubs_of(lines, years, played)
    columns["team"] = teams.take(at).tolist(None)
    if level:
        names = lines.text("level_name").take(at).array()
        columns["level"] = np.where(lines.has("is_absent")[at], level, names).tolist()
    if request.backtest and files.now:
        columns["season"] = lines["season"][at]
    players = checked_players(
        columns,
        side=lines.book.side,
        backtest=request.backtest,
        rows=lines.row_numbers[at],
        max_players=request.max_players,
    )
    for place, file in enumerate((files.players, *files.others)):
        _note_what_was_done(seasons, players, file, place)
    ids = {system: seasons.men.any_of(each).take(at).tolist(None) for system, each in lines.site_ids.items()}
    is_made = np.array([each is not None for each in players.given_ids]) & ~lines.has("id")[at]
    by_club = stints.trials_by_club(lines, years, played, teams, at)
    return replace(players, stints=by_club, other_ids=ids, id_from_name=is_made)


def _who(seasons: _Seasons) -> dict[str, Any]:
    lines, years, men, at = seasons.lines, seasons.years, seasons.men, seasons.at
    # His busiest line speaks for him, and one that counts goes before one that doesn't.
    standing = _OUTWEIGHS_TRIALS * (seasons.counted + lines["current"])
    main = years.largest(standing + np.where(lines["outsider"] >= 0, lines.trials, -1))[at]
    return {
        "id": [man if isinstance(man, str) else None for man in lines.text("man").take(at).tolist()],
        "name": lines.text("name").take(at).tolist(None),
        "position": lines.text("position").take(main).tolist(None),
        lines.book.side.outsider: outsiders(lines, years, men, main, seasons.counted),
        "age": _ages(seasons, main),
        **{
            name: men.any_of(lines.text(name)).take(at).tolist(None)
            for name in lines.book.labels
            if name in lines
        },
    }


def _ages(seasons: _Seasons, main: Ints) -> Floats:
    """By his birth date, or else as his own line has it, or else as any other does."""
    lines, men, at = seasons.lines, seasons.men, seasons.at
    born = lines["season"] - lines["age"]
    year = np.where(np.isnan(born[main]), men.max(born)[at], born[main])
    if "birth_year" not in lines:
        return lines["season"][at] - year
    by_birth = lines["season"][at] - men.max(lines["birth_year"])[at]
    age = lines.book.fields["age"]
    is_possible = (by_birth >= age.low) & (by_birth <= age.high)
    return np.where(is_possible, by_birth, lines["season"][at] - year)


def _counts(seasons: _Seasons, names: Sequence[str]) -> dict[str, Any]:
    lines, current = seasons.lines, seasons.lines.has("current")
    so_far = {name: seasons.total(name, seasons.counted) for name in names if name in lines.book.counts}
    if not lines.request.backtest:
        return so_far
    if lines.has_later:
        return so_far | {
            name: seasons.total(name, current) for name in names if name in lines.book.later_counts
        }
    return so_far | {LATER + name: seasons.total(name, current & ~seasons.counted) for name in so_far}


def _recent_time(seasons: _Seasons, names: Sequence[str], which: Bools) -> Floats:
    book = seasons.lines.book
    line = {name: seasons.total(name, which) for name in names if name in book.counts}
    return np.rint(np.nan_to_num(book.recent_time(line | completed(line, book.side))))


def _figures(seasons: _Seasons) -> dict[str, Any]:
    lines, in_time = seasons.lines, seasons.lines.has("in_time")
    columns: dict[str, Any] = defaultdict(dict)
    for key in lines.numbers:
        if isinstance(key, Figure) and (lines.request.backtest or key.field != "baselines"):
            usable = in_time | (key.field in _KNOWN_BEFORE)
            columns[key.field][key.name] = _figure(seasons, key, usable)[seasons.at]
        elif key in lines.book.measures:
            columns[str(key)] = _figure(seasons, key, in_time)[seasons.at]
        elif key in lines.book.own_numbers:
            columns[str(key)] = seasons.years.max(np.where(in_time, lines[key], np.nan))[seasons.at]
    return dict(columns)


def _figure(seasons: _Seasons, key: Key, usable: Bools | bool) -> Floats:
    """A season's figure: the latest in a file of figures, or else its mean over the lines, by trials."""
    lines, years = seasons.lines, seasons.years
    given = np.where(usable, lines[key], np.nan)
    weights = np.where(np.isnan(given), 0, np.fmax(lines.trials, 1e-9))
    # From the highest, so that the same value on every line comes back exactly.
    highest = years.max(given)
    shortfall = years.sum(weights * np.nan_to_num(highest - given)) / years.sum(weights).clip(1e-9)
    mean: Floats = highest - shortfall
    is_figure = np.isnan(lines.trials) & ~np.isnan(given)
    if not is_figure.any():
        return mean
    latest = years.largest(np.where(is_figure, np.where(lines.has("day"), lines["day"], np.inf), -1))
    return np.where(is_figure[latest], given[latest], mean)


def _his_lines(seasons: _Seasons, heads: Ints) -> tuple[Ints, Ints]:
    """For each of these lines of each player, up to his own season: his position, and the line."""
    lines, at = seasons.lines, seasons.at
    # These ascend over `heads`, and each man's are far from the next one's.
    place = lines.codes("man") * _FAR_APART + lines["season"]
    starts = np.searchsorted(place[heads], place[at] - MAX_HISTORY)
    lengths = np.searchsorted(place[heads], place[at], "right") - starts
    owner = np.repeat(np.arange(len(at)), lengths)
    # The most recent first.
    return owner, heads[(starts + np.cumsum(lengths) - 1)[owner] - np.arange(len(owner))]


def _history(seasons: _Seasons) -> History:
    lines, years = seasons.lines, seasons.years
    played = lines.trials >= 0
    so_far = played & lines.has("in_time")
    if not (played & (lines.has("level") | (lines["season"] < lines["season"][seasons.at].max()))).any():
        return NO_HISTORY
    parts, teams = stints.history_lines(lines, years, played)
    owner, rows = _his_lines(seasons, parts.heads)
    ago = lines["season"][seasons.at][owner] - lines["season"][rows]
    kept = np.where(ago > 0, parts.any(played)[rows], (parts.any(so_far) & lines.has("level"))[rows])
    owner, rows, ago = owner[kept], rows[kept], ago[kept]
    numbers = {"seasons_ago": ago}
    if not len(rows):
        return History(owner, numbers)
    if lines["level"].any():
        numbers["level"] = lines["level"][rows]

    played_later = np.any([lines.has(LATER + name) for name in lines.book.side.required], axis=0)

    def counts_by(groups: Groups) -> dict[str, Floats]:
        counts = {name: not_given(len(rows)) for name in lines.book.counts}
        for name in filter(lines.__contains__, lines.book.counts):
            # A count that is known only up to the cut is not known for the season.
            whole = lines[name] + np.where(played_later, lines[LATER + name], 0)
            earlier, this = (groups.sum(np.where(which, whole, 0))[rows] for which in (played, so_far))
            counts[name] = np.where(ago > 0, earlier, this)
        return counts

    counts = counts_by(parts)
    numbers |= {name: values for name, values in counts.items() if name in lines}
    measures = [name for name in lines.book.measures if name in lines]
    of_season = counts_by(years) if measures else {}
    for name in measures:
        numbers[name] = _figure_of_parts(seasons, parts, name, rows, (counts, of_season))
    return History(owner, numbers, teams.take(rows).tolist(None))


def _figure_of_parts(
    seasons: _Seasons, parts: Groups, name: str, rows: Ints, counts: tuple[Columns, Columns]
) -> Floats:
    """A stint's own figure where the lines have theirs, or else its season's. `counts` are those two's."""
    lines, years, field = seasons.lines, seasons.years, seasons.lines.book.fields[name]
    figures = _figure(seasons, name, True)[rows]
    if field.expects:
        # It is set against the line that it stands in, so each stint has the season's surplus.
        side = lines.book.side
        of_stint, of_season = (
            side.stats[field.expects].of({**each, **completed(each, side)}) for each in counts
        )
        figures = np.clip(figures + np.nan_to_num(of_stint - of_season), field.low, field.high)
    is_of_a_line, is_given = lines.trials >= 0, ~np.isnan(lines[name])
    varies = years.differ(lines[name]) | years.any(is_of_a_line & ~is_given)
    has_own = (varies & ~years.any(is_given & ~is_of_a_line))[rows]
    if not has_own.any():
        return figures
    return np.where(has_own, _figure(replace(seasons, years=parts), name, True)[rows], figures)


def _note_what_was_done(seasons: _Seasons, players: Players, file: Rows, place: int) -> None:
    lines, request = seasons.lines, file.request
    for mark, message in _DONE.items():
        if mark not in file or not file.has(mark).any():
            continue
        if not (done := seasons.men.any(lines.has(mark) & (lines["file"] == place))[seasons.at]).any():
            continue
        at = seasons.at[done]
        # In a backtest a man is a player in each of his seasons.
        at = np.sort(at[Groups(lines.codes("man")[at]).heads])
        text = message.format(f"{counted(len(at), 'player')}: {listed(at, lines.who)}")
        if mark == "merged":
            remedy = (" If two, add ids or set ", Setting("repeated_rows", "separate"), ".")
            request.note((text, *remedy), "merged_by_name", players.ids_of(done))
        else:
            request.note(text)
