"""Each row's level, and which of them is predicted. Lines of two levels are never added up.

`level_name` is the level as text. `level` is 0 for a line of the league that is predicted, and otherwise
its place in `LEVELS`, or a number past them for one that can't be translated.
"""

import numpy as np

from truetalent.errors import Setting, quoted, refusal
from truetalent.intake import cells
from truetalent.intake.column import Column
from truetalent.intake.request import Request, pairs_in
from truetalent.intake.rows import Rows
from truetalent.intake.sources import fangraphs
from truetalent.intake.vocabulary import NO_ONE_LEVEL
from truetalent.sides.fields import LEVELS
from truetalent.sides.wording import listed

MAJORS = LEVELS[0]


def with_level_names(table: Rows) -> Rows:
    request = table.request
    told = dict(pairs_in(request.options.levels, "levels", "minors:AAA,NPB:AAA"))
    of_file = next(
        (told[each] for each in (request.label, request.role, request.file_name) if each in told), ""
    )
    treated_as = {cells.level(level): cells.level(other) for level, other in told.items()}
    treated_as[""] = cells.level(of_file)
    written = _written_levels(table, unmarked="" if of_file or request.role == "minors" else MAJORS)
    names = written.mapped(cells.level).mapped(lambda level: treated_as.get(level, level))
    if request.role == "minors" and not names.filled.any():
        advice = _levels_advice(request, f"{request.label}:AAA")
        ways = ("if all its lines are of one, set ", advice, "; or add a column headed Level")
        raise refusal(("no column gives it; ", *ways), "levels", "level")
    return table.plus(level_name=names) if names.filled.any() else table


def _levels_advice(request: Request, pair: str) -> Setting:
    return Setting("levels", ",".join(filter(None, [request.options.levels, pair])))


def _written_levels(table: Rows, unmarked: str) -> Column:
    if "level" in table or table.layout.is_chosen("level"):
        return table.text("level")
    in_minors = table.text("league").test("AAA".__eq__)
    if in_minors.any() and not in_minors.all():
        advice = table.layout.header.advice(level=table.layout.places["league"])
        raise refusal(("holds several levels, which are never added up; set ", advice), "columns", "league")

    def after(team: object) -> str:
        marked = fangraphs.LEVEL_AFTER_TEAM.search(cells.label(team))
        return marked[1] if marked else unmarked

    levels = table.text("team").mapped(after)
    return levels if levels.test(LEVELS[1:].__contains__).any() else Column.blank(len(table))


def target_level(table: Rows) -> str:
    """The level of the league that is predicted, from the players' file."""
    request, names = table.request, table.text("level_name")
    there = [names.values[code] for code in np.unique(names.codes).tolist()]
    there = [level for level in there if not NO_ONE_LEVEL.fullmatch(level)]
    asked = cells.level(request.options.target_level)
    if request.fit_level and not asked:
        return request.fit_level
    target = asked or (there[0] if len(there) == 1 else MAJORS)
    if there and target not in there:
        advice = Setting("target_level", there[0])
        raise refusal(
            (f"the file's levels are {listed(there, quoted)}; choose one, as in ", advice), "target_level"
        )
    return request.fit_level or target


def at_usable_levels(table: Rows, target: str) -> Rows:
    """With `level`, which is NaN where a row should have said and has not."""
    if "level_name" not in table:
        return table.plus(level=0)
    names = table.text("level_name")
    level = names.parsed((LEVELS if target == MAJORS else (target,)).index)
    if table.request.is_sent_to_fit:
        # It may be the only line that he has.
        is_other = np.isnan(level) & ~names.test(NO_ONE_LEVEL.fullmatch)
        level = np.where(is_other, len(LEVELS) + names.codes, level)
    out = np.isnan(level) & (names.filled | table.has("is_total"))
    return table.plus(level=level).without(out, f"at several levels, or at one not translated to {target}")


def with_own_lines(lines: Rows) -> Rows:
    """In a file that is sent to a fit, a man's own line is the one nearest to the fit's level."""
    if "level_name" not in lines:
        return lines
    request, level = lines.request, lines["level"]
    this_season = lines["season"] == (
        request.season if request.season and lines["season"].any() else lines["season"].max()
    )
    if asked := cells.level(request.options.target_level):
        is_own = this_season & lines.text("level_name").test(asked.__eq__)
    else:
        is_own = this_season & (level == lines.by("man").min(np.where(this_season, level, np.nan)))
    out = ~is_own & ((level >= len(LEVELS)) | (this_season & (level == 0)))
    return lines.plus(level=np.where(is_own, 0, level)).without(
        out, "at another level, which can't be history"
    )
