"""The option `same`: pairs of names or ids that the user says are one man's."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import product

from truetalent.errors import quoted, refusal
from truetalent.identity.finding import named
from truetalent.identity.joining import Joined, Record
from truetalent.intake.joins.rolls import Men
from truetalent.intake.request import pairs_in
from truetalent.sides.wording import listed

Link = tuple[Record, Record]


def links_told(files: Sequence[Men]) -> dict[str, list[Link]]:
    """By the pair, as it was written."""
    pairs = pairs_in(files[0].lines.request.options.same, "same", "Josh H. Smith:Josh Smith")
    return {f"{one}:{other}": _links(files, one, other) for one, other in pairs}


def refuse_broken(told: Mapping[str, list[Link]], everyone: Joined) -> None:
    for pair, links in told.items():
        if any(len({everyone.men(place)[at] for place, at in link}) > 1 for link in links):
            cause = f"{quoted(pair)} and another pair would make one man of two in a file"
            raise refusal(f"{cause}; take out the wrong one", "same")


def _links(files: Sequence[Men], one: str, other: str) -> list[Link]:
    """Whichever the players' file has stands for him there, and the other in the further files."""
    further = range(1, len(files))
    for ours, theirs in ((one, other), (other, one)):
        if (player := _records(files, [0], ours)) and (found := _records(files, further, theirs, player[0])):
            return [(player[0], record) for record in found]
    pairs = product(_records(files, further, one), _records(files, further, other))
    if links := [(ours, theirs) for ours, theirs in pairs if ours[0] != theirs[0]]:
        return links
    lacking = [quoted(asked) for asked in (one, other) if not _records(files, range(len(files)), asked)]
    cause = f"only one file has {quoted(one)} and {quoted(other)}"
    cause = f"no file has {' or '.join(lacking)}" if lacking else cause
    raise refusal(f"{cause}; give a name or an id from each of two files", "same")


def _records(
    files: Sequence[Men], places: Sequence[int], asked: str, player: Record | None = None
) -> list[Record]:
    """Those in these files who have this id or, if none has, this name."""
    by_id = [
        (place, at) for place in places for at, each in enumerate(files[place].ids) if str(each) == asked
    ]
    if by_id and player:
        return _most_like(files, player, by_id)
    return by_id or list(_by_name(files, places, asked))


def _most_like(files: Sequence[Men], player: Record, records: list[Record]) -> list[Record]:
    """One number may be a row of one file, and another man's id in the next."""
    his, *theirs = (files[place].roll.spellings[at].letters for place, at in (player, *records))
    nearest = max(theirs, key=lambda letters: SequenceMatcher(None, his, letters).ratio())
    return [record for record, letters in zip(records, theirs, strict=True) if letters == nearest]


def _by_name(files: Sequence[Men], places: Sequence[int], asked: str) -> Iterator[Record]:
    for place in places:
        men = files[place]
        found = named(asked, men.roll, exactly=True)
        if len(found) > 1:
            ids = listed([men.ids[at] for at in found], quoted)
            cause = f"{men.lines.request.title} has several named {quoted(asked)}"
            raise refusal(f"{cause}; use an id: {ids}", "same")
        yield from ((place, at) for at in found)
