"""All the files' lines together, each under the one man whose it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from truetalent.errors import quoted, refusal
from truetalent.identity.finding import named
from truetalent.identity.joining import Joined, Record, joined
from truetalent.identity.roll import is_given, no_words
from truetalent.intake.column import Column
from truetalent.intake.joins import people
from truetalent.intake.joins.rolls import Men
from truetalent.intake.joins.seasons import Dated
from truetalent.intake.request import pairs_in
from truetalent.intake.rows import Rows
from truetalent.intake.sources import fangraphs
from truetalent.sides.wording import listed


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
    pairs = pairs_in(files[0].lines.request.options.same, "same", "Josh H. Smith:Josh Smith")
    same = [link for one, other in pairs for link in _links(files, one, other)]
    return joined([men.roll for men in files], same)


def _links(files: Sequence[Men], one: str, other: str) -> list[tuple[Record, Record]]:
    """Between the files that have one of a pair and those that have the other."""
    ones, others = list(_records(files, one)), list(_records(files, other))
    for ours, theirs in ((ones, others), (others, ones)):
        # Whichever the players' file has stands for him there, and the other in the further files.
        if ours and ours[0][0] == 0 and (further := [record for record in theirs if record[0]]):
            return [(ours[0], record) for record in further]
    links = [(ours, theirs) for ours, theirs in product(ones, others) if ours[0] != theirs[0]]
    if not links:
        lacking = [quoted(asked) for asked, found in ((one, ones), (other, others)) if not found]
        cause = (
            f"no file has {' or '.join(lacking)}"
            if lacking
            else f"only one file has {quoted(one)} and {quoted(other)}"
        )
        raise refusal(f"{cause}; give a name or an id from each of two files", "same")
    return links


def _records(files: Sequence[Men], asked: str) -> Iterator[Record]:
    for place, men in enumerate(files):
        found = [at for at, each in enumerate(men.ids) if str(each) == asked] or named(
            asked, men.roll, exactly=True
        )
        if len(found) > 1:
            ids = listed([men.ids[at] for at in found], quoted)
            raise refusal(
                f"{men.lines.request.title} has several named {quoted(asked)}; use an id: {ids}", "same"
            )
        yield from ((place, at) for at in found)


def together(files: Sequence[Men], everyone: Joined) -> Rows:
    """With `file`, which is 0 for the players' own lines, and `is_projection` and `is_register`."""
    ids = _ids(files, everyone)
    parts = []
    for place, men in enumerate(files):
        request = men.lines.request
        kinds = {"is_projection": request.is_projection, "is_register": request.role == "people"}
        parts.append(men.lines.less("man").plus(file=place, **kinds))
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
