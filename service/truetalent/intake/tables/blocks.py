"""In a sheet with batting, pitching and fielding side by side, the columns of the side that is read."""

from truetalent.intake.scorebooks import batting
from truetalent.intake.tables.headers import Candidates, Header
from truetalent.intake.vocabulary import FIELDING

# They are a pitcher's wherever they stand.
_ONLY_PITCHING = ("innings", "batters_faced", "earned_runs", "saves", "era", "fip", "whip")


def of_its_side(header: Header, found: Candidates) -> Candidates:
    """`found` are one period's columns."""
    if header.request.book is batting.BOOK:
        return _of_running(header, _of_batting(header, found))
    theirs = batting_columns(header) if has_both_sides(header) else set()
    fielding = min(_of_fielding(header), default=len(header.keys))
    own = {name: [at for at in places if at not in theirs] for name, places in found.items()}
    # PO may be his pickoffs, so what follows it is passed over only where it stands twice.
    return {name: [at for at in places if at < fielding] or places for name, places in own.items()}


def _of_fielding(header: Header) -> list[int]:
    return [at for at, key in enumerate(header.keys) if key in FIELDING]


def _of_running(header: Header, found: Candidates) -> Candidates:
    """Without the games, runs and steals that stand among a pitcher's or a fielder's columns."""
    marks = [*header.of_either("innings", "pitching"), *_of_fielding(header)]
    at_bats = min(found.get("at_bats", ()), default=0)
    end = min((at for at in marks if at > at_bats), default=len(header.keys))
    follows_a_block = any(at < at_bats for at in marks)

    def start(name: str) -> int:
        # A batting line opens with G, PA and AB.
        return at_bats - 2 * (name == "games") if follows_a_block else 0

    names = (*batting.BOOK.doubtful_counts, *batting.BOOK.other_counts)
    return {
        **found,
        **{name: [at for at in found.get(name, ()) if start(name) <= at < end] for name in names},
    }


def _of_batting(header: Header, found: Candidates) -> Candidates:
    """Beside pitching columns, only the counts that stand with the at-bats."""
    at_bats = min(found.get("at_bats", ()), default=0)
    block = _batting_block(header, header.of_either("innings", "pitching"), at_bats, found)
    inside = {name: [at for at in places if at in block] for name, places in found.items()}
    return inside if inside.get("hits") else found


def _batting_block(header: Header, marks: list[int], at_bats: int, found: Candidates) -> range:
    """`marks` are the columns that only pitching has."""
    start = max((at for at in marks if at < at_bats), default=0)
    if any(at < at_bats for at in marks) and len(found.get("hits", ())) > 1:
        # The pitching has hits of its own, so its block runs up to the at-bats.
        start = at_bats
    return range(start, min((at for at in marks if at > start), default=len(header.keys)))


def batting_columns(header: Header) -> set[int]:
    """Of those that are headed as a pitcher's might be, the ones that are a batter's if the sheet has any."""
    found, book = header.fields, header.request.book
    if not (own_signs := [*found.get("at_bats", ()), *found.get("runs_batted_in", ())]):
        return set()
    block = _batting_block(header, sorted(header.signs), min(own_signs), found)
    shared = book.of_a_line.difference(_ONLY_PITCHING)
    return {at for name in shared for at in found.get(name, ()) if at in block and at not in header.marked}


def has_both_sides(header: Header) -> bool:
    """Whether the header alone shows it, by having a count once for each."""
    theirs, book = batting_columns(header), header.request.book
    twice = (set(header.fields.get(name, ())) for name in book.plate_counts)
    return "hits" in header.of_others or any(places & theirs and places - theirs for places in twice)
