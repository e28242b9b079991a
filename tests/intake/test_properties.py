"""Any league comes back as it was written, and any bytes give players or one of our errors."""

import csv
import io
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.intake.files import lines, read
from truetalent.errors import TruetalentError
from truetalent.sides.file_options import ROLES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
stints = st.integers(0, 200).flatmap(lambda at_bats: st.tuples(st.integers(0, at_bats), st.just(at_bats)))


@seeded
@given(
    league=st.lists(st.lists(stints, min_size=1, max_size=3), min_size=1, max_size=7),
    key=st.sampled_from(["Name", "playerid"]),
    total=st.sampled_from([None, "TOT", "2TM"]),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    random=st.randoms(use_true_random=False),
)
def test_a_league_in_any_order_and_dress(league, key, total, separator, encoding, random):
    rows, expected = [], {}
    for number, parts in enumerate(league):
        expected[f"sim{number}"] = whole = tuple(map(sum, zip(*parts, strict=True)))
        rows += [[f"sim{number}", f"Águilas {team}", *part] for team, part in enumerate(parts)]
        if total and len(parts) > 1:
            rows.append([f"sim{number}", total, *whole])
    random.shuffle(rows)
    order = random.sample(range(4), 4)
    text = io.StringIO()
    table = ([row[place] for place in order] for row in [[key, "Team", "H", "AB"], *rows])
    csv.writer(text, delimiter=separator).writerows(table)
    assert lines(text.getvalue().encode(encoding)) == expected


HEADERS = (
    "id mlbID Name Last Tm stint Age G Pos pitcher Year month Date SO HR later_hits later_at_bats features.x "
    "Level game_id Split IP xBA AVG Yr H/AB future_at_bats"
)
CELLS = ",0,1,4,7,2025,2026,TOT,Total,Al Ash,P,-,1e400,²,2026-04-05,2026-07-01,AAA,MLB,.3"
options = st.fixed_dictionaries(
    {},
    optional={
        "backtest": st.booleans(),
        "keep_absent": st.booleans(),
        "through_month": st.just(6),
        "skip_bad_rows": st.booleans(),
        "repeated_rows": st.sampled_from(["add", "separate", "last"]),
        "columns": st.sampled_from(["hits:", "hits:2", "name:,id:1", "month:1", "at_bats:H", "team:Name"]),
    },
)


def players_or_our_error(data, **options):
    with suppress(TruetalentError):
        players, notes = read(data, **options)
        assert len(players)
        assert (players.hits <= players.at_bats).all()
        assert b"\0" not in "".join([*notes, *players.ids]).encode()


@st.composite
def tables(draw):
    headers = draw(st.lists(st.sampled_from(HEADERS.split()), max_size=5))
    cell = st.sampled_from(CELLS.split(",")) | st.sampled_from(["4", "7"]) | st.text(max_size=3)
    row = st.lists(cell, min_size=len(headers), max_size=len(headers))
    rows = draw(st.lists(st.tuples(row, stints | st.just((1, 4))), max_size=5))
    text = io.StringIO()
    csv.writer(text).writerows([[*headers, "H", "AB"], *([*cells, *line] for cells, line in rows)])
    return text.getvalue()


@settings(seeded, max_examples=400)
@given(tables(), st.dictionaries(st.sampled_from(ROLES[1:]), tables(), max_size=1), options)
def test_any_table(table, others, options):
    players_or_our_error(table, **others, **options)


PITCHING = "GS BF outs ER ERA K/9 H AB BB GB% SwStr% Pitches APP-GS throws later_IP Velo position_player"


@st.composite
def pitching_tables(draw):
    headers = draw(st.lists(st.sampled_from([*HEADERS.split(), *PITCHING.split() * 2]), max_size=5))
    cell = st.sampled_from(CELLS.split(",")) | st.sampled_from(["4", "7"])
    row = st.lists(cell, min_size=len(headers), max_size=len(headers))
    rows = draw(st.lists(st.tuples(row, st.sampled_from(["9,4", "4.1,0", "0,0", "2/3,1", ","])), max_size=5))
    return "\n".join([",".join([*headers, "IP,K"]), *(",".join([*cells, line]) for cells, line in rows)])


@settings(seeded, max_examples=120)
@given(
    pitching_tables(),
    st.dictionaries(st.sampled_from(ROLES[1:]), pitching_tables(), max_size=1),
    options,
    st.sampled_from([None, "pitching"]),
)
def test_any_pitching_table(table, others, options, side):
    with suppress(TruetalentError):
        players, _ = read(table, **others, **options, side=side)
        assert len(players)
        assert (players.trials >= 0).all()


@seeded
@given(
    st.sampled_from([b"", b"Name,AB,H\n", b"<table><tr><td>AB<td>H<tr><td>", b"\xff\xfe"]),
    st.binary(max_size=40),
)
def test_any_bytes(start, rest):
    players_or_our_error(start + rest)
