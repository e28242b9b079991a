"""A register of people: one row a man, with the sites' ids for him and his birth date."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from truetalent.errors import refusal
from truetalent.identity.names import parsed
from truetalent.intake import cells
from truetalent.intake.column import Column
from truetalent.intake.joins.rolls import Men
from truetalent.intake.keys import Key, SiteId
from truetalent.intake.lines.naming import named
from truetalent.intake.lines.periods import A_MONTH, A_YEAR, days_in
from truetalent.intake.lines.steps import note_columns
from truetalent.intake.rows import Rows
from truetalent.sides.roster import out_of_place
from truetalent.sides.wording import listed
from truetalent.stats.arrays import Bools, Floats

# An age is that of this month's last day.
_JUNE = 6
_YOUNGEST, _OLDEST = 15, 50


def register(table: Rows, others: Sequence[Rows]) -> Rows:
    """Those of its people whom the other files may hold. It has a great many more."""
    table = named(table)
    note_columns(table.layout)
    if not table.site_ids and not table.has("id").any():
        raise refusal("The file has a header and no people with ids; export the register again")
    texts: dict[Key, Column] = {SiteId(system): ids for system, ids in table.site_ids.items()}
    labels = (*table.book.labels, *table.book.from_a_register)
    texts |= {name: table.text(name).mapped(cells.label) for name in labels if name in table}
    has_id = _hold_an_id_of(table, others)
    wanted = has_id | _hold_a_name_of(table, [lines for lines in others if not lines.has("id").all()])
    people = replace(table, texts=texts).plus(name=table.text("name"), id=table.text("id")).take(wanted)
    born = _birth_years(table, wanted)
    # By name alone, only those of an age to play.
    seasons = np.concatenate([lines["season"] for lines in others])
    season = seasons.max(initial=0) or others[0].request.season or date.today().year
    could_play = ~((season - born < _YOUNGEST) | (season - born > _OLDEST))
    men = people.text("id").where(people.has("id"), Column.of(people.row_numbers.tolist()))
    people = people.plus(man=men, birth_year=born, season=0, level=0, month=0, day=0)
    people = people.plus(outsider=people.text("position").parsed(out_of_place(table.book.side.outsider)))
    return people.take(has_id[wanted] | could_play)


def as_men(people: Rows, now: float) -> Men:
    """With their ages in the season that is predicted, if that is known."""
    men = Men.of(people.plus(age=now - people["birth_year"] if now else np.nan))
    # A register says nothing of when a man played.
    return replace(men, roll=replace(men.roll, first_season=np.full(len(men.roll), -np.inf)))


def _hold_an_id_of(table: Rows, others: Sequence[Rows]) -> Bools:
    holds = np.zeros(len(table), bool)
    plain = {each for lines in others if not lines.site_ids for each in lines.text("id").values}
    for system, ids in {"": table.text("id"), **table.site_ids}.items():
        known = plain.union(*(lines.text(SiteId(system)).values for lines in others)) - {""}
        holds |= ids.test(known.__contains__)
    return holds


def _hold_a_name_of(table: Rows, others: Sequence[Rows]) -> Bools:
    keys = {key for lines in others for name in lines.text("name").values for key in parsed(name).keys}
    if not keys:
        return np.zeros(len(table), bool)
    return table.text("name").test(lambda name: not keys.isdisjoint(parsed(name).keys))


def _birth_years(table: Rows, wanted: Bools) -> Floats:
    """Such that a season less his is his age in it."""
    year, month = (table.text(name).parsed(cells.count)[wanted] for name in ("birth_year", "birth_month"))
    if "birth_date" in table:
        days = _birth_days(table, wanted)
        year, month = np.fmax(year, days // A_YEAR), np.fmax(month, days % A_YEAR // A_MONTH)
    return np.where(year > 0, year + (month > _JUNE), np.nan)


def _birth_days(table: Rows, wanted: Bools) -> Floats:
    dates = table.text("birth_date").mapped(cells.folded)
    days = days_in(dates, month_first=table.layout.header.source.writes_month_first)
    if len(at := np.flatnonzero(wanted & ~(days > A_YEAR) & ~dates.test(cells.is_blank))):
        remedy = "write them as 1995-07-21"
        table.request.note(
            f"The birth dates of {listed(at, table.who)} are not certain; {remedy}.", "ignored_input"
        )
    return days[wanted]
