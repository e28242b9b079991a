"""Which of a file's lines are one man's: by id or, where there is none, by name."""

import numpy as np

from truetalent.errors import Wording, quoted, refusal
from truetalent.identity.names import slug, words_of
from truetalent.intake.column import Column
from truetalent.intake.groups import Groups
from truetalent.intake.lines.namesakes import separated, told_apart
from truetalent.intake.lines.other_tables import TEAMS
from truetalent.intake.rows import PERIOD, YEAR, Rows
from truetalent.limits import MAX_TEXT

_MOST_TEAMS = 5
# What is left of an id's length for the mark that sets namesakes apart.
_LONGEST_SLUG = MAX_TEXT - 50


def identified(lines: Rows) -> Rows:
    """With `man`: his id or, where nothing would find him in another export, his row number."""
    has_id = lines.has("id")
    if has_id.all():
        _check_names(lines)
        return lines.plus(man=lines.text("id"))
    if not has_id.any() and not lines.has("name").any():
        return lines.plus(man=_nameless(lines))
    lines = _by_name(lines)
    if has_id.any():
        lines = _with_ids_filled(lines)
    if lines.request.is_main and not lines.has("id").all():
        example = lines.text("man")[lines.has("id").argmin()]
        lines.request.note(f"With no id given, ids are made from names, such as {quoted(example)}.")
    years = lines.by(*YEAR)
    traded = years.differ(lines.codes("team")) & ~years.any(lines.has("is_total"))
    is_unasked = _repeats(lines) != "add"
    return lines.plus(merged=~has_id & (lines.has("id") | (traded & is_unasked)))


def _repeats(lines: Rows) -> str | None:
    # Figures are never added up, so there a repeated name is another man's.
    return lines.request.options.repeated_rows if lines.request.has_lines else "separate"


def _by_name(lines: Rows) -> Rows:
    slugs = lines.text("name").mapped(lambda name: slug(name)[:_LONGEST_SLUG])
    lines = lines.plus(man=slugs)
    men = np.where(slugs.filled, slugs.array(), lines.row_numbers)
    names = lines.by("man")
    shared = (names.size > 1) & names.any(~lines.has("id")) & slugs.filled
    if shared.any() and _repeats(lines) != "add":
        men[shared] = (
            separated(lines.take(shared)) if _repeats(lines) == "separate" else told_apart(lines, shared)
        )
        lines = lines.plus(parted=shared & (men != slugs.array()))
    return lines.plus(man=Column.of(men.tolist()))


def _with_ids_filled(lines: Rows) -> Rows:
    """A row with no id takes the one that the same man has in another row."""
    ids, men = lines.text("id"), lines.by("man")
    unsure = ~ids.filled & men.differ(np.where(ids.filled, ids.codes, np.nan))
    lines.refuse(unsure, "id", lambda at: f"is empty, and several men are named {lines.who(at)}; fill it in")
    ids = ids.where(ids.filled, men.any_of(ids))
    return lines.plus(id=ids, man=ids.where(ids.filled, lines.text("man")))


def _check_names(lines: Rows) -> None:
    """An id that two men share is a shirt number or a slip, and their lines must not be added up."""
    names, first = lines.text("name"), lines.by("id", "season").first
    renamed = np.flatnonzero(names.codes != names.codes[first])
    is_another = np.zeros(len(lines), bool)
    for at in renamed[Groups(first[renamed], names.codes[renamed]).heads].tolist():
        his, other = set(words_of(names[at])), set(words_of(names[first[at]]))
        is_another[at] = bool(his and other) and his.isdisjoint(other)

    def message(at: int) -> Wording:
        remedy = ("give each player his own, or go by names with ", lines.request.columns_advice(id=""))
        return (f"is also the id of {lines.who(first[at])}; ", *remedy)

    lines.refuse(is_another, "id", message)


def _nameless(lines: Rows) -> Column:
    """One player's own page or game log, or else a player a row."""
    if _are_one_mans(lines):
        if (lines.trials > lines.book.most.in_a_season).any():
            raise refusal(TEAMS)
        lines.request.note("With no names, it is one player.")
        return Column.of([int(lines.row_numbers[-1])] * len(lines))
    _refuse_unless_players(lines)
    lines.request.note("With no names, they go by row number.")
    return Column.of(lines.row_numbers.tolist())


def _stints_are_single(lines: Rows) -> bool:
    # A doubleheader repeats a day, but most days are not doubleheaders.
    allowed = 1 / 3 if lines["day"].any() else 0
    return bool(lines.by(*PERIOD, "team", "stint").is_repeat.mean() <= allowed)


def _are_one_mans(lines: Rows) -> bool:
    is_log = lines["day"].any()
    if "split" in lines or ("opponent" in lines.layout.places and not is_log):
        return True
    periods = lines.by(*PERIOD)
    stints = periods.sum(~lines.by(*PERIOD, "team", "stint").is_repeat)
    has_few_teams = stints.max() <= (1 if is_log else 1 + _MOST_TEAMS)
    spans_more = len(periods.heads) > 1 or lines["is_total"].any()
    return bool(_stints_are_single(lines) and has_few_teams and spans_more)


def _refuse_unless_players(lines: Rows) -> None:
    layout, place = lines.layout, lines.layout.unplaced_names
    if place is not None and not layout.is_chosen("name"):
        advice = (f"if {quoted(layout.header.written[place])} does, set ", layout.header.advice(name=place))
        raise refusal(("no known header names the players; ", *advice, " (or no header)"), "columns", "name")
    are_long = (lines.trials > lines.book.most.in_a_season).any()
    if lines.has("team").any() and (are_long or (len(lines) > 1 and _stints_are_single(lines))):
        raise refusal(TEAMS)
    if lines["month"].any() and not layout.months and len(lines.by(*PERIOD).heads) > 1:
        raise refusal("The rows are several players' months or games; add a column of names or ids")
