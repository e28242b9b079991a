"""A table's names and ids, out of what sites write round them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from truetalent.errors import quoted, refusal
from truetalent.intake import cells
from truetalent.intake.column import Column
from truetalent.intake.groups import Groups
from truetalent.intake.keys import Key, SiteId
from truetalent.intake.lines.hands import hands_of
from truetalent.intake.rows import PERIOD, Rows
from truetalent.intake.sources import SOURCES, bbref
from truetalent.intake.sources.source import Written

_PLAIN_NAME = re.compile(r"[A-Za-z]{1,40}(?: (?!HOF)[A-Za-z0-9]{1,40}){1,4}")
# A league has a few namesakes, but not one in ten.
_MOST_NAMESAKES = 0.1


def named(table: Rows) -> Rows:
    """With `name`, `hand`, `bats` or `throws`, `id` and the sites' ids as plain text."""
    name, hand, id_in_name = _taken_apart(_written_names(table), table.book.side.name)
    site_ids = _site_ids(table, id_in_name)
    own = _own_ids(table, id_in_name, site_ids)
    _refuse_row_keys(table, own, name)
    texts: dict[Key, Column] = {key: each for key, each in table.texts.items() if not isinstance(key, SiteId)}
    texts |= {SiteId(system): ids for system, ids in site_ids.items()}
    if table.book.hand in table or any(hand.values):
        texts[table.book.hand] = hands_of(table, hand, has_bbref_ids=any(id_in_name.values))
    return replace(table, texts=texts).plus(name=name, hand=hand, id=own)


def _written_names(table: Rows) -> Column:
    layout = table.layout
    if layout.places.keys() & {"first_name", "last_name"} and not layout.header.chosen.get("name"):
        parts = (table.text(name).mapped(cells.text).tolist() for name in ("name", "first_name", "last_name"))
        return Column.of(map(_whole_name, *parts, table.text("suffix").mapped(cells.label).tolist()))
    if "name" not in table:
        # R writes its rows' names under an empty header, or else numbers them.
        return table.text("row_name").mapped(lambda cell: re.sub(r"^-|^[\d.]+$", "", cells.text(cell)))
    if layout.header_key_of("name").startswith("last"):
        return table.text("name").mapped(lambda cell: " ".join(reversed(cells.text(cell).rsplit(",", 1))))
    return table.text("name")


def _whole_name(name: str, first: str, last: str, suffix: str) -> str:
    # Beside a surname, Name or Nombre is the given name, unless it holds the surname.
    return name if name and last in name else f"{first or name} {last} {suffix}".strip()


def _taken_apart(written: Column, side: str) -> tuple[Column, Column, Column]:
    if all(type(cell) is str and _PLAIN_NAME.fullmatch(cell) for cell in written.values):
        blank = Column.blank(len(written.codes))
        return written, blank, blank
    unmarkers = [each for source in SOURCES for each in (source.unmark, source.of(side).unmark) if each]
    names, hands, ids = zip(*map(partial(_unmarked, unmarkers), written.values), strict=True)
    return (
        Column.of(names).take(written.codes),
        Column.of(hands).take(written.codes),
        Column.of(ids).take(written.codes),
    )


def _unmarked(unmarkers: list[Callable[[Written], Written]], cell: Any) -> tuple[str, str, str]:
    if type(cell) is str and _PLAIN_NAME.fullmatch(cell):
        return cell, "", ""
    written = Written(cells.text(cell))
    for unmark in unmarkers:
        written = unmark(written)
    return written._replace(name="") if written.name == "NA" else written


def _site_ids(table: Rows, id_in_name: Column) -> dict[str, Column]:
    columns = [
        (system, table.text(key).mapped(cells.site_identifier))
        for system in table.site_ids
        for key in table.layout.with_rivals(SiteId(system))
    ]
    if any(id_in_name.values) and "id" not in table:
        columns.append((bbref.SOURCE.id_system, id_in_name))
    by_system: dict[str, Column] = {}
    for system, column in columns:
        for own_system, ids in _by_numbering(system, column).items():
            first = by_system.get(own_system)
            by_system[own_system] = first.where(first.filled, ids) if first else ids
    return by_system


def _by_numbering(system: str, ids: Column) -> dict[str, Column]:
    """A site's ids, with those that it numbers apart in systems of their own."""
    blank, apart = Column.blank(len(ids.codes)), {}
    for source in SOURCES:
        for pattern, own_system in source.ids_apart.items() if source.id_system == system else ():
            if (are_apart := ids.test(re.compile(pattern).fullmatch)).any():
                apart[own_system], ids = ids.where(are_apart, blank), ids.where(~are_apart, blank)
    return {system: ids} | apart


def _own_ids(table: Rows, id_in_name: Column, site_ids: dict[str, Column]) -> Column:
    """The first id column's. A man who has none there has it from another of his rows, or another site's."""
    if "id" not in table:
        return id_in_name
    places = table.layout.places
    is_a_sites = any(places[SiteId(system)] == places["id"] for system in table.site_ids)
    own = table.text("id").mapped(cells.site_identifier if is_a_sites else cells.identifier)
    for ids in site_ids.values():
        if (ids.filled & ~own.filled).any():
            his = Groups(ids.codes).any_of(own)
            own = own.where(own.filled | ~ids.filled, his.where(his.filled, ids))
    return own


def _refuse_row_keys(table: Rows, ids: Column, names: Column) -> None:
    """A bare `id` that counts up while names repeat may be a database's key of rows, and split a man up."""
    layout = table.layout
    if "id" not in table or layout.header_key_of("id") != "id" or layout.is_chosen("id"):
        return
    if not layout.places.keys() & {*PERIOD, "date", "team"}:
        return
    steps = np.diff(ids.parsed(int)[ids.filled])
    if len(steps) < 2 or (steps != 1).any():
        return
    again = names.filled & Groups(names.codes).is_repeat
    ages = table.text("age")
    are_of_an_age = again & ages.filled & Groups(names.codes, ages.codes).is_repeat
    if again.mean() > _MOST_NAMESAKES or are_of_an_age.any():
        ways = (
            *("if it only numbers the rows, set ", table.request.columns_advice(id="")),
            *("; if each number is one man, set ", layout.header.advice(id=layout.places["id"])),
        )
        cause = f"counts up, and {quoted(names[again.argmax()])} has more than one; "
        raise refusal((cause, *ways), "columns", "id")
