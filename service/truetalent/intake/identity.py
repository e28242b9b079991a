"""Which lines are one man's: by id, or else by name, with namesakes told apart."""

import numpy as np

from truetalent.batting.names import slug
from truetalent.batting.wording import counted, listed
from truetalent.errors import InvalidInputError, quoted
from truetalent.intake.columns import Column, Groups, Lines
from truetalent.intake.headers import Layout
from truetalent.intake.options import PAIR
from truetalent.intake.rows import TEAMS
from truetalent.intake.table import problems
from truetalent.limits import MAX_TEXT
from truetalent.stats.arrays import Bools, Floats, Ints

# Nobody has had more in a season; and a trade adds only a few games to the most that anyone else has.
MOST_AT_BATS, MOST_GAMES, MOST_TEAMS = 750, 180, 5
TRADE_ALLOWANCE = 1.15
# With fewer rows, the busiest of them says little of the season's length.
LEAGUE_ROWS = 50


def periods_of(lines: Lines, *keys: Ints) -> Groups:
    """Lines that cover the same games."""
    return Groups(
        *keys, *(lines[name] for name in ("season", "level", "month", "day")), lines.text("game").codes
    )


def identified(lines: Lines, layout: Layout) -> Lines:
    """With `man`: his id or, where nothing would find him in another export, his row number."""
    request, ids = layout.request, lines.text("id")
    if (has_id := ids.test()).all():
        _check_names(lines, layout)
        return lines.plus(man=ids)
    if not has_id.any() and not lines.text("name").test().any():
        return lines.plus(man=_nameless(lines, layout))
    slugs = lines.text("name").mapped(lambda name: slug(name)[: MAX_TEXT - 50])
    men, is_named = np.array(slugs.tolist(), object), slugs.test()
    men[~is_named] = lines.rows[~is_named].tolist()
    by_name = is_named & (np.bincount(slugs.codes, ~has_id)[slugs.codes] > 0)
    shared = np.flatnonzero(by_name & (np.bincount(slugs.codes)[slugs.codes] > 1))
    # Figures are never added up, so there a repeated name is another man's.
    repeated_rows = request.options.repeated_rows if request.needs == PAIR else "separate"
    if len(shared) and repeated_rows != "add":
        apart = (_separated if repeated_rows == "separate" else _told_apart)(lines, slugs, shared, layout)
        changed = shared[np.array(apart, object) != men[shared]]
        men[shared] = apart
        if names := list(dict.fromkeys(lines.text("name").take(changed).tolist())):
            request.note(
                f"Kept namesakes apart under {counted(len(names), 'name')}: {listed(names, quoted)}. An id column is surer."
            )
    borrowed = np.zeros(len(lines), bool)
    if has_id.any():  # A row with no id takes the one that the same man has in another row.
        same = Groups(Column.of(men.tolist()).codes)
        unsure = ~has_id & same.differ(np.where(has_id, ids.codes, np.nan))[same.of]
        if found := problems(
            lines.rows,
            "id",
            unsure,
            lambda at: f"is empty, and several men are named {quoted(lines.text('name')[at])}; fill it in",
        ):
            raise InvalidInputError(found)
        borrowed = ~has_id & same.any(has_id)[same.of]
        ids = ids.take(np.where(borrowed, same.largest(has_id)[same.of], np.arange(len(lines))))
        men[has_id | borrowed] = ids.take(has_id | borrowed).tolist()
    if len(made := men[is_named & ~ids.test()]) and request.role == "players":
        request.note(f"With no id given, ids are made from names, such as {quoted(made[0])}.")
    man = Column.of(men.tolist())
    years = Groups(man.codes, lines["season"], lines["level"])
    traded = (
        years.differ(lines.text("team").codes) & ~years.any(lines["is_total"] > 0) & (repeated_rows != "add")
    )
    return lines.plus(man=man, id=ids, merged=borrowed | (traded[years.of] & ~has_id))


def _nameless(lines: Lines, layout: Layout) -> Column:
    """One player's own page or game log, or else a player a row."""
    request, periods = layout.request, periods_of(lines)
    stints = periods_of(lines, lines.text("team").codes, lines.text("stint").codes)
    # A doubleheader repeats a day, but most days are not doubleheaders.
    is_unique = len(lines) < 1.5 * len(stints) if lines["day"].any() else len(lines) == len(stints)
    is_one = (
        is_unique and periods.size.max() <= MOST_TEAMS + 1 and (len(periods) > 1 or lines["is_total"].any())
    )
    has_teams = lines.text("team").test().any()
    if (
        not is_one
        and "split" not in lines
        and layout.unplaced_names is not None
        and "name" not in layout.chosen
    ):
        advice = request.advice(name=layout.spelled(layout.unplaced_names))
        message = f"no known header names the players; if {quoted(layout.header[layout.unplaced_names])} does, set {advice}"
        raise InvalidInputError.at(
            "name", f"{message} (with nothing after name: they go by row number)", option="columns"
        )
    if (has_teams and is_unique and not is_one and len(lines) > 1) or (
        (is_one or has_teams) and (lines["at_bats"] > MOST_AT_BATS).any()
    ):
        raise InvalidInputError.at(None, TEAMS)
    if is_one or "split" in lines:
        request.note("With no names, the rows were read as one player's.")
        return Column([int(lines.rows[-1])], np.zeros(len(lines), np.int64))
    if lines["month"].any() and not layout.months and len(periods) > 1:
        raise InvalidInputError.at(
            "name", "the rows are of several players' months or games; add a column of names or ids"
        )
    request.note("No column names the players, so they go by row number.")
    return Column.of(lines.rows.tolist())


def _check_names(lines: Lines, layout: Layout) -> None:
    """An id that two men share is a shirt number or a slip, and their lines must not be added up."""
    ids, names = lines.text("id"), lines.text("name")
    years = Groups(ids.codes, lines["season"])
    first = years.first[years.of]
    renamed = np.flatnonzero(names.codes != names.codes[first])
    for at in renamed[Groups(first[renamed], names.codes[renamed]).first].tolist():
        his, other = (set(slug(names[each]).split("-")) - {""} for each in (at, first[at]))
        if his and other and his.isdisjoint(other):
            message = (
                f"{quoted(ids[at])} is also the id of {quoted(names[first[at]])} in row {lines.rows[first[at]]}; "
                f"give each player his own, or go by names with {layout.request.advice(id='')}"
            )
            raise InvalidInputError.at("id", message, int(lines.rows[at]), "columns")


def _separated(everyone: Lines, slugs: Column, shared: Ints, _: Layout) -> list[str | int]:
    """Namesakes by team, and where that is the same too, a man a row."""
    lines, slugs = everyone.take(shared), slugs.take(shared)
    names, teams = Groups(slugs.codes), lines.text("team").mapped(slug)

    def repeats(*keys: Ints) -> list[bool]:
        periods = periods_of(lines, slugs.codes, *keys)
        return names.any(periods.size[periods.of] > 1 + (lines["day"] > 0) * (lines["at_bats"] >= 0))[
            names.of
        ].tolist()  # type: ignore[no-any-return]

    columns = zip(
        slugs.tolist(), teams.tolist(), lines.rows.tolist(), repeats(), repeats(teams.codes), strict=True
    )
    return [
        row if alike else f"{name}-{team[:20]}" if clash else name
        for name, team, row, clash, alike in columns
    ]


def _told_apart(everyone: Lines, slugs: Column, shared: Ints, layout: Layout) -> list[str | int]:
    """Ids for the lines at `shared`, each with whatever sets its man apart: his age, pitching, or team."""
    lines, slugs = everyone.take(shared), slugs.take(shared)
    ids, teams = slugs.tolist(), lines.text("team").mapped(lambda team: slug(team)[:20] or "traded")

    def qualify(men: Ints, which: Bools, marks: Column) -> Ints:
        careers = Groups(men)
        for at in np.flatnonzero((careers.any(which) & careers.differ(marks.codes))[careers.of]).tolist():
            ids[at] = f"{ids[at]}-{marks[at]}"
        return Column.of(ids).codes

    born = _birth_years(lines, slugs.codes)
    wording, by_name = "born-{:.0f}" if lines["season"].any() else "age-{:.0f}", Groups(slugs.codes)
    men = qualify(
        slugs.codes, by_name.differ(born)[by_name.of], Column.of(np.abs(born).tolist()).mapped(wording.format)
    )
    periods = periods_of(lines, men)
    pitch = periods.differ(lines["pitcher"]) & ~periods.any(lines["is_total"] > 0) & ~lines["day"].any()
    men = qualify(
        men, pitch[periods.of], Column(["hitter", "pitcher"], (lines["pitcher"] == 1).astype(np.int64))
    )
    # Colleges don't trade, and many men share a surname and an initial.
    years = Groups(men, lines["season"], lines["level"])
    is_initial = years.any(slugs.test(lambda name: name[1:2] == "-"))
    unlike = layout.source.is_college or "class" in lines
    apart = years.differ(teams.codes) & ~years.any(lines["is_total"] > 0)
    apart &= unlike | (is_initial & years.differ(lines.text("position").codes))
    qualify(men, apart[years.of] | _cannot_be_one_man(everyone, shared, men), teams)
    return list(ids)


def _birth_years(lines: Lines, names: Ints) -> Floats:
    """The same for all of one man's lines, though his birthday may fall between two of his months."""
    born, periods, by_name = lines["season"] - lines["age"], periods_of(lines, names), Groups(names)
    exact = by_name.any(periods.differ(lines["age"])[periods.of])[by_name.of]
    order = np.lexsort((born, names))
    # An age that stands still over the seasons is today's.
    apart = (np.diff(born[order]) > np.where(exact[order][1:], 0, 1)) & (np.diff(lines["age"][order]) != 0)
    starts = np.append(True, (np.diff(names[order]) != 0) | apart)
    years = np.empty(len(order))
    years[order] = born[order][starts][np.cumsum(starts) - 1]
    return years


def _cannot_be_one_man(everyone: Lines, shared: Ints, men: Ints) -> Bools:
    lines = everyone.take(shared)
    periods, teams, is_total = periods_of(lines, men), lines.text("team"), lines["is_total"] > 0
    several = periods.differ(teams.codes) & ~periods.any(is_total | ~teams.test())
    # FanGraphs' total, - - -, stands in place of its parts, so a row beside it is another man's.
    totalled = periods.any(is_total & ~teams.test())
    if not (totalled & (periods.size > 2)).any():
        several |= totalled & periods.any(~is_total)
    # A file that totals its traded players would have totalled him.
    unlike = everyone["is_total"].any() | periods.differ(lines.text("hand").codes)
    unlike |= periods.differ(lines.text("name").mapped(str.casefold).codes)
    league = periods_of(everyone)
    for name, ever in (("at_bats", MOST_AT_BATS), ("games", MOST_GAMES)):
        most = np.where(league.size >= LEAGUE_ROWS, league.max(everyone[name]) * TRADE_ALLOWANCE + 5, np.inf)
        unlike |= periods.sum(lines[name]) > np.fmin(periods.max(most[league.of[shared]]), ever)
    # Nobody changes teams month after month.
    seasons = Groups(men[periods.first], lines["season"][periods.first])
    found: Bools = (several & (unlike | (seasons.sum(several) > 2)[seasons.of]))[periods.of]
    return found
