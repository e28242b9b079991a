"""Marcel against its definition, worked by hand and outcome by outcome."""

import numpy as np
import pytest

import truetalent
from benchmarks.rig.whole_lines import whole_lines
from truetalent.sides.stat_table import STATS


def predicted(players, asked=None, stats=("avg",)):
    found = truetalent.fit(players, method="marcel").predict(asked, stats=list(stats)).columns["stats"]
    return {name: found[name]["predicted"] for name in stats}


def season(ago, hits, at_bats, **more):
    return {"seasons_ago": ago, "hits": hits, "at_bats": at_bats, **more}


def test_a_worked_example_from_hits_alone():
    # The league hit .250 this season and .200 in the last.
    young = {"hits": 60, "at_bats": 200, "age": 24, "history": [season(1, 120, 500)]}
    old = {"hits": 40, "at_bats": 200, "age": 39, "history": [season(1, 80, 500)]}
    share = 6 * 200 / (6 * 200 + 5 * 500 + 1200)
    first = (6 * 200 * 1.2 + 5 * 500 * 1.2 + 1200) / 4900 * (1 + 5 * 0.006 * (1 - share))
    second = (6 * 200 * 0.8 + 5 * 500 * 0.8 + 1200) / 4900 * (1 - 10 * 0.003 * (1 - share))
    right = np.array([first, second]) * 0.25 / ((first + second) / 2)
    columns = truetalent.fit([young, old], method="marcel").predict().columns
    assert columns["predicted_average"] == pytest.approx(right, abs=1e-12)
    assert columns["shrinkage_weight"] == pytest.approx(1 - share)


def outcomes(line):
    """Singles, doubles, triples, home runs, walks, hit by pitch and strikeouts; and plate appearances."""
    longer = [line[name] for name in ("doubles", "triples", "home_runs")]
    others = [line[name] for name in ("walks", "hit_by_pitch", "strikeouts")]
    return [line["hits"] - sum(longer), *longer, *others, line["at_bats"] + sum(others[:2])]


@pytest.mark.parametrize("so_far", [300, 0], ids=["in season", "opening day"])
def test_whole_lines_follow_the_definition(so_far):
    players = whole_lines(40, so_far=so_far)
    table = np.array([[outcomes(line) for line in (each, *each["history"])] for each in players], float)
    weights = np.array([6, 5, 4])
    if not so_far:
        table, weights = table[:, 1:], weights[1:]
    counts, trials = table[..., :-1], table[..., -1]
    league = counts.sum(0) / trials.sum(0)[:, None]
    total = trials @ weights + 1200
    rates = ((counts / league * weights[:, None]).sum(1) + 1200) / total[:, None]
    age = np.array([each["age"] for each in players])
    factor = 1 + (29 - age) * np.where(age < 29, 0.006, 0.003) * (1 - 6 * so_far / total)
    rates *= factor[:, None] ** [1, 1, 1, 1, 1, 1, -1]
    rates *= league[0] / np.average(rates, axis=0, weights=trials[:, 0])
    at_bats = 1 - rates[:, 4:6].sum(1)
    right = {
        "avg": rates[:, :4].sum(1) / at_bats,
        "obp": rates[:, :6].sum(1),
        "slg": rates[:, :4] @ [1, 2, 3, 4] / at_bats,
        "woba": rates[:, :6] @ [0.88, 1.25, 1.58, 2.03, 0.69, 0.72],
        "k_rate": rates[:, 6],
        "bb_rate": rates[:, 4],
        "hr_rate": rates[:, 3],
    }
    right["ops"] = right["obp"] + right["slg"]
    for name, values in predicted(players, stats=STATS).items():
        assert values == pytest.approx(right[name], abs=1e-9), name


def test_steps_add_up_and_name_the_cause():
    players = whole_lines(40)
    found = truetalent.fit(players, method="marcel").predict(stats=list(STATS), explain=True).columns["stats"]
    steps = {name: {each["step"]: each["change"] for each in found[name]["steps"]} for name in STATS}
    for name in STATS:
        assert sum(steps[name].values()) == pytest.approx(found[name]["predicted"])
    gains = np.sign([29 - each["age"] for each in players])
    assert (np.sign(steps["woba"]["age"]) == gains).all()
    assert (np.sign(steps["k_rate"]["age"]) == -gains).all()


def test_minor_leagues_and_older_seasons_change_nothing():
    players = whole_lines(20)
    further = [season(0, 90, 200, level="AAA"), season(1, 99, 200, level="AA"), season(4, 200, 400)]
    more = [players[0] | {"history": players[0]["history"] + further}, *players[1:]]
    assert predicted(more)["avg"] == pytest.approx(predicted(players)["avg"], abs=1e-12)
    (warning,) = truetalent.fit(more, method="marcel").to_dict()["warnings"]
    assert (warning["code"], warning["ids"]) == ("ignored_input", ["sim0"])
    with pytest.raises(truetalent.InvalidInputError, match="nobody has an at-bat"):
        truetalent.fit([{"hits": 0, "at_bats": 0, "history": further}], method="marcel")


def test_pitchers_regress_to_pitchers_and_move_no_hitter():
    hitters = whole_lines(20)
    pitchers = [{"hits": number % 6, "at_bats": 30, "pitcher": True} for number in range(60)]
    together = predicted(hitters + pitchers)["avg"]
    assert together[:20] == pytest.approx(predicted(hitters)["avg"], abs=1e-12)
    assert together[20:].mean() == pytest.approx(2.5 / 30, abs=0.01)
    assert 0.11 < predicted(hitters, [{"hits": 0, "at_bats": 0, "pitcher": True}])["avg"][0] < 0.17


def test_a_missing_count_is_no_evidence_and_one_that_the_fit_lacks_no_harm():
    walker = {"hits": 50, "at_bats": 200, "walks": 60, "doubles": 20}
    asked = [walker, walker | {"history": [season(1, 125, 500)]}]
    alone, with_history = predicted(whole_lines(), asked, ["bb_rate"])["bb_rate"]
    assert alone == pytest.approx(with_history)
    assert alone > 0.15
    hits_alone = [{"hits": hits, "at_bats": 200} for hits in (40, 50, 60)]
    assert predicted(hits_alone, [walker])["avg"] == pytest.approx(0.25)


def test_wild_lines_stay_within_each_stat():
    nothing = dict.fromkeys(("hits", "at_bats", "doubles", "home_runs", "walks", "strikeouts"), 0) | {
        "age": 4
    }
    wild = [{"walks": 90_000}, {"at_bats": 90_000, "strikeouts": 90_000}]
    wild.append(dict.fromkeys(("hits", "at_bats", "home_runs"), 90_000))
    asked = [nothing | {"history": [nothing | each | {"seasons_ago": 1}]} for each in wild]
    for each in asked:
        del each["history"][0]["age"]
    found = truetalent.fit(whole_lines(), method="marcel").predict(asked, stats=list(STATS)).columns["stats"]
    for name, columns in found.items():
        for field in ("predicted", "talent_low", "outcome_high"):
            assert ((columns[field] >= 0) & (columns[field] <= STATS[name].ceiling)).all(), (name, field)


def test_a_fitted_player_keeps_the_counts_that_he_is_sent_without():
    players = whole_lines(30)
    short = {name: players[0][name] for name in ("id", "hits", "at_bats")}
    fitted, again = (predicted(players, asked, STATS) for asked in (players[:1], [short]))
    for name in STATS:
        assert again[name] == pytest.approx(fitted[name], abs=1e-12)
    hotter = predicted(players, [short | {name: short[name] + 9 for name in ("hits", "at_bats")}], STATS)
    assert hotter["avg"] > fitted["avg"] + 0.003
    assert hotter["bb_rate"] == pytest.approx(fitted["bb_rate"], abs=1e-12)
