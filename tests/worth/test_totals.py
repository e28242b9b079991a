"""Playing time, totals and value, through the library."""

import numpy as np
import pytest

import truetalent
from tests.worth.league import finished, in_summer, league, lines
from truetalent.analysis.outcomes import Outcome
from truetalent.models.worth.batting_time import BattingJob
from truetalent.models.worth.rates import Rate
from truetalent.sides.stat_table import TOTALS

ADDING_UP = [name for name, total in TOTALS.items() if total.adds_up]


def refusal(ask, *arguments, **options):
    with pytest.raises(truetalent.InvalidInputError) as caught:
        ask(*arguments, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "asked", [{}, {"park": "COL", "against": "L"}, {"seasons_ahead": 2}, {"max_shift": 0.2}]
)
def test_totals_are_rates_times_playing_time(asked):
    rates = {"hr": "hr_rate", "bb": "bb_rate", "so": "k_rate"}
    columns = in_summer().predict(stats=["pa", "h", *rates, *rates.values()], **asked).columns
    found = {name: each["predicted"] for name, each in columns["stats"].items()}
    assert found["h"] == pytest.approx(columns["predicted_average"] * columns["expected_at_bats"])
    for total, rate in rates.items():
        assert found[total] == pytest.approx(found[rate] * found["pa"])


@pytest.mark.parametrize("asked", [{}, {"explain": True}, {"seasons_ahead": 2}])
def test_totals_of_no_players_are_a_header_alone(asked):
    nobody, everyone = (in_summer().predict(each, stats=list(TOTALS), **asked) for each in ([], None))
    assert nobody.to_csv().splitlines() == everyone.to_csv().splitlines()[:1]


def test_each_total_has_its_season_so_far_and_its_steps_add_up():
    players, found = league(), lines(in_summer(), *TOTALS, explain=True)
    for name, count in {"h": "hits", "r": "runs", "rbi": "runs_batted_in", "sb": "stolen_bases"}.items():
        assert found[name]["observed"].tolist() == [player[count] for player in players]
    for name, line in found.items():
        assert line["steps"][0]["step"] == "league"
        assert sum(step["change"] for step in line["steps"]) == pytest.approx(line["predicted"]), name
        assert (line["outcome_low"] <= line["outcome_high"]).all()
    for line in map(found.get, ADDING_UP):
        assert line["final"] == pytest.approx(line["observed"] + line["predicted"])
        assert np.isnan(line["talent_low"]).all()


def test_a_stat_does_not_depend_on_what_is_asked_beside_it():
    together = lines(in_summer(), *TOTALS)
    for name in TOTALS:
        assert lines(in_summer(), name)[name]["outcome_high"] == pytest.approx(together[name]["outcome_high"])


def test_his_own_playing_time_wins_and_then_the_requests():
    sent = [{"id": "p1", "future_plate_appearances": 123}, {"id": "p2", "future_at_bats": 77}, {"id": "p3"}]
    sent.append({"id": "p4", "future_plate_appearances": 0})
    columns = in_summer().predict(sent, stats=["pa", "hr", "war"], future_at_bats=40).columns
    trials = columns["stats"]["pa"]
    assert trials["predicted"][0] == trials["outcome_low"][0] == trials["outcome_high"][0] == 123
    assert columns["expected_at_bats"][1:] == pytest.approx([77, 40, 0])
    assert [columns["stats"][name]["outcome_high"][3] for name in ("hr", "war")] == [0, 0]


def test_the_doubt_in_playing_time_widens_a_range():
    free = lines(in_summer(), "pa", "h", players=[{"id": "p1"}])
    own = [{"id": "p1", "future_plate_appearances": round(free["pa"]["predicted"][0])}]
    sure = lines(in_summer(), "h", players=own)["h"]
    assert free["h"]["outcome_high"] - free["h"]["outcome_low"] > 1.3 * (
        sure["outcome_high"] - sure["outcome_low"]
    )


def test_a_figure_that_he_was_fitted_with_is_not_repeated_in_later_seasons():
    players = league()
    players[1]["future_plate_appearances"] = 30
    fit = truetalent.fit(players, as_of="2025-06-26")
    assert lines(fit, "pa")["pa"]["predicted"][1] == 30
    assert lines(fit, "pa", seasons_ahead=1)["pa"]["predicted"][1] > 400


def test_playing_time_follows_his_role_his_recent_play_and_a_projection():
    def trials(**more):
        players = league()
        players[1] |= more
        return lines(truetalent.fit(players, as_of="2025-06-26"), "pa")["pa"]["predicted"]

    usual = trials()
    assert 4.3 * 81 > usual[1] > 3 * usual[12]
    assert trials(recent_plate_appearances=0)[1] < 0.9 * usual[1] < trials(recent_plate_appearances=115)[1]
    assert trials(projected_plate_appearances=60)[1] < 0.85 * usual[1]


def test_a_projection_of_the_whole_season_is_not_taken_for_the_rest():
    whole = [player | {"projected_plate_appearances": 2.2 * player["at_bats"]} for player in league()]
    found = truetalent.fit(whole, as_of="2025-06-26").predict(stats=["pa"])
    assert found.columns["stats"]["pa"]["predicted"] == pytest.approx(
        lines(in_summer(), "pa")["pa"]["predicted"]
    )
    assert "were not used" in " ".join(found.notes)


def test_files_give_recent_play_and_a_projections_playing_time():
    days = np.arange("2025-04-01", "2025-06-21", dtype="datetime64[D]").astype(str)
    rows = [f"{who},NYY,{day},4,1,0" for who in "abc" for day in days if who != "c" or day < "2025-05-15"]
    games = "\n".join(["id,team,date,AB,H,BB", *rows]).encode()
    projection = b"id,PA,AB,H,AVG\na,40,36,9,.250\nb,330,300,75,.250\n"
    players = truetalent.fit(games, current_projection=projection).home.fitted.players
    assert players["recent_plate_appearances"].tolist() == [120, 120, 0]
    assert players["projected_plate_appearances"] == pytest.approx([40, 330, np.nan], nan_ok=True)
    cut = truetalent.fit(games, through_date="2025-05-24").home.fitted.players
    assert cut["recent_plate_appearances"].tolist() == [120, 120, 80]
    seasons = b"id,date,AB,H\na,2025-06-20,250,70\nb,2025-06-20,240,60\n"
    assert "recent_plate_appearances" not in truetalent.fit(seasons).home.fitted.players


@pytest.mark.parametrize(("is_count", "mean"), [(True, 0.004), (True, 0.04), (True, 0.23), (False, 0.003)])
def test_a_totals_range_and_chances_agree_with_a_simulation(is_count, mean):
    random, draws = np.random.default_rng(0), 200_000
    time = BattingJob.bands.time(np.linspace(0, 4, 17)[:, None] - 3 * (np.arange(17) == 0)[:, None], 380)
    band = random.choice(17, draws, p=time.chances[:, 0])
    trials = time.middles[band, 0] + time.widths[band, 0] * (random.random(draws) - 0.5)
    sd, luck = 0.15 * mean, mean * (1 - mean) if is_count else 0.002
    talent = random.normal(mean, sd, draws)
    drawn = random.normal(trials * talent, np.sqrt(trials * luck))
    if is_count:
        drawn = random.binomial(np.rint(trials).astype(int), talent.clip(0))
    outcome = Outcome.of(time, Rate(mean, mean, sd**2, luck=luck), is_count=is_count)
    for share in 0.05, 0.5, 0.95:
        end = np.quantile(drawn, share)
        assert outcome.quantile(share)[0] == pytest.approx(end, abs=1 if is_count else 0.02)
        assert outcome.chance_above(np.array([end]))[0] == pytest.approx((drawn > end).mean(), abs=0.015)


@pytest.mark.parametrize("share", [0.05, 0.25, 0.495, 0.505])
def test_a_values_quantile_holds_its_share_even_beside_the_chance_of_no_playing_time(share):
    random = np.random.default_rng(1)
    time = BattingJob.bands.time(random.normal(0, 1, (17, 2000)), 380)
    mean = random.normal(0.002, 0.003, 2000)
    outcome = Outcome.of(time, Rate(mean, mean, 1e-5, luck=0.002), is_count=False)
    found = outcome.quantile(share)
    assert (outcome.below(found - 1e-6) < share + 0.002).all()
    assert (outcome.below(found + 1e-6) > share - 0.002).all()


def test_the_chance_of_reaching_a_mark_counts_what_he_has():
    so_far = league()[1]["home_runs"]
    rest, whole = (lines(in_summer(), thresholds={"hr": mark})["hr"] for mark in (9, so_far + 9))
    assert 0.05 < rest["chance_above"][1] == whole["chance_final_above"][1] < 0.95
    assert lines(in_summer(), thresholds={"hr": so_far - 1})["hr"]["chance_final_above"][1] == 1


def test_value_is_free_of_parks_and_follows_from_neutral_woba():
    home, coors = (
        lines(in_summer(), "wrc_plus", "hr", "pa", "batting_runs", park=park) for park in (None, "COL")
    )
    assert home["wrc_plus"]["predicted"] == pytest.approx(coors["wrc_plus"]["predicted"])
    assert home["batting_runs"]["predicted"] == pytest.approx(coors["batting_runs"]["predicted"])
    woba = lines(in_summer(), "woba", park="neutral", explain=True)["woba"]
    above = woba["predicted"] - woba["steps"][0]["change"]
    assert home["batting_runs"]["predicted"] == pytest.approx(above / 1.23 * home["pa"]["predicted"])
    runs_per_trial = 100 * (above / 1.23) / (home["wrc_plus"]["predicted"] - 100)
    assert runs_per_trial == pytest.approx(0.118, abs=0.008)


def test_wins_count_position_and_the_users_fielding_and_say_so():
    first_base = {"id": "p1", "future_plate_appearances": 700}
    wins = [
        lines(in_summer(), "war", players=[first_base | more])["war"]["predicted"][0]
        for more in ({}, {"position": "SS"}, {"fielding_runs": 15})
    ]
    assert np.subtract(wins[1:], wins[0]) == pytest.approx([2.0, 1.62], abs=0.005)
    fit = in_summer()
    for result in fit.predict(stats=["war"]), fit.board(sort="-war"), fit.compare("p1", "p2", stat="war"):
        assert any("Fielding is not measured" in note for note in result.notes)


def test_a_league_has_averaged_100_so_far_and_a_list_of_its_best_has_not():
    def mean_index(players, **options):
        found = lines(truetalent.fit(players, **options), "wrc_plus", "pa")
        return np.average(found["wrc_plus"]["observed"], weights=found["pa"]["observed"])

    assert mean_index([player | {"team": None} for player in league()], league="own") == pytest.approx(100)
    best = sorted(league(), key=lambda player: player["hits"] / player["at_bats"])[-15:]
    assert mean_index(best, as_of="2025-06-26") > 110


def test_games_left_come_from_the_user_the_date_or_the_lines():
    assert truetalent.fit(league(), as_of="2025-06-26", games_left=10).games_left == 10
    assert 76 <= in_summer().games_left <= 84
    assert truetalent.fit(league()).games_left == pytest.approx(81, abs=4)
    mistyped = league()
    mistyped[0] |= {"at_bats": 1500, "games": 400}
    assert truetalent.fit(mistyped).games_left == pytest.approx(81, abs=4)
    assert truetalent.fit(league(800), league="mlb").games_left is None
    alone = truetalent.fit(league(162)[1:2], league="mlb").predict(stats=["h"])
    assert (alone.games_left, alone.seasons_ahead) == (None, 0)
    assert alone.columns["expected_at_bats"] == pytest.approx(250)


def test_a_finished_season_is_followed_by_the_next():
    usual, rest = finished().predict(stats=["pa"]), finished().predict(stats=["pa"], seasons_ahead=0)
    assert (finished().games_left, usual.seasons_ahead, rest.seasons_ahead) == (0, 1, 0)
    assert usual["predictions"] == finished().predict(stats=["pa"], seasons_ahead=1)["predictions"]
    assert "the whole next one, 2026" in " ".join(usual.notes)
    assert str(usual).startswith("Next season's")
    assert not rest.columns["stats"]["pa"]["predicted"].any()
    assert truetalent.fit(league(162), games_left=3).predict().seasons_ahead == 0
    assert truetalent.fit(league(162), method="marcel").predict().seasons_ahead == 0


def test_the_chance_of_playing_falls_with_the_years():
    chances = [finished().predict(seasons_ahead=ahead).columns["chance_playing"] for ahead in range(1, 6)]
    assert (np.diff(chances, axis=0) < 0).all()
    assert chances[0][1] > 0.95 > chances[0][12]


def test_a_change_and_a_trajectory_compare_one_season_with_itself():
    change = finished().board(in_summer(), stats=["woba", "hr"]).columns["stats"]
    now, before = (lines(fit, "woba", "hr", seasons_ahead=1) for fit in (finished(), in_summer()))
    for name in change:
        assert change[name]["change"] == pytest.approx(now[name]["predicted"] - before[name]["predicted"])
    summer, end = truetalent.trajectory([in_summer(), finished()], "p1", stats=["hr"])
    assert summer.prediction.stats["hr"].predicted == pytest.approx(
        lines(in_summer(), "hr")["hr"]["predicted"][1]
    )
    assert end.prediction.stats["hr"].final == league(162)[1]["home_runs"]


def test_another_league_has_totals_and_refuses_what_it_cannot_have():
    college = [
        {**player, "team": "State", "history": [], "runs": 2 * player["runs"]} for player in league(30)
    ]
    fit = truetalent.fit(college, league="own")
    unknown = fit.predict(stats=["h", "r"])
    assert unknown.columns["expected_at_bats"] == pytest.approx(250)
    assert "fit again with games_left" in " ".join(unknown.notes)
    found = lines(truetalent.fit(college, league="own", games_left=30), "pa", "r", "wrc_plus")
    for name in "pa", "r":
        assert 0.75 < found[name]["predicted"].sum() / found[name]["observed"].sum() < 1.05
    assert "war is only for the majors" in refusal(fit.predict, stats=["war"])
    scoreless = truetalent.fit([player | {"runs": None} for player in college], league="own")
    assert "r needs runs outside the majors" in refusal(scoreless.predict, stats=["r"])
    assert {"r", "wrc_plus", "war"}.isdisjoint(scoreless.further_stats)


def test_what_a_fit_lacks_is_refused_with_the_reason():
    bare = truetalent.fit([{name: player[name] for name in ("hits", "at_bats")} for player in league()])
    assert bare.further_stats == ["h"]
    assert lines(bare, "h")["h"]["predicted"][1] > 40
    assert "sb needs stolen_bases" in refusal(bare.predict, stats=["sb"])
    assert "use hierarchical" in refusal(truetalent.fit(league(), method="marcel").board, sort="-hr")
    assert "from 0 to" in refusal(bare.predict, thresholds={"h": -1})


def test_the_board_sorts_by_value_among_those_with_enough_at_bats():
    board = in_summer().board(sort="-war", min_at_bats=200).columns
    assert len(board["id"]) == sum(player["at_bats"] >= 200 for player in league())
    assert (np.diff(board["stats"]["war"]["predicted"]) <= 0).all()
    assert (np.diff(in_summer().board(sort="hr_final").columns["stats"]["hr"]["final"]) >= 0).all()


@pytest.mark.parametrize("stat", TOTALS)
def test_players_are_compared_by_any_total(stat):
    twins = [{"id": "p1"}, league()[1] | {"id": "twin", "name": "Other Man"}]
    assert [
        each.chance_best_outcome for each in in_summer().compare(twins, stat=stat).players
    ] == pytest.approx([0.5, 0.5], abs=1e-3)
    if TOTALS[stat].kind == "count":
        assert (in_summer().compare("p1", "p12", stat=stat).a.chance_best_outcome > 0.6) == (stat != "so")


@pytest.mark.parametrize("stat", ["pa", "hr", "r", "wrc_plus", "war"])
def test_a_backtest_scores_totals_with_their_playing_time(stat):
    players = [
        player | {f"later_{name}": value for name, value in later.items() if name in later["history"][0]}
        for player, later in zip(league(), league(seed=1), strict=True)
    ]
    players[5] |= {name: 0 for name in players[5] if name.startswith("later_")}
    players = [player | {"baselines": {"none": 0}} for player in players]
    scores = truetalent.backtest(players, stat=stat, rows=True)
    ours, none = scores.results
    assert ours.scored == len(players) - (stat == "wrc_plus")
    assert ours.talent_error < none.talent_error
    assert ours.coverage > 0.7
    assert TOTALS[stat].label in str(scores)
    assert list(scores.plots()) == ["ranking", "coverage"]


def test_tables_rank_and_compare_by_woba_where_the_counts_allow():
    woba = lines(in_summer(), "woba")["woba"]["predicted"]
    first = in_summer().predict().display(1)
    assert "wOBA" in first.header
    assert first.rows[0][1] == f"Sim Hitter {woba.argmax()}"
    assert in_summer().compare("p1", "p2").stat == "woba"
    bare = truetalent.fit([{name: player[name] for name in ("id", "hits", "at_bats")} for player in league()])
    assert bare.compare("p1", "p2").stat == "avg"


def test_a_fit_keeps_its_own_constants(monkeypatch):
    fit = truetalent.fit(league(), as_of="2025-06-26")
    monkeypatch.setattr("truetalent.models.worth.stored.shipped_worth", dict)
    stored = fit.to_dict()["groups"][0]["constants"]["worth"]
    assert {"playing_time", "scoring", "value"} <= stored["measured"].keys()
    assert lines(fit, "war")["war"]["predicted"] == pytest.approx(
        lines(in_summer(), "war")["war"]["predicted"]
    )


def test_totals_are_explained_only_up_to_a_limit():
    crowd = {"hits": np.full(20_001, 30), "at_bats": np.full(20_001, 100)}
    with pytest.raises(truetalent.TooLargeError, match="leave out explain"):
        in_summer().predict(crowd, stats=["h"], explain=True)


def test_a_crowd_is_answered_in_blocks_as_each_would_be_alone():
    at_bats = 20 + np.arange(20_003) % 300
    asked = {"stats": ["h", "avg", "wrc_plus"], "thresholds": {"h": 30}}
    crowd, few = (
        in_summer().predict({"hits": each // 4, "at_bats": each}, **asked).columns
        for each in (at_bats, at_bats[-5:])
    )
    assert list(crowd) == list(few)
    assert crowd["expected_at_bats"][-5:] == pytest.approx(few["expected_at_bats"])
    for name, line in few["stats"].items():
        for field, column in line.items():
            assert crowd["stats"][name][field][-5:] == pytest.approx(column, nan_ok=True)


def test_a_report_of_totals_is_drawn_from_the_rates():
    found = in_summer().predict(stats=["war"], thresholds={"hr": 9})
    assert b'"span":250' in found.to_report()


def test_a_line_in_the_minors_is_neither_playing_time_nor_part_of_his_totals():
    line = {name: value for name, value in league()[1].items() if name in league()[1]["history"][0]}
    on_the_farm = line | {"id": "farm", "level": "AAA", "recent_plate_appearances": 110}
    as_history = {"at_bats": 0, "hits": 0, "history": [line | {"level": "AAA", "seasons_ago": 0}]}
    sent = lines(in_summer(), "pa", "hr", "war", players=[on_the_farm, as_history])
    fitted = lines(truetalent.fit([on_the_farm, *league()], as_of="2025-06-26"), "pa", "hr", "war")
    assert sent["pa"]["predicted"][0] == pytest.approx(sent["pa"]["predicted"][1])
    assert sent["hr"]["final"] == pytest.approx(sent["hr"]["predicted"])
    for found in sent, fitted:
        assert [each["observed"][0] for each in found.values()] == [0, 0, 0]
        assert found["pa"]["predicted"][0] < 100


def test_lines_that_are_longer_than_the_date_allows_keep_their_order():
    in_spring = truetalent.fit(league(162), as_of="2025-03-05")
    assert (in_spring.games_left, in_spring.predict().seasons_ahead) == (0, 1)
    for fit in truetalent.fit(league(162), as_of="2025-04-10"), truetalent.fit(league(162), games_left=150):
        trials = lines(fit, "pa")["pa"]
        assert trials["predicted"][1] > 4 * trials["predicted"][12]


def test_an_answer_does_not_depend_on_what_was_asked_before():
    fresh, used = (truetalent.fit(league(), as_of="2025-06-26") for _ in range(2))
    used.predict([{"at_bats": 9, "hits": 3}], stats=["war"])
    asked = {"stats": list(TOTALS), "explain": True}
    assert used.predict(**asked)["predictions"] == fresh.predict(**asked)["predictions"]
