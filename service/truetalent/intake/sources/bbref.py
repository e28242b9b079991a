"""Baseball-Reference: its tables as text, as "Excel" or as a page, and pybaseball's copies of them."""

import re
from urllib.parse import unquote

from truetalent.intake import cells
from truetalent.intake.sources.source import Source, Tables, Written

# The id of every row that is no player's.
NOBODY = "-9999"
# After a date, for the games of a doubleheader and for a suspended one.
GAME_MARK = re.compile(r"\(\d\)|susp.*")
# After a name. A right-hander has none, and one whose side is not known has a question mark.
HAND_MARKS = {"*": "L", "#": "S"}
OTHER_ID_HEADERS = {"keybbrefminors": "bbref_minors"}

# Roster notes, and a printout's dots.
_NOTE = re.compile(r" (HOF|\((40-man|\d+-day [ID]L|[ID]L|DFA)\))$|(?<!\.)\.{2,}$")
_WITH_ID = re.compile(r"(.*)\\([a-z.'_-]+\d{2,3}[a-z.-]{0,3}|-9999|)")
# pybaseball leaves accents as escaped bytes: Jos\xc3\xa9.
_ESCAPED = re.compile(r"(\\x[89a-f][0-9a-f])+")


def _unmark(written: Written) -> Written:
    marked, his_id = written.name, ""
    if "\\" in marked:
        marked = _ESCAPED.sub(lambda run: unquote(run[0].replace("\\x", "%")), marked)
        marked = cells.text(marked.replace("\\'", "'"))
        if with_id := _WITH_ID.fullmatch(marked):
            marked, his_id = with_id.groups()
    if marked.endswith((")", "HOF", "..")):
        marked = _NOTE.sub("", marked)
    name = marked.rstrip("*#?+† ") or marked
    return Written(name, marked[len(name) :].strip("+† "), his_id)


SOURCE = Source(
    "Baseball-Reference",
    marks=(
        "nameadditional",
        "playeradditional",
        "9999",
        "possummary",
        "gcar",
        "ops+ rk",
        "era+ rk",
        "agedif",
        "lev days",
    ),
    columns={"gcar": "game"},
    tables={
        "batting": Tables("Player Standard Batting"),
        "pitching": Tables("Player Standard Pitching", {"sts": "swinging_strikes"}),
    },
    id_system="bbref",
    id_headers="nameadditional playeradditional 9999",
    # Its register's ids; and those that Lahman, whose ids are otherwise the same, spells without marks.
    ids_apart={r"[a-z.'-]{6}\d{3}[a-z.-]{3}": "bbref_minors", r".*[.'_].*": "bbref_marked"},
    totals=r"tot\.?|\d+ ?(tms?|teams)\.?|multiple",
    # A player's own page adds up each year in the minors under his club's name.
    left_out={"team": ".*-min"},
    unmark=_unmark,
)
