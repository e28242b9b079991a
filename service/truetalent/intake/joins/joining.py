"""All the files' lines together, each under the one man whose it is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from truetalent.identity.joining import Joined, joined
from truetalent.identity.roll import is_given, no_words
from truetalent.intake.column import Column
from truetalent.intake.joins import people, same
from truetalent.intake.joins.rolls import Men
from truetalent.intake.joins.seasons import Dated
from truetalent.intake.rows import Rows
from truetalent.intake.sources import fangraphs


def men_of(files: Dated) -> list[Men]:
    """The players' file's, and then each other's."""
    return [
        people.as_men(lines, files.now)
        if lines.request.role == "people"
        else _with_winter_ids(Men.of(lines), files.now)
        for lines in (files.players, *files.others)
    ]


def _with_winter_ids(men: Men, now: float) -> Men:
    """With FanGraphs' ids of last winter: one who was a prospect then had not played before."""
    roll, none = men.roll, no_words(len(men.roll))
    prospects, numbers = (
        roll.site_ids.get(system, none) for system in (fangraphs.PROSPECTS, fangraphs.SOURCE.id_system)
    )
    has_played = (roll.first_season < now) & (men.lines.request.role in ("players", "history"))
    ids = np.where(
        has_played & is_given(numbers), numbers, np.where(roll.last_season >= now, prospects, none)
    )
    if not is_given(ids).any():
        return men
    return replace(men, roll=replace(roll, site_ids={**roll.site_ids, "fangraphs last winter": ids}))


def matched(files: Sequence[Men]) -> Joined:
    told = same.links_told(files)
    everyone = joined([men.roll for men in files], [link for links in told.values() for link in links])
    same.refuse_broken(told, everyone)
    return everyone


def together(files: Sequence[Men], everyone: Joined) -> Rows:
    """With `file`, which is 0 for the players' own lines, its `role`, `is_projection` and `is_register`."""
    ids = _ids(files, everyone)
    parts = []
    for place, men in enumerate(files):
        request = men.lines.request
        kinds = {"is_projection": request.is_projection, "is_register": request.role == "people"}
        role = Column([request.role], np.zeros(len(men.lines), np.int64))
        parts.append(men.lines.less("man").plus(file=place, role=role, **kinds))
    codes = np.concatenate([everyone.men(place)[men.of_line] for place, men in enumerate(files)])
    return Rows.stacked(parts).plus(man=Column(ids, codes))


def _ids(files: Sequence[Men], everyone: Joined) -> list[str | int]:
    """What each record's man goes by. A stranger's id must not be taken for that of another man."""
    ids, used = list(files[0].ids), set(map(str, files[0].ids))
    for place, men in enumerate(files[1:], start=1):
        start = len(ids)
        ids += men.ids
        for at in (start + np.flatnonzero(everyone.men(place) >= start)).tolist():
            if ids[at] in used or isinstance(ids[at], int):
                ids[at] = f"{ids[at]}-{men.lines.request.label}"
            used.add(str(ids[at]))
    return ids
