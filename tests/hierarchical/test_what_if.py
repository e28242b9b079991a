"""Another park, one hand, later seasons, and tracked figures. All simulated."""

import json
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.rig.simulated import LEAGUES, belief, codes, fit, full_league, hitters, predicted, steps
from truetalent.analysis.comparing import compare
from truetalent.errors import InvalidInputError
from truetalent.models.fitting import Fitted
from truetalent.sides.checks import checked_players
from truetalent.sides.clubs import clubs_called
from truetalent.sides.options import CompareOptions

LINE = {"at_bats": 500, "hits": 135, "doubles": 28, "home_runs": 20, "walks": 50, "strikeouts": 110}
NOBODY = dict.fromkeys(LINE, 0)
STAR = LINE | {"hits": 155, "home_runs": 32, "walks": 65}


@pytest.fixture(scope="module")
def players():
    found, _ = full_league(np.random.default_rng(0), 600, pitchers=0)
    return replace(found, labels={"team": ["COL", "SEA", "NYY", "STL", "SF", "TB"] * 100})


@pytest.fixture(scope="module")
def fitted(players):
    return fit(players, season=2023, league="mlb")


def stat_of(fitted, *records, stat="woba", **options):
    asked = checked_players(list(records), bare_ids=True)
    return predicted(fitted, asked, stats=[stat], **options)["stats"][stat]["predicted"]


@pytest.mark.parametrize(
    ("written", "club"),
    [("CHW", "CHA"), ("cws", "CHA"), ("White Sox", "CHA"), ("St Louis Cardinals", "SLN"), ("OAK", "ATH")],
)
def test_a_club_is_known_however_it_is_spelled(written, club):
    assert clubs_called(written) == (club,)


def test_a_line_is_read_in_its_park_and_predicted_in_his_clubs(fitted):
    three = LINE | {"team": "COL"}, LINE, LINE | {"team": "Mariners"}
    rockie, nobodys, mariner = stat_of(fitted, *three, park="neutral")
    assert rockie < nobodys - 0.004
    assert mariner > nobodys
    assert stat_of(fitted, *three)[:2] == pytest.approx(
        [stat_of(fitted, three[0], park="Rockies")[0], nobodys]
    )
    assert stat_of(fitted, *three)[0] > rockie + 0.01


def test_a_traded_man_takes_his_line_from_one_park_to_another(fitted):
    staying, traded = stat_of(fitted, {"id": "sim0"})[0], stat_of(fitted, {"id": "sim0", "team": "SEA"})[0]
    assert traded == pytest.approx(stat_of(fitted, {"id": "sim0"}, park="SEA")[0], abs=1e-9)
    assert traded < staying - 0.012


def test_of_several_clubs_the_last_is_his_and_stints_weigh_the_line(fitted):
    him = checked_players([LINE | {"team": "COL/SEA"}])

    def neutral(stints):
        return belief(fitted, replace(him, stints=[stints]), "woba", park="neutral").theta[0]

    assert belief(fitted, him).theta == belief(fitted, him, park="SEA").theta
    assert neutral("450/50") < neutral(None) < neutral("50/450")
    assert neutral("250/250") == pytest.approx(neutral(None))


def test_a_season_by_club_is_the_season_whole_where_the_parks_are_alike(fitted):
    half = {name: count // 2 for name, count in (LINE | {"hits": 136}).items()} | {"seasons_ago": 1}
    whole = LINE | {"hits": 136, "seasons_ago": 1}
    by_club, as_one, in_denver = stat_of(
        fitted,
        NOBODY | {"history": [half | {"team": "Elms"}, half | {"team": "Firs"}]},
        NOBODY | {"history": [whole]},
        NOBODY | {"history": [half | {"team": "Elms"}, half | {"team": "COL"}]},
    )
    assert by_club == pytest.approx(as_one, abs=2e-4)
    assert in_denver < as_one - 0.002
    with pytest.raises(InvalidInputError, match="its own team"):
        checked_players([NOBODY | {"history": [half, half | {"team": "COL"}]}])


def test_a_new_park_starts_neutral_and_an_old_one_is_remembered(players):
    def effect(club, season, **options):
        fitted = fit(players, season=season, league="mlb")
        return (
            stat_of(fitted, LINE, park=club, **options) - stat_of(fitted, LINE, park="neutral", **options)
        )[0]

    assert effect("TB", 2025) == effect("ATH", 2025) == effect("OAK", 2024, seasons_ahead=1) == 0
    assert effect("TB", 2026) == pytest.approx(effect("TB", 2025, seasons_ahead=1), abs=3e-4)
    assert effect("TB", 2026) < -0.001


def test_a_projection_is_taken_to_know_his_park(fitted):
    for team in "COL", "SEA":
        him = NOBODY | {"team": team, "preseason_projection": {"woba": 0.35}}
        assert stat_of(fitted, him) == pytest.approx(0.35, abs=0.002)


def test_a_leagues_own_park_factors_change_its_runs_by_that_much(players):
    fitted = fit(replace(players, labels={"team": ["Elms", "Firs"] * 300}), park_factors={"elms": 1.1})
    home, neutral = (
        stat_of(fitted, NOBODY | {"at_bats": 200, "hits": 50}, park=each) for each in ("ELMS", "neutral")
    )
    assert (home - neutral) / 1.23 / 0.118 == pytest.approx(0.1, abs=0.015)
    with pytest.raises(InvalidInputError, match="use neutral, or elms"):
        stat_of(fitted, LINE, park="COL")


def test_a_park_factor_that_no_line_has_is_warned_of_and_two_for_one_club_are_refused(players):
    fitted = fit(players, park_factors={"Rockies": 1.1, "SAE": 0.9})
    (warning,) = (note.message for note in fitted.notes if note.code == "ignored_input")
    assert "'SAE'" in warning
    assert "Rockies" not in warning
    with pytest.raises(InvalidInputError, match="'Rockies' and 'COL' are one club"):
        fit(players, park_factors={"Rockies": 1.1, "COL": 1.2})


def test_a_club_with_a_comma_in_its_name_has_its_own_factor(players):
    fitted = fit(replace(players, labels={"team": ["Elm, OH", "Firs"] * 300}), park_factors={"Elm, OH": 1.2})
    him = LINE | {"team": "Elm, OH"}
    assert "ignored_input" not in codes(fitted)
    assert stat_of(fitted, him) == pytest.approx(stat_of(fitted, him, park="Elm, OH"))
    assert stat_of(fitted, him, park="neutral") < stat_of(fitted, LINE, park="neutral") - 0.01


def test_our_parks_apply_only_in_the_majors():
    columns, _ = hitters(np.random.default_rng(1), 300, **LEAGUES["college"])
    fitted = fit(checked_players(columns | {"team": ["COL", "OU", "BAY"] * 100}))
    assert "park" not in steps(fitted)
    with pytest.raises(InvalidInputError, match="park_factors"):
        predicted(fitted, park="COL")


@pytest.mark.parametrize(("park", "remedy"), [("Chicago", "two clubs"), ("Coors", "such as COL")])
def test_a_park_that_is_not_one_clubs_is_refused(fitted, park, remedy):
    with pytest.raises(InvalidInputError, match=remedy):
        predicted(fitted, park=park)


def test_players_are_compared_in_a_neutral_park(fitted):
    def compared(**options):
        found = compare(fitted, {"players": ["sim0", "sim1"]}, CompareOptions(stat="woba", **options))
        return found.columns["stats"]["woba"]["predicted"]

    assert compared() == pytest.approx(stat_of(fitted, {"id": "sim0"}, {"id": "sim1"}, park="neutral"))
    assert (compared(park="COL") > compared()).all()


@pytest.mark.parametrize(
    ("bats", "gap", "share"), [("L", 0.040, 0.24), ("R", -0.024, 0.29), ("S", 0.003, 0.27)]
)
def test_the_two_hands_differ_as_in_the_majors_and_average_to_his_line(fitted, bats, gap, share):
    him = LINE | {"bats": bats}
    assert stat_of(fitted, him, against="R") - stat_of(fitted, him, against="L") == pytest.approx(
        gap, abs=0.01
    )
    for stat in "avg", "obp", "slg", "woba", "k_rate":
        left, right, overall = (stat_of(fitted, him, stat=stat, against=each) for each in ("L", "R", None))
        assert share * left + (1 - share) * right == pytest.approx(overall, abs=0.0015)


def test_a_batter_whose_hand_is_not_known_is_flagged(fitted):
    asked = checked_players([LINE, LINE | {"bats": "L"}])
    assert ["unknown_hand" in flags for flags in predicted(fitted, asked, against="L")["flags"]] == [
        True,
        False,
    ]
    assert not any("unknown_hand" in flags for flags in predicted(fitted, asked)["flags"])
    with pytest.raises(InvalidInputError, match="row 1, bats"):
        checked_players([LINE | {"bats": "left"}])


def test_a_young_star_improves_an_old_one_declines_and_the_doubt_grows(fitted):
    asked = checked_players([STAR | {"age": age, "history": [STAR | {"seasons_ago": 1}]} for age in (22, 34)])
    found = [belief(fitted, asked, "woba", seasons_ahead=ahead) for ahead in range(6)]
    young, old = np.diff([each.theta for each in found], axis=0).T
    assert young[:2].min() > 0 > old.max()
    assert (np.diff([each.sd for each in found], axis=0) > 0).all()
    assert (np.diff([each.kept for each in found], axis=0) < 0).all()


@pytest.mark.parametrize(
    ("figures", "stat", "step"),
    [
        ({"exit_velocity": (85, 93), "hard_hit_rate": (0.27, 0.52)}, "woba", "batted_balls"),
        ({"barrel_rate": (0.03, 0.16)}, "hr_rate", "batted_balls"),
        ({"launch_angle": (4, 21)}, "hr_rate", "batted_balls"),
        ({"whiff_rate": (0.15, 0.35)}, "k_rate", "whiffs"),
        ({"sprint_speed": (24, 30)}, "avg", "speed"),
    ],
)
def test_each_tracked_figure_moves_him_its_way_in_a_step_of_its_own(fitted, figures, stat, step):
    short = {name: count // 4 for name, count in LINE.items()}
    both = [short | {name: values[which] for name, values in figures.items()} for which in (0, 1)]
    for records in both, [NOBODY | {"history": [each | {"seasons_ago": 1}]} for each in both]:
        found = steps(fitted, checked_players(records), stat)
        assert found[step][1] - found[step][0] > 0.002
        assert np.ptp(sum(found.values()) - found[step]) < 1e-9


def test_a_figure_counts_by_his_at_bats_and_a_man_without_it_is_as_he_was(fitted):
    week, half = ({"at_bats": at_bats, "hits": at_bats // 4, "exit_velocity": 94} for at_bats in (4, 80))
    found = steps(fitted, checked_players([week, half, LINE]), "woba")["batted_balls"]
    assert found[1] > 3 * found[0] > 0
    assert stat_of(fitted, week, LINE)[1] == pytest.approx(stat_of(fitted, LINE)[0], abs=1e-12)


def test_under_every_option_the_steps_add_up_and_the_average_is_of_theta(players):
    hands = replace(players, labels={**players.labels, "bats": ["L", "R", "S"] * 200})
    fitted = fit(hands, season=2023, league="mlb")
    stored = Fitted(fitted.model, json.loads(json.dumps(fitted.groups)), [], hands)
    options = {"park": "BOS", "against": "L", "seasons_ahead": 2, "stats": ["woba"], "explain": True}
    found = predicted(stored, **options)
    assert found["predicted_average"] == pytest.approx(np.sin(found["theta"]) ** 2)
    assert sum(found["explanation"].values()) == pytest.approx(found["predicted_average"])
    woba = found["stats"]["woba"]
    assert [step["step"] for step in woba["steps"]][-3:] == ["seasons_ahead", "park", "platoon"]
    assert sum(step["change"] for step in woba["steps"]) == pytest.approx(woba["predicted"])
    assert woba["predicted"] == pytest.approx(predicted(fitted, **options)["stats"]["woba"]["predicted"])


@pytest.mark.parametrize("options", [{"park": "COL"}, {"against": "L"}, {"seasons_ahead": 1}])
@pytest.mark.parametrize("method", ["marcel", "gmleb"])
def test_other_methods_refuse_them(players, method, options):
    with pytest.raises(InvalidInputError, match="fit by hierarchical"):
        predicted(fit(players, method=method), **options)
