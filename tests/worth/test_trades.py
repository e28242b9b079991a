"""A trade, through each interface, and against a simulation."""

import json

import numpy as np
import pytest
from scipy.special import ndtr

import truetalent
from tests.test_cli import reply, run
from tests.worth.league import finished, in_summer, league, lines
from truetalent.analysis.predicting import forecast
from truetalent.sides.options import PredictOptions
from truetalent.sides.stat_table import TOTALS

SIDES = [
    [{"player": "p1", "seasons": 6}],
    [
        {"player": "Sim Hitter 4", "seasons": 3},
        {"player": "p15", "seasons": 2},
        {"player": "p12", "seasons": 4},
    ],
    [{"player": "p2", "seasons": 5}, {"player": "p7"}],
]
DRAWS = 100_000


def simulated_wins(fitted, position, seasons, random):
    """Talent takes a step each year, and one hidden fortune moves every season's playing time."""
    fortune, talent, kept, wins = *random.standard_normal((2, DRAWS)), 1.0, np.zeros(DRAWS)
    for ahead in range(seasons):
        asked = PredictOptions(stats=["war"], seasons_ahead=ahead)
        worth = forecast(fitted, fitted.own_players.take(np.array([position])), asked).worth
        rate, time = worth.rate(TOTALS["war"]).of_player(0), worth.time
        step, kept = rate.kept / kept, rate.kept
        talent = step * talent + (1 - step**2) ** 0.5 * random.standard_normal(DRAWS)
        health = worth.fortune * fortune + (1 - worth.fortune**2) ** 0.5 * random.standard_normal(DRAWS)
        band = time.chances[:-1, 0].cumsum().searchsorted(ndtr(health))
        trials = time.middles[band, 0] + time.widths[band, 0] * (random.random(DRAWS) - 0.5)
        per_trial = random.normal(rate.mean + rate.talent**0.5 * talent, rate.drift**0.5)
        per_trial += rate.follows_time * time.above_usual(trials)
        wins += random.normal(trials * per_trial, np.sqrt(trials * rate.luck))
    return wins


def test_ranges_and_chances_agree_with_a_simulation():
    random, fitted, sums = np.random.default_rng(0), in_summer().home.fitted, []
    sides = in_summer().trade(SIDES, level=0.8).sides
    for side in sides:
        drawn = [simulated_wins(fitted, int(each.id[1:]), len(each.seasons), random) for each in side.players]
        sums.append(sum(drawn))
        for shown, wins in zip([*side.players, side], [*drawn, sums[-1]], strict=True):
            expected = [wins.mean(), *np.quantile(wins, [0.1, 0.9])]
            assert [shown.war, shown.war_low, shown.war_high] == pytest.approx(
                expected, abs=0.05 * wins.std()
            )
    chances = np.bincount(np.argmax(sums, axis=0)) / DRAWS
    assert [side.chance_best for side in sides] == pytest.approx(chances, abs=0.008)


def test_a_players_seasons_are_his_predictions_and_are_not_independent():
    (player,) = in_summer().trade(SIDES).sides[0].players
    for ahead, season in enumerate(player.seasons):
        line = lines(in_summer(), "war", seasons_ahead=ahead)["war"]
        assert (season.season, season.seasons_ahead) == (2025 + ahead, ahead)
        assert [season.war, season.war_high] == pytest.approx([line["predicted"][1], line["outcome_high"][1]])
    apart = np.hypot.reduce([season.war_high - season.war_low for season in player.seasons])
    assert player.war_high - player.war_low > 1.25 * apart


def test_after_a_finished_season_it_starts_with_the_next_and_his_own_time_is_for_the_first():
    own = {"player": {"id": "p1", "future_plate_appearances": 100}, "seasons": 6}
    (player,), _ = (side.players for side in finished().trade([own], ["p2"]).sides)
    assert [season.season for season in player.seasons] == list(range(2026, 2032))
    assert player.seasons[0].pa == 100 < player.seasons[1].pa


def test_two_who_will_not_play_tie():
    sides = ([{"player": {"id": each, "future_plate_appearances": 0}}] for each in ("p1", "p2"))
    assert [side.chance_best for side in in_summer().trade(*sides).sides] == pytest.approx([0.5, 0.5])


def test_fits_of_one_season_may_be_mixed_and_others_are_refused():
    other = truetalent.fit(league(seed=1), as_of="2025-07-01")
    mixed = truetalent.trade([{"fit": in_summer(), "player": "p1"}], [{"fit": other, "player": "p1"}])
    assert mixed.sides[1].war == pytest.approx(lines(other, "war")["war"]["predicted"][1])
    assert "Fit them with one as_of" in " ".join(mixed.notes)
    with pytest.raises(
        truetalent.InvalidInputError, match=r"side 2, player 1 .* starts with 2026.* one date"
    ):
        truetalent.trade([{"fit": in_summer(), "player": "p1"}], [{"fit": finished(), "player": "p2"}])


@pytest.fixture(scope="module")
def client(server):
    with truetalent.Client(server.url) as connected:
        connected.fit(league(), name="traded", as_of="2025-06-26")
        connected.fit(league(), name="traded by marcel", method="marcel")
        connected.fit(league(), name="traded abroad", league="own", games_left=20)
        yield connected


def without_fits(sides):
    return [side | {"players": [each | {"fit": None} for each in side["players"]]} for side in sides]


def test_the_route_the_client_the_library_and_the_command_agree(client, server, tmp_path):
    expected = without_fits(in_summer().trade(SIDES)["sides"])
    named = [[each | {"fit": "traded"} for each in side] for side in SIDES]
    routed = server.http.post("/trade", json={"sides": named}).json()
    assert any("Fielding is not measured" in note for note in routed["notes"])
    (path := tmp_path / "league.json").write_text(json.dumps(league()))
    typed = (path, "p1:6", "Sim Hitter 4:3, p15:2,p12:4", "p2:5,p7", "--as-of", "2025-06-26")
    for found in routed, client.trade(named), client.get_fit("traded").trade(SIDES), reply("trade", *typed):
        assert without_fits(found["sides"]) == expected
    assert "is likeliest to come out ahead" in run("trade", *typed).stdout
    routed = server.http.post("/trade", json={"sides": named}, headers={"Accept": "text/csv"})
    for table in routed.text, run("trade", *typed, "--format", "csv").stdout:
        assert len(table.splitlines()) == 1 + 21


@pytest.mark.parametrize(
    ("second", "status", "words"),
    [
        ({"player": "Sim Hiter 7"}, 422, ["side 2, player 2", "Sim Hitter 7"]),
        ({"player": "p1"}, 422, ["side 2, player 2", "same player as side 1, player 1", "list him once"]),
        ({"player": "p3", "seasons": 7}, 422, ["side 2, player 2 ('p3')", "from 1 to 6"]),
        ({"player": "p3", "seasons": True}, 422, ["side 2, player 2", "whole number"]),
        ({"player": "p3", "season": 2}, 422, ["side 2, player 2", "did you mean 'seasons'"]),
        ({"seasons": 2}, 422, ["side 2, player 2", "give his id or name"]),
        ({"player": {"hits": 9, "at_bats": 3}}, 422, ["side 2, player 2", "correct one"]),
        ({"player": ["p3"]}, 422, ["side 2, player 2", "must be an id"]),
        ({"player": "p3", "fit": ["traded"]}, 422, ["side 2, player 2", "id or name"]),
        ({"player": "p3", "fit": "traded by marcel"}, 422, ["side 2, player 2", "use hierarchical"]),
        ({"player": "p3", "fit": "traded abroad"}, 422, ["side 2, player 2", "only for the majors"]),
        ({"player": "p3", "fit": "untraded"}, 404, ["side 2, player 2", "untraded"]),
    ],
)
def test_an_error_names_the_side_the_player_and_the_remedy(client, server, second, status, words):
    response = server.http.post("/trade", json={"fit": "traded", "sides": [["p1"], ["p2", second]]})
    said = " ".join(
        [response.json()["detail"], *(each["message"] for each in response.json().get("errors", ()))]
    )
    assert (response.status_code, [word for word in words if word not in said]) == (status, [])


@pytest.mark.parametrize("sides", [None, [["p1"]], [["p1"], []], ["p1", "p2"], [["p1"] * 11, ["p2"] * 10]])
def test_sides_of_the_wrong_shape_are_refused(client, server, sides):
    response = server.http.post("/trade", json={"fit": "traded", "sides": sides})
    assert (response.status_code, response.json()["errors"][0]["field"][:5]) == (422, "sides")


def test_the_server_gives_totals_as_the_library_does(client):
    asked = {"stats": list(TOTALS), "thresholds": {"hr": 9, "war": 1}, "explain": True}
    assert client.predict("traded", **asked)["predictions"] == in_summer().predict(**asked)["predictions"]
    assert client.get_fit("traded").further_stats == list(TOTALS)
    assert client.board("traded abroad", sort="-hr").games_left == 20
    # 250 is the span of a rate anyway, but for a total it is a choice.
    assert client.board("traded", stats=["h"], future_at_bats=250).columns[
        "expected_at_bats"
    ] == pytest.approx(250)
    (point,) = client.trajectory("traded", "p1", stats=["woba", "war"])
    assert point.prediction.stats["war"].predicted == pytest.approx(
        lines(in_summer(), "war")["war"]["predicted"][1]
    )
