"""Files to checked players, with notes on what was done."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from truetalent.errors import InvalidInputError, Problem, refusal
from truetalent.intake.choosing import table_in
from truetalent.intake.given import File, Files
from truetalent.intake.joins import joining, matching, people, seasons
from truetalent.intake.joins.matching import Matching
from truetalent.intake.keys import in_words
from truetalent.intake.lines.levels import target_level
from truetalent.intake.lines.periods import A_MONTH, A_YEAR
from truetalent.intake.lines.steps import lines_of
from truetalent.intake.players.absent import with_absent
from truetalent.intake.players.adding_up import added_up, without_seasons_repeated
from truetalent.intake.players.bare import bare_players
from truetalent.intake.players.cutting import with_cut
from truetalent.intake.request import Request
from truetalent.intake.rows import Rows
from truetalent.intake.scorebooks import SCOREBOOKS
from truetalent.intake.scorebooks.scorebook import Scorebook
from truetalent.limits import MAX_FILES, MAX_ROWS, check_limit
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
    # The last month in which any play counted, in a file by month or by day.
    last_month: int | None = None
    # An entry for each further file.
    matching: Sequence[Matching] = ()


def read_files(
    files: Files,
    options: FileOptions,
    covariates: Sequence[str],
    backtest: bool,
    max_players: int,
    fit_level: str | None = None,
) -> Reading:
    """A column of the players' file that one of the model's `covariates` names is read as that feature.

    `fit_level` is the level of the fit that the players are sent to, if they are not to be fitted.
    """
    check_limit(len(files), MAX_FILES, "parts")
    labels = _labels(files)
    if options.same and len(files) == 1:
        raise refusal("joins the men of two files, and there is one; leave this out", "same")
    book = SCOREBOOKS[options.side_of_records.name]
    asked = Request(
        options, book, backtest, max_players, covariates, fit_level, labels, file_name=files[0].name
    )
    table = table_in(files[0], asked)
    request = table.request
    further = [
        replace(request, label=label, file_name=file.name, covariates=(), notes=[])
        for file, label in zip(files[1:], labels[1:], strict=True)
    ]
    if table.layout.header.is_bare:
        return Reading(bare_players(table), request.notes)
    target = target_level(table)
    lines = lines_of(table, target)
    dated = seasons.dated(lines, _read_further(files[1:], further, lines, target))
    reading, entries = _joined_and_added(dated, target)
    return reading._replace(
        notes=[*request.notes, *(note for each in further for note in _notes_of(each)), *reading.notes],
        matching=[entries.get(each.label) or matching.unused(each) for each in further],
    )


def _labels(files: Files) -> list[str]:
    roles = [file.role for file in files]
    return [
        f"{role}{roles[: at + 1].count(role)}" if roles.count(role) > 1 else role
        for at, role in enumerate(roles)
    ]


def _read_further(
    files: Sequence[File], requests: Sequence[Request], players: Rows, target: str
) -> list[Rows]:
    others: list[Rows] = []
    # Registers come last, and only those of their people are kept whom the files before may hold.
    for file, request in sorted(zip(files, requests, strict=True), key=lambda pair: pair[0].role == "people"):
        with _naming(request):
            table = table_in(file, request)
            if request.role == "people":
                lines = people.register(
                    table, [players, *(it for it in others if it.request.role != "people")]
                )
            else:
                lines = lines_of(table, target)
        others.append(lines)
        check_limit(len(players) + sum(map(len, others)), MAX_ROWS, "rows")
    return others


@contextmanager
def _naming(request: Request) -> Iterator[None]:
    """A fault in a further file says which."""

    def named(problem: Problem) -> Problem:
        problem = replace(problem, field=".".join(filter(None, [request.label, problem.field])))
        return problem.followed_by(f"; see {request.file_name}" if request.file_name else "")

    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(map(named, error.errors)) from None


def _joined_and_added(files: seasons.Dated, target: str) -> tuple[Reading, dict[str, Matching]]:
    """With the `matching` of each further file that was of use, by its label."""
    if not files.others:
        return _added(files.players.plus(file=0), files, target), {}
    men = joining.men_of(files)
    everyone = joining.matched(men)
    reading = _added(joining.together(men, everyone), files, target)
    return reading, matching.of_files(men, everyone, reading.players)


def _added(lines: Rows, files: seasons.Dated, target: str) -> Reading:
    own, now = files.players, files.now
    lines = with_cut(lines, now)
    counts = [name for name in (*own.book.counts, *own.book.later_counts) if name in own]
    everyone = with_absent(without_seasons_repeated(lines, now), now)
    players = added_up(everyone, files, counts, target if "level_name" in own else None)
    for name in set(own.book.side.required).difference(counts):
        own.request.note(f"No column has {in_words(name)}, so they were worked out from each line.")
    summary = _summary(players, own.book, 0 if own.request.backtest else now)
    counted_lines = lines.has("current") & lines.has("in_time")
    last_month = int(lines["month"][counted_lines & (lines.trials > 0)].max(initial=0))
    last_day = _written(int(lines["day"][counted_lines].max(initial=0)))
    return Reading(players, [summary], int(now) or None, last_day, last_month or None)


def _written(day: int) -> str | None:
    year, month = day // A_YEAR, day % A_YEAR // A_MONTH
    return f"{year:04}-{month:02}-{day % A_MONTH:02}" if year else None


def _summary(players: Players, book: Scorebook, season: float) -> Note:
    marked, line = counted(int(players.is_outsider.sum()), book.words.outsider), book.words.totals(players)
    who = f"{counted(len(players), book.words.player)} ({marked} marked)"
    history = f", and history for {players.history_given.sum():,}" if len(players.history) else ""
    when = f"Season {season:.0f}. " if season > 0 else ""
    return Note(f"{when}Read {who}, with {line}{history}.")


def _notes_of(request: Request) -> list[Note]:
    """All that is only told of a further file is one note, so that a warning stands out."""
    told = [note.message for note in request.notes if not (note.code or note.option)]
    notes = [Note(" ".join(told))] if told else []
    notes += [note for note in request.notes if note.code or note.option]
    return [note.preceded_by(f"{request.title}: ") for note in notes]
