"""Reasons that start from a player's own line."""

import numpy as np
import pytest

import truetalent
from benchmarks.rig.leagues import league
from benchmarks.rig.whole_lines import whole_lines

COUNTS = ("at_bats", "hits", "doubles", "triples", "home_runs", "walks", "strikeouts", "sacrifice_flies")
ODD_LINES = {
    "lucky": (230, 92, 12, 1, 1, 18, 12, 2),
    "one home run": (1, 1, 0, 0, 1, 0, 0, 0),
    "only strikeouts": (4, 0, 0, 0, 0, 0, 4, 0),
    "only walks": (0, 0, 0, 0, 0, 2, 0, 0),
    "not yet batted": (0, 0, 0, 0, 0, 0, 0, 0),
    "hits alone": (100, 35),
    "no strikeouts given": (100, 35, 5, 0, 4, 9),
}
ODD = [{"id": name, **dict(zip(COUNTS, line, strict=False))} for name, line in ODD_LINES.items()]
PLAYERS = whole_lines(60) + ODD


@pytest.fixture(scope="module")
def fit():
    return truetalent.fit(PLAYERS, league="mlb")


def assert_adds_up(predictions):
    for player in predictions:
        for name, line in player.stats.items():
            changes = [each.change for each in line.from_observed]
            if line.observed is None:
                assert set(changes) == {None}, (player.id, name)
            else:
                assert sum(changes) == pytest.approx(line.predicted - line.observed, abs=1e-9), (
                    player.id,
                    name,
                )


@pytest.mark.parametrize(
    "asked", [{}, {"max_shift": 0.5}, {"park": "COL", "against": "L", "seasons_ahead": 2}]
)
def test_the_changes_lead_from_his_line_to_the_prediction(fit, asked):
    assert_adds_up(fit.predict(stats=fit.stats, explain=True, **asked))
    for stat in fit.stats:
        assert_adds_up(fit.predict(stats=[stat], explain=True, **asked))


@pytest.mark.parametrize("method", ["marcel", "gmleb", "naive"])
def test_a_method_without_skills_gives_the_whole_move(method):
    predictions = truetalent.fit(PLAYERS, method=method).predict(stats=["avg"], explain=True)
    assert_adds_up(predictions)
    assert {each.skill for player in predictions for each in player.stats["avg"].from_observed} == {"line"}


def test_a_lucky_hitters_fall_is_put_down_to_his_balls_in_play(fit):
    predictions = fit.predict([{"id": "lucky"}], stats=["avg", "k_rate", "hr_rate"], explain=True)
    (player,) = predictions
    skills = {each.skill: each for each in player.stats["avg"].from_observed}
    in_play = skills["balls_in_play"]
    assert in_play.so_far == pytest.approx((92 - 1) / (230 - 12 - 1 + 2))
    assert in_play.expected < in_play.so_far
    assert min(skills.values(), key=lambda each: each.change) is in_play
    for skill, stat in ("strikeouts", "k_rate"), ("power", "hr_rate"):
        line = player.stats[stat]
        assert (skills[skill].so_far, skills[skill].expected) == pytest.approx(
            (line.observed, line.predicted)
        )
        assert [each.skill for each in line.from_observed] == [skill]
    assert "balls in play -." in str(predictions)
    assert "(.416 to ." in str(predictions)
    assert predictions.to_pandas()["avg_skill_balls_in_play_so_far"].item() == in_play.so_far


def test_in_columns_they_stand_apart_where_an_earlier_client_passes_over_them(server):
    asked = {"stats": ["avg"], "explain": True}
    for players in PLAYERS, league(3000):
        stored = server.fit(players)["id"]
        reply, records = (server.predict(stored, **asked, shape=shape) for shape in ("columns", "records"))
        assert "from_observed" not in reply["predictions"]["stats"]["avg"]
        changes = [entry["change"][0] for entry in reply["from_observed"]["avg"]]
        assert changes == [
            entry["change"] for entry in records["predictions"][0]["stats"]["avg"]["from_observed"]
        ]


@pytest.mark.parametrize("shape", ["records", "columns"])
def test_the_service_and_its_client_give_the_same(fit, server, shape):
    asked = {"stats": ["woba"], "explain": True, "shape": shape}
    with truetalent.Client(server.url) as client:
        served = client.predict(server.fit(PLAYERS, league="mlb")["id"], **asked)
    assert_adds_up(served)
    theirs, ours = (each.to_pandas().filter(like="_skill_") for each in (served, fit.predict(**asked)))
    assert list(theirs) == list(ours)
    assert "woba_skill_doubles_change" in ours
    np.testing.assert_allclose(theirs, ours, atol=1e-9)
