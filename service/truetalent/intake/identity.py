"""Which lines are one man's, in a file and across files: by id or by name, with namesakes told apart."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from truetalent.errors import quoted, refusal
from truetalent.identity.names import parsed, slug
from truetalent.intake.lines import PERIOD, YEAR, Column, Groups, Lines
from truetalent.intake.rows import TEAMS
from truetalent.limits import MAX_TEXT
from truetalent.stats.arrays import Bools, Floats, Ints

# Nobody has had more in a season; and a trade adds only a few games to the most that anyone else has.
MOST_AT_BATS, MOST_GAMES, MOST_TEAMS, TRADE_ALLOWANCE = 750, 180, 5, 1.15
# With fewer rows, the busiest of them says little of the season's length.
LEAGUE_ROWS = 50
# After this many seasons out of the game, a name that comes back is another man's.
LONG_GONE = 5
_DOUBTFUL = "Alike in name, but not joined: {}. Give both files an id, or spell one man's name one way."


def identified(lines: Lines) -> Lines:
    """With `man`: his id or, where nothing would find him in another export, his row number."""
    request, ids, has_id = lines.request, lines.text("id"), lines.has("id")
    if has_id.all():
        _check_names(lines)
        return lines.plus(man=ids)
    if not has_id.any() and not lines.has("name").any():
        return lines.plus(man=_nameless(lines))
    slugs = lines.text("name").mapped(lambda name: slug(name)[: MAX_TEXT - 50])
    lines, men = lines.plus(man=slugs), np.where(slugs.filled, slugs.array(), lines.rows)
    # Figures are never added up, so there a repeated name is another man's.
    repeats, names = request.options.repeated_rows if request.has_lines else "separate", lines.by("man")
    if (shared := (names.size > 1) & names.any(~has_id) & slugs.filled & (repeats != "add")).any():
        men[shared] = _separated(lines.take(shared)) if repeats == "separate" else _told_apart(lines, shared)
        lines = lines.plus(parted=shared & (men != slugs.array()))
    # A row with no id takes the one that the same man has in another row.
    same = Groups((man := Column.of(men.tolist())).codes)
    unsure = ~has_id & same.differ(np.where(has_id, ids.codes, np.nan))
    lines.refuse(unsure, "id", lambda at: f"is empty, and several men are named {lines.who(at)}; fill it in")
    ids = ids.take(np.where(has_id, np.arange(len(lines)), same.largest(has_id)))
    man = Column.of(np.where(ids.filled, ids.array(), men)) if has_id.any() else man
    lines = lines.plus(id=ids, man=man)
    if request.is_main and not ids.filled.all():
        request.note(f"With no id given, ids are made from names, such as {quoted(men[~ids.filled][0])}.")
    years = lines.by(*YEAR)
    traded = years.differ(lines.key("team")) & ~years.any(lines.has("is_total")) & (repeats != "add")
    return lines.plus(merged=~has_id & (ids.filled | traded))


def _nameless(lines: Lines) -> Column:
    """One player's own page or game log, or else a player a row."""
    layout, periods, stints = lines.layout, lines.by(*PERIOD), lines.by(*PERIOD, "team", "stint")
    # A doubleheader repeats a day, but most days are not doubleheaders.
    is_unique = stints.is_repeat.mean() <= (is_log := lines["day"].any()) / 3
    is_one = is_unique and periods.sum(~stints.is_repeat).max() <= 1 + MOST_TEAMS * (not is_log)
    is_one = is_one and (len(periods.heads) > 1 or lines["is_total"].any())
    is_one = is_one or "split" in lines or ("opponent" in layout.places and not is_log)
    if not is_one and (place := layout.unplaced_names) is not None and "name" not in layout.chosen:
        advice = f"if {quoted(layout.header[place])} does, set {layout.advice(name=place)} (or no header)"
        raise refusal(f"no known header names the players; {advice}", "columns", "name")
    has_teams, are_long = lines.has("team").any(), (lines["at_bats"] > MOST_AT_BATS).any()
    if (is_one and are_long) or (has_teams and (are_long or (is_unique and not is_one and len(lines) > 1))):
        raise refusal(TEAMS)
    if not is_one and lines["month"].any() and not layout.months and len(periods.heads) > 1:
        raise refusal("The rows are several players' months or games; add a column of names or ids")
    lines.request.note(f"With no names, {'it is one player' if is_one else 'they go by row number'}.")
    return Column.of(np.where(is_one, lines.rows[-1], lines.rows).tolist())


def _check_names(lines: Lines) -> None:
    """An id that two men share is a shirt number or a slip, and their lines must not be added up."""
    names, first = lines.text("name"), lines.by("id", "season").first
    renamed, bad = np.flatnonzero(names.codes != names.codes[first]), np.zeros(len(lines), bool)
    for at in renamed[Groups(first[renamed], names.codes[renamed]).heads].tolist():
        his, other = (set(slug(names[each]).split("-")) - {""} for each in (at, first[at]))
        bad[at] = his and other and his.isdisjoint(other)
    remedy = f"give each player his own, or go by names with {lines.request.advice(id='')}"
    lines.refuse(bad, "id", lambda at: f"is also the id of {lines.who(first[at])}; {remedy}", "columns")


def _separated(lines: Lines) -> list[str | int]:
    """Namesakes by team, and where that is the same too, a man a row."""
    most = 1 + (lines.has("day") & lines.request.has_lines)
    clash, alike = (lines.by("man").any(lines.by("man", *PERIOD, key).size > most) for key in ("man", "team"))
    named = _marked(lines, clash, lines.text("team").mapped(lambda team: slug(team)[:20])).text("man")
    return list(np.where(alike, lines.rows.astype(object), named.array()))


def _marked(lines: Lines, which: Bools, marks: Column) -> Lines:
    """If any of a name's lines is among these, each gets its mark after the name."""
    names, men = lines.by("man"), lines.text("man").tolist()
    for at in np.flatnonzero(names.any(which) & names.differ(marks.codes)).tolist():
        men[at] = f"{men[at]}-{marks[at]}"
    return lines.plus(man=Column.of(men))


def _told_apart(everyone: Lines, shared: Bools) -> list[str]:
    """Ids for the lines that share a name, each with what sets its man apart: his age, pitching, or team."""
    lines = everyone.take(shared)
    born, wording = _birth_years(lines), "born-{:.0f}" if lines["season"].any() else "age-{:.0f}"
    lines = _marked(lines, lines.by("man").differ(born), Column.of(abs(born).tolist()).mapped(wording.format))
    periods, roles = lines.by("man", *PERIOD), Column(["hitter", "pitcher"], lines.has("pitcher") * 1)
    lines = _marked(lines, periods.differ(lines["pitcher"]) & ~periods.any(lines.has("is_total")), roles)
    # Colleges don't trade, and many men share a surname and an initial.
    years, is_school = lines.by(*YEAR), lines.layout.source.is_college or "class" in lines
    is_initial = lines.text("man").test(lambda name: name[1:2] == "-")
    apart = years.differ(lines.key("team")) & ~years.any(lines.has("is_total"))
    apart &= is_school | (is_initial & years.differ(lines.key("position")))
    teams = lines.text("team").mapped(lambda team: slug(team)[:20] or "traded")
    return _marked(lines, apart | _cannot_be_one_man(lines, everyone, shared), teams).text("man").tolist()


def _birth_years(lines: Lines) -> Floats:
    """The same for all of one man's lines, though his birthday may fall between two of his months."""
    born, years = lines["season"] - lines["age"], np.empty(len(lines))
    order = np.lexsort((born, lines.key("man")))
    exact = lines.by("man").any(lines.by("man", *PERIOD).differ(lines["age"]))[order]
    # An age that stands still over the seasons is today's.
    apart = (np.diff(born[order]) > ~exact[1:]) & (np.diff(lines["age"][order]) != 0)
    starts = np.append(True, (np.diff(lines.key("man")[order]) != 0) | apart)
    years[order] = born[order][starts][np.cumsum(starts) - 1]
    return years


def _cannot_be_one_man(lines: Lines, everyone: Lines, shared: Bools) -> Bools:
    periods, league, is_total = lines.by("man", *PERIOD), everyone.by(*PERIOD), lines.has("is_total")
    several = periods.differ(lines.key("team")) & ~periods.any(is_total | ~lines.has("team"))
    # FanGraphs' total, - - -, stands in place of its parts, so a row beside it is another man's.
    if not ((totalled := periods.any(is_total & ~lines.has("team"))) & (periods.size > 2)).any():
        several |= totalled & periods.any(~is_total)
    # A file that totals its traded players would have totalled him.
    unlike = everyone["is_total"].any() | periods.differ(lines.key("hand"))
    unlike |= periods.differ(lines.text("name").mapped(str.casefold).codes)
    for name, ever in (("at_bats", MOST_AT_BATS), ("games", MOST_GAMES)):
        most = np.where(league.size >= LEAGUE_ROWS, league.max(everyone[name]) * TRADE_ALLOWANCE + 5, ever)
        unlike |= periods.sum(lines[name]) > np.fmin(most[shared], ever)
    # Nobody changes teams month after month.
    return np.where(several, unlike | (lines.by(*YEAR).sum(several & ~periods.is_repeat) > 2), False)


def joined(lines: Lines, other: Lines) -> Lines:
    """With another file's lines. Its men are found by an id that both have, else by a name of one man."""
    ours, theirs = _men(lines), _men(other)
    both, note = ours.above(theirs), other.request.note
    lists, everyone = list(_shared_ids(ours, theirs, both.text("name").mapped(slug))), np.arange(len(both))
    # Each of their men comes to point at one of ours, if he is found and no other claims that one.
    same, is_theirs = everyone, everyone >= len(ours)
    for _, found in reversed(lists):
        same = np.where(found >= 0, found, same)
    same = np.where(by_id := Groups(same).size == 2, same, everyone)
    is_recent = ~is_theirs | (both["latest"] >= lines["season"].min() - LONG_GONE)
    for names in (
        both.text("name").mapped(slug),
        stems := both.text("name").mapped(lambda name: "-".join(parsed(name).words)),
    ):
        bearers, is_free = Groups(names.codes, is_recent * 1), names.filled & (Groups(same).size == 1)
        is_pair = (bearers.size == 2) & (bearers.sum(is_free) == 2) & is_theirs & ~is_theirs[bearers.first]
        unlike = bearers.differ(both["pitcher"]) | (abs(both["born"] - both["born"][bearers.first]) > 1)
        has_other_id = np.any([bearers.sum(ids.filled) == 2 for ids, _ in lists], axis=0)
        same = np.where(is_pair & ~unlike & ~has_other_id, bearers.first, same)
    in_fit = is_theirs & ~both.has("file")[same]
    note(f"Joined {np.sum(in_fit & by_id):,} by id, and {np.sum(in_fit & ~by_id):,} by name.")
    # An initial and surname that are left on both sides may be one man's, unless ids have settled it.
    left = is_recent & (Groups(same).size == 1) & (is_theirs | ~both.has("file"))
    alike = Groups((stems if lists else stems.mapped(lambda name: name[:1] + name.split("-")[-1])).codes)
    doubtful = left & stems.filled & alike.any(left & is_theirs) & alike.any(left & ~is_theirs)
    for which, message in ((doubtful, _DOUBTFUL), (left & is_theirs & ~doubtful, "Only in this file: {}.")):
        if which.any():
            concerned = map(str, both.text("man").take(which).tolist())
            note(message.format(both.players(which)), "unmatched_players", concerned)
    # A stranger's id must not be taken for that of another man.
    men, used = both.text("man").tolist(), set(map(str, ours.text("man").tolist()))
    for at in np.flatnonzero(is_theirs).tolist():
        men[at] = f"{men[at]}-{other.request.label}" if men[at] in used or type(men[at]) is int else men[at]
    return lines.above(other.plus(man=Column(men, same[is_theirs][other.by("man").of])))


def _shared_ids(ours: Lines, theirs: Lines, names: Column) -> Iterator[tuple[Column, Ints]]:
    """Each list that both files take ids from: our ids above theirs, and whom each of theirs finds, or -1."""
    for (our_key, our_ids), (their_key, their_ids) in product(ours.ids.items(), theirs.ids.items()):
        bearers = Groups((ids := Column.of(our_ids.tolist() + their_ids.tolist())).codes)
        first, is_theirs = bearers.first, np.arange(len(ids.codes)) >= len(ours)
        found = ids.filled & (bearers.size == 2) & is_theirs & ~is_theirs[first]
        # A plain `id` may be any site's, or each file's own numbering. The names show which.
        agree = (names.codes == names.codes[first])[found & names.filled & names.filled[first]]
        is_shown = "id" in (our_key, their_key) and found.any() and 2 * agree.sum() >= len(agree)
        if is_shown or our_key == their_key != "id":
            yield ids, np.where(found, first, -1)


def _men(lines: Lines) -> Lines:
    """A line for each man, with any name and ids that he has."""
    men, season = lines.by("man"), lines["season"]
    texts = {key: men.any_of(lines.text(key)) for key in ("name", *lines.ids)}
    return lines.plus(born=men.max(season - lines["age"]), latest=men.max(season), **texts).take(men.heads)
