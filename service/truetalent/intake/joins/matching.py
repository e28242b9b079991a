"""What a user is told of each further file: who was joined, who was not, and who may have been missed."""

from collections.abc import Sequence, Set
from typing import Any

import numpy as np

from truetalent.errors import Setting, quoted
from truetalent.identity.joining import Joined
from truetalent.identity.pairing import Candidates
from truetalent.intake.joins.rolls import Men
from truetalent.intake.request import Request
from truetalent.intake.rows import Rows
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.wording import counted, listed

Matching = dict[str, Any]


def unused(request: Request) -> Matching:
    named = {"file": request.title, "role": request.role}
    return named | {"by_id": 0, "by_name": 0, "unmatched": [], "missing": [], "alike": []}


def of_files(files: Sequence[Men], everyone: Joined, predicted: Players) -> dict[str, Matching]:
    """By each further file's label."""
    ids = set(predicted.ids)
    entries = {
        men.lines.request.label: _entry(files[0], men, place, everyone, ids)
        for place, men in enumerate(files[1:], start=1)
    }
    _warn_of_unused([men.lines for men in files[1:]], entries, predicted)
    return entries


def _warn_of_unused(files: list[Rows], entries: dict[str, Matching], predicted: Players) -> None:
    def joined_any(lines: Rows) -> bool:
        entry = entries[lines.request.label]
        return bool(entry["by_id"] or entry["by_name"])

    # A register may come in many parts, and some of them hold none of a club's players.
    registers = [lines for lines in files if lines.request.role == "people" and joined_any(lines)]
    for lines in files:
        if not joined_any(lines) and not (lines.request.role == "people" and registers):
            remedy = "Check that it is of the same league, and that both files have names or one site's ids."
            lines.request.note(
                f"None of its players was found in the players' file. {remedy}", "nobody_joined"
            )
    if "age" not in predicted and any(lines.has("birth_year").any() for lines in registers):
        message = ("Birth dates give no ages, since the year is not known; set ", Setting("season"), ".")
        registers[0].request.note(message, "ignored_input")


def _entry(players: Men, men: Men, place: int, everyone: Joined, predicted: Set[str]) -> Matching:
    """It also notes how the file was joined, and warns of pairs that need a look."""
    request, partners = men.lines.request, everyone.men(place)
    is_joined = partners < len(players.roll)
    by_id = int(everyone.found_by_id(place).sum())
    by_name = int(is_joined.sum()) - by_id
    missing = np.setdiff1d(np.arange(len(players.roll)), partners[is_joined])
    # A register holds everyone who ever played.
    unmatched = [] if request.role == "people" else np.flatnonzero(~is_joined).tolist()
    alike = everyone.alike(place)
    if is_joined.any():
        only_there = f", leaving {len(unmatched):,} only in this file" if unmatched else ""
        request.notes.insert(0, Note(f"Joined {by_id:,} by id and {by_name:,} by name{only_there}."))
    _warn_of_alike(players, men, alike.take(alike.need_a_look), predicted)
    pairs = zip(alike.ours.tolist(), alike.theirs.tolist(), strict=True)
    return unused(request) | {
        "by_id": by_id,
        "by_name": by_name,
        "unmatched": list(map(men.shown, unmatched)),
        "missing": list(map(players.shown, missing.tolist())),
        "alike": [[players.shown(ours), men.shown(theirs)] for ours, theirs in pairs],
    }


def _described(men: Men, at: int) -> str:
    name, team = quoted(men.roll.names[at]), men.roll.teams[at]
    described = f"{name} of {quoted(team)}" if team else name
    has_namesakes = len(men.roll.namesakes_of(men.roll.spellings[at])) > 1
    return f"{described} ({quoted(men.ids[at])})" if has_namesakes else described


def _warn_of_alike(players: Men, men: Men, alike: Candidates, predicted: Set[str]) -> None:
    pairs = zip(alike.ours.tolist(), alike.theirs.tolist(), strict=True)
    concerned = [(ours, theirs) for ours, theirs in pairs if str(players.ids[ours]) in predicted]
    if not concerned:
        return

    def both(pair: tuple[int, int]) -> str:
        return f"{_described(players, pair[0])} and {_described(men, pair[1])}"

    ids = [str(each) for ours, theirs in concerned for each in (players.ids[ours], men.ids[theirs])]
    found = f"{counted(len(concerned), 'pair')} alike in name, but not joined: {listed(concerned, both)}."
    request = men.lines.request
    advice = Setting("same", ",".join(filter(None, [request.options.same, f"{ids[0]}:{ids[1]}"])))
    request.note((f"{found} If the first is one man, set ", advice, "; and so on."), "unmatched_players", ids)
