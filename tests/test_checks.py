"""Players as users write them, and as they are stored."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from truetalent.analysis.matching import as_known_to
from truetalent.errors import InvalidInputError
from truetalent.sides.checks import checked_players
from truetalent.sides.fields import FIELDS, HISTORY_FIELDS, NUMBER_FIELDS
from truetalent.store.forms import FORMAT_VERSION, dump_players, load_players

LINE = {"hits": 5, "at_bats": 20}
LAST_YEAR = {"seasons_ago": 1, "hits": 50, "at_bats": 200}
FULL = [
    LINE
    | {"id": 7, "name": "José", "pitcher": 1, "history": [LAST_YEAR | {"strikeouts": 9}], "home_runs": 1},
    LINE | {"features": {"projection": 0.1 + 0.2}, "future_at_bats": 100, "strikeouts": 15.0},
    LINE | {"id": "c", "pitcher": False, "history": [LAST_YEAR, LAST_YEAR | {"seasons_ago": 3}]},
]
quick = settings(derandomize=True, deadline=None, max_examples=300, database=None)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(0, 30) | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*HISTORY_FIELDS, "x"]), inner)
    ),
    max_leaves=6,
)


def contents(players):
    return {
        "texts": (players.given_ids, players.names),
        "numbers": [players.rows, players.role_trials, *(players[name] for name in NUMBER_FIELDS)],
        "history": [players.history.player, *(players.history[name] for name in HISTORY_FIELDS)],
        "features": dict(players.features),
    }


def problems(players, **options):
    with pytest.raises(InvalidInputError) as raised:
        checked_players(players, **options)
    return [(problem.row, problem.field) for problem in raised.value.errors]


def test_records_columns_and_the_stored_form_are_the_same_players():
    players = checked_players(FULL)
    assert players.ids == ["7", "2", "c"]
    columns = {field: [record.get(field) for record in FULL] for field in set().union(*FULL)}
    np.testing.assert_equal(contents(checked_players(columns)), contents(players))
    np.testing.assert_equal(contents(load_players(dump_players(players), FORMAT_VERSION)), contents(players))


def test_taking_players_takes_their_history_along():
    history = checked_players(FULL).take(np.array([2, 1, 0])).history
    assert (history.player.tolist(), history.seasons_ago.tolist()) == ([0, 0, 2], [1, 3, 1])


def test_a_known_player_keeps_what_is_not_sent_again():
    fitted = checked_players([record | {"features": {"x": number}} for number, record in enumerate(FULL)])
    july = {"hits": 30, "at_bats": 90}
    sent = [july | {"id": "c", "history": [], "features": {"x": 9}}, july, july | {"id": "7"}]
    players, _ = as_known_to(checked_players(sent), fitted)
    np.testing.assert_equal(players.pitcher, [0, np.nan, 1])
    np.testing.assert_equal(players.role_trials, [20, 90, 20])
    np.testing.assert_equal(players.features["x"], [9, np.nan, 0])
    assert (players.history.player.tolist(), players.history["strikeouts"].tolist()) == ([2], [9])


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"hits": None}, "hits"),
        ({"hits": "5"}, "hits"),
        ({"at_bats": 100_001}, "at_bats"),
        ({"pitcher": 2}, "pitcher"),
        ({"pitcher": 1e-30}, "pitcher"),
        ({"pitcher": "yes"}, "pitcher"),
        ({"strikeouts": 16}, "strikeouts"),
        ({"home_runs": 6}, "home_runs"),
        ({"future_at_bats": 0}, "future_at_bats"),
        ({"id": 1}, "id"),
        ({"id": 1.5}, "id"),
        ({"features": {"x": float("nan")}}, "features.x"),
        ({"features": {"x": True}}, "features.x"),
        ({"history": [LAST_YEAR, LAST_YEAR]}, "history.seasons_ago"),
        ({"history": [LAST_YEAR | {"hits": 201}]}, "history.hits"),
        ({"history": [LAST_YEAR | {"steals": 2}]}, "history.steals"),
        ({"history": [LINE]}, "history.seasons_ago"),
        ({"history": [4]}, "history"),
        ({"doubles": 3, "triples": 1, "home_runs": 2}, "doubles"),
        ({"doubles": 1, "home_runs": 6}, "home_runs"),
        ({"walks": 1, "intentional_walks": 2}, "intentional_walks"),
        ({"age": 1998}, "age"),
        ({"xba": 291}, "xba"),
        ({"team": 7}, "team"),
        ({"preseason_projection": 0.3}, "preseason_projection"),
        ({"preseason_projection": {"average": 0.3}}, "preseason_projection"),
        ({"current_projection": {"obp": 1.2}}, "current_projection.obp"),
        ({"history": [LAST_YEAR | {"level": "A"}]}, "history.level"),
        ({"history": [LAST_YEAR | {"seasons_ago": 0, "level": "MLB"}]}, "history.seasons_ago"),
        ({"history": [LAST_YEAR, LAST_YEAR | {"level": "MLB"}]}, "history.seasons_ago"),
    ],
)
def test_a_bad_value_is_named_by_row_and_field(change, field):
    assert problems([LINE, LINE | change]) == [(2, field)]


def test_a_season_may_stand_once_for_each_level_and_absent_columns_are_not_kept():
    seasons = [LAST_YEAR | {"level": level, "walks": None} for level in (None, "AAA", "AA")]
    players = checked_players(
        [LINE | {"doubles": None, "history": [*seasons, seasons[1] | {"seasons_ago": 0}]}]
    )
    np.testing.assert_equal(players.history["level"], [np.nan, 1, 2, 1])
    assert ("doubles" in players, "walks" in players.history) == (False, False)


def test_in_a_backtest_an_id_may_return_each_season():
    line = LINE | {"id": "a", "later_hits": 1, "later_at_bats": 4}
    assert len(checked_players([line | {"season": 1}, line | {"season": 2}], backtest=True)) == 2
    assert problems([line | {"season": 1}] * 2, backtest=True) == [(2, "id")]
    assert problems([line | {"season": 1}, line], backtest=True) == [(2, "season")]


@quick
@given(
    st.lists(st.dictionaries(st.sampled_from(list(FIELDS)), anything, max_size=3), max_size=3), st.booleans()
)
def test_any_input_is_refused_cleanly_or_survives_storage(changes, as_columns):
    records = [LINE | change for change in changes]
    columns = {field: [record.get(field) for record in records] for field in set().union(*records)}
    try:
        players = checked_players(columns if as_columns else records)
    except InvalidInputError as error:
        fields = [problem.field for problem in error.errors]
        assert all(field.partition(".")[0] in FIELDS for field in fields)
        return
    assert ((players.hits >= 0) & (players.hits <= players.at_bats)).all()
    np.testing.assert_equal(contents(load_players(dump_players(players), FORMAT_VERSION)), contents(players))
