"""Another file's men, found among those already read: by an id that both have, else by a name of one man."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

from truetalent.batting.names import slug
from truetalent.batting.wording import counted, listed
from truetalent.errors import quoted
from truetalent.intake.columns import Column, Groups, Lines, stacked
from truetalent.intake.options import Request


@dataclass(frozen=True)
class _Men:
    of_line: Groups
    own: list[Any]
    names: list[str]
    born: list[float]
    # By id column, each man's id or "".
    ids: dict[str, list[str]]

    @classmethod
    def of(cls, lines: Lines) -> Self:
        men = Groups(lines.text("man").codes)

        def any_of(column: Column) -> list[Any]:
            return column.take(men.largest(column.test())).tolist()

        ids = {name: any_of(column) for name, column in lines.texts.items() if name.partition(".")[0] == "id"}
        born = men.max(lines["season"] - lines["age"]).tolist()
        return cls(men, any_of(lines.text("man")), any_of(lines.text("name").mapped(slug)), born, ids)


def joined(lines: Lines, other: Lines, request: Request) -> Lines:
    known, new = _Men.of(lines), _Men.of(other)
    found: dict[int, int] = {}
    shared = []
    for ours, theirs in ((ours, theirs) for ours in known.ids for theirs in new.ids):
        man_of = {player: man for man, player in enumerate(known.ids[ours]) if player}
        pairs = {at: man_of[player] for at, player in enumerate(new.ids[theirs]) if player in man_of}
        names = [
            new.names[at] == known.names[man]
            for at, man in pairs.items()
            if new.names[at] and known.names[man]
        ]
        # A plain `id` may be any site's, or each file's own numbering. The names show which.
        if ours == theirs != "id" or ("id" in (ours, theirs) and pairs and 2 * sum(names) >= len(names)):
            shared.append((known.ids[ours], new.ids[theirs]))
            found = pairs | found
    by_id, taken = len(found), set(found.values())
    bearers = {name: man for man, name in enumerate(known.names) if name}
    ours_named, theirs_named = Counter(known.names), Counter(new.names)
    for at, name in enumerate(new.names):
        man = bearers.get(name, -1)
        if at not in found and man >= 0 and man not in taken and ours_named[name] == theirs_named[name] == 1:
            has_other_id = any(ours[man] and theirs[at] for ours, theirs in shared)
            if not has_other_id and not abs(known.born[man] - new.born[at]) > 1.5:
                found[at] = man
    request.note(f"Joined {counted(by_id, 'player')} by id, and {len(found) - by_id:,} by name.")
    if rest := [at for at in range(len(new.own)) if at not in found]:
        who = listed(rest, lambda at: quoted(other.text("name")[new.of_line.first[at]] or new.own[at]))
        namesakes = (
            known.own[man]
            for man, name in enumerate(known.names)
            if man not in taken and name and theirs_named[name] and ours_named[name] + theirs_named[name] > 2
        )
        message = f"{counted(len(rest), 'player')} matched no one player: {who}. An id that both files have is surest."
        request.note(
            message, "unmatched_players", dict.fromkeys(map(str, [*(new.own[at] for at in rest), *namesakes]))
        )
    used = set(known.own)
    own = [
        known.own[found[at]] if at in found else f"{each}-{request.label}" if each in used else each
        for at, each in enumerate(new.own)
    ]
    return stacked([lines, other.plus(man=Column(own, new.of_line.of))])
